"""A minute's drill, which deals most often what its people are worst at."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from slaptable.rules.cards import ACE, DECK, JACK, JOKER, SUITS, Card
from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS, near_misses, patterns_in
from slaptable.session.people import Person
from slaptable.session.practice.dealer import PLAIN_CARDS, Dealer
from slaptable.session.progress.bests import Bests
from slaptable.session.progress.plays import PatternScore, Play, by_pattern, total
from slaptable.table.deal import Seat, Speed

DRILL_S = 60
_KEPT_DRILLS = 5
_TRAPS = 0.5  # near misses for each pattern, for somebody who is never fooled
_MISS_COST = 1.5  # a race with no slap counts as this many times their mean
_DOUBT = 2  # so many usual slaps are added to each pattern's, so that one slow slap says little
_UNTRIED = 1.1  # a pattern that they have never met is taken to be this slow
_EMPHASIS = 6  # a pattern that takes 10% longer comes 1.8 times as often
_MOST_EMPHASIS = 8


class Exercise(NamedTuple):
    pattern: str
    is_near_miss: bool = False


def weaknesses(plays: Iterable[Play], names: Sequence[str]) -> dict[Exercise, float]:
    """How much one person needs each exercise. The figures add up to 1."""
    known = by_pattern(plays)
    tallies = {name: known.get(name, PatternScore()) for name in names}
    overall = total(tallies.values())
    needs: dict[Exercise, float] = {}
    for name, tally in tallies.items():
        races = tally.slaps + tally.missed
        means = tally.total_us / (overall.mean_us or 1) + _MISS_COST * tally.missed
        slowness = (means + _DOUBT) / (races + _DOUBT) if races else _UNTRIED
        needs[Exercise(name)] = min(max(slowness, 0.1), 10) ** _EMPHASIS
    least = min(needs.values())
    needs = {exercise: min(need / least, _MOST_EMPHASIS) for exercise, need in needs.items()}
    usual = sum(needs.values()) / len(needs)
    for name, tally in tallies.items():
        fooled = tally.fooled / (tally.slaps + tally.missed + 2 * _DOUBT)
        needs[Exercise(name, True)] = usual * min(_TRAPS + _MOST_EMPHASIS * fooled, 3)
    return {exercise: need / sum(needs.values()) for exercise, need in needs.items()}


def note_drill(person: Person, play: Play) -> bool:
    """Says whether their best mean has fallen."""
    before = Bests(mean_us=person.best_drill_us)
    person.drills = [*person.drills, play][-_KEPT_DRILLS:]
    person.best_drill_us = before.joined(Bests.of(play)).mean_us
    return before.beaten_by(play).mean_us is not None


class Drill(Dealer):
    """The table flips for everybody. `known` is each person's recent games and drills."""

    def __init__(
        self,
        chosen: Rules,
        people: Sequence[Seat],
        known: Iterable[Iterable[Play]],
        speed: Speed,
        rng: Random,
    ) -> None:
        names = chosen.in_force or Rules().in_force
        rules = Rules(names, put_out=False, time_limit_s=DRILL_S, floor_ms=chosen.floor_ms)
        super().__init__(rules, people, speed, rng)
        self.flips_for = frozenset(seat.place for seat in people)
        self._needs = Counter[Exercise]()
        for plays in known:
            self._needs.update(weaknesses(plays, names))
        self._deck = [*DECK, JOKER] if rules.jokers else DECK
        self._to_come: list[Card] = []
        self._for_pile = 0

    def stack_size(self, seat: Seat) -> int:
        return len(DECK) // 2

    def choose_card(self, seat: int) -> Card:
        if self._for_pile != self.game.referee.piles or not self._to_come:
            self._for_pile = self.game.referee.piles
            (exercise,) = self.rng.choices(list(self._needs), list(self._needs.values()))
            self._to_come = self._cards_for(exercise)
        return self._to_come.pop(0)

    def _cards_for(self, exercise: Exercise) -> list[Card]:
        """Sometimes a plain card leads, so that counting cards never tells when to slap."""
        pile, names = self.game.referee.game.pile, self.deal.rules.in_force
        made = near_misses if exercise.is_near_miss else patterns_in
        for _ in range(8):
            lead = [self.plain_card()] if self.rng.random() < 0.5 else []
            cards = [*pile, *lead, *self._varied(PATTERNS[exercise.pattern].example[:-1])]
            if any(patterns_in(cards[: n + 1], names) for n in range(len(pile), len(cards))):
                continue
            fresh = (card for card in self._deck if card not in cards[-4:] or card == JOKER)
            endings = [card for card in fresh if exercise.pattern in made([*cards, card], names)]
            plain = [card for card in endings if card in PLAIN_CARDS]
            if endings and len(set(cards[-4:])) == len(cards[-4:]):
                return [*cards[len(pile) :], self.rng.choice(plain or endings)]
        return [self.plain_card()]

    def _varied(self, example: Sequence[Card]) -> list[Card]:
        """In other suits, and with its number cards moved up or down together."""
        suits = dict(zip(SUITS, self.rng.sample(SUITS, len(SUITS)), strict=True))
        ranks = [card.rank for card in example if card.rank < JACK] or [ACE + 1]
        shift = self.rng.randint(ACE + 1 - min(ranks), JACK - 1 - max(ranks))
        return [Card(c.rank + shift * (c.rank < JACK), suits[c.suit]) for c in example]
