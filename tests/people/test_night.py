"""A game night: through the whole program on mock pins, and then its rota and standings alone."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from slaptable.errors import SlaptableError
from slaptable.session.attribution import Result
from slaptable.session.night.call import PATIENCE_US, Call
from slaptable.session.night.night import Finish, Night, Rota
from slaptable.session.night.standings import standings
from slaptable.table.deal import Seat
from slaptable.ui.people.call import CallScreen
from tests.support.drain import drain
from tests.support.party import SLAP_ONLY, unrendered
from tests.support.saving import wins

NAMES = ["red", "blue", "green", "yellow"]
GUESTS = ["Fox", "Owl", "Frog", "Cat", "Panda", "Lion", "Rabbit"]


def sign_up(party, guests=7):
    """Fox is at the table already."""
    party.choose("People", "Game night")
    party.store.night.time_limit_s = 20
    party.choose("Start").wait(400)
    for number in range(1, guests):
        place = NAMES[number % 4]
        hold_ms = 30 + 500 * bool(party.inputs.wiring.slap_only)
        party.press(f"{place} slap", hold_ms).press(f"{place} slap", hold_ms)
    return party.wait(1600).pick("red", "That’s everyone").wait(400)


def called(party):
    people = party.store.people
    return {NAMES[n]: people.get(key).name for n, key in sorted(party.screen.call.called.items())}


def sit_down(party):
    for place in called(party):
        party.press(f"{place} slap")
    return party.until(lambda: party.at_table).wait(1300)


def play_out(party):
    """The earlier a guest came, the quicker they are."""
    party.step_us = 40_000
    with unrendered():
        party.play({NAMES[s.place]: 300 + 80 * GUESTS.index(s.name) for s in party.game.seats})
    party.step_us = 10_000
    return party


def until_called(party):
    party.step_us = 100_000
    party.until(lambda: isinstance(party.screen, CallScreen) or "Play on" in party.rows)
    party.step_us = 10_000
    return party.wait(400)


@pytest.mark.parametrize("box", [{}, {"wiring": SLAP_ONLY}], ids=["two buttons", "one"])
def test_a_seven_guest_night_takes_one_press_a_person_a_game(open_party, box):
    party = sign_up(open_party(real=True, **box))
    assert party.presses == 7 + 1 + 1 + 2 * 6 + 2  # to the menu's row, in, Start, guests, done
    night, between_games = party.store.night, []
    for _ in range(7):
        party.presses = 0
        between_games.append(sit_down(party).presses)
        play_out(party).presses = 0
        assert until_called(party).presses == 0
    assert between_games == [4] * 7
    assert [row.games for row in standings(night)] == [4] * 7

    top = {party.store.people.get(row.key).name for row in standings(night)[:4]}
    party.press("red slap" if box else "red flip", ms=1000).choose("Play the final").wait(400)
    assert set(called(party).values()) == top
    game = sit_down(party).game
    until_called(play_out(party))
    assert night.champion == game.seats[game.referee.winner].person
    drain(party.choose("Hold to end").store)
    assert sum(games for games, _ in wins(party.store).values()) == 8 * 4
    assert "Play" in open_party().rows


def test_whoever_does_not_come_is_passed_over_and_is_first_next_time(party):
    sign_up(party).press("red slap").press("blue flip").press("green slap")
    assert called(party) == {"red": "Fox", "blue": "Panda", "green": "Owl", "yellow": "Cat"}
    party.press("blue slap").wait(PATIENCE_US / 1000)
    assert called(party)["yellow"] == "Lion"
    until_called(play_out(party.press("yellow slap").until(lambda: party.at_table).wait(1300)))
    assert {"Frog", "Cat", "Rabbit"} < set(called(party).values())


def test_nobody_is_passed_over_while_everybody_is_away(party):
    before = called(sign_up(party))
    party.step_us = 1_000_000
    assert called(party.wait(600_000)) == before


def test_guests_arrive_and_leave_in_the_middle_of_a_game(party):
    sit_down(sign_up(party, guests=3)).press("menu").choose("Guests arrive").wait(400)
    party.press("yellow slap").press("yellow slap").press("menu").wait(400)
    party.choose("Guests leave", "Owl", "Back", "Resume").wait(2000)
    assert set(called(until_called(play_out(party))).values()) == {"Fox", "Frog", "Cat"}
    assert len(standings(party.store.night)) == 4


def test_a_power_cut_between_games_loses_nothing(open_party):
    party = until_called(play_out(sit_down(sign_up(open_party()))))
    before = called(party), standings(party.store.night)
    party = open_party().choose("Carry on").wait(400)
    assert (called(party), standings(party.store.night)) == before


@pytest.mark.parametrize(("choice", "games"), [("Resume", 1), ("Give it up", 0)])
def test_nor_does_one_in_a_game(open_party, choice, games):
    sit_down(sign_up(open_party()))
    party = open_party().choose(choice).wait(2000)
    until_called(play_out(party) if games else party.choose("Carry on"))
    assert (len(party.store.night.games), party.store.night.playing) == (games, "")


def test_nor_does_one_as_a_game_is_won_and_it_counts_once(open_party):
    party = sit_down(sign_up(open_party()))
    game = party.game
    party.play({"red": 300}, lambda: game.referee.winner is not None)
    assert party.store.night.games == []
    for _ in range(2):
        (finishes,) = open_party().store.night.games
        assert [f.key for f in finishes if f.won] == [game.seats[game.referee.winner].person]


def test_a_guest_who_is_forgotten_leaves_the_night(party):
    until_called(play_out(sit_down(sign_up(party, guests=3)))).press("menu").wait(400)
    party.choose(
        "First menu", "People", "Rename", "Owl", "Forget", "Back", "Game night", "Carry on"
    )
    assert set(called(party).values()) == {"Fox", "Frog"}


def test_one_guest_is_no_night(party):
    assert "Start" in sign_up(party, guests=1).rows
    assert "2 guests or more" in party.notices.line


def night_of(guests, rota=Rota.IN_TURN):
    night = Night(rota=rota, is_on=True)
    for key in guests:
        night.arrive(key)
    return night


def play(night, strength=ord, passing=""):
    """One game, in which the stronger finish higher. Returns who played."""
    call = Call(night, range(4))
    for place in list(call.called):
        while call.called.get(place, "?") in passing:
            call.pass_over(place, 0)
    ranked = sorted(call.called.items(), key=lambda seated: strength(seated[1]))
    night.begin_game("game", call.called.values(), call.passed_over)
    night.end_game(
        [
            Result(Seat(place, person=key), True, rank == len(ranked) - 1, cards=rank)
            for rank, (place, key) in enumerate(ranked)
        ]
    )
    return "".join(sorted(call.called.values()))


@pytest.mark.parametrize("guests", range(2, 17))
def test_in_turn_nobody_is_ever_two_games_ahead(guests):
    night, games = night_of("abcdefghijklmnop"[:guests]), Counter()
    for _ in range(20):
        games.update(play(night))
        assert max(games.values()) - min(games[guest.key] for guest in night.guests) <= 1


def test_in_turn_eight_guests_are_not_two_fixed_teams():
    night = night_of("abcdefgh")
    met = {pair for _ in range(8) for pair in combinations(play(night), 2)}
    assert len(met) >= 26  # of 28


def test_the_winner_stays_on_at_the_same_place():
    night = night_of("gabcdef", Rota.WINNER_STAYS)
    assert [play(night) for _ in range(3)] == ["abcg", "defg", "abcg"]
    assert {finish.place for game in night.games for finish in game if finish.key == "g"} == {0}


@pytest.mark.parametrize("rota", Rota)
def test_a_latecomer_plays_next_but_is_not_owed_the_games_they_missed(rota):
    night = night_of("bcdefgh", rota)
    for _ in range(7):
        play(night)
    night.arrive("a")
    games = [play(night) for _ in range(6)]
    assert "a" in games[0] + games[1]
    assert sum("a" in game for game in games) <= 3


def test_somebody_passed_over_twice_running_has_gone_and_may_come_back():
    night = night_of("abcde")
    assert [play(night, passing="a") for _ in range(2)] == ["bcde"] * 2
    assert "a" not in Call(night, range(4)).called.values()
    night.arrive("a")
    assert "a" in play(night)


def test_there_is_room_for_sixteen_at_once():
    night = night_of("abcdefghijklmnop")
    with pytest.raises(SlaptableError, match="room for 16"):
        night.arrive("q")
    night.leave("a")
    night.arrive("q")


def test_among_equals_playing_less_costs_nothing():
    rng, often, seldom = Random(1), [], []
    for _ in range(300):
        night = night_of("abcdef")
        for game in range(9):
            play(night, strength=lambda key: rng.random())
            if game == 2:
                night.leave("a")
        scores = {row.key: row.score for row in standings(night)}
        seldom.append(scores["a"])
        often.append(scores["b"])
    assert sum(seldom) / 300 == pytest.approx(sum(often) / 300, abs=3)


def test_two_wins_in_two_beat_three_in_six_but_one_in_one_does_not_beat_five_in_six():
    def order(**beaten):
        night = night_of(beaten)
        night.games = [
            [Finish(key, 0, share)] for key, shares in beaten.items() for share in shares
        ]
        return "".join(row.key for row in standings(night))

    assert order(a=[1, 0] * 3, b=[1, 1]) == "ba"
    assert order(a=[1], b=[1] * 5 + [0]) == "ba"
