"""What the loop needs of a screen."""

from collections.abc import Sequence

from pygame import Rect, Surface

from slaptable.table.lamps import DARK, Lit
from slaptable.ui.input.gestures import Gesture, Keyboard, Point
from slaptable.wiring.model import Control


class Screen:
    """Each turn, the loop calls `handle`, `advance`, `lamps`, `draw` and `presented`, in order."""

    @property
    def keyboard(self) -> Keyboard:
        return Keyboard.MENU

    @property
    def solo_place(self) -> int | None:
        """The place of a person playing alone, who gets F, Enter and Space."""
        return None

    @property
    def timing(self) -> bool:
        """Whether a slap may be timed just now, so that keys must be read often."""
        return False

    @property
    def may_sleep(self) -> bool:
        """A game or a replay may be watched with no hand on a button."""
        return False

    def control_at(self, point: Point) -> Control | None:
        """The button that a click here stands for."""
        return None

    def handle(self, gesture: Gesture) -> None:
        """Take one gesture. They come in stamp order."""

    def advance(self, horizon_us: int, now_us: int) -> None:
        """Move on. Every gesture from before the horizon has been handled."""

    def lamps(self, now_us: int) -> Lit:
        return DARK

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        """Draw what has changed, if anything, and say where."""
        return ()

    def presented(self, now_us: int) -> None:
        """What was just drawn is on the screen."""

    def invalidate(self) -> None:
        """Draw everything next time."""
