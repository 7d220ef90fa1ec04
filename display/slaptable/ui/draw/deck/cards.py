"""Card faces and backs, at any size and tilt."""

from collections.abc import Sequence
from math import ceil, cos, radians, sin

import pygame
from pygame import Surface

from slaptable.rules.cards import ACE, Card
from slaptable.ui.draw.cache import CARDS, PICTURES
from slaptable.ui.draw.deck.court_cards import COURTS
from slaptable.ui.draw.deck.pips import rank_mark, suit_mark
from slaptable.ui.draw.palette import ACCENT, CARD_BLACK, CARD_RED, PAPER, mix
from slaptable.ui.draw.vector import box, disc, line, mirrored, moved, path, render, star

WIDTH, HEIGHT = 232, 320  # in the units of the drawings below
INDEX_WIDTH = 84  # how much of a card's left side must show for it to be read
_FAN_HEIGHT = 160  # pixels; smaller fans are shrunk from one of these, which is far quicker
_SHADOW = 5
_CORNER = 18
_BACK = "#a11c33"

_BAND = INDEX_WIDTH - 6
_BAND_X, _FIELD_X = 43 - WIDTH / 2, INDEX_WIDTH / 2 - 2  # their middles

# Where the pips lie in the field beside the index: (column, row), each from -1 to 1.
_SIX = [(x, y) for x in (-1, 1) for y in (-1, 0, 1)]
_EIGHT = [(x, y) for x in (-1, 1) for y in (-1, -1 / 3, 1 / 3, 1)]
_FOUR = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_PIPS: dict[int, Sequence[tuple[float, float]]] = {
    2: [(0, -0.7), (0, 0.7)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _FOUR,
    5: [*_FOUR, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


@CARDS.keep
def card_face(card: Card, height: int, degrees: float = 0, all_round: bool = False) -> Surface:
    """The card lies at the picture's centre, tilted clockwise, with its shadow round it.

    With `all_round`, its index has a rank for each side of a flat table.
    """
    return _picture(_face(card, all_round), height, degrees)


@CARDS.keep
def card_back(height: int, degrees: float = 0, squeeze: float = 1) -> Surface:
    """`squeeze` narrows it, as when it is part of the way to being turned over."""
    return _picture(_back(), height, degrees, squeeze)


@PICTURES.keep
def fan(cards: tuple[Card, ...], height: int) -> Surface:
    """Cards spread left to right, each `height` tall, so that every index shows."""
    if height >= _FAN_HEIGHT:
        return _fan(cards, height)
    return pygame.transform.smoothscale_by(_fan(cards, _FAN_HEIGHT), height / _FAN_HEIGHT)


def fan_width(cards: int) -> float:
    """For cards of height 1."""
    return (WIDTH + (cards - 1) * (INDEX_WIDTH + 18) + 2 * _SHADOW) / HEIGHT


@CARDS.keep
def _fan(cards: tuple[Card, ...], height: int) -> Surface:
    step, middle = INDEX_WIDTH + 8, (len(cards) - 1) / 2
    shapes = "".join(
        moved(_stock(_face(card)), off * step, 3 * off * off - 1.5 * middle**2, 1, off * 3.5)
        for off, card in ((number - middle, card) for number, card in enumerate(cards))
    )
    scale = height / HEIGHT
    size = ceil(fan_width(len(cards)) * height), ceil((HEIGHT + middle * 20 + 2 * _SHADOW) * scale)
    return render(shapes, size, scale)


def _picture(design: str, height: int, degrees: float, squeeze: float = 1) -> Surface:
    scale = height / HEIGHT
    across, down = (WIDTH + 2 * _SHADOW) * scale * squeeze, (HEIGHT + 2 * _SHADOW) * scale
    along, aside = abs(cos(radians(degrees))), abs(sin(radians(degrees)))
    size = ceil(across * along + down * aside), ceil(down * along + across * aside)
    return render(f'<g transform="scale({squeeze} 1)">{_stock(design)}</g>', size, scale, degrees)


def _stock(design: str) -> str:
    shadow = "".join(
        box((WIDTH + reach, HEIGHT + reach), _CORNER + reach / 2, "none", "#00000026", reach)
        for reach in (_SHADOW, _SHADOW / 2)
    )
    return shadow + box((WIDTH, HEIGHT), _CORNER, PAPER, "#b9b2a0", 1.2) + design


def _face(card: Card, all_round: bool = False) -> str:
    """The index is white on a band, so that nothing in it can be counted as a pip."""
    colour = CARD_RED if card.suit in ("D", "H") else CARD_BLACK
    colour = colour if card.rank else COURTS[card.rank][0]
    if all_round:
        end = moved(
            box((_BAND, 106), _CORNER - 4, colour) + moved(_rank(card, PAPER), 0, -2), 0, 103
        )
        half = end + moved(_rank(card, colour), 0, -28, 0.62, 90)
        index = box((_BAND, HEIGHT - 8), _CORNER - 4, mix(PAPER, colour, 0.15))
        index += half + moved(half, degrees=180) + moved(_suit(card, colour), scale=0.15)
    else:
        index = box((_BAND, HEIGHT - 8), _CORNER - 4, colour)
        index += moved(_rank(card, PAPER), 0, -98) + moved(_suit(card, PAPER), 0, -14, 0.3)
    return moved(index, _BAND_X) + moved(_field(card, colour), _FIELD_X)


def _rank(card: Card, colour: str) -> str:
    return rank_mark(card.rank, colour) if card.rank else path(star(5, 29, 12), colour, colour, 6)


def _suit(card: Card, colour: str) -> str:
    return suit_mark(card.suit, colour) if card.rank else ""


def _field(card: Card, colour: str) -> str:
    if card.rank in COURTS:
        ground, figure = COURTS[card.rank]
        cartouche = box((96, 296), 48, ground) + box((84, 284), 42, "none", PAPER, 2)
        jewels = "".join(moved(path(star(4, 15, 5), PAPER), 0, y) for y in (-119, 119))
        return cartouche + jewels + moved(figure, 0, 3, 1.22)
    suit = suit_mark(card.suit, colour)
    if card.rank == ACE:
        return path(star(16, 68, 56), "#ffe2a0") + moved(suit, scale=0.85)
    size = 0.72 if card.rank <= 3 else 0.5 if card.rank <= 6 else 0.44
    return "".join(
        moved(suit, column * 36, row * (104 if card.rank <= 6 else 116), size, 180 * (row > 0))
        for column, row in _PIPS[card.rank]
    )


def _back() -> str:
    """Two pyramids, tip to tip with the sun between them."""
    rays = path(star(20, 84, 40), "#c22f44")
    pyramid = path("M0 50L74 132H-74Z", ACCENT) + path("M0 50L74 132H22Z", "#c98c26")
    courses = line("M-24 78H24M-48 105H48", _BACK, 2.5)
    half = pyramid + courses + mirrored(path("M76 62L83 74L76 86L69 74Z", ACCENT))
    return (
        box((WIDTH - 20, HEIGHT - 20), _CORNER - 8, _BACK)
        + box((WIDTH - 38, HEIGHT - 38), 5, "none", ACCENT, 3)
        + rays
        + half
        + moved(half, degrees=180)
        + disc(0, 0, 33, _BACK, ACCENT, 4)
        + disc(0, 0, 22, ACCENT)
    )
