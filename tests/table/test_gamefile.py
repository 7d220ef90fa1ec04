import json
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable.app.commands.replay_report import as_data, as_text
from slaptable.errors import SlaptableError
from slaptable.table.deal import Seat, Speed
from slaptable.table.files.game_file import (
    MAX_BYTES,
    Abandoned,
    Handover,
    NewerFormatError,
    Reached,
    Stopped,
    encode_header,
    encode_line,
    parse_game,
    read_game,
)
from slaptable.table.files.replay import replay
from tests.support.table import A_GAME, Table

HEADER, *INPUTS = map(json.loads, A_GAME.splitlines())
RED, BLUE = HEADER["seats"]
CLEAN = A_GAME.encode()


def written(*lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def result(data):
    return as_data(replay(parse_game(data, "game")))


def complaint(data):
    with pytest.raises(SlaptableError) as caught:
        parse_game(data, "game")
    message = str(caught.value)
    assert message.isprintable()
    assert len(message) < 300
    return message


def test_what_is_written_reads_back():
    deal = Table(
        blue="9C JO", yellow="JO", burned="2C 3C", players={"blue": "250-500"}, speed=Speed.FAST
    ).deal
    lines = [Stopped(5), Reached(5), Handover(5, 1, "rival"), Abandoned(9)]
    saved = parse_game(encode_header(deal) + b"".join(map(encode_line, lines)), "game")
    assert saved == (deal, lines, None, (), 1)
    assert saved.abandoned


def test_only_the_version_and_the_stacks_are_required():
    seats = [{"stack": RED["stack"]}, {"stack": BLUE["stack"]}]
    assert result(written({"slaptable": 1, "seats": seats}, *INPUTS)) == result(CLEAN)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.replace(b"\n", b"\r\n"),
        b"\n" + CLEAN.replace(b"\n", b"\n \n"),
        CLEAN.rstrip(),
        CLEAN.lower(),
        CLEAN.replace(b"double", b"DOUBLE").replace(b"flip", b"FLIP "),
        CLEAN.replace(b"Red", "Zoë".encode("latin-1")),
    ],
    ids=["BOM", "CRLF", "blank lines", "no last newline", "lower", "upper", "Latin-1 name"],
)
def test_a_file_as_people_save_it_gives_the_same_result(data):
    assert result(data) == result(CLEAN)
    assert parse_game(data, "game").torn_line is None


def test_another_programs_keys_and_lines_change_nothing():
    seats = [
        RED | {"name": None, "place": "north", "player": {"kind": "cpu"}},
        BLUE | {"place": 0, "player": "grandmaster", "colour": [0, 0, 255]},
    ]
    header = HEADER | {"seats": seats, "speed": 1.5, "seed": 7}
    theirs = [
        {"input": "pause", "at_us": 9e9, "seat": "all"},
        {"input": "note"},
        {"input": None},
        {"input": "handover", "at_us": 9_000_000_000, "seat": 0, "to": "cpu"},
        {"input": "abandoned", "at_us": "later"},
    ]
    inputs = [{"seat": "screen"} | line | {"player": 3} for line in INPUTS]
    data = written(header, *theirs, *inputs)
    assert result(data) == result(CLEAN)
    assert parse_game(data, "game").deal.seats == (Seat(0), Seat(1, name="Blue"))


