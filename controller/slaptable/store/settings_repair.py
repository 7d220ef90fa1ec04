"""Settings from a file that a person may have edited: only the invalid ones are dropped."""

import re
from typing import Any, NamedTuple

import msgspec

from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.session.people import tidy_name
from slaptable.session.settings import PlaceSettings, Settings
from slaptable.table.deal import EMPTY
from slaptable.wiring.places import MIN_SEATS, PLACES

_CHOICES = ("sitter", "preset", "patterns", "speed", "layout")  # in any letter case


class RepairedSettings(NamedTuple):
    settings: Settings
    bad: list[str]  # the names of those that were ignored


def repair_settings(document: dict[str, Any]) -> RepairedSettings:
    bad: list[str] = []
    repaired = dict(document)
    if isinstance(rules := document.get("rules"), dict):
        repaired["rules"] = _rules(rules, bad)
    if isinstance(places := document.get("places"), list):
        repaired["places"] = _places(places, bad)
    return RepairedSettings(
        msgspec.convert(_valid_entries(Settings, repaired, bad), Settings, strict=False), bad
    )


def _rules(given: dict[str, Any], bad: list[str]) -> dict[str, Any]:
    if isinstance(names := _as_meant("patterns", given.get("patterns")), list):
        known = [name for name in names if isinstance(name, str) and name in PATTERNS]
        bad += [f"pattern {_shown(name)}" for name in names if name not in known]
        given = given | {"patterns": known}
    return _valid_entries(Rules, given, bad, "rules.")


def _places(given: list[Any], bad: list[str]) -> list[dict[str, Any]]:
    if len(given) != len(PLACES):
        bad.append("the number of places")
    places = []
    for place, entry in zip(PLACES, given + [{}] * len(PLACES), strict=False):
        if isinstance(entry, dict):
            places.append(_valid_entries(PlaceSettings, entry, bad, f"{place.name}'s "))
        else:
            places.append({})
            bad.append(f"{place.name}'s place")
    for place, entry, usual in zip(PLACES, places, Settings().places, strict=True):
        too_few = sum(other.get("sitter", EMPTY) != EMPTY for other in places) < MIN_SEATS
        if too_few and entry.get("sitter", EMPTY) == EMPTY and usual.sitter != EMPTY:
            entry["sitter"] = usual.sitter
            if (name := f"{place.name}'s sitter") not in bad:
                bad.append(name)
    return places


def _valid_entries(
    kind: type[msgspec.Struct], given: dict[str, Any], bad: list[str], owner: str = ""
) -> dict[str, Any]:
    """The entries that `kind` would accept, each on its own. The others are added to `bad`."""
    valid: dict[str, Any] = {}
    for key, typed in given.items():
        entry = {key: _as_meant(key, typed)}
        if key in kind.__struct_fields__ and _fits(entry, kind):
            valid |= entry
        else:
            bad.append(owner + _shown(key))
    return valid


def _fits(entry: dict[str, Any], kind: type[msgspec.Struct]) -> bool:
    try:
        msgspec.convert(entry, kind, strict=False)
    except msgspec.ValidationError:
        return False
    return True


def _as_meant(key: str, typed: object) -> object:
    match typed:
        case list() if key == "patterns":
            return [name.strip().lower() if isinstance(name, str) else name for name in typed]
        case str() if key in _CHOICES:
            return typed.strip().lower()
        case str() if key == "name":
            return tidy_name(typed)
        case float() if typed.is_integer():
            return int(typed)
    return typed


def _shown(typed: object) -> str:
    return re.sub(r"[^\w -]", "?", typed[:24]) if isinstance(typed, str) else "?"
