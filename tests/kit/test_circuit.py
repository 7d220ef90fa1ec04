"""The wire lists, built on a simulated bench."""

from collections import Counter
from dataclasses import replace

import pytest
from gpiozero.pins.pi import PiBoardInfo
from hypothesis import given, settings

from slaptable.errors import SlaptableError
from slaptable.kit.builds import custom_build, standard_builds
from slaptable.kit.circuit import DRIVER_ROW, Bus, Component, Hole, Lug, links, name_of, pico_hole
from slaptable.kit.headers import PI_HEADER, PICO_HEADER, Pin
from slaptable.kit.power import budgets
from slaptable.kit.sizes import ScreenSize, Sizes
from slaptable.wiring.model import PI_WIRING, PlacePins, Rail, Wiring
from tests.support.kit import Bench, any_build

LOW_VOLTS, HIGH_VOLTS = 0.8, 2.0  # what a Pi 4 is sure to read as 0, and as 1
STARTER, FULL, PICO = standard_builds(Sizes())


@pytest.mark.parametrize("revision", [0xA02082, 0xB03114, 0xC04170], ids=["Pi3", "Pi4", "Pi5"])
def test_physical_numbers_agree_with_gpiozero(revision):
    theirs = PiBoardInfo.from_revision(revision).headers["J8"].pins
    assert {pin.number: pin.name for pin in PI_HEADER.pins} == {
        number: pin.name for number, pin in theirs.items()
    }


def test_the_picos_pins_run_in_order_with_a_ground_at_every_fifth():
    assert [pin.number for pin in PICO_HEADER.named("GND")] == [3, 8, 13, 18, 23, 28, 38]
    gpios = [pin.name for pin in PICO_HEADER.pins if pin.name.startswith("GP")]
    assert gpios == [f"GP{n}" for n in (*range(23), 26, 27, 28)]
    assert [PICO_HEADER.named(name)[0].number for name in ("3V3", "VBUS")] == [36, 40]
    assert [pico_hole(PICO_HEADER.pins[n - 1]) for n in (1, 20, 21, 40)] == [
        Hole("a", 1),
        Hole("a", 20),
        Hole("j", 20),
        Hole("j", 1),
    ]


def test_the_standard_builds_leave_the_id_and_console_pins_alone(build):
    used = {link.start.name for link in links(build) if isinstance(link.start, Pin)}
    spared = (0, 1) if build.on_pico else (0, 1, 14, 15)
    assert not used & {build.header.gpio(gpio).name for gpio in spared}


def nothing_is_plugged_in_twice(build):
    ends = [end for link in links(build) for end in (link.start, link.end)]
    ends += [pico_hole(end) for end in ends if build.on_pico and isinstance(end, Pin)]
    if build.on_pico:
        ends += [Hole(column, row) for column in "cdefgh" for row in range(1, 21)]
    ends += [Hole(column, DRIVER_ROW + leg) for column in "ef" for leg in range(9)]
    assert [end for end, uses in Counter(ends).items() if uses > 1 and end not in list(Bus)] == []


def each_button_moves_its_own_pin_and_no_other(build):
    bench, wiring = Bench(build), build.wiring
    for pressed in (None, *wiring.buttons):
        volts = bench.volts(pressed=[name_of(pressed)] if pressed else [])
        for control, gpio in wiring.buttons.items():
            level = wiring.pressed_level if control == pressed else 1 - wiring.pressed_level
            at_pin = volts[build.header.gpio(gpio).name]
            assert at_pin > HIGH_VOLTS if level else at_pin < LOW_VOLTS


def each_lamp_pin_lights_its_own_lamp_and_no_other(build):
    bench = Bench(build)
    for driven, gpio in build.wiring.lamps.items():
        volts = bench.volts(driven=[gpio])
        lit = [
            lamp
            for lamp in build.wiring.lamps
            if volts[Lug(name_of(lamp), "LED +")] - volts[Lug(name_of(lamp), "LED −")] > 3
        ]
        assert lit == [driven]


def no_pin_is_above_3_3_volts(build):
    bench, wiring = Bench(build), build.wiring
    for pressed in ([], [name_of(control) for control in wiring.buttons]):
        volts = bench.volts(pressed)
        for gpio in (*wiring.buttons.values(), *wiring.lamps.values()):
            assert volts[build.header.gpio(gpio).name] < 3.301


def currents_are_within_their_limits(build):
    assert [b.limit.what for b in budgets(build) if b.milliamps > b.limit.milliamps] == []


RULES = [
    nothing_is_plugged_in_twice,
    each_button_moves_its_own_pin_and_no_other,
    each_lamp_pin_lights_its_own_lamp_and_no_other,
    no_pin_is_above_3_3_volts,
    currents_are_within_their_limits,
]


@pytest.mark.parametrize("rule", RULES)
def test_a_standard_build(build, rule):
    rule(build)


@settings(max_examples=40)
@given(any_build())
def test_anyones_wiring(build):
    for rule in RULES:
        rule(build)


def test_the_power_button_grounds_gpio3():
    bench = Bench(FULL)
    assert bench.volts()["GPIO3"] > HIGH_VOLTS
    assert bench.volts(pressed=["Power button"])["GPIO3"] < LOW_VOLTS


def test_a_wiring_that_takes_gpio3_gets_no_power_button():
    build = custom_build(replace(PI_WIRING, menu=3), Sizes(), on_pico=False)
    assert not [link for link in links(build) if "Power" in link.purpose]


def test_the_starter_is_only_wires_from_the_header():
    assert all(link.is_wire and isinstance(link.start, Pin) for link in links(STARTER))


def test_the_screen_takes_the_pins_that_its_maker_names():
    assert [(link.start.number, link.end.name) for link in links(FULL)[:2]] == [
        (2, "red"),
        (6, "black"),
    ]


def test_every_input_of_the_full_box_has_the_same_three_components():
    used = Counter(link.what for link in links(FULL))
    assert used[Component.PULL] == used[Component.SERIES] == used[Component.FILTER] == 9


def test_the_budget_adds_up_the_pi_the_lamps_the_screen_and_the_speaker():
    supply, usb, *_ = budgets(FULL)
    assert (supply.milliamps, usb.milliamps) == (1250 + 8 * 20 + 500 + 500, 500)
    supply, usb, *_ = budgets(replace(FULL, sizes=Sizes(screen=ScreenSize(235, 143, 18))))
    assert usb.milliamps == 500 + 650


@pytest.mark.parametrize(
    ("wiring", "complaint"),
    [
        (Wiring({0: PlacePins(2), 1: PlacePins(5)}, closes_to=Rail.SUPPLY), "fixed pull-up"),
        (Wiring({0: PlacePins(28), 1: PlacePins(5)}), "no GPIO28"),
    ],
)
def test_a_wiring_that_a_pi_cannot_read_is_not_drawn(wiring, complaint):
    with pytest.raises(SlaptableError, match=complaint):
        custom_build(wiring, Sizes(), on_pico=False)
