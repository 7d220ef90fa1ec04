"""What every board must do. Each of `CHECKS` takes a `Bench`; none needs pytest."""

from abc import ABC, abstractmethod
from contextlib import contextmanager

from slaptable.boards.source import BoardSource, pins_of
from slaptable.wiring.model import PI_WIRING, Button, Control
from slaptable.wiring.signals import Clock, Edge

RED, BLUE = Control(0, Button.SLAP), Control(1, Button.SLAP)
ARCADE_BOUNCE = (0, 40, 80, 268, 560, 600, 640)
CHECKS = []


class Bench(ABC):
    """A board with something on the far end of its wires. Subclass it for each board."""

    clock: Clock  # the host's; each subclass gives its own
    wiring = PI_WIRING
    tolerance_us = 0  # how far the gap between two stamps may be from the truth
    offset_us = 0  # how far any stamp may be from the host's clock
    sees_spikes = True  # false if its stamps are too coarse to measure one

    @abstractmethod
    def open(self, pins):
        """A new `Board`, with every button released."""

    @abstractmethod
    def start(self, edges):
        """Begin to play these edges, whose stamps count from about now."""

    @abstractmethod
    def step(self, panel):
        """Let about a millisecond pass."""

    @abstractmethod
    def played(self):
        """The edges last started, with the host's time of each; or None until all are played."""

    @abstractmethod
    def is_lit(self, pin):
        """Whether that lamp's pin is on."""


def check(function):
    CHECKS.append(function)
    return function


@contextmanager
def panel_on(bench):
    panel = BoardSource(bench.open(pins_of(bench.wiring)), bench.wiring, bench.clock)
    try:
        yield panel
    finally:
        panel.close()


def moves(bench, control, *times, at=0, first_level=0):
    pin = bench.wiring.buttons[control]
    return [Edge(10_000 + at + us, pin, (first_level + i) % 2) for i, us in enumerate(times)]


def tap(bench, control, at=0, hold=30_000, bounce=(0,)):
    closing = moves(bench, control, *bounce, at=at)
    return closing + moves(bench, control, *bounce, at=at + hold, first_level=1)


def play(bench, panel, edges):
    """The true edges and what the panel made of them, checking its horizon on the way."""
    bench.start(sorted(edges))
    presses, truth = [], None
    for _ in range(20_000):
        horizon_us = panel.horizon_us
        news = panel.poll()
        assert panel.horizon_us >= horizon_us, "the horizon fell"
        assert all(press.at_us >= horizon_us for press in news), "a press behind the horizon"
        presses += news
        truth = truth or bench.played()
        if truth and panel.horizon_us > truth[-1].at_us + 60_000:
            return truth, presses
        bench.step(panel)
    raise AssertionError("the horizon never passed the last edge")


def downs(presses):
    return sorted(press for press in presses if press.down)


def settle(bench, panel):
    for _ in range(50):
        panel.poll()
        bench.step(panel)


@check
def states_its_dead_heat_and_margin(bench):
    board = bench.open(pins_of(bench.wiring))
    try:
        assert board.name
        assert 0 <= board.dead_heat_us <= 20_000
        assert 0 <= board.margin_us <= 20_000
        assert board.outage is None
        assert board.levels() == dict.fromkeys(bench.wiring.buttons.values(), 1)
    finally:
        board.close()


@check
def hears_every_button_go_down_and_up(bench):
    controls = list(bench.wiring.buttons)
    edges = [e for i, c in enumerate(controls) for e in tap(bench, c, at=i * 25_000)]
    with panel_on(bench) as panel:
        _, presses = play(bench, panel, edges)
    assert [press.control for press in downs(presses)] == controls, presses
    assert [press.control for press in presses if not press.down] == controls, presses


@check
def the_bouncing_switch_beats_the_clean_one_behind_it(bench):
    with panel_on(bench) as panel:
        gap_us = panel.dead_heat_us + 110
        edges = tap(bench, BLUE, bounce=(*ARCADE_BOUNCE, 3_000, 4_000)) + tap(bench, RED, gap_us)
        truth, presses = play(bench, panel, edges)
    blue, red = downs(presses)
    assert (blue.control, red.control) == (BLUE, RED), presses
    red_us = next(edge.at_us for edge in truth if edge.pin != truth[0].pin)
    assert abs((red.at_us - blue.at_us) - (red_us - truth[0].at_us)) <= bench.tolerance_us, presses
    assert abs(blue.at_us - truth[0].at_us) <= bench.tolerance_us + bench.offset_us, presses


@check
def twelve_milliseconds_of_bounce_are_one_press(bench):
    with panel_on(bench) as panel:
        _, presses = play(bench, panel, tap(bench, RED, bounce=(0, 1000, 6000, 7000, 12_000)))
    assert [press.down for press in presses] == [True, False], presses


@check
def a_dropout_and_a_rebound_are_part_of_the_press(bench):
    with panel_on(bench) as panel:
        edges = moves(bench, RED, 0, 9_000, 21_000, 100_000, 145_000, 149_000)
        _, presses = play(bench, panel, edges)
    assert [press.down for press in presses] == [True, False], presses


@check
def a_jolt_from_a_neighbours_slap_is_no_press(bench):
    if not bench.sees_spikes:
        return
    with panel_on(bench) as panel:
        _, presses = play(bench, panel, tap(bench, RED) + tap(bench, BLUE, 2_000, hold=1_000))
    assert [press.control for press in downs(presses)] == [RED], presses


@check
def a_three_millisecond_tap_counts(bench):
    with panel_on(bench) as panel:
        _, presses = play(bench, panel, tap(bench, RED, hold=3_000))
    assert [press.down for press in presses] == [True, False], presses


@check
def each_of_eight_presses_a_second_counts(bench):
    edges = [e for i in range(8) for e in tap(bench, RED, i * 125_000, 60_000, ARCADE_BOUNCE)]
    with panel_on(bench) as panel:
        _, presses = play(bench, panel, edges)
        assert not panel.faults
    assert len(downs(presses)) == 8, presses


@check
def a_spike_is_no_press_and_lends_no_stamp(bench):
    if not bench.sees_spikes:
        return
    with panel_on(bench) as panel:
        truth, presses = play(bench, panel, moves(bench, RED, 0, 60) + tap(bench, RED, at=8_100))
        assert panel.stats()[RED].spikes == 1
    (press,) = downs(presses)
    assert abs(press.at_us - truth[2].at_us) <= bench.tolerance_us + bench.offset_us, presses


@check
def a_button_held_at_the_start_is_no_press(bench):
    board = bench.open(pins_of(bench.wiring))
    try:
        play(bench, BoardSource(board, bench.wiring, bench.clock), moves(bench, RED, 0))
        panel = BoardSource(board, bench.wiring, bench.clock)
        let_go = moves(bench, RED, *ARCADE_BOUNCE, first_level=1)
        truth, presses = play(bench, panel, let_go + tap(bench, RED, at=70_000))
    finally:
        board.close()
    assert [press.down for press in presses] == [True, False], presses
    assert presses[0].at_us > truth[0].at_us + 50_000


@check
def lights_the_lamps_asked_for_and_puts_them_out_on_closing(bench):
    def lit():
        return {control for control, pin in bench.wiring.lamps.items() if bench.is_lit(pin)}

    with panel_on(bench) as panel:
        assert lit() == set()
        for lamps in (set(bench.wiring.lamps), {RED, Control(2, Button.FLIP)}):
            panel.light(lamps)
            settle(bench, panel)
            assert lit() == lamps
    assert lit() == set()
