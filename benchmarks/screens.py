"""What each screen's frames cost through the real loop, and the memory that an evening takes."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time_ns

from benchmarks.timing import WITHOUT_NUMPY, environment
from slaptable.session.start_options import StartOptions
from slaptable.ui.game.screen import VICTORY_US
from tests.support.party import Party

SIZES = ((800, 480), (1280, 720), (1920, 1080))
RESIDENT_MB = 150
_EVENING = """
import re, tempfile, pathlib
from benchmarks.screens import tour
for seed in range(3):
    tour(pathlib.Path(tempfile.mkdtemp(dir=sys.argv[1])), (1280, 720), seed)
print(int(re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]) / 1024)
"""


class TimedParty(Party):
    """Keeps the cost of each turn of the loop that drew something, under the name in `doing`."""

    def __init__(self, folder: Path, size: tuple[int, int], seed: int) -> None:
        self.doing = "First frame"
        self.frames_ms: dict[str, list[float]] = {}
        super().__init__(folder, StartOptions(seed=seed), size=size)

    def turn(self) -> None:
        frames, started = self.window.frames, thread_time_ns()
        super().turn()
        if self.window.frames != frames:
            self.frames_ms.setdefault(self.doing, []).append((thread_time_ns() - started) / 1e6)


def tour(folder: Path, size: tuple[int, int], seed: int = 0) -> dict[str, list[float]]:
    with TimedParty(folder, size, seed) as party:
        party.doing = "Menus"
        party.choose("Blue", "Blue", "Yellow", "Yellow", "Rules", "Rules", "More", "Time limit")
        party.choose("House rules", "Patterns", "Back", "Back", "Service", "Button test")
        party.choose("Hold", "Lamp test", "Back", "Back", "Back").choose("Lessons").select("How to")
        party.doing = "How to play"
        party.choose("How to play", "Next", "Next", "Next", "Done", "Back").select("Play")
        party.doing = "Table"
        party.choose("Play").play({"red": 500}, until=lambda: party.game.referee.winner is not None)
        party.wait(VICTORY_US / 1000 - 200).doing = "Scorecard"
        party.until(lambda: not party.at_table).select("Menu").wait(89_000).doing = "Attract mode"
        party.wait(60_000)
        return party.frames_ms


def main() -> int:
    with TemporaryDirectory() as name:
        tours = [tour(Path(name, str(size[0])), size) for size in SIZES]
        heads = " | ".join(f"{width}×{height}" for width, height in SIZES)
        print(f"| Median / worst frame, ms | {heads} |\n|---|--:|--:|--:|")
        for doing in tours[0]:
            costs = (f"{median(t[doing]):.1f} / {max(t[doing]):.1f}" for t in tours)
            print(f"| {doing} | {' | '.join(costs)} |")
        probe = [sys.executable, "-c", WITHOUT_NUMPY + _EVENING, name]
        peak_mb = float(subprocess.check_output(probe, env=environment(Path(name))))
    print(f"\nPeak memory over three such tours at 1280×720: {peak_mb:.0f} MB")
    return int(peak_mb > RESIDENT_MB)


if __name__ == "__main__":
    sys.exit(main())
