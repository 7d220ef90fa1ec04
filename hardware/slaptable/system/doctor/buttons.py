"""Checks on the buttons: their configuration, GPIO chip, pins, serial port and USB."""

import os
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from slaptable.boards import chip
from slaptable.boards.open import BoardChoice
from slaptable.boards.pico import find_ports, greet_pico
from slaptable.errors import SlaptableError
from slaptable.store import paths
from slaptable.store.documents.documents import CONTROLLERS
from slaptable.system.doctor.finding import Finding, Grade
from slaptable.wiring.board_table import MOCK, PICO
from slaptable.wiring.model import Wiring
from slaptable.wiring.usb import Controllers, UsbDevice, owners_of

_FACTORIES = {"lgpio": ("lgpio", "python3-lgpio"), "rpigpio": ("RPi", "python3-rpi-lgpio")}


def configuration(choice: BoardChoice, wiring: Wiring, is_saved: bool) -> Finding:
    if choice.kind is MOCK:
        return Finding(Grade.OK, "the mock board, played by keyboard")
    if not is_saved:
        return Finding(
            Grade.WARN,
            f"The {choice.name} board has no wiring saved.",
            "Open the table, and press each button as it asks.",
        )
    counts = f"{len(wiring.places)} places, {len(wiring.buttons)} buttons"
    return Finding(Grade.OK, f"the {choice.name} board: {counts}, {len(wiring.lamps)} lamps")


def gpio_chip(choice: BoardChoice) -> Finding:
    if not choice.kind.on_header:
        return _no_gpio(choice)
    path = chip.find_chip()
    if choice.pin_factory in _FACTORIES:
        module, package = _FACTORIES[choice.pin_factory]
        if find_spec(module) is None:
            return Finding(
                Grade.FAIL,
                f"The {choice.pin_factory} pin factory is not installed.",
                f"Run `sudo apt install {package}`, or use the gpiod board.",
            )
    return Finding(Grade.OK, f"{path}, which this user may open")


def busy_pins(choice: BoardChoice, wiring: Wiring) -> Finding:
    if not choice.kind.on_header:
        return _no_gpio(choice)
    try:
        path = chip.find_chip()
    except SlaptableError:
        return Finding(Grade.NOT_APPLICABLE, "not until the GPIO chip can be opened")
    buttons = set(wiring.buttons.values())
    held = chip.holders(path, [*sorted(buttons), *wiring.lamps.values()])
    # Under gpiozero the service's pins are labelled "lg", and only root can see the process.
    ours = chip.is_slaptable if not paths.service_is_running() else _is_the_services
    if others := {pin: holder for pin, holder in held.items() if not ours(holder)}:
        return Finding(
            Grade.FAIL if buttons & set(others) else Grade.WARN,  # a lamp only stays dark
            " ".join(f"GPIO{pin} is held by {holder}." for pin, holder in others.items()),
            "Stop that program, turn that interface off in `sudo raspi-config`, or move the wire.",
        )
    return Finding(Grade.OK, "held by the table, which is running" if held else "none")


def serial_port(choice: BoardChoice) -> Finding:
    if choice.kind is not PICO:
        hint = "".join(f'; for the Pico on {port}, set board = "pico"' for port in find_ports()[:1])
        return Finding(Grade.NOT_APPLICABLE, f"the {choice.name} board uses none{hint}")
    if paths.service_is_running():
        return Finding(
            Grade.NOT_APPLICABLE,
            "The running service has the Pico.",
            "To check it: `sudo systemctl stop slaptable`, then `sudo systemctl start slaptable`.",
        )
    pico = greet_pico(choice.port)
    return Finding(Grade.OK, f"an {pico.chip} with the table's firmware answers on {pico.port}")


def usb_buttons(root: Path) -> Finding:
    controllers = CONTROLLERS.peek(paths.folders().data)
    if sys.platform == "linux":
        from slaptable.boards.usb.evdev import find_devices

        return _plugged_in(find_devices(root), controllers)
    return Finding(Grade.OK, f"{len(controllers.known)} set up; `slaptable buttons` tries them")


def _plugged_in(found: Mapping[Path, UsbDevice], controllers: Controllers) -> Finding:
    matched = controllers.recognise(found.values())
    for path, device in found.items():
        if not os.access(path, os.R_OK):
            fix = "Run `sudo usermod -aG input $USER`, then log in again."
            return Finding(Grade.WARN, f"This user may not read {device}, at {path}.", fix)
        if device not in matched:
            fix = "Open the table, and press a button on it."
            return Finding(Grade.WARN, f"{device} is not set up.", fix)
    told = [f"{device} for {owners_of(known)}" for device, known in matched.items()]
    if absent := len(controllers.known) - len(matched):
        told.append(f"{absent} set up but not plugged in")
    return Finding(Grade.OK if found else Grade.NOT_APPLICABLE, "; ".join(told) or "none")


def _is_the_services(holder: str) -> bool:
    return chip.is_slaptable(holder) or holder.startswith('"lg"')


def _no_gpio(choice: BoardChoice) -> Finding:
    return Finding(Grade.NOT_APPLICABLE, f"the {choice.name} board uses no GPIO header")
