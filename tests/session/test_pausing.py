import pygame
import pytest

from slaptable.rules.house_rules import Rules
from slaptable.table.files.replay import replay
from tests.support.drain import drain
from tests.support.party import A_DOUBLE_NEXT, NO_PATTERN_YET, SLAP_ONLY, saved_games, verdicts

RED_HAS_ONE_CARD = {
    "red": "2C",
    "blue": "expert: 3H 5H 7H 2H TH JH 9H 9D",
    "green": "expert: 4S 6S 8S 3S 5S QS 4D",
}


@pytest.mark.parametrize(
    "ask",
    [
        lambda party: party.key(pygame.K_ESCAPE),
        lambda party: party.press("menu"),
        lambda party: party.press("blue flip", ms=1700),
        lambda party: party.click((775, 25)),
        lambda party: party.lose_focus(),
        lambda party: party.hide(),
    ],
    ids=["esc", "menu button", "holding flip", "on-screen button", "losing focus", "hiding"],
)
def test_a_pause_stops_the_clock_and_play_resumes_on_a_count(party, ask):
    game = party.deal(**NO_PATTERN_YET).game
    assert ask(party).title == "Paused"
    stopped_us = game.now_us
    party.wait(30_000).key(pygame.K_RETURN)
    counts = {party.wait(100).screen.presenter.count_in for _ in range(16)}
    assert counts == {3, 2, 1}
    party.press("red flip")
    assert (game.now_us, game.referee.flips) == (stopped_us, 0)
    assert party.wait(300).flip("red").game.referee.flips == 1


def test_a_pause_during_the_deal_comes_at_once(party):
    assert party.choose("Play").press("menu").title == "Paused"


def test_slaps_still_landing_do_not_work_the_pause_menu(party):
    party.deal(**NO_PATTERN_YET).press("menu")
    for _ in range(20):
        assert party.press("blue slap").wait(100).title == "Paused"


@pytest.mark.parametrize("item", ["Restart", "End the game"])
def test_giving_a_game_up_needs_a_hold_with_no_other_button_down(party, item):
    game = party.deal(**NO_PATTERN_YET).game
    party.press("menu").select(item).press("red slap", ms=1900)
    party.push("red slap").wait(500).press("blue slap").wait(2000).push("red slap", down=False)
    assert party.wait(50).title == "Paused"
    assert not saved_games(party)[0].abandoned
    party.press("red slap", ms=2100)
    assert saved_games(party)[0].abandoned
    assert party.game is not game if item == "Restart" else "Rematch" in party.rows


def test_a_seat_passes_to_a_computer_and_back(party):
    game = party.deal(**NO_PATTERN_YET).game
    party.press("menu").choose("Red", "Resume").wait(3000)
    assert (game.seats[0].player, game.referee.flips) == ("beginner", 1)
    party.press("menu").until(lambda: not party.at_table)
    party.select("Red").key(pygame.K_LEFT).choose("Resume").wait(2000)
    party.flip("blue").wait(3000)
    assert game.referee.flips == 2
    assert party.flip("red").game.referee.flips == 3


@pytest.mark.parametrize("rules", [Rules(), Rules(time_limit_s=600)], ids=["untimed", "timed"])
def test_the_table_offers_a_computer_for_someone_idle_for_twenty_seconds(party, rules):
    game = party.deal(rules, **NO_PATTERN_YET).flip("red").game
    party.play({"red": 300})
    assert party.title == "Still there, Blue?"
    assert 20_000_000 <= game.now_us <= 27_000_000
    party.choose("Let a computer")
    assert party.game.seats[1].player == "easy"


def test_a_slap_only_box_pauses_when_a_pattern_has_lain_for_twenty_seconds(open_party):
    party = open_party(wiring=SLAP_ONLY, real=True)
    game = party.deal(**A_DOUBLE_NEXT).game
    party.until(lambda: not party.at_table)
    assert party.title == "Is anyone there?"
    assert 20_000_000 <= game.now_us - game.referee.shown_us <= 20_200_000
    assert party.choose("Resume").wait(15_000).at_table


