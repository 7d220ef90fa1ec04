"""The commands, whole, each on a usual input and one ten times the size."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.store import long_game
from benchmarks.timing import environment, median_ms, run_command
from slaptable.table.files.game_file import encode_header, encode_line

FLIPS_A_SECOND, TWO_CORE_GAIN = 80_000, 1.8
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "slaptable.app", *sys.argv[1:]], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def time_command(home: Path, what: str, *arguments: str | Path) -> None:
    spent_ms = median_ms(lambda: run_command(home, *arguments), rounds=3)
    probe = [sys.executable, "-c", _PEAK_MEMORY, *arguments]
    peak_mb = float(subprocess.check_output(probe, env=environment(home)))
    print(f"| {what} | {spent_ms:,.0f} ms | {peak_mb:.0f} MB |", flush=True)


def flips_a_second(home: Path, games: int, cores: int) -> float:
    seats = ",".join(["standard"] * 4)
    options = f"simulate --json --seats {seats} --games {games} --cores {cores} --seed 77".split()
    reports: list[bytes] = []
    spent_ms = median_ms(lambda: reports.append(run_command(home, *options)), rounds=1)
    rate: float = json.loads(reports[0])["mean_flips"] * games / spent_ms * 1000
    return rate


def write_game(path: Path, minutes: int) -> Path:
    game = long_game(minutes)
    path.write_bytes(encode_header(game.deal) + b"".join(map(encode_line, game.lines)))
    return path


def write_edges(path: Path, presses: int) -> Path:
    rng, rows = Random(presses), ["at_us,pin,level"]
    for press in range(presses):
        pin = rng.randint(22, 25)
        for after_us, level in ((0, 0), (200, 1), (900, 0), (40_000, 1), (40_300, 0), (40_700, 1)):
            rows.append(f"{press * 100_000 + after_us},{pin},{level}")
    path.write_text("\n".join(rows))
    return path


def main() -> int:
    with TemporaryDirectory() as name:
        home = Path(name)
        print("| Command | Time | Peak memory |\n|---|--:|--:|")
        time_command(home, "`--help`", "--help")
        for minutes in (16, 160):
            game = write_game(home / "game.jsonl", minutes)
            time_command(home, f"`replay --json`, {minutes} minutes", "replay", "--json", game)
        for presses in (2_000, 20_000):
            edges = write_edges(home / "edges.csv", presses)
            time_command(
                home, f"`buttons --edges`, {presses:,} presses", "buttons", "--edges", edges
            )
        time_command(home, "`kit`, all five builds", "kit", "--force", home / "kit")

        print("\n| `simulate` | One core, flips a second | Two cores | Gain |\n|---|--:|--:|--:|")
        for games in (200, 2000):
            one, two = (flips_a_second(home, games, cores) for cores in (1, 2))
            print(f"| {games:,} games | {one:,.0f} | {two:,.0f} | {two / one:.2f} |", flush=True)
    return int(one < FLIPS_A_SECOND or two / one < TWO_CORE_GAIN)


if __name__ == "__main__":
    sys.exit(main())
