"""What one game or drill showed of each person."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from slaptable.rules.patterns import near_misses
from slaptable.session.attribution import Attribution
from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.events import Verdict
from slaptable.table.players.levels import STALL_US, level_number
from slaptable.table.scorecard import Scorecard

_Count = Annotated[int, Meta(ge=0, le=2**53)]


class Attempt(NamedTuple):
    """One person's part in one race."""

    seat: Seat
    patterns: tuple[str, ...]
    us: int  # their reaction or, if they did not slap, how long the race was open
    slapped: bool


class PatternScore(Struct, array_like=True):
    slaps: _Count = 0
    total_us: _Count = 0
    missed: _Count = 0
    fooled: _Count = 0  # false slaps on a near miss

    @property
    def mean_us(self) -> int | None:
        return self.total_us // self.slaps if self.slaps else None


class Play(Struct, omit_defaults=True):
    played: str = ""  # as a `PastGame` has it
    by_pattern: dict[
        str, PatternScore
    ] = {}  # a slap on two patterns at once counts under the first
    fastest_us: int | None = None
    bad_slaps: int = 0
    level_beaten: int = 0

    @property
    def overall(self) -> PatternScore:
        return total(self.by_pattern.values())

    def tally(self, pattern: str) -> PatternScore:
        return self.by_pattern.setdefault(pattern, PatternScore())


def total(tallies: Iterable[PatternScore]) -> PatternScore:
    rows = [(t.slaps, t.total_us, t.missed, t.fooled) for t in tallies]
    return PatternScore(*map(sum, zip(*rows, strict=True)))


def by_pattern(plays: Iterable[Play]) -> dict[str, PatternScore]:
    together: dict[str, PatternScore] = {}
    for play in plays:
        for name, tally in play.by_pattern.items():
            together[name] = total((tally, together.get(name, PatternScore())))
    return together


def attempts(scorecard: Scorecard, attribution: Attribution) -> Iterator[Attempt]:
    """People's only, and none that measures no reaction."""
    for race in scorecard.races:
        if any(slap.number in attribution.untimed for slap in race.slaps):
            continue
        seats, open_us = attribution.seats_at(race.at_us), race.at_us - race.shown_us
        times_us = {seat: (seats[seat], open_us, False) for seat in race.missed}
        for slap in race.slaps:
            times_us[slap.seat] = attribution.slapped_by[slap.number], slap.reaction_us or 0, True
        for seat, us, slapped in times_us.values():
            if seat.player == HUMAN and us < STALL_US:
                yield Attempt(seat, race.patterns, us, slapped)


def plays_of(deal: Deal, scorecard: Scorecard, attribution: Attribution) -> dict[str, Play]:
    """By `Seat.key`, for everybody who took part."""
    plays = {result.seat.key: Play() for result in attribution.results()}
    for seat, patterns, us, slapped in attempts(scorecard, attribution):
        play = plays.setdefault(seat.key, Play())
        tally = play.tally(patterns[0])
        if slapped:
            tally.slaps, tally.total_us = tally.slaps + 1, tally.total_us + us
            play.fastest_us = min(us, play.fastest_us or us)
        else:
            tally.missed += 1
    for slap, pile in scorecard.bad_slaps:
        if (seat := attribution.slapped_by[slap.number]).player == HUMAN:
            play = plays.setdefault(seat.key, Play())
            play.bad_slaps += 1
            for name in near_misses(pile, deal.rules.in_force):
                play.tally(name).fooled += slap.verdict is Verdict.FALSE
    for result in attribution.results():
        if result.won:
            plays[result.seat.key].level_beaten = level_faced(deal, attribution)
    return plays


def level_faced(deal: Deal, attribution: Attribution) -> int:
    """The highest level that played a whole game with no handicap, or 0."""
    holders = attribution.holders
    whole = (s for s in deal.seats if sum(h.place == s.place for h in holders) == 1)
    levels = (level_number(seat.player) for seat in whole if not seat.handicap_ms)
    return 0 if deal.even else max(levels, default=0)
