"""A game against the host's clock: presses, the screen's `shown`, hints, pauses and the file."""

from collections.abc import Callable, Sequence, Set

from msgspec.structs import replace

from slaptable.session.attribution import Attribution
from slaptable.session.stopping import SETTLE_US, Stop, Stopping
from slaptable.session.visible_state import VisibleState
from slaptable.table.deal import HUMAN, Seat
from slaptable.table.events import (
    HANDICAP,
    SHOWN,
    SLAP,
    Event,
    Flipped,
    Hinted,
    Input,
    PileTaken,
    Slapped,
)
from slaptable.table.files.game_file import (
    Abandoned,
    GameFile,
    Handover,
    Line,
    OnPhone,
    Reached,
    Stopped,
)
from slaptable.table.files.replay import observed_inputs
from slaptable.table.match import Match
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.players.handicapper import Handicapper
from slaptable.table.scorecard import Scorecard
from slaptable.wiring.model import Button
from slaptable.wiring.signals import Press

_IDLE_US = 500_000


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
        self.slap_only = players.slap_only
        self.scorecard = Scorecard(saved.deal)
        self.attribution = Attribution(saved.deal)
        self.paused = True
        self.hint_after_us = SETTLE_US
        self._match = match = Match(saved.deal)
        self.referee = match.referee
        self._stopping = Stopping(match)
        self._factory = players
        self._write = write
        self._tv_lag_us = tv_lag_us
        self._origin_us = 0  # the host's time when the game's clock read zero
        self._events: list[Event] = []
        self._handicapper = Handicapper(players.recent_us)
        self._handicaps_can_change = saved.version > 1

        self.attribution.on_reaction += [
            players.pacesetter.note_reaction,
            self._handicapper.note_reaction,
        ]
        self.attribution.on_no_slap.append(self._handicapper.note_no_slap)
        match.listeners += [self.scorecard.on_event, self.attribution.observe]
        match.restore(observed_inputs(saved, self.attribution.observe))
        match.advance(saved.reached_us)

        self.visible = VisibleState(self.referee, saved.deal.speed.flight_us + tv_lag_us)
        self.seats = self._with_present_handicaps(self.attribution.seats)  # as they are played now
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
    def is_quiet(self) -> bool:
        """Whether it is running, with nothing due for a good while."""
        is_due = self._match.next_us - self.now_us <= _IDLE_US
        return not (is_due or self.paused) and self.stop is Stop.NONE

    @property
    def is_idle(self) -> bool:
        """Whether it is quiet, with a hinted pattern lying."""
        return self.is_quiet and bool(self.visible.hint)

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
                if press.by_phone and seat not in self.attribution.on_phones:
                    self._record(OnPhone(self.now_us, seat))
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

    def hand_over(self, seat: int, player: Seat) -> None:
        """Call in a pause. It is applied and saved only on resuming, so it can be undone."""
        self.seats[seat] = player

    def flip_for(self, places: Set[int]) -> None:
        """Call in a pause, if the places with no flip button have changed."""
        self.slap_only = self._factory.slap_only = places
        for seat in self.humans:
            if self.attribution.seats[seat].player == HUMAN:
                self._players[seat] = self._factory(self.seats[seat])
        self._match.seat_players(self._players)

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
        due_us = referee.shown_us + self.hint_after_us
        if lying and not self.visible.hint and self.now_us >= due_us:
            self._report(Hinted(due_us, referee.game.patterns))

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
        elif isinstance(event, Flipped) and self.deal.even and self._handicapper.has_news:
            self._set_handicaps(event.at_us, self._handicapper.evened(self.seats))

    def _apply_handovers(self) -> None:
        pairs = enumerate(zip(self.seats, self.attribution.seats, strict=True))
        changed = [i for i, (new, old) in pairs if (new.player, new.key) != (old.player, old.key)]
        seats = self._with_present_handicaps(self.seats)
        for index in changed:
            seats[index] = self.seats[index]  # with a handicap of its own
            self._players[index] = self._factory(seats[index])
            self._record(Handover.to(self.now_us, index, seats[index]))
        if changed:
            self._match.seat_players(self._players)
        evening_up = changed and self.deal.even
        self._set_handicaps(self.now_us, self._handicapper.evened(seats) if evening_up else seats)

    def _set_handicaps(self, at_us: int, seats: Sequence[Seat]) -> None:
        """As inputs, so that they are in the file. Call only with no race open."""
        if not self._handicaps_can_change:
            seats = self._with_present_handicaps(seats)
        for index, seat in enumerate(seats):
            self._factory.pacesetter.note_player(seat)
            if seat.handicap_ms != self.referee.handicaps_ms[index]:
                self._match.submit(at_us, HANDICAP, index, seat.handicap_ms)
        self.seats = list(seats)

    def _with_present_handicaps(self, seats: Sequence[Seat]) -> list[Seat]:
        pairs = zip(seats, self.referee.handicaps_ms, strict=True)
        return [replace(seat, handicap_ms=ms) for seat, ms in pairs]
