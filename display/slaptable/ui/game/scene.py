"""Composes one frame of the table, for one size of canvas."""

from collections.abc import Callable, Hashable
from copy import copy
from enum import Enum, auto
from functools import partial
from math import ceil
from typing import TypeVarTuple

from pygame import Rect, Surface

from slaptable.session.visible_state import VisibleState
from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.ui.draw.ahead import Ahead
from slaptable.ui.draw.cache import PictureCache
from slaptable.ui.draw.layout import Sheet, Sprite, centred
from slaptable.ui.draw.palette import ACCENT, ON_ACCENT, PANEL
from slaptable.ui.draw.photo_finish import draw_photo_finish
from slaptable.ui.draw.stage import Stage
from slaptable.ui.draw.wording import name_of
from slaptable.ui.game import corners
from slaptable.ui.game.banner import Message, announcement, draw_banner, invites_flip, seat_message
from slaptable.ui.game.celebration import confetti, crown_drop, draw_winner
from slaptable.ui.game.effects import Effects, Motions, Move, eased
from slaptable.ui.game.layout import Corner, TableLayout
from slaptable.ui.game.pile import PileView
from slaptable.ui.game.seat_panel import ButtonLook, SeatLook, draw_seat
from slaptable.ui.game.status import TableStatus
from slaptable.wiring.model import MENU, Button, Control
from slaptable.wiring.places import PLACES, Side

State = TypeVarTuple("State")
_BUTTONS = [(Control(n, Button.FLIP), Control(n, Button.SLAP)) for n in range(len(PLACES))]


class Phase(Enum):
    DEALING = auto()
    PLAYING = auto()
    CROWNED = auto()  # the game is won, and its last race has been seen


