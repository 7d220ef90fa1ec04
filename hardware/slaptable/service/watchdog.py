"""Tells systemd that the table is up and that its loop still turns. Elsewhere it does nothing."""

import os
import socket
import sys
from contextlib import suppress

_BEATS_PER_TIMEOUT = 4


class Watchdog:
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
        """Call on every turn of the loop. If the calls stop, systemd restarts the table."""
        if self._beat_us and now_us >= self._due_us:
            self._due_us = now_us + self._beat_us
            self._send(b"WATCHDOG=1")

    def _send(self, message: bytes) -> None:
        if sys.platform == "linux" and self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                link.sendto(message, socket.MSG_DONTWAIT, self._address)
