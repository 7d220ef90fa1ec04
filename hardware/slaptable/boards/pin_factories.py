"""gpiozero's two factories for real pins, opened by name so that it never falls back."""

import contextlib
import tempfile
from pathlib import Path
from typing import Any

from slaptable.boards.chip import claimable_lamps, find_chip
from slaptable.boards.gpiozero_board import GpiozeroBoard, Traits
from slaptable.errors import SlaptableError
from slaptable.wiring.driver import Pins
from slaptable.wiring.signals import now_us

PI_4B = 0xC03111
TRAITS = {
    # The kernel's stamps, handed on by two threads.
    "lgpio": Traits("gpiozero (lgpio)", 100, 10_000, lambda ticks: round(ticks * 1e6)),
    # Stamped in the callback, which can wait 5 ms for the GIL.
    "rpigpio": Traits("gpiozero (RPi.GPIO)", 5_000, 2_000, lambda _: now_us()),
}
_PACKAGES = {"lgpio": "lgpio", "rpigpio": "rpi-lgpio (or, before Linux 6.6, RPi.GPIO)"}


def open_gpiozero(pins: Pins, pin_factory: str) -> GpiozeroBoard:
    chip = find_chip()
    lamps, notices = claimable_lamps(chip, pins.inputs, pins.lamps)
    try:
        factory = open_factory(pin_factory, chip)
    except ImportError as error:
        raise SlaptableError(
            f"The {pin_factory} pin factory is not installed: {error}.\n"
            f"Install {_PACKAGES[pin_factory]} with pip, or use --board gpiod."
        ) from error
    except Exception as error:  # each library has its own errors
        raise SlaptableError(
            f"The {pin_factory} pin factory cannot start: {error}. Try --board gpiod."
        ) from error
    board = GpiozeroBoard(factory, TRAITS[pin_factory], pins._replace(lamps=lamps))
    board.notices += notices
    return board


class _AnyPi:
    """gpiozero refuses a board that it has not heard of, though all have the same 40 pins."""

    def _get_revision(self) -> int:
        return PI_4B


def open_factory(name: str, chip: Path) -> Any:
    # Importing lgpio, as rpi-lgpio does too, makes and opens a pipe in the working directory.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        if name == "lgpio":
            from gpiozero.pins.lgpio import LGPIOFactory

            number = int(chip.name.removeprefix("gpiochip"))
            factory = type("Factory", (_AnyPi, LGPIOFactory), {})(chip=number)
            if factory.chip != number:  # gpiozero 2.0.1 takes no notice of `chip`
                factory.close()
                raise SlaptableError(f"this gpiozero is too old to open {chip}")
            return factory
        from gpiozero.pins.rpigpio import RPiGPIOFactory

        return type("Factory", (_AnyPi, RPiGPIOFactory), {})()
