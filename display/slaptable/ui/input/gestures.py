"""What a person does at the keyboard or on the screen, other than press a place's button."""

from enum import Enum, auto
from typing import NamedTuple

from slaptable.wiring.model import Control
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


class KeyMode(Enum):
    """How a screen wants keys read."""

    PLAY = auto()  # as buttons
    MENU = auto()
    TEXT = auto()
    RAW = auto()


class KeyPress(NamedTuple):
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


Gesture = Press | KeyPress | Touch | Typed | RawKey | FocusLost


def goes_down(gesture: Gesture) -> bool:
    """Whether a button, key or finger has just been pressed."""
    return isinstance(gesture, Press | KeyPress | Touch) and gesture.down


class GestureHandler:
    """The input-handling part of a screen's interface."""

    @property
    def keyboard(self) -> KeyMode:
        return KeyMode.MENU

    @property
    def solo_place(self) -> int | None:
        """The place of a person playing alone, who gets F, Enter and Space."""
        return None

    def control_at(self, point: Point) -> Control | None:
        """The button that a click here stands for."""
        return None

    def handle(self, gesture: Gesture) -> None:
        """Take one gesture. They come in stamp order."""
