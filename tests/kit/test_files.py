"""What the files say, read back as a cutter, a printer or a spreadsheet would read them."""

import csv
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from slaptable.kit.circuit import links, name_of
from slaptable.kit.files import build_files
from slaptable.kit.folder import CHECKSUMS, untouched_files
from slaptable.kit.geometry import extent
from slaptable.kit.headers import Pin
from slaptable.kit.layout import BoxLayout
from slaptable.kit.power import budgets
from slaptable.kit.sheets import sheets
from tests.support.kit import agree, any_build, box_gap, labels, meaning, read_dxf

HARDWARE = Path(__file__).parents[2] / "hardware"
SVG = "{http://www.w3.org/2000/svg}"
POINTS_PER_MM = 72 / 25.4
REWRITE = "run: slaptable kit hardware/build-files --standard"


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def cuts(dxf, kind):
    return list(read_dxf(dxf).modelspace().query(f'{kind}[layer=="CUT"]'))


def test_the_committed_files_are_not_stale(build, files):
    folder = HARDWARE / "build-files" / build.folder
    committed = {path.relative_to(folder).as_posix() for path in untouched_files(folder)}
    assert committed == set(files), f"files are missing or were edited, see {CHECKSUMS}; {REWRITE}"
    stale = [
        name
        for name, content in files.items()
        if not agree(meaning(name, content), meaning(name, (folder / name).read_bytes()))
    ]
    assert stale == [], REWRITE


def test_the_committed_schematic_has_the_same_lines_too(build, files):
    """Only the version of schemdraw that drew it can be asked for the very same lines."""
    committed = (HARDWARE / "build-files" / build.folder / "schematic.svg").read_bytes()
    fresh = files["schematic.svg"]
    if committed.splitlines()[-1] != fresh.splitlines()[-1]:
        pytest.skip("it was drawn by another version of schemdraw")

    def lines(svg):
        return " ".join(path.get("d") for path in ElementTree.fromstring(svg).iter(f"{SVG}path"))

    assert agree(lines(committed), lines(fresh)), REWRITE


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("cut/top.dxf", b"\n12.425\n", b"\n12.475\n"),
        ("drilling-template.pdf", b"(25 mm)", b"(26 mm)"),
        ("schematic.svg", b"Red slap", b"Blue slap"),
        ("header.svg", b"#d9352f", b"#2b6fdb"),
    ],
)
def test_a_small_change_counts_as_stale(files, name, old, new):
    changed = files[name].replace(old, new)
    assert not agree(meaning(name, files[name]), meaning(name, changed))


def test_dxf_files_are_in_millimetres_with_every_outline_closed(build, files):
    for sheet in sheets(BoxLayout(build)):
        document = read_dxf(files[f"cut/{sheet.name}.dxf"])
        assert document.header["$INSUNITS"] == 4
        assert not document.audit().has_errors
        cut = document.modelspace().query('*[layer=="CUT"]')
        assert len(cut) == sum(1 + len(panel.holes) for panel, _ in sheet.placed)
        assert all(entity.dxftype() == "CIRCLE" or entity.closed for entity in cut)


def test_the_beam_runs_outside_outlines_and_inside_holes(files):
    *holes, outline = (
        extent(line.get_points("xy")) for line in cuts(files["cut/top.dxf"], "LWPOLYLINE")
    )
    assert outline == pytest.approx((456.15, 380.15), abs=0.005)
    assert holes[0] == pytest.approx((30.3 - 0.15, 6.3 - 0.15), abs=0.005)
    radii = {circle.dxf.radius for circle in cuts(files["cut/top.dxf"], "CIRCLE")}
    assert radii == {1.625, 12.425, 14.925}


def test_cutting_svgs_are_at_true_size_and_match_the_dxf(build, files):
    for sheet in sheets(BoxLayout(build)):
        root = ElementTree.fromstring(files[f"cut/{sheet.name}.svg"])
        _, _, width, height = root.get("viewBox").split()
        assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
        paths = [path.get("d") for path in root.iterfind(f"{SVG}path[@stroke='#ff0000']")]
        assert all(path.endswith("Z") for path in paths)
        drawn = [float(n) for path in paths for n in re.findall(r"[-\d.]+", path)]
        lines = cuts(files[f"cut/{sheet.name}.dxf"], "LWPOLYLINE")
        cut = [
            n for line in lines for x, y in line.get_points("xy") for n in (x, float(height) - y)
        ]
        assert drawn == pytest.approx(cut, abs=0.002)


def test_the_panels_of_a_sheet_lie_apart_and_within_it(build):
    for sheet in sheets(BoxLayout(build)):
        outlines = [[(x + dx, y + dy) for x, y in p.outline] for p, (dx, dy) in sheet.placed]
        assert all(box_gap(a, b) > 2 for n, a in enumerate(outlines) for b in outlines[:n])
        width, height = sheet.size
        assert all(0 < x < width and 0 < y < height for outline in outlines for x, y in outline)


