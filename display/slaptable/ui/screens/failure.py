"""The last thing shown when the table cannot go on."""

from collections.abc import Callable

import pygame

from slaptable.ui.draw.layout import Sheet
from slaptable.ui.notices import NoticeLine
from slaptable.ui.screens.still import StillScreen
from slaptable.ui.window.window import Window

_SHOWN_MS = 12_000
_STEP_MS = 100
_DISMISSALS = (pygame.QUIT, pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)


class _Failure(StillScreen):
    title = "The table cannot go on"

    def __init__(self, message: str) -> None:
        super().__init__(NoticeLine())
        self._message = message

    def paint(self, sheet: Sheet) -> None:
        sheet.write_block(self._message, min(sheet.width, sheet.height) / 13, sheet.whole)


def show_failure(window: Window, message: str, wanted: Callable[[], bool]) -> None:
    """Hold the message up for a while, since a box has no terminal to read it on."""
    screen = _Failure(message)
    for _ in range(1 if window.driver in ("dummy", "offscreen") else _SHOWN_MS // _STEP_MS):
        window.present(screen.draw(window.canvas, 0))
        event = pygame.event.wait(_STEP_MS)
        if event.type in _DISMISSALS or not wanted():
            return
        if window.handle(event):
            screen.invalidate()
