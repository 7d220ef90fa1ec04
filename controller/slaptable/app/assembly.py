"""Puts the table together, shows its first screen, and runs it."""

import gc
import logging
import signal
from contextlib import closing
from functools import partial
from random import Random

from msgspec.structs import replace

from slaptable.app.board_setup import BoardSetup
from slaptable.app.box import Box
from slaptable.app.loop import Loop
from slaptable.app.media import open_sounds, screen_status, sound_status
from slaptable.app.stopping import STOP_SIGNALS
from slaptable.app.wishes import Wishes
from slaptable.errors import SlaptableError
from slaptable.service import status
from slaptable.service.watchdog import Watchdog
from slaptable.store import lineup
from slaptable.store.store import Store
from slaptable.table.deal import HUMAN, Seat
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.flow import Flow
from slaptable.ui.screens.failure import show_failure
from slaptable.ui.window import Window
from slaptable.wiring.model import Wiring
from slaptable.wiring.places import PLACES
from slaptable.wiring.signals import now_us

log = logging.getLogger(__name__)


def run(
    store: Store, window: Window, board: BoardSetup, wishes: Wishes, watchdog: Watchdog
) -> None:
    with (
        closing(open_sounds(store.settings)) as sounds,
        closing(
            Box(
                board.choice, board.wiring, board.config_path, now_us, keep_trying=store.keep_trying
            )
        ) as box,
    ):
        cabinet = Cabinet(box, window, sounds, store, now_us, Random(wishes.seed))
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: cabinet.quit())
        sounds.on_change = partial(_sound_changed, cabinet)
        loop = Loop(cabinet, box, watchdog)
        try:
            begin(cabinet, board, wishes)
            loop.turn()
            sounds.prepare()
            watchdog.ready()
            gc.freeze()  # or a full collection walks every module, in the middle of a race
            loop.run()
        except SlaptableError as error:
            status.publish(status.Status(trouble=str(error)))
            show_failure(window, str(error), lambda: cabinet.running)
            raise


def _sound_changed(cabinet: Cabinet, notice: str) -> None:
    status.publish(status.Status(screen_status(cabinet.window), sound_status(cabinet.sounds)))
    if notice:
        cabinet.notices.post(notice)
        log.info("%s", notice)


def begin(cabinet: Cabinet, board: BoardSetup, wishes: Wishes) -> None:
    """Show the first screen."""
    if wishes.find_buttons and not cabinet.box.real:
        raise SlaptableError("Mock pins have no buttons to find. Name a real board with --board.")
    for notice in wishes.notices:
        log.warning("%s", notice)
        cabinet.notices.post(notice)
    flow = Flow(cabinet)
    if wishes.watch:
        flow.watch(wishes.watch)
    elif wishes.seats:
        seats = _at_wired_places(wishes.seats, board.wiring, keys_will_do=cabinet.box.real)
        cabinet.box.rewire(None)
        flow.deal_preset(wishes.preset or "classic", seats)
    else:
        if wishes.preset:
            lineup.choose_preset(cabinet.settings, wishes.preset)
        flow.switch_on(
            wiring_is_known=board.wiring_is_saved,
            find=wishes.find_buttons,
            is_restart=not wishes.switched_on,
        )


def _at_wired_places(
    seats: tuple[Seat, ...], wiring: Wiring, *, keys_will_do: bool
) -> tuple[Seat, ...]:
    """On a box with some of the places, the seats go round those that it has."""
    stranded = [seat for seat in seats if seat.player == HUMAN and seat.place not in wiring.places]
    if stranded and len(seats) <= len(wiring.places):
        places = sorted(wiring.places)
        return tuple(replace(seat, place=p) for seat, p in zip(seats, places, strict=False))
    if stranded and not keys_will_do:
        name = PLACES[stranded[0].place].name
        raise SlaptableError(f"The wiring has no buttons for {name}. Seat a computer there.")
    return seats
