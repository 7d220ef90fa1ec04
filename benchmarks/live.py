"""The running program against the clock: start-up, idling, and keys to pixels under Xvfb."""

import ctypes
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import ROUNDS, WITHOUT_NUMPY, environment, percentile
from slaptable.rules.game import CHANCES
from slaptable.table.deal import Seat
from slaptable.table.setup import set_up
from slaptable.ui.frontend import TIMING_POLL_US
from slaptable.wiring.signals import now_us
from tests.support.real_window import x_display

START_RATIO, IDLE_SHARE, STAMP_US = 3, 0.03, 2000
IDLE_S = 8
_X_KEYCODES = {"q": 24, "w": 25, "o": 32, "p": 33, "x": 53, "down": 116}
_BARE_WINDOW = """
import pygame
pygame.init()
pygame.display.set_mode((1280, 720)).fill("navy")
pygame.display.flip()
print(flush=True)
"""
_BARE_POLLING = f"""{_BARE_WINDOW}
import time
print(flush=True)
while not pygame.event.get(pygame.QUIT):
    time.sleep({TIMING_POLL_US / 1e6})
"""
# The real command. It says when it draws its name, when its menu first reads the keys,
# and in the end when it stamped and drew.
_WATCHED_TABLE = """
from slaptable.app.cli import main
from slaptable.ui.window.window import Window
from slaptable.wiring.signals import now_us
frames, stamps, present = [], [], Window.present
def noted_present(self, dirty):
    present(self, dirty)
    frames.append(now_us())
    if len(frames) == 1:
        print(flush=True)
        note_the_first_turn()
def note_the_first_turn():
    from slaptable.app.loop import Loop  # no sooner than the program would
    turn = Loop.turn
    def first_turn(self):
        Loop.turn = turn
        print(flush=True)
        turn(self)
    Loop.turn = first_turn
Window.present = noted_present
if "--seats" in sys.argv:
    from slaptable.boards.mock import MockSource
    push = MockSource.push
    MockSource.push = lambda s, c, down, at: (down and stamps.append(at), push(s, c, down, at))
main(["--board", "mock", *sys.argv[1:]])
print([frames, stamps])
"""


class Table:
    def __init__(self, script: str, env: dict[str, str], *arguments: str) -> None:
        started_us = now_us()
        command = [sys.executable, "-c", WITHOUT_NUMPY + script, *arguments]
        self._process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE)
        assert self._process.stdout
        self._process.stdout.readline()
        self.first_frame_ms = (now_us() - started_us) / 1000
        self._process.stdout.readline()
        self.ready_ms = (now_us() - started_us) / 1000

    def idle_share(self) -> float:
        """Of one core, all threads together."""
        before_ns = self._cpu_ns()
        time.sleep(IDLE_S)
        return (self._cpu_ns() - before_ns) / (IDLE_S * 1e9)

    def stop(self) -> list[list[int]]:
        self._process.terminate()
        noted: list[list[int]] = json.loads(self._process.communicate()[0] or "[]")
        return noted

    def _cpu_ns(self) -> int:
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads)


class Keyboard:
    """Real key events, by the X server's test extension, at known times."""

    def __init__(self, display: str) -> None:
        self._x11, self._xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x11.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x11.XOpenDisplay(display.encode()))
        self._rng = Random(1)

    def tap(self, keys: Sequence[str], every_s: float) -> list[int]:
        pressed_us = []
        for key in keys:
            pressed_us.append(now_us())
            for down in (True, False):
                self._xtest.XTestFakeKeyEvent(self._display, _X_KEYCODES[key], down, 0)
                self._x11.XFlush(self._display)
                time.sleep(every_s * self._rng.uniform(0.5, 0.6))
        return pressed_us

    def close(self) -> None:
        self._x11.XCloseDisplay(self._display)


