import threading
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable.boards.pico.board import in_a_thread
from slaptable.boards.pico.link import UNPLUGGED
from slaptable.boards.pico.session import RESTARTED, SILENT
from slaptable.pico import wire
from tests.pico.rig.simulated import SimulatedBox
from tests.support.board_contract import BLUE, RED


def controls(presses):
    return [press.control for press in sorted(presses)]


def plays_on(box):
    """The outage ends by itself with no press, and the next slap is heard on time."""
    assert box.run(ms=1_000, step_us=2_000) == []
    assert box.panel.outage is None
    true_us = box.tap(BLUE)
    (press,) = box.run(ms=60)
    assert press.control == BLUE
    assert abs(press.at_us - true_us) <= 1_000


def test_a_pulled_cable_is_an_outage_until_it_is_put_back(any_box):
    any_box.open_panel().light({RED})
    any_box.unplug()
    any_box.tap(RED, after_us=50_000)

    assert any_box.run(ms=2_000) == []
    assert any_box.outages == [UNPLUGGED]

    any_box.plug_in()
    plays_on(any_box)
    assert any_box.lit() == {any_box.wiring.lamps[RED]}


def test_if_the_pico_comes_back_without_its_firmware_the_message_says_so(pty_box):
    box = pty_box()
    panel = box.open_panel()
    (box.flash / "main.py").unlink()
    box.replug()
    box.run_until(lambda: panel.outage not in (None, UNPLUGGED))
    assert "Run `slaptable flash`" in panel.outage


def test_a_restart_is_noticed_by_its_boot_id(any_box):
    any_box.open_panel()
    any_box.restart()
    plays_on(any_box)
    assert any_box.outages == [RESTARTED]


def test_a_silent_pico_is_an_outage_and_what_was_pressed_meanwhile_is_no_slap(any_box):
    any_box.open_panel()
    any_box.hung = True
    any_box.run(ms=450)
    assert any_box.outages == []
    any_box.run(ms=100)
    assert any_box.outages[0] == SILENT

    any_box.tap(RED)
    any_box.hung = False
    plays_on(any_box)


def test_the_watchdog_restarts_firmware_that_has_hung(simulated_box):
    box = simulated_box()
    box.open_panel()
    box.hung = True
    box.run(ms=3_500)
    assert not box.hung
    plays_on(box)


def test_a_stray_ctrl_c_puts_the_lamps_out_and_the_watchdog_brings_the_firmware_back(pty_box):
    box = pty_box()
    box.open_panel().light({RED})
    assert box.run(ms=10) == []
    box.board._talk[0].write(b"\x03")
    box.run(ms=10)
    assert box.lit() == set()
    box.run(ms=3_500, step_us=5_000)
    plays_on(box)


def test_a_button_held_through_an_outage_is_no_slap_when_it_is_let_go(any_box):
    panel = any_box.open_panel()
    any_box.unplug()
    any_box.move(RED, 0, any_box.pico_us() + 1_000)
    any_box.run(ms=100)
    any_box.plug_in()
    any_box.run_until(lambda: not panel.outage)
    any_box.move(RED, 1, any_box.pico_us() + 100, bounce=(0, 300, 900))
    plays_on(any_box)


def test_a_press_made_while_the_clocks_are_being_set_is_no_slap(any_box):
    any_box.open_panel()
    any_box.replug()
    any_box.tap(RED, after_us=100_000)
    plays_on(any_box)


def test_half_a_spike_cut_off_by_the_cable_is_no_slap(any_box):
    any_box.open_panel()
    any_box.tap(RED, after_us=950, hold_us=100, bounce=(0,))
    assert any_box.run(ms=1) == []
    any_box.replug()
    plays_on(any_box)


def test_a_slap_made_just_before_the_cable_is_pulled_counts(any_box):
    any_box.open_panel()
    any_box.tap(RED, after_us=100, bounce=(0,))
    any_box.run(ms=1)
    any_box.unplug()
    any_box.run(ms=100)
    assert controls(any_box.presses) == [RED]


