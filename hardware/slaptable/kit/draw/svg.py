"""A page to draw on, with y down, that writes the same SVG on every machine."""

from collections.abc import Iterable
from xml.etree import ElementTree

from slaptable.kit.box.geometry import Xy

INK, FAINT, PAPER, WARNING = "#22262b", "#8a9099", "#ffffff", "#b3261e"
COLOURS = {
    "red": "#d9352f",
    "blue": "#2b6fdb",
    "green": "#2a9d4b",
    "yellow": "#f2c018",
    "white": "#f7f7f2",
    "grey": "#9aa0a6",
    "black": "#26282b",
    "orange": "#f28522",
    "brown": "#8a5a2b",
    "purple": "#8e44ad",
}

Value = str | float


def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


def path_data(points: Iterable[Xy], *, close: bool = False) -> str:
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points) + "Z" * close


class Svg:
    def __init__(self, title: str, width: float, height: float, unit: str = "") -> None:
        self._root = ElementTree.Element(
            "svg",
            xmlns="http://www.w3.org/2000/svg",
            width=number(width) + unit,
            height=number(height) + unit,
            viewBox=f"0 0 {number(width)} {number(height)}",
        )
        self._root.set("font-family", "Helvetica, Arial, sans-serif")
        self._root.set("stroke-linejoin", "round")
        self._root.set("stroke-linecap", "round")
        self.add("title").text = title

    @classmethod
    def picture(cls, title: str, subtitle: str, width: float, height: float) -> "Svg":
        """A headed white page, which stays legible on a dark web page."""
        svg = cls(title, width, height)
        svg.rect(0, 0, width, height, PAPER)
        svg.text(24, 32, title, 20, font_weight="bold")
        svg.text(24, 56, subtitle)
        return svg

    def add(self, tag: str, **attributes: Value) -> ElementTree.Element:
        spelled = {
            name.replace("_", "-"): value if isinstance(value, str) else number(value)
            for name, value in attributes.items()
        }
        return ElementTree.SubElement(self._root, tag, spelled)

    def rect(self, x: float, y: float, w: float, h: float, fill: str, **style: Value) -> None:
        self.add("rect", x=x, y=y, width=w, height=h, fill=fill, **style)

    def circle(self, x: float, y: float, radius: float, fill: str, **style: Value) -> None:
        self.add("circle", cx=x, cy=y, r=radius, fill=fill, **style)

    def polygon(self, points: Iterable[Xy], fill: str, **style: Value) -> None:
        self.add("path", d=path_data(points, close=True), fill=fill, **style)

    def line(self, points: Iterable[Xy], colour: str = INK, width: float = 1) -> None:
        self.add("path", d=path_data(points), fill="none", stroke=colour, stroke_width=width)

    def wire(self, points: list[Xy], colour: str, width: float = 4) -> None:
        """Outlined, so that white and yellow wires show."""
        self.line(points, INK, width + 1.6)
        self.line(points, COLOURS[colour], width)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 13,
        anchor: str = "start",
        **style: Value,
    ) -> None:
        """Words whose middle is at height y."""
        style = {"fill": INK, **style}
        label = self.add(
            "text", x=x, y=y + 0.35 * size, font_size=size, text_anchor=anchor, **style
        )
        label.text = words

    def to_bytes(self) -> bytes:
        ElementTree.indent(self._root, "")
        return ElementTree.tostring(self._root, encoding="unicode").encode() + b"\n"
