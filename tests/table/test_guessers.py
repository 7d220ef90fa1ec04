"""Slapping blind just after the floor (Diamond and Garcia, arXiv:2304.01007)."""

from random import Random

import pytest

from slaptable.rules.game import CHANCES
from slaptable.table.events import SLAP, Flipped, Shown
from slaptable.table.players.levels import Band
from slaptable.table.setup import set_up
from tests.support.table import seats_of

pytestmark = pytest.mark.slow

GUESS = Band(160, 220)
GUESSER = 0

# Each decides from the table as it lies before the next card is flipped.
STRATEGIES = {
    "always": lambda game: True,
    "with a face card in the pile": lambda game: any(card.rank in CHANCES for card in game.pile),
    "on a pile of eight or more": lambda game: len(game.pile) >= 8,
    "on the last chance of its own challenge": (
        lambda game: game.challenger == GUESSER and game.chances == 1
    ),
}


class Guesser:
    """Guesses on top of playing as a Standard computer, and only with cards to burn."""

    def __init__(self, match, strategy, rng):
        self.match, self.strategy, self.rng = match, strategy, rng
        self.will_guess = self.guessing = False

    def on_event(self, event):
        game = self.match.referee.game
        if type(event) is Flipped:
            self.guessing = self.will_guess
            return
        if type(event) is Shown and self.guessing and game.stacks[GUESSER]:
            self.match.submit(event.at_us + GUESS.draw_us(self.rng), SLAP, GUESSER)
        self.will_guess = bool(game.pile) and self.strategy(game)


def share_of_games_won(preset, strategy, games):
    setup, rng, wins = set_up(preset, seats_of("standard " * 4)), Random(1), 0
    for _ in range(games):
        match = setup.unattended_match(rng)
        match.listeners.append(Guesser(match, STRATEGIES[strategy], rng).on_event)
        match.play_out()
        wins += match.referee.winner == GUESSER
    print(f"\n{preset}, guessing {strategy}: {wins / games:.1%} of {games} games")
    return wins / games


def test_guessing_pays_under_classic():
    assert share_of_games_won("classic", "with a face card in the pile", games=400) > 0.35


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_guesser_wins_more_than_its_share_under_tournament(strategy):
    assert share_of_games_won("tournament", strategy, games=400) <= 0.25
