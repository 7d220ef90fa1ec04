import json
from unittest import mock

import pygame
import pytest

from slaptable.session.start_options import StartOptions
from slaptable.table.deal import Seat, Speed
from slaptable.ui.game.view import TableView
from slaptable.ui.menu.model import Item
from slaptable.ui.people.who import WhoScreen
from slaptable.ui.screens.attract import AttractScreen
from slaptable.wiring.model import PI_WIRING, Wiring
from tests.support.drain import drain
from tests.support.party import (
    A_DOUBLE_NEXT,
    finish_a_game,
    picture,
    record_calls,
    saved_games,
    verdicts,
)


def leave_it_idle(party):
    party.step_us = 100_000
    party.until(lambda: isinstance(party.screen, AttractScreen), within_s=100)
    return party


def test_people_join_by_hitting_their_own_button(party):
    party.join("yellow", "green").press("yellow slap")
    assert [(seat.place, seat.player) for seat in party.game.seats] == [
        (place, "human") for place in (0, 2, 3)
    ]


def test_someone_can_give_their_own_place_to_a_computer_and_watch(party):
    party.choose("Red", "Red", "Play")
    assert [seat.player for seat in party.game.seats] == ["easy", "easy"]


def test_a_returning_group_is_playing_within_two_presses(party):
    leave_it_idle(party.join("blue")).step_us = 10_000
    party.press("blue slap").wait(400).press("blue slap")
    assert [seat.player for seat in party.game.seats] == ["human", "human", "easy"]


def test_a_newcomer_wakes_the_table_and_is_playing_in_three_presses(party):
    leave_it_idle(party).press("yellow slap").wait(500).press("yellow slap").wait(3000)
    assert [seat.name for seat in party.press("yellow slap").game.seats] == ["Fox", "", "Owl"]
    assert party.presses == 3


def test_waking_the_table_with_a_computers_button_leaves_the_computer_be(party):
    assert leave_it_idle(party).press("green slap").wait(400).rows["Green"] == "Easy"


def test_attract_mode_plays_silently_unrecorded_and_shows_the_hall_of_fame(party):
    drain(finish_a_game(party).store)
    leave_it_idle(party)
    heard = record_calls(party.sounds, "play")
    assert len({picture(party.wait(1000)) for _ in range(10)}) > 5
    assert len({picture(party.wait(1000)) for _ in range(40)}) > 5
    assert picture(party) == picture(party.wait(3000))  # the hall of fame stands still
    assert heard == []
    assert len(saved_games(party)) == 1
    assert [(p.name, p.games, p.wins) for p in party.store.hall_of_fame] == [
        ("Red", 1, 1),
        ("Blue", 1, 0),
    ]


def test_family_is_one_choice_and_needs_no_warm_up(party):
    game = party.join("green").choose("Rules", "Rules", "Rules", "Play").game
    party.wait(1300).play({"red": 300, "green": 1000}, lambda: len(game.scorecard.races) == 3)
    deal = game.deal
    assert (deal.speed, deal.rules.time_limit_s, deal.rules.put_out) == (Speed.SLOW, 300, False)
    assert [seat.handicap_ms for seat in deal.seats] == [0, 0]
    assert [seat.handicap_ms for seat in game.seats] == [pytest.approx(700, abs=50), 0]


def test_leaving_family_takes_its_pace_and_handicaps_away(party):
    deal = party.choose("Rules", "Rules", "Rules", "Rules", "Play").game.deal
    assert (deal.speed, {seat.handicap_ms for seat in deal.seats}) == (Speed.NORMAL, {0})


def test_handicaps_are_set_by_hand(party):
    party.choose("More", "Even it up", "Fox", "Fox", "Fox", "Back", "Back", "Play")
    assert [seat.handicap_ms for seat in party.game.seats] == [50, 0]


def test_the_scorecard_evens_up_the_rematch(party):
    red, blue = finish_a_game(party).choose("Even it up").game.seats
    assert 120 <= red.handicap_ms <= 200
    assert blue.handicap_ms == 0


def test_a_game_cut_short_is_offered_and_goes_on_with_everyone_in_place(open_party):
    party = open_party().deal(blue="9C 4D 2C", yellow="9H 5S 7S").flip("blue", "yellow")
    party = open_party()
    assert party.title == "A game was cut short"
    party.choose("Resume", place="yellow").wait(2200).press("yellow slap")
    assert verdicts(party) == [("Yellow", "won")]
    assert len(saved_games(party)) == 1


