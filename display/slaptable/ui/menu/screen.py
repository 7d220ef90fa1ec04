"""A menu on the screen: who may work it, and with what."""

from collections.abc import Callable, Sequence

from pygame import Rect, Surface

from slaptable.store.lineup import people
from slaptable.table.lamps import DARK, Lit
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.input.gestures import Gesture, Key, Keyboard, Stroke, Touch, Typed
from slaptable.ui.input.keys import key_labels
from slaptable.ui.menu.buttons import MenuButtons
from slaptable.ui.menu.cursor import Cursor
from slaptable.ui.menu.guard import BRIEFLY, UNLOCKED, Guard, Lock
from slaptable.ui.menu.hints import Hands, Hint, hints
from slaptable.ui.menu.page import Action, Item, Page
from slaptable.ui.screen import Screen
from slaptable.ui.sound.synth import Cue
from slaptable.ui.views.menu import MenuState, MenuView
from slaptable.wiring.model import Button, Control
from slaptable.wiring.signals import Press

IDLE_US = 90_000_000
_HOLD_STEPS = 40  # frames in which a hold's bar fills

Build = Callable[["Menu"], Page]


class Menu(Screen):
    may_sleep = True

    def __init__(
        self,
        cabinet: Cabinet,
        build: Build,
        *,
        lock: Lock = UNLOCKED,
        holder: int | None = None,
        leave: Action | None = None,
        when_idle: Action | None = None,
    ) -> None:
        self.cabinet = cabinet
        self.settings = cabinet.settings
        self.cursor = Cursor(lambda: build(self), self._changed)
        self.cursor.leave = leave
        self.guard = Guard(lock, cabinet.clock(), holder)
        self._when_idle = when_idle
        self._buttons = MenuButtons()
        self.view = MenuView()
        self._touched_us = cabinet.clock()
        self._watched: object = None
        self._drawn: object = None

    def open(self, build: Build) -> None:
        self.cursor.open(lambda: build(self))

    def swap(self, build: Build) -> None:
        """Open a page in place of this one."""
        self.cursor.back()
        self.open(build)

    def link(self, label: str, build: Build, help: str = "", value: str = "") -> Item:
        return Item(label, value, help, act=lambda: self.open(build))

    def back_item(self, label: str = "Back") -> Item:
        return Item(label, act=self.cursor.back)

    def come_back(self) -> None:
        """Show this menu again, after a screen that it led to."""
        self._touched_us = self.cabinet.clock()
        self.guard = Guard(BRIEFLY, self._touched_us)
        self._buttons = MenuButtons()
        self.cabinet.apply_settings()
        self.cabinet.show(self)

    @property
    def keyboard(self) -> Keyboard:
        return Keyboard.TEXT if self.cursor.page.typed else Keyboard.MENU

    def handle(self, gesture: Gesture) -> None:
        self._touched_us = gesture.at_us
        if isinstance(gesture, Press):
            self._press(gesture)
        elif self.guard.locks_keys:
            self.guard.advance(gesture.at_us, busy=True)
        elif isinstance(gesture, Typed):
            self._type(gesture.text)
        elif isinstance(gesture, Stroke) and gesture.key is Key.ERASE and gesture.down:
            self._type("\b")
        elif isinstance(gesture, Stroke):
            self.cursor.stroke(gesture)
        elif isinstance(gesture, Touch):
            self._touch(gesture)

    def advance(self, horizon_us: int, now_us: int) -> None:
        held = self.cabinet.held
        self.guard.advance(horizon_us, busy=bool(held))
        if self._buttons.down in held:
            self.guard.keep_holding(horizon_us)
        if held and held != {self._buttons.down}:
            self.cursor.let_go()  # a hold counts only with no other button down
        self._stroke_of_button(self._buttons.advance(horizon_us))
        self.cursor.advance(horizon_us)
        if (watch := self.cursor.page.watch) and (seen := watch()) != self._watched:
            self._watched = seen
            self.invalidate()
        if self._when_idle and now_us - self._touched_us > IDLE_US:
            self._when_idle()

    def lamps(self, now_us: int) -> Lit:
        return self.cursor.item.lamps or self.cursor.page.lamps or DARK

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        cabinet, guard = self.cabinet, self.guard
        held = round(self.cursor.held_share(now_us) * _HOLD_STEPS) / _HOLD_STEPS
        look = (guard.holder, guard.locked, held, cabinet.notices.line)
        if look == self._drawn:
            return ()
        self._drawn = look
        if guard.holder is not None and guard.holder != cabinet.facing:
            cabinet.facing = guard.holder
            self.cursor.rebuild()
        state = MenuState(
            selected=self.cursor.selected,
            held=held,
            holder=guard.holder,
            hints=self._hints(),
            notice=cabinet.notices.line,
            silent=cabinet.sounds.silent,
            side=cabinet.menu_side,
        )
        self.view.draw(canvas, self.cursor.page, state)
        return [canvas.get_rect()]

    def invalidate(self) -> None:
        self.cursor.rebuild()
        self._drawn = None

    def _changed(self, cue: Cue) -> None:
        self.cabinet.apply_settings()
        self.cabinet.sounds.play(cue)
        self._drawn = None

    def _press(self, press: Press) -> None:
        place = press.control.place
        self.guard.advance(press.at_us, busy=True)
        if not press.down:
            self._stroke_of_button(self._buttons.release(press))
            return
        self.cursor.let_go()
        if self.guard.locked or (place is not None and not self._admit(place, press)):
            return
        slap_only = place is not None and self.cabinet.box.wiring.lacks_flip_button(place)
        self._stroke_of_button(self._buttons.press(press, slap_only=slap_only))

    def _admit(self, place: int, press: Press) -> bool:
        return self.guard.admit(place, press.at_us)

    def _stroke_of_button(self, stroke: Stroke | None) -> None:
        if stroke and not (stroke.key is Key.BACK and self.cursor.page.tests_buttons):
            self.cursor.stroke(stroke)

    def _touch(self, touch: Touch) -> None:
        if not touch.down:
            self.cursor.let_go()
        elif target := self.view.target_at(touch.point):
            self.cursor.select(target.item)
            self.cursor.stroke(Stroke(touch.at_us, target.key))
            self._drawn = None

    def _type(self, text: str) -> None:
        if typed := self.cursor.page.typed:
            typed(text)
            self.invalidate()

    def _hints(self) -> list[Hint]:
        if self.guard.locks_keys:
            return [Hint((), "Hands off the buttons for a moment…")]
        box, cursor = self.cabinet.box, self.cursor
        place = min(box.wiring.places) if self.guard.holder is None else self.guard.holder
        slap_only = box.wiring.lacks_flip_button(place)
        keys = None if box.real else ("F", "Space")
        if keys and (slap_only or self.guard.holder is not None or len(people(self.settings)) > 1):
            labels = key_labels(self.settings)
            keys = labels[Control(place, Button.FLIP)], labels[Control(place, Button.SLAP)]
        hands = Hands(slap_only, box.wiring.menu is not None, keys)
        if cursor.page.typed:
            return [Hint((Button.SLAP, "Enter"), "Done"), Hint(("Esc",), "Back")]
        can_go_back = bool(cursor.leave) or not cursor.on_first_page
        return hints(cursor.item, hands, can_go_back=can_go_back and not cursor.page.tests_buttons)
