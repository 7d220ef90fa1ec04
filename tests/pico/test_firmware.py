import shutil
import subprocess

import pytest

from slaptable.boards.pico.board import OVERRUN
from slaptable.boards.pico.handshake import greet
from slaptable.pico import wire
from slaptable.service.flash import firmware_files
from slaptable.wiring.model import Button, Control
from slaptable.wiring.panel import Fault
from tests.support.board_contract import BLUE, RED
from tests.support.needs import need

GREEN = Control(2, Button.SLAP)


def chatter(box, control, every_us, for_ms):
    edges = range(0, 1000 * for_ms, every_us)
    box.move(control, 0, box.pico_us() + 1, bounce=edges[: len(edges) // 2 * 2])


@pytest.mark.parametrize("path", firmware_files())
def test_it_compiles_with_mpy_cross(tmp_path, path):
    need(shutil.which("mpy-cross"), "mpy-cross on PATH")
    (tmp_path / "module.py").write_bytes(firmware_files()[path])
    subprocess.run(["mpy-cross", "module.py"], cwd=tmp_path, check=True)
    assert (tmp_path / "module.mpy").read_bytes().startswith(b"M")


@pytest.mark.parametrize("model", ["RP2040", "RP2350"])
def test_a_greeting_touches_no_pin_and_leaves_the_watchdog_alone(simulated_box, model):
    box = simulated_box(model=model)
    assert greet(box.open_link(box.port)).chip == model
    assert (box.chip.pulls, box.chip.watchdog_ms) == ({}, None)
    box.open_panel()
    assert box.chip.watchdog_ms == 3_000


def test_it_falls_quiet_and_dark_when_the_host_has_gone(simulated_box):
    box = simulated_box()
    box.open_panel().light({RED, BLUE})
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
    box.down.put(wire.encode(wire.START, 1, boot, *layout, 1))
    box.advance(1_000)
    assert (box.chip.pulls, box.chip.outputs) == ({}, {})


def test_a_new_wiring_lets_go_of_the_old_lamps(simulated_box):
    box = simulated_box()
    box.open_panel().close()
    box.open_board(box.board._pins._replace(lamps=(0,)))
    assert set(box.chip.outputs) == {0}


@pytest.mark.parametrize("every_us", [5, 50, 700])
def test_a_chattering_line_cannot_crowd_out_a_race(any_box, every_us):
    box = any_box
    panel = box.open_panel()
    chatter(box, GREEN, every_us, for_ms=300)
    for turn in range(5):
        box.tap(BLUE, after_us=20_000 + 55_000 * turn, hold_us=3_500)
        box.tap(RED, after_us=20_003 + 55_000 * turn, hold_us=3_500)

    lag_us = 0
    for _ in range(320):
        box.run(ms=1)
        lag_us = max(lag_us, box.clock() - panel.horizon_us)

    slaps = sorted(press for press in box.presses if press.control != GREEN)
    assert [press.control for press in slaps] == [BLUE, RED] * 5
    assert {red.at_us - blue.at_us for blue, red in zip(slaps[::2], slaps[1::2], strict=True)} == {
        3
    }
    assert len(box.presses) == len(slaps) + 1, "the host sees one long bounce, not many presses"
    assert lag_us < 10_000
    assert not any(stats.lost_edges for stats in panel.stats().values())


@pytest.mark.parametrize("model", ["RP2040", "RP2350"])
def test_chatter_is_rationed_shown_as_a_fault_and_forgiven(simulated_box, model):
    box = simulated_box(model=model)
    panel = box.open_panel()
    edges = []
    panel.on_edges = edges.extend
    chatter(box, GREEN, every_us=40, for_ms=2_000)
    box.run(ms=2_000)
    assert len(edges) <= 96 + 2_000
    assert box.station._sampler._taken < 50_000 / 2, "most never reach the ring"
    assert panel.faults == {GREEN: Fault.CHATTERING}

    box.run(ms=2_000)
    true_us = box.tap(GREEN)
    (press,) = box.run(ms=10)
    assert abs(press.at_us - true_us) < 1_000


def test_a_very_bouncy_press_keeps_its_first_stamp_and_is_one_press(any_box):
    any_box.open_panel()
    any_box.tap(BLUE, bounce=range(0, 12_001, 30))
    any_box.tap(RED, after_us=1_003)
    blue, red = sorted(any_box.run(ms=80))
    assert (blue.control, red.at_us - blue.at_us) == (BLUE, 3)
    assert set(any_box.board.levels().values()) == {1}


def test_an_overrun_of_the_ring_is_owned_up_to_and_the_levels_come_right(any_box):
    box = any_box
    panel = box.open_panel()
    chatter(box, GREEN, every_us=1, for_ms=6)
    box.move(RED, 0, box.pico_us() + 100)
    box.advance(7_000)
    box.run(ms=30)
    assert panel.stats()[RED].lost_edges == 1
    assert panel.take_notices() == [OVERRUN]
    assert [pin for pin, level in box.board.levels().items() if not level] == [2]


def test_edges_that_a_long_stall_pushed_out_of_the_backlog_are_owned_up_to(simulated_box):
    box = simulated_box()
    panel = box.open_panel()
    box.stall_host(ms=1_100)
    chatter(box, GREEN, every_us=1_000, for_ms=3_000)
    box.tap(RED, after_us=2_900_000)
    box.stall_host(ms=3_100)

    assert RED in [press.control for press in box.run(ms=200)]
    assert (panel.take_notices(), box.outages) == ([OVERRUN], [])


def test_the_dma_channel_is_started_again_when_its_count_runs_out(simulated_box):
    box = simulated_box()
    sampler = box.firmware["sampler"]
    sampler.RUN_WORDS = sampler.RING_WORDS
    box.open_panel()
    for _ in range(700):
        box.tap(RED, hold_us=8_000)
        box.run(ms=60, step_us=6_000)
    assert len(box.presses) == 700  # of 14 edges each: more than two runs


def test_sequence_numbers_wrap(simulated_box):
    box = simulated_box()
    box.open_panel()
    box.run(ms=10)
    box.up.take_all()
    backlog, session = box.station._backlog, box.board._talk[1]
    backlog.oldest = backlog.next = box.station._unsent = session._expected = wire.FIELD_MAX - 20
    box.up.spoil = 0.2
    for _ in range(5):
        box.tap(RED)
        box.run(ms=150)
    assert (len(box.presses), backlog.next) == (5, 5 * 14 - 21)
