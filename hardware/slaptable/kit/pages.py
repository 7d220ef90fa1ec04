"""A build's page, its lists for a spreadsheet, and its wiring as the table reads it."""

import csv
import io
from collections.abc import Iterator, Sequence

import tomli_w

from slaptable.kit.box.assembly import stages
from slaptable.kit.box.layout import BoxLayout
from slaptable.kit.box.modules import lead_length
from slaptable.kit.box.panels import Panel
from slaptable.kit.box.sheets import bed_warning, cut_list, sheets, size_of
from slaptable.kit.builds import CUSTOM, Build
from slaptable.kit.parts import Part, parts, spade_width
from slaptable.kit.power import Figure, budgets, pi_powers_hdmi_screen, spare_usb_milliamps
from slaptable.kit.wires import wires
from slaptable.wiring.model import as_config

Table = list[Sequence[object]]  # the first row is the heading


def parts_table(order: list[Part]) -> Table:
    return [
        ("Quantity", "Part", "Specification", "Example", "Each (USD)", "Total (USD)"),
        *((*part[:4], f"{part.each:.2f}", f"{part.total:.2f}") for part in order),
        ("", "Total", "", "", "", f"{sum(part.total for part in order):.2f}"),
    ]


def wires_table(layout: BoxLayout) -> Table:
    rows: Table = [("Step", "For", "Wire", "Length (mm)", "From", "To", "Spade (mm)")]
    for step, wire in enumerate(wires(layout.build), start=1):
        spade = spade_width(wire.end) if wire.has_spade else ""
        length = f"{lead_length(layout, wire):g}"
        rows.append((step, wire.purpose, wire.colour, length, wire.start, wire.end, spade))
    return rows


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Ω and ×


def config_file(build: Build) -> bytes:
    top = {"board": "pico"} if build.on_pico else {}
    return tomli_w.dumps({**top, **as_config(build.wiring)}).encode()


def file_stem(part: Panel) -> str:
    return part.name.replace(" ", "-")


def _markdown(table: Table) -> str:
    heading, *rows = table
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def build_page(layout: BoxLayout) -> bytes:
    build = layout.build
    wiring = "--config config.toml" if build.folder == CUSTOM else "--standard"
    paragraphs = [
        f"# {build.title}",
        "Use this page with the build guide, `hardware/README.md`, which covers tools, software "
        "and testing. This design has been checked by tests, but not built.",
        "![The finished box](box.png)",
        "## Parts",
        "Also in [parts.csv](parts.csv). Prices are estimates, and leave out tax and postage. "
        "Check each example against its specification before you order.",
        _markdown(parts_table(parts(layout))),
        *(_own_box(layout) if build.is_quick else (*_cutting(layout), *_assembly(layout))),
        *_wiring(layout),
        *([] if build.is_quick else _power(build)),
        "## How these files were made",
        "The wiring is in [config.toml](config.toml), which the table can use as its own. "
        "To write the files again, run this in this folder:",
        f"```sh\n{' '.join(['slaptable kit ..', wiring, *build.sizes.options])}\n```",
    ]
    return ("\n\n".join(paragraphs) + "\n").encode()


def _own_box(layout: BoxLayout) -> Iterator[str]:
    yield "## The box"
    yield (
        "Any sturdy box with a lid of at least {:g} × {:g} mm, 3 to 12 mm thick, ".format(
            *layout.lid
        )
        + f"and {layout.height:.0f} mm of room under it. Drill it through the "
        "[paper template](drilling-template.pdf)."
    )


def _cutting(layout: BoxLayout) -> Iterator[str]:
    sizes = layout.build.sizes
    yield "## Cutting list"
    yield (
        "For a cutting service: each DXF is one part at its finished size, in mm, with only closed "
        "cuts. The engraving goes on the face that the DXF shows. If you leave it out, pencil its "
        "words on, as the steps go by them."
    )
    rows: Table = [("Part", "Quantity", "Material", "Size (mm)", "Cut", "Engrave")]
    for part, count in cut_list(layout):
        stem = file_stem(part)
        engrave = f"[SVG](engrave/{stem}.svg)" if part.engraving else ""
        rows.append(
            (part.name, count, part.material, size_of(part), f"[DXF](cut/{stem}.dxf)", engrave)
        )
    yield _markdown(rows)
    yield (
        f"For your own laser: these sheets are nested on a {sizes.bed.width:g} × "
        f"{sizes.bed.height:g} mm bed, and allow for a kerf of {sizes.kerf:g} mm. Engrave the blue "
        "lines, and then cut the red. For another bed, give `--bed`."
    )
    if warning := bed_warning(layout):
        yield f"**{' '.join(warning.splitlines())}**"
    rows = [("Sheet", "Material", "Parts")]
    for n, sheet in enumerate(sheets(layout), start=1):
        names = ", ".join(part.name for part in sheet.placed)
        rows.append((f"[{n}](sheets/{n}.svg)", sheet.material, names))
    yield _markdown(rows)
    yield (
        "Without a laser, drill the lid through the [paper template](drilling-template.pdf), and "
        f"glue and screw walls and ribs {layout.height:g} mm tall under its grey bands."
    )


def _assembly(layout: BoxLayout) -> Iterator[str]:
    yield from ("## Assembly", "![Every part, drawn apart](exploded.png)")
    yield (
        "Every bolt has a washer under its head and another under its lock nut. Snip any locating "
        "pegs off a button, tighten its ring nut, and lock that with a dab of silicone glue."
    )
    for n, stage in enumerate(stages(layout), start=1):
        yield from (f"### {n}. {stage.title}", stage.words, f"![{stage.title}](steps/{n}.png)")


def _wiring(layout: BoxLayout) -> Iterator[str]:
    yield from ("## Wiring", "![A button's lugs](button.svg)")
    if layout.build.has_carrier:
        yield (
            "The carrier board's files are in `hardware/build-files/carrier`. A plug's pin numbers "
            "are those printed on the board beside its socket."
        )
    else:
        yield "![The pins](header.svg)"
        yield (
            "Each pin has a screw terminal. Boards lay them out differently, so go by the names. "
            "Where two wires share one, twist them together."
        )
    yield "Also in [wires.csv](wires.csv)."
    yield from (_markdown(wires_table(layout)), "![The schematic](schematic.svg)")


def _power(build: Build) -> Iterator[str]:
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
    unchecked = "† Not checked against a data sheet. " * any(not f.source for f in figures)
    yield f"{unchecked}Sources: {sources}."
    if build.screen and build.screen.hdmi and not pi_powers_hdmi_screen(build):
        yield (
            "The screen has a supply of its own. The Pi can power one only if `--screen-current` "
            f"says that it draws at most {spare_usb_milliamps(build):g} mA."
        )
