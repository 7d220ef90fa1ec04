from itertools import combinations

import pygame
import pytest

from slaptable.errors import SlaptableError
from slaptable.rules.house_rules import Rules
from slaptable.session.start_options import StartOptions
from slaptable.table.deal import Seat
from slaptable.table.files.replay import replay
from slaptable.ui.sound.cues import Cue
from slaptable.wiring.model import PI_WIRING, Button, Control, Wiring
from tests.support.drain import drain
from tests.support.party import (
    A_DOUBLE_NEXT,
    NO_PATTERN_YET,
    SLAP_ONLY,
    control,
    picture,
    record_calls,
    saved_games,
    verdicts,
)

NAMES = ("red", "blue", "green", "yellow")


def test_the_first_launch_is_one_press_from_a_game_against_an_easy_computer(party):
    assert party.menu.cursor.item.label == "Play"
    party.key(pygame.K_RETURN)
    assert [seat.player for seat in party.game.seats] == ["human", "easy"]


def test_a_whole_game_is_won_and_its_file_replays_to_the_same_result(party):
    game = party.choose("Play").game
    party.play({"red": 280})
    assert list(party.rows)[1:] == ["Rematch", "Even it up", "Swap players", "Menu"]
    again = replay(saved_games(party)[0])
    assert again.referee.winner == game.referee.winner == 0
    assert again.scorecard.seats == game.scorecard.seats
    assert again.referee.game.stacks == game.referee.game.stacks


@pytest.mark.parametrize(
    "places", [p for count in (2, 3, 4) for p in combinations(range(4), count)], ids=str
)
def test_every_choice_of_places_plays_to_a_win_and_a_rematch(open_party, places):
    party = open_party()
    party.settings.animations = False
    party.settings.rules = Rules(time_limit_s=8)
    for place, chosen in enumerate(party.settings.places):
        chosen.sitter = "human" if place in places else "empty"
    party.menu.plan.fill_in()
    first = NAMES[places[0]]
    game = party.choose("Play", place=first).game
    party.play({NAMES[place]: 300 + 20 * place for place in places})
    assert game.referee.winner is not None
    party.choose("Rematch", place=first)
    assert tuple(seat.place for seat in party.game.seats) == places


def test_the_earlier_stamp_wins_though_one_slow_frame_holds_both(party):
    party.deal(**A_DOUBLE_NEXT).flip("red", "blue").wait(300)
    party.pins.push(control("red slap"), True, party.now_us + 40)
    party.pins.push(control("blue slap"), True, party.now_us + 3)
    party.wait(50)
    assert verdicts(party) == [("Blue", "won"), ("Red", "late")]
    assert party.game.scorecard.races[0].margin_us == 37


def test_a_computers_buttons_and_an_empty_places_do_nothing(party):
    party.deal(red="9C 4D", blue="60000: 9H 5S").flip("red")
    party.press("blue slap").press("green slap").press("blue flip")
    assert verdicts(party) == []
    assert party.game.referee.flips == 1


def test_a_slap_sounds_at_once_while_a_handicap_delays_the_verdict(open_party):
    party = open_party(StartOptions(seats=(Seat(0, handicap_ms=1000), Seat(1))))
    heard = record_calls(party.sounds, "play")
    cards = party.game.referee.game
    referee = party.game.referee
    party.play({"red": 300, "blue": 300}, lambda: cards.patterns and not referee.in_flight)
    party.wait(200).press("red slap")
    assert heard[-1] is Cue.SLAP
    assert party.game.referee.race
    party.wait(1000)
    assert heard[-1] is Cue.WIN


def test_a_pattern_is_hinted_at_after_three_seconds_and_nothing_is_drawn_before(party):
    party.deal(**A_DOUBLE_NEXT).flip("red", "blue")
    frames = record_calls(party.window, "present")
    party.wait(2900)
    assert (frames, party.game.visible.hint) == ([], ())
    party.wait(200)
    assert frames
    assert party.game.visible.hint


@pytest.mark.parametrize("second", ["9H", "8H"])
def test_a_still_table_draws_nothing_not_even_its_clock(party, second):
    party.deal(Rules(time_limit_s=180), red="9C 4D", blue=f"{second} 5S").flip("red", "blue")
    frames = record_calls(party.window, "present")
    party.wait(2500)
    assert frames == []


