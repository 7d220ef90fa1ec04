"""The table goes dark when it is left alone, and while another console has the screen."""

from collections.abc import Callable, Hashable

from slaptable.ui.draw.palette import MUTED
from slaptable.ui.draw.text import put, text
from slaptable.ui.window.console import own_console
from slaptable.ui.window.window import Window

SLEEP_AFTER_US = 15 * 60_000_000


class Standby:
    def __init__(self, window: Window, now_us: int, *, woken: Callable[[], None]) -> None:
        self.console = own_console() if window.owns_screen else None
        self.asleep = False
        self.away = False  # what is typed now is somebody's login, and not for the table
        self._window = window
        self._woken = woken
        self._used_us = now_us
        self._discarded: set[Hashable] = set()

    @property
    def dark(self) -> bool:
        return self.asleep or self.away

    def note_activity(self, at_us: int) -> bool:
        """Wake the table. True if it was dark, in which case the input should do nothing else."""
        was_dark, self._used_us = self.dark, at_us
        if self.asleep and not self.away:
            self._wake()
        return was_dark

    def discards(self, button: Hashable, down: bool, at_us: int) -> bool:
        """Whether to ignore this: a press made while the screen was dark, or its release."""
        if down and self.note_activity(at_us):
            self._discarded.add(button)
            return True
        discarded = button in self._discarded
        self._discarded.discard(button)
        return discarded and not down

    def follow_console(self, now_us: int) -> bool:
        """Say whether another console has just taken the screen."""
        if self.console is None or self.away != self.console.in_front:
            return False
        self.away, self._used_us = not self.away, now_us
        if not self.away:
            self._wake()
        return self.away

    def advance(self, now_us: int, *, may_sleep: bool) -> None:
        if not may_sleep:
            self._used_us = now_us
        elif not self.dark and now_us - self._used_us >= SLEEP_AFTER_US:
            self.asleep = True
            self.show_sleep()
            self._window.set_asleep(True)

    def show_sleep(self) -> None:
        canvas = self._window.canvas
        whole = canvas.fill("black")
        if not self._window.owns_screen:  # a black window would look broken
            words = text("Asleep. Press any key or button.", whole.h // 24, MUTED)
            put(canvas, words, center=whole.center)
        self._window.present([whole])

    def _wake(self) -> None:
        self.asleep = False
        self._window.set_asleep(False)
        self._woken()
