"""The options that choose a board, shared by every command that opens one."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from slaptable.wiring.names import BOARDS, PIN_FACTORIES

Command = TypeVar("Command", bound=Callable[..., object])

_OPTIONS = (
    click.option(
        "--board",
        type=click.Choice(BOARDS, case_sensitive=False),
        help="Where the buttons are. Default: gpiod on a Raspberry Pi, mock elsewhere.",
    ),
    click.option(
        "--config",
        type=click.Path(dir_okay=False, path_type=Path),
        help="A TOML file with the board and its wiring, in place of the saved one.",
    ),
    click.option("--port", help="The Pico's serial port. Default: look for it."),
    click.option(
        "--pin-factory",
        metavar=f"[{'|'.join(PIN_FACTORIES)}]",
        help="gpiozero's pin factory. Default: lgpio.",
    ),
)


def board_options(command: Command) -> Command:
    """Adds the arguments `board`, `config`, `port` and `pin_factory`, for `board_setup`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
