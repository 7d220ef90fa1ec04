"""The board's pins, with the wire that goes on each."""

from slaptable.kit.builds import Build
from slaptable.kit.draw.svg import COLOURS, FAINT, INK, PAPER, WARNING, Svg
from slaptable.kit.headers import Pin
from slaptable.kit.wires import FIVE_VOLT_COLOUR, FUSED, Wire, wires

WIDTH, TOP, PITCH = 980, 150, 30
BOARD_GREEN, GOLD = "#1d6b45", "#e8c872"


def header_picture(build: Build) -> bytes:
    if build.on_pico:
        view = "From above, with the USB socket at the top."
        half_gap, warning = 62, "VBUS (pin 40) is 5 V. It must never touch a GP pin."
    else:
        view = "From above, with the header on the right and the USB ports toward you."
        half_gap, warning = 16, "Pins 2 and 4 are 5 V. They must never touch a GPIO pin."
    numbers = "GP" if build.on_pico else "GPIO"
    svg = Svg.picture(f"{build.title}: the {build.header.board}'s pins", view, WIDTH, 820)
    svg.text(
        24, 76, f"Each terminal is marked with its pin's {numbers} number, shown here in a box."
    )
    middle, half_board = WIDTH / 2, half_gap + 22
    svg.rect(middle - half_board, TOP - 24, 2 * half_board, 19 * PITCH + 48, BOARD_GREEN, rx=8)
    if build.on_pico:
        svg.rect(middle - 26, TOP - 36, 52, 44, "#c9ced4", rx=4, stroke=INK)
        svg.text(middle, TOP - 14, "USB", anchor="middle")
    else:
        svg.text(middle, TOP - 38, "SD card end", anchor="middle", fill=FAINT)
        svg.text(middle, TOP + 19 * PITCH + 38, "USB end", anchor="middle", fill=FAINT)
    every = wires(build)
    for pin in build.header.pins:
        side, row = _position(build, pin)
        _pin(
            svg,
            middle + side * half_gap,
            TOP + row * PITCH,
            side,
            pin,
            [w for w in every if w.start == pin],
        )
    svg.text(24, 796, warning, fill=WARNING, font_weight="bold")
    return svg.to_bytes()


def _position(build: Build, pin: Pin) -> tuple[int, int]:
    """Left (-1) or right (1), and the row. A Pi's numbers zigzag; a Pico's go round."""
    if build.on_pico:
        return (-1, pin.number - 1) if pin.number <= 20 else (1, 40 - pin.number)
    return -1 if pin.number % 2 else 1, (pin.number - 1) // 2


def _pin(svg: Svg, x: float, y: float, side: int, pin: Pin, on_it: list[Wire]) -> None:
    anchor = "end" if side < 0 else "start"
    if on_it:
        colour = on_it[0].colour
        svg.wire([(x, y), (x + side * 150, y)], FIVE_VOLT_COLOUR if colour == FUSED else colour)
        purposes = " and ".join(wire.purpose for wire in on_it)
        svg.text(x + side * 162, y, f"{purposes} ({colour})", 14, anchor)
    edge, fill = (INK, PAPER) if on_it else ("#d5d8dc", "#f3f4f6")
    svg.rect(x + side * 68 - 36, y - 11, 72, 22, fill, rx=5, stroke=edge)
    svg.text(x + side * 68, y, pin.name, 13, "middle", fill=INK if on_it else FAINT)
    face = GOLD if on_it else "#a9c4b6"
    if pin.number == 1:
        svg.rect(x - 12, y - 12, 24, 24, face, stroke=COLOURS["black"])
    else:
        svg.circle(x, y, 12, face, stroke=COLOURS["black"])
    svg.text(x, y, str(pin.number), 12, "middle", font_weight="bold")
