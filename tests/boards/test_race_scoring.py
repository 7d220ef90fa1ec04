"""The judges must be able to find fault: the benchmark's, and the loopback's."""

import pytest

from benchmarks.races.schedule import PINS, duels
from benchmarks.races.score import chance_of_shares, score
from slaptable.system.loopback import Closure, Report, Tally, plan_jumpers
from slaptable.wiring.model import PI_WIRING
from slaptable.wiring.signals import Press
from tests.support.board_contract import BLUE, RED


def test_the_benchmark_counts_wrong_missed_and_doubled():
    truth = duels(4, 150, seed=1)
    said = []
    for race, order in zip(truth, ([0, 1], [1, 0], [0], [0, 1, 1]), strict=True):
        seats = [PINS.index(pin) for pin in dict.fromkeys(edge.pin for edge in race)]
        said += [{"at_us": race[0].at_us + i, "seat": seats[who]} for i, who in enumerate(order)]
    result = score(truth, truth, said, has_referee=False)
    assert (result.wrong, result.missed, result.doubled) == (1, 1, 1)
    assert score(truth, truth, said, has_referee=True).wrong == 4


@pytest.mark.parametrize(("driven_us", "false_dead_heats"), [(150, 1), (20, 0)])
def test_a_dead_heat_is_false_only_if_a_slap_really_led(driven_us, false_dead_heats):
    (race,) = truth = duels(1, driven_us, seed=1)
    verdict = {"pressed_us": race[0].at_us, "lit_us": race[0].at_us, "winner": 0, "dead_heat": True}
    result = score(duels(1, 150, seed=1), truth, [verdict], has_referee=True)
    assert (result.dead_heats, result.false_dead_heats) == (1, false_dead_heats)


def test_the_chance_of_shares_matches_the_tables():
    assert chance_of_shares([100, 100, 100, 100]) == 1
    assert chance_of_shares([120, 80, 100, 100]) == pytest.approx(0.046, abs=0.001)  # chi² of 8


def test_the_loopback_counts_wrong_level_missed_and_doubled():
    tally = Tally(150)
    for stamps in (
        [(0, RED), (150, BLUE)],
        [(0, BLUE), (150, RED)],
        [(0, BLUE), (90, RED)],
        [(0, RED), (9, RED)],
    ):
        tally.score(Closure(RED, 0, 5), Closure(BLUE, 150, 155), [Press(*s) for s in stamps], 100)
    assert tally == Tally(150, races=4, wrong=1, dead_heats=1, missed=1, doubled=1)
    report = Report("gpiod", [tally], delays_us=[9, 30, 12], writes_us=[5])
    assert report.errors == 3
    assert "least 9, median 12, p99 30, most 30" in report.as_text()


def test_the_loopback_drives_only_pins_that_nothing_else_uses():
    assert [jumper[:2] for jumper in plan_jumpers(PI_WIRING, {18, 19, 21})] == [(20, 22), (7, 23)]
