"""All the table's buttons: opening their board and changing its wiring, USB, and phones."""

import logging
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from slaptable.app.usb import open_usb
from slaptable.boards.open import BoardSetup, open_probe, open_source
from slaptable.boards.usb.source import UsbSource
from slaptable.errors import SlaptableError
from slaptable.store.config import save_wiring
from slaptable.store.store import Store
from slaptable.system import cache
from slaptable.wiring.button_finder import Probe
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.model import PI_WIRING, Control, Wiring
from slaptable.wiring.phones import PhoneLink, Phones
from slaptable.wiring.signals import Clock
from slaptable.wiring.usb import UsbHub

if TYPE_CHECKING:
    from slaptable.boards.mock import MockSource, Sleep

log = logging.getLogger(__name__)


class Box:
    """Starts with USB. `open_keys` adds the keys to `inputs`, and `rewire` the board's buttons."""

    keys: "MockSource"

    def __init__(self, setup: BoardSetup, store: Store, clock: Clock) -> None:
        self._choice, self._config_path, self._store = setup.choice, setup.config_path, store
        self.inputs = Inputs(setup.choice.kind, setup.wiring)
        self.usb = UsbHub(open_usb(clock), store.controllers)
        self.inputs.plug_ins.append(UsbSource(self.usb, clock))
        self.inputs.plug_ins[0].poll()  # so that the first screen knows what is plugged in
        self.phones: Phones | None = None
        self._clock = clock
        self._opened = ExitStack()

    def open_keys(self, sleep: "Sleep") -> None:
        """Call before the loop turns. gpiozero is slow to import, and no first screen needs it."""
        from slaptable.boards.mock import MockSource

        inputs = self.inputs
        self.keys = MockSource(PI_WIRING if inputs.real else inputs.wiring, self._clock, sleep)
        inputs.sources.insert(0, self.keys)

    def push_key(self, control: Control, down: bool, at_us: int) -> None:
        self.keys.push(control, down, at_us)

    def open_phones(self, link: PhoneLink | None = None) -> Phones:
        """Raises SlaptableError if it cannot listen. Nothing for phones is imported until now."""
        from slaptable.boards.phones.server import PhoneServer
        from slaptable.boards.phones.source import PhoneSource

        if self.phones is None:
            self.phones = PhoneSource(link or PhoneServer(), self._clock)
            self.inputs.plug_ins.append(self.phones)
        return self.phones

    def close_phones(self) -> None:
        if self.phones:
            self.inputs.down -= self.phones.controls
            self.inputs.plug_ins.remove(self.phones)
            self.phones.close()
            self.phones = None

    def listen(self) -> Probe:
        """Listen on every free pin in place of the buttons, until `rewire`."""
        self._close_board()
        try:
            return self._opened.enter_context(closing(open_probe(self._choice)))
        except SlaptableError:
            self.rewire(None)
            raise

    def rewire(self, wiring: Wiring | None) -> list[str]:
        """Open the buttons, saving a new wiring if one is given. Returns any notices."""
        self._close_board()
        inputs, notices = self.inputs, []
        try:
            if wiring:
                inputs.board.check_wiring(wiring)
                if inputs.wiring.lamps and not wiring.lamps:
                    notices.append(
                        "If the box has lamps, add their pins to its configuration file."
                    )
                inputs.wiring = wiring
                self._save_wiring()
        except SlaptableError as error:
            log.warning("%s", error)
            notices.append(str(error))
            if wiring is inputs.wiring:
                self._store.keep_trying(self._config_path, self._save_wiring)
        if inputs.real:
            source = self._opened.enter_context(closing(open_source(self._choice, inputs.wiring)))
            inputs.sources.append(source)
            self._opened.callback(inputs.sources.remove, source)
        return notices

    def close(self) -> None:
        self._close_board()
        for source in (*self.inputs.sources, *self.inputs.plug_ins):
            source.close()

    def _save_wiring(self) -> None:
        save_wiring(self._config_path, self.inputs.wiring)
        cache.keep_good_config()

    def _close_board(self) -> None:
        self._opened.close()
        self.inputs.outage = None
