"""The lid on paper, at true size, for a maker with a drill."""

import io
import math
from collections.abc import Iterable

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from shapely import LineString, get_coordinates

from slaptable.kit.box.geometry import Xy, rectangle
from slaptable.kit.box.layout import BoxLayout
from slaptable.kit.box.panels import RoundHole, lid
from slaptable.kit.box.sight import window

PAGE = 279, 210  # as long as Letter and as wide as A4, so it fits both
TILE, CORNER = (245, 155), (17, 32)
BORDER, GRID, RULER = 5, 50, 100


def drilling_template(layout: BoxLayout) -> bytes:
    file = io.BytesIO()
    pdf = Canvas(file, (PAGE[0] * mm, PAGE[1] * mm), invariant=True, pageCompression=0)
    pdf.setTitle(f"{layout.build.title}: drilling template")
    pdf.setViewerPreference("PrintScaling", "None")
    columns, rows = (
        math.ceil((n + 2 * BORDER) / tile) for n, tile in zip(layout.lid, TILE, strict=True)
    )
    pdf.beginForm("lid", -1000, -1000, 1000, 1000)
    _lid(pdf, layout)
    pdf.endForm()
    for row in range(rows):
        for column in range(columns):
            pdf.scale(mm, mm)
            _margins(pdf, f"row {row + 1} of {rows}, column {column + 1} of {columns}")
            frame = pdf.beginPath()
            frame.rect(*CORNER, *TILE)
            pdf.clipPath(frame)
            across = BORDER + layout.lid[0] / 2 - column * TILE[0]
            up = (row + 1 - rows / 2) * TILE[1]
            pdf.translate(CORNER[0] + across, CORNER[1] + up)
            pdf.doForm("lid")
            pdf.showPage()
    pdf.save()
    return file.getvalue()


def _stroke(
    pdf: Canvas, line: LineString | Iterable[Xy], width: float = 0.3, grey: float = 0
) -> None:
    first, *rest = get_coordinates(LineString(line)).round(2).tolist()
    pdf.setLineWidth(width)
    pdf.setStrokeGray(grey)
    path = pdf.beginPath()
    path.moveTo(*first)
    for point in rest:
        path.lineTo(*point)
    pdf.drawPath(path)


def _margins(pdf: Canvas, position: str) -> None:
    left = CORNER[0]
    pdf.setFont("Helvetica-Bold", 4.5)
    pdf.drawString(left, CORNER[1] + TILE[1] + 4, f"Lid: {position}")
    pdf.setFont("Helvetica", 3.5)
    advice = "Cut along the frame and tape the pages edge to edge. Drill only at the crosses."
    pdf.drawString(left, 25, f"Print at 100 %. {advice}")
    pdf.drawString(left + RULER + 4, 16, f"This line must measure {RULER} mm.")
    _stroke(pdf, [(left, 16), (left + RULER, 16)])
    for x in range(left, left + RULER + 1, 10):
        _stroke(pdf, [(x, 16), (x, 19)])


def _lid(pdf: Canvas, layout: BoxLayout) -> None:
    pdf.setFont("Helvetica", 3.5)
    reach = GRID * math.ceil(max(layout.lid) / 2 / GRID)
    for at in range(-reach, reach + 1, GRID):
        _stroke(pdf, [(at, -reach), (at, reach)], 0.1, 0.75)
        _stroke(pdf, [(-reach, at), (reach, at)], 0.1, 0.75)
    panel, thickness = lid(layout), layout.build.sizes.thickness
    _stroke(pdf, panel.outline.exterior, 0.5)
    for _, along, middle, start, end in layout.uprights:
        band = rectangle(((start + end) / 2, middle), end - start, thickness).exterior
        _stroke(pdf, [(y, x) if along else (x, y) for x, y in band.coords], 0.3, 0.6)
    for stroke in panel.engraving:
        _stroke(pdf, stroke, 0.4, 0.4)
    if screen := layout.build.screen:
        _stroke(pdf, window(layout, screen).exterior, 0.5)
        pdf.drawCentredString(-30, 20, "Saw this window out.")
    elif layout.build.is_quick:
        pdf.drawCentredString(0, layout.lid[1] / 2 - 10, "This edge faces the screen.")
    for hole in panel.holes:
        _hole(pdf, hole)


def _hole(pdf: Canvas, hole: RoundHole) -> None:
    x, y = hole.centre
    _stroke(pdf, [(x - 5, y), (x + 5, y)], 0.15)
    _stroke(pdf, [(x, y - 5), (x, y + 5)], 0.15)
    pdf.setLineWidth(0.4)
    pdf.circle(x, y, hole.diameter / 2)
    pdf.drawCentredString(x, y + math.copysign(7.5, -y) - 1.2, f"{hole.diameter:g} mm")
