"""A series of games, with no screen and no disk."""

from random import Random
from types import SimpleNamespace

import pytest

from slaptable.session.people import People
from slaptable.session.rematches import GameSeries
from slaptable.session.seating import SeatingPlan
from slaptable.session.settings import Settings
from slaptable.table.deal import Seat
from slaptable.table.events import SLAP, Input
from slaptable.table.files.game_file import GameFile
from slaptable.wiring.board_table import GPIOD
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.model import PI_WIRING, Button, Control
from slaptable.wiring.signals import Press
from tests.support.saving import duel


class Memory:
    def __init__(self):
        self.games = []

    def start_game(self, deal):
        self.games.append(saved := GameFile(deal, []))
        return SimpleNamespace(write=saved.lines.append, finish=lambda: None)


@pytest.fixture
def table():
    settings, storage = Settings(), Memory()
    inputs = Inputs(GPIOD, PI_WIRING, SimpleNamespace(dead_heat_us=100))
    plan = SeatingPlan(settings, People())
    plan.fill_in()
    series = GameSeries(plan, inputs, storage, Random(1))
    return SimpleNamespace(settings=settings, storage=storage, series=series)


def test_a_rematch_has_the_last_games_rules_and_players_and_new_cards(table):
    game = table.series.start(table.series.deal_preset("five", (Seat(1), Seat(3, "easy"))))
    game.hand_over(1, Seat(3, "expert"))
    table.series.end(game)
    rematch = table.series.deal_rematch(game)
    assert (rematch.rules, rematch.rules.dead_heat_us) == (game.deal.rules, 100)
    assert rematch.seats == (Seat(1), Seat(3, "expert"))
    assert rematch.stacks != game.deal.stacks


def test_evening_up_once_gives_handicaps_to_every_later_rematch(table):
    game = table.series.start(table.series.deal_preset("classic", (Seat(0), Seat(1, "expert"))))
    assert [seat.handicap_ms for seat in table.series.deal_rematch(game).seats] == [0, 0]
    evened = table.series.deal_rematch(game, even=True)
    assert evened.seats[0].handicap_ms == 0 < evened.seats[1].handicap_ms
    assert table.series.deal_rematch(table.series.start(evened)).seats == evened.seats


def test_a_slap_reaches_the_file_with_no_screen_at_all(table):
    game = table.series.start(table.series.deal_from_settings())
    game.resume(1_000)
    game.press(Press(5_000, Control(0, Button.SLAP)))
    game.advance(6_000)
    assert table.storage.games[0].inputs == [Input(4_000, SLAP, 0)]


def test_a_card_turned_over_for_a_frame_that_never_came_is_turned_back(table):
    game = table.series.start(duel())
    game.resume(0)
    game.press(Press(0, Control(0, Button.FLIP)))
    game.advance(200_000)
    assert game.turn_card_over(200_000)
    game.cut_off()
    game.shown(9_000_000)  # the count's frames
    assert (game.visible.face_down, game.visible.pile) == (True, ())
    game.resume(10_000_000)
    assert game.turn_card_over(10_000_000)
    game.shown(10_001_000)
    game.advance(10_002_000)
    assert (game.referee.in_flight, game.referee.shown_us) == (False, 201_000)
