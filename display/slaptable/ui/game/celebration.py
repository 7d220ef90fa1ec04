"""The winner, crowned in a shower of confetti. Pictures are few, so a frame only blits."""

from collections.abc import Iterator
from math import cos, exp, sin, tau
from random import Random

from pygame import Surface

from slaptable.table.deal import Seat
from slaptable.ui.draw.animals import emblem
from slaptable.ui.draw.cache import PICTURES
from slaptable.ui.draw.glyphs import Sign, burst, sign
from slaptable.ui.draw.layout import Sheet, Sprite, centred
from slaptable.ui.draw.palette import ACCENT, INK, PLACE_COLOURS, Colour
from slaptable.ui.draw.vector import box, render

_PIECES = 44
_TURNS = 6  # pictures of a piece as it tumbles
_CROWN_DROP = (-150, -104, -52, 0, -16, -6, 0)  # units above its place, as it lands and bounces
_rng = Random(0)
_THROWS = [(tau * n / _PIECES, _rng.uniform(0.35, 1), _rng.random()) for n in range(_PIECES)]


def crown_drop(progress: float) -> int:
    return _CROWN_DROP[round(progress * (len(_CROWN_DROP) - 1))]


def draw_winner(arena: Sheet, y: float, winner: Seat, drop: int = 0) -> None:
    x = arena.width / 2
    arena.put(burst(arena.px(350)), (x, y))
    arena.put(emblem(winner.place, winner.picture, arena.px(180)), (x, y + 36))
    arena.put(sign(Sign.CROWN, arena.px(96), ACCENT, True), (x, y - 84 + drop / 2))


def confetti(arena: Sheet, place: int, progress: float) -> list[Sprite]:
    """It bursts from the middle, slows, drifts down, and thins out."""
    sprites, flown = [], 1 - exp(-7 * progress)
    for number, (angle, force, phase) in enumerate(_THROWS):
        if progress < 0.7 + 0.3 * phase:
            x = arena.width * (0.5 + 0.62 * force * flown * cos(angle))
            y = arena.height * (0.4 + 0.6 * force * flown * sin(angle) + 0.4 * progress**2)
            turn = int((phase + 5 * progress) * _TURNS) % _TURNS
            piece = _piece(_colours(place)[number % 4], turn, arena.px(30))
            sprites.append(
                centred(piece, arena.point((x + 14 * sin(tau * (phase + 2 * progress)), y)))
            )
    return sprites


def confetti_pictures(arena: Sheet, place: int) -> Iterator[Surface]:
    return (_piece(colour, n, arena.px(30)) for colour in _colours(place) for n in range(_TURNS))


def _colours(place: int) -> tuple[Colour, ...]:
    return PLACE_COLOURS[place], ACCENT, PLACE_COLOURS[place], INK


@PICTURES.keep
def _piece(colour: Colour, turn: int, px: int) -> Surface:
    width = 14 * abs(cos(tau * turn / _TURNS / 2)) + 3
    return render(box((24, width), 2, colour), (px, px), px / 30, 180 * turn / _TURNS)
