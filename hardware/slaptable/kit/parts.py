"""The parts list: everything to order for a build. Prices are rough, in US dollars."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from slaptable.kit.circuit import Branch, Component, Lug, links
from slaptable.kit.geometry import Circle
from slaptable.kit.headers import Pin
from slaptable.kit.layout import PAD, BoxLayout
from slaptable.kit.panels import BOLT_HOLE, BOLT_REACH, panels
from slaptable.kit.sheets import ACRYLIC, sheets
from slaptable.wiring.model import Button
from slaptable.wiring.places import PLACES

ANY = "any"
SPADE_LEAD_MM, LEAD_SLACK_MM = 200, 220  # the slack lets the top be propped up beside the box
_SLAP_BUTTONS = {  # by size: the price, and Adafruit's numbers in the order of the places
    60: (6, (1190, 1194, 1193, 1191)),
    100: (10, (1185, 1189, 1188, 1186)),
}
_FLIP_BUTTONS = (3489, 3490, 3487, 3488)
_UNCHECKED = (1186, 1189, 1191, 1194)  # no source was found for these numbers' colours
_COMPONENTS = {
    Component.PULL: ("¼ W, with leads", "Yageo CFR-25JB-52-4K7", 0.1),
    Component.SERIES: ("¼ W, with leads", "Yageo CFR-25JB-52-330R", 0.1),
    Component.FILTER: ("ceramic, C0G, 5 %, with leads", "Vishay K102J15C0GF5TL2", 0.3),
    Component.FUSE: ("radial PTC", "Bourns MF-R030", 0.5),
}


class Part(NamedTuple):
    quantity: int
    name: str
    specification: str
    example: str
    each: float

    @property
    def total(self) -> float:
        return self.quantity * self.each


def parts(layout: BoxLayout) -> list[Part]:
    groups = (_computer, _screen, _buttons, _breadboard, _leads, _sheets, _fixings)
    return [part for group in groups for part in group(layout) if part.quantity]


def jumper_cm(layout: BoxLayout) -> int:
    needed = layout.longest_lead + LEAD_SLACK_MM - SPADE_LEAD_MM
    return next(cm for cm in (30, 50, 100) if 10 * cm >= needed)


def _computer(layout: BoxLayout) -> Iterator[Part]:
    if layout.build.on_pico:
        yield Part(1, "Pico", "with its header pins fitted", "Raspberry Pi Pico H", 5)
        yield Part(1, "USB cable", "micro-B to your computer, 2 m, for data", ANY, 5)
        return
    yield Part(1, "Raspberry Pi", "Pi 4 Model B, 2 GB", "Raspberry Pi 4 Model B", 55)
    yield Part(1, "Heat sink", "self-adhesive, 15 × 15 mm", ANY, 2)
    yield Part(1, "Power supply", "5.1 V, 3 A, USB-C", "Raspberry Pi 15W USB-C Power Supply", 8)
    yield Part(1, "SD card", "microSD, 32 GB, class A1 or A2", "SanDisk Ultra 32 GB", 10)
    yield Part(1, "Card reader", "microSD to USB, to write the card", ANY, 6)
    if layout.build.has_speaker:
        yield Part(1, "Speaker", "USB sound and power, up to 84 × 43 × 32 mm", "Adafruit 3369", 13)


def _screen(layout: BoxLayout) -> Iterator[Part]:
    screen = layout.build.screen
    if screen is None:
        if not layout.build.on_pico:
            yield Part(1, "Screen cable", "micro-HDMI to HDMI, 2 m, for your own screen", ANY, 8)
    elif screen.hdmi:
        outline = f"{screen.width:g} × {screen.height:g} × {screen.depth:g} mm"
        yield Part(1, "Screen", f"HDMI, {outline}, 5 V at up to 650 mA", "the one you measured", 70)
        yield Part(1, "Screen cable", "micro-HDMI to the screen's socket, 0.5 m, angled", ANY, 8)
        yield Part(1, "Screen power cable", "USB-A to the screen's socket, 0.5 m, angled", ANY, 4)
    else:
        yield Part(1, "Screen", "7 in, DSI, 1280 × 720", "Raspberry Pi Touch Display 2, 7 in", 60)
        ribbon = "15-way to 15-way ribbon, 1 mm pitch, 300 mm, contacts as on the screen's own"
        yield Part(1, "Screen cable", ribbon, "Adafruit 1648", 2)


def _buttons(layout: BoxLayout) -> Iterator[Part]:
    build, sizes = layout.build, layout.build.sizes
    price, numbers = _SLAP_BUTTONS.get(round(sizes.button_size), (8, ()))

    def small(name: str, colour: str, number: int) -> Part:
        example = f"Adafruit {number}" if 28 <= sizes.small_hole <= 31 else ANY
        specification = f"{colour} arcade button for a {sizes.small_hole:g} mm hole, 5 V LED"
        return Part(1, name, specification, example, 2.5)

    for place, button in build.wiring.buttons:
        if place is None:
            yield small("Menu button", "clear", 3491)
            continue
        name, colour = f"{PLACES[place].name} {button} button", PLACES[place].name.lower()
        if button is Button.FLIP:
            yield small(name, colour, _FLIP_BUTTONS[place])
        else:
            specification = (
                f"{colour} {sizes.button_size:g} mm arcade button for a {sizes.button_hole:g} mm "
                "hole, microswitch, LED with its own resistor"
            )
            example = _adafruit(numbers[place]) if numbers else ANY
            yield Part(1, name, specification, example, price)
    if build.has_power_button:
        yield small("Power button", "clear", 3491)


def _adafruit(number: int) -> str:
    return f"Adafruit {number}{' (number unchecked)' if number in _UNCHECKED else ''}"


def _breadboard(layout: BoxLayout) -> Iterator[Part]:
    build = layout.build
    if build.has_breadboard:
        specification = "solderless, 830 points, 63 rows, four unbroken rails, self-adhesive"
        yield Part(1, "Breadboard", specification, "BusBoard BB830", 9)
    if build.wiring.lamps:
        yield Part(1, "Lamp driver", "ULN2803A, 18-pin DIP", "STMicroelectronics ULN2803A", 2.5)
    used = Counter(link.what for link in links(build))
    for component, (specification, example, each) in _COMPONENTS.items():
        yield Part(used[component], str(component), specification, example, each)


def _leads(layout: BoxLayout) -> Iterator[Part]:
    wires = [link for link in links(layout.build) if link.is_wire]
    lugs = [wire.end for wire in wires if isinstance(wire.end, Lug)]
    pairs = Counter(_spade(lug) for lug in lugs if lug.name in ("NO", "LED +"))
    for (width, example), count in pairs.items():
        specification = f"{width} mm spades to a 2-pin socket, 20 cm, pack of 10 pairs"
        specification += f" ({count} used)"
        yield Part(math.ceil(count / 10), "Spade leads", specification, example, 5)

    def ends(wire: Branch) -> str:
        on_the_pi = isinstance(wire.start, Pin) and not layout.build.on_pico
        return "socket to pin" if on_the_pi else "pin to pin"

    for kind in sorted(set(map(ends, wires))):
        colours = Counter(wire.what for wire in wires if ends(wire) == kind)
        used = ", ".join(f"{count} {colour}" for colour, count in colours.most_common())
        specification = f"{kind}, {jumper_cm(layout)} cm, ribbon of 40 in 10 colours ({used} used)"
        yield Part(math.ceil(max(colours.values()) / 4), "Jumper wires", specification, ANY, 4)


def _spade(lug: Lug) -> tuple[float, str]:
    if not lug.owner.endswith(Button.SLAP):
        return 2.8, "Adafruit 1152"
    return (4.8, "Adafruit 3835") if lug.name == "NO" else (6.3, "Adafruit 3838")


def _sheets(layout: BoxLayout) -> Iterator[Part]:
    for sheet in sheets(layout):
        width, height = map(math.ceil, sheet.size)
        per_square_metre = 300 if ACRYLIC in sheet.material else 110
        price = 4 + round(per_square_metre * width * height / 1e6)
        specification = f"{sheet.material}, {width} × {height} mm, laser cut"
        yield Part(1, f"Sheet: {sheet.name}", specification, f"cut/{sheet.name}.dxf", price)


def _fixings(layout: BoxLayout) -> Iterator[Part]:
    cut = panels(layout)
    holes = [*cut["top"].holes, *cut["base"].holes]
    bolts = sum(isinstance(hole, Circle) and hole.diameter == BOLT_HOLE for hole in holes)
    length = layout.bolt_length(BOLT_REACH)
    yield Part(bolts, "Bolt", f"M3 × {length} mm, pan head", "ISO 7045", 0.1)
    yield Part(bolts, "Nut", "M3, 5.5 mm across the flats", "ISO 4032", 0.05)
    if not layout.build.on_pico:
        yield Part(4, "Standoff", "M2.5 × 10 mm, threaded at both ends", ANY, 0.4)
        yield Part(4, "Screw", "M2.5 × 5 mm, Pi to standoff", "ISO 7045", 0.1)
        length = layout.bolt_length(2.5)
        yield Part(4, "Screw", f"M2.5 × {length} mm, base to standoff", "ISO 7045", 0.1)
    yield Part(9, "Non-slip foot", "self-adhesive rubber, 20 mm square, 8 mm high", ANY, 0.5)
    yield Part(1, "Foam tape", f"double-sided, {PAD} mm thick, 1 m", ANY, 4)
    yield Part(1, "Cable ties", "100 × 2.5 mm, pack of 20, with 8 self-adhesive mounts", ANY, 4)
    yield Part(1, "Insulating tape", "to hold jumper wires in the spade leads", ANY, 1)
