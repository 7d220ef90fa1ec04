"""Asks for the key of each of some buttons."""

from collections.abc import Sequence

from slaptable.session.settings import Settings
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.input.gestures import Gesture, KeyMode, RawKey, goes_down
from slaptable.ui.input.keys import bind
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.model import Callback
from slaptable.ui.menu.pictures import draw_words
from slaptable.ui.notices import NoticeLine
from slaptable.ui.screens.still import StillScreen
from slaptable.wiring.model import Control

PATIENCE_US = 15_000_000


class RebindKeysScreen(StillScreen):
    title = "Keys"
    keyboard = KeyMode.RAW
    takes_phones = False
    hints = (Hint(("Esc",), "Leave it as it is"),)

    def __init__(
        self,
        notices: NoticeLine,
        settings: Settings,
        controls: Sequence[Control],
        now_us: int,
        done: Callback,
    ) -> None:
        super().__init__(notices)
        self._settings = settings
        self._controls = list(controls)
        self._done = done
        self._asked_us = now_us

    def handle(self, gesture: Gesture) -> None:
        if isinstance(gesture, RawKey):
            bind(self._settings, self._controls.pop(0), gesture.scancode)
            self._asked_us = gesture.at_us
            self.invalidate()
            if not self._controls:
                self._done()
        elif goes_down(gesture):  # Esc, a click, or a button of the box
            self._done()

    def advance(self, horizon_us: int, now_us: int) -> None:
        if now_us - self._asked_us > PATIENCE_US:
            self._done()

    def paint(self, sheet: Sheet) -> None:
        draw_words(sheet, f"Press the key for {self._controls[0]}")
