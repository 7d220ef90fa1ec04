"""Finding the Pi's GPIO chip, and who has its pins. Linux only, but importable anywhere."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from slaptable.errors import SlaptableError

CONSUMER = "slaptable"
CHIP_LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
DEVICES = Path("/dev")
PROCESSES = Path("/proc")
DEVICE_TREE = Path("/sys/firmware/devicetree/base")

# By the labels that config.txt's overlays use. A Pi 5 has a second I2S block for the same pins.
# SPI's chip selects are ordinary requested lines, which the kernel does list.
_BUSES = {
    "i2c1": ("I2C", (2, 3)),
    "spi0": ("SPI", (9, 10, 11)),
    "spi1": ("SPI", (19, 20, 21)),
    "i2s": ("I2S sound", (18, 19, 20, 21)),
    "i2s_clk_consumer": ("I2S sound", (18, 19, 20, 21)),
}


def pi_model() -> str | None:
    """Such as "Raspberry Pi 4 Model B Rev 1.4", or None on any other computer."""
    model = read_property("model")
    return model if model.startswith("Raspberry Pi") else None


def find_chip() -> Path:
    """The device behind the 40-pin header. Its number differs between models and kernels."""
    refused = None
    for path in sorted(DEVICES.glob("gpiochip*")):
        import gpiod

        try:
            with gpiod.Chip(str(path)) as chip:
                if chip.get_info().label in CHIP_LABELS:
                    return path.resolve()
        except PermissionError:
            refused = refused or path
        except OSError:
            continue
    if refused:
        raise SlaptableError(
            f"No permission to open {refused}.\n"
            "Run `sudo usermod -aG gpio $USER`, then log in again."
        )
    raise SlaptableError(
        "This computer has no Raspberry Pi GPIO chip.\n"
        "Use --board mock to play by keyboard, or --board pico for buttons on USB."
    )


def holders(chip_path: Path, pins: Collection[int]) -> dict[int, str]:
    """Each of those pins that is taken, with the name of the bus, driver or program that has it."""
    import gpiod

    with gpiod.Chip(str(chip_path)) as chip:
        taken = [info for pin in pins if (info := chip.get_line_info(pin)).used]
    programs = _programs(chip_path.name) if taken else {}
    held = {info.offset: _describe(info.consumer, programs.get(info.offset)) for info in taken}
    buses = {pin: f"{bus}, which config.txt switches on" for pin, bus in bus_pins().items()}
    return held | {pin: buses[pin] for pin in pins if pin in buses}


def is_slaptable(holder: str) -> bool:
    return CONSUMER in holder


def busy_message(pin: int, holder: str) -> str:
    if is_slaptable(holder):
        return (
            f"GPIO{pin} is held by {holder}: the table is already running.\n"
            "Stop its service with `sudo systemctl stop slaptable`, "
            "and afterwards run `sudo systemctl start slaptable`."
        )
    return (
        f"GPIO{pin} is held by {holder}.\n"
        "Stop that, or move the button to another pin and say so in the configuration file."
    )


def claimable_lamps(
    chip_path: Path, inputs: Collection[int], lamps: tuple[int, ...]
) -> tuple[tuple[int, ...], list[str]]:
    """The lamps that are free, and a notice for the rest. A button's pin must be free."""
    for pin, holder in holders(chip_path, inputs).items():
        raise SlaptableError(busy_message(pin, holder))
    taken = holders(chip_path, lamps)
    notices = [
        f"The lamp on GPIO{pin} stays dark: it is held by {by}." for pin, by in taken.items()
    ]
    return tuple(pin for pin in lamps if pin not in taken), notices


def _describe(consumer: str | None, program: str | None) -> str:
    if consumer and program:
        return f'"{consumer}" ({program})'
    return f'"{consumer}"' if consumer else program or "the kernel or another program"


def _programs(chip_name: str) -> dict[int, str]:
    """The process behind each requested line, as far as this user may see."""
    programs = {}
    for process in PROCESSES.glob("[0-9]*"):
        with suppress(OSError):
            for link in (process / "fd").iterdir():
                with suppress(OSError):
                    if link.readlink().name != "anon_inode:gpio-line":
                        continue
                    info = (process / "fdinfo" / link.name).read_text()
                    name = (process / "comm").read_text(errors="replace").strip()
                    if chip_name in info.split():
                        for line in re.findall(r"^gpio-line:\s*(\d+)", info, re.MULTILINE):
                            programs[int(line)] = f"{name}, process {process.name}"
    return programs


def bus_pins() -> dict[int, str]:
    """Each pin of a bus that is switched on, with the bus's name.

    Most Pi kernels list such a pin as free and grant a request for it, which cuts the bus off
    until the next boot.
    """
    return {pin: name for label, (name, pins) in _BUSES.items() if _is_on(label) for pin in pins}


def read_property(path: str) -> str:
    """Its text, or nothing if this computer has no such thing."""
    try:
        return (DEVICE_TREE / path).read_text(encoding="ascii", errors="replace").strip("\0\n")
    except OSError:
        return ""


def _is_on(label: str) -> bool:
    node = read_property(f"__symbols__/{label}").lstrip("/")
    return bool(node) and read_property(f"{node}/status") in ("okay", "ok")
