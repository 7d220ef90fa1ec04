"""Opens the screen and the sound, in one way for the table and for the doctor.

The doctor runs this module as a program, which prints what it found.
"""

from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from slaptable.errors import SlaptableError
from slaptable.session.settings import Settings
from slaptable.store.documents.settings import SETTINGS
from slaptable.store.paths import folders
from slaptable.system.screens import screen_speakers
from slaptable.system.status import Opened, ServiceStatus
from slaptable.ui.sound.player import Sounds
from slaptable.ui.window.window import Window


def open_window(settings: Settings) -> Window:
    return Window(settings.rotation, settings.full_screen)


def open_sounds(settings: Settings) -> Sounds:
    return Sounds(settings.volume, settings.sound_output, partial(screen_speakers, Path("/")))


def screen_status(window: Window) -> Opened:
    return Opened(window.description, window.driver)


def sound_status(sounds: Sounds) -> Opened | None:
    return Opened(sounds.output, sounds.driver) if sounds.output else None


def try_media() -> ServiceStatus:
    found, settings = ServiceStatus(), Settings()
    with suppress(SlaptableError, OSError, ValueError):  # another check reports bad settings
        settings = SETTINGS.read(folders().data)[0].settings
    try:
        with closing(open_window(settings)) as window:
            found.screen = screen_status(window)
    except SlaptableError as error:
        found.trouble = str(error)
    with closing(open_sounds(settings)) as sounds:
        sounds.prepare()
        found.sound = sound_status(sounds)
    return found


if __name__ == "__main__":
    print(msgspec.json.encode(try_media()).decode())
