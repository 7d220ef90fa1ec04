"""A box of buttons with a Pico in it, on a fake clock. Subclasses supply the Pico and its cable."""

from bisect import bisect_right
from functools import partial

from slaptable.boards.pico.board import PicoBoard
from slaptable.boards.pico.handshake import find_pico
from slaptable.boards.source import BoardSource, pins_of
from slaptable.wiring.model import PICO_WIRING
from slaptable.wiring.signals import Edge
from tests.support.clock import FakeClock

ARCADE_BOUNCE = (0, 8, 12, 268, 560, 564, 572)


class Box:
    port = "the-port"

    def __init__(self, drift_ppm=0, pico_us=2**30 - 400_000):
        self.clock = FakeClock()
        self.drift_ppm = drift_ppm
        self.wiring = PICO_WIRING
        self.hung = False
        self.plugged = False
        self.is_reading = True  # whether the computer takes what the Pico sends
        self.presses = []
        self.outages = []
        self.notices = []
        self._origins = self.clock(), pico_us
        self._to_come = []  # edges, on the Pico's clock
        self._wires = {}

    def pico_us(self, host_us=None):
        elapsed_us = (self.clock() if host_us is None else host_us) - self._origins[0]
        return self._origins[1] + elapsed_us + elapsed_us * self.drift_ppm // 1_000_000

    def drive(self, edges):
        """Have the wires move at these times of the Pico's."""
        self._to_come = sorted([*self._to_come, *edges])

    def move(self, control, level, pico_us, bounce=(0,)):
        pin = self.wiring.buttons[control]
        self.drive(Edge(pico_us + us, pin, (level + i) % 2) for i, us in enumerate(bounce))

    def tap(self, control, after_us=1_000, hold_us=30_000, bounce=ARCADE_BOUNCE):
        """Returns the host's time of the first edge."""
        self.move(control, 0, self.pico_us() + after_us, bounce)
        self.move(control, 1, self.pico_us() + after_us + hold_us, bounce)
        return self.clock() + after_us * 1_000_000 // (1_000_000 + self.drift_ppm)

    def chatter(self, control, every_us, for_ms, after_us=1):
        """As a loose lead does, and ends open."""
        times = range(0, 1000 * for_ms, every_us)
        self.move(control, 0, self.pico_us() + after_us, bounce=times[: len(times) // 2 * 2])

    def advance(self, us):
        """Let time pass for the Pico while the host sits still."""
        self.clock.advance(us)
        now_us = self.pico_us()
        count = bisect_right(self._to_come, now_us, key=lambda edge: edge.at_us)
        edges, self._to_come[:count] = self._to_come[:count], []
        self._wires.update((edge.pin, edge.level) for edge in edges)
        if self.plugged:
            self._run_pico(now_us, edges)

    def plug_in(self):
        self.plugged, self.hung = True, False
        self._boot()
        now_us = self.pico_us()
        self._run_pico(now_us, [Edge(now_us, pin, level) for pin, level in self._wires.items()])

    def dip_power(self):
        self.unplug()
        self.plug_in()

    def open_board(self, pins, background=lambda job: job()):
        return PicoBoard(
            pins, partial(find_pico, self.port, self.open_link), self.clock, background
        )

    def open_source(self, wiring=PICO_WIRING, **options):
        self.wiring = wiring
        self.board = self.open_board(pins_of(wiring), **options)
        self.panel = BoardSource(self.board, wiring, self.clock)
        self.panel.poll()
        return self.panel

    def poll(self):
        """Poll the panel, holding it to its word about the horizon."""
        horizon_us = self.panel.horizon_us
        presses = self.panel.poll()
        assert horizon_us <= self.panel.horizon_us <= self.clock()
        assert all(press.at_us >= horizon_us for press in presses)
        if outage := self.panel.outage:
            assert self.panel.horizon_us == horizon_us
            if outage not in self.outages:
                self.outages.append(outage)
        self.notices += self.panel.take_notices()
        self.presses += [press for press in presses if press.down]
        return presses

    def run(self, ms, step_us=1_000):
        """Run both ends, and return the presses that came."""
        before, until_us = len(self.presses), self.clock() + 1000 * ms
        while self.clock() < until_us:
            self.advance(step_us)
            self.poll()
        return self.presses[before:]

    def run_until(self, condition, within_ms=10_000, step_us=1_000):
        give_up_us = self.clock() + 1000 * within_ms
        while not condition():
            assert self.clock() < give_up_us, "it never happened"
            self.run(ms=1, step_us=step_us)

    def stall_host(self, ms):
        for _ in range(ms):
            self.advance(1_000)

    def sleep_host(self, seconds):
        """As a laptop sleeps: its clock stands still, and the Pico's runs on."""
        for _ in range(seconds):
            self._origins = self._origins[0], self._origins[1] + 1_000_000
            self.advance(0)

    def close(self):
        if hasattr(self, "panel"):
            self.panel.close()
        self.unplug()
