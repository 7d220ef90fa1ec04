"""The installed command in a real X window, played with real key presses.

The game file is the test's eyes: it waits on that, and never on the clock.
"""

import signal

import pytest

from slaptable.store.store import Store
from slaptable.table.files.replay import replay

PLAY_ROW, REMATCH_BUTTON = (300, 110), (60, 620)


def take_a_turn(window):
    """Flip or slap as the game stands in its file, and return how that is."""
    so_far = replay(window.games()[0])
    cards = so_far.referee.game
    if cards.patterns and not so_far.referee.in_flight:
        window.keys("space")
    if cards.turn == 0:
        window.keys("f")
    return so_far


def throw_the_game(window):
    """Slap whatever is no pattern, which ends a game in seconds."""
    so_far = replay(window.games()[0])
    cards = so_far.referee.game
    if not cards.patterns:
        window.keys("space" if cards.pile else "f")
    return so_far


@pytest.mark.slow
def test_a_whole_game_from_menu_to_scorecard_and_on_to_a_rematch(open_window):
    window = open_window("--seed", "4")
    window.until(lambda: window.is_gold(PLAY_ROW))
    window.keys("Down", "Down", "Down", "Left")  # a Beginner
    window.keys(
        "Up", "Up", "Up", "Up", "Return", "Down", "Down", "Down", "Return"
    )  # More, House rules
    window.keys("Down", "Down", "Right", "Right", "Escape")  # burn three
    window.keys("Down", "Right", "Escape", "Down", "Return")  # fast, Play
    deal = window.until(window.games)[0].deal
    assert (deal.seats[1].player, deal.rules.burn, deal.speed) == ("beginner", 3, "fast")

    window.until(lambda: take_a_turn(window).scorecard.seats[0].slaps_won)
    window.until(lambda: throw_the_game(window).referee.winner is not None)
    window.until(lambda: window.is_gold(REMATCH_BUTTON))
    window.until(lambda: window.keys("--delay", "1500", "Return") or len(window.games()) == 2)

    window.program.send_signal(signal.SIGTERM)
    assert window.program.wait() == 0
    with Store() as store:
        assert store.hall_of_fame[0].games == 1
        assert store.unfinished.deal.rules == deal.rules
