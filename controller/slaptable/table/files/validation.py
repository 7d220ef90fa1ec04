"""Rewords msgspec's validation errors, which name Python's types, for someone editing a file."""

import re
import reprlib

from msgspec import Struct, ValidationError, inspect

_REPORT = re.compile(r"(?P<problem>.*?)(?: - at `\$\.?(?P<path>[\w.\[\]]*)`)?", re.DOTALL)
_KEY = re.compile(r"Object (?P<how>missing required|contains unknown) field `(?P<key>.*)`", re.S)
_HUGE = 2**53  # a bound this high only guards arithmetic, and is not worth mentioning


def in_plain_words(error: ValidationError, model: type[Struct]) -> str:
    report = _REPORT.fullmatch(str(error))
    assert report  # it matches any text
    problem, path = report["problem"], report["path"] or ""
    wanted = _type_at(path, inspect.type_info(model))
    subject = f"`{path}`" if path else "it"
    if error.__cause__:  # raised by the model's own check, in its own words
        return problem
    if not (found := _KEY.fullmatch(problem)):
        return f"{subject} must be {_describe(wanted)}"
    if found["how"] == "missing required":
        return f"{subject} has no `{found['key']}`"
    keys = ", ".join(_fields(wanted))
    return f"{subject} has an unknown key, {reprlib.repr(found['key'])}; its keys are {keys}"


def _type_at(path: str, kind: inspect.Type) -> inspect.Type:
    for step in re.findall(r"\w+", path):
        if isinstance(kind, inspect.UnionType):
            kind = kind.types[0]
        kind = kind.item_type if isinstance(kind, inspect.CollectionType) else _fields(kind)[step]
    return kind


def _fields(kind: inspect.Type) -> dict[str, inspect.Type]:
    fields = kind.fields if isinstance(kind, inspect.StructType) else ()
    return {field.encode_name: field.type for field in fields}


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType(types=types):
            return _describe([one for one in types if not isinstance(one, inspect.NoneType)][-1])
        case inspect.IntType():
            return "a whole number" + _bounds(kind.ge, kind.le)
        case inspect.FloatType():
            return "a number" + _bounds(kind.ge, kind.le)
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            return "text in quotes"
        case inspect.CollectionType(min_length=None):
            return "a list, in [ ]"
        case inspect.CollectionType(min_length=least, max_length=most):
            return f"a list of {least} " + (f"to {most}" if most else "or more")
        case inspect.StructType():
            return "keys and values, in { }"
    return "something else"


def _bounds(least: float | None, most: float | None) -> str:
    if least is None:
        return ""
    return f", {least} or more" if most is None or most >= _HUGE else f" from {least} to {most}"
