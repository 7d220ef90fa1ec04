"""House rules, and the presets."""

import reprlib
from typing import Annotated

from msgspec import Meta, Struct

from slaptable.rules.patterns import PATTERNS

MAX_BURN = 3
MAX_FLOOR_MS = 250
MAX_HANDICAP_MS = 1500

Handicap = Annotated[int, Meta(ge=0, le=MAX_HANDICAP_MS)]
Floor = Annotated[int, Meta(ge=0, le=MAX_FLOOR_MS)]
_SECONDS = Meta(ge=0, le=2**53)


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    patterns: tuple[str, ...] = ("double", "sandwich")
    burn: Annotated[int, Meta(ge=0, le=MAX_BURN)] = 1
    sit_out: bool = False
    put_out: bool = True
    slap_back_in: bool = True
    time_limit_s: Annotated[int, _SECONDS] | Annotated[float, _SECONDS] = 0
    floor_ms: Floor = 120
    dead_heat_us: Annotated[int, Meta(ge=0, le=20_000)] = 0
    give_away: bool = False  # a bad slap gives the pile away
    ten_ends_challenge: bool = False

    def __post_init__(self) -> None:
        for name in self.patterns:
            if name.lower() not in PATTERNS:
                choices = ", ".join(PATTERNS)
                raise ValueError(f"{reprlib.repr(name)} is not a pattern; choose from {choices}")

    @property
    def in_force(self) -> tuple[str, ...]:
        """The patterns' proper names, once each and in the usual order."""
        chosen = {name.lower() for name in self.patterns}
        return tuple(name for name in PATTERNS if name in chosen)

    @property
    def time_limit_us(self) -> int:
        return round(self.time_limit_s * 1_000_000)

    @property
    def jokers(self) -> bool:
        return "joker" in self.in_force


_FIVE = ("double", "sandwich", "tens", "marriage", "top-bottom")
PRESETS = {
    "classic": Rules(),
    "five": Rules(patterns=_FIVE),
    "extended": Rules(patterns=(*_FIVE, "tens-sandwich", "run")),
    "family": Rules(put_out=False, time_limit_s=300),
    "tournament": Rules(sit_out=True, burn=3),
}
