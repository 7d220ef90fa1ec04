"""What a person does at the keyboard or on the screen, other than press a place's button."""

from enum import Enum, auto
from typing import NamedTuple

from slaptable.wiring.signals import Press

Point = tuple[int, int]


class Key(Enum):
    PREVIOUS = auto()
    NEXT = auto()
    LESS = auto()
    MORE = auto()
    CHOOSE = auto()
    BACK = auto()
    ERASE = auto()


class Keyboard(Enum):
    """How a screen wants keys read."""

    PLAY = auto()  # as buttons
    MENU = auto()
    TEXT = auto()
    RAW = auto()


class Stroke(NamedTuple):
    at_us: int
    key: Key
    down: bool = True


class Touch(NamedTuple):
    """A click or a finger."""

    at_us: int
    point: Point
    down: bool = True


class Typed(NamedTuple):
    at_us: int
    text: str


class RawKey(NamedTuple):
    at_us: int
    scancode: int


class FocusLost(NamedTuple):
    at_us: int
    hidden: bool = False  # the window cannot be seen either


Gesture = Press | Stroke | Touch | Typed | RawKey | FocusLost


def goes_down(gesture: Gesture) -> bool:
    """Whether a button, key or finger has just been pressed."""
    return isinstance(gesture, Press | Stroke | Touch) and gesture.down
