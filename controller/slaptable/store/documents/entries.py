"""Checks a JSON file's entries one at a time, so that only the invalid ones are dropped."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from slaptable.table.names import name_key, tidy_name

_CHOICES = ("sitter", "preset", "patterns", "speed", "layout", "picture", "rota")  # in any case


def valid_entries(
    kind: type[msgspec.Struct],
    given: dict[str, Any],
    bad: list[str],
    owner: str = "",
    required: Mapping[str, Any] = {},
) -> dict[str, Any]:
    """The entries that `kind` would accept, each on its own. The others are added to `bad`."""
    valid: dict[str, Any] = {}
    for key, typed in given.items():
        entry = {key: as_meant(key, typed)}
        if key in kind.__struct_fields__ and _fits({**required, **entry}, kind):
            valid |= entry
        else:
            bad.append(owner + printable_key(key))
    return valid


def _fits(entry: dict[str, Any], kind: type[msgspec.Struct]) -> bool:
    try:
        msgspec.convert(entry, kind, strict=False)
    except msgspec.ValidationError:
        return False
    return True


def as_meant(key: str, typed: object) -> object:
    match typed:
        case list() if key == "patterns":
            return [name.strip().lower() if isinstance(name, str) else name for name in typed]
        case str() if key in _CHOICES:
            return typed.strip().lower()
        case str() if key in ("key", "person"):
            return name_key(typed)
        case str() if key == "name":
            return tidy_name(typed)
        case float() if typed.is_integer():
            return int(typed)
    return typed


def printable_key(typed: object) -> str:
    return re.sub(r"[^\w -]", "?", typed[:24]) if isinstance(typed, str) else "?"
