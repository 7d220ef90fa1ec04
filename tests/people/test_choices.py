"""Choices are kept, and evening up never cancels a difficulty."""

import pygame
import pytest
from msgspec.structs import replace

from slaptable.rules.house_rules import PRESETS, Rules
from slaptable.table.deal import Speed
from slaptable.table.files.replay import replay
from tests.support.party import finish_a_game, saved_games

ROUND = ["Rules"] * len(PRESETS)


def status(party):
    return party.menu.cursor.page.status


def test_stepping_through_the_presets_loses_no_house_rule_time_limit_or_speed(open_party):
    party = open_party().choose("More", "Time limit", "Time limit", "Speed", "House rules")
    party.choose(
        "Burn", "Burn", "Ten ends", "Patterns", "Sandwich", "Flush", "Back", "Back", "Back"
    )
    own = Rules(("double", "flush"), burn=3, time_limit_s=300, ten_ends_challenge=True)
    assert (party.settings.rules, party.settings.speed) == (own, Speed.FAST)
    party.choose(*ROUND[:4])  # Tournament agrees about the burn, and Family about the time
    party = open_party().choose("Rules")
    assert (party.settings.rules, party.settings.speed) == (own, Speed.FAST)
    assert (party.rows["Rules"], status(party)) == ("Classic, changed", "Evening up: off · 5 min")


def test_each_preset_is_itself_where_nothing_was_chosen(party):
    for preset in [*list(PRESETS)[1:], "classic"]:
        rules = party.choose("Rules").settings.rules
        assert replace(rules, patterns=rules.in_force) == replace(
            PRESETS[preset], patterns=PRESETS[preset].in_force
        )


def test_a_rule_that_is_put_back_follows_the_presets_again(party):
    party.choose("More", "House rules", "Burn", *ROUND, "Burn", "Burn", "Burn", *ROUND[:4])
    assert party.settings.rules == PRESETS["tournament"]


def test_house_rules_are_dropped_only_by_a_hold(party):
    party.choose("More", "Speed", "House rules", "Burn", "Rules").select("Plain Five").press(
        "red slap"
    )
    assert party.settings.rules.burn == 2
    party.choose("Plain Five")
    assert (party.rows["Rules"], party.settings.speed) == ("Five patterns", Speed.NORMAL)
    assert "Plain Five" not in party.rows


@pytest.mark.parametrize("then", [[], ROUND], ids=["at once", "after a round of presets"])
def test_evening_up_never_outlasts_the_choice_of_a_difficulty(open_party, then):
    finish_a_game(open_party()).choose("Even it up")
    party = open_party().choose("Give it up")
    assert status(party) == "Evening up: on"
    party.select("Green").key(pygame.K_LEFT).choose(*then)
    assert (party.rows["Green"], status(party)) == ("Beginner", "Evening up: off")
    assert [seat.handicap_ms for seat in party.choose("Play").game.seats] == [0, 0]


def test_stepping_past_the_computers_to_empty_leaves_it_on(party):
    party.join("blue").choose(*ROUND[:3])
    while party.choose("Green").rows["Green"] != "Empty":
        pass
    assert status(party) == "Evening up: on · 5 min"


def test_a_handicap_set_by_hand_stays_while_the_others_follow_play(party):
    party.join("blue", "green").choose(
        *ROUND[:3], "More", "Even it up", "Fox", "Fox", "Back", "Back"
    )
    assert "set by hand" in status(party)
    game = party.choose("Play").wait(1300).game
    party.play({"red": 300, "blue": 500, "green": 1000}, lambda: len(game.scorecard.races) == 3)
    assert game.referee.handicaps_ms == [25, pytest.approx(500, abs=60), 0]


def test_moving_handicaps_replay_exactly_and_outlast_a_power_cut(open_party):
    party = open_party().join("green").choose(*ROUND[:3], "Play").wait(1300)
    game, people = party.game, {"red": 300, "green": 900}
    party.play(people, lambda: len(game.scorecard.races) == 2 and game.referee.game.pile)
    party = open_party().choose("Resume").wait(2000)
    assert party.game.referee.handicaps_ms == game.referee.handicaps_ms != [0, 0]
    game = party.game
    party.play({"red": 250, "green": 700}, lambda: len(game.scorecard.races) == 5)
    saved = saved_games(party.wait(1600))[0]
    assert saved.version == 2
    assert replay(saved).scorecard.races == game.scorecard.races
    assert len({slap.handicap_us for race in game.scorecard.races for slap in race.slaps}) > 2
