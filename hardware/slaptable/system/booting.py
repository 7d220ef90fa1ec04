"""The service starts early in the boot, to load while the system is still finding its devices."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from slaptable.system.screens import read_attribute

_STEP_S = 0.05
_PATIENCE_S = 15  # one slow device must not keep the table shut


class Boot:
    def __init__(self, root: Path, sleep: Callable[[float], None] = time.sleep) -> None:
        self._root, self._sleep = root, sleep

    def wait_for_graphics(self) -> None:
        self._wait(lambda: self._has_settled() or self._has_a_screen())

    def wait_for_devices(self, *, usb_serial: bool) -> None:
        """Wait for button and sound devices, or they would be reported missing while booting."""

        def are_there() -> bool:
            # udev's queue can be empty while USB is still finding what is plugged in.
            is_late = usb_serial and not any(self._root.glob("dev/ttyACM*"))
            return not is_late and self._has_settled()

        self._wait(are_there)

    def _has_settled(self) -> bool:
        udev = self._root / "run/udev"
        has_yet_to_start = udev.exists() and not (udev / "data").exists()
        return not (has_yet_to_start or (udev / "queue").exists())  # as `udevadm settle` tells

    def _has_a_screen(self) -> bool:
        for status in self._root.glob("sys/class/drm/card*-*/status"):
            card, _, socket = status.parent.name.partition("-")
            # "Unknown" is the firmware's framebuffer, which the real driver replaces.
            is_real = read_attribute(status) == "connected" and not socket.startswith("Unknown")
            if is_real and os.access(self._root / "dev/dri" / card, os.W_OK):
                return True
        return False

    def _wait(self, done: Callable[[], bool]) -> None:
        for _ in range(round(_PATIENCE_S / _STEP_S)):
            if done():
                return
            self._sleep(_STEP_S)
