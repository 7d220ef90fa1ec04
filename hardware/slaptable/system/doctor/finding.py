"""What one check found."""

from enum import StrEnum
from typing import NamedTuple


class Grade(StrEnum):
    OK = "ok"
    WARN = "warn"  # the table plays, but not at its best
    FAIL = "FAIL"
    NOT_APPLICABLE = "n/a"


class Finding(NamedTuple):
    grade: Grade
    detail: str
    fix: str = ""


REINSTALL = "Run ./install.sh in the clone, then reboot."
