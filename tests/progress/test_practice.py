"""The first lesson and the drill."""

from collections import Counter
from random import Random

import pytest

from slaptable.rules.cards import parse_cards
from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS, near_misses
from slaptable.session.live_game import LiveGame
from slaptable.session.practice.drill import Drill
from slaptable.session.progress.plays import PatternScore, Play
from slaptable.table.deal import Seat, Speed
from slaptable.table.events import Shown
from slaptable.table.files.game_file import GameFile
from slaptable.table.players.factory import PlayerFactory
from tests.support.party import SLAP_ONLY, control, saved_games, unrendered


def follow_the_coach(party, burns=True):
    """Returns all that was said."""
    said = []
    while party.at_table:
        words, cards = party.screen.presenter.coach(), party.game.referee.game
        said += [words] if words not in said[-1:] else []
        if party.game.referee.in_flight:
            party.wait(20)
        elif cards.patterns or (burns and "Slap anyway" in words):
            party.wait(300).press("red slap")
        elif control("red flip") in party.lit:
            party.press("red flip")
        else:
            party.wait(50)
    return " ".join(said)


@pytest.mark.parametrize(
    ("box", "flip", "slap"),
    [
        ({}, "Press F to flip", "Press Space!"),
        ({"real": True}, "Press the small button to flip", "Hit the big button!"),
        ({"real": True, "wiring": SLAP_ONLY}, "The table flips for you", "Hit your button!"),
    ],
    ids=["keys", "two buttons", "one button"],
)
def test_the_first_lesson_teaches_each_thing_in_turn_and_ends_in_a_win(open_party, box, flip, slap):
    party = open_party(**box).choose("Lessons", "First lesson")
    with unrendered():
        said = follow_the_coach(party)
    topics = [flip, "a double", slap, "a sandwich!", "burns one", "A challenge", "whole game"]
    assert [said.index(topic) for topic in topics] == sorted(map(said.index, topics))
    assert party.title == "You are ready"
    assert (saved_games(party), party.store.people.known[0].reactions_us) == ([], [])
    assert party.choose("Play a game").game.seats[1].player == "easy"


def test_somebody_who_will_not_slap_wrongly_is_not_kept_waiting(party):
    with unrendered():
        assert "would burn" in follow_the_coach(party.choose("Lessons", "First"), burns=False)
    assert party.title == "You are ready"


@pytest.mark.parametrize("seed", range(3))
def test_a_child_who_hits_everything_still_finishes_the_lesson(party, seed):
    rng, started_us = Random(seed), party.choose("Lessons", "First lesson").now_us
    with unrendered():
        while party.at_table:
            party.press(rng.choice(["red slap", "red slap", "red flip"])).wait(rng.randrange(300))
            assert party.now_us - started_us < 180_000_000
    assert party.title == "You are ready"


def test_practice_can_be_paused_and_left(party):
    party.choose("Lessons", "Drill").wait(3000).press("menu").until(lambda: not party.at_table)
    assert party.choose("Resume").at_table
    party.wait(3000).press("menu").until(lambda: not party.at_table).choose("Leave")
    assert (party.title, party.store.in_practice) == ("slaptable", False)


@pytest.mark.parametrize("others", [(), ("blue",), ("blue", "green", "yellow")], ids=len)
def test_a_drill_lasts_a_minute_and_times_everybody(open_party, others):
    party = open_party().join(*others).choose("Lessons", "Drill")
    game, means_ms = party.game, {"red": 500} | dict.fromkeys(others, 600)
    with unrendered():
        party.play_unevenly(Random(1), **means_ms)
    assert 60 <= game.referee.won_us / 1e6 < 75
    assert party.title == "Drill over"
    people = open_party().store.people.known
    assert sorted(p.best_drill_us // 1000 for p in people) == pytest.approx(
        sorted(means_ms.values()), rel=0.08
    )
    assert all(person.drills[0].overall.slaps >= 10 for person in people)


def test_a_better_drill_is_celebrated(party, written):
    with unrendered():
        party.choose("Lessons", "Drill").play_unevenly(Random(1), red=600)
        party.choose("Again").play_unevenly(Random(1), red=450)
    news = party.menu.cursor.page.full_picture.keywords["news"]
    assert news == [
        f"New best for Fox: mean {party.store.people.known[0].best_drill_us / 1000:.0f} ms."
    ]


def dealt(names, tallies, drills=12):
    """How often each pattern, and each near miss, comes up for somebody with this past."""
    seen = Counter()
    for seed in range(drills):
        rng, seats = Random(seed), [Seat(0, "400"), Seat(1, "400")]
        drill = Drill(Rules(names), seats, [[Play(by_pattern=tallies)]], Speed.NORMAL, rng)
        game = LiveGame(GameFile(drill.deal, []), PlayerFactory(drill.deal, rng), drill.on_line)
        drill.take_charge(game)

        def count(event, cards=game.referee.game):
            if isinstance(event, Shown):
                seen.update(cards.patterns)
                seen.update(f"nearly {name}" for name in near_misses(cards.pile, names))

        game._match.listeners.append(count)
        game.skip_to_the_end()
    return seen


@pytest.mark.parametrize("worst", ["double", "sandwich", "tens", "marriage"])
def test_a_drill_deals_the_slowest_pattern_most_often(worst):
    names = ("double", "sandwich", "tens", "marriage")
    tallies = {
        name: PatternScore(20, 20 * (650_000 if name == worst else 500_000)) for name in names
    }
    seen = dealt(names, tallies)
    assert all(seen[worst] > 2 * seen[name] > 0 for name in names if name != worst)


def test_a_drill_deals_more_of_the_near_misses_that_fool_somebody():
    names, usual = ("double", "sandwich"), PatternScore(20, 10_000_000)
    steady = dealt(names, {"double": usual, "sandwich": usual})
    fooled = dealt(names, {"double": usual, "sandwich": PatternScore(20, 10_000_000, fooled=6)})
    assert fooled["nearly sandwich"] > 1.5 * steady["nearly sandwich"]
    assert fooled["nearly sandwich"] > fooled["nearly double"]


@pytest.mark.parametrize("name", PATTERNS)
def test_every_pattern_can_be_drilled(name):
    assert dealt((name,), {}, drills=2)[name] >= 10


@pytest.mark.parametrize(
    ("pile", "nearly"),
    [
        ("6C 7H", ("double",)),
        ("7C KH 8S", ("sandwich",)),
        ("7C 7H", ()),
        ("2H 9H 5H QD", ("flush",)),
    ],
)
def test_a_near_miss_is_a_rank_or_a_suit_off(pile, nearly):
    assert near_misses(parse_cards(pile), ("double", "sandwich", "flush")) == nearly
