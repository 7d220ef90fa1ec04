"""The enclosure, measured and put together."""

import itertools
import math
from dataclasses import replace

import pytest
from hypothesis import given, settings

from slaptable.kit.builds import standard_builds
from slaptable.kit.geometry import Circle, bounds, closed, points_of, rectangle, turned
from slaptable.kit.layout import PAD, BoxLayout
from slaptable.kit.panels import (
    BOLT_HOLE,
    BOLT_REACH,
    NUT_DEPTH,
    PLAY,
    TAB,
    panels,
    power_button_centre,
    shelf_top,
    wall_holes,
)
from slaptable.kit.sheets import sheets
from slaptable.kit.sizes import SMALL_BUTTON, ScreenSize, Sizes
from slaptable.wiring.model import Button
from slaptable.wiring.places import PLACES
from tests.support.kit import any_build, box_gap, edge_gap, encloses, owners

LEAST_WEB = 4  # of wood between two cuts
HALF_A_HAND = 90
SPADE = 25  # with the bend in its wire
SWITCH_RADIUS, USB_PLUG = 24, 38
WALLS = ("front", "left", "back", "right")


def every_panel(layout):
    return [panel for sheet in sheets(layout) for panel, _ in sheet.placed]


def cut_outs_keep_clear_of_each_other_and_of_the_edge(layout):
    for panel in every_panel(layout):
        for hole in panel.holes:
            assert encloses(panel.outline, points_of(hole)[0]), panel.name
            assert edge_gap(hole, panel.outline) >= LEAST_WEB, panel.name
        holes = [points_of(hole) for hole in panel.holes]
        for one, other in itertools.combinations(holes, 2):
            assert box_gap(one, other) >= LEAST_WEB, panel.name


def engraving_is_on_wood_that_can_be_seen(layout):
    cut = panels(layout)
    rims = [Circle(mount.centre, mount.rim) for mount in layout.mounts.values()]
    hiding = {"top": [*rims, *([cut["cover"].outline] if "cover" in cut else [])], "base": []}
    for panel in every_panel(layout):
        hidden = [points_of(contour) for contour in hiding.get(panel.name, panel.holes)]
        for stroke in panel.engraving:
            assert encloses(panel.outline, stroke[0]), panel.name
            assert all(box_gap(stroke, contour) > 0 for contour in hidden), panel.name


def no_two_panels_want_the_same_wood(layout):
    cut = panels(layout)
    nudges = list(itertools.product((-0.02, 0.02), repeat=2))
    for panel in cut.values():
        if panel.name in ("top", "base", "cover"):
            continue  # every joint has a tab or finger on one of the others
        others = {name: other for name, other in cut.items() if other is not panel}
        for (x, y), (dx, dy) in itertools.product(panel.outline, nudges):
            if encloses(panel.outline, (x + dx, y + dy)):
                for through in (0.01, 0.99):
                    point = panel.in_box((x + dx, y + dy), through)
                    assert owners(others, point) == [], panel.name


def every_tab_is_held_on_all_four_sides(layout):
    cut, held = panels(layout), 0
    for panel in cut.values():
        _, bottom, _, top = bounds(panel.outline)
        for (ax, ay), (bx, by) in itertools.pairwise(closed(panel.outline)):
            if ay == by and ay in (bottom, top) and math.isclose(abs(ax - bx), TAB):
                x, y = (ax + bx) / 2, ay + (1 if ay == bottom else -1)
                reach, past = TAB / 2 + PLAY, PLAY / panel.thickness
                around = [((x - reach, y), 0.5), ((x + reach, y), 0.5)]
                around += [((x, y), -past), ((x, y), 1 + past)]
                found = {tuple(owners(cut, panel.in_box(*side))) for side in around}
                assert [len(names) for names in found] == [1], panel.name
                held += 1
    assert held == 4 * 6 + (8 if layout.build.screen else 0)


