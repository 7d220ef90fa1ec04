"""Spells and parses the lines that `wire` describes, in buffers that are made once."""

from array import array
from binascii import crc32

import micropython
from micropython import const

from slaptable.pico.wire import FIELD_MAX, MAX_FIELDS

_HASH = const(0x23)
_STAR = const(0x2A)
_SPACE = const(0x20)
_CR = const(0x0D)
_LF = const(0x0A)
_ZERO = const(0x30)
_LETTER_A = const(0x61)

_DIGITS = b"0123456789abcdef"
# For a CRC of our own: most of `crc32`'s results are long integers, which are allocated.
_CRC_TABLE = array("I", [crc32(bytes([byte]), 0xFFFF_FFFF) ^ 0xFFFF_FFFF for byte in range(256)])


class Lines:
    def __init__(self, size: int) -> None:
        self.text = bytearray(size)
        self.fields = array("i", range(MAX_FIELDS))

    @micropython.viper
    def spell(self, at: int, kind: int, count: int) -> int:
        """Put a line of the first `count` fields into the text. Returns where it ends."""
        text = ptr8(self.text)
        fields = ptr32(self.fields)
        digits = ptr8(_DIGITS)
        field_max = int(FIELD_MAX)
        text[at] = _HASH
        text[at + 1] = kind
        end = at + 2
        for index in range(count):
            text[end] = _SPACE
            end += 1
            field = fields[index] & field_max
            shift = 28
            while shift > 0 and field >> shift == 0:
                shift -= 4
            while shift >= 0:
                text[end] = digits[field >> shift & 15]
                end += 1
                shift -= 4

        table = ptr32(_CRC_TABLE)
        crc = -1
        for index in range(at + 1, end):
            crc = table[(crc ^ text[index]) & 0xFF] ^ (crc >> 8 & 0xFF_FFFF)
        text[end] = _STAR
        for index in range(8):
            text[end + 8 - index] = digits[(crc ^ -1) >> 4 * index & 15]
        text[end + 9] = _CR
        text[end + 10] = _LF
        return end + 11

    @micropython.viper
    def parse(self, length: int) -> int:
        """Read the fields of the line that starts the text. Returns how many: 0 if unsound.

        The text must have room for another line after it.
        """
        text = ptr8(self.text)
        fields = ptr32(self.fields)
        most = int(MAX_FIELDS)
        count = 0
        for index in range(2, length - 11):
            byte = text[index]
            if byte == _SPACE and count < most:
                fields[count] = 0
                count += 1
            elif count:
                digit = byte - _ZERO if byte < _LETTER_A else byte - _LETTER_A + 10
                fields[count - 1] = (fields[count - 1] & 0x3FF_FFFF) << 4 | digit & 15

        # Spelling it again checks the CRC, the range of each field and its digits, all at once.
        if int(self.spell(length, text[1], count)) != 2 * length:
            return 0
        for index in range(length):
            if text[index] != text[length + index]:
                return 0
        return count
