"""Checks on the Pi itself: its model, its supply and its service."""

import platform
import re
import sys
from contextlib import suppress
from pathlib import Path

from slaptable.boards import chip
from slaptable.errors import SlaptableError
from slaptable.store import paths
from slaptable.system.doctor.finding import REINSTALL, Finding, Grade
from slaptable.system.install import UNIT
from slaptable.system.programs import run_program
from slaptable.system.screens import read_attribute

_SUPPORTED = re.compile(r"Raspberry Pi (?:Compute Module )?(?:[3-9]|Zero 2)")
_LOW_NOW, _LOW_SINCE_BOOT = 1 << 0, 1 << 16  # in the firmware's `get_throttled`
_NOT_A_PI = Finding(Grade.NOT_APPLICABLE, "only on a Raspberry Pi")
_BETTER_SUPPLY = "Use the official supply for this Pi, and give the lamps a supply of their own."


def model() -> Finding:
    if (name := chip.pi_model()) is None:
        this = f"{platform.system()} on {platform.machine()}"
        return Finding(Grade.NOT_APPLICABLE, f"not a Raspberry Pi, but {this}")
    if not _SUPPORTED.match(name):
        return Finding(Grade.FAIL, f"A {name} is too old.", "Use a Pi 3, 4, 5 or Zero 2 W.")
    if sys.maxsize < 2**32:
        return Finding(
            Grade.FAIL,
            f"This {name} has a 32-bit system.",
            "Write Raspberry Pi OS (64-bit) to the card with Raspberry Pi Imager.",
        )
    return Finding(Grade.OK, name)


def power(root: Path) -> Finding:
    if chip.pi_model() is None:
        return _NOT_A_PI
    if (flags := _throttle_flags(root)) is None:
        return Finding(Grade.WARN, "The voltage cannot be read.", "Try it with sudo.")
    if flags & _LOW_NOW:
        return Finding(Grade.FAIL, "Under-voltage now: the Pi is slowed down.", _BETTER_SUPPLY)
    if flags & _LOW_SINCE_BOOT:
        return Finding(Grade.WARN, "There has been under-voltage since boot.", _BETTER_SUPPLY)
    return Finding(Grade.OK, "no under-voltage")


def service(root: Path) -> Finding:
    if not (root / UNIT).exists():
        if chip.pi_model() is None:
            return _NOT_A_PI
        return Finding(Grade.WARN, "The table is not set to open at boot.", REINSTALL)
    if not paths.service_is_running():
        return Finding(
            Grade.WARN,
            "The service is installed, but not running.",
            "Run `sudo systemctl start slaptable`. If it stops, see `journalctl -u slaptable -b`.",
        )
    return Finding(Grade.OK, "running")


def _throttle_flags(root: Path) -> int | None:
    with suppress(SlaptableError, ValueError):
        return int(run_program(["vcgencmd", "get_throttled"], 5).partition("=")[2], 16)
    for sensor in root.glob("sys/class/hwmon/*"):  # needs no root, but keeps no history
        if read_attribute(sensor / "name") == "rpi_volt":
            return _LOW_NOW if read_attribute(sensor / "in0_lcrit_alarm") == "1" else 0
    return None
