import errno
import gzip
import io
import json
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from slaptable.app.cli import main
from slaptable.store.records.database import read_totals
from slaptable.store.store import Store
from slaptable.table.deal import HUMAN, Seat
from slaptable.table.files.game_file import Abandoned, Handover
from tests.support.drain import drain
from tests.support.saving import (
    DOUBLE,
    SHOWN_US,
    duel,
    failing_disk,
    play_duel,
    record,
    slaps,
    wins,
    write_game,
)


def finish(store, lines, deal=None):
    write_game(store, lines, deal).finish()
    drain(store)


def known_names(store):
    store.recognise_people()
    return tuple(person.name for person in store.people.known[1:])  # after the first launch's


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / "records.sqlite")) as database, database:
        database.execute(statement)


def test_each_player_has_games_wins_and_a_fastest_and_mean_slap(switch_on):
    store = switch_on()
    play_duel(store, 300, 400)
    play_duel(store, 500, 251)
    play_duel(store, None, 350)
    assert switch_on().hall_of_fame == (
        record("Bob", games=3, wins=2, slaps=3, fastest_us=251_000, mean_us=333_666),
        record("Ann", games=3, wins=1, slaps=2, fastest_us=300_000, mean_us=400_000),
    )


def test_a_name_is_one_player_however_it_is_typed(switch_on):
    store = switch_on()
    for name in ("Zoe", " ZOË ", "zoe\N{COMBINING DIAERESIS}", "Zoë"):
        play_duel(store, deal=duel(name, ""))
    assert wins(store) == {"Zoë": (3, 3), "Zoe": (1, 1), "Blue": (4, 0)}
    assert known_names(store) == ("Zoë", "Zoe")


def test_a_name_stays_text(switch_on):
    store = switch_on()
    play_duel(store, deal=duel("'); DROP TABLE--", "007"))
    assert wins(store) == {"'); DROP TABLE--": (1, 1), "007": (1, 0)}


def test_one_name_at_two_seats_has_played_one_game(switch_on):
    store = switch_on()
    play_duel(store, deal=duel("Ann", "ann"))
    assert wins(store) == {"Ann": (1, 1)}


def test_computers_stay_out(switch_on):
    store = switch_on()
    play_duel(store, deal=duel(Seat(0, "expert", name="Ann"), "Bob"))
    play_duel(store, deal=duel(Seat(0, "rival"), Seat(1, "250-500")))
    assert wins(store) == {"Bob": (1, 0)}


def test_what_a_stand_in_did_is_not_the_persons(switch_on):
    store = switch_on()
    finish(store, [*DOUBLE, Handover(SHOWN_US, 0, "expert"), *slaps(250, 400)])
    assert store.hall_of_fame[-1] == record("Ann", 1, 0, 0, None, None)


def test_what_a_person_did_on_coming_back_is_theirs(switch_on):
    store = switch_on()
    away, back = Handover(0, 0, "expert"), Handover(SHOWN_US, 0, HUMAN)
    finish(store, [away, *DOUBLE, back, *slaps(250, 400), Handover(9_000_000, 0, "easy")])
    assert store.hall_of_fame[0] == record("Ann", 1, 1, 1, 250_000, 250_000)


def test_the_tables_slap_to_end_a_stall_does_not_spoil_a_mean(switch_on):
    store = switch_on()
    play_duel(store, 300, None)
    play_duel(store, 5000, None)
    assert store.hall_of_fame[0] == record("Ann", 2, 2, 1, 300_000, 300_000)


def test_a_slap_that_was_too_early_is_no_record(switch_on):
    store = switch_on()
    play_duel(store, 50, 400)
    assert store.hall_of_fame[-1] == record("Ann", 1, 0, 0, None, None)


def test_an_abandoned_game_adds_its_slaps_but_no_game_or_win(switch_on):
    store = switch_on()
    finish(store, [*DOUBLE, *slaps(300, None), Abandoned(SHOWN_US + 300_000)])
    assert store.hall_of_fame == (record("Ann", 0, 0, 1, 300_000, 300_000),)


def test_a_game_counts_once_though_finished_twice_and_its_mark_comes_back(switch_on, folder):
    journal = play_duel(switch_on())
    journal.finish()
    (folder / "open" / f"1.{journal.path.stem}").touch()
    assert wins(switch_on()) == {"Ann": (1, 1), "Bob": (1, 0)}
    assert list(folder.glob("open/*")) == []


