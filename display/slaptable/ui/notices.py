"""The line on which every screen shows notices and faults."""

from collections import deque
from collections.abc import Mapping

from slaptable.wiring.input_sources import Fault
from slaptable.wiring.model import Control

NOTICE_US = 8_000_000


class NoticeLine:
    """Each notice has its turn. Between them, faults are named for as long as they last.

    While something is unsaved, the line always starts by saying so.
    """

    def __init__(self) -> None:
        self.line = ""
        self._waiting: deque[str] = deque()
        self._notice = ""
        self._shown_us: int | None = None

    def post(self, *notices: str) -> None:
        self._waiting.extend(notice for notice in notices if notice not in self._waiting)

    def presented(self, now_us: int) -> None:
        """Call after each frame. A notice's display time starts at the first frame to show it."""
        if self._shown_us is None:
            self._shown_us = now_us

    def update(
        self, now_us: int, faults: Mapping[Control, Fault], outage: str | None, unsaved: str = ""
    ) -> None:
        if self._shown_us is not None and now_us >= self._shown_us + NOTICE_US:
            self._notice = ""
        if self._waiting and not self._notice:
            self._notice, self._shown_us = self._waiting.popleft(), None
        named = "; ".join(f"{control} is {fault}" for control, fault in faults.items())
        said = self._notice or outage or named[:1].upper() + named[1:]
        self.line = f"{unsaved} {said}".strip()