class Scene:
    def __init__(
        self, layout: TableLayout, deal: Deal, visible: VisibleState, motions: Motions
    ) -> None:
        PictureCache.scale = layout.unit
        self.layout = layout
        self._deal, self._visible, self._motions = deal, visible, motions
        self._pile = PileView(layout, "top-bottom" in deal.rules.in_force)
        self._effects = Effects(layout, self._pile)
        self._parts: dict[Hashable, tuple[object, list[Sprite]]] = {}
        self._far_side_taken = layout.flat and any(self._sits_opposite(seat) for seat in deal.seats)
        self._is_crowned = self._was_face_down = False
        self._same_parts = [
            layout.arena().bounds,
            *(layout.seat(s.place).bounds for s in deal.seats),
        ]
        self.stage = Stage()
        self.ahead = Ahead()

    def draw(
        self, canvas: Surface, now_us: int, status: TableStatus, phase: Phase, *, turns_card: bool
    ) -> list[Rect]:
        """A frame that turns a card over paints the same parts, whatever the card."""
        if self._visible.face_down and not self._was_face_down:
            self._rehearse_the_reveal(now_us, status)
        self._was_face_down = self._visible.face_down
        same = self._same_parts if turns_card else ()
        return self.stage.show(canvas, self.sprites(now_us, status, phase), same)

    def _rehearse_the_reveal(self, now_us: int, status: TableStatus) -> None:
        """So that the frame that shows a card makes no picture, not even a challenge's words."""
        after = copy(self)
        after._visible, after._parts = self._visible.turned_over(), self._parts.copy()
        after.sprites(now_us, status, Phase.PLAYING)

    def sprites(self, now_us: int, status: TableStatus, phase: Phase) -> list[Sprite]:
        self._visible.update_turn()
        effects, motions, dealing = self._effects, self._motions, phase is Phase.DEALING
        self._is_crowned = phase is Phase.CROWNED
        sprites = self._corners(status) + self._banners(status, dealing)
        for seat, occupant in enumerate(status.seats):
            look = self._seat_look(seat, occupant, status, dealing)
            sprites += self._part(seat, partial(self.layout.seat, occupant.place), draw_seat, look)
        if motions.of(Move.DEAL):
            sprites += [effects.deck(), *effects.sprites(motions.of(Move.DEAL), now_us)]
        else:
            sprites += self._middle(now_us, status)
        if status.coach:
            learner = next(seat.place for seat in status.seats if seat.player == HUMAN)
            across = partial(self.layout.across_from, learner)
            sprites += self._part("coach", across, corners.draw_coach, status.coach)
        for shower in motions.of(Move.CONFETTI) if self._is_crowned else ():
            sprites += confetti(self.layout.arena(), shower.place, shower.progress(now_us))
        return sprites + self._part("count", self.layout.arena, self._draw_count, status.count_in)

    def _part(
        self,
        name: Hashable,
        new_sheet: Callable[[], Sheet],
        draw: Callable[[Sheet, *State], None],
        *state: *State,
    ) -> list[Sprite]:
        """The sprites of one part, which is laid out again only when its state has changed."""
        kept = self._parts.get(name)
        if kept is None or kept[0] != state:
            sheet = new_sheet()
            draw(sheet, *state)
            kept = self._parts[name] = state, sheet.sprites
        return kept[1]

    def _corners(self, status: TableStatus) -> list[Sprite]:
        def part(corner: Corner, draw: Callable[[Sheet, *State], None], *state: *State) -> None:
            sprites.extend(self._part(corner, partial(self.layout.corner, corner), draw, *state))

        sprites: list[Sprite] = []
        rules = self._deal.rules
        won = self._visible.won
        left = max(ceil(rules.time_limit_s - (won.at_us if won else status.game_us) / 1e6), 0)
        clock, key = left if rules.time_limit_s else None, status.keys.get(MENU, "")
        part(Corner.PATTERNS, corners.draw_patterns, rules.in_force)
        part(Corner.CONTROLS, corners.draw_controls, clock, bool(won), status.silent, key)
        part(Corner.NOTICE, corners.draw_notice, status.notice)
        part(Corner.CAPTION, corners.draw_caption, *corners.caption_for(status))
        return sprites

    def _banners(self, status: TableStatus, dealing: bool) -> list[Sprite]:
        if (self._result_side(status) - self.layout.side) % 180:
            return []  # turned sideways, the panel needs all the room
        message = Message("Dealing") if dealing else announcement(self._visible, status)
        near = self._part("banner", self.layout.arena, draw_banner, message)
        if not self._far_side_taken:
            return near
        far = partial(self.layout.arena, Side((self.layout.side + 180) % 360))
        return near + self._part("far", far, draw_banner, message)

    def _seat_look(self, seat: int, occupant: Seat, status: TableStatus, dealing: bool) -> SeatLook:
        visible, place = self._visible, occupant.place
        count = len(visible.game.stacks[seat])
        if dealing:
            count = round(count * self._motions.share_dealt(place, len(status.seats)))
        has_turn = seat == visible.play.turn and not dealing
        flip, slap = _BUTTONS[place]
        flip_look = None if place in status.slap_only else _button_look(flip, status)
        buttons = flip_look, _button_look(slap, status)
        out = seat in visible.game.out
        tag = "ready" if status.flip_waits else "flip"
        return SeatLook(
            place,
            name_of(occupant),
            occupant.picture,
            count,
            Message("") if dealing else seat_message(seat, visible, status),
            has_turn,
            tag if has_turn and invites_flip(seat, visible, status) else "",
            at_risk=seat in visible.play.at_risk,
            out=out,
            buttons=buttons if occupant.player == HUMAN or status.lamps is not None else None,
        )

    def _middle(self, now_us: int, status: TableStatus) -> list[Sprite]:
        visible, pile, motions = self._visible, self._pile, self._motions

        def moving(move: Move) -> list[Sprite]:
            return self._effects.sprites(motions.of(move), now_us)

        for gather in motions.of(Move.GATHER):
            cards = pile.faces(motions.leaving, spread=1 - eased(gather.progress(now_us)))
            return cards + moving(Move.IMPACT)
        if visible.race or visible.won:
            return self._result(now_us, status) + moving(Move.SWEEP)

        burns = motions.of(Move.BURN)
        burned = max(len(visible.game.burned) - len(burns), 0)
        sprites = pile.burned(burned) + moving(Move.SWEEP) + moving(Move.BURN)
        if not burned and not visible.pile:
            sprites = self._part("place", self.layout.arena, pile.draw_empty_pile) + sprites
        if visible.face_down:
            flights = motions.of(Move.FLIP)
            made_room = eased(flights[0].progress(now_us)) if flights else 1
            flying = moving(Move.FLIP) or [
                centred(pile.back(squeeze=motions.last_squeeze), pile.top)
            ]
        else:
            made_room, flying = 0, []
        hint = bool(visible.hint) and status.count_in is None
        left_over = len(self._deal.burned) if visible.on_first_pile else 0
        tally = len(visible.pile), max(burned - left_over, 0), left_over, visible.play.chances, hint
        sprites += pile.faces(visible.pile, made_room)
        return sprites + self._part("tally", self.layout.arena, pile.draw_tally, *tally) + flying

    def _result(self, now_us: int, status: TableStatus) -> list[Sprite]:
        visible, side = self._visible, self._result_side(status)
        arena = partial(self.layout.arena, side)
        y = arena().height / 2 if self.layout.flat else self._pile.y
        if visible.won and self._is_crowned:
            drop = sum(crown_drop(m.progress(now_us)) for m in self._motions.of(Move.CROWN))
            winner = status.seats[visible.won.seat]
            return self._part(("winner", side), arena, draw_winner, y, winner, drop)
        if visible.race and visible.race.slaps:
            race = visible.race._replace(slaps=list(visible.race.slaps))
            return self._part(("race", side), arena, draw_photo_finish, y, race, status.seats)
        return []

    def _result_side(self, status: TableStatus) -> Side:
        """A race's panel faces its winner or, if that is a computer, the first person after it."""
        race = self._visible.race
        if not (self.layout.flat and race and race.slaps) or self._is_crowned:
            return self.layout.side
        winner, seats = race.slaps[0].seat, status.seats
        people = (seat for seat in (*seats[winner:], *seats[:winner]) if seat.player == HUMAN)
        return next((PLACES[seat.place].side for seat in people), self.layout.side)

    def _draw_count(self, sheet: Sheet, count: int | None) -> None:
        if count is not None:
            x, y = sheet.width / 2, self._pile.y
            sheet.panel((x - 90, y - 90, 180, 180), 90, ACCENT, PANEL, 8)
            sheet.write(str(count), 130, (x, y + 4), ON_ACCENT, bold=True)

    def _sits_opposite(self, seat: Seat) -> bool:
        return (PLACES[seat.place].side - self.layout.side) % 360 == 180


def _button_look(button: Control, status: TableStatus) -> ButtonLook:
    lit = None if status.lamps is None else button in status.lamps
    return ButtonLook(status.keys.get(button, ""), lit)