def test_a_card_that_was_in_flight_is_shown_after_resuming(open_party):
    open_party().deal(**A_DOUBLE_NEXT).press("red flip")
    party = open_party().choose("Resume").wait(2200)
    assert party.flip("blue").game.referee.game.patterns == ("double",)


def test_a_saved_game_is_given_up_only_by_a_hold(open_party):
    open_party().deal(**A_DOUBLE_NEXT).flip("red")
    open_party().select("Give it up").press("red slap", ms=1500).key(pygame.K_ESCAPE)
    open_party(StartOptions(seats=(Seat(0), Seat(1)))).press("menu").choose("End the game")
    assert "Play" in open_party().choose("Give it up").rows
    assert "Play" in open_party().rows


def test_a_replay_pauses_jumps_to_the_next_race_and_ends_on_the_scorecard(party):
    party.choose("Play").play({"red": 300}, lambda: len(party.game.scorecard.races) == 3)
    races = party.game.scorecard.races
    party.navigator.games.watch(saved_games(party)[0], Item("Quit"))
    screen = party.screen
    party.wait(500).key(pygame.K_SPACE)
    assert screen.at_us == party.wait(2000).screen.at_us
    party.key(pygame.K_SPACE).key(pygame.K_RIGHT)
    assert min(race.at_us - screen.at_us for race in races if race.at_us > screen.at_us) < 2_500_000
    heard = record_calls(party.sounds, "play")
    party.wait(3000)
    assert {"SLAP", "WIN"} <= {cue.name for cue in heard}
    for _ in races:
        if party.screen is screen:
            party.key(pygame.K_RIGHT)
    assert list(party.rows) == ["Watch again", "Quit"]


def test_while_people_are_joining_no_slap_deals(party):
    party.press("blue slap").wait(500).press("red slap").press("blue slap").press("blue slap")
    assert isinstance(party.wait(1000).screen, WhoScreen)
    assert party.wait(2000).press("red slap").at_table


@pytest.mark.parametrize("real", [False, True])
def test_a_box_with_no_red_place_starts_with_its_person_at_a_button(open_party, real):
    wiring = Wiring({place: PI_WIRING.places[place] for place in (1, 3)})
    party = open_party(wiring=wiring, real=real)
    meant = ["Empty", "Fox", "Easy", "Empty"]
    assert list(party.rows.values())[1:5] == meant
    party.choose("More", "Service", "Reset settings", "Back", "Back", place="blue")
    assert list(party.rows.values())[1:5] == meant


def test_the_first_menu_says_when_handicaps_are_on(party):
    assert party.menu.cursor.page.status == "Evening up: off"
    finish_a_game(party).choose("Even it up").press("menu").choose("End the game", "Menu")
    assert party.menu.cursor.page.status == "Evening up: on"


def test_a_rematch_of_a_command_line_game_takes_no_handicaps_from_the_menu(open_party):
    open_party().choose("Rules", "Rules", "Rules")
    party = open_party(StartOptions(seats=(Seat(0), Seat(1, "expert"))))
    seats = party.press("menu").choose("Restart").game.seats
    assert [seat.handicap_ms for seat in seats] == [0, 0]


@pytest.mark.slow
def test_a_family_game_from_the_command_line_is_evened_up_again_for_its_rematch(open_party):
    party = open_party(StartOptions(seats=(Seat(0), Seat(1)), preset="family"))
    party.wait(1300).play({"red": 300, "blue": 900})
    assert party.choose("Rematch").game.seats[0].handicap_ms > 500


@pytest.mark.parametrize(
    "places",
    [[{"sitter": "human"}, {}, {}, {}], [{"sitter": "human", "flip_key": 2**40}] * 4],
    ids=["one player", "no such key"],
)
def test_settings_edited_into_something_unplayable_are_set_aside(open_party, tmp_path, places):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.json").write_text(json.dumps({"places": places}))
    party = open_party()
    assert "settings" in party.notices.line
    assert party.choose("Play").at_table


def test_a_replay_shows_a_seat_passing_to_a_computer_when_it_did(party):
    party.deal(**A_DOUBLE_NEXT).wait(2000).press("menu").choose("Red", "Resume").wait(3000)
    party.navigator.games.watch(saved_games(party)[0], Item("Quit"))
    with mock.patch.object(TableView, "draw", return_value=[]) as draw:
        players = [party.wait(1500) and draw.call_args.args[2].seats[0].player for _ in range(2)]
    assert players == ["human", "beginner"]
