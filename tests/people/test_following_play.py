"""Family games from a cold start, through the live game. `pytest -s` prints the shares."""

import os
from random import Random

import pytest

from slaptable.session.live_game import LiveGame
from slaptable.table.deal import Seat
from slaptable.table.events import SLAP, RaceClosed, Shown
from slaptable.table.files.game_file import GameFile
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.players.levels import Band
from slaptable.table.players.reactions import fit_band
from slaptable.table.setup import set_up

BANDS = [Band(260, 360), Band(400, 550), Band(650, 1100), Band(900, 1500)]
GAMES = int(os.environ.get("SLAPTABLE_GAMES", 150))


def winner(seed, gives_up, dawdles, dawdle_ms):
    """`gives_up` is how often somebody who sees the pile go does not slap."""
    rng = Random(seed)
    deal = set_up("family", [Seat(place) for place in range(4)]).deal(rng)
    game = LiveGame(GameFile(deal, []), PlayerFactory(deal, rng, slap_only={0, 1, 2, 3}), bool)
    match, tickets = game._match, []

    def react(event):
        pile = game.referee.game.pile
        if type(event) is Shown and game.referee.game.patterns:
            times_us = [band.draw_us(rng) for band in BANDS]
            if dawdles(event.at_us / 1e6, len(pile)):
                times_us[0] = round(1000 * dawdle_ms * rng.uniform(0.9, 1.1))
            tickets[:] = [match.submit(event.at_us + us, SLAP, n) for n, us in enumerate(times_us)]
        elif type(event) is RaceClosed:
            for ticket in tickets:
                if rng.random() < gives_up:
                    match.queue.withdraw(ticket)

    match.listeners.append(react)
    game.skip_to_the_end()
    return game.referee.winner


def shares(gives_up, dawdles=lambda seconds, pile: False, dawdle_ms=0):
    winners = [winner(seed, gives_up, dawdles, dawdle_ms) for seed in range(GAMES)]
    won = [winners.count(seat) / GAMES for seat in range(4)]
    print(*(f"{share:.0%}" for share in won))
    return won


@pytest.mark.parametrize("gives_up", [0, 0.7, 1])
@pytest.mark.slow
def test_everybody_wins_their_share(gives_up):
    assert min(shares(gives_up)) >= 0.15


@pytest.mark.parametrize("dawdle_ms", [500, 1200])
@pytest.mark.parametrize(
    "dawdles",
    [lambda seconds, pile: seconds < 60, lambda seconds, pile: pile < 8],
    ids=["in the first minute", "on small piles"],
)
@pytest.mark.slow
def test_the_quickest_wins_at_most_half_by_dawdling(dawdles, dawdle_ms):
    assert shares(0.5, dawdles, dawdle_ms)[0] <= 0.5


def test_one_lucky_guess_is_soon_forgiven_but_a_second_is_believed():
    usual = [800_000, 760_000, 840_000, 780_000, 820_000]
    assert fit_band([*usual, 300_000]).high_ms < 400
    assert fit_band([*usual, 300_000, *usual]) == fit_band(usual * 2)
    assert fit_band([*usual, 300_000, *usual, 320_000, *usual]).high_ms < 400
