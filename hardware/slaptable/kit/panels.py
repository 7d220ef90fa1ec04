"""The flat parts of the box, at their finished size, and where each one goes.

The walls stand between the base and the top, which take their tabs and are bolted to them, so a
slap goes straight down to the table. The screen lies on a stand that touches only the base.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from slaptable.kit.geometry import Circle, Contour, Point, Points, closed, moved, rectangle, turned
from slaptable.kit.layout import COVER_MARGIN, COVER_THICKNESS, LEG_GAP, PAD, SCREEN_GAP, BoxLayout
from slaptable.kit.lettering import lettering, sign
from slaptable.kit.sizes import ScreenSize
from slaptable.wiring.model import Button
from slaptable.wiring.places import PLACES, Side

Point3 = tuple[float, float, float]

PLAY = 0.3  # in every joint, so that the box comes apart again
TAB, FINGERS = 30, 5
BOLT_HOLE, BOLT_REACH = 3.4, 10  # M3, and how far it must stand out of the top or base
NUT_WIDTH, NUT_HEIGHT, NUT_DEPTH = 5.7, 2.6, 5
PI_HOLE, PI_HOLE_SPAN, PI_HOLE_OFFSET = 2.8, (58, 49), 10
WALL_NAMES = {Side.BOTTOM: "front", Side.LEFT: "left", Side.TOP: "back", Side.RIGHT: "right"}


@dataclass(frozen=True)
class Panel:
    """A part as the cutter sees it, engraved face up."""

    name: str
    outline: Points
    holes: list[Contour]
    engraving: list[Points] = field(default_factory=list)
    thickness: float = 0
    offset: float = 0  # of its unengraved face: above the floor, or from the middle
    faces: Side | None = None  # None if it lies flat

    def in_box(self, point: Point, through: float) -> Point3:
        """Where a point is once the box is built; `through` is 1 on the engraved face, else 0."""
        out = self.offset + through * self.thickness
        if self.faces is None:
            return (*point, out)
        return (*turned([(point[0], -out)], self.faces)[0], point[1])


def panels(layout: BoxLayout) -> dict[str, Panel]:
    found = [_top(layout), _base(layout), *(_wall(layout, side) for side in Side)]
    if screen := layout.build.screen:
        found += [*_stand(layout, screen), _cover(layout, screen)]
    return {panel.name: panel for panel in found}


def window(screen: ScreenSize) -> Points:
    """As large as the whole screen, so that the top hides little from a seated player."""
    return rectangle((0, 0), screen.width, screen.height, 6)


def cover_bolts(screen: ScreenSize) -> list[Circle]:
    corners = rectangle((0, 0), screen.width + COVER_MARGIN, screen.height - 30)
    return [Circle(corner, BOLT_HOLE) for corner in corners]


def slot(centre: Point, thickness: float) -> Points:
    return rectangle(centre, TAB + PLAY, thickness + PLAY)


def tab(x: float, y: float, length: float) -> Points:
    """A tab that hangs from an edge, drawn from left to right."""
    return moved([(-TAB / 2, 0), (-TAB / 2, -length), (TAB / 2, -length), (TAB / 2, 0)], (x, y))


def nut_trap(x: float, depth: float) -> Points:
    """A cross-shaped notch up from y = 0 that holds a nut in a bolt's way, from left to right."""
    shank, nut, nut_top = BOLT_HOLE / 2, NUT_WIDTH / 2, NUT_DEPTH + NUT_HEIGHT
    half = [(shank, 0.0), (shank, NUT_DEPTH), (nut, NUT_DEPTH), (nut, nut_top)]
    half += [(shank, nut_top), (shank, depth)]
    return moved([*((-u, v) for u, v in half), *reversed(half)], (x, 0))


def trap_depth(layout: BoxLayout) -> float:
    return layout.bolt_length(BOLT_REACH) - layout.build.sizes.thickness + 1


