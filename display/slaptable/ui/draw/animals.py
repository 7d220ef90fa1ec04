"""People's pictures: animals that a small child can name. Each fits a disc of 100 units."""

from pygame import Surface

from slaptable.ui.draw.cache import PICTURES
from slaptable.ui.draw.glyphs import badge, place_shape
from slaptable.ui.draw.palette import PANEL, PLACE_COLOURS, Colour
from slaptable.ui.draw.vector import disc, line, mirrored, moved, oval, path, render, star

_DARK, _WHITE, _PINK, _GOLD = "#23202e", "#fffdf7", "#f79ab0", "#ffb52e"


def _eyes(x: float, y: float, size: float = 4.2, white: float = 0) -> str:
    ball = disc(x, y, white, _WHITE) if white else ""
    return mirrored(ball + disc(x, y, size, _DARK) + disc(x + 1, y - size / 3, size / 3, _WHITE))


def _muzzle(y: float, nose: Colour = _DARK) -> str:
    mouth = mirrored(line(f"M0 {y}V{y + 6}Q4 {y + 12} 9 {y + 8}", _DARK, 2))
    return mouth + path(f"M-5 {y - 3}H5L0 {y + 3}Z", nose, nose, 3)


def _smile(y: float, reach: float, colour: Colour = _DARK) -> str:
    return line(f"M{-reach} {y}Q0 {y + reach * 0.8} {reach} {y}", colour, 2.6)


def _whiskers(y: float) -> str:
    return mirrored(line(f"M17 {y}L41 {y - 5}M17 {y + 5}L40 {y + 8}", _DARK, 1.6))


def _round_ears(x: float, y: float, size: float, fur: Colour, inside: Colour) -> str:
    return mirrored(disc(x, y, size, fur) + disc(x, y, size * 0.6, inside))


