"""Every screen, at the smallest size and with the longest names: all its words can be read."""

from itertools import combinations
from random import Random

import pygame
import pytest

from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.session.people import MAX_NAME_LENGTH
from slaptable.session.settings import Layout
from slaptable.session.start_options import FindReason
from slaptable.ui.draw import layout, stage, text
from slaptable.ui.draw.cache import PICTURES
from slaptable.ui.screens.attract import DEMO_US
from slaptable.ui.window.window import SMALLEST
from tests.support.drain import drain
from tests.support.party import unrendered

NAMES = ["Maximiliana-Rose", "Grandma Williams", "Wolfgang Amadeus", "Mohammed Mahmoud"]
LEAST_PX, LEAST_WIDTH = 8, 0.6
LEAVES_THE_MENU = ("Play", "Back", "Done", "Who is", "First", "Drill", "Spell", "Type", "Start")


class Proofreader:
    """Follows each line of text from its lettering to its place in a frame."""

    def __init__(self, monkeypatch):
        self.faults, self.seen, self._words = set(), set(), {}
        PICTURES.clear()
        font, squeezed, put, show = text._font, text._squeezed, layout.Sheet.put, stage.Stage.show
        reader = self

        class Font:
            def __init__(self, px, bold):
                self.px, self.font = px, font(px, bold)
                self.size, self.metrics = self.font.size, self.font.metrics

            def render(self, words, *how):
                line = self.font.render(words, *how)
                reader._words[line] = words
                reader.seen.add(words)
                if self.px < LEAST_PX:
                    reader.faults.add(f"{words!r} is only {self.px} px")
                return line

        def squeeze(picture, room):
            narrowed, words = squeezed(picture, room), self._words.get(picture, "a paragraph")
            self._words[narrowed] = words
            if narrowed.width < LEAST_WIDTH * picture.width or narrowed.height < picture.height:
                self.faults.add(f"{words!r} is squeezed to {narrowed.width / picture.width:.1f}")
            return narrowed

        def place(sheet, picture, *where):
            width = put(sheet, picture, *where)
            if picture in self._words:
                self._words[sheet.sprites[-1][0]] = self._words[picture]
            return width

        def check(shown, canvas, sprites, *also):
            self.check(canvas, sprites)
            return show(shown, canvas, sprites, *also)

        monkeypatch.setattr(text, "_font", Font)
        monkeypatch.setattr(text, "_squeezed", squeeze)
        monkeypatch.setattr(layout.Sheet, "put", place)
        monkeypatch.setattr(stage.Stage, "show", check)

    def check(self, canvas, sprites):
        lines = [
            (self._words[p], p.get_bounding_rect(64).move(at))
            for p, at in sprites
            if p in self._words
        ]
        for words, ink in lines:
            if ink and not canvas.get_rect().contains(ink):
                self.faults.add(f"{words!r} runs off the screen")
        for (one, ink), (other, other_ink) in combinations(lines, 2):
            shared = ink.clip(other_ink)
            if min(shared.size) > 2:
                self.faults.add(f"{one!r} runs into {other!r}")


def read_every_page(party, read):
    """Each row of this page, and of every page that it opens."""
    menu, cursor = party.menu, party.menu.cursor
    for index, item in enumerate(cursor.page.items):
        cursor.select(index)
        menu.invalidate()
        party.turn()
        opens = item.act and (not item.hold or item.label == "Service")
        where = cursor.page.title, item.label
        if opens and not item.label.startswith(LEAVES_THE_MENU) and where not in read:
            read.add(where)
            depth = len(cursor._pages)
            item.act()
            if party.screen is not menu:
                party.wait(20).frontend.show(menu)
            elif len(cursor._pages) > depth:
                read_every_page(party, read)
                cursor.back()
            elif item.label.startswith("Next page"):
                return read_every_page(party, read)
    return None


@pytest.mark.parametrize("size", [SMALLEST, SMALLEST[::-1]], ids=["wide", "tall"])
@pytest.mark.parametrize("lie", Layout)
def test_every_word_is_whole_legible_and_in_the_clear(open_party, monkeypatch, size, lie):
    assert {len(name) for name in NAMES} == {MAX_NAME_LENGTH}
    party, rng = open_party(size=size).join("blue", "green", "yellow"), Random(0)
    for person, name in zip(party.store.people.known, NAMES, strict=True):
        party.store.people.rename(person, name)
    party.settings.layout, party.settings.keep_even = lie, True
    party.settings.rules = Rules(tuple(PATTERNS), 3, sit_out=True, time_limit_s=25)
    reader, means_ms = (
        Proofreader(monkeypatch),
        {"red": 400, "blue": 450, "green": 900, "yellow": 500},
    )
    party.step_us = 50_000

    party.choose("Play").wait(1400).play(means_ms, lambda: len(party.game.referee.game.pile) == 1)
    party.press("blue slap").play(means_ms, lambda: party.game.scorecard.races).press("menu")
    read_every_page(party.until(lambda: not party.at_table).wait(1000), {("Paused", "Resume")})
    party.choose("Resume").wait(2000).play_unevenly(rng, **means_ms)
    party.choose("Swap players").wait(400).press("red flip").press("red flip").press("red slap")
    party.key(pygame.K_ESCAPE).key(pygame.K_ESCAPE).choose("Menu", "Lessons", "Drill")
    with unrendered():
        party.play_unevenly(rng, **means_ms)
    party.menu.invalidate()
    party.choose("Menu", "Lessons", "First lesson").wait(1500).navigator._lobby()
    drain(party.store)
    party.settings.places[3].sitter = "level"
    read_every_page(party.wait(400), set())
    party.choose("People", "Game night", "Start").wait(400).key(pygame.K_ESCAPE).wait(400)
    read_every_page(party.key(pygame.K_ESCAPE).wait(400), set())

    party.store.night.champion = party.store.people.known[0].key
    party.navigator._night.open_menu()
    party.wait(100).navigator.find_buttons(FindReason.UNTOUCHED, party.navigator.attract)
    party.wait(100).key(pygame.K_ESCAPE).wait(100)
    with unrendered():
        party.wait(DEMO_US / 1000)

    seen = " ".join(reader.seen)
    screens = ("Press the key", "Best drill", "Work on", "Button test", "Guests", "champion")
    assert [words for words in screens if words not in seen] == []
    assert not reader.faults, "\n".join(sorted(reader.faults))


def test_the_proofreader_finds_each_kind_of_fault(monkeypatch):
    reader, canvas = Proofreader(monkeypatch), pygame.Surface(SMALLEST)
    sheet = layout.Sheet(canvas.get_rect())
    sheet.write("Off", 20, (0, 0))
    sheet.write("Tiny", 6, (99, 99))
    sheet.write("Squeezed flat", 20, (200, 200), within=30)
    sheet.write("Over", 20, (200, 200))
    stage.Stage().show(canvas, sheet.sprites)
    assert len(reader.faults) == 4
