"""Pictures kept for reuse, up to a budget in bytes, since their sizes differ a thousandfold."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, wraps
from time import perf_counter
from typing import ParamSpec

from cachetools import LRUCache
from pygame import Surface

Arguments = ParamSpec("Arguments")
_OVERHEAD = 600  # bytes that a surface and its key take besides the pixels


class RationSpentError(Exception):
    """Enough pictures have been made for one turn of the loop."""


class PictureCache(LRUCache[Hashable, Surface]):
    scale = 1.0  # of the table, against 720p. The budget grows with it, so a whole deck fits
    _ration_s: float | None = None  # how much longer pictures may be made for

    @staticmethod
    def getsizeof(value: Surface) -> float:
        return (4 * value.width * value.height + _OVERHEAD) / max(PictureCache.scale, 1) ** 2

    def keep(self, draw: Callable[Arguments, Surface]) -> Callable[Arguments, Surface]:
        @wraps(draw)
        def kept(*args: Arguments.args, **named: Arguments.kwargs) -> Surface:
            key = draw, args, *named.items()
            try:
                return self[key]
            except KeyError:
                picture = self._within_ration(partial(draw, *args, **named))
            with suppress(ValueError):  # larger than the whole budget
                self[key] = picture
            return picture

        return kept

    @staticmethod
    def _within_ration(draw: Callable[[], Surface]) -> Surface:
        """A picture that has been begun is finished, with any others that it is made of."""
        if (left_s := PictureCache._ration_s) is None:
            return draw()
        if left_s <= 0:
            raise RationSpentError
        began_s, PictureCache._ration_s = perf_counter(), None
        try:
            return draw()
        finally:
            PictureCache._ration_s = left_s - (perf_counter() - began_s)

    @classmethod
    @contextmanager
    def rationed(cls, seconds: float) -> Iterator[None]:
        """Once making pictures has taken that long, the next one raises RationSpentError."""
        cls._ration_s = seconds
        try:
            yield
        finally:
            cls._ration_s = None


CARDS = PictureCache(30 * 2**20)  # a separate cache, so that text can never evict a card
PICTURES = PictureCache(16 * 2**20)