def test_the_template_prints_at_true_size_on_a4_or_letter(build, files):
    pdf = files["drilling-template.pdf"].decode("latin-1")
    pages = re.findall(r"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", pdf)
    assert len(pages) == 6
    assert all(float(w) <= 595.28 and float(h) <= 792 for w, h in pages)
    scales = [float(n) for n in re.findall(r"([\d.]+) 0 0 \1 0 0 cm", pdf) if n != "1"]
    assert scales == pytest.approx([POINTS_PER_MM] * 6, abs=1e-5)
    for mount in BoxLayout(build).mounts.values():
        x, y = (n + 0.0 for n in mount.centre)  # no minus zero
        assert f"{x - 5:g} {y:g} m {x + 5:g} {y:g} l" in pdf


def pictures_and_lists_agree_with_the_wiring(build, files):
    header, schematic = labels(files["header.svg"]), labels(files["schematic.svg"])
    wires = rows(files["wires.csv"])
    named = [(name_of(control), gpio) for control, gpio in build.wiring.buttons.items()]
    named += [(f"{name_of(control)} lamp", gpio) for control, gpio in build.wiring.lamps.items()]
    for name, gpio in named:
        pin = build.header.gpio(gpio)
        at = header.index(pin.name)
        assert header[at - 1].startswith(f"{name} (")
        assert header[at + 1] == str(pin.number)
        assert [wire["For"] for wire in wires if str(pin) in wire["From"]] == [name]
        if name.endswith("lamp"):
            assert schematic[schematic.index(str(pin)) + 1] == name.removesuffix(" lamp")
        else:
            assert f"{name}: {pin}" in schematic
    on_the_header = sum(isinstance(link.start, Pin) for link in links(build))
    assert sum(label.endswith(" wire)") for label in header) == on_the_header


def the_order_covers_the_wire_list(build, files):
    *order, total = rows(files["parts.csv"])
    wires = rows(files["wires.csv"])
    totals = [int(part["Quantity"]) * float(part["Each (USD)"]) for part in order]
    assert totals == pytest.approx([float(part["Total (USD)"]) for part in order])
    assert sum(totals) == pytest.approx(float(total["Total (USD)"]))

    def ordered(name):
        return sum(int(part["Quantity"]) for part in order if part["Part"] == name)

    for what in {wire["What"] for wire in wires}:
        needed = sum(wire["What"] == what for wire in wires)
        assert needed <= (4 * ordered("Jumper wires") if what.endswith("wire") else ordered(what))
    switches = [wire["To"].removesuffix(": NO") for wire in wires if wire["To"].endswith(": NO")]
    assert all(ordered(name.removesuffix(" button") + " button") == 1 for name in switches)
    assert 10 * ordered("Spade leads") >= len(switches) + len(build.wiring.lamps)
    assert ordered("Bolt") == ordered("Nut") == (20 if build.screen else 16)
    assert ordered("Non-slip foot")
    for name in ("Power supply", "SD card", "Screen cable"):
        assert ordered(name) == (0 if build.on_pico else 1)


def the_page_links_to_every_file_and_no_other(build, files):
    linked = re.findall(r"\]\(([^)]+)\)", files["README.md"].decode())
    assert {*linked, "README.md"} == set(files)


RULES = [
    pictures_and_lists_agree_with_the_wiring,
    the_order_covers_the_wire_list,
    the_page_links_to_every_file_and_no_other,
]


@pytest.mark.parametrize("rule", RULES)
def test_a_standard_builds_files(build, files, rule):
    rule(build, files)


@settings(max_examples=6)
@given(any_build())
def test_anyones_files(build):
    files = build_files(build)
    for rule in RULES:
        rule(build, files)


def test_exactly_the_unchecked_figures_are_marked(build, files):
    figures = [figure for budget in budgets(build) for figure in (budget.limit, *budget.loads)]
    unchecked = [figure for figure in figures if figure.source is None]
    assert files["README.md"].decode().count("mA †") == len(unchecked) > 0


def test_each_pack_of_spade_leads_is_the_width_that_it_is_ordered_for(files):
    inches = {"Adafruit 1152": 0.11, "Adafruit 3835": 0.187, "Adafruit 3838": 0.25}
    packs = [part for part in rows(files["parts.csv"]) if part["Part"] == "Spade leads"]
    widths = [float(pack["Specification"].split()[0]) for pack in packs]
    assert widths == pytest.approx([25.4 * inches[pack["Example"]] for pack in packs], abs=0.1)
    assert widths


def test_the_guide_quotes_each_builds_price(build, files):
    total = float(rows(files["parts.csv"])[-1]["Total (USD)"])
    guide = (HARDWARE / "README.md").read_text(encoding="utf-8")
    row = next(line for line in guide.splitlines() if line.startswith(f"| [{build.title}]"))
    assert f"${round(total, -1):g}" in row
