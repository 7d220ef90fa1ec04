"""How long a game is likely to last and who will win, found by playing it, a little at a time."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random

from slaptable.table.players.reactions import NOTHING_KNOWN, RecentReactions
from slaptable.table.setup import Setup

MAX_STEPS = 2000
_MINUTE_US = 60_000_000
_STEP_US = 90_000_000  # of play: about a hundred flips
_FEWEST_GAMES = 20
_GAMES_FOR_CHANCES = 100
_TOLERANCE = 0.08  # the standard error, as a share of the mean, that is good enough


class Forecast:
    """Call `step` until `done`. The same choice always gives the same answer.

    The length is known first. With `chances`, it then plays on to learn who wins.
    """

    def __init__(
        self, setup: Setup, recent_us: RecentReactions = NOTHING_KNOWN, *, chances: bool = False
    ) -> None:
        self.done = self.knows_length = False
        self.minutes: float | None = None  # None once it is known means that it may never end
        self._fewest_games = _GAMES_FOR_CHANCES if chances else 0
        self._steps = 0
        self._lengths_us: list[int] = []
        self._wins = Counter[int | None]()
        self._unfinished_us = 0
        self._play = self._games(setup, {key: tuple(us) for key, us in recent_us.items()})

    def chance(self, seat: int) -> float | None:
        games = len(self._lengths_us)
        return self._wins[seat] / games if self.done and games >= _FEWEST_GAMES else None

    def step(self) -> None:
        """Do about a millisecond's work."""
        if self.done:
            return
        self._steps += 1
        is_precise, games = next(self._play), len(self._lengths_us)
        self.done = self._steps == MAX_STEPS or (is_precise and games >= self._fewest_games)
        if not self.knows_length and (is_precise or self.done):
            # Leaving out the unfinished game would bias the mean towards short games.
            played_us = sum(self._lengths_us) + self._unfinished_us
            self.knows_length, self.minutes = (
                True,
                played_us / games / _MINUTE_US if games else None,
            )

    def _games(self, setup: Setup, recent_us: RecentReactions) -> Iterator[bool]:
        """Yield after each stretch of play, whether the length is known well enough."""
        rng = Random(0)
        while True:
            match = setup.unattended_match(rng, recent_us)
            while match.referee.won_us is None:
                self._unfinished_us = match.now_us
                yield False
                match.advance(match.now_us + _STEP_US)
            self._unfinished_us = 0
            self._lengths_us.append(match.referee.won_us)
            self._wins[match.referee.winner] += 1
            yield self._is_precise()

    def _is_precise(self) -> bool:
        games = len(self._lengths_us)
        mean_us = sum(self._lengths_us) / games
        error_us = sqrt(sum((us - mean_us) ** 2 for us in self._lengths_us)) / games
        return games >= _FEWEST_GAMES and error_us <= _TOLERANCE * mean_us
