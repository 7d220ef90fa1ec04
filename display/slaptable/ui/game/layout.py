"""Where each part of the table goes. A unit is one pixel at 1280×720."""

from enum import Enum, auto

from pygame import Rect

from slaptable.session.settings import Layout
from slaptable.ui.draw.layout import Area, Sheet
from slaptable.wiring.places import PLACES, Side

ARENA = (752, 464)  # the pile and the banner
MARGIN = 8
STRIP_DEPTH = 116
_LONG_STRIP, _SHORT_STRIP = 560, 456
_TALL = (232, 318)


class Corner(Enum):
    PATTERNS = auto()
    CONTROLS = auto()
    NOTICE = auto()
    CAPTION = auto()


class TableLayout:
    """The upright layout has landscape and portrait forms; the flat one is just rotated."""

    def __init__(self, size: tuple[int, int], layout: Layout) -> None:
        self.size = size
        self.flat = layout is Layout.FLAT
        portrait = size[1] > size[0]
        self.side = Side.LEFT if portrait and self.flat else Side.BOTTOM  # the side the pile faces
        stacked = portrait and not self.flat
        least = (768, 1300) if stacked else (1280, 720)
        self._table = Sheet(Rect((0, 0), size), self.side).scaled(least)
        self.unit = self._table.unit
        self._arena, self._seats, self._corners = self._stacked() if stacked else self._around()

    def arena(self, side: Side | None = None) -> Sheet:
        """As the pile faces, unless another side is given."""
        return self._sheet(self._arena, self.side if side is None else side)

    def facing(self, place: int) -> Side:
        return PLACES[place].side if self.flat else Side.BOTTOM

    def across_from(self, place: int) -> Sheet:
        """The opposite place's panel, turned to be read from this one."""
        opposite = self.seat((place + len(PLACES) // 2) % len(PLACES))
        return Sheet(opposite.bounds, self.facing(place), self.unit)

    def seat(self, place: int) -> Sheet:
        side = PLACES[place].side
        area = self._seats[Side((side - self.side) % 360)]
        return self._sheet(area, self.facing(place))

    def corner(self, corner: Corner) -> Sheet:
        return self._sheet(self._corners[corner], self.side)

    def _sheet(self, area: Area, side: Side) -> Sheet:
        return Sheet(self._table.rect(area), side, self.unit)

    def _around(self) -> tuple[Area, dict[Side, Area], dict[Corner, Area]]:
        width, height = self._table.width, self._table.height
        across, down = (STRIP_DEPTH, _SHORT_STRIP) if self.flat else _TALL
        seats = {
            Side.TOP: self._strip(MARGIN),
            Side.BOTTOM: self._strip(height - MARGIN - STRIP_DEPTH),
            Side.LEFT: (MARGIN, (height - down) / 2, across, down),
            Side.RIGHT: (width - MARGIN - across, (height - down) / 2, across, down),
        }
        arena = ((width - ARENA[0]) / 2, (height - ARENA[1]) / 2, *ARENA)
        return arena, seats, self._corner_areas((width - _LONG_STRIP) / 2 - 3 * MARGIN)

    def _stacked(self) -> tuple[Area, dict[Side, Area], dict[Corner, Area]]:
        width, height = self._table.width, self._table.height
        row = STRIP_DEPTH + MARGIN
        slack = (height - 4 * row - 2 * MARGIN - _TALL[1] - ARENA[1]) / 3
        sides_top = MARGIN + 2 * row + slack
        seats = {
            Side.TOP: self._strip(MARGIN + row),
            Side.BOTTOM: self._strip(height - 2 * row),
            Side.LEFT: (MARGIN, sides_top, *_TALL),
            Side.RIGHT: (width - MARGIN - _TALL[0], sides_top, *_TALL),
        }
        arena = ((width - ARENA[0]) / 2, sides_top + _TALL[1] + slack, *ARENA)
        return arena, seats, self._corner_areas(width / 2 - 2 * MARGIN)

    def _strip(self, top: float) -> Area:
        return (self._table.width - _LONG_STRIP) / 2, top, _LONG_STRIP, STRIP_DEPTH

    def _corner_areas(self, width: float) -> dict[Corner, Area]:
        width = min(width, 420)
        right = self._table.width - MARGIN - width
        low = self._table.height - MARGIN - STRIP_DEPTH
        return {
            Corner.PATTERNS: (MARGIN, MARGIN, width, STRIP_DEPTH),
            Corner.CONTROLS: (right, MARGIN, width, STRIP_DEPTH),
            Corner.NOTICE: (MARGIN, low, width, STRIP_DEPTH),
            Corner.CAPTION: (right, low, width, STRIP_DEPTH),
        }
