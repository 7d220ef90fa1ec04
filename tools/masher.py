"""A crowd of children: every button, key, finger, controller and phone, at random."""

from collections.abc import Callable, Hashable
from functools import partial
from random import Random
from typing import Any

import pygame

from slaptable.wiring.model import MENU, Control
from slaptable.wiring.usb import KnownDevice, UsbDevice
from tests.support.devices import FakePhone
from tests.support.party import Party

_LONGEST_PRESS_US = 700_000  # short of the two seconds that anything destructive needs
_KEYS = (
    *(pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_RETURN),
    *(pygame.K_SPACE, pygame.K_f, pygame.K_BACKSPACE, pygame.K_TAB),
)
_SIZES = ((1280, 720), (800, 480), (320, 240), (480, 800), (1000, 333))
_NAMES = ("", "Ann", "Zoë", "<b>", "小明", "x" * 40)
_PAD, _STRANGER = UsbDevice("1:1", "Pad"), UsbDevice("2:2", "Stranger")

Release = Callable[[], object]


class Masher:
    def __init__(self, party: Party, rng: Random) -> None:
        self._party, self._rng = party, rng
        self._down: dict[Hashable, tuple[int, Release]] = {}
        self._phones = [FakePhone(party.network, 5 + 60 * n, 20 * n, n) for n in range(2)]
        known = KnownDevice(*_PAD, {0: "blue slap", 1: "blue flip", 2: "yellow slap"})
        party.store.controllers.known.append(known)
        party.usb.plug(_PAD)
        self._mishaps: list[tuple[float, Callable[[], object]]] = [
            (0.002, partial(self._button, MENU)),
            *((0.08, partial(self._button, c)) for c in party.pins.wiring.buttons if c != MENU),
            (0.05, self._key),
            (0.03, self._click),
            (0.03, self._finger),
            (0.05, partial(self._usb_button, _PAD)),
            (0.001, partial(self._usb_button, _STRANGER)),
            (0.001, self._plug_or_unplug),
            (0.08, self._touch_a_phone),
            (0.004, self._fiddle_with_a_phone),
            (0.0005, self._resize),
            (0.003, lambda: _post(pygame.TEXTINPUT, text=rng.choice(_NAMES))),
        ]

    def step(self) -> None:
        for name, (until_us, _) in list(self._down.items()):
            if until_us <= self._party.now_us:
                self._down.pop(name)[1]()
        for chance, mishap in self._mishaps:
            if self._rng.random() < chance:
                mishap()
        self._party.wait(self._party.step_us / 1000)

    def let_go(self) -> None:
        while self._down:
            self._down.popitem()[1][1]()
        self._party.wait(400)

    def _hold(self, name: Hashable, move: Callable[[bool], object]) -> None:
        if name not in self._down:
            move(True)
            until_us = self._party.now_us + self._rng.randrange(_LONGEST_PRESS_US)
            self._down[name] = until_us, partial(move, False)

    def _button(self, control: Control) -> None:
        party = self._party
        late_us = self._rng.randrange(party.step_us)
        self._hold(control, lambda down: party.pins.push(control, down, party.now_us + late_us))

    def _key(self) -> None:
        key, kinds = self._rng.choice(_KEYS), (pygame.KEYUP, pygame.KEYDOWN)
        self._hold(key, lambda down: _post(kinds[down], key=key, scancode=300 + _KEYS.index(key)))

    def _click(self) -> None:
        pos = [self._rng.randrange(length) for length in self._party.window._window.size]
        kinds = pygame.MOUSEBUTTONUP, pygame.MOUSEBUTTONDOWN
        self._hold("mouse", lambda down: _post(kinds[down], pos=pos, button=1, touch=False))

    def _finger(self) -> None:
        finger, kinds = self._rng.randrange(3), (pygame.FINGERUP, pygame.FINGERDOWN)
        where = {"x": self._rng.random(), "y": self._rng.random(), "finger_id": finger}
        self._hold(("finger", finger), lambda down: _post(kinds[down], **where))

    def _usb_button(self, device: UsbDevice) -> None:
        button = self._rng.randrange(4)
        self._hold((device, button), lambda down: self._party.usb.report(device, button, down=down))

    def _plug_or_unplug(self) -> None:
        usb, device = self._party.usb, self._rng.choice((_PAD, _STRANGER))
        if device in usb.devices:
            usb.unplug(device)
        else:
            usb.plug(device)

    def _touch_a_phone(self) -> None:
        phone, button = self._rng.choice(self._phones), self._rng.choice(("slap", "flip"))
        self._hold((phone, button), partial(phone.touch, button))

    def _fiddle_with_a_phone(self) -> None:
        rng = self._rng
        phone = rng.choice(self._phones)
        take = partial(phone.send, "take", place=rng.randrange(4), name=rng.choice(_NAMES))
        acts: list[Release] = [take, take, take, phone.load, phone.load, phone.drop, phone.sleep]
        acts.append(partial(phone.send, "leave"))
        rng.choice([phone.wake] if phone.is_asleep else acts)()

    def _resize(self) -> None:
        self._party.window._window.size = self._rng.choice(_SIZES)


def _post(kind: int, **fields: Any) -> None:
    pygame.event.post(pygame.Event(kind, **fields))
