"""What a few measured reactions say about a person."""

from collections.abc import Mapping, Sequence
from math import fsum, sqrt
from types import MappingProxyType

from slaptable.table.deal import HUMAN, Seat
from slaptable.table.players.levels import STALL_US, USUAL_SPREAD, Band, Level, parse_level

RecentReactions = Mapping[str, Sequence[int]]  # by `Seat.key`, in microseconds, oldest first

NOTHING_KNOWN: RecentReactions = MappingProxyType({})
UNMEASURED = Band(450, 850)  # a guess at somebody who has to spot the pattern first
REMEMBERED = 20
_QUICKEST_US = 100_000  # anything sooner was a guess
_DAWDLE_FACTOR = 1.75  # more than this many times a person's quickest is not their best effort
_FLUKE_FACTOR = 1.4  # a quickest time with no other this near to it may have been a lucky guess
_BENEFIT_OF_DOUBT = 4  # such a time is believed for this many reactions
_PRIOR_WEIGHT = 4  # the usual spread counts as this many reactions


def latest_us(reactions_us: Sequence[int]) -> list[int]:
    """Those worth keeping: not guesses, nor the table's own slaps after a timeout."""
    return [us for us in reactions_us if _QUICKEST_US <= us < STALL_US][-REMEMBERED:]


def earnest_us(reactions_us: Sequence[int]) -> list[int]:
    """Those that show what somebody can do. Anybody can be slow on purpose, but not quick."""
    times_us = latest_us(reactions_us)
    while len(times_us) > _BENEFIT_OF_DOUBT:
        quickest, second = sorted(times_us)[:2]
        if second <= quickest * _FLUKE_FACTOR or quickest in times_us[-_BENEFIT_OF_DOUBT:]:
            break
        times_us.remove(quickest)
    slowest_us = min(times_us, default=0) * _DAWDLE_FACTOR
    return [us for us in times_us if us <= slowest_us]


def fit_band(reactions_us: Sequence[int]) -> Band:
    """A band centred on the mean. Its width blends the measured spread with `USUAL_SPREAD`."""
    times_ms = [us / 1000 for us in earnest_us(reactions_us)]
    if not times_ms:
        return UNMEASURED
    mean = fsum(times_ms) / len(times_ms)
    # A uniform band's half-width, squared, is three times its variance.
    seen = 3 * sum((ms - mean) ** 2 for ms in times_ms)
    usual = _PRIOR_WEIGHT * (mean * USUAL_SPREAD) ** 2
    reach = min(sqrt((seen + usual) / (len(times_ms) - 1 + _PRIOR_WEIGHT)), mean / 2)
    return Band(round(mean - reach), round(mean + reach))


def level_of(seat: Seat, recent_us: RecentReactions) -> Level:
    """How a person or a computer reacts. Rival has no level of its own."""
    if seat.player == HUMAN:
        return Level(fit_band(recent_us.get(seat.key, ())))
    return parse_level(seat.player)
