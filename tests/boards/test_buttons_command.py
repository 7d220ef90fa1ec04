import io
import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from slaptable.app.cli import main
from slaptable.boards import chip, edge_file
from slaptable.errors import SlaptableError
from slaptable.store import paths
from slaptable.wiring.model import PI_WIRING
from slaptable.wiring.signals import Edge

HEADER = "at_us,pin,level\n"
RACE = HEADER + "1000,23,0\n1020,23,1\n4000,23,0\n1150,22,0\n900000,4,0\n"
HEARD = [
    {"ready": True},
    {"at_us": 1000, "seat": 1, "button": "slap"},
    {"at_us": 1150, "seat": 0, "button": "slap"},
    {"at_us": 900000, "seat": None, "button": "menu"},
]


@pytest.fixture
def play(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "edges.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["buttons", "--edges", str(path), *options])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "content",
    [
        RACE,
        "\ufeff" + RACE.replace("\n", "\r\n"),
        RACE.upper().replace(",", " ; "),
        RACE.replace(",", "\t"),
        RACE.replace("level", "level,note").replace("1020,23,1", "1020,23,1,bounce"),
        ",,\n" + RACE.replace("\n", ",\n\n"),
        RACE.replace("1000,", '"1000.0",').rstrip(),
        "\n".join(",".join(reversed(row.split(","))) for row in RACE.split()),
    ],
)
def test_an_edge_file_plays_in_stamp_order_however_it_was_saved(play, content):
    status, out, _ = play(content, "--json")
    assert (status, list(map(json.loads, out.splitlines()))) == (0, HEARD)


def test_in_words_a_race_shows_its_margin_and_each_switch_its_bounce(play):
    _, out, err = play(RACE)
    assert "0.001150 s  Red's slap button, 0.150 ms after Blue's slap button" in out
    assert "Blue's slap button: 1 press, bounce up to 3000 us" in err


@pytest.mark.parametrize(
    "rows",
    [
        "1000,22,0 10000,22,1 22000,22,0 330000,22,1",
        "1000,22,0 260000,22,1 284000,22,0 288000,22,1",
        "1000,22,0 2800000,22,1 2807000,22,0 2823000,22,1",
        "1000,22,0 3000,23,0 4000,23,1 81000,22,1",
    ],
    ids=["dropout", "rebound", "lifted hand", "jolt"],
)
def test_a_real_switchs_flaws_leave_one_press(play, rows):
    _, out, _ = play(HEADER + rows.replace(" ", "\n"), "--json")
    assert list(map(json.loads, out.splitlines()[1:])) == [
        {"at_us": 1000, "seat": 0, "button": "slap"}
    ]


def test_in_words_a_worn_switch_is_named(play):
    _, _, err = play(HEADER + "0,22,0\n9000,22,1\n21000,22,0\n90000,22,1\n114000,22,0\n")
    assert "dropouts 2 of up to 24000 us. It is worn" in err


def test_hours_of_silence_cost_nothing(play):
    _, out, _ = play(HEADER + f"0,22,0\n9000,22,1\n{10**17},22,0\n", "--json")
    assert [json.loads(line).get("at_us") for line in out.splitlines()] == [None, 0, 10**17]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: the header must be at_us,pin,level"),
        ("1000,22,0\n", "line 1: the header"),
        (HEADER + "1000,22\n", "line 2: the header has 3 columns, but this row has 2"),
        (HEADER + "1,000,22,0\n", "line 2: the header has 3 columns, but this row has 4"),
        (HEADER + "\n1e+03,22,0\n", "line 3: at_us must be a whole number"),
        (HEADER + "-5,22,0\n", "line 2: at_us must be a whole number"),
        (HEADER + "1.000,22,0\n", "line 2: at_us must be a whole number"),
        (HEADER + "1000,22,2\n", "line 2: level must be 0 or 1"),
        (HEADER + "1000,19,0\n", "line 2: no button is on pin 19"),
        (HEADER + "1000,22,0\n999,22,1\n", "line 3: time goes backwards on pin 22"),
        (HEADER + '"' + "9" * 200_000, "line 2: not CSV"),
        (HEADER.encode() + b"1,22,0\n\xff\xfe", "line 3: this is not UTF-8"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_damaged_file_is_refused_by_line_before_anything_is_printed(play, content, message):
    status, out, err = play(content, "--json")
    assert (status, out) == (1, "")
    assert message in err


def test_a_file_past_the_limit_is_refused(play):
    assert "limit of 8 MiB" in play(b"\n" * (edge_file.MAX_BYTES + 1))[2]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.one_of(st.binary(), st.text('0123,;"\n\r .-\0').map(lambda t: (HEADER + t).encode())))
def test_any_file_is_read_or_refused(tmp_path, content):
    (path := tmp_path / "fuzz.csv").write_bytes(content)
    with suppress(SlaptableError):
        assert all(edge.level in (0, 1) for edge in edge_file.read_edges(path, PI_WIRING))


def test_a_recording_leaves_out_the_letting_go_of_a_button_held_from_the_start():
    file = io.StringIO()
    writer = edge_file.EdgeWriter(file, {22: 0, 23: 1}, pressed_level=0)
    writer.write([Edge(10, 22, 1), Edge(20, 23, 0), Edge(500, 22, 0), Edge(900, 22, 1)])
    writer.write([Edge(40_000, 22, 0), Edge(44_000, 22, 1)])
    writer.write([Edge(95_000, 22, 0), Edge(95_020, 22, 1)])
    assert file.getvalue() == HEADER + "20,23,0\n95000,22,0\n95020,22,1\n"


def test_a_recording_never_overwrites(tmp_path, capsys):
    (path := tmp_path / "party.csv").write_text(RACE)
    assert main(["buttons", "--board", "mock", "--record", str(path)]) == 1
    assert "already exists" in capsys.readouterr().err
    assert path.read_text() == RACE


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--board gpiod", "no Raspberry Pi GPIO chip"),
        ("--board gpiozero", "no Raspberry Pi GPIO chip"),
        ("--board wiringpi", "'wiringpi' is not one of"),
        ("--pin-factory pigpio", "Unknown pin factory 'pigpio'"),
        ("--board mock --port COM3", "--port is for --board pico"),
        ("--board mock --loopback", "races a Pi's own pins"),
        ("--edges a.csv --loopback", "only one of"),
    ],
)
def test_what_cannot_be_opened_is_an_error_never_mock_pins(
    options, message, monkeypatch, tmp_path, capsys
):
    monkeypatch.setattr(chip, "DEVICES", tmp_path)
    assert main(["buttons", "--json", *options.split()]) != 0
    out, err = capsys.readouterr()
    assert out == ""
    assert message in err


def test_beside_the_service_it_says_how_to_stop_it_but_still_plays_files(play, monkeypatch, capsys):
    monkeypatch.setattr(paths, "service_is_running", lambda: True)
    assert main(["buttons", "--board", "gpiozero"]) == 1
    assert "sudo systemctl stop slaptable" in capsys.readouterr().err
    assert play(RACE, "--board", "gpiod")[0] == 0
