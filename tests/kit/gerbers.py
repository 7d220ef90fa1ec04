"""Reads a factory's files with gerbonara, and finds which holes the copper joins."""

from collections import defaultdict

from gerbonara import LayerStack
from gerbonara.graphic_objects import Flash, Line
from gerbonara.utils import MM
from shapely import LineString, Point, Polygon, STRtree, box, get_parts, union_all


def read_gerbers(path):
    return LayerStack.open(path)


def _shape(drawn):
    assert drawn.polarity_dark
    assert drawn.unit == MM
    if isinstance(drawn, Line):
        return LineString([drawn.p1, drawn.p2]).buffer(drawn.aperture.diameter / 2)
    if not isinstance(drawn, Flash):
        assert not any(centre and centre[1] for centre in drawn.arc_centers)
        return Polygon(drawn.outline).buffer(0)
    if hasattr(drawn.aperture, "diameter"):
        return Point(drawn.x, drawn.y).buffer(drawn.aperture.diameter / 2)
    (left, bottom), (right, top) = drawn.bounding_box(MM)
    return box(left, bottom, right, top)


def shapes(stack, side, use):
    return union_all([_shape(drawn) for drawn in stack[side, use].objects])


def holes(drills):
    """Each one's diameter, by its centre."""
    return {(round(h.x, 2), round(h.y, 2)): h.aperture.diameter for h in drills.objects}


def joined_holes(plated, top, bottom):
    """Sets of plated holes: each is all that one piece of copper joins, through both layers."""
    groups = {hole: {hole} for hole in plated}
    for layer in (top, bottom):
        on_island = defaultdict(list)
        islands = STRtree(get_parts(layer))
        for hole in plated:
            (island,) = islands.query(Point(hole), "within")
            on_island[island].append(hole)
        for touching in on_island.values():
            merged = set().union(*(groups[hole] for hole in touching))
            groups |= dict.fromkeys(merged, merged)
    return {frozenset(group) for group in groups.values()}
