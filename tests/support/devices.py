"""USB devices and phones on a fake clock."""

from heapq import heappop, heappush
from itertools import count
from random import Random

import msgspec

from slaptable.boards.phones.server import PING_S
from slaptable.wiring.phones import FromPhone, Heard
from slaptable.wiring.usb import UsbChange


class FakeBus:
    dead_heat_us = margin_us = 1_000

    def __init__(self, clock, devices=()):
        self.devices, self._clock, self._changes = list(devices), clock, []

    def plug(self, device):
        self.devices = [*self.devices, device]

    def unplug(self, device):
        self.devices = [other for other in self.devices if other != device]

    def report(self, device, *buttons, down=True):
        if device in self.devices:
            self._changes += [UsbChange(self._clock(), device, b, down) for b in buttons]

    def read(self):
        changes, self._changes = self._changes, []
        return changes

    def close(self):
        pass


class FakeNetwork:
    """A `PhoneLink`. As over TCP, no message overtakes another."""

    address = "http://192.168.1.20:40000/0123456789abcdefghijkl"

    def __init__(self, clock):
        self.clock, self.phones, self.is_closed = clock, {}, False
        self.numbers, self._due, self._heard = count(), [], []
        self.now_us = clock()
        self._ping()

    def at(self, at_us, act):
        heappush(self._due, (at_us, next(self.numbers), act))

    def take(self):
        while self._due and self._due[0][0] <= self.clock():
            self.now_us, _, act = heappop(self._due)
            act()
        self.now_us, heard, self._heard = self.clock(), self._heard, []
        return heard

    def arrive(self, connection, message):
        self._heard.append(Heard(self.now_us, connection, message))

    def send(self, connection, message):
        if phone := self.phones.get(connection):
            message = msgspec.to_builtins(message)
            self.at(phone.arrival_us("down"), lambda: phone.hear(connection, message))

    def hang_up(self, connection):
        self.phones.pop(connection, None)

    def close(self):
        self.is_closed = True

    def _ping(self):
        for connection in self.phones:
            self.send(connection, {"ping": self.now_us})
        self.at(self.now_us + round(PING_S * 1e6), self._ping)


class FakePhone:
    """Does as the page does, on a clock of its own that runs 80 parts in a million fast."""

    def __init__(self, network, delay_ms=5, jitter_ms=0, seed=0):
        self.network, self.delay_ms, self.jitter_ms = network, delay_ms, jitter_ms
        self.token, self.view, self.lit, self.is_asleep = "", {}, [], False
        self.connection, self._rng = None, Random(seed)
        self.load()
        self._beat()

    def load(self):
        self.drop()
        self.connection, self._loaded_us = next(self.network.numbers), self.network.now_us
        self._last_us = {"up": 0, "down": 0}
        self.network.phones[self.connection] = self
        self.send("hello", token=self.token)

    def drop(self):
        if self.network.phones.pop(self.connection, None):
            self.network.arrive(self.connection, None)

    def sleep(self):
        self.is_asleep, self._slept_us = True, self.network.now_us

    def wake(self):
        self.is_asleep = False
        self._loaded_us += self.network.now_us - self._slept_us  # its clock stood still

    def ms(self, at_us):
        return round((at_us - self._loaded_us) * 1.00008 / 1000, 1)

    def arrival_us(self, way):
        delay_ms = self.delay_ms + self._rng.uniform(-self.jitter_ms, self.jitter_ms)
        self._last_us[way] = max(self._last_us[way], self.network.now_us + round(1000 * delay_ms))
        return self._last_us[way]

    def send(self, kind, **fields):
        """Returns when it will arrive."""
        connection, message = self.connection, msgspec.convert({"type": kind, **fields}, FromPhone)
        if connection in self.network.phones and not self.is_asleep:
            self.network.at(
                at_us := self.arrival_us("up"), lambda: self.network.arrive(connection, message)
            )
            return at_us
        return None

    def touch(self, button, down=True, ago_us=0):
        at = self.ms(max(self.network.now_us - ago_us, self._loaded_us))
        return self.send("finger", button=button, down=down, at=at)

    def hear(self, connection, message):
        if connection == self.connection and not self.is_asleep:
            if ping := message.pop("ping", None):
                self.send("beat", now=self.ms(self.network.now_us), echo=ping)
            vars(self).update(message)

    def _beat(self):
        if self.view.get("own"):
            self.send("beat", now=self.ms(self.network.now_us))
        self.network.at(self.network.now_us + 40_000, self._beat)
