"""Decides which player made each slap, for the records, the handicaps and Rival.

A slap belongs to whoever had the seat when it was made. It measures their reaction only if play has
not stopped since its card was flipped.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from slaptable.session.people import name_key, tidy_name
from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.events import SLAP, Event, Flipped, Input, Judged
from slaptable.table.files.game_file import GameFile, Handover, Line, Stopped
from slaptable.table.files.replay import replay
from slaptable.table.players.levels import STALL_US
from slaptable.table.scorecard import reaction_of
from slaptable.wiring.places import PLACES


class Attribution:
    """Give `observe` every event, and every line of the game file before the referee has it."""

    def __init__(self, deal: Deal) -> None:
        self.seats = list(deal.seats)  # with whoever plays them now
        self.reactions_us: list[list[int]] = [[] for _ in deal.seats]  # people's only, by seat
        self.untimed: set[int] = set()  # the numbers of the slaps that measure no reaction
        self.on_reaction: Callable[[Seat, int], None] = lambda seat, reaction_us: None
        self._deal = deal
        self._slapped_by: list[Seat] = []
        self._has_stopped = False

    def observe(self, news: Line | Event) -> None:
        if type(news) is Input:
            if news.action == SLAP:
                if self._has_stopped:
                    self.untimed.add(len(self._slapped_by))
                self._slapped_by.append(self.seats[news.seat])
        elif type(news) is Flipped:
            self._has_stopped = False
        elif type(news) is Stopped:
            self._has_stopped = True
        elif type(news) is Handover:
            self.seats[news.seat] = replace(self.seats[news.seat], player=news.player)
        elif type(news) is Judged and news.number not in self.untimed:
            self._credit(news)

    def reactions_by_place(self, seats_now: Sequence[Seat]) -> dict[int, list[int]]:
        """Reaction times of each person who was dealt in and has not handed over to a computer."""
        seats = zip(self._deal.seats, seats_now, self.reactions_us, strict=True)
        return {now.place: us for dealt, now, us in seats if dealt.player == now.player == HUMAN}

    def _credit(self, slap: Judged) -> None:
        if (reaction_us := reaction_of(slap)) is not None:
            seat = self._slapped_by[slap.number]
            self.on_reaction(seat, reaction_us)
            if seat.player == HUMAN:
                self.reactions_us[slap.seat].append(reaction_us)


@dataclass
class Result:
    """What one game adds to a person's record."""

    name: str
    played: bool  # False for an abandoned game, which adds only its slaps
    won: bool = False
    reactions_us: list[int] = field(default_factory=list)


def results_of(saved: GameFile) -> list[Result] | None:
    """One for each person who played, or None if the game is not over."""
    attribution = Attribution(saved.deal)
    judged = replay(saved, attribution.observe)
    winner = None if saved.abandoned or judged.provisional else judged.referee.winner
    if winner is None and not saved.abandoned:
        return None

    results: dict[str, Result] = {}

    def person_at(index: int) -> Result:
        dealt = saved.deal.seats[index]
        name = (tidy_name(dealt.name) if dealt.player == HUMAN else "") or PLACES[dealt.place].name
        return results.setdefault(name_key(name), Result(name, played=winner is not None))

    won_us = judged.referee.won_us
    for since_us, seats in saved.seatings:
        if won_us is None or since_us <= won_us:
            people = {i: person_at(i) for i, seat in enumerate(seats) if seat.player == HUMAN}
    if winner in people:
        people[winner].won = True
    for index, reactions_us in enumerate(attribution.reactions_us):
        # Anything slower is an automatic slap after a timeout, or somebody who was not looking.
        if prompt_us := [us for us in reactions_us if us < STALL_US]:
            person_at(index).reactions_us += prompt_us
    return list(results.values())
