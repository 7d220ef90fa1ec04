"""What computers do, and what the table does for people who stall."""

from random import Random

import pytest

from slaptable.errors import SlaptableError
from slaptable.rules.cards import parse_cards
from slaptable.table.deal import Seat, Speed
from slaptable.table.events import FLIP, SLAP
from slaptable.table.players.autoplay import is_near_miss
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.players.levels import (
    LEVELS,
    PACE,
    Band,
    Computer,
    Level,
    PileState,
    parse_level,
)
from tests.support.table import Table


def a_double_for(computer, **options):
    """Two people have laid a double, in front of a computer at Green."""
    cards = {"red": "9C 4D 6D", "blue": "9H KS 7S", "green": "2H 5H"}
    return Table(**cards | options, players={"green": computer}).flip("red", "blue")


def reactions_ms(level, pile_state):
    computer = Computer(LEVELS[level], Speed.NORMAL, Random(1))
    slaps = [computer.slap_after_us(pile_state) for _ in range(10_000)]
    return [us / 1000 for us in slaps if us is not None]


@pytest.mark.parametrize(
    ("level", "low", "high", "slow"),
    [
        ("beginner", 1200, 2000, 0.2),
        ("easy", 600, 900, 0.2),
        ("standard", 330, 480, 0.08),
        ("expert", 240, 320, 0),
    ],
)
def test_each_level_reacts_within_its_band_but_for_its_slow_ones(level, low, high, slow):
    times = reactions_ms(level, PileState.PATTERN)
    assert len(times) == 10_000
    assert low <= min(times) < low + 1
    assert sum(ms > high for ms in times) / len(times) == pytest.approx(slow, abs=0.012)


def test_the_better_the_level_the_fewer_near_misses_it_slaps():
    beginner, easy, standard, expert = (
        len(reactions_ms(name, PileState.NEAR_MISS)) for name in LEVELS
    )
    assert beginner >= easy > standard > expert == 0


@pytest.mark.parametrize(
    ("pile", "near"),
    [
        ("6C 7D", True),
        ("7C KD 8H", True),
        ("6C 8D", False),
        ("7C 2D 3D 8H", False),
        ("AC JO", False),
    ],
)
def test_a_near_miss_is_one_rank_off_a_double_or_a_sandwich(pile, near):
    assert is_near_miss(parse_cards(pile)) == near


def test_a_time_or_a_band_is_a_computer_with_no_slow_or_false_slaps():
    assert parse_level("400") == Level(Band(400, 400), 0, 0)
    with pytest.raises(SlaptableError, match="give a level"):
        parse_level("500-250")


@pytest.mark.parametrize("speed", Speed)
def test_speed_changes_the_pace_of_flips_and_never_a_reaction(speed):
    table = a_double_for("400", speed=speed).wait(ms=4000)
    assert table.stamps(SLAP, "green") == [table.shown_us + 400_000]
    rest_ends_us = table.shown_us + 1_900_000
    pace_ms = (table.stamps(FLIP, "green")[0] - rest_ends_us) / 1000
    assert PACE[speed].low_ms <= pace_ms <= PACE[speed].high_ms


def test_a_computer_cannot_see_a_card_in_flight():
    table = Table(red="9C 4D", blue="9H KS", green="2H", players={"green": "400"})
    assert table.flip("red").throw("blue").wait(ms=9000).stamps(SLAP, "green") == []


def test_a_beaten_slap_still_lands_and_shows_its_margin():
    table = a_double_for("400").slap("red", after_ms=350).wait(ms=100)
    assert (table.verdicts, table.slaps[1].behind_us) == (["red won", "green late"], 50_000)


def test_but_not_once_another_card_is_flipped():
    table = a_double_for("2500").slap("red", after_ms=300).wait(ms=1600).flip("red").settle()
    assert table.stamps(SLAP, "green") == []


def test_a_computers_slap_never_fires_in_the_next_game():
    first = a_double_for("400").wait(ms=399)
    assert first.stamps(SLAP, "green") == []
    second = Table(red="9C 4D", blue="3H KS", green="2H", players={"green": "400"})
    second.match.seat_players([first.factory(seat) for seat in first.deal.seats])
    assert second.flip("red").settle().slaps == []
    assert first.wait(ms=1).verdicts == ["green won"]  # it had indeed been on its way


def test_a_mashed_flip_key_does_not_put_off_a_computers_slap():
    table = a_double_for("400")
    for _ in range(50):
        table.wait(ms=10).throw("red").throw("blue")
    assert table.stamps(SLAP, "green") == [table.shown_us + 400_000]


def test_nor_does_any_mashing_put_off_its_flip():
    calm, mashed = (
        Table(red="2C 4C 6C 8C", blue="TH 3H", players={"blue": "expert"}).flip("red")
        for _ in range(2)
    )
    for _ in range(100):
        mashed.wait(ms=10).throw("red").slap("red")
    assert len(mashed.stamps(FLIP, "blue")) == 1
    assert mashed.stamps(FLIP, "blue") == calm.wait(ms=1000).stamps(FLIP, "blue")


def test_a_computer_that_was_early_slaps_again_until_one_counts():
    assert a_double_for("100").wait(ms=700).verdicts == ["green early", "green won"]


def test_a_computer_takes_over_a_turn_that_a_burn_passes_to_it():
    table = Table(red="2C 4C", blue="5D", green="8H TH", players={"green": "expert"}).flip("red")
    assert table.slap("blue", after_ms=300).wait(ms=700).pile == "2C 8H"


def test_a_seat_handed_back_to_a_person_does_not_finish_the_computers_slap():
    table = a_double_for("400").wait(ms=200)
    assert table.slaps == []
    table.match.seat_players([table.factory(Seat(place)) for place in range(3)])
    assert table.settle().slaps == []


def test_the_table_flips_for_a_place_with_no_flip_button():
    table = Table(red="2C 4C", blue="5D 7D")
    factory = PlayerFactory(table.deal, Random(1), slap_only={1})
    table.match.seat_players([factory(seat) for seat in table.deal.seats])
    assert table.settle().pile == ""
    assert table.flip("red").wait(ms=700).pile == "2C 5D"


def test_with_a_time_limit_the_table_flips_for_a_seat_that_stalls():
    table = Table(red="2C 4C", blue="5D 7D", time_limit_s=300).flip("red").wait(ms=6000)
    assert table.stamps(FLIP, "blue") == [table.shown_us + 5_000_000]


def test_and_slaps_for_the_only_seat_that_may():
    table = Table(red="9C 4C", blue="9D", time_limit_s=300, slap_back_in=False).flip("red", "blue")
    assert table.wait(ms=6000).stamps(SLAP, "red") == [table.shown_us + 5_000_000]


def test_counting_from_when_it_became_the_only_one():
    table = Table(red="9C 4C", blue="9D 2D", time_limit_s=300, sit_out=True).flip("red", "blue")
    table.slap("blue", after_ms=100).wait(ms=6000)
    assert table.stamps(SLAP, "red") == [table.shown_us + 5_100_000]


def test_but_never_where_there_is_a_race_to_be_had_or_no_time_limit():
    contested = Table(red="9C 4C", blue="9D 2D", time_limit_s=300).flip("red", "blue")
    untimed = Table(red="9C 4C", blue="9D", slap_back_in=False).flip("red", "blue")
    assert contested.wait(ms=60_000).slaps == untimed.wait(ms=60_000).slaps == []
