"""One unbroken conversation with the firmware. It has no port or clock: both are passed in."""

from collections.abc import Iterable, Sequence

from slaptable.boards.clock_map import ClockMap
from slaptable.boards.pico.handshake import new_tag
from slaptable.boards.pico.messages import LineReader, encode
from slaptable.errors import SlaptableError
from slaptable.pico import wire
from slaptable.pico.wire import since
from slaptable.wiring.driver import Pins, Reading
from slaptable.wiring.model import Rail
from slaptable.wiring.signals import Edge

POLL_US = 25_000
# While the clocks are first mapped, each poll waits for the last answer, since queueing would skew
# the timing. The delay varies, so that some polls reach a busy Pico just as it reads its input.
FIRST_POLL_DELAYS_US = (0, 1_000, 2_000, 3_000, 4_000)
FIRST_ROUND_TRIPS = 16  # at least, before the clock map is trusted
MOST_DOUBT_US = 900
PATIENCE_US = 3_000_000  # after which a slow link is taken as it is
RESEND_US = 10_000
SILENCE_US = 500_000

SILENT = "The Pico has stopped answering. If this lasts, unplug it and plug it in again."
RESTARTED = "The Pico has restarted. If it does so often, check its cable and the lamps' supply."
CLOCK_JUMPED = "The computer's clock and the Pico's have parted. Setting them again."


def mask_of(pins: Iterable[int]) -> int:
    return sum(1 << pin for pin in set(pins))


def first_stamped_pin(inputs: Sequence[int]) -> int:
    """The first of the 8 pins that the PIO stamps. Earlier inputs have priority; menu is last."""
    return max(inputs, key=lambda first: [0 <= pin - first < wire.STAMPED_PINS for pin in inputs])


class Connection:
    """Raises SlaptableError when the connection has failed and must be reopened."""

    def __init__(self, pins: Pins, boot: int) -> None:
        self._pins = pins
        self._boot = boot
        self._tag = new_tag()
        self._reader = LineReader()
        self._clocks = ClockMap()
        self._pico_us = 0  # the latest time seen, unwrapped
        self._round_trips = 0
        self._first_answer_us = 0
        self._clocks_synced = False  # the clock map can be trusted
        self._expected = 0  # the next sequence number
        self._missing = False
        self._changes: list[tuple[int, int]] = []  # waiting for a horizon
        self._level_mask = 0
        self._after_loss = 0
        self._lit = 0
        self._poll_due = self._resend_due = 0
        self._unanswered_since: int | None = None
        self._horizon_us: int | None = None  # None until the clocks are mapped

    @property
    def levels(self) -> dict[int, int]:
        return {pin: self._level_mask >> pin & 1 for pin in self._pins.inputs}

    @property
    def clock_error_us(self) -> float:
        """How far its stamps may be from the host's clock."""
        return self._clocks.clock_error_us

    def receive(self, data: bytes, now_us: int) -> Reading | None:
        """Parse bytes into a reading, if one is complete. The first has levels but no edges."""
        settled, beat = 0, None
        for kind, (tag, *fields) in self._reader.feed(data):
            if tag == self._tag and (horizon := self._take(kind, fields, now_us)) is not None:
                settled, beat = len(self._changes), horizon
        if self._clocks.jumped:
            raise SlaptableError(CLOCK_JUMPED)
        if beat is not None and self._clocks_synced:
            self._unanswered_since = None
            return self._settle(settled, beat)
        # Counted from a poll, not from the last line, so a host stall is not taken for silence.
        if self._unanswered_since is not None and now_us - self._unanswered_since > SILENCE_US:
            raise SlaptableError(SILENT)
        return None

    def bytes_to_send(self, now_us: int, lit: int) -> bytes:
        """The bytes to send to the Pico now, if any."""
        lines = b""
        if now_us >= self._poll_due or lit != self._lit:
            if self._round_trips == 0:
                lines += self._start_line()
            lines += encode(wire.POLL, self._tag, now_us, lit)
            self._lit = lit
            self._poll_due = now_us + POLL_US
            if self._unanswered_since is None:
                self._unanswered_since = now_us
        if self._missing and now_us >= self._resend_due:
            lines += encode(wire.RESEND, self._tag, self._expected)
            self._missing, self._resend_due = False, now_us + RESEND_US
        return lines

    def _start_line(self) -> bytes:
        pins = self._pins
        layout = first_stamped_pin(pins.inputs), mask_of(pins.inputs), mask_of(pins.lamps)
        pull_up = pins.closes_to is Rail.GROUND
        return encode(wire.START, self._tag, self._boot, *layout, pull_up)

    def _take(self, kind: str, fields: list[int], now_us: int) -> int | None:
        """Act on a line. Returns its horizon, if it has one with no change missing before it."""
        match kind, fields:
            case wire.CHANGES, [first, stamp, *pairs]:
                self._take_changes(first, pairs)
                horizon = self._unwrap(stamp)
                self._clocks.device_was_first(horizon, now_us)
                if since(first + len(pairs) // 2, self._expected) == 0:
                    return horizon
            case wire.TIME, [polled_at, heard_at, answered_at]:
                sent_us = now_us - (now_us - polled_at & wire.FIELD_MAX)
                self._clocks.host_was_first(sent_us, self._unwrap(heard_at))
                self._clocks.device_was_first(self._unwrap(answered_at), now_us)
                if not self._clocks_synced:
                    self._count_round_trip(now_us)
            case wire.GONE, [oldest] if since(oldest, self._expected) > 0:
                self._expected, self._after_loss = oldest, wire.AFTER_LOSS
            case wire.IDENTITY, [_, boot, *_] if boot != self._boot:
                raise SlaptableError(RESTARTED)
        return None

    def _count_round_trip(self, now_us: int) -> None:
        if self._round_trips == 0:
            self._first_answer_us = now_us
        self._round_trips += 1
        is_close = self._round_trips >= FIRST_ROUND_TRIPS and self.clock_error_us <= MOST_DOUBT_US
        self._clocks_synced = is_close or now_us - self._first_answer_us > PATIENCE_US
        delay_us = FIRST_POLL_DELAYS_US[self._round_trips % len(FIRST_POLL_DELAYS_US)]
        self._poll_due = min(self._poll_due, now_us + delay_us)
        self._unanswered_since = None

    def _take_changes(self, first: int, pairs: list[int]) -> None:
        known = since(self._expected, first)
        self._missing = known < 0
        if self._missing:
            return
        for at in range(2 * known, len(pairs), 2):
            self._changes.append((self._unwrap(pairs[at]), pairs[at + 1] | self._after_loss))
            self._expected, self._after_loss = (self._expected + 1) & wire.FIELD_MAX, 0

    def _settle(self, count: int, beat: int) -> Reading:
        changes, self._changes = self._changes[:count], self._changes[count:]
        first = self._horizon_us is None
        edges: list[Edge] = []
        lost = False
        for stamp, levels in changes:
            changed, self._level_mask = levels ^ self._level_mask, levels
            if not first:
                lost |= bool(levels & wire.AFTER_LOSS)
                at_us = self._clocks.to_host(stamp)
                pins = [pin for pin in self._pins.inputs if changed >> pin & 1]
                edges += [Edge(at_us, pin, levels >> pin & 1) for pin in pins]
        self._horizon_us = self._clocks.to_host(beat)
        return Reading(
            edges,
            self._horizon_us,
            lost=self._pins.inputs if lost else (),
            levels=self.levels if first or lost else None,
        )

    def _unwrap(self, stamp: int) -> int:
        self._pico_us += since(stamp, self._pico_us & wire.FIELD_MAX)
        return self._pico_us
