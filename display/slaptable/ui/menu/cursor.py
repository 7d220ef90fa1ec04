"""Where a person is in a tree of pages, and what each menu key does there."""

from collections.abc import Callable
from functools import cached_property

from msgspec import Struct

from slaptable.ui.input.gestures import Key, KeyPress
from slaptable.ui.menu.model import Callback, Item, Page
from slaptable.ui.sound.cues import Cue

HOLD_US = 2_000_000
_REPEAT_AFTER_US, _REPEAT_EVERY_US = 450_000, 120_000
_REPEAT_FOR_US = 5_000_000  # or a button that sticks would spin a slider for ever


class _OpenPage(Struct):
    build: Callable[[], Page]
    selected: int = 0
    bars_phones: bool = False


class Cursor:
    def __init__(
        self, build: Callable[[], Page], changed: Callable[[Cue], None], leave: Callback | None
    ) -> None:
        self.leave = leave  # what Back does on the first page
        self._pages = [_OpenPage(build)]
        self._changed = changed
        self._held: KeyPress | None = None
        self._repeat_us = 0
        self._item_bars_phones = False  # the one being acted on

    @cached_property
    def page(self) -> Page:
        return self._pages[-1].build()

    @property
    def selected(self) -> int:
        return min(self._pages[-1].selected, len(self.page.items) - 1)

    @property
    def item(self) -> Item:
        return self.page.items[self.selected]

    @property
    def on_first_page(self) -> bool:
        return len(self._pages) == 1

    @property
    def is_held(self) -> bool:
        return self._held is not None

    @property
    def bars_phones(self) -> bool:
        return self._pages[-1].bars_phones

    def previous(self) -> tuple[Page, int]:
        """The page that Back leads to, with its selected row."""
        page = self._pages[-2].build()
        return page, min(self._pages[-2].selected, len(page.items) - 1)

    def rebuild(self) -> None:
        self.__dict__.pop("page", None)

    def open(self, build: Callable[[], Page]) -> None:
        self._pages.append(_OpenPage(build, bars_phones=self.bars_phones or self._item_bars_phones))
        self.rebuild()

    def back(self) -> None:
        self.release()
        if not self.on_first_page:
            self._pages.pop()
        elif self.leave:
            self.leave()
        else:
            self.select(0)
        self.rebuild()

    def select(self, index: int) -> None:
        self._pages[-1].selected = index % len(self.page.items)

    def press(self, press: KeyPress) -> None:
        self.release()
        if not press.down:
            return
        step = -1 if press.key in (Key.PREVIOUS, Key.LESS) else 1
        item = self.item
        if press.key is Key.BACK:
            self.back()
            self._changed(Cue.TICK)
        elif press.key in (Key.PREVIOUS, Key.NEXT) or (
            press.key in (Key.LESS, Key.MORE) and self.page.full_picture and not item.step_value
        ):
            self.select(self.selected + step)
            self._changed(Cue.TICK)
        elif press.key is Key.CHOOSE and item.hold:
            self._held = press
        elif item.step_value:
            self._step_value(step)
            if item.fraction is not None:
                self._held, self._repeat_us = press, press.at_us + _REPEAT_AFTER_US
        elif press.key is Key.CHOOSE:
            self._act()

    def release(self) -> None:
        self._held = None

    def held_share(self, now_us: int) -> float:
        """How far a deliberate hold has got, from 0 to 1."""
        if self._held is None or not self.item.hold:
            return 0
        return min(max(now_us - self._held.at_us, 0) / HOLD_US, 1)

    def advance(self, horizon_us: int) -> None:
        if self._held is None:
            return
        if self.item.hold:
            if self.held_share(horizon_us) == 1:
                self.release()
                self._act()
        elif self._repeat_us <= horizon_us < self._held.at_us + _REPEAT_FOR_US:
            self._repeat_us = horizon_us + _REPEAT_EVERY_US
            self._step_value(-1 if self._held.key is Key.LESS else 1)

    def _step_value(self, step: int) -> None:
        item = self.item
        if item.step_value:
            item.step_value(step)
            self.rebuild()
            for index, row in enumerate(self.page.items):  # rows may have come or gone above it
                if (row.label, row.place) == (item.label, item.place):
                    self.select(index)
            self._changed(Cue.TICK)

    def _act(self) -> None:
        if act := self.item.act:
            self._item_bars_phones = self.item.bars_phones
            act()
            self._item_bars_phones = False
            self.rebuild()
            self._changed(Cue.CHOOSE)
