"""The pile: its top four cards and, where a rule uses it, its first, always in the same places."""

from collections.abc import Sequence

from pygame import Surface

from slaptable.rules.cards import Card
from slaptable.ui.draw.deck.cards import HEIGHT, INDEX_WIDTH, WIDTH, card_back, card_face
from slaptable.ui.draw.glyphs import Sign, sign, slap_button
from slaptable.ui.draw.layout import Sheet, Sprite, centred
from slaptable.ui.draw.palette import ACCENT, DANGER, INK, LINE, MUTED, PANEL
from slaptable.ui.game.layout import TableLayout

READABLE = 4
_TOP_X = 512  # the top card's centre: the eye never has to move
_STEP = INDEX_WIDTH + 4
_TUCKED, _FIRST = 4, 112  # extra offsets to the left, for the fifth card down and the bottom card
_TALLY_X = 698
_TILT_STEP = 0.84  # degrees: a slope that the SVG reader does not round, so edges stay straight
_BURNED_TILTS = (7, -6)


class PileView:
    def __init__(self, layout: TableLayout, shows_first: bool = False) -> None:
        self._layout, self._shows_first = layout, shows_first
        self._arena = layout.arena()
        # Upright, the banner is under the cards. Flat, there is one on each side of them.
        self.y = self._arena.height / 2 - (0 if layout.flat else 26)
        self.top = self._arena.point((_TOP_X, self.y))
        self.middle = self._arena.point((self._arena.width / 2, self.y))
        self.height = self._arena.px(HEIGHT)

    def face(self, card: Card) -> Surface:
        """Each card has a tilt of its own, so that one picture of it serves all game."""
        tilt = ((card.rank * 7 + sum(card.suit.encode())) % 5 - 2) * _TILT_STEP
        return card_face(card, self.height, self._layout.side + tilt, self._layout.flat)

    def back(self, tilt: float = 0, squeeze: float = 1) -> Surface:
        return card_back(self.height, self._layout.side + tilt, squeeze)

    def burned(self, count: int) -> list[Sprite]:
        peeping = self._arena.point((_TOP_X + 4, self.y + 10))
        return [centred(self.back(tilt), peeping) for tilt in _BURNED_TILTS[:count]]

    def faces(self, pile: Sequence[Card], made_room: float = 0, spread: float = 1) -> list[Sprite]:
        """Cards slide aside for a new one as `made_room` nears 1. `spread` 0 stacks them up."""
        sprites, lowest = [], max(len(pile) - 1 - READABLE + (made_room == 1), 0)
        first = [0] if self._shows_first and lowest else []
        for number in (*first, *range(lowest, len(pile))):
            depth, is_first = len(pile) - 1 - number, self._shows_first and number == 0
            here, next_to = _offset(depth, is_first), _offset(depth + 1, is_first)
            x = _TOP_X - spread * (here + (next_to - here) * made_room)
            sprites.append(centred(self.face(pile[number]), self._arena.point((x, self.y))))
        return sprites

    def draw_empty_pile(self, sheet: Sheet) -> None:
        """The mark on the felt where cards land."""
        area = (_TOP_X - WIDTH / 2 + 6, self.y - HEIGHT / 2 + 6, WIDTH - 12, HEIGHT - 12)
        sheet.panel(area, 16, "#00000022", ACCENT + "55", 3)

    def draw_tally(
        self, sheet: Sheet, cards: int, burned: int, left_over: int, chances: int, hint: bool
    ) -> None:
        """Beside the pile: its size, and the chances left or the hint."""
        x, y = _TALLY_X, self.y
        if cards > READABLE and self._shows_first:
            left = _TOP_X - WIDTH / 2 - _offset(READABLE, first=True)
            sheet.panel((left + 6, y + HEIGHT / 2 - 6, 76, 26), 13, PANEL, LINE)
            sheet.write("first", 20, (left + 44, y + HEIGHT / 2 + 7), bold=True)
        if cards:
            sheet.write(str(cards), 44, (x, y - 134), bold=True)
            sheet.write("in the pile", 19, (x, y - 100), MUTED)
        if burned:
            sheet.put(sign(Sign.FLAME, sheet.px(28), DANGER, True), (x - 2, y + 116), 1)
            sheet.write(str(burned), 30, (x + 2, y + 118), DANGER, bold=True, align=0)
            sheet.write("burned", 19, (x, y + 146), MUTED)
        elif left_over:
            sheet.write(str(left_over), 30, (x, y + 118), MUTED, bold=True)
            sheet.write("left over", 19, (x, y + 146), MUTED)
        if hint:
            sheet.put(slap_button(sheet.px(100), ACCENT, True), (x, y))
        elif chances:
            sheet.panel((x - 48, y - 60, 96, 132), 16, PANEL, LINE)
            sheet.write(str(chances), 60, (x, y - 20), ACCENT, bold=True)
            sheet.write("chance" if chances == 1 else "chances", 19, (x, y + 22), INK)
            for chance in range(chances):
                sheet.panel((x + 19 * (chance - chances / 2) + 2, y + 40, 15, 21), 3, ACCENT)


def _offset(depth: int, first: bool) -> float:
    if depth < READABLE:
        return depth * _STEP
    return (READABLE - 1) * _STEP + (_FIRST if first else _TUCKED)
