"""What the files say, read back as a cutter, a printer or a spreadsheet would read them."""

import csv
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from PIL import Image
from shapely import Point, Polygon, box, union_all

from slaptable.kit.box.layout import box_layout
from slaptable.kit.box.panels import panels
from slaptable.kit.box.sheets import cut_list, sheets
from slaptable.kit.builds import standard_builds
from slaptable.kit.carrier import name_of
from slaptable.kit.files import build_files
from slaptable.kit.folder import CHECKSUMS, untouched_files
from slaptable.kit.pages import file_stem
from slaptable.kit.sizes import Bed, Sizes
from slaptable.store.config import load_config
from tests.support.kit import agree, any_wired_build, labels, meaning, read_dxf

HARDWARE = Path(__file__).parents[2] / "hardware"
SVG = "{http://www.w3.org/2000/svg}"
POINTS_PER_MM = 72 / 25.4
REWRITE = "run: slaptable kit hardware/build-files --standard"


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def committed(layout, name=""):
    return HARDWARE / "build-files" / layout.build.folder / name


def test_the_committed_files_are_not_stale(layout, files):
    folder = committed(layout)
    there = {path.relative_to(folder).as_posix() for path in untouched_files(folder)}
    assert there == set(files), f"files are missing or were edited, see {CHECKSUMS}; {REWRITE}"
    stale = [
        name
        for name, content in files.items()
        if content
        and not agree(meaning(name, content), meaning(name, (folder / name).read_bytes()))
    ]
    assert stale == [], REWRITE


def look_alike(one, other):
    """The same but for the edges of letters and lines, which differ between Pillow's versions."""
    one, other = (Image.open(io.BytesIO(png)).convert("L").reduce(8) for png in (one, other))
    return one.size == other.size and np.abs(np.subtract(one, other, dtype=int)).max() < 100


@pytest.mark.slow
def test_the_committed_pictures_are_not_stale(layout):
    pictures = {name: png for name, png in build_files(layout).items() if name.endswith(".png")}
    stale = [
        n for n, png in pictures.items() if not look_alike(png, committed(layout, n).read_bytes())
    ]
    assert stale == [], REWRITE


def test_a_picture_that_lacks_a_button_counts_as_stale():
    full, starter = (HARDWARE / "build-files" / name / "box.png" for name in ("full", "starter"))
    titled_alike = Image.open(starter)
    titled_alike.paste(Image.open(full).crop((0, 0, 400, 60)))
    titled_alike.save(png := io.BytesIO(), "PNG")
    assert not look_alike(full.read_bytes(), png.getvalue())


def test_the_committed_schematic_has_the_same_lines_too(layout, files):
    """Only the version of schemdraw that drew it can be asked for the very same lines."""
    kept = committed(layout, "schematic.svg").read_bytes()
    fresh = files["schematic.svg"]
    if kept.splitlines()[-1] != fresh.splitlines()[-1]:
        pytest.skip("it was drawn by another version of schemdraw")

    def lines(svg):
        return " ".join(path.get("d") for path in ElementTree.fromstring(svg).iter(f"{SVG}path"))

    assert agree(lines(kept), lines(fresh)), REWRITE


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pico/cut/lid.dxf", b"\n12.5\n", b"\n12.55\n"),
        ("quick/drilling-template.pdf", b"(25 mm)", b"(26 mm)"),
        ("full/schematic.svg", b"Red slap", b"Blue slap"),
        ("quick/header.svg", b"#d9352f", b"#2b6fdb"),
    ],
)
def test_a_small_change_counts_as_stale(name, old, new):
    content = (HARDWARE / "build-files" / name).read_bytes()
    assert not agree(meaning(name, content), meaning(name, content.replace(old, new)))


