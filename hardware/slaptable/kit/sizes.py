"""The measurements a maker may change. All lengths are in millimetres."""

import re
from dataclasses import dataclass, fields

from slaptable.errors import SlaptableError

MIN_BEZEL_LIP = 1.5  # how far a button's rim must reach past its hole
SMALL_BUTTON = 34  # across the rim of a flip, menu or power button


def _require(what: str, value: float, low: float, high: float, unit: str = "mm") -> None:
    if not low <= value <= high:
        raise SlaptableError(f"The {what} must be {low:g} to {high:g} {unit}, not {value:g}.")


def _lengths(text: str, count: int) -> list[float] | None:
    pattern = r"\s*[x×]\s*".join([r"(\d+(?:\.\d+)?)"] * count) + r"\s*(?:mm)?"
    found = re.fullmatch(pattern, text.strip().lower())
    return [float(length) for length in found.groups()] if found else None


@dataclass(frozen=True)
class ScreenSize:
    """A screen's outline, lying on its back with a long edge toward Red."""

    width: float
    height: float
    depth: float
    border: float = 4  # from a short edge to the picture
    hdmi: bool = True

    def __post_init__(self) -> None:
        _require("screen's width", self.width, 140, 400)
        _require("screen's height", self.height, 85, min(self.width, 260))
        _require("screen's depth", self.depth, 3, 40)

    def __str__(self) -> str:
        return f"{self.width:g}x{self.height:g}x{self.depth:g}"


TOUCH_DISPLAY_2 = ScreenSize(189.5, 120, 15, border=17.25, hdmi=False)
NAMED_SCREENS = {"touch-display-2": TOUCH_DISPLAY_2, "none": None}


def parse_screen(text: str) -> ScreenSize | None:
    """A screen's name, or the outline of an HDMI screen, such as 235x143x18."""
    text = text.strip().lower()
    if text in NAMED_SCREENS:
        return NAMED_SCREENS[text]
    outline = _lengths(text, 3)
    if not outline:
        raise SlaptableError(
            f"{text!r} is not a screen. Give {', '.join(NAMED_SCREENS)}, "
            "or an HDMI screen's width, height and depth in mm, such as 235x143x18."
        )
    return ScreenSize(outline[0], outline[1], outline[2])


@dataclass(frozen=True)
class Bed:
    """The largest sheet that a laser cuts, long side first."""

    width: float
    height: float

    def __post_init__(self) -> None:
        _require("bed's short side", self.height, 100, 5000)
        _require("bed's long side", self.width, 100, 5000)

    def __str__(self) -> str:
        return f"{self.width:g}x{self.height:g}"


def parse_bed(text: str) -> Bed:
    sides = _lengths(text, 2)
    if not sides:
        raise SlaptableError(f"{text!r} is not a bed. Give its two sides in mm, such as 600x400.")
    return Bed(max(sides), min(sides))


@dataclass(frozen=True)
class Sizes:
    button_size: float = 60  # across a slap button's rim
    button_hole: float = 25
    button_depth: float = 52.5  # of its stem and switch, below the panel
    small_hole: float = 30
    thickness: float = 6
    kerf: float = 0.15
    screen: ScreenSize | None = TOUCH_DISPLAY_2
    screen_current: float | None = None  # of an HDMI screen, in mA at 5 V
    bed: Bed = Bed(600, 400)

    def __post_init__(self) -> None:
        _require("button size", self.button_size, 30, 120)
        _require("button hole", self.button_hole, 16, self.button_size - 2 * MIN_BEZEL_LIP)
        _require("button depth", self.button_depth, 20, 100)
        _require("small hole", self.small_hole, 12, SMALL_BUTTON - 2 * MIN_BEZEL_LIP)
        _require("sheet thickness", self.thickness, 4, 10)
        _require("kerf", self.kerf, 0, 0.6)
        if self.screen_current is not None:
            _require("screen's current", self.screen_current, 0, 10_000, "mA")
            if not (self.screen and self.screen.hdmi):
                raise SlaptableError(
                    "--screen-current is for an HDMI screen in the box. "
                    "Give its outline too, as in --screen 235x143x18."
                )

    @property
    def options(self) -> list[str]:
        """What to give `slaptable kit` for these sizes."""
        values = {field: getattr(self, field.name) for field in fields(self)}
        return [
            f"--{field.name.replace('_', '-')} {str(value).lower().removesuffix('.0')}"
            for field, value in values.items()
            if value != field.default
        ]
