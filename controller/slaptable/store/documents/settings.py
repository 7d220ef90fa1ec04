"""`settings.json`, which a person may have edited, or an earlier release written."""

from typing import Annotated, Any, NamedTuple

import msgspec

from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.session.people import MAX_NAME_LENGTH, NAMELESS, Person
from slaptable.session.settings import ON_LADDER, PlaceSettings, Settings
from slaptable.store.documents.document_file import DocumentKind
from slaptable.store.documents.entries import as_meant, printable_key, valid_entries
from slaptable.table.deal import EMPTY, HUMAN
from slaptable.table.names import name_key
from slaptable.table.players.ladder import nearest_level
from slaptable.wiring.places import MIN_SEATS, PLACES

_USUAL_CUSTOM_MS = 500


class _OldPlace(msgspec.Struct):
    """What version 1 kept at a place: a Custom computer's time, and what is now a person's."""

    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)] = ""
    reactions_us: list[int] = []
    custom_ms: Annotated[int, msgspec.Meta(ge=200, le=2000)] = _USUAL_CUSTOM_MS


class FoundSettings(NamedTuple):
    settings: Settings
    people: dict[int, Person]  # by place, from version 1. They are yet to move to the people's file


def _repair(document: dict[str, Any], bad: list[str]) -> FoundSettings:
    repaired, old = dict(document), dict[int, _OldPlace]()
    if isinstance(rules := document.get("rules"), dict):
        repaired["rules"] = _rules(rules, bad)
    if isinstance(places := document.get("places"), list):
        repaired["places"] = _places(places, old, bad)
    settings = msgspec.convert(valid_entries(Settings, repaired, bad), Settings, strict=False)
    settings.version = SETTINGS.version
    people = {n: _person(n, settings.places[n], was) for n, was in old.items()}
    return FoundSettings(settings, {n: person for n, person in people.items() if person})


SETTINGS = DocumentKind("settings.json", "settings", Settings().version, _repair)


def _person(place: int, chosen: PlaceSettings, was: _OldPlace) -> Person | None:
    """The key is the one that their records are under, and the same however often this is run."""
    chosen.handicap_ms = chosen.handicap_ms or None
    key = name_key(was.name)
    person = Person(f"#place{place}" if key in ("", *NAMELESS) else key, was.name)
    if chosen.sitter == HUMAN:
        person.reactions_us, person.handicap_ms = was.reactions_us, chosen.handicap_ms
        chosen.handicap_ms = None
    return person if was.name or (chosen.sitter == HUMAN and not chosen.person) else None


def _rules(given: dict[str, Any], bad: list[str]) -> dict[str, Any]:
    if isinstance(names := as_meant("patterns", given.get("patterns")), list):
        known = [name for name in names if isinstance(name, str) and name in PATTERNS]
        bad += [f"pattern {printable_key(name)}" for name in names if name not in known]
        given = given | {"patterns": known}
    return valid_entries(Rules, given, bad, "rules.")


def _places(given: list[Any], old: dict[int, _OldPlace], bad: list[str]) -> list[dict[str, Any]]:
    if len(given) != len(PLACES):
        bad.append("the number of places")
    places: list[dict[str, Any]] = []
    for place, entry in zip(PLACES, given + [{}] * len(PLACES), strict=False):
        if isinstance(entry, dict):
            owner = f"{place.name}'s "
            moved = {key: entry[key] for key in _OldPlace.__struct_fields__ if key in entry}
            valid = valid_entries(_OldPlace, moved, bad, owner)
            was = msgspec.convert(valid, _OldPlace, strict=False)
            if moved:
                old[len(places)] = was
            rest = {key: value for key, value in entry.items() if key not in moved}
            if is_custom := as_meant("sitter", entry.get("sitter")) == "custom":
                rest["sitter"] = ON_LADDER
            if is_custom or was.custom_ms != _USUAL_CUSTOM_MS:
                rest["level"] = nearest_level(was.custom_ms)
            places.append(valid_entries(PlaceSettings, rest, bad, owner))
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
