"""The box in three dimensions, drawn from the very panels that are cut: finished, and opened."""

from collections.abc import Iterable
from itertools import pairwise

from slaptable.kit.circuit import colour_of
from slaptable.kit.draw.svg import COLOURS, FAINT, INK, PAPER, Svg, path_data
from slaptable.kit.geometry import Circle, Point, Points, closed, moved, points_of, rectangle
from slaptable.kit.layout import PAD, BoxLayout
from slaptable.kit.lettering import lettering
from slaptable.kit.panels import Panel, Point3, panels, shelf_top, wall_holes
from slaptable.kit.sizes import ScreenSize
from slaptable.wiring.places import Side

WIDTH = 980
FACE, SHADED_FACE, EDGE, BURN = "#ecd3a5", "#d8b985", "#9a7444", "#5d3f1d"
FITTINGS = {"Pi": ("#1d6b45", 14), "Breadboard": ("#f4f2ec", 9), "Speaker": ("#3a3f46", 32)}


class _View:
    """Looks down on the box from its front right corner. Draw far things first."""

    def __init__(self, svg: Svg, layout: BoxLayout, width: float, middle: Point) -> None:
        self.svg, self.middle = svg, middle
        self.scale = width / (0.88 * layout.outside[0] + 0.48 * layout.outside[1])

    def flat(self, points: Iterable[Point3], lift: float = 0) -> Points:
        seen = [(0.88 * x + 0.48 * y, 0.29 * x - 0.53 * y - 0.8 * (z + lift)) for x, y, z in points]
        return moved([(self.scale * u, self.scale * v) for u, v in seen], self.middle)

    def level(self, points: Points, z: float) -> Points:
        return self.flat((x, y, z) for x, y in points)

    def band(self, far: Points, near: Points, colour: str, *, hole: bool = False) -> None:
        """What can be seen of the surface between two copies of an outline."""
        sides = [(far[n - 1], far[n], near[n], near[n - 1]) for n in range(len(far))]
        winding = -_area(near) if hole else _area(near)
        data = "".join(path_data(side, close=True) for side in sides if _area(side) * winding > 0)
        self.svg.add("path", d=data, fill=colour, stroke=colour, stroke_width=0.4)

    def block(self, outline: Points, z: float, height: float, top: str, side: str = INK) -> None:
        lid = self.level(outline, z + height)
        self.band(self.level(outline, z), lid, side)
        self.svg.polygon(lid, top, stroke=INK, stroke_width=0.6)

    def panels(self, *group: Panel, lift: float = 0, floor: float = -999) -> None:
        """All their edges and then all their faces, so that fingers interlock."""

        def seen(panel: Panel, points: Points, *, near: bool) -> Points:
            engraved_is_near = panel.faces not in (Side.LEFT, Side.TOP)
            placed = (panel.in_box(point, near == engraved_is_near) for point in points)
            return self.flat(((x, y, max(z, floor)) for x, y, z in placed), lift)

        for panel in group:
            for points in _contours(panel):
                far, near = seen(panel, points, near=False), seen(panel, points, near=True)
                self.band(far, near, EDGE, hole=points is not panel.outline)
        for panel in group:
            faces = (path_data(seen(panel, c, near=True), close=True) for c in _contours(panel))
            fill = SHADED_FACE if panel.faces in (Side.LEFT, Side.RIGHT) else FACE
            self.svg.add(
                "path",
                d="".join(faces),
                fill=fill,
                fill_rule="evenodd",
                stroke=BURN,
                stroke_width=0.6,
            )
            if panel.faces not in (Side.LEFT, Side.TOP):
                for stroke in panel.engraving:
                    self.svg.line(seen(panel, stroke, near=True), BURN, 1.3)

    def label(self, point: Point3, words: str) -> None:
        ((x, y),) = self.flat([point])
        self.svg.line([(x, y), (WIDTH - 262, y)], FAINT)
        self.svg.circle(x, y, 3.5, INK, stroke=PAPER)
        self.svg.text(WIDTH - 254, y, words, 14)


def _area(points: Points) -> float:
    """Twice a polygon's area, with the sign of its winding."""
    return round(sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(closed(points))), 4)


def _contours(panel: Panel) -> list[Points]:
    return [panel.outline, *map(points_of, panel.holes)]


