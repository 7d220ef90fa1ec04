"""Buttons as edge interrupts, stamped by the kernel; lamps as plain outputs."""

import select
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import gpiod
from gpiod.line import Bias, Clock, Direction, Drive, Value
from gpiod.line import Edge as Detect

from slaptable.boards.chip import CONSUMER, claimable_lamps, find_chip
from slaptable.boards.lost_edges import BUFFER_EDGES, NumberedEdge, Sequencer
from slaptable.errors import SlaptableError
from slaptable.wiring.driver import Board, Pins, Reading
from slaptable.wiring.model import Rail
from slaptable.wiring.signals import now_us

_RISING = gpiod.EdgeEvent.Type.RISING_EDGE
_EDGES_A_READ = 64
_OVERFLOW = "Edges came faster than they were read, and some were lost. Look for a loose wire."


class GpiodBoard(Board):
    name = "gpiod"
    dead_heat_us = 100  # a Pi stamps edges that are pending together lowest pin first
    margin_us = 1_000

    def __init__(self, chip: Path, pins: Pins) -> None:
        self._inputs = pins.inputs
        lamps, self.notices = claimable_lamps(chip, pins.inputs, pins.lamps)
        settings = gpiod.LineSettings(
            direction=Direction.INPUT,
            edge_detection=Detect.BOTH,
            bias=_pull_away_from(pins.closes_to),
            event_clock=Clock.MONOTONIC,
        )
        try:
            # One request, so that the kernel numbers every button's edges in one sequence.
            self._buttons = gpiod.request_lines(
                str(chip), {pins.inputs: settings}, CONSUMER, BUFFER_EDGES
            )
        except OSError as error:
            raise SlaptableError(
                f"Cannot watch the buttons on {chip}: {error.strerror}.\n"
                "Run `slaptable doctor` to see whether an overlay such as SPI has one of the pins."
            ) from error
        self._has_overflowed = False
        self._fds = [self._buttons.fd]
        self._sequencer = Sequencer(self.levels(), pins.pressed_level)
        self._lamps: dict[int, gpiod.LineRequest] = {}
        for pin in lamps:
            self._open_lamp(chip, pin)

    def levels(self) -> Mapping[int, int]:
        values = self._buttons.get_values(self._inputs)
        return {pin: value.value for pin, value in zip(self._inputs, values, strict=True)}

    def read(self) -> Reading:
        horizon_us = now_us() - self.margin_us  # before draining, or an edge could slip between
        edges = self._drain()
        if len(edges) < BUFFER_EDGES:
            return self._sequencer.read(edges, horizon_us)
        if not self._has_overflowed:
            self._has_overflowed = True
            self.notices.append(_OVERFLOW)
        levels = self.levels()
        return self._sequencer.read_overflow(edges + self._drain(), horizon_us, levels)

    def wait(self, timeout_us: int) -> None:
        select.select(self._fds, (), (), timeout_us / 1e6)

    def light(self, pin: int, on: bool) -> None:
        if lamp := self._lamps.get(pin):
            lamp.set_value(pin, Value.ACTIVE if on else Value.INACTIVE)

    def close(self) -> None:
        for pin, lamp in self._lamps.items():
            with suppress(OSError):  # the other lamps must still go out
                self.light(pin, False)
            lamp.release()
        self._lamps = {}
        if self._buttons:
            self._buttons.release()

    def _open_lamp(self, chip: Path, pin: int) -> None:
        settings = gpiod.LineSettings(direction=Direction.OUTPUT, output_value=Value.INACTIVE)
        try:
            self._lamps[pin] = gpiod.request_lines(str(chip), {pin: settings}, CONSUMER)
        except OSError as error:
            self.notices.append(f"The lamp on GPIO{pin} stays dark: {error.strerror}.")

    def _drain(self) -> list[NumberedEdge]:
        edges: list[NumberedEdge] = []
        # The bound is for a line that oscillates faster than we can read.
        while len(edges) < 2 * BUFFER_EDGES and select.select(self._fds, (), (), 0)[0]:
            edges += (
                NumberedEdge(
                    event.global_seqno,
                    event.line_seqno,
                    event.timestamp_ns // 1000,
                    event.line_offset,
                    int(event.event_type is _RISING),
                )
                for event in self._buttons.read_edge_events(_EDGES_A_READ)
            )
        return edges


def open_gpiod(pins: Pins, _: None) -> GpiodBoard:
    return GpiodBoard(find_chip(), pins)


class Switches:
    """Outputs that act as buttons do: each joins its wire to the rail, or lets it float.

    They never drive the other way, so a real button on the same wire cannot short them.
    """

    def __init__(self, chip: Path, pins: Sequence[int], rail: Rail) -> None:
        settings = gpiod.LineSettings(
            direction=Direction.OUTPUT,
            drive=Drive.OPEN_DRAIN if rail is Rail.GROUND else Drive.OPEN_SOURCE,
            bias=_pull_away_from(rail),
            active_low=rail is Rail.GROUND,
            output_value=Value.INACTIVE,
        )
        try:
            self._lines = gpiod.request_lines(str(chip), {tuple(pins): settings}, CONSUMER)
        except OSError as error:
            names = " and ".join(f"GPIO{pin}" for pin in pins)
            raise SlaptableError(f"Cannot drive {names}: {error.strerror}.") from error

    def set(self, pin: int, closed: bool) -> None:
        self._lines.set_value(pin, Value.ACTIVE if closed else Value.INACTIVE)

    def close(self) -> None:
        for pin in self._lines.offsets:
            self.set(pin, False)
        self._lines.release()


def _pull_away_from(rail: Rail) -> Bias:
    return Bias.PULL_UP if rail is Rail.GROUND else Bias.PULL_DOWN
