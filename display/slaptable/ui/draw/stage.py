"""Paints a list of sprites on the felt, and only where it differs from the last frame."""

from collections.abc import Iterable
from operator import attrgetter

from pygame import Rect, Surface

from slaptable.ui.draw.layout import Sprite
from slaptable.ui.draw.shapes import backdrop

_MOST_RECTS = 12


class Stage:
    """Remembers what is on the canvas."""

    def __init__(self) -> None:
        self._showing: set[Sprite] | None = None

    def forget(self) -> None:
        self._showing = None

    def show(self, canvas: Surface, sprites: list[Sprite], also: Iterable[Rect] = ()) -> list[Rect]:
        """Make the canvas show these, the first lowest, and return the parts that were painted.

        Those in `also` are painted whether they have changed or not.
        """
        before, self._showing = self._showing, set(sprites)
        if before is None:
            dirty = [canvas.get_rect()]
        else:
            changed = [*map(Rect, also), *map(_extent, before ^ self._showing)]
            dirty = _merged(changed, canvas.get_rect())
        for rect in dirty:
            canvas.set_clip(rect)
            canvas.blit(backdrop(canvas.size), rect, rect)
            canvas.fblits(sprites)
        canvas.set_clip(None)
        return dirty


def _extent(sprite: Sprite) -> Rect:
    return Rect(sprite[1], sprite[0].size)


def _merged(rects: Iterable[Rect], bounds: Rect) -> list[Rect]:
    """Each rectangle is a pass over every sprite, so join those that touch, or all if many."""
    merged: list[Rect] = []
    for rect in sorted(rects, key=attrgetter("h"), reverse=True):
        if (touched := rect.collidelist(merged)) < 0:
            merged.append(rect)
        else:
            merged[touched].union_ip(rect)
    if len(merged) > _MOST_RECTS or sum(r.w * r.h for r in merged) > bounds.w * bounds.h * 0.7:
        merged = [merged[0].unionall(merged)]
    return [part for rect in merged if (part := rect.clip(bounds))]
