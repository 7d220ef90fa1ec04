"""A build: one wiring, on one board, in one box."""

from dataclasses import dataclass, replace

from slaptable.kit.headers import GROUND, PI_HEADER, PICO_HEADER, Header
from slaptable.kit.sizes import ScreenSize, Sizes
from slaptable.wiring.check import check_for_pi, check_for_pico
from slaptable.wiring.model import PI_WIRING, PICO_WIRING, POWER_PIN, PlacePins, Rail, Wiring


@dataclass(frozen=True)
class Build:
    folder: str
    title: str
    wiring: Wiring
    sizes: Sizes
    on_pico: bool = False

    def __post_init__(self) -> None:
        (check_for_pico if self.on_pico else check_for_pi)(self.wiring)

    @property
    def header(self) -> Header:
        return PICO_HEADER if self.on_pico else PI_HEADER

    @property
    def screen(self) -> ScreenSize | None:
        """The screen inside the box. A Pico's box is played beside its computer's screen."""
        return None if self.on_pico else self.sizes.screen

    @property
    def has_breadboard(self) -> bool:
        """False when every button can go straight to a GPIO pin and a ground pin of its own."""
        spare_grounds = len(PI_HEADER.named(GROUND)) - 1  # the screen may take one
        return (
            self.on_pico
            or bool(self.wiring.lamps)
            or self.wiring.closes_to is not Rail.GROUND
            or len(self.wiring.buttons) > spare_grounds
        )

    @property
    def has_speaker(self) -> bool:
        return self.has_breadboard and not self.on_pico

    @property
    def has_power_button(self) -> bool:
        taken = {*self.wiring.buttons.values(), *self.wiring.lamps.values()}
        return self.has_breadboard and not self.on_pico and POWER_PIN not in taken


def standard_builds(sizes: Sizes) -> list[Build]:
    slaps_only = {place: PlacePins(pins.slap) for place, pins in PI_WIRING.places.items()}
    return [
        Build("starter", "Starter box", replace(PI_WIRING, places=slaps_only), sizes),
        Build("full", "Full box", PI_WIRING, sizes),
        Build("pico", "Pico box", PICO_WIRING, sizes, on_pico=True),
    ]


def custom_build(wiring: Wiring, sizes: Sizes, *, on_pico: bool) -> Build:
    return Build("custom", "Your box", wiring, sizes, on_pico)
