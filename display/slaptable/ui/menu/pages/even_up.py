"""Handicaps: those that follow play, and those set by hand."""

from functools import partial

from msgspec.structs import replace

from slaptable.rules.house_rules import MAX_HANDICAP_MS
from slaptable.session.presets import choose
from slaptable.session.seating import SeatingPlan
from slaptable.table.deal import Seat
from slaptable.table.players.reactions import fit_band
from slaptable.ui.draw.wording import name_of
from slaptable.ui.menu.model import Item, Page, slider, switch
from slaptable.ui.menu.screen import Menu

_STEP_MS = 25
_NOT_SET = -_STEP_MS  # the slider's first stop
EVENING_UP = "Handicaps follow play, so that everyone has the same chance in a race."


def even_up_page(menu: Menu) -> Page:
    settings, plan = menu.settings, menu.plan
    help = f"{EVENING_UP} Choosing a computer's level turns this off."
    items = [
        switch("Evening up", settings.evens_up, partial(choose, settings, "keep_even"), help=help),
        *(_handicap_item(plan, seat) for seat in plan.setup().seats),
        Item("No handicaps", help="A straight race.", act=plan.clear_handicaps),
    ]
    return Page("Even it up", [*items, menu.back_item()])


def _handicap_item(plan: SeatingPlan, seat: Seat) -> Item:
    def store(ms: int) -> None:
        plan.set_handicap(seat.place, None if ms == _NOT_SET else ms)

    help = "Added to their time in every race. Set by hand, it stays as set."
    if (person := plan.seated.get(seat.place)) and person.reactions_us:
        band = fit_band(person.reactions_us)
        help += f" Lately {name_of(person)} has slapped in {band.low_ms} to {band.high_ms} ms."
    span, now = range(_NOT_SET, MAX_HANDICAP_MS + 1, _STEP_MS), seat.handicap_ms
    item = slider(
        name_of(seat), span, now if seat.by_hand else _NOT_SET, store, unit="ms", help=help
    )
    if not seat.by_hand:
        item = replace(item, value=f"{now} ms for now" if plan.settings.evens_up else "Not set")
    return replace(item, place=seat.place, portrait=seat.picture)
