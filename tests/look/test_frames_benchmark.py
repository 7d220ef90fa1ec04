from random import Random

import pytest
from pygame import Surface

from benchmarks.frames import PILES, Rehearsal
from slaptable.session.settings import Layout


@pytest.mark.parametrize("pile", PILES, ids=lambda pile: f"{len(pile)} cards")
def test_the_benchmark_lays_its_whole_pile_and_races_for_it(pile):
    rehearsal = Rehearsal(Surface((800, 480), depth=32), Layout.FLAT, pile)
    rehearsal.play(Random(0))
    assert (rehearsal._referee.flips, rehearsal._referee.piles) == (len(pile), 1)
    assert len(rehearsal.frames_ms) > 150
