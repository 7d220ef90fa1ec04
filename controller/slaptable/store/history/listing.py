"""Reads past games from their files. Commands use this, and change nothing."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from slaptable.errors import SlaptableError
from slaptable.session.progress.past_games import PastGame, sum_up
from slaptable.session.progress.plays import Play
from slaptable.store.games.folder import GameFolder
from slaptable.store.games.repair import read_saved
from slaptable.store.history.index import open_history
from slaptable.store.records.database import DamagedError

Complain = Callable[[str], object]


def read_summary(path: Path) -> tuple[PastGame, dict[str, Play]]:
    """Raises as `read_saved` does."""
    return sum_up(path.stem, _played(path), read_saved(path))


def every_game(folder: Path, complain: Complain) -> Iterator[PastGame]:
    """Newest first. Only those that the table has not yet summed up are judged again."""
    known: dict[str, PastGame] = {}
    with suppress(sqlite3.Error, DamagedError), open_history(folder) as index:
        known = {game.name: game for game in index.latest()}
    return games_in_files(folder, complain, known)


def games_in_files(
    folder: Path, complain: Complain, known: dict[str, PastGame] | None = None
) -> Iterator[PastGame]:
    """Newest first. A file that cannot be read is left out, with a complaint."""
    paths = GameFolder(folder).paths()
    for path in sorted(paths, key=lambda path: (_played(path), path.stem), reverse=True):
        try:
            yield (known or {}).get(path.stem) or read_summary(path)[0]
        except OSError as error:
            complain(f"cannot read {path}: {error.strerror}")
        except SlaptableError as error:
            complain(str(error).splitlines()[0])


def _played(path: Path) -> str:
    """From the name that the table gave the file, or else from when it was last changed."""
    try:
        when = datetime.fromisoformat(path.stem[:24].replace("_", "T", 1).replace("_", "."))
    except ValueError:
        when = datetime.fromtimestamp(path.lstat().st_mtime)
    return when.isoformat(timespec="microseconds")
