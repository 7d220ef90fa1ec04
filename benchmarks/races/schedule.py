"""Made-up races, and playing them on the rig's simulated GPIO chip."""

import subprocess
from collections.abc import Sequence
from random import Random

from slaptable.wiring.model import PI_WIRING
from slaptable.wiring.signals import Edge

PINS = tuple(place.slap for place in PI_WIRING.places.values())
CLOSED, OPEN = 0, 1
BOUNCE_US = 5_000
UNEQUAL_BOUNCE_US = (100, 1_600, 5_000, 12_000)  # by place
REACTION_SPREAD_US = 4_000
APART_US = (125_000, 142_000)  # as fast as a hand slaps, and never locked to a poller's phase

Race = list[Edge]


def contact(rng: Random, at_us: int, pin: int, level: int, bounce_us: int) -> list[Edge]:
    """Move to `level`, bouncing up to four times within `bounce_us`, never resting over 5 ms."""
    slots = range(20, bounce_us + 1, 20)
    while True:
        bounces = min(rng.randint(1, 4), len(slots) // 2)
        delays = [0, *sorted(rng.sample(slots, 2 * bounces))]
        if all(delays[i + 1] - delays[i] <= 5_000 for i in range(2 * bounces)):
            return [Edge(at_us + us, pin, level ^ (i % 2)) for i, us in enumerate(delays)]


def _slap(rng: Random, at_us: int, pin: int, closing_us: int, opening_us: int) -> list[Edge]:
    let_go_us = at_us + rng.randint(27_000, 33_000)
    closing = contact(rng, at_us, pin, CLOSED, closing_us)
    return closing + contact(rng, let_go_us, pin, OPEN, opening_us)


def duels(count: int, gap_us: int, seed: int) -> list[Race]:
    """Two places, drawn at random, slap `gap_us` apart on switches that bounce for 0 to 5 ms."""
    rng = Random(f"{seed} {gap_us}")
    races, start_us = [], 200_000
    for _ in range(count):
        edges = []
        for pin, at_us in zip(rng.sample(PINS, 2), (start_us, start_us + gap_us), strict=True):
            edges += _slap(rng, at_us, pin, rng.randint(0, BOUNCE_US), rng.randint(0, BOUNCE_US))
        races.append(sorted(edges))
        start_us += gap_us + rng.randint(*APART_US)
    return races


def equal_players(count: int, seed: int) -> list[Race]:
    """All four slap, with the same spread of reactions but very different switches."""
    rng = Random(seed)
    races, start_us = [], 200_000
    for _ in range(count):
        edges = []
        for pin, bounce_us in zip(PINS, UNEQUAL_BOUNCE_US, strict=True):
            at_us = start_us + rng.randrange(REACTION_SPREAD_US)
            edges += _slap(rng, at_us, pin, bounce_us, bounce_us)
        races.append(sorted(edges))
        start_us += rng.randint(*APART_US)
    return races


def plan_of(edges: Sequence[Edge]) -> str:
    """What the rig's `inject` reads."""
    return "".join(f"{edge.at_us} {edge.pin} {edge.level}\n" for edge in edges)


def truth_of(output: str) -> list[Edge]:
    """What it writes: the time at which each edge was really driven."""
    return [Edge(*map(int, row.split(","))) for row in output.split()]


def drive(races: Sequence[Race]) -> list[Race]:
    plan = plan_of([edge for race in races for edge in race])
    truth = iter(truth_of(subprocess.check_output(["inject"], input=plan, text=True)))
    return [[next(truth) for _ in race] for race in races]
