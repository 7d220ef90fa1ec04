"""What the store has to tell the players. No trouble with a file ever stops a game."""

import errno
import logging
from collections import deque
from pathlib import Path

_log = logging.getLogger(__name__)

_FULL = "the disk is full"
_READ_ONLY = "the disk is read-only"
_DENIED = "no permission to write"
_CAUSES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _DENIED,
    errno.EPERM: _DENIED,
}


class Notices:
    """Posted on either thread, and taken on the loop's."""

    def __init__(self) -> None:
        self.cause = ""  # why something is unsaved, while it is
        self._waiting: deque[str] = deque()
        self._causes: dict[Path, str] = {}

    def post(self, notice: str, detail: object = None) -> None:
        """The notice fits a screen. The detail goes only to the log."""
        _log.warning("%s", f"{notice} ({detail})" if detail else notice)
        if notice not in self._waiting.copy():
            self._waiting.append(notice)

    def take(self) -> list[str]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def cannot_save(self, path: Path, error: Exception) -> None:
        if isinstance(error, OSError):
            cause = _CAUSES.get(error.errno or 0, f"the disk failed ({error.strerror})")
        elif getattr(error, "sqlite_errorname", "") == "SQLITE_FULL":
            cause = _FULL
        else:
            cause = f"{path.name}: {str(error).splitlines()[0].rstrip('.')}"
        self.held_up(path, cause)

    def held_up(self, path: Path, cause: str) -> None:
        """The screen says "Not saved" until every such path has been `saved`."""
        if self._causes.get(path) != cause:
            _log.warning("Cannot save %s: %s.", path, cause)
        self._causes[path] = cause
        self._update_cause()

    def saved(self, path: Path) -> None:
        if self._causes.pop(path, None):
            _log.warning("%s is saved again.", path)
            self._update_cause()

    def _update_cause(self) -> None:
        self.cause = next(iter(self._causes.values()), "")

    def set_aside(self, what: str, aside: Path, reason: object) -> None:
        self.post(f"Damaged {what} set aside as {aside.name}.", reason)

    def newer(self, what: str, path: Path) -> None:
        self.post(f"A newer slaptable wrote {what}: left untouched. Update slaptable.", path)
