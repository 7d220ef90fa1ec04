"""The table's four corners: the patterns in force, the clock and pause, a notice, a caption."""

from collections.abc import Sequence

from pygame import Rect

from slaptable.rules.patterns import PATTERNS
from slaptable.session.stopping import Stop
from slaptable.ui.draw import wording
from slaptable.ui.draw.deck.cards import fan
from slaptable.ui.draw.glyphs import Sign, logo, sign
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, DANGER, INK, LINE, MUTED, ON_ACCENT, PANEL
from slaptable.ui.game.status import HoldHint, TableStatus

_BUTTON = 60
_MOST_PICTURED = 3
_LAST_SECONDS = 30
_PAUSING = {
    Stop.ASKED: "Pausing…",
    Stop.AFTER_PILE: "Pausing after this pile\nPlay on",
}


def draw_patterns(sheet: Sheet, names: Sequence[str]) -> None:
    patterns = [PATTERNS[name] for name in names]
    if not 0 < len(patterns) <= _MOST_PICTURED:
        titles = ", ".join(pattern.title.replace(" ", "\N{NO-BREAK SPACE}") for pattern in patterns)
        sheet.write("Slap on", 20, (10, 14), ACCENT, bold=True, align=0)
        area = (10, 28, sheet.width - 10, sheet.height - 28)
        sheet.write_block(titles or "Nothing: challenges only", 23, area, align=0)
        return
    column = min(sheet.width / len(patterns), 136)
    for number, pattern in enumerate(patterns):
        x = (number + 0.5) * column
        sheet.put(fan(pattern.example, sheet.px(min(72, column * 0.56))), (x, 44))
        sheet.write(pattern.title, 22, (x, 100), bold=True, within=column - 6)


def pause_area(sheet: Sheet) -> Rect:
    return sheet.rect((sheet.width - _BUTTON - 14, -8, _BUTTON + 22, _BUTTON + 22))


def draw_controls(
    sheet: Sheet, seconds_left: int | None, is_over: bool, silent: bool, menu_key: str
) -> None:
    x, y = sheet.width - _BUTTON, _BUTTON / 2
    sheet.panel((x, 0, _BUTTON, _BUTTON), 18, PANEL, LINE)
    sheet.put(sign(Sign.PAUSE, sheet.px(34), MUTED), (x + y, y))
    sheet.write(menu_key, 19, (x + y, _BUTTON + 16), MUTED, within=_BUTTON)
    if seconds_left is not None:
        x -= 172
        ink = DANGER if seconds_left <= _LAST_SECONDS else INK
        sheet.panel((x, 0, 162, _BUTTON), 18, PANEL, LINE)
        sheet.put(sign(Sign.CLOCK, sheet.px(30), ink), (x + 28, y))
        time = wording.clock(seconds_left * 1_000_000)
        sheet.write(time, 38, (x + 54, y + 1), ink, bold=True, align=0, within=100)
        if not (seconds_left or is_over):
            sheet.write("Next pile decides", 20, (x + 81, _BUTTON + 16), DANGER, bold=True)
    if silent:
        sheet.put(sign(Sign.SILENT, sheet.px(34), MUTED), (x - 50, y - 8))
        sheet.write("No sound", 18, (x - 50, y + 22), MUTED)


def draw_notice(sheet: Sheet, notice: str) -> None:
    if notice:
        sheet.panel(sheet.whole, 20, PANEL, DANGER)
        sheet.put(sign(Sign.WARNING, sheet.px(32), DANGER), (30, sheet.height / 2))
        sheet.write_block(notice, 22, (56, 5, sheet.width - 66, sheet.height - 10), align=0)


def caption_for(status: TableStatus) -> tuple[str, bool]:
    """The words, and whether they are to catch the eye."""
    if status.stop in _PAUSING:
        return _PAUSING[status.stop], True
    if status.hold_hint:
        return status.hold_hint.value, status.hold_hint is not HoldHint.BETWEEN_PILES
    return status.caption, True


def draw_coach(sheet: Sheet, words: str) -> None:
    """What a lesson says, on an empty place's panel."""
    sheet.panel(sheet.whole, 20, INK, ACCENT, 5)
    sheet.write_block(words, 32, sheet.whole.inflate(-36, -14), ON_ACCENT, bold=True)


def draw_caption(sheet: Sheet, caption: str, loud: bool) -> None:
    area = (14, 5, sheet.width - 28, sheet.height - 10)
    if caption and loud:
        sheet.panel(sheet.whole, 20, ACCENT)
        sheet.write_block(caption, 30, area, ON_ACCENT, bold=True)
    elif caption:
        sheet.write_block(caption, 24, area, MUTED)
    else:
        sheet.put(logo(sheet.px(40)), (sheet.width - 10, sheet.height - 26), 1)
