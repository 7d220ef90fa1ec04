"""The phones, read as one source. A press is stamped with when the finger landed."""

import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from slaptable.boards.debounce import LONG_AGO
from slaptable.boards.phones.handset import Handset
from slaptable.wiring.input_sources import Device, Fault, SwitchStats
from slaptable.wiring.model import Button, Control
from slaptable.wiring.phones import Beat, Finger, Heard, Hello, PhoneGuest, PhoneLink
from slaptable.wiring.signals import Clock, Press

MOST_PHONES = 64  # remembered; those with no place and no connection make room for more
AWAY_US = 300_000_000  # then somebody else may take its place
_BUTTONS = (Button.SLAP, Button.FLIP)


class PhoneSource:
    name, device = "phones", Device.PHONE
    dead_heat_us = 5_000

    def __init__(self, link: PhoneLink, clock: Clock) -> None:
        self.address = link.address
        self.horizon_us = LONG_AGO
        self.outage: str | None = None
        self.faults: Mapping[Control, Fault] = {}
        self.controls: Set[Control] = frozenset()  # of the phones that are connected
        self._link, self._clock = link, clock
        self._phones: dict[str, Handset] = {}  # by token
        self._connected: dict[int, Handset] = {}
        self._stats = defaultdict[Control, SwitchStats](SwitchStats)
        self._presses: list[Press] = []

    @property
    def guests(self) -> Sequence[Handset]:
        return list(self._phones.values())

    def poll(self) -> Sequence[Press]:
        horizon_us = now_us = self._clock()
        for heard in self._link.take():
            self._take(heard)
        for phone in self._phones.values():
            phone.is_expected = phone.is_connected or now_us < phone.expected_until_us
            if phone.is_awaited(now_us):
                horizon_us = min(horizon_us, phone.horizon_us(now_us))
            else:
                self._presses += phone.let_go(now_us)
        self.horizon_us = max(self.horizon_us, horizon_us)
        presses, self._presses = self._presses, []
        return presses

    def give_place(self, guest: PhoneGuest, place: int | None) -> None:
        for phone in self._phones.values():
            if phone is guest or phone.place == place is not None:
                self._presses += phone.let_go(self._clock())
                phone.place = place if phone is guest else None
        self._count_controls()

    def show(self, guest: PhoneGuest, view: Mapping[str, object]) -> None:
        assert isinstance(guest, Handset)
        self._tell(guest, "view", view)

    def light(self, lit: Set[Control]) -> None:
        for phone in self._connected.values():
            self._tell(phone, "lit", [b for b in _BUTTONS if (phone.place, b) in lit])

    def stats(self) -> Mapping[Control, SwitchStats]:
        return {control: self._stats[control] for control in self.controls}

    def wait(self, timeout_us: int) -> None:
        """Only a board is ever waited on."""

    def take_notices(self) -> list[str]:
        return []

    def close(self) -> None:
        self._link.close()

    def _take(self, heard: Heard) -> None:
        at_us, connection, message = heard
        phone = self._connected.get(connection)
        if phone is None:
            if isinstance(message, Hello):
                self._greet(connection, message.token)
        elif message is None:
            self._connected.pop(connection).connect(None)
            phone.expected_until_us = at_us + AWAY_US
            self._count_controls()
        elif isinstance(message, Beat):
            phone.beat(message, at_us)
        elif isinstance(message, Finger):
            press = phone.touch(message, at_us, self.horizon_us)
            self._presses += [press] if press else []
            stats = self._stats[Control(phone.place, Button(message.button))]
            stats.presses += bool(press and message.down)
            stats.late_edges += not press and message.down
        elif not isinstance(message, Hello):
            phone.request = message

    def _greet(self, connection: int, token: str) -> None:
        """A token gets its place back, and its earlier connection is dropped."""
        if token not in self._phones:
            idle = [t for t, p in self._phones.items() if p.place is None and not p.is_connected]
            for oldest in idle[: max(len(self._phones) + 1 - MOST_PHONES, 0)]:
                del self._phones[oldest]
            token = secrets.token_urlsafe(16)
        phone = self._phones.setdefault(token, Handset(token))
        if phone.connection is not None:
            self._link.hang_up(phone.connection)
            del self._connected[phone.connection]
        phone.connect(connection)
        self._connected[connection] = phone
        self._count_controls()
        self._tell(phone, "token", token)

    def _count_controls(self) -> None:
        places = {phone.place for phone in self._connected.values()} - {None}
        self.controls = frozenset(Control(n, button) for n in places for button in _BUTTONS)

    def _tell(self, phone: Handset, kind: str, value: object) -> None:
        if phone.connection is not None and phone.sent.get(kind) != value:
            phone.sent[kind] = value
            self._link.send(phone.connection, {kind: value})
