"""The game as the players can see it. Unlike the referee, it does not know a card in flight."""

from copy import copy
from typing import NamedTuple

from msgspec import Struct

from slaptable.rules.cards import Card
from slaptable.table.events import (
    Claim,
    Event,
    Flipped,
    GameWon,
    Hinted,
    Judged,
    Penalised,
    PileTaken,
    PutOut,
    RaceClosed,
    Shown,
    Verdict,
)
from slaptable.table.referee import Referee
from slaptable.table.scorecard import RACED, Race

BAD_SLAP_SHOWN_US = 1_500_000  # at least, however fast play goes on


class TurnState(NamedTuple):
    """Held back while a card is in flight, since it would give the card away."""

    turn: int | None = None
    owed_to: int | None = None
    challenger: int | None = None
    chances: int = 0
    at_risk: frozenset[int] = frozenset()  # seats that one bad slap would put out


class BadSlap(Struct):
    """A bad slap, and what it cost."""

    at_us: int
    seat: int
    early_us: int | None  # None for a slap on no pattern
    burned: int = 0
    sits_out: bool = False
    put_out: bool = False
    gave_pile: bool = False


class VisibleState:
    """`flight_us` runs from a flip until its card counts as shown."""

    def __init__(self, referee: Referee, flight_us: int) -> None:
        self.game = game = referee.game
        self.face_down = referee.in_flight  # until a frame is to show the card's face
        self.pile: tuple[Card, ...] = tuple(game.pile[:-1] if self.face_down else game.pile)
        self.play = TurnState(turn=game.laid_by)
        self.bad_slaps: dict[int, BadSlap] = {}  # by seat, oldest first
        self.hint: tuple[str, ...] = ()
        self.race: Race | None = None  # these three last until the next flip
        self.taken: PileTaken | None = None
        self.taken_cards: tuple[Card, ...] = ()
        self.won: GameWon | None = None
        self.changes: list[Event] = []  # the events that changed it, until the view takes them
        self._referee = referee
        self._flight_us = flight_us

    @property
    def on_first_pile(self) -> bool:
        return not self._referee.piles

    def update_turn(self) -> None:
        """Catch up with the rules, unless a card is in flight."""
        game = self.game
        if not self.face_down:
            over = game.turn is None and game.owed_to is None
            at_risk = frozenset(() if over else filter(game.one_slip_from_out, game.seats))
            chances = game.chances if game.owed_to is None else 0  # nobody is left to use them
            self.play = TurnState(game.turn, game.owed_to, game.challenger, chances, at_risk)

    def turn_over(self) -> None:
        self.on_event(Shown(self._referee.flipped_us + self._flight_us, self.game.pile[-1]))

    def turned_over(self) -> "VisibleState":
        """A copy, as it will be once the card in flight is shown."""
        after = copy(self)
        after.changes = []
        after.turn_over()
        return after

    def turn_back(self) -> None:
        self.pile, self.face_down = self.pile[:-1], True

    def on_event(self, event: Event) -> None:
        match event:
            case Flipped():
                self._flip(event)
            case Shown() if self.face_down:
                self.pile, self.face_down = (*self.pile, event.card), False
            case Hinted():
                self.hint, self.bad_slaps = event.patterns, {}
            case RaceClosed():
                self.race = Race(event.at_us, event.patterns, [], self.pile)
            case Judged() if event.verdict in RACED and self.race:
                self.race.slaps.append(event)
            case Judged(verdict=Verdict.EARLY | Verdict.FALSE):
                self.bad_slaps.pop(event.seat, None)
                self.bad_slaps[event.seat] = BadSlap(event.at_us, event.seat, self._early_us(event))
            case Penalised() if bad_slap := self.bad_slaps.get(event.seat):
                bad_slap.burned, bad_slap.sits_out = event.burned, event.sits_out
            case PutOut() if bad_slap := self.bad_slaps.get(event.seat):
                bad_slap.put_out = True
            case PileTaken():
                if event.claim is Claim.GIVEN:
                    next(reversed(self.bad_slaps.values())).gave_pile = True
                self.taken, self.taken_cards = event, self.pile
                self.pile, self.face_down, self.hint = (), False, ()
                self._forget_bad_slaps(event.at_us)
            case GameWon():
                self.won = event
            case _:
                return
        self.changes.append(event)

    def _flip(self, flip: Flipped) -> None:
        self.face_down = True
        self.play = self.play._replace(turn=flip.seat, owed_to=None)
        self.race, self.taken, self.hint = None, None, ()
        self._forget_bad_slaps(flip.at_us)

    def _forget_bad_slaps(self, at_us: int) -> None:
        since_us = at_us - BAD_SLAP_SHOWN_US
        self.bad_slaps = {
            seat: bad_slap for seat, bad_slap in self.bad_slaps.items() if bad_slap.at_us > since_us
        }

    def _early_us(self, slap: Judged) -> int | None:
        if slap.verdict is not Verdict.EARLY:
            return None
        floor_us = self.game.rules.floor_ms * 1000
        if slap.reaction_us is not None:
            return floor_us - slap.reaction_us
        return floor_us + max(self._referee.flipped_us + self._flight_us - slap.at_us, 1)
