"""One game after another: the first deal, its rematches, and resuming after a power cut."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from msgspec.structs import replace

from slaptable.rules.house_rules import PRESETS
from slaptable.session.live_game import LiveGame
from slaptable.session.people import note_reactions, recent_us
from slaptable.session.seating import setup_of
from slaptable.session.settings import Settings
from slaptable.table.deal import Deal, Seat
from slaptable.table.files.game_file import GameFile, Line
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.players.handicaps import even_up
from slaptable.table.setup import FAMILY, Setup, set_up
from slaptable.wiring.input_sources import Inputs

_DEMONSTRATION_SEATS = tuple(map(Seat, range(4), ("standard", "easy", "standard", "expert")))


class GameLog(Protocol):
    def write(self, line: Line) -> None: ...

    def finish(self) -> None: ...


class GameStorage(Protocol):
    def start_game(self, deal: Deal) -> GameLog: ...

    def resume(self) -> GameLog: ...


class GameSeries:
    """Makes every live game. Each starts paused, and must be given to `end` or `finish`."""

    _log: GameLog  # of the game in play

    def __init__(
        self, settings: Settings, inputs: Inputs, storage: GameStorage, rng: Random
    ) -> None:
        self._settings = settings
        self._inputs = inputs
        self._storage = storage
        self._rng = rng
        self._keep_even = settings.keep_even  # for this run of rematches

    def deal_from_settings(self) -> Deal:
        self._keep_even = self._settings.keep_even
        return self._deal(setup_of(self._settings))

    def deal_preset(self, preset: str, seats: tuple[Seat, ...]) -> Deal:
        """Deal from a preset and the given seats, ignoring the menu's choices."""
        self._keep_even = preset == FAMILY
        return self._deal(set_up(preset, seats, recent_us(self._settings)))

    def deal_rematch(self, last: LiveGame, *, even: bool = False) -> Deal:
        """With `even`, this game and all later ones get fresh handicaps."""
        if even:
            self._keep_even = self._settings.keep_even = True
        seats = tuple(last.seats)
        if self._keep_even:
            seats = even_up(seats, recent_us(self._settings))
        return self._deal(Setup(last.deal.rules, seats, last.deal.speed))

    def start(self, deal: Deal) -> LiveGame:
        self._log = self._storage.start_game(deal)
        return self._live(GameFile(deal, []), self._log.write)

    def resume(self, saved: GameFile) -> LiveGame:
        self._log = self._storage.resume()
        return self._live(saved, self._log.write)

    def demonstration(self) -> LiveGame:
        """A game between computers, which is not saved."""
        deal = Setup(PRESETS["classic"], _DEMONSTRATION_SEATS).deal(self._rng)
        return LiveGame(GameFile(deal, []), PlayerFactory(deal, self._rng), lambda line: None)

    def end(self, game: LiveGame) -> None:
        game.end()
        self._log.finish()

    def finish(self, game: LiveGame) -> None:
        """End a game, and keep people's reactions for the next handicaps."""
        self.end(game)
        note_reactions(self._settings, game.attribution.reactions_by_place(game.seats))

    def _deal(self, setup: Setup) -> Deal:
        rules = replace(setup.rules, dead_heat_us=self._inputs.dead_heat_us)
        return setup._replace(rules=rules).deal(self._rng)

    def _live(self, saved: GameFile, write: Callable[[Line], None]) -> LiveGame:
        settings, slap_only = self._settings, self._inputs.wiring.slap_only
        players = PlayerFactory(
            saved.deal, self._rng, slap_only=slap_only, recent_us=recent_us(settings)
        )
        return LiveGame(saved, players, write, settings.tv_lag_ms * 1000)
