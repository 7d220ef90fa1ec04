"""What the table is started with, and whether to run the button finder first."""

from enum import Enum, auto
from typing import NamedTuple

from slaptable.session.settings import Settings
from slaptable.table.deal import Seat
from slaptable.table.files.game_file import GameFile

UNTOUCHED_STARTS = 3  # after this many power-ons in a row with no press, run the button finder


class StartOptions(NamedTuple):
    seats: tuple[Seat, ...] | None = None
    preset: str | None = None
    seed: int | None = None
    find_buttons: bool = False
    phones: bool = False
    watch: GameFile | None = None
    switched_on: bool = True  # false when the service has only restarted
    notices: tuple[str, ...] = ()


class FindReason(Enum):
    FIRST_START = auto()  # no wiring is saved, so the finder never times out
    ASKED = auto()
    UNTOUCHED = auto()  # perhaps no button works; perhaps nobody tried one


def reason_to_find(
    settings: Settings, options: StartOptions, wiring_is_saved: bool
) -> FindReason | None:
    """Why to run the button finder, if at all. Also counts this start in `untouched_starts`."""
    if wiring_is_saved and not (options.switched_on or options.find_buttons):
        return None
    starts = settings.untouched_starts + 1
    settings.untouched_starts = starts % UNTOUCHED_STARTS if wiring_is_saved else 0
    if not wiring_is_saved:
        return FindReason.FIRST_START
    if options.find_buttons:
        return FindReason.ASKED
    return FindReason.UNTOUCHED if starts >= UNTOUCHED_STARTS else None
