import subprocess
import sys

import pytest

from slaptable.boards.mock import MockBoard
from slaptable.boards.source import BoardSource, pins_of
from slaptable.wiring.input_sources import Fault, SwitchStats
from slaptable.wiring.model import PI_WIRING, PlacePins, Rail, Wiring
from slaptable.wiring.signals import Edge, Press
from tests.support.board_contract import BLUE, RED
from tests.support.clock import FakeClock
from tests.support.party import is_lit


class Box:
    """A real box's panel, on mock pins."""

    def __init__(self, wiring=PI_WIRING, held=()):
        self.clock = FakeClock(0)
        self.board = MockBoard(pins_of(wiring), self.clock)
        for control in held:
            self.board.drive(Edge(0, wiring.buttons[control], 0))
        self.board.read()
        self.panel = BoardSource(self.board, wiring, self.clock)
        self.heard = []

    def move(self, control, *times_us):
        pin = self.panel.wiring.buttons[control]
        for us in times_us:
            self.board.drive(Edge(self.clock() + us, pin, 1 - self.board.levels()[pin]))
        return self

    def run(self, ms):
        for _ in range(ms):
            self.clock.advance(1_000)
            self.heard += self.panel.poll()
        return self

    def downs(self, control):
        return [press.at_us for press in self.heard if press.control == control and press.down]


def test_a_button_held_on_purpose_is_no_fault():
    assert not Box().move(RED, 0).run(3_500).panel.faults


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_stuck_button_is_named_until_it_frees_and_the_others_play_on(from_the_start):
    box = Box(held=[RED]) if from_the_start else Box().move(RED, 0)
    box.run(5_100).move(BLUE, 0, 30_000).run(100)
    assert box.panel.faults == {RED: Fault.STUCK}
    assert box.downs(BLUE) == [5_100_000]
    assert box.downs(RED) == ([] if from_the_start else [0])
    assert not box.move(RED, 0).run(100).panel.faults


@pytest.mark.parametrize("period_us", [300, 4_000, 10_000])
def test_a_chattering_button_is_named_and_silenced_and_the_others_play_on(period_us):
    box = Box().move(RED, *range(0, 1_200_000, period_us)).move(BLUE, 700_000, 730_000).run(1_000)
    assert box.panel.faults == {RED: Fault.CHATTERING}
    assert box.downs(BLUE) == [700_000]
    assert box.downs(RED) == [0]
    assert not [press for press in box.heard if press.control == RED][-1].down

    box.run(1_500).move(RED, 0).run(10)
    assert not box.panel.faults
    assert box.downs(RED)[-1] == 2_500_000


def test_a_loose_wire_that_rests_now_and_then_makes_no_more_presses_once_it_is_named():
    box = Box().move(RED, *range(0, 1_000_000, 10_000))
    box.move(RED, *range(1_100_000, 1_800_000, 70_000)).run(1_800)
    assert box.downs(RED) == [0]


def test_two_hands_drumming_twenty_five_times_a_second_are_not_chatter():
    box = Box().move(RED, *range(0, 2_000_000, 20_000)).run(2_000)
    assert not box.panel.faults


def test_a_badly_worn_switch_pressed_eight_times_a_second_is_not_chatter():
    starts = list(range(0, 3_000_000, 125_000))
    box = Box().move(RED, *(at + us for at in starts for us in range(0, 72_001, 6_500))).run(3_000)
    assert box.downs(RED) == starts


def test_a_switch_is_worn_from_its_second_dropout_until_ten_clean_presses():
    box = Box()

    def is_worn_after(*times_us):
        return box.move(RED, *times_us).run(200).panel.stats()[RED].is_worn

    assert not is_worn_after(0, 9_000, 21_000, 80_000)
    assert is_worn_after(0, 80_000, 104_000, 108_000)
    assert all(is_worn_after(0, 80_000) for _ in range(8))
    is_worn_after(0, 80_000)
    assert not is_worn_after(0, 80_000)
    assert not box.panel.faults


def test_buttons_may_close_to_the_supply():
    box = Box(Wiring({0: PlacePins(17), 1: PlacePins(27)}, closes_to=Rail.SUPPLY))
    assert box.board.levels() == {17: 0, 27: 0}
    assert box.move(BLUE, 500).run(10).heard == [Press(500, BLUE)]


def test_each_switch_has_its_own_figures():
    box = Box().move(RED, 0, 200, 2_400, 40_000, 40_100, 40_700, 80_000, 80_020).run(100)
    box.move(RED, 0, 9_000, 21_000).run(100)
    assert box.panel.stats()[RED] == SwitchStats(2, 0, 2_400, 1, 0, 0, 1, 12_000, False)
    assert box.panel.stats()[BLUE] == SwitchStats()


def test_a_wait_ends_when_a_press_becomes_certain(monkeypatch):
    box, waits = Box(), []
    monkeypatch.setattr(box.board, "wait", waits.append)
    box.panel.wait(1_000)
    box.move(RED, 0).panel.poll()
    box.panel.wait(1_000)
    box.run(5).move(BLUE, 0).run(1).panel.wait(5_000)
    assert waits == [1_000, 101, 1_001]


def test_an_error_in_a_callback_costs_one_edge_and_one_notice(monkeypatch):
    box = Box().move(RED, 0).run(30)
    with monkeypatch.context() as patch:
        patch.setattr(box.board, "_stamp", lambda ticks: 1 // 0)
        box.move(RED, 0).run(30)
    box.move(RED, 0).move(BLUE, 200).run(30)
    assert [press.down for press in box.heard] == [True, False, True, True]
    assert box.panel.stats()[RED].lost_edges == 1
    (notice,) = box.panel.take_notices()
    assert "GPIO22" in notice
    assert box.panel.take_notices() == []


def test_a_lamp_that_cannot_be_had_is_a_notice_and_the_rest_work():
    box = Box(Wiring({0: PlacePins(22, slap_lamp=99), 1: PlacePins(23, slap_lamp=13)}))
    box.panel.light({RED, BLUE})
    assert is_lit(box.board, 13)
    assert "GPIO99 stays dark" in box.panel.take_notices()[0]
    assert box.move(RED, 0).run(5).downs(RED) == [0]


def test_a_crash_that_closes_nothing_still_puts_the_lamps_out():
    program = """
from slaptable.boards.mock import MockSource
from slaptable.wiring.model import PI_WIRING
panel = MockSource(PI_WIRING)
panel.light(set(PI_WIRING.lamps))
panel.board.light = lambda pin, on: print(pin, on)
raise RuntimeError
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert set(done.stdout.splitlines()) == {f"{pin} False" for pin in PI_WIRING.lamps.values()}
