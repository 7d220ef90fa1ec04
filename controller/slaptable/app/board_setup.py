"""Which board to open, and how it is wired."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from slaptable.errors import SlaptableError

if TYPE_CHECKING:
    from slaptable.boards.open import BoardChoice
    from slaptable.wiring.model import Wiring


class BoardSetup(NamedTuple):
    choice: "BoardChoice"
    wiring: "Wiring"
    wiring_is_saved: bool  # false if it is only the board's default
    config_path: Path  # where a new wiring is to be saved


def board_setup(
    board: str | None, config: Path | None, port: str | None, pin_factory: str | None
) -> BoardSetup:
    """The command line over the configuration file over the defaults."""
    from slaptable.boards.open import choose_board
    from slaptable.store.config import config_path, load_config
    from slaptable.wiring.check import check_wiring

    if board is None and (port or pin_factory):
        board = choose_board(None, port, pin_factory).name
    if port and board != "pico":
        raise SlaptableError(f"--port is for --board pico, not {board}. Leave one of them out.")
    if pin_factory and board != "gpiozero":
        raise SlaptableError(
            f"--pin-factory is for --board gpiozero, not {board}. Leave one of them out."
        )
    saved = load_config(config, board)
    choice = choose_board(
        board or saved.board, port or saved.port, pin_factory or saved.pin_factory
    )
    wiring = saved.wiring or choice.default_wiring
    check_wiring(wiring, choice.name)  # a file that names no board was checked against any
    return BoardSetup(
        choice,
        wiring,
        wiring_is_saved=saved.wiring is not None,
        config_path=config or config_path(),
    )
