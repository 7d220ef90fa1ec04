"""Decides when the table needs a frame, and what a click on it presses."""

from msgspec.structs import replace
from pygame import Rect, Surface
from pygame.typing import Point

from slaptable.session.settings import Layout
from slaptable.session.stopping import Stop
from slaptable.session.visible_state import VisibleState
from slaptable.table.deal import HUMAN, Deal
from slaptable.table.events import Claim, Flipped, GameWon, Penalised, PileTaken, Shown
from slaptable.table.referee import REST_US
from slaptable.ui.game.corners import pause_area
from slaptable.ui.game.effects import DEAL_US, Motions, Move
from slaptable.ui.game.layout import Corner, TableLayout
from slaptable.ui.game.rehearsal import table_pictures
from slaptable.ui.game.scene import Phase, Scene
from slaptable.ui.game.seat_panel import touch_areas
from slaptable.ui.game.status import TableStatus
from slaptable.wiring.model import MENU, Button, Control

FRAME_US = 16_667
_SWEEP_US = 400_000  # for the last pile to leave the middle


class TableView:
    """From the frame that shows a card until something happens to it, this draws nothing at all.

    So no frame delays a slap, and nothing but the cards says whether a pattern is there.
    """

    def __init__(self, deal: Deal, visible: VisibleState, layout: Layout, animations: bool) -> None:
        self._deal, self._visible, self._screen_layout = deal, visible, layout
        self._motions = Motions(animations)
        self._scene: Scene | None = None
        self._status = TableStatus(deal.seats)  # as last drawn
        self._stale = True
        self._still = False
        self._dealt_us: int | None = None
        self._crown_us: int | None = None
        self._phase = Phase.PLAYING  # as last drawn
        self._next_frame_us = 0

    def deal_cards(self, now_us: int) -> None:
        self._dealt_us = now_us + DEAL_US
        self._motions.deal([seat.place for seat in self._deal.seats], now_us)
        self._stale = True

    def catch_up(self, now_us: int) -> None:
        """Start the motions for whatever has happened since the last call."""
        while self._visible.changes:
            visible, seats, motions = self._visible, self._deal.seats, self._motions
            event = visible.changes.pop(0)
            self._stale, self._still, self._dealt_us = True, isinstance(event, Shown), None
            match event:
                case Flipped():
                    motions.flip(seats[event.seat].place, self._deal.speed.flight_us, now_us)
                case Shown():
                    motions.stop(*Move)
                case Penalised():
                    motions.burn(seats[event.seat].place, event.burned, now_us)
                case PileTaken():
                    slapped = event.claim is Claim.SLAP
                    motions.take(seats[event.seat].place, visible.taken_cards, slapped, now_us)
                case GameWon():
                    self._crown_us = now_us + (REST_US if visible.race else _SWEEP_US)
                    motions.win(seats[event.seat].place, self._crown_us)

    def invalidate(self) -> None:
        self._stale, self._still = True, False
        if self._scene:
            self._scene.stage.forget()

    def is_still(self, stop: Stop) -> bool:
        """Whether a card is showing, and nothing has happened since."""
        return (
            self._still and not (self._stale or self._visible.changes) and stop is self._status.stop
        )

    def draw(self, canvas: Surface, now_us: int, status: TableStatus) -> list[Rect]:
        """Bring the canvas up to date, and return the parts of it that changed."""
        if self.is_still(status.stop):
            return []
        self.catch_up(now_us)
        self._stale |= status.stop is not self._status.stop  # "Pausing" shows, pattern or not
        if self._scene is None or self._scene.layout.size != canvas.size:
            layout = TableLayout(canvas.size, self._screen_layout)
            self._scene, self._stale = Scene(layout, self._deal, self._visible, self._motions), True
            self._scene.ahead.plan(table_pictures(layout, self._deal, status))
        if (phase := self._phase_at(now_us)) is not self._phase:
            self._phase, self._stale = phase, True
        status = replace(status, game_us=status.game_us - status.game_us % 1_000_000)
        changing = self._motions.running or status != self._status
        if not (self._stale or (changing and now_us >= self._next_frame_us)):
            return []
        self._stale, self._status = False, status
        self._next_frame_us = now_us + FRAME_US
        self._motions.expire(now_us)
        return self._scene.draw(canvas, now_us, status, phase, turns_card=self._still)

    def prepare(self) -> bool:
        """Only while there is nothing to slap."""
        visible = self._visible
        is_safe = visible.face_down or not (visible.pile or visible.race)
        return is_safe and self._scene is not None and self._scene.ahead.step()

    def _phase_at(self, now_us: int) -> Phase:
        if self._dealt_us is not None and now_us < self._dealt_us:
            return Phase.DEALING
        is_crowned = self._crown_us is not None and now_us >= self._crown_us
        return Phase.CROWNED if is_crowned else Phase.PLAYING

    def hit(self, point: Point) -> Control | None:
        """What a click or touch there presses. The pile is a slap that belongs to no place."""
        if self._scene is None:
            return None
        layout = self._scene.layout
        if pause_area(layout.corner(Corner.CONTROLS)).collidepoint(point):
            return MENU
        for seat in self._status.seats:
            (stack, flip), slap = touch_areas(layout.seat(seat.place))
            human = seat.player == HUMAN
            if stack.collidepoint(point) or (human and flip.collidepoint(point)):
                return Control(seat.place, Button.FLIP)
            if human and slap.collidepoint(point):
                return Control(seat.place, Button.SLAP)
        return Control(None, Button.SLAP) if layout.arena().bounds.collidepoint(point) else None
