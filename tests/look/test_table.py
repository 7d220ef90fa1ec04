from itertools import combinations, pairwise, product
from random import Random

import pygame
import pytest
from msgspec.structs import replace

from slaptable.rules.house_rules import PRESETS
from slaptable.session.settings import Layout
from slaptable.session.stopping import Stop
from slaptable.session.visible_state import VisibleState
from slaptable.table.deal import Seat, Speed, shuffle_and_deal
from slaptable.table.events import SHOWN, Shown
from slaptable.ui.draw import glyphs
from slaptable.ui.draw.cache import CARDS, PICTURES, PictureCache
from slaptable.ui.draw.deck import cards
from slaptable.ui.game import scene
from slaptable.ui.game.effects import DEAL_US
from slaptable.ui.game.layout import Corner, TableLayout
from slaptable.ui.game.pile import PileView
from slaptable.ui.game.seat_panel import stack_centre, touch_areas
from slaptable.ui.game.status import HoldHint
from slaptable.ui.game.view import FRAME_US, TableView
from slaptable.wiring.model import MENU, Button, Control
from slaptable.wiring.places import PLACES
from tests.support.look import RANK_HEIGHT, Watched, deal_of, pixels

SIZES = [(800, 480), (1280, 720), (1920, 1080), (1024, 768), (480, 800), (720, 1280), (2560, 1080)]
EVERY_PLAN = pytest.mark.parametrize(("size", "layout"), list(product(SIZES, Layout)))
OCCUPIED = [places for count in (2, 3, 4) for places in combinations(range(4), count)]


def double():
    return deal_of("9C 4D 2S", "9H KS 3S")


def redrawn(table):
    """The same moment, painted whole on a canvas full of rubbish."""
    table.canvas.fill("magenta")
    table.view.invalidate()
    table.draw()
    return table.picture


@pytest.mark.parametrize(("layout", "animations"), list(product(Layout, (True, False))))
def test_nothing_but_the_cards_gives_a_pattern_away(layout, animations):
    def play(second_card):
        deal = deal_of("9C 4D", f"{second_card} KS", time_limit_s=60)
        table = Watched(deal, layout=layout, animations=animations, lamps=frozenset())
        table.flip(2).wait(2900)
        pile = PileView(TableLayout(table.canvas.size, layout))
        table.canvas.fill("black", pygame.Rect(0, 0, 160, 214).move_to(center=pile.top))
        return table

    pattern, none = play("9H"), play("5H")
    assert pattern.referee.game.patterns
    assert not none.referee.game.patterns
    assert pattern.frames == none.frames
    assert pattern.cues == none.cues
    assert pattern.picture == none.picture


@pytest.mark.parametrize("opening", ["4D", "JD"])
def test_no_frame_of_a_flight_tells_what_the_card_is(opening):
    def flight(card):
        table = Watched(deal_of(f"{opening} 2S 3S", card), lamps=frozenset())
        table.flip().launch()
        return [table.wait(30).picture for _ in range(6)]

    assert flight("4H") == flight("KS") == flight("7C")


def test_a_lying_card_draws_nothing_whatever_the_clock_and_status_do():
    table = Watched(deal_of("9C 4D", "9H KS", time_limit_s=60)).flip(2)
    frames = len(table.frames)
    table.status = replace(table.status, notice="Disk full", silent=True, lamps=frozenset())
    table.wait(2500)
    assert len(table.frames) == frames
    assert len(table.hint().frames) == frames + 1


def test_a_slap_that_has_only_entered_the_race_draws_nothing():
    seats = (Seat(0, handicap_ms=400), Seat(2))
    table = Watched(deal_of("9C 4D", "9H KS", seats=seats)).flip(2)
    frames = len(table.frames)
    table.slap(0, after_ms=200).slap(0, after_ms=50).wait(300)
    assert len(table.frames) == frames
    assert len(table.wait(100).frames) > frames


def test_a_burn_in_flight_settles_in_the_frame_that_shows_the_card():
    table = Watched(double()).flip().launch().slap(0, after_ms=170).wait(10).land()
    frames, shown = len(table.frames), table.picture
    assert len(table.wait(1000).frames) == frames
    assert redrawn(table) == shown


def test_a_replay_that_never_calls_reveal_shows_the_card_all_the_same():
    revealed, replayed = Watched(double()).flip(), Watched(double()).launch().wait(180)
    events = replayed.referee.handle(replayed.now_us, SHOWN)
    assert isinstance(events[0], Shown)
    assert replayed.on_event(events).picture == revealed.picture


