from random import Random

import pytest

from slaptable.rules.house_rules import PRESETS, Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.table.deal import Seat, Speed, shuffle_and_deal
from slaptable.table.match import Match
from slaptable.table.players.levels import LEVELS, Computer
from slaptable.table.scorecard import Scorecard
from slaptable.ui.draw.timeline import Lane, draw_timeline
from slaptable.ui.input.device_words import DeviceWords
from slaptable.ui.menu.pages.how_to_play import draw_lesson, lessons
from slaptable.ui.menu.pages.scorecard import draw_scorecard
from tests.support.look import sheet_of

SIZES = [(800, 400), (480, 700), (1920, 900)]
KEYS = DeviceWords("press F", "press Space", "press Esc")


def game(seats, *, finished=True):
    rng = Random(seats)
    sitters = [Seat(place, "standard", "Žofie-Ångström W" * (place == 1)) for place in range(seats)]
    deal = shuffle_and_deal(PRESETS["family"], sitters, Speed.NORMAL, rng)
    match, scorecard = Match(deal), Scorecard(deal)
    match.listeners.append(scorecard.on_event)
    match.seat_players([Computer(LEVELS["standard"], deal.speed, rng) for _ in sitters])
    if finished:
        match.play_out()
    return deal, deal.seats, scorecard, match.referee.game.counts


def words_of(rules):
    return " ".join(
        f"{page.title} {page.lead} {figure.heading} {figure.words}"
        for page in lessons(rules, KEYS)
        for figure in page.illustrations
    )


@pytest.mark.parametrize(("seats", "size"), list(zip((4, 3, 2), SIZES, strict=True)))
def test_the_scorecard_gives_the_winner_and_every_seats_figures(seats, size, written):
    _, sitters, scorecard, counts = played = game(seats)
    draw_scorecard(sheet_of(size), *played)
    assert f"{sitters[scorecard.won.seat].label} wins!" in written
    for sitter, score, held in zip(sitters, scorecard.seats, counts, strict=True):
        times = [f"{us / 1000:.0f} ms" for us in (score.fastest_us, score.mean_us)]
        row = [held, score.slaps_won, *times, score.cards_burned, score.challenges_won]
        assert written[written.index(sitter.label) + 1 :][:6] == list(map(str, row))


def test_a_game_ended_before_any_flip_still_has_a_scorecard(written):
    draw_scorecard(sheet_of(SIZES[0]), *game(2, finished=False))
    assert {"Game ended", "No pile was taken", "No slap was contested"} <= set(written)


def test_the_time_line_takes_any_reaction(written):
    lanes = [Lane(0, "Red", 0), Lane(1, "Blue", None), Lane(2, "Green", 90_000_000, won=True)]
    draw_timeline(sheet_of((500, 150)), lanes)
    assert {"0 ms", "no slap", "90 s"} <= set(written)


def test_the_how_to_follows_the_rules():
    classic = words_of(Rules())
    assert classic.startswith("Win all the cards")
    assert "press F" in classic
    assert "button" not in classic
    assert all(words in classic for words in ("Sandwich", "Burn 1 card", "120 ms", "puts you out"))
    assert not any(words in classic for words in ("Marriage", "Miss the pile", "5:00"))
    assert all(
        words in words_of(PRESETS["tournament"]) for words in ("Burn 3 cards", "Miss the pile")
    )
    assert "5:00" in words_of(PRESETS["family"])
    assert "puts you out" not in words_of(PRESETS["family"])
    assert "Slap your way back" not in words_of(Rules(slap_back_in=False))
    assert "Bad slaps" not in words_of(Rules(patterns=()))


@pytest.mark.parametrize("size", SIZES)
def test_every_pattern_has_its_picture_in_the_how_to(size, written):
    for page in lessons(Rules(patterns=tuple(PATTERNS), sit_out=True, time_limit_s=180), KEYS):
        draw_lesson(sheet_of(size), page)
    assert {pattern.title for pattern in PATTERNS.values()} <= set(written)