def the_walls_fingers_fill_each_corner_by_turns(layout):
    cut = panels(layout)
    span = (2 * half + layout.build.sizes.thickness for half in layout.inside)
    for corner in rectangle((0, 0), *span):
        column = [owners(cut, (*corner, layout.height * (n + 0.5) / 5)) for n in range(5)]
        assert all(len(names) == 1 for names in column)
        assert all(lower != upper for lower, upper in itertools.pairwise(column))


def every_bolt_runs_clear_into_a_trapped_nut(layout):
    cut, thickness = panels(layout), layout.build.sizes.thickness
    reach = layout.bolt_length(BOLT_REACH) - thickness
    assert reach > NUT_DEPTH + 2.4
    bolts = [hole.centre for hole in wall_holes(layout) if isinstance(hole, Circle)]
    for (x, y), (face, inward) in itertools.product(bolts, ((0, 1), (layout.height, -1))):
        for depth in (-thickness / 2, 1, reach):
            assert owners(cut, (x, y, face + inward * depth)) == []
        beside = (x + 2.7, y) if abs(y) > layout.inside[1] else (x, y + 2.7)
        assert owners(cut, (*beside, face + inward * (NUT_DEPTH + 1))) == []
        assert owners(cut, (*beside, face + inward * (NUT_DEPTH - 1)))[0] in WALLS


def under_the_top(layout):
    """The footprints of all that stands in the box."""
    standing = [fitting.footprint for fitting in layout.fittings]
    if screen := layout.build.screen:
        leg = panels(layout)["front leg"]
        standing.append(rectangle((0, 0), screen.width, 2 * (leg.offset + leg.thickness)))
    return standing


def stems_and_spades_hang_clear_of_the_floor_the_walls_and_the_boards(layout):
    assert layout.height >= layout.build.sizes.button_depth + SPADE
    walls = rectangle((0, 0), *(2 * half for half in layout.inside))
    obstacles = under_the_top(layout)
    if not layout.build.on_pico:
        x, y = layout.pi.centre
        obstacles.append(rectangle((x - 85 / 2 - USB_PLUG / 2, y), USB_PLUG, 56))
    if layout.build.has_power_button:
        x = -power_button_centre(layout)[0]
        obstacles.append(rectangle((x, layout.inside[1] - 30), SMALL_BUTTON + 4, 60))
    for control, mount in layout.mounts.items():
        switch = 2 * SWITCH_RADIUS if control.button is Button.SLAP else SMALL_BUTTON
        stem = Circle(mount.centre, max(switch, mount.hole + 8))
        assert encloses(walls, mount.centre)
        assert edge_gap(stem, walls) > 0
        assert all(box_gap(stem, obstacle) > 0 for obstacle in obstacles)


def the_boards_fit_on_the_floor(layout):
    walls = rectangle((0, 0), *(2 * half for half in layout.inside))
    footprints = [fitting.footprint for fitting in layout.fittings]
    assert all(encloses(walls, corner) for footprint in footprints for corner in footprint)
    assert all(box_gap(*pair) > 0 for pair in itertools.combinations(footprints, 2))
    cut = panels(layout)
    for fitting in layout.fittings:
        assert all(owners(cut, (*corner, fitting.height)) == [] for corner in fitting.footprint)
    if screen := layout.build.screen:
        assert box_gap(layout.pi.footprint, under_the_top(layout)[-1]) > 0
        assert cut["front leg"].offset > max(screen.height / 2, 55 / 2)


def a_hand_on_a_slap_button_covers_no_picture_and_no_other_button(layout):
    for control, mount in layout.mounts.items():
        if control.button is not Button.SLAP:
            continue
        side = PLACES[control.place].side
        hand = turned(rectangle(turned([mount.centre], -side)[0], 100, 2 * HALF_A_HAND), side)
        covered = [Circle(m.centre, m.rim) for m in layout.mounts.values() if m is not mount]
        if screen := layout.build.screen:
            picture = (length - 2 * screen.border for length in (screen.width, screen.height))
            covered.append(rectangle((0, 0), *picture))
        assert all(box_gap(hand, thing) > 0 for thing in covered)


