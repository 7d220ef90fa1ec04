"""Progress, bests and past games: on the screen, in the terminal and on the disk."""

import json
import shutil
from random import Random

import pygame
import pytest

from slaptable.app.cli import main
from slaptable.session.progress.bests import Bests
from slaptable.store.history import index, listing
from slaptable.store.store import Store
from slaptable.table.deal import Seat
from slaptable.ui.screens.watch_replay import WatchReplayScreen
from slaptable.ui.sound.cues import Cue
from tests.support.drain import drain
from tests.support.party import record_calls, unrendered
from tests.support.saving import DOUBLE, FIRST_RELEASE, duel, play_duel, snapshot, write_game


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def listed(capsys):
    assert main(["games", "--json"]) == 0
    return json.loads(capsys.readouterr().out)["games"]


def means_ms(store, key):
    drain(store)
    return [play.overall.mean_us // 1000 for play in store.progress_of(key).plays]


def test_each_game_adds_to_its_peoples_progress(home):
    with Store(home) as store:
        for ms in (500, 450, 470):
            play_duel(store, ms, 600, duel("Ann", Seat(1, "level9")))
    with Store(home) as store:
        assert means_ms(store, "ann") == [500, 450, 470]
        assert store.progress_of("ann").bests == Bests(450_000, None, 9)
        assert set(store.history.progress) == {"ann"}


def test_patterns_and_false_slaps_are_told_apart(party):
    party.deal(red="6C 7D 4C 4S 2D", blue="7H 4H 9S 3S").flip("red", "blue").wait(300)
    party.press("blue slap").wait(600).flip("red").wait(390).press("red slap").wait(1600)
    party.press("menu").until(lambda: not party.at_table).choose("End the game")
    drain(party.store)
    (red,), (blue,) = (party.store.progress_of(key).plays for key in ("red", "blue"))
    assert (red.by_pattern["double"].slaps, red.bad_slaps) == (1, 0)
    assert (blue.by_pattern["double"].fooled, blue.by_pattern["double"].missed) == (1, 1)
    assert blue.bad_slaps == 1


def test_a_best_is_celebrated_when_it_falls_and_only_then(party):
    def news(mean_ms):
        with unrendered():
            party.play_unevenly(Random(1), red=mean_ms)
        drain(party.store)
        return " ".join(party.menu.cursor.page.full_picture.keywords["news"])

    cues = record_calls(party.choose("Play").sounds, "play")
    assert news(500) == "New best for Fox: level 15 (Easy) beaten. Fox plays at level 24."
    party.choose("Rematch")
    assert news(560) == ""
    assert cues.count(Cue.RECORD) == 1
    party.choose("Rematch")
    assert "fastest slap 3" in (told := news(400))
    assert "best mean" in told
    assert cues.count(Cue.RECORD) == 2


def test_deleting_a_file_takes_it_off_the_lists_but_not_out_of_the_progress(home):
    with Store(home) as store:
        path = play_duel(store, 400).path
    kept = path.read_bytes()
    path.unlink()
    with Store(home) as store:
        assert (means_ms(store, "ann"), store.history.latest(9, 0)) == ([400], [])
    path.write_bytes(kept)
    with Store(home) as store:
        assert (means_ms(store, "ann"), len(store.history.latest(9, 0))) == ([400], 1)


def test_a_reset_and_a_forgotten_person_outlast_a_rebuild(home):
    with Store(home) as store:
        play_duel(store, 400, 500)
        store.reset_records()
        play_duel(store, 300, 350)
        store.recognise_people()
        store.people.forget(store.people.get("bob"))
        store.save_choices()
        assert (means_ms(store, "ann"), means_ms(store, "bob")) == ([300], [])
    (home / "history.sqlite").unlink()
    with Store(home) as store:
        assert (means_ms(store, "ann"), means_ms(store, "bob")) == ([300], [])
        assert len(store.history.latest(9, 0)) == 2


def test_a_changed_byte_never_changes_anybodys_progress(home):
    with Store(home) as store:
        for ms in (500, 450):
            play_duel(store, ms, 600)
    whole, rng = (home / "history.sqlite").read_bytes(), Random(0)
    for at in rng.sample([at for at, byte in enumerate(whole) if byte], 60):
        damaged = bytearray(whole)
        damaged[at] ^= 1 << rng.randrange(8)
        (home / "history.sqlite").write_bytes(damaged)
        with Store(home) as store:
            drain(store)
            store.history.latest(9, 0)
            assert means_ms(store, "ann") == [500, 450], at
            assert len(store.history.latest(9, 0)) == 2, at


def test_past_games_are_browsed_a_page_at_a_time_and_watched(open_party, home):
    with Store(home) as store:
        for number in range(10):
            play_duel(store, 300, 320 + number, duel(f"Ann{number}", "Bob"))
    party = open_party(real=True)
    drain(party.store)
    assert next(iter(party.choose("Lessons", "Past games").rows)) == "Ann9 won"
    assert list(party.choose("Older").rows) == ["Ann1 won", "Ann0 won", "Back"]
    assert isinstance(party.choose("Ann0").screen, WatchReplayScreen)
    party.press("red flip", 1000).choose("Back")
    assert party.title == "Past games"

    assert party.choose("Back", "Closest races").rows["Ann0"] == "by 20.0 ms"
    assert party.press("red slap").screen.at_us > 100_000  # two seconds before its card


def test_a_game_whose_file_has_gone_says_so(party):
    play_duel(party.store).path.unlink()
    party.choose("Lessons", "Past games", "Ann won").wait(300)
    assert "has gone" in party.notices.line


def test_no_screen_reads_a_game_file_or_asks_for_more_than_a_page(party, monkeypatch):
    for _ in range(30):
        play_duel(party.store)
    unpacked = []
    monkeypatch.setattr(listing, "read_saved", lambda path: pytest.fail("a file was read"))
    monkeypatch.setattr(
        index, "_unpacked", lambda *a, real=index._unpacked: unpacked.append(1) or real(*a)
    )
    for page in ("Past games", "Closest races"):
        party.choose("Lessons").select(page)
        unpacked.clear()
        party.press("red slap")
        assert 0 < len(unpacked) <= 30
        party.key(pygame.K_ESCAPE).key(pygame.K_ESCAPE)


def test_games_lists_the_first_releases_games_newest_first_and_changes_nothing(home, capsys):
    shutil.copytree(FIRST_RELEASE, home)
    before, games = snapshot(home), listed(capsys)
    assert [game["file"] for game in games] == sorted(map(str, home.glob("games/*")), reverse=True)
    assert games[-1]["players"] == ["Before", "The reset"]
    assert {game["ending"] for game in games} == {"won", "abandoned", "unfinished"}
    assert snapshot(home) == before
    with Store(home) as store:
        drain(store)
    assert listed(capsys) == games


def test_replay_last_passes_over_games_that_were_not_finished(home, capsys):
    with Store(home) as store:
        play_duel(store, 300, 400)
        newest = play_duel(store, 500, 333)
        write_game(store, DOUBLE)
    assert main(["replay", "--last", "--json"]) == 0
    last = capsys.readouterr().out
    assert main(["replay", str(newest.path), "--json"]) == 0
    assert capsys.readouterr().out == last


def test_a_damaged_file_is_named_and_the_rest_are_listed(home, capsys):
    with Store(home) as store:
        play_duel(store, deal=duel("A\x1b[2Jnn", "Bob"))
    (home / "games" / "mine.jsonl").write_text("oops")
    assert main(["games"]) == 0
    out, err = capsys.readouterr()
    assert "mine.jsonl" in err
    assert "Bob" in out
    assert "\x1b" not in out


def test_with_no_games_both_commands_say_so(capsys):
    assert listed(capsys) == []
    assert main(["replay", "--last"]) == 1
    assert "no finished game" in capsys.readouterr().err
    assert main(["replay"]) == main(["replay", "x", "--last"]) == 2
