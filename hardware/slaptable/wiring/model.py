"""Which pin each button and lamp is on. Drivers and build drawings both read this."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, TypeVar

from slaptable.wiring.places import PLACES

_Use = TypeVar("_Use")


class Button(StrEnum):
    SLAP = "slap"
    FLIP = "flip"
    MENU = "menu"


class Rail(StrEnum):
    """What a pressed button joins its pin to."""

    GROUND = "ground"
    SUPPLY = "3.3v"

    @property
    def level(self) -> int:
        return 0 if self is Rail.GROUND else 1


class Control(NamedTuple):
    """One button of the box, or the lamp inside it. The menu button has no place."""

    place: int | None
    button: Button

    def __str__(self) -> str:
        owner = "the" if self.place is None else f"{PLACES[self.place].name}'s"
        return f"{owner} {self.button} button"


MENU = Control(None, Button.MENU)


class PlacePins(NamedTuple):
    slap: int
    flip: int | None = None
    slap_lamp: int | None = None
    flip_lamp: int | None = None


@dataclass(frozen=True)
class Wiring:
    """A box's pins: BCM numbers on a Pi, GP numbers on a Pico."""

    places: Mapping[int, PlacePins]  # two to four of them, by index into PLACES
    menu: int | None = None
    closes_to: Rail = Rail.GROUND

    @cached_property
    def buttons(self) -> dict[Control, int]:
        pins = {Control(place, Button.SLAP): at.slap for place, at in self.places.items()}
        flips = {Control(place, Button.FLIP): at.flip for place, at in self.places.items()}
        return only_wired({**pins, **flips, MENU: self.menu})

    @cached_property
    def lamps(self) -> dict[Control, int]:
        slaps = {Control(place, Button.SLAP): at.slap_lamp for place, at in self.places.items()}
        flips = {Control(place, Button.FLIP): at.flip_lamp for place, at in self.places.items()}
        return only_wired(slaps | flips)

    @property
    def pressed_level(self) -> int:
        return self.closes_to.level

    @cached_property
    def slap_only(self) -> frozenset[int]:
        """The places that have a slap button and no flip button."""
        return frozenset(place for place, pins in self.places.items() if pins.flip is None)

    @property
    def has_flip_buttons(self) -> bool:
        return len(self.slap_only) < len(self.places)


def only_wired(pins: Mapping[_Use, int | None]) -> dict[_Use, int]:
    return {use: pin for use, pin in pins.items() if pin is not None}


PI_WIRING = Wiring(
    {
        0: PlacePins(slap=22, flip=5, slap_lamp=12, flip_lamp=8),
        1: PlacePins(slap=23, flip=6, slap_lamp=13, flip_lamp=9),
        2: PlacePins(slap=24, flip=16, slap_lamp=17, flip_lamp=10),
        3: PlacePins(slap=25, flip=26, slap_lamp=27, flip_lamp=11),
    },
    menu=4,
)
PICO_WIRING = Wiring(
    {place: PlacePins(2 + place, 6 + place, 11 + place, 18 + place) for place in range(4)},
    menu=10,
)
POWER_PIN = 3  # read by the gpio-shutdown overlay, not by the table
PI_PINS = range(28)
PICO_PINS = (*range(23), 26, 27, 28)  # GP23 to GP25 are wired to parts on the board
# 0 and 1 are for a HAT's EEPROM, and 14 and 15 for the serial console.
PI_FREE_PINS = tuple(pin for pin in PI_PINS if pin not in (0, 1, POWER_PIN, 14, 15))


def as_config(wiring: Wiring) -> dict[str, object]:
    """The wiring's keys and tables in config.toml."""
    places = sorted(wiring.places.items())
    return {
        "closes_to": wiring.closes_to.value,
        **only_wired({"menu": wiring.menu}),
        **{PLACES[place].name.lower(): only_wired(pins._asdict()) for place, pins in places},
    }
