"""The lines that pass between the Pico and its host. Both ends import this module.

A line is `#KIND TAG FIELD...*CRC`, all numbers in hex. It opens with `#` so that a Pico which is
sitting at its Python prompt takes it for a comment.
"""

VERSION = 2

# From the host. HELLO and IDENTITY keep their shape in every version.
HELLO = "H"  # tag
START = "S"  # tag, boot id, first stamped pin, input mask, lamp mask, 1 for pull-ups
POLL = "P"  # tag, the host's time, mask of lit lamps
RESEND = "R"  # tag, first sequence number wanted

# From the Pico.
IDENTITY = "I"  # tag, version, boot id, chip, ms since the boot
CHANGES = "C"  # tag, first sequence number, horizon, then a stamp and a level mask for each change
TIME = "T"  # tag, the host's time as polled, the Pico's when it heard the poll, and now
GONE = "G"  # tag, oldest sequence number still kept

FIELD_MAX = 0x3FFF_FFFF  # times and sequence numbers wrap here, as `ticks_us` does
MAX_LINE = 256
CHANGES_PER_LINE = 12
MAX_FIELDS = 3 + 2 * CHANGES_PER_LINE
BEAT_US = 2_000  # how often CHANGES is sent with none, for the sake of its horizon

PINS = 0x1C7F_FFFF  # GP0 to 22 and GP26 to 28
STAMPED_PINS = 8
AFTER_LOSS = 1 << 29  # in a level mask: changes before this one were missed

FIELD_COUNTS = {
    HELLO: (1,),
    START: (6,),
    POLL: (3,),
    RESEND: (2,),
    IDENTITY: range(4, MAX_LINE),
    CHANGES: range(3, MAX_FIELDS + 1, 2),
    TIME: (4,),
    GONE: (2,),
}


def since(later: int, earlier: int) -> int:
    """The signed distance between two fields that wrap."""
    ahead = (later - earlier) & FIELD_MAX
    return ahead if ahead <= FIELD_MAX >> 1 else ahead - FIELD_MAX - 1


def pins_of(mask: int) -> list[int]:
    return [pin for pin in range(29) if mask >> pin & 1]
