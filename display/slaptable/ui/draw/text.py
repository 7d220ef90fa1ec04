"""Lettering in the shipped font. Sizes are in pixels."""

from functools import lru_cache
from importlib.resources import files

import pygame
from pygame import Font, Rect, Surface
from pygame.typing import Point

from slaptable.ui.draw.cache import PICTURES
from slaptable.ui.draw.palette import INK, Colour
from slaptable.ui.draw.vector import blank

LEADING = 1.22
_NO_SUCH_LETTER = "\U0010fffd"
_LEAST_SHRINK = 0.7  # a line that is still too wide is then narrowed
_UNSEEN_SQUEEZE = 0.92  # a line is narrowed this far before another size of font is opened
_SMALLEST_PX = 4


def put(surface: Surface, picture: Surface, **anchor: Point) -> Rect:
    """Blit a picture, placed by any Rect anchor, as in `put(cap, legend, center=(x, y))`."""
    rect = picture.get_rect(**anchor)
    surface.blit(picture, rect)
    return rect


def text_width(words: str, px: int, bold: bool = False) -> int:
    return _font(px, bold).size(_printable(words))[0]


def text(
    words: str, px: int, colour: Colour = INK, bold: bool = False, width: int | None = None
) -> Surface:
    """One line. To fit a width it shrinks somewhat, and then its letters narrow. None is lost."""
    line = _line(words, px, colour, bold)
    return line if width is None or line.width <= width else _fitted(words, px, colour, bold, width)


@PICTURES.keep
def _fitted(words: str, px: int, colour: Colour, bold: bool, width: int) -> Surface:
    if (share := width / _line(words, px, colour, bold).width) < _UNSEEN_SQUEEZE:
        px = int(px * max(0.98 * share, _LEAST_SHRINK))
    line = _line(words, px, colour, bold)
    return _squeezed(line, (width, line.height))


@PICTURES.keep
def _line(words: str, px: int, colour: Colour, bold: bool) -> Surface:
    try:
        return _font(px, bold).render(_printable(words) or " ", True, pygame.Color(colour))
    except pygame.error:  # it has no width, as with a lone accent
        return blank((1, px))


@lru_cache(maxsize=256)
def can_draw(words: str) -> bool:
    """Whether the font has every letter. SDL_ttf does not say: it draws the same box for each."""

    def pixels(letter: str) -> bytes:
        return pygame.image.tobytes(_font(32, False).render(letter, False, INK), "P")

    if not words.isprintable():
        return False
    unusual = (c for c in words if not c.isascii())
    box = _font(32, False).metrics(_NO_SUCH_LETTER)
    alike = (c for c in unusual if _font(32, False).metrics(c) == box)
    return all(pixels(c) != pixels(_NO_SUCH_LETTER) for c in alike)


def learn_letters(letters: str, px: int, bold: bool) -> None:
    """A font is slow only the first time that it draws each letter."""
    _font(px, bold).render(letters, True, INK)


def wrap(words: str, px: int, width: int, bold: bool = False) -> list[str]:
    """Break at spaces and newlines. A word wider than `width` gets a line of its own."""
    lines: list[str] = []
    for given in words.splitlines():
        lines.append("")
        for word in given.split(" "):
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and text_width(longer, px, bold) > width:
                lines.append(word)
            else:
                lines[-1] = longer
    return lines


@PICTURES.keep
def paragraph(
    words: str,
    px: int,
    within: tuple[int, int],
    colour: Colour = INK,
    bold: bool = False,
    align: float = 0.5,
) -> Surface:
    """Wrapped text no larger than `within`, shrunk to fit. `align` is 0 for left, 1 for right."""
    width, height = within
    for size in (max(round(px * 0.9**step), _SMALLEST_PX) for step in range(12)):
        lines, pitch = wrap(words, size, width, bold), round(size * LEADING)
        if len(lines) * pitch <= height:
            break
    rows = [text(line, size, colour, bold, width) for line in lines]
    block = blank((max((row.width for row in rows), default=1), len(rows) * pitch))
    for number, row in enumerate(rows):
        block.blit(
            row, ((block.width - row.width) * align, (number + 0.5) * pitch - row.height / 2)
        )
    return _squeezed(block, within)


def _squeezed(picture: Surface, room: tuple[int, int]) -> Surface:
    size = min(picture.width, room[0]), min(picture.height, room[1])
    return picture if size == picture.size else pygame.transform.smoothscale(picture, size)


def _printable(words: str) -> str:
    return words if words.isprintable() else "".join(c if c.isprintable() else " " for c in words)


def _font(px: int, bold: bool) -> Font:
    if not pygame.font.get_init():
        pygame.font.init()
        _open_font.cache_clear()  # cached fonts are invalid after pygame.font.quit()
    return _open_font(max(px, _SMALLEST_PX), bold)


@lru_cache(maxsize=96)
def _open_font(px: int, bold: bool) -> Font:
    name = "FiraSans-ExtraBold.ttf" if bold else "FiraSans-Medium.ttf"
    return Font(str(files("slaptable.ui.draw") / "fonts" / name), px)
