"""Finds the level of the ladder at which somebody has an even game."""

from collections.abc import Iterable
from math import log

from slaptable.table.players.levels import LADDER, SLOW_EXTRA, Band, Level

_SLOWER = 1.2  # whoever never slapped in time is taken to be this much slower than they showed


def nearest_level(reaction_ms: float) -> int:
    return min(LADDER, key=lambda n: abs(log(LADDER[n].reaction.middle_ms / reaction_ms)))


def even_level(slapped_us: Iterable[int], missed_us: Iterable[int]) -> int:
    """The level that would win half its races against these reactions.

    `missed_us` is how long each race was open in which they did not slap. People who see that they
    are beaten often do not, so their slaps alone would make them look quicker than they are.
    """
    shares = _kaplan_meier(slapped_us, missed_us)

    def races_won(level: Level) -> float:
        return sum(share * _chance_later_than(level, ms) for ms, share in shares)

    return min(LADDER, key=lambda number: abs(races_won(LADDER[number]) - 0.5))


def _kaplan_meier(slapped_us: Iterable[int], missed_us: Iterable[int]) -> list[tuple[float, float]]:
    """Each time in ms, and its likelihood. A missed race passes its share to the slower times."""
    races = sorted([*((us, False) for us in slapped_us), *((us, True) for us in missed_us)])
    shares, left = [], 1.0
    for number, (us, missed) in enumerate(races):
        if not missed:
            shares.append((us / 1000, left / (len(races) - number)))
            left -= shares[-1][1]
    return [*shares, (races[-1][0] / 1000 * _SLOWER, left)]


def _chance_later_than(level: Level, ms: float) -> float:
    def share_of(band: Band, after_ms: float) -> float:
        return min(max((band.high_ms - after_ms) / (band.high_ms - band.low_ms), 0), 1)

    slow = share_of(SLOW_EXTRA, ms - level.reaction.high_ms)
    return level.slow_share * slow + (1 - level.slow_share) * share_of(level.reaction, ms)
