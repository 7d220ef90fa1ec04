"""Badges, buttons, key caps, signs and the logo. Each is drawn in a square of 100 units."""

from enum import Enum

from pygame import Surface

from slaptable.ui.draw.cache import CARDS, PICTURES
from slaptable.ui.draw.palette import (
    ACCENT,
    CARD_RED,
    INK,
    MUTED,
    ON_ACCENT,
    PANEL,
    PLACE_COLOURS,
    Colour,
    mix,
)
from slaptable.ui.draw.shapes import panel
from slaptable.ui.draw.text import put, text
from slaptable.ui.draw.vector import blank, box, disc, line, moved, path, render, star
from slaptable.wiring.places import PLACES, Shape

_SHAPES = {
    Shape.CIRCLE: "M-40 0A40 40 0 1 1 40 0A40 40 0 1 1-40 0Z",
    Shape.SQUARE: "M-35-35H35V35H-35Z",
    Shape.TRIANGLE: "M0-40L43 36H-43Z",
    Shape.STAR: star(5, 45, 21),
}


class Sign(Enum):
    """Each value is the outline of a line drawing."""

    PAUSE = "M-15-26V26M15-26V26"
    SILENT = "M-42-12H-28L-8-30V30L-28 12H-42ZM14-14L42 14M42-14L14 14"
    WARNING = "M0-40L44 38H-44ZM0-8V8M0 23V23.5"
    CROWN = "M-36 30L-43-22L-18 0L0-34L18 0L43-22L36 30Z"
    STAR = star(5, 44, 19)
    CLOCK = "M-40 0A40 40 0 1 1 40 0A40 40 0 1 1-40 0ZM0-22V2L16 12"
    CROSS = "M-30-30L30 30M30-30L-30 30"
    TICK = "M-36 4L-12 28L36-28"
    FLAME = "M-2-43C2-20 32-12 32 12A32 31 0 0 1-32 12C-32 0-26-8-20-14L-12-2C-4-14-10-28-2-43Z"


def hand(colour: Colour) -> str:
    """An open hand, fingers up."""
    fingers = "M-18 2L-25-27M-5-2L-8-38M8-2L10-37M19 4L26-23M-12 26L-37 9"
    palm = "M-24 0L25 0C26 22 20 40 1 40C-16 40-22 26-24 0Z"
    return line(fingers, colour, 12.5) + path(palm, colour)


def place_shape(place: int, colour: Colour) -> str:
    return path(_SHAPES[PLACES[place].shape], colour, colour, 9)


@PICTURES.keep
def badge(place: int, px: int, colour: Colour | None = None) -> Surface:
    """A place's shape, in its own colour unless given another."""
    return _square(place_shape(place, colour or PLACE_COLOURS[place]), px)


@PICTURES.keep
def sign(which: Sign, px: int, colour: Colour = INK, filled: bool = False) -> Surface:
    width = 17 if which in (Sign.PAUSE, Sign.CROSS, Sign.TICK) else 10
    return _square(path(which.value, colour if filled else "none", colour, width), px)


@PICTURES.keep
def slap_button(px: int, colour: Colour = ACCENT, lit: bool | None = None) -> Surface:
    """The big round button, with a hand on it. With `lit` None, no lamp state is shown."""
    dome, mark, rim = _lamp_colours(colour, lit)
    shapes = disc(0, 0, 49, rim) + disc(0, 0, 42, dome)
    shine = line("M-32-16A36 36 0 0 1-12-34", "#ffffff66", 4)
    return _square(shapes + shine + moved(hand(mark), 2, 0, 0.66), px)


@PICTURES.keep
def flip_button(px: int, colour: Colour = INK, lit: bool | None = None) -> Surface:
    """The small square button, with a card turning over on it."""
    dome, mark, rim = _lamp_colours(colour, lit)
    card = moved(box((28, 40), 5, mark), -10, 7, 1, -10)
    arrow = line("M-4-24C12-32 25-20 23 2M13-6L23 5L32-7", mark, 6.5)
    return _square(box((96, 96), 26, rim) + box((82, 82), 20, dome) + card + arrow, px)


@PICTURES.keep
def key_cap(label: str, px: int, widest: int | None = None) -> Surface:
    """A key `px` tall, as wide as its label needs."""
    padding = px // 3
    legend = text(label, round(px * 0.64), ON_ACCENT, True, (widest or px * 4) - padding)
    width, lip = max(px, legend.width + padding), max(px // 9, 1)
    cap = blank((width, px))
    cap.blit(panel((width, px), px // 4, mix(MUTED, PANEL, 0.3)))
    cap.blit(panel((width, px - lip), px // 4, INK))
    put(cap, legend, center=(width // 2, (px - lip) // 2 + 1))
    return cap


def _lamp_colours(colour: Colour, lit: bool | None) -> tuple[Colour, Colour, Colour]:
    """The dome, the mark on it, and the rim. A lit lamp differs in lightness, not only in hue."""
    if lit is None:
        return colour, ON_ACCENT, mix(colour, PANEL, 0.55)
    if lit:
        return mix(colour, "#ffffff", 0.25), ON_ACCENT, "#ffffff"
    return mix(colour, PANEL, 0.72), mix(colour, INK, 0.2), mix(colour, PANEL, 0.5)


def _square(shapes: str, px: int) -> Surface:
    return render(shapes, (px, px), px / 100)


@CARDS.keep
def slap_mark(place: int, px: int, degrees: float = 0) -> Surface:
    """A burst in a place's colour, and in it a hand that bears the place's shape."""
    colour = PLACE_COLOURS[place]
    burst = moved(path(star(12, 49, 29), INK, ON_ACCENT, 1), degrees=15)
    burst += path(star(12, 45, 33), colour, ON_ACCENT, 1)
    palm = hand(ON_ACCENT) + moved(place_shape(place, colour), 1, 19, 0.27)
    return render(burst + moved(palm, 1, 0, 0.66), (px, px), px / 100, degrees)


@CARDS.keep
def burst(px: int) -> Surface:
    """Rays to stand behind a winner."""
    rays = path(star(18, 50, 20), ACCENT + "30") + path(star(9, 42, 20), ACCENT + "28")
    return render(rays, (px, px), px / 100)


@PICTURES.keep
def icon(px: int) -> Surface:
    bang = moved(path(star(11, 49, 35), CARD_RED), degrees=16) + path(star(11, 45, 34), ACCENT)
    return render(bang + moved(hand(ON_ACCENT), 1, 0, 0.68, -12), (px, px), px / 100)


@PICTURES.keep
def logo(px: int) -> Surface:
    """`px` tall and about four times as wide."""
    size = round(px * 0.72)
    parts = [icon(px), text("slap", size, ACCENT, True), text("table", size, INK, True)]
    gap = px // 10
    picture = blank((sum(part.width for part in parts) + gap, px))
    x = 0
    for part in parts:
        x = put(picture, part, midleft=(x, px // 2)).right + gap
        gap = 0
    return picture
