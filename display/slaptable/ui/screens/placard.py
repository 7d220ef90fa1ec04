"""A screen that is one picture in the usual frame, and is drawn only when it changes."""

from collections.abc import Sequence

from pygame import Rect, Surface

from slaptable.ui.art.shapes import backdrop
from slaptable.ui.menu.hints import Hint
from slaptable.ui.notices import NoticeBoard
from slaptable.ui.screen import Screen
from slaptable.ui.views.menu_frame import draw_frame, draw_notice


class Placard(Screen):
    may_sleep = True
    title = ""
    hints: Sequence[Hint] = ()
    notice = ""  # the screen's own, shown as well as the board's
    board: NoticeBoard | None = None  # given by the cabinet that shows it
    _stale = True
    _drawn_line = ""

    def paint(self, surface: Surface) -> None:
        """Draw what goes inside the frame."""

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        line = self.board.line if self.board else ""
        if not self._stale and (
            line == self._drawn_line or self.timing
        ):  # news can wait for a slap
            return ()
        self._stale, self._drawn_line = False, line
        canvas.blit(backdrop(canvas.size))
        body = draw_frame(canvas, self.title, self.hints, notice=line)
        self.paint(canvas.subsurface(draw_notice(canvas, body, self.notice)))
        return [canvas.get_rect()]

    def invalidate(self) -> None:
        self._stale = True
