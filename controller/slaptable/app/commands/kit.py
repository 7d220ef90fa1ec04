"""`slaptable kit`: write the parts lists and drawings for a box."""

import sys
from importlib.util import find_spec
from pathlib import Path

import click

from slaptable.errors import SlaptableError
from slaptable.kit.sizes import Sizes, parse_screen
from slaptable.wiring.board_table import PICO

LIBRARIES = ("ezdxf", "reportlab", "schemdraw")
_MEASUREMENTS = {
    "button_size": "Across a slap button's rim.",
    "button_hole": "The hole for a slap button.",
    "button_depth": "How far a slap button's stem and switch hang below the panel.",
    "small_hole": "The hole for a flip, menu or power button.",
    "thickness": "Of the plywood, as measured.",
    "kerf": "The width of the laser's cut; 0 if the service allows for it.",
}


@click.command(
    params=[
        click.Option(
            [f"--{name.replace('_', '-')}"],
            type=float,
            default=getattr(Sizes, name),
            show_default=True,
            metavar="MM",
            help=meaning,
        )
        for name, meaning in _MEASUREMENTS.items()
    ]
)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--screen",
    default="touch-display-2",
    show_default=True,
    help="touch-display-2, none, or an HDMI screen's outline in mm, such as 235x143x18. "
    "A Pico's box has none.",
)
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Take the wiring from this file, not from the table's own.",
)
@click.option(
    "--standard", is_flag=True, help="Write the three standard builds, whatever is wired."
)
@click.option("--force", is_flag=True, help="Replace files that you wrote or changed.")
def kit(
    folder: Path, screen: str, config: Path | None, standard: bool, force: bool, **mm: float
) -> None:
    """Write parts lists, wiring pictures and cutting files into DIR.

    They are for your own wiring if the configuration has one, and otherwise for the three
    standard builds: starter, full and pico.
    """
    if standard and config:
        raise click.UsageError("Give --standard or --config, not both.")
    sizes = Sizes(screen=parse_screen(screen), **mm)
    if not all(map(find_spec, LIBRARIES)):
        raise SlaptableError(
            "The drawing libraries are not installed.\n"
            f"Run: {sys.executable} -m pip install {' '.join(LIBRARIES)}"
        )

    from slaptable.kit.builds import custom_build, standard_builds
    from slaptable.kit.files import build_files
    from slaptable.kit.folder import write_folders
    from slaptable.store.config import Config, load_config

    chosen = Config() if standard else load_config(config)
    builds = standard_builds(sizes)
    if chosen.wiring:
        builds = [custom_build(chosen.wiring, sizes, on_pico=chosen.kind is PICO)]
    write_folders({folder / build.folder: build_files(build) for build in builds}, force=force)
    for build in builds:
        click.echo(f"{build.title}: {folder / build.folder / 'README.md'}")
