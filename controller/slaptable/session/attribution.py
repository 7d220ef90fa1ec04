"""Decides whose each slap and each win is, for the records, the handicaps and Rival.

A slap belongs to whoever had the seat when it was made. It measures their reaction only if play has
not stopped since its card was flipped. A win is a person's only if no computer gained cards for it.
"""

from collections.abc import Callable

from msgspec import Struct

from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.events import (
    SLAP,
    Event,
    Flipped,
    GameWon,
    Input,
    Judged,
    Penalised,
    PileTaken,
    RaceClosed,
    Shown,
)
from slaptable.table.files.game_file import GameFile, Handover, Line, OnPhone, Stopped
from slaptable.table.files.replay import replay
from slaptable.table.players.levels import STALL_US
from slaptable.table.scorecard import reaction_of

TimeListener = Callable[[Seat, int], None]


class Result(Struct):
    """What one game adds to a person's record."""

    seat: Seat
    played: bool = False  # not in an abandoned game, which adds only its slaps
    won: bool = False
    cards: int = 0  # held at the end, less any that a computer gained for them
    reactions_us: list[int] = []
    phone_reactions_us: list[int] = []  # never for the hall of fame

    @property
    def all_reactions_us(self) -> list[int]:
        return self.reactions_us + self.phone_reactions_us


class Attribution:
    """Give `observe` every event, and every line of the game file before the referee has it."""

    def __init__(self, deal: Deal) -> None:
        self.seats = list(deal.seats)  # with whoever plays them now
        self.untimed: set[int] = set()  # the numbers of the slaps that measure no reaction
        self.on_phones: set[int] = set()  # seats
        self.on_reaction: list[TimeListener] = []
        self.on_no_slap: list[TimeListener] = []  # told how long the race that it missed was open
        self._deal = deal
        self._held_since = [[(0, seat)] for seat in deal.seats]
        self._cards = list(map(len, deal.stacks))
        self._gained_by_computers = [0] * len(deal.seats)
        self._reactions_us: list[tuple[Seat, int, bool]] = []  # and whether it was on a phone
        self.slapped_by: list[Seat] = []  # by the number of the slap
        self._missed: dict[int, tuple[Seat, int]] = {}
        self._shown_us = 0
        self._has_stopped = False
        self._won: GameWon | None = None

    def observe(self, news: Line | Event) -> None:
        if type(news) is Input:
            if news.action == SLAP:
                if self._has_stopped:
                    self.untimed.add(len(self.slapped_by))
                self.slapped_by.append(self.seats[news.seat])
        elif type(news) is Flipped:
            self._has_stopped = False
            self._move_cards(news.at_us, news.seat, -1)
            while self._missed:
                _tell(self.on_no_slap, *self._missed.popitem()[1])
        elif type(news) is Shown:
            self._shown_us = news.at_us
        else:
            self._observe_the_rarer(news)

    @property
    def holders(self) -> list[Seat]:
        """Everybody who has had a seat, each seat's in order."""
        return [holder for holders in self._held_since for _, holder in holders]

    def seats_at(self, at_us: int) -> list[Seat]:
        return [self._holder(seat, at_us) for seat in range(len(self.seats))]

    def was_helped(self, seat: int) -> bool:
        """Whether a person has this seat, and computers left it more cards than they found."""
        return self.seats[seat].player == HUMAN and self._gained_by_computers[seat] > 0

    def results(self, *, abandoned: bool = False) -> list[Result]:
        """One for each person who has played."""
        won = None if abandoned else self._won
        results: dict[str, Result] = {}
        for index, holders in enumerate(self._held_since):
            cards = self._cards[index] - max(self._gained_by_computers[index], 0)
            for since_us, seat in holders:
                if seat.player == HUMAN and (self._won is None or since_us <= self._won.at_us):
                    results.setdefault(seat.key, Result(seat, won is not None, cards=max(cards, 0)))
        if won and self._gained_by_computers[won.seat] <= 0:
            winner = self._holder(won.seat, won.at_us)
            if winner.player == HUMAN:
                results[winner.key].won = True
        for seat, reaction_us, on_phone in self._reactions_us:
            # Anything slower is an automatic slap after a timeout, or somebody who was not looking.
            if reaction_us < STALL_US:
                result = results.setdefault(seat.key, Result(seat))
                (result.phone_reactions_us if on_phone else result.reactions_us).append(reaction_us)
        return list(results.values())

    def _observe_the_rarer(self, news: Line | Event) -> None:
        match news:
            case Stopped():
                self._has_stopped = True
            case OnPhone():
                self.on_phones.add(news.seat)
            case Handover():
                self.seats[news.seat] = seat = news.applied_to(self._deal.seats[news.seat])
                self._held_since[news.seat].append((news.at_us, seat))
            case RaceClosed() if not self._has_stopped:
                open_us = news.at_us - self._shown_us
                self._missed = {seat: (self.seats[seat], open_us) for seat in news.missed}
            case Judged() if (reaction_us := reaction_of(news)) is not None:
                self._missed.pop(news.seat, None)
                if news.number not in self.untimed:
                    self._credit(
                        self.slapped_by[news.number], reaction_us, news.seat in self.on_phones
                    )
            case Penalised():
                self._move_cards(news.at_us, news.seat, -news.burned)
            case PileTaken():
                self._move_cards(news.at_us, news.seat, news.cards)
            case GameWon():
                self._won = news

    def _credit(self, seat: Seat, reaction_us: int, on_phone: bool) -> None:
        _tell(self.on_reaction, seat, reaction_us)
        if seat.player == HUMAN:
            self._reactions_us.append((seat, reaction_us, on_phone))

    def _move_cards(self, at_us: int, seat: int, cards: int) -> None:
        self._cards[seat] += cards
        if self._holder(seat, at_us).player != HUMAN:
            self._gained_by_computers[seat] += cards

    def _holder(self, seat: int, at_us: int) -> Seat:
        """By time, since in a replay a timer's events come after the lines that follow it."""
        holders = self._held_since[seat]
        return next(holder for since_us, holder in reversed(holders) if since_us <= at_us)


def _tell(listeners: list[TimeListener], seat: Seat, us: int) -> None:
    for listener in listeners:
        listener(seat, us)


def results_of(saved: GameFile) -> list[Result] | None:
    """One for each person who played, or None if the game is not over."""
    attribution = Attribution(saved.deal)
    judged = replay(saved, attribution.observe)
    if saved.abandoned or not (judged.referee.winner is None or judged.provisional):
        return attribution.results(abandoned=saved.abandoned)
    return None
