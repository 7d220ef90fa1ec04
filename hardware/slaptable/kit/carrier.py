"""The carrier board's circuit: each component, and the net on each of its pins."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from slaptable.kit.headers import FIVE_VOLTS, GROUND, PI_HEADER, THREE_VOLTS
from slaptable.wiring.model import MENU, PI_WIRING, POWER_PIN, Button, Control, Wiring
from slaptable.wiring.places import PLACES

LAMP_VOLTS = "LAMP_5V"  # after the fuse
PULL_OHMS = 4700
FUSE_MA = 300
DRIVER_CHANNELS = 8
BOARD_SIZE, BOARD_OVERHANG = (100, 56), 35  # in mm; it reaches past the Pi's SD card end
POWER_BUTTON, SCREEN_LEAD = "Power", "Screen lead"


class ComponentKind(NamedTuple):
    """A kind of component, as it is ordered."""

    value: str  # as printed on the board
    name: str
    specification: str
    example: str
    price: float


def _resistor(value: str, name: str, code: str) -> ComponentKind:
    return ComponentKind(
        value, f"{name} resistor", "¼ W, with leads", f"Yageo CFR-25JB-52-{code}", 0.1
    )


def _socket(ways: int) -> ComponentKind:
    specification = "JST XA, upright, keyed and latching, no locating peg"
    return ComponentKind(
        f"XA {ways}", f"{ways}-way socket", specification, f"JST B{ways:02}B-XASK-1", 0.5
    )


PULL = _resistor("4k7", "4.7 kΩ", "4K7")  # stiff enough for a metre of lead
SERIES = _resistor("1k", "1 kΩ", "1K")
# The Pi pulls the power button's pin up with 1.8 kΩ, which 1 kΩ could not pull low.
POWER_SERIES = _resistor("330", "330 Ω", "330R")
# The tolerance of a larger capacitor would favour a place.
FILTER = ComponentKind(
    "1n", "1 nF capacitor", "C0G, 5 %, legs 5 mm apart", "Vishay K102J15C0GF5TH5", 0.3
)
FUSE = ComponentKind(
    "PTC", f"{FUSE_MA} mA resettable fuse", "legs 5 mm apart", "Bourns MF-R030", 0.5
)
DRIVER = ComponentKind("ULN2803A", "Lamp driver", "ULN2803A, 18-pin DIP", "ST ULN2803A", 2.5)
PI_SOCKET = ComponentKind("2x20", "Header socket", "2 × 20, 2.54 mm pitch, 8.5 mm tall", "any", 1.5)
SOCKETS = {ways: _socket(ways) for ways in (2, 3, 8)}


class Lug(NamedTuple):
    """Where a wire ends, away from the computer's board."""

    owner: str
    name: str

    def __str__(self) -> str:
        return f"{self.owner}: {self.name}"


class Component(NamedTuple):
    reference: str
    device: ComponentKind
    nets: Mapping[int, str]  # by pin number
    label: str = ""
    lugs: Mapping[int, Lug] = {}  # of a socket: where each pin's wire goes


def name_of(control: Control) -> str:
    if control.place is None:
        return "Menu"
    return f"{PLACES[control.place].name} {control.button}"


def components(wiring: Wiring = PI_WIRING) -> list[Component]:
    """Lowest first, which is the order to solder them in."""
    others = [*_inputs(wiring), *_lamp_driver(wiring), *_sockets(wiring)]
    used = {net for component in others for net in component.nets.values()}
    header = {pin.number: pin.name for pin in PI_HEADER.pins if pin.name in used}
    order = [SERIES, PULL, POWER_SERIES, DRIVER, FILTER, *SOCKETS.values(), FUSE]
    others.sort(key=lambda component: order.index(component.device))
    return [*others, Component("J1", PI_SOCKET, header)]


def _net(name: str, suffix: str = "") -> str:
    return f"{name} {suffix}".strip().upper().replace(" ", "_")


def _inputs(wiring: Wiring) -> Iterator[Component]:
    for number, (control, gpio) in enumerate(wiring.buttons.items(), start=1):
        name, pin = name_of(control), PI_HEADER.gpio(gpio).name
        yield Component(f"R{number}", SERIES, {1: _net(name), 2: pin}, name)
        yield Component(f"R{10 + number}", PULL, {1: THREE_VOLTS, 2: _net(name)}, name)
        yield Component(f"C{number}", FILTER, {1: pin, 2: GROUND}, name)
    pin = PI_HEADER.gpio(POWER_PIN).name
    yield Component("R10", POWER_SERIES, {1: _net(POWER_BUTTON), 2: pin}, POWER_BUTTON)


def driver_channels(wiring: Wiring) -> list[Control]:
    """They follow the header, so that few tracks cross."""
    return sorted(wiring.lamps, key=lambda lamp: -PI_HEADER.gpio(wiring.lamps[lamp]).number)


def _lamp_driver(wiring: Wiring) -> Iterator[Component]:
    """Input n faces its output, pin 19 - n."""
    nets = {9: GROUND, 10: LAMP_VOLTS}
    for channel, lamp in enumerate(driver_channels(wiring), start=1):
        nets[channel] = PI_HEADER.gpio(wiring.lamps[lamp]).name
        nets[19 - channel] = _net(name_of(lamp), "lamp")
    yield Component("U1", DRIVER, nets)
    yield Component("F1", FUSE, {1: FIVE_VOLTS, 2: LAMP_VOLTS})


def _sockets(wiring: Wiring) -> Iterator[Component]:
    """Every lug has a wire of its own, and a ground lies between the switches and the 5 V."""

    def switch(name: str) -> list[tuple[str, Lug]]:
        return [(_net(name), Lug(name, "NO")), (GROUND, Lug(name, "COM"))]

    def lamp(name: str) -> list[tuple[str, Lug]]:
        return [(LAMP_VOLTS, Lug(name, "LED +")), (_net(name, "lamp"), Lug(name, "LED −"))]

    ways = {}
    for place in wiring.places:
        slap, flip = (name_of(Control(place, button)) for button in (Button.SLAP, Button.FLIP))
        ways[PLACES[place].name] = [*switch(slap), *switch(flip), *lamp(slap), *lamp(flip)]
    ways |= {name: switch(name) for name in (name_of(MENU), POWER_BUTTON)}
    for number, (label, pins) in enumerate(ways.items(), start=2):
        nets, lugs = (dict(enumerate(column, start=1)) for column in zip(*pins, strict=True))
        yield Component(f"J{number}", SOCKETS[len(pins)], nets, label, lugs)
    # Three ways, so that no button's plug can be put across the 5 V.
    lugs = {1: Lug(SCREEN_LEAD, "red"), 3: Lug(SCREEN_LEAD, "black")}
    yield Component(f"J{len(ways) + 2}", SOCKETS[3], {1: FIVE_VOLTS, 3: GROUND}, "Screen", lugs)
