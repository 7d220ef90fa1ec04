"""Panels, bolts, buttons and boards as solids. Bought parts are plain blocks of typical size."""

from collections.abc import Iterator
from typing import cast

from shapely import Point, Polygon

from slaptable.kit.box.geometry import (
    ABOVE,
    BELOW,
    Prism,
    Solid,
    Xy,
    Xyz,
    Y,
    Z,
    corners,
    disc,
    rectangle,
)
from slaptable.kit.box.layout import FOOT, LEAD_ROOM, SCREEN_GAP, TRIM, BoxLayout, body_width
from slaptable.kit.box.lettering import lettering
from slaptable.kit.box.modules import BOARD_SPACER, MODULE_SIZES, PI_SPACER, Module, on_pi, pi_holes
from slaptable.kit.box.panels import ACRYLIC, BOLT_HOLES, LID_CORNER, Panel
from slaptable.kit.box.sight import cards
from slaptable.kit.carrier import BOARD_OVERHANG, BOARD_SIZE
from slaptable.kit.headers import PI_SIZE
from slaptable.kit.sizes import ScreenSize

GLASS = "glass"  # the one colour that is seen through
SMALL_DEPTH, SMALL_HEIGHT = 33, 7  # of a flip, menu or power button, below and above its panel
CIRCUIT_BOARD = 1.6
# By thread: a washer's width and thickness, a head's height, a lock nut's width and height.
_METRIC = {5: (10, 1, 2.8, 9.2, 5), 3: (7, 0.5, 1.7, 6.4, 4), 2.5: (6, 0.5, 1.5, 5.8, 3.8)}


def _direction(axis: int, sign: float) -> Xyz:
    return 0, sign * (axis == Y), sign * (axis == Z)


def _rod(
    shape: Polygon, start: float, length: float, colour: str = "steel", axis: int = Z
) -> Prism:
    low, high = sorted((start, start + length))
    return Prism(shape, low, high, colour, axis)


def _tube(at: Xy, outside: float, inside: float) -> Polygon:
    return cast(Polygon, disc(at, outside) - disc(at, inside))


def from_panel(panel: Panel, comes_from: Xyz = ABOVE) -> Solid:
    colour = GLASS if panel.stock == ACRYLIC else "wood"
    high, outside_is_low = panel.low + panel.thickness, panel.axis == Y and panel.low < 0
    prism = Prism(panel.shape, panel.low, high, colour, panel.axis, panel.engraving, outside_is_low)
    return Solid(panel.name, (prism,), comes_from)


def bolted(at: Xy, thread: float, head: float, nut: float, axis: int = Z) -> list[Solid]:
    """A bolt and a lock nut, each on a washer, that clamp what lies between `head` and `nut`."""
    width, washer, head_height, across, nut_height = _METRIC[thread]
    out = 1 if head > nut else -1
    needed = abs(head - nut) + 2 * washer + nut_height + 0.4 * thread  # two turns past the nut
    length = next(n for n in (16, *range(20, 200, 5)) if n >= needed - 0.01)
    top = head + out * washer
    bolt = (
        _rod(disc(at, width), head, out * washer, axis=axis),
        _rod(disc(at, 1.8 * thread), top, out * head_height, axis=axis),
        _rod(disc(at, thread), top, -out * length, axis=axis),
    )
    hexagon = Point(at).buffer(across / 2, quad_segs=2) - disc(at, thread)
    lock_nut = (
        _rod(_tube(at, width, thread), nut, -out * washer, axis=axis),
        _rod(cast(Polygon, hexagon), nut - out * washer, -out * nut_height, axis=axis),
    )
    return [
        Solid("bolt", bolt, _direction(axis, out), f"M{thread:g} × {length} mm"),
        Solid("lock nut", lock_nut, _direction(axis, -out), f"M{thread:g}"),
    ]


def button(
    name: str,
    colour: str,
    at: Xy,
    rim: float,
    hole: float,
    faces: Xy,
    depth: float | None = None,
    axis: int = Z,
) -> list[Solid]:
    """`faces` are its panel's, outside first. A slap button has a `depth`; the rest are alike."""
    outside, inside = faces
    out = 1 if outside > inside else -1
    height = rim / 3 if depth else SMALL_HEIGHT
    below = (depth + LEAD_ROOM - 3) if depth else (SMALL_DEPTH + 18)
    stem = hole - 1
    top = (
        _rod(disc(at, rim), outside, out * height / 2, "black", axis),
        _rod(disc(at, 0.82 * rim), outside + out * height / 2, out * height / 2, colour, axis),
        _rod(disc(at, stem), outside, inside - outside - out * 12, "black", axis),
    )
    rest = (
        _rod(_tube(at, body_width(hole), stem), inside, -out * 8, "black", axis),
        _rod(disc(at, min(stem + 8, 36)), inside - out * 12, -out * (below - 12), "grey", axis),
    )
    return [
        Solid(name, top, _direction(axis, out)),
        Solid("nut, switch and spades", rest, _direction(axis, -out)),
    ]


