"""Makes the player for each seat of a game."""

from collections.abc import Set
from random import Random

from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.events import Event, Judged
from slaptable.table.players.levels import PACE, RIVAL, Computer, HumanPlayer, Player
from slaptable.table.players.reactions import NOTHING_KNOWN, RecentReactions, level_of
from slaptable.table.players.rival import Pacesetter, Rival
from slaptable.table.scorecard import reaction_of


class PlayerFactory:
    """One game's players. Call it with each seat, and again whenever a seat changes hands.

    `slap_only` is the places with no flip button. With `stand_ins`, each person is played by a
    computer with their recent reactions.
    """

    def __init__(
        self,
        deal: Deal,
        rng: Random,
        *,
        slap_only: Set[int] = frozenset(),
        recent_us: RecentReactions = NOTHING_KNOWN,
        stand_ins: bool = False,
    ) -> None:
        self._deal = deal
        self._rng = rng
        self.slap_only = slap_only
        self.recent_us = recent_us
        self._stand_ins = stand_ins
        self.pacesetter = Pacesetter(deal, recent_us, rng)

    def __call__(self, seat: Seat) -> Player:
        speed = self._deal.speed
        self.pacesetter.note_player(seat)
        if seat.player == RIVAL:
            return Rival(seat, self.pacesetter, speed, self._rng)
        if seat.player == HUMAN and not self._stand_ins:
            pace = PACE[speed] if seat.place in self.slap_only else None
            return HumanPlayer(timed=self._deal.rules.time_limit_s > 0, pace=pace, rng=self._rng)
        return Computer(level_of(seat, self.recent_us), speed, self._rng)

    def on_event(self, event: Event) -> None:
        """Lets Rival follow a game in which no seat changes hands and play never stops."""
        self.pacesetter.on_event(event)
        if isinstance(event, Judged) and (reaction_us := reaction_of(event)) is not None:
            self.pacesetter.note_reaction(self._deal.seats[event.seat], reaction_us)
