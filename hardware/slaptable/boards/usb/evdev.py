"""USB buttons on Linux, stamped by the kernel. python-evdev has no wheels, so this is direct.

The interface is in the kernel's Documentation/input/input.rst and include/uapi/linux/input.h.
"""

import os
import struct
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from slaptable.wiring.signals import Clock, now_us
from slaptable.wiring.usb import UsbChange, UsbDevice

assert sys.platform == "linux"
import fcntl  # noqa: E402  (the line above is for mypy)

_EVENT = struct.Struct("llHHi")  # seconds, microseconds, type, code and value
_EV_SYN, _EV_KEY, _SYN_REPORT, _SYN_DROPPED, _REPEAT = 0, 1, 0, 3, 2
_KEY_BYTES = 96
_EVIOCSCLOCKID, _EVIOCGKEY = 0x400445A0, 0x80004518 | _KEY_BYTES << 16
_BUTTONS = {*range(0x100, 0x10A), *range(0x120, 0x140), *range(0x220, 0x224), *range(0x2C0, 0x2E8)}
_POINTING = (0x110, 0x140, 0x14A)  # a mouse's button, a pen, a touch
_LOOK_EVERY_US = 500_000


def find_devices(root: Path = Path("/")) -> dict[Path, UsbDevice]:
    """Anything with a joystick's buttons. It asks sysfs, so no keyboard is ever opened."""
    found: dict[Path, UsbDevice] = {}
    for entry in sorted(root.glob("sys/class/input/event*"), key=lambda path: int(path.name[5:])):
        with suppress(OSError):  # it has just been unplugged
            if device := _describe(entry / "device"):
                while device in found.values():  # two sockets of one adapter
                    device = device._replace(port=f"{device.port}+")
                found[root / "dev/input" / entry.name] = device
    return found


def _describe(folder: Path) -> UsbDevice | None:
    def read(name: str) -> str:
        return (folder / name).read_text(errors="replace").strip()

    words = reversed(read("capabilities/key").split())
    keys = sum(int(word, 16) << 8 * struct.calcsize("l") * n for n, word in enumerate(words))
    if any(keys >> code & 1 for code in _POINTING) or not any(keys >> b & 1 for b in _BUTTONS):
        return None
    model = f"{read('id/vendor')}:{read('id/product')}"
    return UsbDevice(model, read("name"), read("uniq"), read("phys"))


class _OpenDevice:
    def __init__(self, path: Path, device: UsbDevice) -> None:
        self.device = device
        self.fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            fcntl.ioctl(self.fd, _EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
        except OSError:
            os.close(self.fd)
            raise
        self._report: list[tuple[int, bool]] = []
        self._down: set[int] = set()
        self._is_lost = False

    def read(self) -> list[UsbChange]:
        """Raises OSError once it is unplugged."""
        changes: list[UsbChange] = []
        with suppress(BlockingIOError):
            while data := os.read(self.fd, 256 * _EVENT.size):
                for seconds, us, kind, code, value in _EVENT.iter_unpack(data):
                    if kind == _EV_KEY and value != _REPEAT:
                        self._report.append((code, bool(value)))
                    elif (kind, code) == (_EV_SYN, _SYN_DROPPED):
                        self._is_lost = True
                    elif (kind, code) == (_EV_SYN, _SYN_REPORT):
                        changes += self._end_report(seconds * 1_000_000 + us)
        return changes

    def _end_report(self, at_us: int) -> list[UsbChange]:
        report, self._report = self._report, []
        if self._is_lost:  # a press at an unknown time is none, but a button must not stay down
            keys = int.from_bytes(fcntl.ioctl(self.fd, _EVIOCGKEY, bytes(_KEY_BYTES)), "little")
            report, self._is_lost = [(b, False) for b in self._down if not keys >> b & 1], False
        for button, down in report:
            (self._down.add if down else self._down.discard)(button)
        return [UsbChange(at_us, self.device, button, down) for button, down in report]


class EvdevBus:
    dead_heat_us = 1_000  # one USB frame
    margin_us = 1_000

    def __init__(self, clock: Clock = now_us) -> None:
        self.devices: Sequence[UsbDevice] = ()
        self._clock = clock
        self._open: dict[Path, _OpenDevice] = {}
        self._look_us = 0
        self._folder_ns: int | None = None  # when /dev/input last changed, if all in it is open

    def read(self) -> Sequence[UsbChange]:
        changes: list[UsbChange] = []
        for path, device in list(self._open.items()):
            try:
                changes += device.read()
            except OSError:
                self._close(path)
        if (at_us := self._clock()) >= self._look_us:
            self._look_us = at_us + _LOOK_EVERY_US
            with suppress(OSError):  # a machine with no input devices has no such folder
                self._look()
        return changes

    def close(self) -> None:
        for path in list(self._open):
            self._close(path)

    def _look(self) -> None:
        if (changed_ns := Path("/dev/input").stat().st_mtime_ns) == self._folder_ns:
            return
        self._folder_ns = changed_ns
        for path, device in find_devices().items():
            if path not in self._open:
                try:
                    self._open[path] = _OpenDevice(path, device)
                except OSError:  # udev has yet to give it its group, so look again
                    self._folder_ns = None
                else:
                    self.devices = [opened.device for opened in self._open.values()]

    def _close(self, path: Path) -> None:
        os.close(self._open.pop(path).fd)
        self.devices, self._folder_ns = [opened.device for opened in self._open.values()], None
