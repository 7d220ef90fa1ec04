"""Smooth shapes at any size, through SDL's SVG reader. It lacks <text>, <use> and clipping."""

from io import BytesIO
from math import cos, pi, sin

import pygame
from pygame import Surface


def render(shapes: str, size: tuple[int, int], scale: float, degrees: float = 0) -> Surface:
    """Draw shapes whose origin is the picture's centre, scaled and then turned clockwise."""
    width, height = max(size[0], 1), max(size[1], 1)
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        '<g stroke-linejoin="round" stroke-linecap="round">'
        f"{moved(shapes, width / 2, height / 2, scale, degrees)}</g></svg>"
    )
    loaded = pygame.image.load(BytesIO(document.encode()), "svg")
    # The reader's byte order is not the canvas's, and would miss the fast blitters.
    return loaded.convert(blank((1, 1)))


def blank(size: tuple[int, int]) -> Surface:
    return Surface((max(size[0], 1), max(size[1], 1)), pygame.SRCALPHA)


def moved(shapes: str, x: float = 0, y: float = 0, scale: float = 1, degrees: float = 0) -> str:
    change = f"translate({x:.3f} {y:.3f}) rotate({degrees:.3f}) scale({scale:.5f})"
    return f'<g transform="{change}">{shapes}</g>'


def mirrored(shapes: str) -> str:
    """The shapes, and their reflection left to right."""
    return f'{shapes}<g transform="scale(-1 1)">{shapes}</g>'


def path(outline: str, fill: str = "none", stroke: str = "none", width: float = 0) -> str:
    return f'<path d="{outline}" {_paint(fill, stroke, width)}/>'


def line(outline: str, stroke: str, width: float) -> str:
    return path(outline, "none", stroke, width)


def disc(
    x: float, y: float, radius: float, fill: str, stroke: str = "none", width: float = 0
) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" {_paint(fill, stroke, width)}/>'


def oval(x: float, y: float, across: float, down: float, fill: str) -> str:
    """`across` and `down` are its two radii."""
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" {_paint(fill, "none", 0)}/>'


def box(
    size: tuple[float, float], radius: float, fill: str, stroke: str = "none", width: float = 0
) -> str:
    """A rounded rectangle about the origin."""
    across, down = size
    where = f'x="{-across / 2}" y="{-down / 2}" width="{across}" height="{down}" rx="{radius}"'
    return f"<rect {where} {_paint(fill, stroke, width)}/>"


def star(points: int, outer: float, inner: float) -> str:
    """The outline of a star with one point straight up."""
    corners = (
        (inner if corner % 2 else outer, corner * pi / points) for corner in range(2 * points)
    )
    return "M" + " ".join(f"{r * sin(a):.2f} {-r * cos(a):.2f}" for r, a in corners) + "Z"


def _paint(fill: str, stroke: str, width: float) -> str:
    paint = f'stroke-width="{width}"'
    for part, colour in (("fill", fill), ("stroke", stroke)):
        paint += f' {part}="{colour[:7]}"'
        if colour[7:]:
            paint += f' {part}-opacity="{int(colour[7:], 16) / 255:.3f}"'
    return paint
