"""The first line of a game file, which holds the deal."""

from collections import Counter
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, to_builtins

from slaptable.rules.cards import JOKER, Card, parse_card
from slaptable.rules.house_rules import Handicap, Rules
from slaptable.table.deal import HUMAN, Deal, Seat, Speed
from slaptable.table.players.levels import is_player
from slaptable.wiring.places import MIN_SEATS, PLACES

VERSION = 2
_RULES_SINCE_2 = ("give_away", "ten_ends_challenge")
_PATTERNS_SINCE_2 = ("long-sandwich",)


class FormatVersion(Struct):
    slaptable: Annotated[int, Meta(ge=1)]


# The keys typed `Any` never change a result, and another program may mean something else by them.
# A value that is not one of ours reads as the default.
class _SeatEntry(Struct, kw_only=True):
    name: Any = ""
    place: Any = None
    player: Any = HUMAN
    person: Any = UNSET
    picture: Any = UNSET
    handicap_ms: Handicap = 0
    by_hand: Any = UNSET
    stack: Annotated[list[str], Meta(min_length=1)]


class RuleKeys(Struct):
    rules: dict[str, Any] = {}


class GameHeader(FormatVersion, kw_only=True):
    first: int = 0
    burned: list[str] = []
    rules: Rules = Rules()
    speed: Any = Speed.NORMAL
    even: Any = UNSET
    seats: Annotated[list[_SeatEntry], Meta(min_length=MIN_SEATS, max_length=len(PLACES))]


def version_for(deal: Deal) -> int:
    """The oldest that can hold the game, so that any program that reads it still can."""
    rules = deal.rules
    has_new_rule = any(getattr(rules, rule) for rule in _RULES_SINCE_2)
    has_new_pattern = any(name in rules.in_force for name in _PATTERNS_SINCE_2)
    handicaps_may_change = deal.even or any(seat.handicap_ms for seat in deal.seats)
    return VERSION if has_new_rule or has_new_pattern or handicaps_may_change else 1


def header_of(deal: Deal) -> dict[str, Any]:
    seats = [
        _SeatEntry(
            name=seat.name,
            place=seat.place,
            player=seat.player,
            person=seat.person or UNSET,
            picture=seat.picture or UNSET,
            handicap_ms=seat.handicap_ms,
            by_hand=seat.by_hand or UNSET,
            stack=list(map(str, stack)),
        )
        for seat, stack in zip(deal.seats, deal.stacks, strict=True)
    ]
    header: dict[str, Any] = to_builtins(
        GameHeader(
            version_for(deal),
            first=deal.first,
            burned=list(map(str, deal.burned)),
            rules=deal.rules,
            speed=deal.speed,
            even=deal.even or UNSET,
            seats=seats,
        )
    )
    if header["slaptable"] == 1:
        for rule in _RULES_SINCE_2:
            del header["rules"][rule]
    return header


def check_version_1(header: GameHeader, given: RuleKeys) -> None:
    """Raises ValueError for a rule that version 1 does not have."""
    newer = [rule for rule in _RULES_SINCE_2 if rule in given.rules]
    newer += [name for name in _PATTERNS_SINCE_2 if name in header.rules.in_force]
    if newer:
        raise ValueError(f'`{newer[0]}` is unknown in version 1; begin with "slaptable": 2')


def deal_of(header: GameHeader) -> Deal:
    """Raises ValueError for an impossible deal."""
    seats = tuple(
        Seat(
            place,
            entry.player if is_player(entry.player) else HUMAN,
            text_or_blank(entry.name),
            entry.handicap_ms,
            text_or_blank(entry.person),
            text_or_blank(entry.picture),
            entry.by_hand is True,
        )
        for place, entry in zip(_places(header.seats), header.seats, strict=True)
    )
    first = check_seat(header.first, len(seats), "first")
    stacks = tuple(tuple(map(parse_card, entry.stack)) for entry in header.seats)
    burned = tuple(map(parse_card, header.burned))
    _check_no_card_twice(Counter(card for cards in (*stacks, burned) for card in cards))
    speed = Speed(header.speed) if header.speed in tuple(Speed) else Speed.NORMAL
    return Deal(header.rules, seats, stacks, first, burned, speed, header.even is True)


def text_or_blank(extra: object) -> str:
    return extra if isinstance(extra, str) else ""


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
