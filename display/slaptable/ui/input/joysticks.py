"""USB buttons through pygame, for systems other than Linux. Its events carry no time."""

import os
from collections.abc import Sequence

import pygame
from pygame.joystick import JoystickType

from slaptable.wiring.signals import Clock, now_us
from slaptable.wiring.usb import UsbChange, UsbDevice

JOYSTICK_EVENTS = (
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
    pygame.JOYDEVICEADDED,
    pygame.JOYDEVICEREMOVED,
)


class JoystickBus:
    dead_heat_us = 2_000  # events are stamped as they are pumped, every 1.4 ms
    margin_us = 0

    def __init__(self, clock: Clock = now_us) -> None:
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        pygame.display.init()  # which events need, though it opens no window
        pygame.joystick.init()
        self.devices: Sequence[UsbDevice] = ()
        self._clock = clock
        self._open: dict[int, tuple[JoystickType, UsbDevice]] = {}

    def read(self) -> Sequence[UsbChange]:
        events, changes = pygame.event.get(JOYSTICK_EVENTS), []
        at_us = self._clock()
        for event in events:
            if event.type == pygame.JOYDEVICEADDED:
                self._add(event.device_index)
            elif event.type == pygame.JOYDEVICEREMOVED:
                self._open.pop(event.instance_id, None)
                self.devices = [device for _, device in self._open.values()]
            elif event.instance_id in self._open:
                down = event.type == pygame.JOYBUTTONDOWN
                changes.append(
                    UsbChange(at_us, self._open[event.instance_id][1], event.button, down)
                )
        return changes

    def close(self) -> None:
        self._open.clear()
        pygame.joystick.quit()

    def _add(self, index: int) -> None:
        """SDL does not say which port it is in, so two of one model go by the order they came."""
        try:
            joystick = pygame.joystick.Joystick(index)
        except pygame.error:  # it has gone again
            return
        if joystick.get_instance_id() not in self._open:
            device = UsbDevice(joystick.get_guid(), joystick.get_name())
            while device in self.devices:
                device = device._replace(port=f"{device.port}+")
            self._open[joystick.get_instance_id()] = joystick, device
            self.devices = [*self.devices, device]
