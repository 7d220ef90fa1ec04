"""The race for a pile, which takes the pile's place once it has gone."""

from collections.abc import Sequence

from pygame import Surface

from slaptable.rules.cards import Card
from slaptable.rules.patterns import PATTERNS
from slaptable.table.deal import Seat
from slaptable.table.scorecard import Race
from slaptable.ui.draw import wording
from slaptable.ui.draw.deck.cards import card_face
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, INK, LINE, MUTED, PANEL
from slaptable.ui.draw.text import text_width
from slaptable.ui.draw.timeline import AXIS, ROW, draw_timeline, race_lanes

_HEADER, _NARROWEST = 104, 600
_CARD_HEIGHT, _CARD_STEP = 80, 30


def small_face(card: Card, unit: float) -> Surface:
    return card_face(card, round(_CARD_HEIGHT * unit))


def draw_photo_finish(arena: Sheet, y: float, race: Race, seats: Sequence[Seat]) -> None:
    rows = ROW * len(seats) + AXIS
    height = _HEADER + rows + 10
    if arena.width < _NARROWEST:  # as it is for the sides of a flat table
        y *= _NARROWEST / arena.width
        arena = arena.scaled((_NARROWEST, 1))
    sheet = arena.part((8, y - height / 2, arena.width - 16, height))
    sheet.panel(sheet.whole, 22, PANEL, LINE)

    cards = _cards_of(race.patterns[0], race.pile)
    for number, card in enumerate(cards):
        sheet.put(small_face(card, sheet.unit), (22 + number * _CARD_STEP, 54), 0)
    x, right = 72 + len(cards) * _CARD_STEP, sheet.width - 24

    lead = "" if race.margin_us is None else wording.margin(race.margin_us)
    taken = sheet.write(lead, 44, (right, 44), INK, bold=True, align=1)
    if race.margin_us == 0:
        sheet.write("fewest cards, then next to play", 18, (right, 82), MUTED, align=1)
    title, room = f"{wording.pattern_names(race.patterns)}!", right - x - taken - 20
    if text_width(title, sheet.px(30), True) > sheet.px(room):
        title = f"{wording.pattern_names(race.patterns[:1])}!"
    sheet.write(title, 44, (x, 44), ACCENT, bold=True, align=0, within=room)
    if race.had_handicaps:
        sheet.write("Hollow bars are handicaps", 18, (x, 82), MUTED, align=0)
    draw_timeline(sheet.part((16, _HEADER, right - 16, rows)), race_lanes(race, seats))


def draw_race_alone(sheet: Sheet, race: Race, seats: Sequence[Seat]) -> None:
    """As large as fits."""
    width = _NARROWEST if sheet.width < _NARROWEST else 752
    sheet = sheet.scaled((width, _HEADER + ROW * len(seats) + AXIS + 24))
    draw_photo_finish(sheet, sheet.height / 2, race, seats)


def _cards_of(name: str, pile: Sequence[Card]) -> Sequence[Card]:
    """The cards that made a pattern: the top few, unless it reaches down to the first."""
    pattern = PATTERNS[name]
    top = pile[-pattern.cards :]
    if len(top) < pattern.cards or pattern.test(top):
        return top
    return pile[0], pile[-1]
