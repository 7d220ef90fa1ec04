"""The Pico's side of the protocol: it stamps, resends and lights lamps, and decides nothing."""

import os

from machine import WDT, Pin

from slaptable.pico import wire
from slaptable.pico.backlog import Backlog
from slaptable.pico.chip import MODEL, now_us, uptime_ms
from slaptable.pico.console import Inbox, Outbox
from slaptable.pico.inputs import InputPins
from slaptable.pico.sampler import Sampler
from slaptable.pico.wire import since

HOST_GONE_US = 1_000_000
WATCHDOG_MS = 3_000  # shorter than half a lap of the PIO's counter
RING_DELAY_US = 4  # from the sampling of a pin until its word is in the ring, with room to spare


class Station:
    def __init__(self) -> None:
        self._inbox = Inbox()
        self._outbox = Outbox()
        self._sampler = Sampler()
        self._backlog = Backlog()
        self._boot = int.from_bytes(os.urandom(3), "big")
        self._watchdog: WDT | None = None
        self._tag = -1  # no host's
        self._inputs: InputPins | None = None
        self._lamps: list[tuple[int, Pin]] = []
        self._lit = 0
        self._polled_at: int | None = None  # None while there is no host
        self._unsent = 0
        self._beat_at: int | None = None  # None when a beat is due at once

    def step(self) -> None:
        if self._watchdog:
            self._watchdog.feed()
        self._outbox.flush()
        if kind := self._inbox.take():
            self._obey(kind)
        if self._inputs is None:
            return
        now = now_us()
        self._inputs.collect(now, self._backlog)
        if self._polled_at is None:
            return
        if since(now, self._polled_at) > HOST_GONE_US:
            self._polled_at = None  # changes are still kept, for a host that has only stalled
            self._light(0)
        elif not self._outbox.waiting:
            self._report(now)

    def close(self) -> None:
        self._light(0)
        if self._inputs:
            self._inputs.close()

    def _obey(self, kind: str) -> None:
        fields = self._inbox.fields
        tag = fields[0]
        if kind == wire.POLL and tag == self._tag:
            answer = self._outbox.fields
            answer[0] = tag
            answer[1] = fields[1]
            answer[2] = self._polled_at = self._inbox.heard_at
            answer[3] = now_us()
            self._outbox.send(wire.TIME, 4)
            self._light(fields[2])
        elif kind == wire.RESEND and tag == self._tag:
            if since(self._backlog.next, fields[1]) > 0:
                self._unsent = fields[1]
        elif kind == wire.START and fields[1] == self._boot:
            if tag != self._tag:
                self._start(tag, *fields[2:6])
        elif kind in (wire.HELLO, wire.START, wire.POLL):
            self._identify(tag)

    def _identify(self, tag: int) -> None:
        identity = tag, wire.VERSION, self._boot, MODEL, uptime_ms()
        for index, field in enumerate(identity):
            self._outbox.fields[index] = field
        self._outbox.send(wire.IDENTITY, len(identity))

    def _start(self, tag: int, first_pin: int, inputs: int, lamps: int, pull_up: int) -> None:
        usable = first_pin in wire.pins_of(wire.PINS) and not (inputs | lamps) & ~wire.PINS
        if not usable or inputs & lamps:
            return
        self.close()
        for _, lamp in self._lamps:
            lamp.init(Pin.IN, Pin.PULL_DOWN)  # the new wiring may have a button there
        self._lamps = [(pin, Pin(pin, Pin.OUT, value=0)) for pin in wire.pins_of(lamps)]
        self._inputs = InputPins(self._sampler, first_pin, inputs, pull_up)
        self._backlog.clear()
        self._tag, self._unsent, self._polled_at = tag, 0, None
        if self._watchdog is None:  # not sooner: it cannot be stopped, and would cut mpremote off
            self._watchdog = WDT(timeout=WATCHDOG_MS)

    def _report(self, now: int) -> None:
        """One line a step, so that the host is heard and the horizon moves however many wait."""
        backlog, fields = self._backlog, self._outbox.fields
        if self._unsent != backlog.next:
            self._beat_at = None  # another line soon tells the host that the last edge was no spike
        elif self._beat_at is None or (now - self._beat_at) & wire.FIELD_MAX >= wire.BEAT_US:
            self._beat_at = now
        else:
            return
        fields[0] = self._tag
        if since(backlog.oldest, self._unsent) > 0:
            self._unsent = fields[1] = backlog.oldest
            self._outbox.send(wire.GONE, 2)
        else:
            count = backlog.fill(fields, self._unsent, now - RING_DELAY_US)
            self._outbox.send(wire.CHANGES, 3 + 2 * count)
            self._unsent = (self._unsent + count) & wire.FIELD_MAX

    def _light(self, lit: int) -> None:
        if lit != self._lit:
            self._lit = lit
            for pin, lamp in self._lamps:
                lamp.value(lit >> pin & 1)
