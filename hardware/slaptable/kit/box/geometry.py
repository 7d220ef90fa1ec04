"""Flat shapes, and the solids made by giving them a thickness. Lengths are in millimetres."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from shapely import LineString, Point, Polygon, affinity, box

Xy = tuple[float, float]
Xyz = tuple[float, float, float]
X, Y, Z = 0, 1, 2


def grown(shape: Polygon | Point, by: float, **style: Any) -> Polygon:
    """Outwards, so it stays in one piece."""
    return cast(Polygon, shape.buffer(by, **style))


def rectangle(centre: Xy, width: float, height: float, radius: float = 0) -> Polygon:
    (x, y), across, up = centre, width / 2 - radius, height / 2 - radius
    core = box(x - across, y - up, x + across, y + up)
    return grown(core, radius, quad_segs=8 if radius > 5 else 3) if radius else core


def disc(centre: Xy, diameter: float) -> Polygon:
    return grown(Point(centre), diameter / 2, quad_segs=8 if diameter > 15 else 3)


def turned(point: Xy, clockwise_degrees: int) -> Xy:
    """About the origin, by a multiple of 90°."""
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[clockwise_degrees // 90 % 4]
    return point[0] * cos + point[1] * sin, point[1] * cos - point[0] * sin


def corners(x: float, y: float) -> list[Xy]:
    return [(-x, -y), (x, -y), (x, y), (-x, y)]


def extent(shape: Polygon) -> Xy:
    left, bottom, right, top = shape.bounds
    return right - left, top - bottom


class Prism(NamedTuple):
    """A flat shape, from `low` to `high` along one axis. The shape lies in the other two."""

    shape: Polygon
    low: float
    high: float
    colour: str
    axis: int = Z
    marks: tuple[LineString, ...] = ()  # drawn on one of its flat faces:
    marked_low: bool = False  # the one at `low`, or the one at `high`

    def moved(self, by: Xyz) -> "Prism":
        across, up = (length for axis, length in enumerate(by) if axis != self.axis)
        return self._replace(
            shape=affinity.translate(self.shape, across, up),
            low=self.low + by[self.axis],
            high=self.high + by[self.axis],
            marks=tuple(affinity.translate(mark, across, up) for mark in self.marks),
        )


ABOVE: Xyz = (0, 0, 1)
BELOW: Xyz = (0, 0, -1)


@dataclass(frozen=True, eq=False)
class Solid:
    """One thing that a maker picks up, where it ends up in the box."""

    name: str
    prisms: tuple[Prism, ...]
    comes_from: Xyz = ABOVE  # the direction
    size: str = ""  # of a bolt, nut or spacer, as it is ordered

    def moved(self, by: Xyz) -> "Solid":
        return replace(self, prisms=tuple(prism.moved(by) for prism in self.prisms))
