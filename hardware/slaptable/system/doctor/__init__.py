"""Checks a box, changing nothing, and says how to fix what is wrong."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from slaptable.boards.open import BoardSetup
from slaptable.errors import SlaptableError
from slaptable.store.paths import folders
from slaptable.system.doctor import buttons, computer, files
from slaptable.system.doctor.finding import Finding, Grade
from slaptable.system.doctor.media import MediaChecks


def examine(read_setup: Callable[[], BoardSetup], root: Path) -> Iterator[tuple[str, Finding]]:
    """Each check's name and finding, as it is made. /sys, /dev and /etc are under `root`."""
    yield "Pi model", _attempt(computer.model)
    try:
        setup = read_setup()
    except (SlaptableError, OSError) as error:
        yield "Configuration", _failure(error)
        for name in ("GPIO chip", "Busy pins", "Serial port"):
            yield name, Finding(Grade.NOT_APPLICABLE, "not until the configuration can be read")
    else:
        choice, wiring = setup.choice, setup.wiring
        yield "Configuration", buttons.configuration(choice, wiring, setup.wiring_is_saved)
        yield "GPIO chip", _attempt(partial(buttons.gpio_chip, choice))
        yield "Busy pins", _attempt(partial(buttons.busy_pins, choice, wiring))
        yield "Serial port", _attempt(partial(buttons.serial_port, choice))
    yield "USB buttons", _attempt(partial(buttons.usb_buttons, root))
    media, data = MediaChecks(root), folders().data
    yield "Display", _attempt(media.display)
    yield "Sound", _attempt(media.sound)
    for name, check, location in (
        ("Power", computer.power, root),
        ("Free disk", files.free_disk, data),
        ("Saved files", files.saved_files, data),
        ("Service", computer.service, root),
    ):
        yield name, _attempt(partial(check, location))


def _attempt(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except (SlaptableError, OSError) as error:
        return _failure(error)


def _failure(error: SlaptableError | OSError) -> Finding:
    if isinstance(error, OSError):
        return Finding(Grade.FAIL, f"The check could not be made: {error}.", "Try it with sudo.")
    detail, _, fix = str(error).partition("\n")
    return Finding(Grade.FAIL, detail, fix)
