"""Reading and saving the menu's choices."""

import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from slaptable.session.settings import Settings
from slaptable.store.notices import Notices
from slaptable.store.safe_files import Spare, aside_name, write_atomically
from slaptable.store.settings_repair import RepairedSettings, repair_settings
from slaptable.store.versioned import parse_document, read_document
from slaptable.table.files.game_file import NewerFormatError

FILE_NAME = "settings.json"
_VERSION = Settings().version
_MOST_NAMED = 3  # bad settings listed on screen; the log and the doctor list them all


def read_settings(path: Path) -> RepairedSettings:
    """Raises as `read_document` does."""
    return repair_settings(read_document(path, _VERSION))


class SettingsFile:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self._path = folder / FILE_NAME
        self._spare = Spare(self._path)
        self._notices = notices
        self._untouchable = ""  # why the file must be left as it is
        self._aside: Path | None = None  # where to keep the file as found, before it is replaced
        self._wanted = self._saved = self._spared = b""

    def load(self) -> Settings:
        """Nothing is written until `save`."""
        self._spared = self._spare.read()
        try:
            settings, bad = read_settings(self._path)
        except NewerFormatError:
            self._untouchable = "the settings need a newer slaptable"
            self._notices.newer("the settings", self._path)
            return self._last_saved()
        except OSError as error:
            self._untouchable = "the settings cannot be read"
            self._notices.post("The settings cannot be read, and will not be saved.", error)
            return self._last_saved()
        except ValueError as damage:
            settings, self._aside = self._last_saved(), aside_name(self._path)
            self._notices.set_aside("settings", self._aside, damage)
        else:
            if bad:
                self._aside = aside_name(self._path)
                named = ", ".join(bad[:_MOST_NAMED]) + (" and more" if bad[_MOST_NAMED:] else "")
                self._notices.post(f"Ignored in {FILE_NAME}: {named}.", ", ".join(bad))
        if self._path.exists():
            self.change(settings)
            self._saved = b"" if self._aside else self._wanted
        return settings

    def change(self, settings: Settings) -> None:
        """On the loop's thread: note what is to be saved."""
        self._wanted = msgspec.json.format(msgspec.json.encode(settings)) + b"\n"

    def save(self) -> None:
        """On the writer's thread."""
        if not (wanted := self._wanted):
            return
        if self._untouchable:
            self._notices.held_up(self._path, self._untouchable)
            return
        try:
            if self._aside and self._path.exists():
                shutil.copyfile(self._path, self._aside)
            self._aside = None
            if wanted != self._saved or not self._path.exists():
                write_atomically(self._path, wanted)
                self._saved = wanted
            if wanted != self._spared or not self._spare.path.exists():
                self._spare.write(wanted)
                self._spared = wanted
        except OSError as error:
            self._notices.cannot_save(self._path, error)
        else:
            self._notices.saved(self._path)

    def _last_saved(self) -> Settings:
        with suppress(ValueError, NewerFormatError):
            return repair_settings(
                parse_document(self._spared, _VERSION, self._spare.path)
            ).settings
        return Settings()
