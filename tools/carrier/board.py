"""The board and its rules, as KiCad 6's files, and a picture of it."""

import json
from collections.abc import Iterator
from itertools import pairwise
from math import sqrt

from slaptable.kit.draw.svg import INK, PAPER, Svg
from slaptable.kit.headers import GROUND
from tools.carrier.placement import (
    CORNER,
    HOLE,
    HOLES,
    OUTLINE,
    PAD,
    SPACER,
    Footprint,
    Point,
    legends,
)
from tools.carrier.router import VIA, VIA_DRILL, Track, Via
from tools.carrier.sheet import symbol_id

ORIGIN = 120, 70  # on KiCad's page
INK_WIDTH = 0.15
_COPPER = "F.Cu", "B.Cu"
_LAYERS = {0: "F.Cu", 31: "B.Cu", 36: "B.SilkS", 37: "F.SilkS", 38: "B.Mask", 39: "F.Mask"}
_LAYERS |= {44: "Edge.Cuts", 46: "B.CrtYd", 47: "F.CrtYd", 48: "B.Fab", 49: "F.Fab"}
# At least as strict as JLCPCB's published limits for two layers.
RULES = {
    "min_clearance": 0.2,
    "min_track_width": 0.2,
    "min_via_diameter": 0.7,
    "min_via_annular_width": 0.2,
    "min_through_hole_diameter": 0.3,
    "min_hole_to_hole": 0.5,
    "min_hole_clearance": 0.35,
    "min_copper_edge_clearance": 0.5,
    "min_silk_clearance": 0.1,
    "max_error": 0.02,  # of a curve in the ground planes; finer ones only swell the files
}


def project_file() -> str:
    checks = {"rule_severities": {"lib_symbol_issues": "ignore"}}  # the schematic holds its symbols
    project = {"board": {"design_settings": {"rules": RULES}}, "erc": checks}
    return json.dumps(project, indent=2) + "\n"


def _xy(point: Point, origin: Point = ORIGIN) -> str:
    return f"{origin[0] + point[0]:.4f} {origin[1] + point[1]:.4f}"


def _font(size: float, on_back: bool) -> str:
    mirror = " (justify mirror)" * on_back
    return f"(effects (font (size {size} {size}) (thickness {INK_WIDTH})){mirror})"


def board_file(placed: list[Footprint], tracks: list[Track], vias: list[Via]) -> str:
    names = sorted({pad.net for footprint in placed for pad in footprint.pads if pad.net})
    nets = {name: number for number, name in enumerate(names, start=1)}
    layers = (f'({n} "{name}" {"signal" if n < 32 else "user"})' for n, name in _LAYERS.items())
    lines = [
        "(kicad_pcb (version 20211014) (generator slaptable) (general (thickness 1.6))",
        f'(paper "A4") (layers {" ".join(layers)})',
        '(setup (pad_to_mask_clearance 0.05)) (net 0 "")',
        *(f'(net {number} "{name}")' for name, number in nets.items()),
        *(line for footprint in placed for line in _footprint(footprint, nets)),
        *(_mounting_hole(number, at) for number, at in enumerate(HOLES, start=1)),
        *_edge(),
    ]
    for words, at, size, on_back in legends(placed):
        layer = f"(layer {'FB'[on_back]}.SilkS)"
        lines.append(f'(gr_text "{words}" (at {_xy(at)}) {layer} {_font(size, on_back)})')
    for net, start, end, side, width in tracks:
        ends = f"(start {_xy(start)}) (end {_xy(end)})"
        lines.append(f"(segment {ends} (width {width}) (layer {_COPPER[side]}) (net {nets[net]}))")
    for net, at in vias:
        via = f"(size {VIA}) (drill {VIA_DRILL}) (layers F.Cu B.Cu)"
        lines.append(f"(via (at {_xy(at)}) {via} (net {nets[net]}))")
    left, top, right, bottom = OUTLINE
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    lines += [
        f'(zone (net {nets[GROUND]}) (net_name "{GROUND}") (layer {layer}) (hatch edge 0.5) '
        "(connect_pads (clearance 0.3)) (min_thickness 0.25) "
        "(fill yes (thermal_gap 0.4) (thermal_bridge_width 0.5)) "
        f"(polygon (pts {' '.join(f'(xy {_xy(corner)})' for corner in corners)})))"
        for layer in _COPPER
    ]
    return "\n".join(lines) + ")\n"


