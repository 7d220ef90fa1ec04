"""Puts the table together, shows its first screen, and runs it."""

import gc
import logging
import signal
from contextlib import closing
from functools import partial
from random import Random

from slaptable.app.box import Box
from slaptable.app.loop import Loop
from slaptable.app.media import open_sounds, screen_status, sound_status
from slaptable.boards.open import BoardSetup
from slaptable.errors import SlaptableError
from slaptable.session.start_options import StartOptions
from slaptable.store.paths import is_the_service
from slaptable.store.store import Store
from slaptable.system import status
from slaptable.system.systemd import STOP_SIGNALS, Watchdog, shut_down
from slaptable.ui.frontend import Frontend
from slaptable.ui.navigation.navigator import Navigator
from slaptable.ui.notices import NoticeLine
from slaptable.ui.screens.failure import show_failure
from slaptable.ui.sound.player import Sounds
from slaptable.ui.window.window import Window
from slaptable.wiring.phones import PhoneLink
from slaptable.wiring.signals import now_us

log = logging.getLogger(__name__)


def run(
    store: Store,
    window: Window,
    board: BoardSetup,
    options: StartOptions,
    watchdog: Watchdog,
    phones: PhoneLink | None = None,
) -> None:
    with closing(open_sounds(store.settings)) as sounds, closing(Box(board, store, now_us)) as box:
        frontend = Frontend(window, sounds, store, box.inputs, box.push_key, now_us)
        loop = Loop(box.inputs, frontend, store, watchdog, now_us)
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: frontend.quit())
        sounds.on_change = partial(_sound_changed, window, sounds, frontend.notices)
        try:
            if phones:
                box.open_phones(phones)
            begin(frontend, store, box, options, board.wiring_is_saved)
            loop.turn()
            sounds.prepare()
            watchdog.ready()
            gc.freeze()  # or a full collection walks every module, in the middle of a race
            gc.enable()
            loop.run()
        except SlaptableError as error:
            status.publish(status.ServiceStatus(trouble=str(error)))
            show_failure(window, str(error), lambda: frontend.running)
            raise


def begin(
    frontend: Frontend, store: Store, box: Box, options: StartOptions, wiring_is_saved: bool
) -> Navigator:
    """Draw the first screen, and make ready for the loop."""
    if options.find_buttons and not box.inputs.real:
        raise SlaptableError("Mock pins have no buttons to find. Name a real board with --board.")
    for notice in options.notices:
        log.warning("%s", notice)
        frontend.notices.post(notice)
    power_off = shut_down if is_the_service() else None  # never power off a laptop
    navigator = Navigator(frontend, store, box, Random(options.seed), power_off)
    navigator.begin(options, wiring_is_saved)
    frontend.draw(frontend.clock())
    box.open_keys(frontend.sleep)
    return navigator


def _sound_changed(window: Window, sounds: Sounds, notices: NoticeLine, notice: str) -> None:
    status.publish(status.ServiceStatus(screen_status(window), sound_status(sounds)))
    if notice:
        notices.post(notice)
        log.info("%s", notice)
