"""Every file of a build, by its name in the build's folder."""

from slaptable.kit.box.assembly import stages
from slaptable.kit.box.layout import BoxLayout
from slaptable.kit.box.sheets import cut_list, sheets
from slaptable.kit.draw.box import exploded_picture, finished_picture, stage_picture
from slaptable.kit.draw.button import button_picture
from slaptable.kit.draw.cutting import engraving_svg, part_dxf, sheet_svg
from slaptable.kit.draw.header import header_picture
from slaptable.kit.draw.schematic import schematic
from slaptable.kit.draw.template import drilling_template
from slaptable.kit.pages import as_csv, build_page, config_file, file_stem, parts_table, wires_table
from slaptable.kit.parts import parts


def build_files(layout: BoxLayout) -> dict[str, bytes]:
    build = layout.build
    files = {
        "README.md": build_page(layout),
        "config.toml": config_file(build),
        "parts.csv": as_csv(parts_table(parts(layout))),
        "wires.csv": as_csv(wires_table(layout)),
        "button.svg": button_picture(build),
        "schematic.svg": schematic(build),
        "box.png": finished_picture(layout),
        "drilling-template.pdf": drilling_template(layout),
    }
    if not build.has_carrier:
        files["header.svg"] = header_picture(build)
    if build.is_quick:
        return files
    files["exploded.png"] = exploded_picture(layout)
    for number, stage in enumerate(stages(layout), start=1):
        files[f"steps/{number}.png"] = stage_picture(number, stage)
    for part, _ in cut_list(layout):
        files[f"cut/{file_stem(part)}.dxf"] = part_dxf(part)
        if part.engraving:
            files[f"engrave/{file_stem(part)}.svg"] = engraving_svg(part)
    for number, sheet in enumerate(sheets(layout), start=1):
        files[f"sheets/{number}.svg"] = sheet_svg(sheet, build.sizes)
    return files
