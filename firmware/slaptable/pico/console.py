"""Lines to and from the USB serial port, without ever waiting on it."""

import select
import sys

import micropython
from micropython import const

from slaptable.pico.chip import now_us
from slaptable.pico.lines import Lines
from slaptable.pico.wire import FIELD_COUNTS, MAX_LINE

# The port says that it can be written if one byte is free, and then blocks for the rest. But it
# is emptied in whole USB packets, so if it is filled in whole packets, room for a byte is enough.
_PACKET_BITS = const(6)
_PACKET = const(1 << _PACKET_BITS)
_BYTES_PER_READ = const(16)  # each takes two calls, and a slap may be waiting

_HASH = const(0x23)
_SPACE = const(0x20)
_LF = const(0x0A)
_KINDS = {ord(kind): kind for kind in FIELD_COUNTS}


class Inbox:
    def __init__(self) -> None:
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)
        self._port = sys.stdin.buffer
        self._byte = bytearray(1)
        self._lines = Lines(2 * MAX_LINE)
        self._length = 0
        self.fields = self._lines.fields
        self.heard_at = 0  # when the line began to be read

    def take(self) -> "str | None":
        """The kind of the next line, if it has all come and is sound."""
        if _is_ready(self._poll) and (length := self._read()):
            count = self._lines.parse(length)
            kind = _KINDS.get(self._lines.text[1])
            if kind and count in FIELD_COUNTS[kind]:
                return kind
        return None

    @micropython.viper
    def _read(self) -> int:
        """The line's length, once it has ended. Asking for more than a byte could block."""
        poll = self._poll
        port = self._port
        buffer = self._byte
        byte = ptr8(buffer)
        text = ptr8(self._lines.text)
        length = int(self._length)
        longest = int(MAX_LINE)
        for _ in range(_BYTES_PER_READ):
            port.readinto(buffer)
            if byte[0] == _HASH:
                length = 0
                self.heard_at = now_us()
            if length < longest:
                text[length] = byte[0]
                length += 1
            if byte[0] == _LF:
                self._length = 0
                return length
            if not _is_ready(poll):
                break
        self._length = length
        return 0


class Outbox:
    def __init__(self) -> None:
        self._poll = select.poll()
        self._poll.register(sys.stdout, select.POLLOUT)
        self._port = sys.stdout.buffer
        self._lines = Lines(MAX_LINE)
        text = memoryview(self._lines.text)
        self._packets = [text[at : at + _PACKET] for at in range(0, MAX_LINE, _PACKET)]
        self._sent = 0
        self.waiting = 0  # packets of the last line
        self.fields = self._lines.fields

    @micropython.viper
    def send(self, kind: object, count: int) -> bool:
        """Send a line of the first `count` fields, unless the last is still waiting."""
        if self.waiting:
            return False
        text = ptr8(self._lines.text)
        end = int(self._lines.spell(0, ord(kind), count))  # type: ignore[arg-type]
        while end & (_PACKET - 1):
            text[end] = _SPACE
            end += 1
        self._sent = 0
        self.waiting = end >> _PACKET_BITS
        self.flush()
        return True

    def flush(self) -> None:
        """Write as much as the port will take."""
        while self.waiting and _is_ready(self._poll):
            self._port.write(self._packets[self._sent])
            self._sent += 1
            self.waiting -= 1


@micropython.viper
def _is_ready(poll: object) -> bool:
    for _ in poll.ipoll(0):  # type: ignore[attr-defined]
        return True
    return False
