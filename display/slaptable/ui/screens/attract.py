"""Attract mode: computers play, by turns with the hall of fame, until a button is pressed."""

from collections.abc import Callable, Sequence

from pygame import Rect, Surface

from slaptable.session.lamps import LitLamps, idle_show, slap_lamps
from slaptable.session.people import PersonRecord
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.game.presenter import Presenter
from slaptable.ui.input.gestures import Gesture, goes_down
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.pages.hall_of_fame import TITLE, draw_records
from slaptable.ui.notices import NoticeLine
from slaptable.ui.screens.still import StillScreen
from slaptable.wiring.places import PLACES

DEMO_US, HALL_OF_FAME_US = 45_000_000, 10_000_000


class AttractScreen(StillScreen):
    title = TITLE

    def __init__(
        self,
        notices: NoticeLine,
        new_demo: Callable[[], Presenter],
        records: Callable[[], Sequence[PersonRecord]],
        invitation: str,
        animations: bool,
        wake: Callable[[Gesture], None],
    ) -> None:
        super().__init__(notices)
        self.hints = [Hint((), invitation)]
        self._new_demo, self._records, self._wake = new_demo, records, wake
        self._animations = animations
        self._demo: Presenter | None = None
        self._until_us = 0

    def handle(self, gesture: Gesture) -> None:
        if goes_down(gesture):
            self._wake(gesture)

    def advance(self, horizon_us: int, now_us: int) -> None:
        if now_us >= self._until_us:
            if self._demo and self._records():
                self._demo, self._until_us = None, now_us + HALL_OF_FAME_US
            else:
                self._demo, self._until_us = self._new_demo(), now_us + DEMO_US
                self._demo.caption, self._demo.audible = self.hints[0].words, False
                self._demo.game.resume(now_us)
            self.invalidate()
        if self._demo:
            self._demo.game.advance(horizon_us)
            self._demo.catch_up(now_us)
            self._demo.turn_card_over(now_us)

    def lamps(self, now_us: int) -> LitLamps:
        return idle_show(now_us) if self._animations else slap_lamps(range(len(PLACES)))

    def paint(self, sheet: Sheet) -> None:
        draw_records(sheet, self._records())

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        if self._demo:
            return self._demo.draw(canvas, now_us, self.lamps(now_us))
        return super().draw(canvas, now_us)

    def prepare(self, canvas: Surface) -> bool:
        return self._demo.view.prepare() if self._demo else False

    def presented(self, now_us: int) -> None:
        if self._demo:
            self._demo.game.shown(now_us)

    def invalidate(self) -> None:
        super().invalidate()
        if self._demo:
            self._demo.view.invalidate()
