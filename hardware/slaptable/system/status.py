"""What the table found when it opened the screen and the sound, kept for the doctor."""

import os
from contextlib import suppress

import msgspec
from msgspec import Struct, field

from slaptable.store import paths

FILE_NAME = "status.json"
SEE_THE_LOG = "See `journalctl -u slaptable -b`."


class Opened(Struct):
    description: str
    driver: str  # SDL's

    def __str__(self) -> str:
        return f"{self.description}, through {self.driver}"


class ServiceStatus(Struct):
    screen: Opened | None = None  # only once a pixel has been read back from it
    sound: Opened | None = None
    trouble: str = ""  # why the table is not open: the cause, then the fix on a second line
    pid: int = field(default_factory=os.getpid)


def publish(status: ServiceStatus) -> None:
    """Does nothing outside the service. The file is in RAM, so this never waits for a disk."""
    if paths.is_the_service():
        with suppress(OSError):
            draft = paths.SERVICE_RUNTIME / f"{FILE_NAME}.draft"
            draft.write_bytes(msgspec.json.encode(status))
            draft.replace(paths.SERVICE_RUNTIME / FILE_NAME)


def published() -> ServiceStatus | None:
    """The last status published. It survives a crash or restart, but not `systemctl stop`."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(
            (paths.SERVICE_RUNTIME / FILE_NAME).read_bytes(), type=ServiceStatus
        )
    return None
