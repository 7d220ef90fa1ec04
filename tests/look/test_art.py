from itertools import combinations, product
from string import ascii_letters, digits, punctuation

import pygame
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect, Surface

from slaptable.rules.cards import DECK, JOKER, Card, parse_card
from slaptable.ui.draw import palette
from slaptable.ui.draw.cache import PictureCache
from slaptable.ui.draw.deck.cards import HEIGHT, INDEX_WIDTH, WIDTH, card_face
from slaptable.ui.draw.deck.pips import rank_mark
from slaptable.ui.draw.glyphs import badge
from slaptable.ui.draw.layout import Sheet, turned
from slaptable.ui.draw.shapes import panel
from slaptable.ui.draw.text import paragraph, text
from slaptable.ui.draw.vector import render
from slaptable.wiring.places import Side
from tests.support.look import RANK_HEIGHT, pixels
from tools.fonts import FONTS

RED, BLACK = palette.CARD_RED, palette.CARD_BLACK


def luminance(colour):
    channels = [part / 255 for part in pygame.Color(colour)[:3]]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_every_card_can_be_told_by_the_strip_that_shows_in_the_pile():
    strips = {pixels(card_face(card, HEIGHT).subsurface(0, 0, INDEX_WIDTH, 200)) for card in DECK}
    assert len(strips | {pixels(card_face(JOKER, HEIGHT))}) == 53


@pytest.mark.parametrize("rank", range(1, 14))
def test_a_rank_is_full_height_fits_its_strip_and_is_underlined_if_six_or_nine(rank):
    mask = pygame.mask.from_surface(render(rank_mark(rank, "#000000"), (200, 200), 1))
    first, *others = mask.get_bounding_rects()
    whole = first.unionall(others)
    assert whole.height >= RANK_HEIGHT - 1
    assert whole.width < INDEX_WIDTH - 10
    assert (whole.height > RANK_HEIGHT + 5) == (rank in (6, 9))


def blobs(picture, colour, least):
    mask = pygame.mask.from_threshold(picture, colour, (70, 70, 70))
    return [blob.get_bounding_rects()[0] for blob in mask.connected_components(least)]


@pytest.mark.parametrize("all_round", [False, True])
@pytest.mark.parametrize("rank", range(1, 11))
def test_a_number_card_has_as_many_pips_as_it_says_and_none_touch(rank, all_round):
    for suit, colour in zip("CDHS", (BLACK, RED, RED, BLACK), strict=True):
        face = card_face(Card(rank, suit), HEIGHT, 0, all_round)
        beside_the_index = face.subsurface(
            INDEX_WIDTH + 5, 10, WIDTH - INDEX_WIDTH - 4, HEIGHT - 10
        )
        assert len(blobs(beside_the_index, colour, 20)) == rank


@pytest.mark.parametrize("side", Side)
def test_on_a_flat_table_a_covered_card_has_a_rank_upright_for_every_side(side):
    strip = card_face(parse_card("7H"), HEIGHT, 0, True).subsurface(5, 5, INDEX_WIDTH, HEIGHT)
    seen = pygame.transform.rotate(strip, side)
    scale, ink = (0.62, RED) if side % 180 else (1, palette.PAPER)
    seven = pygame.mask.from_surface(render(rank_mark(7, "#000000"), (70, 100), scale))
    inked = pygame.mask.from_threshold(seen, ink, (25, 25, 25))
    spots = product(range(-20, seen.width), range(-20, seen.height))
    assert max(inked.overlap_area(seven, spot) for spot in spots) > 0.85 * seven.count()


def test_the_places_differ_in_outline_and_not_only_in_colour():
    masks = [pygame.mask.from_surface(badge(place, 20)) for place in range(4)]
    for one, other in combinations(masks, 2):
        shared = one.overlap_area(other, (0, 0))
        assert shared / (one.count() + other.count() - shared) < 0.92


@pytest.mark.parametrize(
    "ink", [palette.INK, palette.MUTED, palette.ACCENT, palette.DANGER, *palette.PLACE_COLOURS]
)
def test_every_ink_stands_out_from_a_panel(ink):
    assert (luminance(ink) + 0.05) / (luminance(palette.PANEL) + 0.05) >= 4.5


@pytest.mark.parametrize("letter", "µ×‹›–…éŁőğșåßễΩήЖїђ")
def test_the_font_has_the_letters_that_names_and_margins_need(letter):
    for bold in (False, True):
        assert pixels(text(letter, 30, bold=bold)) != pixels(text("\U0010fffd", 30, bold=bold))


@given(st.text(max_size=300), st.integers(40, 300), st.integers(30, 120))
def test_any_text_stays_in_its_room(words, width, height):
    assert text(words, 24, width=width).width <= width
    assert Rect(0, 0, width, height).contains(paragraph(words, 24, (width, height)).get_rect())


@given(st.integers(0, 40), st.integers(0, 40), st.integers(0, 30))
def test_a_panel_of_any_size_is_filled(width, height, radius):
    picture = panel((width, height), radius)
    assert picture.get_at(picture.get_rect().center).a > 200


@pytest.mark.parametrize("side", Side)
def test_a_point_on_a_turned_picture_maps_there_and_back(side):
    sheet, canvas = Sheet(Rect(30, 10, 60, 40), side), Surface((100, 100))
    picture = Surface((sheet.width, sheet.height))
    spot = picture.fill("white", (4, 8, 6, 6))
    canvas.blit(turned(picture, side), sheet.bounds)
    assert canvas.get_at(sheet.point(spot.center)) == pygame.Color("white")


def test_a_cache_keeps_to_its_budget_and_drops_what_is_least_used():
    cache = PictureCache(2**20)
    square = cache.keep(lambda _name: Surface((256, 256), depth=32))
    favourite, other = square("favourite"), square("other")
    for name in range(10):
        square(name)
        assert square("favourite") is favourite
        assert cache.currsize <= cache.maxsize
    assert square("other") is not other


@pytest.mark.parametrize("path", FONTS, ids=lambda path: path.stem)
def test_no_two_everyday_characters_share_one_of_sdls_256_glyph_slots(path):
    font = TTFont(path)
    everyday = f"{ascii_letters}{digits}{punctuation} éñöµ×·–’…‹›→↓"
    slots = {font.getGlyphID(font.getBestCmap()[ord(letter)]) % 256 for letter in everyday}
    assert len(slots) == len(everyday)
