"""The circuit diagram: one button's input, the lamp driver and the power button."""

# mypy: disable-error-code="no-untyped-call"

import schemdraw
from schemdraw import elements as elm

from slaptable.kit.builds import Build
from slaptable.kit.carrier import (
    DRIVER_CHANNELS,
    FILTER,
    FUSE_MA,
    POWER_SERIES,
    PULL,
    SERIES,
    ComponentKind,
    driver_channels,
    name_of,
)
from slaptable.wiring.model import POWER_PIN, Rail

LINE = 0.55  # from one line of text to the next


def schematic(build: Build) -> bytes:
    schemdraw.svgconfig.text = "text"
    drawing = schemdraw.Drawing(canvas="svg", show=False)
    drawing.config(fontsize=12, font="sans-serif", bgcolor="white", lw=1.6, unit=2.5, margin=0.6)
    _note(drawing, 0, 5.8, f"{build.title}: schematic", size=18)
    _input(drawing, build)
    if build.has_power_button:
        _power_button(drawing, build)
    if build.wiring.lamps:
        _lamps(drawing, build)
    _note(drawing, 20, 0, " ")  # room for fonts wider than the one that was measured
    picture: bytes = drawing.get_imagedata("svg")
    return picture + f"\n<!-- schemdraw {schemdraw.__version__} -->\n".encode()


def _note(drawing: schemdraw.Drawing, x: float, y: float, *lines: str, size: int = 12) -> None:
    for index, line in enumerate(lines):
        label = elm.Label().right().at((x, y - LINE * index))
        drawing.add(label.label(line, halign="left", fontsize=size))


def _value(device: ComponentKind) -> str:
    return device.name.rpartition(" ")[0]


def _rail(drawing: schemdraw.Drawing, rail: Rail) -> None:
    drawing.add(elm.Ground() if rail is Rail.GROUND else elm.Vdd().label("3.3 V"))


def _input(drawing: schemdraw.Drawing, build: Build) -> None:
    buttons, closes_to = build.wiring.buttons, build.wiring.closes_to
    _note(drawing, 0, 4.6, f"Each of the {len(buttons)} buttons", size=14)
    drawing.add(elm.Tag(width=2.2).left().at((2.2, 0)).label("its pin"))
    drawing.add(elm.Line().right().at((2.2, 0)).length(1.3))
    if build.has_carrier:
        drawing.add(elm.Dot())
        drawing.add(elm.Capacitor().down().label(_value(FILTER)))
        drawing.add(elm.Ground())
        drawing.add(elm.Resistor().right().at((3.5, 0)).length(3.5).label(_value(SERIES)))
        drawing.add(elm.Dot())
        drawing.add(elm.Resistor().up().label(_value(PULL)))
        _rail(drawing, Rail.SUPPLY)
        notes = ["The resistor in line and the capacitor blunt static and noise."]
    else:
        drawing.add(elm.Dot())
        pulls_up = closes_to is Rail.GROUND
        pull = elm.Resistor().up() if pulls_up else elm.Resistor().down()
        drawing.add(pull.label(f"inside the\n{build.header.board}", loc="bottom"))
        _rail(drawing, Rail.SUPPLY if pulls_up else Rail.GROUND)
        drawing.add(elm.Line().right().at((3.5, 0)).length(3.5))
        notes = ["Nothing protects these pins: keep their wires away from 5 V."]
    _switch(drawing, (7, 0), closes_to)
    _note(drawing, 0, -4, *notes)
    pins = [f"{name_of(c)}: {build.header.gpio(gpio)}" for c, gpio in buttons.items()]
    _note(drawing, 13.5, 3.4, *pins)


def _switch(drawing: schemdraw.Drawing, at: tuple[float, float], closes_to: Rail) -> None:
    switch = elm.Button().right().at(at).length(4.5)
    drawing.add(switch)
    _rail(drawing, closes_to)
    _note(drawing, at[0] + 1.2, at[1] - 0.45, "NO", size=10)
    _note(drawing, at[0] + 2.6, at[1] - 0.45, "COM", size=10)


def _power_button(drawing: schemdraw.Drawing, build: Build) -> None:
    _note(drawing, 0, -5.6, "The power button", size=14)
    pin = build.header.gpio(POWER_PIN)
    drawing.add(elm.Tag(width=3.6).left().at((3.6, -7)).label(str(pin)))
    link = elm.Resistor().label(_value(POWER_SERIES)) if build.has_carrier else elm.Line()
    drawing.add(link.right().at((3.6, -7)).length(3.4))
    _switch(drawing, (7, -7), Rail.GROUND)
    _note(drawing, 12.5, -7, "The Pi has its own pull-up on this pin.")


def _lamps(drawing: schemdraw.Drawing, build: Build) -> None:
    top = -9.2 if build.has_power_button else -5.6
    _note(drawing, 0, top, "The lamps. Each is a 5 V LED with its resistor built in.", size=14)
    ins = [elm.IcPin(name=f"{n + 1}B", pin=str(n + 1), side="left") for n in range(DRIVER_CHANNELS)]
    outs = [
        elm.IcPin(name=f"{n + 1}C", pin=str(18 - n), side="right") for n in range(DRIVER_CHANNELS)
    ]
    ins.append(elm.IcPin(name="GND", pin="9", side="left"))
    outs.append(elm.IcPin(name="COM", pin="10", side="right"))
    chip = elm.Ic(pins=[*reversed(ins), *reversed(outs)], size=(3.4, 11.5), pinspacing=1.3)
    driver = drawing.add(chip.right().at((5.5, top - 13.4)).label("ULN2803A", loc="top"))
    drawing.add(elm.Ground().at(driver.absanchors["GND"]))
    drawing.add(elm.Line().right().at(driver.absanchors["COM"]).length(0.6))
    if build.has_carrier:
        drawing.add(elm.Tag(width=3.4).right().label("5 V, after the fuse", fontsize=10))
    else:
        drawing.add(elm.NoConnect().label("not connected", loc="right"))

    lamps = build.wiring.lamps
    for channel, control in enumerate(
        driver_channels(build.wiring) if build.has_carrier else lamps, start=1
    ):
        tag = elm.Tag(width=4.4).left().at(driver.absanchors[f"{channel}B"])
        drawing.add(tag.label(str(build.header.gpio(lamps[control]))))
        drawing.add(elm.LED().right().reverse().at(driver.absanchors[f"{channel}C"]))
        drawing.add(elm.Resistor().right().length(2))
        drawing.add(elm.Line().right().length(2.6).label(name_of(control), fontsize=11))
        drawing.add(elm.Dot())
        if channel > 1:
            drawing.add(elm.Line().up().toy(driver.absanchors[f"{channel - 1}C"]))
        else:
            drawing.add(elm.Fuse().right().length(3).label(f"{FUSE_MA} mA"))
            drawing.add(elm.Vdd().label("5 V"))
