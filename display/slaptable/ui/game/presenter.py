"""Turns a live game's events into the table's picture, its lamps and its sounds."""

from collections.abc import Callable, Iterator, Sequence

from pygame import Rect, Surface

from slaptable.session.lamps import GameLamps, LitLamps
from slaptable.session.live_game import LiveGame
from slaptable.session.settings import Settings
from slaptable.ui.draw.ahead import Rehearsal
from slaptable.ui.game.layout import TableLayout
from slaptable.ui.game.rehearsal import table_pictures
from slaptable.ui.game.status import HoldHint, TableStatus
from slaptable.ui.game.view import TableView
from slaptable.ui.input.keys import key_labels
from slaptable.ui.notices import NoticeLine
from slaptable.ui.sound.cues import Cue, cue_for
from slaptable.ui.sound.player import Sounds
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.model import MENU, Control


class Presenter:
    def __init__(
        self,
        game: LiveGame,
        settings: Settings,
        inputs: Inputs,
        sounds: Sounds,
        notices: NoticeLine,
    ) -> None:
        self.game = game
        self.lamps = GameLamps(game, blink=settings.animations)
        self.view = TableView(game.deal, game.visible, settings.layout, settings.animations)
        self.last_event_us = game.now_us  # on the game's clock
        self.keys: dict[Control, str] = {}
        self.caption = ""
        self.coach: Callable[[], str] = str  # a lesson's words, asked for with each frame
        self.count_in: int | None = None
        self.hold_hint: HoldHint | None = None
        self.audible = True
        self._settings, self._inputs = settings, inputs
        self._sounds, self._notices = sounds, notices

    def label_keys(self) -> None:
        """Show the keys of the people who have no buttons."""
        inputs, people = self._inputs, self.game.human_places
        by_keys = [place for place in people if not inputs.has_buttons_at(place)]
        labels = key_labels(self._settings, people)
        self.keys = {key: label for key, label in labels.items() if key.place in by_keys}
        self.keys |= {} if inputs.real else {MENU: "Esc"}

    def pictures(self, size: tuple[int, int]) -> Iterator[Rehearsal]:
        """To make before this game, or one like it, is shown."""
        layout = TableLayout(size, self._settings.layout)
        return table_pictures(layout, self.game.deal, self._status(frozenset()))

    def count(self, beat: int | None) -> None:
        if beat and beat != self.count_in:
            self._sounds.play(Cue.COUNT)
        self.count_in = beat

    def catch_up(self, now_us: int, *, silently: bool = False) -> None:
        """Take the game's latest events. Nothing is drawn yet, so the lamps are not held up."""
        for event in self.game.take_events():
            self.last_event_us = self.game.now_us
            self.lamps.on_event(event, now_us)
            if (cue := cue_for(event)) and self.audible and not silently:
                self._sounds.play(cue)
        self.view.catch_up(now_us)

    def turn_card_over(self, now_us: int) -> None:
        """Call just before drawing, once it is certain that the screen will not change first."""
        if self.game.turn_card_over(now_us):
            self.lamps.stop_glowing()

    def draw(self, canvas: Surface, now_us: int, lit: LitLamps) -> Sequence[Rect]:
        if self.view.is_still(self.game.stop):
            return ()
        return self.view.draw(canvas, now_us, self._status(lit))

    def _status(self, lit: LitLamps) -> TableStatus:
        game = self.game
        return TableStatus(
            seats=tuple(game.seats),
            game_us=game.now_us,
            keys=self.keys,
            lamps=None if self._inputs.real else lit,
            slap_only=game.slap_only,
            notice=self._notices.line,
            silent=self._sounds.silent,
            caption=self.caption,
            coach=self.coach(),
            count_in=self.count_in,
            stop=game.stop,
            flip_waits=game.flip_waits,
            hold_hint=self.hold_hint,
        )
