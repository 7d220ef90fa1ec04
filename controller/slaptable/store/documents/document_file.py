"""A JSON file with a spare, such as the settings. A bad entry in it costs only itself."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from slaptable.store.documents.versioned import parse_document, read_document
from slaptable.store.notices import Notices
from slaptable.store.safe_files import Spare, aside_name, write_atomically
from slaptable.table.files.game_file import NewerFormatError

_MOST_NAMED = 3  # bad entries listed on screen; the log and the doctor list them all

Content = TypeVar("Content")


class DocumentKind(NamedTuple, Generic[Content]):
    file_name: str
    what: str  # in notices; a plural
    version: int
    repair: Callable[[dict[str, Any], list[str]], Content]  # adds what it drops to the list

    def read(self, folder: Path) -> tuple[Content, list[str]]:
        """With the names of the entries that were dropped. Raises as `read_document` does."""
        bad: list[str] = []
        return self.repair(read_document(folder / self.file_name, self.version), bad), bad

    def peek(self, folder: Path) -> Content:
        """For commands, which change nothing. Raises SlaptableError for a newer release's file."""
        try:
            return self.read(folder)[0]
        except (OSError, ValueError):
            return self.read_spare(folder)

    def read_spare(self, folder: Path) -> Content:
        """The defaults, if there is none."""
        spare = Spare(folder / self.file_name)
        with suppress(ValueError, NewerFormatError):
            return self.repair(parse_document(spare.read(), self.version, spare.path), [])
        return self.repair({}, [])


class DocumentFile(Generic[Content]):
    def __init__(self, folder: Path, kind: DocumentKind[Content], notices: Notices) -> None:
        self._folder, self._kind = folder, kind
        self._path = folder / kind.file_name
        self._spare = Spare(self._path)
        self._notices = notices
        self._untouchable = ""  # why the file must be left as it is
        self._aside: Path | None = None  # where to keep the file as found, before it is replaced
        self._wanted = self._saved = self._spared = b""

    def load(self) -> Content:
        """Nothing is written until `change` and `save`."""
        kind, what = self._kind, self._kind.what
        self._spared = self._spare.read()
        try:
            content, bad = kind.read(self._folder)
        except NewerFormatError:
            self._untouchable = f"the {what} need a newer slaptable"
            self._notices.newer(f"the {what}", self._path)
            return kind.read_spare(self._folder)
        except OSError as error:
            self._untouchable = f"the {what} cannot be read"
            self._notices.post(f"The {what} cannot be read, and will not be saved.", error)
            return kind.read_spare(self._folder)
        except ValueError as damage:
            content, self._aside = kind.read_spare(self._folder), aside_name(self._path)
            self._notices.set_aside(what, self._aside, damage)
        else:
            if bad:
                self._aside = aside_name(self._path)
                named = ", ".join(bad[:_MOST_NAMED]) + (" and more" if bad[_MOST_NAMED:] else "")
                self._notices.post(f"Ignored in {kind.file_name}: {named}.", ", ".join(bad))
        return content

    def settle(self, document: msgspec.Struct, *, is_changed: bool = False) -> None:
        """Call after `load`. A sound file is not rewritten until something changes."""
        if is_changed:
            self.change(document)
        elif self._path.exists() and not self._untouchable:
            self._wanted = _encode(document)
            self._saved = b"" if self._aside else self._wanted

    def change(self, document: msgspec.Struct) -> None:
        """On the loop's thread: note what is to be saved."""
        if self._wanted or document != type(document)():
            self._wanted = _encode(document)

    def save(self) -> bool:
        """On the writer's thread. Says whether the file is up to date."""
        if not (wanted := self._wanted):
            return not self._untouchable
        if self._untouchable:
            self._notices.held_up(self._path, self._untouchable)
            return False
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
            return False
        self._notices.saved(self._path)
        return True


def _encode(document: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"
