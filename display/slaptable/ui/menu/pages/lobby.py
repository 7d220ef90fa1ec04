"""The first menu: who plays, and by which rules."""

from dataclasses import replace
from functools import lru_cache, partial

from slaptable.session.lamps import slap_lamps
from slaptable.session.seating import places_of_people, sitters_for
from slaptable.session.settings import CUSTOM, CUSTOM_RANGE_MS
from slaptable.table.deal import EMPTY, HUMAN
from slaptable.table.players.levels import LEVELS, RIVAL, custom_player, parse_level
from slaptable.table.setup import Setup
from slaptable.table.sim.length import LengthEstimate
from slaptable.ui.draw.wording import name_of
from slaptable.ui.input.keys import key_labels
from slaptable.ui.menu.frame import LOGO
from slaptable.ui.menu.model import Callback, Item, Page, choice, slider
from slaptable.ui.menu.pages.house_rules import preset_item
from slaptable.ui.menu.pages.how_to_play import how_to_play
from slaptable.ui.menu.pictures import draw_bands, draw_box
from slaptable.ui.menu.screen import Menu, PageBuilder
from slaptable.wiring.model import Button, Control
from slaptable.wiring.places import PLACES

_ESTIMATE_STEPS = 4  # simulation steps per turn of the loop
_SITTER_HELP = {
    HUMAN: "A person plays here. To change who, go to People.",
    "beginner": "A computer that is slow enough for small children.",
    "easy": "A computer that gives you time to think.",
    "standard": "A computer that is about as quick as a keen adult.",
    "expert": "A computer that is hardly ever beaten.",
    CUSTOM: "A computer that is as quick as you set it, on the row below.",
    RIVAL: "A computer that keeps pace with you, and wins about half its races.",
    EMPTY: "Nobody plays here.",
}


def lobby_page(menu: Menu, *, play: Callback, people: Item, more: PageBuilder) -> Page:
    settings, seated = menu.settings, menu.plan.seated
    lit = slap_lamps(seated)
    captions = {place: chosen.sitter.capitalize() for place, chosen in enumerate(settings.places)}
    box = partial(
        draw_box,
        captions=captions | {place: name_of(person) for place, person in seated.items()},
        lit=lit,
        flips=menu.inputs.wiring.has_flip_buttons,
        seen_from=menu.side,
        pictures={place: person.picture for place, person in seated.items()},
    )
    setup = menu.plan.setup()
    estimate = _estimate(setup, tuple((p.key, tuple(p.reactions_us)) for p in seated.values()))
    return Page(
        LOGO,
        [
            Item("Play", _length(estimate), act=play),
            *(item for place in range(len(PLACES)) for item in _place_items(menu, place)),
            preset_item(settings),
            people,
            menu.link("How to play", how_to_play, "A few pictures, for the rules you have chosen."),
            menu.link("More", more, "Time limit, handicaps, house rules, speed, sound and keys."),
        ],
        picture=box,
        note=_how_to_join(menu),
        status=_status(setup),
        lamps=lit,
        watch=partial(_work_on, estimate),
    )


def _status(setup: Setup) -> str:
    parts = [f"Evening up: {'on' if setup.even else 'off'}"]
    if any(seat.by_hand for seat in setup.seats):
        parts.append("set by hand")
    if setup.rules.time_limit_s:
        parts.append(f"{setup.rules.time_limit_s / 60:g} min")
    return " · ".join(parts)


def _how_to_join(menu: Menu) -> str:
    free = sorted(menu.inputs.wiring.places.keys() - places_of_people(menu.settings))
    if not free:
        return "Everyone is in."
    if menu.inputs.real:
        return "Not in yet? Hit your own slap button to join."
    labels = key_labels(menu.settings)
    keys = (f"{labels[Control(place, Button.SLAP)]} for {PLACES[place].name}" for place in free)
    return f"To join, press {', '.join(keys)}."


def _place_items(menu: Menu, place: int) -> list[Item]:
    settings = menu.settings
    chosen = settings.places[place]
    options = sitters_for(settings, place, menu.inputs)
    sitter = choice(PLACES[place].name, options, chosen.sitter, partial(menu.plan.sit, place))
    items = [replace(sitter, place=place, help=_SITTER_HELP[chosen.sitter])]
    if person := menu.plan.seated.get(place):
        items[0] = replace(items[0], value=name_of(person), portrait=person.picture)
    if chosen.sitter == HUMAN and place not in menu.inputs.wiring.places:
        items[0] = replace(items[0], help="This place has no buttons, so it is played by keys.")
    if chosen.sitter == CUSTOM:
        store = partial(setattr, chosen, "custom_ms")
        reaction = slider(
            "Reaction", CUSTOM_RANGE_MS, chosen.custom_ms, store, unit="ms", help="Less is quicker."
        )
        items.append(replace(reaction, place=place))
    if chosen.sitter in (*LEVELS, CUSTOM):
        custom = parse_level(custom_player(chosen.custom_ms)).reaction
        bands = partial(draw_bands, chosen=chosen.sitter, custom=custom)
        items = [replace(item, picture=bands) for item in items]
    return items


@lru_cache(maxsize=16)
def _estimate(setup: Setup, recent_us: tuple[tuple[str, tuple[int, ...]], ...]) -> LengthEstimate:
    return LengthEstimate(setup, dict(recent_us))


def _work_on(estimate: LengthEstimate) -> bool:
    """Simulate a little more, without keeping the menu waiting."""
    for _ in range(_ESTIMATE_STEPS):
        estimate.step()
    return estimate.done


def _length(estimate: LengthEstimate) -> str:
    if not estimate.done:
        return "…"
    if estimate.minutes is None:
        return "may never end"
    return f"about {max(round(estimate.minutes), 1)} min"
