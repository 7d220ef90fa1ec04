"""The real command, in a real window on a virtual X screen."""

import os
import select
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pygame
import pytest

from slaptable.table.files.game_file import read_game
from slaptable.ui.draw.palette import ACCENT
from tests.support.needs import need

SIZE = (1280, 720)
LOOKS = 3000  # how often to look for something before giving up


class RealWindow:
    def __init__(self, folder, display, *args):
        self.folder = folder
        self.environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        command = [sys.executable, "-m", "slaptable.app", "--board", "mock", *args]
        self.program = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )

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

    def screen(self):
        """The X server's own pixels."""
        pixels = (self.folder / "Xvfb_screen0").read_bytes()[-SIZE[0] * SIZE[1] * 4 :]
        seen = pygame.image.frombuffer(pixels, SIZE, "BGRA")
        return pygame.image.frombytes(pygame.image.tobytes(seen, "RGB"), SIZE, "RGB")

    def is_gold(self, point):
        """Whether the menu's selection is there."""
        return self.screen().get_at(point) == pygame.Color(ACCENT)

    def games(self):
        paths = sorted(Path(os.environ["SLAPTABLE_HOME"]).glob("games/*.jsonl"))
        return [read_game(path) for path in paths if path.stat().st_size]


@contextmanager
def x_display(tmp_path):
    need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool")
    screen = ["-screen", "0", "{}x{}x24".format(*SIZE), "-fbdir", str(tmp_path)]
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def x_screen(tmp_path):
    windows = []
    with x_display(tmp_path) as display:
        yield lambda *args: windows.append(RealWindow(tmp_path, display, *args)) or windows[-1]
        for window in windows:
            window.program.kill()
            window.program.communicate()
