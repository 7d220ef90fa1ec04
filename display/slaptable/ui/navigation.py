"""Which screen leads to which. Only this module switches screens and supplies their arguments."""

from functools import partial
from random import Random
from typing import Protocol

from slaptable.errors import SlaptableError
from slaptable.session.live_game import LiveGame
from slaptable.session.rematches import GameSeries
from slaptable.session.seating import (
    at_wired_places,
    move_to,
    needs_warm_up,
    seat_people_at_buttons,
)
from slaptable.session.settings import choose_preset
from slaptable.session.start_options import (
    UNTOUCHED_STARTS,
    FindReason,
    StartOptions,
    reason_to_find,
)
from slaptable.store.store import Store
from slaptable.table.deal import Deal
from slaptable.table.files.game_file import GameFile
from slaptable.table.files.replay import replay
from slaptable.ui.frontend import Frontend
from slaptable.ui.game.presenter import Presenter
from slaptable.ui.game.screen import GameScreen
from slaptable.ui.input.gestures import Gesture
from slaptable.ui.menu.mash_guard import (
    AFTER_GAME,
    AFTER_PAUSE,
    AFTER_SUDDEN_PAUSE,
    BRIEFLY,
    UNLOCKED,
    OpeningDelay,
)
from slaptable.ui.menu.model import Callback, Item
from slaptable.ui.menu.pages.even_up import even_up_page
from slaptable.ui.menu.pages.hall_of_fame import hall_of_fame
from slaptable.ui.menu.pages.lobby import Lobby
from slaptable.ui.menu.pages.more import more_page
from slaptable.ui.menu.pages.names import names_page
from slaptable.ui.menu.pages.pause import PauseActions, interrupted, outage, paused
from slaptable.ui.menu.pages.scorecard import scorecard_page
from slaptable.ui.menu.pages.service import ServiceActions, service
from slaptable.ui.menu.pages.sound_screen_keys import screen_and_keys
from slaptable.ui.menu.screen import Menu, MenuContext, PageBuilder
from slaptable.ui.screens.attract import AttractScreen
from slaptable.ui.screens.find_buttons import FindButtonsScreen
from slaptable.ui.screens.rebind_keys import RebindKeysScreen
from slaptable.ui.screens.warm_up import WarmUpScreen
from slaptable.ui.screens.watch_replay import WatchReplayScreen
from slaptable.wiring.button_finder import Probe
from slaptable.wiring.model import Control, Wiring
from slaptable.wiring.signals import Press

_SHUTTING_DOWN = "Shutting down. Switch off once the screen has gone dark."


class Rewiring(Protocol):
    def listen(self) -> Probe: ...

    def rewire(self, wiring: Wiring | None) -> list[str]: ...


