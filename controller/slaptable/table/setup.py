"""The rules, seats and speed chosen for a game, before any card is dealt."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from slaptable.rules.house_rules import PRESETS, Rules
from slaptable.table.deal import Deal, Seat, Speed, shuffle_and_deal
from slaptable.table.match import Match
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.players.handicaps import even_up
from slaptable.table.players.levels import RIVAL
from slaptable.table.players.reactions import NOTHING_KNOWN, RecentReactions

FAMILY = "family"


class Setup(NamedTuple):
    rules: Rules
    seats: tuple[Seat, ...]
    speed: Speed = Speed.NORMAL
    even: bool = False  # handicaps follow play

    def evened(self, recent_us: RecentReactions = NOTHING_KNOWN) -> "Setup":
        return self._replace(seats=even_up(self.seats, recent_us), even=True)

    def deal(self, rng: Random) -> Deal:
        return shuffle_and_deal(self.rules, self.seats, self.speed, rng, even=self.even)

    def unattended_match(self, rng: Random, recent_us: RecentReactions = NOTHING_KNOWN) -> Match:
        """Deal a game that plays itself with no screen, computers standing in for any people."""
        deal = self.deal(rng)
        factory = PlayerFactory(deal, rng, recent_us=recent_us, stand_ins=True)
        match = Match(deal)
        if any(seat.player == RIVAL for seat in self.seats):  # for speed: only Rival needs events
            match.listeners.append(factory.on_event)
        match.seat_players([factory(seat) for seat in self.seats])
        match.run_unwatched()
        return match


def set_up(preset: str, seats: Sequence[Seat], recent_us: RecentReactions = NOTHING_KNOWN) -> Setup:
    """Apply a preset. Family is more than its rules: it slows the pace and evens the seats up."""
    if preset == FAMILY:
        return Setup(PRESETS[preset], tuple(seats), Speed.SLOW).evened(recent_us)
    return Setup(PRESETS[preset], tuple(seats))
