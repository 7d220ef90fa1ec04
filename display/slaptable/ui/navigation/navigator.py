"""Switching on, the first menu, and the screens that it leads to."""

from functools import partial
from random import Random
from typing import Protocol

from slaptable.errors import SlaptableError
from slaptable.session.people import Person
from slaptable.session.presets import choose_plain_preset
from slaptable.session.rematches import GameSeries
from slaptable.session.seating import SeatingPlan, at_wired_places
from slaptable.session.start_options import (
    UNTOUCHED_STARTS,
    FindReason,
    StartOptions,
    reason_to_find,
)
from slaptable.store.store import Store
from slaptable.table.deal import EMPTY, Deal
from slaptable.ui.frontend import Frontend
from slaptable.ui.input.gestures import Gesture
from slaptable.ui.menu.mash_guard import (
    BRIEFLY,
    UNLOCKED,
    OpeningDelay,
)
from slaptable.ui.menu.model import Callback, Item, Page
from slaptable.ui.menu.pages.hall_of_fame import hall_of_fame
from slaptable.ui.menu.pages.lobby import lobby_page
from slaptable.ui.menu.pages.more import more_page
from slaptable.ui.menu.pages.pause import interrupted
from slaptable.ui.menu.pages.people import PeopleActions, people_page
from slaptable.ui.menu.pages.service import ServiceActions, service
from slaptable.ui.menu.pages.sound_screen_keys import screen_and_keys
from slaptable.ui.menu.screen import Menu, MenuContext, PageBuilder
from slaptable.ui.navigation.casual import CasualRoutes
from slaptable.ui.navigation.devices import DeviceRoutes, Sockets
from slaptable.ui.navigation.games import GameRoutes
from slaptable.ui.navigation.night import NightRoutes
from slaptable.ui.navigation.progress import ProgressRoutes
from slaptable.ui.people.who import WhoScreen
from slaptable.ui.screens.attract import AttractScreen
from slaptable.ui.screens.find_buttons import FindButtonsScreen
from slaptable.ui.screens.rebind_keys import RebindKeysScreen
from slaptable.wiring.button_finder import Probe
from slaptable.wiring.model import Button, Control, Wiring
from slaptable.wiring.signals import Press

_SHUTTING_DOWN = "Shutting down. Switch off once the screen has gone dark."


class Rewiring(Sockets, Protocol):
    def listen(self) -> Probe: ...

    def rewire(self, wiring: Wiring | None) -> list[str]: ...