def part_from(dxf):
    """What falls out of the sheet, if a service would take the file."""
    document = read_dxf(dxf)
    assert document.header["$INSUNITS"] == 4  # millimetres
    assert not document.audit().has_errors
    loops = []
    for cut in document.modelspace():
        if cut.dxftype() == "CIRCLE":
            loops.append(Point(cut.dxf.center.vec2).buffer(cut.dxf.radius))
        else:
            assert cut.closed, "an open path"
            loops.append(Polygon(cut.get_points("xy")))
    *holes, outline = sorted(loops, key=lambda loop: loop.area)
    assert all(loop.is_valid for loop in loops)
    assert all(outline.contains(hole) for hole in holes), "more than one part"
    part = outline - union_all(holes)
    assert len(part.interiors) == len(holes), "cuts that cross"
    return part


def test_each_part_is_one_dxf_of_closed_cuts_at_its_finished_size(layout, files):
    for panel in [] if layout.build.is_quick else panels(layout):
        part = part_from(files[f"cut/{file_stem(panel)}.dxf"])
        left, bottom, right, top = panel.outline.bounds
        assert part.bounds == pytest.approx((0, 0, right - left, top - bottom), abs=0.001)
        assert part.area == pytest.approx(panel.shape.area, rel=0.005)
        edges = [part.exterior, *part.interiors]
        webs = [one.distance(other) for n, one in enumerate(edges) for other in edges[:n]]
        assert min(webs, default=9) > 2, f"{panel.name} would snap"


@pytest.mark.parametrize(
    ("points", "close", "complaint"),
    [
        ([(9, 9), (20, 9), (20, 20)], False, "open"),
        ([(-9, -9), (-2, -9), (-2, -2)], True, "more than one"),
    ],
)
def test_a_stroke_or_a_second_part_in_a_dxf_is_caught(points, close, complaint):
    document = read_dxf((HARDWARE / "build-files/full/cut/lid.dxf").read_bytes())
    document.modelspace().add_lwpolyline(points, close=close)
    document.write(text := io.StringIO())
    with pytest.raises(AssertionError, match=complaint):
        part_from(text.getvalue().encode())


def test_the_engraving_lies_on_the_wood(layout):
    for part, _ in [] if layout.build.is_quick else cut_list(layout):
        assert part.shape.buffer(-0.5).contains(union_all(part.engraving)) or not part.engraving


def test_a_sheet_is_at_true_size_with_the_beam_outside_parts_and_inside_holes():
    root = ElementTree.parse(HARDWARE / "build-files/full/sheets/3.svg").getroot()
    assert [root.get(key) for key in ("width", "height", "viewBox")] == [
        "600mm",
        "400mm",
        "0 0 600 400",
    ]
    paths = [path.get("d") for path in root.iterfind(f"{SVG}path[@stroke='#ff0000']")]
    assert all(path.endswith("Z") for path in paths)
    loops = [np.array(re.findall(r"[-\d.]+", path), float).reshape(-1, 2) for path in paths]
    sizes = {tuple(np.ptp(loop, axis=0).round(2)) for loop in loops}
    assert {(396.15, 396.15), (30.15, 6.15)} <= sizes  # the lid, and a slot of 30.3 by 6.3
    assert "12.425" in {circle.get("r") for circle in root.iter(f"{SVG}circle")}


@pytest.mark.parametrize("bed", [Bed(600, 400), Bed(400, 400), Bed(1200, 900)], ids=str)
def test_every_part_is_nested_once_on_the_bed_and_clear_of_the_rest(bed):
    layout = box_layout(standard_builds(Sizes(bed=bed))[-1])
    nested = sheets(layout)
    wanted = [part.name for part, count in cut_list(layout) for _ in range(count)]
    assert sorted(part.name for sheet in nested for part in sheet.placed) == sorted(wanted)
    for sheet in nested:
        outlines = [part.outline for part in sheet.placed]
        assert {part.material for part in sheet.placed} == {sheet.material}
        assert box(1, 1, bed.width - 1, bed.height - 1).contains(union_all(outlines))
        assert all(one.distance(two) > 3 for n, one in enumerate(outlines) for two in outlines[:n])


