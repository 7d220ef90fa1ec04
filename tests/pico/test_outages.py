import threading
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable.boards.pico.board import HUNG, UNPLUGGED, in_a_thread
from slaptable.boards.pico.connection import RESTARTED, SILENT
from slaptable.boards.pico.link import DROPPED
from slaptable.boards.pico.messages import encode
from slaptable.pico import wire
from tests.pico.rig.simulated import SimulatedBox
from tests.support.board_contract import BLUE, RED


def controls(presses):
    return [press.control for press in sorted(presses)]


def plays_on(box):
    """The outage ends by itself with no press, and the next slap is heard on time."""
    heard = len(box.presses)
    box.run(ms=50)
    box.run_until(lambda: box.panel.outage is None, within_ms=3_000)
    box.run(ms=100)
    assert box.presses[heard:] == []
    true_us = box.tap(BLUE)
    (press,) = box.run(ms=60)
    assert press.control == BLUE
    assert abs(press.at_us - true_us) <= 1_000


def test_a_pulled_cable_is_an_outage_until_it_is_put_back(any_box):
    any_box.open_source().light({RED})
    any_box.unplug()
    any_box.tap(RED, after_us=50_000)

    assert any_box.run(ms=6_000) == []
    assert any_box.outages == [DROPPED, UNPLUGGED]

    any_box.plug_in()
    plays_on(any_box)
    assert any_box.lit() == {any_box.wiring.lamps[RED]}
    assert any_box.notices == []


def test_a_cable_that_is_soon_put_back_is_no_restart(box):
    box.open_source()
    box.unplug()
    box.run(ms=700)
    box.plug_in()
    plays_on(box)
    assert (box.outages, box.notices) == ([DROPPED], [])


def test_a_dip_in_the_power_is_called_a_restart(any_box):
    any_box.open_source()
    any_box.dip_power()
    plays_on(any_box)
    assert (any_box.outages, any_box.notices) == ([DROPPED], [RESTARTED])


def test_if_the_pico_comes_back_without_its_firmware_the_message_says_so(emulated_box):
    box = emulated_box()
    panel = box.open_source()
    box.unplug()
    box.run(ms=10)
    box.plug_in()
    box.load({"main.py": b""})
    box.run_until(lambda: panel.outage not in (DROPPED, UNPLUGGED), step_us=10_000)
    assert "Run `slaptable flash`" in panel.outage


def test_a_restart_that_leaves_the_port_open_is_noticed_by_its_boot_id(box):
    box.open_source()
    box.plug_in()
    plays_on(box)
    assert box.outages == [RESTARTED]


def test_a_silent_pico_is_an_outage_and_what_was_pressed_meanwhile_is_no_slap(box):
    box.open_source()
    box.hung = True
    box.run(ms=450)
    assert box.outages == []
    box.run(ms=100)
    assert box.outages[0] == SILENT

    box.tap(RED)
    box.hung = False
    plays_on(box)


def test_the_watchdog_restarts_firmware_that_has_hung_and_the_table_says_so(any_box):
    box = any_box
    box.open_source()
    box.hung = True
    box.run(ms=2_900, step_us=10_000)
    box.run_until(lambda: not box.hung, within_ms=2_000)
    plays_on(box)
    assert (box.outages, box.notices) == ([SILENT], [HUNG])


def test_a_stray_ctrl_c_puts_the_lamps_out_and_the_watchdog_brings_the_firmware_back(emulated_box):
    box = emulated_box()
    box.open_source().light({RED})
    box.run_until(box.lit, within_ms=10)
    box.board._active[0].write(b"\x03")
    box.run(ms=10)
    assert box.lit() == set()
    box.run(ms=3_500, step_us=5_000)
    plays_on(box)


def test_a_button_held_through_an_outage_is_no_slap_when_it_is_let_go(box):
    panel = box.open_source()
    box.unplug()
    box.move(RED, 0, box.pico_us() + 1_000)
    box.run(ms=100)
    box.plug_in()
    box.run_until(lambda: not panel.outage)
    box.move(RED, 1, box.pico_us() + 100, bounce=(0, 300, 900))
    plays_on(box)


