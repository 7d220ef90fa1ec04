"""The measurements a maker may change. All are in millimetres."""

import re
from dataclasses import dataclass

from slaptable.errors import SlaptableError

MIN_BEZEL_LIP = 1.5  # how far a button's rim must reach past its hole
SMALL_BUTTON = 34  # across the rim of a flip, menu or power button


def _require(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise SlaptableError(f"The {what} must be {low:g} to {high:g} mm, not {value:g}.")


@dataclass(frozen=True)
class ScreenSize:
    """A screen's outline, lying on its back with a long edge toward Red."""

    width: float
    height: float
    depth: float
    border: float = 4  # from the outline to the picture
    hdmi: bool = True

    def __post_init__(self) -> None:
        _require("screen's width", self.width, 140, 400)
        _require("screen's height", self.height, 85, min(self.width, 260))
        _require("screen's depth", self.depth, 3, 40)


TOUCH_DISPLAY_2 = ScreenSize(189.5, 120, 15, border=16, hdmi=False)
NAMED_SCREENS = {"touch-display-2": TOUCH_DISPLAY_2, "none": None}


def parse_screen(text: str) -> ScreenSize | None:
    """A screen's name, or the outline of an HDMI screen, such as 235x143x18."""
    text = text.strip().lower()
    if text in NAMED_SCREENS:
        return NAMED_SCREENS[text]
    outline = re.fullmatch(r"\s*[x×]\s*".join([r"(\d+(?:\.\d+)?)"] * 3) + r"\s*(?:mm)?", text)
    if not outline:
        raise SlaptableError(
            f"{text!r} is not a screen. Give {', '.join(NAMED_SCREENS)}, "
            "or an HDMI screen's width, height and depth in mm, such as 235x143x18."
        )
    return ScreenSize(float(outline[1]), float(outline[2]), float(outline[3]))


@dataclass(frozen=True)
class Sizes:
    button_size: float = 60  # across a slap button's rim
    button_hole: float = 25
    button_depth: float = 52.5  # of its stem and switch, below the panel
    small_hole: float = 30
    thickness: float = 6
    kerf: float = 0.15
    screen: ScreenSize | None = TOUCH_DISPLAY_2

    def __post_init__(self) -> None:
        _require("button size", self.button_size, 30, 120)
        _require("button hole", self.button_hole, 16, self.button_size - 2 * MIN_BEZEL_LIP)
        _require("button depth", self.button_depth, 20, 100)
        _require("small hole", self.small_hole, 12, SMALL_BUTTON - 2 * MIN_BEZEL_LIP)
        _require("sheet thickness", self.thickness, 4, 10)
        _require("kerf", self.kerf, 0, 0.6)