def test_a_time_limit_need_not_be_whole_seconds():
    assert result(written(HEADER | {"rules": {"time_limit_s": 2.4}}, *INPUTS))["winner"] == 1
    assert result(written(HEADER | {"rules": {"time_limit_s": 2.5}}, *INPUTS))["winner"] is None


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"slaptable": "one"}, "`slaptable` must be a whole number, 1 or more"),
        ({"seats": [RED]}, "`seats` must be a list of 2 to 4"),
        ({"seats": [RED, {}]}, "`seats[1]` has no `stack`"),
        ({"seats": [RED, {"stack": []}]}, "`seats[1].stack` must be a list of 1 or more"),
        ({"seats": [RED, {"stack": [9]}]}, "`seats[1].stack[0]` must be text in quotes"),
        ({"seats": [RED, {"stack": ["10H"]}]}, "'10H' is not a card"),
        ({"seats": [RED, BLUE | {"handicap_ms": 1501}]}, "a whole number from 0 to 1500"),
        ({"burned": ["9c"]}, "9C is there 2 times, and a deck has only 1"),
        ({"burned": ["JO"] * 3}, "JO is there 3 times, and a deck has only 2"),
        ({"burned": "2C"}, "`burned` must be a list"),
        ({"first": 2}, "`first` must be the number of a seat, from 0 to 1"),
        ({"rules": "classic"}, "`rules` must be keys and values"),
        ({"rules": {"burn": 4}}, "`rules.burn` must be a whole number from 0 to 3"),
        ({"rules": {"floor_ms": 251}}, "from 0 to 250"),
        ({"rules": {"dead_heat_us": 20_001}}, "from 0 to 20000"),
        ({"rules": {"time_limit_s": -1}}, "`rules.time_limit_s` must be a number, 0 or more"),
        ({"rules": {"sit_out": "yes"}}, "`rules.sit_out` must be true or false"),
        ({"rules": {"burns": 1}}, "`rules` has an unknown key, 'burns'; its keys are patterns, "),
        ({"rules": {"\x1b[2J` - at `$.x`" * 99: 1}}, "`rules` has an unknown key"),
        ({"rules": {"patterns": ["triple"]}}, "'triple' is not a pattern; choose from double, "),
    ],
)
def test_a_bad_header_is_refused_in_plain_words(change, words):
    message = complaint(written(HEADER | change, *INPUTS))
    assert message.startswith("game, line 1: ")
    assert words in message


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b'{"at_us": 5, "input": "shown"}', "the stamp falls from 2503950 to 5"),
        (b'{"input": "flip", "seat": 0}', "`at_us` must be a whole number of microseconds"),
        (b'{"at_us": 3000000.5, "input": "shown"}', "`at_us` must be a whole number"),
        (b'{"at_us": 99999999999999999999999, "input": "shown"}', "`at_us` must be a whole"),
        (b'{"at_us": 3000000, "input": "slap"}', "`seat` must be the number of a seat"),
        (b'{"at_us": 3000000, "input": "slap", "seat": -1}', "from 0 to 1"),
        (b'{"at_us": 3000000, "input": "slap", "seat": true}', "from 0 to 1"),
        (b'{"at_us": 3000000, "seat": 0}', "it has no `input`"),
        (b"[1, 2]", "it must be keys and values"),
        (b'{"at_us": 3000000, "inp', "it is damaged or not JSON"),
        (b'{"input": ' + b"[" * 100_000, "it is damaged or not JSON"),
        (b"x" * 2_000_000, "the limit for a line"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_so_is_a_bad_line(line, words):
    message = complaint(CLEAN + line + b"\n")
    assert message.startswith("game, line 8: ")
    assert words in message


def test_a_game_cut_off_at_any_byte_is_read_as_far_as_it_goes():
    whole = parse_game(CLEAN, "game").lines
    for size in range(CLEAN.index(b"\n"), len(CLEAN)):
        data = CLEAN[:size]
        saved = parse_game(data, "game")
        assert saved.lines == whole[: data.count(b"}") - CLEAN.splitlines()[0].count(b"}")]
        assert saved.torn_line == (None if data.endswith((b"}", b"\n")) else data.count(b"\n") + 1)


def test_a_file_with_no_whole_header_is_refused():
    assert "game is empty" in complaint(b" \n")
    assert "line 1: it is damaged" in complaint(CLEAN[:40])
    assert "line 1: it has no `slaptable`" in complaint(written(*INPUTS))
    assert "UTF-8" in complaint(A_GAME.encode("utf-16"))


def test_a_later_format_asks_for_an_update():
    with pytest.raises(NewerFormatError, match=r"format 3.*update slaptable"):
        parse_game(written({"slaptable": 3, "seats": "changed"}), "game")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "huge.jsonl").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(SlaptableError, match="over 32 MiB"):
        read_game(path)


def test_memory_grows_no_faster_than_the_file():
    def peak_bytes_a_line(count):
        slaps = ({"at_us": n, "input": "slap", "seat": n % 2} for n in range(count))
        data = written(HEADER, *slaps)
        tracemalloc.start()
        try:
            assert len(result(data)["slaps"]) == count
            return tracemalloc.get_traced_memory()[1] / count
        finally:
            tracemalloc.stop()

    assert peak_bytes_a_line(10_000) < 1.3 * peak_bytes_a_line(1000)


def replays_or_is_refused(data):
    with suppress(SlaptableError):
        saved = parse_game(data, "game")
        judged = replay(saved)
        json.dumps(as_data(judged))
        assert all(map(str.isprintable, as_text(saved)))
        return
    complaint(data)


@settings(max_examples=300)
@given(st.integers(0, len(CLEAN)), st.integers(0, 10), st.binary(max_size=10))
def test_no_damage_to_the_bytes_causes_a_crash(start, length, noise):
    replays_or_is_refused(CLEAN[:start] + noise + CLEAN[start + length :])


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
KEYS = "slaptable first burned rules speed seats name place player handicap_ms stack patterns burn"
KEYS += " time_limit_s floor_ms dead_heat_us at_us input seat"


@settings(max_examples=500)
@given(st.integers(0, 5), st.sampled_from(KEYS.split()) | st.text(), ANY_JSON)
def test_nor_does_any_value_under_any_key(where, key, value):
    header, *inputs = map(json.loads, A_GAME.splitlines())
    [header, header["rules"], header["seats"][1], *inputs[-3:]][where][key] = value
    replays_or_is_refused(written(header, *inputs))
