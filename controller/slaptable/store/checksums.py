"""A checksum on each line of a game file, since a wrong digit in a stamp is still a stamp.

It is a key like any other, so whatever reads game files passes over it.
"""

import codecs
import re
import zlib

from slaptable.errors import SlaptableError

_CHECKED = re.compile(rb'(.*), "crc": "([0-9a-f]{8})"}(.*)')


def with_checksum(line: bytes) -> bytes:
    body = line.removesuffix(b"}\n")
    return b'%s, "crc": "%08x"}\n' % (body, zlib.crc32(body))


def verify(data: bytes, source: str) -> None:
    """Raises SlaptableError for a line that has changed. One with no checksum is taken on trust."""
    for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        if checked := _CHECKED.match(line.strip()):
            body, crc, beyond = checked.groups()
            if beyond or zlib.crc32(body) != int(crc, 16):
                raise SlaptableError(f"{source}, line {number}: it has changed since it was saved")
