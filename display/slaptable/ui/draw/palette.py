"""Lapis, gold and ivory. The places differ in lightness as well as in hue."""

from functools import lru_cache

Colour = str  # "#rrggbb" or "#rrggbbaa", which pygame reads as it is

FELT = "#16406b"
FELT_EDGE = "#081428"
PANEL = "#0b1a31"
PANEL_LIGHT = "#1c3557"
LINE = "#3b587f"
INK = "#fbf5e6"
MUTED = "#a3b6d1"
ACCENT = "#f2bd4e"
ON_ACCENT = "#14172b"
DANGER = "#ff9a76"
CLEAR = "#00000000"

PAPER = "#fffcf4"
CARD_RED = "#d41f30"
CARD_BLACK = "#14172b"

PLACE_COLOURS = ("#f5484f", "#3f8cff", "#4fe3a3", "#ffe53d")


@lru_cache(maxsize=256)
def mix(one: Colour, other: Colour, share: float) -> Colour:
    """The opaque colour that lies `share` of the way from one to the other."""
    pairs = zip(bytes.fromhex(one[1:7]), bytes.fromhex(other[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
