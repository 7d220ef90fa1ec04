"""The stopping rule, through the whole program: the tricks that it ends, and then each clause."""

import json
from unittest import mock

import pygame
import pytest

from slaptable.app.commands.replay_report import as_text
from slaptable.rules.cards import parse_cards
from slaptable.rules.house_rules import Rules
from slaptable.session.start_options import StartOptions
from slaptable.session.stopping import Stop
from slaptable.table.deal import Deal, Seat
from slaptable.table.events import FLIP
from slaptable.table.files.replay import replay
from slaptable.table.players.levels import Computer
from slaptable.ui.game.status import HoldHint
from tests.support.drain import drain
from tests.support.party import (
    A_DOUBLE_NEXT,
    NO_PATTERN_YET,
    SLAP_ONLY,
    control,
    picture,
    record_calls,
    saved_games,
    unrendered,
    verdicts,
)

TIMED = Rules(time_limit_s=600)
EXPERT_LAYS_A_DOUBLE = {"red": "9C 4D 2C", "blue": "expert: 9H 5S 7S"}
ASKS = {
    "esc": lambda party: party.key(pygame.K_ESCAPE),
    "menu button": lambda party: party.press("menu"),
    "losing focus": lambda party: party.lose_focus(),
}
EVERY_ASK = pytest.mark.parametrize("ask", ASKS.values(), ids=ASKS)


def deal(
    party,
    seats,
    *stacks,
):
    party.navigator.start(Deal(Rules(), seats, tuple(map(parse_cards, stacks))))
    return party.until(lambda: not party.game.paused)


def off_the_table(party):
    return party.until(lambda: not party.at_table)


def resume(party):
    return off_the_table(party).choose("Resume").until(lambda: not party.game.paused)


def in_flight(party, flips):
    return party.until(lambda: party.game.referee.flips == flips)


def landed(party):
    return party.until(lambda: not party.game.visible.face_down)


def win_a_race(party):
    """Red takes the pile, and the rest begins."""
    return party.flip("red", "blue").wait(300).press("red slap")


def end_the_game(party):
    drain(off_the_table(party.press("menu")).choose("End the game").store)
    return party


def reactions(party):
    """The people's, as the records have them once the game has been ended."""
    records = end_the_game(party).store.hall_of_fame
    return {player.name: (player.slaps, player.fastest_us) for player in records if player.slaps}


def pull_the_cable(party):
    party.pins.board.outage = "The cable is out."
    party.wait(500).pins.board.outage = None
    return party.until(lambda: party.at_table)


@pytest.fixture(params=["closed window", "hidden window", "pulled cable"])
def cut_off(request, open_party):
    """Cuts a game off, and takes it up again as far as the start of the count."""
    return {
        "closed window": lambda party: open_party(real=True).choose("Resume"),
        "hidden window": lambda party: party.hide().choose("Resume"),
        "pulled cable": pull_the_cable,
    }[request.param]


def counted_in(party):
    return party.until(lambda: not party.game.paused)


# The tricks


@pytest.mark.parametrize("preset", ["classic", "tournament"])
def test_pausing_as_each_card_flies_makes_no_blind_slap_free(open_party, preset):
    party = open_party(StartOptions(seats=(Seat(0), Seat(1, "expert")), preset=preset, seed=1))
    game, blind_slaps = party.game, 0
    with unrendered():
        while game.referee.winner is None:
            if not party.at_table:
                party.choose("Skip" if "Watch them play" in party.rows else "Resume")
            elif game.visible.face_down and not game.paused:
                landed(party.press("menu")).wait(130).press("red slap")
                blind_slaps += 1
            elif control("red flip") in party.lit:
                party.press("red flip")
            else:
                party.wait(20)
    assert sum(name == "Red" for name, _ in verdicts(party)) == blind_slaps
    assert game.referee.winner == 1
    assert game.scorecard.seats[0].cards_burned >= 10


