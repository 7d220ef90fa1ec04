"""Draws a menu page, and knows where each item is for mouse and touch."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from slaptable.ui.draw.layout import Sheet, Sprite
from slaptable.ui.draw.palette import ACCENT, MUTED, PANEL, PANEL_LIGHT
from slaptable.ui.draw.stage import Stage
from slaptable.ui.draw.text import paragraph
from slaptable.ui.input.gestures import Key, Point
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.frame import draw_frame, menu_sheet
from slaptable.ui.menu.model import Item, Page, Picture
from slaptable.ui.menu.rows import draw_row
from slaptable.ui.menu.scrolling import ScrollingList
from slaptable.wiring.places import Side

_NARROWEST_BUTTON = 140


class MenuState(NamedTuple):
    selected: int
    held: float  # how far a deliberate hold has got
    holder: int | None
    hints: Sequence[Hint]
    notice: str
    silent: bool
    side: Side


class Target(NamedTuple):
    rect: Rect  # on the canvas
    item: int
    key: Key | None  # None only selects the item


class MenuView:
    def __init__(self) -> None:
        self.targets: list[Target] = []
        self.stage = Stage()
        self._list = ScrollingList()
        self._full_picture: tuple[object, list[Sprite]] = None, []

    def target_at(self, point: Point) -> Target | None:
        return next((target for target in self.targets if target.rect.collidepoint(point)), None)

    def draw(self, canvas: Surface, page: Page, state: MenuState) -> list[Rect]:
        return self.stage.show(canvas, self.lay_out(canvas, page, state))

    def lay_out(self, canvas: Surface, page: Page, state: MenuState) -> list[Sprite]:
        sheet, count = menu_sheet(canvas, state.side), len(page.items)
        body = draw_frame(
            sheet, page.title, state.hints, state.holder, state.notice, state.silent, page.status
        )
        self.targets = []
        if page.full_picture:
            rows = _across(body, count)
            room = sheet.part(body.move_to(h=rows[0].top - body.top - 6))
            self._draw_full_picture(room, page.full_picture)
        else:
            listing, aside = _split(body)
            rows, bar = self._list.lay_out(sheet, listing, count, state.selected)
            self.targets += [Target(strip, index, None) for index, strip in enumerate(bar)]
            _draw_aside(sheet, aside, page, page.items[state.selected])

        for index, row in rows.items():
            item, chosen = page.items[index], index == state.selected
            if less := draw_row(
                sheet, row, item, chosen, state.held * chosen, centred=bool(page.full_picture)
            ):
                self.targets.append(Target(sheet.rect(less), index, Key.LESS))
            self.targets.append(Target(sheet.rect(row), index, Key.CHOOSE))
        return sheet.sprites

    def _draw_full_picture(self, sheet: Sheet, picture: Picture) -> None:
        """It is laid out again only when the page is rebuilt, and not as the cursor moves."""
        if self._full_picture[0] != (key := (picture, sheet.bounds, sheet.side)):
            alone = Sheet(sheet.bounds, sheet.side, sheet.unit)
            picture(alone)
            self._full_picture = key, alone.sprites
        sheet.sprites += self._full_picture[1]


def _split(body: FRect) -> tuple[FRect, FRect]:
    """The list, and the panel that explains it: side by side, or one above the other."""
    if body.w > body.h:
        return body.move_to(w=body.w * 0.56), body.move_to(w=body.w * 0.44 - 12, right=body.right)
    return body.move_to(h=body.h * 0.6 - 12, bottom=body.bottom), body.move_to(h=body.h * 0.4)


def _across(area: FRect, count: int) -> dict[int, FRect]:
    """Along the foot, in two lines if one would be too tight."""
    lines = 1 if area.w / count >= _NARROWEST_BUTTON else 2
    in_line = ceil(count / lines)
    pitch = min((area.w + 8) / in_line, 260)
    left, top = area.centerx - (pitch * in_line - 8) / 2, area.bottom + 6 - 46 * lines
    cell = FRect(left, top, pitch - 8, 40)
    return {n: cell.move(n % in_line * pitch, n // in_line * 46) for n in range(count)}


def _draw_aside(sheet: Sheet, area: FRect, page: Page, item: Item) -> None:
    sheet.panel(area, 14, PANEL, PANEL_LIGHT, 1)
    inner = area.inflate(-28, -24)
    words, picture = item.help or page.note, item.picture or page.picture
    if picture:
        caption = paragraph(
            words, sheet.px(18), (sheet.px(inner.w), sheet.px(inner.h * 0.3)), MUTED
        )
        below = max(caption.height / sheet.unit, 44)
        sheet.put(caption, (inner.centerx, inner.bottom - below / 2))
        picture(sheet.part(inner.move_to(h=inner.h - below - 6)))
    else:
        block = inner.inflate(0, -68).move(0, 24)
        top = block.centery - sheet.write_block(words, 21, block, MUTED) / 2
        heading, at = item.label if item.help else page.title, (inner.centerx, top - 14)
        sheet.write(heading, 28, at, ACCENT, bold=True, drop=1, within=inner.w)
