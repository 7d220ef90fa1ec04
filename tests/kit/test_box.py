"""The boxes, put together in manifold3d from the solids that the pictures are drawn from."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from manifold3d import Manifold
from shapely import Point, box, union_all

from slaptable.kit.box.assembly import loose_parts, stages
from slaptable.kit.box.geometry import extent, turned
from slaptable.kit.box.layout import FOOT, box_layout
from slaptable.kit.box.sight import cards
from slaptable.kit.builds import custom_build, standard_builds
from slaptable.kit.sizes import ScreenSize, Sizes
from slaptable.rules.cards import Card
from slaptable.session.settings import Layout
from slaptable.ui.draw.deck.cards import HEIGHT, WIDTH
from slaptable.ui.game.layout import TableLayout
from slaptable.ui.game.pile import PileView
from slaptable.wiring.model import PI_WIRING, Button, Control, Rail
from slaptable.wiring.places import Side
from tests.support.kit import bodies, bounds, joined, overlapping, way_in

QUICK, _, PICO, STARTER, FULL = map(box_layout, standard_builds(Sizes()))
EVERY_MODULE = replace(PI_WIRING, closes_to=Rail.SUPPLY)
SMALLEST = Sizes(30, 16, 20, 12, 4, screen=ScreenSize(140, 85, 3))
LARGEST = Sizes(120, 117, 100, 31, 10, screen=ScreenSize(400, 260, 40))


def custom(sizes, wiring=EVERY_MODULE):
    return box_layout(custom_build(wiring, sizes, on_pico=False))


TABLES = {
    "full": FULL,
    "smallest": custom(replace(SMALLEST, thickness=4)),
    "crowded": custom(replace(SMALLEST, thickness=10, small_hole=31), PI_WIRING),
    "largest": custom(LARGEST),
    "domes": custom(Sizes(100, 88, screen=ScreenSize(235, 143, 18))),
}
ROWS = {
    "pico": PICO,
    "row": custom(Sizes(button_hole=57, thickness=10, screen=None)),
    "carrier row": custom(Sizes(screen=None), PI_WIRING),
}
tables = pytest.mark.parametrize("layout", TABLES.values(), ids=TABLES)
boxes = pytest.mark.parametrize("layout", (TABLES | ROWS).values(), ids=TABLES | ROWS)


def named(layout, *endings):
    return [part for part in loose_parts(layout) if part.name.endswith(endings)]


def body(parts):
    return joined(one for part in parts for one in bodies(part))


def blocked(stage):
    """Each part that cannot be pushed straight into its place, and what is in the way."""
    there, found = list(stage.onto), {}
    for part in stage.added:
        if in_the_way := overlapping(way_in(part), there):
            found[part.name] = in_the_way
        there.append(part)
    return found


@boxes
def test_each_part_reaches_its_place_in_the_guides_order_and_collides_with_nothing(layout):
    assert {stage.title: found for stage in stages(layout) if (found := blocked(stage))} == {}


def test_the_long_walls_cannot_go_in_after_the_side_walls():
    long, across = (stage for stage in stages(FULL) if "alls" in stage.title)
    assert "side wall" in blocked(replace(long, onto=across.added))["front wall"]


def test_a_rib_half_a_millimetre_out_misses_its_slots():
    rib, *_ = named(FULL, "cross rib")
    others = [part for part in loose_parts(FULL) if part is not rib]
    assert overlapping(bodies(rib), others) == set()
    assert {"base", "long rib"} <= overlapping(bodies(rib.moved((0.5, 0, 0))), others)


def sag(layout, supports, at, newtons=240):
    """Of plywood (5 GPa, a low figure) under a blow, as a long strip between its supports."""
    floor = box(*np.negative(layout.inside), *layout.inside)
    footprints = [box(*low[:2], *high[:2]) for low, high in map(bounds, supports)]
    cells = floor - union_all(footprints)
    cell = next(cell for cell in getattr(cells, "geoms", [cells]) if cell.contains(Point(at)))
    stiffness = 5000 * layout.build.sizes.thickness**3 / 12
    return 0.017 * newtons * min(extent(cell)) ** 2 / stiffness


@pytest.mark.parametrize("layout", [FULL, PICO], ids=["full", "pico"])
def test_a_hard_blow_goes_down_through_ribs_that_touch_both_lid_and_base(layout):
    frame, ends = named(layout, "rib", "wall"), named(layout, "lid", "base")
    for part in frame:
        assert overlapping(bodies(part.moved((0, 0, 0.05))), ends) == {"lid"}
        assert overlapping(bodies(part.moved((0, 0, -0.05))), ends) == {"base"}
    assert max(sag(layout, frame, mount.centre) for mount in layout.mounts.values()) < 0.7
    walls = named(layout, "wall")
    assert min(sag(layout, walls, mount.centre) for mount in layout.mounts.values()) > 2


@tables
def test_nothing_that_is_hit_comes_near_the_screen_or_its_stand(layout):
    screen = body(named(layout, "screen", "foam tape", "shelf", "leg"))
    struck = body(named(layout, "lid", "cover", "rib", "wall"))
    assert screen.min_gap(struck, 5) > 2.5


@boxes
def test_every_bolt_goes_right_through_a_lock_nut_and_stops_short_of_the_table(layout):
    nuts, bolts = named(layout, "lock nut"), named(layout, "bolt")
    assert len(nuts) == len(bolts) >= 8
    for bolt in bolts:
        *_, shank = bolt.prisms
        (nut,) = (
            n for n in nuts if n.prisms[1].shape.centroid.distance(shank.shape.centroid) < 0.1
        )
        assert bolt.size.startswith(nut.size)
        assert shank.low + 0.9 < nut.prisms[1].low < nut.prisms[1].high < shank.high - 0.9
        assert bounds(bolt)[0][2] > -layout.build.sizes.thickness - FOOT[1]


@boxes
def test_no_nut_could_drop_onto_a_bare_board(layout):
    boards = named(layout, "Pi", "board", "driver")
    for nut in named(layout, "lock nut"):
        assert overlapping(way_in(replace(nut, comes_from=(0, 0, -1))), boards) == set()


@pytest.mark.parametrize("layout", [FULL, TABLES["smallest"], ROWS["row"]])
def test_the_power_button_lies_below_the_face_of_its_wall(layout):
    (button,) = named(layout, "power button")
    low, high = bounds(button)
    assert max(-low[1], high[1]) <= layout.inside[1] + layout.build.sizes.thickness - 1


# Above the table, and behind the box's edge: a short adult who sits, and a child who stands.
EYES = (380, 200), (300, 100)


def resting_hands(layout):
    """Large ones, each flat and at three angles: a palm on each slap button, and fingers on each
    flip button. A hand is 190 by 90 mm, and 30 thick but for its fingers."""
    for control, mount in layout.mounts.items():
        is_slap = control.button is Button.SLAP
        tip, top = (95, mount.rim / 3) if is_slap else (20, 7)
        outline = [(tip, 30, 15), (tip - 80, 45, 30), (tip - 190, 45, 30), (tip - 400, 45, 60)]
        points = [
            (x * half, y, z * high) for y, half, high in outline for x in (-1, 1) for z in (0, 1)
        ]
        for angle in (-20, 0, 20):
            hand = Manifold.hull_points(np.array(points, float)).rotate((0, 0, angle - mount.side))
            yield hand.translate(
                (*mount.centre, layout.height + layout.build.sizes.thickness + top)
            )


def who_cannot_see_the_pile(layout):
    in_the_way = joined([*resting_hands(layout), body(named(layout, "lid", "button", "trim"))])
    pile = union_all(cards(layout.build.screen)).envelope.exterior.segmentize(10).coords
    glass, table = layout.height - 3, -layout.build.sizes.thickness - FOOT[1]
    hidden = set()
    for side, (high, back), sway in product(Side, EYES, (-30, 30)):
        edge = layout.lid[side % 180 == 0] / 2
        eye = (*turned((sway, -edge - back), side), table + high)
        if any(in_the_way.ray_cast(eye, (x, y, glass)) for x, y in pile):
            hidden.add(side)
    return hidden


@tables
def test_no_resting_hand_hides_any_of_the_pile(layout):
    assert who_cannot_see_the_pile(layout) == set()


@pytest.mark.parametrize("screen", [(140, 85), (400, 85), (140, 140), (260, 260)], ids=str)
@pytest.mark.parametrize("button", [30, 120])
def test_nor_in_the_tallest_box_does_the_edge_of_the_lids_window(button, screen):
    sizes = replace(LARGEST, button_size=button, button_hole=25, screen=ScreenSize(*screen, 10))
    assert who_cannot_see_the_pile(custom(sizes)) == set()


def test_a_slap_button_straight_in_front_of_its_player_would():
    red = Control(0, Button.SLAP)
    mounts = STARTER.mounts | {red: STARTER.mounts[red]._replace(centre=(0, -139))}
    assert who_cannot_see_the_pile(replace(STARTER, mounts=mounts)) == {Side.BOTTOM}


def test_the_pile_is_drawn_where_the_table_shows_it_and_as_large():
    view = PileView(TableLayout((1280, 720), Layout.FLAT), shows_first=True)
    shown = [x + face.get_width() / 2 - 640 for face, (x, *_) in view.faces([Card(7, "S")] * 5)]
    drawn, pixel = cards(FULL.build.screen), 155 / 1280
    assert [card.centroid.x / pixel for card in drawn] == pytest.approx(shown, abs=2)
    assert extent(drawn[0]) == pytest.approx((WIDTH * pixel, HEIGHT * pixel))


@pytest.mark.parametrize("layout", [QUICK, *ROWS.values()])
def test_with_an_upright_screen_everyone_faces_it_in_the_order_that_it_shows(layout):
    slaps = {c.place: m for c, m in layout.mounts.items() if c.button is Button.SLAP}
    assert {mount.side for mount in layout.mounts.values()} == {Side.BOTTOM}
    order = sorted(slaps, key=lambda place: slaps[place].centre[0])
    screen = TableLayout((1280, 720), Layout.UPRIGHT)
    across = [screen.seat(place).point((screen.seat(place).width / 2, 0))[0] for place in order]
    assert across == sorted(across)
    assert min(np.diff([slaps[place].centre[0] for place in order])) >= 100
