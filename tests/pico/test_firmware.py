import subprocess
from itertools import pairwise

import pytest

from slaptable.boards.pico.board import OVERRUN
from slaptable.boards.pico.handshake import greet
from slaptable.boards.pico.messages import encode
from slaptable.pico import wire
from slaptable.system.flash import firmware_files
from slaptable.wiring.input_sources import Fault
from slaptable.wiring.model import Button, Control
from tests.pico.rig.emulated import build
from tests.support.board_contract import BLUE, RED

GREEN = Control(2, Button.SLAP)


@pytest.mark.parametrize("processor", ["armv7emsp", "rv32imc"])
def test_it_compiles_for_either_processor_of_a_pico_2(emulator, tmp_path, processor):
    for source in firmware_files().values():
        (tmp_path / "module.py").write_bytes(source)
        command = [build() / "mpy-cross", f"-march={processor}", "module.py"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("model", ["RP2040", "RP2350"])
def test_a_greeting_touches_no_pin_and_leaves_the_watchdog_alone(simulated_box, model):
    box = simulated_box(model=model)
    assert greet(box.open_link(box.port)).chip == model
    assert (box.chip.pulls, box.chip.watchdog_ms) == ({}, None)
    box.open_source()
    assert box.chip.watchdog_ms == 3_000


def test_it_falls_quiet_and_dark_when_the_host_has_gone(simulated_box):
    box = simulated_box()
    box.open_source().light({RED, BLUE})
    box.run(ms=10)
    box.stall_host(ms=1_010)
    sent = box.up.bytes_sent
    box.stall_host(ms=5_000)
    assert (box.lit(), box.up.bytes_sent, box.chip.watchdog_bit()) == (set(), sent, False)


@pytest.mark.parametrize(
    "layout", [(2, 1 << 2, 1 << 2), (2, 1 << 2, 1 << 23), (2, 1 << 29, 0), (99, 1 << 2, 0)]
)
def test_it_refuses_to_drive_a_button_or_one_of_the_picos_own_pins(simulated_box, layout):
    box = simulated_box()
    boot = greet(box.open_link(box.port)).boot
    box.down.put(encode(wire.START, 1, boot, *layout, 1))
    box.advance(1_000)
    assert (box.chip.pulls, box.chip.outputs) == ({}, {})


def test_a_new_wiring_lets_go_of_the_old_lamps(simulated_box):
    box = simulated_box()
    box.open_source().close()
    box.open_board(box.board._pins._replace(lamps=(0,)))
    assert set(box.chip.outputs) == {0}


@pytest.mark.parametrize("every_us", [5, 50, 700])
def test_a_chattering_line_cannot_crowd_out_a_race(any_box, every_us):
    box = any_box
    panel = box.open_source()
    box.chatter(GREEN, every_us, for_ms=375)
    for turn in range(3):
        box.tap(BLUE, after_us=20_000 + 125_000 * turn)
        box.tap(RED, after_us=20_003 + 125_000 * turn)

    lag_us = 0
    for _ in range(400):
        box.run(ms=1)
        lag_us = max(lag_us, box.clock() - panel.horizon_us)

    slaps = sorted(press for press in box.presses if press.control != GREEN)
    assert [press.control for press in slaps] == [BLUE, RED] * 3
    assert [red.at_us - blue.at_us for blue, red in pairwise(slaps)][::2] == [3] * 3
    assert len(box.presses) == len(slaps) + 1, "the host sees one long bounce, not many presses"
    assert lag_us < 25_000
    assert not any(stats.lost_edges for stats in panel.stats().values())


@pytest.mark.parametrize("model", ["RP2040", "RP2350"])
def test_chatter_is_rationed_shown_as_a_fault_and_forgiven(simulated_box, model):
    box = simulated_box(model=model)
    panel = box.open_source()
    edges = []
    panel.on_edges = edges.extend
    box.chatter(GREEN, every_us=40, for_ms=2_000)
    box.run(ms=2_000)
    assert len(edges) <= 96 + 2_000
    assert box.station._sampler._taken < 0.6 * 50_000, "many never reach the ring"
    assert panel.faults == {GREEN: Fault.CHATTERING}

    box.run(ms=2_000)
    true_us = box.tap(GREEN)
    (press,) = box.run(ms=10)
    assert abs(press.at_us - true_us) < 1_000


def test_rationing_never_stretches_a_spike(any_box):
    """As when a loose lead induces one on its neighbour at each of its own edges."""
    box, edges = any_box, []
    box.open_source().on_edges = edges.extend
    spikes = [us + width for us in range(0, 100_000, 200) for width in (0, 10)]
    box.move(RED, 0, box.pico_us() + 1, spikes)
    box.run(ms=110)
    assert 96 < len(edges) < 220
    assert max(b.at_us - a.at_us for a, b in pairwise(edges) if a.level == 0) <= 11


@pytest.mark.parametrize("short_ms", [0, 50, 100, 150])
def test_a_button_left_idle_for_a_lap_of_the_clock_has_its_whole_ration(simulated_box, short_ms):
    box, edges = simulated_box(), []
    box.open_source().on_edges = edges.extend
    box.tap(RED)
    box.tap(RED, after_us=2**30 + 31_000 - 1000 * short_ms)
    box.run(ms=2**30 // 1000 + 500, step_us=400_000)
    assert (len(box.presses), len(edges)) == (2, 28)


def test_a_very_bouncy_press_keeps_its_first_stamp_and_is_one_press(any_box):
    any_box.open_source()
    any_box.tap(BLUE, bounce=range(0, 10_021, 30))
    any_box.tap(RED, after_us=1_003)
    blue, red = sorted(any_box.run(ms=125))
    assert (blue.control, red.at_us - blue.at_us) == (BLUE, 3)
    assert set(any_box.board.levels().values()) == {1}


def test_an_overrun_of_the_ring_is_owned_up_to_and_the_levels_come_right(any_box):
    box = any_box
    panel = box.open_source()
    box.chatter(GREEN, every_us=1, for_ms=6)
    box.move(RED, 0, box.pico_us() + 100)
    box.hung = True
    box.advance(7_000)
    box.hung = False
    box.run(ms=30)
    assert panel.stats()[RED].lost_edges == 1
    assert box.notices == [OVERRUN]
    assert [pin for pin, level in box.board.levels().items() if not level] == [2]


def test_edges_that_a_long_stall_pushed_out_of_the_backlog_are_owned_up_to(simulated_box):
    box = simulated_box()
    box.open_source()
    box.stall_host(ms=1_100)
    box.chatter(GREEN, every_us=1_000, for_ms=3_000)
    box.tap(RED, after_us=2_900_000)
    box.stall_host(ms=3_100)

    assert RED in [press.control for press in box.run(ms=200)]
    assert (box.notices, box.outages) == ([OVERRUN], [])


def test_the_dma_channel_is_started_again_when_its_count_runs_out(simulated_box):
    box = simulated_box()
    sampler = box.firmware["sampler"]
    sampler.RUN_WORDS = sampler.RING_WORDS
    box.open_source()
    for _ in range(700):
        box.tap(RED, hold_us=8_000)
        box.run(ms=60, step_us=6_000)
    assert len(box.presses) == 700  # of 14 edges each: more than two runs


def test_sequence_numbers_wrap(simulated_box):
    box = simulated_box()
    box.open_source()
    box.run(ms=10)
    box.up.take_all()
    backlog, session = box.station._backlog, box.board._active[1]
    backlog.oldest = backlog.next = box.station._unsent = session._expected = wire.FIELD_MAX - 20
    box.up.spoil = 0.2
    for _ in range(5):
        box.tap(RED)
        box.run(ms=150)
    assert (len(box.presses), backlog.next) == (5, 5 * 14 - 21)
