"""One game after another: the first deal, its rematches, and resuming after a power cut."""

from collections.abc import Callable, Mapping, Set
from random import Random
from typing import Protocol

from msgspec.structs import replace

from slaptable.rules.house_rules import PRESETS
from slaptable.session.attribution import Result
from slaptable.session.climbing import NextStep, find_levels
from slaptable.session.live_game import LiveGame
from slaptable.session.people import NAMELESS, Person
from slaptable.session.practice.dealer import Dealer
from slaptable.session.presets import choose
from slaptable.session.seating import STAND_IN, SeatingPlan
from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.files.game_file import GameFile, Line
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.players.levels import ladder_player
from slaptable.table.players.reactions import RecentReactions, latest_us
from slaptable.table.setup import Setup, set_up
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.places import MIN_SEATS

_DEMONSTRATION_SEATS = tuple(map(Seat, range(4), ("standard", "easy", "standard", "expert")))


class GameLog(Protocol):
    @property
    def name(self) -> str: ...

    def write(self, line: Line) -> None: ...

    def finish(self) -> None: ...


class GameStorage(Protocol):
    def start_game(self, deal: Deal) -> GameLog: ...

    def resume(self) -> GameLog: ...


class GameSeries:
    """Makes every live game. Each starts paused, and must be given to `end`."""

    _log: GameLog  # of the game in play

    def __init__(
        self, plan: SeatingPlan, inputs: Inputs, storage: GameStorage, rng: Random
    ) -> None:
        self._plan, self._settings, self._people = plan, plan.settings, plan.people
        self._inputs = inputs
        self._storage = storage
        self._rng = rng
        self.arrivals: dict[int, Person | None] = {}  # by phone since the deal, for the rematch
        self._nameless_us: dict[str, list[int]] = {}  # reactions of humans from the command line
        self._minded: dict[int, Seat] = {}  # humans whose place a computer has, in these rematches

    @property
    def name(self) -> str:
        """Of the latest game's file."""
        return self._log.name

    def deal_from_settings(self) -> Deal:
        return self.deal(self._plan.setup())

    def deal_preset(self, preset: str, seats: tuple[Seat, ...]) -> Deal:
        """Deal from a preset and the given seats, ignoring the menu's choices."""
        return self.deal(set_up(preset, seats, self.recent_us))

    def deal(self, setup: Setup) -> Deal:
        self._minded = {}
        return self._deal(setup)

    def deal_rematch(
        self,
        last: LiveGame,
        *,
        even: bool = False,
        people: Mapping[int, Person | None] = {},
        step: NextStep | None = None,
    ) -> Deal:
        """With `even`, this game and later ones are evened up. `people` change those places.

        A `step` changes the computers' level, on the first menu too.
        """
        if even:
            choose(self._settings, "keep_even", True)
        people = {**self.arrivals, **people}
        arriving = {person.key for person in people.values() if person}
        self._minded = {
            place: s for place, s in self._humans(last).items() if s.key not in arriving
        }
        seats = {seat.place: self._afresh(seat) for seat in last.seats if seat.key not in arriving}
        if step:
            seats |= {place: Seat(place, ladder_player(step.level)) for place in step.places}
            for place in filter(self._plan.level_at, step.places):
                self._plan.set_level(place, step.level)
        for place, person in people.items():
            if person:
                seats[place] = person.seat(place)
            elif place in seats and seats[place].player == HUMAN:
                del seats[place]
        for place in (seat.place for seat in last.seats):
            if len(seats) < MIN_SEATS:
                seats.setdefault(place, Seat(place, STAND_IN))
        setup = Setup(last.deal.rules, tuple(seats[n] for n in sorted(seats)), last.deal.speed)
        return self._deal(setup.evened(self.recent_us) if even or last.deal.even else setup)

    def humans_for(self, game: LiveGame) -> dict[int, Seat]:
        """Who may take each seat of a game over: whoever last had it, or else somebody new."""
        arrived = {place: person.seat(place) for place, person in self.arrivals.items() if person}
        humans = self._humans(game)
        playing = {seat.key for seat in humans.values()}
        humans = {n: seat for n, seat in arrived.items() if seat.key not in playing} | humans
        for place in (seat.place for seat in game.seats):
            if place not in humans:
                beside = [Person(s.key, s.name, s.picture) for s in humans.values()]
                humans[place] = self._people.newcomer(beside).seat(place)
        return humans

    def start(self, deal: Deal) -> LiveGame:
        self._log = self._storage.start_game(deal)
        return self._live(GameFile(deal, []), self._log.write)

    def resume(self, saved: GameFile) -> LiveGame:
        self._log = self._storage.resume()
        return self._live(saved, self._log.write)

    def practice(self, dealer: Dealer) -> LiveGame:
        """It is not saved, and is not given to `end`."""
        deal = self._with_dead_heat(dealer.deal)
        game = self._live(GameFile(deal, []), dealer.on_line, dealer.flips_for)
        dealer.take_charge(game)
        return game

    def demonstration(self) -> LiveGame:
        """A game between computers, which is not saved."""
        deal = Setup(PRESETS["classic"], _DEMONSTRATION_SEATS).deal(self._rng)
        return LiveGame(GameFile(deal, []), PlayerFactory(deal, self._rng), lambda line: None)

    def likely_game(self) -> LiveGame:
        """As the menu would deal it, but with other cards. It is only for making pictures."""
        deal = self._plan.setup().deal(rng := Random(0))
        players = PlayerFactory(deal, rng, slap_only=self._inputs.slap_only)
        return LiveGame(GameFile(deal, []), players, lambda line: None)

    def end(self, game: LiveGame) -> list[Result]:
        """End a game, and keep people's reactions for the next handicaps."""
        game.end()
        self._log.finish()
        results = game.attribution.results()
        self._people.note_results(results)
        find_levels(game, self._people)
        for result in results:
            if result.seat.key in NAMELESS:
                known_us = self._nameless_us.get(result.seat.key, [])
                self._nameless_us[result.seat.key] = latest_us(known_us + result.all_reactions_us)
        return results

    @property
    def recent_us(self) -> RecentReactions:
        return {**self._people.recent_us, **self._nameless_us}

    def _humans(self, game: LiveGame) -> dict[int, Seat]:
        seats = (*game.attribution.holders, *game.seats)
        return self._minded | {seat.place: seat for seat in seats if seat.player == HUMAN}

    def _afresh(self, seat: Seat) -> Seat:
        """A person may have been renamed since."""
        person = self._people.get(seat.key) if seat.player == HUMAN else None
        return person.seat(seat.place) if person else seat

    def _deal(self, setup: Setup) -> Deal:
        self.arrivals.clear()
        return self._with_dead_heat(setup.deal(self._rng))

    def _with_dead_heat(self, deal: Deal) -> Deal:
        people = (seat.place for seat in deal.seats if seat.player == HUMAN)
        rules = replace(deal.rules, dead_heat_us=self._inputs.dead_heat_us(people))
        return replace(deal, rules=rules)

    def _live(
        self, saved: GameFile, write: Callable[[Line], None], flips_for: Set[int] = frozenset()
    ) -> LiveGame:
        settings, slap_only = self._settings, self._inputs.slap_only | flips_for
        players = PlayerFactory(
            saved.deal, self._rng, slap_only=slap_only, recent_us=self.recent_us
        )
        return LiveGame(saved, players, write, settings.tv_lag_ms * 1000)
