"""The one layout system. Every screen is laid out on a `Sheet`, in units that scale with it.

A sheet collects sprites, turned to face one side of the table. The `Stage` paints them.
"""

from collections.abc import Sequence

import pygame
from pygame import FRect, Rect, Surface
from pygame.typing import Point

from slaptable.ui.draw import shapes, vector
from slaptable.ui.draw.cache import PICTURES
from slaptable.ui.draw.palette import INK, LINE, PANEL, Colour
from slaptable.ui.draw.text import paragraph, text
from slaptable.wiring.places import Side

Sprite = tuple[Surface, tuple[int, int]]
Area = FRect | tuple[float, float, float, float]  # left, top, width and height, in units
_kept_drawing = PICTURES.keep(vector.render)


@PICTURES.keep
def turned(picture: Surface, side: Side) -> Surface:
    """The picture, the right way up for whoever sits at that side."""
    return pygame.transform.rotate(picture, -side)


class Sheet:
    """A part of the canvas as one side sees it, measured in units from its own top left."""

    def __init__(
        self,
        bounds: Rect,
        side: Side = Side.BOTTOM,
        unit: float = 1,
        sprites: list[Sprite] | None = None,
    ) -> None:
        self.bounds, self.side, self.unit = bounds, side, unit
        self._pixels = bounds.size[::-1] if side % 180 else bounds.size
        self.width, self.height = self._pixels[0] / unit, self._pixels[1] / unit
        self.middle = self.width / 2, self.height / 2
        self.sprites = [] if sprites is None else sprites

    @property
    def whole(self) -> FRect:
        return FRect(0, 0, self.width, self.height)

    def px(self, units: float) -> int:
        return max(round(units * self.unit), 1)

    def point(self, at: Point) -> tuple[int, int]:
        """Where a point lies on the canvas."""
        return self._to_canvas(round(at[0] * self.unit), round(at[1] * self.unit))

    def rect(self, area: Area) -> Rect:
        unit, (left, top, width, height) = self.unit, area
        left, top = round(left * unit), round(top * unit)
        width, height = round(width * unit), round(height * unit)
        x, y = self._to_canvas(left, top)
        far_x, far_y = self._to_canvas(left + width, top + height)
        return Rect(min(x, far_x), min(y, far_y), abs(far_x - x), abs(far_y - y))

    def part(self, area: Area) -> "Sheet":
        """A sheet for an area within this one. What is put on it is put on this one."""
        return Sheet(self.rect(area), self.side, self.unit, self.sprites)

    def scaled(self, least: tuple[float, float]) -> "Sheet":
        """The same sheet, measured in the largest unit that makes it at least this big."""
        unit = min(self._pixels[0] / least[0], self._pixels[1] / least[1])
        return Sheet(self.bounds, self.side, unit, self.sprites)

    def put(self, picture: Surface, at: Point, align: float = 0.5, drop: float = 0.5) -> float:
        """Returns its width. `align` 0 puts its left edge at the point, and `drop` 0 its top."""
        width, height = picture.width / self.unit, picture.height / self.unit
        centre = self.point((at[0] + (0.5 - align) * width, at[1] + (0.5 - drop) * height))
        self.sprites.append(centred(turned(picture, self.side) if self.side else picture, centre))
        return width

    def write(
        self,
        words: str,
        size: float,
        at: Point,
        colour: Colour = INK,
        *,
        bold: bool = False,
        align: float = 0.5,
        drop: float = 0.5,
        within: float | None = None,
    ) -> float:
        room = None if within is None else self.px(within)
        line = text(words, self.px(size), colour, bold, room) if words else None
        return self.put(line, at, align, drop) if line else 0

    def write_block(
        self,
        words: str,
        size: float,
        area: Area,
        colour: Colour = INK,
        *,
        bold: bool = False,
        align: float = 0.5,
        drop: float = 0.5,
    ) -> float:
        """Wrapped text. Returns its height."""
        left, top, width, height = area
        within = self.px(width), self.px(height)
        block = paragraph(words, self.px(size), within, colour, bold, align)
        self.put(block, (left + align * width, top + drop * height), align, drop)
        return block.height / self.unit

    def panel(
        self,
        area: Area,
        radius: float,
        fill: Colour = PANEL,
        edge: Colour | None = None,
        edge_width: float = 2,
    ) -> None:
        rect = self.rect(area)
        bands = shapes.panel_in_bands(rect.size, self.px(radius), fill, edge, self.px(edge_width))
        self.sprites += [(band, (rect.x, rect.y + top)) for band, top in bands]

    def bar(self, track: FRect, share: float, colour: Colour, track_colour: Colour = LINE) -> None:
        """A track, filled from the left."""
        self.panel(track, 0, track_colour)
        if share:
            self.panel(track.move_to(w=track.w * share), 0, colour)

    def lines(
        self, lines: Sequence[tuple[Sequence[Point], Colour]], width: float, dots: float = 0
    ) -> None:
        """Smooth lines through points on this sheet. `dots` is the radius of one at each point."""
        shapes = ""
        for points, colour in lines:
            outline = "M" + " ".join(f"{point[0]:.1f} {point[1]:.1f}" for point in points)
            shapes += vector.line(outline, colour, width)
            shapes += "".join(vector.disc(p[0], p[1], dots, colour) for p in points if dots)
        margin, (x, y) = 2 * (width + dots), self.middle
        size = self.px(self.width + margin), self.px(self.height + margin)
        self.put(_kept_drawing(vector.moved(shapes, -x, -y), size, self.unit), self.middle)

    def _to_canvas(self, x: int, y: int) -> tuple[int, int]:
        bounds = self.bounds
        if not self.side:
            return bounds.left + x, bounds.top + y
        match self.side:
            case Side.LEFT:
                return bounds.right - y, bounds.top + x
            case Side.TOP:
                return bounds.right - x, bounds.bottom - y
            case _:
                return bounds.left + y, bounds.bottom - x


def centred(picture: Surface, at: Point) -> Sprite:
    return picture, (round(at[0]) - picture.width // 2, round(at[1]) - picture.height // 2)
