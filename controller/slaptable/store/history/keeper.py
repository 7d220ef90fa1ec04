"""Keeps the history in step with the game files, a game at a time, while nobody is playing."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from pathlib import Path

from slaptable.errors import SlaptableError
from slaptable.session.progress.bests import Progress
from slaptable.session.progress.past_games import PastGame
from slaptable.session.progress.plays import Play
from slaptable.store.games.folder import GameFolder
from slaptable.store.history.index import FILE_NAME, HistoryIndex, open_history
from slaptable.store.history.listing import read_summary
from slaptable.store.notices import Notices
from slaptable.store.records.database import DamagedError
from slaptable.store.safe_files import set_aside

_BATCH = 50
_WORTH_LISTING_US = 1_000_000  # a game that was given up sooner never began
_REBUILDING = "The history was damaged. It is being made again from the game files."

_log = logging.getLogger(__name__)


class HistoryKeeper:
    """`latest` and `closest` are for the loop's thread, and the other methods for the writer's.

    The game files hold all that it does, so trouble in saving it is only logged.
    """

    def __init__(
        self, folder: Path, games: GameFolder, notices: Notices, reset: Callable[[], Iterable[str]]
    ) -> None:
        """`reset` gives the games that were played before the records were last reset."""
        self.progress: Mapping[str, Progress] = {}  # replaced whole, as the loop reads it
        self.changes = 0
        self._folder, self._games, self._notices = folder, games, notices
        self._games_before_reset = reset
        self._is_loaded = self._has_failed = False
        self._damage: DamagedError | None = None
        self._counted: set[str] = set()
        self._backlog: list[str] = []  # the next is last
        self._judged: list[tuple[PastGame, dict[str, Play]]] = []

    def latest(self, count: int, skip: int) -> list[PastGame]:
        return self._read(lambda index: index.latest(count, skip))

    def closest(self, count: int) -> list[PastGame]:
        return self._read(lambda index: index.closest(count))

    def note_finished(self, names: Iterable[str]) -> None:
        self._backlog += names
        self._has_failed = False

    def work(self, forgotten: Set[str]) -> bool:
        """Take one step, and say whether there may be another."""
        return not self._has_failed and self._safely(lambda: self._step(forgotten))

    def reset(self) -> None:
        """Past games stay in the lists."""

        def forget_everybody() -> bool:
            if not self._is_loaded:
                self._load()
            return self._forget(self.progress.keys())

        self._safely(forget_everybody)

    def _step(self, forgotten: Set[str]) -> bool:
        if self._damage:
            self._notices.post(_REBUILDING, self._damage)
            self._damage, self._is_loaded = None, False
            set_aside(self._folder / FILE_NAME)
        if not self._is_loaded or not (self._folder / FILE_NAME).exists():
            self._load()
        elif forgotten & self.progress.keys():
            self._forget(forgotten)
        elif self._backlog and len(self._judged) < _BATCH:
            self._judge(self._backlog.pop())
        elif self._judged:
            self._save(forgotten)
        else:
            return False
        return True

    def _load(self) -> None:
        (self._folder / FILE_NAME).open("ab").close()  # SQLite would make it this user's alone
        files = {path.stem for path in self._games.paths()}
        with open_history(self._folder, "rw") as index:
            index.prepare()
            index.check()
            known, self.progress = index.names(), index.progress()
            index.note_files({n: not had for n, had in known.items() if had != (n in files)})
        still_open = {path.stem for path in self._games.open_paths()}
        self._counted, self._judged = set(known), []
        self._backlog = sorted(files - self._counted - still_open)
        self._is_loaded, self.changes = True, self.changes + 1

    def _judge(self, name: str) -> None:
        if name not in self._counted:
            self._counted.add(name)
            with suppress(OSError, SlaptableError):  # the records report such files
                game, plays = read_summary(self._games.path(name))
                if game.winner is not None or game.length_us >= _WORTH_LISTING_US:
                    self._judged.append((game, plays))

    def _save(self, forgotten: Set[str]) -> None:
        changed: dict[str, Progress] = {}
        before_reset = set(self._games_before_reset())
        for game, plays in self._judged:
            for key in () if game.name in before_reset else plays.keys() - forgotten:
                known = changed.get(key) or self.progress.get(key, Progress())
                changed[key] = known.with_play(plays[key])
        with open_history(self._folder, "rw") as index:
            index.add((game for game, _ in self._judged), changed)
        self.progress, self._judged = {**self.progress, **changed}, []
        self.changes += 1

    def _forget(self, keys: Set[str]) -> bool:
        with open_history(self._folder, "rw") as index:
            index.forget(keys)
        self.progress = {key: own for key, own in self.progress.items() if key not in keys}
        self.changes += 1
        return True

    def _safely(self, step: Callable[[], bool]) -> bool:
        try:
            return step()
        except DamagedError as damage:
            self._damage = damage
            return True
        except (OSError, sqlite3.Error, SlaptableError) as error:
            _log.warning("Cannot update %s until after the next game: %s", FILE_NAME, error)
            self._is_loaded, self._has_failed = False, True
            return False

    def _read(self, question: Callable[[HistoryIndex], list[PastGame]]) -> list[PastGame]:
        was_loaded = self._is_loaded  # until then, it may have no tables
        try:
            with open_history(self._folder) as index:
                return question(index)
        except DamagedError as damage:
            self._damage = damage if was_loaded else None
        except sqlite3.Error as error:
            _log.info("Cannot read %s: %s", FILE_NAME, error)
        return []
