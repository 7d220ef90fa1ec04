"""The files for the laser, at true size.

A service gets one DXF a part, at its finished size and with nothing but closed cuts. Engraving,
and sheets nested for one's own laser with the beam's width allowed for, are SVG.
"""

import io
from collections.abc import Iterable
from typing import cast

import ezdxf
from ezdxf.filemanagement import new as new_dxf
from ezdxf.units import MM
from shapely import LineString, Polygon, get_coordinates

from slaptable.kit.box.geometry import Xy, extent, grown
from slaptable.kit.box.panels import Panel
from slaptable.kit.box.sheets import CuttingSheet
from slaptable.kit.draw.svg import Svg
from slaptable.kit.sizes import Sizes

CUT, ENGRAVE, GUIDE = "#ff0000", "#0000ff", "#c0c0c0"

# No clock or GUID in the files, so that the same design gives the same bytes.
ezdxf.options.write_fixed_meta_data_for_testing = True  # type: ignore[attr-defined]


def _points(line: LineString) -> list[Xy]:
    return [(x, y) for x, y in (get_coordinates(line).round(3) + 0.0).tolist()]


def _rings(outline: Polygon) -> list[list[Xy]]:
    """Holes first, as the part falls free with the last cut."""
    outline = cast(Polygon, outline.normalize())
    return [_points(ring)[:-1] for ring in (*outline.interiors, outline.exterior)]


def part_dxf(part: Panel) -> bytes:
    document = new_dxf("R2000", units=MM)
    space = document.modelspace()
    for (x, y), diameter in part.holes:
        space.add_circle((round(x, 3), round(y, 3)), diameter / 2)
    for ring in _rings(part.outline):
        space.add_lwpolyline(ring, close=True)
    text = io.StringIO()
    document.write(text)
    return document.encode(text.getvalue())


def _plan(title: str, size: Xy, parts: Iterable[Panel], cut: str, kerf: float = 0) -> bytes:
    svg = Svg(title, *size, unit="mm")

    def y_down(points: list[Xy]) -> list[Xy]:
        return [(x, size[1] - y) for x, y in points]

    for part in parts:
        for stroke in part.engraving:
            svg.line(y_down(_points(stroke)), ENGRAVE, 0.2)
        for centre, diameter in part.holes:
            ((x, y),) = y_down([centre])
            svg.circle(x, y, (diameter - kerf) / 2, "none", stroke=cut, stroke_width=0.2)
        for ring in _rings(grown(part.outline, kerf / 2, join_style="mitre")):
            svg.polygon(y_down(ring), "none", stroke=cut, stroke_width=0.2)
    return svg.to_bytes()


def engraving_svg(part: Panel) -> bytes:
    title = f"{part.name}: engrave the blue lines. The grey ones only show where the part lies."
    return _plan(title, extent(part.outline), [part], GUIDE)


def sheet_svg(sheet: CuttingSheet, sizes: Sizes) -> bytes:
    title = f"{sheet.material}, kerf {sizes.kerf:g} mm. Engrave blue, then cut red."
    return _plan(title, (sizes.bed.width, sizes.bed.height), sheet.placed, CUT, sizes.kerf)
