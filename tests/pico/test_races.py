"""From the wires, through the firmware, a bad cable and the debouncer, to the referee."""

from random import Random

import pytest

from slaptable.rules.cards import DECK
from slaptable.rules.house_rules import Rules
from slaptable.table.deal import Deal, Seat
from slaptable.table.events import FLIP, SHOWN, SLAP, Judged, Verdict
from slaptable.table.referee import Referee
from slaptable.wiring.model import Button, Control
from slaptable.wiring.signals import Edge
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
@pytest.mark.slow
def test_ten_thousand_races_over_a_bad_cable_give_no_wrong_winner(simulated_box, model, drift_ppm):
    seed = f"{model} {drift_ppm}"
    rng = Random(seed)
    box = simulated_box(
        model=model, drift_ppm=drift_ppm, seed=rng.getrandbits(16), pico_us=2**30 - 25_000_000
    )
    for wire in (box.up, box.down):
        wire.spoil = 0.01
        wire.delay_us = lambda: 100 + int(rng.expovariate(1 / 500))
    panel = box.open_source()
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


def test_the_chip_keeps_a_race_in_order_as_its_clock_wraps(emulated_box):
    box, rng = emulated_box(pico_us=2**30 - 1_500_000), Random(1)
    panel = box.open_source()
    races = [race(box, rng, 2**30 - 2 + turn * 125_000, 3) for turn in (-1, 0, 1)]

    box.run_until(lambda: box.pico_us() > 2**30 + 140_000)

    presses = sorted(box.presses)
    for (winner, loser), one, two in zip(races, presses[::2], presses[1::2], strict=True):
        assert judge([one, two], panel.dead_heat_us) == {winner: Verdict.WON, loser: Verdict.LATE}


def test_the_chip_calls_two_microseconds_a_dead_heat_and_three_a_win(emulated_box):
    box = emulated_box()
    panel = box.open_source()
    for gap_us in (0, 1, 2, 3):
        race(box, Random(gap_us), box.pico_us() + 500, gap_us)
        verdicts = judge(sorted(box.run(ms=125)), panel.dead_heat_us)
        assert set(verdicts.values()) == {Verdict.WON, Verdict.TIED if gap_us < 3 else Verdict.LATE}


def test_the_chip_stamps_every_edge_of_eight_bouncing_buttons_to_the_microsecond(emulated_box):
    box, rng, heard = emulated_box(), Random(8), []
    box.open_source().on_edges = heard.extend
    for _ in range(10):
        edges = [
            Edge(box.pico_us() + us, pin, turn % 2)
            for pin in range(2, 10)
            for turn, us in enumerate(sorted(rng.sample(range(1, 200), 8)))
        ]
        box.drive(edges)
        box.run(ms=25)

        offset_us = min(heard).at_us - min(edges).at_us
        assert sorted(heard) == sorted(e._replace(at_us=e.at_us + offset_us) for e in edges)
        heard.clear()
