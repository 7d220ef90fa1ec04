"""The files for the laser, at true size, with the beam's width allowed for."""

import io
from collections.abc import Iterator

import ezdxf
from ezdxf.filemanagement import new as new_dxf
from ezdxf.math import offset_vertices_2d
from ezdxf.units import MM

from slaptable.kit.draw.svg import Svg
from slaptable.kit.geometry import Circle, Contour, Point, Points, moved
from slaptable.kit.sheets import CuttingSheet

CUT, ENGRAVE = "CUT", "ENGRAVE"
_DXF_RED, _DXF_BLUE = 1, 5

# No clock or GUID in the files, so that the same design gives the same bytes.
ezdxf.options.write_fixed_meta_data_for_testing = True  # type: ignore[attr-defined]


def _cuts(sheet: CuttingSheet, kerf: float) -> Iterator[Contour]:
    """The beam's path: inside each hole, then outside the part, which then falls free."""
    for panel, origin in sheet.placed:
        yield from (_grown(hole, -kerf / 2, origin) for hole in panel.holes)
        yield _grown(panel.outline, kerf / 2, origin)


def _grown(contour: Contour, by: float, origin: Point) -> Contour:
    if isinstance(contour, Circle):
        return Circle(_rounded(moved([contour.centre], origin))[0], contour.diameter + 2 * by)
    grown = offset_vertices_2d(contour, -by, closed=True)
    return _rounded(moved([(vertex.x, vertex.y) for vertex in grown], origin))


def _engraving(sheet: CuttingSheet) -> Iterator[Points]:
    for panel, origin in sheet.placed:
        yield from (_rounded(moved(stroke, origin)) for stroke in panel.engraving)


def _rounded(points: Points) -> Points:
    return tuple((round(x, 3), round(y, 3)) for x, y in points)


def sheet_dxf(sheet: CuttingSheet, kerf: float) -> bytes:
    document = new_dxf("R2000", units=MM)
    document.layers.add(CUT, color=_DXF_RED)
    document.layers.add(ENGRAVE, color=_DXF_BLUE)
    space = document.modelspace()
    for stroke in _engraving(sheet):
        space.add_lwpolyline(stroke, dxfattribs={"layer": ENGRAVE})
    for cut in _cuts(sheet, kerf):
        if isinstance(cut, Circle):
            space.add_circle(cut.centre, round(cut.diameter / 2, 3), dxfattribs={"layer": CUT})
        else:
            space.add_lwpolyline(cut, close=True, dxfattribs={"layer": CUT})
    text = io.StringIO()
    document.write(text)
    return document.encode(text.getvalue())


def sheet_svg(sheet: CuttingSheet, kerf: float) -> bytes:
    width, height = sheet.size
    title = f"{sheet.name}: {sheet.material}, kerf {kerf:g} mm. Cut red, engrave blue."
    svg = Svg(title, width, height, unit="mm")

    def y_down(points: Points) -> Points:
        return tuple((x, height - y) for x, y in points)

    for stroke in _engraving(sheet):
        svg.line(y_down(stroke), "#0000ff", 0.2)
    for cut in _cuts(sheet, kerf):
        if isinstance(cut, Circle):
            ((x, y),) = y_down((cut.centre,))
            svg.circle(x, y, cut.diameter / 2, "none", stroke="#ff0000", stroke_width=0.2)
        else:
            svg.polygon(y_down(cut), "none", stroke="#ff0000", stroke_width=0.2)
    return svg.to_bytes()
