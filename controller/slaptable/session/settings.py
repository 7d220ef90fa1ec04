"""The choices made in the menus."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from slaptable.rules.house_rules import PRESETS, Handicap, Rules
from slaptable.table.deal import EMPTY, HUMAN, Speed
from slaptable.table.players.levels import LEVELS, RIVAL, TOP_LEVEL
from slaptable.wiring.places import MIN_SEATS, PLACES

ON_LADDER = "level"  # a computer at any numbered level
SITTERS = (HUMAN, *LEVELS, ON_LADDER, RIVAL, EMPTY)
MAX_TV_LAG_MS = 200
MAX_VOLUME = 10
SCANCODES = 512

Rotation = Literal[0, 90, 180, 270]
Scancode = Annotated[int, Meta(ge=0, lt=SCANCODES)]


class Layout(StrEnum):
    UPRIGHT = "upright"
    FLAT = "flat"  # the screen lies on the table, and each panel faces its player


class PlaceSettings(Struct):
    sitter: str = EMPTY
    person: str = ""  # the key of whoever sits here, or last did
    level: Annotated[int, Meta(ge=0, le=TOP_LEVEL)] = 0  # for `ON_LADDER`; 0 until one is chosen
    handicap_ms: Handicap | None = None  # the computer's, set by hand
    level_is_newer: bool = False  # it was chosen after evening up was, and so overrules it
    flip_key: Scancode | None = None  # where the usual keys have been changed
    slap_key: Scancode | None = None

    def __post_init__(self) -> None:
        if self.sitter not in SITTERS:
            raise ValueError(f"{self.sitter!r} is not one of {', '.join(SITTERS)}")


def _first_launch() -> list[PlaceSettings]:
    return [PlaceSettings(HUMAN), PlaceSettings(), PlaceSettings("easy"), PlaceSettings()]


class Settings(Struct):
    version: int = 2
    places: Annotated[list[PlaceSettings], Meta(min_length=len(PLACES), max_length=len(PLACES))] = (
        field(default_factory=_first_launch)
    )
    preset: str = "classic"  # the one that `rules` started from
    rules: Rules = Rules()
    speed: Speed = Speed.NORMAL
    keep_even: bool = False  # handicaps follow play
    kept: list[str] = []  # the rules and the like that were chosen by hand, which no preset changes
    animations: bool = True
    volume: Annotated[int, Meta(ge=0, le=MAX_VOLUME)] = 7
    sound_output: str | None = None
    layout: Layout = Layout.UPRIGHT
    rotation: Rotation = 0
    full_screen: bool = False
    tv_lag_ms: Annotated[int, Meta(ge=0, le=MAX_TV_LAG_MS)] = 0
    untouched_starts: int = 0  # times in a row that the box was switched on and nothing was pressed

    def __post_init__(self) -> None:
        if self.preset not in PRESETS:
            raise ValueError(f"{self.preset!r} is not one of {', '.join(PRESETS)}")
        if sum(place.sitter != EMPTY for place in self.places) < MIN_SEATS:
            raise ValueError(f"fewer than {MIN_SEATS} places are taken")

    @property
    def evens_up(self) -> bool:
        """Handicaps would cancel a computer's difficulty, so the later choice stands."""
        return self.keep_even and not any(place.level_is_newer for place in self.places)


def reset_settings(settings: Settings) -> None:
    for name, value in asdict(Settings()).items():
        setattr(settings, name, value)
