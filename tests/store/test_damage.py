"""One byte of one file is changed, and the table is switched on."""

import shutil
from contextlib import suppress
from random import Random

import pytest

from slaptable.errors import SlaptableError
from slaptable.store.config import load_config
from slaptable.store.records.database import read_totals
from slaptable.store.store import Store
from slaptable.wiring.usb import KnownDevice
from tests.support.saving import DOUBLE, FIRST_RELEASE, duel, play_duel, slaps, wins, write_game

TRIES = 40
SQLITE_HEADER = range(100)


def totals_in(store):
    """Each key with its figures. A name is the owner's to edit, so a changed one is believed."""
    return [player[1:7] for player in store.hall_of_fame]


class Box:
    """A data folder with every kind of file, a game file deleted, and what it should open to."""

    def __init__(self, scratch):
        self.whole, self.folder = scratch / "whole", scratch / "damaged"
        shutil.copytree(FIRST_RELEASE, self.whole)
        with Store(self.whole) as store:
            store.discard()
            finished = play_duel(store).path
            store.night.arrive("zoë")
            store.controllers.known.append(KnownDevice("0079:0006", buttons={288: "red slap"}))
            store.save_choices()
            self.counted = totals_in(store)
            unfinished = write_game(store, DOUBLE, duel("Cy", "Di")).path
            won = write_game(store, DOUBLE + slaps(312, 445)).path
        self.files = {path.name: path for path in self.whole.iterdir() if path.is_file()}
        self.files |= {"finished": finished, "unfinished": unfinished, "won": won}
        self.files["mark"] = next(self.whole.glob("open/*"))
        self._copy(self.whole)
        with Store(self.folder) as store:
            self.settings, self.unfinished = store.settings, store.unfinished
            self.totals = totals_in(store)
            play_duel(store)
            self.next_totals = totals_in(store)

    def places(self, name, tries):
        """Bytes that hold something, since most of a small database is padding."""
        data = self.files[name].read_bytes()
        used = [at for at, byte in enumerate(data) if byte] or [0]
        return Random(name).choices(used, k=tries)

    def damage(self, name, at, rng, source=None):
        self._copy(source or self.whole)
        path = self.folder / self.files[name].relative_to(self.whole)
        data = bytearray(path.read_bytes() or b"\0")
        data[at] ^= rng.choice([1 << rng.randrange(8), rng.randrange(1, 256)])
        path.write_bytes(data)

    def check(self, name):
        with suppress(SlaptableError):
            load_config(self.folder / "config.toml")
        assert [player[1:7] for player in read_totals(self.folder)[0].players] == self.counted
        with Store(self.folder) as store:
            totals, told = totals_in(store), store.take_notices()
            assert totals == self.totals or (name == "won" and told and totals == self.counted)
            assert store.unfinished == self.unfinished or (name in ("won", "unfinished") and told)
            assert store.settings == self.settings or name in ("settings.json", "people.json")
            play_duel(store)
            assert totals_in(store) == self.next_totals or totals == self.counted
            assert not store.unsaved or "need a newer" in store.unsaved  # its version

    def check_first_release(self):
        """It had no checksums, so a changed digit cannot be known. The table must still work."""
        with suppress(SlaptableError):
            read_totals(self.folder)
        with Store(self.folder) as store:
            play_duel(store, deal=duel("Eve", "Flo"))
            assert wins(store).get("Eve") == (1, 1) or "newer slaptable" in store.unsaved

    def _copy(self, source):
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(source, self.folder)


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    return Box(tmp_path_factory.mktemp("box"))


FILES = [
    *("records.sqlite", "records.sqlite.gz", "settings.json", "settings.json.gz"),
    *("people.json", "people.json.gz", "night.json", "night.json.gz"),
    *("controllers.json", "controllers.json.gz"),
    *("history.sqlite", "config.toml", "reset.json", "finished", "unfinished", "won", "mark"),
]


def test_every_kind_of_file_is_tried(box):
    assert set(box.files) - {"lock"} == set(FILES)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.slow
def test_a_changed_byte_never_crashes_the_table_or_changes_a_total_unseen(box, name):
    rng = Random(name)
    for at in dict.fromkeys(box.places(name, TRIES)):
        box.damage(name, at, rng)
        box.check(name)


@pytest.mark.slow
def test_nor_does_any_byte_of_the_databases_header(box):
    for at in SQLITE_HEADER:
        box.damage("records.sqlite", at, Random(at))
        box.check("records.sqlite")


def test_nor_does_the_newline_after_a_winning_slap(box):
    box.damage("won", -1, Random(0))
    box.check("won")


def test_records_damaged_before_they_had_a_spare_never_stop_the_table(box):
    for at in [18, 19, *box.places("records.sqlite", TRIES)]:
        box.damage("records.sqlite", at, Random(at), FIRST_RELEASE)
        box.check_first_release()
