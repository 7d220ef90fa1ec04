"""`slaptable doctor`: check a box, and say how to mend it."""

from functools import partial
from pathlib import Path

import click

from slaptable.app.board_setup import board_setup
from slaptable.app.commands.options import board_options
from slaptable.errors import SlaptableError

_COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red"}


@click.command()
@board_options
def doctor(
    board: str | None, config: Path | None, port: str | None, pin_factory: str | None
) -> None:
    """Check this computer and its buttons, and say how to mend what is wrong."""
    from slaptable.service.doctor import examine
    from slaptable.service.doctor.finding import Status
    from slaptable.store import records, settings_file
    from slaptable.store.config import config_path
    from slaptable.store.games import GAMES
    from slaptable.store.paths import folders

    failed = []
    for name, finding in examine(partial(board_setup, board, config, port, pin_factory), Path("/")):
        status = click.style(f"{finding.status:<5}", fg=_COLOURS.get(finding.status))
        click.echo(f"{status} {name:<14} {finding.detail}")
        if finding.mend:
            click.echo(f"{'':<20} {finding.mend}")
        if finding.status is Status.FAIL:
            failed.append(name)

    data = folders().data
    click.echo()
    for name, path in (
        ("Configuration", config or config_path()),
        ("Settings", data / settings_file.FILE_NAME),
        ("Records", data / records.FILE_NAME),
        ("Games", data / GAMES),
    ):
        click.echo(f"{name:<20} {path}")
    if failed:
        raise SlaptableError(f"Failed: {', '.join(failed)}. The mends are above.")
