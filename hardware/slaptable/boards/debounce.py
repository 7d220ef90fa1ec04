"""Raw edges in, contacts out. Every board's edges come through here.

Edges less than `QUIET_US` apart form one burst. A burst on an open line is a press, stamped with
its first edge, as soon as it is more than noise could be. The press lasts until the line has been
open for longer than a worn switch drops out. A first edge's level is never trusted: the kernel
reads the level after the interrupt, by when a bouncing contact may have moved again.
"""

from bisect import insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from slaptable.wiring.driver import Reading
from slaptable.wiring.input_sources import SwitchStats
from slaptable.wiring.signals import Contact, Edge

SPIKE_US = 100  # a pulse up to this long may be electrical noise
CROSSTALK_US = 1_000  # how long after a neighbour's edge the spike that it induces may be stamped
SHAKE_US = 20_000  # how long a press shakes the panel
QUIET_US = 6_000  # over any gap in a bounce (5 ms), under the quiet time around a spike (8 ms)
BOUNCE_US = 14_000  # with `QUIET_US`, the longest that a line may hold the horizon back
LONG_AGO = -(2**62)

_stamp = attrgetter("at_us")


class NoiseLimits(NamedTuple):
    """The false openings and closings to allow for in a kind of switch."""

    dropout_us: int  # how long it may be open within one press
    jolt_us: int  # how long, in all, a neighbour's press may close it


SWITCH = NoiseLimits(dropout_us=50_000, jolt_us=2_000)
KEY = NoiseLimits(
    dropout_us=QUIET_US, jolt_us=0
)  # a keyboard or touch screen has debounced it already


@dataclass(slots=True)
class Undecided:
    """A burst on an open line, which may yet prove noise."""

    first_us: int
    jolt_us: int  # how much closed time the shaking of the panel would explain
    closed_us: int = 0  # total length of its finished pulses, not counting spikes


@dataclass(slots=True, eq=False)
class InputLine:
    """What is known of one input."""

    pin: int
    closed: bool  # debounced
    raw_closed: bool  # raw: closed, according to the level of its last edge
    edge_us: int = LONG_AGO  # its last edge
    pressed_us: int = LONG_AGO  # its last press
    opened_us: int | None = None  # set while it is open, but perhaps only dropping out
    burst_us: int | None = None  # the first edge of the burst that is going on
    closed_before_burst: bool = False
    undecided: Undecided | None = None
    stats: SwitchStats = field(default_factory=SwitchStats)

    def pulse_us(self, now_us: int) -> int:
        """How long it has been touching, or 0 if that may be a spike."""
        length_us = now_us - self.edge_us
        return length_us if self.raw_closed and length_us > SPIKE_US else 0


