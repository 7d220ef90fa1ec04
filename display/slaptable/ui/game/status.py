"""What the table shows besides the game itself: the clock, keys, lamps and notices."""

from collections.abc import Mapping, Set
from enum import Enum

from msgspec import Struct

from slaptable.session.stopping import Stop
from slaptable.table.deal import Seat
from slaptable.wiring.model import Control


class HoldHint(Enum):
    """How to pause where there is no flip button to hold."""

    BETWEEN_PILES = "To pause, hold slap\nbetween piles"
    NOW = "Hold slap now\nto pause"
    HELD = "Keep holding\nto pause"


class TableStatus(Struct, frozen=True):
    seats: tuple[Seat, ...]  # as they are played now: a seat can pass to a computer
    game_us: int = 0
    keys: Mapping[Control, str] = {}  # by place; a control with no entry shows no key
    lamps: frozenset[Control] | None = None  # those lit, or None to draw no lamps
    slap_only: Set[int] = frozenset()  # places with no flip button
    notice: str = ""
    silent: bool = False
    caption: str = ""  # instructions for someone watching a demo or replay
    coach: str = ""  # what a lesson says to its one person
    count_in: int | None = None
    stop: Stop = Stop.NONE
    flip_waits: bool = False  # a flip pressed during the rest is queued until the rest ends
    hold_hint: HoldHint | None = None

    @property
    def takes_flips(self) -> bool:
        return self.count_in is None and self.stop is not Stop.ASKED
