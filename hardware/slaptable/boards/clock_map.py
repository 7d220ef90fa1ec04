"""Converts a device's stamps, a Pico's or a phone's, to the host's clock."""

import math

MAX_DRIFT = 200e-6  # twice what two ordinary crystals differ by
MAX_SLEW = 500e-6
SETTLING_US = 1_000_000
EXACT_US = 200
JUMP_US = 5_000


class ClockMap:
    """Tracks the offset, host's time less the device's, between two bounds.

    Nothing arrives before it was sent, so each message from the host puts a floor under the offset
    and each from the device a ceiling over it. Only the quickest matter, however slow the rest.
    The bounds part again as fast as the clocks could drift, and the map steers for the
    middle, so its error is half the difference between the least delays each way.
    """

    def __init__(self) -> None:
        self._floor = -math.inf
        self._ceiling = math.inf
        self._bounded_at = -math.inf  # the device's time
        self._offset: float | None = None
        self._mapped_to = 0
        self.jumped = False  # one clock has stood still, as a sleeping laptop's does

    @property
    def clock_error_us(self) -> float:
        """The largest possible error in the estimated offset."""
        return (self._ceiling - self._floor) / 2

    @property
    def offset_us(self) -> float:
        """The best estimate, which may step. Not finite until there is a bound on each side."""
        return (self._floor + self._ceiling) / 2

    def host_was_first(self, host_us: int, device_us: int) -> None:
        self._age_bounds(device_us)
        self._floor = max(self._floor, host_us - device_us)
        self.jumped |= self._floor - self._ceiling > JUMP_US

    def device_was_first(self, device_us: int, host_us: int) -> None:
        self._age_bounds(device_us)
        self._ceiling = min(self._ceiling, host_us - device_us)
        self.jumped |= self._floor - self._ceiling > JUMP_US

    def to_host(self, device_us: int) -> int:
        """Map stamps, in order, once there is a bound on each side.

        The offset changes only gradually, so no two stamps can swap. It does not move at all
        between stamps within EXACT_US, or rounding could make a dead heat of a win by 3 µs.
        """
        middle = self.offset_us
        gap = device_us - self._mapped_to
        if self._offset is None:
            self._offset, self._mapped_to = middle, device_us
        elif gap > EXACT_US:
            wanted = (middle - self._offset) * min(1, gap / SETTLING_US)
            self._offset += max(-MAX_SLEW * gap, min(MAX_SLEW * gap, wanted))
        self._mapped_to = max(self._mapped_to, device_us)
        return device_us + round(self._offset)

    def _age_bounds(self, device_us: int) -> None:
        if device_us > self._bounded_at:
            slack = MAX_DRIFT * (device_us - self._bounded_at)
            self._floor -= slack
            self._ceiling += slack
            self._bounded_at = device_us
