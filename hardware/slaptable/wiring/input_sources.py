"""Where presses come from: what each source offers, and all the sources read as one."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from slaptable.wiring.board_table import MOCK, BoardKind
from slaptable.wiring.model import Control, Wiring
from slaptable.wiring.signals import Press


class Fault(StrEnum):
    STUCK = "stuck"
    CHATTERING = "chattering"


@dataclass(slots=True)
class SwitchStats:
    """One switch's figures since the board was opened, for the service menu."""

    presses: int = 0
    last_bounce_us: int = 0
    worst_bounce_us: int = 0
    spikes: int = 0  # bursts rejected as noise, whether electrical or from a jolt
    lost_edges: int = 0
    late_edges: int = 0  # delivered behind the horizon, and so stamped at it
    dropouts: int = 0  # times that it opened and closed again within a press, bounce aside
    worst_dropout_us: int = 0
    is_worn: bool = False  # it has been dropping out lately


class Source(Protocol):
    """Debounced buttons, named by place, and their lamps. `poll` brings the fields up to date."""

    name: str
    dead_heat_us: int
    horizon_us: int  # every press stamped before this has been returned
    outage: str | None  # why the buttons cannot be heard; the horizon stands still meanwhile
    faults: Mapping[Control, Fault]

    def poll(self) -> Sequence[Press]:
        """New presses and releases. Some may be stamped at or after the horizon."""

    def wait(self, timeout_us: int) -> None:
        """Sleep for that long, or less if `poll` will have news sooner."""

    def light(self, lit: Set[Control]) -> None:
        """Light these lamps and no others."""

    def stats(self) -> Mapping[Control, SwitchStats]: ...

    def take_notices(self) -> list[str]: ...

    def close(self) -> None: ...


class Inputs:
    """Every source, read as one. The first is the keyboard's, which never has an outage."""

    def __init__(self, board: BoardKind, wiring: Wiring, keys: Source) -> None:
        self.board = board
        self.real = board is not MOCK  # if not, keys stand in for buttons and lamps are drawn
        self.wiring = wiring
        self.sources = [keys]
        self.horizon_us = 0  # no source has any more presses from before this
        self.outage: str | None = None
        self.down: set[Control] = set()  # according to the presses passed to screens so far

    @property
    def name(self) -> str:
        return self.sources[-1].name

    @property
    def dead_heat_us(self) -> int:
        return max(source.dead_heat_us for source in self.sources)

    @property
    def faults(self) -> Mapping[Control, Fault]:
        return {button: fault for source in self.sources for button, fault in source.faults.items()}

    @property
    def held(self) -> Set[Control]:
        """The buttons that are down, faulty ones aside."""
        return self.down - self.faults.keys() if self.down else self.down

    def has_buttons_at(self, place: int) -> bool:
        """Real ones, and not just keys."""
        return self.real and place in self.wiring.places

    def can_play_at(self, place: int) -> bool:
        """With a real board, keys work at every place. With mock pins, only at wired places."""
        return self.real or place in self.wiring.places

    def poll(self) -> list[Press]:
        presses: list[Press] = []
        horizons_us, was_out, self.outage = [], self.outage, None
        for source in self.sources:
            presses += source.poll()
            self.outage = source.outage or self.outage
            # Once an outage has stopped the game, the other sources go on alone, to work the menus.
            if not (was_out and source.outage):
                horizons_us.append(source.horizon_us)
        self.horizon_us = max(self.horizon_us, min(horizons_us))
        return presses

    def wait(self, timeout_us: int) -> None:
        """Only the last source can end the wait early. Keys are stamped as they are polled."""
        self.sources[-1].wait(timeout_us)

    def light(self, lit: Set[Control]) -> None:
        for source in reversed(self.sources):  # real lamps first
            source.light(lit)

    def stats(self) -> Mapping[Control, SwitchStats]:
        return {
            button: stats for source in self.sources for button, stats in source.stats().items()
        }

    def take_notices(self) -> list[str]:
        return [notice for source in self.sources for notice in source.take_notices()]
