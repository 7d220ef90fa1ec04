"""Where each component sits, and the words printed beside it.

Lengths are in mm, from the corner of the Pi at its SD card and header, with y down, as in KiCad.
"""

from collections.abc import Iterator
from typing import NamedTuple

from slaptable.kit import carrier
from slaptable.kit.carrier import BOARD_OVERHANG, BOARD_SIZE, Component
from slaptable.kit.headers import PI_HOLES

Point = tuple[float, float]
Area = tuple[float, float, float, float]  # left, top, right, bottom

PITCH = 2.54
PIN_1 = 8.37, 4.77
OUTLINE: Area = (-BOARD_OVERHANG, 0, BOARD_SIZE[0] - BOARD_OVERHANG, BOARD_SIZE[1])
CORNER, HOLE, SPACER = 3, 2.75, 6.2  # no copper lies under a spacer
HOLES = PI_HOLES
PAD = 1.7


class Pad(NamedTuple):
    number: int
    at: Point
    net: str | None


class Footprint(NamedTuple):
    component: Component
    pads: list[Pad]
    drill: float
    body: Area
    lines: list[list[Point]]  # printed
    on_back: bool = False


class Legend(NamedTuple):
    words: str
    at: Point
    size: float = 1
    on_back: bool = False


def _hole(across: float, down: float) -> Point:
    """A point of the 0.1 in grid that the header lies on."""
    return PIN_1[0] + PITCH * across, PIN_1[1] + PITCH * down


def _frame(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _pads(component: Component, points: list[Point]) -> list[Pad]:
    return [Pad(n, at, component.nets.get(n)) for n, at in enumerate(points, start=1)]


def _two_legs(component: Component, first: Point, holes: int, height: float) -> Footprint:
    (left, y), right = first, first[0] + PITCH * holes
    top, bottom = y - height / 2, y + height / 2
    overhang = 1.2 if component.device is carrier.FUSE else 1
    body = left - overhang, top, right + overhang, bottom
    outline = _frame(left + 1.2, top, right - 1.2, bottom)
    return Footprint(component, _pads(component, [first, (right, y)]), 0.85, body, [outline])


def _socket(component: Component, middle: Point) -> Footprint:
    """JST XA: 2.5 mm between pins, 6.4 mm deep, with the latch on the upper side."""
    (x, y), ways = middle, max(component.nets)
    points = [(x + 2.5 * (n - (ways - 1) / 2), y) for n in range(ways)]
    body = points[0][0] - 2.5, y - 3.2, points[-1][0] + 2.5, y + 3.2
    latch = _frame(x - 1.5, y - 3.2, x + 1.5, y - 2)
    return Footprint(component, _pads(component, points), 0.95, body, [_frame(*body), latch])


def _driver(component: Component, first: Point) -> Footprint:
    """With pin 1 at the top right, its inputs face the header."""
    x, y = first
    points = [(x - PITCH * n, y) for n in range(9)]
    points += [(left, y + 3 * PITCH) for left, _ in reversed(points)]
    left, right, middle = points[8][0] - 1.4, x + 1.4, y + 1.5 * PITCH
    notch = [(right, middle - 1), (right - 1.2, middle), (right, middle + 1)]
    lines = [_frame(left, middle - 2.5, right, middle + 2.5), notch]
    body = left, y - 1, right, y + 3 * PITCH + 1
    return Footprint(component, _pads(component, points), 0.85, body, lines)


def _header(component: Component) -> Footprint:
    points = [_hole(n // 2, -(n % 2)) for n in range(40)]
    body = (*_hole(-0.5, -1.5), *_hole(19.5, 0.5))
    return Footprint(component, _pads(component, points), 1.0, body, [_frame(*body)], on_back=True)


_SOCKETS = {
    # Between the bolts, which take the push of a plug.
    "Red": (4.5, 11),
    "Blue": (14.5, 11),
    "Green": (4.5, 17),
    "Yellow": (14.5, 17),
    "Menu": (-14.5, 0.5),
    "Power": (-10.5, 0.5),
    "Screen": (-6, 0.5),
}


def _footprint(component: Component) -> Footprint:
    device, number = component.device, int(component.reference[1:])
    row = 4 + 1.5 * (number % 10)
    if device in carrier.SOCKETS.values():
        return _socket(component, _hole(*_SOCKETS[component.label]))
    if device is carrier.PI_SOCKET:
        return _header(component)
    if device is carrier.DRIVER:
        return _driver(component, _hole(16, 3))
    first, holes, height = {
        carrier.PULL: ((-16, row), 4, 2.5),
        carrier.SERIES: ((-11, row), 4, 2.5),
        carrier.FILTER: ((-6, row), 2, 2.5),
        carrier.POWER_SERIES: ((-11, 4), 4, 2.5),
        carrier.FUSE: ((1, 4), 2, 3.2),
    }[device]
    return _two_legs(component, _hole(*first), holes, height)


def footprints() -> list[Footprint]:
    return [_footprint(component) for component in carrier.components()]


def legends(placed: list[Footprint]) -> Iterator[Legend]:
    for footprint in placed:
        component, (left, top, right, bottom) = footprint.component, footprint.body
        x, y = (left + right) / 2, (top + bottom) / 2
        if component.lugs:
            yield Legend(component.label.upper(), (x, top - 1.3), 1.2)
            for pad in footprint.pads:
                yield Legend(str(pad.number), (pad.at[0], bottom + 1.2))
        elif component.device in (carrier.SERIES, carrier.PULL, carrier.POWER_SERIES):
            yield Legend(f"{component.reference} {component.device.value}", (x, y))
        elif component.device is carrier.FUSE:
            yield Legend(f"{component.reference} FUSE", (x, bottom + 1.2))
        elif not footprint.on_back:
            yield Legend(component.device.value, (x, y))
    yield Legend("slaptable carrier", (-17, 53), 1.5)
    yield Legend("SOCKET GOES UNDERNEATH", (32.5, 7.6))
    yield Legend("SOCKET ON THIS SIDE", (32.5, 7.6), on_back=True)
