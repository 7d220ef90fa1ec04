"""`slaptable doctor`: check a box, and say how to fix it."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from slaptable.app.commands.arguments import board_options
from slaptable.errors import SlaptableError

_COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red"}


@click.command()
@board_options
def doctor(**board: Any) -> None:
    """Check this computer and its buttons, and say how to fix what is wrong."""
    from slaptable.app.board_setup import board_setup
    from slaptable.store.config import config_path
    from slaptable.store.documents.settings import SETTINGS
    from slaptable.store.games.folder import GAMES
    from slaptable.store.paths import folders
    from slaptable.store.records import database
    from slaptable.system.doctor import examine
    from slaptable.system.doctor.finding import Grade

    failed = []
    for name, finding in examine(partial(board_setup, **board), Path("/")):
        grade = click.style(f"{finding.grade:<5}", fg=_COLOURS.get(finding.grade))
        click.echo(f"{grade} {name:<14} {finding.detail}")
        if finding.fix:
            click.echo(f"{'':<20} {finding.fix}")
        if finding.grade is Grade.FAIL:
            failed.append(name)

    data = folders().data
    click.echo()
    for name, path in (
        ("Configuration", board["config"] or config_path()),
        ("Settings", data / SETTINGS.file_name),
        ("Records", data / database.FILE_NAME),
        ("Games", data / GAMES),
    ):
        click.echo(f"{name:<20} {path}")
    if failed:
        raise SlaptableError(f"Failed: {', '.join(failed)}. The fixes are above.")
