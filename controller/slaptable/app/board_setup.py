"""Which board to open, and how it is wired."""

from pathlib import Path

from slaptable.boards.open import BoardSetup, choose_board
from slaptable.errors import SlaptableError
from slaptable.store.config import config_path, load_config
from slaptable.wiring.board_table import boards_implied


def board_setup(
    board: str | None, config: Path | None, port: str | None, pin_factory: str | None
) -> BoardSetup:
    """Command-line options override the configuration file, which overrides the defaults."""
    for kind in reversed(boards_implied(port=port, pin_factory=pin_factory)):
        board = board or choose_board(None, port, pin_factory).name
        if board != kind.name:
            flag = f"--{kind.option}".replace("_", "-")
            raise SlaptableError(
                f"{flag} is for --board {kind.name}, not {board}. Leave one of them out."
            )
    saved = load_config(config, board)
    choice = choose_board(
        board or saved.board, port or saved.port, pin_factory or saved.pin_factory
    )
    wiring = saved.wiring or choice.kind.usual_wiring
    choice.kind.check_wiring(wiring)  # the file may not have said which board to check for
    return BoardSetup(choice, wiring, saved.wiring is not None, config or config_path())