def test_losing_focus_on_a_double_leaves_it_to_expert(party):
    landed(in_flight(party.deal(**EXPERT_LAYS_A_DOUBLE).flip("red"), 2))
    resume(party.lose_focus().wait(12_000)).wait(200).press("red slap")
    assert verdicts(party) == [("Blue", "won"), ("Red", "ignored")]


@pytest.mark.parametrize("after_ms", [50, 125])
def test_a_double_that_had_lain_when_the_window_closed_gives_no_burn_or_record(
    open_party, after_ms
):
    open_party().deal(**A_DOUBLE_NEXT).flip("red", "blue").wait(10_000)
    party = resume(open_party()).wait(after_ms).press("red slap")
    assert verdicts(party) == [("Red", "won")]
    assert reactions(party) == {}


@pytest.mark.parametrize("rival", ["human", "1350-2000"])
def test_a_pile_won_on_handicap_stays_won_when_the_window_closes(open_party, rival):
    seats = (Seat(0, handicap_ms=1000), Seat(1, rival))
    party = deal(open_party(), seats, "9C 4D", "9H 5S").flip("red").press("blue flip")
    landed(in_flight(party, 2)).wait(300).press("red slap").wait(2000)
    party = resume(open_party())
    assert party.game.referee.game.counts == (3, 1)
    assert party.press("blue slap").game.referee.races_won == [1, 0]


def test_holding_slap_to_pause_costs_nothing(open_party):
    party = open_party(wiring=SLAP_ONLY, real=True).deal(red="9C 4D 2C 6D", blue="9H 5S 7S 3H")
    landed(in_flight(party, 2)).wait(300).press("blue slap")
    assert party.screen.presenter.hold_hint is HoldHint.NOW
    party.wait(400).push("blue slap").wait(2900)
    assert (party.screen.presenter.hold_hint, party.game.stop) == (HoldHint.HELD, Stop.NONE)
    assert off_the_table(party.wait(200).push("blue slap", down=False)).title == "Paused"
    assert verdicts(party) == [("Blue", "won"), ("Blue", "ignored")]


@pytest.mark.parametrize("way_out", ["End the game", "Restart"])
def test_a_game_given_up_while_its_last_pile_is_owed_ends_as_its_replay_does(party, way_out):
    game = party.deal(red="JC", blue="5H").flip("red").wait(4000).game
    party.press("blue slap").press("menu")  # Blue burns the only card that could answer
    assert game.referee.game.owed_to == 0
    drain(party.choose(way_out).store)
    assert game.referee.winner == replay(saved_games(party)[0]).referee.winner == 0
    assert [(p.name, p.wins) for p in party.store.hall_of_fame] == [("Red", 1), ("Blue", 0)]


def test_a_pause_asked_for_as_the_last_pile_falls_due_gives_way_to_the_win(party):
    game = party.deal(red="JC", blue="5H").flip("red", "blue").game
    assert "Rematch" in off_the_table(party.press("menu")).rows
    assert game.referee.winner == replay(saved_games(party)[0]).referee.winner == 0


def test_a_flip_in_the_rest_is_played_once_as_the_rest_ends(party):
    game = win_a_race(party.deal(**A_DOUBLE_NEXT)).wait(500).game
    invited = picture(party)
    party.press("blue flip").press("red flip").wait(100).press("red flip")
    assert (game.referee.flips, game.flip_waits) == (2, True)
    assert picture(party) != invited
    party.wait(2000)
    after_us = game.referee.rest_until_us + 1
    flips = [(e.at_us, e.seat) for e in saved_games(party)[0].inputs if e.action == FLIP]
    assert (game.referee.flips, flips[5:]) == (3, [(after_us, 0)])


# A settled table


@EVERY_ASK
@pytest.mark.parametrize("second", ["9H", "8H"], ids=["a double", "no pattern"])
@pytest.mark.parametrize("step_ms", [10, 700])
def test_play_stops_three_seconds_after_the_card_whatever_it_is(party, ask, second, step_ms):
    game = party.deal(red="9C 4D", blue=f"{second} 5S").flip("red").press("blue flip").game
    ask(party).step_us = step_ms * 1000
    assert off_the_table(party).title == "Paused"
    assert game.now_us == game.referee.shown_us + 3_000_000


