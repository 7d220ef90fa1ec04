"""`history.sqlite`: a summary of each game, and each person's progress."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from slaptable.session.progress.bests import Progress
from slaptable.session.progress.past_games import PastGame
from slaptable.store.records.database import DamagedError, telling_damage

FILE_NAME = "history.sqlite"
VERSION = 1
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE games (
        name TEXT PRIMARY KEY, played TEXT, margin_us INTEGER, has_file INTEGER, summary BLOB);
    CREATE INDEX by_time ON games (played, name) WHERE has_file;
    CREATE INDEX by_margin ON games (margin_us, played DESC) WHERE has_file;
    CREATE TABLE people (key TEXT PRIMARY KEY, progress BLOB);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""

Row = TypeVar("Row")


class HistoryIndex:
    """A game stays in it when its file is deleted, so that it can never be counted twice."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._db = database

    def prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if not version:
            self._db.executescript(_SCHEMA)
        elif version != VERSION:
            raise DamagedError("it is from another release")

    def check(self) -> None:
        (verdict,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise DamagedError(verdict)

    def names(self) -> dict[str, bool]:
        """Each game, and whether its file was there when last looked for."""
        return dict(self._db.execute("SELECT name, has_file FROM games"))

    def latest(self, count: int = -1, skip: int = 0) -> list[PastGame]:
        return self._games("ORDER BY played DESC, name DESC LIMIT ? OFFSET ?", count, skip)

    def closest(self, count: int) -> list[PastGame]:
        return self._games("AND margin_us >= 0 ORDER BY margin_us, played DESC LIMIT ?", count)

    def progress(self) -> dict[str, Progress]:
        rows = self._db.execute("SELECT progress FROM people")
        return dict(_unpacked(packed, tuple[str, Progress]) for (packed,) in rows)

    def add(self, games: Iterable[PastGame], progress: Mapping[str, Progress]) -> None:
        rows = (
            (game.name, game.played, game.closest and game.closest.margin_us, _packed(game))
            for game in games
        )
        people = ((key, _packed((key, own))) for key, own in progress.items())
        with self._db:
            self._db.executemany("INSERT OR REPLACE INTO games VALUES (?, ?, ?, 1, ?)", rows)
            self._db.executemany("INSERT OR REPLACE INTO people VALUES (?, ?)", people)

    def note_files(self, has_file: Mapping[str, bool]) -> None:
        with self._db:
            self._db.executemany(
                "UPDATE games SET has_file = ? WHERE name = ?",
                ((there, name) for name, there in has_file.items()),
            )

    def forget(self, keys: Iterable[str]) -> None:
        with self._db:
            self._db.executemany("DELETE FROM people WHERE key = ?", zip(keys))

    def _games(self, rest: str, *values: int) -> list[PastGame]:
        rows = self._db.execute(f"SELECT summary FROM games WHERE has_file {rest}", values)
        return [_unpacked(packed, PastGame) for (packed,) in rows]


@contextmanager
def open_history(folder: Path, mode: str = "ro") -> Iterator[HistoryIndex]:
    """Raises DamagedError, or sqlite3.Error for a missing file, a bad disk or a lock."""
    address = f"{(folder / FILE_NAME).absolute().as_uri()}?mode={mode}"
    with telling_damage(), closing(sqlite3.connect(address, timeout=1, uri=True)) as database:
        yield HistoryIndex(database)


def _packed(row: object) -> bytes:
    """zlib also gives it a checksum, which SQLite does not."""
    return zlib.compress(msgspec.msgpack.encode(row), 1)


def _unpacked(packed: bytes, kind: type[Row]) -> Row:
    try:
        return msgspec.msgpack.decode(zlib.decompress(packed), type=kind)
    except (zlib.error, msgspec.DecodeError, TypeError) as error:
        raise DamagedError("a row has changed") from error
