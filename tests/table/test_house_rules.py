"""The rules that game file version 2 added, and handicaps that change."""

import json

import pytest

from slaptable.errors import SlaptableError
from slaptable.table.events import HANDICAP, Claim, PileTaken
from slaptable.table.files.game_file import encode_header, parse_game
from slaptable.table.files.replay import replay
from tests.support.table import A_GAME, Table


def test_a_ten_ends_a_challenge_even_on_its_last_chance():
    table = Table(red="JC 2C", blue="TH 3C", green="4C 5C", ten_ends_challenge=True)
    table.flip("red", "blue").settle()
    assert (table.turn, table.game.challenger, table.pile) == ("green", None, "JC TH")
    assert Table(red="JC 2C", blue="TH 3C").flip("red", "blue").settle().pile_went_to == "red"


def test_after_a_ten_the_challenger_takes_an_ordinary_turn():
    assert (
        Table(red="KC 2C", blue="TH 3C", ten_ends_challenge=True).flip("red", "blue").turn == "red"
    )


@pytest.mark.parametrize(
    ("red", "slapper", "heir"),
    [
        ("2C 9C", "green", "blue"),
        ("2C 9C", "blue", "green"),
        ("KC 9C", "green", "red"),
        ("KC 9C", "red", "blue"),
    ],
)
def test_a_bad_slap_gives_the_pile_to_the_challenger_or_who_laid_or_the_next(red, slapper, heir):
    table = Table(red=red, blue="4H 6H", green="7S 8S", give_away=True, sit_out=True)
    table.flip("red", "blue").slap(slapper, after_ms=300)
    assert (table.pile_went_to, table.turn, table.all(PileTaken)[0].claim) == (
        heir,
        heir,
        Claim.GIVEN,
    )
    assert (table.score(slapper).cards_burned, table.game.sitting_out) == (0, set())


def test_a_rest_follows_so_that_a_hand_on_its_way_costs_nothing():
    table = Table(red="9C 2C", blue="9H 3C", give_away=True).flip("red", "blue")
    table.slap("red", after_ms=50).throw("blue").slap("blue", after_ms=300)
    assert (table.verdicts, table.stack("blue")) == (["red early", "blue ignored"], "3C 9C 9H")


def test_a_card_in_flight_goes_with_the_pile():
    table = Table(red="9C 2C", blue="4H 3C", give_away=True).throw("red").slap("blue").show()
    assert (table.stack("red"), table.referee.in_flight) == ("2C 9C", False)


def test_a_seat_with_no_cards_gives_nothing_away():
    table = Table(red="9C", blue="4H 3C", green="5S 6S", give_away=True).flip("red")
    assert (table.slap("red", after_ms=300).out, table.pile) == (["red"], "9C")


def test_a_late_slap_is_measured_with_the_handicap_of_its_race():
    table = Table(red="9C 2C", blue="9H 3C", handicaps={"blue": 100}).flip("red", "blue")
    table.slap("red", after_ms=300).match.submit(table.now_us + 1, HANDICAP, 1, 900)
    assert table.slap("blue", after_ms=400).slaps[1].behind_us == 200_000


def with_a_handicap_for_blue(version, ms=20):
    header, *lines = A_GAME.replace('"slaptable": 1', f'"slaptable": {version}').splitlines()
    change = json.dumps({"at_us": 0, "input": "handicap", "seat": 1, "handicap_ms": ms})
    return parse_game("\n".join([header, change, *lines]).encode(), "game")


def test_a_handicap_line_counts_in_version_2_and_not_in_version_1():
    assert [replay(with_a_handicap_for_blue(v)).referee.races_won for v in (1, 2)] == [
        [0, 1],
        [1, 0],
    ]


@pytest.mark.parametrize("ms", [-1, 1501, 2.5, "20", None, True])
def test_a_handicap_out_of_range_is_refused(ms):
    with pytest.raises(SlaptableError, match="line 2: `handicap_ms` must be a whole number"):
        with_a_handicap_for_blue(2, ms)


NEW_RULES = [{"give_away": True}, {"ten_ends_challenge": True}, {"patterns": ("long-sandwich",)}]


@pytest.mark.parametrize("rules", NEW_RULES, ids=str)
def test_a_new_rule_needs_version_2(rules):
    deal = Table(red="2C", blue="3C", **rules).deal
    header = encode_header(deal)
    assert parse_game(header, "game").deal == deal
    with pytest.raises(SlaptableError, match="unknown in version 1"):
        parse_game(header.replace(b'"slaptable": 2', b'"slaptable": 1'), "game")


def test_a_game_that_needs_nothing_new_is_written_in_version_1():
    header = json.loads(encode_header(Table(red="2C", blue="3C").deal))
    assert (header["slaptable"], len(header["rules"])) == (1, 8)
