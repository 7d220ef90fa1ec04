"""The pictures beside a menu's list."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

from pygame import FRect, Surface

from slaptable.rules.patterns import PATTERNS
from slaptable.session.lamps import LitLamps
from slaptable.session.people import Person
from slaptable.table.deal import Seat
from slaptable.ui.draw.animals import emblem, portrait
from slaptable.ui.draw.deck.cards import card_back, fan, fan_width
from slaptable.ui.draw.glyphs import Sign, badge, flip_button, sign, slap_button
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, FELT, INK, LINE, MUTED, PANEL, PLACE_COLOURS, mix
from slaptable.ui.draw.text import paragraph, text_width
from slaptable.ui.draw.wording import name_of
from slaptable.wiring.model import Button, Control
from slaptable.wiring.places import PLACES, Side

PANEL_TITLE = 42  # the height of its line
Mark = Callable[[int], Surface]  # drawn that many pixels tall
_TOWARDS = {Side.BOTTOM: (0, 1), Side.LEFT: (-1, 0), Side.TOP: (0, -1), Side.RIGHT: (1, 0)}


def draw_box(
    sheet: Sheet,
    captions: Mapping[int, str],
    lit: LitLamps,
    flips: bool = True,
    seen_from: Side = Side.BOTTOM,
    pictures: Mapping[int, str] = {},
) -> None:
    """The box from above: each place's buttons, lit or not, or its person, and a word."""
    cell = FRect(0, 0, min(sheet.width / 3, sheet.height * 0.8), min(sheet.height, sheet.width) / 3)
    cell.center, size = sheet.middle, cell.h * 0.56
    felt = cell.move_to(w=min(cell.w, cell.h * 1.5), center=cell.center)
    sheet.panel(felt.inflate(-cell.h * 0.2, -cell.h * 0.2), size / 5, FELT, LINE, size / 26)
    sheet.put(card_back(sheet.px(cell.h * 0.56), 8), sheet.middle)
    for place, caption in captions.items():
        across, down = _TOWARDS[Side((PLACES[place].side - seen_from) % 360)]
        area, colour = cell.move(across * cell.w, down * cell.h), PLACE_COLOURS[place]
        x, y = area.centerx + size * 0.33 * flips, area.y + size * 0.6
        if place in pictures:
            sheet.put(emblem(place, pictures[place], sheet.px(size * 1.15)), (area.centerx, y))
        else:
            is_lit = Control(place, Button.SLAP) in lit
            sheet.put(slap_button(sheet.px(size), colour, is_lit), (x, y))
        if flips and place not in pictures:
            flip = flip_button(sheet.px(size * 0.6), colour, Control(place, Button.FLIP) in lit)
            sheet.put(flip, (x - size * 0.56, y), 1)
        small = size * 0.34
        x, y = area.centerx + small * 0.6, y + size * 0.56 + small * 0.6
        room = sheet.px(area.w - small * 1.4), sheet.px(small * 1.9)
        width = sheet.put(paragraph(caption, sheet.px(small), room), (x, y))
        sheet.put(badge(place, sheet.px(small)), (x - width / 2 - small * 0.2, y), 1)


def draw_patterns(sheet: Sheet, names: Sequence[str]) -> None:
    """A fan of cards for each pattern, in as large a grid as fits."""
    if not names:
        sheet.write("Nothing to slap", sheet.height / 9, sheet.middle, MUTED)
        return

    def card_height(columns: int) -> float:
        return min(sheet.height / ceil(len(names) / columns) * 0.66, sheet.width / columns / widest)

    widest = 1.05 * fan_width(max(PATTERNS[name].cards for name in names))
    columns = max(range(1, len(names) + 1), key=card_height)
    rows, height, pitch = ceil(len(names) / columns), card_height(columns), sheet.width / columns
    for number, name in enumerate(names):
        row, column = divmod(number, columns)
        in_row = min(columns, len(names) - row * columns)
        x = sheet.width / 2 + (column - (in_row - 1) / 2) * pitch
        y = sheet.height * (row + 0.5) / rows - height * 0.14
        sheet.put(fan(PATTERNS[name].example, sheet.px(height)), (x, y))
        size = min(height * 0.27, sheet.height / 10)
        sheet.write(PATTERNS[name].title, size, (x, y + height * 0.56), drop=0, within=pitch - 4)