@EVERY_ASK
def test_on_an_empty_pile_play_stops_at_once(party, ask):
    assert ask(win_a_race(party.deal(**A_DOUBLE_NEXT))).title == "Paused"


def test_on_a_card_that_has_lain_for_three_seconds_play_stops_at_once(party):
    assert party.deal(**NO_PATTERN_YET).flip("red").wait(3000).press("menu").title == "Paused"


def test_a_pile_taken_meanwhile_brings_the_stop_no_sooner(party):
    game = party.deal(**A_DOUBLE_NEXT).flip("red", "blue").press("menu").game
    off_the_table(party.wait(300).press("blue slap").wait(100).press("red slap"))
    assert verdicts(party) == [("Blue", "won"), ("Red", "late")]
    assert game.now_us == game.referee.shown_us + 3_000_000


def test_a_stop_waits_for_an_open_race(party):
    deal(party, (Seat(0, handicap_ms=1500), Seat(1, handicap_ms=200)), "9C 4D", "9H 5S")
    game = party.flip("red", "blue").wait(2500).press("red slap").press("menu").game
    off_the_table(party.wait(600).press("blue slap"))
    assert verdicts(party) == [("Red", "late"), ("Blue", "won")]
    assert game.now_us == game.scorecard.races[0].at_us + 1


def test_a_flip_with_the_same_stamp_as_the_asking_is_not_left_for_after_the_pause(party):
    game = party.deal(**NO_PATTERN_YET).game
    off_the_table(party.push("red flip").press("menu").push("red flip", down=False))
    flips = game.referee.flips
    assert resume(party).wait(500).game.referee.flips == flips


# While it settles


@pytest.mark.parametrize("blue", ["", "expert: "], ids=["a person's", "a computer's"])
def test_flips_are_dropped_and_slaps_are_judged(party, blue):
    game = party.deal(red="2C 4C 6C", blue=f"{blue}3H 5H").flip("red").press("menu").game
    off_the_table(party.press("blue flip").wait(2700).press("red slap"))
    assert (game.referee.flips, verdicts(party)) == (1, [("Red", "false")])


def test_the_table_plans_its_flip_afresh_after_the_count(party):
    party.deal(TIMED, **NO_PATTERN_YET).wait(4900)
    assert resume(party.press("menu")).wait(4900).game.referee.flips == 0
    assert party.wait(200).game.referee.flips == 1


def test_so_does_a_computer(party):
    game = party.deal(red="2C 4C", blue="expert: 3H 5H").press("red flip").game
    resume(landed(in_flight(party, 1)).wait(300).press("menu"))
    resumed_us = game.now_us
    in_flight(party, 2)
    assert 400_000 <= game.now_us - resumed_us <= 710_000


@EVERY_ASK
def test_a_stop_drops_a_flip_that_was_made_in_the_rest(party, ask):
    win_a_race(party.deal(**A_DOUBLE_NEXT)).press("red flip")
    assert resume(ask(party)).wait(3000).game.referee.flips == 2


def test_a_flip_in_a_rest_that_a_stop_has_overtaken_is_dropped(party):
    party.deal(**A_DOUBLE_NEXT).flip("red", "blue").press("menu").wait(300).press("red slap")
    assert resume(party.press("red flip")).wait(3000).game.referee.flips == 2


