"""Four phones in real Chromium, with the real program in a real window, on loopback.

With SCREENSHOTS set to a folder, it leaves pictures there.
"""

import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import pygame
import pytest

from slaptable.store.store import Store
from slaptable.table.files.replay import replay
from tests.support.browser import SIDEWAYS, SMALL, UPRIGHT, BrowserPhone, chromium, read_qr_code
from tests.support.needs import need

pytestmark = pytest.mark.slow
GUESTS = {"Red": "<b>Ann</b>", "Blue": "Zoë", "Green": "", "Yellow": "Fox"}
STILL = "[visualViewport.scale, scrollX, scrollY, visualViewport.pageTop, String(getSelection())]"


def keep_pictures(window, phones, moment):
    if folder := os.environ.get("SCREENSHOTS"):
        pygame.image.save(window.screen(), Path(folder, f"{moment}-table.png"))
        for number, phone in enumerate(phones):
            phone.page.screenshot(path=Path(folder, f"{moment}-{number}.png"))


def play_on(window, phones):
    """Red plays properly. Once it has won a race, the others slap wildly until they are out."""
    so_far = replay(window.games()[0])
    cards = so_far.referee.game
    if cards.patterns and not so_far.referee.in_flight:
        phones[0].tap("slap")
    elif (
        so_far.scorecard.seats[0].slaps_won
        and cards.pile
        and not cards.patterns
        and len(cards.out) < 3
    ):
        for seat in {1, 2, 3} - cards.out:
            phones[seat].tap("slap")
        if cards.turn not in (None, 0) and len(cards.pile) > 4:
            phones[cards.turn].tap("flip")
    elif cards.turn is not None and phones[cards.turn].is_lit("flip"):
        phones[cards.turn].tap("flip")
    return so_far.referee.winner is not None


def test_four_phones_join_from_the_code_and_play_a_game_to_its_end(open_window):
    need(find_spec("zxingcpp"), 'a reader of QR codes: `pip install -e ".[dev]"`')
    home = Path(os.environ["SLAPTABLE_HOME"])
    home.mkdir()
    (home / "settings.json").write_text('{"speed": "fast", "rules": {"burn": 3}}')
    window = open_window("--phones", "--seed", "4")
    printed = window.program.stdout.readline().decode().strip()
    assert window.until(lambda: read_qr_code(window.screen())) == printed
    url = urlsplit(printed)
    address = url._replace(netloc=f"127.0.0.1:{url.port}").geturl()

    with chromium() as browser:
        phones = [
            BrowserPhone(browser, address, size) for size in (UPRIGHT, SIDEWAYS, SMALL, UPRIGHT)
        ]
        phones[3].page.get_by_role("button", name="Fox", exact=True).tap()
        assert phones[3].page.input_value("#name") == "Fox"
        keep_pictures(window, phones, "joining")
        for phone, (place, name) in reversed(list(zip(phones, GUESTS.items(), strict=True))):
            phone.take(place, name)
        assert phones[0].page.inner_text("#who") == "● Red · <b>Ann</b>"
        phones[1].page.reload()
        phones[1].page.wait_for_selector("text=Blue · Zoë")
        keep_pictures(window, phones, "joined")

        window.until(lambda: window.games() or phones[0].tap("slap"))
        window.until(lambda: any(phone.is_lit("flip") for phone in phones))
        keep_pictures(window, phones, "playing")
        window.until(lambda: play_on(window, phones))

        for phone in phones:
            for _ in range(6):
                phone.tap("flip")
            phone.touch("touchStart", "flip")
            phone.touch("touchMove", "flip", nudge=-60)
            phone.touch("touchEnd")
            assert phone.page.evaluate(STILL) == [1, 0, 0, 0, ""]
            assert phone.errors == []

    saved = window.games()[0]
    assert [seat.name for seat in saved.deal.seats] == ["<b>Ann</b>", "Zoë", "Owl", "Fox"]
    assert saved.deal.rules.dead_heat_us == 5_000
    window.program.terminate()
    assert window.program.wait() == 0
    assert url.path[1:] not in window.program.stderr.read().decode()
    with Store() as store:
        assert [(record.games, record.slaps) for record in store.hall_of_fame] == [(1, 0)] * 4
