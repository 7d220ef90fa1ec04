"""What the kernel's sequence numbers tell about edges that have not been delivered.

An edge is numbered as it is stamped, but delivered later, by a thread for its line. So a gap in
the numbers is an earlier edge that is still on its way, or one whose stamp a bounce overwrote.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from slaptable.boards.debounce import LONG_AGO, QUIET_US
from slaptable.wiring.driver import Reading
from slaptable.wiring.signals import Edge

BUFFER_EDGES = 1024  # the most that the kernel grants
GAP_WAIT_US = 3_000  # how long past the margin a missing edge is waited for
GAP_REACH_US = 1_000  # how long before the edge that revealed it a missing one may have come
DOUBT_US = 250  # if a lost edge's pin is unknown, presses this close together count as a tie


class NumberedEdge(NamedTuple):
    number: int  # among all lines, in order of stamping
    line_number: int  # on its own line, in order of delivery
    at_us: int
    pin: int
    level: int


@dataclass
class _Gap:
    numbers: range
    missing: int
    after: NumberedEdge  # the edge that revealed it
    owner: int  # the likeliest pin
    is_contested: bool  # `after` looks like a clean first edge, so another press may own the gap


class Sequencer:
    def __init__(self, levels: Mapping[int, int], pressed_level: int) -> None:
        self._pressed_level = pressed_level
        self._last = {
            pin: NumberedEdge(0, 0, LONG_AGO, pin, level) for pin, level in levels.items()
        }
        self._highest = 0
        self._gaps: list[_Gap] = []
        self._horizon_us = LONG_AGO

    def read(self, numbered: Sequence[NumberedEdge], horizon_us: int) -> Reading:
        if not (numbered or self._gaps):
            self._horizon_us = horizon_us
            return Reading((), horizon_us)
        edges: list[Edge] = []
        lost: list[int] = []
        for edge in numbered:
            self._count(edge)
            if self._begins_press(edge):
                edges += self._lost_first_edge(edge)
            edges.append(Edge(edge.at_us, edge.pin, edge.level))
            lost += self._note(edge)

        waited_us = horizon_us - GAP_WAIT_US
        for gap in self._gaps:
            if gap.after.at_us < waited_us:
                lost += [gap.owner] * gap.missing
        self._gaps = [gap for gap in self._gaps if gap.missing and gap.after.at_us >= waited_us]
        held = [gap.after.at_us - GAP_REACH_US for gap in self._gaps]
        self._horizon_us = max(self._horizon_us, min([horizon_us, *held]))
        return Reading(edges, self._horizon_us, lost)

    def read_overflow(
        self, numbered: Sequence[NumberedEdge], horizon_us: int, levels: Mapping[int, int]
    ) -> Reading:
        """A full buffer drops its oldest edges. Add a substitute for each line that changed.

        It gets the latest stamp that it can have had, which still puts it before every edge kept.
        """
        oldest_us = min(edge.at_us for edge in numbered)
        first_kept = {edge.pin: edge for edge in reversed(numbered)}
        stand_ins = []
        for pin, last in self._last.items():
            if kept := first_kept.get(pin):
                moved = (kept.line_number - last.line_number) % 2 == 0
            else:
                moved = levels[pin] != last.level
            if moved:
                stand_ins.append(Edge(oldest_us - 1, pin, 1 - last.level))
                self._last[pin] = last._replace(level=1 - last.level)
        self._highest = max(edge.number for edge in numbered)
        self._gaps = []
        reading = self.read(numbered, horizon_us)
        return reading._replace(edges=[*stand_ins, *reading.edges])

    def _count(self, edge: NumberedEdge) -> None:
        if edge.number > self._highest + 1:
            numbers = range(self._highest + 1, edge.number)
            clean = self._begins_press(edge) and edge.level == self._pressed_level
            self._gaps.append(_Gap(numbers, len(numbers), edge, edge.pin, is_contested=clean))
        elif edge.number != self._last[edge.pin].number:  # a line can repeat a number
            for gap in self._gaps:
                if gap.missing and edge.number in gap.numbers:
                    gap.missing -= 1
        self._highest = max(self._highest, edge.number)

    def _begins_press(self, edge: NumberedEdge) -> bool:
        last = self._last[edge.pin]
        return last.level != self._pressed_level and edge.at_us - last.at_us > QUIET_US

    def _lost_first_edge(self, edge: NumberedEdge) -> list[Edge]:
        """A substitute first edge, if this press's real one may be the edge missing from a gap."""
        for gap in self._gaps:
            behind_us = edge.at_us - gap.after.at_us
            if not (gap.is_contested and gap.missing and edge.number > gap.after.number):
                continue
            # One edge is missing, and this line is opening though it was never seen to close.
            if gap.missing == 1 and edge.level != self._pressed_level and behind_us < GAP_REACH_US:
                gap.owner, gap.is_contested = edge.pin, False
                return [Edge(gap.after.at_us - 1, edge.pin, self._pressed_level)]
            if behind_us < DOUBT_US:
                return [Edge(gap.after.at_us, edge.pin, self._pressed_level)]
        return []

    def _note(self, edge: NumberedEdge) -> list[int]:
        """Remember the edge, and list those of its line that the buffer dropped before it."""
        dropped = edge.line_number - self._last[edge.pin].line_number - 1
        self._last[edge.pin] = edge
        return [edge.pin] * dropped
