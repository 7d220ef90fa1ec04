"""The `slaptable` command."""

import gc
import importlib
import io
import logging
import os
import sys
from typing import Any

import click
from click.core import ParameterSource

from slaptable.app.commands.arguments import board_options, rules_option, seats_option
from slaptable.errors import SlaptableError

COMMANDS = (
    *("buttons", "doctor", "flash", "games", "install"),
    *("kit", "records", "replay", "simulate"),
)


class _Commands(click.Group):
    """Loads only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"slaptable.app.commands.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_Commands, invoke_without_command=True)
@board_options
@seats_option(people=True)
@rules_option(default=None)
@click.option("--seed", type=int, help="Makes the deals and the computers repeatable.")
@click.option("--find-buttons", is_flag=True, help="Ask for each button, and save the wiring.")
@click.option("--phones", is_flag=True, help="Let phones join, and print their address.")
@click.version_option(package_name="slaptable")
@click.pass_context
def slaptable(ctx: click.Context, /, **given: Any) -> None:
    """Egyptian Rat Screw as a physical table.

    With no command, this opens the table. With --seats, it deals at once.
    """
    if ctx.invoked_subcommand is None:
        gc.disable()  # until the first screen is up: loading makes little garbage
        from slaptable.app.board_setup import board_setup
        from slaptable.session.start_options import StartOptions

        names = ("seats", "preset", "seed", "find_buttons", "phones")
        options = {name: given.pop(name) for name in names}
        setup = board_setup(**given)
        from slaptable.app.launch import play  # only now, so that a mistake is reported at once

        play(setup, StartOptions(**options))
        return
    for option in ctx.command.params:
        if ctx.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{option.opts[0]} must come after `{ctx.invoked_subcommand}`.")


def main(args: list[str] | None = None) -> int:
    """Run a command. Errors that the user can fix go to stderr, with no traceback."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    logging.basicConfig(format="slaptable: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot encode every character
    try:
        return int(slaptable.main(args, "slaptable", standalone_mode=False) or 0)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except SlaptableError as error:
        return _fail(str(error), 1)
    except OSError as error:  # such as a full disk under the output
        return _fail(f"{error.filename or 'Cannot read or write'}: {error.strerror or error}.", 1)
    except click.Abort:
        return 130


def _fail(message: str, status: int) -> int:
    print(f"slaptable: {message}", file=sys.stderr)
    return status
