import tracemalloc

import pytest

from slaptable.boards.mock import MockBoard, MockSource
from slaptable.wiring.model import MENU, PI_WIRING, PlacePins, Rail, Wiring
from slaptable.wiring.signals import Contact, Press
from tests.support.board_contract import BLUE, CHECKS, RED, Bench
from tests.support.clock import FakeClock
from tests.support.party import MockProbe


class MockBench(Bench):
    def __init__(self):
        self.clock = FakeClock()

    def open(self, pins):
        self.board = MockBoard(pins, self.clock)
        self.lamps = dict(self.board._lamps)
        return self.board

    def start(self, edges):
        self.edges = [edge._replace(at_us=edge.at_us + self.clock()) for edge in edges]
        self.to_come = list(self.edges)

    def step(self, panel):
        self.clock.advance(1_000)
        while getattr(self, "to_come", None) and self.to_come[0].at_us <= self.clock():
            self.board.drive(self.to_come.pop(0))

    def played(self):
        return None if self.to_come else self.edges

    def is_lit(self, pin):
        return self.lamps[pin].function == "output" and self.lamps[pin].state


@pytest.mark.parametrize("check", CHECKS)
def test_the_mock_board_keeps_the_contract(check):
    check(MockBench())


@pytest.fixture
def clock():
    return FakeClock()


def heard(keys, clock, after_us=50_000):
    clock.advance(after_us)
    return list(keys.poll())


def strike(keys, control, at_us):
    keys.push(control, True, at_us)
    keys.push(control, False, at_us)


def test_keys_from_one_pump_share_their_stamp_though_each_is_already_up(clock):
    keys, at_us = MockSource(PI_WIRING, clock), clock()
    strike(keys, BLUE, at_us)
    strike(keys, RED, at_us)
    assert set(heard(keys, clock, 101)) == {Press(at_us, BLUE), Press(at_us, RED)}


def test_two_strokes_in_one_pump_are_two_presses(clock):
    keys = MockSource(PI_WIRING, clock)
    strike(keys, MENU, clock())
    strike(keys, MENU, clock())
    assert [press.down for press in heard(keys, clock)] == [True, False, True, False]


def test_a_key_struck_just_after_another_is_no_jolt_and_is_told_as_soon(clock):
    keys, at_us = MockSource(PI_WIRING, clock), clock()
    strike(keys, BLUE, at_us)
    strike(keys, RED, at_us + 1_000)
    assert heard(keys, clock, 1_101) == [Press(at_us, BLUE), Press(at_us + 1_000, RED)]


def test_quick_taps_of_a_key_are_no_dropouts_and_keep_their_stamps(clock):
    keys, starts = MockSource(PI_WIRING, clock), range(clock(), clock() + 200_000, 40_000)
    for at_us in starts:
        keys.push(RED, True, at_us)
        keys.push(RED, False, at_us + 25_000)
    assert [press.at_us for press in heard(keys, clock, 200_000) if press.down] == list(starts)


def test_a_held_key_is_one_press_however_often_it_repeats(clock):
    keys, presses = MockSource(PI_WIRING, clock), []
    for _ in range(10):
        keys.push(RED, True, clock())
        presses += heard(keys, clock)
    assert len(presses) == 1


def test_keys_never_chatter(clock):
    keys, presses = MockSource(PI_WIRING, clock), []
    for _ in range(100):
        strike(keys, RED, clock())
        presses += heard(keys, clock, 10_000)
    assert len(presses) == 200
    assert not keys.faults


@pytest.mark.parametrize("pins", [(22, 23), (2, 3), (28, 27)])
@pytest.mark.parametrize("rail", Rail)
def test_keys_work_beside_any_wiring_and_skip_what_it_lacks(clock, pins, rail):
    keys = MockSource(Wiring({0: PlacePins(pins[0]), 1: PlacePins(pins[1])}, None, rail), clock)
    at_us = clock()
    keys.push(MENU, True, at_us)
    keys.push(RED, True, at_us)
    assert heard(keys, clock) == [Press(at_us, RED)]


def test_a_long_party_takes_no_more_memory(clock):
    keys = MockSource(PI_WIRING, clock)

    def memory_after(count):
        for i in range(count):
            strike(keys, RED, clock())
            keys.light({RED} if i % 2 else set())
            heard(keys, clock)
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = memory_after(500)
        assert memory_after(3_000) - before < 10_000
    finally:
        tracemalloc.stop()


def test_a_probe_hears_any_free_pin_and_knows_those_closed_at_rest(clock):
    probe, at_us = MockProbe(clock, closed=(7,)), clock()
    for pin in (0, 1, 3, 14, 15, 19):
        probe.board.push(pin, True, at_us)
    assert heard(probe, clock) == [Contact(at_us, 19, closed=True)]
    assert probe.closed == {7, 19}
