"""A second copy of a file, gzipped beside it. Gzip's checksum says whether it is still sound."""

import zlib
from pathlib import Path

from slaptable.store.atomic import write_atomically

_GZIP = 16 + zlib.MAX_WBITS


class Spare:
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
