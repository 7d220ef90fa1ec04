from random import Random
from statistics import fmean

import pytest

from slaptable.rules.house_rules import Rules
from slaptable.session.attribution import Attribution
from slaptable.table.deal import HUMAN, Seat, Speed
from slaptable.table.events import SLAP, Input, Judged, PutOut, RaceClosed, Shown, Verdict
from slaptable.table.files.game_file import Handover
from slaptable.table.match import Match
from slaptable.table.players.factory import PlayerFactory
from slaptable.table.players.levels import Band, PileState
from slaptable.table.scorecard import Scorecard
from slaptable.table.setup import Setup
from tests.support.table import seats_of, simulate

QUICK, MIDDLING, SLOW = Band(260, 360), Band(450, 700), Band(900, 1500)


class People:
    """Press the buttons. Those who give up do not slap a pile that is already gone."""

    def __init__(self, match, bands, rng, give_up):
        self.match, self.bands, self.rng, self.give_up = match, bands, rng, give_up
        self.reaching = []

    def on_event(self, event):
        if type(event) is Shown and self.match.referee.game.patterns:
            self.reaching = [
                (event.at_us + band.draw_us(self.rng), seat) for seat, band in enumerate(self.bands)
            ]
        elif type(event) is RaceClosed and self.give_up:
            self.reaching.clear()

    def play(self):
        while self.match.referee.winner is None:
            # No reaction is shorter than this stride, so each slap is made in good time.
            soonest = min(self.reaching, default=None)
            if soonest and soonest[0] < self.match.now_us + 200_000:
                self.match.advance(soonest[0])
                if soonest in self.reaching:
                    self.reaching.remove(soonest)
                    self.match.submit(soonest[0], SLAP, soonest[1])
            else:
                self.match.advance(self.match.now_us + 200_000)


def rivals_share_of_races(bands, handicaps_ms=(0, 0, 0, 0), *, give_up=False, games=30):
    """An evening of five-minute games, each starting from the reactions of the last."""
    players = [HUMAN] * len(bands) + ["rival"]
    seats = tuple(Seat(place, who, "", handicaps_ms[place]) for place, who in enumerate(players))
    setup, rng = Setup(Rules(time_limit_s=300, put_out=False), seats), Random(1)
    recent_us, winners = {}, []
    for _ in range(games):
        deal = setup.deal(rng)
        factory = PlayerFactory(deal, rng, slap_only={0, 1, 2}, recent_us=recent_us)
        match, scorecard = Match(deal), Scorecard(deal)
        people = People(match, bands, rng, give_up)
        match.listeners += [factory.on_event, scorecard.on_event, people.on_event]
        match.seat_players([factory(seat) for seat in seats])
        match.run_unwatched()
        people.play()
        recent_us = {seats[n].key: scorecard.seats[n].reactions_us for n in range(len(bands))}
        winners += [race.slaps[0].seat for race in scorecard.races]
    assert len(winners) > 400
    share = winners.count(len(bands)) / len(winners)
    print(f"\nRival won {share:.1%} of {len(winners)} races against", *bands, handicaps_ms)
    return share


@pytest.mark.parametrize(
    ("bands", "handicaps_ms"),
    [
        ([QUICK], (0, 0)),
        ([SLOW], (0, 0)),
        ([MIDDLING] * 3, (0, 0, 0, 0)),
        ([QUICK, SLOW], (0, 0, 0)),
        ([QUICK], (600, 0)),
        ([SLOW], (0, 500)),
        ([QUICK, MIDDLING, SLOW], (800, 530, 0, 0)),
    ],
)
def test_rival_wins_about_half_its_races(bands, handicaps_ms):
    assert rivals_share_of_races(bands, handicaps_ms) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("band", [QUICK, MIDDLING, SLOW], ids=str)
def test_even_against_somebody_who_does_not_slap_once_beaten(band):
    assert rivals_share_of_races([band], give_up=True) == pytest.approx(0.5, abs=0.1)


def test_with_no_people_it_follows_the_computers():
    won = simulate("rival 700-1000 easy", games=20).slaps_won
    assert won[0] / sum(won) == pytest.approx(0.5, abs=0.06)


def rival_facing(players, recent_us, **rules):
    deal = Setup(Rules(**rules), seats_of(f"{players} rival"), Speed.NORMAL).deal(Random(1))
    factory = PlayerFactory(deal, Random(1), recent_us=recent_us)
    rival = [factory(seat) for seat in deal.seats][-1]
    return factory, lambda: fmean(rival.slap_after_us(PileState.PATTERN) for _ in range(100)) / 1000


def slaps_in(factory, seat, ms, player=HUMAN):
    attribution = Attribution(Setup(Rules(), seats_of("human human rival")).deal(Random(1)))
    attribution.on_reaction.append(factory.pacesetter.note_reaction)
    attribution.observe(Handover(0, seat, player))
    for number in range(20):
        attribution.observe(Input(0, SLAP, seat))
        attribution.observe(Judged(0, number, seat, Verdict.LATE, ms * 1000, 0))


def test_it_starts_from_what_is_known_and_follows_a_person_who_tires():
    factory, rivals_ms = rival_facing("human", {"red": [400_000] * 5})
    assert rivals_ms() == pytest.approx(400, rel=0.05)
    slaps_in(factory, 0, ms=800)
    assert rivals_ms() == pytest.approx(800, rel=0.05)


def test_a_computer_minding_a_seat_is_not_mistaken_for_its_person():
    factory, rivals_ms = rival_facing(
        "human human", {"red": [600_000] * 5, "blue": [1_500_000] * 5}
    )
    factory(Seat(0, "expert"))
    slaps_in(factory, 0, ms=280, player="expert")
    assert rivals_ms() == pytest.approx(1500, rel=0.05)
    factory(Seat(0, HUMAN))
    assert rivals_ms() == pytest.approx(600, rel=0.05)


def test_it_stops_following_somebody_who_is_out():
    factory, rivals_ms = rival_facing("human human", {"red": [300_000] * 5, "blue": [900_000] * 5})
    factory.on_event(PutOut(0, 0))
    assert rivals_ms() == pytest.approx(900, rel=0.05)


def test_it_is_never_early():
    _, rivals_ms = rival_facing("human", {"red": [150_000] * 5}, floor_ms=250)
    assert rivals_ms() == 250
