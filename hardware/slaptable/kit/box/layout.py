"""Where everything sits in a box.

The origin is the middle of the floor, x runs to Red's right, y away from Red and z up.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from slaptable.kit.box.geometry import X, Xy, Y, corners, turned
from slaptable.kit.builds import Build
from slaptable.kit.carrier import POWER_BUTTON, name_of
from slaptable.kit.sizes import SMALL_BUTTON, TOUCH_DISPLAY_2, ScreenSize
from slaptable.wiring.model import MENU, Button, Control
from slaptable.wiring.places import PLACES, Side

LIP, TRIM = 10, 6  # how far the lid overhangs the walls, and how much of that the edge trim covers
LEAD_ROOM = 30  # under a switch, for the spades and the bend in their wires
SCREEN_GAP, FOAM = 3, 6  # round the screen and over its glass; the least foam under it
BOLT_SPARE = 9  # of an M5 bolt: two washers, a lock nut, and two turns of thread past the nut
FOOT = 20, 12  # across, and high
TIE_GAP = 8  # from a tie bolt to the panels beside it
# As the upright screen shows them: Blue is on its left, and Yellow on its right.
LEFT_TO_RIGHT = (1, 0, 2, 3)


class Mount(NamedTuple):
    """A button in the lid."""

    centre: Xy
    rim: float
    hole: float
    side: Side = Side.BOTTOM  # where its player sits


class Upright(NamedTuple):
    """A wall or a rib. It stands on the base, and the lid lies on it."""

    name: str
    along: int  # the axis that it runs along
    at: float  # its middle, on the other axis
    start: float
    end: float

    def crosses(self, other: "Upright") -> bool:
        return other.along != self.along and all(
            one.start < two.at < one.end for one, two in ((self, other), (other, self))
        )


@dataclass(frozen=True, eq=False)
class BoxLayout:
    """A quick box has only the first three fields."""

    build: Build
    lid: Xy
    mounts: dict[Control, Mount]
    uprights: tuple[Upright, ...] = ()
    ties: tuple[Xy, ...] = ()  # the bolts that clamp the lid to the base
    feet: tuple[Xy, ...] = ()
    computer: Xy = (0, 0)
    bays: tuple[tuple[Xy, bool], ...] = ()  # for the speaker, driver and strips; True if turned
    switches: tuple[Side, float] = (Side.BOTTOM, 0)  # the power and menu buttons' wall, and x

    @property
    def inside(self) -> Xy:
        """From the middle to the walls, along x and along y."""
        x, y = (length / 2 - LIP - self.build.sizes.thickness for length in self.lid)
        return x, y

    @property
    def height(self) -> float:
        """From the floor to the lid. It is what a stock length of tie bolt leaves."""
        sizes = self.build.sizes
        spare = 2 * sizes.thickness + BOLT_SPARE
        return 10 * math.ceil((max(sizes.button_depth, 52) + LEAD_ROOM + spare) / 10) - spare

    def shelf_height(self, screen: ScreenSize) -> float:
        """From the floor to the underside of the screen's shelf, also for a stock bolt."""
        thickness = self.build.sizes.thickness
        highest = self.height - SCREEN_GAP - screen.depth - FOAM - thickness
        spare = 2 * thickness + BOLT_SPARE
        return 5 * math.floor((highest + spare) / 5) - spare

    @property
    def wall_buttons(self) -> dict[str, float]:
        """Each one's x. No hand lands on a wall."""
        x, build = self.switches[1], self.build
        wanted = {POWER_BUTTON: build.has_power_button, name_of(MENU): MENU in build.wiring.buttons}
        return {name: at for name, at in zip(wanted, (-x, x), strict=True) if wanted[name]}

    @property
    def cable_x(self) -> float:
        return self.computer[0] + 30


def box_layout(build: Build) -> BoxLayout:
    if build.is_quick:
        return _arc(build)
    return _table(build, build.screen) if build.screen else _row(build)


def body_width(hole: float) -> float:
    """Of what hangs under a button: its nut, switch and spades."""
    return hole + (15 if hole < 28 else 10)


def fenced(screen: ScreenSize) -> Xy:
    """What the ribs go round. Any smaller, and the boards would not fit beside them."""
    return max(screen.width, TOUCH_DISPLAY_2.width), max(screen.height, TOUCH_DISPLAY_2.height)


def _slap_room(build: Build) -> float:
    return max(build.sizes.button_size, body_width(build.sizes.button_hole), 60)


def _mounts(build: Build, where: Mapping[int, tuple[Xy, Xy, Side]]) -> dict[Control, Mount]:
    """`where` gives each place's slap and flip buttons as its player sees them."""
    sizes, mounts = build.sizes, {}
    for control in build.wiring.buttons:
        if control.place is not None:
            slap, flip, side = where[control.place]
            if control.button is Button.SLAP:
                mount = Mount(turned(slap, side), sizes.button_size, sizes.button_hole, side)
            else:
                mount = Mount(turned(flip, side), SMALL_BUTTON, sizes.small_hole, side)
            mounts[control] = mount
    return mounts


