"""The first menu: who plays, and by which rules."""

from functools import partial

from msgspec.structs import replace

from slaptable.session.lamps import slap_lamps
from slaptable.session.seating import places_of_people, sitters_for
from slaptable.session.settings import ON_LADDER
from slaptable.table.deal import EMPTY, HUMAN
from slaptable.table.players.levels import RIVAL
from slaptable.table.setup import Setup
from slaptable.table.sim.forecast import Forecast
from slaptable.ui.draw.wording import listed, name_of
from slaptable.ui.input.keys import key_labels
from slaptable.ui.menu.frame import LOGO
from slaptable.ui.menu.ladder import draw_ladder, foretell, work_on
from slaptable.ui.menu.model import Callback, Item, Page, choice
from slaptable.ui.menu.pages.house_rules import preset_item
from slaptable.ui.menu.pictures import draw_box
from slaptable.ui.menu.screen import Menu, PageBuilder
from slaptable.wiring.model import Button, Control
from slaptable.wiring.places import PLACES

_SITTER_HELP = {
    HUMAN: "A person plays here. To change who, go to People.",
    "beginner": "A computer that is slow enough for small children.",
    "easy": "A computer that gives you time to think.",
    "standard": "A computer that is about as quick as a keen adult.",
    "expert": "A computer that is hardly ever beaten.",
    ON_LADDER: "Any of 40 levels: set it under More → Levels.",
    RIVAL: "A computer that keeps pace with you, and wins about half its races.",
    EMPTY: "Nobody plays here.",
}


def lobby_page(
    menu: Menu, *, play: Callback, people: Item, lessons: Item, more: PageBuilder
) -> Page:
    settings, seated = menu.settings, menu.plan.seated
    lit = slap_lamps(seated)
    box = partial(
        draw_box,
        captions={place: _sitter_name(menu, place) for place in range(len(PLACES))},
        lit=lit,
        flips=menu.inputs.has_flip_buttons,
        seen_from=menu.side,
        pictures={place: person.picture for place, person in seated.items()},
    )
    setup = menu.plan.setup()
    forecast, chances = foretell(menu, setup)
    return Page(
        LOGO,
        [
            Item("Play", _length(forecast), act=play),
            *(_place_item(menu, place, chances) for place in range(len(PLACES))),
            preset_item(settings),
            people,
            lessons,
            menu.link("More", more, "Levels, time limit, handicaps, house rules, sound and keys."),
        ],
        picture=box,
        note=_who_has_what(menu, setup) or _how_to_join(menu),
        status=_status(setup),
        lamps=lit,
        watch=lambda: (forecast.knows_length, forecast.done),
        work=partial(work_on, forecast),
    )


def _status(setup: Setup) -> str:
    parts = [f"Evening up: {'on' if setup.even else 'off'}"]
    if any(seat.by_hand for seat in setup.seats):
        parts.append("set by hand")
    if setup.rules.time_limit_s:
        parts.append(f"{setup.rules.time_limit_s / 60:g} min")
    return " · ".join(parts)


def _who_has_what(menu: Menu, setup: Setup) -> str:
    """What changes when a second person joins."""
    people, labels = places_of_people(menu.settings), key_labels(menu.settings)
    if len(people) < 2:
        return ""
    keys = [
        f"{PLACES[n].name} {labels[Control(n, Button.FLIP)]} {labels[Control(n, Button.SLAP)]}"
        for n in people
        if not menu.inputs.has_buttons_at(n)
    ]
    words = [f"Flip and slap: {', '.join(keys)}. Not F and Space."] if keys else []
    if computers := [PLACES[seat.place].name for seat in setup.seats if seat.player != HUMAN]:
        words.append(f"A computer still plays {listed(computers)}: Empty takes it out.")
    return " ".join(words)


def _how_to_join(menu: Menu) -> str:
    is_new = not any(person.reactions_us for person in menu.plan.people.known)
    return "New here? Try Lessons. " * is_new + _free_places(menu)


def _free_places(menu: Menu) -> str:
    free = sorted(menu.inputs.places - set(places_of_people(menu.settings)))
    if not free:
        return "Everyone is in."
    if all(map(menu.inputs.has_buttons_at, free)) or menu.inputs.real:
        return "Not in yet? Hit your own slap button to join."
    labels = key_labels(menu.settings)
    keys = (f"{labels[Control(place, Button.SLAP)]} for {PLACES[place].name}" for place in free)
    return f"To join, press {', '.join(keys)}."


def _sitter_name(menu: Menu, place: int) -> str:
    sitter = menu.settings.places[place].sitter
    if person := menu.plan.seated.get(place):
        return name_of(person)
    return f"Level {menu.plan.level_at(place)}" if sitter == ON_LADDER else sitter.capitalize()


def _place_item(menu: Menu, place: int, chances: str) -> Item:
    plan, chosen = menu.plan, menu.settings.places[place]
    options = sitters_for(menu.settings, place, menu.inputs)
    item = choice(PLACES[place].name, options, chosen.sitter, partial(plan.sit, place))
    item = replace(
        item, place=place, value=_sitter_name(menu, place), help=_SITTER_HELP[chosen.sitter]
    )
    if person := plan.seated.get(place):
        item = replace(item, portrait=person.picture)
        if not menu.inputs.has_buttons_at(place) and menu.inputs.real:
            item = replace(item, help="This place has no buttons, so it is played by keys.")
    item = replace(item, other_pictures=[partial(draw_ladder, chosen=1, people=())])
    if level := plan.level_at(place):
        ladder = partial(draw_ladder, chosen=level, people=tuple(plan.seated.values()))
        item = replace(item, picture=ladder, help=chances or item.help)
    return item


def _length(forecast: Forecast) -> str:
    if not forecast.knows_length:
        return "…"
    if forecast.minutes is None:
        return "may never end"
    return f"about {max(round(forecast.minutes), 1)} min"
