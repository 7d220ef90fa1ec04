from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable.table.deal import Seat, Speed
from slaptable.table.players.handicaps import even_handicaps_ms, even_up
from slaptable.table.players.levels import STALL_US, Band, Computer, Level, PileState, parse_level
from slaptable.table.players.reactions import UNMEASURED, fit_band
from slaptable.table.setup import set_up
from tests.support.table import seats_of, simulate, summarise

A_FAMILY = "260-360 400-550 650-1100 900-1500"


def handicaps(seats, recent_us=None):
    return [seat.handicap_ms for seat in even_up(seats, recent_us or {})]


def shares_of_races(players, handicaps_ms, rng, races=4000):
    computers = [Computer(parse_level(player), Speed.NORMAL, rng) for player in players.split()]
    won = [0] * len(computers)
    for _ in range(races):
        racers = zip(computers, handicaps_ms, strict=True)
        times = [computer.slap_after_us(PileState.PATTERN) + 1000 * ms for computer, ms in racers]
        won[times.index(min(times))] += 1
    return [count / races for count in won]


@pytest.mark.parametrize(
    "players",
    [
        A_FAMILY,
        "beginner easy standard expert",
        "expert beginner",
        "400 300-1500 standard",
        "290-310 300-1800 300-1800 300-1800",
    ],
)
def test_each_seat_gets_the_same_share_of_races(players):
    shares = shares_of_races(players, handicaps(seats_of(players)), Random(1))
    assert shares == pytest.approx([1 / len(shares)] * len(shares), abs=0.03)


def test_levelling_the_means_would_not_have_done():
    assert min(shares_of_races(A_FAMILY, [890, 725, 325, 0], Random(1))) < 0.15


def test_under_family_everybody_wins_their_share_of_games():
    assert min(simulate(A_FAMILY, "family", games=1000).wins) >= 150


def test_without_handicaps_the_quickest_wins_nearly_all():
    setup = set_up("family", seats_of(A_FAMILY))._replace(seats=seats_of(A_FAMILY))
    assert summarise(setup, games=300).wins[0] >= 0.95 * 300


def test_equals_get_none_and_old_handicaps_are_replaced():
    assert handicaps([Seat(0, "easy", "", 300), Seat(2, "easy")]) == [0, 0]


def test_a_gap_too_wide_is_closed_as_far_as_it_can_be():
    assert handicaps(seats_of("300 3000 2000")) == [1500, 0, 1000]


def test_rival_needs_none():
    assert handicaps(seats_of("300 rival 500")) == [200, 0, 0]
    assert handicaps(seats_of("rival rival")) == [0, 0]


@given(st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 2000)), min_size=2, max_size=4))
def test_handicaps_are_in_range_for_any_bands(bands):
    handicaps_ms = even_handicaps_ms([Level(Band(low, low + width)) for low, width in bands])
    assert min(handicaps_ms) == 0
    assert max(handicaps_ms) <= 1500


def test_only_family_slows_the_pace_and_sets_handicaps():
    seats = seats_of("300 500")
    family, classic = set_up("family", seats), set_up("classic", seats)
    assert (family.speed, family.seats[0].handicap_ms) == (Speed.SLOW, 200)
    assert (classic.speed, classic.seats) == (Speed.NORMAL, seats)


def test_guesses_daydreams_and_stall_slaps_say_nothing_about_a_person():
    honest = [480_000, 520_000, 450_000, 560_000]
    assert fit_band([30_000, *honest, 2_900_000, *[STALL_US] * 9]) == fit_band(honest)
    assert fit_band([STALL_US]) == fit_band([]) == UNMEASURED


def test_one_reaction_gets_the_usual_spread_and_many_their_own():
    assert fit_band([500_000]) == Band(400, 600)
    assert fit_band(range(400_000, 685_001, 15_000)) == pytest.approx((400, 685), abs=15)
