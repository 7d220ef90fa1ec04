"""What may be slapped. A pattern is one decorated function; menus and help follow from it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from slaptable.rules.cards import ACE, JACK, KING, NO_RANK, QUEEN, Card, parse_cards

Pile = Sequence[Card]  # the face-up cards, lowest first
Test = Callable[[Pile], bool]


class Pattern(NamedTuple):
    name: str
    summary: str
    example: tuple[Card, ...]
    cards: int  # the fewest face-up cards that can make it
    test: Test

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").capitalize()


PATTERNS: dict[str, Pattern] = {}
_SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


def _pattern(name: str, summary: str, example: str) -> Callable[[Test], Test]:
    """Register a pattern. Its example is a shortest pile that makes it."""

    def register(test: Test) -> Test:
        cards = parse_cards(example)
        PATTERNS[name] = Pattern(name, summary, cards, len(cards), test)
        return test

    return register


@_pattern("double", "Two of a kind", "7C 7H")
def _double(pile: Pile) -> bool:
    return pile[-1].rank == pile[-2].rank != NO_RANK


@_pattern("sandwich", "Two of a kind with one card between", "5S 9D 5H")
def _sandwich(pile: Pile) -> bool:
    return pile[-1].rank == pile[-3].rank != NO_RANK


@_pattern("tens", "Two cards that add up to ten; an ace is 1", "3D 7S")
def _tens(pile: Pile) -> bool:
    return _make_ten(pile[-1], pile[-2])


@_pattern("tens-sandwich", "Ten, with a jack, queen or king between", "4C QH 6S")
def _tens_sandwich(pile: Pile) -> bool:
    return pile[-2].rank >= JACK and _make_ten(pile[-1], pile[-3])


@_pattern("marriage", "A king and a queen", "KS QH")
def _marriage(pile: Pile) -> bool:
    return _are_a_couple(pile[-1], pile[-2])


@_pattern("top-bottom", "The top card matches the pile's first card", "8H 2C 8S")
def _top_bottom(pile: Pile) -> bool:
    return pile[-1].rank == pile[0].rank != NO_RANK


@_pattern("run", "Four in a row, up or down", "4D 5C 6H 7S")
def _run(pile: Pile) -> bool:
    return _in_order(pile[-4:])


@_pattern("joker", "A joker; adds two to the deck", "JO")
def _joker(pile: Pile) -> bool:
    return pile[-1].rank == NO_RANK


@_pattern("divorce", "A king and a queen with one card between", "QD 3C KS")
def _divorce(pile: Pile) -> bool:
    return _are_a_couple(pile[-1], pile[-3])


@_pattern("short-run", "Three in a row, up or down", "9S TD JC")
def _short_run(pile: Pile) -> bool:
    return _in_order(pile[-3:])


@_pattern("flush", "Four of one suit", "2H 9H KH 6H")
def _flush(pile: Pile) -> bool:
    return pile[-1].suit == pile[-2].suit == pile[-3].suit == pile[-4].suit != ""


@_pattern("long-sandwich", "Two of a kind with two cards between", "6C 2D JS 6H")
def _long_sandwich(pile: Pile) -> bool:
    return pile[-1].rank == pile[-4].rank != NO_RANK


def patterns_in(pile: Pile, names: Iterable[str]) -> tuple[str, ...]:
    """Those of the named patterns that the top card completes."""
    return tuple(n for n in names if len(pile) >= PATTERNS[n].cards and PATTERNS[n].test(pile))


def near_misses(pile: Pile, names: Sequence[str]) -> tuple[str, ...]:
    """What the top card would make if it were a rank off, or of its colour's other suit."""
    if not pile or pile[-1].rank == NO_RANK or patterns_in(pile, names):
        return ()
    rank, suit = pile[-1].rank, pile[-1].suit
    ranks = (other for other in (rank - 1, rank + 1) if ACE <= other <= KING)
    lookalikes = [*(Card(other, suit) for other in ranks), Card(rank, _SAME_COLOUR[suit])]
    nearly = {name for card in lookalikes for name in patterns_in([*pile[:-1], card], names)}
    return tuple(name for name in names if name in nearly)


def _make_ten(one: Card, other: Card) -> bool:
    return one.rank + other.rank == 10 and one.rank >= ACE <= other.rank


def _are_a_couple(one: Card, other: Card) -> bool:
    return (one.rank, other.rank) in ((KING, QUEEN), (QUEEN, KING))


def _in_order(cards: Pile) -> bool:
    """Whether the ranks rise or fall by one each time, the ace joining king and two."""
    step = (cards[1].rank - cards[0].rank) % KING
    return step in (1, KING - 1) and all(
        lower.rank and upper.rank and (upper.rank - lower.rank) % KING == step
        for lower, upper in pairwise(cards)
    )
