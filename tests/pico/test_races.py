"""From the wires, through the firmware, a bad cable and the debouncer, to the referee."""

from random import Random

import pytest

from slaptable.rules.cards import DECK
from slaptable.rules.settings import Rules
from slaptable.table.deal import Deal, Seat
from slaptable.table.events import FLIP, SHOWN, SLAP, Judged, Verdict
from slaptable.table.referee import Referee
from slaptable.wiring.model import Button, Control
from tests.pico.rig.box import ARCADE_BOUNCE

RACES = 2_500  # in each of four runs
RACE_US = 64_000  # any sooner, a button's next press would be a dropout in its last
GAPS_US = (3, 3, 3, 4, 5, 10, 30, 100, 300, 1_000, 3_000)
BOUNCES = ((0,), (0, 1, 2), (0, 2, 900, 1_000, 2_500), ARCADE_BOUNCE)
NINES = tuple((card,) for card in DECK if str(card).startswith("9"))


def judge(presses, dead_heat_us):
    """The real referee's verdicts, by place, on these slaps at a pair of nines."""
    seats = tuple(map(Seat, range(4)))
    referee = Referee(Deal(Rules(dead_heat_us=dead_heat_us), seats, NINES))
    for at_us, action, seat in [(0, FLIP, 0), (1, SHOWN, 0), (2, FLIP, 1), (3, SHOWN, 0)]:
        referee.handle(at_us, action, seat)
    events = [
        e for press in presses for e in referee.handle(press.at_us, SLAP, press.control.place)
    ]
    events += referee.fire_timer()
    return {event.seat: event.verdict for event in events if isinstance(event, Judged)}


def race(box, rng, first_us, gap_us):
    places = rng.sample(range(4), 2)
    for place, at_us in zip(places, (first_us, first_us + gap_us), strict=True):
        box.move(Control(place, Button.SLAP), 0, at_us, rng.choice(BOUNCES))
        box.move(Control(place, Button.SLAP), 1, at_us + 6_000, rng.choice(BOUNCES[:2]))
    return places


@pytest.mark.parametrize(
    ("model", "drift_ppm"), [("RP2040", 100), ("RP2040", -100), ("RP2350", 100), ("RP2350", -100)]
)
def test_ten_thousand_races_over_a_bad_cable_give_no_wrong_winner(simulated_box, model, drift_ppm):
    seed = f"{model} {drift_ppm}"
    rng = Random(seed)
    box = simulated_box(
        model=model, drift_ppm=drift_ppm, seed=rng.getrandbits(16), pico_us=2**30 - 25_000_000
    )
    for wire in (box.up, box.down):
        wire.spoil = 0.01
        wire.delay_us = lambda: 100 + int(rng.expovariate(1 / 500))
    panel = box.open_panel()
    wraps = sorted([2**30, *(box.chip.machine.started_us + lap * 2**24 + 1 for lap in (1, 2, 3))])

    races, at_us = [], box.pico_us()
    for _ in range(RACES):
        at_us += RACE_US + rng.randrange(1_000)
        gap_us = rng.choice(GAPS_US)
        if wraps and wraps[0] < at_us + RACE_US + 1_000:
            at_us, gap_us = wraps.pop(0) - 2, 3  # a counter wraps between the two slaps
        races.append((*race(box, rng, at_us, gap_us), gap_us))
        while box.pico_us() < at_us:
            box.run(ms=1, step_us=rng.randrange(1_000, 4_000))
    box.run(ms=100)

    assert (wraps, box.outages) == ([], [])
    assert box.up.spoilt > 250
    assert box.down.spoilt > 10
    presses = sorted(box.presses)
    assert len(presses) == 2 * RACES
    for (winner, loser, gap_us), one, two in zip(races, presses[::2], presses[1::2], strict=True):
        assert judge([one, two], panel.dead_heat_us) == {winner: Verdict.WON, loser: Verdict.LATE}
        assert abs(two.at_us - one.at_us - gap_us) <= (0 if gap_us <= 200 else 3)


@pytest.mark.parametrize("gap_us", [0, 1, 2])
def test_slaps_within_two_microseconds_are_level(any_box, gap_us):
    panel = any_box.open_panel()
    race(any_box, Random(gap_us), any_box.pico_us() + 500, gap_us)
    verdicts = judge(sorted(any_box.run(ms=20)), panel.dead_heat_us)
    assert set(verdicts.values()) == {Verdict.WON, Verdict.TIED}


@pytest.mark.parametrize("counter", ["ticks_us", "PIO"])
def test_micropython_keeps_a_race_in_order_across_a_wrap(pty_box, counter):
    box = pty_box(pico_us=2**30 - 1_000_000)
    panel = box.open_panel()
    around_us = 2**30 if counter == "ticks_us" else 2**30 - 1_000_000 + 2**24
    rng = Random(1)
    races = [race(box, rng, around_us - 2 + turn * RACE_US, 3) for turn in range(-10, 11)]

    presses = sorted(box.run(ms=17_500, step_us=5_000))

    for (winner, loser), one, two in zip(races, presses[::2], presses[1::2], strict=True):
        assert judge([one, two], panel.dead_heat_us) == {winner: Verdict.WON, loser: Verdict.LATE}
