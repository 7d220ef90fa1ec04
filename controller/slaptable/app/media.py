"""Opens the screen and the sound, in one way for the table and for the doctor."""

from functools import partial
from pathlib import Path

from slaptable.service.screens import screen_speakers
from slaptable.service.status import Opened
from slaptable.store.settings import Settings
from slaptable.ui.sound.player import Sounds
from slaptable.ui.window import Window


def open_window(settings: Settings) -> Window:
    return Window(settings.rotation, settings.full_screen)


def open_sounds(settings: Settings) -> Sounds:
    return Sounds(settings.volume, settings.sound_output, partial(screen_speakers, Path("/")))


def screen_status(window: Window) -> Opened:
    return Opened(window.description, window.driver)


def sound_status(sounds: Sounds) -> Opened | None:
    return Opened(sounds.output, sounds.driver) if sounds.output else None
