"""Keeps the records in step with the games played, even if the SQLite file is damaged or lost."""

import sqlite3
from collections.abc import Callable, Mapping, Set
from pathlib import Path

import msgspec

from slaptable.errors import SlaptableError
from slaptable.session.attribution import Result, results_of
from slaptable.store.documents.versioned import read_document
from slaptable.store.games.folder import GameFolder
from slaptable.store.games.repair import read_saved
from slaptable.store.notices import Notices
from slaptable.store.records.database import (
    FILE_NAME,
    DamagedError,
    Records,
    Totals,
    open_records,
)
from slaptable.store.safe_files import Spare, make_folder, set_aside, write_atomically
from slaptable.table.files.game_file import NewerFormatError

_PATIENCE_S = 0.1  # for another program's lock: short, as it delays saving the current game
_BATCH = 100  # old games per transaction, since every transaction rewrites the spare
_RECOUNTING = "The records were damaged or lost. Only games whose files remain are counted."

Change = Callable[[Records], None]


class _Reset(msgspec.Struct):
    """The games played before the last reset. It is a file of its own, to outlast the records."""

    version: int = 1
    games: list[str] = []


class RecordsKeeper:
    """A change is done once it is in both the records and their spare, so either may be lost.

    Errors become notices, and a method says whether it succeeded.
    """

    def __init__(self, folder: Path, games: GameFolder, notices: Notices) -> None:
        self.totals = Totals()  # replaced whole, so that the loop may read it at any time
        self.forgotten = frozenset[str]()  # people's keys; the loop replaces this whole
        self._path = folder / FILE_NAME
        self._spare = Spare(self._path)
        self._reset_path = folder / "reset.json"
        self._games = games
        self._notices = notices
        self._intact = b""  # the file as it was when last found intact
        self._up_to_date = False
        self._backlog: list[str] = []
        self._judged: dict[str, list[Result] | None] = {}

    def check_files(self) -> None:
        """Read and repair the files, if that is yet to be done or one of them has gone."""
        whole = self._up_to_date and self._path.exists() and self._spare.path.exists()
        if not whole or self._to_forget:
            self._use(lambda records: None)

    def count(self, games: Mapping[str, list[Result] | None]) -> bool:
        return self._use(lambda records: records.count(games))

    def count_from_backlog(self) -> bool:
        """New records start with every old game file to count. Take one step, if one is left."""
        if name := next((name for name in self._backlog if name not in self._judged), None):
            self._judged[name] = self._judge(name)
            return True
        if not (self._judged and self.count(self._judged)):
            return False
        self._judged = {}
        return True

    def reset(self, past: list[str]) -> bool:
        def forget(records: Records) -> None:
            games = sorted({*self.games_before_reset(), *past})
            write_atomically(self._reset_path, msgspec.json.encode(_Reset(games=games)))
            records.reset(never_count=games)

        return self._use(forget)

    @property
    def _to_forget(self) -> Set[str]:
        return self.forgotten.intersection(key for key, _ in self.totals.names)

    def _judge(self, name: str) -> list[Result] | None:
        try:
            return results_of(read_saved(self._games.path(name)))
        except (OSError, SlaptableError) as error:
            self._notices.post("A game file that cannot be read is left out of the records.", error)
            return None

    def _use(self, change: Change) -> bool:
        self._up_to_date = False
        try:
            self._apply_or_restore(change)
        except NewerFormatError:
            self._notices.held_up(self._path, "the records need a newer slaptable")
        except (OSError, sqlite3.Error, DamagedError) as error:
            self._notices.cannot_save(self._path, error)
        else:
            self._notices.saved(self._path)
            self._up_to_date = True
        return self._up_to_date

    def _apply_or_restore(self, change: Change) -> None:
        spare = self._spare.read()
        self._intact = spare or self._intact
        try:
            self._apply(change)
        except DamagedError as damage:
            self._restore(damage)
            self._apply(change)
        with open_records(self._path, patience_s=_PATIENCE_S) as records:
            self._intact = records.image()
        if self._intact != spare:
            if not spare and self._spare.path.exists():
                aside = set_aside(self._spare.path)
                self._notices.set_aside("spare records", aside, "its checksum is wrong")
            self._spare.write(self._intact)

    def _apply(self, change: Change) -> None:
        if not self._path.exists():
            if self._intact:
                raise DamagedError("the file has gone")
            make_folder(self._path.parent)
            self._path.touch()  # SQLite would make it writable by this user alone
        with open_records(self._path, self._intact, _PATIENCE_S) as records:
            if records.is_blank:
                self._create(records)
            self.totals = records.totals()  # to show, even if the change cannot be made
            change(records)
            self.totals = records.totals()
            if self._to_forget:
                records.forget(self._to_forget)
            self.totals = records.totals()
            self._backlog = records.backlog(_BATCH)

    def _create(self, records: Records) -> None:
        played = self._games.paths()
        records.create((path.stem for path in played), never_count=self.games_before_reset())
        if set(played).difference(self._games.open_paths()):
            self._notices.post(_RECOUNTING)

    def _restore(self, damage: DamagedError) -> None:
        if self._intact:
            with open_records(self._intact, b"") as records:
                self.totals = records.totals()
        if self._path.exists():
            if self._intact and self._path.read_bytes() == self._intact:
                raise damage  # the backup is identical, so restoring it would not help
            set_aside(self._path)
        self._path.with_name(f"{FILE_NAME}-journal").unlink(missing_ok=True)
        if self._intact:
            write_atomically(self._path, self._intact)
            self._notices.post("The records were damaged or lost, and have been restored.", damage)
        else:
            self._notices.post(_RECOUNTING, damage)

    def games_before_reset(self) -> list[str]:
        try:
            document = read_document(self._reset_path, _Reset().version)
            return msgspec.convert(document, _Reset, strict=False).games
        except (ValueError, msgspec.ValidationError) as damage:
            self._notices.set_aside("list of reset games", set_aside(self._reset_path), damage)
            return []
