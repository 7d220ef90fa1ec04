"""A menu with more rows than fit."""

from functools import partial

import pygame
import pytest

from slaptable.session.settings import Layout
from slaptable.ui.input.gestures import Key
from slaptable.ui.menu.model import Item, Page
from tests.support.party import picture

LABELS = [f"Row {number}" for number in range(40)]


def open_list(party, labels=LABELS):
    chosen = []
    items = [Item(label, act=partial(chosen.append, label)) for label in labels]
    party.menu.open(lambda _: Page("A long list", items))
    party.menu.invalidate()
    party.wait(20)
    return chosen


def rows_in_view(party):
    return {t.item: t.rect for t in party.menu.view.targets if t.key is Key.CHOOSE}


@pytest.mark.parametrize("size", [(800, 480), (480, 800), (1920, 1080)])
def test_the_selected_row_and_its_neighbours_are_always_in_view(open_party, size):
    party = open_party(size=size)
    open_list(party)
    for key in [pygame.K_DOWN] * 45 + [pygame.K_UP] * 45:
        selected, rows = party.key(key).menu.cursor.selected, rows_in_view(party)
        assert {max(selected - 1, 0), selected, min(selected + 1, 39)} <= rows.keys()
        assert all(party.window.canvas.get_rect().contains(row) for row in rows.values())
        assert min(row.h for row in rows.values()) >= 30 * min(size) / 480 - 1


def test_it_stays_still_while_the_selection_is_in_the_middle(party):
    open_list(party)
    before = rows_in_view(party.select("Row 20"))
    assert rows_in_view(party.key(pygame.K_UP).key(pygame.K_UP)) == before


@pytest.mark.parametrize("layout", Layout)
def test_a_touch_on_the_bar_reaches_the_last_row_and_chooses_nothing(party, layout):
    party.settings.layout = layout
    chosen = open_list(party.press("blue flip"))
    bar = {target.item: target.rect for target in party.menu.view.targets if target.key is None}
    assert 39 not in rows_in_view(party)
    party.click(bar[39].center)
    assert chosen == []
    party.click(rows_in_view(party)[39].center)
    assert chosen == ["Row 39"]


def test_the_longest_first_menu_needs_no_scrolling_even_over_a_notice(party):
    for place in party.settings.places:
        place.sitter = "level"
    party.notices.post("News.")
    party.menu.invalidate()
    assert len(rows_in_view(party.wait(300))) == 9


def test_painting_only_what_changed_gives_the_same_picture_as_painting_it_all(party):
    open_list(party)
    for _ in range(14):
        stepped = picture(party.press("red flip"))
        party.menu.invalidate()
        assert picture(party.wait(10)) == stepped
