"""How often the loop turns, and what wakes it. Sleeping moves the fake clock."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest

from slaptable.ui.window import waiting
from tests.support.party import A_DOUBLE_NEXT
from tests.support.real_window import x_display

SLEEPER = """
import pygame
from slaptable.ui.window.waiting import await_event
from slaptable.ui.window.window import Window
window, an_hour_us = Window(), 3_600_000_000
print("open", flush=True)
while not any(event.type == pygame.KEYDOWN for event in pygame.event.get()):
    await_event(window.driver, an_hour_us, poll_us=an_hour_us)
"""


@pytest.fixture
def run(monkeypatch):
    """Runs the real loop for a second, with a key going down part-way. Gives each turn's time."""

    def run(party, key_ms=None, **key):
        began_us, turns_ms, turn = party.now_us, [], party.loop.turn

        def sleep(seconds):
            nonlocal key_ms
            party.now_us += round(seconds * 1e6)
            if key_ms is not None and party.now_us >= began_us + key_ms * 1000:
                key_ms = None
                pygame.event.post(pygame.Event(pygame.KEYDOWN, **key))

        def noted_turn():
            party.now_us += 1
            turns_ms.append((party.now_us - began_us) / 1000)
            party.frontend.running = turns_ms[-1] < 1000
            turn()

        monkeypatch.setattr(waiting, "time", SimpleNamespace(sleep=sleep))
        party.loop.turn = noted_turn
        party.loop.run()
        return turns_ms

    return run


def with_cards_down(party, *flippers):
    party.deal(**A_DOUBLE_NEXT)
    for place in flippers:
        party.press(f"{place} flip").wait(600)
    return party


@pytest.mark.parametrize(
    ("scene", "turns"),
    [
        (lambda party: party.wait(1000), 10),
        (lambda party: party.choose("More").select("Volume").key(pygame.K_LEFT).wait(300), 10),
        (lambda party: party.choose("More").select("Service").push("red slap"), 60),
        (lambda party: party.choose("People", "Phones").wait(1000), 60),
        (lambda party: with_cards_down(party, "red").wait(3000), 10),
        (lambda party: with_cards_down(party, "red", "blue").wait(3000), 10),
        (lambda party: with_cards_down(party, "red"), 714),
        (lambda party: with_cards_down(party, "red", "blue"), 714),
    ],
    ids=["menu", "slid", "hold", "phones", "old card", "old pattern", "new card", "new pattern"],
)
def test_turns_in_a_second(party, run, scene, turns):
    scene(party)
    assert len(run(party)) == pytest.approx(turns, abs=3)


def test_a_box_with_real_buttons_is_looked_at_every_frame(open_party):
    assert open_party(real=True).wait(1000).frontend.turn_us == 16_700


def test_a_slider_that_is_held_by_a_key_starts_to_run_on_time(party, run):
    party.choose("More").select("Volume").wait(1000)
    before = party.settings.volume
    assert len(run(party, 0, key=pygame.K_LEFT, scancode=1000)) > 55
    assert party.settings.volume == before - 6


@pytest.mark.parametrize("key_ms", [330, 355, 380, 399])
def test_a_slap_on_an_old_pattern_is_stamped_and_judged_at_once(party, run, key_ms):
    with_cards_down(party, "red", "blue").wait(3000)
    turns_ms = run(party, key_ms, key=pygame.K_w, scancode=pygame.KSCAN_W)
    stamped_ms, judged_ms, *_ = (ms for ms in turns_ms if ms >= key_ms)
    assert key_ms <= stamped_ms < judged_ms <= key_ms + 2
    assert party.game.scorecard.seats[0].slaps_won == 1


@pytest.mark.slow
def test_x11_ends_a_long_sleep_at_a_key_and_leaves_it_to_be_read(tmp_path):
    with x_display(tmp_path) as display:
        environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        command = [sys.executable, "-c", SLEEPER]
        sleeper = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        try:
            assert "open\n" in sleeper.stdout
            subprocess.run(["xdotool", "key", "--delay", "99", *"aaa"], env=environment, check=True)
            assert sleeper.wait(timeout=120) == 0
        finally:
            sleeper.kill()
            sleeper.communicate()
