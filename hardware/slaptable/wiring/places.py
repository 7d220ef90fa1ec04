"""The four places at the box, clockwise as seen from above."""

from enum import Enum, IntEnum
from typing import NamedTuple


class Shape(Enum):
    CIRCLE = "circle"
    SQUARE = "square"
    TRIANGLE = "triangle"
    STAR = "star"


class Side(IntEnum):
    """An edge of the screen. The value is the clockwise turn, in degrees, that faces it."""

    BOTTOM = 0
    LEFT = 90
    TOP = 180
    RIGHT = 270


class Place(NamedTuple):
    name: str
    shape: Shape
    side: Side


MIN_SEATS = 2
PLACES = (
    Place("Red", Shape.CIRCLE, Side.BOTTOM),
    Place("Blue", Shape.SQUARE, Side.LEFT),
    Place("Green", Shape.TRIANGLE, Side.TOP),
    Place("Yellow", Shape.STAR, Side.RIGHT),
)