@pytest.mark.parametrize("limit_s", [0, 600], ids=["at once", "over the ration"])
def test_the_table_shows_a_coming_pause_at_once_and_the_same_on_a_pattern(open_party, limit_s):
    def senses(*patterns):
        party = open_party()
        party.deal(Rules(patterns, time_limit_s=limit_s), red="3C 4D", blue="7H 5S")
        resume(party.press("menu")).flip("red", "blue")
        before, heard = picture(party), record_calls(party.sounds, "play")
        frames = party.window.frames
        assert picture(party.push("menu").wait(10)) != before
        seen = []
        for _ in range(28):
            canvas = party.wait(100).window.canvas.copy()
            canvas.fill("black", (0, 0, 215, 130))  # the patterns in force
            seen.append((party.lit, hash(pygame.image.tobytes(canvas, "RGB"))))
        assert party.window.frames == frames + 1
        return bool(party.game.referee.game.patterns), (heard, seen)

    (lies, with_pattern), (also_lies, without) = senses("tens"), senses("run")
    assert (lies, also_lies) == (True, False)
    assert with_pattern == without


def test_the_flip_lamp_goes_out_when_flips_are_dropped(party):
    assert party.deal(**NO_PATTERN_YET).flip("red").lit == {control("blue flip")}
    assert party.press("menu").lit == set()
    assert resume(party).lit == {control("blue flip")}


# One stop a minute


@EVERY_ASK
def test_with_a_time_limit_a_second_stop_in_a_minute_waits_for_an_empty_pile(party, ask):
    game = party.deal(TIMED, red="2C 9C 4D", blue="5H 9H 5S").flip("red").game
    ask(resume(party.press("menu"))).wait(4000).flip("blue", "red", "blue")
    assert (game.referee.flips, game.stop) == (4, Stop.AFTER_PILE)
    assert party.wait(300).press("red slap").title == "Paused"
    assert ask(resume(party)).title == "Paused"


def test_the_minute_is_on_the_games_clock(party):
    game = party.deal(TIMED, red="2C 3C 4C 5C 6C 7C 8C 9C", blue="5H 6H 7H 8H 9H TH 2H 3H").game
    resume(party.press("menu").wait(61_000)).flip("red")
    assert party.press("menu").game.stop is Stop.AFTER_PILE
    while game.now_us < 60_000_000:
        party.wait(4000).flip("blue" if game.referee.game.turn else "red")
    assert party.press("menu").game.stop is Stop.ASKED


def test_with_no_time_limit_stops_are_not_counted(party):
    party.deal(**NO_PATTERN_YET)
    for flipper in ("red", "blue", "red"):
        assert party.flip(flipper).press("menu").game.stop is Stop.ASKED
        resume(party)


def test_the_tables_own_stop_is_not_rationed(party):
    resume(party.deal(TIMED, **NO_PATTERN_YET).press("menu")).flip("red").play({"red": 300})
    assert party.title == "Still there, Blue?"


# Holding slap


def test_a_hold_that_began_on_a_card_asks_for_nothing(open_party):
    party = open_party(wiring=SLAP_ONLY, real=True).deal(red="9C 4D 2C 6D", blue="9H 5S 7S 3H")
    landed(in_flight(party, 2)).wait(300)
    assert party.push("red slap").wait(4500).game.stop is Stop.NONE
    assert verdicts(party) == [("Red", "won")]


def test_a_hand_that_lingers_after_a_late_slap_asks_for_nothing(open_party):
    party = open_party(wiring=SLAP_ONLY, real=True).deal(red="9C 4D 2C 6D", blue="9H 5S 7S 3H")
    landed(in_flight(party, 2)).wait(300).press("red slap").press("blue slap", ms=2500)
    assert party.wait(1000).game.stop is Stop.NONE


def test_holding_slap_does_not_pause_where_there_is_a_flip_button(party):
    assert party.deal(**NO_PATTERN_YET).press("red slap", ms=4000).at_table
    assert party.screen.presenter.hold_hint is None


def test_nobody_who_takes_up_the_invitation_to_hold_meets_a_card(open_party):
    party = open_party(StartOptions(seats=(Seat(0), Seat(1, "expert")), seed=1), wiring=SLAP_ONLY)
    game, show, invited_us = party.game, party.screen.presenter, []
    with unrendered():
        while party.at_table and game.referee.flips < 60:
            if party.wait(10).at_table and show.hold_hint is HoldHint.NOW:
                invited_us.append(game.now_us)
            assert not game.referee.game.pile or game.now_us - invited_us[-1] >= 400_000
    assert len(invited_us) > 300


