"""Handicaps: by hand, from the last game, or from a warm-up."""

from dataclasses import replace
from functools import partial

from slaptable.rules.house_rules import MAX_HANDICAP_MS
from slaptable.session.seating import clear_handicaps, places_of_people, set_handicap, setup_of
from slaptable.session.settings import Settings
from slaptable.table.deal import HUMAN, Seat
from slaptable.table.players.reactions import fit_band
from slaptable.ui.menu.model import Callback, Item, Page, slider, switch
from slaptable.ui.menu.screen import Menu

_HANDICAPS_MS = range(0, MAX_HANDICAP_MS + 1, 25)


def even_up_page(menu: Menu, warm_up: Callback) -> Page:
    settings = menu.settings
    items = [
        switch(
            "From the last game",
            settings.keep_even,
            partial(setattr, settings, "keep_even"),
            help="Before each deal, handicaps are set from the last game or warm-up, "
            "so that everyone has the same chance in a race.",
        )
    ]
    if places_of_people(settings):
        help = "Five practice slaps show how quick everyone is, and set the handicaps."
        items.append(Item("Warm up", help=help, act=warm_up))
    items += [_handicap_item(settings, seat) for seat in setup_of(settings).seats]
    items.append(
        Item("No handicaps", help="A straight race.", act=partial(clear_handicaps, settings))
    )
    return Page("Even it up", [*items, menu.back_item()])


def _handicap_item(settings: Settings, seat: Seat) -> Item:
    help = "Added to this seat's time in every race."
    if seat.player == HUMAN and (reactions_us := settings.places[seat.place].reactions_us):
        band = fit_band(reactions_us)
        help += f" Lately {seat.label} has slapped in {band.low_ms} to {band.high_ms} ms."
    store = partial(set_handicap, settings, seat.place)
    item = slider(seat.label, _HANDICAPS_MS, seat.handicap_ms, store, unit="ms", help=help)
    return replace(item, place=seat.place)
