"""The first menu: who plays, and by which rules."""

from dataclasses import replace
from functools import lru_cache, partial

from slaptable.session.lamps import slap_lamps
from slaptable.session.people import recent_us
from slaptable.session.seating import places_of_people, setup_of, sit, sitters_for
from slaptable.session.settings import CUSTOM, CUSTOM_RANGE_MS
from slaptable.table.deal import EMPTY, HUMAN
from slaptable.table.players.levels import LEVELS, RIVAL, custom_player, parse_level
from slaptable.table.setup import Setup
from slaptable.table.sim.length import LengthEstimate
from slaptable.ui.input.keys import key_labels
from slaptable.ui.menu.frame import LOGO
from slaptable.ui.menu.mash_guard import OpeningDelay
from slaptable.ui.menu.model import Callback, Item, Page, choice, slider
from slaptable.ui.menu.pages.house_rules import preset_item, time_limit_item
from slaptable.ui.menu.pages.how_to_play import how_to_play
from slaptable.ui.menu.pictures import draw_bands, draw_box
from slaptable.ui.menu.screen import Menu, MenuContext, PageBuilder
from slaptable.ui.sound.cues import Cue
from slaptable.wiring.model import Button, Control
from slaptable.wiring.places import PLACES
from slaptable.wiring.signals import Press

_AFTER_JOINING_US = 1_500_000  # or an excited second hit would start the game without the others
_ESTIMATE_STEPS = 4  # simulation steps per turn of the loop
_SITTER_HELP = {
    HUMAN: "A person plays here.",
    "beginner": "A computer that is slow enough for small children.",
    "easy": "A computer that gives you time to think.",
    "standard": "A computer that is about as quick as a keen adult.",
    "expert": "A computer that is hardly ever beaten.",
    CUSTOM: "A computer that is as quick as you set it, on the row below.",
    RIVAL: "A computer that keeps pace with you, and wins about half its races.",
    EMPTY: "Nobody plays here.",
}


class Lobby(Menu):
    """A menu that people also join, by hitting their own slap button."""

    def __init__(
        self,
        context: MenuContext,
        *,
        play: Callback,
        more: PageBuilder,
        when_idle: Callback,
        delay: OpeningDelay,
    ) -> None:
        super().__init__(
            context, partial(_page, play=play, more=more), delay=delay, when_idle=when_idle
        )
        self._joining_until_us = 0

    def join(self, press: Press) -> bool:
        """Seat a person at this button's place, unless one is there already."""
        place, button = press.control
        if place is None or button is not Button.SLAP:
            return False
        if self.settings.places[place].sitter == HUMAN:
            return False
        sit(self.settings, place, HUMAN)
        self._joining_until_us = press.at_us + _AFTER_JOINING_US
        if self.guard.holder is None:
            self.cursor.select(0)
        self.cursor.rebuild()
        self._changed(Cue.WIN)
        return True

    def _admit(self, place: int, press: Press) -> bool:
        choosing = place == self.guard.holder or place == self.cursor.item.place
        if self.cursor.on_first_page and not choosing and self.join(press):
            return False
        joining = press.at_us < self._joining_until_us and place != self.guard.holder
        if joining and press.control.button is Button.SLAP:
            return False
        return super()._admit(place, press)


def _page(menu: Menu, play: Callback, more: PageBuilder) -> Page:
    settings = menu.settings
    lit = slap_lamps(places_of_people(settings))
    captions = {
        place: (chosen.name or "Playing") if chosen.sitter == HUMAN else chosen.sitter.capitalize()
        for place, chosen in enumerate(settings.places)
    }
    has_flips = menu.inputs.wiring.has_flip_buttons
    setup = setup_of(settings)
    evened = settings.keep_even or any(seat.handicap_ms for seat in setup.seats)
    estimate = _estimate(setup, tuple(recent_us(settings).items()))
    return Page(
        LOGO,
        [
            Item("Play", _length(estimate), act=play),
            *(item for place in range(len(PLACES)) for item in _place_items(menu, place)),
            preset_item(settings),
            time_limit_item(settings),
            menu.link("How to play", how_to_play, "A few pictures, for the rules you have chosen."),
            menu.link("More", more, "Names, handicaps, house rules, speed, sound and keys."),
        ],
        picture=partial(draw_box, captions=captions, lit=lit, flips=has_flips, seen_from=menu.side),
        note=_how_to_join(menu) + (" Handicaps are on." if evened else ""),
        lamps=lit,
        watch=partial(_work_on, estimate),
    )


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
    sitter = choice(PLACES[place].name, options, chosen.sitter, partial(sit, settings, place))
    items = [replace(sitter, place=place, help=_SITTER_HELP[chosen.sitter])]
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
def _estimate(setup: Setup, recent_us: tuple[tuple[int, tuple[int, ...]], ...]) -> LengthEstimate:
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
