"""The one thread that waits for the disk, so that the game loop never does."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable

GATHER_S = 0.25  # changes within this time are written together, which spares the SD card
ROUNDS_S = 1.0  # even when idle it saves this often, to retry failures and replace missing files
STUCK_S = 5.0

_log = logging.getLogger(__name__)


class Writer:
    """Each round is the jobs in order, then `save`, then `idle_work` until that returns false."""

    def __init__(self, save: Callable[[], None], idle_work: Callable[[], bool]) -> None:
        self._save = save
        self._idle_work = idle_work
        self._jobs: deque[Callable[[], None]] = deque()
        self._changed = threading.Condition()  # never held while the disk is in use
        self._woken = self._hurried = self._closing = False
        self._began_s: float | None = None
        self._crashing: set[object] = set()
        self._thread = threading.Thread(target=self._run, name="slaptable-writer", daemon=True)

    @property
    def trouble(self) -> str:
        """Why saving has stopped, if it has hung or crashed and so cannot report that itself."""
        if (began_s := self._began_s) is not None and time.monotonic() - began_s > STUCK_S:
            return "the disk is not answering"
        return "a fault in slaptable; see its log" if self._save in self._crashing else ""

    def start(self) -> None:
        self._thread.start()

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.append(job)
        self.wake(hurry=True)

    def wake(self, *, hurry: bool = False) -> None:
        with self._changed:
            if hurry or not self._woken:
                self._woken, self._hurried = True, hurry
                self._changed.notify_all()

    def close(self) -> None:
        """Save once more. Idle work is left for the next start."""
        with self._changed:
            self._closing = True
            self.wake(hurry=True)
        self._thread.join()

    def _run(self) -> None:
        closing = False
        while not closing:
            while not self._woken and self._attempt(self._idle_work):
                pass
            with self._changed:
                if self._changed.wait_for(lambda: self._woken, ROUNDS_S):
                    self._changed.wait_for(lambda: self._hurried, GATHER_S)
                self._woken = self._hurried = False
                closing = self._closing
            while self._jobs:
                self._attempt(self._jobs.popleft())
            self._attempt(self._save)

    def _attempt(self, work: Callable[[], bool | None]) -> bool:
        self._began_s = time.monotonic()
        try:
            more = bool(work())
        except Exception:  # were this thread to end, nothing more would be saved
            if work not in self._crashing:
                _log.exception("Saving failed")
            self._crashing.add(work)
            return False
        finally:
            self._began_s = None
        self._crashing.discard(work)
        return more
