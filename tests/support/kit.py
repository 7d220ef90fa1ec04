"""Measuring instruments for the kit's tests: a circuit simulator, callipers and a file comparer."""

import io
import itertools
import re
from collections import defaultdict
from xml.etree import ElementTree

import ezdxf
import numpy as np
from hypothesis import strategies as st

from slaptable.kit.builds import custom_build
from slaptable.kit.circuit import (
    DRIVER_ROW,
    PULL_OHMS,
    SERIES_OHMS,
    Component,
    Hole,
    Lug,
    links,
    name_of,
)
from slaptable.kit.geometry import bounds, points_of, turned
from slaptable.kit.headers import Pin
from slaptable.kit.sizes import TOUCH_DISPLAY_2, ScreenSize, Sizes
from slaptable.wiring.model import PlacePins, Rail, Wiring


@st.composite
def any_sizes(draw):
    def tenths(low, high):
        return draw(st.integers(round(10 * low), round(10 * high))) / 10

    button, width = tenths(30, 120), tenths(140, 400)
    hdmi = ScreenSize(width, tenths(85, min(width, 260)), tenths(3, 40))
    return Sizes(
        button_size=button,
        button_hole=tenths(16, button - 3.1),
        button_depth=tenths(20, 100),
        small_hole=tenths(12, 31),
        thickness=tenths(4, 10),
        kerf=tenths(0, 0.6),
        screen=draw(st.sampled_from([hdmi, TOUCH_DISPLAY_2, None])),
    )


@st.composite
def any_build(draw):
    """Two to four places on a Pi, each with or without its flip button and lamps."""
    closes_to = draw(st.sampled_from(Rail))
    pins = list(draw(st.permutations(range(2 if closes_to is Rail.GROUND else 4, 28))))

    def perhaps():
        return pins.pop() if draw(st.booleans()) else None

    places = {}
    for place in sorted(draw(st.sets(st.integers(0, 3), min_size=2))):
        slap, flip = pins.pop(), perhaps()
        places[place] = PlacePins(slap, flip, perhaps(), perhaps() if flip else None)
    return custom_build(Wiring(places, perhaps(), closes_to), draw(any_sizes()), on_pico=False)


OHMS = {Component.PULL: PULL_OHMS, Component.SERIES: SERIES_OHMS, Component.FUSE: 2}
RAILS = {"GND": 0, "3V3": 3.3, "5V": 5.1, "VBUS": 5.1}


class Bench:
    """Builds a wire list as a maker would, and solves it for direct current."""

    WIRE, LED, DRIVER_INPUT, INTERNAL_PULL, LEAK = 0.01, 250, 2700, 33e3, 1e10

    def __init__(self, build):
        self.build = build
        self.links = links(build)

    def volts(self, pressed=(), driven=()):
        """The voltage at every node while those buttons are down and those GPIOs are high."""
        header, wiring = self.build.header, self.build.wiring
        fixed = dict(RAILS)
        fixed |= {header.gpio(gpio).name: 3.3 for gpio in driven}  # the others float, as at boot
        paths = [
            (self.node(link.start), self.node(link.end), OHMS.get(link.what, self.WIRE))
            for link in self.links
            if link.what is not Component.FILTER
        ]
        idle = "3V3" if wiring.closes_to is Rail.GROUND else "GND"
        paths += [(header.gpio(g).name, idle, self.INTERNAL_PULL) for g in wiring.buttons.values()]
        if not self.build.on_pico:
            paths += [("GPIO2", "3V3", 1800), ("GPIO3", "3V3", 1800)]
        paths += [(Lug(name, "NO"), Lug(name, "COM"), self.WIRE) for name in pressed]
        for name in map(name_of, wiring.lamps):
            paths.append((Lug(name, "LED +"), Lug(name, "LED −"), self.LED))

        # A ULN2803A: pins 1 to 8 are inputs, 9 is ground, and 18 down to 11 are outputs.
        ground = self.node(Hole("e", DRIVER_ROW + 8))
        rows = range(DRIVER_ROW, DRIVER_ROW + 8)
        paths += [(self.node(Hole("e", row)), ground, self.DRIVER_INPUT) for row in rows]
        before = self._solve(paths, fixed)
        on = [row for row in rows if before[self.node(Hole("e", row))] > 2.4]
        return self._solve(paths + [(self.node(Hole("f", row)), ground, 1) for row in on], fixed)

    @staticmethod
    def node(end):
        if isinstance(end, Hole):
            return end.row, end.column in "abcde"
        return end.name if isinstance(end, Pin) else end

    def _solve(self, paths, fixed):
        index = defaultdict(itertools.count().__next__)
        numbered = [(index[a], index[b], 1 / ohms) for a, b, ohms in paths]
        held = {index[name]: volts for name, volts in fixed.items()}
        matrix, known = np.eye(len(index)) / self.LEAK, np.zeros(len(index))
        for a, b, conductance in numbered:
            matrix[[a, b], [a, b]] += conductance
            matrix[[a, b], [b, a]] -= conductance
        for at, volts in held.items():
            matrix[at], known[at] = np.eye(len(index))[at], volts
        return dict(zip(index, np.linalg.solve(matrix, known), strict=True))


