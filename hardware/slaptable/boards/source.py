"""Any board as a source of presses: its edges debounced, and its pins named."""

import atexit
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace

from slaptable.boards.debounce import LONG_AGO, SWITCH, Debouncer
from slaptable.boards.health import Health
from slaptable.wiring.driver import Board, Pins
from slaptable.wiring.input_sources import Fault, SwitchStats
from slaptable.wiring.model import Control, Wiring
from slaptable.wiring.signals import Clock, Contact, Edge, Press, now_us

EXAMINE_EVERY_US = 50_000


def pins_of(wiring: Wiring) -> Pins:
    return Pins(tuple(wiring.buttons.values()), tuple(wiring.lamps.values()), wiring.closes_to)


class BoardSource:
    """The `Source` over a `Board`, which it closes in the end."""

    can_chatter = True
    noise = SWITCH

    def __init__(self, board: Board, wiring: Wiring, clock: Clock = now_us) -> None:
        self.name, self.dead_heat_us, self.outage = board.name, board.dead_heat_us, board.outage
        self.horizon_us = LONG_AGO
        self.faults: Mapping[Control, Fault] = {}
        self.wiring = wiring
        self.on_edges: Callable[[Sequence[Edge]], None] | None = None  # to record them
        self._board = board
        self._clock = clock
        self._debouncer = Debouncer(
            board.levels(), wiring.pressed_level, board.margin_us, self.noise
        )
        self._controls = {pin: control for control, pin in wiring.buttons.items()}
        self._health = {pin: Health(line) for pin, line in self._debouncer.lines.items()}
        self._examine_us = LONG_AGO
        self._down: set[Control] = set()
        self._lit: Set[Control] = frozenset()
        self._is_open = True
        atexit.register(self.close)  # a Pi's outputs outlive the program that set them

    def poll(self) -> Sequence[Press]:
        reading = self._board.read()
        if reading.edges and self.on_edges:
            self.on_edges(reading.edges)
        presses = []
        for at_us, pin, closed in self._debouncer.feed(reading):
            control, health = self._controls[pin], self._health[pin]
            if closed:
                health.note_press(at_us)
                if self.can_chatter and health.is_chattering(at_us):
                    continue  # or a loose wire would burn its player's every card
                self._down.add(control)
                presses.append(Press(at_us, control))
            elif control in self._down:
                presses.append(self._release(control, at_us))
        self.horizon_us, self.outage = self._debouncer.horizon_us, self._board.outage
        if self.horizon_us >= self._examine_us:
            presses += self._examine(self.horizon_us)
        return presses

    def wait(self, timeout_us: int) -> None:
        if (due_us := self._debouncer.due_us) is not None:
            left_us = due_us + self._board.margin_us - self._clock()
            if left_us > 0:  # if it is overdue, the board is holding its horizon: do not spin
                timeout_us = min(timeout_us, left_us)
        self._board.wait(timeout_us)

    def light(self, lit: Set[Control]) -> None:
        if lit == self._lit:
            return
        for control, pin in self.wiring.lamps.items():
            if (control in lit) != (control in self._lit):
                self._board.light(pin, control in lit)
        self._lit = frozenset(lit)

    def stats(self) -> Mapping[Control, SwitchStats]:
        return {
            self._controls[pin]: replace(line.stats, is_worn=self._health[pin].is_worn)
            for pin, line in self._debouncer.lines.items()
        }

    def take_notices(self) -> list[str]:
        return self._board.take_notices()

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            atexit.unregister(self.close)
            self._board.close()

    def _release(self, control: Control, at_us: int) -> Press:
        self._down.remove(control)
        return Press(at_us, control, down=False)

    def _examine(self, at_us: int) -> list[Press]:
        """Bring the faults up to date, and let go of any button that has begun to chatter."""
        self._examine_us = at_us + EXAMINE_EVERY_US
        self.faults = {
            self._controls[pin]: fault
            for pin, health in self._health.items()
            if (fault := health.examine(at_us)) and (self.can_chatter or fault is Fault.STUCK)
        }
        chattering = [c for c, fault in self.faults.items() if fault is Fault.CHATTERING]
        return [self._release(control, at_us) for control in chattering if control in self._down]


class BoardProbe:
    """The `Probe` over a `Board` whose buttons close to ground."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._debouncer = Debouncer(board.levels(), 0, board.margin_us)

    @property
    def closed(self) -> Set[int]:
        return {pin for pin, line in self._debouncer.lines.items() if line.closed}

    def poll(self) -> Sequence[Contact]:
        return self._debouncer.feed(self._board.read())

    def close(self) -> None:
        self._board.close()