def _fixings(layout: BoxLayout, side: Side) -> tuple[list[float], list[float]]:
    """How far along a wall its tabs are, and its bolts."""
    half = layout.facing(side, layout.inside)[0]
    return [-(half - 35), 0, half - 35], [-round(half * 0.45), round(half * 0.45)]


def wall_holes(layout: BoxLayout) -> Iterator[Contour]:
    """The slots and bolt holes that the top and the base share."""
    thickness = layout.build.sizes.thickness
    for side in Side:
        y = -layout.facing(side, layout.inside)[1] - thickness / 2
        tabs, bolts = _fixings(layout, side)
        yield from (turned(slot((x, y), thickness), side) for x in tabs)
        yield from (Circle(at, BOLT_HOLE) for at in turned([(x, y) for x in bolts], side))


def _top(layout: BoxLayout) -> Panel:
    holes = [*wall_holes(layout), *(Circle(m.centre, m.hole) for m in layout.mounts.values())]
    engraving = list(_place_marks(layout))
    if screen := layout.build.screen:
        holes += [window(screen), *cover_bolts(screen)]
    else:
        engraving += lettering("slaptable", (0, 0), 20)
    outline = rectangle((0, 0), *layout.outside, 12)
    return Panel("top", outline, holes, engraving, layout.build.sizes.thickness, layout.height)


def _place_marks(layout: BoxLayout) -> Iterator[Points]:
    """Each place's words and sign, the right way up for its player."""
    for control, mount in layout.mounts.items():
        side = Side.BOTTOM if control.place is None else PLACES[control.place].side
        x, y = turned([mount.centre], -side)[0]
        gap, height = (12, 11) if control.button is Button.SLAP else (8, 8)
        marks = lettering(control.button, (x, y + mount.rim / 2 + gap + height / 2), height)
        if control.place is not None and control.button is Button.SLAP:
            place = PLACES[control.place]
            marks += [sign(place.shape, (layout.beside, y), size) for size in (34, 22)]
            marks += lettering(place.name, (layout.beside, y + 29), 8)
        yield from (turned(stroke, side) for stroke in marks)


def _base(layout: BoxLayout) -> Panel:
    thickness = layout.build.sizes.thickness
    holes = list(wall_holes(layout))
    cable_x, back = -_cable_hole_x(layout), layout.inside[1]
    holes += [Circle((cable_x + dx, back - 20), 4) for dx in (-7, 7)]  # for a cable tie
    if not layout.build.on_pico:
        x, y = layout.pi.centre
        holes += [Circle(at, PI_HOLE) for at in rectangle((x + PI_HOLE_OFFSET, y), *PI_HOLE_SPAN)]
        holes += _vents((x + PI_HOLE_OFFSET, y), 5)
    if screen := layout.build.screen:
        feet = rectangle((0, 0), 2 * _foot_x(screen), 2 * _leg_y(screen) + thickness)
        holes += [slot(foot, thickness) for foot in feet]
    engraving = lettering("front", (0, 12 - back), 7)
    for fitting in layout.fittings:
        x, y = fitting.centre
        label = (x - 28, y) if fitting == layout.pi else (x, y)
        engraving += [closed(fitting.footprint), *lettering(fitting.name, label, 7)]
    outline = rectangle((0, 0), *layout.outside, 12)
    return Panel("base", outline, holes, engraving, thickness, -thickness)


def _vents(centre: Point, count: int) -> list[Points]:
    """Slits too narrow for a finger."""
    centres = moved([(10 * (n - (count - 1) / 2), 0) for n in range(count)], centre)
    return [rectangle(at, 4, 28, 1.5) for at in centres]


def _cable_hole_x(layout: BoxLayout) -> float:
    """Along the back wall, seen from outside: near the corner, away from Green's hands."""
    return layout.inside[0] - 35


def power_button_centre(layout: BoxLayout) -> Point:
    return -_cable_hole_x(layout), layout.height / 2 - 4