RESTORED = "The records were damaged or lost, and have been restored."
SPOILERS = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:9000],
    "not UTF-8": lambda data: data.replace(b"CREATE TABLE players", b"CREATE TABLE\xffplayers"),
    "a name": lambda data: data.replace(b"Ann", b"Anm"),
    "a total": lambda data: data.replace((300_000).to_bytes(3), (300_001).to_bytes(3)),
}


@pytest.fixture
def totals(folder):
    with Store() as store:
        play_duel(store, 300, 400)
        play_duel(store, 500, 251)
        return store.hall_of_fame


@pytest.mark.parametrize("how", SPOILERS)
def test_totals_outlive_damage_though_the_game_files_are_gone(totals, switch_on, folder, how):
    shutil.rmtree(folder / "games")
    damaged = SPOILERS[how]((folder / "records.sqlite").read_bytes())
    (folder / "records.sqlite").write_bytes(damaged)
    store = switch_on()
    assert (store.hall_of_fame, store.take_notices()) == (totals, [RESTORED])
    assert (folder / "records.sqlite.damaged").read_bytes() == damaged
    store = switch_on()
    assert (store.hall_of_fame, store.take_notices()) == (totals, [])


def test_damage_while_the_table_runs_is_not_copied_to_the_spare(totals, switch_on, folder):
    store = switch_on()
    drain(store)
    path = folder / "records.sqlite"
    path.write_bytes(SPOILERS["a name"](path.read_bytes()))
    play_duel(store)
    assert (wins(store), store.take_notices()) == ({"Ann": (3, 2), "Bob": (3, 1)}, [RESTORED])


def test_totals_are_shown_and_restored_later_if_the_disk_is_full_too(totals, switch_on, folder):
    (folder / "records.sqlite").write_bytes(b"rubbish")
    with failing_disk(errno.ENOSPC):
        store = switch_on()
        assert (store.hall_of_fame, store.unsaved) == (totals, "Not saved: the disk is full.")
    drain(store)
    assert read_totals(folder)[0].players == totals
    assert (store.unsaved, (folder / "records.sqlite").exists()) == ("", True)


def test_a_damaged_spare_is_replaced(totals, switch_on, folder):
    (folder / "records.sqlite.gz").write_bytes(b"rubbish")
    store = switch_on()
    assert store.hall_of_fame == totals
    assert "spare records" in store.take_notices()[0]
    unpacked = gzip.decompress((folder / "records.sqlite.gz").read_bytes())
    assert unpacked == (folder / "records.sqlite").read_bytes()


@pytest.mark.parametrize("left", [b"", b"rubbish" * 99], ids=["empty", "rubbish"])
def test_with_the_spare_lost_too_the_game_files_are_counted_and_it_is_said(
    totals, switch_on, folder, monkeypatch, left
):
    monkeypatch.setattr("slaptable.store.records.keeper._BATCH", 2)
    (folder / "records.sqlite").write_bytes(left)
    (folder / "records.sqlite.gz").unlink()
    (folder / "games" / "notes.jsonl").write_text("not a game")
    store = switch_on()
    drain(store)
    assert store.hall_of_fame == totals
    assert store.take_notices() == [
        "The records were damaged or lost. Only games whose files remain are counted.",
        "A game file that cannot be read is left out of the records.",
    ]


def test_a_change_made_with_sqlite_is_not_damage(totals, switch_on, folder):
    run_sql(folder, "DELETE FROM players WHERE key = 'bob'")
    store = switch_on()
    assert (wins(store), store.take_notices()) == ({"Ann": (2, 1)}, [])


def test_the_records_are_checked_while_the_table_opens_and_not_before(totals, monkeypatch):
    threads, connect = set(), sqlite3.connect

    def note_thread(*given, **named):
        threads.add(threading.current_thread().name)
        return connect(*given, **named)

    monkeypatch.setattr(sqlite3, "connect", note_thread)
    with Store() as store:
        assert (store.hall_of_fame, threads) == (totals, {"slaptable-writer"})


