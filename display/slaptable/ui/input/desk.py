"""Reads the keyboard, mouse and touch screen, and stamps what they do."""

from collections.abc import Callable, Hashable

import pygame

from slaptable.ui.cabinet import Cabinet
from slaptable.ui.input.gestures import (
    FocusLost,
    Gesture,
    Key,
    Keyboard,
    RawKey,
    Stroke,
    Touch,
    Typed,
)
from slaptable.ui.input.keys import SOLO_KEYS, bindings
from slaptable.wiring.model import MENU, Control
from slaptable.wiring.signals import Clock, Press

_BY_A_HAND = (
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEWHEEL,
    pygame.FINGERDOWN,
)
_OUT_OF_SIGHT = (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)
_IN_SIGHT = (pygame.WINDOWSHOWN, pygame.WINDOWRESTORED)
_ALWAYS = {pygame.K_ESCAPE: Key.BACK}
_ENTER = {pygame.K_RETURN: Key.CHOOSE, pygame.K_KP_ENTER: Key.CHOOSE}
_MEANINGS = {
    Keyboard.PLAY: _ALWAYS,
    Keyboard.RAW: _ALWAYS,
    Keyboard.TEXT: _ALWAYS | _ENTER | {pygame.K_BACKSPACE: Key.ERASE},
    Keyboard.MENU: {
        **_ALWAYS,
        **_ENTER,
        pygame.K_SPACE: Key.CHOOSE,
        pygame.K_UP: Key.PREVIOUS,
        pygame.K_DOWN: Key.NEXT,
        pygame.K_TAB: Key.NEXT,
        pygame.K_f: Key.NEXT,
        pygame.K_LEFT: Key.LESS,
        pygame.K_RIGHT: Key.MORE,
        pygame.K_BACKSPACE: Key.BACK,
    },
}


class Desk:
    """A key or touch that stands for a button closes that button's mock pin; the rest queue."""

    def __init__(
        self,
        cabinet: Cabinet,
        clock: Clock,
        push: Callable[[Control, bool, int], None],
        queue: Callable[[Gesture], None],
    ) -> None:
        self._cabinet = cabinet
        self._clock = clock
        self._push = push
        self._queue = queue
        # What each key or finger meant as it went down, since the screen may change under it.
        self._held: dict[Hashable, Control | Stroke | Touch] = {}
        self._typing = False

    def pump(self) -> None:
        if self._typing != (self._cabinet.screen.keyboard is Keyboard.TEXT):
            self._typing = not self._typing
            (pygame.key.start_text_input if self._typing else pygame.key.stop_text_input)()
        standby = self._cabinet.standby
        # Before the pump, which is where SDL lets go of the screen and takes it back.
        hidden = standby.follow_console(self._clock())
        focused = True
        dark = standby.dark
        events = pygame.event.get()
        at_us = self._clock()  # events carry no time, so one pump's share a stamp
        for event in events:
            if event.type in _BY_A_HAND:
                standby.stir(at_us)
            if event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
                focused = event.type == pygame.WINDOWFOCUSGAINED
            elif event.type in _OUT_OF_SIGHT + _IN_SIGHT:
                hidden = event.type in _OUT_OF_SIGHT
            elif not (dark and event.type in _BY_A_HAND):
                self._read(event, at_us)
        if hidden or not focused:  # a window that SDL remakes loses and regains both in one pump
            self._queue(FocusLost(at_us, hidden))

    def _read(self, event: pygame.Event, at_us: int) -> None:
        cabinet = self._cabinet
        match event.type:
            case pygame.QUIT:
                cabinet.quit()
            case pygame.KEYDOWN if (console := cabinet.standby.console) and _asks_for_console(
                event
            ):
                console.switch_to(event.key - pygame.K_F1 + 1)  # SDL has muted the kernel's keys
            case pygame.AUDIODEVICEREMOVED if event.which:  # the one that is open
                cabinet.sounds.reopen()
            case pygame.KEYDOWN if event.key == pygame.K_F11:
                cabinet.settings.full_screen ^= True
                cabinet.apply_settings()
            case pygame.KEYDOWN if event.scancode not in self._held:
                self._down(event.scancode, self._meaning(event, at_us), at_us)
            case pygame.KEYUP:
                self._up(event.scancode, at_us)
            case pygame.TEXTINPUT if self._typing:
                self._queue(Typed(at_us, event.text))
            case pygame.MOUSEWHEEL if event.y and cabinet.screen.keyboard is Keyboard.MENU:
                self._queue(Stroke(at_us, Key.PREVIOUS if event.y > 0 else Key.NEXT))
            case pygame.MOUSEBUTTONDOWN | pygame.FINGERDOWN:
                if (pointer := _pointer(event)) and (point := cabinet.window.pointer(event)):
                    control = cabinet.screen.control_at(point)
                    self._down(pointer, control or Touch(at_us, point), at_us)
            case pygame.MOUSEBUTTONUP | pygame.FINGERUP:
                self._up(_pointer(event), at_us)
            case _ if cabinet.window.handle(event):
                cabinet.screen.invalidate()
                if cabinet.standby.asleep and not cabinet.window.owns_screen:
                    cabinet.standby.show_sleep()

    def _meaning(self, event: pygame.Event, at_us: int) -> Control | Stroke | None:
        screen = self._cabinet.screen
        if screen.keyboard in (Keyboard.PLAY, Keyboard.MENU):
            for control, scancode in bindings(self._cabinet.settings).items():
                if scancode == event.scancode:
                    return control
        if key := _MEANINGS[screen.keyboard].get(event.key):
            return Stroke(at_us, key)
        if screen.keyboard is Keyboard.RAW:
            self._queue(RawKey(at_us, event.scancode))
        elif screen.solo_place is not None and event.key in SOLO_KEYS:
            return Control(screen.solo_place, SOLO_KEYS[event.key])
        return None

    def _down(self, source: Hashable, meaning: Control | Stroke | Touch | None, at_us: int) -> None:
        if meaning is not None:
            self._up(source, at_us)
            self._held[source] = meaning
            self._send(meaning, at_us, down=True)

    def _up(self, source: Hashable, at_us: int) -> None:
        if (meaning := self._held.pop(source, None)) is not None:
            self._send(meaning, at_us, down=False)

    def _send(self, meaning: Control | Stroke | Touch, at_us: int, *, down: bool) -> None:
        if not isinstance(meaning, Control):
            self._queue(meaning._replace(at_us=at_us, down=down))
        elif meaning == MENU:  # the screen's pause button works on a box with no menu button
            self._queue(Press(at_us, MENU, down))
        else:
            self._push(meaning, down, at_us)


def _asks_for_console(event: pygame.Event) -> bool:
    """Ctrl+Alt+F1 to F12."""
    held = event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_ALT
    return bool(held) and pygame.K_F1 <= event.key <= pygame.K_F12


def _pointer(event: pygame.Event) -> Hashable:
    """Tell fingers apart. Only the mouse's main button counts, and not a touch's echo of it."""
    if event.type in (pygame.FINGERDOWN, pygame.FINGERUP):
        return ("finger", event.finger_id)
    return "mouse" if event.button == pygame.BUTTON_LEFT and not event.touch else None
