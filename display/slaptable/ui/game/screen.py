"""The screen during a game: it passes presses to the game, counts in, and asks for pauses."""

from collections.abc import Callable, Sequence
from math import ceil

from pygame import Rect, Surface

from slaptable.session.auto_pause import AutoPause
from slaptable.session.lamps import LitLamps
from slaptable.session.stopping import SETTLE_US, PauseHolds
from slaptable.table.referee import REST_US
from slaptable.ui.game.effects import CELEBRATION_US, DEAL_US
from slaptable.ui.game.presenter import Presenter
from slaptable.ui.game.status import HoldHint
from slaptable.ui.input.gestures import FocusLost, Gesture, Key, KeyMode, KeyPress, Point
from slaptable.ui.screen import Screen
from slaptable.wiring.input_sources import Device, Inputs
from slaptable.wiring.model import Button, Control
from slaptable.wiring.signals import Clock, Press

COUNT_FROM, BEAT_US = 3, 600_000
VICTORY_US = REST_US + CELEBRATION_US  # the last race's late slaps come first
_CHECK_IDLE_US = 100_000
_TO_ACT_US = 500_000  # the time that a person needs to read a hint and press
_PROMPT_US = 300_000  # a pause that begins this soon after the pause key is not "sudden"


class GameScreen(Screen):
    keyboard = KeyMode.PLAY

    def __init__(
        self,
        presenter: Presenter,
        inputs: Inputs,
        clock: Clock,
        stopped: Callable[["GameScreen"], None],
    ) -> None:
        """`stopped` is called once the game is won or paused, or its buttons cannot be heard."""
        self.presenter = presenter
        self.game = game = presenter.game
        self.asked_by: int | None = None  # the place that asked for the pause
        self.idle: list[int] = []  # the seats that the table paused for
        self._inputs, self._clock, self._stopped = inputs, clock, stopped
        self._auto_pause = AutoPause(game)
        self._holds = PauseHolds(game.referee, game.slap_only)
        self._starts_us: int | None = None  # while the cards are dealt, or the count runs
        self._counting = False
        self._slap_only = inputs.slap_only  # as the buttons were when play last began
        self._expected_until_us = 0
        self._check_idle_us = 0
        self._on_usb: set[int] = set()

    def deal(self) -> None:
        self._start_after(DEAL_US)
        self.presenter.view.deal_cards(self._clock())

    def count_in(self) -> None:
        if (slap_only := self._inputs.slap_only) != self._slap_only:
            self.game.flip_for((self.game.slap_only - self._slap_only) | slap_only)
            self._slap_only = slap_only
            self._holds = PauseHolds(self.game.referee, self.game.slap_only)
        self._start_after(COUNT_FROM * BEAT_US)
        self._counting = True

    def cut_off(self) -> None:
        """Pause at once. Pending events are handled without sound; the next frame shows them."""
        self.presenter.catch_up(self._clock())
        self.game.cut_off()
        self.presenter.catch_up(self._clock(), silently=True)

    @property
    def pause_is_sudden(self) -> bool:
        """Whether people may still be slapping: true unless the pause key was only just pressed."""
        return self._clock() > self._expected_until_us

    @property
    def solo_place(self) -> int | None:
        return people[0] if len(people := self.game.human_places) == 1 else None

    @property
    def timing(self) -> bool:
        """False once play is idle with no pattern, when a slap's exact time cannot matter."""
        game = self.game
        lately = game.now_us - self.presenter.last_event_us < SETTLE_US
        if game.is_idle and all(map(self._has_stamps_at, game.human_places)):
            return False
        return lately or game.paused or bool(game.referee.game.patterns)

    @property
    def is_still(self) -> bool:
        return self.game.is_idle or (self.game.is_quiet and not self.timing)

    def control_at(self, point: Point) -> Control | None:
        control = self.presenter.view.hit(point)
        if control == Control(None, Button.SLAP):  # a click on the pile, which belongs to no place
            return None if self.solo_place is None else Control(self.solo_place, Button.SLAP)
        return control

    def handle(self, gesture: Gesture) -> None:
        self.game.advance(gesture.at_us)
        match gesture:
            case KeyPress(key=Key.BACK, down=True) | Press(control=Control(None, _), down=True):
                self._expected_until_us = gesture.at_us + _PROMPT_US
                self._ask_for_pause(None)
            case FocusLost(hidden=True):
                self._starts_us = None
                self.cut_off()
            case FocusLost():
                self._ask_for_pause(None)
            case Press(control=Control(int(place), _)):
                self.game.press(gesture)
                self._auto_pause.note_press(place)
                self._holds.on_press(gesture)

    def advance(self, horizon_us: int, now_us: int) -> None:
        game, outage = self.game, self._inputs.outage
        if self._starts_us is not None:
            self._wait_to_start(self._starts_us, now_us)
        game.advance(horizon_us)
        self.presenter.catch_up(now_us)
        if (place := self._holds.take_request(horizon_us)) is not None:
            self._ask_for_pause(place)
        if outage and not game.paused and game.referee.winner is None:
            self.cut_off()
        if now_us >= self._check_idle_us and not game.paused:
            self._check_idle_us = now_us + _CHECK_IDLE_US
            self.idle = self._auto_pause.idle_seats() or self.idle
            if self._was_unplugged() or self.idle or self._auto_pause.last_person_is_out():
                game.ask_to_stop(by_player=False)

        if game.referee.won_us is None:
            has_stopped = bool(outage) or (game.paused and self._starts_us is None)
        else:
            has_stopped = game.paused or game.now_us > game.referee.won_us + VICTORY_US
        if has_stopped:
            self._stopped(self)
        else:
            self.presenter.hold_hint = self._hold_hint
            self.presenter.turn_card_over(now_us)

    def lamps(self, now_us: int) -> LitLamps:
        return self.presenter.lamps.lit(now_us)

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        return self.presenter.draw(canvas, now_us, self.lamps(now_us))

    def prepare(self, canvas: Surface) -> bool:
        return self.presenter.view.prepare()

    def presented(self, now_us: int) -> None:
        self.game.shown(now_us)

    def invalidate(self) -> None:
        self.presenter.view.invalidate()

    @property
    def _hold_hint(self) -> HoldHint | None:
        """Says "now" only while no flip is due, since a press just after a flip is a bad slap."""
        game = self.game
        if not self._slap_only or game.referee.winner is not None:
            return None
        if self._holds.slap_is_held:
            return HoldHint.HELD
        in_time = game.paused or game.now_us + _TO_ACT_US <= game.referee.rest_until_us
        safe = in_time and not game.referee.game.pile
        return HoldHint.NOW if safe else HoldHint.BETWEEN_PILES

    def _has_stamps_at(self, place: int) -> bool:
        """Whether its presses are timed the same however seldom they are read."""
        return self._inputs.device_at(place) in (Device.BOX, Device.PHONE)

    def _was_unplugged(self) -> bool:
        """Whether somebody's controller has gone since this was last asked."""
        before = self._on_usb
        self._on_usb = self._inputs.places_of(Device.USB).intersection(self.game.human_places)
        return bool(before - self._on_usb)

    def _start_after(self, wait_us: int) -> None:
        self._starts_us = self._clock() + wait_us
        self._auto_pause.restart()
        self._holds.forget()
        self._was_unplugged()
        self.asked_by, self.idle = None, []
        self.presenter.label_keys()

    def _wait_to_start(self, starts_us: int, now_us: int) -> None:
        if now_us >= starts_us:
            self._starts_us, self._counting = None, False
            self.game.resume(now_us)
        self.presenter.count(ceil((starts_us - now_us) / BEAT_US) if self._counting else None)

    def _ask_for_pause(self, place: int | None) -> None:
        self.asked_by, self._starts_us = place, None
        self.game.ask_to_stop(by_player=True)