def foot(layout: BoxLayout, at: Xy) -> Solid:
    pad = _rod(disc(at, FOOT[0]), -layout.build.sizes.thickness, -FOOT[1], "black")
    return Solid("foot", (pad,), BELOW)


def edge_trim(layout: BoxLayout) -> Solid:
    """Soft rubber that wraps the lid's edge, where wrists land."""
    edge, thickness = rectangle((0, 0), *layout.lid, LID_CORNER), layout.build.sizes.thickness
    round_it = cast(Polygon, edge.buffer(1.5, join_style="mitre") - edge)
    over_it = cast(Polygon, edge.buffer(1.5, join_style="mitre") - edge.buffer(-TRIM))
    over = _rod(over_it, layout.height + thickness, 1.5, "black")
    return Solid("edge trim", (_rod(round_it, layout.height, thickness, "black"), over))


def module_block(module: Module) -> Solid:
    colour = "green" if MODULE_SIZES[module.name][1] >= 50 else "grey"
    return Solid(module.name, (_rod(module.footprint, 0, MODULE_SIZES[module.name][2], colour),))


def pi_stack(layout: BoxLayout) -> Iterator[Solid]:
    """From the floor up. The plugs are there to keep room for them."""

    def block(left: float, top: float, right: float, bottom: float) -> Polygon:
        outline = (left, top), (right, top), (right, bottom), (left, bottom)
        return Polygon([on_pi(layout, corner) for corner in outline])

    def drilled(shape: Polygon) -> Polygon:
        for at in pi_holes(layout):
            shape = cast(Polygon, shape - disc(at, BOLT_HOLES[2.5]))
        return shape

    def spacers(z: float, length: float) -> Iterator[Solid]:
        for at in pi_holes(layout):
            tube = _rod(_tube(at, 5, 2.7), z, length, "white")
            yield Solid("spacer", (tube,), size=f"{length:g} mm")

    pi, upper = PI_SPACER + CIRCUIT_BOARD, PI_SPACER + CIRCUIT_BOARD + BOARD_SPACER
    yield from spacers(0, PI_SPACER)
    ports = [_rod(block(68, y, 87, y + 14), pi, 16) for y in (3, 21, 39)]
    plugs = [_rod(block(6, 56, 17, 86), pi - 1, 7, "white")]
    plugs += [_rod(block(87, 21, 87 + 28, 35), pi + 2, 8, "white")] * layout.build.has_speaker
    board = _rod(drilled(block(0, 0, *PI_SIZE)), PI_SPACER, CIRCUIT_BOARD, "green")
    yield Solid("Pi", (board, *ports, *plugs, _rod(block(7, 1, 58, 6), pi, BOARD_SPACER, "black")))
    yield from spacers(pi, BOARD_SPACER)
    name, left = (
        ("carrier board", -BOARD_OVERHANG) if layout.build.has_carrier else ("terminal board", 0)
    )
    shape = drilled(block(left, 0, BOARD_SIZE[0] - BOARD_OVERHANG, BOARD_SIZE[1]))
    sockets = [_rod(block(8, y, 57, y + 7), upper + CIRCUIT_BOARD, 12, "white") for y in (29, 44)]
    yield Solid(name, (_rod(shape, upper, CIRCUIT_BOARD, "green"), *sockets))
    for at in pi_holes(layout):
        yield from bolted(at, 2.5, upper + CIRCUIT_BOARD, -layout.build.sizes.thickness)


def screen_solids(layout: BoxLayout, screen: ScreenSize, shelf: Panel) -> Iterator[Solid]:
    glass, shelf_top = layout.height - SCREEN_GAP, shelf.low + shelf.thickness
    for at in corners(screen.width / 4, screen.height / 2 - 12):  # the cables pass between them
        pad = rectangle(at, screen.width / 2 - 44, 18)
        yield Solid("foam tape", (Prism(pad, shelf_top, glass - screen.depth, "grey"),))
    body = _rod(rectangle((0, 0), screen.width, screen.height, 4), glass, -screen.depth, "black")
    width = screen.width - 2 * screen.border
    felt = _rod(
        rectangle((0, 0), width, min(width * 9 / 16, screen.height - 2)), glass, 0.1, "green"
    )
    pile, shown = [], cards(screen)
    for card, above, rank in zip(shown, (*shown[1:], Polygon()), "K4977", strict=True):
        left, _, right, top = card.bounds
        size = (right - left) / 4
        marks = tuple(lettering(rank, (left + 0.7 * size, top - size), size))
        pile.append(Prism(cast(Polygon, card - above), glass + 0.1, glass + 0.2, "white", Z, marks))
    yield Solid("screen", (body, felt, *pile))
