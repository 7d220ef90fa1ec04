"""What surrounds every screen but the table: a title above, and hints and notices below."""

from collections.abc import Sequence

from pygame import FRect, Surface
from pygame.typing import Point

from slaptable.ui.draw.glyphs import Sign, badge, flip_button, key_cap, logo, sign, slap_button
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import DANGER, INK, LINE, MUTED, PANEL
from slaptable.ui.draw.text import text
from slaptable.ui.menu.buttons import Hint
from slaptable.wiring.model import Button
from slaptable.wiring.places import PLACES, Side

LOGO = "slaptable"  # a title that is drawn as the logo


def menu_sheet(canvas: Surface, side: Side = Side.BOTTOM) -> Sheet:
    """The whole canvas. It is at least 800 by 480 units, either way up."""
    unit = min(min(canvas.size) / 480, max(canvas.size) / 800)
    return Sheet(canvas.get_rect(), side, unit)


def draw_frame(
    sheet: Sheet,
    title: str,
    hints: Sequence[Hint],
    holder: int | None = None,
    notice: str = "",
    silent: bool = False,
    status: str = "",
) -> FRect:
    """Returns the space that is left. With no title, the holder is named beside the hints."""
    body = sheet.whole.inflate(-36, -16)
    footer = _cut_bottom(body, 40)
    badges = [sign(Sign.SILENT, sheet.px(22), MUTED)] if silent else []
    if holder is not None:
        name = PLACES[holder].name
        words = f"{name} has the menu" if title and body.w > body.h else name
        badges += [badge(holder, sheet.px(22)), text(words, sheet.px(17))]
    header = body.move_to(h=46) if title else footer
    taken = _draw_strip(sheet, badges, 6, header.midright)
    if title == LOGO:
        left = header.x + sheet.put(logo(sheet.px(38)), header.midleft, 0) + 16
        _draw_status(sheet, FRect(left, header.y + 8, header.right - taken - left - 6, 30), status)
    else:
        sheet.write(title, 30, header.midleft, bold=True, align=0, within=header.w - taken - 10)
    if title:
        body = body.move_to(h=body.h - 52, bottom=body.bottom)
    else:
        footer.w -= taken
    draw_hints(sheet, footer, hints)
    return draw_notice(sheet, body, notice)


def draw_notice(sheet: Sheet, body: FRect, notice: str) -> FRect:
    """Draw the notice, if any, along the bottom of `body`. Returns the space that is left."""
    left = body.copy()
    if notice:
        _draw_warning(sheet, _cut_bottom(left, 46).inflate(0, -6), notice)
    return left


def _draw_status(sheet: Sheet, room: FRect, status: str) -> None:
    if status:
        words = text(status, sheet.px(17), INK, False, sheet.px(room.w - 24))
        pill = room.move_to(w=words.width / sheet.unit + 24)
        sheet.panel(pill, pill.h / 2, PANEL, LINE, 1.5)
        sheet.put(words, pill.center)


def _cut_bottom(area: FRect, height: float) -> FRect:
    area.h -= height
    return FRect(area.x, area.bottom, area.w, height)


def _draw_strip(sheet: Sheet, pictures: Sequence[Surface], gap: float, end: Point) -> float:
    """Pictures in a line, right-aligned at `end`. Returns its length."""
    length = 0.0
    for picture in reversed(pictures):
        length += sheet.put(picture, (end[0] - length, end[1]), 1) + gap
    return length


def draw_hints(sheet: Sheet, area: FRect, hints: Sequence[Hint], align: float = 0.5) -> None:
    for scale in (1, 0.85, 0.7, 0.55):
        groups = [_hint_pictures(hint, sheet.unit * scale) for hint in hints]
        gap, between = 5 * scale, 22 * scale
        widths = (picture.width / sheet.unit + gap for group in groups for picture in group)
        width = sum(widths) + between * (len(groups) - 1)
        if width <= area.w:
            break
    right = area.x + width + align * (area.w - width)
    for group in reversed(groups):
        right -= _draw_strip(sheet, group, gap, (right, area.centery + 4)) + between


def _hint_pictures(hint: Hint, unit: float) -> list[Surface]:
    glyphs = {
        Button.SLAP: slap_button(round(30 * unit)),
        Button.FLIP: flip_button(round(27 * unit)),
        Button.MENU: key_cap("Menu", round(24 * unit)),
    }
    inputs = [
        glyphs[i] if isinstance(i, Button) else key_cap(i, round(24 * unit)) for i in hint.inputs
    ]
    return [*inputs, text(hint.words, round(18 * unit))]


def _draw_warning(sheet: Sheet, area: FRect, notice: str) -> None:
    sheet.panel(area, 8, PANEL, DANGER, 1.5)
    sheet.put(sign(Sign.WARNING, sheet.px(22), DANGER), (area.x + 10, area.centery), 0)
    sheet.write_block(notice, 16, (area.x + 40, area.y + 2, area.w - 48, area.h - 4), align=0)
