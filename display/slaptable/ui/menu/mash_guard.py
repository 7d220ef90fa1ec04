"""Keeps a flurry of slaps from driving a menu."""

from typing import NamedTuple

HOLDER_IDLE_US = 4_000_000


class OpeningDelay(NamedTuple):
    """A new menu ignores presses for `wait_us`, and until nothing has been down for `quiet_us`."""

    wait_us: int
    quiet_us: int = 0
    keys_too: bool = False  # also ignore keys and clicks, which a laptop player slaps with


UNLOCKED = OpeningDelay(0)
BRIEFLY = OpeningDelay(300_000)
AFTER_PAUSE = OpeningDelay(600_000, quiet_us=300_000)
AFTER_SUDDEN_PAUSE = OpeningDelay(600_000, quiet_us=300_000, keys_too=True)
AFTER_GAME = OpeningDelay(2_000_000, quiet_us=500_000, keys_too=True)


class MashGuard:
    def __init__(self, delay: OpeningDelay, now_us: int, holder: int | None = None) -> None:
        self.locked = delay != UNLOCKED
        self.holder = holder  # the one place whose buttons count
        self._delay = delay
        self._opens_us = now_us + delay.wait_us
        self._holder_until_us = self._opens_us + HOLDER_IDLE_US

    @property
    def locks_keys(self) -> bool:
        return self.locked and self._delay.keys_too

    def advance(self, now_us: int, *, busy: bool) -> None:
        """`busy` says that something is down. A stuck button does not count."""
        if busy:
            self._opens_us = max(self._opens_us, now_us + self._delay.quiet_us)
        elif now_us >= self._opens_us:
            self.locked = False
        if now_us >= self._holder_until_us:
            self.holder = None

    def admit(self, place: int, at_us: int) -> bool:
        """Whether this place's press counts. If it does, the place holds the menu."""
        if self.locked or self.holder not in (None, place):
            return False
        self.holder = place
        self.keep_holding(at_us)
        return True

    def keep_holding(self, at_us: int) -> None:
        self._holder_until_us = at_us + HOLDER_IDLE_US
