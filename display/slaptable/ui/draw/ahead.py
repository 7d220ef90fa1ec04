"""Makes pictures before they are wanted, a few at a time, so that no frame has to."""

from collections.abc import Callable, Iterable, Iterator

from slaptable.ui.draw.cache import PictureCache, RationSpentError

RATION_S = 0.0015
_MOST_TRIES = 60  # or a job with more pictures than the cache holds would never end

Rehearsal = Callable[[], object]


class Ahead:
    """A job lays something out, and throws it away. It is stopped part-way, and run again."""

    def __init__(self) -> None:
        self._jobs: Iterator[Rehearsal] = iter(())
        self._unfinished: Rehearsal | None = None
        self._tries = 0

    def plan(self, jobs: Iterable[Rehearsal]) -> None:
        """In place of any that are left."""
        self._jobs, self._unfinished = iter(jobs), None

    def step(self) -> bool:
        """Says whether there was anything to do."""
        self._tries = self._tries + 1 if self._unfinished else 1
        job, self._unfinished = self._unfinished or next(self._jobs, None), None
        if job is None:
            return False
        try:
            with PictureCache.rationed(RATION_S):
                job()
        except RationSpentError:
            self._unfinished = job if self._tries < _MOST_TRIES else None
        return True
