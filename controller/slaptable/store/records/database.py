"""The records: a SQLite file with each player's totals, and the games that are in them."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from slaptable.errors import SlaptableError
from slaptable.session.attribution import Result
from slaptable.session.people import PersonRecord
from slaptable.store.safe_files import Spare
from slaptable.table.files.game_file import NewerFormatError
from slaptable.table.names import tidy_name
from slaptable.wiring.places import PLACES

FILE_NAME = "records.sqlite"
VERSION = 1
_TABLES = (
    """CREATE TABLE players (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
        slaps INTEGER NOT NULL, total_us INTEGER NOT NULL, fastest_us INTEGER,
        last_game INTEGER NOT NULL)""",
    "CREATE TABLE counted (number INTEGER PRIMARY KEY, game TEXT NOT NULL UNIQUE)",
    "CREATE TABLE backlog (game TEXT PRIMARY KEY)",
)
_ADD_RESULT = """
    INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET
        name = excluded.name, last_game = excluded.last_game,
        games = games + excluded.games, wins = wins + excluded.wins,
        slaps = slaps + excluded.slaps, total_us = total_us + excluded.total_us,
        fastest_us = coalesce(min(fastest_us, excluded.fastest_us), fastest_us, excluded.fastest_us)
"""
_MARK_COUNTED = "INSERT OR IGNORE INTO counted (game) VALUES (?)"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
# Fields of SQLite's header: https://www.sqlite.org/fileformat2.html
_WRITE_VERSION = 18  # above 2, the file can never be written
_CHANGE_COUNTER = slice(24, 28)


class DamagedError(Exception):
    """The file is at fault, and not the disk or another program's lock."""


class Totals(NamedTuple):
    players: tuple[PersonRecord, ...] = ()  # most wins first, then the fastest slap
    names: tuple[tuple[str, str], ...] = ()  # each key and its last name, the latest to play first


