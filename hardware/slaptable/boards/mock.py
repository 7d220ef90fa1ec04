"""The gpiozero board on mock pins, which keys or a test move at exact stamps."""

import time
from collections.abc import Callable

from gpiozero.pins.mock import MockFactory, MockPin
from gpiozero.pins.pi import PiPin

from slaptable.boards.debounce import KEY, LONG_AGO
from slaptable.boards.gpiozero_board import GpiozeroBoard, Traits
from slaptable.boards.source import BoardSource, pins_of
from slaptable.wiring.check import WiringError, check_for_pi
from slaptable.wiring.driver import Pins
from slaptable.wiring.model import PI_WIRING, Control, PlacePins, Wiring
from slaptable.wiring.signals import Clock, Edge, now_us

KEY_HOLD_US = 1_000  # a key's down and up can share a stamp, which would pass for a spike
TRAITS = Traits("mock", dead_heat_us=0, margin_us=0, stamp=int)

Sleep = Callable[[int], None]  # for that many microseconds


def _sleep(us: int) -> None:
    time.sleep(us / 1e6)


class StampedPin(MockPin):  # type: ignore[misc]
    """A mock pin that is told the time of each edge, and keeps no history."""

    at_us = 0

    def _change_state(self, value: bool) -> bool:
        changed = value != self.state
        self._state = value
        return bool(changed)

    def _call_when_changed(self) -> None:
        PiPin._call_when_changed(self, self.at_us, self._state)


class MockBoard(GpiozeroBoard):
    def __init__(self, pins: Pins, clock: Clock = now_us, sleep: Sleep = _sleep) -> None:
        factory = MockFactory(revision="c03111", pin_class=StampedPin)
        super().__init__(factory, TRAITS, pins, clock)
        self._sleep = sleep
        self._pressed_level = pins.pressed_level
        self._free_us = dict.fromkeys(pins.inputs, LONG_AGO)

    def wait(self, timeout_us: int) -> None:
        """Its edges all come from the waiting thread, so there is none to wait for."""
        self._sleep(timeout_us)

    def drive(self, edge: Edge) -> None:
        """Move a pin, with that stamp. Like any mock pin it drops a repeated level."""
        pin = self._inputs[edge.pin]
        pin.at_us = edge.at_us
        move: Callable[[], None] = pin.drive_high if edge.level else pin.drive_low
        move()

    def push(self, pin: int, down: bool, at_us: int) -> None:
        """Press or release a pin, delaying stamps so that no tap looks like noise or bounce."""
        level = self._pressed_level if down else 1 - self._pressed_level
        if pin not in self._inputs or level == self._inputs[pin].state:
            return
        at_us = max(at_us, self._free_us[pin])
        self._free_us[pin] = at_us + (KEY_HOLD_US if down else KEY.dropout_us + 1)
        self.drive(Edge(at_us, pin, level))


def open_mock(pins: Pins, _: None) -> MockBoard:
    return MockBoard(pins)


class MockSource(BoardSource):
    """Mock pins, which keys, mouse and touch press in place of a finger on a button."""

    can_chatter = False
    noise = KEY

    def __init__(self, wiring: Wiring, clock: Clock = now_us, sleep: Sleep = _sleep) -> None:
        mock_wiring = _on_mock_pins(wiring)
        self.board = MockBoard(pins_of(mock_wiring), clock, sleep)
        super().__init__(self.board, mock_wiring, clock)
        self.poll()

    def push(self, control: Control, down: bool, at_us: int) -> None:
        """Close or open that control's pin, however briefly. An unwired control is skipped."""
        if (pin := self.wiring.buttons.get(control)) is not None:
            self.board.push(pin, down, at_us)


def _on_mock_pins(wiring: Wiring) -> Wiring:
    """The same controls on the default pins, if theirs are ones that a mock Pi cannot offer."""
    try:
        check_for_pi(wiring)
    except WiringError:
        places = {
            place: PlacePins._make(
                None if pin is None else default
                for pin, default in zip(pins, PI_WIRING.places[place], strict=True)
            )
            for place, pins in wiring.places.items()
        }
        return Wiring(places, None if wiring.menu is None else PI_WIRING.menu)
    return wiring
