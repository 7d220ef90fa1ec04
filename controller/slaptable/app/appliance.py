"""What the service runs: wait until the table can open, open it, and say why if it cannot."""

import gc
import logging
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path

from slaptable.app.board_setup import board_setup
from slaptable.errors import SlaptableError
from slaptable.store.config import config_path
from slaptable.system import cache, status
from slaptable.system.booting import Boot
from slaptable.system.screens import connected_screens
from slaptable.system.status import SEE_THE_LOG, ServiceStatus
from slaptable.system.systemd import STOP_SIGNALS, Watchdog
from slaptable.ui.window.console import own_console
from slaptable.wiring.signals import now_us

POLL_S = 0.5
_USING_THE_LAST = "The table is using its last good wiring."
_STARTING = "The table is starting.\nGive it a moment."

log = logging.getLogger(__name__)


class Appliance:
    def __init__(self, root: Path = Path("/"), sleep: Callable[[float], None] = time.sleep) -> None:
        self._root, self._sleep = root, sleep
        self._watchdog = Watchdog()
        self._console = own_console()
        self._before = status.published()  # the last run's status; None unless this is a restart
        self._logged = self._before.trouble if self._before else ""
        self._shown = ""

    def run(self) -> int:
        if self._console and not self._before:  # a restart must not take the screen from a login
            self._console.switch_to(self._console.number)
        if self._logged == _STARTING:  # such as by a crash in the graphics driver
            self._report(f"The table died as it was starting.\n{SEE_THE_LOG}")
        self._show(self._logged or _STARTING)
        try:
            self._play()
        except SystemExit:
            pass
        except SlaptableError as error:
            self._report(str(error))
            return 1
        except Exception as error:
            self._report(f"The table failed: {error!r}.\n{SEE_THE_LOG}")
            raise
        self._show("")
        return 0

    def _play(self) -> None:
        gc.disable()  # while it loads, which makes little garbage
        # Imported here, so that a broken library is reported like any other failure.
        import slaptable.app.assembly  # these two are preloaded, like Mesa below, to start faster
        import slaptable.boards.mock  # noqa: F401
        from slaptable.app.launch import play
        from slaptable.session.start_options import StartOptions
        from slaptable.ui.window.kms import load_mesa

        gc.freeze()
        gc.enable()
        load_mesa()
        boot = Boot(self._root, self._sleep)
        boot.wait_for_graphics()
        self._wait()
        options = StartOptions(switched_on=cache.first_start_since_boot())
        if mistake := _config_mistake():
            board = board_setup(None, cache.good_config(), None, None)
            options = options._replace(notices=(mistake, _USING_THE_LAST))
        else:
            board = board_setup(None, None, None, None)
            cache.keep_good_config()
        play(board._replace(config_path=config_path()), options, self._watchdog, boot)

    def _wait(self) -> None:
        while hindrance := self._hindrance():
            self._report(hindrance)
            self._watchdog.ready()  # or systemd would hold up the boot, then time us out
            self._watchdog.alive(now_us())
            self._sleep(POLL_S)

    def _hindrance(self) -> str | None:
        if not connected_screens(self._root):
            return "Waiting for a screen to be switched on.\nChoose its input, and check the lead."
        if self._console and not self._console.in_front:
            key = f"Ctrl+Alt+F{self._console.number}"
            return f"Waiting while another console has the screen.\nPress {key} for the table."
        if (mistake := _config_mistake()) and not cache.good_config():
            return f"{mistake}\nThe table opens by itself once that is fixed."
        return None

    def _report(self, trouble: str) -> None:
        """Show a problem, and log it only once, even across restarts."""
        if trouble != self._logged:
            self._logged = trouble
            log.error("%s", trouble)
        self._show(trouble)

    def _show(self, words: str) -> None:
        """Print a message on the console, and publish it for `slaptable doctor`."""
        if words != self._shown:
            self._shown = words
            status.publish(ServiceStatus(trouble=words))
            if self._console:
                self._console.say(f"{words}\n\nFor a login, press Ctrl+Alt+F2.")


def _config_mistake() -> str | None:
    try:
        board_setup(None, None, None, None)
    except SlaptableError as error:
        return str(error)
    return None


def main() -> int:
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: sys.exit())
    return Appliance().run()


if __name__ == "__main__":
    sys.exit(main())
