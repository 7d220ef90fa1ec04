"""A quick model of the chip, behind the calls that the firmware makes. Its code takes no time.

It is for what the emulator is too slow for, such as a whole game, and for the RP2350, which the
emulator lacks. It refuses what the data sheets say that the real one would.
"""

import ctypes
import struct
from types import SimpleNamespace as Namespace

IO_BANK0 = {"RP2040": 0x4001_4000, "RP2350": 0x4002_8000}
GPIO_IN = 0xD000_0004
FIFO_WORDS = 8


def addressof(data):
    return ctypes.addressof(ctypes.c_char.from_buffer(data))


class Silicon:
    def __init__(self, now_us, model):
        self.now_us = self.booted_us = now_us
        self.model = model
        self.hertz = 133_000_000
        self.wires = {}  # the levels of the pins that something outside drives
        self.pulls = {}
        self.outputs = {}
        self.overrides = {}
        self.watchdog_ms = self.fed_at_us = None
        self.machine = StateMachine(self)
        self.dma = Dma(self)

    def advance(self, to_us, edges=()):
        """Let time pass. Edges are (time, pin, level), in order."""
        for index, (at_us, pin, level) in enumerate(edges):
            self.now_us = max(self.now_us, at_us)
            self.wires[pin] = level
            if index + 1 == len(edges) or edges[index + 1][0] > self.now_us:
                self.machine.sample()
        self.now_us = max(self.now_us, to_us)

    def level(self, pin):
        if self.overrides.get(pin):
            return self.overrides[pin] & 1
        return self.outputs.get(pin, self.wires.get(pin, self.pulls.get(pin, 0)))

    def lit(self):
        return {pin for pin, level in self.outputs.items() if level}

    def watchdog_bit(self):
        return bool(self.watchdog_ms) and self.now_us - self.fed_at_us > 1000 * self.watchdog_ms

    def watchdog(self, timeout):
        assert timeout <= 8388
        self.watchdog_ms = timeout
        self.feed()
        return self

    def feed(self):
        self.fed_at_us = self.now_us

    def ptr32(self, target):
        """Viper's pointer, to registers or into a buffer."""
        if not isinstance(target, int):
            return memoryview(target).cast("B").cast("i")
        if target == GPIO_IN:
            return [sum(self.level(pin) << pin for pin in self.pulls)]
        assert target == IO_BANK0[self.model]
        return self

    def __getitem__(self, register):
        return self.overrides.get(self._pin_of(register), 0) << 16 | 5

    def __setitem__(self, register, value):
        assert value & ~0x3_0000 == 5, "only the input override may change"
        self.overrides[self._pin_of(register)] = value >> 16
        self.machine.sample()

    def _pin_of(self, register):
        pin, is_control = divmod(register, 2)
        assert pin in range(30), "outside IO_BANK0"
        assert is_control
        return pin

    def modules(self):
        """What stands in for each module that the firmware imports."""
        return {
            "machine": Namespace(
                Pin=pin_class(self),
                WDT=self.watchdog,
                freq=lambda hertz: setattr(self, "hertz", hertz),
                disable_irq=lambda: 0,
                enable_irq=lambda state: None,
            ),
            "rp2": Namespace(
                PIO=Namespace(SHIFT_LEFT=0, SHIFT_RIGHT=1, JOIN_RX=2),
                asm_pio=lambda **options: lambda source: (source, options),
                StateMachine=lambda number: [self.machine][number],
                DMA=lambda: self.dma,
            ),
            "uctypes": Namespace(addressof=addressof),
            "micropython": Namespace(const=int, viper=lambda function: function),
            "time": Namespace(
                ticks_us=lambda: self.now_us % 2**30,
                ticks_ms=lambda: (self.now_us - self.booted_us) // 1000,
                sleep_us=lambda us: None,
            ),
        }


def pin_class(chip):
    class Pin:
        IN, OUT = 0, 1
        PULL_UP, PULL_DOWN = 1, 2

        def __init__(self, number, *args, **kwargs):
            assert 0 <= number < 30
            self.number = number
            if args:
                self.init(*args, **kwargs)

        def init(self, mode, pull=None, value=None):
            chip.pulls[self.number] = int(pull == Pin.PULL_UP)
            chip.outputs.pop(self.number, None)
            if mode == Pin.OUT:
                self.value(value)

        def value(self, level=None):
            if level is not None:
                chip.outputs[self.number] = level
                chip.machine.sample()
            return chip.level(self.number)

    return Pin


class StateMachine:
    def __init__(self, chip):
        self.chip = chip
        self.started_us = None
        self.fifo = []

    def init(self, program, freq, in_base):
        assert self.chip.hertz * 256 % freq == 0, "the divider cannot give that rate exactly"
        self.program, self.hertz, self.first_pin = program, freq, in_base.number
        self.fifo = []

    def active(self, on):
        self.started_us, self.levels = self.chip.now_us if on else None, None
        self.sample()

    def sample(self):
        if self.started_us is None:
            return
        levels = sum([self.chip.level(self.first_pin + bit) << bit for bit in range(8)])
        if levels != self.levels:
            self.levels = levels
            self.push(levels << 24 | (self.started_us - self.chip.now_us) % 2**24)

    def push(self, word):
        if len(self.fifo) < FIFO_WORDS:
            self.fifo.append(word)
        self.chip.dma.drain()


class Dma:
    def __init__(self, chip):
        self.chip = chip
        self.count = 0

    def pack_ctrl(self, **fields):
        return fields

    def config(self, read, write, count, ctrl, trigger):
        size = 1 << ctrl.pop("ring_size")
        assert read is self.chip.machine
        assert ctrl == {"inc_read": False, "ring_sel": True, "treq_sel": 4}
        assert len(write) == size <= 32768
        assert addressof(write) % size == 0, "the ring is not aligned"
        assert count < 2**28
        self.ring, self.at, self.reload = write, 0, count
        self.active(trigger)

    def active(self, on):
        self.count = self.reload if on else 0
        self.drain()

    def drain(self):
        fifo = self.chip.machine.fifo
        while fifo and self.count:
            struct.pack_into("<I", self.ring, self.at, fifo.pop(0))
            self.at = (self.at + 4) % len(self.ring)
            self.count -= 1
