"""Paints a list of sprites on the felt, and only where it differs from the last frame."""

from collections.abc import Iterable

from pygame import Rect, Surface

from slaptable.ui.draw.layout import Sprite
from slaptable.ui.draw.shapes import backdrop


class Stage:
    """Remembers what is on the canvas."""

    def __init__(self) -> None:
        self._showing: set[Sprite] | None = None

    def forget(self) -> None:
        self._showing = None

    def show(self, canvas: Surface, sprites: list[Sprite]) -> list[Rect]:
        """Make the canvas show these, the first lowest, and return the parts that were painted."""
        before, self._showing = self._showing, set(sprites)
        if before is None:
            dirty = [canvas.get_rect()]
        else:
            dirty = _merged(map(_extent, before ^ self._showing), canvas.get_rect())
        for rect in dirty:
            canvas.set_clip(rect)
            canvas.blit(backdrop(canvas.size), rect, rect)
            canvas.fblits(sprites)
        canvas.set_clip(None)
        return dirty


def _extent(sprite: Sprite) -> Rect:
    return Rect(sprite[1], sprite[0].size)


def _merged(rects: Iterable[Rect], bounds: Rect) -> list[Rect]:
    """Join rectangles wherever painting them as one is no more work than painting both."""
    merged: list[Rect] = []
    for rect in sorted((rect.clip(bounds) for rect in rects), key=_area, reverse=True):
        for other in merged:
            if other.contains(rect) or _area(other.union(rect)) <= _area(other) + _area(rect):
                other.union_ip(rect)
                break
        else:
            merged.append(rect)
    if sum(map(_area, merged)) > _area(bounds) * 0.7:  # then one pass over it all is quicker
        return [bounds]
    return [rect for rect in merged if rect]


def _area(rect: Rect) -> int:
    return rect.width * rect.height
