"""Playing cards."""

import reprlib

from msgspec import Struct

NO_RANK, ACE, TEN, JACK, QUEEN, KING = 0, 1, 10, 11, 12, 13
RANK_LETTERS = "A23456789TJQK"
SUITS = "CDHS"


class Card(Struct, frozen=True, gc=False):
    rank: int  # ace is 1, king 13
    suit: str

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit if self.rank else "JO"

    __repr__ = __str__


JOKER = Card(NO_RANK, "")
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
_BY_CODE = {str(card): card for card in (*DECK, JOKER)}


def parse_card(code: str) -> Card:
    try:
        return _BY_CODE[code.upper()]
    except KeyError:
        raise ValueError(
            f"{reprlib.repr(code)} is not a card; write a rank (2-9, T, J, Q, K, A) and a suit "
            "(C, D, H, S), or JO for a joker"
        ) from None


def parse_cards(codes: str) -> tuple[Card, ...]:
    """Read cards written like "9C 4D JO"."""
    return tuple(map(parse_card, codes.split()))
