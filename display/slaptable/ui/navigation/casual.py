"""An ordinary game: its scorecard leads to a rematch, which anybody may join."""

from functools import partial

from slaptable.session.climbing import NextStep, next_step
from slaptable.session.live_game import LiveGame
from slaptable.table.deal import HUMAN
from slaptable.ui.menu.mash_guard import AFTER_GAME
from slaptable.ui.menu.model import Callback, Item
from slaptable.ui.menu.screen import Menu
from slaptable.ui.navigation.games import GameRoutes
from slaptable.ui.people.who import Changes


class CasualRoutes:
    def __init__(self, games: GameRoutes, *, home: Callback, attract: Callback) -> None:
        self._games, self._home, self._attract = games, home, attract

    def finish(self, game: LiveGame) -> None:
        def chosen(changes: Changes) -> None:
            if changes:
                self._rematch(game, people=changes)
            else:
                games.return_to(menu)

        def join(place: int) -> bool:
            """Somebody who gave their seat to a computer is no newcomer."""
            if any(s.place == place and s.player == HUMAN for s in (*game.deal.seats, *game.seats)):
                return False
            games.who(game.seats, chosen).join(place)
            return True

        games = self._games
        games.end(game)
        items = [
            *self._next_step(game),
            Item("Rematch", act=partial(self._rematch, game)),
            *(
                []
                if game.deal.even
                else [Item("Even it up", act=partial(self._rematch, game, even=True))]
            ),
            Item("Swap players", act=partial(games.who, game.seats, chosen)),
            Item("Menu", act=self._home),
        ]
        page = games.scorecard(game, items)
        menu = Menu(
            games.menus,
            page,
            delay=AFTER_GAME,
            leave=self._home,
            when_idle=self._attract,
            join=join,
        )
        games.ui.show(menu)

    def restart(self, game: LiveGame) -> None:
        self._games.end(game)
        self._rematch(game)

    def pause_items(self, menu: Menu) -> list[Item]:
        return []

    def _next_step(self, game: LiveGame) -> list[Item]:
        def take(step: NextStep) -> None:
            self._games.start(self._games.series.deal_rematch(game, step=step), self)

        if not (step := next_step(game, self._games.store.people)):
            return []
        return [
            Item(f"{'On to' if step.is_up else 'Try'} level {step.level}", act=partial(take, step))
        ]

    def _rematch(
        self, game: LiveGame, *, even: bool = False, people: Changes | None = None
    ) -> None:
        self._games.start(
            self._games.series.deal_rematch(game, even=even, people=people or {}), self
        )
