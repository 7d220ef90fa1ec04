"""What every screen is given: the box, the window, the sounds and the store."""

from collections.abc import Mapping, Set
from random import Random
from typing import Protocol

from slaptable.store import lineup
from slaptable.store.settings import Layout
from slaptable.store.store import Store
from slaptable.ui.input.gestures import FocusLost, Gesture
from slaptable.ui.notices import NoticeBoard
from slaptable.ui.screen import Screen
from slaptable.ui.screens.placard import Placard
from slaptable.ui.sound.player import Sounds
from slaptable.ui.standby import Standby
from slaptable.ui.window import Window
from slaptable.wiring.model import Control, Wiring
from slaptable.wiring.panel import Fault, Probe, SwitchStats
from slaptable.wiring.places import PLACES, Side
from slaptable.wiring.signals import Clock, Press


class Box(Protocol):
    """The hardware, as far as screens may know of it."""

    wiring: Wiring
    real: bool  # false on mock pins, where keys stand in for buttons and lamps are drawn
    pin_prefix: str  # as in GPIO22 on a Pi, and GP2 on a Pico
    appliance: bool  # run as a service, so it is shut down rather than quit

    @property
    def name(self) -> str: ...

    @property
    def dead_heat_us(self) -> int: ...

    @property
    def outage(self) -> str | None: ...

    @property
    def faults(self) -> Mapping[Control, Fault]: ...

    def stats(self) -> Mapping[Control, SwitchStats]: ...

    def listen(self) -> Probe:
        """Let go of the buttons and listen on every free pin, until `rewire`.

        If that fails, the buttons are opened again.
        """

    def rewire(self, wiring: Wiring | None) -> None:
        """Save a new wiring, if one is given, and open the buttons again."""

    def shut_down(self) -> None: ...


class Cabinet:
    def __init__(
        self, box: Box, window: Window, sounds: Sounds, store: Store, clock: Clock, rng: Random
    ) -> None:
        self.box = box
        self.window = window
        self.sounds = sounds
        self.store = store
        self.settings = store.settings
        self.clock = clock
        self.rng = rng
        self.screen = Screen()
        self.running = True
        self.notices = NoticeBoard()
        self.standby = Standby(window, clock(), woken=self._woken)
        self.facing = 0  # the place that last held a menu
        self._down: set[Control] = set()
        self._sound = (self.settings.volume, self.settings.sound_output)
        self._display = (self.settings.rotation, self.settings.full_screen)

    @property
    def held(self) -> Set[Control]:
        """The buttons that are down, faulty ones aside."""
        return self._down - self.box.faults.keys() if self._down else self._down

    @property
    def menu_side(self) -> Side:
        """Which way menus face."""
        return PLACES[self.facing].side if self.settings.layout is Layout.FLAT else Side.BOTTOM

    @property
    def has_flip_buttons(self) -> bool:
        return not all(map(self.box.wiring.lacks_flip_button, self.box.wiring.places))

    def can_sit_at(self, place: int) -> bool:
        """Beside a real board every place has keys. Mock pins have only the wired places."""
        return self.box.real or place in self.box.wiring.places

    def seat_people_at_buttons(self) -> None:
        """Beside a real board people may play by keys, so long as somebody has a button."""
        wired = self.box.wiring.places.keys()
        if not (self.box.real and wired & lineup.people(self.settings)):
            lineup.move_to(self.settings, wired)

    def handle(self, gesture: Gesture) -> None:
        if isinstance(gesture, Press):
            if self.standby.swallows(gesture.control, gesture.down, gesture.at_us):
                return
            (self._down.add if gesture.down else self._down.discard)(gesture.control)
        if self.settings.untouched_starts and not isinstance(gesture, FocusLost):
            self.settings.untouched_starts = 0
            self.store.save_settings()
        self.screen.handle(gesture)

    def forget_buttons(self) -> None:
        """The pins are let go or lost, so no release will come for a button that is down."""
        self._down.clear()

    def show(self, screen: Screen) -> None:
        self.screen = screen
        if isinstance(screen, Placard):
            screen.board = self.notices
        screen.invalidate()

    def apply_settings(self) -> None:
        """Save the settings, and make window and sound follow them."""
        settings = self.settings
        self.store.save_settings()
        if self._sound != (sound := (settings.volume, settings.sound_output)):
            self._sound = sound
            self.sounds.configure(*sound)
        if self._display != (display := (settings.rotation, settings.full_screen)):
            self._display = display
            self.window.configure(*display)
            self.screen.invalidate()

    def quit(self) -> None:
        self.running = False

    def _woken(self) -> None:
        self.screen.invalidate()
        if self.window.owns_screen:
            self.sounds.reopen()  # HDMI's sound stops with its picture
