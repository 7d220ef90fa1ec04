"""Opens the store and the window, and puts the name up while the rest is loaded."""

import shutil
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from slaptable.app.board_setup import BoardSetup
from slaptable.app.media import open_window
from slaptable.app.wishes import Wishes
from slaptable.boards.open import BoardChoice
from slaptable.service.booting import Boot
from slaptable.service.watchdog import Watchdog
from slaptable.store import settings_file
from slaptable.store.paths import folders
from slaptable.store.store import Store
from slaptable.table.gamefile import GameFile
from slaptable.ui.views.splash import show_splash
from slaptable.wiring.model import PI_WIRING


def play(
    board: BoardSetup, wishes: Wishes, watchdog: Watchdog | None = None, boot: Boot | None = None
) -> None:
    _open(folders().data, board, wishes, watchdog or Watchdog(), boot)


def watch(saved: GameFile) -> None:
    """Uses a copy of the settings and no real pins, so it can run beside a table in play."""
    with TemporaryDirectory() as scratch:
        with suppress(OSError):
            shutil.copy(folders().data / settings_file.FILE_NAME, scratch)
        board = BoardSetup(BoardChoice("mock"), PI_WIRING, True, Path(scratch))
        _open(Path(scratch), board, Wishes(watch=saved), Watchdog())


def _open(
    folder: Path, board: BoardSetup, wishes: Wishes, watchdog: Watchdog, boot: Boot | None = None
) -> None:
    """The store comes first, so that a second copy hears of the first and not of busy pins."""
    with (
        Store(folder) as store,
        closing(open_window(store.settings)) as window,
    ):
        show_splash(window)
        from slaptable.app.assembly import run

        if boot:
            boot.wait_for_devices(usb_serial=board.choice.name == "pico")
        run(store, window, board, wishes, watchdog)
