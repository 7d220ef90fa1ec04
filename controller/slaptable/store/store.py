"""All that the table remembers. No call that a game makes here waits for the disk."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self

from slaptable.errors import SlaptableError
from slaptable.session.attribution import results_of
from slaptable.session.people import PersonRecord
from slaptable.session.progress.bests import Bests, Progress
from slaptable.session.seating import SeatingPlan
from slaptable.session.settings import reset_settings
from slaptable.store.documents.documents import Documents
from slaptable.store.games.folder import GameFolder
from slaptable.store.games.journal import Journal
from slaptable.store.games.open_games import OpenGames
from slaptable.store.games.repair import read_saved, with_checksum
from slaptable.store.history.keeper import HistoryKeeper
from slaptable.store.lock import FolderLock
from slaptable.store.notices import Notices
from slaptable.store.paths import folders
from slaptable.store.records.database import Totals
from slaptable.store.records.keeper import RecordsKeeper
from slaptable.store.writer import Writer
from slaptable.table.deal import Deal
from slaptable.table.files.game_file import Abandoned, GameFile, encode_header, read_game

_LOADING_S = 5


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        """Raises SlaptableError only if another table has the folder."""
        self.folder = folder or folders().data
        self._notices = Notices()
        self._lock = FolderLock(self.folder)
        self._lock.take()
        self._loaded = threading.Event()
        self._to_retry: dict[Path, Callable[[], None]] = {}
        self._games = GameFolder(self.folder)
        self._documents = documents = Documents(self.folder, self._notices)
        self.settings, self.people = documents.settings, documents.people
        self.night, self.controllers = documents.night, documents.controllers
        self._records = RecordsKeeper(self.folder, self._games, self._notices)
        self._records.forgotten = frozenset(self.people.forgotten)
        self.history = HistoryKeeper(
            self.folder, self._games, self._notices, self._records.games_before_reset
        )
        self.in_practice = False  # which is timed as a game is, but has no file
        self._open_games = OpenGames(
            self._games, self._records, self._notices, self.history.note_finished
        )
        self._writer = Writer(self._save, self._count_old_games)

        self._waiting = self._open_games.recover()
        self._catch_the_night_up()
        self._writer.wake(hurry=True)  # it checks the records, which is slow with many games
        self._writer.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def save_choices(self) -> None:
        """Call after changing `settings`, `people`, `night` or `controllers`."""
        self._documents.change()
        self._records.forgotten = frozenset(self.people.forgotten)
        self._writer.wake()

    def reset_settings(self) -> None:
        """People stay known, and the first of those seated keeps a seat."""
        plan = SeatingPlan(self.settings, self.people)
        seated = [person.key for person in plan.seated.values()]
        keys = [place.person for place in self.settings.places]
        reset_settings(self.settings)
        for place, key in zip(self.settings.places, [*seated, ""][:1] + keys[1:], strict=True):
            place.person = key
        plan.fill_in()
        self.save_choices()

    def start_game(self, deal: Deal) -> Journal:
        """Start a new game file. Any unfinished game can still be resumed later."""
        return self._keep(self._games.new_path(), with_checksum(encode_header(deal)), saved=0)

    @property
    def unfinished(self) -> GameFile | None:
        """The game to offer for resuming."""
        return self._waiting.game if self._waiting else None

    def resume(self) -> Journal:
        """Go on with the file of the `unfinished` game, which is then None."""
        assert self._waiting, "there is no unfinished game"
        found, self._waiting = self._waiting, None
        return self._keep(found.path, found.data, found.saved)

    def discard(self) -> None:
        """End the `unfinished` game as abandoned. Its file stays."""
        if game := self.unfinished:
            journal = self.resume()
            journal.write(Abandoned(game.reached_us))
            journal.finish()
            if self.night.playing == journal.name:
                self.night.end_game([])
                self.save_choices()

    @property
    def hall_of_fame(self) -> tuple[PersonRecord, ...]:
        """Everyone in the records: most wins first, then the fastest slap."""
        return self.people.name_records(self._totals.players)

    def recognise_people(self) -> None:
        """Add anybody who is only in the records, as those from the first release are."""
        known = {person.key for person in self.people.known}
        for key, name in self._totals.names:
            if key not in known:
                self.people.recognise(key, name)

    def progress_of(self, key: str) -> Progress:
        """The records may know a faster slap, from a game whose file is gone."""
        progress = self.history.progress.get(key, Progress())
        fastest_us = next((p.fastest_us for p in self._totals.players if p.key == key), None)
        return Progress(progress.plays, progress.bests.joined(Bests(fastest_us)))

    def read_game(self, name: str) -> GameFile:
        """Raises SlaptableError."""
        return read_game(self._games.path(name))

    def reset_records(self) -> None:
        for person in self.people.known:
            person.drills, person.best_drill_us = [], None
        self.save_choices()
        self._writer.submit(self._reset_records)

    def keep_trying(self, path: Path, save: Callable[[], None]) -> None:
        """Retry `save` until it stops raising SlaptableError, showing "Not saved" meanwhile."""
        self._writer.submit(lambda: self._to_retry.update({path: save}))

    def take_notices(self) -> list[str]:
        """Sentences for the screen, each given once. They have been logged already."""
        return self._notices.take()

    @property
    def unsaved(self) -> str:
        """A sentence for the screen, for as long as something is waiting to be saved."""
        cause = self._writer.trouble or self._notices.cause
        return cause and f"Not saved: {cause}."

    def close(self) -> None:
        self._writer.close()
        self._lock.release()

    @property
    def _totals(self) -> Totals:
        self._loaded.wait(_LOADING_S)  # blocks only just after start-up
        return self._records.totals

    def _catch_the_night_up(self) -> None:
        """The power may have gone between the end of a game and the saving of its result."""
        path = self._games.path(self.night.playing)
        if self.night.playing and not (self._waiting and self._waiting.path == path):
            try:
                results = results_of(read_saved(path))
            except (OSError, ValueError, SlaptableError):
                results = None
            self.night.end_game(results or [])
            self._documents.change()

    def _keep(self, path: Path, data: bytes, saved: int) -> Journal:
        def finish() -> None:
            self._writer.submit(lambda: self._open_games.finish(journal))

        journal = Journal(path, data, saved, self._writer.wake, finish)
        self._writer.submit(lambda: self._open_games.keep(journal))
        return journal

    def _save(self) -> None:
        if self._hold_folder():
            self._open_games.save()
            self._documents.save()
            self._retry()
        self._loaded.set()

    def _retry(self) -> None:
        for path, save in list(self._to_retry.items()):
            try:
                save()
            except SlaptableError as error:
                cause = error.__cause__
                self._notices.cannot_save(path, cause if isinstance(cause, OSError) else error)
            else:
                del self._to_retry[path]
                self._notices.saved(path)

    def _reset_records(self) -> None:
        if self._hold_folder() and self._open_games.reset_records():
            self.history.reset()
        else:
            self._notices.post("The records could not be reset.")

    def _count_old_games(self) -> bool:
        """Not during a game: replaying old ones would compete with the loop for the GIL."""
        if self._open_games.in_play or self.in_practice or not self._hold_folder():
            return False
        return self._records.count_from_backlog() or self.history.work(self._records.forgotten)

    def _hold_folder(self) -> bool:
        """Whether this table may write."""
        if self._lock.is_lost:
            self._lock.release()
            self._notices.post("The data folder has gone. It is being made again.", self.folder)
        try:
            self._lock.take()
        except SlaptableError:
            self._notices.held_up(self.folder, "another slaptable has the data folder")
            return False
        self._notices.saved(self.folder)
        return True
