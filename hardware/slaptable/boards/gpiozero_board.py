"""Buttons and lamps through gpiozero, on whichever pin factory it is given."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from slaptable.errors import SlaptableError
from slaptable.wiring.driver import Board, Pins, Reading
from slaptable.wiring.model import Rail
from slaptable.wiring.signals import Clock, Edge, now_us


class Traits(NamedTuple):
    """How a pin factory stamps edges, and how accurately."""

    name: str
    dead_heat_us: int
    margin_us: int
    stamp: Callable[[float], int]  # from the ticks that it passes to a callback


class GpiozeroBoard(Board):
    """Uses bare pins: `Button` passes no stamp, and its debouncing favours the cleaner switch."""

    def __init__(self, factory: Any, traits: Traits, pins: Pins, clock: Clock = now_us) -> None:
        self.name, self.dead_heat_us, self.margin_us, self._stamp = traits
        self.notices: list[str] = []
        self._factory = factory
        self._clock = clock
        self._edges: deque[Edge] = deque()
        self._failures: deque[tuple[int, Exception]] = deque()
        self._has_failed = False
        self._news = threading.Event()
        self._read_us = clock()
        self._inputs: dict[int, Any] = {}
        self._lamps: dict[int, Any] = {}
        # gpiozero holds its callbacks weakly.
        self._callbacks = {pin: partial(self._changed, pin) for pin in pins.inputs}
        for pin in pins.inputs:
            self._open_input(pin, "up" if pins.closes_to is Rail.GROUND else "down")
        for pin in pins.lamps:
            self._open_lamp(pin)

    def levels(self) -> Mapping[int, int]:
        return {number: int(pin.state) for number, pin in self._inputs.items()}

    def read(self) -> Reading:
        last_us, self._read_us = self._read_us, self._clock()
        # Callbacks need the GIL, so a slow frame starves them. Time since the last read does not
        # count towards the margin: the wait that follows this read lets them catch up.
        horizon_us = last_us - self.margin_us if self.margin_us else self._read_us
        if not (self._edges or self._failures):
            return Reading((), horizon_us)
        self._news.clear()
        edges = [self._edges.popleft() for _ in range(len(self._edges))]
        failures = [self._failures.popleft() for _ in range(len(self._failures))]
        if not failures:
            return Reading(edges, horizon_us)
        if not self._has_failed:
            self._has_failed = True
            pin, error = failures[0]
            self.notices.append(f"An edge on GPIO{pin} was lost to a driver error: {error}")
        return Reading(edges, horizon_us, [pin for pin, _ in failures], self.levels())

    def wait(self, timeout_us: int) -> None:
        if self._news.wait(timeout_us / 1e6):
            self._news.clear()

    def light(self, pin: int, on: bool) -> None:
        if pin in self._lamps:
            self._lamps[pin].state = on

    def close(self) -> None:
        for pin in self._lamps:
            self.light(pin, False)
        for button in self._inputs.values():
            button.when_changed = None
        self._lamps, self._inputs = {}, {}
        self._factory.close()

    def _open_input(self, number: int, pull: str) -> None:
        try:
            pin = self._factory.pin(number)
            pin.pull, pin.bounce, pin.edges = pull, None, "both"
            pin.when_changed = self._callbacks[number]
        except Exception as error:  # each factory raises its own library's errors
            self.close()
            raise SlaptableError(
                f"gpiozero cannot watch GPIO{number}: {error}. Try --board gpiod."
            ) from error
        self._inputs[number] = pin

    def _open_lamp(self, number: int) -> None:
        try:
            pin = self._factory.pin(number)
            pin.output_with_state(False)
        except Exception as error:
            self.notices.append(f"The lamp on GPIO{number} stays dark: {error}")
        else:
            self._lamps[number] = pin

    def _changed(self, pin: int, ticks: float, level: int) -> None:
        try:
            self._edges.append(Edge(self._stamp(ticks), pin, int(level)))
        except Exception as error:  # uncaught, it would kill the thread that reads every button
            self._failures.append((pin, error))
        self._news.set()