def put_red_out(party):
    party.deal(**RED_HAS_ONE_CARD)
    return party.flip("red").wait(150).press("red slap").until(lambda: not party.at_table)


def test_when_every_person_is_out_the_result_is_one_press_away(party):
    put_red_out(party).choose("Skip to the result")
    assert "Rematch" in party.rows
    assert replay(saved_games(party)[0]).referee.winner in (1, 2)


def test_the_skip_is_offered_once(party):
    assert put_red_out(party).choose("Watch").wait(4000).at_table


def test_a_board_that_drops_out_pauses_the_game_until_it_is_back(open_party):
    party = open_party(real=True).deal(**NO_PATTERN_YET)
    party.pins.board.outage = "The cable is out."
    assert party.wait(300).title == "Waiting for the buttons"
    assert party.menu.cursor.page.note == "The cable is out."
    party.pins.board.outage = None
    assert party.wait(2000).flip("red").game.referee.flips == 1


def test_someone_put_out_sees_why_before_the_skip_is_offered(party):
    party.deal(**RED_HAS_ONE_CARD).flip("red").wait(150).press("red slap")
    assert party.wait(1500).at_table


@pytest.mark.parametrize("key", [pygame.K_SPACE, pygame.K_RETURN, pygame.K_f])
def test_keys_still_being_mashed_do_not_work_a_pause_that_nobody_asked_for(party, key):
    put_red_out(party)
    for _ in range(10):
        assert party.key(key).wait(100).menu.cursor.item.label == "Skip to the result"


def test_a_slap_that_lost_the_race_does_not_end_the_pause_that_waited_for_it(party):
    party.deal(red="9C 4D 2C", blue="expert: 9H 5S 7S").flip("red")
    party.until(lambda: party.game.referee.flips == 2).key(pygame.K_ESCAPE)
    assert party.until(lambda: not party.at_table).key(pygame.K_SPACE).title == "Paused"


def test_escape_twice_pauses_and_resumes_without_a_wait(party):
    assert party.deal(**NO_PATTERN_YET).key(pygame.K_ESCAPE).key(pygame.K_ESCAPE).at_table


def test_a_game_won_while_a_pause_waits_has_its_late_slaps_and_its_victory(party):
    party.deal(red="9C", blue="9H").flip("red", "blue").press("menu").wait(300)
    assert party.press("red slap").wait(200).press("blue slap").at_table
    assert verdicts(party) == [("Red", "won"), ("Blue", "late")]
    assert "Rematch" in party.until(lambda: not party.at_table).rows


def test_stepping_a_computer_past_human_puts_nobody_in_the_records(party):
    party.deal(red="9C", blue="rival: 9H").press("menu").choose("Blue", "Blue", "Resume")
    drain(party.wait(2000).play({"red": 300}).store)
    assert [player.name for player in party.store.hall_of_fame] == ["Red"]


def test_the_cursor_stays_on_a_seat_when_rows_come_and_go_above_it(party):
    put_red_out(party).choose("Blue", "Blue")
    assert (party.menu.cursor.item.label, party.rows["Blue"]) == ("Blue", "Owl")


def test_a_game_left_to_the_computers_can_be_skipped_to_its_result(party):
    party.deal(red="2C 9C 5D", blue="expert: 9H 5S JS").press("menu").choose("Red", "Skip")
    assert replay(saved_games(party)[0]).referee.winner is not None


def test_handovers_outlast_a_power_cut(open_party):
    open_party().deal(**NO_PATTERN_YET).press("menu").choose("Blue", "Resume").wait(2000)
    assert [seat.player for seat in open_party().choose("Resume").game.seats] == [
        "human",
        "beginner",
    ]


def test_a_button_that_was_down_as_the_cable_came_out_does_not_lock_the_keyboard(open_party):
    party = open_party(real=True).deal(**NO_PATTERN_YET).push("blue slap").wait(20)
    party.pins.board.outage = "The cable is out."
    party.wait(1000).key(pygame.K_DOWN).key(pygame.K_RETURN, ms=2100)
    assert "Rematch" in party.rows
