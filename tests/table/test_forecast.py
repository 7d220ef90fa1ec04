import pytest

from slaptable.rules.house_rules import Rules
from slaptable.table.setup import Setup, set_up
from slaptable.table.sim import forecast
from slaptable.table.sim.forecast import Forecast
from tests.support.table import seats_of, simulate


def minutes(setup, recent_us=None):
    estimate = Forecast(setup, recent_us or {})
    for _ in range(forecast.MAX_STEPS):
        estimate.step()
    assert estimate.done
    return estimate.minutes


@pytest.mark.parametrize("players", ["standard standard", "expert easy easy easy"])
def test_the_estimate_agrees_with_the_simulator_and_with_itself(players):
    setup = set_up("classic", seats_of(players))
    assert minutes(setup) == pytest.approx(simulate(players, games=300).mean_minutes, rel=0.2)
    assert minutes(setup) == minutes(setup)


def test_a_time_limit_bounds_it():
    assert 5 <= minutes(set_up("family", seats_of("human human human rival"))) <= 5.5


def test_people_are_modelled_by_their_own_reactions():
    setup = set_up("classic", seats_of("human expert"))
    assert minutes(setup, {"red": [280_000] * 5}) > 1.5 * minutes(setup, {"red": [900_000] * 5})


def test_nothing_is_known_before_the_first_game_ends():
    estimate = Forecast(set_up("classic", seats_of("easy easy")))
    estimate.step()
    assert (estimate.done, estimate.minutes) == (False, None)


def test_it_gives_up_on_a_game_that_does_not_end(monkeypatch):
    # Every race is a dead heat, and goes to whoever is losing.
    monkeypatch.setattr(forecast, "MAX_STEPS", 100)
    rules = Rules(patterns=("double", "sandwich", "tens", "marriage", "short-run", "top-bottom"))
    assert minutes(Setup(rules, seats_of("400 400 400 400"))) is None


def test_the_chances_agree_with_the_simulator():
    foretold = Forecast(set_up("classic", seats_of("level20 level21")), chances=True)
    while not foretold.done:
        assert foretold.chance(0) is None
        foretold.step()
    share = simulate("level20 level21", games=300).wins[0] / 300
    assert foretold.chance(0) == pytest.approx(share, abs=0.12)
    assert foretold.chance(0) + foretold.chance(1) == pytest.approx(1)
