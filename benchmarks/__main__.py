"""Times every feature: `python -m benchmarks [PART...]`. Needs Linux, and Xvfb for `live`.

The races on a real kernel take far longer, and are `python -m benchmarks.races`.
"""

import subprocess
import sys

import click

PARTS = ("live", "screens", "frames", "commands", "store", "history", "features", "felt", "phones")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    missed = []
    for part in parts or PARTS:
        click.echo(f"\n## {part}\n")
        if subprocess.run([sys.executable, "-m", f"benchmarks.{part}"]).returncode:
            missed.append(part)
    if missed:
        sys.exit(f"\nA target was missed in: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
