"""A few practice slaps, to learn how quick each person is."""

from collections.abc import Iterable
from random import Random

from slaptable.rules.cards import DECK, Card

ROUNDS = 5
_BRIEFING_US = 4_000_000
_CARD_US = 1_100_000
_PATIENCE_US = 3_000_000
_RESULT_US = 1_600_000
_NOT_SHOWN = -1


class WarmUp:
    """Turns cards over by itself, and times everyone's slap on the double that ends a round."""

    def __init__(self, places: Iterable[int], floor_us: int, rng: Random) -> None:
        self.reactions_us: dict[int, list[int]] = {place: [] for place in places}
        self.round = 0
        self.pile: list[Card] = []
        self.slaps: dict[int, int] = {}  # this round's reactions, by place
        self.too_soon: set[int] = set()  # these places get no time this round
        self.showing_result = False
        self.finished = False
        self._floor_us = floor_us
        self._rng = rng
        self._to_come: list[Card] = []
        self._shown_us = _NOT_SHOWN
        self._next_us = 0

    @property
    def briefing(self) -> bool:
        """Whether people are still being told what to do."""
        return self.round <= 1 and not self.pile

    def advance(self, now_us: int) -> bool:
        """Move on if it is time. If so, draw the change and call `shown`."""
        judged = len(self.slaps) + len(self.too_soon)
        raced = self._on_double and bool(self.slaps) and judged == len(self.reactions_us)
        if self.finished or (now_us < self._next_us and not raced):
            return False
        self._shown_us = _NOT_SHOWN
        if self._to_come:
            self.pile.append(self._to_come.pop(0))
            self._next_us = now_us + (_CARD_US if self._to_come else _PATIENCE_US)
        elif self._on_double:
            self.showing_result = True
            self._next_us = now_us + _RESULT_US
        elif self.round == ROUNDS:
            self.finished = True
        else:
            self._start_round(now_us)
        return True

    def shown(self, at_us: int) -> None:
        if self._shown_us == _NOT_SHOWN:
            self._shown_us = at_us

    def slap(self, place: int, at_us: int) -> None:
        judged = place in self.slaps or place in self.too_soon
        if judged or self.showing_result or not self.pile or place not in self.reactions_us:
            return
        reaction_us = at_us - self._shown_us
        if self._on_double and self._shown_us != _NOT_SHOWN and reaction_us >= self._floor_us:
            self.slaps[place] = reaction_us
            self.reactions_us[place].append(reaction_us)
        else:
            self.too_soon.add(place)

    @property
    def _on_double(self) -> bool:
        return bool(self.pile) and not self._to_come and not self.showing_result

    def _start_round(self, now_us: int) -> None:
        by_rank = {card.rank: card for card in self._rng.sample(DECK, len(DECK))}
        lead_up = self._rng.sample(list(by_rank.values()), self._rng.randint(1, 4))
        last = lead_up[-1]
        twin = self._rng.choice([card for card in DECK if card.rank == last.rank and card != last])
        self._to_come = [*lead_up, twin]
        self.pile, self.slaps, self.too_soon = [], {}, set()
        self.showing_result = False
        self.round += 1
        self._next_us = now_us + (_BRIEFING_US if self.briefing else _CARD_US)
