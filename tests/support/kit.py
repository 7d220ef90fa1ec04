"""Measuring instruments for the kit's tests: solids in another library, and a file comparer."""

import atexit
import io
import re
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

import ezdxf
import numpy as np
from hypothesis import strategies as st
from manifold3d import CrossSection, Manifold, OpType
from shapely import MultiPoint, get_coordinates, union_all

from slaptable.kit.builds import custom_build
from slaptable.kit.sizes import Sizes
from slaptable.wiring.model import PI_FREE_PINS, PlacePins, Rail, Wiring

FAR = 500


def _extruded(shape, low, high, axis):
    rings = [get_coordinates(ring)[:-1] for ring in (shape.exterior, *shape.interiors)]
    axes = np.insert(np.eye(3, 4)[:2], axis, [0, 0, 1, low], axis=0)
    return CrossSection.even_odd(rings).extrude(high - low).transform(axes)


def joined(bodies):
    return Manifold.batch_boolean(list(bodies), OpType.Add)


@cache
def bodies(solid):
    return [_extruded(p.shape, p.low, p.high, p.axis) for p in solid.prisms]


atexit.register(bodies.cache_clear)  # or manifold3d reports them as leaked


def bounds(solid):
    """Its low corner and its high one."""
    boxes = np.array([body.bounding_box() for body in bodies(solid)])
    return boxes[:, :3].min(0), boxes[:, 3:].max(0)


def way_in(solid):
    """All the room that it passes through on its way from far outside."""
    for prism in solid.prisms:
        step = FAR * solid.comes_from[prism.axis]
        shape, aside = prism.shape, FAR * np.delete(solid.comes_from, prism.axis)
        if aside.any():
            rings = (get_coordinates(ring) for ring in (shape.exterior, *shape.interiors))
            edges = (edge for ring in rings for edge in pairwise(ring))
            strips = [MultiPoint([a, b, a + aside, b + aside]).convex_hull for a, b in edges]
            shape = union_all([shape, *(strip for strip in strips if strip.area)])
        yield _extruded(shape, prism.low + min(step, 0), prism.high + max(step, 0), prism.axis)


def overlapping(some, solids):
    """The names of the solids that share any volume with some bodies."""
    owned = [(solid.name, body) for solid in solids for body in bodies(solid)]
    boxes = np.array([body.bounding_box() for _, body in owned]).reshape(-1, 6)
    names = set()
    for body in some:
        low, high = np.reshape(body.bounding_box(), (2, 3))
        near = ((boxes[:, :3] < high - 0.01) & (boxes[:, 3:] > low + 0.01)).all(axis=1)
        names |= {owned[n][0] for n in np.flatnonzero(near) if (body ^ owned[n][1]).volume() > 0.1}
    return names


@st.composite
def any_wired_build(draw):
    on_pico = draw(st.booleans())
    places = sorted(draw(st.sets(st.integers(0, 3), min_size=2)))
    first = draw(st.integers(0, 15))
    pins = draw(st.permutations(range(23) if on_pico else (3, *PI_FREE_PINS)))
    buttons = [pin for pin in pins if first <= pin < first + 8] if on_pico else pins[:8]
    others = [pin for pin in pins if pin not in buttons]

    def perhaps(free):
        return free.pop() if draw(st.booleans()) else None

    wired = {}
    for place in places:
        slap, flip = buttons.pop(), perhaps(buttons)
        wired[place] = PlacePins(
            slap, flip, perhaps(others), None if flip is None else perhaps(others)
        )
    wiring = Wiring(wired, perhaps(others))
    if not on_pico and not {2, 3} & {*wiring.buttons.values()}:
        wiring = Wiring(wired, wiring.menu, draw(st.sampled_from(Rail)))
    sizes = draw(st.sampled_from([Sizes(), Sizes(screen=None)]))
    return custom_build(wiring, sizes, on_pico=on_pico)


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
