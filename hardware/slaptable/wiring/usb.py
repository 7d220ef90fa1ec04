"""USB buttons, such as arcade encoders and game controllers: which is which, and whose."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from slaptable.wiring.model import PI_WIRING, Control
from slaptable.wiring.places import PLACES
from slaptable.wiring.signals import Press

CONTROL_NAMES = {
    "menu" if c.place is None else f"{PLACES[c.place].name.lower()} {c.button}": c
    for c in PI_WIRING.buttons
}


class UsbDevice(NamedTuple):
    model: str  # its maker's and product's numbers
    name: str = ""
    serial: str = ""  # cheap ones have none, or all the same one
    port: str = ""

    def __str__(self) -> str:
        return "".join(filter(str.isprintable, " ".join(self.name.split())))[:40] or self.model


class UsbChange(NamedTuple):
    """All the changes in one USB report have one stamp."""

    at_us: int
    device: UsbDevice
    button: int
    down: bool


class UsbBus(Protocol):
    """How this system hears USB buttons."""

    devices: Sequence[UsbDevice]  # those plugged in, all different; `read` replaces this whole
    dead_heat_us: int
    margin_us: int  # how long a change may take to be delivered

    def read(self) -> Sequence[UsbChange]:
        """Never blocks."""

    def close(self) -> None: ...


class KnownDevice(Struct):
    model: str
    name: str = ""
    serial: str = ""
    port: str = ""
    buttons: dict[int, str] = {}  # each of `CONTROL_NAMES`

    def likeness(self, device: UsbDevice) -> int:
        """0 for another model. Two of one model differ in their serial, or else in their port."""
        same_serial = bool(self.serial) and self.serial == device.serial
        return (self.model == device.model) * (1 + 2 * same_serial + (self.port == device.port))

    @property
    def controls(self) -> list[Control]:
        return [CONTROL_NAMES[name] for name in self.buttons.values()]


class Controllers(Struct):
    """The devices that have been set up."""

    version: int = 1
    known: list[KnownDevice] = []

    def recognise(self, devices: Iterable[UsbDevice]) -> dict[UsbDevice, KnownDevice]:
        """The best likenesses first, so that one may move to another port if its twin stays put."""
        pairs = [(device, known) for device in devices for known in self.known]
        matched: dict[UsbDevice, KnownDevice] = {}
        for device, known in sorted(pairs, key=lambda pair: -pair[1].likeness(pair[0])):
            is_free = device not in matched and all(known is not k for k in matched.values())
            if is_free and known.likeness(device):
                matched[device] = known
        return matched


class UsbHub:
    """Turns the changes of known devices into presses, and keeps the rest for setting them up."""

    def __init__(self, bus: UsbBus, controllers: Controllers) -> None:
        self.bus, self.controllers = bus, controllers
        self.matched: dict[UsbDevice, KnownDevice] = {}
        self.controls = frozenset[Control]()
        self.notices: list[str] = []
        self.unknown: list[UsbChange] = []  # whoever wants these takes them every turn
        self.hears_all = False  # known devices' changes go to `unknown` too
        self._devices: Sequence[UsbDevice] | None = None
        self._down: dict[tuple[UsbDevice, int], Control] = {}

    def read(self, now_us: int) -> list[Press]:
        changes, self.unknown = self.bus.read(), []
        presses = self._follow_devices(now_us) if self.bus.devices is not self._devices else []
        for change in changes:
            at_us, device, button, down = change
            known = None if self.hears_all else self.matched.get(device)
            if known is None:
                self.unknown.append(change)
            if not down:
                presses += self._release((device, button), at_us)
            elif known and (name := known.buttons.get(button)):
                self._down[device, button] = CONTROL_NAMES[name]
                presses.append(Press(at_us, CONTROL_NAMES[name]))
        return presses

    def learn(self, found: Mapping[Control, tuple[UsbDevice, int]]) -> None:
        """These devices lose whatever buttons they had."""
        names = {control: name for name, control in CONTROL_NAMES.items()}
        for device in dict.fromkeys(device for device, _ in found.values()):
            buttons = {button: names[c] for c, (d, button) in found.items() if d == device}
            others = [k for k in self.controllers.known if k is not self.matched.get(device)]
            self.controllers.known = [*others, KnownDevice(*device, buttons)]
        self._match()

    def forget(self, known: KnownDevice) -> None:
        self.controllers.known = [k for k in self.controllers.known if k is not known]
        self._match()

    def _follow_devices(self, now_us: int) -> list[Press]:
        before, was_matched, self._devices = self._devices, self.matched, self.bus.devices
        self._match()
        for device in was_matched.keys() - set(self._devices):
            self.notices.append(f"{owners_of(was_matched[device])}: USB buttons unplugged.")
        for device in (device for device in self._devices if device not in (before or ())):
            if device not in self.matched:
                self.notices.append(f"New: {device}. Press a button on it to set it up.")
            elif before is not None:
                self.notices.append(f"{owners_of(self.matched[device])}: USB buttons plugged in.")
        gone = [key for key in self._down if key[0] not in self._devices]
        return [press for key in gone for press in self._release(key, now_us)]

    def _match(self) -> None:
        self.matched = self.controllers.recognise(self.bus.devices)
        self.controls = frozenset(c for known in self.matched.values() for c in known.controls)

    def _release(self, key: tuple[UsbDevice, int], at_us: int) -> list[Press]:
        control = self._down.pop(key, None)
        is_free = control and control not in self._down.values()
        return [Press(at_us, control, down=False)] if control and is_free else []


def owners_of(known: KnownDevice) -> str:
    places = sorted({place for place, _ in known.controls if place is not None})
    return ", ".join(PLACES[place].name for place in places) or "Menu"
