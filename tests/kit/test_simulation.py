"""The carrier board's own netlist in ngspice, with buttons and lamps on its plugs' wires."""

import re
import shutil
import subprocess
from dataclasses import dataclass, field

import pytest

from slaptable.kit import carrier
from slaptable.kit.carrier import Lug, components, name_of
from slaptable.kit.power import DRIVER_INPUT, LAMP
from slaptable.wiring.model import PI_WIRING, POWER_PIN
from tests.support.needs import need

pytestmark = pytest.mark.slow

LOW, HIGH = 0.8, 2.0  # what a Pi 4 is sure to read as 0, and as 1
NET = {lug: part.nets[pin] for part in components() for pin, lug in part.lugs.items()}
RED_SLAP = next(iter(PI_WIRING.buttons))
# One channel of a ULN2803A, with its data sheet's resistors. The transistors and LEDs are generic.
MODELS = """
.subckt channel in out ground
R1 in b1 2.7k
R2 b1 b2 7.2k
R3 b2 ground 3k
Q1 out b1 b2 npn
Q2 out b2 ground npn 8
.ends
.model npn NPN(IS=2e-15 BF=80 RC=4 RE=0.5)
.model red D(IS=1e-18 N=2 RS=2)
.model white D(IS=1e-27 N=2 RS=10)
"""
VALUES = {"1k": "1k", "4k7": "4.7k", "330": "330", "PTC": "2"}  # the fuse, warm


@dataclass
class Bench:
    """Each pin has the Pi's own pull-up, and each switch a metre of lead."""

    filter_nf: float = 1
    lines: list = field(default_factory=list)

    def board(self):
        for part in components():
            nets = " ".join(part.nets.values())
            if part.device is carrier.FILTER:
                yield f"{part.reference} {nets} {self.filter_nf}n"
            elif part.device is carrier.DRIVER:
                for n in range(1, 9):
                    yield f"X{n} {part.nets[n]} {part.nets[19 - n]} {part.nets[9]} channel"
            elif part.device.value in VALUES:
                yield f"R{part.reference} {nets} {VALUES[part.device.value]}"
        yield from ("V5 5V 0 5.1", "V3 3V3 0 3.3", f"Rpower GPIO{POWER_PIN} 3V3 1.8k")
        for control, gpio in PI_WIRING.buttons.items():
            yield f"Rpull{gpio} GPIO{gpio} 3V3 33k"
            yield f"Clead{gpio} {NET[Lug(name_of(control), 'NO')]} 0 100p"

    def press(self, name, from_us=None, to_us=None):
        """For good, or for a while."""
        drive = "1" if from_us is None else f"PULSE(0 1 {from_us}u 1n 1n {to_us - from_us}u 1)"
        no, com = (NET[Lug(name, lug)] for lug in ("NO", "COM"))
        self.lines += [f"Vhand hand 0 {drive}", f"S1 {no} {com} hand 0 contact"]
        self.lines += [".model contact SW(VT=0.5 RON=0.2)"]
        return self

    def lamps(self, lit, led="red", ohms=150):
        for n, (lamp, gpio) in enumerate(PI_WIRING.lamps.items()):
            plus, minus = (NET[Lug(name_of(lamp), lug)] for lug in ("LED +", "LED −"))
            self.lines += [f"Vlamp{n} {plus} a{n} 0", f"Rlamp{n} a{n} k{n} {ohms}"]
            self.lines += [f"D{n} k{n} {minus} {led}", f"Vpin{n} p{n} 0 3.3"]
            # A pin that is not driven high is left, at worst, on its pull-up, as at boot.
            self.lines += [f"Rpin{n} p{n} GPIO{gpio} {50 if lamp in lit else '33k'}"]
        return self

    def run(self, *commands):
        need(shutil.which("ngspice"), "ngspice")
        deck = ["bench", MODELS, *self.board(), *self.lines, ".control", *commands, "quit", ".endc"]
        said = subprocess.run(
            ["ngspice", "-b"], input="\n".join([*deck, ".end"]), text=True, capture_output=True
        )
        return [
            float(n) for n in re.findall(r"^\S+\s+=\s+(\S+e[-+]\d+)", said.stdout, re.MULTILINE)
        ]

    def milliamps(self, source):
        return [abs(1000 * n) for n in self.run("op", *(f"print i({source}{n})" for n in range(8)))]


@pytest.mark.parametrize("name", [*map(name_of, PI_WIRING.buttons), carrier.POWER_BUTTON])
def test_a_button_pulls_its_own_pin_low_and_no_other(name):
    pins = {name_of(control): gpio for control, gpio in PI_WIRING.buttons.items()}
    pins[carrier.POWER_BUTTON] = POWER_PIN
    volts = Bench().press(name).run("op", *(f"print v(GPIO{gpio})" for gpio in pins.values()))
    read = {
        button: "low" if v < LOW else "high" if v > HIGH else v
        for button, v in zip(pins, volts, strict=True)
    }
    assert read == dict.fromkeys(pins, "high") | {name: "low"}


def edge_us(filter_nf):
    """From a press until the pin is surely low, and from the release until it is surely high."""
    pin = f"v(GPIO{PI_WIRING.buttons[RED_SLAP]})"
    bench = Bench(filter_nf).press(name_of(RED_SLAP), 1, 1 + 20 * filter_nf)
    falls, rises = bench.run(
        f"tran {filter_nf * 5}n {40 * filter_nf}u",
        f"meas tran falls when {pin}={LOW} fall=1",
        f"meas tran rises when {pin}={HIGH} rise=1",
    )
    return 1e6 * falls - 1, 1e6 * rises - 1 - 20 * filter_nf


def test_a_press_is_read_in_1_5_us_and_the_capacitors_tolerance_favours_nobody():
    assert carrier.FILTER.value == "1n"
    assert edge_us(1) == pytest.approx((1.5, 4.8), abs=0.1)
    assert edge_us(1.05)[0] - edge_us(0.95)[0] < 0.2


def test_a_100_nf_filter_would_favour_somebody():
    assert edge_us(105)[0] - edge_us(95)[0] > 10


@pytest.mark.parametrize("lamp", PI_WIRING.lamps, ids=name_of)
def test_a_pin_lights_its_own_lamp_and_no_other(lamp):
    currents = dict(zip(PI_WIRING.lamps, Bench().lamps([lamp]).milliamps("Vlamp"), strict=True))
    assert currents.pop(lamp) > 10
    assert max(currents.values()) < 0.01


@pytest.mark.parametrize(
    ("led", "ohms", "milliamps"),
    [("red", 150, 15), ("white", 100, 11), ("white", 460, 3)],
    ids=["5 V red", "5 V white", "12 V white"],
)
def test_with_every_lamp_lit_the_currents_are_within_the_budget(led, ohms, milliamps):
    bench = Bench().lamps(PI_WIRING.lamps, led, ohms)
    lamps = bench.milliamps("Vlamp")
    assert lamps == pytest.approx([milliamps] * 8, abs=0.6)
    assert max(lamps) < LAMP.milliamps
    assert max(bench.milliamps("Vpin")) < DRIVER_INPUT.milliamps
