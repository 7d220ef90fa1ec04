"""The firmware run by this Python, behind a cable that delays, drops and damages lines."""

import importlib
import sys
import time
from collections import deque
from random import Random
from types import SimpleNamespace
from unittest import mock

from slaptable.boards.pico.link import DROPPED, AbsentError
from slaptable.errors import SlaptableError
from tests.pico.rig.box import Box
from tests.pico.rig.silicon import Silicon


def load_firmware(chip):
    """A fresh import of the firmware's modules, bound to that chip, by their short names."""
    modules = chip.modules()
    with (
        mock.patch.multiple(time, create=True, **vars(modules.pop("time"))),
        mock.patch.object(sys.implementation, "_machine", f"Pico with {chip.model}", create=True),
        mock.patch.dict(sys.modules, modules),
    ):
        importlib.import_module("slaptable.pico.station")
        firmware = {
            name.rpartition(".")[2]: module
            for name, module in sys.modules.items()
            if name.startswith("slaptable.pico.")
        }
    for module in firmware.values():
        module.ptr8, module.ptr32 = lambda target: target, chip.ptr32
    return firmware


class Wire:
    """One direction of the cable. Lines keep their order."""

    def __init__(self, clock, seed):
        self.rng = Random(seed)
        self.delay_us = lambda: 0
        self.spoil = 0.0  # the share of lines that are lost or damaged
        self.drops = lambda line: False
        self.spoilt = self.bytes_sent = 0
        self._clock = clock
        self._lines = deque()

    def put(self, data):
        for line in data.splitlines(keepends=True):
            self.bytes_sent += len(line)
            if self.spoil and self.rng.random() < self.spoil:
                line = self._spoilt(line)
            if line and not self.drops(line):
                self._lines.append((self._clock() + self.delay_us(), line))

    def ready(self):
        return bool(self._lines) and self._lines[0][0] <= self._clock()

    def take(self):
        return self._lines.popleft()[1]

    def take_all(self):
        data = b""
        while self.ready():
            data += self.take()
        return data

    def _spoilt(self, line):
        self.spoilt += 1
        at = self.rng.randrange(len(line))
        flipped = bytes([line[at] ^ 1 << self.rng.randrange(8)])
        head, tail = line[:at], line[at + 1 :]
        return self.rng.choice([b"", b"", head, tail, head + tail, head + flipped + tail])


class Port:
    """The firmware's `sys.stdin` and `sys.stdout`, and its `select`."""

    POLLIN, POLLOUT = "can_read", "can_write"

    def __init__(self, box):
        self.stdin = self.stdout = self.buffer = self
        self.was_used = False
        self._box = box
        self._unread, self._unsent = deque(), b""

    def poll(self):
        def register(_, event):
            poll.ipoll = lambda _: [event] * getattr(self, event)()

        poll = SimpleNamespace(register=register)
        return poll

    def can_read(self):
        return bool(self._unread) or self._box.down.ready()

    def can_write(self):
        return self._box.is_reading

    def readinto(self, byte):
        if not self._unread:
            self._unread.extend(self._box.down.take())
        byte[0], self.was_used = self._unread.popleft(), True

    def write(self, packet):
        line, end, self._unsent = (self._unsent + packet).rpartition(b"\n")
        self._box.up.put(line.lstrip() + end)
        self.was_used = True


class Link:
    def __init__(self, box):
        self.box, self.port, self.wait = box, box.port, box.advance
        self.is_open = self.is_whole = True

    def read(self):
        self._check()
        return self.box.up.take_all()

    def write(self, data):
        self._check()
        self.box.down.put(data)

    def close(self):
        self.is_open = False

    def _check(self):
        assert self.is_open
        if not self.is_whole:
            raise SlaptableError(DROPPED)


class SimulatedBox(Box):
    def __init__(self, model="RP2040", seed=0, **clocks):
        super().__init__(**clocks)
        self.model = model
        self.up, self.down = Wire(self.clock, seed), Wire(self.clock, seed + 1)
        self.links = []
        self.plug_in()

    def open_link(self, port):
        if not self.plugged:
            raise AbsentError(port)
        self.links.append(Link(self))
        return self.links[-1]

    def lit(self):
        return self.chip.lit()

    def unplug(self):
        self.plugged = False
        for link in self.links:
            link.is_whole = False

    def _boot(self):
        self.chip = Silicon(self.pico_us(), self.model)
        self.firmware = load_firmware(self.chip)
        self._port = self.firmware["console"].sys = self.firmware["console"].select = Port(self)
        self.station = self.firmware["station"].Station()

    def _run_pico(self, now_us, edges):
        self.chip.advance(now_us, edges)
        self._port.was_used = not self.hung
        while self._port.was_used:
            self._port.was_used = False
            self.station.step()
        if self.chip.watchdog_bit():
            self.dip_power()
