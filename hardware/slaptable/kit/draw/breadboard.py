"""The breadboard, hole by hole."""

from slaptable.kit.builds import Build
from slaptable.kit.circuit import (
    DRIVER_CHANNELS,
    DRIVER_ROW,
    LAST_ROW,
    Branch,
    Bus,
    Component,
    Hole,
    Lug,
    links,
    pico_hole,
)
from slaptable.kit.draw.header import BOARD_GREEN, GOLD
from slaptable.kit.draw.svg import COLOURS, FAINT, INK, PAPER, Svg
from slaptable.kit.geometry import Point
from slaptable.kit.headers import Pin

PITCH, LEFT, MIDDLE = 18, 130, 400
ABOVE, BELOW = MIDDLE - 215, MIDDLE + 215  # where wires that leave the board end
_COLUMNS = dict(
    zip("abcdefghij", (5.5, 4.5, 3.5, 2.5, 1.5, -1.5, -2.5, -3.5, -4.5, -5.5), strict=True)
)
_BUSES = {Bus.UPPER_PLUS: -9, Bus.UPPER_GROUND: -8, Bus.LOWER_PLUS: 8, Bus.LOWER_GROUND: 9}
_BODIES = {
    Component.PULL: "#d9b27c",
    Component.SERIES: "#7fb7d9",
    Component.FILTER: "#c9652b",
    Component.FUSE: "#b7c934",
}


def breadboard_picture(build: Build) -> bytes:
    subtitle = "Any hole of a rail will do. The wire list has every lead."
    svg = Svg.picture(f"{build.title}: the breadboard", subtitle, 1320, 876)
    _board(svg)
    circuit = links(build)
    if build.on_pico:
        _pico(svg)
    if build.wiring.lamps:
        _driver(svg)
    for link in circuit:
        _link(svg, build, link)
    used = [part for part in Component if any(link.what == part for link in circuit)]
    for index, part in enumerate(used):
        _component(svg, part, (36 + 200 * index, 812), (36 + 200 * index, 848))
        svg.text(54 + 200 * index, 830, part)
    fanned = {
        link.end.name: link
        for link in circuit
        if isinstance(link.start, Bus) and isinstance(link.end, Lug)
    }
    for index, (lug, link) in enumerate(fanned.items()):
        svg.wire([(900, 818 + 22 * index), (930, 818 + 22 * index)], link.what)
        svg.text(942, 818 + 22 * index, f"Not drawn: each {lug} lug to the {link.start}")
    return svg.to_bytes()


def _at(place: Hole | Bus, row: float = 0) -> Point:
    """Where a hole is drawn or, for a rail, its hole in that row."""
    if isinstance(place, Hole):
        return LEFT + PITCH * place.row, MIDDLE + PITCH * _COLUMNS[place.column]
    return LEFT + PITCH * row, MIDDLE + PITCH * _BUSES[place]


def _board(svg: Svg) -> None:
    width = PITCH * (LAST_ROW + 2)
    svg.rect(LEFT - 12, MIDDLE - 182, width + 6, 364, "#f4f2ec", rx=8, stroke=FAINT)
    svg.rect(LEFT - 12, MIDDLE - 6, width + 6, 12, "#dedbd2")
    rows = [_at(Hole(column, 1)) for column in _COLUMNS] + [_at(bus, 1) for bus in Bus]
    for x, y in rows:  # a round-capped line with empty dashes is a row of holes
        holes = f"M{x:g} {y:g}h{PITCH * (LAST_ROW - 1) + 1}"
        svg.add("path", d=holes, stroke="#b4b1a8", stroke_width=5, stroke_dasharray="0.01 17.99")
    for column in _COLUMNS:
        svg.text(LEFT - 2, _at(Hole(column, 1))[1], column, 12, "middle", fill=FAINT)
    for row in (1, *range(5, LAST_ROW, 5)):
        for y in (-6.6, 6.6):
            svg.text(LEFT + PITCH * row, MIDDLE + PITCH * y, str(row), 11, "middle", fill=FAINT)
    for bus in Bus:
        x, y = _at(bus, 1)
        is_plus = bus in (Bus.UPPER_PLUS, Bus.LOWER_PLUS)
        stripe = y - 9 if is_plus else y + 9
        svg.line(
            [(x, stripe), (x + width - 54, stripe)], COLOURS["red" if is_plus else "blue"], 1.5
        )
        svg.text(LEFT - 18, y, bus, 12, "end")


