"""`slaptable kit`: write the parts lists and drawings for a box."""

import sys
from importlib.util import find_spec
from pathlib import Path

import click

from slaptable.errors import SlaptableError
from slaptable.kit.sizes import Sizes, parse_bed, parse_screen
from slaptable.wiring.board_table import PICO

LIBRARIES = ("ezdxf", "reportlab", "schemdraw", "shapely")
_MEASUREMENTS = {
    "button_size": "Across a slap button's rim.",
    "button_hole": "The hole for a slap button.",
    "button_depth": "How far a slap button's stem and switch hang below the panel.",
    "small_hole": "The hole for a flip, menu or power button.",
    "thickness": "Of the plywood, as measured.",
    "kerf": "The width of your own laser's cut. Only the nested sheets allow for it.",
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
    "With none, as on a Pico, the players sit in a row.",
)
@click.option(
    "--screen-current", type=float, metavar="MA", help="What an HDMI screen draws at 5 V."
)
@click.option(
    "--bed",
    default=str(Sizes.bed),
    show_default=True,
    metavar="WxH",
    help="The laser's bed in mm. Parts are nested on it, and any that do not fit are named.",
)
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Take the wiring from this file, not from the table's own.",
)
@click.option("--standard", is_flag=True, help="Write the standard builds, whatever is wired.")
@click.option("--force", is_flag=True, help="Replace files that you wrote or changed.")
def kit(
    folder: Path,
    screen: str,
    bed: str,
    config: Path | None,
    standard: bool,
    force: bool,
    **measures: float,
) -> None:
    """Write parts lists, wiring pictures and cutting files into DIR.

    They are for your own wiring if the configuration has one, and otherwise for the
    standard builds: quick, quick-pi, pico, starter and full.
    """
    if standard and config:
        raise click.UsageError("Give --standard or --config, not both.")
    sizes = Sizes(screen=parse_screen(screen), bed=parse_bed(bed), **measures)
    if not all(map(find_spec, LIBRARIES)):
        raise SlaptableError(
            "The drawing libraries are not installed.\n"
            f"Run: {sys.executable} -m pip install {' '.join(LIBRARIES)}"
        )

    from slaptable.kit.box.layout import box_layout
    from slaptable.kit.box.sheets import bed_warning
    from slaptable.kit.builds import custom_build, standard_builds
    from slaptable.kit.files import build_files
    from slaptable.kit.folder import write_folders
    from slaptable.store.config import Config, load_config

    chosen = Config() if standard else load_config(config)
    builds = standard_builds(sizes)
    if chosen.wiring:
        builds = [custom_build(chosen.wiring, sizes, on_pico=chosen.kind is PICO)]
    layouts = {folder / build.folder: box_layout(build) for build in builds}
    write_folders({path: build_files(layout) for path, layout in layouts.items()}, force=force)
    for path, layout in layouts.items():
        click.echo(f"{layout.build.title}: {path / 'README.md'}")
        if warning := bed_warning(layout):
            click.echo(f"{layout.build.title}: {warning}", err=True)
