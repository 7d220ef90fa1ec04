"""Who sits at which place, before a game is dealt."""

from collections.abc import Set

from msgspec.structs import replace

from slaptable.errors import SlaptableError
from slaptable.session.people import recent_us
from slaptable.session.settings import CUSTOM, SITTERS, PlaceSettings, Settings
from slaptable.table.deal import EMPTY, HUMAN, MIN_SEATS, Seat
from slaptable.table.players.handicaps import even_up
from slaptable.table.players.levels import custom_player
from slaptable.table.setup import Setup
from slaptable.wiring.inputs import Inputs
from slaptable.wiring.places import PLACES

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
    """People who sit elsewhere move to one of these places or, with none free, give up theirs."""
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
    """Beside a real board people may play by keys, so long as somebody has a button."""
    wired = inputs.wiring.places.keys()
    if not (inputs.real and wired & places_of_people(settings)):
        move_to(settings, wired)


def at_wired_places(seats: tuple[Seat, ...], inputs: Inputs) -> tuple[Seat, ...]:
    """On a box with only some of the places, the seats go round those that it has."""
    wired = sorted(inputs.wiring.places)
    stranded = [seat.place for seat in seats if seat.player == HUMAN and seat.place not in wired]
    if stranded and len(seats) <= len(wired):
        return tuple(replace(seat, place=p) for seat, p in zip(seats, wired, strict=False))
    if stranded and not inputs.can_play_at(stranded[0]):
        name = PLACES[stranded[0]].name
        raise SlaptableError(f"The wiring has no buttons for {name}. Seat a computer there.")
    return seats
