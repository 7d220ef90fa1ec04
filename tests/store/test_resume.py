import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable.store.games.open_games import MAX_UNFINISHED
from slaptable.store.games.repair import with_checksum
from slaptable.store.store import Store
from slaptable.table.deal import Seat
from slaptable.table.files.game_file import (
    Abandoned,
    Handover,
    encode_header,
    encode_line,
    read_game,
)
from tests.support.drain import drain
from tests.support.saving import DOUBLE, duel, play_duel, slaps, wins, write_game


@pytest.fixture
def saved_game(folder):
    """The file of a game that was switched off with a double on the pile."""
    with Store() as store:
        return write_game(store, DOUBLE).path


def test_a_game_goes_on_in_the_same_file_with_everyone_in_the_same_place(switch_on):
    deal = duel(Seat(1, name="Ann", handicap_ms=50), Seat(3, "expert"))
    path = write_game(switch_on(), DOUBLE, deal).path

    store = switch_on()
    assert (store.unfinished.deal, store.unfinished.lines) == (deal, DOUBLE)
    journal = store.resume()
    assert store.unfinished is None
    journal.write(*slaps(300, None))
    journal.finish()

    store = switch_on()
    assert store.unfinished is None
    assert wins(store) == {"Ann": (1, 1)}
    assert read_game(path).lines == DOUBLE + slaps(300, None)


@pytest.mark.parametrize("zeros", [b"", b"\0" * 4096], ids=["torn", "zero-filled"])
def test_a_file_cut_at_any_byte_keeps_every_whole_line(switch_on, saved_game, zeros):
    whole = saved_game.read_bytes()
    for cut in range(len(with_checksum(encode_line(DOUBLE[-1]))) + 2):
        saved_game.write_bytes(whole[: len(whole) - cut] + zeros)
        kept = DOUBLE if cut <= 1 else DOUBLE[:-1]  # a line needs no newline to be whole
        store = switch_on()
        assert (store.unfinished.lines, store.take_notices()) == (kept, [])
        store.resume().write(*slaps(300, None))
        drain(store)
        assert read_game(saved_game).lines == kept + slaps(300, None)
        store.close()


def test_lines_beyond_a_hole_are_kept_in_a_copy(switch_on, saved_game):
    third = with_checksum(encode_line(DOUBLE[2]))
    holed = saved_game.read_bytes().replace(third, b"\0" * len(third))
    saved_game.write_bytes(holed)
    store = switch_on()
    assert store.unfinished.lines == DOUBLE[:2]
    assert store.take_notices() == ["The end of a saved game is damaged, and left out."]
    assert saved_game.with_suffix(".jsonl.damaged").read_bytes() == holed


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:40],
        lambda data: data.replace(b"flip", b'fl"ip', 1),
        lambda data: data.replace(b"9H", b"9C"),
        lambda data: data.replace(b"2000000", b"2000001"),
    ],
    ids=["empty", "half a header", "a bad line", "a card twice", "a digit"],
)
def test_a_damaged_game_is_set_aside_and_said_so_once(switch_on, saved_game, spoil):
    damaged = spoil(saved_game.read_bytes())
    saved_game.write_bytes(damaged)
    store = switch_on()
    assert store.unfinished is None
    assert store.take_notices() == ["A saved game is damaged, and cannot be resumed or counted."]
    assert saved_game.with_suffix(".jsonl.damaged").read_bytes() == damaged
    assert switch_on().take_notices() == []


def test_a_game_that_has_been_through_notepad_is_not_damaged(switch_on, saved_game):
    saved_game.write_bytes(codecs.BOM_UTF8 + saved_game.read_bytes().replace(b"\n", b" \r\n\r\n"))
    store = switch_on()
    assert (store.unfinished.lines, store.take_notices()) == (DOUBLE, [])


def test_a_game_on_offer_has_only_players_that_can_be_cast(switch_on, saved_game):
    data = encode_header(duel()).replace(b"human", b"wizard") + b"".join(map(encode_line, DOUBLE))
    saved_game.write_bytes(data + encode_line(Handover(3_000_000, 0, "wizard")))
    game = switch_on().unfinished
    assert ({seat.player for seat in game.deal.seats}, game.lines) == ({"human"}, DOUBLE)


def test_a_game_from_a_newer_release_is_left_untouched(switch_on, saved_game):
    newer = saved_game.read_bytes().replace(b'"slaptable": 1', b'"slaptable": 3') + b"torn"
    saved_game.write_bytes(newer)
    store = switch_on()
    assert store.unfinished is None
    assert "A newer slaptable wrote a saved game" in store.take_notices()[0]
    assert saved_game.read_bytes() == newer


def test_a_game_whose_file_was_deleted_is_forgotten(switch_on, saved_game):
    saved_game.unlink()
    store = switch_on()
    assert (store.unfinished, store.take_notices()) == (None, [])


def test_a_file_deleted_in_mid_game_is_written_again_whole(switch_on, saved_game):
    store = switch_on()
    journal = store.resume()
    saved_game.unlink()
    journal.write(*slaps(300, None))
    drain(store)
    assert read_game(saved_game).lines == DOUBLE + slaps(300, None)


def test_a_game_won_just_before_the_cut_is_counted_and_not_offered(switch_on):
    write_game(switch_on(), DOUBLE + slaps(300, 400))
    for _ in range(2):
        store = switch_on()
        assert store.unfinished is None
        assert wins(store) == {"Ann": (1, 1), "Bob": (1, 0)}


def test_a_discarded_game_keeps_its_file_and_is_not_offered_again(switch_on, saved_game):
    switch_on().discard()
    assert switch_on().unfinished is None
    assert read_game(saved_game).lines == [*DOUBLE, Abandoned(DOUBLE[-1].at_us)]


def test_an_unfinished_game_outlasts_another_played_meanwhile(switch_on, saved_game):
    play_duel(switch_on())
    assert switch_on().unfinished.lines == DOUBLE


def test_unfinished_games_are_offered_latest_first_and_the_oldest_only_kept(switch_on, folder):
    store = switch_on()
    names = [f"Player {number}" for number in range(12)]
    for name in names:
        store.start_game(duel(name))
    offered = []
    while (store := switch_on()).unfinished:
        offered.append(store.unfinished.deal.seats[0].name)
        store.discard()
    assert offered == names[::-1][:MAX_UNFINISHED]
    assert len(list(folder.glob("games/*.jsonl"))) == len(names)


def test_start_up_neither_lists_nor_reads_finished_games(switch_on, folder, monkeypatch):
    play_duel(switch_on()).path.write_bytes(b"would be set aside if it were read")
    listed = []
    monkeypatch.setattr("slaptable.store.games.folder.GameFolder.paths", listed.append)
    store = switch_on()
    assert (listed, store.take_notices(), len(store.hall_of_fame)) == ([], [], 2)


@settings(max_examples=60)
@given(at=st.integers(0, 600), gone=st.integers(0, 60), junk=st.binary(max_size=4))
def test_a_mangled_game_is_resumed_or_kept_but_never_a_crash(tmp_path_factory, at, gone, junk):
    folder = tmp_path_factory.mktemp("mangled")
    with Store(folder) as store:
        path = write_game(store, DOUBLE).path
    data = path.read_bytes()
    mangled = data[:at] + junk + data[at + gone :]
    path.write_bytes(mangled)
    with Store(folder) as store:
        if store.unfinished:
            assert read_game(path) == store.unfinished
        else:
            assert store.take_notices()
            assert [kept.read_bytes() for kept in folder.glob("games/*")] == [mangled]
