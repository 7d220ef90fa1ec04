"""The folder of game files, and which of them are still open."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from slaptable.store.safe_files import make_folder, sync_folder

GAMES, MARKS = "games", "open"


class GameFolder:
    """From its deal until it is in the records, a game has a marker file ("mark") in `open/`.

    Start-up reads only the marks. They are empty files, which a power cut cannot tear, and are
    numbered because a Pi with no network does not know the time.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder / GAMES
        self._marks = folder / MARKS

    def new_path(self) -> Path:
        return self.path(f"{datetime.now():%Y-%m-%d_%H%M%S_%f}_{os.urandom(2).hex()}")

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.jsonl"

    def paths(self) -> list[Path]:
        return [path for path in self.folder.glob("*.jsonl") if path.stem.isprintable()]

    def open_paths(self) -> list[Path]:
        """The latest deal first."""
        return [self.path(name) for _, name in sorted(self._read_marks(), reverse=True)]

    def mark_open(self, path: Path) -> Path:
        make_folder(self._marks)
        numbers = {name: number for number, name in self._read_marks()}
        number = numbers.get(path.stem, max(numbers.values(), default=0) + 1)
        mark = self._marks / f"{number}.{path.stem}"
        if not mark.exists():
            mark.touch()
        sync_folder(self._marks)
        return mark

    def mark_closed(self, path: Path) -> None:
        """Delete the game's marker. Failing is harmless: the records never count a game twice."""
        for number, name in self._read_marks():
            if name == path.stem:
                with suppress(OSError):
                    (self._marks / f"{number}.{name}").unlink()

    def _read_marks(self) -> list[tuple[int, str]]:
        try:
            parts = [mark.name.partition(".") for mark in self._marks.iterdir()]
        except OSError:
            return []
        return [(int(n), name) for n, _, name in parts if n.isdecimal() and name.isprintable()]
