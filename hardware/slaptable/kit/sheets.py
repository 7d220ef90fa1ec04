"""What is sent to the cutter: the panels grouped into sheets, and a piece to try first."""

from typing import NamedTuple

from slaptable.kit.geometry import Circle, Contour, Point, Points, bounds, rectangle
from slaptable.kit.layout import BoxLayout
from slaptable.kit.lettering import lettering
from slaptable.kit.panels import BOLT_HOLE, Panel, nut_trap, panels, slot, tab, trap_depth

MARGIN = 3
PLYWOOD, ACRYLIC = "birch plywood", "clear cast acrylic"
_GROUPS = {
    "top": ("top",),
    "base": ("base",),
    "walls": ("front", "back", "left", "right"),
    "stand": ("shelf", "front leg", "back leg"),
    "cover": ("cover",),
}


class CuttingSheet(NamedTuple):
    name: str
    size: Point
    placed: list[tuple[Panel, Point]]  # each panel, and where its origin goes

    @property
    def material(self) -> str:
        stock = ACRYLIC if self.name == "cover" else PLYWOOD
        return f"{self.placed[0][0].thickness:g} mm {stock}"


def sheets(layout: BoxLayout) -> list[CuttingSheet]:
    cut = panels(layout)
    return [
        _stacked("test-piece", _test_pieces(layout)),
        *(
            _stacked(name, [cut[member] for member in members])
            for name, members in _GROUPS.items()
            if members[0] in cut
        ),
    ]


def _stacked(name: str, members: list[Panel]) -> CuttingSheet:
    placed, width, y = [], 0.0, float(MARGIN)
    for panel in reversed(members):
        left, bottom, right, top = bounds(panel.outline)
        placed.append((panel, (MARGIN - left, y - bottom)))
        width, y = max(width, right - left), y + top - bottom + MARGIN
    return CuttingSheet(name, (width + 2 * MARGIN, y), placed)


def _test_pieces(layout: BoxLayout) -> list[Panel]:
    """Each button hole in three sizes, and one joint of the box to bolt together."""
    sizes = layout.build.sizes
    pitch = max(sizes.button_hole, sizes.small_hole) + 18
    holes: list[Contour] = [slot((pitch, 12), sizes.thickness)]
    holes += [Circle((pitch + 30, 12), BOLT_HOLE)]
    engraving: list[Points] = []
    y = 24.0
    for nominal in (sizes.small_hole, sizes.button_hole):
        for column, diameter in enumerate((nominal - 1, nominal, nominal + 1)):
            x = pitch * (column + 0.5)
            holes.append(Circle((x, y + 10 + nominal / 2), diameter))
            engraving += lettering(f"{diameter:g}", (x, y + 3), 5)
        y += nominal + 20
    plate = rectangle((1.5 * pitch, y / 2), 3 * pitch, y)
    edge = (*tab(25, 0, sizes.thickness), *nut_trap(55, trap_depth(layout)))
    key = ((0, 0), *edge, (70, 0), (70, 28), (0, 28))
    return [
        Panel("test plate", plate, holes, engraving, sizes.thickness),
        Panel("test key", key, [], [], sizes.thickness),
    ]
