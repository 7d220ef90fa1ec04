"""A game against the host's clock: presses, the screen's `shown`, hints, pauses and the file."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from slaptable.table.deal import HUMAN, Seat
from slaptable.table.events import (
    NEVER,
    SHOWN,
    SLAP,
    Event,
    Flipped,
    Hinted,
    PileTaken,
    Shown,
)
from slaptable.table.gamefile import Abandoned, GameFile, Handover, Line, Reached, Stopped
from slaptable.table.match import Match
from slaptable.table.players import Player
from slaptable.table.scorecard import Scorecard
from slaptable.table.stopping import SETTLE_US, Stop, Stopping, Stopwatch
from slaptable.wiring.model import Button
from slaptable.wiring.signals import Press


class LiveGame:
    """Starts paused. Takes the host's stamps; its events carry the game's."""

    def __init__(
        self, saved: GameFile, player_for: Callable[[Seat], Player], write: Callable[[Line], None]
    ) -> None:
        self.deal = saved.deal
        self.seats = list(saved.seatings[-1].seats)  # with whoever plays them now
        self.scorecard = Scorecard(saved.deal)
        self.paused = True
        self.hinted = False
        self._match = Match(saved.deal)
        self.referee = self._match.referee
        self.stopwatch = Stopwatch(saved.deal, self.referee)
        self._stopping = Stopping(self._match)
        self._write = write
        self._player_for = player_for
        self._origin_us = 0  # the host's time when the game's clock read zero
        self._lands_us = NEVER
        self._events: list[Event] = []

        self._match.listeners += [self.scorecard.tell, self.stopwatch.tell, self._hear]
        self._match.restore(self.stopwatch.follow(saved.lines))
        self._match.advance(saved.reached_us)
        self._events.clear()
        self._seated = tuple(self.seats)  # as the match and the file know them
        self._players = list(map(player_for, self.seats))
        self._match.record = self._record
        self._match.listeners.append(self._note_time)
        self._match.seat_players(self._players, watching=not self._has_lain)

    @property
    def now_us(self) -> int:
        """The game's clock, as far as it has been judged."""
        return self._match.now_us

    @property
    def face_down(self) -> bool:
        """Whether the top card has yet to be turned over on the screen."""
        return self._lands_us != NEVER

    @property
    def stop(self) -> Stop:
        """The stop that play is on its way to."""
        return Stop.NONE if self.paused else self._stopping.stop

    @property
    def flip_waits(self) -> bool:
        return self._stopping.flip_waits

    @property
    def humans(self) -> Sequence[int]:
        return [seat for seat, sitter in enumerate(self.seats) if sitter.player == HUMAN]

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
        if self.paused or host_us - self._origin_us < self._lands_us:
            return False
        self._lands_us = NEVER
        return True

    def shown(self, host_us: int) -> None:
        self._match.submit(host_us - self._origin_us, SHOWN)

    def ask_to_stop(self, *, by_player: bool) -> None:
        """Play pauses as it is advanced, once the table is settled."""
        if not self.paused:
            self._stopping.ask(by_player=by_player)

    def cut_off(self) -> None:
        """People cannot see or be heard, or could not before this game was read from its file."""
        self._stopping.cut_off()
        self._pause()
        self._hint()

    def resume(self, host_us: int) -> None:
        self._go_on()
        self._origin_us = host_us - self.now_us
        self.paused = False

    def hand_over(self, seat: int, player: str) -> None:
        """Call in a pause. It counts from when play goes on, so a change of mind leaves no mark."""
        self.seats[seat] = replace(self.seats[seat], player=player)

    def end(self) -> None:
        """An owed pile is handed over first, as it is in a replay, and that may win the game."""
        self._match.run_out_timer()
        if self.referee.winner is None:
            self._record(Abandoned(self.now_us))

    def skip_to_the_end(self) -> None:
        """Call in a pause, to let the computers finish with no screen."""
        self._go_on()
        self._match.play_out()
        self._events.clear()

    @property
    def _has_lain(self) -> bool:
        return self.now_us >= self.referee.shown_us + SETTLE_US

    def _hint(self) -> None:
        referee = self.referee
        lying = not referee.in_flight and not referee.race and referee.game.pattern_holds_play()
        if lying and not self.hinted and self._has_lain:
            self.hinted = True
            self._events.append(Hinted(referee.shown_us + SETTLE_US, referee.game.patterns))

    def _pause(self) -> None:
        self.paused = True
        self._record(Stopped(self.now_us))

    def _go_on(self) -> None:
        self._record(Reached(self.now_us))
        self._seat_newcomers()
        self._stopping.go_on()

    def _record(self, line: Line) -> None:
        self.stopwatch.note(line)
        self._write(line)

    def _note_time(self, event: Event) -> None:
        if isinstance(event, PileTaken):
            self._record(Reached(event.at_us + 1))

    def _seat_newcomers(self) -> None:
        for seat, (before, sitter) in enumerate(zip(self._seated, self.seats, strict=True)):
            if sitter != before:
                self._players[seat] = self._player_for(sitter)
                self._record(Handover(self.now_us, seat, sitter.player))
        if self._seated != tuple(self.seats):
            self._seated = tuple(self.seats)
            self._match.seat_players(self._players)

    def _hear(self, event: Event) -> None:
        self._events.append(event)
        if isinstance(event, Flipped):
            self._lands_us = event.at_us + self.deal.speed.flight_us
            self.hinted = False
        elif isinstance(event, Shown | PileTaken):
            self._lands_us = NEVER
            self.hinted = False