def start_ratio(name: str, env: dict[str, str]) -> float:
    rounds = []
    for _ in range(ROUNDS):
        baseline = Table(_BARE_WINDOW, env)
        baseline.stop()
        table = Table(_WATCHED_TABLE, env)
        table.stop()
        rounds.append((baseline.first_frame_ms, table.first_frame_ms, table.ready_ms))
    bare, first, menu = map(median, zip(*rounds, strict=True))
    print(
        f"| Start, {name} | bare window {bare:.0f} ms; first frame {first:.0f} ms "
        f"({first / bare:.1f}×); menu {menu:.0f} ms ({menu / bare:.1f}×) |"
    )
    return float(menu / bare)


def _report(what: str, delays_us: Sequence[int]) -> float:
    middle, worst = median(delays_us) / 1000, percentile(delays_us, 99) / 1000
    count = len(delays_us)
    print(f"| {what} | median {middle:.1f} ms; 99th percentile {worst:.1f} ms ({count} keys) |")
    return worst * 1000


def _until_next(causes_us: Sequence[int], effects_us: Sequence[int]) -> list[int]:
    return [next(e for e in effects_us if e > cause) - cause for cause in causes_us]


def _with_two_cards_down(env: dict[str, str], keyboard: Keyboard, *, pattern: bool) -> Table:
    """Two people have each flipped a number card, some seconds ago."""
    for seed in count():
        deal = set_up("classic", (Seat(0), Seat(1))).deal(Random(seed))
        ranks = {stack[0].rank for stack in deal.stacks}
        if deal.first == 0 and (len(ranks) == 1) == pattern and not ranks & CHANCES.keys():
            break
    table = Table(_WATCHED_TABLE, env, "--seats", "human,human", "--seed", str(seed))
    time.sleep(2)
    keyboard.tap("qo", 0.5)
    time.sleep(3.5)
    return table


def keys_and_idling(env: dict[str, str], keyboard: Keyboard) -> bool:
    """Yellow is not seated, so its key is stamped and changes nothing."""
    table = Table(_WATCHED_TABLE, env)
    time.sleep(4)  # for the estimate of the game's length
    menu_share = table.idle_share()
    steps = keyboard.tap(["down"] * 100, 0.05)
    _report("Key to pixels, menu", _until_next(steps, table.stop()[0]))

    table = _with_two_cards_down(env, keyboard, pattern=False)
    table_share = table.idle_share()
    slaps = keyboard.tap("wp" * 12, 0.6)
    _report("Slap to verdict's pixels", _until_next(slaps, table.stop()[0]))

    table = _with_two_cards_down(env, keyboard, pattern=True)
    pattern_share = table.idle_share()
    table.stop()
    table = Table(_BARE_POLLING, env)
    bare_share = table.idle_share()
    table.stop()
    table = _with_two_cards_down(env, keyboard, pattern=True)
    lying = keyboard.tap("x" * 500, 0.025)
    stamp_us = _report("Key to stamp, pattern lying", _until_next(lying, table.stop()[1]))

    table = Table(_WATCHED_TABLE, env, "--seats", "expert,expert,expert", "--seed", "1")
    moving = keyboard.tap("x" * 600, 0.025)
    _report("Key to stamp, cards moving", _until_next(moving, table.stop()[1]))
    print(
        f"| Idle, share of a core | menu {menu_share:.1%}; table {table_share:.1%}; "
        f"with a pattern lying {pattern_share:.1%}; "
        f"a bare window polled as often {bare_share:.1%} |"
    )
    return stamp_us <= STAMP_US and max(menu_share, table_share, pattern_share) < IDLE_SHARE


def main() -> int:
    print("| Measure | Result |\n|---|---|")
    with TemporaryDirectory() as name, x_display(Path(name)) as display:
        on_x11 = environment(Path(name), DISPLAY=display, SDL_VIDEODRIVER="x11")
        ratio = start_ratio("dummy", environment(Path(name)))
        start_ratio("X11", on_x11)
        keyboard = Keyboard(display)
        met = keys_and_idling(on_x11, keyboard)
        keyboard.close()
    return int(ratio > START_RATIO or not met)


if __name__ == "__main__":
    sys.exit(main())
