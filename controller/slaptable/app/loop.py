"""The one loop: read, handle in stamp order, light the lamps, draw what changed."""

import logging

from slaptable.app.box import Box
from slaptable.app.memory import return_freed_memory
from slaptable.service.watchdog import Watchdog
from slaptable.table.lamps import DARK
from slaptable.table.order import StampOrder
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.input.desk import Desk
from slaptable.ui.input.gestures import Gesture

TIMING_POLL_US = 1_400  # keys are stamped when read, and must be within 2 ms; an edge wakes it
RESTING_POLL_US = 10_000
_CHORES_US = 200_000
_TIDY_US = 10_000_000

log = logging.getLogger(__name__)


class Loop:
    def __init__(self, cabinet: Cabinet, box: Box, watchdog: Watchdog) -> None:
        self._cabinet = cabinet
        self._box = box
        self._watchdog = watchdog
        self._gestures = StampOrder[Gesture]()
        self._desk = Desk(cabinet, cabinet.clock, box.keys.push, self._queue)
        self._chores_us = 0
        self._tidy_us = 0

    def run(self) -> None:
        while self._cabinet.running:
            began_us = self._cabinet.clock()
            self.turn()
            period_us = TIMING_POLL_US if self._cabinet.screen.timing else RESTING_POLL_US
            self._box.wait(max(began_us + period_us - self._cabinet.clock(), 0))

    def turn(self) -> None:
        cabinet, box = self._cabinet, self._box
        self._desk.pump()
        for press in box.poll():
            self._queue(press)
        while gesture := self._gestures.take_before(box.horizon_us):
            cabinet.handle(gesture)

        now_us = cabinet.clock()
        screen = None
        while screen is not cabinet.screen:  # a screen may hand over to another
            screen = cabinet.screen
            screen.advance(box.horizon_us, now_us)
        dark, window = cabinet.standby.dark, cabinet.window
        box.light(DARK if dark else screen.lamps(now_us))
        if not dark and (dirty := screen.draw(window.canvas, now_us)):
            window.present(dirty)
            screen.presented(cabinet.clock() + window.scan_out_us)
            cabinet.notices.presented(now_us)
        if now_us >= self._chores_us:
            self._do_chores(now_us)

    def _queue(self, gesture: Gesture) -> None:
        self._gestures.add(gesture.at_us, gesture)

    def _do_chores(self, now_us: int) -> None:
        cabinet, box = self._cabinet, self._box
        self._chores_us = now_us + _CHORES_US
        self._watchdog.alive(now_us)
        cabinet.standby.advance(now_us, may_sleep=cabinet.screen.may_sleep)
        if not (cabinet.screen.timing or cabinet.standby.dark):
            cabinet.sounds.prepare()
        if now_us >= self._tidy_us and not cabinet.screen.timing:
            self._tidy_us = now_us + _TIDY_US
            return_freed_memory()
        for notice in box.take_notices():
            log.warning("%s", notice)
            cabinet.notices.post(notice)
        for notice in cabinet.store.take_notices():
            cabinet.notices.post(notice)
        cabinet.notices.update(now_us, box.faults, box.outage, cabinet.store.unsaved)