def test_games_from_before_a_reset_never_count_again(switch_on, folder):
    store = switch_on()
    play_duel(store)
    write_game(store, DOUBLE + slaps(300, 400)).finish()
    store.reset_records()
    play_duel(store, deal=duel("Cy", "Di"))
    assert wins(store) == {"Cy": (1, 1), "Di": (1, 0)}

    store.close()
    (folder / "records.sqlite").unlink()
    (folder / "records.sqlite.gz").unlink()
    store = switch_on()
    drain(store)
    assert wins(store) == {"Cy": (1, 1), "Di": (1, 0)}
    assert known_names(store) == ("Cy", "Di")


def test_a_game_in_play_at_a_reset_still_counts(switch_on):
    store = switch_on()
    journal = write_game(store, DOUBLE)
    drain(store)
    store.reset_records()
    journal.write(*slaps(300, None))
    journal.finish()
    assert wins(switch_on()) == {"Ann": (1, 1), "Bob": (1, 0)}


def test_newer_records_are_untouched_and_games_wait_for_the_update(switch_on, folder, capsys):
    play_duel(switch_on())
    run_sql(folder, "PRAGMA user_version = 2")
    newer = (folder / "records.sqlite").read_bytes()
    store = switch_on()
    play_duel(store)
    assert store.unsaved == "Not saved: the records need a newer slaptable."
    assert main(["records"]) == 1
    assert "is from a newer slaptable" in capsys.readouterr().err
    assert (folder / "records.sqlite").read_bytes() == newer

    run_sql(folder, "PRAGMA user_version = 1")
    assert wins(switch_on())["Ann"] == (2, 2)


def test_newer_records_are_untouched_though_their_spare_agrees(totals, switch_on, folder):
    run_sql(folder, "PRAGMA user_version = 2")
    newer = (folder / "records.sqlite").read_bytes()
    (folder / "records.sqlite.gz").write_bytes(gzip.compress(newer))
    play_duel(switch_on())
    assert (folder / "records.sqlite").read_bytes() == newer


def test_a_newer_list_of_reset_games_is_untouched(switch_on, folder):
    newer = b'{"version": 2, "games": {"since": 7}}'
    (folder / "reset.json").write_bytes(newer)
    store = switch_on()
    store.reset_records()
    drain(store)
    assert store.take_notices()[-1] == "The records could not be reset."
    assert (folder / "reset.json").read_bytes() == newer


def test_a_game_is_counted_later_if_another_program_has_the_records(switch_on, folder):
    store = switch_on()
    drain(store)
    with closing(sqlite3.connect(folder / "records.sqlite")) as browser:
        browser.execute("BEGIN EXCLUSIVE")
        play_duel(store)
        assert store.unsaved == "Not saved: records.sqlite: database is locked."
    assert wins(switch_on())["Ann"] == (1, 1)


def test_the_command_lists_the_records_while_the_table_runs(switch_on, capsys):
    play_duel(switch_on(), 311, None, duel("Zoë", "小明"))
    assert main(["records"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Player  Games  Wins   Fastest      Mean",
        "Zoë         1     1  311.0 ms  311.0 ms",
        "小明        1     0         -         -",
    ]
    assert main(["records", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["players"][0] == {
        "name": "Zoë",
        "games": 1,
        "wins": 1,
        "slaps": 1,
        "fastest_us": 311_000,
        "mean_us": 311_000,
    }


def test_a_name_that_the_terminal_cannot_spell_does_not_stop_the_list(switch_on, monkeypatch):
    play_duel(switch_on(), deal=duel("小明", "Zoë"))
    pipe = io.BytesIO()
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(pipe, "cp1252"))
    assert main(["records"]) == 0
    assert [row.split()[0] for row in pipe.getvalue().splitlines()[1:]] == [b"??", b"Zo\xeb"]


def test_the_command_makes_no_files(folder, capsys):
    shutil.rmtree(folder)
    assert main(["records", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"version": 1, "players": []}
    assert not folder.exists()


def test_the_command_leaves_damaged_records_to_the_table(folder, capsys):
    (folder / "records.sqlite").write_bytes(b"rubbish" * 99)
    assert main(["records"]) == 1
    assert "Start the table" in capsys.readouterr().err
    assert (folder / "records.sqlite").read_bytes() == b"rubbish" * 99


def test_the_command_reads_the_spare_of_damaged_records_and_says_so(totals, folder, capsys):
    path = folder / "records.sqlite"
    path.write_bytes(SPOILERS["a name"](path.read_bytes()))
    assert main(["records"]) == 0
    printed = capsys.readouterr()
    assert ("Ann" in printed.out, "the totals are from its spare" in printed.err) == (True, True)