def draw_counts(sheet: Sheet, seats: Sequence[Seat], counts: Sequence[int]) -> None:
    """How many cards each seat holds."""
    pitch = sheet.height / len(PLACES)
    size = min(pitch * 0.38, sheet.width / 12)
    top = (sheet.height - pitch * len(seats)) / 2
    for number, (seat, count) in enumerate(zip(seats, counts, strict=True)):
        y = top + pitch * (number + 0.35)
        sheet.put(emblem(seat.place, seat.picture, sheet.px(size * 1.3)), (size * 0.65, y))
        taken = sheet.write(str(count), size, (sheet.width, y), bold=True, align=1)
        sheet.write(
            name_of(seat), size, (size * 1.5, y), align=0, within=sheet.width - taken - size * 2.5
        )
        track = FRect(0, y + size * 0.85, sheet.width, size * 0.3)
        sheet.bar(track, count / (sum(counts) or 1), PLACE_COLOURS[seat.place])


def draw_words(sheet: Sheet, words: str) -> None:
    """A few words, large."""
    size = min(sheet.height / 3, sheet.width / 7)
    sheet.write_block(words, size * 0.7, sheet.whole, bold=True)


def draw_person(sheet: Sheet, person: Person) -> None:
    size = min(sheet.height * 0.68, sheet.width * 0.7)
    x, y = sheet.width / 2, sheet.height / 2 - size * 0.14
    sheet.put(portrait(person.picture, sheet.px(size)), (x, y))
    sheet.write(name_of(person), size / 5, (x, y + size * 0.67), bold=True, within=sheet.width)


def draw_grid(
    sheet: Sheet,
    heads: Sequence[str],
    rows: Sequence[tuple[Mark | None, Sequence[str]]],
) -> None:
    """Figures in rows and columns. Each row may begin with a badge or a portrait."""
    pitch = sheet.height / max(len(rows) + 1, 8)
    size = min(pitch * 0.62, sheet.width / (4.6 * len(heads) + 5))
    pitch = min(pitch, size * 2.6)
    first = sheet.width * 2 / (len(heads) + 1)
    column = (sheet.width - first) / (len(heads) - 1)
    for number, (mark, cells) in enumerate([(None, heads), *rows]):
        line = FRect(0, number * pitch, sheet.width, pitch - 2)
        x, y, ink = size * 0.6, line.centery, INK if number else MUTED
        if number:
            sheet.panel(line, line.h / 5)
        if mark:
            x += sheet.put(mark(sheet.px(size * 1.25)), (x, y), 0) + size * 0.4
        sheet.write(cells[0], size, (x, y), ink, align=0, within=first - x)
        for index, cell in enumerate(cells[1:], 1):
            at = first + index * column - size * 0.6, y
            sheet.write(cell, size, at, ink, align=1, within=column - size * 0.4)


def titled_panel(sheet: Sheet, title: str) -> Sheet:
    """Head a panel, and return the room that is left in it."""
    sheet.write(title, 21, (18, 24), MUTED, bold=True, align=0)
    return sheet.part((18, PANEL_TITLE, sheet.width - 36, sheet.height - PANEL_TITLE - 4))


def draw_news(sheet: Sheet, news: Sequence[str]) -> Sheet:
    """Personal bests, on a gold banner along the foot. Returns the room that is left."""
    if not news:
        return sheet
    words = " ".join(news)
    lines = min(ceil(text_width(words, sheet.px(19), True) / sheet.px(sheet.width - 110)), 3)
    banner = sheet.whole.inflate(-14, 0).move_to(h=8 + 22 * lines, bottom=sheet.height)
    sheet.panel(banner, 15, mix(PANEL, ACCENT, 0.22), ACCENT)
    for x in (banner.left + 22, banner.right - 22):
        sheet.put(sign(Sign.STAR, sheet.px(20), ACCENT, True), (x, banner.centery))
    sheet.write_block(words, 19, banner.inflate(-84, -4), bold=True)
    return sheet.part(sheet.whole.move_to(h=banner.top - 4))
