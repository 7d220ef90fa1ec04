"""A game file, played back on the table."""

from collections.abc import Sequence

from pygame import Rect, Surface

from slaptable.table.events import SLAP, Event, Input, Judged, Verdict
from slaptable.table.gamefile import GameFile
from slaptable.table.match import Match
from slaptable.table.replay import replay
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.input.gestures import Gesture, Key, Stroke, Touch
from slaptable.ui.menu.page import Action
from slaptable.ui.screen import Screen
from slaptable.ui.sound.cues import cue_for
from slaptable.ui.sound.synth import Cue
from slaptable.ui.views.status import Status
from slaptable.ui.views.table import TableView
from slaptable.wiring.model import MENU, Button
from slaptable.wiring.signals import Press

LEAD_IN_US = 2_000_000  # shown before the card that a race was for
_RUN_OUT_US = 4_000_000
_AS_KEY = {Button.SLAP: Key.CHOOSE, Button.FLIP: Key.NEXT, Button.MENU: Key.BACK}


class WatchScreen(Screen):
    def __init__(self, cabinet: Cabinet, saved: GameFile, done: Action) -> None:
        self.at_us = 0  # on the game's clock
        self.paused = False
        self._cabinet = cabinet
        self._deal = saved.deal
        self._seatings = saved.seatings
        self._done = done
        self._then_us = cabinet.clock()
        inputs = saved.inputs
        self._ends_us = (inputs[-1].at_us if inputs else 0) + _RUN_OUT_US
        self._lead_ins_us = [
            event.at_us - (event.reaction_us or 0) - LEAD_IN_US
            for event in replay(saved).events
            if isinstance(event, Judged) and event.verdict is Verdict.WON
        ]
        self._match = Match(saved.deal)
        for entry in inputs:
            self._match.submit(entry.at_us, entry.action, entry.seat)
        self._start_showing()

    @property
    def timing(self) -> bool:
        return not self.paused

    @property
    def may_sleep(self) -> bool:
        return self.paused

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case Stroke(key=key, down=True):
                self._obey(key)
            case Press(control=control, down=True):
                self._obey(_AS_KEY[control.button])
            case Touch(point=point, down=True):
                on_pause_button = self._view.hit(point) == MENU
                self._obey(Key.CHOOSE if on_pause_button or self.paused else Key.NEXT)

    def advance(self, horizon_us: int, now_us: int) -> None:
        if not self.paused:
            self.at_us += now_us - self._then_us
            self._match.advance(self.at_us)
        self._then_us = now_us
        if self.at_us > self._ends_us:
            self._done()

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        verb = "play" if self.paused else "pause"
        status = Status(
            next(s.seats for s in reversed(self._seatings) if s.since_us <= self.at_us),
            self.at_us,
            notice=self._cabinet.notices.line,
            silent=self._cabinet.sounds.silent,
            caption=f"Space: {verb}\n→: next race\nEsc: the result",
        )
        return self._view.draw(canvas, self.at_us, status)

    def invalidate(self) -> None:
        self._view.invalidate()

    def _obey(self, key: Key) -> None:
        if key is Key.CHOOSE:
            self.paused = not self.paused
            self.invalidate()
        elif key in (Key.NEXT, Key.MORE):
            self._jump()
        elif key is Key.BACK:
            self._done()

    def _jump(self) -> None:
        self.at_us = next((us for us in self._lead_ins_us if us > self.at_us), self._ends_us + 1)
        self._match.listeners, self._match.record = [], None
        self._match.advance(self.at_us)
        self._start_showing()

    def _start_showing(self) -> None:
        settings, referee = self._cabinet.settings, self._match.referee
        self._view = TableView(
            self._deal, referee.game, settings.layout, settings.animations, referee.in_flight
        )
        self._match.listeners, self._match.record = [self._tell], self._hear

    def _tell(self, event: Event) -> None:
        self._view.tell(event, self.at_us)
        if (cue := cue_for(event)) is not None:
            self._cabinet.sounds.play(cue)

    def _hear(self, entry: Input) -> None:
        if entry.action == SLAP:
            self._cabinet.sounds.play(Cue.SLAP)
