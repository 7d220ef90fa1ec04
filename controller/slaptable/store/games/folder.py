"""The folder of game files: which are still open, and checking and repairing one."""

import codecs
import os
import re
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from slaptable.errors import SlaptableError
from slaptable.store.safe_files import aside_name, make_folder, sync_folder, write_atomically
from slaptable.table.files.game_file import MAX_BYTES, GameFile, parse_game

GAMES, MARKS = "games", "open"
_CHECKED = re.compile(rb'(.*), "crc": "([0-9a-f]{8})"}(.*)')


class Recovered(NamedTuple):
    path: Path
    game: GameFile
    data: bytes  # whole lines only
    saved: int  # how much of that the file is known to hold
    aside: Path | None  # a copy of the file, if lines beyond a hole in it had to be left out


class GameFolder:
    """A game is open from its deal until it is counted, and has a mark in `open/` for that long.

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
        """This may fail or be lost: the records know which games they have."""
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


def read_saved(path: Path) -> GameFile:
    """Raises OSError, or SlaptableError if it is damaged."""
    return _parse(_read(path), path)


def recover(path: Path) -> Recovered:
    """Read a game and repair what a power cut left. Raises as `read_saved` does."""
    found = _read(path)
    data, _, beyond = found.partition(b"\0")  # blocks that were never written read as zeros
    game = _parse(data, path)
    if game.torn_line is not None:
        data = b"".join(data.splitlines(keepends=True)[: game.torn_line - 1])
    if not data.endswith(b"\n"):
        data += b"\n"
    aside = None
    if beyond.strip(b"\0"):
        aside = aside_name(path)
        write_atomically(aside, found)
    saved = len(data)
    if data != found:
        try:
            write_atomically(path, data)
        except OSError:
            saved = 0
    return Recovered(path, game._replace(torn_line=None), data, saved, aside)


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _parse(data: bytes, path: Path) -> GameFile:
    game = parse_game(data, str(path))
    _verify(data, str(path))
    return game


def with_checksum(line: bytes) -> bytes:
    """A wrong digit in a stamp is still a stamp. Other readers pass over the added key."""
    body = line.removesuffix(b"}\n")
    return b'%s, "crc": "%08x"}\n' % (body, zlib.crc32(body))


def _verify(data: bytes, source: str) -> None:
    """Raises SlaptableError for a line that has changed. One with no checksum is taken on trust."""
    for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        if checked := _CHECKED.match(line.strip()):
            body, crc, beyond = checked.groups()
            if beyond or zlib.crc32(body) != int(crc, 16):
                raise SlaptableError(f"{source}, line {number}: it has changed since it was saved")
