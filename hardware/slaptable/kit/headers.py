"""The 40 pins of a Raspberry Pi and of a Pico, by physical number."""

from dataclasses import dataclass

GROUND, THREE_VOLTS, FIVE_VOLTS = "GND", "3V3", "5V"
PI_SIZE = 85, 56  # in mm
# From the corner at the SD card and the header: along the header, and away from it.
PI_HOLES = ((3.5, 3.5), (61.5, 3.5), (3.5, 52.5), (61.5, 52.5))


@dataclass(frozen=True)
class Pin:
    number: int
    name: str

    def __str__(self) -> str:
        return f"pin {self.number} ({self.name})"


@dataclass(frozen=True)
class Header:
    board: str
    gpio_prefix: str
    pins: tuple[Pin, ...]

    def named(self, name: str) -> list[Pin]:
        return [pin for pin in self.pins if pin.name == name]

    def gpio(self, number: int) -> Pin:
        return self.named(f"{self.gpio_prefix}{number}")[0]


def _header(board: str, gpio_prefix: str, names: str) -> Header:
    pins = (
        Pin(number, gpio_prefix + name if name.isdigit() else name)
        for number, name in enumerate(names.split(), start=1)
    )
    return Header(board, gpio_prefix, tuple(pins))


PI_HEADER = _header(
    "Raspberry Pi",
    "GPIO",
    """
    3V3 5V    2 5V      3 GND    4 14     GND 15    17 18    27 GND   22 23   3V3 24   10 GND
    9 25      11 8      GND 7    0 1      5 GND     6 12     13 GND   19 16   26 20    GND 21
    """,
)
PICO_HEADER = _header(
    "Pico",
    "GP",
    """
    0 1 GND 2 3       4 5 GND 6 7        8 9 GND 10 11        12 13 GND 14 15
    16 17 GND 18 19   20 21 GND 22 RUN   26 27 AGND 28 VREF   3V3 3V3_EN GND VSYS VBUS
    """,
)
