"""Every file of a build, by its name in the build's folder."""

from slaptable.kit.builds import Build
from slaptable.kit.draw.box import finished_picture, opened_picture
from slaptable.kit.draw.breadboard import breadboard_picture
from slaptable.kit.draw.button import button_picture
from slaptable.kit.draw.cutting import sheet_dxf, sheet_svg
from slaptable.kit.draw.header import header_picture
from slaptable.kit.draw.schematic import schematic
from slaptable.kit.draw.template import drilling_template
from slaptable.kit.layout import BoxLayout
from slaptable.kit.pages import as_csv, build_page, parts_table, wires_table
from slaptable.kit.sheets import sheets


def build_files(build: Build) -> dict[str, bytes]:
    layout = BoxLayout(build)
    files = {
        "README.md": build_page(layout),
        "parts.csv": as_csv(parts_table(layout)),
        "wires.csv": as_csv(wires_table(build)),
        "header.svg": header_picture(build),
        "button.svg": button_picture(build),
        "schematic.svg": schematic(build),
        "box.svg": finished_picture(layout),
        "inside.svg": opened_picture(layout),
        "drilling-template.pdf": drilling_template(layout),
    }
    if build.has_breadboard:
        files["breadboard.svg"] = breadboard_picture(build)
    for sheet in sheets(layout):
        files[f"cut/{sheet.name}.dxf"] = sheet_dxf(sheet, build.sizes.kerf)
        files[f"cut/{sheet.name}.svg"] = sheet_svg(sheet, build.sizes.kerf)
    return files