class Navigator:
    def __init__(
        self, ui: Frontend, store: Store, box: Rewiring, rng: Random, shut_down: Callback | None
    ) -> None:
        self._ui, self._store, self._box, self._rng = ui, store, box, rng
        self._shut_down = shut_down
        self._settings = settings = store.settings
        self._series = GameSeries(settings, ui.inputs, store, rng)
        self._menus = MenuContext(
            settings, ui.inputs, ui.sounds, ui.notices, ui.clock, ui.apply_settings
        )

    def begin(self, options: StartOptions, wiring_is_saved: bool) -> None:
        """Show the first screen."""
        if options.watch:
            self.watch(options.watch)
        elif options.seats:
            seats = at_wired_places(options.seats, self._ui.inputs)
            self._box.rewire(None)
            self.start(self._series.deal_preset(options.preset or "classic", seats))
        else:
            self._switch_on(options, wiring_is_saved)

    def _switch_on(self, options: StartOptions, wiring_is_saved: bool) -> None:
        settings, reason = self._settings, None
        if options.preset:
            choose_preset(settings, options.preset)
        if self._ui.inputs.real:
            reason = reason_to_find(settings, options, wiring_is_saved)
            self._store.save_settings()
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
        self._offer_resume(UNLOCKED)

    def _offer_resume(self, delay: OpeningDelay) -> None:
        def discard() -> None:
            self._store.discard()
            self._lobby()

        seat_people_at_buttons(self._settings, self._ui.inputs)
        if saved := self._store.unfinished:
            page = interrupted(saved, partial(self._resume, saved), discard)
            self._ui.show(Menu(self._menus, lambda _: page, delay=delay))
        else:
            self._lobby(delay)

    # The menus, and the screens that they lead to

    def _lobby(self, delay: OpeningDelay = BRIEFLY) -> Lobby:
        def come_back() -> None:
            lobby.reopen()
            self._ui.apply_settings()
            self._ui.show(lobby)

        more = self._more_page(come_back)
        lobby = Lobby(self._menus, play=self._play, more=more, when_idle=self.attract, delay=delay)
        self._ui.show(lobby)
        return lobby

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
            even_up=partial(even_up_page, warm_up=partial(self.warm_up, come_back, come_back)),
            names=partial(names_page, known_names=lambda: store.known_names),
            hall_of_fame=partial(hall_of_fame, records=lambda: store.hall_of_fame),
            screen_and_keys=partial(screen_and_keys, ask_for=ask_for, has_desktop=has_desktop),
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
        seat_people_at_buttons(self._settings, self._ui.inputs)

    def find_buttons(self, reason: FindReason, then: Callback) -> None:
        def done(wiring: Wiring | None) -> None:
            ui.notices.post(*self._box.rewire(wiring))
            if wiring:
                move_to(self._settings, ui.inputs.wiring.places.keys())
                self._store.save_settings()
            then()

        ui = self._ui
        needs = ui.notices, ui.inputs, self._box.listen, ui.standby, ui.sounds
        ui.show(FindButtonsScreen(*needs, reason, ui.clock(), done))

    def rebind_keys(self, controls: list[Control], then: Callback) -> None:
        ui = self._ui
        ui.show(RebindKeysScreen(ui.notices, self._settings, controls, ui.clock(), then))

    def warm_up(self, then: Callback, if_left: Callback) -> None:
        def done() -> None:
            self._store.save_settings()
            then()

        ui, settings = self._ui, self._settings
        ui.show(WarmUpScreen(ui.notices, settings, ui.inputs, ui.sounds, self._rng, done, if_left))

    def attract(self) -> None:
        def wake(gesture: Gesture) -> None:
            lobby = self._lobby()
            if isinstance(gesture, Press):
                lobby.join(gesture)

        screen = AttractScreen(
            self._ui.notices,
            lambda: self._presenter(self._series.demonstration()),
            lambda: self._store.hall_of_fame,
            "Hit a button to play" if self._ui.inputs.real else "Press Space to play",
            self._settings.animations,
            wake,
        )
        self._ui.show(screen)

    # Games

    def start(self, deal: Deal) -> None:
        screen = self._game_screen(self._series.start(deal))
        screen.deal()
        self._ui.show(screen)

    def _play(self) -> None:
        def deal() -> None:
            self.start(self._series.deal_from_settings())

        if needs_warm_up(self._settings):
            self.warm_up(deal, if_left=self._lobby)
        else:
            deal()

    def _resume(self, saved: GameFile) -> None:
        screen = self._game_screen(self._series.resume(saved))
        screen.cut_off()
        self._count_in(screen)

    def _count_in(self, screen: GameScreen) -> None:
        screen.count_in()
        self._ui.show(screen)

    def _game_screen(self, game: LiveGame) -> GameScreen:
        return GameScreen(self._presenter(game), self._ui.inputs, self._ui.clock, self._stopped)

    def _presenter(self, game: LiveGame) -> Presenter:
        return Presenter(game, self._settings, self._ui.inputs, self._ui.sounds, self._ui.notices)

    def _stopped(self, screen: GameScreen) -> None:
        game, resume = screen.game, partial(self._count_in, screen)
        if game.referee.winner is not None:
            self._scorecard(game)
            return

        def skip() -> None:
            game.skip_to_the_end()
            self._scorecard(game)

        def restart() -> None:
            self._series.end(game)
            self._rematch(game)

        actions = PauseActions(resume, skip, restart, end=partial(self._scorecard, game))
        page = partial(paused, game=game, actions=actions, idle=screen.idle)
        if self._ui.inputs.outage:
            self._ui.inputs.down.clear()  # no release will come
            page = partial(outage, actions=actions)
        delay = AFTER_SUDDEN_PAUSE if screen.pause_is_sudden else AFTER_PAUSE
        self._ui.show(Menu(self._menus, page, delay=delay, holder=screen.asked_by, leave=resume))

    def _scorecard(self, game: LiveGame) -> None:
        self._series.finish(game)
        self._store.save_settings()
        items = [
            Item("Rematch", act=partial(self._rematch, game)),
            Item("Even it up", act=partial(self._rematch, game, even=True)),
            Item("Menu", act=self._lobby),
        ]
        page = scorecard_page(game.deal, game.seats, game.scorecard, game.referee, items)
        self._ui.show(
            Menu(self._menus, page, delay=AFTER_GAME, leave=self._lobby, when_idle=self.attract)
        )

    def _rematch(self, game: LiveGame, *, even: bool = False) -> None:
        self.start(self._series.deal_rematch(game, even=even))

    def watch(self, saved: GameFile) -> None:
        ui, result, seats = self._ui, replay(saved), saved.seatings[-1].seats
        items = [Item("Watch again", act=partial(self.watch, saved)), Item("Quit", act=ui.quit)]
        page = scorecard_page(saved.deal, seats, result.scorecard, result.referee, items)

        def done() -> None:
            ui.show(Menu(self._menus, page, leave=ui.quit))

        ui.show(WatchReplayScreen(saved, self._settings, ui.sounds, ui.notices, ui.clock(), done))
