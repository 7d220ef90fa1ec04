"""Draws solids as seen from one side: flat colours, with a line wherever two faces meet."""

import io
from collections.abc import Iterator, Sequence
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont
from shapely import get_coordinates, orient_polygons

from slaptable.kit.box.assembly import Viewpoint
from slaptable.kit.box.geometry import Prism, Solid
from slaptable.kit.box.solids import GLASS
from slaptable.kit.draw.svg import COLOURS, INK

Array = NDArray[np.float64]

WIDTH, LABELS, BORDER, HEADING = 1300, 290, 24, 64
_FILLS = {**COLOURS, "wood": "#ecd3a5", "steel": "#c9ced4", "black": "#45494f", GLASS: "#7fb8d8"}
_SHADES = (1, 0.86, 0.72)  # of faces toward z, y and x
_PAPER, _LINE, _PALE_LINE, _FIRST_FILL = range(4)


class Face(NamedTuple):
    rings: list[Array]  # in pixels, with the distance toward the eye; the first is the outline
    marks: list[Array]
    normal: Array  # in the box
    surface: int  # the facets of one curve share this, so that no line parts them


def _palette() -> list[int]:
    colours = [ImageColor.getrgb(colour) for colour in ("white", INK, "#8a9099")]
    for fill in map(ImageColor.getrgb, _FILLS.values()):
        for fade in (0, 0.6):
            for shade in _SHADES:
                red, green, blue = (round(shade * n * (1 - fade) + 255 * fade) for n in fill)
                colours.append((red, green, blue))
    return [channel for colour in colours for channel in colour]


def _in_box(flat: Array, height: float, axis: int) -> Array:
    return np.insert(flat, axis, height, axis=1)


def _faces(prism: Prism, camera: Array) -> Iterator[Face]:
    """Those that are toward the eye."""
    shape, axis = orient_polygons(prism.shape), prism.axis
    rings = [get_coordinates(ring) for ring in (shape.exterior, *shape.interiors)]
    sees_low = camera[2, axis] < 0
    end = prism.low if sees_low else prism.high
    marks = [get_coordinates(mark) for mark in prism.marks if sees_low == prism.marked_low]
    seen = ([_in_box(line, end, axis) @ camera.T for line in lines] for lines in (rings, marks))
    yield Face(next(seen), next(seen), np.eye(3)[axis], 0)
    surface = 0
    for ring in rings:
        low, high = (_in_box(ring, end, axis) @ camera.T for end in (prism.low, prism.high))
        edges = np.diff(ring, axis=0)
        normals = _in_box(edges[:, ::-1] * (1, -1) / np.hypot(*edges.T)[:, None], 0, axis)
        is_corner = (normals * np.roll(normals, 1, axis=0)).sum(axis=1) < 0.8
        surfaces = surface + 1 + np.cumsum(is_corner) % max(is_corner.sum(), 1)
        surface = surfaces.max()
        for n in np.flatnonzero(normals @ camera[2] > 1e-9):
            yield Face(
                [np.array([low[n], low[n + 1], high[n + 1], high[n]])], [], normals[n], surfaces[n]
            )