def test_the_template_prints_at_true_size_on_a4_or_letter(layout, files):
    pdf = files["drilling-template.pdf"].decode("latin-1")
    pages = re.findall(r"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", pdf)
    assert len(pages) == (2 if layout.build.is_quick else 6)
    assert all(float(w) <= 792 and float(h) <= 595.28 for w, h in pages)
    scales = [float(n) for n in re.findall(r"([\d.]+) 0 0 \1 0 0 cm", pdf) if n != "1"]
    assert scales == pytest.approx([POINTS_PER_MM] * len(pages), abs=1e-5)
    for mount in layout.mounts.values():
        x, y = (n + 0.0 for n in mount.centre)  # no minus zero
        assert f"{x - 5:g} {y:g} m {x + 5:g} {y:g} l" in pdf


def the_pictures_and_the_config_agree_with_the_wiring(build, files, folder):
    (folder / "config.toml").write_bytes(files["config.toml"])
    config = load_config(folder / "config.toml")
    assert (config.wiring, config.board == "pico") == (build.wiring, build.on_pico)
    schematic = labels(files["schematic.svg"])
    named = [(name_of(control), gpio) for control, gpio in build.wiring.buttons.items()]
    named += [(f"{name_of(control)} lamp", gpio) for control, gpio in build.wiring.lamps.items()]
    for name, gpio in named:
        pin = build.header.gpio(gpio)
        if name.endswith("lamp"):
            assert schematic[schematic.index(str(pin)) + 1] == name.removesuffix(" lamp")
        else:
            assert f"{name}: {pin}" in schematic
        if not build.has_carrier:
            header = labels(files["header.svg"])
            at = header.index(pin.name)
            assert (header[at - 1].partition(" (")[0], header[at + 1]) == (name, str(pin.number))


def the_order_covers_the_wire_list(build, files, _):
    *order, total = rows(files["parts.csv"])
    wires = rows(files["wires.csv"])
    totals = [int(part["Quantity"]) * float(part["Each (USD)"]) for part in order]
    assert sum(totals) == pytest.approx(float(total["Total (USD)"]))

    def ordered(*endings):
        return sum(int(part["Quantity"]) for part in order if part["Part"].endswith(endings))

    assert ordered(" button") == sum(wire["To"].endswith(": NO") for wire in wires)
    assert ordered("spade socket", "Button lead") == sum(bool(wire["Spade (mm)"]) for wire in wires)
    assert 2 * ordered(" bolt") == 2 * ordered("lock nut") == ordered("washer")
    assert ordered("nut") == ordered("lock nut")
    for module in ("Lamp driver", "5 V strip", "3.3 V strip"):
        is_wired = any(wire["To"].startswith(module) for wire in wires)
        assert ordered(module) == is_wired or build.has_carrier
    if not build.is_quick:
        lengths = [int(wire["Length (mm)"]) for wire in wires if wire["Wire"] != "fuse holder"]
        assert 1000 * ordered("Wire, by the metre") >= sum(lengths)


def the_page_links_to_every_file_and_no_other(_, files, __):
    linked = re.findall(r"\]\(([^)#]+)\)", files["README.md"].decode())
    assert {*linked, "README.md"} == set(files)


RULES = [
    the_pictures_and_the_config_agree_with_the_wiring,
    the_order_covers_the_wire_list,
    the_page_links_to_every_file_and_no_other,
]


@pytest.mark.parametrize("rule", RULES)
def test_a_standard_builds_files(layout, files, rule, tmp_path):
    rule(layout.build, files, tmp_path)


@pytest.mark.usefixtures("no_pictures")
@settings(max_examples=4, suppress_health_check=list(HealthCheck))
@given(build=any_wired_build())
def test_anyones_files(build, tmp_path):
    files = build_files(box_layout(build))
    for rule in RULES:
        rule(build, files, tmp_path)


def test_the_guide_quotes_each_builds_price_and_the_quick_ones_are_under_50_dollars(layout, files):
    total = float(rows(files["parts.csv"])[-1]["Total (USD)"])
    guide = (HARDWARE / "README.md").read_text(encoding="utf-8")
    row = next(line for line in guide.splitlines() if line.startswith(f"| [{layout.build.title}]"))
    assert f"${round(total, 0 if layout.build.is_quick else -1):g} " in row
    assert (total <= 50) == layout.build.is_quick
