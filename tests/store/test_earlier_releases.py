"""What a release stored opens whole. The values are those that the release itself read back."""

import json
import os
import shutil
import signal
import sys
from itertools import count

import pytest

from slaptable.app.cli import main
from slaptable.rules.house_rules import Rules
from slaptable.session.people import Person
from slaptable.session.settings import Layout, PlaceSettings, Settings
from slaptable.store.config import Config, load_config
from slaptable.store.store import Store
from slaptable.table.deal import Speed
from slaptable.table.files.game_file import read_game
from slaptable.wiring.model import PICO_WIRING
from tests.support.drain import drain
from tests.support.saving import DOUBLE, FIRST_RELEASE, duel, slaps, snapshot, wins

RECORDS = (
    ("Zoë", 2, 1, 5, 214_044, 279_583),
    ("小明", 1, 1, 1, 251_000, 251_000),
    ("Ann", 4, 1, 4, 280_000, 357_500),
    ("Bob", 2, 1, 2, 320_000, 360_000),
    ("Yellow", 1, 0, 5, 209_289, 253_647),
)
PEOPLE = [
    Person("zoë", "Zoë", "fox", [412_000, 388_000]),
    Person("#place3", "Owl", "owl", handicap_ms=120),
    Person("ann", "Ann", "frog"),
    Person("bob", "Bob", "cat"),
    Person("小明", "小明", "panda"),
]
SETTINGS = Settings(
    places=[
        PlaceSettings("human", "zoë", slap_key=44),
        PlaceSettings("level", level=18),
        PlaceSettings("easy"),
        PlaceSettings("human", "#place3"),
    ],
    preset="family",
    rules=Rules(("double", "sandwich", "joker"), 2, put_out=False, time_limit_s=300, floor_ms=100),
    speed=Speed.SLOW,
    keep_even=True,
    animations=False,
    volume=3,
    sound_output="USB Audio",
    layout=Layout.FLAT,
    rotation=90,
    full_screen=True,
    tv_lag_ms=40,
    untouched_starts=1,
)


@pytest.fixture(autouse=True)
def first_release(folder):
    shutil.copytree(FIRST_RELEASE, folder, dirs_exist_ok=True)


def totals(store):
    return tuple(player[:6] for player in store.hall_of_fame)


def check_whole(store):
    store.recognise_people()
    assert (totals(store), store.people.known) == (RECORDS, PEOPLE)
    assert (store.unfinished.deal, store.unfinished.lines) == (duel("Cy", "Di"), DOUBLE)
    assert (store.settings, store.take_notices(), store.unsaved) == (SETTINGS, [], "")


def dies_at_step(folder, step):
    """Open the folder in a process that is killed just before that sync or rename, if it comes."""
    if (pid := os.fork()) == 0:
        steps = count()
        for name in ("fsync", "replace"):
            real = getattr(os, name)
            die = lambda: next(steps) == step and os.kill(os.getpid(), signal.SIGKILL)  # noqa: E731
            setattr(os, name, lambda *args, real=real, die=die: die() or real(*args))
        try:
            Store(folder).close()
        finally:
            os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_each_step_of_the_migration_loses_nothing(tmp_path):
    for step in count():
        folder = shutil.copytree(FIRST_RELEASE, tmp_path / str(step))
        was_killed = dies_at_step(folder, step)
        with Store(folder) as store:
            check_whole(store)
        if not was_killed:
            break
    assert step >= 12  # four files or more, each with a sync, a rename and its folder's sync
    assert json.loads((folder / "settings.json").read_bytes())["version"] == 2


def test_its_settings_stay_until_its_people_can_be_saved(switch_on, folder):
    (folder / ".people.json.draft").mkdir()
    store = switch_on()
    drain(store)
    assert store.unsaved
    assert (folder / "settings.json").read_bytes() == (FIRST_RELEASE / "settings.json").read_bytes()
    (folder / ".people.json.draft").rmdir()
    check_whole(switch_on())


def test_records_json_keeps_its_keys(switch_on, capsys):
    switch_on().close()
    assert main(["records", "--json"]) in (0, None)
    keys = ("name", "games", "wins", "slaps", "fastest_us", "mean_us")
    players = [dict(zip(keys, row, strict=True)) for row in RECORDS]
    assert json.loads(capsys.readouterr().out) == {"version": 1, "players": players}


def test_everything_opens_whole_and_with_nothing_to_say(switch_on, folder):
    for _ in range(2):
        check_whole(switch_on())
    assert load_config() == Config("pico", "/dev/ttyACM0", None, PICO_WIRING)
    assert snapshot(folder / "games") == snapshot(FIRST_RELEASE / "games")


def test_its_unfinished_game_can_be_finished(switch_on):
    journal = switch_on().resume()
    journal.write(*slaps(300, None))
    journal.finish()
    assert wins(switch_on())["Cy"] == (1, 1)
    assert read_game(journal.path).lines == DOUBLE + slaps(300, None)


def test_its_totals_have_a_spare_from_the_first_start(switch_on, folder):
    switch_on().close()
    (folder / "records.sqlite").write_bytes(b"rubbish")
    assert totals(switch_on()) == RECORDS


def test_its_reset_holds_when_its_games_are_counted_again(switch_on, folder):
    (folder / "records.sqlite").unlink()
    store = switch_on()
    drain(store)
    assert wins(store) == {
        "Zoë": (1, 1),
        "小明": (1, 1),
        "Ann": (3, 0),
        "Bob": (2, 1),
        "Yellow": (1, 0),
    }
