"""A live game, put on: the table's picture, its lamps and its sounds."""

from collections.abc import Callable, Mapping, Sequence, Set

from pygame import Rect, Surface

from slaptable.store.lineup import recent_us
from slaptable.table.cast import Cast
from slaptable.table.events import SLAP, Event, Input, Judged
from slaptable.table.gamefile import GameFile, Line
from slaptable.table.lamps import GameLamps, Lit
from slaptable.table.live import LiveGame
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.sound.cues import cue_for
from slaptable.ui.sound.synth import Cue
from slaptable.ui.views.status import HoldHint, Status
from slaptable.ui.views.table import TableView
from slaptable.wiring.model import Control


class Show:
    """With no `write` it is a demonstration: unrecorded, and silent."""

    def __init__(
        self,
        cabinet: Cabinet,
        saved: GameFile,
        write: Callable[[Line], None] | None = None,
        flips_for: Set[int] = frozenset(),
    ) -> None:
        settings = cabinet.settings
        self.keys: Mapping[Control, str] = {}
        self.caption = ""
        self.count_in: int | None = None
        self.hold_hint: HoldHint | None = None
        self.audible = write is not None
        self._cabinet = cabinet
        self._write = write
        self._flips_for = flips_for
        self._lag_us = settings.tv_lag_ms * 1000
        self._cast = Cast(
            saved.deal, cabinet.rng, flips_for=flips_for, recent_us=recent_us(settings)
        )
        self.game = LiveGame(saved, self._cast, self._record)
        self.lamps = GameLamps(self.game, blink=settings.animations)
        self.view = TableView(
            saved.deal,
            self.game.referee.game,
            settings.layout,
            settings.animations,
            self.game.face_down,
            self._lag_us,
        )
        self._undrawn: list[tuple[Event, int]] = []
        self._turning_over = False
        self.last_event_us = self.game.now_us  # on the game's clock

    def advance(self, horizon_us: int, now_us: int) -> None:
        """The picture waits for `draw`, so that it does not hold the lamps up."""
        self.game.advance(horizon_us)
        self._take_events(now_us)

    def cut_off(self) -> None:
        """The game is run on in silence, and the next picture shows what came of it."""
        audible, self.audible = self.audible, False
        self.game.cut_off()
        self._take_events(self._cabinet.clock())
        self.audible = audible

    def turn_card_over(self, now_us: int) -> None:
        """Call last before drawing, once it is sure that this table is what will be drawn."""
        if self.game.turn_card_over(now_us):
            self._turning_over = True
            self.lamps.settle()

    def draw(self, canvas: Surface, now_us: int, lit: Lit) -> Sequence[Rect]:
        cabinet = self._cabinet
        while self._undrawn:
            self.view.tell(*self._undrawn.pop(0))
        if self._turning_over:
            self.view.reveal(now_us)
        status = Status(
            seats=tuple(self.game.seats),
            game_us=self.game.now_us,
            keys=self.keys,
            lamps=None if cabinet.box.real else lit,
            flips_for=self._flips_for,
            notice=cabinet.notices.line,
            silent=cabinet.sounds.silent,
            caption=self.caption,
            count_in=self.count_in,
            stop=self.game.stop,
            flip_waits=self.game.flip_waits,
            hold_hint=self.hold_hint,
        )
        return self.view.draw(canvas, now_us, status)

    def presented(self, now_us: int) -> None:
        if self._turning_over:
            self._turning_over = False
            self.game.shown(now_us + self._lag_us)

    def _take_events(self, now_us: int) -> None:
        for event in self.game.take_events():
            self.last_event_us = self.game.now_us
            if not (isinstance(event, Judged) and event.number in self.game.stopwatch.untimed):
                self._cast.tell(event)
            self.lamps.tell(event, now_us)
            self._undrawn.append((event, now_us))
            self._play(cue_for(event))

    def _record(self, line: Line) -> None:
        if self._write:
            self._write(line)
        if isinstance(line, Input) and line.action == SLAP:
            self._play(Cue.SLAP)  # at once, however long a handicap delays the verdict

    def _play(self, cue: Cue | None) -> None:
        if cue is not None and self.audible:
            self._cabinet.sounds.play(cue)