def _arc(build: Build) -> BoxLayout:
    """The outer players sit at the corners, so their buttons are nearer to the screen."""
    size = build.sizes.button_size
    inner, outer = size / 2 + 30, 1.5 * size + 70
    centres = [(-outer, 25), (-inner, -25), (inner, -25), (outer, 25)]
    where = {p: (at, at, Side.BOTTOM) for p, at in zip(LEFT_TO_RIGHT, centres, strict=True)}
    return BoxLayout(build, (2 * outer + size + 20, size + 80), _mounts(build, where))


def _walls(x: float, y: float, thickness: float) -> list[Upright]:
    wide, deep = x + thickness, y + thickness
    return [
        Upright("front wall", X, -y - thickness / 2, -wide, wide),
        Upright("back wall", X, y + thickness / 2, -wide, wide),
        Upright("side wall", Y, -x - thickness / 2, -deep, deep),
        Upright("side wall", Y, x + thickness / 2, -deep, deep),
    ]


def _table(build: Build, screen: ScreenSize) -> BoxLayout:
    """Four ribs fence the screen in. Each slap button is in the corner on its player's right,
    between two ribs and two walls, and out of everyone's line of sight."""
    sizes, thickness = build.sizes, build.sizes.thickness
    rib_x, rib_y = (n / 2 + SCREEN_GAP + thickness / 2 for n in fenced(screen))
    size = _slap_room(build)
    past_rib = thickness / 2 + body_width(sizes.button_hole) / 2 + 3
    least = 100 + size / 2
    aside_x = math.ceil(max(least, rib_x + past_rib, rib_x + size / 2 - 5))
    aside_y = math.ceil(max(least, rib_y + past_rib, rib_y + 48 + 2.5 * thickness))
    row_x, row_y = aside_x + 20, aside_y + 20
    where = {}
    for index, place in enumerate(PLACES):
        aside, row = (aside_y, row_x) if place.side % 180 else (aside_x, row_y)
        where[index] = (aside, -row), (0, -row), place.side
    x, y = (row + size / 2 + 2 for row in (row_x, row_y))
    wide, deep = x + thickness, y + thickness
    ribs = [Upright("long rib", X, at, -wide, wide) for at in (-rib_y, rib_y)]
    ribs += [Upright("cross rib", Y, at, -deep, deep) for at in (-rib_x, rib_x)]
    beside_rib = thickness / 2 + TIE_GAP
    ties = *corners(rib_x - beside_rib, y - TIE_GAP), *corners(x - TIE_GAP, rib_y - beside_rib)
    feet = *corners(x - 4, y - 4), *corners(rib_x, rib_y)
    bay_x, bay_y = rib_x + thickness / 2, rib_y + thickness / 2
    bays = [((0, -bay_y - 24), False), ((-bay_x - 30, 0), True)]
    bays += [((bay_x + 15, 0), True), ((bay_x + 42, 0), True)]
    return BoxLayout(
        build,
        (2 * (wide + LIP), 2 * (deep + LIP)),
        _mounts(build, where),
        (*_walls(x, y, thickness), *ribs),
        ties,
        feet,
        (-5, bay_y + 31),
        tuple(bays),
        (Side.BOTTOM, min(56, rib_x - 30)),
    )


def _row(build: Build) -> BoxLayout:
    """Everyone sits on one side. Ribs wall each place off, and the boards lie behind them."""
    thickness, size = build.sizes.thickness, _slap_room(build)
    pitch, front, rear = size + 80, size + 64, 106
    x, y = 2 * pitch, (front + thickness + rear) / 2
    rib_y = front - y + thickness / 2
    where = {}
    for column, place in enumerate(LEFT_TO_RIGHT):
        left = (column - 2) * pitch
        slap = left + pitch - size / 2 - 12, rib_y - size / 2 - 12
        where[place] = slap, (left + 29, 26 - y), Side.BOTTOM
    wide, deep = x + thickness, y + thickness
    ribs = [Upright("long rib", X, rib_y, -wide, wide)]
    ribs += [Upright("cross rib", Y, at, -deep, deep) for at in (-pitch, pitch)]
    ribs += [Upright("short rib", Y, 0, -deep, rib_y + thickness / 2)]
    beside_rib = thickness / 2 + TIE_GAP
    ties = [(at - beside_rib, TIE_GAP - y) for at in (-pitch, 0, pitch, x)]
    ties += [(beside_rib - x, rib_y - beside_rib)]
    ties += [(at, y - TIE_GAP) for at in (TIE_GAP - x, -10, x - TIE_GAP)]
    feet = *corners(x - 34, y + thickness - 4), *corners(pitch / 2, y + thickness - 4)
    bay_x, bay_y = 1.5 * pitch, rib_y + thickness / 2
    bays = [((0, 0), False), ((-bay_x, bay_y + 40), False)]
    bays += [((bay_x, bay_y + 25), False), ((bay_x, bay_y + 65), False)]
    return BoxLayout(
        build,
        (2 * (wide + LIP), 2 * (deep + LIP)),
        _mounts(build, where),
        (*_walls(x, y, thickness), *ribs),
        tuple(ties),
        feet,
        (-15, bay_y + 33),
        tuple(bays),
        (Side.TOP, pitch - 32),
    )
