"""A game being played: one queue in stamp order, the referee, and the players who answer it."""

from collections.abc import Callable, Iterable, Sequence

from slaptable.table.deal import Deal
from slaptable.table.events import NEVER, SHOWN, Action, Event, Flipped, Input, Listener
from slaptable.table.players.autoplay import Autoplay
from slaptable.table.players.levels import Player
from slaptable.table.referee import Referee
from slaptable.table.stamp_order import StampOrder

ENDLESS_HOURS = 12  # a game that lasts this long is taken never to end
ENDLESS_US = ENDLESS_HOURS * 3600 * 1_000_000
_STRIDE_US = 60_000_000


class Match:
    """Live play, resumed games and the simulator all run through this, on the game's clock."""

    def __init__(self, deal: Deal) -> None:
        self.referee = Referee(deal)
        self.now_us = 0  # every input and timer before this has been handled
        self.listeners: list[Listener] = []
        self.record: Callable[[Input], None] | None = None  # told each input as it is taken
        self._flight_us = deal.speed.flight_us
        self._unwatched = False
        self.queue = StampOrder[Input]()
        self._autoplay = Autoplay(self.referee, self.queue)

    @property
    def next_us(self) -> int:
        """When the next input or timer is due."""
        return min([self.referee.due_us, *(entry.at_us for entry in self.queue)])

    @property
    def shown_is_queued(self) -> bool:
        return any(entry.action == SHOWN for entry in self.queue)

    def seat_players(self, players: Sequence[Player], *, watching: bool = False) -> None:
        """Let these players act from now on. If `watching`, they saw the top card as it showed."""
        self._autoplay.seat_players(players, self.now_us, watching=watching)

    def allow_flips(self, allowed: bool) -> None:
        """Drop the flips that players have planned, or let them plan afresh."""
        self._autoplay.allow_flips(allowed, self.now_us)

    def run_unwatched(self) -> None:
        """With no screen, each card counts as shown when its flight ends."""
        self._unwatched = True
        if self.referee.in_flight:
            self.submit(self.now_us + self._flight_us, SHOWN)

    def restore(self, inputs: Iterable[Input]) -> None:
        """Replay saved inputs, without recording them or letting computers respond."""
        for entry in inputs:
            self.now_us = entry.at_us
            self._tell(self.referee.handle(entry.at_us, entry.action, entry.seat, entry.ms))

    def submit(self, at_us: int, action: Action, seat: int = 0, ms: int = 0) -> int:
        """Queue an input, and return its ticket. A stamp in the past is moved up to `now_us`."""
        at_us = max(at_us, self.now_us)
        return self.queue.add(at_us, Input(at_us, action, seat, ms))

    def advance(self, horizon_us: int) -> None:
        """Handle every input and timer before the horizon, one at a time."""
        referee, queue, answer = self.referee, self.queue, self._autoplay.answer
        while True:
            # An input stamped exactly when a timer is due comes first.
            if entry := queue.take_before(min(horizon_us, referee.due_us + 1)):
                if self.record:
                    self.record(entry)
                events = referee.handle(entry.at_us, entry.action, entry.seat, entry.ms)
            elif referee.due_us < horizon_us:
                events = referee.fire_timer()
            else:
                break
            for event in events:
                answer(event)
                if self._unwatched and type(event) is Flipped:
                    self.submit(event.at_us + self._flight_us, SHOWN)
            if self.listeners:
                self._tell(events)
        self.now_us = max(self.now_us, horizon_us)

    def run_out_timer(self) -> None:
        """With no more inputs to come, close the open race or hand over the owed pile."""
        if self.referee.due_us != NEVER:
            self.now_us = self.referee.due_us + 1
            self._tell(self.referee.fire_timer())

    def play_out(self) -> None:
        """Run on with no screen until somebody wins, or it is plain that nobody will."""
        self.run_unwatched()
        give_up_us = self.now_us + ENDLESS_US
        while self.referee.winner is None and self.now_us < give_up_us:
            self.advance(self.now_us + _STRIDE_US)

    def _tell(self, events: list[Event]) -> None:
        for event in events:
            for listener in self.listeners:
                listener(event)
