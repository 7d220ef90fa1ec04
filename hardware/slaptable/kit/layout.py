"""Where everything sits in the box.

The origin is the middle of the floor, x runs to Red's right, y away from Red and z up.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from slaptable.kit.builds import Build
from slaptable.kit.geometry import Point, Points, rectangle, turned
from slaptable.kit.sizes import SMALL_BUTTON, TOUCH_DISPLAY_2
from slaptable.wiring.model import Button, Control
from slaptable.wiring.places import PLACES, Side

HAND_REACH = 95  # from the middle of a flat adult hand to its fingertips
LABEL_ROOM = 26  # between a slap button and the cover
WALL_ROOM = 8  # between a slap button's rim and the wall
LEAD_ROOM = 30  # under a switch, for the spades and the bend in their wires
BOARD_ROOM = 50  # over the floor, for a board and its jumper wires
PLUG_ROOM = 45
PI_SIZE = 85, 56
LIP = 7  # by which the top and base overhang the walls
COVER_MARGIN, COVER_THICKNESS = 16, 5
SCREEN_GAP = 3  # between the glass and the top panel
LEG_GAP = 1.5  # a slap does not close it; a leaning elbow does, before the top meets the glass
PAD = 3  # of foam under the screen
_BOLT_LENGTHS = (8, 10, 12, 16, 20)


class Fitting(NamedTuple):
    """Something that stands on the floor."""

    name: str
    centre: Point
    width: float
    depth: float
    height: float

    @property
    def footprint(self) -> Points:
        return rectangle(self.centre, self.width, self.depth)


class Mount(NamedTuple):
    """A button in the top panel."""

    centre: Point
    rim: float
    hole: float


@dataclass(frozen=True)
class BoxLayout:
    build: Build

    @cached_property
    def slap_distance(self) -> Point:
        """From the middle to the slap buttons, along x and along y.

        No box is smaller than the standard one, whose floor has just room for the boards.
        """
        screens = [TOUCH_DISPLAY_2, *([self.build.screen] if self.build.screen else [])]
        past_cover = COVER_MARGIN + LABEL_ROOM + self.build.sizes.button_size / 2
        reaches = [(screen, max(HAND_REACH - screen.border, past_cover)) for screen in screens]
        past_pi = self._pi_offset + PI_SIZE[0] + PLUG_ROOM + SMALL_BUTTON / 2
        return (
            max(past_pi, *(screen.width / 2 + reach for screen, reach in reaches)),
            max(screen.height / 2 + reach for screen, reach in reaches),
        )

    @cached_property
    def inside(self) -> Point:
        """From the middle to the walls, along x and along y."""
        room = max(self.build.sizes.button_size, 60) / 2 + WALL_ROOM
        return math.ceil(self.slap_distance[0] + room), math.ceil(self.slap_distance[1] + room)

    @cached_property
    def height(self) -> float:
        """From the floor to the underside of the top."""
        sizes, screen = self.build.sizes, self.build.screen or TOUCH_DISPLAY_2
        stand = BOARD_ROOM + sizes.thickness + PAD + screen.depth + SCREEN_GAP
        return math.ceil(max(sizes.button_depth + LEAD_ROOM, stand))

    @property
    def outside(self) -> Point:
        """The width and depth of the top and the base."""
        x, y = (2 * (half + self.build.sizes.thickness + LIP) for half in self.inside)
        return x, y

    @property
    def beside(self) -> float:
        """From a slap button to its flip button, on its left, and to its sign, on its right."""
        return self.build.sizes.button_size / 2 + 55

    def facing(self, side: Side, half: Point) -> Point:
        """Reorder an (x, y) pair of lengths as (along, toward) that side."""
        return half if side in (Side.BOTTOM, Side.TOP) else (half[1], half[0])

    def row(self, side: Side) -> float:
        """The y of a side's buttons, as its player sees the box."""
        return -self.facing(side, self.slap_distance)[1]

    @cached_property
    def mounts(self) -> dict[Control, Mount]:
        return {control: self._mount(control) for control in self.build.wiring.buttons}

    def _mount(self, control: Control) -> Mount:
        sizes = self.build.sizes
        if control.place is None:
            x, y = self.inside
            return Mount((28 - x, 28 - y), SMALL_BUTTON, sizes.small_hole)
        side = PLACES[control.place].side
        slap, flip = turned([(0, self.row(side)), (-self.beside, self.row(side))], side)
        if control.button is Button.SLAP:
            return Mount(slap, sizes.button_size, sizes.button_hole)
        return Mount(flip, SMALL_BUTTON, sizes.small_hole)

    @property
    def pi(self) -> Fitting:
        """Its power socket faces the back wall, and its header the breadboard."""
        width, depth = PI_SIZE
        centre = -self._pi_offset - width / 2, self.inside[1] - PLUG_ROOM - depth / 2
        return Fitting("Pi", centre, width, depth, BOARD_ROOM)

    @property
    def _pi_offset(self) -> float:
        """How far left of the middle the Pi begins, to clear the stem of Green's slap button."""
        return max(self.build.sizes.button_hole / 2 + 8, 30)

    @property
    def fittings(self) -> list[Fitting]:
        breadboard = Fitting("Breadboard", (0, 0), 165, 55, BOARD_ROOM)
        speaker = Fitting("Speaker", (self.inside[0] / 2, 26 - self.inside[1]), 84, 43, 32)
        return [
            *([] if self.build.on_pico else [self.pi]),
            *([breadboard] if self.build.has_breadboard else []),
            *([speaker] if self.build.has_speaker else []),
        ]

    @property
    def longest_lead(self) -> float:
        """From the board that the buttons are wired to, to the furthest of them."""
        board = (0, 0) if self.build.has_breadboard else self.pi.centre
        return max(math.dist(board, mount.centre) for mount in self.mounts.values())

    def bolt_length(self, past_sheet: float) -> int:
        """The shortest stock bolt that stands this far out of a panel."""
        return next(n for n in _BOLT_LENGTHS if n >= self.build.sizes.thickness + past_sheet)
