"""Checks that need a real kernel. Each takes a `KernelBench`, and runs in the guest."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.races.game import double_lying
from benchmarks.races.schedule import plan_of
from slaptable.boards import chip
from slaptable.boards.open import open_probe, open_source
from slaptable.boards.source import BoardSource, pins_of
from slaptable.errors import SlaptableError
from slaptable.session.live_game import LiveGame
from slaptable.system.loopback import Loopback
from slaptable.table.events import Judged, Shown
from slaptable.table.files.game_file import parse_game
from slaptable.table.players.factory import PlayerFactory
from slaptable.wiring.model import PI_WIRING, Button, Control, PlacePins, Rail, Wiring
from slaptable.wiring.signals import Edge, now_us
from tests.rig.bench import inject, level_of, pull
from tests.support.board_contract import BLUE, CHECKS, RED, downs, moves, panel_on, play, tap
from tests.support.device_tree import PI_4, write_tree

SLAPTABLE = str(Path(sys.executable).with_name("slaptable"))
GREEN = Control(2, Button.SLAP)
ON = {"gpiod": list(CHECKS), "lgpio": list(CHECKS), "rpi-lgpio": list(CHECKS)}


def on(*boards):
    def add(check):
        for board in boards:
            ON[board].append(check)
        return check

    return add


def refusal(action, *args):
    try:
        action(*args).close()
    except SlaptableError as error:
        return str(error)
    raise AssertionError("it was not refused")


@contextmanager
def held_by(consumer, pin):
    import gpiod

    with gpiod.request_lines("/dev/gpiochip0", {pin: None}, consumer):
        yield


@contextmanager
def listening(*options):
    command = [SLAPTABLE, "buttons", "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert json.loads(process.stdout.readline()) == {"ready": True}
            yield process
        finally:
            process.kill()


@on(*ON)
def a_buttons_pin_held_by_another_program_is_an_error_that_names_it(bench):
    with held_by("fan-control", 23):
        message = refusal(open_source, bench.choice, PI_WIRING)
    assert 'GPIO23 is held by "fan-control"' in message, message
    assert f"process {os.getpid()}" in message, message


@on(*ON)
def a_lamps_pin_held_by_another_program_is_a_notice(bench):
    with held_by("spi0 CS0", 8), panel_on(bench) as panel:
        panel.light(set(PI_WIRING.lamps))
        assert bench.is_lit(12)
        (notice,) = panel.take_notices()
        assert "GPIO8" in notice
        assert "spi0 CS0" in notice
        assert len(downs(play(bench, panel, tap(bench, RED))[1])) == 1


@on(*ON)
def no_permission_is_an_error_with_the_mend(bench):
    os.seteuid(65534)
    try:
        message = refusal(open_source, bench.choice, PI_WIRING)
    finally:
        os.seteuid(0)
    assert "No permission to open /dev/gpiochip0" in message, message
    assert "usermod -aG gpio" in message


@on(*ON)
def buttons_may_close_to_the_supply(bench):
    bench.wiring = Wiring({0: PlacePins(22), 1: PlacePins(23)}, closes_to=Rail.SUPPLY)
    with panel_on(bench) as panel:
        assert (level_of(22), level_of(23)) == (0, 0)
        _, presses = play(bench, panel, moves(bench, BLUE, 0, 30_000, first_level=1))
    assert [(press.control, press.down) for press in presses] == [(BLUE, True), (BLUE, False)]


@on(*ON)
def the_wall_clock_may_jump_in_mid_race(bench):
    def jump():
        time.clock_settime(time.CLOCK_REALTIME, time.time() - 86_400)

    with panel_on(bench) as panel:
        wall = time.time()
        threading.Timer(0.06, jump).start()
        truth, presses = play(bench, panel, tap(bench, BLUE) + tap(bench, RED, at=120_000))
    assert time.time() < wall
    blue, red = downs(presses)
    assert (blue.control, red.control) == (BLUE, RED)
    assert abs(red.at_us - truth[2].at_us) <= bench.tolerance_us


@on("gpiod", "lgpio")
def spikes_on_the_neighbours_of_a_pressed_pin_are_no_presses(bench):
    real = tap(bench, BLUE, bounce=(0, 400, 1_500, 3_000, 4_200))
    echoes = [
        Edge(edge.at_us + us, pin, level)
        for edge in real
        for pin in (22, 24)
        for us, level in ((10, 0), (50, 1))
    ]
    with panel_on(bench) as panel:
        _, presses = play(bench, panel, real + echoes)
    assert [press.control for press in downs(presses)] == [BLUE], presses


@on("lgpio", "rpi-lgpio")
def an_error_in_a_callback_does_not_end_the_drivers_thread(bench):
    board = bench.open(pins_of(PI_WIRING))
    with closing(BoardSource(board, PI_WIRING)) as panel:
        with patch.object(board, "_stamp", side_effect=ValueError("no ticks")):
            assert play(bench, panel, tap(bench, RED))[1] == []
        assert len(downs(play(bench, panel, tap(bench, RED))[1])) == 1
        (notice,) = panel.take_notices()
    assert "no ticks" in notice


@on("gpiod", "lgpio")
def a_probe_listens_on_every_free_pin(bench):
    with held_by("w1", 4), closing(open_probe(bench.choice)) as probe:
        inject([Edge(pin * 10_000, pin, 0) for pin in (3, 4, 14, 19)])
        contacts = []
        for _ in range(50):
            contacts += probe.poll()
            time.sleep(0.001)
        assert [contact.pin for contact in contacts] == [19]
        assert probe.closed == {19}


@on("gpiod", "lgpio")
def the_pins_of_a_bus_that_is_switched_on_are_left_alone(bench):
    tree = write_tree(Path(tempfile.mkdtemp()), PI_4, switched_on=["i2s", "spi0"])
    with patch.object(chip, "DEVICE_TREE", tree):
        with closing(open_probe(bench.choice)):
            pulled_up = [pin for pin in (2, 9, 17, 18, 19, 20, 21, 22) if level_of(pin)]
        with panel_on(bench) as panel:
            notices = panel.take_notices()
        message = refusal(open_source, bench.choice, Wiring({0: PlacePins(18), 1: PlacePins(23)}))
    assert pulled_up == [2, 17, 22], pulled_up
    assert ["held by SPI" in notice for notice in notices] == [True] * 3, notices
    assert "GPIO18 is held by I2S sound" in message, message


@on("gpiod")
def lamps_are_out_before_their_pins_are_given_back(bench):
    """The simulated chip resets a released pin, which a Pi does not."""
    import gpiod

    levels, release = {}, gpiod.LineRequest.release

    def noting(request):
        levels.update({pin: level_of(pin) for pin in request.offsets})
        release(request)

    with patch.object(gpiod.LineRequest, "release", noting), panel_on(bench) as panel:
        panel.light(set(PI_WIRING.lamps))
    assert [levels[pin] for pin in PI_WIRING.lamps.values()] == [0] * 8


@on("gpiod")
def an_overflowing_buffer_keeps_the_order_of_a_race(bench):
    flood = moves(bench, GREEN, *range(0, 150_000, 100))
    with panel_on(bench) as panel:
        panel.poll()
        inject(moves(bench, BLUE, 0, 40, 300) + flood + moves(bench, RED, 140_000))
        _, presses = play(bench, panel, moves(bench, BLUE, 0, first_level=1))
        assert [p.control for p in downs(presses) if p.control != GREEN] == [BLUE, RED], presses
        assert sum(stats.lost_edges for stats in panel.stats().values()) == 1504 - 1024
        assert "were lost" in panel.take_notices()[0]


@contextmanager
def freezer():
    """Gives a function that stops this process for a second, in which some edges are played."""
    script = """echo; read -r plan
        kill -STOP $PPID; printf "$plan" | inject >/dev/null; kill -CONT $PPID"""
    pipe = subprocess.PIPE
    with subprocess.Popen(["sh", "-c", script], stdin=pipe, stdout=pipe, text=True) as shell:
        shell.stdout.readline()  # emulated time leaps while the shell loads
        unwired = Edge(1_000_000, 19, 0)
        yield lambda edges: shell.communicate(
            plan_of([*sorted(edges), unwired]).replace("\n", r"\n")
        )


def run_game(game, panel, for_us):
    events, end_us = [], now_us() + for_us
    while now_us() < end_us:
        for press in sorted(panel.poll(), key=lambda press: press.at_us):
            game.press(press)
        game.advance(panel.horizon_us)
        if game.turn_card_over(now_us()):
            game.shown(now_us())
        events += game.take_events()
        panel.wait(1_000)
    return events


@on("gpiod")
def a_process_frozen_in_mid_race_gives_the_same_verdict(bench):
    def race(blue_us):
        with freezer() as freeze_for_a_second, panel_on(bench) as panel:
            panel.poll()
            game = double_lying(panel.dead_heat_us, panel.horizon_us, 0, ("human", "human", "600"))
            blue = tap(bench, BLUE, at=blue_us, bounce=(0, 20, 3_000))
            freeze_for_a_second(blue + tap(bench, RED, at=blue_us + 150))
            return [event for event in run_game(game, panel, 20_000) if isinstance(event, Judged)]

    race(0)  # emulated time leaps whenever a file is first read from the host
    for blue_us, order in ((200_000, [1, 0, 2]), (700_000, [2, 1, 0])):
        slaps = race(blue_us)
        assert [slap.seat for slap in slaps] == order, slaps
        assert [slap.verdict for slap in slaps] == ["won", "late", "late"], slaps


@on("gpiod")
def no_computer_slaps_a_card_that_a_frozen_process_has_not_shown(bench):
    saved = parse_game(
        b'{"slaptable": 1, "first": 1, "seats": [{"stack": ["9C", "2C"]},'
        b' {"stack": ["9H", "3C"], "player": "300"}]}\n'
        b'{"at_us": 0, "input": "flip", "seat": 1}\n{"at_us": 1, "input": "shown"}\n',
        "a game",
    )
    with freezer() as freeze_for_a_second, panel_on(bench) as panel:
        game = LiveGame(saved, PlayerFactory(saved.deal, Random(0)), lambda line: None)
        game.resume(now_us())
        inject(tap(bench, Control(0, Button.FLIP)))
        run_game(game, panel, 10_000)
        assert game.visible.face_down
        freeze_for_a_second([])
        events = run_game(game, panel, 400_000)
    shown, slap = (event for event in events if isinstance(event, Shown | Judged))
    assert shown.at_us > 1_000_000
    assert (slap.verdict, slap.at_us) == ("won", shown.at_us + 300_000)


@on("gpiod")
def a_recording_replays_as_it_was_heard_and_a_second_copy_is_told_of_the_first(bench):
    path = Path(tempfile.mkdtemp(), "edges.csv")
    with listening("--board", "gpiod", "--record", str(path)) as process:
        message = refusal(open_source, bench.choice, PI_WIRING)
        assert "sudo systemctl stop slaptable" in message, message
        inject(tap(bench, BLUE, bounce=(0, 20, 3_000)) + moves(bench, RED, 150))
        heard = [process.stdout.readline() for _ in range(2)]
        time.sleep(0.1)
        assert (bench.is_lit(12), bench.is_lit(13)) == (True, False)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 0
    assert [json.loads(line)["seat"] for line in heard] == [1, 0]
    with listening("--edges", str(path)) as process:
        assert process.stdout.readlines() == heard


@contextmanager
def jumpers(wires):
    """The simulated chip cannot join two pins, so copy each output's real level to its input."""
    from slaptable.boards.gpiod_board import Switches

    set_output = Switches.set

    def set_and_copy(switches, pin, closed):
        set_output(switches, pin, closed)
        pull(pin, 1)  # the wire's pull-up, which shows only if the output is not driving
        pull(wires[pin], level_of(pin))

    with patch.object(Switches, "set", set_and_copy):
        yield


@on("gpiod", "lgpio")
def the_loopback_races_a_box_against_itself(bench):
    with jumpers({20: 22, 21: 23}), closing(Loopback(bench.choice, PI_WIRING)) as box:
        assert "GPIO20 to GPIO22 and GPIO21 to GPIO23" in box.instructions
        report = box.run(4, until=lambda: False)
    assert [tally.races for tally in report.tallies] == [4, 4, 4]
    assert report.errors == 0, report
    assert len(report.delays_us) == 24
    assert 0 <= report.as_json()["stamp_delay_us"]["least"] <= max(report.writes_us)


@on("gpiod")
def the_loopback_names_a_jumper_that_is_on_the_wrong_pin(bench):
    with jumpers({20: 22, 21: 24}), closing(Loopback(bench.choice, PI_WIRING)) as box:
        message = refusal(box.run, 4, lambda: False)
    assert "Join GPIO21 to GPIO23" in message, message
