"""Each seat's figures, gathered from the referee's events."""

from typing import NamedTuple

from msgspec import Struct

from slaptable.rules.cards import Card
from slaptable.table.deal import Deal
from slaptable.table.events import (
    Claim,
    Event,
    GameWon,
    Judged,
    Penalised,
    PileTaken,
    RaceClosed,
    Shown,
    Verdict,
)

RACED = (Verdict.WON, Verdict.TIED, Verdict.LATE)


def reaction_of(event: Event) -> int | None:
    """The reaction time, if this is the verdict on a slap in a race."""
    return event.reaction_us if type(event) is Judged and event.verdict in RACED else None


class SeatScore(Struct):
    slaps_won: int = 0
    cards_burned: int = 0
    challenges_won: int = 0
    reactions_us: list[int] = []

    @property
    def fastest_us(self) -> int | None:
        return min(self.reactions_us, default=None)

    @property
    def mean_us(self) -> int | None:
        return sum(self.reactions_us) // len(self.reactions_us) if self.reactions_us else None


class Race(NamedTuple):
    at_us: int
    patterns: tuple[str, ...]
    slaps: list[Judged]  # the winner's first, then the others as they were judged
    pile: tuple[Card, ...] = ()  # its face-up cards, lowest first
    missed: tuple[int, ...] = ()  # the seats that could have slapped, and had not when it closed

    @property
    def shown_us(self) -> int:
        return self.slaps[0].at_us - (self.slaps[0].reaction_us or 0)

    @property
    def had_handicaps(self) -> bool:
        return any(slap.handicap_us for slap in self.slaps)

    @property
    def margin_us(self) -> int | None:
        """How far the runner-up was behind: 0 for a dead heat, None if there was none."""
        return min((slap.behind_us or 0 for slap in self.slaps[1:]), default=None)


class Holding(NamedTuple):
    at_us: int
    counts: tuple[int, ...]


class Scorecard:
    def __init__(self, deal: Deal) -> None:
        self.seats = [SeatScore() for _ in deal.seats]
        self.races: list[Race] = []
        self.bad_slaps: list[tuple[Judged, tuple[Card, ...]]] = []  # each with the pile as seen
        self.holdings = [Holding(0, tuple(map(len, deal.stacks)))]  # and after each pile taken
        self.won: GameWon | None = None
        self._pile: list[Card] = []

    @property
    def closest_race(self) -> Race | None:
        contested = (race for race in self.races if race.margin_us is not None)
        return min(contested, key=lambda race: race.margin_us or 0, default=None)

    def on_event(self, event: Event) -> None:
        match event:
            case Shown():
                self._pile.append(event.card)
            case RaceClosed():
                pile = tuple(self._pile)
                self.races.append(Race(event.at_us, event.patterns, [], pile, event.missed))
            case Judged(verdict=Verdict.EARLY | Verdict.FALSE):
                self.bad_slaps.append((event, tuple(self._pile)))
            case Judged(reaction_us=int(reaction_us)) if event.verdict in RACED:
                self.races[-1].slaps.append(event)
                self.seats[event.seat].reactions_us.append(reaction_us)
                self.seats[event.seat].slaps_won += event.verdict is Verdict.WON
            case Penalised():
                self.seats[event.seat].cards_burned += event.burned
            case PileTaken():
                self._pile.clear()
                self.holdings.append(Holding(event.at_us, event.counts))
                self.seats[event.seat].challenges_won += event.claim is Claim.CHALLENGE
            case GameWon():
                self.won = event