def test_the_horizon_waits_at_a_lost_edge_until_it_is_sent_again(simulated_box):
    box = simulated_box()
    panel = box.open_panel()
    box.up.drops = lambda line: line.startswith(b"#C")
    true_us = box.tap(RED)
    box.tap(BLUE, after_us=40_000)

    assert box.run(ms=300) == []
    assert panel.horizon_us <= true_us + 1_000

    box.up.drops = lambda line: False
    assert controls(box.run(ms=30)) == [RED, BLUE]
    assert box.outages == []


def test_a_pico_that_cannot_hear_the_host_is_an_outage_too(simulated_box):
    box = simulated_box()
    box.open_panel()
    box.down.drops = lambda line: True
    box.run(ms=1_600)
    assert box.outages[0] == SILENT
    box.down.drops = lambda line: False
    plays_on(box)


def test_a_stalled_host_loses_nothing_and_has_its_lamps_back(any_box):
    box = any_box
    box.open_panel().light({RED})
    box.run(ms=10)
    true_us = box.tap(BLUE, after_us=2_000_000)
    box.tap(RED, after_us=2_000_010)

    box.stall_host(ms=900)
    assert box.lit()
    box.stall_host(ms=2_100)
    assert not box.lit()

    blue, red = sorted(box.run(ms=20))
    assert (blue.control, red.at_us - blue.at_us) == (BLUE, 10)
    assert abs(blue.at_us - true_us) < 1_000
    assert box.lit()
    assert box.outages == []


def test_a_full_transmit_buffer_delays_edges_and_loses_none(simulated_box):
    box = simulated_box()
    box.open_panel()
    box.buffer_full = True
    box.tap(RED)
    assert box.run(ms=200) == []
    box.buffer_full = False
    assert controls(box.run(ms=5)) == [RED]


def test_lines_left_from_the_last_connection_are_passed_over(simulated_box):
    box = simulated_box()
    box.open_panel()
    box.tap(RED)
    box.stall_host(ms=50)
    stale = box.up.take_all()
    box.replug()
    for _ in range(400):
        box.up.put(stale)
        assert box.run(ms=1) == []
    plays_on(box)
    assert box.outages == [UNPLUGGED]


def test_garbage_in_both_directions_disturbs_nothing(pty_box):
    box, rng = pty_box(), Random(7)
    box.open_panel()
    for _ in range(20):
        box.pty.say(rng.randbytes(300))
        box.board._talk[0].write(rng.randbytes(300).replace(b"\x03", b"") + b"#P 12 3")
        box.tap(RED, hold_us=5_000)
        box.run(ms=60)
    assert (controls(box.presses), box.outages) == ([RED] * 20, [])


fields = st.lists(st.integers(0, 30) | st.integers(0, wire.FIELD_MAX), max_size=6)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from("HSPRICBTG"), fields), max_size=8))
def test_sound_lines_that_make_no_sense_crash_neither_end(lines):
    box = SimulatedBox()
    box.open_panel()
    tag = box.station._tag
    for from_pico, kind, numbers in lines:
        (box.up if from_pico else box.down).put(wire.encode(kind, tag, *numbers))
        box.advance(1_000)
        horizon_us = box.panel.horizon_us
        box.panel.poll()
        assert horizon_us <= box.panel.horizon_us <= box.clock()
    box.close()


@pytest.mark.parametrize("closed_meanwhile", [False, True])
def test_reading_never_waits_for_a_port_that_is_slow_to_open(simulated_box, closed_meanwhile):
    box, opens, threads = simulated_box(), threading.Event(), set(threading.enumerate())
    open_link = box.open_link
    box.open_link = lambda port: (not box.links or opens.wait(30)) and open_link(port)
    panel = box.open_panel(background=in_a_thread)
    box.replug()

    box.run(ms=2_000)
    assert (panel.outage, len(box.links)) == (UNPLUGGED, 1)

    if closed_meanwhile:
        panel.close()
    (dialling,) = set(threading.enumerate()) - threads
    opens.set()
    dialling.join()
    if not closed_meanwhile:
        plays_on(box)
    assert [link.is_open for link in box.links] == [False, not closed_meanwhile]
