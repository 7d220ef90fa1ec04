"""The court of Egypt: a pharaoh, a queen, a jackal for the jack, and a rat for the joker.

Each has its own outline and background colour, so it is recognised before its letter is read.
"""

from slaptable.rules.cards import JACK, KING, NO_RANK, QUEEN
from slaptable.ui.draw.palette import ACCENT, CARD_BLACK, CARD_RED, PAPER
from slaptable.ui.draw.vector import disc, line, mirrored, path

_DARK, _GOLD = CARD_BLACK, ACCENT
_LAPIS, _TURQUOISE, _SKIN = "#1f4fa8", "#1fb5ad", "#dc9a62"
_FUR, _PINK = "#8d93a8", "#ffb0b8"


def _drawn(outline: str, fill: str) -> str:
    return path(outline, fill, _DARK, 2.5)


def _collar(band: str) -> str:
    return (
        _drawn("M-12 22H12V44H-12Z", _SKIN)
        + _drawn("M-12 36Q0 48 12 36L42 44C38 86-38 86-42 44Z", _GOLD)
        + line("M-23 43C-18 62 18 62 23 43", band, 6)
        + line("M-34 47C-28 76 28 76 34 47", CARD_RED, 4)
    )


_FACE = _drawn("M-23-22H23V4C23 22 10 33 0 33S-23 22-23 4Z", _SKIN) + mirrored(
    path("M4-3Q11-10 18-3Q11 2 4-3Z", PAPER, _DARK, 2)
    + disc(11, -3.5, 3, _DARK)
    + line("M18-3L22-4M5-12Q12-16 20-11", _DARK, 2.2)
    + line("M0 11L4 9", _DARK, 1.8)
)

_PHARAOH = (
    _collar(_TURQUOISE)
    + _drawn("M0-62C22-62 34-54 40-38L54 20L34 34V62H19V20H-19V62H-34V34L-54 20L-40-38"
             "C-34-54-22-62 0-62Z", _GOLD)
    + mirrored(
        path("M23-26L40-36L42-27L23-18ZM23-9L45-16L47-7L23-1ZM23 8L49 2L51 11L20 17Z", _LAPIS)
        + path("M20 27H42L33 34H20ZM20 41H33V48H20ZM20 54H33V61H20Z", _LAPIS)
        + path("M8-28L10-60L20-58L14-28ZM19-28L29-52L35-45L23-28Z", _LAPIS)
    )
    + _FACE
    + _drawn("M-25-30H25V-20H-25Z", _GOLD)
    + _drawn("M0-52C10-52 7-36 0-24C-7-36-10-52 0-52Z", CARD_RED)
    + _drawn("M-5 32H5L8 58H-8Z", _LAPIS)
    + line("M-7 19H7", _DARK, 2.5)
)  # fmt: skip

_QUEEN = (
    _collar(_LAPIS)
    + _drawn("M-24-20L-38-70Q0-84 38-70L24-20Z", _LAPIS)
    + path("M-31-45Q0-56 31-45L33.5-54Q0-66-33.5-54Z", _GOLD, _DARK, 2)
    + mirrored(disc(29, 17, 8, _GOLD, _DARK, 2.5) + disc(29, 17, 3, _TURQUOISE))
    + mirrored(line("M24 0L28 9", _DARK, 2.5) + disc(20, -53, 3, CARD_RED))
    + _FACE
    + _drawn("M-27-29Q0-36 27-29L24-19Q0-26-24-19Z", _GOLD)
    + disc(0, -55, 9, CARD_RED, _DARK, 2.5)
    + path("M-9 19Q-4 14 0 17Q4 14 9 19Q0 28-9 19Z", CARD_RED)
)

_JACKAL = (
    _collar(_LAPIS)
    + mirrored(
        _drawn("M20-24C38-16 40 10 38 56H20Z", _LAPIS)
        + line("M27 14H37M23 28H37M22 42H37", _GOLD, 4)
        + path("M6-28L30-80Q42-48 28-14Z", _DARK, _DARK, 2.5)
        + path("M17-32L29-62Q33-44 26-26Z", _GOLD)
    )
    + path("M0-34C20-34 32-22 30-4C28 10 15 16 11 40Q0 52-11 40C-15 16-28 10-30-4"
           "C-32-22-20-34 0-34Z", _DARK, _DARK, 2.5)
    + mirrored(
        path("M7-3Q12-15 24-13Q20-1 7-3Z", _GOLD)
        + disc(15, -8, 3, _DARK)
        + line("M6 6L4 26", "#59608a", 2.2)
    )
    + path("M-6 34H6Q5 42 0 42T-6 34Z", _FUR)
)  # fmt: skip

_RAT = (
    mirrored(disc(33, -14, 20, _FUR, _DARK, 2.5) + disc(34, -14, 12, _PINK))
    + _drawn("M-22 38L-42 62L-16 58L0 78L16 58L42 62L22 38Z", CARD_RED)
    + _drawn("M-5 50H5V63H-5Z", PAPER)
    + _drawn("M0-24C24-24 34-6 30 10C26 26 12 52 0 52S-26 26-30 10C-34-6-24-24 0-24Z", _FUR)
    + _drawn("M-20-18Q-20-50-36-58Q-10-62 0-36Q10-62 36-58Q20-50 20-18Q0-28-20-18Z", CARD_RED)
    + _drawn("M-10-22Q-10-50 0-70Q10-50 10-22Q0-25-10-22Z", _GOLD)
    + mirrored(
        disc(37, -57, 5, _GOLD, _DARK, 2)
        + disc(13, 8, 7, PAPER, _DARK, 2)
        + disc(12, 9, 3.5, _DARK)
        + line("M12 36L42 28M11 41L42 43", _DARK, 1.8)
    )
    + disc(0, -71, 5, _TURQUOISE, _DARK, 2)
    + disc(0, 44, 7, _PINK, _DARK, 2)
)

# By rank: the background colour, and a figure about 110 units wide and 160 tall.
COURTS = {
    KING: ("#c8323c", _PHARAOH),
    QUEEN: ("#f5b32e", _QUEEN),
    JACK: ("#2fbdb3", _JACKAL),
    NO_RANK: ("#7b4fc4", _RAT),
}
