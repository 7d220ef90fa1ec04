"""Opens this system's way of hearing USB buttons."""

import sys

from slaptable.wiring.signals import Clock
from slaptable.wiring.usb import UsbBus


def open_usb(clock: Clock) -> UsbBus:
    if sys.platform == "linux":
        from slaptable.boards.usb.evdev import EvdevBus as Bus
    else:
        from slaptable.ui.input.joysticks import JoystickBus as Bus
    return Bus(clock)
