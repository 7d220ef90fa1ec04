"""The one loop: read, handle in stamp order, light the lamps, draw what changed."""

import ctypes
import logging
import sys

from slaptable.store.store import Store
from slaptable.system.systemd import Watchdog
from slaptable.table.stamp_order import StampOrder
from slaptable.ui.frontend import Frontend
from slaptable.ui.input.gestures import Gesture
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.signals import Clock

_HOUSEKEEPING_US = 200_000
_TRIM_US = 10_000_000
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None

log = logging.getLogger(__name__)


class Loop:
    def __init__(
        self, inputs: Inputs, frontend: Frontend, store: Store, watchdog: Watchdog, clock: Clock
    ) -> None:
        self._inputs, self._frontend, self._store = inputs, frontend, store
        self._watchdog, self._clock = watchdog, clock
        self._gestures = StampOrder[Gesture]()
        self._housekeeping_us = 0
        self._trim_us = 0

    def run(self) -> None:
        while self._frontend.running:
            began_us = self._clock()
            self.turn()
            self._inputs.wait(max(began_us + self._frontend.turn_us - self._clock(), 0))

    def turn(self) -> None:
        inputs, frontend = self._inputs, self._frontend
        for arrived in (*frontend.pump(), *inputs.poll()):  # keys first, since they close mock pins
            self._gestures.add(arrived.at_us, arrived)
        while gesture := self._gestures.take_before(inputs.horizon_us):
            frontend.handle(gesture)

        now_us = self._clock()
        frontend.advance(inputs.horizon_us, now_us)
        inputs.light(frontend.lamps(now_us))
        frontend.draw(now_us)
        if now_us >= self._housekeeping_us:
            self._keep_house(now_us)

    def _keep_house(self, now_us: int) -> None:
        inputs, frontend, notices = self._inputs, self._frontend, self._frontend.notices
        self._housekeeping_us = now_us + _HOUSEKEEPING_US
        self._watchdog.alive(now_us)
        frontend.keep_house(now_us)
        if now_us >= self._trim_us and not frontend.screen.timing:
            self._trim_us = now_us + _TRIM_US
            # glibc holds on to the memory of freed pictures: tens of megabytes in an evening.
            if trim := getattr(_LIBC, "malloc_trim", None):
                trim(0)
        for notice in inputs.take_notices():
            log.warning("%s", notice)
            notices.post(notice)
        notices.post(*self._store.take_notices())
        notices.update(now_us, inputs.faults, inputs.outage, self._store.unsaved)
