"""What a driver offers: stamped edges in, lamps out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from slaptable.wiring.model import Rail
from slaptable.wiring.signals import Edge


class Pins(NamedTuple):
    """The pins that a board is asked to open."""

    inputs: tuple[int, ...]
    lamps: tuple[int, ...] = ()
    closes_to: Rail = Rail.GROUND

    @property
    def pressed_level(self) -> int:
        return self.closes_to.level


class Reading(NamedTuple):
    edges: Sequence[Edge]  # in order for each pin, though not always between pins
    horizon_us: int  # no further edge is expected before this; it never falls
    lost: Sequence[int] = ()  # a pin for each edge known to be lost
    levels: Mapping[int, int] | None = None  # read afresh after a loss or an outage


class Board(Protocol):
    name: str
    dead_heat_us: int  # stamps this close cannot be told apart
    margin_us: int  # how long an edge may take to be delivered
    outage: str | None = None  # why the board cannot be heard just now, and the fix
    notices: list[str]  # troubles that do not stop play

    def levels(self) -> Mapping[int, int]:
        """Each input's present level."""

    def read(self) -> Reading:
        """All that has come since the last call. Never blocks."""

    def wait(self, timeout_us: int) -> None:
        """Sleep for that long, or less if an edge comes."""
        return

    def light(self, pin: int, on: bool) -> None:
        """Set a lamp. A lamp whose pin could not be opened is skipped."""
        return

    def take_notices(self) -> list[str]:
        notices, self.notices = self.notices, []
        return notices

    def close(self) -> None:
        """Put the lamps out and give the pins back."""
        return
