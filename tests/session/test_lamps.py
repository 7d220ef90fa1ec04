from slaptable.wiring.model import Button
from tests.support.party import A_DOUBLE_NEXT, NO_PATTERN_YET, control, finish_a_game, picture


def lit(*names):
    return set(map(control, names))


def watch(party, ms):
    return [party.wait(10).lit for _ in range(ms // 10)]


def test_the_flip_lamp_shows_the_turn_and_no_slap_lamp_does(party):
    assert party.deal(**NO_PATTERN_YET).lit == lit("red flip")
    assert party.press("red flip").lit == set()
    assert party.wait(200).lit == lit("blue flip")


def test_a_win_lights_the_slap_lamp_and_the_flip_lamp_waits_for_the_rest(party):
    party.deal(**A_DOUBLE_NEXT).flip("red", "blue").wait(300).press("blue slap")
    assert party.lit == lit("blue slap")
    assert party.wait(1500).lit == lit("blue flip")


def test_a_burn_blinks_the_slap_lamp_unless_animations_are_off(party):
    def changes():
        party.deal(**NO_PATTERN_YET).flip("red").wait(200).push("red slap")
        states = [control("red slap") in lamps for lamps in watch(party, 900)]
        party.push("red slap", down=False)
        return sum(a != b for a, b in zip([False, *states], states, strict=False))

    assert changes() == 6
    party.settings.animations = False
    assert changes() == 2


def test_joining_lights_the_slap_lamp_and_mock_lamps_are_drawn(party):
    before = picture(party)
    assert party.press("yellow slap").lit == lit("red slap", "yellow slap")
    assert picture(party) != before


def test_the_winners_lamp_stays_lit_on_the_scorecard(party):
    assert finish_a_game(party).lit == lit("red slap")


def test_the_idle_show_visits_every_lamp(party):
    party.step_us = 100_000
    seen = set().union(*watch(party.wait(91_000), 2000))
    assert len(seen) == 8
    assert {lamp.button for lamp in seen} == {Button.SLAP, Button.FLIP}


def test_all_are_off_after_closing(party):
    board, pin = party.pins.board, party.pins.wiring.lamps[control("red slap")]
    lamp = board._lamps[pin]
    assert lamp.state
    party.close()
    assert not lamp.state


def test_a_win_runs_a_light_round_the_box(party):
    party.deal(red="9C", blue="9H").flip("red", "blue").wait(300).press("red slap")
    seen = [party.wait(100).lit for _ in range(12)]
    assert all(control("red slap") in lit for lit in seen)
    assert set().union(*seen) == set(party.pins.wiring.lamps)
