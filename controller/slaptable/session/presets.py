"""Presets, and the choices made by hand that outlast them."""

from typing import Any

from msgspec.structs import asdict

from slaptable.rules.house_rules import PRESETS, Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.session.settings import Settings
from slaptable.table.deal import Speed
from slaptable.table.setup import FAMILY

Choices = dict[str, Any]  # by name: each rule, each pattern, "speed" and "keep_even"
_NOT_HOUSE_RULES = {"time_limit_s", "joker", "floor_ms", "speed", "keep_even"}


def choose_preset(settings: Settings, preset: str) -> None:
    """Whatever was chosen by hand stays, even through a preset that happens to agree with it."""
    now = _choices_of(settings)
    by_hand = {*settings.kept, *_departures(settings)}
    if settings.keep_even and not settings.evens_up:
        by_hand.discard("keep_even")
    settings.preset, settings.kept = preset, [name for name in now if name in by_hand]
    _apply(settings, _choices_in(preset) | {name: now[name] for name in settings.kept})
    _drop_overruling(settings)


def choose_plain_preset(settings: Settings, preset: str) -> None:
    """Drop the house rules. Jokers and the floor stay, as they are part of no preset."""
    now = _choices_of(settings)
    settings.preset, settings.kept = preset, []
    _apply(settings, _choices_in(preset) | {name: now[name] for name in ("joker", "floor_ms")})
    _drop_overruling(settings)


def choose(settings: Settings, name: str, value: object) -> None:
    """Set a rule, a pattern, "speed" or "keep_even" by hand."""
    _apply(settings, _choices_of(settings) | {name: value})
    settings.kept = [other for other in settings.kept if other != name]  # it may be usual again
    if name == "keep_even":
        _drop_overruling(settings)


def has_house_rules(settings: Settings) -> bool:
    return bool(_departures(settings) - _NOT_HOUSE_RULES)


def is_plain(settings: Settings) -> bool:
    return {*settings.kept, *_departures(settings)} <= {"joker", "floor_ms"}


def _departures(settings: Settings) -> set[str]:
    usual = _choices_in(settings.preset)
    return {name for name, value in _choices_of(settings).items() if value != usual[name]}


def _choices_of(settings: Settings) -> Choices:
    return _choices(settings.rules, settings.speed, settings.keep_even)


def _choices_in(preset: str) -> Choices:
    is_family = preset == FAMILY
    return _choices(PRESETS[preset], Speed.SLOW if is_family else Speed.NORMAL, is_family)


def _choices(rules: Rules, speed: Speed, keep_even: bool) -> Choices:
    choices = asdict(rules) | {name: name in rules.in_force for name in PATTERNS}
    del choices["patterns"]
    return choices | {"speed": speed, "keep_even": keep_even}


def _apply(settings: Settings, choices: Choices) -> None:
    settings.speed, settings.keep_even = choices.pop("speed"), choices.pop("keep_even")
    patterns = tuple(name for name in PATTERNS if choices.pop(name))
    settings.rules = Rules(patterns, **choices)


def _drop_overruling(settings: Settings) -> None:
    for place in settings.places:
        place.level_is_newer = False