def test_animation_keeps_to_sixty_frames_a_second_and_stops():
    table = Watched(double())
    table.view.deal_cards(0)
    table.wait(3000)
    moving = table.frames[1:-1]
    assert len(moving) > 50
    assert all(later - earlier >= FRAME_US for earlier, later in pairwise(moving))
    assert DEAL_US <= table.frames[-1] < DEAL_US + 2 * FRAME_US


def test_with_animations_off_a_frame_comes_only_with_an_event():
    table = Watched(double(), animations=False)
    table.flip(2).slap(1, after_ms=300).slap(0, after_ms=20).wait(2000)
    assert table.frames == [0, 0, 180_000, 180_000, 360_000, 664_000, 680_000]


def test_the_clock_ticks_once_a_second_and_only_in_a_timed_game():
    assert Watched(deal_of("9C", "9H", time_limit_s=2)).wait(4000).frames == [0, 10**6, 2 * 10**6]
    assert Watched(deal_of("9C", "9H")).wait(4000).frames == [0]


@pytest.mark.parametrize("places", OCCUPIED, ids=str)
def test_in_unruly_play_the_dirty_rectangles_are_all_that_changes(places):
    rng = Random(str(places))
    seats = [Seat(place, name=rng.choice(["", "Žofie-Ångström W", "{}\0"])) for place in places]
    deal = shuffle_and_deal(rng.choice(list(PRESETS.values())), seats, Speed.FAST, rng)
    untimed = replace(deal.rules, time_limit_s=0)  # a still table's clock is rightly out of date
    deal = replace(deal, rules=untimed, stacks=tuple(stack[:4] for stack in deal.stacks))
    table = Watched(deal, rng.choice([(800, 480), (480, 800)]), rng.choice(list(Layout)))
    for _ in range(40):
        if table.referee.in_flight and rng.random() < 0.8:
            table.land()
        elif table.referee.game.turn is not None and rng.random() < 0.7:
            table.launch()
        else:
            table.slap(rng.randrange(len(seats)))
        table.wait(rng.choice([40, 150, 500]))
        table.now_us += FRAME_US
        table.draw()
        assert pixels(table.glass) == table.picture == redrawn(table)


@pytest.mark.parametrize("face_down", [False, True])
def test_a_view_built_on_a_game_under_way_shows_the_same_table(face_down):
    table = Watched(deal_of("2C 3C 4C 5C", "7D 8D QD 9D")).flip(5)
    table.launch().wait(200)
    if not face_down:
        table.land()
    visible = VisibleState(table.referee, table.deal.speed.flight_us)
    table.view = TableView(table.deal, visible, Layout.UPRIGHT, True)
    before = table.picture
    assert redrawn(table) == before


@pytest.mark.parametrize("animations", [True, False])
def test_no_card_or_hand_is_drawn_from_scratch_at_a_reveal_or_a_slap(animations, monkeypatch):
    CARDS.clear()
    table = Watched(double(), animations=animations)
    table.view.deal_cards(0)
    table.prepares = True
    table.wait(DEAL_US / 1000).flip().launch().wait(180)
    for module in (cards, glyphs):
        monkeypatch.setattr(module, "render", lambda *_: pytest.fail("drawn too late"))
    table.land().slap(1, after_ms=300).wait(1000)
    assert table.scorecard.races


@pytest.mark.parametrize("card", ["7C", "JC", "QC", "KC", "AC"])
def test_the_frame_that_shows_a_card_makes_no_picture_whatever_the_card(card, monkeypatch):
    CARDS.clear()
    PICTURES.clear()
    table = Watched(deal_of(f"{card} 2C", "3D 4D")).launch().wait(180)
    made = []
    monkeypatch.setattr(PictureCache, "__setitem__", lambda _, key, __: made.append(key))
    before = table.picture
    assert table.land().picture != before
    assert made == []


@EVERY_PLAN
def test_the_parts_of_the_table_fit_the_canvas_and_keep_apart(size, layout):
    plan = TableLayout(size, layout)
    sheets = [plan.arena(), *map(plan.seat, range(4)), *map(plan.corner, Corner)]
    rects = [sheet.bounds for sheet in sheets]
    assert all(pygame.Rect((0, 0), size).contains(rect) for rect in rects)
    assert not [pair for pair in combinations(rects, 2) if pair[0].colliderect(pair[1])]


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280), (800, 480), (480, 800)])
@pytest.mark.parametrize("layout", Layout)
def test_ranks_are_ten_millimetres_tall_on_a_seven_inch_screen(size, layout):
    assert RANK_HEIGHT * TableLayout(size, layout).unit * 88 / min(size) >= 10


