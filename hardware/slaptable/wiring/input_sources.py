"""Where presses come from: what each source offers, and all the sources read as one."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from slaptable.wiring.board_table import MOCK, BoardKind
from slaptable.wiring.model import MENU, Button, Control, Wiring
from slaptable.wiring.signals import Press

_PLACE_BUTTONS = (Button.SLAP, Button.FLIP)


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


class Device(StrEnum):
    """What somebody plays with."""

    KEYS = "keys"
    BOX = "box"
    USB = "USB"
    PHONE = "phone"


class PlugIn(Source, Protocol):
    """A source whose buttons come and go. While it has none, it never holds the horizon back."""

    device: Device
    controls: Set[Control]  # those that it has just now


class Inputs:
    """Every source, read as one. The first is the keyboard's, which never has an outage."""

    def __init__(self, board: BoardKind, wiring: Wiring, *sources: Source) -> None:
        self.board = board
        self.real = board is not MOCK  # if not, keys stand in for buttons and lamps are drawn
        self.wiring = wiring
        self.is_wired = True  # false for a Pi that has only USB buttons
        self.sources = list(sources)  # the keys, and then the board
        self.plug_ins: list[PlugIn] = []
        self.horizon_us = 0  # no source has any more presses from before this
        self.outage: str | None = None
        self.down: set[Control] = set()  # according to the presses passed to screens so far

    @property
    def name(self) -> str:
        return self.sources[-1].name

    @property
    def faults(self) -> Mapping[Control, Fault]:
        return {button: fault for source in self._all for button, fault in source.faults.items()}

    @property
    def held(self) -> Set[Control]:
        """The buttons that are down, faulty ones aside."""
        return self.down - self.faults.keys() if self.down else self.down

    @property
    def places(self) -> Set[int]:
        """Those that are wired, or have something plugged in."""
        plugged = self.places_of(Device.USB) | self.places_of(Device.PHONE)
        return plugged | (self.wiring.places.keys() if self.is_wired or not plugged else set())

    @property
    def slap_only(self) -> Set[int]:
        """The places with no flip button. What is plugged in at a place goes before its wiring."""
        plugged = {control for source in self.plug_ins for control in source.controls}
        if not plugged:
            return self.wiring.slap_only
        slaps, flips = ({p for p, b in plugged if b is button} for button in _PLACE_BUTTONS)
        return {p for p in (self.wiring.slap_only | slaps) - flips if p is not None}

    @property
    def has_flip_buttons(self) -> bool:
        return bool(self.places - self.slap_only)

    @property
    def has_menu_button(self) -> bool:
        on_the_box = self.real and self.is_wired and self.wiring.menu is not None
        return on_the_box or any(MENU in source.controls for source in self.plug_ins)

    @property
    def any_buttons(self) -> bool:
        """Whether anybody has more than keys."""
        return self.real or any(source.controls for source in self.plug_ins)

    @property
    def awaits_only_keys(self) -> bool:
        """Whether nothing is down, and nothing but a key can be expected."""
        has_phones = any(source.device is Device.PHONE for source in self.plug_ins)
        return not (self.any_buttons or has_phones or self.down)

    def places_of(self, device: Device) -> set[int]:
        controls = (c for s in self.plug_ins if s.device is device for c in s.controls)
        return {place for place, _ in controls if place is not None}

    def device_at(self, place: int) -> Device:
        for source in reversed(self.plug_ins):
            if Control(place, Button.SLAP) in source.controls:
                return source.device
        is_wired = self.real and self.is_wired and place in self.wiring.places
        return Device.BOX if is_wired else Device.KEYS

    def has_buttons_at(self, place: int) -> bool:
        return self.device_at(place) is not Device.KEYS

    def can_play_at(self, place: int) -> bool:
        """With a real board, keys work at every place. With mock pins, only at wired places."""
        return self.real or place in self.places

    def dead_heat_us(self, places: Iterable[int] = ()) -> int:
        """For people at these places: the coarsest source's. Keys may yet give way to a phone."""
        devices = set(map(self.device_at, places))
        devices |= {Device.PHONE} if Device.KEYS in devices else set()
        in_use = (source for source in self.plug_ins if source.device in devices)
        return max((source.dead_heat_us for source in (*self.sources, *in_use)), default=0)

    def poll(self) -> list[Press]:
        presses: list[Press] = []
        horizons_us, was_out, self.outage = [], self.outage, None
        for source in self._all:
            presses += source.poll()
            self.outage = source.outage or self.outage
            # Once an outage has stopped the game, the other sources go on alone, to work the menus.
            if not (was_out and source.outage):
                horizons_us.append(source.horizon_us)
        self.horizon_us = max(self.horizon_us, min(horizons_us))
        return presses

    def wait(self, timeout_us: int) -> None:
        """Only the board can end the wait early or, if there is none, the keys."""
        self.sources[-1].wait(timeout_us)

    def light(self, lit: Set[Control]) -> None:
        for source in (*reversed(self.sources), *self.plug_ins):  # real lamps first
            source.light(lit)

    def stats(self) -> Mapping[Control, SwitchStats]:
        return {button: stats for source in self._all for button, stats in source.stats().items()}

    def take_notices(self) -> list[str]:
        return [notice for source in self._all for notice in source.take_notices()]

    @property
    def _all(self) -> list[Source]:
        return [*self.sources, *self.plug_ins]
