"""The parts list: everything to order for a build. Prices are estimates, in US dollars."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from slaptable.kit.box.assembly import loose_parts
from slaptable.kit.box.layout import FOOT, TRIM, BoxLayout
from slaptable.kit.box.modules import MODULE_SIZES, PICO_BOARD, SPEAKER, lead_length, modules
from slaptable.kit.box.panels import ACRYLIC
from slaptable.kit.box.sheets import cut_list
from slaptable.kit.carrier import BOARD_SIZE, FUSE_MA, Lug, components
from slaptable.kit.power import LAMP, pi_powers_hdmi_screen
from slaptable.kit.wires import (
    DRIVER_MODULE,
    FUSED,
    LAMP_STRIP,
    SUPPLY_STRIP,
    colour_of,
    wires,
)
from slaptable.wiring.model import Button

ANY = "any"
_SLAP_BUTTONS = {60: (6, "Adafruit 1190 (red)"), 100: (10, "Adafruit 1185 (red)")}  # by size
_STRIP = "at least 10 screws, all joined, with a cover"
_MODULES = {
    PICO_BOARD: ("a socket for a Pico, with a screw terminal for each pin, ready soldered", ANY, 8),
    SPEAKER: ("USB sound and power", "Adafruit 3369", 13),
    DRIVER_MODULE: ("ULN2803 module, with screw terminals on both sides", ANY, 8),
    LAMP_STRIP: (_STRIP, ANY, 4),
    SUPPLY_STRIP: (_STRIP, ANY, 4),
}
_FIXINGS = {
    "bolt": ("button head", "ISO 7380", 0.5),
    "lock nut": ("with a nylon insert", "DIN 985", 0.1),
    "spacer": ("nylon, for M2.5, at most 6 mm across", ANY, 0.2),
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
    groups = (
        _computer,
        _screen,
        _buttons,
        _boards,
        _leads,
        _quick_box if layout.build.is_quick else _box,
    )
    return [part for group in groups for part in group(layout) if part.quantity]


def board_parts() -> list[Part]:
    """Of the carrier board, in the order to solder them in."""
    specification = "{} × {} mm, 2 layers, 1.6 mm, 1 oz copper; a batch of five".format(*BOARD_SIZE)
    found = [Part(1, "Carrier board", specification, "carrier/gerbers.zip", 5)]
    every = components()
    for device in dict.fromkeys(component.device for component in every):
        references = [component.reference for component in every if component.device is device]
        specification = f"{device.specification}; {' '.join(references)}"
        found.append(
            Part(len(references), device.name, specification, device.example, device.price)
        )
    return found


def _computer(layout: BoxLayout) -> Iterator[Part]:
    if layout.build.on_pico:
        yield Part(1, "Pico", "with its header pins fitted", "Raspberry Pi Pico H", 5)
        yield Part(1, "USB cable", "micro-B to your computer, 2 m, for data", ANY, 3)
    elif not layout.build.is_quick:
        yield Part(1, "Raspberry Pi", "Pi 4 Model B, 2 GB", "Raspberry Pi 4 Model B", 55)
        yield Part(1, "Heat sink", "self-adhesive, 15 × 15 mm, at most 5 mm tall", ANY, 2)
        yield Part(1, "Power supply", "5.1 V, 3 A, USB-C", "Raspberry Pi 15W USB-C Power Supply", 8)
        yield Part(1, "SD card", "microSD, 32 GB, class A1 or A2", "SanDisk Ultra 32 GB", 10)
        yield Part(1, "Card reader", "microSD to USB, to write the card", ANY, 6)


def _screen(layout: BoxLayout) -> Iterator[Part]:
    build, screen = layout.build, layout.build.screen
    if screen is None:
        if not build.on_pico and not build.is_quick:
            yield Part(1, "Screen cable", "micro-HDMI to HDMI, 2 m, for your own screen", ANY, 8)
    elif screen.hdmi:
        outline = f"{screen.width:g} × {screen.height:g} × {screen.depth:g} mm"
        yield Part(1, "Screen", f"HDMI, {outline}", "the one you measured", 70)
        yield Part(1, "Screen cable", "micro-HDMI to the screen's socket, 0.5 m, angled", ANY, 8)
        if pi_powers_hdmi_screen(build):
            yield Part(1, "Screen power cable", "USB-A to its socket, 0.5 m, angled", ANY, 4)
        else:
            yield Part(1, "Screen power supply", "as its maker asks, with an angled plug", ANY, 10)
    else:
        yield Part(1, "Screen", "7 in, DSI, 1280 × 720", "Raspberry Pi Touch Display 2, 7 in", 60)
        ribbon = "15-way to 15-way ribbon, 1 mm pitch, 500 mm, contacts as on the screen's own"
        yield Part(1, "Screen cable", ribbon, ANY, 3)
        yield Part(2, "Butt splice", "insulated, to crimp; lengthens the screen's lead", ANY, 0.2)


def _buttons(layout: BoxLayout) -> Iterator[Part]:
    sizes, lamps = layout.build.sizes, layout.build.wiring.lamps

    def colours(button: Button) -> list[str]:
        return [colour_of(control) for control in layout.mounts if control.button is button]

    price, example = _SLAP_BUTTONS.get(round(sizes.button_size), (8, ANY))
    slaps, flips = colours(Button.SLAP), colours(Button.FLIP)
    big = f"{sizes.button_size:g} mm arcade button with a microswitch"
    big += f", for a {sizes.button_hole:g} mm hole"
    yield Part(len(slaps), "Slap button", f"{big}: {', '.join(slaps)}", example, price)
    led = f"5 V LED with its own resistor, at most {LAMP.milliamps:g} mA"
    lit = sum(lamp.button is Button.SLAP for lamp in lamps)
    wedge = f"{led}, T10 wedge base. It replaces the button's 12 V one, which is dim at 5 V"
    yield Part(lit, "Slap lamp", wedge, ANY, 1)
    small = f"arcade button with a ring nut, for a {sizes.small_hole:g} mm hole"
    example = "Adafruit 3489 (red)" if 28 <= sizes.small_hole <= 31 else ANY
    yield Part(len(flips), "Flip button", f"{small}, {led}: {', '.join(flips)}", example, 2.5)
    for name in layout.wall_buttons:
        yield Part(1, f"{name} button", f"{small}: clear or white", ANY, 2.5)


def _boards(layout: BoxLayout) -> Iterator[Part]:
    if layout.build.has_carrier:
        yield from board_parts()
    elif not layout.build.on_pico:
        specification = "plugs onto the header, with a screw terminal for each pin, ready soldered"
        specification += "" if layout.build.is_quick else "; 65 × 56 mm, with the Pi's four holes"
        yield Part(1, "Terminal board", specification, ANY, 12)
    for module in modules(layout):
        specification, example, price = _MODULES[module.name]
        if not layout.build.is_quick:
            specification += "; up to {} × {} × {} mm".format(*MODULE_SIZES[module.name])
        yield Part(1, module.name, specification, example, price)


def spade_width(lug: Lug) -> float:
    if not lug.owner.endswith(Button.SLAP):
        return 2.8
    return 6.3 if lug.name.startswith("LED") else 4.8


def _leads(layout: BoxLayout) -> Iterator[Part]:
    every = wires(layout.build)
    if layout.build.is_quick:
        longest = max(lead_length(layout, wire) for wire in every)
        specification = f"at least {longest:g} mm, with a 4.8 mm insulated spade socket on one end"
        yield Part(len(every), "Button lead", specification, "sold for arcade buttons", 0.5)
        return
    metres = Counter[str]()
    for wire in every:
        metres[wire.colour] += int(lead_length(layout, wire))
    if metres.pop(FUSED, 0):
        yield Part(1, "Fuse holder", f"in line, with leads, and a {FUSE_MA} mA slow fuse", ANY, 2)
    lengths = {colour: math.ceil(length / 1000) for colour, length in metres.items()}
    each = ", ".join(f"{colour} {length}" for colour, length in lengths.items())
    yield Part(sum(lengths.values()), "Wire, by the metre", f"stranded, 22 AWG: {each}", ANY, 0.3)
    spades = Counter(spade_width(wire.end) for wire in every if wire.has_spade)
    for width, count in sorted(spades.items()):
        yield Part(
            count,
            f"{width} mm spade socket",
            "to crimp, with a locking dimple and a sleeve",
            ANY,
            0.1,
        )
    if layout.build.has_carrier:
        used = {wire.start.owner for wire in every if isinstance(wire.start, Lug)}
        plugs = Counter(max(c.lugs) for c in components() if c.lugs and f"{c.label} plug" in used)
        for ways, count in plugs.items():
            yield Part(count, f"{ways}-way plug", "JST XA housing", f"JST XAP-{ways:02}V-1", 0.2)
        yield Part(len(every) + 8, "Plug contact", "JST XA, 8 to spare", "JST SXA-001T-P0.6", 0.1)


def _quick_box(layout: BoxLayout) -> Iterator[Part]:
    yield Part(1, "Foam tape", "double-sided, 20 cm", ANY, 1)
    yield Part(10, "Cable tie", "200 × 2.5 mm", ANY, 0.05)
    yield Part(4, "Non-slip foot", "self-adhesive rubber", ANY, 0.3)


def _box(layout: BoxLayout) -> Iterator[Part]:
    cut = cut_list(layout)
    for material in dict.fromkeys(part.material for part, _ in cut):
        areas = [
            part.outline.envelope.area
            for part, n in cut
            for _ in range(n)
            if part.material == material
        ]
        price = 5 + round((300 if ACRYLIC in material else 110) * sum(areas) / 1e6)
        specification = f"{material}, {len(areas)} in all; see the cutting list"
        yield Part(1, "Laser-cut parts", specification, "a cutting service", price)
    loose = Counter((part.name, part.size) for part in loose_parts(layout))
    for (name, size), count in sorted(loose.items()):
        if name in _FIXINGS:
            yield Part(count, f"{size} {name}", *_FIXINGS[name])
        if name == "lock nut":
            yield Part(2 * count, f"{size} washer", "one under each head and nut", "ISO 7089", 0.05)
    foot = "self-adhesive rubber, {} mm across, at least {} mm high".format(*FOOT)
    yield Part(loose["foot", ""], "Non-slip foot", foot, ANY, 0.5)
    trim = f"rubber U-channel for a {layout.build.sizes.thickness:g} mm edge"
    trim += f"; cut its sides down to {TRIM} mm"
    yield Part(math.ceil(2 * sum(layout.lid) / 1000), "Edge trim, by the metre", trim, ANY, 3)
    yield Part(1, "Silicone glue", "neutral cure, for the trim and the buttons' nuts", ANY, 4)
    yield Part(1, "Foam tape", "double-sided, 18 mm wide, 2 or 3 mm thick, 2 m", ANY, 4)
    yield Part(1, "Cable ties", "20 of 300 × 3.5 mm, with 10 self-adhesive mounts", ANY, 4)
