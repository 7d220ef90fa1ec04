"""The installed command in a real X window, played with real key presses.

The game file is the test's eyes: it waits on that, and never on the clock.
"""

import os
import select
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from slaptable.store.store import Store
from slaptable.table.files.game_file import read_game
from slaptable.table.files.replay import replay
from slaptable.ui.draw.palette import ACCENT
from tests.support.needs import need

SIZE = (1280, 720)
PLAY_ROW, REMATCH_BUTTON = (300, 110), (60, 620)
LOOKS = 3000  # how often to look for something before giving up


class Window:
    def __init__(self, folder, display, *args):
        self.folder = folder
        self.environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        command = [sys.executable, "-m", "slaptable.app", "--board", "mock", *args]
        self.program = subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE)

    def keys(self, *names):
        subprocess.run(
            ["xdotool", "key", "--delay", "40", *names], env=self.environment, check=True
        )

    def until(self, seen):
        for _ in range(LOOKS):
            if found := seen():
                return found
            ended, _, _ = select.select([self.program.stderr], [], [], 0.02)
            assert not ended or self.program.poll() is None, self.program.stderr.read()
        pytest.fail("it never happened")

    def is_gold(self, point):
        """Whether the menu's selection is there, on the X server's own screen."""
        pixels = (self.folder / "Xvfb_screen0").read_bytes()[-SIZE[0] * SIZE[1] * 4 :]
        return (
            pygame.image.frombuffer(pixels, SIZE, "BGRA").get_at(point)[:3]
            == pygame.Color(ACCENT)[:3]
        )

    def games(self):
        paths = sorted(Path(os.environ["SLAPTABLE_HOME"]).glob("games/*.jsonl"))
        return [read_game(path) for path in paths if path.stat().st_size]


@pytest.fixture
def open_window(tmp_path):
    need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool")
    screen = ["-screen", "0", "{}x{}x24".format(*SIZE), "-fbdir", str(tmp_path)]
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen]
    windows = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        yield lambda *args: windows.append(Window(tmp_path, display, *args)) or windows[-1]
        for window in windows:
            window.program.kill()
            window.program.communicate()
        server.terminate()


def take_a_turn(window):
    """Flip or slap as the game stands in its file, and return how that is."""
    so_far = replay(window.games()[0])
    cards = so_far.referee.game
    if cards.patterns and not so_far.referee.in_flight:
        window.keys("space")
    if cards.turn == 0:
        window.keys("f")
    return so_far


def throw_the_game(window):
    """Slap whatever is no pattern, which ends a game in seconds."""
    so_far = replay(window.games()[0])
    cards = so_far.referee.game
    if not cards.patterns:
        window.keys("space" if cards.pile else "f")
    return so_far


@pytest.mark.slow
def test_a_whole_game_from_menu_to_scorecard_and_on_to_a_rematch(open_window):
    window = open_window("--seed", "4")
    window.until(lambda: window.is_gold(PLAY_ROW))
    window.keys("Down", "Down", "Down", "Left")  # a Beginner
    window.keys("Up", "Up", "Up", "Up", "Return", "Down", "Down", "Return")  # More, House rules
    window.keys("Down", "Down", "Right", "Right", "Escape")  # burn three
    window.keys("Down", "Right", "Escape", "Down", "Return")  # fast, Play
    deal = window.until(window.games)[0].deal
    assert (deal.seats[1].player, deal.rules.burn, deal.speed) == ("beginner", 3, "fast")

    window.until(lambda: take_a_turn(window).scorecard.seats[0].slaps_won)
    window.until(lambda: throw_the_game(window).referee.winner is not None)
    window.until(lambda: window.is_gold(REMATCH_BUTTON))
    window.until(lambda: window.keys("--delay", "1500", "Return") or len(window.games()) == 2)

    window.program.send_signal(signal.SIGTERM)
    assert window.program.wait() == 0
    with Store() as store:
        assert store.hall_of_fame[0].games == 1
        assert store.unfinished.deal.rules == deal.rules