@pytest.mark.parametrize(
    ("red", "blue"),
    [("2C 3D 4C", "5H 7S 3H"), ("2C JD 4C", "3H 7S 8H"), ("2C QD 4C", "3H 7S 8H")],
    ids=["in plain play", "with the pile owed", "in a challenge"],
)
def test_screen_lamps_and_sound_do_not_give_a_pattern_away(open_party, red, blue):
    """The same cards, under rules for which they are and are not a pattern."""

    def senses(rules):
        party = open_party()
        heard = record_calls(party.sounds, "play")
        party.deal(rules, red=red, blue=blue)
        lit, seen = [], []
        for flipper in ("red", "blue", "red", "blue"):
            party.push(f"{flipper} flip").push(f"{flipper} flip", down=False)
            for _ in range(90):
                party.wait(10)
                lit.append(party.lit)
                # Leave out the top left corner, which lists the patterns in force.
                canvas = party.window.canvas.copy()
                canvas.fill("black", (0, 0, 215, 130))
                seen.append(hash(pygame.image.tobytes(canvas, "RGB")))
        return party.game.referee.game.patterns, (heard, lit, seen)

    none, without_pattern = senses(Rules(patterns=("run", "flush")))
    some, with_pattern = senses(Rules(patterns=("tens", "tens-sandwich")))
    assert some
    assert not none
    assert with_pattern == without_pattern


def test_a_box_with_only_slap_buttons_flips_for_everyone(open_party):
    party = open_party(wiring=SLAP_ONLY, real=True)
    party.deal(**NO_PATTERN_YET).wait(4000)
    assert party.game.referee.flips >= 4


def test_a_whole_game_and_its_menus_are_played_with_one_slap_button(open_party):
    party = open_party(wiring=SLAP_ONLY, real=True)
    party.choose("More", "Time limit", "Back", "Play")
    assert party.game.deal.rules.time_limit_s == 180
    party.play({"red": 280}).choose("Menu")
    drain(party.store)
    assert party.store.hall_of_fame[0].games == 1


def test_with_a_time_limit_the_table_flips_for_someone_who_stalls(party):
    party.deal(Rules(time_limit_s=180), **NO_PATTERN_YET).wait(4900)
    assert party.game.referee.flips == 0
    assert party.wait(200).game.referee.flips == 1


def test_a_slow_screens_lag_moves_shown(party):
    party.settings.tv_lag_ms = 80
    party.deal(**NO_PATTERN_YET).flip("red")
    flip, shown = saved_games(party)[0].inputs
    assert 260_000 <= shown.at_us - flip.at_us <= 270_000


def test_timing_is_the_same_with_animations_off(open_party):
    def inputs(animations):
        party = open_party(StartOptions(seed=5))
        party.settings.animations = animations
        party.choose("Play").play({"red": 300}, lambda: party.game.referee.flips > 25)
        played = saved_games(party)[-1].inputs
        party.key(pygame.K_ESCAPE).until(lambda: not party.at_table).choose("End")
        return played

    assert inputs(True) == inputs(False)


def test_a_game_uses_its_boards_dead_heat(open_party):
    party = open_party(real=True)
    party.pins.dead_heat_us = 100
    assert party.choose("Play").game.deal.rules.dead_heat_us == 100


def test_a_stuck_button_is_named_and_play_goes_on(open_party):
    party = open_party(real=True).deal(**NO_PATTERN_YET)
    party.push("blue slap").wait(6000)
    before = picture(party)
    assert party.notices.line == "Blue's slap button is stuck"
    assert party.flip("red").game.referee.flips == 1
    assert picture(party) != before


def test_a_click_on_the_stack_flips_and_one_on_the_pile_slaps(party):
    party.deal(red="9C 4D", blue="60000: 9H 5S")
    screen = party.screen
    points = [(x, y) for x in range(0, 800, 10) for y in range(0, 480, 10)]
    party.click(next(p for p in points if screen.control_at(p) == Control(0, Button.FLIP)))
    party.until(lambda: party.game.referee.flips == 2).wait(500).click((400, 220))
    assert verdicts(party) == [("Red", "won")]


def test_seats_from_the_command_line_go_round_the_places_that_the_box_has(open_party):
    facing = Wiring({place: PI_WIRING.places[place] for place in (0, 2)})
    party = open_party(StartOptions(seats=(Seat(0), Seat(1))), wiring=facing, real=True)
    assert [seat.place for seat in party.game.seats] == [0, 2]
    with pytest.raises(SlaptableError, match="no buttons for Blue"):
        open_party(StartOptions(seats=(Seat(0), Seat(1), Seat(2))), wiring=facing)
