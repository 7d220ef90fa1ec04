"""The lugs of the two kinds of button, and the wire that goes on each."""

from collections.abc import Sequence

from slaptable.kit.box.geometry import Xy
from slaptable.kit.builds import Build
from slaptable.kit.draw.svg import COLOURS, FAINT, INK, PAPER, Svg
from slaptable.kit.wires import (
    FIVE_VOLT_COLOUR,
    GROUND_COLOUR,
    LAMP_RETURN_COLOUR,
    THREE_VOLT_COLOUR,
)
from slaptable.wiring.model import Rail

WOOD, METAL, PLASTIC, RIM = "#e2c391", "#c9ced4", "#3a3f46", "#1b1d20"


def button_picture(build: Build) -> bytes:
    subtitle = "From the side. Lugs differ between makers: go by the words moulded beside them."
    svg = Svg.picture(f"{build.title}: a button's lugs", subtitle, 980, 560)
    _slap_button(svg, build)
    if not build.is_quick:
        _small_button(svg, build)
    svg.text(24, 512, "NO is joined to COM while the button is down; NC, while it is up.")
    if build.wiring.lamps:
        svg.text(
            24, 534, "An LED that stays dark is probably the wrong way round: swap its spades."
        )
    return svg.to_bytes()


def _body(svg: Svg, x: float, title: str, half_cap: float, half_stem: float, stem: float) -> None:
    svg.text(x, 98, title, 15, "middle", font_weight="bold")
    svg.rect(x - half_cap + 10, 120, 2 * half_cap - 20, 40, COLOURS["red"], rx=16, stroke=INK)
    svg.rect(x - half_cap, 144, 2 * half_cap, 20, RIM, rx=4)
    svg.rect(x - half_cap - 50, 164, 2 * half_cap + 100, 18, WOOD, stroke=INK)
    svg.rect(x - half_stem, 164, 2 * half_stem, stem, PLASTIC)
    svg.rect(x - half_stem - 14, 182, 2 * half_stem + 28, 18, RIM, rx=3)
    svg.text(x + half_stem + 22, 194, "nut", 12, fill=FAINT)


def _lug(svg: Svg, root: Xy, tip: Xy, wire: Sequence[Xy], colour: str | None) -> None:
    svg.line([root, tip], INK, 11)
    svg.line([root, tip], METAL, 8)
    if colour:
        svg.wire([tip, *wire], colour)
    svg.circle(*tip, 2, PAPER)


def _caption(svg: Svg, x: float, y: float, lug: str, note: str, anchor: str) -> None:
    svg.text(x, y - 9, lug, 15, anchor, font_weight="bold")
    svg.text(x, y + 9, note, 13, anchor)


def _common(build: Build) -> tuple[str, str]:
    if build.wiring.closes_to is Rail.GROUND:
        return GROUND_COLOUR, f"{GROUND_COLOUR}, ground"
    return THREE_VOLT_COLOUR, f"{THREE_VOLT_COLOUR}, 3.3 V"


def _slap_button(svg: Svg, build: Build) -> None:
    x, lit = 490 if build.is_quick else 270, bool(build.wiring.lamps)
    common_colour, common_note = _common(build)
    _lug(svg, (x + 40, 345), (x + 76, 345), [], None)
    _lug(svg, (x + 40, 378), (x + 76, 378), [(x + 120, 378)], "red")
    svg.line([(x - 20, 390), (x - 20, 414)], INK, 11)
    _lug(svg, (x - 20, 414), (x + 14, 414), [(x + 50, 414), (x + 50, 448)], common_colour)
    svg.line([(x - 20, 390), (x - 20, 414)], METAL, 8)
    for side, colour in ((-1, FIVE_VOLT_COLOUR), (1, LAMP_RETURN_COLOUR)):
        wire = [(x + side * 120, 280)]
        _lug(svg, (x + side * 30, 280), (x + side * 70, 280), wire, colour if lit else None)
    _body(svg, x, "Slap button", 90, 34, 96)
    svg.rect(x - 40, 260, 80, 66, "#f0efe8", stroke=INK, rx=4)
    svg.text(x, 292, "lamp holder", 11, "middle")
    svg.rect(x - 52, 326, 104, 68, RIM, rx=6)
    svg.text(x, 360, "microswitch", 12, "middle", fill=PAPER)
    _caption(svg, x - 130, 280, "LED +", "purple, 5 V" if lit else "leave bare", "end")
    _caption(svg, x + 130, 280, "LED −", "brown, driver" if lit else "leave bare", "start")
    _caption(svg, x + 130, 386, "NO", "the place's colour", "start")
    _caption(svg, x + 92, 338, "NC", "leave bare", "start")
    _caption(svg, x + 50, 472, "COM", common_note, "middle")


def _small_button(svg: Svg, build: Build) -> None:
    x, lit = 750, bool(build.wiring.lamps)
    lugs = (
        ("LED +", -42, -108, FIVE_VOLT_COLOUR if lit else None),
        ("COM", -14, -36, _common(build)[0]),
        ("NO", 14, 36, "red"),
        ("LED −", 42, 108, LAMP_RETURN_COLOUR if lit else None),
    )
    for name, at, spread, colour in lugs:
        wire = [(x + at, 308), (x + spread, 345), (x + spread, 365)]
        _lug(svg, (x + at, 250), (x + at, 288), wire, colour)
        across, down = (spread, 384) if colour else (round(1.9 * at), 284)
        svg.text(x + across, down, name, 15, "middle", font_weight="bold")
    _body(svg, x, "Flip, menu or power button", 62, 52, 94)
    svg.text(x, 418, "It has no NC. The two lugs on the switch in", anchor="middle")
    svg.text(x, 436, "the middle are COM and NO, either way round.", anchor="middle")
    svg.text(x, 454, "The LEDs of the menu and power buttons stay bare.", anchor="middle")
