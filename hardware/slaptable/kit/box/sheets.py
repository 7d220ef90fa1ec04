"""What is cut: each kind of part, a piece to try first, and the parts nested on a laser's bed."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import cast

from shapely import Polygon, affinity, union_all

from slaptable.kit.box.geometry import Xy, Y, extent, rectangle
from slaptable.kit.box.layout import BoxLayout
from slaptable.kit.box.lettering import lettering
from slaptable.kit.box.panels import PLAY, TAB, Panel, RoundHole, panels, tab
from slaptable.kit.sizes import Bed, Sizes

MARGIN = 2  # round each part


@dataclass
class CuttingSheet:
    material: str
    placed: list[Panel] = field(default_factory=list)


def _mapped(panel: Panel, a: float, b: float, d: float, e: float, to: Xy = (0, 0)) -> Panel:
    """Mirror or turn a part, and put the corner of its bounds there."""
    left, bottom, _, _ = affinity.affine_transform(panel.outline, [a, b, d, e, 0, 0]).bounds
    dx, dy = to[0] - left, to[1] - bottom
    matrix = [a, b, d, e, dx, dy]
    return replace(
        panel,
        outline=affinity.affine_transform(panel.outline, matrix),
        holes=tuple(
            RoundHole((a * x + b * y + dx, d * x + e * y + dy), size)
            for (x, y), size in panel.holes
        ),
        engraving=tuple(affinity.affine_transform(line, matrix) for line in panel.engraving),
    )


def cut_list(layout: BoxLayout) -> list[tuple[Panel, int]]:
    """Each kind of part, engraved face up, and how many."""
    every = [*_test_pieces(layout.build.sizes), *panels(layout)]
    counts = Counter(panel.name for panel in every)
    kinds = {panel.name: panel for panel in every}
    return [
        (_mapped(panel, -1 if panel.axis == Y and panel.low > 0 else 1, 0, 0, 1), counts[name])
        for name, panel in kinds.items()
    ]


def _room(panel: Panel) -> Xy:
    width, height = extent(panel.outline)
    return width + 2 * MARGIN, height + 2 * MARGIN


def _fits(panel: Panel, bed: Bed) -> bool:
    short, long = sorted(_room(panel))
    return round(long, 6) <= bed.width and round(short, 6) <= bed.height


def size_of(panel: Panel) -> str:
    return "{:g} × {:g}".format(*(round(length, 1) for length in extent(panel.outline)))


def bed_warning(layout: BoxLayout) -> str | None:
    bed = layout.build.sizes.bed
    parts = [] if layout.build.is_quick else [part for part, _ in cut_list(layout)]
    too_big = [f"{part.name} ({size_of(part)})" for part in parts if not _fits(part, bed)]
    if not too_big:
        return None
    shorts, longs = zip(*(sorted(_room(part)) for part in parts), strict=True)
    return (
        f"These parts do not fit a {bed.width:g} × {bed.height:g} mm bed, and are on no sheet: "
        f"{', '.join(too_big)}.\nSend their DXF files to a service, or find a bed of "
        f"{math.ceil(max(longs))} × {math.ceil(max(shorts))} mm."
    )


def sheets(layout: BoxLayout) -> list[CuttingSheet]:
    """Largest first, each part takes the first gap that it fits, and splits what is left in two.

    The test pieces have a sheet to themselves, as they are cut before the rest.
    """
    bed = layout.build.sizes.bed
    parts = [part for part, count in cut_list(layout) for _ in range(count) if _fits(part, bed)]
    parts.sort(
        key=lambda part: (not part.name.startswith("test"), -round(part.outline.envelope.area))
    )
    found: list[CuttingSheet] = []
    gaps: list[tuple[CuttingSheet, bool, float, float, float, float]] = []
    for part in parts:
        is_test, (wide, high) = part.name.startswith("test"), _room(part)
        fresh = CuttingSheet(part.material), is_test, 0.0, 0.0, bed.width, bed.height
        gap, turn = next(
            (gap, turn)
            for gap in (*gaps, fresh)
            for turn, (across, up) in enumerate(((wide, high), (high, wide)))
            if (gap[0].material, gap[1]) == (part.material, is_test)
            and across <= gap[4] + 1e-6
            and up <= gap[5] + 1e-6
        )
        sheet, _, x, y, width, height = gap
        if gap is fresh:
            found.append(sheet)
        wide, high = (high, wide) if turn else (wide, high)
        sheet.placed.append(
            _mapped(part, 1 - turn, -turn, turn, 1 - turn, (x + MARGIN, y + MARGIN))
        )
        gaps = [other for other in gaps if other is not gap]
        gaps += [(sheet, is_test, x, y + high, wide, height - high)]
        gaps += [(sheet, is_test, x + wide, y, width - wide, height)]
    return found


def _test_pieces(sizes: Sizes) -> list[Panel]:
    """Each button hole in three sizes, and one tab with its slot."""
    pitch, y = max(sizes.button_hole, sizes.small_hole) + 14, 22.0
    holes, engraving = [], []
    for nominal in (sizes.small_hole, sizes.button_hole):
        for column, diameter in enumerate((nominal - 1, nominal, nominal + 1)):
            x = pitch * (column + 0.5)
            holes.append(RoundHole((x, y + 10 + nominal / 2), diameter))
            engraving += lettering(f"{diameter:g}", (x, y + 3), 5)
        y += nominal + 20
    slot = rectangle((1.5 * pitch, 11), TAB + PLAY, sizes.thickness + PLAY)
    plate = cast(Polygon, rectangle((1.5 * pitch, y / 2), 3 * pitch, y) - slot)
    key = cast(Polygon, union_all([rectangle((0, 14), 60, 28), tab(0, 0, -sizes.thickness)]))
    return [
        Panel("test plate", plate, tuple(holes), 0, sizes.thickness, engraving=tuple(engraving)),
        Panel("test key", key, (), 0, sizes.thickness),
    ]
