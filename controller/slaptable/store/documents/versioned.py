"""Reading the store's JSON files, each of which says its version."""

from pathlib import Path
from typing import Any

import msgspec

from slaptable.table.files.game_file import NewerFormatError
from slaptable.wiring.text_file import read_capped

MAX_BYTES = 16 * 2**20


def read_document(path: Path, version: int) -> dict[str, Any]:
    """Empty if there is no file. Raises OSError, NewerFormatError, or ValueError if damaged."""
    try:
        data = read_capped(path, MAX_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    if len(data) > MAX_BYTES:
        raise ValueError(f"it is over {MAX_BYTES >> 20} MiB")
    return parse_document(data, version, path)


def parse_document(data: bytes, version: int, source: Path) -> dict[str, Any]:
    """The keys come in lower case."""
    try:
        text = data.decode("utf-8-sig")
        document: dict[str, Any] = _with_lower_case_keys(msgspec.json.decode(text, type=dict))
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error
    if _is_later(document.get("version"), version):
        raise NewerFormatError(f"{source} is from a newer slaptable.\nUpdate slaptable.")
    return document


def _is_later(given: object, version: int) -> bool:
    try:
        return msgspec.convert(given, int, strict=False) > version
    except msgspec.ValidationError:
        return False


def _with_lower_case_keys(value: Any) -> Any:
    match value:
        case dict():
            return {key.lower(): _with_lower_case_keys(item) for key, item in value.items()}
        case list():
            return [_with_lower_case_keys(item) for item in value]
    return value