class Records:
    """Each change is one transaction."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._db = database
        self._db.execute("PRAGMA synchronous = EXTRA")  # FULL can lose the last transaction

    @property
    def is_blank(self) -> bool:
        return not self._db.execute("SELECT name FROM sqlite_master").fetchall()

    def image(self) -> bytes:
        """The whole file, read under SQLite's lock."""
        with self._transaction("DEFERRED"):
            return b"" if self.is_blank else self._db.serialize()

    def check(self, intact: bytes) -> None:
        """Compare the file with an intact image of it, since SQLite keeps no checksums.

        If SQLite's change counter is the same in both, the file must match the image in every
        byte. Otherwise only its header, schema and integrity can be checked.
        """
        image = self.image()
        changed = image != intact
        if changed and (not image or image[_CHANGE_COUNTER] == intact[_CHANGE_COUNTER]):
            raise DamagedError("it differs from its spare")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise NewerFormatError(f"{FILE_NAME} is from a newer slaptable.\nUpdate slaptable.")
        if changed:
            self._check_sense(version, image)

    def create(self, backlog: Iterable[str], never_count: Iterable[str]) -> None:
        with self._transaction():
            for table in _TABLES:
                self._db.execute(table)
            self._db.executemany("INSERT INTO backlog VALUES (?)", zip(backlog))
            self._db.executemany(_MARK_COUNTED, zip(never_count))
            self._db.execute(f"PRAGMA user_version = {VERSION}")

    def count(self, games: Mapping[str, Collection[Result] | None]) -> None:
        """Add each game's results, unless they are in already, and take it off the backlog."""
        with self._transaction():
            for game, results in games.items():
                self._db.execute("DELETE FROM backlog WHERE game = ?", (game,))
                if results is None:
                    continue
                if (new := self._db.execute(_MARK_COUNTED, (game,))).rowcount:
                    self._db.executemany(_ADD_RESULT, [(*_row(r), new.lastrowid) for r in results])

    def forget(self, keys: Iterable[str]) -> None:
        with self._transaction():
            self._db.executemany("DELETE FROM players WHERE key = ?", zip(keys))

    def backlog(self, most: int) -> list[str]:
        rows = self._db.execute("SELECT game FROM backlog ORDER BY game LIMIT ?", (most,))
        return msgspec.convert([game for (game,) in rows], list[str])

    def reset(self, never_count: Iterable[str]) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM players")
            self._db.execute("DELETE FROM backlog")
            self._db.executemany(_MARK_COUNTED, zip(never_count))

    def totals(self) -> Totals:
        if self.is_blank:
            return Totals()
        players = self._db.execute(
            """SELECT name, games, wins, slaps, fastest_us, total_us / nullif(slaps, 0), key
            FROM players WHERE games OR slaps
            ORDER BY wins DESC, fastest_us IS NULL, fastest_us, key"""
        ).fetchall()
        names = self._db.execute("SELECT key, name FROM players ORDER BY last_game DESC, key")
        return msgspec.convert(
            (players, names.fetchall()), Totals
        )  # SQLite lets a column hold anything

    def _check_sense(self, version: int, image: bytes) -> None:
        tables = {sql for (sql,) in self._db.execute("SELECT sql FROM sqlite_master")}
        if version != VERSION or image[_WRITE_VERSION] > 2 or not tables.issuperset(_TABLES):
            raise DamagedError("its header or its tables have changed")
        (verdict,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise DamagedError(verdict)

    @contextmanager
    def _transaction(self, kind: str = "IMMEDIATE") -> Iterator[None]:
        with self._db:
            self._db.execute(f"BEGIN {kind}")
            yield


def _row(result: Result) -> tuple[object, ...]:
    seat, times = result.seat, result.reactions_us
    totals = (result.played, result.won, len(times), sum(times), min(times, default=None))
    return (seat.key, tidy_name(seat.name) or PLACES[seat.place].name, *totals)


@contextmanager
def open_records(
    source: Path | bytes, intact: bytes | None = None, patience_s: float = 5
) -> Iterator[Records]:
    """Open a file or an image of one, and `check` it unless `intact` is None.

    Raises DamagedError, NewerFormatError, or sqlite3.Error for a bad disk or a lock.
    """
    name = source if isinstance(source, Path) else ":memory:"
    with (
        telling_damage(),
        closing(sqlite3.connect(name, timeout=patience_s, isolation_level=None)) as database,
    ):
        if isinstance(source, bytes):
            database.deserialize(source)
        records = Records(database)
        if intact is not None:
            records.check(intact)
        yield records


@contextmanager
def telling_damage() -> Iterator[None]:
    """Turns those of SQLite's errors that are the file's fault into DamagedError."""
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in _DAMAGE:
            raise
        raise DamagedError(str(error)) from error
    except (UnicodeDecodeError, msgspec.ValidationError) as error:
        raise DamagedError("it holds the wrong kind of data") from error


def read_totals(folder: Path) -> tuple[Totals, str]:
    """For commands, with a warning if one is due. It takes no lock, so the table may be running."""
    path = folder / FILE_NAME
    spare = Spare(path).read()
    try:
        try:
            if not path.exists():
                return _read(spare, b"") if spare else (Totals(), "")
            return _read(path, spare)
        except DamagedError:
            if not spare:
                raise
            return _read(spare, b"")[0], f"{path} is damaged, so the totals are from its spare."
    except DamagedError as error:
        raise SlaptableError(
            f"{path} is damaged ({error}).\n"
            "Start the table: it sets the file aside and counts the game files again."
        ) from error
    except OSError as error:
        raise SlaptableError(f"Cannot read {path}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise SlaptableError(f"Cannot read {path}: {error}.") from error


def _read(source: Path | bytes, intact: bytes) -> tuple[Totals, str]:
    with open_records(source, intact) as records:
        unfinished = not records.is_blank and records.backlog(1)
        return records.totals(), "Some old games are not counted yet." if unfinished else ""
