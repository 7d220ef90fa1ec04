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
from slaptable.wiring.driver import Board, Pins, Reading
from slaptable.wiring.signals import Clock, now_us

RETRY_US = 500_000
LONGEST_NAP_US = 10_000
SLOW_LINK_US = 2_000
RESTART_US = 5_000_000  # time enough for a watchdog reset, and for the port to come back
DIP_US = 500_000  # back sooner than this, it was a reset: nobody replugs a cable so quickly

UNPLUGGED = "The Pico has been unplugged. Plug its USB cable back in."
HUNG = "The Pico has restarted, because its firmware had stopped."
SLOW_LINK = (
    "The Pico's link is slow, so times may be {:.0f} ms out, though races are exact. "
    "Try another USB port."
)
OVERRUN = "The Pico had more edges than it could keep. Look for a loose or noisy button lead."

Connect = Callable[[], tuple[Link, Greeting]]
Job = Callable[[], None]


def in_a_thread(job: Job) -> None:
    threading.Thread(target=job, name="pico-connect", daemon=True).start()


class PicoBoard(Board):
    name = "pico"
    dead_heat_us = 2
    margin_us = 0  # not needed: the Pico reports its own horizon

    def __init__(
        self,
        pins: Pins,
        connect: Connect,
        clock: Clock = now_us,
        background: Callable[[Job], None] = in_a_thread,
    ) -> None:
        """Waits for the first handshake. Later ones, which may be slow, go to `background`."""
        self._pins = pins
        self._connect = connect
        self._clock = clock
        self._background = background
        self._opened: SimpleQueue[tuple[Link, Greeting] | SlaptableError] = SimpleQueue()
        self._retry_us: int | None = None
        self._dropped_us, self._was_silent = 0, False
        self._closed = False
        self._lit = 0
        self._levels: Mapping[int, int] = {}
        self._horizon_us = 0
        self.notices: list[str] = []
        self.outage: str | None = "Waiting for the Pico."

        link, greeting = connect()
        self._boot = greeting.boot
        self._active: tuple[Link, Connection] | None = link, Connection(pins, greeting.boot)
        try:
            while self.outage:
                link.wait(wire.BEAT_US // 2)
                self._exchange(*self._active)
        except BaseException:
            link.close()
            raise

    def levels(self) -> Mapping[int, int]:
        return self._levels

    def read(self) -> Reading:
        if self._active is None:
            self._reconnect()
        else:
            try:
                return self._exchange(*self._active)
            except SlaptableError as trouble:
                self._disconnect(self._active[0], trouble)
        return Reading((), self._horizon_us)

    def wait(self, timeout_us: int) -> None:
        """A short sleep: not every system can wait on a serial port, and the Pico needs polling."""
        nap_us = max(0, min(timeout_us, LONGEST_NAP_US))
        if self._active:
            self._active[0].wait(nap_us)
        else:
            time.sleep(nap_us / 1e6)

    def light(self, pin: int, on: bool) -> None:
        """Goes out with the next `read`, so that lamps set together change together."""
        if pin in self._pins.lamps:
            self._lit = self._lit & ~(1 << pin) | on << pin

    def close(self) -> None:
        self._closed = True
        self._close_unclaimed()
        if self._active:
            (link, connection), self._active = self._active, None
            with suppress(SlaptableError):
                link.write(connection.bytes_to_send(self._clock(), lit=0))
                link.wait(LONGEST_NAP_US)  # closing drops what has not yet left
            link.close()

    def _exchange(self, link: Link, connection: Connection) -> Reading:
        data = link.read()
        now = self._clock()
        reading = connection.receive(data, now)
        # A fresh time, not `now`: the nearer it is to the write, the better the clocks are mapped.
        if lines := connection.bytes_to_send(self._clock(), self._lit):
            link.write(lines)
        if reading is None:
            return Reading((), self._horizon_us)
        if self.outage and connection.clock_error_us > SLOW_LINK_US:
            self.notices.append(SLOW_LINK.format(connection.clock_error_us / 1000))
        self.outage = None
        if reading.lost and OVERRUN not in self.notices:
            self.notices.append(OVERRUN)
        if reading.edges or reading.levels is not None:
            self._levels = connection.levels
        # Capped at `now`: the clock map can run ahead, and host inputs are stamped with `now`.
        self._horizon_us = max(self._horizon_us, min(reading.horizon_us, now))
        return reading._replace(horizon_us=self._horizon_us)

    def _disconnect(self, link: Link, trouble: SlaptableError) -> None:
        self.outage, self._active = str(trouble), None
        self._dropped_us, self._was_silent = self._clock(), self.outage == SILENT

        def close_and_retry() -> None:
            link.close()
            self._try_to_connect()

        self._background(close_and_retry)

    def _reconnect(self) -> None:
        if self._closed:
            return
        if self._retry_us is not None and self._clock() >= self._retry_us:
            self._retry_us = None
            self._background(self._try_to_connect)
        if self._opened.empty():
            return
        match self._opened.get():
            case link, greeting:
                self._note_restart(greeting)
                self._active = link, Connection(self._pins, greeting.boot)
            case trouble:
                if self._clock() - self._dropped_us > RESTART_US:
                    self.outage = UNPLUGGED if isinstance(trouble, AbsentError) else str(trouble)
                self._retry_us = self._clock() + RETRY_US

    def _note_restart(self, greeting: Greeting) -> None:
        """A reset drops USB just as a pulled cable does, so only the Pico's return tells which."""
        if greeting.boot == self._boot:
            return
        self._boot = greeting.boot
        down_us = self._clock() - 1000 * greeting.uptime_ms - self._dropped_us
        if self._was_silent and down_us < RESTART_US:
            self.notices.append(HUNG)
        elif down_us < DIP_US:
            self.notices.append(RESTARTED)

    def _try_to_connect(self) -> None:
        try:
            self._opened.put(self._connect())
        except SlaptableError as trouble:
            self._opened.put(trouble)
        if self._closed:
            self._close_unclaimed()

    def _close_unclaimed(self) -> None:
        with suppress(Empty):
            opened = self._opened.get_nowait()
            if not isinstance(opened, SlaptableError):
                opened[0].close()