def _footprint(footprint: Footprint, nets: dict[str, int]) -> Iterator[str]:
    component, side, first = footprint.component, "FB"[footprint.on_back], footprint.pads[0].at
    within = -first[0], -first[1]
    left, top, right, bottom = footprint.body
    middle = _xy(((left + right) / 2, (top + bottom) / 2), within)
    text = f"(at {middle}) (layer {side}.Fab)"
    font = _font(1, footprint.on_back)
    yield f'(footprint "{component.device.value}" (layer {side}.Cu) (at {_xy(first)})'
    yield f'(path "/{symbol_id(component)}")'
    yield f'(attr through_hole) (fp_text reference "{component.reference}" {text} {font})'
    yield f'(fp_text value "{component.device.value}" {text} hide {font})'
    corners = f"(start {_xy((left, top), within)}) (end {_xy((right, bottom), within)})"
    yield f"(fp_rect {corners} (layer {side}.CrtYd) (width 0.05))"
    for start, end in (pair for line in footprint.lines for pair in pairwise(line)):
        ends = f"(start {_xy(start, within)}) (end {_xy(end, within)})"
        yield f"(fp_line {ends} (layer {side}.SilkS) (width {INK_WIDTH}))"
    for number, at, net in footprint.pads:
        yield (
            f'(pad "{number}" thru_hole {"rect" if number == 1 else "circle"} '
            f"(at {_xy(at, within)}) (size {PAD} {PAD}) (drill {footprint.drill}) "
            f'(layers *.Cu *.Mask) (net {nets.get(net or "", 0)} "{net or ""}"))'
        )
    yield ")"


def _mounting_hole(number: int, at: Point) -> str:
    return (
        f'(footprint "M2.5" (layer F.Cu) (at {_xy(at)}) (attr board_only exclude_from_bom) '
        f'(fp_text reference "H{number}" (at 0 0) (layer F.Fab) {_font(1, False)}) '
        f"(fp_circle (center 0 0) (end {SPACER / 2} 0) (layer F.CrtYd) (width 0.05)) "
        f'(pad "" np_thru_hole circle (at 0 0) (size {HOLE} {HOLE}) (drill {HOLE}) '
        f"(layers *.Cu *.Mask) (clearance {(SPACER - HOLE) / 2:.3f})))"
    )


def _edge() -> Iterator[str]:
    left, top, right, bottom = OUTLINE
    style, bulge = "(layer Edge.Cuts) (width 0.1)", CORNER * (1 - sqrt(0.5))
    for x, dx in ((left, 1), (right, -1)):
        start, end = _xy((x, top + CORNER)), _xy((x, bottom - CORNER))
        yield f"(gr_line (start {start}) (end {end}) {style})"
        for y, dy in ((top, 1), (bottom, -1)):
            start, end = _xy((x + dx * CORNER, y)), _xy((x, y + dy * CORNER))
            middle = _xy((x + dx * bulge, y + dy * bulge))
            yield f"(gr_arc (start {start}) (mid {middle}) (end {end}) {style})"
    for y in (top, bottom):
        start, end = _xy((left + CORNER, y)), _xy((right - CORNER, y))
        yield f"(gr_line (start {start}) (end {end}) {style})"


def board_picture(placed: list[Footprint], tracks: list[Track], vias: list[Via]) -> bytes:
    left, top, right, bottom = OUTLINE
    subtitle = (
        f"From above, {right - left:g} × {bottom - top:g} mm. Pale tracks are on this side, dark "
        "ones underneath. Pin 1 is square. No board has been made."
    )
    svg, scale = Svg.picture("The carrier board", subtitle, 980, 620), 9.3

    def seen(point: Point) -> Point:
        return 25 + scale * (point[0] - left), 78 + scale * point[1]

    size = scale * (right - left), scale * (bottom - top)
    svg.rect(*seen((left, top)), *size, "#1d6b45", rx=scale * CORNER)
    for track in sorted(tracks, key=lambda track: -track.layer):
        colour = ("#3f9468", "#134d31")[track.layer]
        svg.line([seen(track.start), seen(track.end)], colour, scale * track.width)
    for via in vias:
        svg.circle(*seen(via.at), scale * VIA / 2, "#3f9468")
    for hole in HOLES:
        svg.circle(*seen(hole), scale * HOLE / 2, PAPER)
    for footprint in placed:
        for line in [] if footprint.on_back else footprint.lines:
            svg.line(map(seen, line), PAPER, scale * INK_WIDTH)
        for pad in footprint.pads:
            (x, y), across = seen(pad.at), scale * PAD
            rounding = 0 if pad.number == 1 else across / 2
            svg.rect(x - across / 2, y - across / 2, across, across, "#e8c872", rx=rounding)
            svg.circle(x, y, scale * footprint.drill / 2, INK)
    for legend in legends(placed):
        if not legend.on_back:
            svg.text(
                *seen(legend.at), legend.words, 1.4 * scale * legend.size, "middle", fill=PAPER
            )
    return svg.to_bytes()
