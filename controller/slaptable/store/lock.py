"""Only one process may use a data folder. The OS drops the lock however the process ends."""

import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from slaptable.errors import SlaptableError
from slaptable.store import paths
from slaptable.store.safe_files import make_folder

if sys.platform == "win32":
    import msvcrt

    def _try_lock(folder: Path, held: ExitStack) -> bool:
        file = held.enter_context((folder / "lock").open("ab"))
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _try_lock(folder: Path, held: ExitStack) -> bool:
        # Locking the folder itself works for every user, and on a full or read-only disk.
        descriptor = os.open(folder, os.O_RDONLY)
        held.callback(os.close, descriptor)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


class FolderLock:
    """A lock goes with its folder, so it has to be taken again if that is removed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held = ExitStack()
        self._locked: os.stat_result | None = None

    @property
    def is_lost(self) -> bool:
        """Whether the folder that was locked has been removed, moved or replaced."""
        try:
            return bool(self._locked and not os.path.samestat(self._locked, self._folder.stat()))
        except OSError:
            return True

    def take(self) -> None:
        """Raises SlaptableError if another table has the lock. Any OSError is ignored."""
        if not self._locked:
            with suppress(OSError):
                make_folder(self._folder)
                self._held = _lock(self._folder)
                self._locked = self._folder.stat()

    def release(self) -> None:
        self._held.close()
        self._locked = None


def _lock(folder: Path) -> ExitStack:
    with ExitStack() as held:
        if _try_lock(folder, held):
            return held.pop_all()
    if folder == paths.SERVICE_HOME:
        refuse_beside_the_service()
    raise SlaptableError(
        f"Another slaptable is already running on {folder}.\n"
        "Close it, or set SLAPTABLE_HOME to another folder for this one."
    )


def refuse_beside_the_service() -> None:
    """Raise if the service is running in another process, holding the folder, pins or Pico."""
    if paths.service_is_running() and not paths.is_the_service():
        raise SlaptableError(
            "The table is already running, as a service.\n"
            "Stop it with `sudo systemctl stop slaptable`, "
            "and afterwards run `sudo systemctl start slaptable`."
        )
