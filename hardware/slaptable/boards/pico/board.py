"""The `pico` board: one connection after another, with an outage between."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue

from slaptable.boards.pico.connection import RESTARTED, SILENT, Connection
from slaptable.boards.pico.handshake import Greeting
from slaptable.boards.pico.link import AbsentError, Link
from slaptable.errors import SlaptableError
from slaptable.pico import wire
from slaptable.wiring.board import Board, Pins, Reading
from slaptable.wiring.signals import Clock, now_us

REDIAL_US = 500_000
LONGEST_NAP_US = 10_000
SLOW_LINK_US = 2_000
RESTART_US = 5_000_000  # time enough for the watchdog to bite, and for the port to come back
DIP_US = 500_000  # no hand puts a cable back as soon as this

UNPLUGGED = "The Pico has been unplugged. Plug its USB cable back in."
HUNG = "The Pico has restarted, because its firmware had stopped."
SLOW_LINK = (
    "The Pico's link is slow, so times may be {:.0f} ms out, though races are exact. "
    "Try another USB port."
)
OVERRUN = "The Pico had more edges than it could keep. Look for a loose or noisy button lead."

Dial = Callable[[], tuple[Link, Greeting]]
Job = Callable[[], None]


def in_a_thread(job: Job) -> None:
    threading.Thread(target=job, name="pico-dial", daemon=True).start()


class PicoBoard(Board):
    name = "pico"
    dead_heat_us = 2
    margin_us = 0  # none is guessed at: the horizon waits for an edge however late it is

    def __init__(
        self,
        pins: Pins,
        dial: Dial,
        clock: Clock = now_us,
        background: Callable[[Job], None] = in_a_thread,
    ) -> None:
        """Waits for the first handshake. Later ones, which may be slow, go to `background`."""
        self._pins = pins
        self._dial = dial
        self._clock = clock
        self._background = background
        self._dialled: SimpleQueue[tuple[Link, Greeting] | SlaptableError] = SimpleQueue()
        self._redial_at: int | None = None
        self._hung_up_at, self._was_silent = 0, False
        self._closed = False
        self._lit = 0
        self._levels: Mapping[int, int] = {}
        self._horizon_us = 0
        self.notices: list[str] = []
        self.outage: str | None = "Waiting for the Pico."

        link, greeting = dial()
        self._boot = greeting.boot
        self._talk: tuple[Link, Connection] | None = link, Connection(pins, greeting.boot)
        try:
            while self.outage:
                link.wait(wire.BEAT_US // 2)
                self._converse(*self._talk)
        except BaseException:
            link.close()
            raise

    def levels(self) -> Mapping[int, int]:
        return self._levels

    def read(self) -> Reading:
        if self._talk is None:
            self._reconnect()
        else:
            try:
                return self._converse(*self._talk)
            except SlaptableError as trouble:
                self._hang_up(self._talk[0], trouble)
        return Reading((), self._horizon_us)

    def wait(self, timeout_us: int) -> None:
        """Only naps: not every system can wait on a serial port, and the Pico must be polled."""
        nap_us = max(0, min(timeout_us, LONGEST_NAP_US))
        if self._talk:
            self._talk[0].wait(nap_us)
        else:
            time.sleep(nap_us / 1e6)

    def light(self, pin: int, on: bool) -> None:
        """Goes out with the next `read`, so that lamps set together change together."""
        if pin in self._pins.lamps:
            self._lit = self._lit & ~(1 << pin) | on << pin

    def close(self) -> None:
        self._closed = True
        self._close_unclaimed()
        if self._talk:
            (link, connection), self._talk = self._talk, None
            with suppress(SlaptableError):
                link.write(connection.speak(self._clock(), lit=0))
                link.wait(LONGEST_NAP_US)  # closing drops what has not yet left
            link.close()

    def _converse(self, link: Link, connection: Connection) -> Reading:
        data = link.read()
        now = self._clock()
        reading = connection.hear(data, now)
        # A fresh time, not `now`: the nearer it is to the write, the better the clocks are mapped.
        if lines := connection.speak(self._clock(), self._lit):
            link.write(lines)
        if reading is None:
            return Reading((), self._horizon_us)
        if self.outage and connection.doubt_us > SLOW_LINK_US:
            self.notices.append(SLOW_LINK.format(connection.doubt_us / 1000))
        self.outage = None
        if reading.lost and OVERRUN not in self.notices:
            self.notices.append(OVERRUN)
        if reading.edges or reading.levels is not None:
            self._levels = connection.levels
        # The map can be a little ahead, and the table stamps inputs of its own with `now`.
        self._horizon_us = max(self._horizon_us, min(reading.horizon_us, now))
        return reading._replace(horizon_us=self._horizon_us)

    def _hang_up(self, link: Link, trouble: SlaptableError) -> None:
        self.outage, self._talk = str(trouble), None
        self._hung_up_at, self._was_silent = self._clock(), self.outage == SILENT

        def close_and_redial() -> None:
            link.close()
            self._redial()

        self._background(close_and_redial)

    def _reconnect(self) -> None:
        if self._closed:
            return
        if self._redial_at is not None and self._clock() >= self._redial_at:
            self._redial_at = None
            self._background(self._redial)
        if self._dialled.empty():
            return
        match self._dialled.get():
            case link, greeting:
                self._note_restart(greeting)
                self._talk = link, Connection(self._pins, greeting.boot)
            case trouble:
                if self._clock() - self._hung_up_at > RESTART_US:
                    self.outage = UNPLUGGED if isinstance(trouble, AbsentError) else str(trouble)
                self._redial_at = self._clock() + REDIAL_US

    def _note_restart(self, greeting: Greeting) -> None:
        """A reset drops USB just as a pulled cable does, so only the Pico's return tells which."""
        if greeting.boot == self._boot:
            return
        self._boot = greeting.boot
        down_us = self._clock() - 1000 * greeting.uptime_ms - self._hung_up_at
        if self._was_silent and down_us < RESTART_US:
            self.notices.append(HUNG)
        elif down_us < DIP_US:
            self.notices.append(RESTARTED)

    def _redial(self) -> None:
        try:
            self._dialled.put(self._dial())
        except SlaptableError as trouble:
            self._dialled.put(trouble)
        if self._closed:
            self._close_unclaimed()

    def _close_unclaimed(self) -> None:
        with suppress(Empty):
            dialled = self._dialled.get_nowait()
            if not isinstance(dialled, SlaptableError):
                dialled[0].close()
