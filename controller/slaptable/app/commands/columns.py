"""Rows of words and figures, lined up for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence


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
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
