"""A seat's panel: its stack, its name, a word about it, and its two buttons."""

from typing import NamedTuple

from pygame import Rect

from slaptable.ui.draw.animals import emblem
from slaptable.ui.draw.deck.cards import card_back
from slaptable.ui.draw.glyphs import Sign, flip_button, key_cap, sign, slap_button
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import (
    ACCENT,
    CLEAR,
    DANGER,
    INK,
    LINE,
    MUTED,
    ON_ACCENT,
    PANEL,
    PLACE_COLOURS,
    mix,
)
from slaptable.ui.draw.text import text
from slaptable.ui.game.banner import Message

STACK_HEIGHT = 92
_Point = tuple[float, float]


class ButtonLook(NamedTuple):
    """One of a seat's buttons as it is pictured."""

    key: str = ""
    lit: bool | None = None


class SeatLook(NamedTuple):
    place: int
    name: str
    picture: str
    cards: int
    message: Message
    has_turn: bool
    tag: str  # a word on its stack
    at_risk: bool
    out: bool
    buttons: tuple[ButtonLook | None, ButtonLook] | None  # flip, slap


class _Anchors(NamedTuple):
    stack: _Point
    flip: _Point
    slap: _Point
    text_x: float
    rows: tuple[float, float, float]
    align: float


def _anchors(sheet: Sheet) -> _Anchors:
    width = sheet.width
    if sheet.height > width:
        return _Anchors((width / 2, 104), (72, 262), (152, 262), width / 2, (32, 174, 200), 0.5)
    return _Anchors((54, 58), (width - 122, 58), (width - 52, 58), 106, (30, 66, 94), 0)


def stack_centre(sheet: Sheet) -> tuple[int, int]:
    return sheet.point(_anchors(sheet).stack)


def touch_areas(sheet: Sheet) -> tuple[list[Rect], Rect]:
    """Those that flip, and the one that slaps. They are larger than what is drawn in them."""
    anchors = _anchors(sheet)
    stack_x, stack_y = anchors.stack
    stack = sheet.rect((stack_x - 54, stack_y - 58, 108, 116))
    flip = sheet.rect((anchors.flip[0] - 38, anchors.flip[1] - 54, 68, 112))
    return [stack, flip], sheet.rect((anchors.slap[0] - 40, anchors.slap[1] - 58, 100, 116))


def draw_seat(sheet: Sheet, look: SeatLook) -> None:
    anchors = _anchors(sheet)
    colour = LINE if look.out else PLACE_COLOURS[look.place]
    if look.has_turn:
        sheet.panel(sheet.whole, 20, mix(PANEL, colour, 0.24), mix(colour, INK, 0.35), 6)
    else:
        sheet.panel(sheet.whole, 20, PANEL, mix(PANEL, colour, 0.55))
    _draw_stack(sheet, look)

    room = sheet.width - (24 if anchors.align else anchors.text_x + (156 if look.buttons else 16))
    mark = emblem(look.place, look.picture, sheet.px(42))
    indent = mark.width / sheet.unit + 7
    name = text(look.name, sheet.px(28), MUTED if look.out else INK, True, sheet.px(room - indent))
    x = anchors.text_x - anchors.align * (name.width / sheet.unit + indent)
    sheet.put(mark, (x, anchors.rows[0]), 0)
    sheet.put(name, (x + indent, anchors.rows[0]), 0)
    headline, detail, tone, _ = look.message
    first, second = ((anchors.text_x, y) for y in anchors.rows[1:])
    sheet.write(headline, 26, first, tone, bold=True, align=anchors.align, within=room)
    sheet.write(detail, 21, second if headline else first, MUTED, align=anchors.align, within=room)

    if look.buttons:
        flip, slap = look.buttons
        lift = 10 if slap.key else 0
        for shown, button, size, (x, y), room in (
            (flip, flip_button, 50, anchors.flip, 62),
            (slap, slap_button, 76, anchors.slap, 76),
        ):
            if shown:
                sheet.put(button(sheet.px(size), colour, shown.lit), (x, y - lift))
            if shown and shown.key:
                sheet.put(key_cap(shown.key, sheet.px(30), sheet.px(room)), (x, y + 34))


def _draw_stack(sheet: Sheet, look: SeatLook) -> None:
    x, y = _anchors(sheet).stack
    if not look.cards:
        sheet.panel((x - 33, y - 46, 66, STACK_HEIGHT), 7, CLEAR, DANGER if look.at_risk else LINE)
        if look.out:
            sheet.put(sign(Sign.CROSS, sheet.px(36), MUTED), (x, y))
        elif look.at_risk:
            sheet.put(sign(Sign.WARNING, sheet.px(46), DANGER), (x, y - 17))
            sheet.write("0", 30, (x, y + 25), DANGER, bold=True)
        else:
            sheet.write("0", 36, (x, y), MUTED, bold=True)
        return
    layers = min(look.cards, 2 + look.cards // 14)
    for layer in reversed(range(layers)):
        sheet.put(card_back(sheet.px(STACK_HEIGHT)), (x + 3 - 3 * layer, y))
    sheet.panel((x - 25, y - 22, 56, 44), 14, PANEL)
    sheet.write(str(look.cards), 36, (x + 3, y + 1), bold=True)
    if look.tag:
        sheet.panel((x - 31, y + 25, 68, 26), 13, ACCENT, PANEL)
        sheet.write(look.tag, 20, (x + 3, y + 38), ON_ACCENT, bold=True)
