"""Turns samples into stamped changes, bounce and all, and rations a line that chatters."""

from array import array
from time import sleep_us

import micropython
from machine import Pin
from micropython import const

from slaptable.pico.backlog import Backlog
from slaptable.pico.chip import free_input, hold_input, read_pins
from slaptable.pico.sampler import Sampler
from slaptable.pico.wire import AFTER_LOSS, FIELD_MAX, STAMPED_PINS, pins_of, since

# Each edge puts its line in debt, which time pays off. A line that reaches the limit is held.
_EDGE_COST_US = const(1_000)
_DEBT_LIMIT_US = const(96 * _EDGE_COST_US)
_HOLD_US = const(2_000)  # short enough that the host still sees chatter, not a run of presses
_PULL_SETTLE_US = const(500)


class InputPins:
    """Eight pins from `first_pin` up are stamped by the PIO. Any others are polled."""

    def __init__(self, sampler: Sampler, first_pin: int, mask: int, pull_up: int) -> None:
        for pin in pins_of(mask):
            Pin(pin, Pin.IN, Pin.PULL_UP if pull_up else Pin.PULL_DOWN)
        self._stamped = [pin for pin in pins_of(mask) if 0 <= pin - first_pin < STAMPED_PINS]
        self._stamped_mask = sum(1 << pin for pin in self._stamped)
        self._polled_mask = mask & ~self._stamped_mask
        self._held_mask = 0
        self._moved_at = array("i", [0] * 30)  # each pin's last edge,
        self._debts = array("i", [0] * 30)  # and its debt then
        self._first_pin = first_pin
        self._open_level = int(bool(pull_up))
        self._sampler = sampler
        sleep_us(_PULL_SETTLE_US)
        self._levels = self._last_poll = read_pins(self._polled_mask)
        sampler.start(first_pin)

    def collect(self, now: int, backlog: Backlog) -> None:
        """Add every change stamped before `now`. The very first gives the levels at the start."""
        batch, latest = self._sampler.batch, now
        while latest == now and (count := self._sampler.take(now)):
            if since(batch[2 * count - 2], now) > 0:
                latest = batch[2 * count - 2]
            backlog.add(batch, self._sift(count))
        if self._held_mask:
            self._free_lines(now)

        # Two polls must agree, or one that met a spike would stretch it into a press.
        poll = read_pins(self._polled_mask)
        if changed := (poll ^ self._levels) & ~(poll ^ self._last_poll) & self._polled_mask:
            self._levels ^= changed
            batch[0] = latest
            batch[1] = self._levels
            backlog.add(batch, 1)
        self._last_poll = poll

    def close(self) -> None:
        self._sampler.stop()
        for pin in self._stamped:
            free_input(pin)

    @micropython.viper
    def _sift(self, count: int) -> int:
        """Keep, of the sampler's batch, the changes that are heeded. Returns how many."""
        batch = ptr32(self._sampler.batch)
        moved_at = ptr32(self._moved_at)
        debts = ptr32(self._debts)
        heeded = int(self._stamped_mask) ^ int(self._held_mask)
        levels = int(self._levels)
        first_pin = int(self._first_pin)
        field_max = int(FIELD_MAX)
        after_loss = int(AFTER_LOSS)
        kept = 0
        for index in range(count):
            sample = batch[2 * index + 1]
            changed = (sample ^ levels) & heeded
            if changed == 0 and sample & after_loss == 0:
                continue
            stamp = batch[2 * index]
            levels ^= changed
            batch[2 * kept] = stamp
            batch[2 * kept + 1] = levels | sample & after_loss
            kept += 1

            pin = first_pin
            while changed >> pin:
                if changed >> pin & 1:
                    debt = debts[pin] - ((stamp - moved_at[pin]) & field_max)
                    debt = _EDGE_COST_US + (debt if debt > 0 else 0)
                    debts[pin] = debt
                    moved_at[pin] = stamp
                    if debt >= _DEBT_LIMIT_US and levels >> pin & 1 == int(self._open_level):
                        self._hold(pin)
                        heeded ^= 1 << pin
                pin += 1
        self._levels = levels
        return kept

    def _hold(self, pin: int) -> None:
        """In hardware, to spare the ring; and always open, so that no spike becomes a press."""
        hold_input(pin, self._open_level)
        self._held_mask |= 1 << pin

    def _free_lines(self, now: int) -> None:
        """Each is left at its limit, good for one pulse, so that several cannot outrun the link."""
        for pin in self._stamped:
            if self._held_mask >> pin & 1:
                held_us = since(now, self._moved_at[pin])
                if held_us >= _HOLD_US:
                    self._debts[pin] = _DEBT_LIMIT_US + held_us
                    self._held_mask ^= 1 << pin
                    free_input(pin)
