"""USB buttons that are plugged in, and phones that join, whatever screen is up."""

from collections.abc import Mapping
from functools import partial
from typing import Protocol

from slaptable.errors import SlaptableError
from slaptable.table.deal import HUMAN, Seat
from slaptable.ui.devices.phones import phones_page
from slaptable.ui.devices.reception import Arrivals, Reception
from slaptable.ui.devices.usb import UsbSetupScreen, usb_page
from slaptable.ui.menu.mash_guard import BRIEFLY
from slaptable.ui.menu.model import Callback, Item, Page
from slaptable.ui.menu.screen import Menu
from slaptable.ui.navigation.games import GameRoutes
from slaptable.ui.people.call import CallScreen
from slaptable.ui.people.panels import PanelScreen
from slaptable.ui.people.who import WhoScreen
from slaptable.ui.screens.attract import AttractScreen
from slaptable.ui.screens.find_buttons import FindButtonsScreen
from slaptable.ui.sound.cues import Cue
from slaptable.wiring.phones import Phones
from slaptable.wiring.places import PLACES
from slaptable.wiring.usb import UsbHub

_SERVE_EVERY_US = 100_000


class Sockets(Protocol):
    usb: UsbHub

    def open_phones(self) -> Phones: ...

    def close_phones(self) -> None: ...


class DeviceRoutes:
    def __init__(self, games: GameRoutes, box: Sockets, *, home: Callback, play: Callback) -> None:
        self._games, self._box, self._home, self._play = games, box, home, play
        self._ui, self._menus = games.ui, games.menus
        self._reception: Reception | None = None
        self._serve_us = 0
        self._ui.watchers.append(self._watch)
        games.pause_items = self._pause_items

    def phones_item(self, menu: Menu) -> Item:
        help = "Guests scan a code, and their phones become their buttons."
        return Item("Phones", "On" if self._reception else "Off", help, act=self.open_phones)

    def usb_page(self, menu: Menu) -> Page:
        return usb_page(menu, self._box.usb, partial(self._set_up_usb, hears_all=True))

    def switch_phones_on(self) -> Phones:
        """Raises SlaptableError if they cannot be."""
        phones = self._box.open_phones()
        self._reception = self._reception or Reception(
            phones, self._menus.plan, self._games.store.night, self._ui.inputs, self
        )
        return phones

    def open_phones(self) -> None:
        def switch_off() -> None:
            self._box.close_phones()
            self._reception = None
            self._home()

        try:
            phones = self.switch_phones_on()
        except SlaptableError as error:
            self._ui.notices.post(str(error))
            return
        items = [
            Item("Play", act=self._play),
            Item("Menu", act=self._home),
            Item("Hold: phones off", act=switch_off, hold=True),
        ]
        page = partial(phones_page, phones=phones, items=items)
        self._ui.show(Menu(self._menus, page, delay=BRIEFLY, leave=self._home))

    def _pause_items(self, menu: Menu) -> list[Item]:
        if not self._reception:
            return []
        page = partial(phones_page, phones=self._reception.phones, items=[menu.back_item()])
        return [menu.link("Phones", page, "The code to scan.")]

    @property
    def at_the_table(self) -> Mapping[int, Seat]:
        screen, people = self._ui.screen, self._menus.plan.people
        if isinstance(screen, CallScreen):
            called = ((place, people.get(key)) for place, key in screen.call.called.items())
            return {place: person.seat(place) for place, person in called if person}
        seats = self._games.in_play.seats if self._games.in_play else ()
        return {seat.place: seat for seat in seats if seat.player == HUMAN}

    def seat(self, arrivals: Arrivals) -> None:
        screen = self._ui.screen
        self._menus.plan.seat_people(arrivals)
        self._games.series.arrivals.update(arrivals)
        self._games.store.save_choices()
        if isinstance(screen, WhoScreen):
            screen.note_arrivals(arrivals)
        if isinstance(screen, AttractScreen):
            self.open_phones()
        elif isinstance(screen, Menu | WhoScreen):
            self._ui.standby.note_activity(self._ui.clock())
            self._ui.sounds.play(Cue.WIN)
            screen.invalidate()

    def _watch(self, now_us: int) -> None:
        if self._reception and now_us >= self._serve_us:
            self._serve_us = now_us + _SERVE_EVERY_US
            self._reception.serve()
        if any(change.down for change in self._box.usb.unknown):
            self._ui.standby.note_activity(now_us)
            if isinstance(self._ui.screen, FindButtonsScreen):
                self._ui.screen.give_way_to_usb()
            if isinstance(self._ui.screen, Menu | AttractScreen | PanelScreen):
                self._box.usb.unknown.clear()  # this press only asks for the questions
                self._set_up_usb()

    def _set_up_usb(self, *, hears_all: bool = False) -> None:
        def done() -> None:
            hub.hears_all = False
            self._games.store.save_choices()
            if isinstance(before, Menu):
                self._games.return_to(before)
            elif isinstance(before, PanelScreen):
                before.touched_us = self._ui.clock()
                self._ui.show(before)
            else:
                self._home()

        hub, inputs, before = self._box.usb, self._ui.inputs, self._ui.screen
        hub.hears_all = hears_all
        bare = (place for place in range(len(PLACES)) if not inputs.has_buttons_at(place))
        self._ui.show(UsbSetupScreen(self._menus, hub, 0 if hears_all else next(bare, 0), done))
