"""The felt, and the rounded panels that lie on it."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot
from random import Random

import pygame
from pygame import Surface
from pygame.typing import ColorLike

from slaptable.ui.draw import vector
from slaptable.ui.draw.cache import PICTURES
from slaptable.ui.draw.palette import FELT, FELT_EDGE, PANEL, Colour, mix

_GLOW_GRID = 48
_TILE = 96  # pixels, of the felt's grain


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int]) -> Surface:
    """Felt under a lamp, with the faint rays of a sun woven into it."""
    middle, steps = (_GLOW_GRID - 1) / 2, range(_GLOW_GRID)
    shades = bytes(
        min(round(hypot(x - middle, y - middle) / middle / 1.35 * 255), 255)
        for x in steps
        for y in steps
    )
    ramp = [mix(FELT, FELT_EDGE, (out := n / 255) * out * (3 - 2 * out)) for n in range(256)]
    felt = pygame.transform.smoothscale(_coloured(shades, _GLOW_GRID, ramp), size)
    reach = hypot(*size)
    rays = "".join(
        vector.moved(vector.path("M0 0L-6.5-100H6.5Z", "#7fb8ff09"), degrees=15 * ray)
        for ray in range(24)
    )
    felt.blit(vector.render(rays, size, reach / 190))
    grain_tile = _coloured(Random(0).randbytes(_TILE**2), _TILE, [(n % 6,) * 3 for n in range(256)])
    for x in range(0, size[0], _TILE):
        for y in range(0, size[1], _TILE):
            felt.blit(grain_tile, (x, y), special_flags=pygame.BLEND_RGB_ADD)
    return felt


def _coloured(indexes: bytes, side: int, palette: Sequence[ColorLike]) -> Surface:
    square = pygame.image.frombytes(indexes, (side, side), "P")
    square.set_palette(list(map(pygame.Color, palette)))
    return square.convert(Surface((1, 1), depth=32))


@PICTURES.keep
def panel(
    size: tuple[int, int],
    radius: int,
    fill: Colour = PANEL,
    edge: Colour | None = None,
    edge_px: int = 2,
) -> Surface:
    """A rounded rectangle. Only its corners are drawn; the rest is stretched from them."""
    picture = vector.blank(size)
    width, height = picture.size
    corner = min(max(radius, edge_px), (width - 1) // 2, (height - 1) // 2)
    source = _corners(corner, fill, edge, edge_px)

    def slices(length: int) -> tuple[tuple[int, int, int, int], ...]:
        middle, last = length - 2 * corner, length - corner
        return (
            (0, corner, 0, corner),
            (corner, 1, corner, middle),
            (corner + 1, corner, last, corner),
        )

    for from_x, from_width, x, to_width in slices(width):
        for from_y, from_height, y, to_height in slices(height):
            part = source.subsurface(from_x, from_y, from_width, from_height)
            target = picture.subsurface(x, y, to_width, to_height)
            if part.size == (1, 1):
                target.fill(part.get_at((0, 0)))
            elif to_width and to_height:
                pygame.transform.scale(part, target.size, target)
    return picture


@PICTURES.keep
def _corners(radius: int, fill: Colour, edge: Colour | None, edge_px: int) -> Surface:
    side = 2 * radius + 1
    inset = edge_px if edge else 0
    shape = vector.box((side - inset,) * 2, radius - inset / 2, fill, edge or "none", inset)
    return vector.render(shape, (side, side), 1)
