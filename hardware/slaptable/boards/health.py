"""Tells a worn or broken switch from an eager player."""

from collections import deque

from slaptable.boards.debounce import LONG_AGO, InputLine
from slaptable.wiring.input_sources import Fault

STUCK_US = 5_000_000  # players hold a button on purpose for up to 3 s
CHATTER_US = 250_000  # no bounce lasts this long
CHATTER_DROPOUTS_A_SECOND = 30  # no hands drum this fast
COUNT_FOR_US = 500_000
RECOVERY_US = 1_000_000
WORN_DROPOUTS = 2  # one may have been a double hit
WORN_PRESSES = 10


class Health:
    """One switch's recent behaviour."""

    def __init__(self, line: InputLine) -> None:
        self._line = line
        self._dropouts_at_presses = deque([0], maxlen=WORN_PRESSES)
        self._counted_us, self._counted = LONG_AGO, 0
        self._closed_us: int | None = None
        self._chattered_us = LONG_AGO

    @property
    def is_worn(self) -> bool:
        """Whether it has been dropping out in its last few presses."""
        return self._line.stats.dropouts - self._dropouts_at_presses[0] >= WORN_DROPOUTS

    def note_press(self, at_us: int) -> None:
        self._closed_us = at_us
        self._dropouts_at_presses.append(self._line.stats.dropouts)
        self._count_from(at_us)  # or a worn switch, pressed quickly, would pass for a loose wire

    def is_chattering(self, now_us: int) -> bool:
        return now_us - self._chattered_us < RECOVERY_US

    def examine(self, now_us: int) -> Fault | None:
        line = self._line
        if line.burst_us is not None and line.edge_us - line.burst_us > CHATTER_US:
            self._chattered_us = line.edge_us
        if (span_us := now_us - self._counted_us) >= COUNT_FOR_US:
            if (line.stats.dropouts - self._counted) * 1e6 / span_us >= CHATTER_DROPOUTS_A_SECOND:
                self._chattered_us = line.edge_us
            self._count_from(now_us)
        if not line.closed:
            self._closed_us = None
        elif self._closed_us is None:
            self._closed_us = now_us
        if self.is_chattering(now_us):
            return Fault.CHATTERING
        if self._closed_us is not None and now_us - self._closed_us >= STUCK_US:
            return Fault.STUCK
        return None

    def _count_from(self, at_us: int) -> None:
        self._counted_us, self._counted = at_us, self._line.stats.dropouts
