"""The first line of a game file, which holds the deal."""

from collections import Counter
from typing import Annotated, Any

from msgspec import Meta, Struct

from slaptable.rules.cards import JOKER, Card, parse_card
from slaptable.rules.house_rules import Handicap, Rules
from slaptable.table.deal import HUMAN, Deal, Seat, Speed
from slaptable.table.players.levels import is_player
from slaptable.wiring.places import MIN_SEATS, PLACES

VERSION = 1


class FormatVersion(Struct):
    slaptable: Annotated[int, Meta(ge=1)]


# The keys typed `Any` never change a result, and another program may mean something else by them.
# A value that is not one of ours reads as the default.
class _SeatEntry(Struct, kw_only=True):
    name: Any = ""
    place: Any = None
    player: Any = HUMAN
    handicap_ms: Handicap = 0
    stack: Annotated[list[str], Meta(min_length=1)]


class GameHeader(FormatVersion, kw_only=True):
    first: int = 0
    burned: list[str] = []
    rules: Rules = Rules()
    speed: Any = Speed.NORMAL
    seats: Annotated[list[_SeatEntry], Meta(min_length=MIN_SEATS, max_length=len(PLACES))]


def header_of(deal: Deal) -> GameHeader:
    seats = [
        _SeatEntry(
            name=seat.name,
            place=seat.place,
            player=seat.player,
            handicap_ms=seat.handicap_ms,
            stack=list(map(str, stack)),
        )
        for seat, stack in zip(deal.seats, deal.stacks, strict=True)
    ]
    burned = list(map(str, deal.burned))
    return GameHeader(
        VERSION, first=deal.first, burned=burned, rules=deal.rules, speed=deal.speed, seats=seats
    )


def deal_of(header: GameHeader) -> Deal:
    """Raises ValueError for an impossible deal."""
    seats = tuple(
        Seat(
            place,
            entry.player if is_player(entry.player) else HUMAN,
            entry.name if isinstance(entry.name, str) else "",
            entry.handicap_ms,
        )
        for place, entry in zip(_places(header.seats), header.seats, strict=True)
    )
    first = check_seat(header.first, len(seats), "first")
    stacks = tuple(tuple(map(parse_card, entry.stack)) for entry in header.seats)
    burned = tuple(map(parse_card, header.burned))
    _check_no_card_twice(Counter(card for cards in (*stacks, burned) for card in cards))
    speed = Speed(header.speed) if header.speed in tuple(Speed) else Speed.NORMAL
    return Deal(header.rules, seats, stacks, first, burned, speed)


def is_seat(seat: object, seats: int) -> bool:
    return type(seat) is int and 0 <= seat < seats


def check_seat(seat: Any, seats: int, key: str) -> int:
    if not is_seat(seat, seats):
        raise ValueError(f"`{key}` must be the number of a seat, from 0 to {seats - 1}")
    return int(seat)


def _places(entries: list[_SeatEntry]) -> list[int]:
    places = [entry.place for entry in entries if is_seat(entry.place, len(PLACES))]
    clockwise = len(places) == len(entries) and places == sorted(set(places))
    return places if clockwise else list(range(len(entries)))


def _check_no_card_twice(counts: Counter[Card]) -> None:
    for card, count in counts.items():
        allowed = 2 if card == JOKER else 1
        if count > allowed:
            raise ValueError(f"{card} is there {count} times, and a deck has only {allowed}")
