import errno
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

import slaptable.app
from slaptable.app.cli import main
from slaptable.table.files.game_file import encode_header, encode_line, read_game
from tests.support.table import A_GAME, Table


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_text(A_GAME)
    return path


def test_json_gives_the_state_the_scorecard_and_every_verdict(game, capsys):
    assert main(["replay", str(game), "--json"]) == 0
    clean = {"out": False, "cards_burned": 0, "challenges_won": 0}
    assert json.loads(capsys.readouterr().out) == {
        "winner": None,
        "turn": 1,
        "flips": 2,
        "piles": 1,
        "pile": [],
        "burned": [],
        "seats": [
            clean | {"stack": ["4D"], "slaps_won": 0, "fastest_us": 323950, "mean_us": 323950},
            clean
            | {
                "stack": ["KS", "9C", "9H"],
                "slaps_won": 1,
                "fastest_us": 311207,
                "mean_us": 311207,
            },
        ],
        "slaps": [
            {"at_us": 2491207, "seat": 1, "verdict": "won"},
            {"at_us": 2503950, "seat": 0, "verdict": "late", "behind_us": 12743},
        ],
    }


def test_the_text_tells_the_story_and_the_scorecard(game, capsys):
    table = Table(red="9C 4D JC 2C", blue="9H KS", handicaps={"blue": 50}).flip("red")
    table.slap("red", after_ms=90).flip("blue").slap("blue", after_ms=420)
    table.slap("red", after_ms=440).settle().flip("red").slap("blue", after_ms=300)
    game.write_bytes(encode_header(table.deal) + b"".join(map(encode_line, table.inputs)))
    assert main(["replay", str(game)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "  0:00.270  Red   early: 90.000 ms is under the 120 ms floor",
        "  0:00.270  Red   burns 1 card",
        "  0:00.870  Blue  lost on handicap by 30.000 ms, in 420.000 ms (+50 ms handicap)",
        "  0:00.890  Red   won the double in 440.000 ms",
        "  0:00.890  Red   takes 3 cards",
        "  0:05.370  Blue  false: no pattern",
        "  0:05.370  Blue  burns 1 card",
        "  0:06.370  Red   takes 2 cards by a challenge",
        "",
        "Red won at 0:06.370. Flips: 3. Piles: 2.",
        "",
        "Seat  Cards  Slaps won     Fastest        Mean  Burned  Challenges won",
        "Red       6          1  440.000 ms  440.000 ms       1               1",
        "Blue      0          0  420.000 ms  420.000 ms       1               0",
    ]


def test_a_torn_last_line_is_left_out_with_a_note(game, capsys):
    game.write_text(A_GAME[:-9])
    assert main(["replay", str(game), "--json"]) == 0
    out, err = capsys.readouterr()
    assert len(json.loads(out)["slaps"]) == 1
    assert "line 7: the last line was cut short" in err


def test_so_is_a_misspelt_input(game, capsys):
    game.write_text(A_GAME.replace('"slap"', '"slpa"'))
    assert main(["replay", str(game), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["slaps"] == []
    assert "line 6: not a flip, shown or slap, so it is left out (2 such in all)" in err


def test_wide_letters_and_accents_line_up(game, capsys):
    game.write_text(A_GAME.replace("Red", "小明").replace("Blue", "Zoe\u0308"), "utf-8")
    assert main(["replay", str(game)]) == 0
    out = capsys.readouterr().out
    for line in ("Zoe\u0308   won the", "小明  late by", "Seat  Cards", "小明      1 "):
        assert line in out


def test_a_name_cannot_command_the_terminal(game, capsys):
    game.write_text(A_GAME.replace("Red", r"\u001b]0;x\u0007\n\u009b\u202e"))
    assert main(["replay", str(game)]) == 0
    assert "?]0;x????  late by" in capsys.readouterr().out


def test_a_name_that_the_output_cannot_spell_is_no_error(game):
    game.write_text(A_GAME.replace("Red", "小明"), "utf-8")
    command = [sys.executable, "-m", "slaptable.app", "replay", str(game)]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert b"??  late by" in subprocess.check_output(command, env=env)


@pytest.mark.parametrize("name", ["missing.jsonl", "."])
def test_a_file_that_cannot_be_read_says_where_to_look(tmp_path, name, capsys):
    assert main(["replay", str(tmp_path / name)]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 2)
    assert err.startswith("slaptable: cannot read ")
    assert "slaptable doctor" in err


def test_output_to_a_full_disk_is_a_message(game, capsys):
    with mock.patch("click.echo", side_effect=OSError(errno.ENOSPC, "No space")):
        assert main(["replay", str(game)]) == 1
    assert capsys.readouterr().err == "slaptable: Cannot read or write: No space.\n"


def test_watch_hands_the_game_to_the_screen(game, monkeypatch):
    watched = []
    screen = SimpleNamespace(watch=watched.append)
    monkeypatch.setattr(slaptable.app, "launch", screen, raising=False)
    assert main(["replay", str(game), "--watch"]) == 0
    assert watched == [read_game(game)]
    assert main(["replay", str(game), "--watch", "--json"]) == 2


def test_the_example_in_the_manual_prints_what_the_manual_says(game, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "game-file.md").read_text("utf-8")
    example, printed = re.findall(r"```\w+\n(.*?)```", manual, re.DOTALL)
    game.write_text(example)
    assert main(["replay", str(game)]) == 0
    assert capsys.readouterr().out == printed
