import errno
import os
import shutil
import sys
import threading
from unittest import mock

import pytest

from slaptable.errors import SlaptableError
from slaptable.store import paths, writer
from slaptable.store.config import config_path, load_config, save_wiring
from slaptable.store.games import open_games
from slaptable.store.store import Store
from slaptable.store.writer import Writer
from slaptable.table.files.game_file import read_game
from slaptable.wiring.model import PI_WIRING
from tests.support.drain import drain
from tests.support.saving import (
    DOUBLE,
    duel,
    eventually,
    failing_disk,
    play_duel,
    slaps,
    wins,
    write_game,
)

FOR_EVER_S = 30  # only a failing test waits this long
needs_posix = pytest.mark.skipif(
    sys.platform == "win32", reason="a folder in use cannot be removed"
)


def after_a_power_cut(folder, tmp_path):
    return Store(shutil.copytree(folder, tmp_path / "card", ignore=lambda *_: ["lock"]))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (errno.ENOSPC, "the disk is full"),
        (errno.EROFS, "the disk is read-only"),
        (errno.EIO, "the disk failed (Disk trouble)"),
    ],
)
def test_a_failing_disk_is_a_sign_and_all_is_saved_when_it_recovers(switch_on, code, cause):
    store = switch_on()
    journal = write_game(store, DOUBLE[:1])
    drain(store)
    with failing_disk(code):
        for line in DOUBLE[1:] + slaps(300, 400):
            journal.write(line)
            drain(store)
        journal.finish()
        store.settings.volume = 1
        store.save_choices()
        play_duel(store)
        assert store.unsaved == f"Not saved: {cause}."

    store = switch_on()
    assert (store.settings.volume, wins(store)["Ann"]) == (1, (2, 2))
    assert read_game(journal.path).lines == DOUBLE + slaps(300, 400)


def test_saving_catches_up_with_nothing_being_pressed(switch_on, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "ROUNDS_S", 0.001)
    store = switch_on()
    with failing_disk(errno.ENOSPC):
        for _ in range(30):
            play_duel(store)
            assert store.unsaved == "Not saved: the disk is full."
        write_game(store, DOUBLE)
        store.settings.volume = 1
        store.save_choices()
        drain(store)
    eventually(lambda: not store.unsaved)
    with after_a_power_cut(folder, tmp_path) as after:
        assert (wins(after)["Ann"], after.settings.volume) == ((30, 30), 1)
        assert after.unfinished.lines == DOUBLE


def test_a_wiring_is_tried_until_it_is_saved(switch_on):
    store = switch_on()
    drain(store)
    with failing_disk(errno.ENOSPC):
        store.keep_trying(config_path(), lambda: save_wiring(None, PI_WIRING))
        drain(store)
        assert store.unsaved == "Not saved: the disk is full."
    drain(store)
    assert (store.unsaved, load_config().wiring) == ("", PI_WIRING)


def test_past_the_limit_of_games_held_the_loss_is_told(switch_on, monkeypatch):
    store = switch_on()
    monkeypatch.setattr(open_games, "MAX_HELD_BYTES", 2 * len(play_duel(store).data))
    with failing_disk(errno.ENOSPC):
        for _ in range(3):
            play_duel(store)
    assert store.take_notices() == ["Too many games are waiting to be saved: the oldest is lost."]
    assert wins(switch_on())["Ann"] == (3, 3)


@needs_posix
@pytest.mark.parametrize("what", ["the folder", "its contents"])
def test_what_is_removed_in_mid_game_is_put_back(switch_on, folder, tmp_path, what):
    store = switch_on()
    play_duel(store)
    store.settings.volume = 1
    store.save_choices()
    write_game(store, DOUBLE)
    drain(store)
    (tmp_path / "bin").mkdir()
    for path in [folder] if what == "the folder" else list(folder.iterdir()):
        path.rename(tmp_path / "bin" / path.name)
    drain(store)
    told = store.take_notices()[0]
    assert ("data folder has gone" if what == "the folder" else "have been restored") in told
    with pytest.raises(SlaptableError, match="Another slaptable"):
        Store()
    with after_a_power_cut(folder, tmp_path) as after:
        assert (wins(after)["Ann"], after.settings.volume) == ((1, 1), 1)
        assert after.unfinished.lines == DOUBLE


