"""A first game that teaches by playing: a flip, a double, a sandwich, a burn and a challenge."""

from enum import Enum, auto
from random import Random

from slaptable.rules.cards import Card, parse_card, parse_cards
from slaptable.rules.house_rules import Rules
from slaptable.session.live_game import LiveGame
from slaptable.session.practice.dealer import Dealer
from slaptable.table.deal import HUMAN, Seat, Speed

_TO_A_DOUBLE = parse_cards("4C 9H 2S 7D 7C")
_TO_A_SANDWICH = parse_cards("3H 5S 9D 5H")
_NEAR_MISSES = parse_cards("6C 7H 8S 9D TC")
_QUEEN, _JACK = parse_card("QH"), parse_card("JS")


class Topic(Enum):
    FLIP = auto()
    DOUBLE = auto()
    SANDWICH = auto()
    BURN = auto()
    CHALLENGE = auto()
    DONE = auto()


class FirstLesson(Dealer):
    """Mistakes cost what they would in a game, and the lesson goes on."""

    def __init__(self, learner: Seat, rng: Random) -> None:
        rules = Rules(put_out=False)
        super().__init__(rules, [learner], Speed.SLOW, rng)
        self.learner = self.deal.first
        self._has_read_of_burns = False

    @property
    def topic(self) -> Topic:
        """By what the learner can see."""
        races, pile = len(self.game.scorecard.races), self.game.visible.pile
        if self.game.referee.winner is not None:
            return Topic.DONE
        if not races:
            return Topic.FLIP if len(pile) < 3 else Topic.DOUBLE
        if races == 1:
            return Topic.SANDWICH
        return Topic.CHALLENGE if self.has_burned or len(pile) >= len(_NEAR_MISSES) else Topic.BURN

    @property
    def has_burned(self) -> bool:
        """Since the sandwich, when they are asked to."""
        races, bad_slaps = self.game.scorecard.races, self.game.scorecard.bad_slaps
        return len(races) > 1 and bool(bad_slaps) and bad_slaps[-1][0].at_us > races[1].at_us

    def take_charge(self, game: LiveGame) -> None:
        super().take_charge(game)
        game.hint_after_us = 0

    def stack_size(self, seat: Seat) -> int:
        return 20 if seat.player == HUMAN else 8

    def choose_card(self, seat: int) -> Card:
        cards, races = self.game.referee.game, len(self.game.scorecard.races)
        if races < 2:
            return (_TO_A_DOUBLE, _TO_A_SANDWICH)[races][len(cards.pile)]
        if self.topic is Topic.BURN:
            return _NEAR_MISSES[len(cards.pile)]
        if cards.challenger is None:
            is_due = self._has_read_of_burns and seat != self.learner
            self._has_read_of_burns |= seat == self.learner  # as they have flipped since
            return _QUEEN if is_due else self.plain_card()
        if seat == self.learner:
            return self.plain_card() if cards.chances > 1 else _JACK
        while len(cards.stacks[seat]) > 1:  # so that this pile wins the game
            cards.stacks[seat].pop()
        return self.plain_card()
