"""What is amiss reaches the screen, whichever screen is up."""

import errno

import pytest

from slaptable.session.start_options import FindReason
from slaptable.ui.game import corners
from slaptable.ui.menu import frame
from slaptable.ui.notices import NOTICE_US
from tests.support.drain import drain
from tests.support.party import A_DOUBLE_NEXT, control, finish_a_game
from tests.support.saving import failing_disk

FULL = "Not saved: the disk is full."
TURN_MS = NOTICE_US / 1000


@pytest.fixture
def drawn(monkeypatch):
    """Every notice that a menu, a still screen or the table draws."""
    notices = []

    def watch(module, name, position):
        real = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *given: (notices.append(given[position]), real(*given))[1]
        )

    watch(frame, "_draw_warning", 2)
    watch(corners, "draw_notice", 1)
    return notices


SCREENS = {
    "menu": lambda party: party.choose("More"),
    "table": lambda party: party.deal(**A_DOUBLE_NEXT),
    "scorecard": finish_a_game,
    "demonstration": lambda party: party.navigator.attract(),
    "who is playing": lambda party: party.press("blue slap"),
    "finder": lambda party: party.navigator.find_buttons(FindReason.FIRST_START, print),
    "keys": lambda party: party.navigator.rebind_keys([control("red slap")], print),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_the_sign_is_on_every_screen_until_all_is_saved(open_party, drawn, screen):
    party = open_party(real=True)
    with failing_disk(errno.ENOSPC):
        party.settings.volume = 1
        party.store.save_choices()
        drain(party.store)
        party.wait(2 * TURN_MS)
        SCREENS[screen](party)
        drawn.clear()
        party.notices.post("Other news.")
        party.until(lambda: f"{FULL} Other news." in drawn, within_s=8)
        assert all(line.startswith(FULL) for line in drawn)
    drain(party.store)
    assert FULL not in party.wait(300).notices.line


def test_the_button_finder_shows_the_notice_of_a_damaged_file(open_party, drawn):
    settings = open_party().store.folder / "settings.json"
    settings.write_bytes(b"\xff")
    open_party(real=True, wiring_is_saved=False, closed_pins=(22,)).wait(300)
    board, own = drawn[-2:]
    assert ("settings.json.damaged" in board, "GPIO22" in own) == (True, True)


def test_a_notice_waits_for_as_long_as_nothing_may_be_drawn(party, drawn):
    party.deal(**A_DOUBLE_NEXT).flip("red")
    frames = party.window.frames
    party.notices.post("News.")
    party.wait(TURN_MS + 1000)
    assert (party.window.frames, "News." in drawn) == (frames, False)
    party.flip("blue")
    assert "News." in drawn


def test_however_many_notices_come_at_once_each_has_its_turn(party, drawn):
    notices = [f"Notice {number}." for number in range(30)]
    for notice in notices:
        party.notices.post(notice)
    party.step_us = 1_000_000
    party.until(lambda: notices[-1] in drawn, within_s=400)
    assert [line for line in dict.fromkeys(drawn) if line] == notices
