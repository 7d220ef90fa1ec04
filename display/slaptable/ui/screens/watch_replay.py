"""A game file, played back on the table."""

from collections.abc import Sequence

from pygame import Rect, Surface

from slaptable.session.visible_state import VisibleState
from slaptable.table.events import SLAP, Event, Input, Judged, Verdict
from slaptable.table.files.game_file import GameFile
from slaptable.table.files.replay import replay
from slaptable.table.match import Match
from slaptable.ui.game.status import TableStatus
from slaptable.ui.game.view import TableView
from slaptable.ui.input.gestures import Gesture, Key, KeyPress, Touch
from slaptable.ui.menu.buttons import MenuButtons
from slaptable.ui.menu.model import Callback
from slaptable.ui.menu.screen import MenuContext
from slaptable.ui.screen import Screen
from slaptable.ui.sound.cues import Cue, cue_for
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.model import MENU
from slaptable.wiring.signals import Press

LEAD_IN_US = 2_000_000  # shown before the card that a race was for
_RUN_OUT_US = 5_000_000


class WatchReplayScreen(Screen):
    def __init__(
        self,
        saved: GameFile,
        context: MenuContext,
        done: Callback,
    ) -> None:
        settings, people, inputs = context.plan.settings, context.plan.people, context.inputs
        self._controls = _controls(inputs)
        self._buttons, self._slap_only = MenuButtons(), inputs.slap_only
        self.at_us = 0  # on the game's clock
        self.paused = False
        self._settings, self._sounds, self._notices = settings, context.sounds, context.notices
        self._deal = saved.deal
        self._seatings = [(at_us, tuple(map(people.as_now, s))) for at_us, s in saved.seatings]
        self._done = done
        self._then_us = context.clock()
        entries = saved.inputs
        self._ends_us = (entries[-1].at_us if entries else 0) + _RUN_OUT_US
        self._lead_ins_us = [
            event.at_us - (event.reaction_us or 0) - LEAD_IN_US
            for event in replay(saved).events
            if isinstance(event, Judged) and event.verdict is Verdict.WON
        ]
        self._match = Match(saved.deal)
        for entry in entries:
            self._match.submit(entry.at_us, entry.action, entry.seat, entry.ms)
        self._start_showing()

    @property
    def timing(self) -> bool:
        return not self.paused

    @property
    def may_sleep(self) -> bool:
        return self.paused

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case KeyPress(key=key, down=True):
                self._obey(key)
            case Press(control=control):
                slap_only = control.place in self._slap_only
                if gesture.down:
                    self._take(self._buttons.press(gesture, slap_only=slap_only))
                else:
                    self._take(self._buttons.release(gesture))
            case Touch(point=point, down=True):
                on_pause_button = self._view.hit(point) == MENU
                self._obey(Key.CHOOSE if on_pause_button or self.paused else Key.NEXT)

    def advance(self, horizon_us: int, now_us: int) -> None:
        self._take(self._buttons.advance(horizon_us))
        if not self.paused:
            self.at_us += now_us - self._then_us
            self._match.advance(self.at_us)
        self._then_us = now_us
        if self.at_us > self._ends_us:
            self._done()

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        verbs = "play" if self.paused else "pause", "next race", "the result"
        lines = (
            f"{name}: {verb}" for name, verb in zip(self._controls, verbs, strict=True) if name
        )
        status = TableStatus(
            next(seats for since_us, seats in reversed(self._seatings) if since_us <= self.at_us),
            self.at_us,
            notice=self._notices.line,
            silent=self._sounds.silent,
            caption="\n".join(lines),
        )
        return self._view.draw(canvas, self.at_us, status)

    def prepare(self, canvas: Surface) -> bool:
        return self._view.prepare()

    def invalidate(self) -> None:
        self._view.invalidate()

    def _take(self, press: KeyPress | None) -> None:
        """The buttons work as in a menu. With one button, a hold leaves instead of pausing."""
        if press and press.down:
            held = self._buttons.down and self._buttons.down.place in self._slap_only
            self._obey(Key.BACK if held else press.key)

    def _obey(self, key: Key) -> None:
        if key is Key.CHOOSE:
            self.paused = not self.paused
            self.invalidate()
        elif key in (Key.NEXT, Key.MORE):
            self.go_to(next((us for us in self._lead_ins_us if us > self.at_us), self._ends_us + 1))
        elif key is Key.BACK:
            self._done()

    def go_to(self, at_us: int) -> None:
        """Only forwards."""
        self.at_us = max(at_us, self.at_us)
        self._match.listeners, self._match.record = [], None
        self._match.advance(self.at_us)
        self._start_showing()

    def _start_showing(self) -> None:
        visible = VisibleState(self._match.referee, self._deal.speed.flight_us)
        self._view = TableView(
            self._deal, visible, self._settings.layout, self._settings.animations
        )
        self._match.listeners = [visible.on_event, self._sound_event]
        self._match.record = self._sound_slap

    def _sound_event(self, event: Event) -> None:
        if cue := cue_for(event):
            self._sounds.play(cue)

    def _sound_slap(self, entry: Input) -> None:
        if entry.action == SLAP:
            self._sounds.play(Cue.SLAP)


def _controls(inputs: Inputs) -> tuple[str, str, str]:
    """What pauses, what goes to the next race, and what leaves."""
    if not inputs.any_buttons:
        return "Space", "→", "Esc"
    return ("Slap", "Flip", "Hold flip") if inputs.has_flip_buttons else ("", "Tap", "Hold")
