"""Writes hardware/build-files/carrier, unless KiCad finds a fault in the board."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from slaptable.kit.pages import as_csv, parts_table
from slaptable.kit.parts import board_parts
from tools.carrier.board import board_file, board_picture, project_file
from tools.carrier.placement import footprints
from tools.carrier.router import route
from tools.carrier.sheet import schematic_file

FOLDER = Path(__file__).parents[2] / "hardware" / "build-files" / "carrier"
KICAD_PYTHON = "/usr/bin/python3"
BOARD = "carrier.kicad_pcb"


def design() -> dict[str, bytes]:
    """The files that need no KiCad to write. The board's ground planes are not yet filled."""
    placed = footprints()
    copper = route([pad for footprint in placed for pad in footprint.pads])
    return {
        BOARD: board_file(placed, *copper).encode(),
        "carrier.kicad_pro": project_file().encode(),
        "carrier.kicad_sch": schematic_file(placed).encode(),
        "board.svg": board_picture(placed, *copper),
        "parts.csv": as_csv(parts_table(board_parts())),
    }


def check_and_plot(files: dict[str, bytes], folder: Path) -> list[str]:
    """Returns the faults that KiCad finds, warnings too. What it writes goes into folder/plots."""
    (folder / "plots").mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    script = Path(__file__).with_name("kicad.py")
    subprocess.run([KICAD_PYTHON, script, folder / BOARD, folder / "plots"], check=True)
    report = (folder / "plots" / "drc.txt").read_text(encoding="utf-8")
    return re.findall(r"^\[\w+\].*(?:\n .*)*", report, re.MULTILINE)


def main() -> None:
    files = design()
    with TemporaryDirectory() as scratch:
        if faults := check_and_plot(files, Path(scratch)):
            sys.exit("\n".join(faults))
        FOLDER.mkdir(exist_ok=True)
        for name, content in files.items():
            (FOLDER / name).write_bytes(content)
        plots = Path(scratch, "plots")
        with ZipFile(FOLDER / "gerbers.zip", "w") as archive:
            for plot in sorted(plots.glob("carrier-*")):
                archive.writestr(ZipInfo(plot.name), plot.read_bytes(), ZIP_DEFLATED)


if __name__ == "__main__":
    main()