class Debouncer:
    """Pure: its only time is the horizon of the readings that it is fed."""

    def __init__(
        self,
        levels: Mapping[int, int],
        pressed_level: int,
        margin_us: int = 0,
        noise: NoiseLimits = SWITCH,
    ) -> None:
        self.lines = {
            pin: InputLine(pin, closed=level == pressed_level, raw_closed=level == pressed_level)
            for pin, level in levels.items()
        }
        self.horizon_us = LONG_AGO  # every contact stamped before this has been returned
        self._pressed_level = pressed_level
        self._margin_us = margin_us
        self._noise = noise
        self._heard_us = LONG_AGO  # the board's horizon
        self._waiting: list[Edge] = []  # beyond the board's horizon, in stamp order
        self._moving: list[InputLine] = []  # in a burst, or not yet released
        self._fresh_levels: tuple[int, Mapping[int, int]] | None = None
        self._contacts: list[Contact] = []

    def feed(self, reading: Reading) -> Sequence[Contact]:
        """The contacts that this reading makes certain, in stamp order."""
        edges, heard_us = reading.edges, reading.horizon_us
        for pin in reading.lost:
            self.lines[pin].stats.lost_edges += 1
        if reading.levels is not None:
            self._fresh_levels = (heard_us, reading.levels)
            self._forget_unproven(reading.levels)
        if not (edges or self._waiting or self._moving or self._fresh_levels):
            self.horizon_us = self._heard_us = heard_us
            return ()

        for edge in edges:
            self.lines[edge.pin].stats.late_edges += edge.at_us < self._heard_us
            insort(self._waiting, edge, key=_stamp)
        ripe = [edge for edge in self._waiting if edge.at_us < heard_us]
        del self._waiting[: len(ripe)]
        for edge in ripe:
            self._pass_time(edge.at_us)
            self._take(edge)
        self._pass_time(heard_us)
        self._heard_us = heard_us
        self._adopt_fresh_levels()

        held = [line.undecided.first_us for line in self._moving if line.undecided]
        self.horizon_us = max(self.horizon_us, min([heard_us, *held]))
        contacts, self._contacts = self._contacts, []
        return sorted(contacts, key=_stamp)

    @property
    def due_us(self) -> int | None:
        """The board's horizon at which a press may next become certain."""
        stamps = [
            line.edge_us + max(SPIKE_US, undecided.jolt_us - undecided.closed_us)
            for line in self._moving
            if (undecided := line.undecided) and line.raw_closed
        ]
        stamps += [e.at_us + SPIKE_US for e in self._waiting if not self.lines[e.pin].closed]
        return min(stamps) + 1 if stamps else None

    def _take(self, edge: Edge) -> None:
        line = self.lines[edge.pin]
        at_us = max(edge.at_us, line.edge_us)
        if line.burst_us is None:
            self._begin_burst(line, at_us)
        elif undecided := line.undecided:
            undecided.closed_us += line.pulse_us(at_us)
            if at_us - undecided.first_us > BOUNCE_US:  # no bounce lasts so long: free the horizon
                undecided.first_us = at_us
        line.edge_us, line.raw_closed = at_us, edge.level == self._pressed_level

    def _begin_burst(self, line: InputLine, at_us: int) -> None:
        line.burst_us, line.closed_before_burst = at_us, line.raw_closed
        if not line.raw_closed:
            jolt_us = self._noise.jolt_us if self._is_shaken(line, at_us) else 0
            line.undecided = Undecided(at_us, jolt_us)
        if line not in self._moving:
            self._moving.append(line)

    def _is_shaken(self, line: InputLine, at_us: int) -> bool:
        """Whether a neighbour has just been pressed."""
        others = self._neighbours(line)
        presses = [other.pressed_us for other in others]
        if not line.closed:  # a false press costs a card, so beware of undecided ones too
            presses += [o.undecided.first_us for o in others if o.undecided and not o.closed]
        return any(0 < at_us - press_us <= SHAKE_US for press_us in presses)

    def _pass_time(self, now_us: int) -> None:
        for line in tuple(self._moving):
            if line.undecided and self._is_real(line, line.undecided, now_us):
                self._close(line, line.undecided.first_us)
            if now_us - line.edge_us < QUIET_US:
                continue
            if line.burst_us is not None:
                self._end_burst(line, line.burst_us)
            if line.opened_us is not None and now_us - line.opened_us > self._noise.dropout_us:
                # Stamped when it became certain, so that a release never holds the horizon back.
                self._report(line, line.opened_us + self._noise.dropout_us, closed=False)
                line.opened_us = None
            if line.opened_us is None:
                self._moving.remove(line)

    def _is_real(self, line: InputLine, undecided: Undecided, now_us: int) -> bool:
        """Whether it has been closed for longer than a jolt from a neighbour would explain.

        If no other line has had a recent edge, the burst need only outlast a spike.
        """
        if undecided.closed_us + line.pulse_us(now_us) > undecided.jolt_us:
            return True
        if undecided.jolt_us or line.edge_us - undecided.first_us <= SPIKE_US:
            return False
        still_from_us = undecided.first_us - CROSSTALK_US
        return all(other.edge_us < still_from_us for other in self._neighbours(line))

    def _neighbours(self, line: InputLine) -> list[InputLine]:
        return [other for other in self.lines.values() if other is not line]

    def _close(self, line: InputLine, at_us: int) -> None:
        """A real closure is a press, unless it only ends a dropout."""
        if line.opened_us is None:
            line.stats.presses += 1
            line.pressed_us = at_us
            self._report(line, at_us, closed=True)
        else:
            line.stats.dropouts += 1
            line.stats.worst_dropout_us = max(line.stats.worst_dropout_us, at_us - line.opened_us)
        line.undecided = line.opened_us = None

    def _end_burst(self, line: InputLine, burst_us: int) -> None:
        if line.undecided or (line.raw_closed and line.closed_before_burst):
            line.stats.spikes += 1
        elif line.raw_closed != line.closed_before_burst:
            line.stats.last_bounce_us = line.edge_us - burst_us
            line.stats.worst_bounce_us = max(line.stats.worst_bounce_us, line.stats.last_bounce_us)
        if not (line.raw_closed or line.undecided):  # so noise never puts a release off
            line.opened_us = line.edge_us
        line.burst_us = line.undecided = None

    def _forget_unproven(self, levels: Mapping[int, int]) -> None:
        """After lost edges, trust an open level on an undecided line: it may have been a spike."""
        for line in self._moving:
            if line.undecided and levels.get(line.pin) == 1 - self._pressed_level:
                line.raw_closed = False

    def _adopt_fresh_levels(self) -> None:
        """Believe levels read after a loss, once every edge from before the reading is in."""
        if self._fresh_levels is None:
            return
        read_us, levels = self._fresh_levels
        if self._heard_us < read_us + 2 * self._margin_us:
            return
        self._fresh_levels = None
        for pin, level in levels.items():
            line = self.lines[pin]
            if line.edge_us >= read_us or any(edge.pin == pin for edge in self._waiting):
                continue
            line.raw_closed = level == self._pressed_level
            if line.burst_us is not None:
                continue
            if line.raw_closed:  # closed at an unknown time: held, but no press
                line.closed, line.opened_us = True, None
            elif line.closed and line.opened_us is None:
                self._report(line, self._heard_us, closed=False)

    def _report(self, line: InputLine, at_us: int, *, closed: bool) -> None:
        line.closed = closed
        self._contacts.append(Contact(max(at_us, self.horizon_us), line.pin, closed))
