"""Reads a game file back: checks its lines, and repairs what a power cut left."""

import codecs
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from slaptable.errors import SlaptableError
from slaptable.store.safe_files import aside_name, write_atomically
from slaptable.table.files.game_file import MAX_BYTES, GameFile, parse_game
from slaptable.wiring.text_file import read_capped

_CHECKED = re.compile(rb'(.*), "crc": "([0-9a-f]{8})"}(.*)')


class Recovered(NamedTuple):
    path: Path
    game: GameFile
    data: bytes  # whole lines only
    saved: int  # how much of that the file is known to hold
    aside: Path | None  # a copy of the file, if data after a run of zero bytes was dropped


def read_saved(path: Path) -> GameFile:
    """Raises OSError, or SlaptableError if it is damaged."""
    return _parse(read_capped(path, MAX_BYTES), path)


def recover(path: Path) -> Recovered:
    """Read a game and repair what a power cut left. Raises as `read_saved` does."""
    found = read_capped(path, MAX_BYTES)
    data, _, beyond = found.partition(b"\0")  # blocks that were never written read as zeros
    game = _parse(data, path)
    if game.torn_line is not None:
        data = b"".join(data.splitlines(keepends=True)[: game.torn_line - 1])
    if not data.endswith(b"\n"):
        data += b"\n"
    aside = None
    if beyond.strip(b"\0"):
        aside = aside_name(path)
        write_atomically(aside, found)
    saved = len(data)
    if data != found:
        try:
            write_atomically(path, data)
        except OSError:
            saved = 0
    return Recovered(path, game._replace(torn_line=None), data, saved, aside)


def with_checksum(line: bytes) -> bytes:
    """Add a CRC, since a corrupted digit would still parse. Other readers ignore the extra key."""
    body = line.removesuffix(b"}\n")
    return b'%s, "crc": "%08x"}\n' % (body, zlib.crc32(body))


def _parse(data: bytes, path: Path) -> GameFile:
    game = parse_game(data, str(path))
    _verify(data, str(path))
    return game


def _verify(data: bytes, source: str) -> None:
    """Raises SlaptableError for a line that has changed. One with no checksum is taken on trust."""
    for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        if checked := _CHECKED.match(line.strip()):
            body, crc, beyond = checked.groups()
            if beyond or zlib.crc32(body) != int(crc, 16):
                raise SlaptableError(f"{source}, line {number}: it has changed since it was saved")