# Cut off


def test_a_game_that_is_cut_off_is_run_on_with_its_computers(open_party, cut_off):
    party = open_party(real=True).deal(red="9C 4D 2C", blue="400: 9H 5S 7S").flip("red")
    party = cut_off(landed(in_flight(party, 2)).wait(50).press("red slap"))
    assert (party.game.paused, party.game.referee.races_won) == (True, [0, 1])
    assert party.game.now_us == party.game.referee.shown_us + 3_000_000
    assert party.game.scorecard.seats[1].reactions_us == [400_000]


def test_cutting_off_does_not_keep_a_computer_out_of_a_race(open_party, cut_off):
    seats = (Seat(0, handicap_ms=1000), Seat(1, "900"))
    party = deal(open_party(real=True), seats, "9C 4D", "9H 5S").flip("red")
    party = cut_off(landed(in_flight(party, 2)).wait(300).press("red slap"))
    assert verdicts(party) == [("Red", "late"), ("Blue", "won")]


def test_nor_out_of_the_race_for_the_whole_game(open_party):
    party = deal(open_party(), (Seat(0, handicap_ms=1000), Seat(1, "900")), "9C", "9H").flip("red")
    landed(in_flight(party, 2)).wait(300).press("red slap")
    party = open_party()
    assert (list(party.rows), party.store.hall_of_fame) == (["Resume it"], ())
    drain(party.choose("Resume").store)
    assert "Rematch" in party.rows
    assert [(p.name, p.games, p.wins) for p in party.store.hall_of_fame] == [("Red", 1, 0)]


def test_a_slower_computer_cannot_be_seated_for_the_run_on(party):
    landed(in_flight(party.deal(**EXPERT_LAYS_A_DOUBLE).flip("red"), 2))
    counted_in(party.hide().choose("Blue", "Blue", "Resume")).press("red slap")
    assert party.game.seats[1].player == "human"
    assert verdicts(party)[0] == ("Blue", "won")


def test_a_race_that_closed_with_no_input_after_it_is_not_run_again(open_party):
    """Blue is slow this once. On resuming, it would draw a reaction that wins."""
    party = deal(open_party(), (Seat(0, handicap_ms=500), Seat(1, "expert")), "9C 4D", "9H 5S")
    with mock.patch.object(Computer, "slap_after_us", return_value=2_000_000):
        landed(in_flight(party.flip("red"), 2)).wait(300).press("red slap").wait(500)
    assert verdicts(party) == [("Red", "won")]
    assert open_party().choose("Resume").game.referee.races_won == [1, 0]


def test_a_card_in_flight_is_shown_after_the_count_and_judged_but_not_timed(open_party, cut_off):
    party = cut_off(open_party(real=True).deal(**A_DOUBLE_NEXT).flip("red").press("blue flip"))
    assert counted_in(party).game.visible.face_down
    landed(party).wait(50).press("blue slap").wait(20).press("red slap")
    assert verdicts(party) == [("Blue", "early"), ("Red", "won")]
    assert reactions(party) == {}


def test_a_card_that_a_slow_screen_has_been_sent_is_not_shown_twice(party):
    party.settings.tv_lag_ms = 200
    landed(in_flight(party.deal(**EXPERT_LAYS_A_DOUBLE).flip("red"), 2)).hide()
    assert verdicts(party) == [("Blue", "won")]


# No measure of a reaction


def test_a_slap_after_a_pause_reaches_neither_records_nor_handicaps_but_the_next_does(party):
    party.deal(red="9C 4D 2C", blue="9H 4S 7S").flip("red", "blue").press("menu")
    resume(party).press("red slap").press("blue slap").wait(1500)
    party.flip("red", "blue").wait(290).press("red slap")
    assert reactions(party) == {"Red": (1, 300_000)}
    assert party.navigator.games.series.recent_us == {
        party.store.people.known[0].key: (),
        "red": [300_000],
        "blue": [],
    }
    saved = saved_games(party)[0]
    story = as_text(saved)
    assert sum(line.endswith("after a pause") for line in story) == 2


