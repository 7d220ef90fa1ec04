"""Turns what players intend into stamped inputs, and withdraws those that events overtake."""

from collections.abc import Sequence

from slaptable.rules.cards import NO_RANK
from slaptable.rules.patterns import Pile
from slaptable.table.events import (
    FLIP,
    SLAP,
    Entered,
    Event,
    Flipped,
    Input,
    Judged,
    PileTaken,
    Shown,
    Verdict,
)
from slaptable.table.players.levels import PileState, Player
from slaptable.table.referee import Referee
from slaptable.table.stamp_order import StampOrder

_NO_TICKET = -1
_DID_NOT_COUNT = (Verdict.IGNORED, Verdict.EARLY, Verdict.FALSE)


def is_near_miss(pile: Pile) -> bool:
    """Whether the top card is one rank off a double or a sandwich."""
    top = pile[-1].rank
    for card in pile[-3:-1]:
        if card.rank - top in (-1, 1) and NO_RANK not in (card.rank, top):
            return True
    return False


class Autoplay:
    """Plans each flip and slap once. Nobody else's input ever moves a plan."""

    def __init__(self, referee: Referee, queue: StampOrder[Input]) -> None:
        self._referee = referee
        self._game = referee.game
        self._queue = queue
        self._players: Sequence[Player] = ()
        self._flipper: int | None = None  # the seat last asked when it would flip
        self._flip_ticket = _NO_TICKET
        self._flips_allowed = True
        self._slap_tickets: dict[int, int] = {}

    def seat_players(self, players: Sequence[Player], at_us: int, *, watching: bool) -> None:
        for seat, (old, new) in enumerate(zip(self._players, players, strict=False)):
            if new is not old:
                self._drop_slap(seat)
                if seat == self._flipper:
                    self._drop_flip()
        self._players = tuple(players)
        self._carry_on(at_us, watched_us=at_us - self._referee.shown_us if watching else 0)

    def allow_flips(self, allowed: bool, at_us: int) -> None:
        self._flips_allowed = allowed
        if allowed:
            self._carry_on(at_us)
        else:
            self._drop_flip()

    def answer(self, event: Event) -> None:
        if type(event) is Flipped:
            self._drop_flip()
            while self._slap_tickets:
                self._queue.withdraw(self._slap_tickets.popitem()[1])
        elif type(event) is Shown:
            if not self._game.patterns and is_near_miss(self._game.pile):
                self._plan_slaps(event.at_us, PileState.NEAR_MISS)
            self._carry_on(event.at_us)
        elif type(event) is PileTaken:
            self._drop_flip()
            self._carry_on(event.at_us)
        elif type(event) is Entered:
            self._drop_slap(event.seat)
        elif type(event) is Judged and event.verdict in _DID_NOT_COUNT:
            self._carry_on(event.at_us)

    def _carry_on(self, at_us: int, watched_us: int = 0) -> None:
        """Plan the next flip or slaps, unless they are planned already."""
        game = self._game
        if self._referee.in_flight or not self._players:
            return
        if game.pattern_holds_play():
            contested = sum(map(game.may_slap, game.seats)) > 1
            pile_state = PileState.PATTERN if contested else PileState.UNCONTESTED_PATTERN
            self._plan_slaps(at_us, pile_state, watched_us)
        elif game.turn != self._flipper and self._flips_allowed:
            self._drop_flip()
            self._plan_flip(at_us)

    def _plan_flip(self, at_us: int) -> None:
        seat = self._flipper = self._game.turn
        if seat is not None and (delay_us := self._players[seat].flip_after_us()) is not None:
            at_us = max(at_us, self._referee.rest_until_us + 1) + delay_us
            self._flip_ticket = self._queue.add(at_us, Input(at_us, FLIP, seat))

    def _plan_slaps(self, at_us: int, pile_state: PileState, watched_us: int = 0) -> None:
        """`watched_us` is taken off each reaction time, but no slap is planned before `at_us`."""
        referee = self._referee
        for seat, player in enumerate(self._players):
            if self._slap_tickets.get(seat) in self._queue or seat in referee.race:
                continue
            if (
                self._game.may_slap(seat)
                and (delay_us := player.slap_after_us(pile_state)) is not None
            ):
                if watched_us:
                    delay_us = max(delay_us - watched_us, 1)
                slap_us = max(at_us + delay_us, referee.ignored_until_us[seat])
                self._slap_tickets[seat] = self._queue.add(slap_us, Input(slap_us, SLAP, seat))

    def _drop_flip(self) -> None:
        self._queue.withdraw(self._flip_ticket)
        self._flipper = None

    def _drop_slap(self, seat: int) -> None:
        self._queue.withdraw(self._slap_tickets.pop(seat, _NO_TICKET))
