"""What the loop needs of a screen."""

from collections.abc import Sequence

from pygame import Rect, Surface

from slaptable.session.lamps import DARK, LitLamps
from slaptable.ui.input.gestures import GestureHandler


class Screen(GestureHandler):
    """Each turn, the loop calls `handle`, `advance`, `lamps`, `draw` and `presented`, in order."""

    @property
    def timing(self) -> bool:
        """Whether a slap may be timed just now, so that keys must be read often."""
        return False

    @property
    def is_still(self) -> bool:
        """Whether nothing will happen for a while, unless something is pressed."""
        return False

    @property
    def may_sleep(self) -> bool:
        """Whether to sleep when idle. Not by default, as a game may be watched with no input."""
        return False

    @property
    def takes_phones(self) -> bool:
        return True

    def advance(self, horizon_us: int, now_us: int) -> None:
        """Move on. Every gesture from before the horizon has been handled."""

    def lamps(self, now_us: int) -> LitLamps:
        return DARK

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        """Draw what has changed, if anything, and say where."""
        return ()

    def prepare(self, canvas: Surface) -> bool:
        """Called when nothing was drawn. Do a little for frames to come, and say if you did."""
        return False

    def presented(self, now_us: int) -> None:
        """What was just drawn is on the screen."""

    def invalidate(self) -> None:
        """Draw everything next time."""
