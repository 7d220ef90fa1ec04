"""All that is settled before the first flip: who sits where, by what rules, with which cards."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random

from msgspec import Struct

from slaptable.rules.cards import DECK, JOKER, Card
from slaptable.rules.house_rules import Rules
from slaptable.table.names import name_key
from slaptable.wiring.places import PLACES

HUMAN = "human"
EMPTY = "empty"  # a place that has no seat


class Speed(StrEnum):
    """Sets a card's flight time and the pace of automatic flips, but not reaction times."""

    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"

    @property
    def flight_us(self) -> int:
        return {"slow": 300_000, "normal": 180_000, "fast": 120_000}[self]


class Seat(Struct, frozen=True):
    place: int
    player: str = HUMAN  # or a computer: a level, "rival", or a reaction like "400" or "250-500"
    name: str = ""
    handicap_ms: int = 0
    person: str = ""  # who it is, whatever they are called; none for a nameless human
    picture: str = ""
    by_hand: bool = False  # the handicap was set by hand, and so never follows play

    @property
    def label(self) -> str:
        return self.name or PLACES[self.place].name

    @property
    def key(self) -> str:
        """Whose record a human's slaps go in. With no `person`, it is the name's or the place's."""
        return self.person or name_key(self.name) or name_key(PLACES[self.place].name)


class Deal(Struct, frozen=True):
    rules: Rules
    seats: tuple[Seat, ...]  # clockwise
    stacks: tuple[tuple[Card, ...], ...]  # top card first
    first: int = 0
    burned: tuple[Card, ...] = ()  # bottom card first
    speed: Speed = Speed.NORMAL
    even: bool = False  # handicaps follow play


def shuffle_and_deal(
    rules: Rules, seats: Sequence[Seat], speed: Speed, rng: Random, *, even: bool = False
) -> Deal:
    deck = [*DECK, JOKER, JOKER] if rules.jokers else list(DECK)
    rng.shuffle(deck)
    each = len(deck) // len(seats)
    stacks = tuple(tuple(deck[seat * each : (seat + 1) * each]) for seat in range(len(seats)))
    left_over = tuple(deck[each * len(seats) :])
    return Deal(rules, tuple(seats), stacks, rng.randrange(len(seats)), left_over, speed, even)
