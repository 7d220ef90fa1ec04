"""What the players must see: the pile, through the window in the lid."""

from shapely import Polygon

from slaptable.kit.box.geometry import extent, rectangle
from slaptable.kit.box.layout import FOOT, SCREEN_GAP, BoxLayout
from slaptable.kit.sizes import ScreenSize

# In the table's picture, which is 1280 wide: a card's size, and the middle of each card shown.
CARD, PILE = (232, 320), (-240, -128, -40, 48, 136)
# Above the table, and behind the box's edge: a short adult who sits, and a child who stands.
EYES = (380, 200), (300, 100)


def cards(screen: ScreenSize) -> list[Polygon]:
    """The pile at its true size, bottom card first."""
    unit = min((screen.width - 2 * screen.border) / 1280, screen.height / 720)
    return [rectangle((unit * x, 0), unit * CARD[0], unit * CARD[1], 2) for x in PILE]


def window(layout: BoxLayout, screen: ScreenSize) -> Polygon:
    """The screen's outline, or more where a tall box's near edge would hide a narrow screen."""
    thickness = layout.build.sizes.thickness
    glass = FOOT[1] + thickness + layout.height - SCREEN_GAP
    slant = max((layout.lid[1] / 2 + back) / (high - glass) for high, back in EYES)
    needed = extent(cards(screen)[0])[1] + 2 * slant * (SCREEN_GAP + thickness)
    return rectangle((0, 0), screen.width, max(screen.height, needed), 6)