_ANIMALS: dict[str, tuple[Colour, str]] = {
    "fox": (
        "#cdeedd",
        mirrored(
            path("M6-20L30-37L33-4Z", "#f0731f", "#f0731f", 3) + path("M17-20L28-29L29-12Z", _DARK)
        )
        + path("M-40 4Q-30-24 0-24T40 4L0 36Z", "#f0731f")
        + mirrored(path("M40 4Q12 2 3 34Q26 26 40 4Z", _WHITE))
        + _eyes(15, -2)
        + disc(0, 32, 6, _DARK),
    ),
    "owl": (
        "#ffe9b3",
        path("M-30-34L-14-26Q0-30 14-26L30-34Q40 6 26 28Q0 50-26 28Q-40 6-30-34Z", "#8a5a36")
        + oval(0, 24, 18, 14, "#e9c79a")
        + _eyes(15, -7, 7, white=14.5)
        + path("M-6 4H6L0 17Z", _GOLD, _GOLD, 2)
        + mirrored(line("M3 26Q7 32 11 26", "#8a5a36", 2)),
    ),
    "frog": (
        "#d5ecff",
        mirrored(disc(19, -19, 15, "#48b04a"))
        + oval(0, 8, 40, 27, "#48b04a")
        + _eyes(19, -20, 5.5, white=10.5)
        + _smile(8, 25)
        + mirrored(disc(5, 0, 1.6, _DARK)),
    ),
    "cat": (
        "#ffdfe8",
        mirrored(
            path("M6-20L29-35L32-2Z", "#7c8494", "#7c8494", 3) + path("M16-20L26-27L28-11Z", _PINK)
        )
        + oval(0, 6, 34, 29, "#7c8494")
        + mirrored(oval(14, -1, 7, 7.5, "#d8f26a") + oval(14, -1, 2.5, 6.5, _DARK))
        + _muzzle(12, _PINK)
        + _whiskers(14),
    ),
    "panda": (
        "#9fdc9c",
        mirrored(disc(25, -24, 12, _DARK))
        + oval(0, 4, 36, 32, _WHITE)
        + mirrored(moved(oval(0, 0, 9, 12, _DARK), 15, 0, 1, -28))
        + _eyes(14, -1, 2.6, white=4.4)
        + _muzzle(16),
    ),
    "lion": (
        "#d5ecff",
        path(star(14, 43, 35), "#b5561c", "#b5561c", 6)
        + mirrored(disc(20, -20, 8, "#ffc94f"))
        + disc(0, 2, 27, "#ffc94f")
        + oval(0, 15, 14, 11, _WHITE)
        + _eyes(11, -4, 3.8)
        + _muzzle(9),
    ),
    "rabbit": (
        "#b9a5ee",
        mirrored(moved(oval(0, 0, 9, 23, _WHITE) + oval(0, 0, 4.5, 17, _PINK), 13, -22, 1, 9))
        + oval(0, 16, 28, 25, _WHITE)
        + _eyes(12, 10, 3.8)
        + path("M-4 28H4V36H-4Z", _WHITE, _DARK, 1.4)
        + _muzzle(19, _PINK),
    ),
    "bee": (
        "#8fd3f7",
        moved(oval(0, 0, 11, 17, _WHITE), -12, -22, 1, -24)
        + moved(oval(0, 0, 10, 16, "#e6f5ff"), 6, -23, 1, 16)
        + path("M-30 3L-44 9L-30 15Z", _DARK)
        + oval(0, 9, 34, 24, "#ffd21f")
        + path("M-22-9L-12-13.5V31.5L-22 27ZM-3-15L7-14.5V32.5L-3 33Z", _DARK)
        + line("M22-9Q24-22 32-25M18 17Q24 22 29 16", _DARK, 2.4)
        + disc(21, 4, 4, _DARK),
    ),
    "dog": (
        "#cdeedd",
        oval(0, 2, 28, 32, "#e3b070")
        + mirrored(moved(oval(0, 0, 11, 24, "#6e4223"), 30, -3, 1, -14))
        + oval(0, 17, 17, 14, _WHITE)
        + oval(0, 28, 6, 9, "#f4607c")
        + _eyes(11, -7)
        + _muzzle(13)
        + oval(0, 10, 7, 5, _DARK),
    ),
    "penguin": (
        "#8fe3ea",
        mirrored(moved(oval(0, 0, 7, 18, _DARK), 30, 10, 1, -24))
        + oval(0, 0, 28, 40, _DARK)
        + mirrored(oval(9, -15, 11, 12, _WHITE) + oval(12, 39, 10, 4.5, _GOLD))
        + oval(0, 13, 20, 24, _WHITE)
        + _eyes(9, -17, 3.6)
        + path("M-7-9H7L0 0Z", _GOLD, _GOLD, 2),
    ),
    "tiger": (
        "#3f9b6b",
        _round_ears(25, -24, 10, "#ff921f", _WHITE)
        + oval(0, 4, 36, 31, "#ff921f")
        + oval(0, 20, 17, 13, _WHITE)
        + mirrored(path("M35-5L21 3L36 3ZM34 11L21 12L30 19ZM9-26L10-15L16-24Z", _DARK))
        + path("M-4-27L0-10L4-27Z", _DARK)
        + _eyes(13, -2)
        + _muzzle(14, "#f4607c"),
    ),
    "koala": (
        "#ffe9b3",
        _round_ears(28, -14, 17, "#98a2b3", "#f3e3ea")
        + oval(0, 6, 30, 29, "#98a2b3")
        + oval(0, 10, 8.5, 12.5, _DARK)
        + _eyes(17, 0, 3.6)
        + _smile(26, 6),
    ),
    "crab": (
        "#ffe9b3",
        mirrored(
            line("M22 14L40 15M20 21L35 28M14 26L25 37M20 4L30-10M9 0V-14", "#e23b2e", 4.5)
            + path("M30-6C14-12 18-30 25-34L29-20L37-30C46-20 40-8 30-6Z", "#e23b2e")
        )
        + oval(0, 12, 27, 18, "#e23b2e")
        + _eyes(9, -15, 3.4, white=6.5)
        + _smile(11, 10),
    ),
    "mouse": (
        "#8fd3f7",
        _round_ears(24, -19, 17, "#b9a595", _PINK)
        + path("M-26 2C-26-24 26-24 26 2C26 18 10 34 0 36C-10 34-26 18-26 2Z", "#b9a595")
        + _eyes(10, 6)
        + mirrored(line("M9 25L32 18M9 29L30 31", _DARK, 1.6))
        + disc(0, 31, 6, "#f4607c"),
    ),
    "fish": (
        "#2f7fd6",
        path("M-18 0L-41-19Q-35 0-41 19ZM-10-18Q2-38 16-20ZM-6 18Q2 34 11 20Z", "#ffd21f")
        + oval(8, 0, 32, 23, "#ff8a2b")
        + line("M8-17Q0 0 8 17M-6-15Q-13 0-6 15", _WHITE, 4)
        + disc(23, -5, 6.5, _WHITE)
        + disc(24, -5, 3.6, _DARK)
        + line("M29 9Q33 11 37 7", _DARK, 2),
    ),
    "bear": (
        "#ffdfe8",
        _round_ears(25, -24, 12, "#7d4b28", "#d9a871")
        + oval(0, 4, 34, 32, "#7d4b28")
        + oval(0, 17, 16, 14, "#d9a871")
        + _eyes(13, -4, 3.6, white=5.2)
        + _muzzle(14),
    ),
    "chick": (
        "#58b7e8",
        line("M0-26V-40M0-26L-9-37M0-26L9-37", "#ffe03d", 4.5)
        + mirrored(
            moved(oval(0, 0, 8, 15, "#ffc81f"), 32, 8, 1, 40)
            + line("M10 32V40M4 43L10 40L16 42", "#f0731f", 3)
        )
        + disc(0, 3, 31, "#ffe03d")
        + _eyes(12, -5)
        + path("M-8 5L0 0L8 5L0 14Z", "#f0731f", "#f0731f", 2),
    ),
    "turtle": (
        "#d5ecff",
        line("M-22 12V25M10 12V25M16 8L30-1", "#8fd15a", 13)
        + disc(33, -4, 12, "#8fd15a")
        + path("M-38 14C-38-38 26-38 26 14Z", "#2b7d4b", "#1c5734", 3)
        + line(
            "M-15-12H3L9 1L2 13M-15-12L-21 1L-14 13M-21 1H-36M9 1H24M-15-12L-19-21M3-12L7-21",
            "#9be0a0",
            2.4,
        )
        + disc(36, -7, 2.8, _DARK),
    ),
    "ladybird": (
        "#b6e88f",
        mirrored(line("M7-28L15-41M26-6L40-12M28 10L43 11M24 24L34 31", _DARK, 3))
        + disc(0, -20, 16, _DARK)
        + oval(0, 10, 31, 30, "#e8252f")
        + line("M0-19V39", _DARK, 2.5)
        + mirrored(disc(13, -3, 5.5, _DARK) + disc(21, 12, 5, _DARK) + disc(10, 25, 5.5, _DARK))
        + _eyes(7, -27, 2, white=4),
    ),
    "octopus": (
        "#8fe3ea",
        mirrored(line("M20 2Q32 14 39 5Q42 0 38-4M16 8Q22 30 35 23M6 10Q4 36 17 38", "#9446d1", 9))
        + oval(0, -11, 27, 27, "#9446d1")
        + _eyes(11, -11, 4, white=7.5)
        + _smile(2, 7, _WHITE),
    ),
}


@PICTURES.keep
def portrait(picture: str, px: int) -> Surface:
    return render(_on_its_disc(picture), (px, px), px / 100)


@PICTURES.keep
def emblem(place: int, picture: str, px: int) -> Surface:
    """A person at a place: their picture, ringed in its colour and pinned with its shape."""
    if picture not in _ANIMALS:
        return badge(place, px * 3 // 4)
    colour = PLACE_COLOURS[place]
    face = disc(0, 0, 50, colour) + moved(_on_its_disc(picture), scale=0.89)
    pin = disc(0, 0, 56, PANEL) + moved(place_shape(place, colour), scale=0.85)
    return render(face + moved(pin, 33, 33, 0.3), (px, px), px / 100)


def _on_its_disc(picture: str) -> str:
    ground, figure = _ANIMALS.get(picture, (PANEL, ""))
    return disc(0, 0, 50, ground) + figure
