"""This table as a reader: the program's own loop, with a screen that only holds races."""

import gc
import os
from collections.abc import Sequence
from contextlib import closing
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from pygame import Rect, Surface

from benchmarks.races.game import double_lying
from benchmarks.races.rivals import say
from slaptable.app.loop import Loop
from slaptable.boards.chip import find_chip
from slaptable.boards.gpiod_board import GpiodBoard
from slaptable.boards.lost_edges import NumberedEdge
from slaptable.boards.mock import MockSource
from slaptable.boards.open import BoardChoice, open_source
from slaptable.boards.source import BoardSource, pins_of
from slaptable.session.lamps import GameLamps, LitLamps
from slaptable.session.settings import Layout
from slaptable.store.store import Store
from slaptable.system.systemd import Watchdog
from slaptable.table.events import Event, Judged, RaceClosed, Verdict
from slaptable.ui.frontend import Frontend
from slaptable.ui.game.status import TableStatus
from slaptable.ui.game.view import FRAME_US, TableView
from slaptable.ui.input.gestures import Gesture
from slaptable.ui.screen import Screen
from slaptable.ui.sound.player import Sounds
from slaptable.ui.window.window import Window
from slaptable.wiring.input_sources import Inputs, Source
from slaptable.wiring.model import PI_WIRING, Wiring
from slaptable.wiring.signals import Press
from slaptable.wiring.signals import now_us as host_clock


class RaceScreen(Screen):
    """A game rests for 1.5 s after a race, so each race gets a new one."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._firsts = cycle(range(4))  # a dead heat goes by who laid the card
        self._events: list[Event] = []
        self._verdicts: list[tuple[int, int | None, bool]] = []
        self._pressed_us = 0
        self._deal(host_clock())

    @property
    def timing(self) -> bool:
        return True

    def handle(self, gesture: Gesture) -> None:
        if not isinstance(gesture, Press):
            return
        self._game.press(gesture)
        if gesture.down:
            self._pressed_us = gesture.at_us
            say(at_us=gesture.at_us, seat=gesture.control.place, button="slap")
        elif not self._inputs.held:
            self._hear_verdicts()
            self._deal(gesture.at_us)

    def advance(self, horizon_us: int, now_us: int) -> None:
        self._game.advance(horizon_us)
        self._hear_verdicts()
        for event in self._events:
            self._lamps.on_event(event, now_us)

    def lamps(self, now_us: int) -> LitLamps:
        return self._lamps.lit(now_us)

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        """The loop has just lit the lamps."""
        lit_us = host_clock()
        for pressed_us, winner, tied in self._verdicts:
            say(pressed_us=pressed_us, lit_us=lit_us, winner=winner, dead_heat=tied)
        self._events, self._verdicts = [], []
        return ()

    def _deal(self, from_us: int) -> None:
        self._game = double_lying(self._inputs.dead_heat_us(), from_us, next(self._firsts))
        self._lamps = GameLamps(self._game, blink=True)

    def _hear_verdicts(self) -> None:
        self._events += (events := self._game.take_events())
        for event in events:
            if isinstance(event, RaceClosed):
                tied = any(isinstance(e, Judged) and e.verdict is Verdict.TIED for e in events)
                self._verdicts.append((self._pressed_us, event.winner, tied))


class DrawingRaceScreen(RaceScreen):
    """Redraws the whole table at 60 frames a second, where the program would draw nothing."""

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        deal = self._game.deal
        self._view = TableView(deal, self._game.visible, Layout.UPRIGHT, animations=True)
        self._status = TableStatus(deal.seats)
        self._due_us = 0

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        super().draw(canvas, now_us)
        if now_us < self._due_us:
            return ()
        self._due_us = now_us + FRAME_US
        self._view.invalidate()
        return self._view.draw(canvas, now_us, self._status)


class _WatchedBoard(GpiodBoard):
    """Also tells of the kernel's own stamps, to score a plain reader on the very same edges."""

    def _drain(self) -> list[NumberedEdge]:
        edges = super()._drain()
        for edge in edges:
            say(raw_us=edge.at_us, pin=edge.pin)
        return edges


def _open_watched(_: BoardChoice, wiring: Wiring) -> Source:
    return BoardSource(_WatchedBoard(find_chip(), pins_of(wiring)), wiring)


_READERS = {
    "gpiod": (BoardChoice("gpiod"), open_source),
    "gpiod, watched": (BoardChoice("gpiod"), _open_watched),
    "lgpio": (BoardChoice("gpiozero", pin_factory="lgpio"), open_source),
}


def play(reader: str, drawing: bool) -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none")
    choice, opener = _READERS[reader]
    with (
        TemporaryDirectory() as folder,
        Store(Path(folder)) as store,
        closing(opener(choice, PI_WIRING)) as buttons,
    ):
        keys = MockSource(PI_WIRING)
        inputs = Inputs(choice.kind, PI_WIRING, keys)
        inputs.sources.append(buttons)
        frontend = Frontend(Window(), Sounds(0), store, inputs, keys.push, host_clock)
        frontend.show((DrawingRaceScreen if drawing else RaceScreen)(inputs))
        loop = Loop(inputs, frontend, store, Watchdog(), host_clock)
        loop.turn()  # the first frame loads the art
        gc.freeze()
        say(ready=True)
        try:
            loop.run()
        finally:
            stats = inputs.stats().values()
            say(lost=sum(s.lost_edges for s in stats), late=sum(s.late_edges for s in stats))
