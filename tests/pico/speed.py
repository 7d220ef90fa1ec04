"""The firmware's speed on the emulated RP2040: `python -m tests.pico.speed`.

The host is the real board, debouncer and panel, which take no time and look as often as the table
does while a slap may come. Every time is the emulated chip's.
"""

import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import click

from slaptable.ui.frontend import TIMING_POLL_US
from slaptable.wiring.model import Button, Control
from tests.pico.rig.emulated import EmulatedBox, flashed

MISS_CYCLES = 60  # to fetch a line of the cache over QSPI, at half the system's clock
SLAPS = [Control(place, Button.SLAP) for place in range(4)]
FLIPS = [Control(place, Button.FLIP) for place in range(4)]
GAPS_US = (3, 4, 5, 10, 50)
RACE_US = 125_000


class Race(NamedTuple):
    is_exact: bool  # every slap was heard once, in order, and with its gap to the microsecond
    verdict_us: int  # from the first edge
    error_us: int  # the first stamp, less the host's time of that edge


def play(box, until):
    while not until():
        box.panel.wait(TIMING_POLL_US)
        box.poll()


def race(box, rng, players):
    controls, gap_us = rng.sample(SLAPS, players), rng.choice(GAPS_US)
    after_us, before = rng.randrange(1_000, 5_000), len(box.presses)
    edges_us = [box.tap(slap, after_us + turn * gap_us) for turn, slap in enumerate(controls)]

    def slaps():
        return sorted(press for press in box.presses[before:] if press.control in SLAPS)

    def is_over():
        return box.clock() > edges_us[0] + RACE_US

    def can_judge():
        return slaps() and box.panel.horizon_us > slaps()[0].at_us + box.panel.dead_heat_us

    play(box, until=lambda: can_judge() or is_over())
    verdict_us = box.clock() - edges_us[0]
    play(box, until=is_over)
    first_us = slaps()[0].at_us
    heard = [(slap.control, slap.at_us - first_us) for slap in slaps()]
    truth = [(slap, turn * gap_us) for turn, slap in enumerate(controls)]
    return Race(heard == truth, verdict_us, first_us - edges_us[0])


def races(box, count, players):
    rng = Random(players)
    return [race(box, rng, players) for _ in range(count)]


def first_race_when_busy(box):
    """Connect afresh while every flip lead chatters at 10,000 edges a second."""
    box.panel.close()
    for turn, flip in enumerate(FLIPS):
        box.chatter(flip, every_us=100, for_ms=4_000, after_us=200_000 + 7 * turn)
    box.advance(250_000)
    box.open_source()
    return race(box, Random(0), players=1)


def measure(box, count):
    def times(results):
        waits = [result.verdict_us / 1000 for result in results]
        every.extend(results)
        return f"{median(waits):.1f} ({max(waits):.1f}) ms"

    every, figures = [], {}
    box.open_source()
    garbage, rests = box.chip.garbage, box.chip.rests
    box.run(ms=500)
    figures["Once round the idle loop, mean"] = f"{500 / (box.chip.rests - rests):.1f} ms"
    figures["Edge to verdict, one slap"] = times(races(box, count, 1))
    figures["Edge to verdict, four slaps"] = times(races(box, count, 4))
    box.chatter(FLIPS[0], every_us=100, for_ms=count * (RACE_US + 7_000) // 1000)
    figures["The same, with a lead at 10,000 edges a second"] = times(races(box, count, 4))
    figures["Leads named as chattering"] = ", ".join(map(str, box.panel.faults))
    figures["Objects left for the garbage collector"] = box.chip.garbage - garbage
    first = first_race_when_busy(box)
    figures["First stamp's error, after connecting with four such leads"] = f"{first.error_us} µs"
    figures["Greatest error of any other stamp"] = f"{max(abs(r.error_us) for r in every)} µs"
    figures["Races out of order, or out by 1 µs"] = (
        f"{sum(not result.is_exact for result in every)} of {len(every)}"
    )
    return figures


@click.command(help=__doc__)
@click.option("--races", "count", default=100, show_default=True, help="Of each kind.")
def report(count):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        image, columns = flashed(folder), []
        for miss_cycles in (0, MISS_CYCLES):
            with closing(EmulatedBox(folder, image, miss_cycles)) as box:
                columns.append(measure(box, count))
    click.echo("| Median (worst) | No wait states | Flash cache model |\n|---|---|---|")
    for name in columns[0]:
        click.echo(f"| {name} | {columns[0][name]} | {columns[1][name]} |")


if __name__ == "__main__":
    report()
