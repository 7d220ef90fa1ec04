"""The power budget: what draws current, from where, and what that source can give."""

from typing import NamedTuple

from slaptable.kit.builds import Build
from slaptable.kit.carrier import FUSE_MA, PULL_OHMS

LOGIC_VOLTS = 3.3
PI_DOCS = "Raspberry Pi's documentation"
DRIVER_SHEET = "the ULN2803A's data sheet"
OHMS_LAW = "Ohm's law (3.3 V over the resistors in the way)"
DRIVER_INPUT_OHMS = 2700
INTERNAL_PULL_OHMS = 33_000  # the least that a Pi 4 may have


class Figure(NamedTuple):
    what: str
    milliamps: float
    source: str | None = None  # None if it was not checked against the maker's figures

    def times(self, count: int) -> "Figure":
        return Figure(f"{count} × {self.what}", count * self.milliamps, self.source)


class Budget(NamedTuple):
    limit: Figure
    loads: list[Figure]

    @property
    def milliamps(self) -> float:
        return sum(load.milliamps for load in self.loads)


def _through(ohms: float) -> float:
    return 1000 * LOGIC_VOLTS / ohms


LAMP = Figure("lamp", 20)
SPEAKER = Figure("USB speaker", 500)
USB_PORTS = Figure("The Pi's USB ports", 1200, PI_DOCS)
DRIVER_INPUT = Figure("driver input", _through(DRIVER_INPUT_OHMS), OHMS_LAW)


def budgets(build: Build) -> list[Budget]:
    """Each source at its worst: every lamp lit, every button held, the computer flat out."""
    lamp_count = len(build.wiring.lamps)
    lamps = [LAMP.times(lamp_count)] if lamp_count else []
    logic = [_held_button(build).times(len(build.wiring.buttons))]
    logic += [DRIVER_INPUT.times(lamp_count)] if lamp_count else []
    if build.on_pico:
        found = [
            Budget(Figure("The computer's USB port", 500), [Figure("Pico", 100), *lamps]),
            Budget(Figure("All 3.3 V pins together", 50), logic),
        ]
        one_pin = Figure("One GP pin", 4)
    else:
        found = [*_pi_supply(build, lamps)]
        found += [Budget(Figure("All 3.3 V pins together", 50, PI_DOCS), logic)]
        one_pin = Figure("One GPIO pin, at a Pi 4's default drive", 4, PI_DOCS)
    if lamps:
        found += [
            Budget(one_pin, [DRIVER_INPUT]),
            Budget(Figure("One driver output", 500, DRIVER_SHEET), [LAMP]),
            Budget(Figure("The lamps' fuse", FUSE_MA), lamps),
        ]
    return found


def _held_button(build: Build) -> Figure:
    current = _through(INTERNAL_PULL_OHMS)
    current += _through(PULL_OHMS) if build.has_carrier else 0
    return Figure("held button", current, OHMS_LAW)


def spare_usb_milliamps(build: Build) -> float:
    return USB_PORTS.milliamps - SPEAKER.milliamps * build.has_speaker


def pi_powers_hdmi_screen(build: Build) -> bool:
    """A screen whose current was not given gets a supply of its own."""
    current = build.sizes.screen_current
    return bool(build.screen) and current is not None and current <= spare_usb_milliamps(build)


def _pi_supply(build: Build, lamps: list[Figure]) -> list[Budget]:
    usb = [SPEAKER] if build.has_speaker else []
    header = list(lamps)
    if pi_powers_hdmi_screen(build):
        usb.append(Figure("HDMI screen", build.sizes.screen_current or 0, "--screen-current"))
    elif build.screen and not build.screen.hdmi:
        header.append(Figure("Touch Display 2", 500))
    pi = Figure("Pi 4 under stress", 1250, PI_DOCS)
    found = [Budget(Figure("The 5.1 V supply", 3000, PI_DOCS), [pi, *header, *usb])]
    if usb:
        found.append(Budget(USB_PORTS, usb))
    return found
