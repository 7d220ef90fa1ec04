"""Opens the store and the window, and shows the logo while the rest is loaded."""

import shutil
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from slaptable.app.media import open_window
from slaptable.boards.open import BoardChoice, BoardSetup
from slaptable.session.start_options import StartOptions
from slaptable.store.documents.settings import SETTINGS
from slaptable.store.paths import folders
from slaptable.store.store import Store
from slaptable.system.booting import Boot
from slaptable.system.systemd import Watchdog
from slaptable.table.files.game_file import GameFile
from slaptable.wiring.board_table import MOCK
from slaptable.wiring.model import PI_WIRING
from slaptable.wiring.phones import PhoneLink


def play(
    board: BoardSetup,
    options: StartOptions,
    watchdog: Watchdog | None = None,
    boot: Boot | None = None,
    folder: Path | None = None,
) -> None:
    """Opens the store first, so that a second copy reports "already running", not busy pins."""
    with ExitStack() as stack:
        store = stack.enter_context(Store(folder))
        link = stack.enter_context(closing(_listen_for_phones())) if options.phones else None
        window = stack.enter_context(closing(open_window(store.settings)))
        window.show_logo()
        from slaptable.app.assembly import run

        if boot:
            boot.wait_for_devices(usb_serial=board.choice.kind.option == "port")
        run(store, window, board, options, watchdog or Watchdog(), link)


def _listen_for_phones() -> PhoneLink:
    from slaptable.boards.phones.server import PhoneServer

    server = PhoneServer()
    print(server.address, flush=True)  # never logged, as it holds the secret
    return server


def watch(saved: GameFile) -> None:
    """Uses a copy of the settings and no real pins, so it can run beside a table in play."""
    with TemporaryDirectory() as scratch:
        with suppress(OSError):
            shutil.copy(folders().data / SETTINGS.file_name, scratch)
        board = BoardSetup(BoardChoice(MOCK.name), PI_WIRING, True, Path(scratch))
        play(board, StartOptions(watch=saved), folder=Path(scratch))
