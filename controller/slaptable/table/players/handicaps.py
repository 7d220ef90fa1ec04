"""Handicaps that give every seat the same share of the races.

Levelling the mean reactions would not do: only the first slap counts, so among three or four
seats the one whose times vary most would win most.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from msgspec.structs import replace

from slaptable.rules.house_rules import MAX_HANDICAP_MS
from slaptable.table.deal import Seat
from slaptable.table.players.levels import RIVAL, Level
from slaptable.table.players.reactions import NOTHING_KNOWN, RecentReactions, level_of

_SLICES = 16  # of a band, when adding up a seat's chances
_NARROWEST_MS = 10  # a fixed time is taken as a band this wide, so that its chances vary smoothly
_MAX_ROUNDS = 60


def even_up(seats: Sequence[Seat], recent_us: RecentReactions = NOTHING_KNOWN) -> tuple[Seat, ...]:
    """The same seats, with fresh handicaps. Rival gets none, since it adapts to the others'.

    A handicap that was set by hand stays.
    """
    racers = [seat for seat in seats if seat.player != RIVAL]
    handicaps_ms = _kept_handicaps_ms(tuple(level_of(seat, recent_us) for seat in racers))
    by_place = {seat.place: ms for seat, ms in zip(racers, handicaps_ms, strict=True)}
    return tuple(
        seat if seat.by_hand else replace(seat, handicap_ms=by_place.get(seat.place, 0))
        for seat in seats
    )


def even_handicaps_ms(levels: Sequence[Level]) -> list[int]:
    """The slowest gets 0. A gap wider than the largest handicap is closed as far as it can be."""
    racers = [_Racer(level) for level in levels]
    # Size the first step by the narrowest band: a shift that wide can swing a seat's whole share.
    stride_ms = min((racer.width_ms for racer in racers), default=0) / 2
    strides_ms, last_excess = [stride_ms] * len(racers), [0.0] * len(racers)
    for _ in range(_MAX_ROUNDS):
        shares = [racer.share_against(racers) for racer in racers]
        moves_ms = []
        for index, share in enumerate(shares):
            excess = share / sum(shares) - 1 / len(racers)
            strides_ms[index] *= 0.5 if excess * last_excess[index] < 0 else 1.3
            last_excess[index] = excess
            moves_ms.append(strides_ms[index] * excess)
        for racer, move_ms in zip(racers, moves_ms, strict=True):
            racer.delay_ms += move_ms
        if all(abs(excess) < 0.001 for excess in last_excess):
            break
    least_ms = min((racer.delay_ms for racer in racers), default=0)
    return [min(round(racer.delay_ms - least_ms), MAX_HANDICAP_MS) for racer in racers]


_kept_handicaps_ms = lru_cache(maxsize=32)(even_handicaps_ms)  # the menu asks with each key


class _Racer:
    """A level with `delay_ms` added to its times. Its slow reactions are assumed to lose."""

    def __init__(self, level: Level) -> None:
        low_ms, high_ms = level.reaction
        self.width_ms = max(high_ms - low_ms, _NARROWEST_MS)
        self._low_ms = (low_ms + high_ms - self.width_ms) / 2
        self._alert = 1 - level.slow_share
        self.delay_ms = -(low_ms + high_ms) / 2

    def share_against(self, racers: Sequence["_Racer"]) -> float:
        others = [racer for racer in racers if racer is not self]
        start_ms, slice_ms = self._low_ms + self.delay_ms, self.width_ms / _SLICES
        times_ms = (start_ms + (index + 0.5) * slice_ms for index in range(_SLICES))
        chances = (prod(other.chance_later_than(ms) for other in others) for ms in times_ms)
        return self._alert * sum(chances) / _SLICES

    def chance_later_than(self, time_ms: float) -> float:
        passed = (time_ms - self._low_ms - self.delay_ms) / self.width_ms
        return 1 - self._alert * min(max(passed, 0), 1)
