"""Stacks the deck for practice. Nothing else about the game is changed."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from itertools import cycle, islice
from random import Random

from slaptable.rules.cards import ACE, DECK, JACK, Card
from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import patterns_in
from slaptable.session.live_game import LiveGame
from slaptable.table.deal import Deal, Seat, Speed
from slaptable.table.events import FLIP, SLAP, Input
from slaptable.table.files.game_file import Line
from slaptable.table.players.levels import MAX_REACTION_MS
from slaptable.wiring.places import MIN_SEATS, PLACES

PARTNER = str(MAX_REACTION_MS)  # a computer that flips, and leaves every slap to the people
PLAIN_CARDS = tuple(card for card in DECK if ACE < card.rank < JACK)  # they start no challenge


class Dealer(ABC):
    game: LiveGame
    flips_for: Set[int] = frozenset()  # places whose cards the table flips

    def __init__(self, rules: Rules, people: Sequence[Seat], speed: Speed, rng: Random) -> None:
        seats = list(people)
        if len(seats) < MIN_SEATS:  # beside them, which leaves the far side free for words
            seats.append(Seat((seats[0].place + 1) % len(PLACES), PARTNER, "Dealer"))
        seats.sort(key=lambda seat: seat.place)
        blanks = cycle(DECK)
        stacks = tuple(tuple(islice(blanks, self.stack_size(seat))) for seat in seats)
        self.deal = Deal(rules, tuple(seats), stacks, seats.index(people[0]), speed=speed)
        self.rng = rng

    @abstractmethod
    def stack_size(self, seat: Seat) -> int: ...

    @abstractmethod
    def choose_card(self, seat: int) -> Card:
        """Called once for each card, as it is about to be laid."""

    def take_charge(self, game: LiveGame) -> None:
        self.game = game

    def on_line(self, line: Line) -> None:
        """Takes the place of the game's file, which hears of each input before the referee."""
        if not isinstance(line, Input) or line.action not in (FLIP, SLAP):
            return
        referee = self.game.referee
        stack = referee.game.stacks[line.seat]
        if len(stack) == 1:  # nobody runs out, however often they burn
            stack.append(stack[0])
        if line.action == FLIP and referee.would_lay(line.at_us, line.seat):
            stack[0] = self.choose_card(line.seat)

    def plain_card(self) -> Card:
        """One that makes no pattern."""
        pile, names = self.game.referee.game.pile, self.deal.rules.in_force
        harmless = [card for card in PLAIN_CARDS if not patterns_in([*pile, card], names)]
        return self.rng.choice([card for card in harmless if card not in pile] or PLAIN_CARDS)
