"""USB buttons: the screen that sets them up, and the page that lists them."""

from functools import partial

from slaptable.ui.input.gestures import Gesture, goes_down
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.model import Callback, Item, Page
from slaptable.ui.menu.screen import Menu, MenuContext
from slaptable.ui.screens.find_buttons import PATIENCE_US, FinderScreen
from slaptable.ui.sound.cues import Cue
from slaptable.wiring.button_finder import ButtonFinder
from slaptable.wiring.model import Wiring
from slaptable.wiring.places import PLACES
from slaptable.wiring.signals import Contact
from slaptable.wiring.usb import UsbChange, UsbDevice, UsbHub, owners_of

HOLD_US = 1_000_000


class UsbSetupScreen(FinderScreen):
    """Hears every device that is not set up, so four controllers can be done in one round."""

    title = "Setting up USB buttons"
    hints = (Hint(("Esc",), "Or wait a minute, to leave it"),)
    no_place = "there is none"

    def __init__(self, context: MenuContext, hub: UsbHub, first_place: int, done: Callback) -> None:
        super().__init__(context.notices)
        self._hub, self._sounds, self._done = hub, context.sounds, done
        self._buttons: list[tuple[UsbDevice, int]] = []  # by the pin that each stands for
        self._held: UsbChange | None = None  # until the first answer, which a hold can refuse
        self._heard_us = context.clock()
        self._start_at(first_place)

    def handle(self, gesture: Gesture) -> None:
        if goes_down(gesture):  # a key, a touch, or a button that is set up already
            self._done()

    def advance(self, horizon_us: int, now_us: int) -> None:
        asked = self.finder.asking
        for change in self._hub.unknown:
            self._hear(change)
        if self._held and now_us - self._held.at_us >= HOLD_US:
            self._held = None
            self._start_at(((self.finder.first.place or 0) + 1) % len(PLACES))
        if self.finder.asking != asked:
            self._heard_us = now_us
            self._sounds.play(Cue.CHOOSE)
            self.invalidate()
        if self.finder.asking is None:
            self._hub.learn({c: self._buttons[pin] for c, pin in self.finder.found.items()})
            self._done()
        elif now_us - self._heard_us > PATIENCE_US or not self._hub.bus.devices:
            self._done()

    def _start_at(self, place: int) -> None:
        self.finder = ButtonFinder(Wiring({}), set(), first_place=place, fewest_places=1)
        following = PLACES[(place + 1) % len(PLACES)].name
        self.opening = (
            f"Not for {PLACES[place].name}? Hold any of its buttons to go to {following}."
        )

    def _hear(self, change: UsbChange) -> None:
        if change[1:3] not in self._buttons:
            self._buttons.append(change[1:3])
        contact = Contact(change.at_us, self._buttons.index(change[1:3]), closed=True)
        if self.finder.found:
            if change.down:
                self.finder.on_contact(contact)
        elif change.down:
            self._held = change
        elif self._held and self._held[1:3] == change[1:3]:
            self._held = None
            self.finder.on_contact(contact)

    def _caption(self, place: int) -> str:
        found = [control.button for control in self.finder.found if control.place == place]
        return ", ".join(reversed(found)) or PLACES[place].name


def usb_page(menu: Menu, hub: UsbHub, set_up: Callback) -> Page:
    plugged_in = list(map(id, hub.matched.values()))
    items = [
        Item(
            f"Forget {UsbDevice(known.model, known.name)}",
            help=f"For {owners_of(known)}." + " It is unplugged." * (id(known) not in plugged_in),
            act=partial(hub.forget, known),
            hold=True,
        )
        for known in hub.controllers.known
    ]
    if hub.bus.devices:
        help = "Asks for each button of whatever is plugged in."
        items.insert(0, Item("Set them up", help=help, act=set_up, hold=True))
    note = "Plug in an arcade encoder, buzzers or a game controller, and press a button on it."
    return Page("USB buttons", [*items, menu.back_item()], note=note, watch=lambda: hub.bus.devices)
