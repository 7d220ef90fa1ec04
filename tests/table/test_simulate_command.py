import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from slaptable.app.cli import main
from slaptable.app.commands.arguments import parse_seats
from slaptable.table import match
from slaptable.table.deal import Seat


@pytest.fixture
def run(capsys):
    def run(options):
        assert main(["simulate", "--seed", "1", "--cores", "1", *options.split()]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out) if "--json" in options else out

    return run


def test_the_same_seed_gives_the_same_figures_on_any_number_of_cores(run):
    options = "--seats rival,250-500,easy --games 30 --json"
    figures = run(options)
    assert sum(figures["wins"]) == figures["games"] == 30
    assert run(f"{options} --cores 3") == figures
    assert run(f"{options} --seed 2")["slaps_won"] != figures["slaps_won"]


def test_the_text_gives_the_same_figures(run):
    options = "--seats empty,expert,empty,easy --games 20"
    figures, text = run(f"{options} --json"), run(options)
    blue = next(line for line in text.splitlines() if line.startswith("Blue"))
    wins, slaps = figures["wins"][0], figures["slaps_won"][0]
    assert " ".join(blue.split()).startswith(f"Blue expert 0 ms {wins} {wins / 20:.1%} {slaps} ")
    assert f"{figures['mean_flips']:.0f} flips, {figures['mean_minutes']:.1f} minutes" in text
    assert f"Flips per pattern: {figures['flips_per_pattern']:.1f}" in text


def test_family_is_slow_and_even_unless_told_otherwise(run):
    options = "--seats 300,500 --games 1 --json"
    family = run(f"{options} --rules Family")
    assert (family["speed"], family["handicaps_ms"]) == ("slow", [200, 0])
    plain = run(f"{options} --rules family --no-even --speed fast")
    assert (plain["speed"], plain["handicaps_ms"]) == ("fast", [0, 0])
    assert run(f"{options} --even")["handicaps_ms"] == [200, 0]


def test_a_game_that_never_ends_is_stopped_and_reported(run, monkeypatch):
    # Every race is a dead heat, and goes to whoever is losing.
    monkeypatch.setattr(match, "ENDLESS_US", match.ENDLESS_US // 12)
    options = "--seats 400,400,400,400 --rules extended --games 2"
    figures = run(f"{options} --json")
    assert (figures["unfinished"], figures["wins"], figures["mean_flips"]) == (2, [0] * 4, None)
    assert "Stopped with no winner after 12 hours of play: 2" in run(options)


@pytest.mark.parametrize(
    "text", ["human,empty,250-500", " Human , EMPTY,250 – 500 ms,", "human empty 250-500ms empty"]
)
def test_seats_are_read_as_people_type_them(text):
    assert parse_seats(text, people=True) == (Seat(0, "human"), Seat(2, "250-500"))


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--seats", "", "at least 2 seats"),
        ("--seats", "easy,empty", "at least 2 seats"),
        ("--seats", "easy,easy,easy,easy,easy", "4 places, not 5"),
        ("--seats", "easy,,easy", "'' is not a seat"),
        ("--seats", "easy,hard", "'hard' is not a seat; choose from beginner, easy"),
        ("--seats", "easy,human", "no human can play here"),
        ("--seats", "easy,500-250", "from low to high"),
        ("--seats", "easy,60001", "no higher than 60000 ms"),
        ("--rules", "house", "'classic', 'five'"),
        ("--games", "0", "not in the range"),
        ("--cores", "0", "not in the range"),
    ],
)
def test_a_bad_option_is_one_line_that_names_it(option, value, words, capsys):
    assert main(["simulate", option, value]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert option in line
    assert words in line


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_every_worker_quietly():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "slaptable.app", "simulate", "--games=9999999", "--cores=2"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        # A test run in the background would hand down its own deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        os.close(terminal)
        shown = b""
        while b" 20/9999999" not in shown:
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        # The terminal closes only when the last worker has gone.
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        assert (process.stdout.read(), process.wait()) == (b"", 130)
    os.close(screen)
    assert b"Traceback" not in shown
    assert b"Warning" not in shown
