"""The bought boards that lie on the base, the room that each may take, and the wires' lengths."""

import math
from typing import NamedTuple

from shapely import LineString, Polygon, affinity

from slaptable.kit.box.geometry import Xy, rectangle, turned
from slaptable.kit.box.layout import BoxLayout
from slaptable.kit.box.lettering import lettering
from slaptable.kit.carrier import SCREEN_LEAD, Lug, name_of
from slaptable.kit.headers import PI_HOLES, PI_SIZE
from slaptable.kit.wires import DRIVER_MODULE, LAMP_STRIP, SUPPLY_STRIP, Wire
from slaptable.wiring.model import Rail

PI_SPACER, BOARD_SPACER = 6, 11  # under the Pi, and between it and the board on its header
PICO_BOARD, SPEAKER = "Pico terminal board", "Speaker"
MODULE_SIZES = {
    PICO_BOARD: (90, 60, 22),
    SPEAKER: (84, 43, 32),
    DRIVER_MODULE: (72, 50, 22),
    LAMP_STRIP: (76, 22, 22),
    SUPPLY_STRIP: (76, 22, 22),
}


class Module(NamedTuple):
    """Makers' holes differ, so each sits on foam tape, under a cable tie through the base."""

    name: str
    centre: Xy
    is_turned: bool

    @property
    def footprint(self) -> Polygon:
        width, depth, _ = MODULE_SIZES[self.name]
        return rectangle(self.centre, *((depth, width) if self.is_turned else (width, depth)))

    @property
    def tie_holes(self) -> list[Xy]:
        reach = MODULE_SIZES[self.name][0] / 2 + 3
        ends = (turned((end, 0), 90 * self.is_turned) for end in (-reach, reach))
        return [(self.centre[0] + x, self.centre[1] + y) for x, y in ends]

    @property
    def label(self) -> list[LineString]:
        words = lettering(self.name.removesuffix(" terminal board"), self.centre, 6)
        return [affinity.rotate(line, 90 * self.is_turned, origin=self.centre) for line in words]


def modules(layout: BoxLayout) -> list[Module]:
    build = layout.build
    has_driver = bool(build.wiring.lamps) and not build.has_carrier
    wanted = {
        SPEAKER: build.has_speaker,
        DRIVER_MODULE: has_driver,
        LAMP_STRIP: has_driver,
        SUPPLY_STRIP: build.wiring.closes_to is Rail.SUPPLY,
    }
    found = [Module(PICO_BOARD, layout.computer, False)] if build.on_pico else []
    bays = zip(wanted, layout.bays, strict=False)
    return found + [Module(name, *bay) for name, bay in bays if wanted[name]]


def lead_length(layout: BoxLayout, wire: Wire) -> int:
    """Round the ribs, with enough to spare to lay the lid on its back behind the box."""
    wall_y = turned((0, -layout.inside[1]), layout.switches[0])[1]
    places = {name_of(control): mount.centre for control, mount in layout.mounts.items()}
    places |= {name: (x, wall_y) for name, x in layout.wall_buttons.items()}
    places |= {module.name: module.centre for module in modules(layout)} | {SCREEN_LEAD: (0, 0)}
    start = places.get(wire.start.owner) if isinstance(wire.start, Lug) else None
    ends = zip(start or layout.computer, places[wire.end.owner], strict=True)
    run = sum(abs(one - other) for one, other in ends) + (250 if wire.has_spade else 150)
    return 100 * math.ceil(run / 100)


def on_pi(layout: BoxLayout, point: Xy) -> Xy:
    """Where a point of the Pi is. Its header is toward the front, and its USB ports to the left."""
    x, y = layout.computer
    return x + PI_SIZE[0] / 2 - point[0], y - PI_SIZE[1] / 2 + point[1]


def pi_holes(layout: BoxLayout) -> list[Xy]:
    return [on_pi(layout, hole) for hole in PI_HOLES]
