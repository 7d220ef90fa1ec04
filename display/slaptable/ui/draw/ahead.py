"""Makes pictures before they are wanted, a few at a time, so that no frame has to."""

from collections import deque
from collections.abc import Callable, Iterable

from slaptable.ui.draw.cache import PictureCache, RationSpentError

RATION_S = 0.0015
_MOST_TRIES = 60  # or a job with more pictures than the cache holds would never end

Rehearsal = Callable[[], object]


class Ahead:
    """A job lays something out, and throws it away. It is stopped part-way, and run again."""

    is_on = True

    def __init__(self) -> None:
        self._jobs: deque[Rehearsal] = deque()
        self._tries = 0

    def plan(self, jobs: Iterable[Rehearsal]) -> None:
        """In place of any that are left."""
        self._jobs, self._tries = deque(jobs if self.is_on else ()), 0

    def step(self) -> bool:
        """Says whether there was anything to do."""
        if not self._jobs:
            return False
        self._tries += 1
        try:
            with PictureCache.rationed(RATION_S):
                self._jobs[0]()
        except RationSpentError:
            if self._tries < _MOST_TRIES:
                return True
        self._jobs.popleft()
        self._tries = 0
        return True
