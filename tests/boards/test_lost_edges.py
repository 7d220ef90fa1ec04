"""Edges as a hard-pressed kernel delivers them. The overwritten ones are from the stress mode."""

from collections import Counter

from slaptable.boards.debounce import Debouncer
from slaptable.boards.lost_edges import NumberedEdge, Sequencer

A, B, C = 22, 23, 24
OPEN = {A: 1, B: 1, C: 1}


class Kernel:
    def __init__(self):
        self.sequencer, self.debouncer = Sequencer(OPEN, 0), Debouncer(OPEN, 0)
        self.delivered = Counter()
        self.presses = []

    def numbered(self, rows):
        for number, at_us, pin, level in rows:
            self.delivered[pin] += 1
            yield NumberedEdge(number, self.delivered[pin], at_us, pin, level)

    def take(self, reading):
        self.presses += [(c.at_us, c.pin) for c in self.debouncer.feed(reading) if c.closed]
        return self

    def deliver(self, *rows, horizon_us=20_000):
        return self.take(self.sequencer.read(list(self.numbered(rows)), horizon_us))

    def lost(self):
        return {
            pin: line.stats.lost_edges
            for pin, line in self.debouncer.lines.items()
            if line.stats.lost_edges
        }


def test_the_horizon_waits_for_an_earlier_edge_that_is_still_on_its_way():
    kernel = Kernel().deliver((2, 10_150, B, 0), horizon_us=9_200).deliver(horizon_us=12_000)
    assert kernel.presses == []
    kernel.deliver((1, 10_000, A, 0), horizon_us=12_500)
    assert kernel.presses == [(10_000, A), (10_150, B)]
    assert kernel.lost() == {}


def test_it_does_not_wait_for_ever():
    kernel = Kernel().deliver((2, 10_150, B, 0), horizon_us=13_200)
    assert kernel.presses == [(10_150, B)]
    assert kernel.lost() == {B: 1}


def test_a_line_that_opens_without_having_closed_owns_the_lost_edge_and_was_first():
    kernel = Kernel().deliver((2, 170, B, 0), (3, 593, A, 1), (4, 1_031, A, 0))
    assert kernel.presses == [(169, A), (170, B)]
    assert kernel.lost() == {A: 1}


def test_a_leader_whose_own_label_explains_the_gap_keeps_its_lead():
    kernel = Kernel().deliver((2, 172, A, 1), (3, 384, B, 0), (4, 1_309, A, 0))
    assert kernel.presses == [(172, A), (384, B)]


def test_a_gap_that_either_may_own_makes_a_close_race_level():
    assert Kernel().deliver((3, 183, B, 0), (4, 340, A, 0)).presses == [(183, B), (183, A)]
    assert Kernel().deliver((3, 183, B, 0), (4, 640, A, 0)).presses == [(183, B), (640, A)]


def test_a_press_that_overflowed_the_buffer_still_beats_one_that_was_kept():
    kernel = Kernel()
    kernel.delivered[C] = 400
    kept = list(kernel.numbered([(402, 5_000, C, 0), (403, 5_050, C, 1), (404, 9_000, B, 0)]))
    kernel.take(kernel.sequencer.read_overflow(kept, 20_000, {A: 0, B: 0, C: 1}))
    assert kernel.presses == [(4_999, A), (9_000, B)]
    assert kernel.lost() == {C: 400}


def test_a_release_is_not_taken_for_a_press_when_the_closing_overflowed():
    kernel = Kernel()
    kernel.delivered.update({A: 3, C: 400})
    kept = list(kernel.numbered([(404, 5_000, C, 1), (405, 15_000, A, 1), (406, 15_900, A, 0)]))
    kernel.take(kernel.sequencer.read_overflow(kept, 30_000, {A: 0, B: 1, C: 1}))
    assert kernel.presses == [(4_999, A)]
