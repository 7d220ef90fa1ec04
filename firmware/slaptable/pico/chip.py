"""The chip's model, its clock, and the registers for which MicroPython has no call."""

import sys
from time import ticks_ms, ticks_us

import micropython
from micropython import const

MODEL = 0x2350 if "RP2350" in sys.implementation._machine else 0x2040

_GPIO_IN = 0xD000_0004
_IO_BANK0 = 0x4002_8000 if MODEL == 0x2350 else 0x4001_4000
_INOVER_SHIFT = const(16)
_FORCED = const(0b10)


def now_us() -> int:
    """Wraps at 30 bits, like the fields of the wire format."""
    return ticks_us()  # type: ignore[return-value]


def uptime_ms() -> int:
    return ticks_ms()  # type: ignore[return-value]


@micropython.viper
def read_pins(mask: int) -> int:
    return ptr32(_GPIO_IN)[0] & mask


def hold_input(pin: int, level: int) -> None:
    """Make the PIO see that level, whatever the wire does. The pad itself is not driven."""
    _override(pin, _FORCED | level)


def free_input(pin: int) -> None:
    _override(pin, 0)


@micropython.viper
def _override(pin: int, mode: int) -> int:
    registers = ptr32(_IO_BANK0)  # a status and a control for each pin
    control = registers[2 * pin + 1] & ~(0b11 << _INOVER_SHIFT) | mode << _INOVER_SHIFT
    registers[2 * pin + 1] = control
    return control
