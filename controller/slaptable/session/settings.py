"""The choices made in the menus, and how a preset changes them."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from slaptable.rules.house_rules import PRESETS, Handicap, Rules
from slaptable.table.deal import EMPTY, HUMAN, Speed
from slaptable.table.players.levels import LEVELS, RIVAL
from slaptable.table.setup import FAMILY
from slaptable.wiring.places import MIN_SEATS, PLACES

CUSTOM = "custom"
SITTERS = (HUMAN, *LEVELS, CUSTOM, RIVAL, EMPTY)
CUSTOM_RANGE_MS = range(200, 2001, 50)
MAX_NAME_LENGTH = 16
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
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] = ""
    custom_ms: Annotated[int, Meta(ge=CUSTOM_RANGE_MS[0], le=CUSTOM_RANGE_MS[-1])] = 500
    handicap_ms: Handicap = 0
    reactions_us: list[int] = []  # of the person here, in the last game or warm-up
    flip_key: Scancode | None = None  # where the usual keys have been changed
    slap_key: Scancode | None = None

    def __post_init__(self) -> None:
        if self.sitter not in SITTERS:
            raise ValueError(f"{self.sitter!r} is not one of {', '.join(SITTERS)}")


def _first_launch() -> list[PlaceSettings]:
    return [PlaceSettings(HUMAN), PlaceSettings(), PlaceSettings("easy"), PlaceSettings()]


class Settings(Struct):
    version: int = 1
    places: Annotated[list[PlaceSettings], Meta(min_length=len(PLACES), max_length=len(PLACES))] = (
        field(default_factory=_first_launch)
    )
    preset: str = "classic"  # the one that `rules` started from
    rules: Rules = Rules()
    speed: Speed = Speed.NORMAL
    keep_even: bool = False  # work the handicaps out afresh before each deal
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


def reset_settings(settings: Settings) -> None:
    for name, value in asdict(Settings()).items():
        setattr(settings, name, value)


def choose_preset(settings: Settings, preset: str) -> None:
    if FAMILY in (preset, settings.preset):
        settings.keep_even = preset == FAMILY
        settings.speed = Speed.SLOW if preset == FAMILY else Speed.NORMAL
    settings.preset, settings.rules = preset, _preset_rules(preset, settings.rules)


def departs_from_preset(settings: Settings) -> bool:
    """Whether the rules differ from the preset, apart from the time limit, jokers and floor."""
    rules = replace(settings.rules, patterns=settings.rules.in_force)
    return rules != replace(_preset_rules(settings.preset, rules), time_limit_s=rules.time_limit_s)


def with_pattern(rules: Rules, name: str, on: bool) -> Rules:
    others = tuple(other for other in rules.in_force if other != name)
    rules = replace(rules, patterns=(*others, name) if on else others)
    return replace(rules, patterns=rules.in_force)


def _preset_rules(preset: str, before: Rules) -> Rules:
    """The preset's rules, keeping the current choice of jokers and `floor_ms`."""
    return with_pattern(replace(PRESETS[preset], floor_ms=before.floor_ms), "joker", before.jokers)