def _pico(svg: Svg) -> None:
    left, top = _at(Hole("h", 1))
    svg.rect(left - 9, top - 9, 20 * PITCH, 8 * PITCH, BOARD_GREEN, rx=6)
    svg.rect(left - 16, MIDDLE - 26, 44, 52, "#c9ced4", rx=4, stroke=INK)
    svg.text(left + 6, MIDDLE, "USB", 12, "middle")
    svg.text(left + 9.5 * PITCH, MIDDLE, "Pico", 20, "middle", fill=PAPER)
    for row in range(1, 21):
        for column, number, inward in (("c", row, -15), ("h", 41 - row, 15)):
            x, y = _at(Hole(column, row))
            svg.circle(x, y, 5, GOLD)
            svg.text(x, y + inward, str(number), 10, "middle", fill=PAPER)


def _driver(svg: Svg) -> None:
    x, y = _at(Hole("f", DRIVER_ROW))
    for leg in range(DRIVER_CHANNELS + 1):
        svg.rect(x + PITCH * leg - 4, y - 3, 8, 3 * PITCH + 6, "#9aa0a6")
    svg.rect(x - 9, y + 5, PITCH * (DRIVER_CHANNELS + 1), 3 * PITCH - 10, INK, rx=3)
    svg.circle(x - 9, MIDDLE, 7, "#dedbd2")
    svg.text(x + 4 * PITCH, MIDDLE, "ULN2803A", 13, "middle", fill=PAPER)


def _component(svg: Svg, part: Component, start: Point, end: Point) -> None:
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    svg.line([start, end], "#6b7077", 2)
    for leg in (start, end):
        svg.circle(*leg, 3, INK)
    if part in (Component.PULL, Component.SERIES):
        svg.rect(x - 6, y - 13, 12, 26, _BODIES[part], rx=5, stroke=INK)
    else:
        svg.circle(x, y, 8, _BODIES[part], stroke=INK)


def _lead(svg: Svg, at: Point, colour: str, words: str, *, upward: bool) -> None:
    """A wire that leaves the board. It bends aside to keep clear of its row's components."""
    x, y = at[0] + PITCH / 2, ABOVE if upward else BELOW
    svg.wire([at, (x, at[1] + (-9 if upward else 9)), (x, y)], colour, 3)
    svg.circle(*at, 4.5, COLOURS[colour], stroke=INK)
    y += -8 if upward else 8
    svg.text(x, y, words, 12, "start" if upward else "end", transform=f"rotate(-90 {x:g} {y:g})")


def _link(svg: Svg, build: Build, link: Branch) -> None:
    start, end = link.start, link.end
    if isinstance(start, Hole) and isinstance(end, Hole | Bus):
        legs = _at(start), _at(end, start.row)
        if isinstance(link.what, Component):
            _component(svg, link.what, *legs)
        else:
            svg.wire(list(legs), link.what, 3)
    elif isinstance(start, Hole):
        _lead(svg, _at(start), link.what, str(end), upward=True)
    elif isinstance(start, Pin) and isinstance(end, Hole | Bus):
        at = _at(end, LAST_ROW - (1 if end is Bus.UPPER_PLUS else 3))
        source = f"{pico_hole(start)}, {start.name}" if build.on_pico else str(start)
        _lead(svg, at, link.what, f"from {source}", upward=at[1] < MIDDLE)
        if build.on_pico:
            svg.circle(*_at(pico_hole(start)), 5.5, COLOURS[link.what], stroke=INK)
