"""A game against the host's clock: presses, the screen's `shown`, hints, pauses and the file."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from slaptable.session.attribution import Attribution
from slaptable.session.stopping import SETTLE_US, Stop, Stopping
from slaptable.session.visible_state import VisibleState
from slaptable.table.deal import HUMAN
from slaptable.table.events import (
    SHOWN,
    SLAP,
    Event,
    Hinted,
    Input,
    PileTaken,
    Slapped,
)
from slaptable.table.files.game_file import Abandoned, GameFile, Handover, Line, Reached, Stopped
from slaptable.table.files.replay import observed_inputs
from slaptable.table.match import Match
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.scorecard import Scorecard
from slaptable.wiring.model import Button
from slaptable.wiring.signals import Press


class LiveGame:
    """Starts paused. Methods take times on the host's clock; events use the game's clock."""

    def __init__(
        self,
        saved: GameFile,
        players: PlayerFactory,
        write: Callable[[Line], None],
        tv_lag_us: int = 0,
    ) -> None:
        self.deal = saved.deal
        self.seats = list(saved.seatings[-1].seats)  # with whoever plays them now
        self.slap_only = players.slap_only
        self.scorecard = Scorecard(saved.deal)
        self.attribution = Attribution(saved.deal)
        self.paused = True
        self._match = match = Match(saved.deal)
        self.referee = match.referee
        self._stopping = Stopping(match)
        self._factory = players
        self._write = write
        self._tv_lag_us = tv_lag_us
        self._origin_us = 0  # the host's time when the game's clock read zero
        self._events: list[Event] = []

        match.listeners += [self.scorecard.on_event, self.attribution.observe]
        match.restore(observed_inputs(saved, self.attribution.observe))
        match.advance(saved.reached_us)

        self.visible = VisibleState(self.referee, saved.deal.speed.flight_us + tv_lag_us)
        self.attribution.on_reaction = players.pacesetter.note_reaction
        match.record = self._record
        match.listeners += [self._report, players.pacesetter.on_event]
        self._players = list(map(players, self.seats))
        match.seat_players(self._players, watching=not self._slap_time_is_over)

    @property
    def now_us(self) -> int:
        """The game's clock, as far as it has been judged."""
        return self._match.now_us

    @property
    def stop(self) -> Stop:
        """The state of any pause that has been requested but has not yet begun."""
        return Stop.NONE if self.paused else self._stopping.stop

    @property
    def flip_waits(self) -> bool:
        return self._stopping.flip_waits

    @property
    def humans(self) -> Sequence[int]:
        return [index for index, seat in enumerate(self.seats) if seat.player == HUMAN]

    @property
    def human_places(self) -> list[int]:
        return [self.seats[seat].place for seat in self.humans]

    @property
    def humans_in(self) -> Sequence[int]:
        return [seat for seat in self.humans if seat not in self.referee.game.out]

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def press(self, press: Press) -> None:
        """Take a button press. Give them in stamp order, and none past the horizon."""
        self.advance(press.at_us)
        if self.paused or not press.down:
            return
        at_us = press.at_us - self._origin_us
        for seat in self.humans:
            if self.seats[seat].place != press.control.place:
                continue
            if press.control.button is Button.SLAP:
                self._match.submit(at_us, SLAP, seat)
            else:
                self._stopping.flip(at_us, seat)

    def advance(self, horizon_us: int) -> None:
        if self.paused:
            return
        if self._stopping.advance(horizon_us - self._origin_us):
            self._pause()
        self._hint()

    def turn_card_over(self, host_us: int) -> bool:
        """Whether a card's flight has just ended. If so, draw its face and call `shown`."""
        if self.paused or not self.visible.face_down:
            return False
        if host_us - self._origin_us >= self.referee.flipped_us + self.deal.speed.flight_us:
            self.visible.turn_over()
        return not self.visible.face_down

    def shown(self, host_us: int) -> None:
        """A frame is on the screen. The first with a card's face starts that card's race."""
        if self._face_is_unseen:
            self._match.submit(host_us + self._tv_lag_us - self._origin_us, SHOWN)

    def ask_to_stop(self, *, by_player: bool) -> None:
        """Request a pause. A later `advance` starts it, after time to slap the top card."""
        if not self.paused:
            self._stopping.ask(by_player=by_player)

    def cut_off(self) -> None:
        """Pause at once: the screen or the buttons are lost, or the game comes from its file."""
        if self._face_is_unseen:
            self.visible.turn_back()
        self._stopping.cut_off()
        self._pause()
        self._hint()

    def resume(self, host_us: int) -> None:
        self._go_on()
        self._origin_us = host_us - self.now_us
        self.paused = False

    def hand_over(self, seat: int, player: str) -> None:
        """Call in a pause. It is applied and saved only on resuming, so it can be undone."""
        self.seats[seat] = replace(self.seats[seat], player=player)

    def end(self) -> None:
        """Abandon the game, unless settling an open race or owed pile (as replay does) wins it."""
        self._match.run_out_timer()
        if self.referee.winner is None:
            self._record(Abandoned(self.now_us))

    def skip_to_the_end(self) -> None:
        """Call in a pause, to let the computers finish with no screen."""
        self._go_on()
        self._match.play_out()
        self._events.clear()

    @property
    def _slap_time_is_over(self) -> bool:
        return self.now_us >= self.referee.shown_us + SETTLE_US

    @property
    def _face_is_unseen(self) -> bool:
        """Whether the top card has been turned over, but no frame has shown it yet."""
        turned_over = self.referee.in_flight and not self.visible.face_down
        return turned_over and not self._match.shown_is_queued

    def _hint(self) -> None:
        referee = self.referee
        lying = not referee.in_flight and not referee.race and referee.game.pattern_holds_play()
        if lying and not self.visible.hint and self._slap_time_is_over:
            self._report(Hinted(referee.shown_us + SETTLE_US, referee.game.patterns))

    def _pause(self) -> None:
        self.paused = True
        self._record(Stopped(self.now_us))

    def _go_on(self) -> None:
        self._record(Reached(self.now_us))
        self._apply_handovers()
        self._stopping.go_on()

    def _record(self, line: Line) -> None:
        self._write(line)
        self.attribution.observe(line)
        if isinstance(line, Input) and line.action == SLAP:
            self._events.append(Slapped(line.at_us))

    def _report(self, event: Event) -> None:
        self._events.append(event)
        self.visible.on_event(event)
        if isinstance(event, PileTaken):  # perhaps by a timer, and timers are not in the file
            self._record(Reached(event.at_us + 1))

    def _apply_handovers(self) -> None:
        changed = [i for i, seat in enumerate(self.seats) if seat != self.attribution.seats[i]]
        for index in changed:
            self._players[index] = self._factory(self.seats[index])
            self._record(Handover(self.now_us, index, self.seats[index].player))
        if changed:
            self._match.seat_players(self._players)
