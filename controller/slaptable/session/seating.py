"""Who sits at which place, and with what handicap, before a game is dealt."""

from collections.abc import Set

from msgspec.structs import replace

from slaptable.errors import SlaptableError
from slaptable.session.people import note_reactions, recent_us
from slaptable.session.settings import CUSTOM, SITTERS, PlaceSettings, Settings
from slaptable.session.warm_up import WarmUp
from slaptable.table.deal import EMPTY, HUMAN, Seat
from slaptable.table.players.handicaps import even_up
from slaptable.table.players.levels import custom_player
from slaptable.table.setup import Setup
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.places import MIN_SEATS, PLACES

STAND_IN = "easy"  # the computer that takes a person's seat


def setup_of(settings: Settings) -> Setup:
    seats = tuple(
        _seat(place, chosen)
        for place, chosen in enumerate(settings.places)
        if chosen.sitter != EMPTY
    )
    if settings.keep_even:
        seats = even_up(seats, recent_us(settings))
    return Setup(settings.rules, seats, settings.speed)


def _seat(place: int, chosen: PlaceSettings) -> Seat:
    player = custom_player(chosen.custom_ms) if chosen.sitter == CUSTOM else chosen.sitter
    return Seat(place, player, chosen.name if player == HUMAN else "", chosen.handicap_ms)


def places_of_people(settings: Settings) -> list[int]:
    return [place for place, chosen in enumerate(settings.places) if chosen.sitter == HUMAN]


def sit(settings: Settings, place: int, sitter: str) -> None:
    """Change who is at a place. What was measured of the last sitter does not carry over."""
    chosen = settings.places[place]
    chosen.sitter, chosen.handicap_ms, chosen.reactions_us = sitter, 0, []


def move_to(settings: Settings, places: Set[int]) -> None:
    """Move people into these places. If none is free, a computer replaces the person."""
    for stranded in sorted(set(places_of_people(settings)) - places):
        free = [place for place in sorted(places) if settings.places[place].sitter == EMPTY]
        sit(settings, stranded, EMPTY if free else STAND_IN)
        if free:
            sit(settings, free[0], HUMAN)


def sitters_for(settings: Settings, place: int, inputs: Inputs) -> list[str]:
    """Who may be chosen for a place. A game needs two seats, and a person needs buttons."""
    others = sum(other.sitter != EMPTY for n, other in enumerate(settings.places) if n != place)
    barred = {EMPTY: others < MIN_SEATS, HUMAN: not inputs.can_play_at(place)}
    return [sitter for sitter in SITTERS if not barred.get(sitter)]


def seat_people_at_buttons(settings: Settings, inputs: Inputs) -> None:
    """Move people to wired places, unless the board is real and somebody is already at one."""
    wired = inputs.wiring.places.keys()
    if not (inputs.real and wired & places_of_people(settings)):
        move_to(settings, wired)


def at_wired_places(seats: tuple[Seat, ...], inputs: Inputs) -> tuple[Seat, ...]:
    """If a person's place has no buttons, move the seats, in order, onto the wired places."""
    wired = sorted(inputs.wiring.places)
    stranded = [seat.place for seat in seats if seat.player == HUMAN and seat.place not in wired]
    if stranded and len(seats) <= len(wired):
        return tuple(replace(seat, place=p) for seat, p in zip(seats, wired, strict=False))
    if stranded and not inputs.can_play_at(stranded[0]):
        name = PLACES[stranded[0]].name
        raise SlaptableError(f"The wiring has no buttons for {name}. Seat a computer there.")
    return seats


def set_handicap(settings: Settings, place: int, handicap_ms: int) -> None:
    """The other seats keep the handicaps that they have now, however those were set."""
    for seat in setup_of(settings).seats:
        settings.places[seat.place].handicap_ms = seat.handicap_ms
    settings.places[place].handicap_ms = handicap_ms
    settings.keep_even = False


def clear_handicaps(settings: Settings) -> None:
    settings.keep_even = False
    for place in settings.places:
        place.handicap_ms = 0


def needs_warm_up(settings: Settings) -> bool:
    return settings.keep_even and not recent_us(settings).keys() >= set(places_of_people(settings))


def finish_warm_up(settings: Settings, warm_up: WarmUp) -> None:
    settings.keep_even = True
    note_reactions(settings, warm_up.reactions_us)
