"""One phone: its clock, its presses, and how long the table should wait for it."""

from math import isfinite

from slaptable.boards.clock_map import ClockMap
from slaptable.boards.debounce import LONG_AGO
from slaptable.wiring.model import Button, Control
from slaptable.wiring.phones import Beat, Finger, LeavePlace, TakePlace
from slaptable.wiring.signals import Press

MOST_WAIT_US = 250_000
SILENT_US = 1_000_000
TOUCH_US = 40_000  # a page hears of a touch up to two frames after it landed


class Handset:
    def __init__(self, token: str) -> None:
        self.token = token
        self.place: int | None = None
        self.request: TakePlace | LeavePlace | None = None
        self.connection: int | None = None
        self.sent: dict[str, object] = {}  # what its page has been told, by kind
        self.heard_us = LONG_AGO
        self.is_expected = True
        self.expected_until_us = 0  # once its connection has gone
        self._clocks = ClockMap()
        self._beat_us = LONG_AGO  # on the host's clock
        self._down: dict[Control, int] = {}

    @property
    def is_connected(self) -> bool:
        return self.connection is not None

    def connect(self, connection: int | None) -> None:
        """A page that has been loaded again has a new clock."""
        self.connection, self.sent = connection, {}
        self.heard_us, self._beat_us, self._clocks = LONG_AGO, LONG_AGO, ClockMap()

    def is_awaited(self, now_us: int) -> bool:
        return self.place is not None and now_us - self.heard_us < SILENT_US

    def horizon_us(self, now_us: int) -> int:
        return max(self._beat_us - TOUCH_US, now_us - MOST_WAIT_US)

    def beat(self, beat: Beat, arrived_us: int) -> None:
        self.heard_us = arrived_us
        self._bound(beat, arrived_us)
        if self._clocks.jumped:  # its clock stood still while it slept
            self._clocks = ClockMap()
            self._bound(beat, arrived_us)
        self._beat_us = max(self._beat_us, self._to_host(beat.now, arrived_us))

    def touch(self, finger: Finger, arrived_us: int, horizon_us: int) -> Press | None:
        """A press from before the horizon is dropped: by now, another card may be on top."""
        control = Control(self.place, Button(finger.button))
        at_us = self._to_host(finger.at, arrived_us)
        if not finger.down:
            return self._release(control, max(at_us, horizon_us)) if control in self._down else None
        if self.place is None or at_us < horizon_us or control in self._down:
            return None
        self._down[control] = at_us
        return Press(at_us, control, by_phone=True)

    def let_go(self, at_us: int) -> list[Press]:
        return [self._release(control, at_us) for control in list(self._down)]

    def _release(self, control: Control, at_us: int) -> Press:
        return Press(max(at_us, self._down.pop(control)), control, down=False, by_phone=True)

    def _bound(self, beat: Beat, arrived_us: int) -> None:
        phone_us = round(beat.now * 1000)
        self._clocks.device_was_first(phone_us, arrived_us)
        if beat.echo is not None:
            self._clocks.host_was_first(min(beat.echo, arrived_us), phone_us)

    def _to_host(self, phone_ms: float, arrived_us: int) -> int:
        offset_us = self._clocks.offset_us
        return (
            min(round(phone_ms * 1000 + offset_us), arrived_us) if isfinite(offset_us) else LONG_AGO
        )
