"""Writes and reads the lines that `slaptable.pico.wire` describes."""

from binascii import crc32

from slaptable.pico import wire


def encode(kind: str, *fields: int) -> bytes:
    body = " ".join([kind] + [f"{field & wire.FIELD_MAX:x}" for field in fields]).encode()
    return b"#" + body + f"*{crc32(body):08x}\r\n".encode()


def decode(line: bytes) -> tuple[str, list[int]] | None:
    """Parse a line given without its newline, or None if invalid. Text before `#` is skipped."""
    line = line[line.rfind(b"#") :]
    try:
        kind, *words = line[1 : line.rfind(b"*")].decode().split(" ")
        fields = [int(word, 16) for word in words]
    except ValueError:
        return None
    # Writing it again checks the CRC, the range of each field and its spelling, all at once.
    if len(fields) in wire.FIELD_COUNTS.get(kind, ()) and encode(kind, *fields) == line + b"\n":
        return kind, fields
    return None


class LineReader:
    """Finds the valid lines in a stream, however it is cut up and whatever else is in it."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> list[tuple[str, list[int]]]:
        lines = (self._partial + data).split(b"\n")
        self._partial = lines.pop()[-wire.MAX_LINE :]
        messages = [decode(line[-wire.MAX_LINE :]) for line in lines]
        return [message for message in messages if message]