class _Canvas:
    """Keeps, for each pixel, the nearest face so far."""

    def __init__(self, camera: Array, corner: Array, size: tuple[int, int]) -> None:
        self.camera, self.corner = camera, corner
        self.depth = np.full(size[::-1], -np.inf, np.float32)
        self.surface = np.zeros(size[::-1], np.int32)
        self.colour = np.zeros(size[::-1], np.uint8)
        self.solid = np.full(size[::-1], -1, np.int16)
        self._surfaces = 1

    def add(self, prism: Prism, solid: int, *, pale: bool) -> None:
        fill = _FIRST_FILL + len(_SHADES) * (2 * [*_FILLS].index(prism.colour) + pale)
        faces = list(_faces(prism, self.camera))
        for face in faces:
            shade = 2 - int(np.abs(face.normal).argmax())
            self._paint(face, solid, fill + shade, _LINE + pale, prism.colour == GLASS)
        self._surfaces += 1 + max(face.surface for face in faces)

    def _paint(self, face: Face, solid: int, fill: int, ink: int, see_through: bool) -> None:
        outline = face.rings[0] - self.corner
        (left, top), (right, bottom) = (
            outline[:, :2].min(0).astype(int),
            outline[:, :2].max(0).astype(int) + 2,
        )
        mask = Image.new("L", (right - left, bottom - top))
        pen, origin = ImageDraw.Draw(mask), np.add(self.corner[:2], (left, top))
        for index, ring in enumerate(face.rings):
            points = (ring[:, :2] - origin).ravel().tolist()
            if see_through:
                pen.line(points, fill, 3)
            else:
                pen.polygon(points, 0 if index else fill, fill)
        for mark in face.marks:
            pen.line((mark[:, :2] - origin).ravel().tolist(), ink, 2)
        colours, window = np.asarray(mask), np.s_[top:bottom, left:right]
        # Depth is linear across a face, and is kept within it where a pixel overhangs.
        across, down, toward = self.camera @ face.normal
        xs = (np.arange(left, right) - outline[0, 0]) * (across / toward)
        ys = (np.arange(top, bottom) - outline[0, 1]) * (down / toward) - outline[0, 2]
        depth = -xs.astype(np.float32) - ys.astype(np.float32)[:, None]
        depth = depth.clip(outline[:, 2].min(), outline[:, 2].max())
        depth -= face.surface > 0  # so that a hidden edge does not fray the face over it
        wins = (colours > 0) & (depth > self.depth[window])
        np.copyto(self.depth[window], depth, "same_kind", wins)
        np.copyto(self.colour[window], colours, where=wins)
        self.solid[window][wins] = solid
        if not see_through:
            self.surface[window][wins] = self._surfaces + face.surface

    def image(self, pale_solids: int) -> Image.Image:
        pixels = self.colour.copy()
        for axis in (0, 1):
            edge = self.surface != np.roll(self.surface, 1, axis)
            is_new = np.maximum(self.solid, np.roll(self.solid, 1, axis))[edge] >= pale_solids
            pixels[edge] = np.where(is_new, _LINE, _PALE_LINE)
        image = Image.fromarray(pixels)
        image.putpalette(_palette())
        return image


def picture(
    title: str,
    view: Viewpoint,
    solids: Sequence[Solid],
    pale: Sequence[Solid] = (),
    *,
    named: bool = True,
) -> bytes:
    """A PNG. The solids are named in the margin; the pale ones are only there to place them."""
    turn, tilt = radians(view.round), radians(view.up)
    right = np.array([cos(turn), sin(turn), 0])
    toward = np.array([sin(turn) * cos(tilt), -cos(turn) * cos(tilt), sin(tilt)])
    camera, every = np.array([right, np.cross(right, toward), toward]), [*pale, *solids]
    points = [
        _in_box(get_coordinates(prism.shape.exterior), end, prism.axis) @ camera.T
        for solid in every
        for prism in solid.prisms
        for end in (prism.low, prism.high)
    ]
    low, high = np.vstack(points).min(0), np.vstack(points).max(0)
    scale = (WIDTH - 2 * BORDER - LABELS * named) / (high - low)[0]
    size = WIDTH, round(scale * (high - low)[1]) + HEADING + BORDER
    canvas = _Canvas(scale * camera, scale * low - (BORDER, HEADING, 0), size)
    for index, solid in enumerate(every):
        for prism in solid.prisms:
            canvas.add(prism, index, pale=index < len(pale))
    image = canvas.image(len(pale))
    pen = ImageDraw.Draw(image)
    pen.text((BORDER, 16), title, _LINE, ImageFont.load_default(30))
    if named:
        _name(pen, canvas, dict(enumerate(solids, start=len(pale))))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _name(pen: ImageDraw.ImageDraw, canvas: _Canvas, solids: dict[int, Solid]) -> None:
    """One line to each kind of part, ending on the part that shows best near the margin."""
    shown = canvas.solid[::3, ::3]
    spots: dict[str, tuple[int, int, int]] = {}
    for index, solid in solids.items():
        ys, xs = np.nonzero(shown == index)
        words = f"{solid.size} {solid.name.lower() if solid.size else solid.name}".strip()
        if len(xs):
            middle = np.hypot(xs - np.quantile(xs, 0.85), ys - ys.mean()).argmin()
            spot = len(xs) * (1 + xs[middle]), 3 * int(ys[middle]), 3 * int(xs[middle])
            spots[words] = max(spots.get(words, spot), spot)
    font, row, margin = ImageFont.load_default(22), 0, WIDTH - LABELS
    ordered = sorted(spots.items(), key=lambda item: item[1][1])
    for n, (words, (_, y, x)) in enumerate(ordered):
        row = min(max(y, row + 32), canvas.solid.shape[0] - 32 * (len(ordered) - n))
        pen.line([(x, y), (margin - 16, y), (margin + 6, row)], _LINE)
        pen.ellipse((x - 5, y - 5, x + 5, y + 5), _LINE, _PAPER, 2)
        pen.text((margin + 14, row), words.replace("×", "x"), _LINE, font, "lm")
