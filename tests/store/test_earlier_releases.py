"""What a release stored opens whole. The values are those that the release itself read back."""

import shutil

import pytest

from slaptable.rules.house_rules import Rules
from slaptable.session.settings import Layout, PlaceSettings, Settings
from slaptable.store.config import Config, load_config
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
SETTINGS = Settings(
    places=[
        PlaceSettings("human", "Zoë", reactions_us=[412_000, 388_000], slap_key=44),
        PlaceSettings("custom", custom_ms=650),
        PlaceSettings("easy"),
        PlaceSettings("human", handicap_ms=120),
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


def test_everything_opens_whole_and_with_nothing_to_say(switch_on, folder):
    for _ in range(2):
        store = switch_on()
        assert (store.hall_of_fame, store.known_names) == (RECORDS, ("Ann", "Bob", "Zoë", "小明"))
        assert (store.unfinished.deal, store.unfinished.lines) == (duel("Cy", "Di"), DOUBLE)
        assert (store.settings, store.take_notices(), store.unsaved) == (SETTINGS, [], "")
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
    assert switch_on().hall_of_fame == RECORDS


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
