"""A build: one wiring, on one board, in one box."""

from dataclasses import dataclass, replace

from slaptable.kit.headers import PI_HEADER, PICO_HEADER, Header
from slaptable.kit.sizes import ScreenSize, Sizes
from slaptable.wiring.check import check_for_pi, check_for_pico
from slaptable.wiring.model import PI_WIRING, PICO_WIRING, POWER_PIN, PlacePins, Wiring

CUSTOM = "custom"


@dataclass(frozen=True)
class Build:
    folder: str
    title: str
    wiring: Wiring
    sizes: Sizes
    on_pico: bool = False
    is_quick: bool = False  # in a box, and on a computer, that the maker already has

    def __post_init__(self) -> None:
        (check_for_pico if self.on_pico else check_for_pi)(self.wiring)

    @property
    def header(self) -> Header:
        return PICO_HEADER if self.on_pico else PI_HEADER

    @property
    def screen(self) -> ScreenSize | None:
        """The screen that lies in the box. Without one, the players face an upright screen."""
        return None if self.on_pico or self.is_quick else self.sizes.screen

    @property
    def has_carrier(self) -> bool:
        """Any other build is wired to screw terminals."""
        return not self.on_pico and self.wiring == PI_WIRING

    @property
    def has_speaker(self) -> bool:
        return bool(self.screen and self.wiring.lamps)

    @property
    def has_power_button(self) -> bool:
        taken = {*self.wiring.buttons.values(), *self.wiring.lamps.values()}
        return not self.on_pico and not self.is_quick and POWER_PIN not in taken


def _slaps_only(wiring: Wiring) -> Wiring:
    return Wiring({place: PlacePins(pins.slap) for place, pins in wiring.places.items()})


def standard_builds(sizes: Sizes) -> list[Build]:
    slaps, picos_slaps = _slaps_only(PI_WIRING), _slaps_only(PICO_WIRING)
    return [
        Build("quick", "Quick box", picos_slaps, sizes, on_pico=True, is_quick=True),
        Build("quick-pi", "Quick box for a Pi", slaps, sizes, is_quick=True),
        Build("pico", "Pico box", PICO_WIRING, sizes, on_pico=True),
        Build("starter", "Starter box", replace(slaps, menu=PI_WIRING.menu), sizes),
        Build("full", "Full box", PI_WIRING, sizes),
    ]


def custom_build(wiring: Wiring, sizes: Sizes, *, on_pico: bool) -> Build:
    return Build(CUSTOM, "Your box", wiring, sizes, on_pico)
