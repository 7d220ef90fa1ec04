"""Turns SDL's keyboard, mouse and touch events into button presses and gestures."""

from collections.abc import Callable, Hashable

import pygame

from slaptable.session.settings import Settings
from slaptable.ui.input.gestures import (
    Gesture,
    GestureHandler,
    Key,
    KeyMode,
    KeyPress,
    RawKey,
    Touch,
    Typed,
)
from slaptable.ui.input.keys import SOLO_KEYS, bindings
from slaptable.ui.window.window import Window
from slaptable.wiring.model import MENU, Control
from slaptable.wiring.signals import Press

Push = Callable[[Control, bool, int], None]  # a button, whether it goes down, and when

_ALWAYS = {pygame.K_ESCAPE: Key.BACK}
_ENTER = {pygame.K_RETURN: Key.CHOOSE, pygame.K_KP_ENTER: Key.CHOOSE}
_MEANINGS = {
    KeyMode.PLAY: _ALWAYS,
    KeyMode.RAW: _ALWAYS,
    KeyMode.TEXT: _ALWAYS | _ENTER | {pygame.K_BACKSPACE: Key.ERASE},
    KeyMode.MENU: {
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


class InputReader:
    """A key or touch that stands for a button closes its mock pin. The rest are gestures."""

    def __init__(self, settings: Settings, window: Window, push: Push) -> None:
        self.gestures: list[Gesture] = []
        self._settings = settings
        self._window = window
        self._push = push
        # What each key or finger meant as it went down, since the screen may change under it.
        self._held: dict[Hashable, Control | KeyPress | Touch] = {}
        self._typing = False

    def follow(self, screen: GestureHandler) -> None:
        """Have SDL report text only while the screen takes it."""
        if self._typing != (screen.keyboard is KeyMode.TEXT):
            self._typing = not self._typing
            (pygame.key.start_text_input if self._typing else pygame.key.stop_text_input)()

    def read(self, event: pygame.Event, at_us: int, screen: GestureHandler) -> None:
        match event.type:
            case pygame.KEYDOWN if event.scancode not in self._held:
                self._down(event.scancode, self._meaning(event, at_us, screen), at_us)
            case pygame.KEYUP:
                self._up(event.scancode, at_us)
            case pygame.TEXTINPUT if self._typing:
                self.gestures.append(Typed(at_us, event.text))
            case pygame.MOUSEWHEEL if event.y and screen.keyboard is KeyMode.MENU:
                self.gestures.append(KeyPress(at_us, Key.PREVIOUS if event.y > 0 else Key.NEXT))
            case pygame.MOUSEBUTTONDOWN | pygame.FINGERDOWN:
                if (pointer := _pointer(event)) and (point := self._window.pointer(event)):
                    self._down(pointer, screen.control_at(point) or Touch(at_us, point), at_us)
            case pygame.MOUSEBUTTONUP | pygame.FINGERUP:
                self._up(_pointer(event), at_us)

    def _meaning(
        self, event: pygame.Event, at_us: int, screen: GestureHandler
    ) -> Control | KeyPress | None:
        if screen.keyboard in (KeyMode.PLAY, KeyMode.MENU):
            for control, scancode in bindings(self._settings).items():
                if scancode == event.scancode:
                    return control
        if key := _MEANINGS[screen.keyboard].get(event.key):
            return KeyPress(at_us, key)
        if screen.keyboard is KeyMode.RAW:
            self.gestures.append(RawKey(at_us, event.scancode))
        elif screen.solo_place is not None and event.key in SOLO_KEYS:
            return Control(screen.solo_place, SOLO_KEYS[event.key])
        return None

    def _down(self, key: Hashable, meaning: Control | KeyPress | Touch | None, at_us: int) -> None:
        if meaning is not None:
            self._up(key, at_us)
            self._held[key] = meaning
            self._send(meaning, at_us, down=True)

    def _up(self, key: Hashable, at_us: int) -> None:
        if (meaning := self._held.pop(key, None)) is not None:
            self._send(meaning, at_us, down=False)

    def _send(self, meaning: Control | KeyPress | Touch, at_us: int, *, down: bool) -> None:
        if not isinstance(meaning, Control):
            self.gestures.append(meaning._replace(at_us=at_us, down=down))
        elif meaning == MENU:  # the screen's pause button works on a box with no menu button
            self.gestures.append(Press(at_us, MENU, down))
        else:
            self._push(meaning, down, at_us)


def _pointer(event: pygame.Event) -> Hashable:
    """An id for the finger or left mouse button. None for other buttons and emulated clicks."""
    if event.type in (pygame.FINGERDOWN, pygame.FINGERUP):
        return ("finger", event.finger_id)
    return "mouse" if event.button == pygame.BUTTON_LEFT and not event.touch else None
