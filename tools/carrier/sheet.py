"""The circuit as a KiCad 6 schematic. Pins whose labels have one name are joined."""

from collections.abc import Iterator
from uuid import NAMESPACE_OID, uuid5

from slaptable.kit import carrier
from slaptable.kit.carrier import Component
from tools.carrier.placement import PITCH, Footprint, Point

_FONT = "(effects (font (size 1.27 1.27)){})"
_LINE = "(stroke (width 0.254) (type default) (color 0 0 0 0)) (fill (type none))"


def symbol_id(component: Component) -> str:
    """It ties a footprint to its symbol."""
    return str(uuid5(NAMESPACE_OID, component.reference))


def _pins(footprint: Footprint) -> list[Point]:
    """From the symbol's origin, in steps of the pitch, with y down."""
    count, device = len(footprint.pads), footprint.component.device
    if device is carrier.PI_SOCKET:
        return [(3 if n % 2 else -3, n // 2) for n in range(count)]
    if device is carrier.DRIVER:
        return [(-3, n) if n < count / 2 else (3, count - 1 - n) for n in range(count)]
    return [(-3, n) for n in range(count)] if footprint.component.lugs else [(-2, 0), (2, 0)]


def _origin(component: Component) -> Point:
    number = int(component.reference[1:])
    row = 8 + 5 * (number % 10)
    return {
        carrier.PULL: (14, row),
        carrier.SERIES: (34, row),
        carrier.FILTER: (52, row),
        carrier.POWER_SERIES: (34, 58),
        carrier.FUSE: (74, 52),
        carrier.DRIVER: (74, 36),
        carrier.PI_SOCKET: (74, 10),
        carrier.SOCKETS[8]: (104, 13 * number - 16),
    }.get(component.device, (22 * number - 118, 68))


def _xy(x: float, y: float) -> str:
    return f"{PITCH * x:.3f} {PITCH * y:.3f}"


def _symbol(footprint: Footprint) -> Iterator[str]:
    """A library symbol's y runs up."""
    device, pins = footprint.component.device, _pins(footprint)
    is_small = pins == [(-2, 0), (2, 0)]
    yield f'(symbol "slaptable:{device.value}" {"(pin_numbers hide)" * is_small}'
    yield f'(in_bom yes) (on_board yes) (symbol "{device.value}_1_1"'
    if device is carrier.FILTER:
        for x in (-0.25, 0.25):
            points = (x, -0.8), (x, 0.8), (x, 0), (4 * x, 0)
            yield f"(polyline (pts {' '.join(f'(xy {_xy(*at)})' for at in points)}) {_LINE})"
    else:
        half, room = (1, 0.4) if is_small else (2, 1)
        last = max(y for _, y in pins)
        yield f"(rectangle (start {_xy(-half, room)}) (end {_xy(half, -last - room)}) {_LINE})"
    for number, (x, y) in enumerate(pins, start=1):
        where = f"(at {_xy(x, -y)} {180 * (x > 0)}) (length {PITCH})"
        font = _FONT.format("")
        yield f'(pin passive line {where} (name "~" {font}) (number "{number}" {font}))'
    yield "))"


def _placed(footprint: Footprint) -> Iterator[str]:
    component, (x, y) = footprint.component, _origin(footprint.component)
    yield f'(symbol (lib_id "slaptable:{component.device.value}") (at {_xy(x, y)} 0) (unit 1)'
    yield f"(in_bom yes) (on_board yes) (uuid {symbol_id(component)})"
    for n, (key, words) in enumerate(
        (("Reference", component.reference), ("Value", component.device.value))
    ):
        at = _xy(x, y - 2.5 + 0.9 * n)
        yield f'(property "{key}" "{words}" (id {n}) (at {at} 0) {_FONT.format("")})'
    yield ")"
    for pad, (across, down) in zip(footprint.pads, _pins(footprint), strict=True):
        at = _xy(x + across, y + down)
        angle, side = (180, "right") if across < 0 else (0, "left")
        font = _FONT.format(f" (justify {side})")
        label = f'(global_label "{pad.net}" (shape passive) (at {at} {angle}) {font})'
        yield label if pad.net else f"(no_connect (at {at}))"


def schematic_file(placed: list[Footprint]) -> str:
    kinds = {footprint.component.device: footprint for footprint in placed}
    instances = (
        f'(path "/{symbol_id(c)}" (reference "{c.reference}") (unit 1) (value "{c.device.value}") '
        f'(footprint "{c.device.value}"))'
        for c in (footprint.component for footprint in placed)
    )
    lines = [
        '(kicad_sch (version 20211123) (generator slaptable) (paper "A4")',
        '(title_block (title "slaptable carrier")) (lib_symbols',
        *(line for footprint in kinds.values() for line in _symbol(footprint)),
        ")",
        *(line for footprint in placed for line in _placed(footprint)),
        '(sheet_instances (path "/" (page "1"))) (symbol_instances',
        *instances,
    ]
    return "\n".join(lines) + "))\n"
