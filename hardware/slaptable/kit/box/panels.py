"""The flat parts of the box, at their finished size.

Walls and ribs slot into each other from above, like an egg crate, and are all of one height. Tie
bolts clamp them between the lid and the base, so a slap goes straight down to the table.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, cast

from shapely import LineString, Polygon, affinity, box, union_all

from slaptable.kit.box.geometry import X, Xy, Y, Z, corners, disc, rectangle, turned
from slaptable.kit.box.layout import TRIM, BoxLayout, Upright, fenced
from slaptable.kit.box.lettering import lettering, sign
from slaptable.kit.box.modules import PI_SPACER, modules, pi_holes
from slaptable.kit.box.sight import window
from slaptable.kit.carrier import POWER_BUTTON
from slaptable.kit.sizes import SMALL_BUTTON, ScreenSize
from slaptable.wiring.model import Button
from slaptable.wiring.places import PLACES, Side

PLAY = 0.3  # in every joint, so that the box comes apart again
TAB = 30
LID_CORNER = 10 + TRIM
COVER_THICKNESS = 5
PLYWOOD, ACRYLIC = "birch plywood", "clear cast acrylic"
BOLT_HOLES = {5: 5.5, 3: 3.4, 2.5: 2.8}


class RoundHole(NamedTuple):
    centre: Xy
    diameter: float


@dataclass(frozen=True)
class Panel:
    """A part, in the two axes of the box that it lies in."""

    name: str
    outline: Polygon  # with every hole that is not round
    holes: tuple[RoundHole, ...]
    low: float  # along the third axis
    thickness: float
    axis: int = Z
    engraving: tuple[LineString, ...] = ()
    stock: str = PLYWOOD

    @cached_property
    def shape(self) -> Polygon:
        return _less(self.outline, [disc(*hole) for hole in self.holes])

    @property
    def material(self) -> str:
        return f"{self.thickness:g} mm {self.stock}"


def _less(shape: Polygon, cuts: list[Polygon]) -> Polygon:
    return cast(Polygon, shape.difference(union_all(cuts)).simplify(0))


def _bolt_holes(centres: Sequence[Xy], thread: float) -> list[RoundHole]:
    return [RoundHole(centre, BOLT_HOLES[thread]) for centre in centres]


def panels(layout: BoxLayout) -> list[Panel]:
    """Parts that are alike have one name."""
    found = [_base(layout), *(_frame_part(layout, upright) for upright in layout.uprights)]
    if layout.build.has_power_button:
        found += _power_recess(layout)
    if screen := layout.build.screen:
        found += [*_stand(layout, screen), _cover(layout, screen)]
    return [*found, lid(layout)]


def is_wall(upright: Upright) -> bool:
    return upright.name.endswith("wall")


def tab(x: float, y: float, length: float) -> Polygon:
    """It tapers, to find its slot. A negative length points down."""
    half, taper = TAB / 2, length / 3
    side = [(half, 0), (half, length - taper), (half - 1.5, length)]
    points = [*side, *((-across, up) for across, up in reversed(side))]
    return Polygon([(x + across, y + up) for across, up in points])


def _tabs_along(upright: Upright) -> list[float]:
    """Near each end, if it is long enough for two."""
    first, last = upright.start + 42, upright.end - 42
    return [first, last] if last - first > TAB + 10 else [first]


def _slots(layout: BoxLayout, uprights: list[Upright]) -> Iterator[Polygon]:
    long, wide = TAB + PLAY, layout.build.sizes.thickness + PLAY
    for upright in uprights:
        for at in _tabs_along(upright):
            if upright.along == X:
                yield rectangle((at, upright.at), long, wide)
            else:
                yield rectangle((upright.at, at), wide, long)


def _upright(
    layout: BoxLayout, upright: Upright, others: list[Upright], height: float, *, top_tabs: bool
) -> Panel:
    """Where two cross, the one along x keeps the lower half, so the other drops onto it."""
    thickness = layout.build.sizes.thickness
    tabs = [tab(at, 0, -thickness) for at in _tabs_along(upright)]
    tabs += [tab(at, height, thickness - 0.5) for at in _tabs_along(upright) if top_tabs]
    middle = height * (0.75 if upright.along == X else 0.25)
    halvings = [
        rectangle((other.at, middle), thickness + PLAY, height / 2 + PLAY)
        for other in others
        if upright.crosses(other)
    ]
    plank = cast(Polygon, union_all([box(upright.start, 0, upright.end, height), *tabs]))
    axis, low = Y if upright.along == X else X, upright.at - thickness / 2
    return Panel(upright.name, _less(plank, halvings), (), low, thickness, axis)


def _vents(centre: Xy, count: int) -> list[Polygon]:
    """Slits too narrow for a finger."""
    x, y = centre
    return [rectangle((x + 9 * (n - (count - 1) / 2), y), 4, 24, 1.5) for n in range(count)]


def _frame_part(layout: BoxLayout, upright: Upright) -> Panel:
    height, sizes = layout.height, layout.build.sizes
    panel = _upright(layout, upright, [*layout.uprights], height, top_tabs=is_wall(upright))
    cuts, holes, engraving = [], [], []
    if not is_wall(upright):
        # Wires lie in notches that are open at the top, so that they lift out with the lid.
        crossings = sorted(other.at for other in layout.uprights if upright.crosses(other))
        cuts += [rectangle(((a + b) / 2, height), 22, 50, 8) for a, b in pairwise(crossings)]
    if upright.name == "back wall":
        cuts += [rectangle((layout.cable_x, PI_SPACER + 9), 28, 16, 6)]
        cuts += _vents((0, height - 28), 7)
    if upright.name == "front wall" and layout.build.has_speaker:
        cuts += _vents((0, 24), 5)
    side = layout.switches[0]
    if upright.name == ("front wall" if side is Side.BOTTOM else "back wall"):
        for name, x in layout.wall_buttons.items():
            is_power = name == POWER_BUTTON
            holes += _power_holes(layout) if is_power else []
            holes += [] if is_power else [RoundHole((x, height / 2), sizes.small_hole)]
            words = lettering(name, (x, height / 2 - 36), 6)
            mirror = -1 if side is Side.TOP else 1  # its outside is seen from behind
            engraving += [affinity.scale(stroke, mirror, origin=(x, 0)) for stroke in words]
    outline = _less(panel.outline, cuts)
    return replace(panel, outline=outline, holes=tuple(holes), engraving=tuple(engraving))


def power_bolts(layout: BoxLayout) -> list[Xy]:
    return [(layout.wall_buttons[POWER_BUTTON], layout.height / 2 + up) for up in (-26, 26)]


def _power_holes(layout: BoxLayout, diameter: float = SMALL_BUTTON + 3) -> list[RoundHole]:
    centre = layout.wall_buttons[POWER_BUTTON], layout.height / 2
    return [RoundHole(centre, diameter), *_bolt_holes(power_bolts(layout), 3)]


def _power_recess(layout: BoxLayout) -> Iterator[Panel]:
    """Behind the wall go a spacer and then the plate that holds the button."""
    sizes, outward = layout.build.sizes, turned((0, -1), layout.switches[0])[1]
    spacer, plate = _power_holes(layout), _power_holes(layout, sizes.small_hole)
    for layer, (name, holes) in enumerate((("power spacer", spacer), ("power plate", plate))):
        middle = outward * (layout.inside[1] - (layer + 0.5) * sizes.thickness)
        outline = rectangle(holes[0].centre, 47, 64, 12)
        yield Panel(name, outline, tuple(holes), middle - sizes.thickness / 2, sizes.thickness, Y)


def lid(layout: BoxLayout) -> Panel:
    cuts = list(_slots(layout, [upright for upright in layout.uprights if is_wall(upright)]))
    holes = [RoundHole(mount.centre, mount.hole) for mount in layout.mounts.values()]
    holes += _bolt_holes(layout.ties, 5)
    if screen := layout.build.screen:
        cuts.append(window(layout, screen))
        holes += _bolt_holes(cover_bolts(layout, screen), 3)
    outline = _less(rectangle((0, 0), *layout.lid, LID_CORNER), cuts)
    marks, thickness = tuple(_place_marks(layout)), layout.build.sizes.thickness
    return Panel("lid", outline, tuple(holes), layout.height, thickness, engraving=marks)


def _place_marks(layout: BoxLayout) -> Iterator[LineString]:
    """Each place's words and sign, the right way up for its player."""
    for control, mount in layout.mounts.items():
        x, y = turned(mount.centre, -mount.side)
        if control.button is Button.FLIP:
            marks = lettering("flip", (x + mount.rim / 2 + 18, y), 7)
        else:
            place, aside = PLACES[control.place or 0], x - mount.rim / 2 - 22
            if layout.build.is_quick:
                aside, y = x, y - math.copysign(mount.rim / 2 + 24, y)
            marks = [sign(place.shape, (aside, y + 10), 20)]
            marks += lettering(place.name, (aside, y - 8), 6)
        yield from (affinity.rotate(mark, -mount.side, origin=(0, 0)) for mark in marks)


