"""The menu screen: decides whose input counts, and turns it into menu actions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect, Surface

from slaptable.session.lamps import DARK, LitLamps
from slaptable.session.seating import SeatingPlan, places_of_people
from slaptable.session.settings import Layout
from slaptable.ui.draw.ahead import Ahead, Rehearsal
from slaptable.ui.input.device_words import DeviceWords, device_words
from slaptable.ui.input.gestures import Gesture, Key, KeyPress, Touch
from slaptable.ui.input.keys import key_labels
from slaptable.ui.menu.buttons import Hint, MenuButtons, MenuControls, hints
from slaptable.ui.menu.cursor import Cursor
from slaptable.ui.menu.mash_guard import AFTER_GAME, BRIEFLY, UNLOCKED, MashGuard, OpeningDelay
from slaptable.ui.menu.model import Callback, Item, Page
from slaptable.ui.menu.view import MenuState, MenuView
from slaptable.ui.notices import NoticeLine
from slaptable.ui.screen import Screen
from slaptable.ui.sound.cues import Cue
from slaptable.ui.sound.player import Sounds
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.model import Button, Control
from slaptable.wiring.places import PLACES, Side
from slaptable.wiring.signals import Clock, Press

IDLE_US = 90_000_000
_HOLD_STEPS = 40  # frames in which a hold's bar fills

PageBuilder = Callable[["Menu"], Page]


class MenuContext(Struct):
    """The settings and services that all menus share."""

    plan: SeatingPlan
    inputs: Inputs
    sounds: Sounds
    notices: NoticeLine
    clock: Clock
    apply_settings: Callback
    has_keyboard: Callable[[], bool]
    table_pictures: Callable[[tuple[int, int]], Iterable[Rehearsal]]  # for a canvas of that size
    facing: int = 0  # the place that last held a menu


class Menu(Screen):
    may_sleep = True

    def __init__(
        self,
        context: MenuContext,
        build: PageBuilder,
        *,
        delay: OpeningDelay = UNLOCKED,
        holder: int | None = None,
        leave: Callback | None = None,
        when_idle: Callback | None = None,
        idle_us: int = IDLE_US,
        join: Callable[[int], bool] = lambda place: False,
    ) -> None:
        """`join` is offered each slap on the first page, and says whether it was a newcomer's."""
        self.plan, self.settings = context.plan, context.plan.settings
        self.inputs, self.sounds = context.inputs, context.sounds
        self.has_keyboard = context.has_keyboard
        self.cursor = Cursor(lambda: build(self), self._changed, leave)
        self.guard = MashGuard(delay, context.clock(), holder)
        self.view = MenuView()
        self._context = context
        self._when_idle, self._idle_us = when_idle, idle_us
        self._join = join
        self._buttons = MenuButtons()
        self._touched_us = context.clock()
        self._watched: object = None
        self._drawn: object = None
        self._near, self._later = Ahead(), Ahead()
        self._planned: object = None  # the frame that `_near` is for
        self._later_for: object = None
        # After a game, the first frame may wait for its pictures.
        self._is_unhurried = delay is AFTER_GAME

    @property
    def is_still(self) -> bool:
        return not (self.guard.locked or self.cursor.is_held)

    @property
    def side(self) -> Side:
        """Which way it faces."""
        is_flat = self.settings.layout is Layout.FLAT
        return PLACES[self._context.facing].side if is_flat else Side.BOTTOM

    @property
    def place(self) -> int:
        """Whoever is using it, as far as can be told."""
        people = places_of_people(self.settings) or sorted(self.inputs.places)
        return people[0] if self.guard.holder is None else self.guard.holder

    @property
    def device_words(self) -> DeviceWords:
        return device_words(self.place, self.inputs, self.settings, places_of_people(self.settings))

    def open(self, build: PageBuilder) -> None:
        self.cursor.open(lambda: build(self))

    def swap(self, build: PageBuilder) -> None:
        """Open a page in place of this one."""
        self.cursor.back()
        self.open(build)

    def link(self, label: str, build: PageBuilder, help: str = "", value: str = "") -> Item:
        return Item(label, value, help, act=lambda: self.open(build), opens=build)

    def back_item(self, label: str = "Back") -> Item:
        return Item(label, act=self.cursor.back)

    def reopen(self) -> None:
        """Call on coming back from a screen that this menu led to."""
        self._touched_us = self._context.clock()
        self.guard = MashGuard(BRIEFLY, self._touched_us)
        self._buttons = MenuButtons()

    def handle(self, gesture: Gesture) -> None:
        self._touched_us = gesture.at_us
        if isinstance(gesture, Press):
            self._press(gesture)
        elif self.guard.locks_keys:
            self.guard.advance(gesture.at_us, busy=True)
        elif isinstance(gesture, KeyPress):
            self.cursor.press(gesture)
        elif isinstance(gesture, Touch):
            self._touch(gesture)

    def advance(self, horizon_us: int, now_us: int) -> None:
        held = self.inputs.held
        self.guard.advance(horizon_us, busy=bool(held))
        if self._buttons.down in held:
            self.guard.keep_holding(horizon_us)
        if held and held != {self._buttons.down}:
            self.cursor.release()  # a hold counts only with no other button down
        self._press_key(self._buttons.advance(horizon_us))
        self.cursor.advance(horizon_us)
        watch = self.cursor.page.watch if self._drawn else None  # a frame that is due comes first
        if watch and (seen := watch()) != self._watched:
            self._watched = seen
            self._rebuild()
        if self._when_idle and now_us - self._touched_us > self._idle_us:
            self._when_idle()

    def lamps(self, now_us: int) -> LitLamps:
        return self.cursor.item.lamps or self.cursor.page.lamps or DARK

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        context, guard = self._context, self.guard
        held = round(self.cursor.held_share(now_us) * _HOLD_STEPS) / _HOLD_STEPS
        look = (guard.holder, guard.locked, held, context.notices.line)
        if look == self._drawn or self._is_unhurried:
            return ()
        self._drawn = look
        if guard.holder is not None and guard.holder != context.facing:
            context.facing = guard.holder
            self.cursor.rebuild()
        return self.view.draw(canvas, self.cursor.page, self._state(held))

    def prepare(self, canvas: Surface) -> bool:
        """First for what one press would show, and then for the table."""
        page, selected = self.cursor.page, self.cursor.selected
        if self._planned != (planned := (id(page), selected, canvas.size)):
            self._planned = planned
            self._near.plan(self._pictures_ahead(canvas))
        if self._near.step():
            return True
        if self._is_unhurried:
            self._is_unhurried = False
            return True
        if self._later_for != (later_for := (id(page), canvas.size)):
            self._later_for = later_for
            self._later.plan(self._context.table_pictures(canvas.size))
            return True
        has_worked = bool(page.work and page.work())  # side by side, as Play may come at once
        return self._later.step() or has_worked

    def _pictures_ahead(self, canvas: Surface) -> Iterator[Rehearsal]:
        page, state = self.cursor.page, self._state(0)

        def rehearse(page: Page, selected: int) -> None:
            MenuView().lay_out(canvas, page, state._replace(selected=selected))

        def opened(item: Item) -> Iterator[Rehearsal]:
            if build := item.opens:
                built = cache(lambda: build(self))
                yield lambda: rehearse(built(), 0)

        if self._is_unhurried:
            yield partial(self.view.lay_out, canvas, page, state)
            return
        count, item = len(page.items), self.cursor.item
        following = (state.selected + 1) % count
        yield from opened(item)
        for picture in item.other_pictures:
            yield partial(rehearse, replace(page, items=[replace(item, picture=picture)]), 0)
        yield partial(rehearse, page, following)
        yield from opened(page.items[following])
        yield partial(rehearse, page, (state.selected - 1) % count)
        if not self.cursor.on_first_page:
            previous = cache(self.cursor.previous)
            yield lambda: rehearse(*previous())

    def _state(self, held: float) -> MenuState:
        return MenuState(
            selected=self.cursor.selected,
            held=held,
            holder=self.guard.holder,
            hints=self._hints(),
            notice=self._context.notices.line,
            silent=self.sounds.silent,
            side=self.side,
        )

    def invalidate(self) -> None:
        self.view.stage.forget()
        self._rebuild()

    def _rebuild(self) -> None:
        self.cursor.rebuild()
        self._drawn = None

    def _changed(self, cue: Cue) -> None:
        self._context.apply_settings()
        self.sounds.play(cue)
        self._drawn = None

    def _press(self, press: Press) -> None:
        place = press.control.place
        if press.by_phone and press.down and self._bars_phones(press):
            self._context.notices.post("A phone cannot do that. Use the table itself.")
            return
        self.guard.advance(press.at_us, busy=True)
        if not press.down:
            self._press_key(self._buttons.release(press))
            return
        self.cursor.release()
        if self.guard.locked or (place is not None and not self._admit(place, press)):
            return
        slap_only = place in self.inputs.slap_only
        self._press_key(self._buttons.press(press, slap_only=slap_only))

    def _bars_phones(self, press: Press) -> bool:
        """They may step past a row that destroys something or leads to one, but never choose it."""
        is_choice = press.control.button is Button.SLAP and self.cursor.item.bars_phones
        return is_choice or self.cursor.bars_phones

    def _admit(self, place: int, press: Press) -> bool:
        is_choosing = place in (self.guard.holder, self.cursor.item.place)
        may_join = self.cursor.on_first_page and press.control.button is Button.SLAP
        if may_join and not (is_choosing or press.by_phone) and self._join(place):
            return False
        return self.guard.admit(place, press.at_us)

    def _press_key(self, key_press: KeyPress | None) -> None:
        if key_press and not (key_press.key is Key.BACK and self.cursor.page.tests_buttons):
            self.cursor.press(key_press)

    def _touch(self, touch: Touch) -> None:
        if not touch.down:
            self.cursor.release()
        elif target := self.view.target_at(touch.point):
            self.cursor.select(target.item)
            if target.key:
                self.cursor.press(KeyPress(touch.at_us, target.key))
            self._drawn = None

    def _hints(self) -> list[Hint]:
        if self.guard.locks_keys:
            return [Hint((), "Hands off the buttons for a moment…")]
        inputs, cursor = self.inputs, self.cursor
        place = min(inputs.places) if self.guard.holder is None else self.guard.holder
        slap_only = place in inputs.slap_only
        keys = None if inputs.real or inputs.has_buttons_at(place) else ("F", "Space")
        if keys and (
            slap_only or self.guard.holder is not None or len(places_of_people(self.settings)) > 1
        ):
            labels = key_labels(self.settings)
            keys = labels[Control(place, Button.FLIP)], labels[Control(place, Button.SLAP)]
        controls = MenuControls(slap_only, inputs.has_menu_button, keys)
        can_go_back = bool(cursor.leave) or not cursor.on_first_page
        return hints(
            cursor.item, controls, can_go_back=can_go_back and not cursor.page.tests_buttons
        )
