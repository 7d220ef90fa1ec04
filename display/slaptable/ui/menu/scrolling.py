"""Where the rows of a list go. One that is too long scrolls, beside a bar that can be touched."""

from pygame import FRect, Rect

from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import MUTED, PANEL, PANEL_LIGHT

_TALLEST_ROW, _SHORTEST_ROW, _SCROLLED_ROW = 48, 25, 34  # each with its gap
_BAR = 30  # wide enough for a finger

Rows = dict[int, FRect]  # by item


class ScrollingList:
    _top = 0  # the first item in view

    def lay_out(
        self, sheet: Sheet, area: FRect, count: int, selected: int
    ) -> tuple[Rows, list[Rect]]:
        """The rows in view, and each item's strip of the bar, which is drawn if it is needed."""
        if count * _SHORTEST_ROW <= area.h:
            return _rows(area, range(count)), []
        in_view = int(area.h // _SCROLLED_ROW)
        top = min(max(self._top, selected + 2 - in_view), selected - 1)  # its neighbours show too
        self._top = top = min(max(top, 0), count - in_view)
        left, step = area.right - _BAR, (area.h - 4) / count
        sheet.panel((left + 12, area.y, 10, step * count), 5, PANEL, PANEL_LIGHT, 1)
        sheet.panel((left + 12, area.y + step * top, 10, step * in_view), 5, MUTED)
        bar = [sheet.rect((left, area.y + step * n, _BAR, step + 1)) for n in range(count)]
        return _rows(area.move_to(w=area.w - _BAR), range(top, top + in_view)), bar


def _rows(area: FRect, items: range) -> Rows:
    pitch = min(area.h / len(items), _TALLEST_ROW)
    return {item: area.move_to(y=area.y + n * pitch, h=pitch - 4) for n, item in enumerate(items)}
