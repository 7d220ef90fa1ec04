"""Every wire of a build, and the two points that it joins."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from slaptable.kit.builds import Build
from slaptable.kit.carrier import POWER_BUTTON, SCREEN_LEAD, Lug, components, name_of
from slaptable.kit.headers import FIVE_VOLTS, GROUND, THREE_VOLTS, Pin
from slaptable.wiring.model import POWER_PIN, Control, Rail
from slaptable.wiring.places import PLACES

DRIVER_MODULE, LAMP_STRIP, SUPPLY_STRIP = "Lamp driver", "5 V strip", "3.3 V strip"
FUSED = "fuse holder"
GROUND_COLOUR, THREE_VOLT_COLOUR, FIVE_VOLT_COLOUR = "black", "orange", "purple"
LAMP_RETURN_COLOUR = "brown"  # it carries up to 5 V, so it must not look like a switch's lead
_COLOURS = {"COM": GROUND_COLOUR, "LED +": FIVE_VOLT_COLOUR, "LED −": LAMP_RETURN_COLOUR}


class Wire(NamedTuple):
    purpose: str
    colour: str
    start: Pin | Lug
    end: Lug

    @property
    def has_spade(self) -> bool:
        return self.end.name in ("NO", *_COLOURS)


def colour_of(control: Control) -> str:
    return "white" if control.place is None else PLACES[control.place].name.lower()


def wires(build: Build) -> list[Wire]:
    """In the order in which they are fitted."""
    return list(_plugs(build) if build.has_carrier else _Terminals(build).wires())


def _plugs(build: Build) -> Iterator[Wire]:
    signals = {name_of(control): colour_of(control) for control in build.wiring.buttons}
    for socket in sorted(components(), key=lambda component: component.reference):
        for pin, lug in socket.lugs.items():
            plug = Lug(f"{socket.label} plug", f"pin {pin}")
            if lug.owner != SCREEN_LEAD:
                colour = _COLOURS.get(lug.name) or signals.get(lug.owner, "grey")
                yield Wire(lug.owner, colour, plug, lug)
            elif build.screen and not build.screen.hdmi:
                yield Wire("Screen", lug.name, plug, lug)


class _Terminals:
    """Buttons go straight to the pins, and rely on the pull resistors inside the chip."""

    def __init__(self, build: Build) -> None:
        self._build, self._header = build, build.header
        self._uses = Counter[Pin]()

    def _ground(self, near: Pin) -> Pin:
        """The nearest ground terminal, of those with the fewest wires."""
        ground = min(
            self._header.named(GROUND),
            key=lambda ground: (self._uses[ground], abs(ground.number - near.number)),
        )
        self._uses[ground] += 1
        return ground

    def wires(self) -> Iterator[Wire]:
        build, header = self._build, self._header
        if build.screen and not build.screen.hdmi:
            five_volts = header.named(FIVE_VOLTS)[0]
            yield Wire("Screen", "red", five_volts, Lug(SCREEN_LEAD, "red"))
            yield Wire("Screen", "black", self._ground(five_volts), Lug(SCREEN_LEAD, "black"))
        if build.has_power_button:
            pin = header.gpio(POWER_PIN)
            yield Wire(POWER_BUTTON, "grey", pin, Lug(POWER_BUTTON, "NO"))
            yield Wire(POWER_BUTTON, GROUND_COLOUR, self._ground(pin), Lug(POWER_BUTTON, "COM"))
        yield from self._buttons()
        if build.wiring.lamps:
            yield from self._lamps()

    def _buttons(self) -> Iterator[Wire]:
        wiring = self._build.wiring
        if wiring.closes_to is Rail.SUPPLY:
            supply = self._header.named(THREE_VOLTS)[0]
            yield Wire("3.3 V", THREE_VOLT_COLOUR, supply, Lug(SUPPLY_STRIP, "screw 1"))
        for screw, (control, gpio) in enumerate(wiring.buttons.items(), start=2):
            name, pin = name_of(control), self._header.gpio(gpio)
            yield Wire(name, colour_of(control), pin, Lug(name, "NO"))
            if wiring.closes_to is Rail.GROUND:
                yield Wire(name, GROUND_COLOUR, self._ground(pin), Lug(name, "COM"))
            else:
                strip = Lug(SUPPLY_STRIP, f"screw {screw}")
                yield Wire(name, THREE_VOLT_COLOUR, strip, Lug(name, "COM"))

    def _lamps(self) -> Iterator[Wire]:
        five_volts = self._header.named("VBUS" if self._build.on_pico else FIVE_VOLTS)[-1]
        yield Wire("Lamps", FUSED, five_volts, Lug(LAMP_STRIP, "screw 1"))
        yield Wire("Lamps", GROUND_COLOUR, self._ground(five_volts), Lug(DRIVER_MODULE, "GND"))
        for n, (control, gpio) in enumerate(self._build.wiring.lamps.items(), start=1):
            name, pin = name_of(control), self._header.gpio(gpio)
            lamp = f"{name} lamp"
            yield Wire(lamp, colour_of(control), pin, Lug(DRIVER_MODULE, f"IN {n}"))
            yield Wire(lamp, LAMP_RETURN_COLOUR, Lug(DRIVER_MODULE, f"OUT {n}"), Lug(name, "LED −"))
            yield Wire(
                lamp, FIVE_VOLT_COLOUR, Lug(LAMP_STRIP, f"screw {n + 1}"), Lug(name, "LED +")
            )
