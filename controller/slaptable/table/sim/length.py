"""How long a game is likely to last, found by playing it, a little at a time."""

from collections.abc import Iterator
from math import sqrt
from random import Random

from slaptable.table.players.reactions import NOTHING_KNOWN, RecentReactions
from slaptable.table.setup import Setup

MAX_STEPS = 2000
_MINUTE_US = 60_000_000
_STEP_US = 90_000_000  # of play: about a hundred flips
_FEWEST_GAMES = 20
_TOLERANCE = 0.08  # the standard error, as a share of the mean, that is good enough


class LengthEstimate:
    """Call `step` until `done`. The same choice always gives the same answer."""

    def __init__(self, setup: Setup, recent_us: RecentReactions = NOTHING_KNOWN) -> None:
        self.done = False
        self._steps = 0
        self._lengths_us: list[int] = []
        self._unfinished_us = 0
        self._play = self._games(setup, {key: tuple(us) for key, us in recent_us.items()})

    @property
    def minutes(self) -> float | None:
        """The mean length so far. None once `done` means that such a game may never end."""
        if not self._lengths_us:
            return None
        # Leaving out the unfinished game would bias the mean towards short games.
        return (sum(self._lengths_us) + self._unfinished_us) / len(self._lengths_us) / _MINUTE_US

    def step(self) -> None:
        """Do about a millisecond's work."""
        if not self.done:
            self._steps += 1
            self.done = next(self._play) or self._steps == MAX_STEPS

    def _games(self, setup: Setup, recent_us: RecentReactions) -> Iterator[bool]:
        """Yield after each stretch of play, whether enough is known."""
        rng = Random(0)
        while True:
            match = setup.unattended_match(rng, recent_us)
            while match.referee.won_us is None:
                self._unfinished_us = match.now_us
                yield False
                match.advance(match.now_us + _STEP_US)
            self._unfinished_us = 0
            self._lengths_us.append(match.referee.won_us)
            if self._is_precise():
                yield True

    def _is_precise(self) -> bool:
        games = len(self._lengths_us)
        mean_us = sum(self._lengths_us) / games
        error_us = sqrt(sum((us - mean_us) ** 2 for us in self._lengths_us)) / games
        return games >= _FEWEST_GAMES and error_us <= _TOLERANCE * mean_us
