"""The felt, and the rounded panels that lie on it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import hypot
from random import Random

import pygame
from pygame import Surface, Vector2
from pygame.typing import ColorLike

from slaptable.ui.draw import vector
from slaptable.ui.draw.cache import PICTURES
from slaptable.ui.draw.palette import FELT, FELT_EDGE, PANEL, Colour, mix

_GLOW_GRID, _SHADES = 24, 96
_BAND = 48  # pixels
_TILE = 96  # pixels, of the felt's grain


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int]) -> Surface:
    """Felt under a lamp, with the faint rays of a sun woven into it."""
    felt, (x, y) = Surface(size, depth=32), (size[0] // 2, size[1] // 2)
    quarter = _felt_quarter((size[0] - x, size[1] - y))
    for left, up in product((True, False), repeat=2):
        at = x - left * quarter.width, y - up * quarter.height
        felt.blit(pygame.transform.flip(quarter, left, up), at)
    grain_tile = _coloured(Random(0).randbytes(_TILE**2), _TILE, [(n % 6,) * 3 for n in range(256)])
    for x in range(0, size[0], _TILE):
        for y in range(0, size[1], _TILE):
            felt.blit(grain_tile, (x, y), special_flags=pygame.BLEND_RGB_ADD)
    return felt


def _felt_quarter(size: tuple[int, int]) -> Surface:
    """Right of the middle, and below it."""
    steps = product(range(_GLOW_GRID), repeat=2)
    shades = bytes(min(round(hypot(*at) / _GLOW_GRID / 1.33 * _SHADES), _SHADES) for at in steps)
    outs = (shade / _SHADES for shade in range(_SHADES + 1))
    ramp = [mix(FELT, FELT_EDGE, out * out * (3 - 2 * out)) for out in outs]
    quarter = pygame.transform.smoothscale(_coloured(shades, _GLOW_GRID, ramp), size)
    rays, reach = Surface(size, depth=32), Vector2(2 * hypot(*size), 0)
    for degrees in range(0, 91, 15):  # too faint to need smooth edges
        edges = [reach.rotate(degrees + side) for side in (-3.7, 3.7)]
        pygame.draw.polygon(rays, (4, 5, 6), [(0, 0), *edges])
    quarter.blit(rays, special_flags=pygame.BLEND_RGB_ADD)
    return quarter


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


def panel_in_bands(
    size: tuple[int, int], radius: int, fill: Colour, edge: Colour | None, edge_px: int
) -> list[tuple[Surface, int]]:
    """Each piece with its top. A tall panel repeats one band, which is quick to make and small."""
    (width, height), cap = size, max(radius, edge_px)
    if height <= 2 * (cap + _BAND):
        return [(panel(size, radius, fill, edge, edge_px), 0)]
    short = panel((width, 2 * cap + _BAND), radius, fill, edge, edge_px)
    tops = range(cap, height - cap, _BAND)
    return [
        (_strip(short, 0, cap), 0),
        *((_strip(short, cap, min(_BAND, height - cap - top)), top) for top in tops),
        (_strip(short, cap + _BAND, cap), height - cap),
    ]


@PICTURES.keep
def _strip(picture: Surface, top: int, height: int) -> Surface:
    return picture.subsurface(0, top, picture.width, height)


@PICTURES.keep
def _corners(radius: int, fill: Colour, edge: Colour | None, edge_px: int) -> Surface:
    side = 2 * radius + 1
    inset = edge_px if edge else 0
    shape = vector.box((side - inset,) * 2, radius - inset / 2, fill, edge or "none", inset)
    return vector.render(shape, (side, side), 1)
