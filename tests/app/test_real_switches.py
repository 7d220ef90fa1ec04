"""The whole program, on switches that drop out, rebound and jolt their neighbours."""

from contextlib import ExitStack

import pytest

from slaptable.boards.mock import MockBoard
from slaptable.boards.source import BoardSource, pins_of
from slaptable.ui.draw import layout
from slaptable.wiring.signals import Edge
from tests.support.party import A_DOUBLE_NEXT, NO_PATTERN_YET, Party, control, verdicts

DROPOUT = (0, 9, 21, 329)  # milliseconds: it closes, opens, closes and opens
REBOUND = (0, 259, 283, 287)
LIFTED_HAND = (0, 2_799, 2_806, 2_822)
RED_SLAP, RED_FLIP, BLUE_SLAP = 22, 5, 23


class SwitchParty(Party):
    """Its buttons are read as switches, where a plain party's are keys."""

    board = None  # until the buttons have been found

    def move(self, pin, *times_ms):
        """The contact closes and opens by turns, at these times from now."""
        board = self.board or self.probe.board
        for turn, ms in enumerate(times_ms):
            board.drive(Edge(self.now_us + round(ms * 1000), pin, turn % 2))
        return self

    def push(self, button, down=True):
        self.board.push(self.inputs.wiring.buttons[control(button)], down, self.now_us)
        return self

    def press(self, button, ms=30):
        return super().press(button, ms).wait(40)

    def open_source(self, _, wiring):
        self.board = MockBoard(pins_of(wiring), self.clock)
        return BoardSource(self.board, wiring, self.clock)


@pytest.fixture
def open_box(tmp_path):
    with ExitStack() as stack:
        yield lambda **how: stack.enter_context(SwitchParty(tmp_path, real=True, **how))


@pytest.fixture
def box(open_box):
    return open_box()


@pytest.mark.parametrize("flaw", [DROPOUT, REBOUND])
def test_the_rules_row_steps_once(box, flaw):
    box.select("Rules").move(RED_SLAP, *flaw).wait(500)
    assert box.settings.preset == "five"


@pytest.mark.parametrize("flaw", [DROPOUT, REBOUND])
def test_a_switch_in_a_menu_turns_over_once(box, flaw):
    box.choose("More").select("Animations").move(RED_SLAP, *flaw).wait(500)
    assert box.rows["Animations"] == "Off"


def test_a_dropout_does_not_break_a_hold(box):
    box.choose("More").select("Service").move(RED_SLAP, 0, 900, 940, 2_300).wait(2_400)
    assert box.title == "Service"


def test_a_rebound_answers_a_king_with_one_card(box):
    box.deal(red="2C 4C 6C 8C", blue="5H KH 9H").flip("red", "blue", "red", "blue").wait(500)
    box.move(RED_FLIP, *REBOUND).wait(1_000)
    assert box.game.referee.flips == 5


def test_lifting_a_hand_that_rested_on_its_winning_slap_burns_nothing(box):
    box.deal(**A_DOUBLE_NEXT).flip("red", "blue").wait(300).move(RED_SLAP, *LIFTED_HAND)
    box.wait(1_800).flip("red").wait(1_500)
    assert box.game.referee.flips == 3
    assert verdicts(box) == [("Red", "won")]


def test_at_first_boot_a_lifted_hand_does_not_say_that_there_are_no_flip_buttons(open_box):
    box = open_box(wiring_is_saved=False).move(RED_SLAP, *LIFTED_HAND).wait(3_500)
    assert str(box.screen.finder.asking) == "Red's flip button"


def test_a_dropout_just_as_the_last_button_is_found_does_not_start_a_game(open_box):
    box = open_box(wiring_is_saved=False)
    for pin in (RED_SLAP, RED_SLAP, BLUE_SLAP, RED_SLAP, RED_SLAP):
        box.move(pin, 0, 80).wait(600)
    box.move(RED_SLAP, 0, 9).until(lambda: box.board)
    assert "Play" in box.move(RED_SLAP, 40, 300).wait(500).rows


def test_at_first_boot_a_jolt_answers_nothing(open_box):
    box = open_box(wiring_is_saved=False).move(RED_SLAP, 0, 80).wait(600)
    box.move(RED_SLAP, 0, 80).wait(495).move(RED_SLAP, 0, 80).move(RED_FLIP, 10, 11).wait(600)
    assert box.screen.finder.found == {control("red slap"): RED_SLAP}


@pytest.mark.parametrize(("cards", "verdict"), [(A_DOUBLE_NEXT, "won"), (NO_PATTERN_YET, "false")])
def test_a_slap_that_jolts_the_next_switch_is_reds_alone(box, cards, verdict):
    box.deal(**cards).flip("red", "blue").wait(300)
    box.move(RED_SLAP, 0, 80).move(BLUE_SLAP, 2, 3).wait(500)
    assert verdicts(box) == [("Red", verdict)]


def test_a_real_slap_in_the_same_place_is_in_the_race(box):
    box.deal(**A_DOUBLE_NEXT).flip("red", "blue").wait(300)
    box.move(RED_SLAP, 0, 80).move(BLUE_SLAP, 2, 3, 4, 80).wait(500)
    assert verdicts(box) == [("Red", "won"), ("Blue", "late")]


def test_the_button_test_names_a_switch_that_is_wearing_out_while_it_still_counts_right(
    box, monkeypatch
):
    said, paragraph = [], layout.paragraph
    monkeypatch.setattr(layout, "paragraph", lambda *a: said.append(a[0]) or paragraph(*a))
    box.choose("More", "Service", "Button test")
    assert "no dropouts" in said[-1]
    box.move(BLUE_SLAP, *DROPOUT).wait(500).move(BLUE_SLAP, *REBOUND).wait(500)
    rows = {cells[0]: cells[2:] for _, cells in box.menu.cursor.page.watch()}
    assert (rows["Blue slap"][:2], rows["Blue slap"][4]) == (("WORN", "2"), "2")
    assert rows["Green slap"][0] == "up"
    assert said[-1].startswith("Worn: Blue slap. Dropouts last up to 24.0 ms.")
