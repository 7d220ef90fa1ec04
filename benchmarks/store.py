"""What remembering costs, as games pile up and grow long: `python -m benchmarks.store`.

Everything goes through a real Store in a scratch folder, with its syncs. Files are in the system's
cache when they are read, as they are not after a power cut.
"""

import contextlib
import io
import os
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from unittest import mock

from benchmarks.timing import ROUNDS, median_ms
from slaptable.app.cli import main as slaptable
from slaptable.rules.cards import parse_card
from slaptable.rules.house_rules import PRESETS, Rules
from slaptable.session.live_game import LiveGame
from slaptable.store.store import Store
from slaptable.table.deal import Deal, Seat, Speed, shuffle_and_deal
from slaptable.table.events import FLIP, SHOWN, SLAP, Input
from slaptable.table.files.game_file import GameFile, Line
from slaptable.table.players.factory import PlayerFactory
from tests.support.drain import drain

RESUME_TARGET_MS = 500  # for 40 minutes of play
PLAYERS = 200
_MINUTE_US = 60_000_000
_DUEL = (
    Input(1_000_000, FLIP, 0),
    Input(1_180_000, SHOWN),
    Input(2_000_000, FLIP, 1),
    Input(2_180_000, SHOWN),
    Input(2_491_207, SLAP, 1),
    Input(2_503_950, SLAP, 0),
)


def play_duel(store: Store, rng: Random) -> None:
    names = rng.sample(range(PLAYERS), 2)
    seats = tuple(Seat(place, name=f"Player {name}") for place, name in enumerate(names))
    journal = store.start_game(Deal(Rules(), seats, ((parse_card("9C"),), (parse_card("9H"),))))
    for line in _DUEL:
        journal.write(line)
    journal.finish()
    drain(store)


def time_opening(folder: Path) -> float:
    """Until the menu can go on. The records are checked after that, on the writer's thread."""
    began_s = perf_counter()
    with Store(folder):
        return (perf_counter() - began_s) * 1000


def time_records(folder: Path) -> None:
    def list_records() -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            slaptable(["records"])

    print("games    open the store   save and count a game   slaptable records")
    rng = Random(1)
    for games in (100, 1_000, 10_000):
        with Store(folder) as store:
            while sum(player.wins for player in store.hall_of_fame) < games - ROUNDS:
                play_duel(store, rng)
            count_ms = median_ms(lambda: play_duel(store, rng))
        open_ms = median(time_opening(folder) for _ in range(ROUNDS))
        with mock.patch.dict(os.environ, SLAPTABLE_HOME=str(folder)):
            list_ms = median_ms(list_records)
        print(f"{games:>6,} {open_ms:>13.1f} ms {count_ms:>20.1f} ms {list_ms:>16.1f} ms")


def long_game(minutes: int) -> GameFile:
    """Four computers, still playing after that long."""
    seats = [Seat(place, "standard") for place in range(4)]
    for seed in range(10_000):
        rng = Random(seed)
        deal = shuffle_and_deal(PRESETS["extended"], seats, Speed.NORMAL, rng)
        lines: list[Line] = []
        LiveGame(GameFile(deal, []), PlayerFactory(deal, rng), lines.append).skip_to_the_end()
        if lines[-1].at_us > (minutes + 1) * _MINUTE_US:
            return GameFile(deal, [line for line in lines if line.at_us < minutes * _MINUTE_US])
    raise SystemExit(f"No game lasted {minutes} minutes.")


def time_resume(folder: Path, minutes: int) -> float:
    def resume() -> None:
        with Store(folder) as store:
            saved = store.unfinished
            assert saved is not None
            LiveGame(saved, PlayerFactory(saved.deal, Random(1)), store.resume().write)

    game = long_game(minutes)
    with Store(folder) as store:
        journal = store.start_game(game.deal)
        for line in game.lines:
            journal.write(line)
    resume_ms = median_ms(resume)
    print(f"resume {minutes:>3} minutes ({len(game.lines):,} lines): {resume_ms:.0f} ms")
    return resume_ms


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        time_records(Path(scratch, "records"))
        times = {m: time_resume(Path(scratch, f"resume-{m}"), m) for m in (4, 40, 160)}
    return int(times[40] > RESUME_TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
