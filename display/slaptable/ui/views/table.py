"""The table in play: told what happens, and asked every millisecond whether to draw."""

from msgspec.structs import replace
from pygame import Rect, Surface
from pygame.typing import Point

from slaptable.rules.game import Game
from slaptable.store.settings import Layout
from slaptable.table.deal import HUMAN, Deal
from slaptable.table.events import Claim, Event, Flipped, Penalised, PileTaken, Shown
from slaptable.ui.views.corners import pause_area
from slaptable.ui.views.effects import DEAL_US, Motions, Move
from slaptable.ui.views.plan import Corner, Plan
from slaptable.ui.views.scene import Scene
from slaptable.ui.views.seat_panel import touch_areas
from slaptable.ui.views.seen import Seen
from slaptable.ui.views.status import Status
from slaptable.wiring.model import MENU, Button, Control

__all__ = ["DEAL_US", "FRAME_US", "Status", "TableView"]

FRAME_US = 16_667


class TableView:
    """From the frame that shows a card until something happens to it, this draws nothing at all.

    So no frame delays a slap, and nothing but the cards says whether a pattern is there.
    """

    def __init__(
        self,
        deal: Deal,
        game: Game,
        layout: Layout,
        animations: bool,
        face_down: bool = False,
        tv_lag_us: int = 0,
    ) -> None:
        self._deal, self._game, self._layout = deal, game, layout
        self._seen = Seen(game, deal.speed.flight_us + tv_lag_us, face_down)
        self._motions = Motions(animations)
        self._scene: Scene | None = None
        self._status = Status(deal.seats)  # as last drawn
        self._stale = True
        self._still = False
        self._dealt_us: int | None = None
        self._next_frame_us = 0

    def deal_cards(self, now_us: int) -> None:
        self._dealt_us = now_us + DEAL_US
        self._motions.deal([seat.place for seat in self._deal.seats], now_us)
        self._stale = True

    def tell(self, event: Event, now_us: int) -> None:
        pile = self._seen.pile
        if not self._seen.tell(event):
            return
        self._stale, self._still, self._dealt_us = True, False, None
        seats, motions = self._deal.seats, self._motions
        match event:
            case Flipped():
                motions.flip(seats[event.seat].place, self._deal.speed.flight_us, now_us)
            case Shown():
                self._settle()
            case Penalised():
                motions.burn(seats[event.seat].place, event.burned, now_us)
            case PileTaken():
                motions.take(seats[event.seat].place, pile, event.claim is Claim.SLAP, now_us)

    def reveal(self, now_us: int) -> None:
        """The flight is over: the next frame shows the card's face."""
        if self._seen.face_down and self._game.pile:
            self._seen.turn_over(self._game.pile[-1])
            self._settle()

    def invalidate(self) -> None:
        self._stale, self._still = True, False
        if self._scene:
            self._scene.stage.forget()

    def draw(self, canvas: Surface, now_us: int, status: Status) -> list[Rect]:
        """Bring the canvas up to date, and return the parts of it that changed."""
        if status.stop is not self._status.stop:  # even on a still table, whatever lies there
            self._stale = True
        if self._still and not self._stale:
            return []
        if self._scene is None or self._scene.plan.size != canvas.size:
            plan = Plan(canvas.size, self._layout)
            self._scene, self._stale = Scene(plan, self._deal, self._seen, self._motions), True
        if self._dealt_us is not None and now_us >= self._dealt_us:
            self._dealt_us, self._stale = None, True
        status = replace(status, game_us=status.game_us - status.game_us % 1_000_000)
        changing = self._motions.running or status != self._status
        if not (self._stale or (changing and now_us >= self._next_frame_us)):
            if self._seen.face_down or not (self._seen.pile or self._seen.race):
                next(self._scene.chores, None)  # only while there is nothing to slap
            return []
        self._stale, self._status = False, status
        self._next_frame_us = now_us + FRAME_US
        self._motions.expire(now_us)
        return self._scene.draw(canvas, now_us, status, dealing=self._dealt_us is not None)

    def hit(self, point: Point) -> Control | None:
        """What a click or touch there presses. The pile is a slap that belongs to no place."""
        if self._scene is None:
            return None
        plan = self._scene.plan
        if pause_area(plan.corner(Corner.CONTROLS)).collidepoint(point):
            return MENU
        for seat in self._status.seats:
            (stack, flip), slap = touch_areas(plan.seat(seat.place))
            human = seat.player == HUMAN
            if stack.collidepoint(point) or (human and flip.collidepoint(point)):
                return Control(seat.place, Button.FLIP)
            if human and slap.collidepoint(point):
                return Control(seat.place, Button.SLAP)
        return Control(None, Button.SLAP) if plan.arena().facing.rect.collidepoint(point) else None

    def _settle(self) -> None:
        self._motions.stop(*Move)
        self._stale = self._still = True
