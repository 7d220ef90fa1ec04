"""What a few measured reactions say about a person."""

from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean, median
from types import MappingProxyType

from slaptable.table.deal import HUMAN, Seat
from slaptable.table.players.levels import STALL_US, USUAL_SPREAD, Band, Level, parse_level

RecentReactions = Mapping[int, Sequence[int]]  # by place, in microseconds, oldest first

NOTHING_KNOWN: RecentReactions = MappingProxyType({})
UNMEASURED = Band(450, 850)  # a guess at somebody who has to spot the pattern first
REMEMBERED = 20
_QUICKEST_US = 100_000  # anything sooner was a guess
_OUTLIER_FACTOR = 2.5  # an outlier is more than this factor above or below the median
_PRIOR_WEIGHT = 4  # the usual spread counts as this many reactions


def typical_us(reactions_us: Sequence[int]) -> list[int]:
    """The latest reactions, without guesses, outliers and automatic slaps after a timeout."""
    real = [us for us in reactions_us if _QUICKEST_US <= us < STALL_US][-REMEMBERED:]
    middle = median(real) if real else 0
    return [us for us in real if middle / _OUTLIER_FACTOR <= us <= middle * _OUTLIER_FACTOR]


def fit_band(reactions_us: Sequence[int]) -> Band:
    """A band centred on the mean. Its width blends the measured spread with `USUAL_SPREAD`."""
    times_ms = [us / 1000 for us in typical_us(reactions_us)]
    if not times_ms:
        return UNMEASURED
    mean = fmean(times_ms)
    # A uniform band's half-width, squared, is three times its variance.
    seen = 3 * sum((ms - mean) ** 2 for ms in times_ms)
    usual = _PRIOR_WEIGHT * (mean * USUAL_SPREAD) ** 2
    reach = min(sqrt((seen + usual) / (len(times_ms) - 1 + _PRIOR_WEIGHT)), mean / 2)
    return Band(round(mean - reach), round(mean + reach))


def level_of(seat: Seat, recent_us: RecentReactions) -> Level:
    """How a person or a computer reacts. Rival has no level of its own."""
    if seat.player == HUMAN:
        return Level(fit_band(recent_us.get(seat.place, ())))
    return parse_level(seat.player)
