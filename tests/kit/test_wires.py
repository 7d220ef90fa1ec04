"""The wire lists, followed end to end, and the power that they draw."""

from collections import Counter
from dataclasses import replace

import pytest
from gpiozero.pins.pi import PiBoardInfo
from hypothesis import given, settings

from slaptable.errors import SlaptableError
from slaptable.kit.box.layout import box_layout
from slaptable.kit.builds import custom_build, standard_builds
from slaptable.kit.carrier import Lug, name_of
from slaptable.kit.headers import PI_HEADER, PICO_HEADER, Pin
from slaptable.kit.parts import parts
from slaptable.kit.power import budgets
from slaptable.kit.sizes import ScreenSize, Sizes
from slaptable.kit.wires import FUSED, wires
from slaptable.wiring.model import PI_WIRING, PlacePins, Rail, Wiring
from tests.support.kit import any_wired_build

*ON_TERMINALS, FULL = standard_builds(Sizes())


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


def follow(every, lug):
    """Back from a lug to its pin, through a strip, the driver or the fuse."""
    (wire,) = (wire for wire in every if wire.end == lug)
    if isinstance(wire.start, Pin):
        return wire.start.name + " fused" * (wire.colour == FUSED)
    owner, name = wire.start
    if owner.endswith("strip"):
        return follow(every, Lug(owner, "screw 1"))
    assert follow(every, Lug(owner, "GND")) == "GND"
    return "driven by " + follow(every, Lug(owner, name.replace("OUT", "IN")))


def check_terminals(build, every):
    wiring, prefix = build.wiring, build.header.gpio_prefix
    for control, gpio in wiring.buttons.items():
        assert follow(every, Lug(name_of(control), "NO")) == f"{prefix}{gpio}"
        rail = "GND" if wiring.closes_to is Rail.GROUND else "3V3"
        assert follow(every, Lug(name_of(control), "COM")) == rail
    for control, gpio in wiring.lamps.items():
        assert follow(every, Lug(name_of(control), "LED −")) == f"driven by {prefix}{gpio}"
        assert follow(every, Lug(name_of(control), "LED +")) in ("5V fused", "VBUS fused")
    for end, count in Counter(end for wire in every for end in (wire.start, wire.end)).items():
        assert count <= (2 if end.name == "GND" else 1)


@pytest.mark.parametrize("build", ON_TERMINALS, ids=lambda build: build.folder)
def test_each_lug_of_a_standard_build_leads_to_its_own_pin(build):
    check_terminals(build, wires(build))


@settings(max_examples=40)
@given(any_wired_build())
def test_each_lug_of_any_wiring_leads_to_its_own_pin_within_the_power_budget(build):
    check_terminals(build, wires(build))
    assert all(budget.milliamps <= budget.limit.milliamps for budget in budgets(build))


def test_two_swapped_wires_are_caught():
    first, ground, second, *rest = wires(ON_TERMINALS[0])
    swapped = [first._replace(end=second.end), ground, second._replace(end=first.end), *rest]
    with pytest.raises(AssertionError, match="GP3"):
        check_terminals(ON_TERMINALS[0], swapped)


def test_only_the_default_wiring_gets_the_carrier_board():
    assert custom_build(PI_WIRING, Sizes(), on_pico=False).has_carrier
    assert not custom_build(replace(PI_WIRING, menu=18), Sizes(), on_pico=False).has_carrier


def test_a_wiring_that_the_board_cannot_take_is_refused():
    with pytest.raises(SlaptableError, match="consecutive"):
        custom_build(Wiring({0: PlacePins(2), 1: PlacePins(20)}), Sizes(), on_pico=True)


@pytest.mark.parametrize(("current", "from_the_pi"), [(None, 0), (420, 420), (700, 700), (701, 0)])
def test_the_pi_powers_an_hdmi_screen_only_if_its_current_is_known_to_fit(current, from_the_pi):
    build = replace(FULL, sizes=Sizes(screen=ScreenSize(235, 143, 18), screen_current=current))
    loads = {load.what: load.milliamps for budget in budgets(build) for load in budget.loads}
    assert loads.get("HDMI screen", 0) == from_the_pi
    assert all(budget.milliamps <= budget.limit.milliamps for budget in budgets(build))
    ordered = [part.name for part in parts(box_layout(build))]
    assert ("Screen power supply" in ordered) == (not from_the_pi)
