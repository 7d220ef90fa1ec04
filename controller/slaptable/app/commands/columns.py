"""Rows of words and figures, lined up for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence

_LONGEST_NAME = 24
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # part of Persian and Hindi spelling


def columns(rows: Sequence[Sequence[object]], *, left: int = 1) -> Iterator[str]:
    """The first `left` columns are left-aligned, and the rest right-aligned."""
    cells = [list(map(str, row)) for row in rows]
    sizes = [max(map(width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = []
        for index, (cell, size) in enumerate(zip(row, sizes, strict=True)):
            gap = " " * (size - width(cell))
            padded.append(cell + gap if index < left else gap + cell)
        yield "  ".join(padded).rstrip()


def width(text: str) -> int:
    """On a terminal an accent takes no room, and a Chinese character takes two places."""
    letters = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)


def printable(name: str) -> str:
    """A name from a file, shortened, and with whatever could control a terminal replaced."""
    shown = "".join(c if c.isprintable() or c in _JOINERS else "?" for c in name[:_LONGEST_NAME])
    return shown + "..." if len(name) > _LONGEST_NAME else shown


def clock(at_us: int) -> str:
    minutes, ms = divmod(at_us // 1000, 60_000)
    return f"{minutes}:{ms // 1000:02}.{ms % 1000:03}"
