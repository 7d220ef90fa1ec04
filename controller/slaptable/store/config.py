"""The configuration file: which board the box has, and how it is wired."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from slaptable.errors import SlaptableError
from slaptable.store.paths import folders
from slaptable.store.safe_files import write_atomically
from slaptable.wiring.board_table import (
    BOARDS,
    MOCK,
    PICO,
    BoardKind,
    board_name,
    one_of,
    pin_factory_name,
)
from slaptable.wiring.check import WiringError
from slaptable.wiring.model import PlacePins, Rail, Wiring, as_config
from slaptable.wiring.places import PLACES
from slaptable.wiring.text_file import read_text

VERSION = 1
MAX_BYTES = 64 * 1024
MAX_DOTS = 200  # per line: tomllib's memory grows with the square of a dotted key's length
_PLACES = {place.name.lower(): index for index, place in enumerate(PLACES)}
_WORDS: dict[str, Any] = {"board": board_name, "port": str.strip, "pin_factory": pin_factory_name}
_KEYS = ("version", *_WORDS, "menu", "closes_to", *_PLACES)
_RAILS = {
    **dict.fromkeys(("ground", "gnd"), Rail.GROUND),
    **dict.fromkeys(("3.3v", "3v3", "3.3"), Rail.SUPPLY),
}
_PIN = re.compile(r"(?:gpio|bcm|gp)?\s*([0-9]{1,4})", re.IGNORECASE)


class Config(Struct, frozen=True, omit_defaults=True):
    board: str | None = None
    port: str | None = None
    pin_factory: str | None = None
    wiring: Wiring | None = None

    @property
    def kind(self) -> BoardKind:
        """The named board; else the Pico if a port is set; else mock, which takes either's pins."""
        return BOARDS[self.board] if self.board else PICO if self.port else MOCK


def config_path() -> Path:
    return folders().config / "config.toml"


def load_config(path: Path | None = None, board: str | None = None) -> Config:
    """Read that file, or the usual one if it exists. `board` overrides the file's own."""
    if path is None and _is_absent(config_path()):
        return Config()
    return _ConfigReader(path or config_path()).config(board)


def save_wiring(path: Path | None, wiring: Wiring) -> None:
    """Change the wiring and keep the rest, comments aside. An unreadable file is left as it is."""
    path = path or config_path()
    kept = Config() if _is_absent(path) else _ConfigReader(path).without_wiring()
    BOARDS[kept.board or MOCK.name].check_wiring(wiring)
    document = {"version": VERSION, **msgspec.to_builtins(kept), **as_config(wiring)}
    try:
        write_atomically(path, msgspec.toml.encode(document))
    except OSError as error:
        raise SlaptableError(f"Cannot save {path}: {error.strerror}.") from error


def _is_absent(path: Path) -> bool:
    """False if the check itself fails, so that reading the file reports the real error."""
    try:
        return not path.exists()
    except OSError:
        return False


def _as_typed(value: object) -> str:
    try:
        return str(value)
    except (ValueError, RecursionError):  # thousands of digits, or of tables within tables
        return "…"


class _ConfigReader:
    """Reads one file, so that each complaint can name its line."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = read_text(path, MAX_BYTES)
        self._pin_keys: dict[int | None, tuple[str, ...]] = {}
        self._check_dots()
        try:
            document = tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            raise SlaptableError(
                f"{path} is not valid TOML: {str(error)[:200]}.\n"
                'Write each setting once, as in slap = 22, and words in quotes: board = "gpiod".'
            ) from error
        self._check_version(document)
        self._top = self._known(document, _KEYS)

    def without_wiring(self) -> Config:
        return Config(**{key: self._word(key) for key in _WORDS if key in self._top})

    def config(self, board: str | None) -> Config:
        config, top = self.without_wiring(), self._top
        if top.keys() <= {"version", *_WORDS}:
            return config
        kind = BOARDS[board] if board else config.kind
        places = {index: self._place(name) for name, index in _PLACES.items() if name in top}
        wiring = Wiring(places) if places else kind.usual_wiring
        if "menu" in top:
            wiring = replace(wiring, menu=self._pin(top["menu"], "menu"))
        if "closes_to" in top:
            with self._at("closes_to"):
                typed = _as_typed(top["closes_to"]).replace(" ", "")
                wiring = replace(wiring, closes_to=_RAILS[one_of(_RAILS, typed, "closes_to")])
        try:
            kind.check_wiring(wiring)
        except WiringError as error:
            with self._at(*self._pin_keys.get(error.pin, ())):
                raise
        return msgspec.structs.replace(config, wiring=wiring)

    def _check_dots(self) -> None:
        for number, line in enumerate(self._text.split("\n"), 1):
            if line.count(".") > MAX_DOTS and not line.lstrip().startswith("#"):
                raise SlaptableError(
                    f"{self._path}, line {number}: it has over {MAX_DOTS} dots, which no setting "
                    "has. Is it the right file?"
                )

    def _check_version(self, document: dict[str, Any]) -> None:
        version = next((v for key, v in document.items() if key.lower() == "version"), VERSION)
        with self._at("version"):
            if type(version) is not int or version < 1:
                raise SlaptableError(f"The version must be a whole number: write {VERSION}.")
            if version > VERSION:
                raise SlaptableError("This file is from a newer slaptable. Update slaptable.")

    def _known(self, table: dict[str, Any], keys: Collection[str], *within: str) -> dict[str, Any]:
        known = {}
        for typed, value in table.items():
            with self._at(*within, typed):
                name = re.sub("[- ]", "_", typed.lower())
                if within and name in _KEYS:
                    raise SlaptableError(f"Move {name} to the top, above the first [place].")
                key = one_of(keys, name, "key")
                if key in known:
                    raise SlaptableError(f"{key} is given twice. Keep one.")
                known[key] = value
        return known

    def _word(self, key: str) -> Any:
        with self._at(key):
            if not isinstance(word := self._top[key], str) or not word.strip() or "\0" in word:
                raise SlaptableError(f"{key} must be a name in quotes.")
            return _WORDS[key](word)

    def _place(self, name: str) -> PlacePins:
        table = self._top[name]
        pins = self._known(table, PlacePins._fields, name) if isinstance(table, dict) else {}
        if "slap" not in pins:
            with self._at(name):
                raise SlaptableError(f"{name} has no slap button. Put slap = PIN under [{name}].")
        return PlacePins(**{key: self._pin(value, name, key) for key, value in pins.items()})

    def _pin(self, value: object, *keys: str) -> int:
        typed = _as_typed(value).strip()
        if not (match := _PIN.fullmatch(typed)):
            with self._at(*keys):
                raise SlaptableError(
                    f'{" ".join(keys)}: {typed!r:.40} is not a pin. Write it like 22 or "GPIO22".'
                )
        self._pin_keys[int(match[1])] = keys
        return int(match[1])

    @contextmanager
    def _at(self, *keys: str) -> Iterator[None]:
        """Put the file's name, and the line of that key, before any complaint."""
        try:
            yield
        except SlaptableError as error:
            raise SlaptableError(f"{self._path}{self._line_of(keys)}: {error}") from error

    def _line_of(self, keys: tuple[str, ...]) -> str:
        start = 0
        for key in keys:  # tomllib keeps no positions
            name = re.escape(key).replace("_", "[-_ ]")
            pattern = re.compile(rf"^[^#\n=]*?\b{name}\b", re.IGNORECASE | re.MULTILINE)
            if found := pattern.search(self._text, start):
                start = found.end()
        return f", line {self._text.count(chr(10), 0, start) + 1}" if start else ""
