"""Pictures of the box, from the solids that it is made of: finished, exploded, and step by step."""

from collections.abc import Iterator
from dataclasses import replace

from slaptable.kit.box.assembly import AssemblyStage, Viewpoint, lid_buttons, stages
from slaptable.kit.box.geometry import Prism, Solid, rectangle
from slaptable.kit.box.layout import BoxLayout
from slaptable.kit.box.panels import lid
from slaptable.kit.box.solids import from_panel
from slaptable.kit.draw.render import picture

_APART = 26  # between one part and the next that goes on it


def finished_picture(layout: BoxLayout) -> bytes:
    if layout.build.is_quick:
        walls = Prism(rectangle((0, 0), *layout.lid, 16), 0, layout.height, "wood")
        solids = [Solid("box", (walls,)), from_panel(lid(layout)), *lid_buttons(layout)]
    else:
        last = stages(layout)[-1]
        solids = [*last.onto, *last.added]
    return picture(
        layout.build.title, Viewpoint(22, 44 if layout.build.screen else 58), solids, named=False
    )


def _bounds(solid: Solid, axis: int) -> tuple[float, float]:
    """How far it reaches along an axis."""
    ends: list[float] = []
    for prism in solid.prisms:
        flat = axis - (axis > prism.axis)
        ends += (prism.low, prism.high) if axis == prism.axis else prism.shape.bounds[flat::2]
    return min(ends), max(ends)


def _drawn_back(stage: AssemblyStage) -> Iterator[Solid]:
    """Each part on its way in, and further out than any earlier one that it would hide in."""
    placed: list[tuple[Solid, float]] = []
    for solid in stage.added:
        axis = next(axis for axis, step in enumerate(solid.comes_from) if step)
        beneath = [
            distance
            for other, distance in placed
            if other.comes_from == solid.comes_from
            and all(
                _bounds(solid, n)[0] < _bounds(other, n)[1]
                and _bounds(other, n)[0] < _bounds(solid, n)[1]
                for n in range(3)
                if n != axis
            )
        ]
        low, high = _bounds(solid, axis)
        distance = max(beneath, default=0) + _APART + 0.3 * (high - low)
        distance *= solid.name != "foot"  # no hole shows where it goes
        placed.append((solid, distance))
        x, y, z = (distance * step for step in solid.comes_from)
        yield solid.moved((x, y, z))


def stage_picture(number: int, stage: AssemblyStage) -> bytes:
    return picture(f"{number}. {stage.title}", stage.view, list(_drawn_back(stage)), stage.onto)


def exploded_picture(layout: BoxLayout) -> bytes:
    """Each stage's parts, a layer above those of the stage before."""
    steps = [stage for stage in stages(layout) if stage.onto[0].name == "base"]
    solids, lift, top = [steps[0].onto[0]], 0.0, 0.0
    for stage in steps:
        lift = top + 70 - min(_bounds(solid, 2)[0] for solid in stage.added)
        for solid in stage.added:
            is_under = solid.comes_from[2] < 0
            solids.append(
                solid.moved((0, 0, -60 if is_under else lift + 70 * (solid.name == "bolt")))
            )
        top = max(_bounds(solid, 2)[1] for solid in solids if solid.name != "bolt")
    unsized = [replace(solid, size="") for solid in solids]
    return picture(f"{layout.build.title}, exploded", Viewpoint(28, 20), unsized)
