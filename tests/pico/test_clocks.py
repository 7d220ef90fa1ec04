from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable.boards.clock_map import EXACT_US, ClockMap
from slaptable.boards.pico.connection import CLOCK_JUMPED
from tests.pico.speed import MISS_CYCLES
from tests.support.board_contract import RED

DELAYS = {
    "up to 1 ms each way": (lambda rng: rng.randrange(1_000),) * 2,
    "slow from the Pico": (lambda rng: 500 + rng.randrange(8_000), lambda rng: 100),
    "slow to the Pico": (lambda rng: 100, lambda rng: 200 + int(rng.expovariate(1 / 3_000))),
    "stalls of 40 ms": (lambda rng: 40_000 if rng.random() < 0.01 else rng.randrange(1_500),) * 2,
}


@pytest.mark.parametrize("drift_ppm", [-100, 100])
@pytest.mark.parametrize("cable", DELAYS)
@pytest.mark.slow
def test_stamps_stay_within_a_millisecond_of_the_hosts_clock(
    simulated_box, record_property, cable, drift_ppm
):
    rng, (up, down) = Random(cable), DELAYS[cable]
    box = simulated_box(drift_ppm=drift_ppm)
    box.up.delay_us, box.down.delay_us = lambda: up(rng), lambda: down(rng)
    box.open_source()

    errors = []
    for _ in range(100):  # 30 s, in which the clocks part by 3 ms
        true_us = box.tap(RED, bounce=(0,))
        (press,) = box.run(ms=300, step_us=rng.randrange(900, 1_100))
        errors.append(abs(press.at_us - true_us))

    record_property("worst_error_us", max(errors))
    assert max(errors) < 1_000


def test_they_do_so_too_if_the_host_looks_only_once_a_frame(simulated_box):
    box = simulated_box(drift_ppm=-100)
    box.up.delay_us = box.down.delay_us = lambda: 300
    box.open_source()
    times = [box.tap(RED, after_us=1_000_000 * second) for second in range(1, 20)]
    for _ in range(20 * 60):
        box.stall_host(ms=16)
        box.run(ms=0.1, step_us=667)
    assert max(abs(press.at_us - us) for press, us in zip(box.presses, times, strict=True)) < 1_000


def test_a_pico_that_is_slow_to_read_is_not_buried_in_polls_while_the_clocks_are_set(simulated_box):
    box, free_us = simulated_box(), 0

    def wait_in_line():
        nonlocal free_us
        begun_us = max(free_us, box.clock() + 200)
        free_us = begun_us + 7_000
        waits.append(begun_us - box.clock())
        return waits[-1]

    waits = []
    box.down.delay_us, box.up.delay_us = wait_in_line, lambda: 7_000
    box.open_source()
    assert max(waits) < 30_000


def test_the_clocks_are_not_trusted_while_the_pico_is_slow_to_answer(box):
    busy_until_us = box.clock() + 2_500_000
    box.up.delay_us = lambda: 200
    box.down.delay_us = lambda: 25_000 if box.clock() < busy_until_us else 200
    box.open_source()

    true_us = box.tap(RED)
    (press,) = box.run(ms=10)
    assert abs(press.at_us - true_us) < 1_000
    assert box.notices == []


def test_the_clocks_are_soon_set_again_by_a_table_that_looks_only_once_a_frame(emulated_box):
    box = emulated_box(miss_cycles=MISS_CYCLES)
    panel = box.open_source()
    box.dip_power()
    box.run(ms=10)
    box.run_until(lambda: not panel.outage, within_ms=2_500, step_us=16_667)

    true_us = box.tap(RED)
    (press,) = box.run(ms=10)
    assert abs(press.at_us - true_us) < 1_000


def test_a_link_that_is_always_slow_is_used_and_owned_up_to(box):
    box.up.delay_us = box.down.delay_us = lambda: 5_000
    panel = box.open_source()
    box.tap(RED)
    assert len(box.run(ms=20)) == 1
    assert panel.outage is None
    (notice,) = box.notices
    assert "slow, so times may be 5 ms out" in notice


def test_a_laptop_that_has_slept_sets_the_clocks_again_and_hears_no_old_press(box):
    box.open_source()
    box.tap(RED, after_us=20_000_000)
    box.sleep_host(seconds=60)

    assert box.run(ms=500) == []
    assert box.outages == [CLOCK_JUMPED]
    true_us = box.tap(RED)
    (press,) = box.run(ms=10)
    assert abs(press.at_us - true_us) < 1_000


@given(
    st.lists(
        st.tuples(st.integers(0, 300) | st.integers(0, 10**7), st.integers(-4_000, 4_000)),
        min_size=2,
    )
)
def test_however_the_bounds_lurch_no_stamps_swap_and_close_ones_keep_their_gap(steps):
    clocks, pico_us, stamps = ClockMap(), 0, []
    for gap_us, lurch_us in steps:
        pico_us += gap_us
        clocks.host_was_first(10**9 + pico_us + lurch_us - 100, pico_us)
        clocks.device_was_first(pico_us, 10**9 + pico_us + lurch_us + 100)
        stamps.append((pico_us, clocks.to_host(pico_us)))
    for (pico_0, host_0), (pico_1, host_1) in pairwise(stamps):
        gap_us = pico_1 - pico_0
        assert abs(host_1 - host_0 - gap_us) <= (0 if gap_us <= EXACT_US else 1 + gap_us / 2_000)