def encloses(contour, point):
    x, y = point
    points = points_of(contour)
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in zip(points, (*points[1:], points[0]), strict=True)
    )
    return crossings % 2 == 1


def edge_gap(one, other):
    """The least distance from a corner of either contour to an edge of the other."""

    def corners_to_edges(corners, polygon):
        starts = np.array(polygon)
        edges = np.roll(starts, -1, axis=0) - starts
        offsets = np.array(corners)[:, None] - starts
        along = (offsets * edges).sum(2) / np.maximum((edges * edges).sum(1), 1e-12)
        return np.linalg.norm(offsets - along.clip(0, 1)[..., None] * edges, axis=2).min()

    one, other = points_of(one), points_of(other)
    return min(corners_to_edges(one, other), corners_to_edges(other, one))


def box_gap(one, other):
    """How far apart two contours' bounding boxes are. It is negative if they overlap."""
    a, b = bounds(points_of(one)), bounds(points_of(other))
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])


def on_face(panel, point):
    """Where a point in the box lies on a panel's face, or None if it is outside its thickness."""
    x, y, z = point
    if panel.faces is None:
        flat, out = (x, y), z
    else:
        ((along, toward),) = turned([(x, y)], -panel.faces)
        flat, out = (along, z), -toward
    return flat if panel.offset < out < panel.offset + panel.thickness else None


def owners(panels, point):
    """The names of the panels whose wood is at that point in the box."""
    return [
        name
        for name, panel in panels.items()
        if (flat := on_face(panel, point))
        and encloses(panel.outline, flat)
        and not any(encloses(hole, flat) for hole in panel.holes)
    ]


def read_dxf(content):
    return ezdxf.read(io.StringIO(content.decode("cp1252"), newline=None))


def labels(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(text.itertext()).strip() for text in texts]


def meaning(name, content):
    """What a file says to a maker, without what a library's version or a machine's fonts add."""
    if name.endswith(".dxf"):
        document = read_dxf(content)
        shapes = [
            (e.dxf.layer, [float(n) for n in (*e.dxf.center, e.dxf.radius)])
            if e.dxftype() == "CIRCLE"
            else (e.dxf.layer, e.closed, [float(n) for xy in e.get_points("xy") for n in xy])
            for e in document.modelspace()
        ]
        return repr((document.units, shapes))
    if name.endswith(".pdf"):
        drawn = re.findall(rb"(?:-?[\d.]+ )+(?:cm|re|[mlc])\b|\([^()]*\) Tj", content)
        return b" ".join(drawn).decode("latin-1")
    if name.endswith("schematic.svg"):
        return repr(labels(content))
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def agree(one, other):
    """The same words, and the same numbers but for rounding in the third decimal place."""
    if one == other:
        return True
    ones, others = (re.split(r"(-?\d*\.?\d+)", text) for text in (one, other))
    return ones[::2] == others[::2] and np.allclose(
        [float(n) for n in ones[1::2]], [float(n) for n in others[1::2]], rtol=0, atol=0.002
    )
