"""Linux's virtual consoles. With no desktop the table has one, and the others offer a login."""

import os
import sys

_VT_ACTIVATE = 0x5606

if sys.platform != "win32":
    import fcntl


class Console:
    """The console on standard input."""

    def __init__(self, number: int) -> None:
        self.number = number
        self._active = open("/sys/class/tty/tty0/active", "rb", buffering=0)  # noqa: PTH123, SIM115

    @property
    def in_front(self) -> bool:
        self._active.seek(0)
        return self._active.read(16) == b"tty%d\n" % self.number

    def switch_to(self, number: int) -> None:
        if sys.platform != "win32":
            fcntl.ioctl(0, _VT_ACTIVATE, number)

    def say(self, words: str) -> None:
        """Clear the console and print this. It is visible only while the window is not open."""
        os.write(0, f"\033[H\033[J\n{words}\n".encode())


def own_console() -> Console | None:
    """None under a desktop or SSH."""
    if sys.platform == "linux" and os.isatty(0):
        number = os.ttyname(0).removeprefix("/dev/tty")
        if number.isdigit():
            return Console(int(number))
    return None
