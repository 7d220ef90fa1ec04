"""The top panel on paper, at true size, for a maker with a drill and a saw."""

import io
import math

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from slaptable.kit.geometry import Circle, Point, Points, closed, rectangle
from slaptable.kit.layout import BoxLayout
from slaptable.kit.panels import cover_bolts, panels, window

PAGE = 210, 279  # as wide as A4 and as tall as Letter, so it fits both
TILE, CORNER = (180, 225), (15, 32)
BORDER, GRID, RULER = 10, 50, 100


def drilling_template(layout: BoxLayout) -> bytes:
    file = io.BytesIO()
    pdf = Canvas(file, (PAGE[0] * mm, PAGE[1] * mm), invariant=True, pageCompression=0)
    pdf.setTitle(f"{layout.build.title}: drilling template")
    pdf.setViewerPreference("PrintScaling", "None")
    width, depth = (length + 2 * BORDER for length in layout.outside)
    columns, rows = math.ceil(width / TILE[0]), math.ceil(depth / TILE[1])
    for row in range(rows):
        for column in range(columns):
            pdf.scale(mm, mm)
            _margins(pdf, f"row {row + 1} of {rows}, column {column + 1} of {columns}")
            middle = width / 2 - column * TILE[0], (row + 1) * TILE[1] - depth / 2
            _tile(pdf, layout, middle)
            pdf.showPage()
    pdf.save()
    return file.getvalue()


def _stroke(pdf: Canvas, points: Points, width: float = 0.3, grey: float = 0) -> None:
    pdf.setLineWidth(width)
    pdf.setStrokeGray(grey)
    path = pdf.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    pdf.drawPath(path)


def _margins(pdf: Canvas, position: str) -> None:
    left = CORNER[0]
    pdf.setFont("Helvetica-Bold", 4.5)
    pdf.drawString(left, CORNER[1] + TILE[1] + 4, f"Top panel: {position}")
    pdf.setFont("Helvetica", 3.5)
    pdf.drawString(left, 25, "Print at 100 %. Cut along the frame and tape the pages edge to edge.")
    pdf.drawString(left + RULER + 4, 16, f"This line must measure {RULER} mm.")
    _stroke(pdf, ((left, 16), (left + RULER, 16)))
    for x in range(left, left + RULER + 1, 10):
        _stroke(pdf, ((x, 16), (x, 19)))


def _tile(pdf: Canvas, layout: BoxLayout, middle: Point) -> None:
    """Draw the whole panel with its middle there, and let the frame cut off the rest."""
    frame = pdf.beginPath()
    frame.rect(*CORNER, *TILE)
    pdf.setLineWidth(0.6)
    pdf.clipPath(frame)
    pdf.translate(CORNER[0] + middle[0], CORNER[1] + middle[1])
    reach = GRID * math.ceil(max(layout.outside) / 2 / GRID)
    for at in range(-reach, reach + 1, GRID):
        _stroke(pdf, ((at, -reach), (at, reach)), 0.1, 0.75)
        _stroke(pdf, ((-reach, at), (reach, at)), 0.1, 0.75)
    top = panels(layout)["top"]
    _stroke(pdf, closed(top.outline), 0.5)
    _stroke(pdf, closed(rectangle((0, 0), *(2 * n for n in layout.inside))), 0.3, 0.6)
    pdf.drawString(
        10 - layout.inside[0], layout.inside[1] - 6, "The walls stand outside this line."
    )
    for stroke in top.engraving:
        _stroke(pdf, stroke, 0.4, 0.5)
    holes = [Circle(mount.centre, mount.hole) for mount in layout.mounts.values()]
    if screen := layout.build.screen:
        _stroke(pdf, closed(window(screen)), 0.5)
        pdf.drawCentredString(0, 20, "Saw this window out.")
        holes += cover_bolts(screen)
    for hole in holes:
        _hole(pdf, hole)


def _hole(pdf: Canvas, hole: Circle) -> None:
    x, y = hole.centre
    _stroke(pdf, ((x - 5, y), (x + 5, y)), 0.15)
    _stroke(pdf, ((x, y - 5), (x, y + 5)), 0.15)
    pdf.setLineWidth(0.4)
    pdf.circle(x, y, hole.diameter / 2)
    pdf.drawCentredString(x, y - 8.5, f"{hole.diameter:g} mm")
