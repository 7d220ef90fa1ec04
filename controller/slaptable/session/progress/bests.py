"""Each person's latest games and personal bests."""

from bisect import insort
from typing import Self

from msgspec import Struct

from slaptable.session.progress.plays import Play

KEPT_PLAYS = 100
FEWEST_SLAPS = 5  # in a game or drill, for its mean to be a best


class Bests(Struct, frozen=True):
    fastest_us: int | None = None
    mean_us: int | None = None  # over one game
    level: int = 0  # the highest beaten

    @classmethod
    def of(cls, play: Play) -> Self:
        overall = play.overall
        mean_us = overall.mean_us if overall.slaps >= FEWEST_SLAPS else None
        return cls(play.fastest_us, mean_us, play.level_beaten)

    def joined(self, other: "Bests") -> "Bests":
        return Bests(
            min(filter(None, (self.fastest_us, other.fastest_us)), default=None),
            min(filter(None, (self.mean_us, other.mean_us)), default=None),
            max(self.level, other.level),
        )

    def beaten_by(self, play: Play) -> "Bests":
        """Only the bests that fall. A first time sets one, but is no news."""
        now = self.joined(Bests.of(play))
        return Bests(
            now.fastest_us if self.fastest_us not in (None, now.fastest_us) else None,
            now.mean_us if self.mean_us not in (None, now.mean_us) else None,
            now.level if now.level > self.level else 0,
        )


class Progress(Struct, frozen=True):
    plays: tuple[Play, ...] = ()  # the latest, oldest first
    bests: Bests = Bests()  # of all time

    def with_play(self, play: Play) -> "Progress":
        """Games may be added in any order."""
        plays = list(self.plays)
        if play.by_pattern or play.bad_slaps:
            insort(plays, play, key=lambda play: play.played)
        return Progress(tuple(plays[-KEPT_PLAYS:]), self.bests.joined(Bests.of(play)))