def finished_picture(layout: BoxLayout) -> bytes:
    build, cut = layout.build, panels(layout)
    surface = layout.height + build.sizes.thickness
    size = (*layout.outside, surface + build.sizes.thickness)
    subtitle = "{:g} × {:g} × {:g} mm, without its buttons and feet.".format(*size)
    svg = Svg.picture(build.title, subtitle, WIDTH, 800)
    view = _View(svg, layout, 900, (WIDTH / 2, 500))
    view.panels(cut["base"])
    view.block(rectangle((0, 0), *(2 * n for n in layout.inside)), 0, layout.height, INK)
    view.panels(cut["front"], cut["right"], floor=0)
    if build.screen:
        _screen(view, layout, build.screen)
    view.panels(cut["top"])
    for hole in wall_holes(layout):
        if isinstance(hole, Circle):
            _bolt_head(view, hole, surface)
        else:
            svg.polygon(view.level(hole, surface), EDGE)
    if build.screen:
        _cover(view, cut["cover"])
    for control, mount in layout.mounts.items():
        colour, tall = COLOURS[colour_of(control)], mount.rim / 8
        view.block(Circle(mount.centre, mount.rim).points(), surface, tall, "#3a3f46")
        cap = Circle(mount.centre, 0.82 * mount.rim).points()
        view.block(cap, surface + tall, tall / 2, colour, colour)
    return svg.to_bytes()


def opened_picture(layout: BoxLayout) -> bytes:
    build, cut = layout.build, panels(layout)
    subtitle = "Without its top and two near walls, and with the screen's stand lifted out."
    if not build.screen:
        subtitle = "Without its top and two near walls."
    svg = Svg.picture(f"{build.title}: inside", subtitle, WIDTH, 740 if build.screen else 660)
    view = _View(svg, layout, 680, (364, 530 if build.screen else 440))
    view.panels(cut["base"])
    view.panels(cut["back"], cut["left"], floor=0)
    for fitting in layout.fittings:
        colour, height = FITTINGS[fitting.name]
        view.block(fitting.footprint, 0, height, colour, FAINT)
        words = "Pi, with its header to the front" if fitting == layout.pi else fitting.name
        view.label((*fitting.centre, height), words)
    if not build.on_pico:
        _pi(view, layout.pi.centre)
    if screen := build.screen:
        lift = 435 / view.scale - layout.height  # to the same height on every page
        view.panels(cut["back leg"], lift=lift)
        view.panels(cut["shelf"], lift=lift)
        _screen(view, layout, screen, lift)
        view.panels(cut["front leg"], lift=lift)
        words = "Screen, on foam on the shelf"
        view.label((screen.width / 2 - 8, 0, layout.height + lift - 4), words)
        foot = cut["front leg"].in_box((screen.width / 2 - 10, 10), 1)
        view.label((*foot[:2], foot[2] + lift), "Legs, which drop into the base")
    return svg.to_bytes()


def _pi(view: _View, centre: Point) -> None:
    """Enough of a Pi to show which way round it goes."""
    board = FITTINGS["Pi"][1]
    for y in (18, 0, -18):
        sockets = moved(rectangle((-34, y), 20, 14), centre)
        view.block(sockets, board, 14, "#c9ced4", FAINT)
    view.block(moved(rectangle((10, -24), 51, 5), centre), board, 8, "#e8c872")


def _screen(view: _View, layout: BoxLayout, screen: ScreenSize, lift: float = 0) -> None:
    bottom = shelf_top(layout, screen) + PAD + lift
    glass = bottom + screen.depth
    view.block(rectangle((0, 0), screen.width, screen.height, 4), bottom, screen.depth, "#111")
    picture = rectangle((0, 0), *(n - 2 * screen.border for n in (screen.width, screen.height)))
    view.svg.polygon(view.level(picture, glass), "#17633f")
    for x, colour in ((-24, COLOURS["black"]), (24, COLOURS["red"])):
        view.svg.polygon(view.level(rectangle((x, 0), 42, 60, 4), glass), "#fff")
        for stroke in lettering("7", (x, 0), 28):
            view.svg.line(view.level(stroke, glass), colour, 4)


def _cover(view: _View, cover: Panel) -> None:
    top = cover.offset + cover.thickness
    for z in (cover.offset, top):
        outline = view.level(cover.outline, z)
        view.svg.polygon(outline, "#cfe8f5", fill_opacity=0.14, stroke="#7fa6b8")
    for hole in cover.holes:
        if isinstance(hole, Circle):
            _bolt_head(view, hole, top)


def _bolt_head(view: _View, hole: Circle, z: float) -> None:
    view.block(Circle(hole.centre, 6).points(12), z, 2, "#c9ced4", FAINT)
