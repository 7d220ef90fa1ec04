"""Which screen leads to which."""

from functools import partial

from msgspec.structs import replace

from slaptable.store import lineup
from slaptable.store.journal import Journal
from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.gamefile import GameFile
from slaptable.table.handicaps import even_up
from slaptable.table.live import LiveGame
from slaptable.table.replay import replay
from slaptable.table.setup import FAMILY, Setup, set_up
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.input.gestures import Gesture
from slaptable.ui.menu.guard import AFTER_GAME, BRIEFLY, UNLOCKED, Lock
from slaptable.ui.menu.page import Item
from slaptable.ui.menu.screen import Menu
from slaptable.ui.pages.lobby import Lobby
from slaptable.ui.pages.results import interrupted, scorecard
from slaptable.ui.screens.attract import AttractScreen
from slaptable.ui.screens.find_buttons import FindButtonsScreen, Reason
from slaptable.ui.screens.game import GameScreen
from slaptable.ui.screens.warm_up import WarmUpScreen
from slaptable.ui.screens.watch import WatchScreen
from slaptable.wiring.signals import Press

UNTOUCHED_STARTS = 3  # so many in a row, and the box asks for its buttons again


class Flow:
    def __init__(self, cabinet: Cabinet) -> None:
        self._cabinet = cabinet
        self._settings = cabinet.settings
        self._keep_even = self._settings.keep_even  # for this run of rematches

    def switch_on(
        self, *, wiring_is_known: bool, find: bool = False, is_restart: bool = False
    ) -> None:
        cabinet = self._cabinet
        if cabinet.box.real and (reason := self._reason_to_find(wiring_is_known, find, is_restart)):
            cabinet.show(FindButtonsScreen(cabinet, reason, done=partial(self._greet, BRIEFLY)))
        else:
            cabinet.box.rewire(None)
            self._greet(UNLOCKED)

    def lobby(self, lock: Lock = BRIEFLY) -> Lobby:
        lobby = Lobby(self._cabinet, play=self._play, when_idle=self._attract, lock=lock)
        self._cabinet.show(lobby)
        return lobby

    def deal_preset(self, preset: str, seats: tuple[Seat, ...]) -> None:
        """Deal a game that owes nothing to the menu's choices."""
        self._keep_even = preset == FAMILY
        self._deal(set_up(preset, seats, lineup.recent_us(self._settings)))

    def start(self, deal: Deal) -> None:
        self._table(GameFile(deal, []), self._cabinet.store.start_game(deal)).deal()

    def watch(self, saved: GameFile) -> None:
        cabinet, result = self._cabinet, replay(saved)
        items = [
            Item("Watch again", act=partial(self.watch, saved)),
            Item("Quit", act=cabinet.quit),
        ]
        page = scorecard(
            saved.deal, saved.seatings[-1].seats, result.scorecard, result.referee, items
        )

        def show_result() -> None:
            cabinet.show(Menu(cabinet, lambda _: page, leave=cabinet.quit))

        cabinet.show(WatchScreen(cabinet, saved, done=show_result))

    def _reason_to_find(
        self, wiring_is_known: bool, asked: bool, is_restart: bool
    ) -> Reason | None:
        """Counts a switching on as untouched, until the cabinet hears something."""
        if is_restart and wiring_is_known and not asked:
            return None
        starts = self._settings.untouched_starts + 1
        self._settings.untouched_starts = starts % UNTOUCHED_STARTS if wiring_is_known else 0
        self._cabinet.store.save_settings()
        if not wiring_is_known:
            return Reason.FIRST_START
        if asked:
            return Reason.ASKED
        if starts == UNTOUCHED_STARTS - 1:
            self._cabinet.notices.post("No button working? Switch off and on to find them again.")
        return Reason.UNTOUCHED if starts >= UNTOUCHED_STARTS else None

    def _greet(self, lock: Lock) -> None:
        cabinet = self._cabinet
        cabinet.seat_people_at_buttons()
        if saved := cabinet.store.unfinished:
            page = interrupted(saved, partial(self._resume, saved), self._discard)
            cabinet.show(Menu(cabinet, lambda _: page, lock=lock))
        else:
            self.lobby(lock)

    def _resume(self, saved: GameFile) -> None:
        self._table(saved, self._cabinet.store.resume()).pick_up()

    def _discard(self) -> None:
        self._cabinet.store.discard()
        self.lobby()

    def _attract(self) -> None:
        self._cabinet.show(AttractScreen(self._cabinet, self._wake))

    def _wake(self, gesture: Gesture) -> None:
        lobby = self.lobby()
        if isinstance(gesture, Press):
            lobby.join(gesture)

    def _play(self) -> None:
        settings = self._settings
        strangers = set(lineup.people(settings)) - set(lineup.recent_us(settings))
        if settings.keep_even and strangers:
            self._cabinet.show(WarmUpScreen(self._cabinet, done=self._deal_as_set, left=self.lobby))
        else:
            self._deal_as_set()

    def _deal_as_set(self) -> None:
        self._keep_even = self._settings.keep_even
        self._deal(lineup.setup_of(self._settings))

    def _deal(self, setup: Setup) -> None:
        rules = replace(setup.rules, dead_heat_us=self._cabinet.box.dead_heat_us)
        self.start(setup._replace(rules=rules).deal(self._cabinet.rng))

    def _table(self, saved: GameFile, journal: Journal) -> GameScreen:
        return GameScreen(self._cabinet, saved, journal, over=self._over, restart=self._rematch)

    def _over(self, game: LiveGame) -> None:
        cabinet = self._cabinet
        for seat in game.humans:
            if game.deal.seats[seat].player == HUMAN:
                reactions_us = game.stopwatch.reactions_us[seat]
                lineup.note_reactions(self._settings, game.seats[seat].place, reactions_us)
        cabinet.store.save_settings()
        items = [
            Item("Rematch", act=partial(self._rematch, game)),
            Item("Even it up", act=partial(self._even_rematch, game)),
            Item("Menu", act=self.lobby),
        ]
        page = scorecard(game.deal, game.seats, game.scorecard, game.referee, items)
        cabinet.show(
            Menu(
                cabinet, lambda _: page, lock=AFTER_GAME, leave=self.lobby, when_idle=self._attract
            )
        )

    def _even_rematch(self, game: LiveGame) -> None:
        self._keep_even = self._settings.keep_even = True
        self._rematch(game)

    def _rematch(self, game: LiveGame) -> None:
        seats = tuple(game.seats)
        if self._keep_even:
            seats = even_up(seats, lineup.recent_us(self._settings))
        self._deal(Setup(game.deal.rules, seats, game.deal.speed))
