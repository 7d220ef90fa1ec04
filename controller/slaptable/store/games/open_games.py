"""Takes each game from its deal to the records, across any number of power cuts."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from slaptable.errors import SlaptableError
from slaptable.session.attribution import Result, results_of
from slaptable.store.games.folder import GameFolder
from slaptable.store.games.journal import Journal
from slaptable.store.games.repair import Recovered, recover
from slaptable.store.notices import Notices
from slaptable.store.records.keeper import RecordsKeeper
from slaptable.store.safe_files import set_aside
from slaptable.table.files.game_file import NewerFormatError, parse_game

MAX_UNFINISHED = 5  # older ones keep their files, but are no longer offered
MAX_HELD_BYTES = 32 * 2**20  # of finished games, kept in memory for a disk that may come back


class OpenGames:
    """Always: add marker, write game, update records, drop marker. Safe to interrupt anywhere."""

    def __init__(
        self,
        games: GameFolder,
        records: RecordsKeeper,
        notices: Notices,
        on_closed: Callable[[Iterable[str]], None],
    ) -> None:
        self._on_closed = on_closed
        self._games = games
        self._records = records
        self._notices = notices
        self._playing: list[Journal] = []
        self._marks: dict[Journal, Path] = {}
        self._unsaved: dict[Journal, list[Result] | None] = {}  # finished
        self._uncounted: dict[Path, list[Result]] = {}

    @property
    def in_play(self) -> bool:
        return bool(self._playing)

    def recover(self) -> Recovered | None:
        """Return the latest unfinished game. Those that are over are counted at the next `save`."""
        unfinished: list[Recovered] = []
        for path in self._games.open_paths():
            if found := self._read(path):
                if (results := results_of(found.game)) is not None:
                    self._uncounted[path] = results
                elif len(unfinished) < MAX_UNFINISHED:
                    unfinished.append(found)
                else:
                    self._games.mark_closed(path)
        return unfinished[0] if unfinished else None

    def keep(self, journal: Journal) -> None:
        self._playing.append(journal)

    def finish(self, journal: Journal) -> None:
        """Work out the results now: a failed disk might recover during a later game's race."""
        self._playing.remove(journal)
        self._unsaved[journal] = None  # so that it is still saved if `results_of` raises
        journal.gather()
        self._unsaved[journal] = results_of(parse_game(bytes(journal.data), str(journal.path)))
        while sum(len(held.data) for held in self._unsaved) > MAX_HELD_BYTES:
            oldest = next(iter(self._unsaved))
            del self._unsaved[oldest]
            self._marks.pop(oldest, None)
            self._notices.post("Too many games are waiting to be saved: the oldest is lost.")

    def save(self) -> None:
        """Save every game, and count the finished ones, as far as the disk allows."""
        try:
            for journal, results in list(self._unsaved.items()):
                self._save(journal)
                del self._unsaved[journal], self._marks[journal]
                if results is not None:  # else it stays open, and is offered at the next start
                    self._uncounted[journal.path] = results
            for journal in self._playing:
                self._save(journal)
        except OSError as error:
            self._notices.cannot_save(self._games.folder, error)
        else:
            self._notices.saved(self._games.folder)
        self._count()

    def reset_records(self) -> bool:
        self.save()
        finished = {*self._uncounted, *(journal.path for journal in self._unsaved)}
        unfinished = set(self._games.open_paths()) - finished
        past = {*self._games.paths(), *finished} - unfinished
        return self._records.reset(sorted(path.stem for path in past))

    def _save(self, journal: Journal) -> None:
        if not (journal in self._marks and self._marks[journal].exists()):
            self._marks[journal] = self._games.mark_open(journal.path)
        journal.save()

    def _count(self) -> None:
        if not self._uncounted:
            self._records.check_files()
        elif self._records.count({p.stem: results for p, results in self._uncounted.items()}):
            for path in self._uncounted:
                self._games.mark_closed(path)
            self._on_closed(path.stem for path in self._uncounted)
            self._uncounted.clear()

    def _read(self, path: Path) -> Recovered | None:
        try:
            found = recover(path)
        except FileNotFoundError:
            self._games.mark_closed(path)
        except OSError as error:
            self._notices.post("A saved game cannot be read.", error)
        except NewerFormatError:
            self._notices.newer("a saved game", path)
        except SlaptableError as damage:
            self._set_aside(path, damage)
        else:
            if found.aside:
                self._notices.post("The end of a saved game is damaged, and left out.", found.aside)
            return found
        return None

    def _set_aside(self, path: Path, damage: SlaptableError) -> None:
        with suppress(OSError):
            set_aside(path)
            self._games.mark_closed(path)
        self._notices.post("A saved game is damaged, and cannot be resumed or counted.", damage)
