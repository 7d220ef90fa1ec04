"""The screens of any game: the table, its pauses, and watching it again."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol

from slaptable.session.attribution import Result
from slaptable.session.live_game import LiveGame
from slaptable.session.progress.bests import Bests
from slaptable.session.progress.plays import plays_of
from slaptable.session.rematches import GameSeries
from slaptable.store.store import Store
from slaptable.table.deal import Deal, Seat
from slaptable.table.files.game_file import GameFile
from slaptable.table.files.replay import replay
from slaptable.ui.draw.ahead import Rehearsal
from slaptable.ui.frontend import Frontend
from slaptable.ui.game.presenter import Presenter
from slaptable.ui.game.screen import GameScreen
from slaptable.ui.menu.mash_guard import AFTER_PAUSE, AFTER_SUDDEN_PAUSE, BRIEFLY
from slaptable.ui.menu.model import Item
from slaptable.ui.menu.pages.pause import PauseActions, outage, paused
from slaptable.ui.menu.pages.scorecard import scorecard_page
from slaptable.ui.menu.screen import Menu, MenuContext, PageBuilder
from slaptable.ui.people.who import Changes, WhoScreen
from slaptable.ui.progress.news import news_of
from slaptable.ui.screens.watch_replay import LEAD_IN_US, WatchReplayScreen
from slaptable.ui.sound.cues import Cue


class Occasion(Protocol):
    """What a game is being played for, which decides what comes after it."""

    def finish(self, game: LiveGame) -> None: ...

    def restart(self, game: LiveGame) -> None: ...

    def pause_items(self, menu: Menu) -> list[Item]: ...


class GameRoutes:
    def __init__(self, ui: Frontend, menus: MenuContext, series: GameSeries, store: Store) -> None:
        self.ui, self.menus, self.series, self.store = ui, menus, series, store
        self.in_play: LiveGame | None = None  # or paused
        self.pause_items: Callable[[Menu], list[Item]] = lambda menu: []  # for every occasion
        self._news: list[str] = []  # of the game that last ended

    def start(self, deal: Deal, occasion: Occasion) -> None:
        screen = self._screen(self.series.start(deal), occasion)
        self.store.save_choices()
        screen.deal()
        self.ui.show(screen)

    def resume(self, saved: GameFile, occasion: Occasion) -> None:
        screen = self._screen(self.series.resume(saved), occasion)
        screen.cut_off()
        self.count_in(screen)

    def end(self, game: LiveGame) -> list[Result]:
        """Also notes what the scorecard will celebrate."""
        people, plays = self.store.people, plays_of(game.deal, game.scorecard, game.attribution)
        fallen = {key: self.store.progress_of(key).bests.beaten_by(plays[key]) for key in plays}
        levels = {person.key: person.level for person in people.known}
        results, self.in_play = self.series.end(game), None
        known = filter(None, map(people.get, plays))
        self._news = [news_of(p, fallen[p.key], levels.get(p.key, 0)) for p in known]
        if any(bests != Bests() for key, bests in fallen.items() if people.get(key)):
            self.ui.sounds.play(Cue.RECORD)
        self.store.save_choices()
        return results

    def scorecard(self, game: LiveGame, items: Sequence[Item]) -> PageBuilder:
        remark, news = "", list(filter(None, self._news))
        if (winner := game.referee.winner) is not None and game.attribution.was_helped(winner):
            remark = "A computer helped: not counted"
        return scorecard_page(
            game.deal, game.seats, game.scorecard, game.referee, items, remark, news
        )

    def who(self, seats: Sequence[Seat], then: Callable[[Changes], None]) -> WhoScreen:
        def done(changes: Changes) -> None:
            self.menus.plan.seat_people(changes)
            self.store.save_choices()
            then(changes)

        self.store.recognise_people()
        self.ui.show(screen := WhoScreen(self.menus, seats, done))
        return screen

    def watch(self, saved: GameFile, leave: Item, from_us: int = 0) -> None:
        ui, result = self.ui, replay(saved)
        seats = list(map(self.store.people.as_now, saved.seatings[-1].seats))
        items = [Item("Watch again", act=partial(self.watch, saved, leave, from_us)), leave]
        page = scorecard_page(saved.deal, seats, result.scorecard, result.referee, items)

        def done() -> None:
            ui.show(Menu(self.menus, page, delay=BRIEFLY, leave=leave.act))

        ui.show(screen := WatchReplayScreen(saved, self.menus, done))
        screen.go_to(from_us - LEAD_IN_US)

    def return_to(self, menu: Menu) -> None:
        menu.reopen()
        self.ui.apply_settings()
        self.ui.show(menu)

    def presenter(self, game: LiveGame) -> Presenter:
        return Presenter(game, self.store.settings, self.ui.inputs, self.ui.sounds, self.ui.notices)

    def table_pictures(self, size: tuple[int, int]) -> Iterator[Rehearsal]:
        """For the game that Play would deal. One that is paused keeps its own."""
        if self.in_play:
            return iter(())
        presenter = self.presenter(self.series.likely_game())
        presenter.label_keys()
        return presenter.pictures(size)

    def _screen(self, game: LiveGame, occasion: Occasion) -> GameScreen:
        stopped, self.in_play = partial(self._stopped, occasion), game
        return GameScreen(self.presenter(game), self.ui.inputs, self.ui.clock, stopped)

    def count_in(self, screen: GameScreen) -> None:
        screen.count_in()
        self.ui.show(screen)

    def _stopped(self, occasion: Occasion, screen: GameScreen) -> None:
        game, resume = screen.game, partial(self.count_in, screen)
        if game.referee.winner is not None:
            occasion.finish(game)
            return

        def skip() -> None:
            game.skip_to_the_end()
            occasion.finish(game)

        actions = PauseActions(
            resume, skip, partial(occasion.restart, game), partial(occasion.finish, game)
        )
        page = partial(
            paused,
            game=game,
            actions=actions,
            idle=screen.idle,
            humans=self.series.humans_for(game),
            extras=lambda menu: occasion.pause_items(menu) + self.pause_items(menu),
        )
        if self.ui.inputs.outage:
            self.ui.inputs.down.clear()  # no release will come
            page = partial(outage, actions=actions)
        delay = AFTER_SUDDEN_PAUSE if screen.pause_is_sudden else AFTER_PAUSE
        self.ui.show(Menu(self.menus, page, delay=delay, holder=screen.asked_by, leave=resume))
