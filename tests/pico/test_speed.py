"""The firmware is quick enough, by the emulated chip's own clock."""

from statistics import median

import pytest

from slaptable.wiring.input_sources import Fault
from tests.pico.speed import FLIPS, MISS_CYCLES, first_race_when_busy, races

FLASH = {"no wait states": 0, "flash cache": MISS_CYCLES}


@pytest.mark.parametrize(("players", "median_us"), [(1, 3_000), (4, 4_000)])
def test_a_verdict_comes_within_milliseconds_and_leaves_no_garbage(
    emulated_box, players, median_us
):
    box = emulated_box(drift_ppm=100)
    panel = box.open_source()
    garbage = box.chip.garbage
    panel.light(set(box.wiring.lamps))

    results = races(box, 21, players)

    assert all(race.is_exact and abs(race.error_us) < 1_000 for race in results)
    assert median(race.verdict_us for race in results) <= median_us
    assert max(race.verdict_us for race in results) <= 8_000
    assert box.chip.garbage == garbage


@pytest.mark.parametrize(
    ("every_us", "flash"), [(700, "no wait states"), (100, "no wait states"), (100, "flash cache")]
)
def test_a_chattering_lead_is_named_and_every_slap_is_heard_in_order(emulated_box, every_us, flash):
    box = emulated_box(miss_cycles=FLASH[flash])
    panel = box.open_source()
    garbage = box.chip.garbage
    box.chatter(FLIPS[0], every_us, for_ms=1_000)

    results = races(box, 5, players=4)

    assert all(race.is_exact and race.verdict_us < 25_000 for race in results)
    assert panel.faults == {FLIPS[0]: Fault.CHATTERING}
    assert (box.outages, box.notices, box.chip.garbage) == ([], [], garbage)


@pytest.mark.parametrize("flash", FLASH)
def test_the_first_stamp_is_true_after_connecting_to_a_busy_chip(emulated_box, flash):
    box = emulated_box(miss_cycles=FLASH[flash])
    box.open_source()
    assert abs(first_race_when_busy(box).error_us) < 1_000
    assert (box.outages, box.notices) == ([], [])
