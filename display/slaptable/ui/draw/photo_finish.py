"""What takes the pile's place once it has gone: the race for it, or the game's winner."""

from collections.abc import Sequence

from pygame import Surface

from slaptable.rules.cards import Card
from slaptable.rules.patterns import PATTERNS
from slaptable.table.deal import Seat
from slaptable.table.scorecard import Race
from slaptable.ui.draw import wording
from slaptable.ui.draw.animals import emblem
from slaptable.ui.draw.deck.cards import card_face
from slaptable.ui.draw.glyphs import Sign, burst, sign
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, INK, LINE, MUTED, PANEL
from slaptable.ui.draw.timeline import AXIS, ROW, draw_timeline, race_lanes

_HEADER = 104
_CARD_HEIGHT, _CARD_STEP = 80, 30


def small_face(card: Card, unit: float) -> Surface:
    return card_face(card, round(_CARD_HEIGHT * unit))


def draw_photo_finish(arena: Sheet, y: float, race: Race, seats: Sequence[Seat]) -> None:
    rows = ROW * len(seats) + AXIS
    height = _HEADER + rows + 10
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
    title = f"{wording.pattern_names(race.patterns)}!"
    room = right - x - taken - 20
    sheet.write(title, 44, (x, 44), ACCENT, bold=True, align=0, within=room)
    if race.had_handicaps:
        sheet.write("Hollow bars are handicaps", 18, (x, 82), MUTED, align=0)
    draw_timeline(sheet.part((16, _HEADER, right - 16, rows)), race_lanes(race, seats))


def draw_winner(arena: Sheet, y: float, winner: Seat) -> None:
    x = arena.width / 2
    arena.put(burst(arena.px(350)), (x, y))
    arena.put(emblem(winner.place, winner.picture, arena.px(180)), (x, y + 36))
    arena.put(sign(Sign.CROWN, arena.px(96), ACCENT, True), (x, y - 84))


def _cards_of(name: str, pile: Sequence[Card]) -> Sequence[Card]:
    """The cards that made a pattern: the top few, unless it reaches down to the first."""
    pattern = PATTERNS[name]
    top = pile[-pattern.cards :]
    if len(top) < pattern.cards or pattern.test(top):
        return top
    return pile[0], pile[-1]