def nothing_but_walls_touches_the_top(layout):
    cut = panels(layout)
    if screen := layout.build.screen:
        leg_top = bounds(cut["front leg"].outline)[3]
        glass = shelf_top(layout, screen) + PAD + screen.depth
        assert glass + 1 < leg_top < layout.height - 1
        assert cut["shelf"].offset + cut["shelf"].thickness == pytest.approx(
            glass - PAD - screen.depth
        )
        for bolt in cut["cover"].holes:
            assert bolt in cut["top"].holes
            assert box_gap(Circle(bolt.centre, 6.4), under_the_top(layout)[-1]) > 0
    small = [h for h in cut["top"].holes if isinstance(h, Circle) and h.diameter < BOLT_HOLE]
    assert small == []  # the Pi's screws are in the base


RULES = [
    cut_outs_keep_clear_of_each_other_and_of_the_edge,
    engraving_is_on_wood_that_can_be_seen,
    no_two_panels_want_the_same_wood,
    every_tab_is_held_on_all_four_sides,
    the_walls_fingers_fill_each_corner_by_turns,
    every_bolt_runs_clear_into_a_trapped_nut,
    stems_and_spades_hang_clear_of_the_floor_the_walls_and_the_boards,
    the_boards_fit_on_the_floor,
    a_hand_on_a_slap_button_covers_no_picture_and_no_other_button,
    nothing_but_walls_touches_the_top,
]
FULL = standard_builds(Sizes())[1]
EXTREMES = {
    "100 mm buttons": Sizes(button_size=100, button_hole=88),
    "least": Sizes(30, 16, 20, 12, 4, 0, ScreenSize(140, 85, 3)),
    "most": Sizes(120, 117, 100, 31, 10, 0.6, ScreenSize(400, 260, 40)),
    "thick and small": Sizes(30, 27, 20, 31, 10, 0.6),
    "square screen": Sizes(thickness=10, screen=ScreenSize(140, 140, 3)),
}


@pytest.mark.parametrize("rule", RULES)
def test_a_standard_box(build, rule):
    rule(BoxLayout(build))


@pytest.mark.parametrize("sizes", EXTREMES.values(), ids=EXTREMES)
def test_the_full_box_at_extreme_sizes(sizes):
    for rule in RULES:
        rule(BoxLayout(replace(FULL, sizes=sizes)))


@settings(max_examples=8)
@given(any_build())
def test_anyones_box(build):
    for rule in RULES:
        rule(BoxLayout(build))


def test_each_players_buttons_are_at_their_own_side_of_the_screen():
    slaps = {
        PLACES[control.place].name: mount.centre
        for control, mount in BoxLayout(FULL).mounts.items()
        if control.button is Button.SLAP
    }
    x, y = BoxLayout(FULL).slap_distance
    assert slaps == {"Red": (0, -y), "Blue": (-x, 0), "Green": (0, y), "Yellow": (x, 0)}


def test_the_pis_holes_are_58_by_49_and_3_5_from_its_sd_card_end():
    layout = BoxLayout(FULL)
    holes = [h.centre for h in panels(layout)["base"].holes if getattr(h, "diameter", 0) == 2.8]
    left, bottom, right, top = bounds(holes)
    assert (len(holes), right - left, top - bottom) == (4, 58, 49)
    assert bounds(layout.pi.footprint)[2] - right == 3.5


def test_every_standard_sheet_fits_a_600_by_400_bed(build):
    assert all(w <= 600 and h <= 400 for w, h in (sheet.size for sheet in sheets(BoxLayout(build))))


def test_the_test_piece_tries_each_hole_a_millimetre_either_way():
    plate = next(panel for panel in every_panel(BoxLayout(FULL)) if panel.name == "test plate")
    diameters = {hole.diameter for hole in plate.holes if isinstance(hole, Circle)}
    assert diameters == {24, 25, 26, 29, 30, 31, BOLT_HOLE}