def _base(layout: BoxLayout) -> Panel:
    thickness, screen = layout.build.sizes.thickness, layout.build.screen
    cuts = list(_slots(layout, [*layout.uprights, *(_legs(screen) if screen else [])]))
    holes = _bolt_holes([*layout.ties, *(stand_bolts(screen) if screen else [])], 5)
    holes += [RoundHole((layout.cable_x + x, layout.inside[1] - 7), 4) for x in (-7, 7)]
    engraving = lettering("front", (-45, 9 - layout.inside[1]), 6)
    if not layout.build.on_pico:
        holes += _bolt_holes(pi_holes(layout), 2.5)
        cuts += _vents((layout.computer[0] + 10, layout.computer[1]), 4)
        engraving += lettering("usb", (layout.computer[0] - 33, layout.computer[1]), 6)
    for module in modules(layout):
        holes += [RoundHole(centre, 4) for centre in module.tie_holes]
        engraving += [LineString(module.footprint.exterior), *module.label]
    outline = _less(rectangle((0, 0), *layout.lid, LID_CORNER), cuts)
    return Panel("base", outline, tuple(holes), -thickness, thickness, engraving=tuple(engraving))


def cover_bolts(layout: BoxLayout, screen: ScreenSize) -> list[Xy]:
    """Outside the ribs, and over neither the screen nor the computer."""
    width, height = fenced(screen)
    return corners(width / 2 + layout.build.sizes.thickness + 8, height / 2 - 15)


