"""What the service remembers from one start to the next. All of it is safe to lose."""

from contextlib import suppress
from pathlib import Path

from slaptable.errors import SlaptableError
from slaptable.store import paths
from slaptable.store.config import config_path, load_config
from slaptable.store.safe_files import write_atomically

FOLDER = Path("/var/cache/slaptable")  # made by `slaptable install`
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


def first_start_since_boot() -> bool:
    """False for a restart, whether after a failure, an update or `systemctl restart`."""
    return _keep(BOOT_ID, "boot_id")


def keep_good_config() -> None:
    """Call when the configuration has just been read, or saved, without a mistake."""
    _keep(config_path(), "config.toml")


def good_config() -> Path | None:
    with suppress(SlaptableError):
        load_config(copy := FOLDER / "config.toml")
        return copy
    return None


def _keep(original: Path, name: str) -> bool:
    """Cache a file, if this is the service. False only if the same contents were cached already."""
    copy = FOLDER / name
    with suppress(OSError):
        if paths.is_the_service():
            data = original.read_bytes()
            if copy.exists() and copy.read_bytes() == data:
                return False
            write_atomically(copy, data)
    return True
