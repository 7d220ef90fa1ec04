"""What the command line, or the service, asks of the table."""

from typing import NamedTuple

from slaptable.table.deal import Seat
from slaptable.table.gamefile import GameFile


class Wishes(NamedTuple):
    seats: tuple[Seat, ...] | None = None
    preset: str | None = None
    seed: int | None = None
    find_buttons: bool = False
    watch: GameFile | None = None
    switched_on: bool = True  # false when the service has only restarted
    notices: tuple[str, ...] = ()
