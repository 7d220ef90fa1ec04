"""The carrier board: KiCad checks the design, and another library reads the factory's files."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from shapely import LineString, Point, union_all

from slaptable.kit.box.layout import box_layout
from slaptable.kit.box.modules import on_pi, pi_holes
from slaptable.kit.builds import standard_builds
from slaptable.kit.sizes import Sizes
from tests.kit.gerbers import holes, joined_holes, read_gerbers, shapes
from tests.support.needs import need
from tools.carrier.__main__ import BOARD, FOLDER, KICAD_PYTHON, check_and_plot, design
from tools.carrier.board import ORIGIN
from tools.carrier.placement import footprints

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*G90 header"
)  # gerbonara, of every KiCad drill file

REWRITE = "run: python -m tools.carrier"
HAT = Path("/usr/share/kicad/template/RaspberryPi-HAT/RaspberryPi-HAT.kicad_pcb")
PADS = {
    (round(ORIGIN[0] + pad.at[0], 2), round(-ORIGIN[1] - pad.at[1], 2)): (
        part.component.reference,
        pad,
    )
    for part in footprints()
    for pad in part.pads
}


@pytest.fixture
def kicad():
    need(Path("/usr/lib/python3/dist-packages/pcbnew.py").exists(), "Debian's kicad")
    return {name: (FOLDER / name).read_bytes() for name in (BOARD, "carrier.kicad_pro")}


@pytest.fixture(scope="module")
def gerbers():
    return read_gerbers(FOLDER / "gerbers.zip")


@pytest.fixture(scope="module")
def copper(gerbers):
    return shapes(gerbers, "top", "copper"), shapes(gerbers, "bottom", "copper")


@pytest.mark.slow
def test_the_committed_design_is_what_the_wiring_gives():
    stale = [name for name, content in design().items() if (FOLDER / name).read_bytes() != content]
    assert stale == [], REWRITE


@pytest.mark.slow
def test_kicad_finds_no_fault_and_plots_the_committed_gerbers(kicad, tmp_path):
    assert check_and_plot(kicad, tmp_path) == []

    def drawn(content):
        return [line for line in content.splitlines() if re.match(rb"[XYTD]|%AD", line)]

    with ZipFile(FOLDER / "gerbers.zip") as archive:
        kept = {name: drawn(archive.read(name)) for name in archive.namelist()}
    fresh = {plot.name: drawn(plot.read_bytes()) for plot in tmp_path.glob("plots/carrier-*")}
    assert len(fresh) == 9
    assert [name for name in fresh if fresh[name] != kept[name]] == [], REWRITE


@pytest.mark.slow
def test_kicad_finds_a_missing_track_a_thin_one_and_a_fat_one(kicad, tmp_path):
    lines = kicad[BOARD].decode().splitlines()
    red = next(line for line in lines if line.endswith('"RED_SLAP")')).split()[1]
    kept = "\n".join(line for line in lines if not re.match(rf"\(segment.*\(net {red}\)", line))
    kept = kept.replace("(width 0.35)", "(width 0.17)", 1).replace("(width 0.8)", "(width 3)", 1)
    faults = "".join(check_and_plot(kicad | {BOARD: kept.encode()}, tmp_path))
    assert {"unconnected_items", "track_width", "clearance"} <= set(
        re.findall(r"\[(\w+)\]", faults)
    )


def wrongly_joined(gerbers, top, bottom):
    """The pins of each net that the copper does not join exactly. A spare pin is a net of one."""
    intended = defaultdict(set)
    for at, (reference, pad) in PADS.items():
        intended[pad.net or f"{reference} pin {pad.number}"].add(at)
    made = [
        set(group) & PADS.keys() for group in joined_holes(holes(gerbers.drill_pth), top, bottom)
    ]
    return {net for net, pads in intended.items() if pads not in made}


def test_the_copper_joins_exactly_the_intended_pins(gerbers, copper):
    assert len(PADS) == 155
    assert wrongly_joined(gerbers, *copper) == set()


def test_a_whisker_and_a_scratch_are_found(gerbers, copper):
    at = {(reference, pad.number): at for at, (reference, pad) in PADS.items()}
    whisker = LineString([at["J2", 7], at["J2", 8]]).buffer(0.1)
    assert {"LAMP_5V", "RED_FLIP_LAMP"} <= wrongly_joined(gerbers, copper[0] | whisker, copper[1])
    scratch = Point(at["J3", 1]).buffer(1).exterior.buffer(0.05)
    assert wrongly_joined(gerbers, *(layer - scratch for layer in copper)) == {"BLUE_SLAP"}


def test_every_pad_can_be_soldered_and_no_copper_lies_under_a_bolt(gerbers, copper):
    for side in ("top", "bottom"):
        bare = shapes(gerbers, side, "mask")
        assert all(bare.contains(Point(at).buffer(0.8)) for at in PADS)
    both = union_all(copper)
    assert (
        min(both.distance(Point(at)) for at in holes(gerbers.drill_npth)) > 3
    )  # a washer's radius


@pytest.mark.slow
@pytest.mark.usefixtures("kicad")
def test_the_header_and_the_holes_lie_as_on_kicads_own_raspberry_pi_template(gerbers):
    need(HAT.exists(), "Debian's kicad-templates")
    script = (
        "import json, pcbnew, sys; print(json.dumps([(pad.GetNumber(), *pcbnew.ToMM("
        "pad.GetPosition()), pad.GetNetname()) for pad in pcbnew.LoadBoard(sys.argv[1]).GetPads()"
        " if pad.GetDrillSize().x and pad.GetParent().GetReference()[:2] in ('J1', 'MH')]))"
    )
    theirs = json.loads(subprocess.check_output([KICAD_PYTHON, "-c", script, HAT]))
    their_holes = sorted((x, -y) for number, x, y, _ in theirs if not number)
    our_holes = holes(gerbers.drill_npth)
    shift = np.subtract(min(our_holes), their_holes[0])
    assert np.add(their_holes, shift) == pytest.approx(np.array(sorted(our_holes)), abs=0.01)
    assert set(our_holes.values()) == {2.75}
    pins = [pin for pin in theirs if pin[0]]
    assert len(pins) == 40
    for number, x, y, their_net in pins:
        reference, pad = PADS[tuple(np.add((x, -y), shift).round(2).tolist())]
        assert (reference, pad.number) == ("J1", int(number))
        their_name = re.sub(r"[/+\[\]]", "", their_net.partition("{")[0])
        assert pad.net in (None, their_name)


def test_the_base_is_drilled_for_the_same_holes_and_is_not_their_mirror_image(gerbers):
    layout = box_layout(standard_builds(Sizes())[-1])
    on_board = [(x - ORIGIN[0], -y - ORIGIN[1]) for x, y in holes(gerbers.drill_npth)]
    assert sorted(on_pi(layout, at) for at in on_board) == sorted(pi_holes(layout))
    origin, right, down = (np.array(on_pi(layout, at)) for at in ((0, 0), (1, 0), (0, 1)))
    assert (
        np.linalg.det([right - origin, down - origin]) == -1
    )  # the board's y is down, the box's up
