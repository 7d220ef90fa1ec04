"""Dealing, turns, challenges and owed piles."""

from random import Random

import pytest

from slaptable.rules.cards import DECK, JOKER
from slaptable.rules.house_rules import Rules
from slaptable.table.deal import Seat, Speed, shuffle_and_deal
from tests.support.table import Table


@pytest.mark.parametrize(
    ("seats", "jokers", "each", "burned"),
    [(2, 0, 26, 0), (3, 0, 17, 1), (4, 0, 13, 0), (2, 2, 27, 0), (3, 2, 18, 0), (4, 2, 13, 2)],
)
def test_the_deck_is_dealt_equally_and_the_rest_starts_burned(seats, jokers, each, burned):
    rules = Rules(patterns=("joker",) if jokers else ())
    deal = shuffle_and_deal(rules, list(map(Seat, range(seats))), Speed.NORMAL, Random(1))
    assert [len(stack) for stack in deal.stacks] == [each] * seats
    assert len(deal.burned) == burned
    dealt = [card for cards in (*deal.stacks, deal.burned) for card in cards]
    assert sorted(dealt, key=str) == sorted([*DECK] + [JOKER] * jokers, key=str)


def test_any_seat_may_be_drawn_to_lead():
    seats = list(map(Seat, range(4)))
    deals = [shuffle_and_deal(Rules(), seats, Speed.NORMAL, Random(seed)) for seed in range(40)]
    assert {deal.first for deal in deals} == {0, 1, 2, 3}


def test_the_turn_goes_clockwise_past_seats_with_no_cards():
    table = Table(red="2C 5C 8C", blue="3C", green="4C 6C 9C")
    assert table.flip("red", "blue", "green", "red").turn == "green"


def test_a_flip_out_of_turn_or_with_a_card_in_flight_does_nothing():
    table = Table(red="2C 5C", blue="3C 6C")
    assert table.flip("blue").pile == ""
    assert table.throw("red").wait(ms=50).throw("blue").pile == "2C"


def test_a_seat_that_alone_has_cards_keeps_flipping():
    assert Table(red="2C 4C 6C", blue="3C").flip("red", "blue", "red").turn == "red"


@pytest.mark.parametrize(("card", "chances"), [("JC", 1), ("QC", 2), ("KC", 3), ("AC", 4)])
def test_a_challenge_gives_its_chances_and_then_the_pile_is_owed(card, chances):
    table = Table(red=f"{card} 9C", blue="2D JO 6D 8D TD").flip("red")
    for _ in range(chances):
        assert table.turn == "blue"
        table.flip("blue")
    assert (table.turn, table.owed_to) == (None, "red")


def test_a_court_card_in_answer_starts_a_new_challenge():
    table = Table(red="AC 9C", blue="2D JD 3D", green="4H 5H").flip("red", "blue", "blue", "green")
    assert table.owed_to == "blue"


def test_a_seat_that_runs_out_passes_on_the_chances_left():
    table = Table(red="KC 9C", blue="2D", green="4H 6H 8H").flip("red", "blue", "green")
    assert table.turn == "green"
    assert table.flip("green").owed_to == "red"


def test_a_challenger_never_answers_their_own_challenge():
    assert Table(red="AC 9C 8C", blue="2D").flip("red", "blue").owed_to == "red"


def test_an_owed_pile_goes_by_itself_a_second_after_its_top_card_is_shown():
    table = Table(red="JC 9C", blue="2D 3D", burned="4S 5S").flip("red", "blue")
    assert table.wait(us=999_999).pile_went_to is None
    assert table.wait(us=1).stack("red") == "9C 4S 5S JC 2D"
    assert (table.turn, table.score("red").challenges_won) == ("red", 1)


def test_an_owed_pile_waits_for_its_top_card_to_be_shown():
    table = Table(red="JC 9C", blue="2D 3D").flip("red").throw("blue").wait(ms=5000)
    assert table.throw("red").pile == "JC 2D"


def test_only_the_seat_that_is_owed_the_pile_can_take_it_with_a_flip():
    table = Table(red="JC 9C", blue="2D 3D").flip("red", "blue")
    assert table.throw("blue").pile_went_to is None
    assert table.throw("red").stack("red") == "9C JC 2D"


def test_a_pile_that_a_burn_makes_owed_waits_a_second_from_the_burn():
    table = Table(red="KC 9C", blue="2D").flip("red").slap("blue", after_ms=3000)
    assert table.wait(us=999_999).owed_to == "red"
    assert table.wait(us=1).winner == "red"


def test_a_later_penalty_does_not_put_off_an_owed_pile():
    table = Table(red="JC 9C", blue="2D 3D 4D").flip("red", "blue").slap("blue", after_ms=900)
    assert table.wait(ms=100).pile_went_to == "red"


def test_a_pattern_on_the_last_chance_is_there_for_anyone_to_slap():
    table = Table(red="QC 9C", blue="2D 2H 3D").flip("red", "blue", "blue").wait(ms=9000)
    assert table.throw("red").pile_went_to is None
    assert table.slap("blue").pile_went_to == "blue"
    assert [table.score(name).challenges_won for name in ("red", "blue")] == [0, 0]


def test_with_no_cards_left_anywhere_the_pile_goes_to_whoever_laid_last():
    table = Table(red="2C", blue="5D").flip("red", "blue").settle()
    assert (table.winner, table.score("blue").challenges_won) == ("blue", 0)


def test_or_to_the_next_seat_in_if_that_one_is_out():
    table = Table(red="2C 4C", blue="5D", green="8H").flip("red", "blue", "green")
    table.slap("green", after_ms=300).slap("red", after_ms=400)
    assert (table.out, table.owed_to) == (["green"], "red")


def test_without_slapping_back_in_the_last_seat_with_cards_is_owed_the_pile():
    table = Table(red="2C 4C 6C", blue="3D", slap_back_in=False).flip("red", "blue")
    assert table.turn == "red"
    assert table.flip("red").owed_to == "red"


def test_a_challenge_is_void_once_its_challenger_is_put_out():
    table = Table(red="JC", blue="2D 3D", green="4H 5H").flip("red").slap("red", after_ms=300)
    assert (table.out, table.turn) == (["red"], "blue")
    assert table.flip("blue").turn == "green"