@needs_posix
def test_a_table_that_loses_its_folder_to_another_waits_for_it(switch_on, folder, monkeypatch):
    monkeypatch.setattr(writer, "ROUNDS_S", FOR_EVER_S)
    first = switch_on()
    drain(first)
    shutil.rmtree(folder)
    with Store():
        path = play_duel(first).path
        assert first.unsaved == "Not saved: another slaptable has the data folder."
        assert not path.exists()
    drain(first)
    assert (first.unsaved, wins(first)["Ann"]) == ("", (1, 1))


def test_a_crash_in_saving_puts_the_sign_up_and_is_logged_once(switch_on, caplog):
    store = switch_on()
    with mock.patch("os.fsync", side_effect=ZeroDivisionError):
        play_duel(store)
        play_duel(store)
        assert store.unsaved == "Not saved: a fault in slaptable; see its log."
    drain(store)
    assert (store.unsaved, caplog.text.count("Saving failed")) == ("", 1)


def test_a_game_won_on_a_full_disk_outlasts_a_power_cut_in_the_next(switch_on, folder, tmp_path):
    store = switch_on()
    with failing_disk(errno.ENOSPC):
        play_duel(store)
    write_game(store, DOUBLE[:1])
    drain(store)
    with after_a_power_cut(folder, tmp_path) as after:
        assert wins(after)["Ann"] == (1, 1)
        assert after.unfinished.lines == DOUBLE[:1]


def test_a_torn_game_is_resumed_on_a_disk_too_full_to_mend_it(switch_on):
    with Store() as store:
        path = write_game(store, DOUBLE).path
    path.write_bytes(path.read_bytes()[:-9])
    with failing_disk(errno.ENOSPC):
        store = switch_on()
    store.resume().write(DOUBLE[-1])
    drain(store)
    assert read_game(path).lines == DOUBLE


def test_the_table_plays_with_no_data_folder_at_all(tmp_path):
    (tmp_path / "file").touch()
    with Store(tmp_path / "file" / "data") as store:
        play_duel(store)
        store.save_choices()
        drain(store)
        assert store.unsaved.startswith("Not saved: ")


def test_a_second_table_is_told_of_the_first_until_that_closes():
    with Store(), pytest.raises(SlaptableError, match="Another slaptable is already running"):
        Store()
    Store().close()


def test_a_second_table_recognises_the_service(switch_on, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "SERVICE_HOME", folder)
    monkeypatch.setattr(paths, "SERVICE_RUNTIME", tmp_path)
    switch_on()
    with pytest.raises(SlaptableError, match=r"systemctl stop slaptable.*systemctl start"):
        Store()


def test_the_loop_goes_on_while_the_disk_hangs(switch_on, monkeypatch):
    store = switch_on()
    drain(store)
    hanging, let_go, syncers = threading.Event(), threading.Event(), set()

    def fsync(descriptor):
        syncers.add(threading.current_thread())
        hanging.set()
        let_go.wait(FOR_EVER_S)

    monkeypatch.setattr(os, "fsync", fsync)
    store.start_game(duel())
    assert hanging.wait(FOR_EVER_S)
    store.reset_records()
    write_game(store, DOUBLE + slaps(300, 400)).finish()
    store.reset_settings()
    assert (store.hall_of_fame, store.take_notices()) == ((), [])
    with mock.patch.object(writer, "STUCK_S", -1):
        assert store.unsaved == "Not saved: the disk is not answering."
    let_go.set()
    drain(store)
    assert threading.current_thread() not in syncers
    assert wins(store)["Ann"] == (1, 1)


def test_a_line_reaches_the_disk_with_nothing_more_being_asked(switch_on, monkeypatch):
    store = switch_on()
    journal = store.start_game(duel())
    drain(store)
    synced = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.set())
    journal.write(DOUBLE[0])
    assert synced.wait(FOR_EVER_S)
    assert read_game(journal.path).lines == DOUBLE[:1]


def test_the_writer_outlives_a_job_that_crashes(caplog):
    done = []
    writer = Writer(save=lambda: None, idle_work=lambda: False)
    writer.start()
    writer.submit(lambda: 1 / 0)
    writer.submit(lambda: done.append("next"))
    writer.close()
    assert done == ["next"]
    assert "ZeroDivisionError" in caplog.text