def _wall(layout: BoxLayout, side: Side) -> Panel:
    sizes, height = layout.build.sizes, layout.height
    half, offset = layout.facing(side, layout.inside)
    tabs, bolts = _fixings(layout, side)
    features = [tab(x, 0, sizes.thickness) for x in tabs]
    features += [nut_trap(x, trap_depth(layout)) for x in bolts]
    bottom = [point for feature in sorted(features) for point in feature]
    owns_corners = side in (Side.BOTTOM, Side.TOP)
    end = list(_fingers(half, height, sizes.thickness, owns_corners=owns_corners))
    outline = (*bottom, *end, *((-x, height - y) for x, y in (*bottom, *end)))

    holes: list[Contour] = [*_vents((-half / 2, height / 2), 6), *_vents((half / 2, height / 2), 6)]
    engraving = lettering("slaptable", (0, height / 2), 12)
    if side is Side.TOP:
        holes.append(rectangle((_cable_hole_x(layout), 20), 26, 16, 6))
        if layout.build.has_power_button:
            x, y = power_button_centre(layout)
            holes.append(Circle((x, y), sizes.small_hole))
            engraving += lettering("power", (x, y + 26), 7)
    return Panel(WALL_NAMES[side], outline, holes, engraving, sizes.thickness, offset, side)


def _fingers(x: float, height: float, length: float, *, owns_corners: bool) -> Iterator[Point]:
    """A wall's right-hand end, from the floor up."""
    for n in range(FINGERS):
        is_finger = (n % 2 == 0) == owns_corners
        edge, slack = (x + length, PLAY / 4) if is_finger else (x, -PLAY / 4)
        yield edge, height * n / FINGERS + slack if n > 0 else 0
        yield edge, height * (n + 1) / FINGERS - slack if n < FINGERS - 1 else height


def _leg_y(screen: ScreenSize) -> float:
    return screen.height / 2 + 2


def _foot_x(screen: ScreenSize) -> float:
    return screen.width / 2 - 25


def shelf_top(layout: BoxLayout, screen: ScreenSize) -> float:
    return layout.height - SCREEN_GAP - screen.depth - PAD


def _stand(layout: BoxLayout, screen: ScreenSize) -> list[Panel]:
    """Two legs and a shelf. The legs are arches, so the stand lifts out over the wiring."""
    thickness, top = layout.build.sizes.thickness, layout.height - LEG_GAP
    half, foot, leg_y = screen.width / 2, _foot_x(screen), _leg_y(screen)
    underside = shelf_top(layout, screen) - thickness

    span = foot - 25
    arch = [(-span, 0), (-span, 28), (10 - span, 38), (span - 10, 38), (span, 28), (span, 0)]
    feet = [*tab(-foot, 0, thickness), *arch, *tab(foot, 0, thickness)]
    leg = ((-half, 0), *feet, (half, 0), (half, top), (-half, top))
    slots: list[Contour] = [slot((x, underside + thickness / 2), thickness) for x in (-foot, foot)]

    edge = [(-half, -leg_y), *tab(-foot, -leg_y, thickness), *tab(foot, -leg_y, thickness)]
    edge += [(half, -leg_y)]
    opening = rectangle((0, 0), screen.width - 60, screen.height - 44, 6)
    return [
        Panel("front leg", leg, slots, [], thickness, leg_y, Side.BOTTOM),
        Panel("back leg", leg, slots, [], thickness, leg_y, Side.TOP),
        Panel("shelf", (*edge, *turned(edge, 180)), [opening], [], thickness, underside),
    ]


def _cover(layout: BoxLayout, screen: ScreenSize) -> Panel:
    outline = rectangle((0, 0), screen.width + 2 * COVER_MARGIN, screen.height + COVER_MARGIN, 8)
    above = layout.height + layout.build.sizes.thickness
    return Panel("cover", outline, [*cover_bolts(screen)], [], COVER_THICKNESS, above)
