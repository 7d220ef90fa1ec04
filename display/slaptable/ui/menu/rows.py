"""Draws one item of a menu."""

from pygame import FRect

from slaptable.ui.draw.animals import emblem, portrait
from slaptable.ui.draw.glyphs import Sign, badge, sign
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import (
    ACCENT,
    DANGER,
    INK,
    LINE,
    MUTED,
    ON_ACCENT,
    PANEL,
    PANEL_LIGHT,
    mix,
)
from slaptable.ui.menu.model import Item

_STEPPER_SHARE = 0.54  # of a row


def draw_row(
    sheet: Sheet, row: FRect, item: Item, selected: bool, held: float, *, centred: bool
) -> FRect | None:
    """Returns where a click steps the value back, if anywhere."""
    is_roomy = row.h * 14 > max(sheet.width, sheet.height)
    radius, size = row.h / 4, row.h * (0.5 if is_roomy else 0.58)
    fill, edge = (ACCENT, None) if selected else (PANEL, PANEL_LIGHT)
    sheet.panel(row, radius, fill, edge, row.h / 45)
    if held:
        sheet.panel(row.move_to(w=max(row.w * held, row.h)), radius, DANGER)
    ink = ON_ACCENT if selected else INK
    inner = row.inflate(-row.h * 0.7, 0)
    if centred:
        words = f"{item.label}: {item.value}" if item.value else item.label
        sheet.write(words, size * 0.82, row.center, ink, bold=selected, within=inner.w)
        return None

    if item.portrait:
        px = sheet.px(row.h * 0.86)
        face = (
            portrait(item.portrait, px)
            if item.place is None
            else emblem(item.place, item.portrait, px)
        )
        sheet.put(face, (inner.x + size / 2, row.centery))
        inner = inner.move_to(w=inner.w - size * 1.5, right=inner.right)
    elif item.place is not None:
        centre = inner.x + size / 2, row.centery
        if selected:  # Yellow's badge would be lost on gold
            sheet.panel(FRect(0, 0, size * 1.4, size * 1.4).move_to(center=centre), radius)
        sheet.put(badge(item.place, sheet.px(size)), centre)
        inner = inner.move_to(w=inner.w - size * 1.5, right=inner.right)
    if item.step_value and item.checked is None:
        less = _draw_stepper(sheet, inner, item, selected, size)
        taken = inner.w * _STEPPER_SHARE
    else:
        less, taken = None, _draw_value(sheet, inner, item, selected, size)
    room = max(inner.w - taken - size / 2, size)
    sheet.write(item.label, size, inner.midleft, ink, bold=selected, align=0, within=room)
    return less


def _draw_value(sheet: Sheet, inner: FRect, item: Item, selected: bool, size: float) -> float:
    """Returns the width that it takes."""
    ink = ON_ACCENT if selected else MUTED
    if item.checked is None:
        value = item.value or ("hold" if item.hold else "")
        return sheet.write(value, size * 0.9, inner.midright, ink, align=1, within=inner.w * 0.6)
    taken = sheet.write(item.value, size, inner.midright, ink, align=1)
    if item.checked:
        tick = sign(Sign.TICK, sheet.px(size), ON_ACCENT if selected else ACCENT)
        taken += size / 3 + sheet.put(tick, (inner.right - taken - size / 3, inner.centery), 1)
    return taken


def _draw_stepper(sheet: Sheet, inner: FRect, item: Item, selected: bool, size: float) -> FRect:
    """A value between two arrows. Returns the left arrow's area."""
    ink = ON_ACCENT if selected else MUTED
    area = inner.move_to(w=inner.w * _STEPPER_SHARE, right=inner.right)
    sheet.write("‹", size, area.midleft, ink, bold=True, align=0)
    sheet.write("›", size, area.midright, ink, bold=True, align=1)
    between = area.inflate(-1.4 * size, 0)
    if item.fraction is not None:
        thick = inner.h / 11
        track = FRect(between.x, inner.bottom - 2 * thick, between.w, thick)
        track_colour = mix(ACCENT, ON_ACCENT, 0.25) if selected else LINE
        sheet.bar(track, item.fraction, ON_ACCENT if selected else ACCENT, track_colour)
        between.y -= thick
    sheet.write(item.value, size * 0.9, between.center, ink, within=between.w)
    return FRect(area.x - size, area.y, 2.4 * size, area.h)
