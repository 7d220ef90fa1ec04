"""For the doctor: opens the screen and the sound as the table does, and prints what it found."""

from contextlib import closing, suppress

import msgspec

from slaptable.app.media import open_sounds, open_window, screen_status, sound_status
from slaptable.errors import SlaptableError
from slaptable.service.status import Status
from slaptable.store.paths import folders
from slaptable.store.settings import Settings
from slaptable.store.settings_file import FILE_NAME, read_settings


def try_media() -> Status:
    found, settings = Status(), Settings()
    with suppress(SlaptableError, OSError, ValueError):  # another check speaks of the settings
        settings = read_settings(folders().data / FILE_NAME).settings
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
