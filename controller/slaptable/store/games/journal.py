"""One game's file, which grows as the game is played."""

import os
from collections import deque
from collections.abc import Callable
from pathlib import Path

from slaptable.store.games.repair import with_checksum
from slaptable.store.safe_files import write_atomically
from slaptable.table.files.game_file import Line, encode_line


class Journal:
    """The loop calls `write` and `finish`, which return at once. The writer calls `save`."""

    def __init__(
        self,
        path: Path,
        data: bytes,
        saved: int,
        on_write: Callable[[], None],
        on_finish: Callable[[], None],
    ) -> None:
        self.path = path
        self.finished = False
        self.data = bytearray(data)  # the whole file, so a disk that comes back can catch up
        self._saved = saved  # this much of it is on the disk
        self._lines: deque[Line] = deque()
        self._on_write = on_write
        self._on_finish = on_finish

    @property
    def name(self) -> str:
        return self.path.stem

    def write(self, line: Line) -> None:
        if not self.finished:
            self._lines.append(line)
            self._on_write()

    def finish(self) -> None:
        """Queue the ended game for the records. Call after its late slaps; safe to call twice."""
        if not self.finished:
            self.finished = True
            self._on_finish()

    def gather(self) -> None:
        """Bring `data` up to date."""
        while self._lines:
            self.data += with_checksum(encode_line(self._lines.popleft()))

    def save(self) -> None:
        """Return once every line so far is on the disk, or raise OSError."""
        self.gather()
        if not (self._saved and self.path.exists() and self.path.stat().st_size >= self._saved):
            write_atomically(self.path, bytes(self.data))
        elif self._saved < len(self.data):
            with self.path.open("r+b") as file:
                file.seek(self._saved)  # over whatever a failed write left
                file.write(self.data[self._saved :])
                file.truncate()
                os.fsync(file.fileno())
        self._saved = len(self.data)
