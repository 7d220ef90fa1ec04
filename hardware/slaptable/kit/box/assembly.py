"""The order in which the box goes together. The guide's steps and their pictures come from here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from slaptable.kit.box import solids
from slaptable.kit.box.geometry import Solid, X, Y, Z, turned
from slaptable.kit.box.layout import SCREEN_GAP, BoxLayout
from slaptable.kit.box.modules import modules
from slaptable.kit.box.panels import Panel, cover_bolts, panels, power_bolts, stand_bolts
from slaptable.kit.box.solids import bolted, button, from_panel
from slaptable.kit.carrier import POWER_BUTTON
from slaptable.kit.sizes import SMALL_BUTTON, ScreenSize
from slaptable.kit.wires import colour_of
from slaptable.wiring.model import Button
from slaptable.wiring.places import Side


class Viewpoint(NamedTuple):
    """In degrees: to the right of Red, and above the table."""

    round: float = 28
    up: float = 38


@dataclass(frozen=True)
class AssemblyStage:
    title: str
    words: str
    added: list[Solid]  # in order
    onto: list[Solid] = field(default_factory=list)  # what is already there
    view: Viewpoint = field(default_factory=Viewpoint)


@lru_cache(maxsize=8)
def stages(layout: BoxLayout) -> list[AssemblyStage]:
    """The last is the finished box. The lid and one wall are put together apart, and then added."""
    cut, screen = panels(layout), layout.build.screen
    base = from_panel(cut[0])
    wall = _wall_buttons(layout, cut)
    found = [wall] if wall else []
    box = [base]

    def add(title: str, words: str, added: list[Solid], view: Viewpoint | None = None) -> None:
        found.append(AssemblyStage(title, words, added, box.copy(), view or Viewpoint()))
        box.extend(added)

    feet = [solids.foot(layout, at) for at in layout.feet]
    width, depth = (2 * half for half in layout.feet[-2])
    words = (
        "Stick the feet to the side of the base that has no lettering: four near its corners, and "
        f"four about its middle, {width:.0f} mm apart from side to side and {depth:.0f} mm from "
        "front to back."
    )
    add("Feet", words, feet, Viewpoint(up=-35))
    add("Boards", _board_words(layout), list(_boards(layout)))
    if screen:
        words = (
            "Stand the two legs in the four slots nearest the middle, lay the shelf on their "
            "tabs, and bolt it down to the base."
        )
        add("The screen's stand", words, list(_stand(layout, screen, cut)))
    frame = [(upright, panel) for upright, panel in zip(layout.uprights, cut[1:], strict=False)]
    long = [from_panel(panel) for upright, panel in frame if upright.along == X]
    if wall:
        long = [_joined(wall) if part.name == wall.onto[0].name else part for part in long]
    words = (
        "Stand these in the base, one at a time, with their narrow slots opening upward. The wall "
        "with the cable hole goes opposite FRONT, with that hole right of the middle."
    )
    add("Long walls and ribs", words, long)
    words = (
        "Lower these over the long ones, one at a time, slots downward, until their tabs are in "
        "the base. Every top edge must now be level."
    )
    across = [from_panel(panel) for upright, panel in frame if upright.along == Y]
    add("Side walls and cross ribs", words, across)
    if screen:
        shelf = next(panel for panel in cut if panel.name == "shelf")
        words = (
            "Plug in the screen's cables, and lead them through the notch in the back rib. Build "
            "up foam tape on the shelf until a ruler laid across the ribs clears the glass by "
            f"{SCREEN_GAP} mm. Then peel the top layer and stick the screen down, touching no rib."
        )
        add("Screen", words, list(solids.screen_solids(layout, screen, shelf)))
    found.append(lid := _lid(layout, cut))
    top, under = layout.height + layout.build.sizes.thickness, -layout.build.sizes.thickness
    ties = [part for at in layout.ties for part in bolted(at, 5, top, under)]
    words = (
        "First [wire](#wiring) and test the box, with the lid on its back behind it. Tie the "
        "incoming cable to the two holes by the back wall. Then lay the wires in the ribs' "
        "notches, clear of the buttons and the bolts, and lower the lid onto the walls' tabs. "
        "Drop the long bolts in, slide each side over the table's edge in turn, and tighten the "
        "lock nuts underneath until nothing rattles."
    )
    add("Close the box", words, [_joined(lid), *ties])
    return found


def _joined(stage: AssemblyStage) -> Solid:
    prisms = tuple(prism for part in (*stage.onto, *stage.added) for prism in part.prisms)
    return Solid(stage.onto[0].name, prisms)


def loose_parts(layout: BoxLayout) -> list[Solid]:
    """Everything in the finished box, with the lid and the wall taken apart again."""
    every = stages(layout)
    apart = [stage for stage in every if stage.onto[0].name != "base"]
    whole = {stage.onto[0].name for stage in apart}
    parts = [part for part in (*every[-1].onto, *every[-1].added) if part.name not in whole]
    return parts + [part for stage in apart for part in (*stage.onto, *stage.added)]


def _board_words(layout: BoxLayout) -> str:
    words = ["Lay the base on its feet."]
    if not layout.build.on_pico:
        words.append(
            "With the card, heat sink and screen cable in the Pi, stack the short spacers, the Pi, "
            "the long spacers and the board on its header. The Pi's USB ports go over the word "
            "USB. Bolt through them all, with the lock nuts under the base, just snug."
        )
    if modules(layout):
        words.append(
            "Where the base has a named outline, stick that part on it with foam tape, and strap "
            "it down with a cable tie through the two holes at its ends."
        )
    if layout.build.on_pico:
        words.append("The Pico's USB socket points to the right.")
    return " ".join(words)


def _boards(layout: BoxLayout) -> Iterator[Solid]:
    if not layout.build.on_pico:
        yield from solids.pi_stack(layout)
    yield from map(solids.module_block, modules(layout))


def _stand(layout: BoxLayout, screen: ScreenSize, cut: list[Panel]) -> Iterator[Solid]:
    *legs, shelf = (panel for panel in cut if panel.name in ("leg", "shelf"))
    yield from map(from_panel, (*legs, shelf))
    for at in stand_bolts(screen):
        yield from bolted(at, 5, shelf.low + shelf.thickness, -shelf.thickness)


def _wall_buttons(layout: BoxLayout, cut: list[Panel]) -> AssemblyStage | None:
    if not layout.wall_buttons:
        return None
    sizes, side = layout.build.sizes, layout.switches[0]
    name, out = "back wall" if side is Side.TOP else "front wall", turned((0, -1), side)[1]
    added, words = [], [f"Start with the {name}; its lettering goes outside."]

    def face(layers_in: int) -> float:
        return out * (layout.inside[1] + (1 - layers_in) * sizes.thickness)

    for what, x in layout.wall_buttons.items():
        layers = 2 if what == POWER_BUTTON else 0
        if layers:
            added += [from_panel(p, (0, -out, 0)) for p in cut if p.name.startswith("power")]
            added += [
                part for at in power_bolts(layout) for part in bolted(at, 3, face(0), face(3), Y)
            ]
            words.append(
                "Behind the largest hole, bolt on the power spacer, whose hole is as large, and "
                "then the power plate. The power button goes in the plate, so that it lies below "
                "the wall's face."
            )
        else:
            words.append("The menu button goes in the wall itself.")
        at, faces = (x, layout.height / 2), (face(layers), face(layers + 1))
        label = f"{what.lower()} button"
        added += button(label, "white", at, SMALL_BUTTON, sizes.small_hole, faces, axis=Y)
    wall = from_panel(next(panel for panel in cut if panel.name == name))
    view = Viewpoint(side + 55, 22)
    return AssemblyStage("Buttons in the wall", " ".join(words), added, [wall], view)


def lid_buttons(layout: BoxLayout) -> Iterator[Solid]:
    sizes = layout.build.sizes
    faces = layout.height + sizes.thickness, layout.height
    for control, (at, rim, hole, _) in layout.mounts.items():
        depth = sizes.button_depth if control.button is Button.SLAP else None
        yield from button(
            f"{control.button} button", colour_of(control), at, rim, hole, faces, depth, Z
        )


def _lid(layout: BoxLayout, cut: list[Panel]) -> AssemblyStage:
    lid, screen = cut[-1], layout.build.screen
    added = [solids.edge_trim(layout), *lid_buttons(layout)]
    words = (
        "Sand the lid's edge round, and glue the rubber trim on, with its join at the back. Put "
        "each slap button beside its colour's name"
        + (", and its flip button on its left." if layout.build.wiring.has_flip_buttons else ".")
    )
    if screen:
        added.append(from_panel(cut[-2]))
        for at in cover_bolts(layout, screen):
            added += bolted(at, 3, cut[-2].low + cut[-2].thickness, lid.low)
        words += " Peel the cover and bolt it on, only until it stops sliding: acrylic cracks."
    return AssemblyStage("The lid", words, added, [from_panel(lid)], Viewpoint(up=24))
