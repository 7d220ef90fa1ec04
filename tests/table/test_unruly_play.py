"""What holds however people behave."""

from collections import Counter
from itertools import combinations, groupby
from random import Random

import pytest

from slaptable.app.commands.replay_report import as_data
from slaptable.rules.house_rules import PRESETS
from slaptable.table.deal import Seat
from slaptable.table.events import FLIP, NEVER, SHOWN, SLAP, Judged, Verdict
from slaptable.table.files.game_file import (
    Abandoned,
    GameFile,
    Reached,
    Stopped,
    encode_header,
    encode_line,
    parse_game,
)
from slaptable.table.files.replay import replay
from slaptable.table.match import Match
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.referee import REST_US, Referee
from slaptable.table.setup import Setup, set_up
from tests.support.table import seats_of, unruly_game


@pytest.fixture(scope="module")
def games():
    return [unruly_game(seed) for seed in range(600)]


def events_of(deal, inputs):
    match, events = Match(deal), []
    match.listeners.append(events.append)
    for entry in inputs:
        match.submit(entry.at_us, entry.action, entry.seat)
    match.advance(NEVER)
    return events


def cards_in(game):
    return Counter(card for cards in (*game.stacks, game.pile, game.burned) for card in cards)


def test_every_slap_gets_one_verdict_and_every_verdict_turns_up(games):
    seen = Counter()
    for deal, inputs in games:
        judged = [event for event in events_of(deal, inputs) if isinstance(event, Judged)]
        judged.sort(key=lambda slap: slap.number)
        slaps = [(entry.at_us, entry.seat) for entry in inputs if entry.action == SLAP]
        assert [(slap.at_us, slap.seat) for slap in judged] == slaps
        seen.update(slap.verdict for slap in judged)
    assert min(seen[verdict] for verdict in Verdict) >= 20


def test_no_card_is_lost_or_doubled(games):
    for deal, inputs in games:
        referee = Referee(deal)
        dealt = cards_in(referee.game)
        for entry in inputs:
            if referee.handle(entry.at_us, entry.action, entry.seat):
                assert cards_in(referee.game) == dealt


def test_play_can_always_go_on(games):
    for number, (deal, inputs) in enumerate(games):
        referee = Referee(deal)
        for entry in inputs[: 1 + number % 40]:
            referee.handle(entry.at_us, entry.action, entry.seat)
        before, game, at_us = (referee.flips, referee.piles), referee.game, entry.at_us
        if referee.winner is not None:
            continue
        assert (game.turn is None) != (game.owed_to is None)
        referee.handle(at_us, SHOWN)
        at_us += 3 * REST_US
        if game.pattern_holds_play():
            referee.handle(at_us, SLAP, next(filter(game.may_slap, game.seats)))
        elif game.turn is not None:
            referee.handle(at_us, FLIP, game.turn)
        referee.fire_timer()
        assert (referee.flips, referee.piles) > before


def test_the_order_of_delivery_never_changes_a_verdict(games):
    for seed, (deal, inputs) in enumerate(games):
        moments = [list(same) for _, same in groupby(inputs, lambda entry: entry.at_us)]
        Random(seed).shuffle(moments)
        shuffled = [entry for moment in moments for entry in moment]
        assert events_of(deal, shuffled) == events_of(deal, inputs)


def replayed(deal, inputs):
    data = encode_header(deal) + b"".join(map(encode_line, inputs))
    saved = parse_game(data, "game")
    assert saved.deal == deal
    return replay(saved).events


def test_a_replay_equals_the_game_played(games):
    for deal, inputs in games:
        assert replayed(deal, inputs) == events_of(deal, inputs)


def test_no_line_but_an_input_changes_a_result(games):
    for seed, (deal, inputs) in enumerate(games):
        rng, lines = Random(seed), list(inputs)
        for mark in (Stopped, Reached, Abandoned) * 5:
            lines.insert(rng.randint(0, len(lines)), mark(rng.randrange(10**9)))
        marked, plain = replay(GameFile(deal, lines)), replay(GameFile(deal, inputs))
        assert (marked.events, as_data(marked)) == (plain.events, as_data(plain))


@pytest.mark.parametrize("preset", PRESETS)
def test_so_does_one_with_computers_and_a_person_who_mashes(preset):
    rng = Random(preset)
    deal = set_up(preset, seats_of("human easy rival expert")).deal(rng)
    match, factory, inputs, events = Match(deal), PlayerFactory(deal, rng, slap_only={0}), [], []
    match.record = inputs.append
    match.listeners += [events.append, factory.on_event]
    match.seat_players([factory(seat) for seat in deal.seats])
    for _ in range(200):
        match.submit(rng.randrange(100_000_000), rng.choice([FLIP, FLIP, FLIP, SLAP]), 0)
    match.play_out()
    match.advance(NEVER)
    assert match.referee.winner is not None
    assert replayed(deal, inputs) == events


@pytest.mark.parametrize(
    "places", [places for count in (2, 3, 4) for places in combinations(range(4), count)], ids=str
)
def test_every_choice_of_occupied_places_plays_to_a_win(places):
    seats = tuple(Seat(place, "standard") for place in places)
    match = Setup(PRESETS["classic"], seats).unattended_match(Random(1))
    match.play_out()
    assert match.referee.game.counts[match.referee.winner] == 52
