import pytest

from slaptable.errors import SlaptableError
from slaptable.session.settings import Settings
from slaptable.ui.sound.cues import Cue
from slaptable.ui.sound.outputs import listed_outputs
from slaptable.wiring.signals import Edge
from tests.support.drain import drain
from tests.support.party import SLAP_ONLY, control, finish_a_game, record_calls
from tests.support.saving import without_people


@pytest.fixture
def box(open_party):
    return open_party(real=True)


def test_a_tap_does_not_open_it(box):
    assert box.choose("More").select("Service").press("red slap").title == "More"


def test_the_button_test_shows_presses_and_bounce_and_only_a_hold_leaves_it(box):
    box.choose("More", "Service", "Button test")
    for at_us, level in [(0, 0), (300, 1), (1400, 0), (50_000, 1)]:
        box.pins.board.drive(Edge(box.now_us + at_us, 23, level))
    box.wait(100).press("menu").press("red flip", ms=1200).press("red slap")
    rows = {cells[0]: cells[1:] for _, cells in box.menu.cursor.page.watch()}
    assert rows["Blue slap"][:3] == ("23", "up", "1")
    assert "1.4 ms" in rows["Blue slap"]
    assert box.choose("Hold").title == "Service"


def test_the_lamp_test_lights_the_chosen_lamp(box):
    assert len(box.choose("More", "Service", "Lamp test").lit) == 8
    assert box.select("Green flip").lit == {control("green flip")}


def test_the_sound_test_plays_on_the_chosen_output(box):
    heard = record_calls(box.sounds, "play")
    box.choose("More", "Service", "Sound", "Output")
    assert box.settings.sound_output == listed_outputs()[0]
    box.choose("Victory")
    assert Cue.VICTORY in heard


def test_rotation_layout_lag_and_floor_take_effect(box):
    box.choose("More", "Service", "Screen and timing", "Rotation", "Layout", "TV lag", "Too early")
    assert box.window.canvas.size == (480, 800)
    assert (box.settings.layout, box.settings.tv_lag_ms) == ("flat", 10)
    assert box.choose("Back", "Back", "Back", "Play").game.deal.rules.floor_ms == 130


@pytest.mark.parametrize("wiring", [{}, {"wiring": SLAP_ONLY}], ids=["two buttons", "one button"])
def test_settings_are_reset_by_a_hold(open_party, wiring):
    box = open_party(real=True, **wiring).choose("Rules", "More", "Service", "Reset settings")
    assert without_people(box.settings) == Settings()


def test_records_are_reset_only_with_no_other_button_down_a_stuck_one_aside(box):
    finish_a_game(box).choose("Menu", "More", "Service").select("Reset records")
    drain(box.push("blue slap").press("red slap", ms=2500).store)
    assert box.store.hall_of_fame
    drain(box.wait(3000).press("red slap", ms=2500).store)
    assert box.store.hall_of_fame == ()


def test_a_laptop_quits_and_an_appliance_shuts_down_or_says_why_not(open_party, monkeypatch):
    assert not open_party().choose("More", "Service", "Quit").frontend.running

    def refuse():
        raise SlaptableError("Not allowed.")

    monkeypatch.setattr("slaptable.app.assembly.is_the_service", lambda: True)
    monkeypatch.setattr("slaptable.app.assembly.shut_down", refuse)
    box = open_party(real=True)
    assert "Quit" not in box.choose("More", "Service").rows
    assert box.choose("Shut down").wait(300).notices.line == "Not allowed."
