"""What travels from a wire to the table. Every stamp is in microseconds on `now_us`."""

import time
from collections.abc import Callable
from typing import NamedTuple

from slaptable.wiring.model import Control

Clock = Callable[[], int]


def now_us() -> int:
    """The host's clock: CLOCK_MONOTONIC on Linux, which is what the kernel stamps edges with."""
    return time.perf_counter_ns() // 1000


class Edge(NamedTuple):
    """A raw change on a pin, bounce and all."""

    at_us: int
    pin: int
    level: int


class Contact(NamedTuple):
    """A switch closing, stamped at its first edge, or opening, stamped once it has settled."""

    at_us: int
    pin: int
    closed: bool


class Press(NamedTuple):
    """A button going down or, when `down` is false, coming up."""

    at_us: int
    control: Control
    down: bool = True
    by_phone: bool = False
