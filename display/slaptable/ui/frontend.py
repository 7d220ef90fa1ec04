"""All that players see and hear, as the loop drives it. It holds the screen that is up."""

from collections.abc import Callable

import pygame

from slaptable.session.lamps import DARK, LitLamps
from slaptable.store.store import Store
from slaptable.ui.input.gestures import FocusLost, Gesture
from slaptable.ui.input.joysticks import JOYSTICK_EVENTS
from slaptable.ui.input.keys import forget_layout
from slaptable.ui.input.reader import InputReader, Push
from slaptable.ui.notices import NoticeLine
from slaptable.ui.screen import Screen
from slaptable.ui.sound.player import Sounds
from slaptable.ui.window.standby import Standby
from slaptable.ui.window.waiting import await_event
from slaptable.ui.window.window import Window
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.signals import Clock, Press

TIMING_POLL_US = 1_400  # keys are stamped when polled, and must be accurate to 2 ms
IDLE_POLL_US = 16_700  # just over a frame, so that whatever moves is drawn on every turn
STILL_US = 100_000  # between turns, once nothing has moved for as long

_USER_INPUT = (
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEWHEEL,
    pygame.FINGERDOWN,
)
_HIDDEN = (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)
_UNHIDDEN = (pygame.WINDOWSHOWN, pygame.WINDOWRESTORED)


class Frontend:
    def __init__(
        self, window: Window, sounds: Sounds, store: Store, inputs: Inputs, push: Push, clock: Clock
    ) -> None:
        self.window = window
        self.sounds = sounds
        self.inputs = inputs
        self.clock = clock
        self.screen = Screen()
        self.running = True
        self.is_preparing = False
        forget_layout()
        self.watchers: list[Callable[[int], None]] = []  # called each turn, whatever the screen
        self._key_was_pressed = False
        self._moved_us = clock()
        self.notices = NoticeLine()
        self.standby = Standby(window, clock(), woken=self._woken)
        self._settings, self._save_choices = store.settings, store.save_choices
        self._reader = InputReader(store.settings, window, push)

    def show(self, screen: Screen) -> None:
        self.screen.invalidate()  # frees its pictures now, and not at the next full collection
        self.screen = screen
        screen.invalidate()

    def apply_settings(self) -> None:
        """Save the settings, and make the window and the sound follow them."""
        settings = self._settings
        self._save_choices()
        self.sounds.configure(settings.volume, settings.sound_output)
        if self.window.configure(settings.rotation, settings.full_screen):
            self.screen.invalidate()

    def has_keyboard(self) -> bool:
        """An installed box is taken to have none, until a key is pressed."""
        return self._key_was_pressed or not (self.inputs.real and self.window.owns_screen)

    def quit(self) -> None:
        self.running = False

    def pump(self) -> list[Gesture]:
        """Take SDL's events. Keys that stand for buttons go to the mock pins instead."""
        standby, reader = self.standby, self._reader
        reader.follow(self.screen)
        # Must precede `event.get`, which is where SDL releases or regains the screen.
        hidden = standby.follow_console(self.clock())
        focused, was_dark = True, standby.dark
        events = pygame.event.get(exclude=JOYSTICK_EVENTS)
        at_us = self.clock()  # events carry no time, so those of one pump share a stamp
        for event in events:
            if event.type in _USER_INPUT:
                standby.note_activity(at_us)
                self._key_was_pressed |= event.type == pygame.KEYDOWN
            if event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
                focused = event.type == pygame.WINDOWFOCUSGAINED
            elif event.type in _HIDDEN + _UNHIDDEN:
                hidden = event.type in _HIDDEN
            elif not (was_dark and event.type in _USER_INPUT):
                self._take_event(event, at_us)
        if events:
            self._moved_us = at_us
        gestures, reader.gestures = reader.gestures, []
        if hidden or not focused:  # the final state only: a recreated window briefly loses both
            gestures.append(FocusLost(at_us, hidden))
        return gestures

    def handle(self, gesture: Gesture) -> None:
        if isinstance(gesture, Press):
            if gesture.by_phone and gesture.down and not self.screen.takes_phones:
                return
            if self.standby.discards(gesture.control, gesture.down, gesture.at_us):
                return
            (self.inputs.down.add if gesture.down else self.inputs.down.discard)(gesture.control)
        if self._settings.untouched_starts and not isinstance(gesture, FocusLost):
            self._settings.untouched_starts = 0
            self._save_choices()
        self.screen.handle(gesture)

    def advance(self, horizon_us: int, now_us: int) -> None:
        for watcher in self.watchers:
            watcher(now_us)
        screen = None
        while screen is not self.screen:  # a screen may lead to another
            screen = self.screen
            screen.advance(horizon_us, now_us)

    def lamps(self, now_us: int) -> LitLamps:
        return DARK if self.standby.dark else self.screen.lamps(now_us)

    def draw(self, now_us: int) -> None:
        """Draw a frame or, if none is due, make a picture for one to come."""
        self.is_preparing = False
        if self.standby.dark:
            return
        if dirty := self.screen.draw(self.window.canvas, now_us):
            self.window.present(dirty)
            self.screen.presented(self.clock() + self.window.scan_out_us)
            self.notices.presented(now_us)
            self._moved_us = now_us
        else:
            self.is_preparing = self.screen.prepare(self.window.canvas)

    @property
    def turn_us(self) -> int:
        """How long the loop may leave from the start of this turn to the next."""
        if self.is_preparing:
            return TIMING_POLL_US
        is_still = self.clock() - self._moved_us > STILL_US and self.screen.is_still
        return STILL_US if is_still and self.inputs.awaits_only_keys else self._poll_us

    def sleep(self, timeout_us: int) -> None:
        """A key, a click or a touch ends it early."""
        await_event(self.window.driver, timeout_us, self._poll_us)

    @property
    def _poll_us(self) -> int:
        return TIMING_POLL_US if self.screen.timing else IDLE_POLL_US

    def keep_house(self, now_us: int) -> None:
        self.standby.advance(now_us, may_sleep=self.screen.may_sleep)
        if not (self.screen.timing or self.standby.dark):
            self.sounds.prepare()

    def _take_event(self, event: pygame.Event, at_us: int) -> None:
        match event.type:
            case pygame.QUIT:
                self.quit()
            case pygame.KEYDOWN if self.standby.console and _is_ctrl_alt_f(event):
                self.standby.console.switch_to(event.key - pygame.K_F1 + 1)  # SDL blocks the hotkey
            case pygame.KEYMAPCHANGED:
                forget_layout()
            case pygame.AUDIODEVICEREMOVED if event.which:  # the one that is open
                self.sounds.reopen()
            case pygame.KEYDOWN if event.key == pygame.K_F11:
                self._settings.full_screen ^= True
                self.apply_settings()
            case _ if self.window.handle(event):
                self.screen.invalidate()
                if self.standby.asleep and not self.window.owns_screen:
                    self.standby.show_sleep()
            case _:
                self._reader.read(event, at_us, self.screen)

    def _woken(self) -> None:
        self.screen.invalidate()
        if self.window.owns_screen:
            self.sounds.reopen()  # HDMI's sound stops with its picture


def _is_ctrl_alt_f(event: pygame.Event) -> bool:
    held = event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_ALT
    return bool(held) and pygame.K_F1 <= event.key <= pygame.K_F12
