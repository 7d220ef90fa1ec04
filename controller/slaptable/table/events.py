"""The referee's inputs and events. Stamps are microseconds on the game's clock."""

from collections.abc import Callable
from enum import StrEnum
from typing import Final, Literal

from msgspec import Struct

from slaptable.rules.cards import Card

NEVER = 2**62

Action = Literal["flip", "shown", "slap", "handicap"]
FLIP: Final = "flip"
SHOWN: Final = "shown"
SLAP: Final = "slap"
HANDICAP: Final = "handicap"


class Input(Struct, frozen=True, gc=False):
    at_us: int
    action: Action
    seat: int = 0  # means nothing for `shown`
    ms: int = 0  # `handicap` only: the seat's from now on


class Verdict(StrEnum):
    WON = "won"
    TIED = "tied"
    LATE = "late"
    EARLY = "early"
    FALSE = "false"
    IGNORED = "ignored"


class Claim(StrEnum):
    """Why a seat takes the pile."""

    SLAP = "slap"
    CHALLENGE = "challenge"
    UNANSWERED = "unanswered"  # owed outside a challenge: nobody else could lay a card
    LAST_IN = "last in"
    GIVEN = "given"  # by another seat's bad slap


class Event(Struct, frozen=True, gc=False):
    at_us: int


class Flipped(Event, frozen=True, gc=False):
    """A card is in flight. It is not named, since nobody has seen it yet."""

    seat: int


class Shown(Event, frozen=True, gc=False):
    card: Card


class Entered(Event, frozen=True, gc=False):
    """A slap has joined a race. It is judged when the race closes."""

    seat: int


class Judged(Event, frozen=True, gc=False):
    """The verdict on a slap, stamped as the slap was. Every slap gets exactly one."""

    number: int  # counts the game's slaps, from 0
    seat: int
    verdict: Verdict
    reaction_us: int | None = None  # since `shown`, without handicap; none for a card in flight
    behind_us: int | None = None  # how far behind the winner, with handicaps; `late` only
    handicap_us: int = 0  # the seat's, in this race


class RaceClosed(Event, frozen=True, gc=False):
    """Followed by the verdict on each slap in the race, the winner's first."""

    winner: int
    patterns: tuple[str, ...]
    missed: tuple[int, ...] = ()  # the seats that could have slapped, and have not yet


class Penalised(Event, frozen=True, gc=False):
    """Follows an `early` or `false` verdict."""

    seat: int
    burned: int
    sits_out: bool


class PutOut(Event, frozen=True, gc=False):
    seat: int


class PileTaken(Event, frozen=True, gc=False):
    seat: int
    cards: int
    claim: Claim
    counts: tuple[int, ...]  # every seat's, afterwards


class GameWon(Event, frozen=True, gc=False):
    seat: int
    on_time: bool  # by holding most cards when the time was up


class Slapped(Event, frozen=True, gc=False):
    """A slap has been made, and may not be judged until later. Only a live game reports this."""


class Hinted(Event, frozen=True, gc=False):
    """A pattern has lain long enough to be pointed out. Only a live game reports this."""

    patterns: tuple[str, ...]


Listener = Callable[[Event], None]
