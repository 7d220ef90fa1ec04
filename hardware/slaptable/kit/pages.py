"""A build's lists, as one page to read and as files for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from slaptable.kit.builds import Build
from slaptable.kit.circuit import DRIVER_CHANNELS, DRIVER_ROW, End, links, pico_hole
from slaptable.kit.geometry import extent
from slaptable.kit.headers import Pin
from slaptable.kit.layout import BoxLayout
from slaptable.kit.parts import parts
from slaptable.kit.power import Figure, budgets
from slaptable.kit.sheets import sheets

Table = list[Sequence[object]]  # the first row is the heading


def parts_table(layout: BoxLayout) -> Table:
    order = parts(layout)
    return [
        ("Quantity", "Part", "Specification", "Example", "Each (USD)", "Total (USD)"),
        *((*part[:4], f"{part.each:.2f}", f"{part.total:.2f}") for part in order),
        ("", "Total", "", "", "", f"{sum(part.total for part in order):.2f}"),
    ]


def wires_table(build: Build) -> Table:
    def spelled(end: End) -> str:
        if build.on_pico and isinstance(end, Pin):
            return f"{pico_hole(end)}, beside {end}"
        return str(end)

    rows: Table = [("Step", "For", "What", "From", "To")]
    for step, link in enumerate(links(build), start=1):
        what = f"{link.what} wire" if link.is_wire else link.what
        rows.append((step, link.purpose, what, spelled(link.start), spelled(link.end)))
    return rows


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Ω and ×


def _markdown(table: Table) -> str:
    heading, *rows = table
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def build_page(layout: BoxLayout) -> bytes:
    build = layout.build
    paragraphs = [
        f"# {build.title}",
        "Written by `slaptable kit`. The steps are in the build guide, `hardware/README.md`. "
        "This design has been checked by tests, but not built.",
        "![The finished box](box.svg)",
        "## Parts",
        "Also in [parts.csv](parts.csv). Prices are rough and leave out tax and postage. "
        "Check each example against its specification before you order.",
        _markdown(parts_table(layout)),
        *_wiring(build),
        *_power(build),
        *_box(layout),
    ]
    return ("\n\n".join(paragraphs) + "\n").encode()


def _wiring(build: Build) -> Iterable[str]:
    yield from ("## Wiring", "![The pins](header.svg)", "![A button's lugs](button.svg)")
    if build.has_breadboard:
        yield "![The breadboard](breadboard.svg)"
    yield "### Wire by wire"
    if build.on_pico:
        yield "First seat the Pico in columns c and h, rows 1 to 20, with its USB socket at row 1."
    if build.wiring.lamps:
        yield (
            f"Seat the ULN2803A across the gap in rows {DRIVER_ROW} to "
            f"{DRIVER_ROW + DRIVER_CHANNELS}, with its notch at row {DRIVER_ROW}."
        )
    yield "Also in [wires.csv](wires.csv). A wire to a lug plugs into that lug's spade lead."
    yield _markdown(wires_table(build))
    yield from ("### Schematic", "![The schematic](schematic.svg)")


def _power(build: Build) -> Iterable[str]:
    def current(figure: Figure) -> str:
        return f"{round(figure.milliamps, 1):g} mA{'' if figure.source else ' †'}"

    rows: Table = [("Source", "Can give", "Worst load", "Made up of")]
    figures = []
    for budget in budgets(build):
        loads = "; ".join(f"{load.what}, {current(load)}" for load in budget.loads)
        worst = f"{round(budget.milliamps, 1):g} mA"
        rows.append((budget.limit.what, current(budget.limit), worst, loads))
        figures += [budget.limit, *budget.loads]
    yield "## Power budget"
    yield "With every lamp lit, every button held and the computer flat out. Nothing was measured."
    yield _markdown(rows)
    sources = "; ".join(dict.fromkeys(figure.source for figure in figures if figure.source))
    yield f"† Not checked against a data sheet. The other figures come from: {sources}."


def _box(layout: BoxLayout) -> Iterable[str]:
    sizes = layout.build.sizes
    yield from ("## The box", "![Inside the box](inside.svg)")
    yield (
        f"The files are at true size, in mm, and allow for a kerf of {sizes.kerf:g} mm. "
        "Cut the red lines (layer CUT) and score the blue ones (layer ENGRAVE)."
    )
    rows: Table = [("Sheet", "Material", "Panels (mm)", "Files")]
    for sheet in sheets(layout):
        members = (
            "{} {:g} × {:g}".format(panel.name, *(round(n, 1) for n in extent(panel.outline)))
            for panel, _ in reversed(sheet.placed)
        )
        files = f"[DXF](cut/{sheet.name}.dxf), [SVG](cut/{sheet.name}.svg)"
        rows.append((sheet.name, sheet.material, "; ".join(members), files))
    yield _markdown(rows)
    width, depth = (2 * half for half in layout.inside)
    yield (
        f"Without a laser, make a box of {width:g} × {depth:g} × {layout.height:g} mm inside, and "
        "drill its top through the [drilling template](drilling-template.pdf)."
    )
