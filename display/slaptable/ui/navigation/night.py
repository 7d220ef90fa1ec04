"""A game night: signing up, calling the players, each game's scorecard, and the champion."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace

from slaptable.session.live_game import LiveGame
from slaptable.session.night.call import Call
from slaptable.table.deal import Deal
from slaptable.table.setup import Setup
from slaptable.ui.menu.mash_guard import AFTER_GAME, BRIEFLY, OpeningDelay
from slaptable.ui.menu.model import Callback, Item, Page
from slaptable.ui.menu.pages.night import (
    NightActions,
    champion_page,
    guest_items,
    next_game,
    night_page,
)
from slaptable.ui.menu.screen import Menu
from slaptable.ui.navigation.games import GameRoutes
from slaptable.ui.people.call import CallScreen
from slaptable.ui.people.who import SignUpScreen
from slaptable.ui.sound.cues import Cue
from slaptable.wiring.places import MIN_SEATS

_SCORECARD_US = 12_000_000  # then the next players are called


class NightRoutes:
    def __init__(self, games: GameRoutes, *, home: Callback) -> None:
        self._games, self._home = games, home
        self._ui, self._menus, self._store = games.ui, games.menus, games.store
        self._night = games.store.night

    def menu_item(self, menu: Menu) -> Item:
        help = "The table calls who is next, keeps score, and holds a final."
        page = partial(self._page, leave=menu.back_item())
        return menu.link(
            "Game night", page, help, next_game(self._night) if self._night.is_on else ""
        )

    def open_menu(self, delay: OpeningDelay = BRIEFLY) -> None:
        if self._night.champion:
            self._crown()
        else:
            self._show_page(delay, leave=self._call)

    def finish(self, game: LiveGame) -> None:
        self._end(game)
        label = "The champion" if self._night.champion else "Who is next"
        page = self._games.scorecard(game, [Item(label, act=self._call)])
        self._ui.show(
            Menu(
                self._menus,
                page,
                delay=AFTER_GAME,
                leave=self._call,
                when_idle=self._call,
                idle_us=_SCORECARD_US,
            )
        )

    def restart(self, game: LiveGame) -> None:
        self._end(game)
        self._start(self._games.series.deal_rematch(game), ())

    def pause_items(self, menu: Menu) -> list[Item]:
        return guest_items(
            menu, self._night, partial(self._sign_up, partial(self._games.return_to, menu))
        )

    def _show_page(self, delay: OpeningDelay, leave: Callback) -> None:
        page = partial(self._page, leave=Item("First menu", act=self._home))
        self._ui.show(Menu(self._menus, page, delay=delay, leave=leave))

    def _page(self, menu: Menu, leave: Item) -> Page:
        actions = NightActions(self._call, partial(self._sign_up, self._signed_up), self._end_night)
        return night_page(menu, self._night, actions, leave)

    def _sign_up(self, then: Callback) -> None:
        """A night begins with whoever is at the table."""
        seated = {} if self._night.is_on else self._menus.plan.seated
        for person in seated.values():
            self._night.arrive(person.key)
        self._night.is_on = True
        self._store.recognise_people()
        seats = [person.seat(place) for place, person in seated.items()]
        self._ui.show(SignUpScreen(self._menus, self._night, seats, then))

    def _signed_up(self) -> None:
        self._store.save_choices()
        self._call()

    def _call(self) -> None:
        if self._night.champion:
            self._crown()
        elif len(self._night.here) >= MIN_SEATS:
            self._ui.show(CallScreen(self._menus, self._night, self._play, self.open_menu))
        else:
            self._ui.notices.post(f"A game night needs {MIN_SEATS} guests or more.")
            if not self._night.games:
                self._night.end()
                self._store.save_choices()
            self._show_page(BRIEFLY, leave=self._home)

    def _play(self, call: Call) -> None:
        night, settings, people = self._night, self._store.settings, self._store.people
        seated = ((place, people.get(key)) for place, key in sorted(call.called.items()))
        seats = tuple(person.seat(place) for place, person in seated if person)
        setup = Setup(
            replace(settings.rules, time_limit_s=night.time_limit_s), seats, settings.speed
        )
        deal = self._games.series.deal(setup.evened(people.recent_us) if night.even else setup)
        self._start(deal, call.passed_over)

    def _start(self, deal: Deal, passed_over: Collection[str]) -> None:
        self._games.start(deal, self)
        self._night.begin_game(self._games.series.name, [s.key for s in deal.seats], passed_over)
        self._store.save_choices()

    def _end(self, game: LiveGame) -> None:
        self._night.end_game(self._games.end(game))
        self._store.save_choices()

    def _crown(self) -> None:
        def play_on() -> None:
            self._night.champion = ""
            self._call()

        self._ui.sounds.play(Cue.VICTORY)
        page = partial(champion_page, night=self._night, play_on=play_on, end=self._end_night)
        self._ui.show(Menu(self._menus, page, delay=AFTER_GAME))

    def _end_night(self) -> None:
        self._night.end()
        self._home()
