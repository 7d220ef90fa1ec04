"""The levels of difficulty, and the players that make automatic flips and slaps."""

import re
from enum import Enum, auto
from itertools import pairwise
from random import Random
from typing import NamedTuple, Protocol, TypeGuard

from slaptable.errors import SlaptableError
from slaptable.table.deal import HUMAN, Speed

RIVAL = "rival"
STALL_US = 5_000_000
MAX_REACTION_MS = 60_000
USUAL_SPREAD = 0.2  # a level's band spans about its midpoint plus or minus this fraction


class PileState(Enum):
    """All that a player is told of the pile, and only once its top card is shown."""

    NEAR_MISS = auto()
    PATTERN = auto()
    UNCONTESTED_PATTERN = auto()  # no other seat may slap it


class Player(Protocol):
    def flip_after_us(self) -> int | None:
        """How long it takes to flip once it is free to, or None if it will not."""

    def slap_after_us(self, pile_state: PileState) -> int | None:
        """How long it takes to slap, or None if it will not."""


class Band(NamedTuple):
    low_ms: int
    high_ms: int

    def __str__(self) -> str:
        return f"{self.low_ms}-{self.high_ms}"

    @property
    def middle_ms(self) -> float:
        return (self.low_ms + self.high_ms) / 2

    def draw_us(self, rng: Random) -> int:
        return int(1000 * (self.low_ms + (self.high_ms - self.low_ms) * rng.random()))


class Level(NamedTuple):
    reaction: Band
    slow_share: float = 0  # the fraction of its reactions that are unusually slow
    near_miss_share: float = 0  # the fraction of near misses that it slaps by mistake


LEVELS = {
    "beginner": Level(Band(1200, 2000), 0.2, 0.08),
    "easy": Level(Band(600, 900), 0.2, 0.05),
    "standard": Level(Band(330, 480), 0.075, 0.001),
    "expert": Level(Band(240, 320), 0.002),
}
LANDMARKS = {"beginner": 3, "easy": 15, "standard": 28, "expert": 36}  # on the ladder
TOP_LEVEL = 40
SLOW_EXTRA = Band(200, 800)  # a slow reaction comes this long after the top of its band
PACE = {Speed.SLOW: Band(900, 1400), Speed.NORMAL: Band(400, 700), Speed.FAST: Band(300, 450)}


def _rung(number: int) -> Level:
    """Times shrink by a steady ratio from one landmark to the next, and past the outer two."""
    spans = list(pairwise(LANDMARKS))
    lower, upper = next((span for span in spans if number <= LANDMARKS[span[1]]), spans[-1])
    way = (number - LANDMARKS[lower]) / (LANDMARKS[upper] - LANDMARKS[lower])
    slower, quicker = LEVELS[lower], LEVELS[upper]
    times_ms = zip(slower.reaction, quicker.reaction, strict=True)
    within = min(max(way, 0), 1)
    return Level(
        Band(*(round(a * (b / a) ** way) for a, b in times_ms)),
        slower.slow_share * (1 - within) + quicker.slow_share * within,
        slower.near_miss_share * (1 - within) + quicker.near_miss_share * within,
    )


LADDER = {number: _rung(number) for number in range(1, TOP_LEVEL + 1)}
_NUMBERS = {f"level{number}": number for number in LADDER} | LANDMARKS


def level_number(player: str) -> int:
    """Where a computer stands on the ladder, or 0 for any player that is not on it."""
    return _NUMBERS.get(player, 0)


def ladder_player(number: int) -> str:
    """A landmark goes by its name."""
    return next((name for name, at in LANDMARKS.items() if at == number), f"level{number}")


def parse_level(player: str) -> Level:
    """Read a level such as "easy" or "level12", or a reaction in ms such as "400" or "250-500"."""
    if number := level_number(player):
        return LADDER[number]
    if found := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", player):
        band = Band(int(found[1]), int(found[2] or found[1]))
        if band.low_ms <= band.high_ms <= MAX_REACTION_MS:
            return Level(band)
    raise SlaptableError(
        f"{player!r} is not a computer player; give a level ({', '.join(LEVELS)}, "
        f"level1 to level{TOP_LEVEL}) "
        f"or a reaction of up to {MAX_REACTION_MS} ms, such as 400 or 250-500"
    )


def is_player(player: object) -> TypeGuard[str]:
    """Whether this names a person or a computer that can take a seat."""
    try:
        return isinstance(player, str) and (player in (HUMAN, RIVAL) or bool(parse_level(player)))
    except SlaptableError:
        return False


class Computer:
    def __init__(self, level: Level, speed: Speed, rng: Random) -> None:
        self.level = level
        self._pace = PACE[speed]
        self._rng = rng

    def flip_after_us(self) -> int:
        return self._pace.draw_us(self._rng)

    def slap_after_us(self, pile_state: PileState) -> int | None:
        level, rng = self.level, self._rng
        if pile_state is PileState.NEAR_MISS:
            return level.reaction.draw_us(rng) if rng.random() < level.near_miss_share else None
        if rng.random() < level.slow_share:
            return 1000 * level.reaction.high_ms + SLOW_EXTRA.draw_us(rng)
        return level.reaction.draw_us(rng)


class HumanPlayer:
    """Acts by buttons. The table steps in only to flip for them, or to end a stall."""

    def __init__(self, *, timed: bool, pace: Band | None, rng: Random) -> None:
        self._stall_us = STALL_US if timed else None
        self._pace = pace  # given for a place with no flip button
        self._rng = rng

    def flip_after_us(self) -> int | None:
        return self._pace.draw_us(self._rng) if self._pace else self._stall_us

    def slap_after_us(self, pile_state: PileState) -> int | None:
        return self._stall_us if pile_state is PileState.UNCONTESTED_PATTERN else None
