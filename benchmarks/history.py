"""Progress, past games and closest races, with 100 games stored and with 10,000."""

import sys
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pygame

from benchmarks.timing import ROUNDS, median_ms, run_command
from slaptable.rules.house_rules import Rules
from slaptable.store.games.folder import GameFolder
from slaptable.table.deal import Seat
from slaptable.table.files.game_file import encode_header, encode_line
from slaptable.table.setup import Setup
from tests.support.drain import drain
from tests.support.party import Party

SIZES = (100, 10_000)
MOST_RATIO = 1.5
_SCREENS = (("Progress", "Player"), ("Past games",), ("Closest races",))
_DIFFERENT_GAMES = 50


def game_file(seed: int) -> bytes:
    """Three minutes between two of four people."""
    rng = Random(seed)
    seats = tuple(Seat(2 * n, name=f"Player {who}") for n, who in enumerate(rng.sample("ABCD", 2)))
    setup = Setup(Rules(time_limit_s=180), seats)
    lines = [encode_header(setup.deal(Random(seed)))]
    match = setup.unattended_match(Random(seed))
    match.record = lambda entry: lines.append(encode_line(entry))
    match.play_out()
    return b"".join(lines)


def store_games(folder: Path, count: int) -> None:
    games, files = GameFolder(folder), list(map(game_file, range(_DIFFERENT_GAMES)))
    games.folder.mkdir(parents=True)
    for number in range(count):
        games.new_path().write_bytes(files[number % len(files)])


def opening_ms(party: Party, *path: str) -> float:
    """The turn of the loop that opens the page and draws it."""
    party.choose(*path[:-1]).select(path[-1]).push("red slap")
    party.now_us += party.step_us
    started = perf_counter()
    party.turn()
    taken_ms = (perf_counter() - started) * 1000
    assert party.title in (path[-1], "")
    party.push("red slap", down=False)
    for _ in path:
        party.key(pygame.K_ESCAPE)
    return taken_ms


def measure(folder: Path, count: int) -> dict[str, float]:
    store_games(folder, count)
    started = perf_counter()
    with Party(folder, size=(1280, 720)) as party:
        drain(party.store)
        times_ms = {
            "reading every file, once, in the background": (perf_counter() - started) * 1000
        }
        party.choose("Lessons")
        for path in _SCREENS:
            times_ms[path[0]] = median(opening_ms(party, *path) for _ in range(ROUNDS))
    for command in (("games", "--json"), ("replay", "--last")):
        times_ms[f"`{' '.join(command)}`"] = median_ms(partial(run_command, folder, *command), 3)
    return times_ms


def main() -> int:
    with TemporaryDirectory() as scratch:
        few, many = (measure(Path(scratch, str(count)), count) for count in SIZES)
    print("| | 100 games | 10,000 games | Ratio |\n|---|--:|--:|--:|")
    for name in few:
        ratio = many[name] / few[name]
        print(f"| {name} | {few[name]:,.1f} ms | {many[name]:,.1f} ms | {ratio:.1f} |")
    return int(any(many[path[0]] > MOST_RATIO * few[path[0]] for path in _SCREENS))


if __name__ == "__main__":
    sys.exit(main())
