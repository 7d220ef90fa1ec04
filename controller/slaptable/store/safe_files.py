"""Files that survive a power cut: changes are all or nothing, and a file may have a spare."""

import errno
import itertools
import os
import shutil
import sys
import zlib
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file, and return once that is on the disk. Raises OSError."""
    if path.exists() and not path.is_file():  # such as a masked unit, which links to /dev/null
        raise OSError(errno.EINVAL, "It is not an ordinary file", str(path))
    path = Path(os.path.realpath(path))  # a link stays a link
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.draft")  # a fixed name, so leftovers never pile up
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            with suppress(OSError):
                shutil.copymode(path, draft)
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def make_folder(folder: Path) -> None:
    if not folder.exists():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """A new name is not on the disk until its folder is. Windows has no such call."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def aside_name(path: Path) -> Path:
    """A name for a damaged file that no other file has."""
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (path.with_name(f"{path.name}.damaged{ending}") for ending in endings)
    return next(name for name in names if not name.exists())


def set_aside(path: Path) -> Path:
    aside = path.rename(aside_name(path))
    sync_folder(path.parent)
    return aside


_GZIP = 16 + zlib.MAX_WBITS


class Spare:
    """A second copy of a file, gzipped beside it. Gzip's checksum says whether it is intact."""

    def __init__(self, original: Path) -> None:
        self.path = original.with_name(f"{original.name}.gz")

    def read(self) -> bytes:
        """Empty if there is no spare, or it is damaged or cannot be read."""
        try:
            return zlib.decompress(self.path.read_bytes(), _GZIP)
        except (OSError, zlib.error):
            return b""

    def write(self, data: bytes) -> None:
        write_atomically(self.path, zlib.compress(data, zlib.Z_BEST_SPEED, _GZIP))
