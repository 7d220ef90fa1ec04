"""`slaptable install`: make a Raspberry Pi boot into the table."""

import os
import sys
from pathlib import Path

import click

from slaptable.errors import SlaptableError


@click.command()
@click.option("--dry-run", is_flag=True, help="List the steps, and change nothing.")
@click.option(
    "--root",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    metavar="DIR",
    default="/",
    help="Write the files under this folder instead, and run no program.",
)
@click.option("--uninstall", is_flag=True, help="Undo the install. The records are kept.")
@click.option(
    "--phones/--no-phones",
    default=None,
    help="Let the table use the home network, for phones. Default: as it was, at first not.",
)
def install(dry_run: bool, root: Path, uninstall: bool, phones: bool | None) -> None:
    """Make a Raspberry Pi boot into the table.

    From a clone, run ./install.sh instead: it fetches what is needed, and then runs this.
    """
    from slaptable.store.paths import SERVICE_HOME
    from slaptable.system.install import check_this_system, plan_install, plan_uninstall
    from slaptable.system.steps import is_running_system

    for_real = is_running_system(root) and not dry_run
    if for_real:
        check_this_system(uninstall=uninstall)
    owner = os.environ.get("SUDO_USER") or None
    plan = (
        plan_uninstall(root)
        if uninstall
        else plan_install(root, Path(sys.executable), owner, phones)
    )
    try:
        for step in list(plan):
            click.echo(f"would {step.words}" if dry_run and step.act else step.words)
            if step.act and not dry_run:
                step.act()
    except OSError as error:
        raise SlaptableError(
            f"Cannot use {error.filename or root}: {error.strerror}.\n"
            "Fix that and run this again, with sudo if need be: it goes on where it stopped."
        ) from error
    if for_real and uninstall:
        click.echo(f"Removed. The records are still in {SERVICE_HOME}. Now run `sudo reboot`.")
    elif for_real:
        click.echo("Installed. After `sudo reboot` the table opens by itself.")
