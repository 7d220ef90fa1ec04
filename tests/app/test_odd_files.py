"""Files that can be read, but hold what no menu or game would have written."""

import json
import shutil
from random import Random

import pytest

from tests.support.saving import FIRST_RELEASE

ODD = {
    "in between": {
        "rules": {"time_limit_s": 0.5, "floor_ms": 7, "patterns": []},
        "tv_lag_ms": 41,
        "untouched_starts": -5,
        "places": [{"sitter": "human", "handicap_ms": 1}, {"sitter": "custom", "custom_ms": 651}],
    },
    "far out": {
        "version": 0,
        "rules": {"time_limit_s": 2**53},
        "keep_even": True,
        "sound_output": "\0",
        "places": [
            {"sitter": "human", "name": "\0\u202e", "reactions_us": [-1, 10**30], "slap_key": 511},
            {"sitter": "rival", "slap_key": 511},
        ],
    },
    "nobody": {"places": [], "rules": 7, "speed": {}},
}


def look_round_and_play(party):
    """Draw every page that a row of More leads to, and start a game."""
    menu = party.choose("More").menu
    for label in ("Even it up", "House rules", "Screen and keys"):
        party.choose(label)
        assert menu.cursor.page.title != "More"
        menu.cursor.back()
    menu.cursor.back()
    party.choose("Play").wait(3000)


@pytest.mark.parametrize("kind", ODD)
def test_odd_settings_can_be_shown_and_played(open_party, tmp_path, kind):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.json").write_text(json.dumps(ODD[kind]))
    party = open_party()
    lobby = party.menu
    look_round_and_play(party)
    assert party.screen is not lobby


@pytest.mark.parametrize("seed", range(5))
def test_a_changed_digit_in_a_game_with_no_checksums_still_lets_people_play(
    open_party, tmp_path, seed
):
    home, rng = shutil.copytree(FIRST_RELEASE, tmp_path / "home"), Random(seed)
    path = home / "games" / f"{min(home.glob('open/*')).suffix[1:]}.jsonl"
    data = bytearray(path.read_bytes())
    digits = [at for at, byte in enumerate(data) if chr(byte).isdigit()]
    data[rng.choice(digits)] = rng.choice(b"0123456789")
    path.write_bytes(data)
    (home / "settings.json").unlink()
    party = open_party()
    assert party.choose("Resume" if party.store.unfinished else "Play").at_table
    party.wait(4000)
