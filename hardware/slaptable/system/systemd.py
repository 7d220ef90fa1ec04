"""Working with systemd: its watchdog, its signals, and switching the box off."""

import os
import signal
import sys
from contextlib import suppress

from slaptable.errors import SlaptableError
from slaptable.store.paths import is_the_service

STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_TIMEOUT_S = 5  # for `systemctl poweroff`; well within the watchdog's timeout
_BEATS_PER_TIMEOUT = 4


class Watchdog:
    """Tells systemd that the table is up and its loop still turns. Elsewhere it does nothing."""

    def __init__(self) -> None:
        # Taken out of the environment, so that programs which the table starts do not report too.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._beat_us = int(os.environ.pop("WATCHDOG_USEC", 0)) // _BEATS_PER_TIMEOUT
        self._due_us = 0
        self._is_ready = False

    def ready(self) -> None:
        if not self._is_ready:
            self._is_ready = True
            self._send(b"READY=1")

    def alive(self, now_us: int) -> None:
        """Call regularly from the loop. If the calls stop, systemd restarts the table."""
        if self._beat_us and now_us >= self._due_us:
            self._due_us = now_us + self._beat_us
            self._send(b"WATCHDOG=1")

    def _send(self, message: bytes) -> None:
        if sys.platform == "linux" and self._address:
            import socket  # only the service needs it

            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                link.sendto(message, socket.MSG_DONTWAIT, self._address)


def shut_down() -> None:
    """Ask the system to power off, and return. SIGTERM follows, as on any other stop."""
    from slaptable.system.programs import run_program

    if not is_the_service():
        raise SlaptableError("Only the installed table shuts its computer down. Quit instead.")
    try:
        run_program(["systemctl", "--no-ask-password", "poweroff"], _TIMEOUT_S)
    except SlaptableError as error:
        raise SlaptableError(f"{error}\nRun `sudo slaptable install` again to allow it.") from error
