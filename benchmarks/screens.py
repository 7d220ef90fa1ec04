"""What each screen's frames cost through the real loop, and the memory that an evening takes.

Each tour is a new process, so every picture is made for the first time.
"""

import gc
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time_ns
from typing import Any, Self
from unittest import mock

from pygame import Surface

from benchmarks.frames import redraw_ms
from benchmarks.timing import WITHOUT_NUMPY, environment
from slaptable.app.assembly import begin
from slaptable.session.settings import Layout
from slaptable.session.start_options import StartOptions
from slaptable.ui.navigation.navigator import Navigator
from tests.support.party import Party

SIZES = ((800, 480), (1280, 720), (1920, 1080))
RESIDENT_MB = 150
TARGETS = {"Menus": 0.5, "How to play": 0.5, "Table": 0.25, "Scorecard": 0.5}
ROUNDS = 3  # each frame's best is kept, to shed the machine's noise
BETWEEN_PRESSES_MS = 400
_TOUR = """
import json, pathlib, re, tempfile
from benchmarks import screens
name, size, seeds = json.loads(sys.argv[2])
for seed in seeds:
    home = pathlib.Path(tempfile.mkdtemp(dir=sys.argv[1]))
    costs = getattr(screens, name)(home, tuple(size), seed)
peak_kb = re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(json.dumps(costs | {"MB": [int(peak_kb) / 1024]}))
"""
_BETWEEN, _SCRATCH = "Making pictures ahead", "From scratch"

Costs = dict[str, list[float]]


class TimedParty(Party):
    """Keeps the cost of each turn of the loop that drew something, under the name in `doing`."""

    def __init__(self, folder: Path, size: tuple[int, int], seed: int) -> None:
        def timed_begin(*args: Any) -> Navigator:
            started, navigator = thread_time_ns(), begin(*args)
            self.frames_ms["First frame"].append((thread_time_ns() - started) / 1e6)
            return navigator

        self.doing = "Menus"
        self.frames_ms: Costs = defaultdict(list)
        with mock.patch("tests.support.party.begin", timed_begin):
            super().__init__(folder, StartOptions(seed=seed), size=size, ahead=True)

    def turn(self) -> None:
        frames, started = self.window.frames, thread_time_ns()
        was_face_down = self.at_table and self.game.visible.face_down
        super().turn()
        cost_ms = (thread_time_ns() - started) / 1e6
        if self.window.frames != frames:
            is_scorecard = self.doing == "Table" and not self.at_table
            self.frames_ms["Scorecard" if is_scorecard else self.doing].append(cost_ms)
            seen = self.game.visible if was_face_down and self.at_table else None
            if seen and seen.pile and not seen.face_down:
                self.frames_ms[f"rank {seen.pile[-1].rank}"].append(cost_ms)
        elif self.frontend.is_preparing:
            self.frames_ms[_BETWEEN].append(cost_ms)

    def press(self, button: str, ms: float = 30) -> Self:
        """At a person's pace."""
        return super().press(button, ms).wait(0 if self.at_table else BETWEEN_PRESSES_MS)


def tour(folder: Path, size: tuple[int, int], seed: int = 0) -> Costs:
    with TimedParty(folder, size, seed) as party:
        gc.freeze()  # as the program does
        party.wait(1000).choose("Blue", "Blue", "Yellow", "Yellow", "Rules", "Rules", "More")
        party.choose("Time limit", "House rules", "Patterns", "Back", "Back", "Service")
        party.choose("Button test", "Hold", "Lamp test", "Back", "Back", "Back", "Lessons")
        party.select("How to play").doing = "How to play"
        party.choose("How to play", "Next", "Next", "Next", "Done").doing = "Menus"
        party.choose("Back").select("Play").wait(3000).doing = "Table"
        party.choose("Play").play({"red": 500}).select("Menu").wait(89_000).doing = "Attract mode"
        party.wait(60_000)
        canvas = Surface(size, depth=32)
        party.frames_ms[_SCRATCH] = [
            min(redraw_ms(canvas, Layout.UPRIGHT, tilt=True) for _ in "12345")
        ]
        return party.frames_ms


def play_at_once(folder: Path, size: tuple[int, int], seed: int) -> Costs:
    """As somebody does who wants no menu, and so leaves little time for pictures."""
    with TimedParty(folder, size, seed) as party:
        gc.freeze()
        party.wait(1000).doing = "Table"
        party.choose("Play").play({"red": 450})
        return party.frames_ms


def _both_ways(folder: str, size: tuple[int, int]) -> Costs:
    costs = _in_a_new_process(folder, "tour", size, [0])
    costs["Table"] += _in_a_new_process(folder, "play_at_once", size, [5])["Table"]
    return costs


def _in_a_new_process(folder: str, way: str, size: tuple[int, int], seeds: list[int]) -> Costs:
    command = [sys.executable, "-c", WITHOUT_NUMPY + _TOUR, folder, json.dumps([way, size, seeds])]
    costs: Costs = json.loads(subprocess.check_output(command, env=environment(Path(folder))))
    return costs


def _best_of(rounds: list[Costs]) -> Costs:
    """The nth dearest frame of each round is taken to be the same frame."""
    ranked = {name: [sorted(r[name], reverse=True) for r in rounds] for name in rounds[0]}
    return {name: list(map(min, zip(*costs, strict=False))) for name, costs in ranked.items()}


def main() -> int:
    with TemporaryDirectory() as name:
        tours = [_best_of([_both_ways(name, s) for _ in range(ROUNDS)]) for s in SIZES]
        (peak_mb,) = _in_a_new_process(name, "tour", (1280, 720), [0, 1, 2])["MB"]
    heads = " | ".join(f"{width}×{height}" for width, height in SIZES)
    print(f"| Median / worst frame, ms | {heads} |\n|---|--:|--:|--:|")
    for doing in ("First frame", *TARGETS, "Attract mode", _BETWEEN, _SCRATCH):
        costs = (f"{median(t[doing]):.1f} / {max(t[doing]):.1f}" for t in tours)
        print(f"| {doing} | {' | '.join(costs)} |")

    print(f"\n| Worst ÷ from scratch | {heads} |\n|---|--:|--:|--:|")
    shares = {doing: [max(t[doing]) / t[_SCRATCH][0] for t in tours] for doing in TARGETS}
    for doing, target in TARGETS.items():
        print(
            f"| {doing} (target {target:.0%}) | {' | '.join(f'{s:.0%}' for s in shares[doing])} |"
        )
    ranks_ms = [median(costs) for doing, costs in tours[1].items() if doing.startswith("rank")]
    print(f"\nTurning a card over, by rank: {min(ranks_ms):.2f} to {max(ranks_ms):.2f} ms")
    print(f"Peak memory over three such tours at 1280×720: {peak_mb:.0f} MB")
    return int(peak_mb > RESIDENT_MB or any(shares[d][1] > TARGETS[d] for d in TARGETS))


if __name__ == "__main__":
    sys.exit(main())
