"""A level for everybody, found in one game."""

import json
import os
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from slaptable.app.cli import main
from slaptable.store.store import Store
from slaptable.table.players.ladder import even_level
from slaptable.table.players.levels import LADDER, LANDMARKS, LEVELS, Band, Level, parse_level
from slaptable.table.scorecard import Scorecard
from slaptable.table.setup import set_up
from tests.support.drain import drain
from tests.support.party import unrendered
from tests.support.table import seats_of, simulate

THOROUGH = bool(os.environ.get("SLAPTABLE_GAMES"))
GAMES = int(os.environ.get("SLAPTABLE_GAMES", 60))
PLAYERS_MS = range(300, 1501, 20) if THOROUGH else (300, 345, 580, 930, 1500)


def band_of(mean_ms):
    return Band(round(mean_ms * 5 / 6), round(mean_ms * 7 / 6))


def level_for(mean_ms):
    low, high = band_of(mean_ms)
    return even_level(range(1000 * low, 1000 * high, 1000), [])


def test_the_landmarks_are_as_they_always_were():
    assert {name: LADDER[number] for name, number in LANDMARKS.items()} == LEVELS
    assert parse_level("easy") == parse_level("level15") == Level(Band(600, 900), 0.2, 0.05)


def test_each_level_is_a_little_quicker_than_the_last():
    for slower, quicker in pairwise(LADDER.values()):
        assert 1.04 < slower.reaction.middle_ms / quicker.reaction.middle_ms < 1.07


@pytest.mark.parametrize("mean_ms", PLAYERS_MS)
def test_everybody_has_a_level_that_they_beat_30_to_70_times_in_100(mean_ms):
    level = level_for(mean_ms)
    share = simulate(f"{band_of(mean_ms)} level{level}", games=GAMES).wins[0] / GAMES
    print(f"{mean_ms} ms: level {level}, {share:.0%}")
    assert 0.3 <= share <= 0.7


@pytest.mark.parametrize("slaps_when_beaten", [True, False])
@pytest.mark.parametrize("mean_ms", [300, 580, 800, 1100])
def test_one_game_against_easy_finds_the_level(mean_ms, slaps_when_beaten):
    errors = []
    for seed in range(GAMES // 4):
        match = set_up("classic", seats_of(f"{band_of(mean_ms)} easy")).unattended_match(
            Random(seed)
        )
        scorecard = Scorecard(set_up("classic", seats_of("easy easy")).deal(Random(0)))
        match.listeners.append(scorecard.on_event)
        match.play_out()
        slapped, missed = [], []
        for race in scorecard.races:
            own = [slap.reaction_us for slap in race.slaps if slap.seat == 0]
            if own and (slaps_when_beaten or race.slaps[0].seat == 0):
                slapped += own
            else:
                missed.append(race.at_us - race.shown_us)
        errors.append(abs(even_level(slapped, missed) - level_for(mean_ms)))
    print(f"{mean_ms} ms, {slaps_when_beaten=}: {fmean(errors):.1f} levels out")
    assert fmean(errors) <= 1


@pytest.mark.parametrize("typed", ["level12", "Level 12", "LEVEL-012"])
def test_a_level_is_typed_as_a_seat(typed, capsys):
    assert main(["simulate", "--seats", f"easy,{typed}", "--games", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["seats"] == ["easy", "level12"]


@pytest.mark.parametrize("typed", ["level0", "level41", "level"])
def test_a_level_off_the_ladder_is_refused_with_its_range(typed, capsys):
    assert main(["simulate", "--seats", f"easy,{typed}"]) == 2
    assert "level1 to level40" in capsys.readouterr().err


@pytest.mark.parametrize(("custom_ms", "level"), [(200, 40), (400, 28), (750, 15), (2000, 1)])
def test_a_saved_custom_computer_becomes_the_nearest_level(tmp_path, custom_ms, level):
    places = [{"sitter": "human"}, {}, {"sitter": "Custom", "custom_ms": custom_ms}, {}]
    (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "places": places}))
    with Store(tmp_path) as store:
        assert (store.settings.places[2].sitter, store.settings.places[2].level) == ("level", level)
        assert store.take_notices() == []


def test_a_win_offers_the_next_step_and_the_table_remembers_it(open_party):
    party = open_party()
    with unrendered():
        party.choose("Play").play_unevenly(Random(1), red=580)
    assert party.store.people.known[0].level == 21
    assert party.menu.cursor.item.label == "On to level 21"
    assert party.wait(2600).press("red slap").game.seats[1].player == "level21"

    party = open_party(ahead=True).choose("Give it up").select("Green")
    assert (party.rows["Green"], party.store.people.known[0].level) == ("Level 21", 21)
    party.until(lambda: party.menu.cursor.item.help.startswith("Fox wins"))
    assert party.menu.cursor.item.help in [f"Fox wins about {n} in 10." for n in (4, 5, 6)]
    party.choose("More", "Levels").press("red slap", 900).until(
        lambda: party.menu.cursor.item.help.startswith("Fox wins")
    )
    assert party.menu.cursor.item.help == "Fox wins hardly ever."


def test_a_thrashing_offers_a_step_down(party):
    with unrendered():
        party.choose("Green", "Green", "Play").play_unevenly(Random(1), red=800)
    assert party.menu.cursor.item.label in ("Try level 14", "Try level 15", "Try level 16")


def test_a_win_with_handicaps_beats_no_level(party):
    party.choose("More", "Even it up", "Evening up", "Back", "Time limit", "Back")
    with unrendered():
        party.choose("Play").play_unevenly(Random(1), red=400)
    assert party.menu.cursor.item.label == "Rematch"
    drain(party.store)
    assert party.store.progress_of(party.store.people.known[0].key).bests.level == 0
