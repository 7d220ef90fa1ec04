"""Plays many whole games with no screen, on the real referee and computers."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import Pool
from random import Random
from typing import NamedTuple

from slaptable.table.setup import Setup

_MOST_GAMES_A_BATCH = 20
_MOST_WORKERS = 60  # Windows cannot wait on more processes than about this


class Outcome(NamedTuple):
    winner: int | None  # nobody, in a game that was stopped as endless
    length_us: int
    flips: int
    patterns: int
    slaps_won: list[int]


@dataclass
class Summary:
    """Whole-number totals, so the order in which games finish cannot change a figure."""

    wins: list[int]
    slaps_won: list[int]
    games: int = 0
    flips: int = 0
    patterns: int = 0
    finished_flips: int = 0
    finished_us: int = 0

    @classmethod
    def of(cls, setup: Setup) -> "Summary":
        return cls([0] * len(setup.seats), [0] * len(setup.seats))

    def add(self, game: Outcome) -> None:
        self.games += 1
        self.flips += game.flips
        self.patterns += game.patterns
        self.slaps_won = [a + b for a, b in zip(self.slaps_won, game.slaps_won, strict=True)]
        if game.winner is not None:
            self.wins[game.winner] += 1
            self.finished_flips += game.flips
            self.finished_us += game.length_us

    @property
    def unfinished(self) -> int:
        return self.games - sum(self.wins)

    @property
    def mean_flips(self) -> float | None:
        return _ratio(self.finished_flips, sum(self.wins))

    @property
    def mean_minutes(self) -> float | None:
        return _ratio(self.finished_us, sum(self.wins) * 60_000_000)

    @property
    def flips_per_pattern(self) -> float | None:
        return _ratio(self.flips, self.patterns)


def _ratio(total: int, count: int) -> float | None:
    return total / count if count else None


def play_game(setup: Setup, seed: int, number: int) -> Outcome:
    """Each game has random numbers of its own, so it is the same whichever process plays it."""
    match = setup.unattended_match(Random(f"{seed}/{number}"))
    match.play_out()
    referee = match.referee
    length_us = match.now_us if referee.won_us is None else referee.won_us
    return Outcome(referee.winner, length_us, referee.flips, referee.patterns, referee.races_won)


def play_games(
    setup: Setup, games: int, seed: int, cores: int = 1
) -> Generator[Outcome, None, None]:
    """The games in any order. Closing the iterator ends the workers."""
    play = partial(play_game, setup, seed)
    workers = min(cores, games, _MOST_WORKERS)
    if workers <= 1:
        yield from map(play, range(games))
        return
    # Batches are small enough that no worker is left alone for long at the end.
    batch = max(1, min(games // (8 * workers), _MOST_GAMES_A_BATCH))
    with _workers(workers) as pool:
        yield from pool.imap_unordered(play, range(games), batch)


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _workers(count: int) -> Iterator[Pool]:
    """A pool whose workers ignore Ctrl-C from the start, so that only the parent handles it."""
    deaf = (signal.SIGINT, signal.SIG_IGN)
    handler = signal.signal(*deaf)
    try:
        pool = multiprocessing.get_context("spawn").Pool(count, signal.signal, deaf)
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        yield pool
