"""A table plays game after game, and is killed at random. Each time, nothing may be missing."""

import json
import os
import shutil
import signal
import sys
import time
import traceback
from collections import Counter, defaultdict
from random import Random

import pytest

from slaptable.store import writer
from slaptable.store.store import Store
from slaptable.table.deal import HUMAN
from slaptable.table.files.game_file import GameFile, parse_game, read_game
from slaptable.table.files.replay import replay
from tests.support.drain import drain
from tests.support.saving import go_live, record, short_deal, ticks

KILLS = 200


def play_for_ever(folder, rng, promise):
    """`promise` is told whatever the store has said is on the disk."""
    writer.GATHER_S = 0.001  # the writer keeps pace with the fast clock
    store = Store(folder)
    while True:
        if game := store.unfinished:
            journal = store.resume()
        else:
            game = GameFile(short_deal(rng), [])
            journal = store.start_game(game.deal)
        for _ in ticks(go_live(game, journal, rng), rng):
            if rng.random() < 0.02:
                store.settings.untouched_starts += 1
                store.save_choices()
                drain(store)
                promise(setting=store.settings.untouched_starts)
                promise(game=journal.path.name, size=len(journal.data), finished=False)
        promise()  # so that many kills fall while the game is being counted
        journal.finish()
        drain(store)
        promise(game=journal.path.name, size=len(journal.data), finished=True)


def run_and_kill(folder, rng):
    """The promises that the table made before it died."""
    reading, writing = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            play_for_ever(
                folder, rng, lambda **told: os.write(writing, json.dumps(told).encode() + b"\n")
            )
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        heard = [pipe.readline() for _ in range(rng.randrange(20))]
        time.sleep(rng.uniform(0, 0.006))  # only to choose the moment
        os.kill(pid, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL
        return [json.loads(line) for line in heard + pipe.readlines()]


def cut_short(path, rng):
    """Worse than a power cut, which could only take what was not yet synced."""
    data = path.read_bytes()
    kept = data[: max(data.index(b"\n"), len(data) - rng.randrange(1, 120))]
    path.write_bytes(kept + b"\0" * rng.choice([0, len(data) - len(kept)]))
    return kept


def true_records(finished):
    games, wins, times = Counter(), Counter(), defaultdict(list)
    for deal, judged in finished:
        for number, seat in enumerate(deal.seats):
            if seat.player == HUMAN:
                games[seat.label] += 1
                wins[seat.label] += judged.referee.winner == number
                times[seat.label] += judged.scorecard.seats[number].reactions_us
    return {
        record(name, games[name], wins[name], len(us), min(us), sum(us) // len(us))
        if us
        else record(name, games[name], wins[name], 0, None, None)
        for name, us in times.items()
    }


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.slow
def test_200_kills_lose_nothing_count_nothing_twice_and_always_resume(tmp_path):
    folder, copy = tmp_path / "box", tmp_path / "copy"
    folder.mkdir()
    finished, sizes, setting, seen = {}, {}, 0, Counter()
    for kill in range(KILLS):
        rng = Random(kill)
        promised_over = set()
        for told in run_and_kill(folder, rng):
            setting = told.get("setting", setting)
            if "game" in told:
                sizes[told["game"]] = told["size"]
                promised_over |= {told["game"]} if told["finished"] else set()
        for name, size in sizes.items():
            assert (folder / "games" / name).stat().st_size >= size

        in_play = None
        for path in sorted(folder.glob("games/*.jsonl")):
            if path.name not in finished:
                game = parse_game(path.read_bytes().rstrip(b"\0"), path.name)
                if replay(game).referee.winner is not None:
                    finished[path.name] = game.deal, replay(game)
                    continue
                assert in_play is None, "a new game was dealt while one was unfinished"
                if rng.random() < 0.5:
                    game = parse_game(cut_short(path, rng), path.name)
                    sizes.pop(path.name, None)
                    seen["cut short"] += 1
                in_play = game._replace(torn_line=None)
        assert promised_over <= set(finished)
        for name in promised_over:  # taking a mark away is not synced, so a power cut may undo it
            (folder / "open" / f"0.{name.removesuffix('.jsonl')}").touch()

        # Look at a copy, so that the next table has to recover too, and may be killed at it.
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(folder, copy)
        with Store(copy) as store:
            assert store.take_notices() == []
            assert store.settings.untouched_starts >= setting
            assert set(store.hall_of_fame) == true_records(finished.values())
            assert store.unfinished == in_play
        seen["resumed"] += in_play is not None
        seen["in a transaction"] += (folder / "records.sqlite-journal").exists()

    print(f"{KILLS} kills, {len(finished)} games finished: {dict(seen)}")
    assert all(read_game(copy / "games" / name).torn_line is None for name in finished)
    assert min(len(finished), seen["resumed"], seen["cut short"], setting) >= 10
