"""The buttons and lamps as the table sees them: debounced, and named by place."""

from collections.abc import Mapping, Sequence, Set
from enum import StrEnum
from typing import NamedTuple, Protocol

from slaptable.wiring.model import Control, Wiring
from slaptable.wiring.signals import Contact, Press


class Fault(StrEnum):
    STUCK = "stuck"
    CHATTERING = "chattering"


class SwitchStats(NamedTuple):
    """One switch's figures since the board was opened, for the service menu."""

    presses: int
    last_bounce_us: int
    worst_bounce_us: int
    spikes: int  # and jolts: all that was taken for noise
    lost_edges: int
    late_edges: int  # delivered behind the horizon, and so stamped at it
    dropouts: int  # times that it opened and closed again within a press, bounce aside
    worst_dropout_us: int
    is_worn: bool  # it has been dropping out lately


class Panel(Protocol):
    wiring: Wiring

    @property
    def name(self) -> str: ...

    @property
    def dead_heat_us(self) -> int: ...

    @property
    def horizon_us(self) -> int:
        """Every press stamped before this has been returned by `poll`."""

    @property
    def outage(self) -> str | None:
        """Why the buttons cannot be heard just now. The horizon stands still meanwhile."""

    @property
    def faults(self) -> Mapping[Control, Fault]: ...

    def poll(self) -> Sequence[Press]:
        """New presses and releases. Some may be stamped at or after the horizon."""

    def wait(self, timeout_us: int) -> None:
        """Sleep for that long, or less if `poll` will have news sooner."""

    def light(self, lit: Set[Control]) -> None:
        """Light these lamps and no others."""

    def stats(self) -> Mapping[Control, SwitchStats]: ...

    def take_notices(self) -> list[str]: ...

    def close(self) -> None: ...


class KeyPanel(Panel, Protocol):
    """Mock pins, which keys, mouse and touch press in place of a finger on a button."""

    def push(self, control: Control, down: bool, at_us: int) -> None:
        """Close or open that control's pin, however briefly. An unwired control is skipped."""


class Probe(Protocol):
    """Listens on every free pin, to find out how a box is wired."""

    @property
    def closed(self) -> Set[int]:
        """The pins that are closed now, those that were from the start included."""

    def poll(self) -> Sequence[Contact]: ...

    def close(self) -> None: ...
