"""Choosing a board from the table in `wiring.board_table`, and opening it."""

from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from slaptable.boards import chip
from slaptable.boards.source import BoardProbe, BoardSource, pins_of
from slaptable.errors import SlaptableError
from slaptable.wiring.board_table import (
    BOARDS,
    GPIOD,
    MOCK,
    BoardKind,
    board_name,
    boards_implied,
    pin_factory_name,
)
from slaptable.wiring.button_finder import Probe
from slaptable.wiring.driver import Board, Pins
from slaptable.wiring.input_sources import Source
from slaptable.wiring.model import Wiring


class BoardChoice(NamedTuple):
    name: str
    port: str | None = None
    pin_factory: str | None = None

    @property
    def kind(self) -> BoardKind:
        return BOARDS[self.name]


class BoardSetup(NamedTuple):
    choice: BoardChoice
    wiring: Wiring
    wiring_is_saved: bool  # false if it is only the board's usual wiring
    config_path: Path  # where a new wiring is to be saved


def choose_board(
    name: str | None = None, port: str | None = None, pin_factory: str | None = None
) -> BoardChoice:
    """The board named, or implied by a port or a factory; else gpiod on a Pi and mock elsewhere."""
    implied = boards_implied(port=port, pin_factory=pin_factory)
    if name is not None:
        kind = BOARDS[board_name(name)]
    elif len(implied) > 1:
        raise SlaptableError("A port is for a Pico and a pin factory for gpiozero: give only one.")
    else:
        kind = implied[0] if implied else GPIOD if chip.pi_model() else MOCK
    options = {"port": port, "pin_factory": pin_factory_name(pin_factory or "lgpio")}
    return BoardChoice(kind.name, **{key: v for key, v in options.items() if key == kind.option})


def open_board(choice: BoardChoice, pins: Pins) -> Board:
    """A board that cannot be opened is an error. Nothing ever falls back to mock pins."""
    kind = choice.kind
    if kind.on_header:
        chip.find_chip()  # first, so that a non-Pi gets a clear error, not an ImportError
    board: Board = resolve_name(kind.driver)(pins, kind.option and getattr(choice, kind.option))
    return board


def open_source(choice: BoardChoice, wiring: Wiring) -> Source:
    choice.kind.check_wiring(wiring)
    return BoardSource(open_board(choice, pins_of(wiring)), wiring)


def open_probe(choice: BoardChoice) -> Probe:
    pins = choice.kind.probe_pins
    taken = chip.holders(chip.find_chip(), pins) if choice.kind.on_header else {}
    for pin, holder in taken.items():
        if chip.is_slaptable(holder):
            raise SlaptableError(chip.busy_message(pin, holder))
    return BoardProbe(open_board(choice, Pins(tuple(pin for pin in pins if pin not in taken))))