def test_a_press_made_while_the_clocks_are_being_set_is_no_slap(box):
    box.open_source()
    box.dip_power()
    box.tap(RED, after_us=20_000)
    plays_on(box)


def test_half_a_spike_cut_off_by_the_cable_is_no_slap(box):
    box.open_source()
    box.tap(RED, after_us=950, hold_us=100, bounce=(0,))
    assert box.run(ms=1) == []
    box.dip_power()
    plays_on(box)


def test_a_slap_made_just_before_the_cable_is_pulled_counts(box):
    box.open_source()
    box.tap(RED, after_us=100, bounce=(0,))
    box.run(ms=1)
    box.unplug()
    box.run(ms=100)
    assert controls(box.presses) == [RED]


def test_the_horizon_waits_at_a_lost_edge_until_it_is_sent_again(simulated_box):
    box = simulated_box()
    panel = box.open_source()
    box.up.drops = lambda line: line.startswith(b"#C") and line.count(b" ") > 3
    true_us = box.tap(RED)
    box.tap(BLUE, after_us=40_000)

    assert box.run(ms=300) == []
    assert panel.horizon_us <= true_us + 1_000

    box.up.drops = lambda line: False
    assert controls(box.run(ms=30)) == [RED, BLUE]
    assert box.outages == []


def test_a_pico_that_cannot_hear_the_host_is_an_outage_too(simulated_box):
    box = simulated_box()
    box.open_source()
    box.down.drops = lambda line: True
    box.run(ms=1_600)
    assert box.outages[0] == SILENT
    box.down.drops = lambda line: False
    plays_on(box)


def test_a_stalled_host_loses_nothing_and_has_its_lamps_back(box):
    box.open_source().light({RED})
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


def test_a_host_that_stops_reading_does_not_stop_the_loop(emulated_box):
    box = emulated_box()
    box.open_source().light({RED})
    box.run_until(box.lit, within_ms=10)
    box.is_reading = False
    true_us = box.tap(BLUE, after_us=500_000)

    for _ in range(102):
        rests = box.chip.rests
        box.stall_host(ms=10)
        assert box.chip.rests > rests
    assert box.lit() == set()

    box.is_reading = True
    (press,) = box.run(ms=20)
    assert abs(press.at_us - true_us) < 1_000
    assert (box.outages, box.notices) == ([], [])


def test_lines_left_from_the_last_connection_are_passed_over(simulated_box):
    box = simulated_box()
    box.open_source()
    box.tap(RED)
    box.stall_host(ms=50)
    stale = box.up.take_all()
    box.dip_power()
    for _ in range(400):
        box.up.put(stale)
        assert box.run(ms=1) == []
    plays_on(box)
    assert box.outages == [DROPPED]


def test_garbage_in_both_directions_disturbs_nothing(emulated_box):
    box, rng = emulated_box(), Random(7)
    box.open_source()
    for _ in range(5):
        box.pty.say(rng.randbytes(300))
        box.board._active[0].write(rng.randbytes(300).replace(b"\x03", b"") + b"#P 12 3")
        box.tap(RED)
        box.run(ms=125)
    assert (controls(box.presses), box.outages) == ([RED] * 5, [])


fields = st.lists(st.integers(0, 30) | st.integers(0, wire.FIELD_MAX), max_size=6)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from("HSPRICTG"), fields), max_size=8))
def test_sound_lines_that_make_no_sense_crash_neither_end(lines):
    box = SimulatedBox()
    box.open_source()
    tag = box.station._tag
    for from_pico, kind, numbers in lines:
        (box.up if from_pico else box.down).put(encode(kind, tag, *numbers))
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
    panel = box.open_source(background=in_a_thread)
    box.dip_power()

    box.run(ms=2_000)
    assert (panel.outage, len(box.links)) == (DROPPED, 1)

    if closed_meanwhile:
        panel.close()
    (dialling,) = set(threading.enumerate()) - threads
    opens.set()
    dialling.join()
    if not closed_meanwhile:
        plays_on(box)
    assert [link.is_open for link in box.links] == [False, not closed_meanwhile]