@pytest.mark.parametrize(("size", "layout"), list(product([(800, 480), (480, 800)], Layout)))
def test_a_touch_presses_what_is_under_it(size, layout):
    seats = (Seat(0), Seat(1), Seat(3, "easy"))
    view, plan = (
        Watched(deal_of("2C", "3C", "4C", seats=seats), size, layout).view,
        TableLayout(size, layout),
    )
    for place in (0, 1):
        assert view.hit(stack_centre(plan.seat(place))) == Control(place, Button.FLIP)
        assert view.hit(touch_areas(plan.seat(place))[1].center) == Control(place, Button.SLAP)
    assert view.hit(touch_areas(plan.seat(3))[1].center) is None
    assert view.hit(stack_centre(plan.seat(2))) is None
    assert view.hit(PileView(plan).top) == Control(None, Button.SLAP)
    controls = plan.corner(Corner.CONTROLS)
    assert view.hit(controls.point((controls.width - 30, 30))) == MENU


@pytest.mark.parametrize(
    "change",
    [
        {"notice": "Blue's slap button is stuck. " * 40},
        {"caption": "Hit any button to play"},
        {"silent": True},
        {"count_in": 3},
        {"stop": Stop.ASKED},
        {"stop": Stop.AFTER_PILE},
        {"flip_waits": True},
        {"hold_hint": HoldHint.BETWEEN_PILES},
        {"keys": {Control(0, Button.SLAP): "Space"}},
        {"lamps": frozenset({Control(2, Button.SLAP)})},
        {"lamps": frozenset({Control(0, Button.FLIP)})},
        {"seats": (Seat(0, "easy"), Seat(2))},
    ],
    ids=lambda change: next(iter(change)),
)
def test_each_part_of_the_status_shows_and_goes_again(change):
    table = Watched(double(), lamps=frozenset())
    plain, usual = table.picture, table.status
    table.status = replace(usual, **change)
    assert table.wait(20).picture != plain
    table.status = usual
    assert table.wait(20).picture == plain


@pytest.mark.parametrize(("preset", "is_shown"), [("classic", False), ("five", True)])
def test_the_first_card_shows_only_where_a_rule_uses_it(preset, is_shown, written):
    Watched(deal_of("2C 4C 2D", "9H 7H 5H", patterns=PRESETS[preset].patterns)).flip(5)
    assert ("first" in written) == is_shown


def test_cards_left_over_from_the_deal_are_not_called_burned(written):
    table = Watched(replace(deal_of("2C 4C", "9H 7H"), burned=deal_of("KS", "QS").stacks[0]))
    assert ("left over" in written, "burned" in written) == (True, False)
    table.flip().slap(0, after_ms=300).wait(600)
    assert "burned" in written


def test_no_pile_is_left_to_decide_once_the_game_is_won(written):
    table = Watched(deal_of("9C 4D", "9H KS", time_limit_s=1)).wait(1100).flip(2)
    assert "Next pile decides" in written
    table.slap(0, after_ms=300).wait(20).view._scene._parts.clear()
    written.clear()
    redrawn(table)
    assert "Winner!" in written
    assert "Next pile decides" not in written


@pytest.mark.parametrize("winner", range(4))
def test_on_a_flat_table_the_race_faces_its_winner(winner, monkeypatch):
    sides = []
    table = Watched(deal_of("9C 2C", "9H 3C", "4C", "5C"), layout=Layout.FLAT).flip(2)
    monkeypatch.setattr(scene, "draw_photo_finish", lambda sheet, *_: sides.append(sheet.side))
    table.slap(winner, after_ms=300).wait(600)
    assert sides[-1] == PLACES[winner].side


@pytest.mark.parametrize("animations", [True, False])
def test_the_winner_is_crowned_after_the_last_race_and_then_all_is_still(animations):
    table = Watched(deal_of("9C", "9H"), animations=animations).flip(2).slap(0, after_ms=300)
    race, frames = table.wait(1400).picture, len(table.frames)
    assert table.wait(3000).picture != race
    assert (len(table.frames) - frames > 100) if animations else (len(table.frames) == frames + 1)
    assert pixels(table.glass) == redrawn(table)
    assert len(table.frames) == len(table.wait(1000).frames)
