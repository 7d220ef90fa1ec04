"""Pictures kept for reuse, up to a budget in bytes, since their sizes differ a thousandfold."""

from collections.abc import Callable, Hashable
from typing import ParamSpec

from cachetools import LRUCache, cached
from pygame import Surface

Arguments = ParamSpec("Arguments")
_OVERHEAD = 600  # bytes that a surface and its key take besides the pixels


class PictureCache(LRUCache[Hashable, Surface]):
    scale = 1.0  # of the table, against 720p. The budget grows with it, so a whole deck fits

    @staticmethod
    def getsizeof(value: Surface) -> float:
        return (4 * value.width * value.height + _OVERHEAD) / max(PictureCache.scale, 1) ** 2

    def keep(self, draw: Callable[Arguments, Surface]) -> Callable[Arguments, Surface]:
        return cached(self, key=lambda *args, **named: (draw, args, *named.items()))(draw)


CARDS = PictureCache(28 * 2**20)  # a separate cache, so that text can never evict a card
PICTURES = PictureCache(9 * 2**20)
