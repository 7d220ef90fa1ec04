"""A serial port, with pyserial's many failures turned into messages."""

import errno
import sys
import time
from contextlib import suppress
from typing import Protocol

import serial
from serial.tools import list_ports

from slaptable.errors import SlaptableError

if sys.platform == "win32":
    PORT_ERRORS = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)

MICROPYTHON_USB_ID = (0x2E8A, 0x0005)
BAUD = 115_200  # USB ignores it, except that 1200 asks for the boot loader
READ_BYTES = 16_384
WRITE_TIMEOUT_S = 0.002  # not 0, with which pyserial spins for ever on a full buffer

DROPPED = "The Pico is restarting, or its USB cable is out."


class AbsentError(SlaptableError):
    """Nothing is plugged in."""


class Link(Protocol):
    port: str

    def read(self) -> bytes:
        """Whatever has come. Like `write`, raises SlaptableError once the device has gone."""

    def write(self, data: bytes) -> None: ...

    def wait(self, us: int) -> None: ...

    def close(self) -> None: ...


class SerialLink:
    def __init__(self, port: str) -> None:
        self.port = port
        try:
            self._serial = serial.Serial(
                port, BAUD, timeout=0, write_timeout=WRITE_TIMEOUT_S, exclusive=True
            )
        except PORT_ERRORS as error:
            raise _why_not_opened(port, error) from error

    def read(self) -> bytes:
        try:
            return self._serial.read(READ_BYTES)
        except PORT_ERRORS as error:
            raise SlaptableError(DROPPED) from error

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except serial.SerialTimeoutException:
            pass  # one more lost line, which the protocol allows for
        except PORT_ERRORS as error:
            raise SlaptableError(DROPPED) from error

    def wait(self, us: int) -> None:
        time.sleep(us / 1e6)

    def close(self) -> None:
        with suppress(*PORT_ERRORS):
            if self._serial.out_waiting:  # or Linux would wait 30 s for a hung Pico to take it
                self._serial.reset_output_buffer()
        with suppress(*PORT_ERRORS):
            self._serial.close()


def find_ports() -> list[str]:
    """The ports of every Pico that runs MicroPython, with whatever program."""
    try:
        ports = list_ports.comports()
    except (OSError, TypeError):  # pyserial trips on a device that goes while it is being listed
        return []
    return sorted(port.device for port in ports if (port.vid, port.pid) == MICROPYTHON_USB_ID)


def ports_to_try(port: str | None) -> list[str]:
    ports = [port] if port else find_ports()
    if not ports:
        raise AbsentError(
            "No Pico found. Plug it in with a USB cable that carries data.\n"
            "A new Pico needs MicroPython (micropython.org/download), then `slaptable flash`."
        )
    return ports


def _why_not_opened(port: str, error: Exception) -> SlaptableError:
    # On Windows pyserial gives only the text of the cause, and a port in use is "access denied".
    code = getattr(error, "errno", None)
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        return AbsentError(
            f"There is no port {port}. Plug the Pico in, or leave the port out to look for it."
        )
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return SlaptableError(
            f"{port} is in use. Close the other program (Thonny, mpremote, another table)."
        )
    if code in (errno.EACCES, errno.EPERM):
        return SlaptableError(
            f"No permission to open {port}.\n"
            "Run `sudo usermod -aG dialout $USER`, then log out and in again."
        )
    return SlaptableError(
        f"{port} cannot be opened as a serial port. Check the name, or plug the Pico in again."
    )
