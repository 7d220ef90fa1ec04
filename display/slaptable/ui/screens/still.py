"""A screen that is one picture in the menus' frame, and is drawn only when it changes."""

from collections.abc import Sequence

from pygame import Rect, Surface

from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.stage import Stage
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.frame import draw_frame, draw_notice, menu_sheet
from slaptable.ui.notices import NoticeLine
from slaptable.ui.screen import Screen


class StillScreen(Screen):
    may_sleep = True
    title = ""
    hints: Sequence[Hint] = ()
    notice = ""  # this screen's own notice, shown above the shared notice line

    def __init__(self, notices: NoticeLine) -> None:
        self._notices = notices
        self._drawn_line: str | None = None

    def paint(self, sheet: Sheet) -> None:
        """Draw what goes inside the frame."""

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        line = self._notices.line
        if line == self._drawn_line or (self._drawn_line is not None and self.timing):
            return ()  # a new notice waits while a slap is being timed
        self._drawn_line, sheet = line, menu_sheet(canvas)
        body = draw_frame(sheet, self.title, self.hints, notice=line)
        self.paint(sheet.part(draw_notice(sheet, body, self.notice)))
        return Stage().show(canvas, sheet.sprites)

    def invalidate(self) -> None:
        self._drawn_line = None
