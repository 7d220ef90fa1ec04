"""The ranks and suits. They are outlines, not type, so that they stay crisp on a tilted card."""

from slaptable.rules.cards import RANK_LETTERS
from slaptable.ui.draw.palette import Colour
from slaptable.ui.draw.vector import disc, line, moved, path

_STROKE = 14

_SIX = "M13-37C-10-42-19-20-19 10C-19 30-12 38 0 38S19 29 19 14S12-9 1-9S-19 0-19 12"
_RANKS = {
    "A": "M-21 38L-2-38H2L21 38M-14 17H14",
    "2": "M-18-24C-16-34-8-38 0-38C11-38 18-31 18-20C18-2-14 14-19 38H19",
    "3": "M-17-38H17L-3-8C12-9 19 1 19 14C19 30 11 38-1 38C-9 38-16 34-19 27",
    "4": "M11 38V-38H8L-22 17H22",
    "5": "M16-38H-13L-16-3C-4-13 19-12 19 13C19 30 11 38-1 38C-9 38-16 34-19 28",
    "6": _SIX,
    "7": "M-19-38H19C6-14-2 10-5 38",
    "8": "M0-4C-22-6-22-38 0-38S22-6 0-4C-26-2-26 38 0 38S26-2 0-4Z",
    "9": _SIX,
    "T": "M-26-32L-20-38V38M-1-22C-1-43 25-43 25-22V22C25 43-1 43-1 22Z",
    "J": "M-2-38H16V18C16 44-18 44-18 20",
    "Q": "M-19-16C-19-45 19-45 19-16V14C19 43-19 43-19 14ZM2 17L20 39",
    "K": "M-17-38V38M19-38L-16 10M-3-7L21 38",
}
_SUITS = {
    "H": "M0 48C-14 26-48 6-48-20C-48-50-10-54 0-24C10-54 48-50 48-20C48 6 14 26 0 48Z",
    "D": "M0-52Q18-22 41 0Q18 22 0 52Q-18 22-41 0Q-18-22 0-52Z",
    "S": "M0-52C14-28 46-14 46 10C46 36 14 40 4 20Q6 40 18 50H-18Q-6 40-4 20C-14 40-46 36-46 10"
    "C-46-14-14-28 0-52Z",
    "C": "M0-14L14 6L4 14Q6 40 18 50H-18Q-6 40-4 14L-14 6Z",
}
_CLUB_LEAVES = ((0, -26), (-26, 12), (26, 12))


def rank_mark(rank: int, colour: Colour) -> str:
    letter = RANK_LETTERS[rank - 1]
    mark = line(_RANKS[letter], colour, _STROKE)
    if letter == "9":
        mark = moved(mark, degrees=180)
    if letter in "69":
        mark += line("M-18 52H18", colour, 6)
    return mark


def suit_mark(suit: str, colour: Colour) -> str:
    """About 100 units tall."""
    leaves = _CLUB_LEAVES if suit == "C" else ()
    return path(_SUITS[suit], colour) + "".join(disc(x, y, 23, colour) for x, y in leaves)