def test_nor_does_a_late_slap_in_a_rest_that_was_paused(party):
    resume(win_a_race(party.deal(**A_DOUBLE_NEXT)).press("menu")).press("blue slap")
    assert verdicts(party) == [("Red", "won"), ("Blue", "late")]
    assert reactions(party) == {"Red": (1, 310_000)}


def test_rival_does_not_take_it_for_a_persons_pace(open_party):
    def rivals_next_reaction(*, slap_after_the_pause):
        party = open_party().deal(red="9C 4D 2C", blue="rival: 9H 4S 7S").flip("red")
        game = party.game
        resume(party.until(lambda: game.scorecard.races).press("menu"))
        if slap_after_the_pause:
            party.wait(900).press("red slap")
        in_flight(party, 3).until(lambda: party.lit).flip("red")
        party.until(lambda: len(game.scorecard.races) == 2)
        assert bool(game.scorecard.seats[0].reactions_us) == slap_after_the_pause
        return game.scorecard.seats[1].reactions_us[-1]

    assert rivals_next_reaction(slap_after_the_pause=True) == rivals_next_reaction(
        slap_after_the_pause=False
    )


def test_a_stand_ins_reactions_do_not_set_a_persons_handicap(party):
    party.deal(red="9C 4D", blue="9H 5S").press("menu").choose("Red", "Resume")
    landed(in_flight(party, 1)).wait(20).flip("blue").until(lambda: party.game.scorecard.races)
    off_the_table(party.press("menu")).select("Red").key(pygame.K_LEFT)
    end_the_game(resume(party))
    assert party.navigator.games.series.recent_us["red"] == []


# Games that 0.1.0 stored, which say nothing of stops or of the clock


def stored(folder, seats, *lines):
    """Left open, as it is until it has been counted."""
    header = {"slaptable": 1, "seats": seats}
    keys = ("at_us", "input", "seat")
    entries = [header, *(dict(zip(keys, line, strict=False)) for line in lines)]
    for name in ("games", "open"):
        (folder / "home" / name).mkdir(parents=True)
    (folder / "home/open/1.old").touch()
    (folder / "home/games/old.jsonl").write_text("".join(json.dumps(e) + "\n" for e in entries))


TWO_CARDS = [(0, "flip", 0), (180_000, "shown"), (190_000, "flip", 1), (370_000, "shown")]


def test_an_old_game_resumes_and_counts_with_the_reactions_it_had(open_party, tmp_path):
    seats = [{"stack": ["9C", "4D"]}, {"stack": ["9H", "4S"]}]
    race = [(680_000, "slap", 0), (840_000, "slap", 1)]
    stored(tmp_path, seats, *TWO_CARDS, *race, (2_400_000, "flip", 0), (2_580_000, "shown"))
    party = resume(open_party()).flip("blue").wait(240).press("red slap")
    drain(off_the_table(party).store)
    records = [(p.name, p.games, p.wins, p.slaps, p.fastest_us) for p in party.store.hall_of_fame]
    assert records == [("Red", 1, 1, 2, 250_000), ("Blue", 1, 0, 1, 470_000)]


def test_an_old_win_counts_though_its_file_ends_in_the_last_race(open_party, tmp_path):
    seats = [{"stack": ["9C"], "handicap_ms": 500}, {"stack": ["9H"], "player": "60000"}]
    stored(tmp_path, seats, *TWO_CARDS, (670_000, "slap", 0))
    assert [(p.name, p.wins) for p in open_party().store.hall_of_fame] == [("Red", 1)]


def test_an_old_game_ended_with_its_last_pile_owed_is_still_nobodys_win(open_party, tmp_path):
    stored(tmp_path, [{"stack": ["JC"]}, {"stack": ["5H"]}], *TWO_CARDS, (390_000, "abandoned"))
    party = open_party()
    assert ("Play" in party.rows, party.store.hall_of_fame) == (True, ())