def _cover(layout: BoxLayout, screen: ScreenSize) -> Panel:
    bolts, thickness = cover_bolts(layout, screen), layout.build.sizes.thickness
    outline = rectangle((0, 0), 2 * bolts[2][0] + 16, 2 * bolts[2][1] + 54, 12)
    holes = tuple(RoundHole(centre, 4) for centre in bolts)  # loose: acrylic cracks
    return Panel("cover", outline, holes, layout.height + thickness, COVER_THICKNESS, stock=ACRYLIC)


def _legs(screen: ScreenSize) -> list[Upright]:
    half, apart = screen.width / 2, screen.height / 2 - 12
    return [Upright("leg", X, at, -half, half) for at in (-apart, apart)]


def stand_bolts(screen: ScreenSize) -> list[Xy]:
    return corners(screen.width / 2 - 10, screen.height / 2 - 24)


def _stand(layout: BoxLayout, screen: ScreenSize) -> Iterator[Panel]:
    """Two legs and a shelf, bolted to the base. They touch neither the ribs nor the lid."""
    legs, height = _legs(screen), layout.shelf_height(screen)
    yield from (_upright(layout, leg, [], height, top_tabs=True) for leg in legs)
    opening = rectangle((0, 0), screen.width - 56, screen.height - 44, 6)
    cuts = [opening, *_slots(layout, legs)]
    outline = _less(rectangle((0, 0), screen.width, screen.height, 3), cuts)
    holes = tuple(_bolt_holes(stand_bolts(screen), 5))
    yield Panel("shelf", outline, holes, height, layout.build.sizes.thickness)
