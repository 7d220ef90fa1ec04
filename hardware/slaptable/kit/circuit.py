"""Every wire and component of a build, and the two points that each one joins."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from slaptable.kit.builds import Build
from slaptable.kit.headers import FIVE_VOLTS, GROUND, THREE_VOLTS, Pin
from slaptable.wiring.model import POWER_PIN, Control, Rail
from slaptable.wiring.places import PLACES

PULL_OHMS = 4700  # stiff enough for half a metre of lead
SERIES_OHMS = 330  # a larger one could not pull down GPIO2 or 3, which have 1.8 kΩ on the Pi
FILTER_NF = 1  # the tolerance of a larger one would favour a place
FUSE_MA = 300

# Breadboard rows. A Pico takes 1 to 20.
FUSE_ROW, FIRST_INPUT_ROW, DRIVER_ROW, LAST_ROW = 23, 26, 49, 63
DRIVER_CHANNELS = 8


class Component(StrEnum):
    PULL = f"{PULL_OHMS / 1000:g} kΩ resistor"
    SERIES = f"{SERIES_OHMS} Ω resistor"
    FILTER = f"{FILTER_NF} nF capacitor"
    FUSE = f"{FUSE_MA} mA resettable fuse"


class Bus(StrEnum):
    """A breadboard's four long strips. The upper two run beside column j."""

    UPPER_PLUS = "3.3 V rail"
    UPPER_GROUND = "upper ground rail"
    LOWER_PLUS = "5 V rail"
    LOWER_GROUND = "lower ground rail"


@dataclass(frozen=True)
class Hole:
    """A breadboard hole. In each row, a to e are joined, and so are f to j."""

    column: str
    row: int

    def __str__(self) -> str:
        return f"hole {self.column}{self.row}"


@dataclass(frozen=True)
class Lug:
    owner: str
    name: str

    def __str__(self) -> str:
        return f"{self.owner}: {self.name}"


End = Pin | Hole | Bus | Lug


@dataclass(frozen=True)
class Branch:
    """A wire of some colour, or a component with two legs."""

    purpose: str
    what: Component | str
    start: End
    end: End

    @property
    def is_wire(self) -> bool:
        return not isinstance(self.what, Component)


SCREEN, POWER = "Screen lead", "Power button"
GROUND_COLOUR, THREE_VOLT_COLOUR, FIVE_VOLT_COLOUR = "black", "orange", "purple"
LAMP_RETURN_COLOUR = "brown"  # it carries up to 5 V, so it must not look like a switch's lead


def name_of(control: Control) -> str:
    if control.place is None:
        return "Menu"
    return f"{PLACES[control.place].name} {control.button}"


def colour_of(control: Control) -> str:
    return "white" if control.place is None else PLACES[control.place].name.lower()


def pico_hole(pin: Pin) -> Hole:
    """The free hole beside a pin of a Pico that has its USB socket at row 1."""
    return Hole("a", pin.number) if pin.number <= 20 else Hole("j", 41 - pin.number)


def links(build: Build) -> list[Branch]:
    """The whole circuit, in the order in which it is built."""
    grounds = build.header.named(GROUND)
    found = []
    if build.screen and not build.screen.hdmi:
        five_volts = build.header.named(FIVE_VOLTS)[0]
        found += [
            Branch("Screen 5 V", FIVE_VOLT_COLOUR, five_volts, Lug(SCREEN, "red")),
            Branch("Screen ground", GROUND_COLOUR, grounds.pop(0), Lug(SCREEN, "black")),
        ]
    if build.has_power_button:
        found += _direct_button(POWER, "grey", build.header.gpio(POWER_PIN), grounds)
    if build.has_breadboard:
        return [*found, *_rails(build, grounds), *_inputs(build), *_lamps(build)]
    for control, gpio in build.wiring.buttons.items():
        pin = build.header.gpio(gpio)
        found += _direct_button(name_of(control), colour_of(control), pin, grounds)
    return found


def _direct_button(name: str, colour: str, pin: Pin, free_grounds: list[Pin]) -> list[Branch]:
    ground = min(free_grounds, key=lambda ground: abs(ground.number - pin.number))
    free_grounds.remove(ground)
    return [
        Branch(name, colour, pin, Lug(name, "NO")),
        Branch(f"{name} ground", GROUND_COLOUR, ground, Lug(name, "COM")),
    ]


def _rails(build: Build, free_grounds: list[Pin]) -> Iterator[Branch]:
    # Two grounds, so that the lamps' current does not share a wire with the buttons'.
    yield Branch("Ground", GROUND_COLOUR, free_grounds[-1], Bus.UPPER_GROUND)
    yield Branch("Ground", GROUND_COLOUR, free_grounds[0], Bus.LOWER_GROUND)
    yield Branch("3.3 V", THREE_VOLT_COLOUR, build.header.named(THREE_VOLTS)[0], Bus.UPPER_PLUS)
    if build.wiring.lamps:
        five_volts = build.header.named("VBUS" if build.on_pico else FIVE_VOLTS)[-1]
        yield Branch("Lamps' 5 V", FIVE_VOLT_COLOUR, five_volts, Hole("d", FUSE_ROW))
        yield Branch("Lamps' 5 V", Component.FUSE, Hole("a", FUSE_ROW), Bus.LOWER_PLUS)


def _inputs(build: Build) -> Iterator[Branch]:
    if build.wiring.closes_to is Rail.GROUND:
        idle, common, common_colour = Bus.UPPER_PLUS, Bus.UPPER_GROUND, GROUND_COLOUR
    else:
        idle, common, common_colour = Bus.UPPER_GROUND, Bus.UPPER_PLUS, THREE_VOLT_COLOUR
    for index, (control, gpio) in enumerate(build.wiring.buttons.items()):
        name, colour, row = name_of(control), colour_of(control), FIRST_INPUT_ROW + 2 * index
        yield Branch(name, Component.PULL, Hole("j", row), idle)
        yield Branch(name, Component.SERIES, Hole("e", row), Hole("f", row))
        yield Branch(name, Component.FILTER, Hole("a", row), Bus.LOWER_GROUND)
        yield Branch(name, colour, build.header.gpio(gpio), Hole("c", row))
        yield Branch(name, colour, Hole("h", row), Lug(name, "NO"))
        yield Branch(name, common_colour, common, Lug(name, "COM"))


def _lamps(build: Build) -> Iterator[Branch]:
    """The driver straddles the gap: each input, in column e, faces its output in column f."""
    if build.wiring.lamps:
        ground = Hole("a", DRIVER_ROW + DRIVER_CHANNELS)
        yield Branch("Driver ground", GROUND_COLOUR, ground, Bus.LOWER_GROUND)
    for row, (control, gpio) in enumerate(build.wiring.lamps.items(), start=DRIVER_ROW):
        name, colour = name_of(control), colour_of(control)
        yield Branch(f"{name} lamp", colour, build.header.gpio(gpio), Hole("c", row))
        yield Branch(f"{name} lamp", LAMP_RETURN_COLOUR, Hole("h", row), Lug(name, "LED −"))
        yield Branch(f"{name} lamp", FIVE_VOLT_COLOUR, Bus.LOWER_PLUS, Lug(name, "LED +"))
