"""USB buttons, debounced like any other switches. Each control has a make-believe pin."""

from collections.abc import Mapping, Sequence, Set

from slaptable.boards.debounce import LONG_AGO, SWITCH
from slaptable.boards.source import BoardSource
from slaptable.wiring.driver import Board, Reading
from slaptable.wiring.input_sources import Device, SwitchStats
from slaptable.wiring.model import PI_WIRING, Control, Wiring
from slaptable.wiring.signals import Clock, Edge, Press, now_us
from slaptable.wiring.usb import UsbHub

_SHORTEST_TAP_US = 1_000  # pygame may give a down and an up together, which would pass for a spike
_PINS = PI_WIRING.buttons


class _UsbBoard(Board):
    name = "USB"

    def __init__(self, hub: UsbHub, clock: Clock) -> None:
        self.dead_heat_us, self.margin_us = hub.bus.dead_heat_us, hub.bus.margin_us
        self.notices = []
        self._hub, self._clock = hub, clock
        self._horizon_us = LONG_AGO
        self._pressed_us = dict.fromkeys(_PINS.values(), LONG_AGO)

    def levels(self) -> Mapping[int, int]:
        return dict.fromkeys(_PINS.values(), 1)

    def read(self) -> Reading:
        read_us = self._clock()  # before reading, or a report could slip between
        edges = [self._edge(press) for press in self._hub.read(read_us)]
        margin_us = self.margin_us if self._hub.controls else 0
        self._horizon_us = max(self._horizon_us, read_us - margin_us)
        return Reading(edges, self._horizon_us)

    def take_notices(self) -> list[str]:
        notices, self._hub.notices = self._hub.notices, []
        return notices

    def close(self) -> None:
        self._hub.bus.close()

    def _edge(self, press: Press) -> Edge:
        pin = _PINS[press.control]
        if press.down:
            self._pressed_us[pin] = press.at_us
            return Edge(press.at_us, pin, 0)
        return Edge(max(press.at_us, self._pressed_us[pin] + _SHORTEST_TAP_US), pin, 1)


class UsbSource(BoardSource):
    device = Device.USB
    noise = SWITCH._replace(jolt_us=0)  # in a report, a jolt looks as long as a tap

    def __init__(self, hub: UsbHub, clock: Clock = now_us) -> None:
        places = {
            n: p._replace(slap_lamp=None, flip_lamp=None) for n, p in PI_WIRING.places.items()
        }
        super().__init__(_UsbBoard(hub, clock), Wiring(places, PI_WIRING.menu), clock)
        self._hub = hub
        self.controls: Set[Control] = frozenset()

    def poll(self) -> Sequence[Press]:
        presses = super().poll()
        self.controls = self._hub.controls
        return presses

    def stats(self) -> Mapping[Control, SwitchStats]:
        return {c: stats for c, stats in super().stats().items() if c in self.controls}
