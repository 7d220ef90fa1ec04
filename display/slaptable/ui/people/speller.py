"""Entering a name: from a grid of letters with one place's buttons, or on a keyboard."""

import unicodedata
from collections.abc import Callable
from functools import partial

from pygame import FRect

from slaptable.errors import SlaptableError
from slaptable.session.people import MAX_NAME_LENGTH
from slaptable.ui.draw.animals import emblem
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, DANGER, INK, MUTED, ON_ACCENT, PANEL_LIGHT
from slaptable.ui.draw.text import can_draw
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.frame import draw_hints
from slaptable.ui.people.buttons import Tap
from slaptable.ui.people.panels import PanelControls, TouchAreas

DWELL_US = 2_000_000  # with no flip button, a letter is taken when the cursor rests on it
_DONE, _RUB_OUT, _ACCENT = "Done", "⌫", "é"
GROUPS = (
    *("ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXY"),
    ("Z", " ", "-", "'", _ACCENT),
    (_DONE, _RUB_OUT),
    *("01234", "56789"),
)
_CELLS = [(group, cell) for group, cells in enumerate(GROUPS) for cell in cells]
_ACCENTS = (
    *("aáàâäãåąăāæ", "cçćč", "dďđð", "eéèêëęěėē", "gğ", "iíìîïī", "lłľ", "nñńň"),
    *("oóòôöõøőœ", "rř", "sšśşșß", "tťțþ", "uúùûüůűū", "yýÿ", "zžźż"),
)
_WHAT = {" ": "Space", _ACCENT: "Accent", _RUB_OUT: "Rub out"}


class Speller:
    """`finish` is given the name, or nothing to leave it. It may raise SlaptableError."""

    def __init__(
        self, controls: PanelControls, finish: Callable[[str], None], *, typing: bool
    ) -> None:
        self.text = ""
        self.typing = typing
        self.refusal = ""
        self.cursor = -1 if controls.slap_only else 0
        self._controls = controls
        self._finish = finish

    def tap(self, tap: Tap) -> None:
        self.refusal = ""
        if self.typing:
            if tap is Tap.CHOOSE or (tap is Tap.HELD and self._controls.slap_only):
                self._take(_DONE)
        elif tap is Tap.CHOOSE:
            self._take(_CELLS[max(self.cursor, 0)][1])
        elif tap is Tap.STILL_HELD and self.cursor < 0:
            return  # from the hold that opened the speller
        elif tap in (Tap.HELD, Tap.STILL_HELD):
            group = (self.group + 1) % len(GROUPS)
            self.cursor = _CELLS.index((group, GROUPS[group][0]))
        else:
            self.cursor = (self.cursor + (1 if tap is Tap.NEXT else -1)) % len(_CELLS)

    @property
    def group(self) -> int:
        return _CELLS[max(self.cursor, 0)][0]

    @property
    def awaits_dwell(self) -> bool:
        return self._controls.slap_only and not self.typing and self.cursor >= 0

    def type(self, text: str) -> None:
        longer = unicodedata.normalize("NFC", self.text + text)
        if not can_draw(longer):
            self.refusal = "The font has only Latin, Greek and Cyrillic letters."
        elif len(longer) > MAX_NAME_LENGTH:
            self.refusal = f"A name has up to {MAX_NAME_LENGTH} letters."
        else:
            self.text, self.refusal = longer, ""

    def rub_out(self) -> None:
        self.text, self.refusal = self.text[:-1], ""

    def draw(self, sheet: Sheet, place: int, picture: str) -> TouchAreas:
        sheet.put(emblem(place, picture, sheet.px(38)), (10, 27), 0)
        sheet.write(f"{self.text}_", 28, (56, 27), bold=True, align=0, within=sheet.width - 66)
        footer = FRect(8, sheet.height - 38, sheet.width - 16, 32)
        if self.refusal:
            sheet.write_block(self.refusal, 15, footer, DANGER)
        else:
            draw_hints(sheet, footer, self._hints())
        grid = FRect(8, 50, sheet.width - 16, footer.y - 48)
        if not self.typing:
            return self._draw_grid(sheet, grid)
        sheet.write("Type a name", 22, grid.center, MUTED)
        return []

    def _draw_grid(self, sheet: Sheet, grid: FRect) -> TouchAreas:
        areas: TouchAreas = []
        width, height = (grid.w + 8) / 3, grid.h / 3
        for index, (group, cell) in enumerate(_CELLS):
            cells = GROUPS[group]
            across = (width - 8) / len(cells)
            x = grid.x + group % 3 * width + list(cells).index(cell) * across
            key = FRect(x, grid.y + group // 3 * height, across - 1, height - 3)
            chosen = index == self.cursor
            sheet.panel(key, 5, ACCENT if chosen else PANEL_LIGHT)
            legend = "_" if cell == " " else cell
            sheet.write(legend, 18, key.center, ON_ACCENT if chosen else INK, bold=chosen)
            areas.append((sheet.rect(key), partial(self._take, cell)))
        return areas

    def _hints(self) -> list[Hint]:
        step, choose, slap_only = self._controls
        if self.typing:
            return [Hint(("Enter",), "Done"), Hint(("Esc",), "Back")]
        if slap_only:
            return [Hint(step, "Tap: next"), Hint((), "Hold: jump"), Hint((), "Wait: take it")]
        cell = _CELLS[self.cursor][1]
        return [Hint(step, "Next"), Hint(step, "Hold: jump"), Hint(choose, _WHAT.get(cell, cell))]

    def _take(self, cell: str) -> None:
        self.refusal = ""
        if cell == _DONE:
            try:
                self._finish(self.text)
            except SlaptableError as error:
                self.refusal = str(error)
        elif cell == _RUB_OUT:
            self.rub_out()
        elif cell == _ACCENT:
            self._change_accent()
        else:
            self.type(cell if self.text[-1:] in ("", " ", "-") else cell.lower())
        if self._controls.slap_only:
            self.cursor = -1
        elif cell not in (_RUB_OUT, _ACCENT):  # those are often wanted again
            self.cursor = 0

    def _change_accent(self) -> None:
        last = self.text[-1:]
        for forms in _ACCENTS:
            forms = forms.replace("ß", "").upper() if last.isupper() else forms
            if last and last in forms:
                self.text = self.text[:-1] + forms[(forms.index(last) + 1) % len(forms)]
                return
