"""Runs the PIO program, and lets DMA catch its words in a ring whatever Python is doing."""

from array import array

import machine
import micropython
import rp2
from uctypes import addressof

from slaptable.pico.chip import now_us
from slaptable.pico.program import COUNTER_MAX, CYCLES_PER_SAMPLE, sample_pins
from slaptable.pico.wire import AFTER_LOSS, FIELD_MAX

# A whole multiple of the state machine's rate, so that its counter keeps step with `now_us`.
SYSTEM_HZ = 130_000_000

RING_BITS = 14
RING_BYTES = 1 << RING_BITS
RING_WORDS = RING_BYTES // 4
SAFE_WORDS = RING_WORDS - 1024  # with more waiting, DMA could overwrite a batch as it is read
BATCH_WORDS = 128
RUN_WORDS = 1 << 27  # whole laps of the ring, within the RP2350's 28-bit transfer count
DREQ_PIO0_RX0 = 4


class Sampler:
    def __init__(self) -> None:
        machine.freq(SYSTEM_HZ)
        memory = bytearray(2 * RING_BYTES)  # DMA wraps only at a multiple of the ring's size
        start = -addressof(memory) % RING_BYTES
        self._ring = memoryview(memory)[start : start + RING_BYTES]
        self._machine = rp2.StateMachine(0)
        self._dma = rp2.DMA()
        self._taken = 0
        self._started_at = 0
        self._first_pin = 0
        self._loss = 0
        self.batch = array("i", range(2 * BATCH_WORDS))  # a stamp and a level mask for each sample

    def start(self, first_pin: int) -> None:
        self.stop()
        rate = CYCLES_PER_SAMPLE * 1_000_000
        self._machine.init(sample_pins, freq=rate, in_base=machine.Pin(first_pin))
        control = self._dma.pack_ctrl(
            inc_read=False, ring_sel=True, ring_size=RING_BITS, treq_sel=DREQ_PIO0_RX0
        )
        self._dma.config(
            read=self._machine,  # its buffer is the receive FIFO
            write=self._ring,
            count=RUN_WORDS,
            ctrl=control,
            trigger=True,
        )
        self._taken = 0
        self._first_pin = first_pin
        self._loss = AFTER_LOSS  # of all that went before
        # Read after the start, so that no stamp is earlier than `now_us` was at its edge.
        interrupts = machine.disable_irq()
        self._machine.active(1)
        self._started_at = now_us()
        machine.enable_irq(interrupts)

    def stop(self) -> None:
        self._machine.active(0)
        self._dma.active(0)

    def take(self, now: int) -> int:
        """Fill `batch` with the oldest samples, and return how many. `now` is within 8 s of all."""
        # The write address is no guide to how many there are (erratum RP2040-E12).
        waiting: int = RUN_WORDS - self._dma.count - self._taken  # type: ignore[attr-defined]
        if not waiting:
            return 0
        if waiting > SAFE_WORDS:
            self._taken += waiting - BATCH_WORDS
            self._loss = AFTER_LOSS
        count = self._unpack(self._taken, min(waiting, BATCH_WORDS), now)
        self.batch[1] |= self._loss
        self._loss = 0
        self._taken += count
        if self._taken == RUN_WORDS:
            self._taken = 0
            self._dma.active(1)
        return count

    @micropython.viper
    def _unpack(self, first: int, count: int, now: int) -> int:
        ring = ptr32(self._ring)
        batch = ptr32(self.batch)
        last_slot = int(RING_WORDS) - 1
        counter_max = int(COUNTER_MAX)
        field_max = int(FIELD_MAX)
        first_pin = int(self._first_pin)
        elapsed = now - int(self._started_at)
        for index in range(count):
            word = ring[(first + index) & last_slot]
            age = (elapsed + word) & counter_max
            if age > counter_max >> 1:
                age -= counter_max + 1
            batch[2 * index] = (now - age) & field_max
            batch[2 * index + 1] = (word >> 24 & 0xFF) << first_pin & field_max >> 1
        return count
