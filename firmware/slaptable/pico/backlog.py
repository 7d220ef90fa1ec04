"""The latest changes, numbered, and kept in case the host asks for them again."""

from array import array

import micropython
from micropython import const

from slaptable.pico.wire import CHANGES_PER_LINE, FIELD_MAX

_SIZE = const(2048)  # a power of two, so that slots and sequence numbers wrap together
_WORDS = const(2 * _SIZE)


class Backlog:
    """Here and in its callers' arrays, a change is two words: a stamp and a level mask."""

    def __init__(self) -> None:
        self._words = array("i", range(_WORDS))
        self.clear()

    def clear(self) -> None:
        self.oldest = 0
        self.next = 0

    @micropython.viper
    def add(self, batch: object, count: int) -> int:
        """Returns the next sequence number."""
        changes = ptr32(batch)  # type: ignore[arg-type]
        words = ptr32(self._words)
        field_max = int(FIELD_MAX)
        first = int(self.next)
        for word in range(2 * count):
            words[(2 * first + word) & (_WORDS - 1)] = changes[word]
        after = (first + count) & field_max
        if (after - int(self.oldest)) & field_max > _SIZE:
            self.oldest = (after - _SIZE) & field_max
        self.next = after
        return after

    @micropython.viper
    def fill(self, line: object, first: int, horizon: int) -> int:
        """Set all but the tag of a CHANGES line's fields. Returns how many changes it has.

        If some are left over, the horizon is the stamp of the next.
        """
        fields = ptr32(line)  # type: ignore[arg-type]
        words = ptr32(self._words)
        count = (int(self.next) - first) & int(FIELD_MAX)
        most = int(CHANGES_PER_LINE)
        if count > most:
            count = most
            horizon = words[2 * (first + count) & (_WORDS - 1)]
        fields[1] = first
        fields[2] = horizon
        for word in range(2 * count):
            fields[3 + word] = words[(2 * first + word) & (_WORDS - 1)]
        return count