class Navigator:
    def __init__(
        self, ui: Frontend, store: Store, box: Rewiring, rng: Random, shut_down: Callback | None
    ) -> None:
        self._ui, self._store, self._box, self._rng = ui, store, box, rng
        self._shut_down = shut_down
        self._settings = store.settings
        self._plan = plan = SeatingPlan(store.settings, store.people)
        self._series = GameSeries(plan, ui.inputs, store, rng)
        self._menus = MenuContext(
            plan,
            ui.inputs,
            ui.sounds,
            ui.notices,
            ui.clock,
            ui.apply_settings,
            ui.has_keyboard,
            lambda size: self.games.table_pictures(size),
        )
        self.games = GameRoutes(ui, self._menus, self._series, store)
        self._casual = CasualRoutes(self.games, home=self._lobby, attract=self.attract)
        self._night = NightRoutes(self.games, home=self._lobby)
        self._progress = ProgressRoutes(self.games, rng, home=self._lobby, play=self._play)
        self._devices = DeviceRoutes(self.games, box, home=self._lobby, play=self._play)

    def start(self, deal: Deal) -> None:
        self.games.start(deal, self._casual)

    def begin(self, options: StartOptions, wiring_is_saved: bool) -> None:
        """Show the first screen."""
        if options.phones:
            self._devices.switch_phones_on()
        if options.watch:
            self.games.watch(options.watch, Item("Quit", act=self._ui.quit))
        elif options.seats:
            seats = at_wired_places(options.seats, self._ui.inputs)
            self._box.rewire(None)
            self.start(self._series.deal_preset(options.preset or "classic", seats))
        else:
            self._switch_on(options, wiring_is_saved)

    def _switch_on(self, options: StartOptions, wiring_is_saved: bool) -> None:
        settings, reason = self._settings, None
        if options.preset:
            choose_plain_preset(settings, options.preset)
        inputs = self._ui.inputs
        if inputs.real:
            has_others = bool(self._store.controllers.known) or options.phones
            inputs.is_wired = wiring_is_saved or not has_others
            reason = reason_to_find(settings, options, wiring_is_saved or has_others)
            self._store.save_choices()
        if reason:
            self.find_buttons(reason, then=partial(self._offer_resume, BRIEFLY))
            return
        if (
            self._ui.inputs.real
            and options.switched_on
            and settings.untouched_starts == UNTOUCHED_STARTS - 1
        ):
            self._ui.notices.post("No button working? Switch off and on to find them again.")
        self._box.rewire(None)
        if options.phones and not (self._store.unfinished or self._store.night.is_on):
            self._devices.open_phones()
        else:
            self._offer_resume(UNLOCKED)

    def _offer_resume(self, delay: OpeningDelay) -> None:
        def carry_on(delay: OpeningDelay = BRIEFLY) -> None:
            (self._night.open_menu if night.is_on else self._lobby)(delay)

        def discard() -> None:
            self._store.discard()
            carry_on()

        night = self._store.night
        if saved := self._store.unfinished:
            resume = partial(
                self.games.resume, saved, self._night if night.playing else self._casual
            )
            page = interrupted(saved, resume, discard)
            self._ui.show(Menu(self._menus, lambda _: page, delay=delay))
        else:
            carry_on(delay)

    # The menus, and the screens that they lead to

    def _lobby(self, delay: OpeningDelay = BRIEFLY) -> None:
        def come_back() -> None:
            self.games.return_to(lobby)

        def page(menu: Menu) -> Page:
            people_page = self._people_page(come_back)

            def open_people() -> None:
                self._store.recognise_people()
                menu.open(people_page)

            help = "Who is playing, and their names. Phones as buttons. Game nights, hall of fame."
            people = Item(
                "People, phones, game night", help=help, act=open_people, opens=people_page
            )
            lessons, more = self._progress.menu_item(menu), self._more_page(come_back)
            return lobby_page(menu, play=self._play, people=people, lessons=lessons, more=more)

        self._plan.seat_people_at_buttons(self._ui.inputs)
        lobby = Menu(self._menus, page, delay=delay, when_idle=self.attract, join=self._join)
        self._ui.show(lobby)

    def _play(self) -> None:
        self.start(self._series.deal_from_settings())

    def _join(self, place: int) -> bool:
        if place in self._plan.seated:
            return False
        self._who().join(place)
        return True

    def _who(self) -> WhoScreen:
        return self.games.who(self._plan.setup().seats, lambda changes: self._lobby())

    def _people_page(self, come_back: Callback) -> PageBuilder:
        def rename(person: Person, typing: bool) -> None:
            wired, holder = self._ui.inputs.places, self._menus.facing
            place = holder if holder in wired else min(wired)
            screen = WhoScreen(self._menus, [person.seat(place)], lambda changes: come_back())
            screen.rename(place, typing=typing)
            self._ui.show(screen)

        def forget(person: Person) -> None:
            self._plan.forget(person)
            self._plan.seat_people_at_buttons(self._ui.inputs)
            self._store.night.keep_only({known.key for known in self._store.people.known})

        def page(menu: Menu) -> Page:
            records = partial(hall_of_fame, records=lambda: self._store.hall_of_fame)
            actions = PeopleActions(self._who, rename, forget)
            return people_page(
                menu, actions, self._night.menu_item(menu), self._devices.phones_item(menu), records
            )

        return page

    def _more_page(self, come_back: Callback) -> PageBuilder:
        store, has_desktop = self._store, not self._ui.window.owns_screen
        ask_for = partial(self.rebind_keys, then=come_back)
        actions = ServiceActions(
            partial(self._try, partial(self.find_buttons, FindReason.ASKED, come_back)),
            partial(self._try, self._reset_settings, "The settings have been reset."),
            partial(self._try, store.reset_records, "The records have been reset."),
            self._shut_down and partial(self._try, self._shut_down, _SHUTTING_DOWN),
            self._ui.quit,
        )
        return partial(
            more_page,
            screen_and_keys=partial(screen_and_keys, ask_for=ask_for, has_desktop=has_desktop),
            usb_buttons=self._devices.usb_page,
            service=partial(service, actions=actions),
        )

    def _try(self, act: Callback, *notice: str) -> None:
        try:
            act()
            self._ui.notices.post(*notice)
        except SlaptableError as error:
            self._ui.notices.post(str(error))

    def _reset_settings(self) -> None:
        self._store.reset_settings()
        self._plan.seat_people_at_buttons(self._ui.inputs)

    def find_buttons(self, reason: FindReason, then: Callback) -> None:
        def done(wiring: Wiring | None) -> None:
            ui.notices.post(*self._box.rewire(wiring))
            if wiring:
                ui.inputs.is_wired = True
                self._plan.move_to(ui.inputs.places)
                self._store.save_choices()
            then()

        ui = self._ui
        needs = ui.notices, ui.inputs, self._box.listen, ui.standby, ui.sounds
        ui.show(FindButtonsScreen(*needs, reason, ui.clock(), done))

    def rebind_keys(self, controls: list[Control], then: Callback) -> None:
        ui = self._ui
        ui.show(RebindKeysScreen(ui.notices, self._settings, controls, ui.clock(), then))

    def attract(self) -> None:
        def wake(gesture: Gesture) -> None:
            """Whoever hits a computer's button may only have meant to wake the table."""
            self._lobby()
            match gesture:
                case Press(control=Control(int(place), Button.SLAP)):
                    if self._settings.places[place].sitter == EMPTY:
                        self._join(place)

        screen = AttractScreen(
            self._ui.notices,
            lambda: self.games.presenter(self._series.demonstration()),
            lambda: self._store.hall_of_fame,
            "Hit a button to play" if self._ui.inputs.any_buttons else "Press Space to play",
            self._settings.animations,
            wake,
        )
        self._ui.show(screen)
