"""The table, while people play at it."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect, Surface

from slaptable.store.journal import Journal
from slaptable.table.attention import Attention
from slaptable.table.gamefile import GameFile
from slaptable.table.lamps import Lit
from slaptable.table.live import LiveGame
from slaptable.table.referee import REST_US
from slaptable.table.stopping import SETTLE_US, Holds
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.input.gestures import FocusLost, Gesture, Key, Keyboard, Point, Stroke
from slaptable.ui.input.keys import key_labels
from slaptable.ui.menu.guard import AFTER_PAUSE, AFTER_SUDDEN_PAUSE
from slaptable.ui.menu.screen import Build, Menu
from slaptable.ui.pages.pause import WaysOn, outage, paused
from slaptable.ui.screen import Screen
from slaptable.ui.screens.show import Show
from slaptable.ui.sound.synth import Cue
from slaptable.ui.views.effects import DEAL_US
from slaptable.ui.views.status import HoldHint
from slaptable.wiring.model import MENU, Button, Control
from slaptable.wiring.signals import Press

COUNT_FROM, BEAT_US = 3, 600_000
VICTORY_US = REST_US + 1_000_000  # long enough for the last race's late slaps
_LOOK_ROUND_US = 100_000
_TO_ACT_US = 500_000  # from reading a hint to pressing
_PROMPT_US = 300_000  # a pause that comes later than this after its key finds hands still playing

Ending = Callable[[LiveGame], None]


class GameScreen(Screen):
    keyboard = Keyboard.PLAY

    def __init__(
        self, cabinet: Cabinet, saved: GameFile, journal: Journal, *, over: Ending, restart: Ending
    ) -> None:
        wiring = cabinet.box.wiring
        self._cabinet = cabinet
        self._journal = journal
        self._over = over
        self._flips_for = set(filter(wiring.lacks_flip_button, wiring.places))
        self.show = Show(cabinet, saved, journal.write, self._flips_for)
        self.game = self.show.game
        self._ways = WaysOn(
            self.count_in, self._skip, partial(self._end, restart), partial(self._end, over)
        )
        self._attention = Attention(self.game, self._flips_for)
        self._holds = Holds(self.game.referee, self._flips_for)
        self._starts_us: int | None = None  # while the cards are dealt, or the count runs
        self._counting = False
        self._expected_until_us = 0
        self._asked_by: int | None = None
        self._idle: list[int] = []
        self._look_round_us = 0

    def deal(self) -> None:
        self._take_the_screen(DEAL_US)
        self.show.view.deal_cards(self._cabinet.clock())

    def pick_up(self) -> None:
        """Go on with a game from its file."""
        self.show.cut_off()
        self.count_in()

    def count_in(self) -> None:
        self._take_the_screen(COUNT_FROM * BEAT_US)
        self._counting = True

    @property
    def solo_place(self) -> int | None:
        return self._people[0] if len(self._people) == 1 else None

    @property
    def timing(self) -> bool:
        """Once a card with no pattern has lain a while, a slap is false whatever its stamp."""
        game = self.game
        lately = game.now_us - self.show.last_event_us < SETTLE_US
        return lately or game.paused or bool(game.referee.game.patterns)

    def control_at(self, point: Point) -> Control | None:
        control = self.show.view.hit(point)
        if control == Control(None, Button.SLAP):  # the pile, which says nothing of whose hand
            return None if self.solo_place is None else Control(self.solo_place, Button.SLAP)
        return control

    def handle(self, gesture: Gesture) -> None:
        self.game.advance(gesture.at_us)
        match gesture:
            case Stroke(key=Key.BACK, down=True) | Press(control=Control(None, _), down=True):
                self._expected_until_us = gesture.at_us + _PROMPT_US
                self._ask_for_pause(None)
            case FocusLost(hidden=True):
                self._starts_us = None
                self.show.cut_off()
            case FocusLost():
                self._ask_for_pause(None)
            case Press(control=Control(int(place), _)):
                self.game.press(gesture)
                self._attention.hear(place)
                self._holds.hear(gesture)

    def advance(self, horizon_us: int, now_us: int) -> None:
        game = self.game
        if self._starts_us is not None:
            self._wait_to_start(self._starts_us, now_us)
        self.show.advance(horizon_us, now_us)
        if (place := self._holds.take_asker(horizon_us)) is not None:
            self._ask_for_pause(place)
        if self._cabinet.box.outage and not game.paused and game.referee.winner is None:
            self.show.cut_off()
        if now_us >= self._look_round_us:
            self._look_round_us = now_us + _LOOK_ROUND_US
            self._look_round()

        if game.referee.won_us is not None:
            if game.paused or game.now_us > game.referee.won_us + VICTORY_US:
                self._end(self._over)
        elif self._cabinet.box.outage:
            self._cabinet.forget_buttons()
            self._open(partial(outage, ways=self._ways))
        elif game.paused and self._starts_us is None:
            self._open(partial(paused, game=game, ways=self._ways, idle=self._idle))
        else:
            self.show.hold_hint = self._hold_hint
            self.show.turn_card_over(now_us)

    def lamps(self, now_us: int) -> Lit:
        return self.show.lamps.lit(now_us)

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        return self.show.draw(canvas, now_us, self.lamps(now_us))

    def presented(self, now_us: int) -> None:
        self.show.presented(now_us)

    def invalidate(self) -> None:
        self.show.view.invalidate()

    @property
    def _people(self) -> list[int]:
        return [self.game.seats[seat].place for seat in self.game.humans]

    @property
    def _hold_hint(self) -> HoldHint | None:
        """Says "now" only while no flip is near, since a press that met one would be a burn."""
        game = self.game
        if not self._flips_for or game.referee.winner is not None:
            return None
        if self._holds.slap_is_held:
            return HoldHint.HELD
        in_time = game.paused or game.now_us + _TO_ACT_US <= game.referee.rest_until_us
        safe = in_time and not game.referee.game.pile
        return HoldHint.NOW if safe else HoldHint.BETWEEN_PILES

    def _take_the_screen(self, wait_us: int) -> None:
        box, people = self._cabinet.box, self._people
        self._starts_us = self._cabinet.clock() + wait_us
        self._attention.start_afresh()
        self._holds.forget()
        self._asked_by, self._idle = None, []
        self.show.keys = {
            control: label
            for control, label in key_labels(self._cabinet.settings, people).items()
            if control.place in people and not (box.real and control.place in box.wiring.places)
        } | ({} if box.real else {MENU: "Esc"})
        self._cabinet.show(self)

    def _wait_to_start(self, starts_us: int, now_us: int) -> None:
        if now_us >= starts_us:
            self._starts_us, self._counting, self.show.count_in = None, False, None
            self.game.resume(now_us)
        elif self._counting and (beat := -((now_us - starts_us) // BEAT_US)) != self.show.count_in:
            self.show.count_in = beat
            self._cabinet.sounds.play(Cue.COUNT)

    def _ask_for_pause(self, place: int | None) -> None:
        self._asked_by, self._starts_us = place, None
        self.game.ask_to_stop(by_player=True)

    def _look_round(self) -> None:
        """See whether the table has a reason of its own to pause."""
        if not self.game.paused:
            self._idle = self._attention.idle_seats() or self._idle
            if self._idle or self._attention.newly_deserted():
                self.game.ask_to_stop(by_player=False)

    def _open(self, build: Build) -> None:
        cabinet = self._cabinet
        lock = AFTER_PAUSE if cabinet.clock() <= self._expected_until_us else AFTER_SUDDEN_PAUSE
        cabinet.show(Menu(cabinet, build, lock=lock, holder=self._asked_by, leave=self.count_in))

    def _skip(self) -> None:
        self.show.audible = False
        self.game.skip_to_the_end()
        self._end(self._over)

    def _end(self, then: Ending) -> None:
        self.game.end()
        self._journal.finish()
        then(self.game)
