"""Trying out the box's buttons and lamps."""

from functools import partial

from slaptable.session.lamps import LitLamps
from slaptable.ui.draw.glyphs import badge
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import DANGER, MUTED
from slaptable.ui.draw.wording import duration
from slaptable.ui.menu.model import Item, Page
from slaptable.ui.menu.pictures import draw_box, draw_grid
from slaptable.ui.menu.screen import Menu
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.model import Control
from slaptable.wiring.places import PLACES

_HEADS = ("", "Pin", "Now", "Presses", "Bounce", "Worst", "Dropouts", "Noise", "Lost", "Late")
_HOW_TO_TEST = "Slap each button ten times, not too fast. A good switch has no dropouts."


def button_test(menu: Menu) -> Page:
    return Page(
        "Button test",
        [Item("Hold to leave", act=menu.cursor.back, hold=True)],
        full_picture=partial(_draw_switches, inputs=menu.inputs),
        lamps=frozenset(menu.inputs.held),
        watch=partial(_switch_rows, menu.inputs),
        tests_buttons=True,
    )


def _draw_switches(sheet: Sheet, inputs: Inputs) -> None:
    size = min(sheet.width / 28, sheet.height / 18)
    grid = sheet.whole.move_to(h=sheet.height - size * 2.8)
    rows = [(None if n is None else partial(badge, n), cells) for n, cells in _switch_rows(inputs)]
    draw_grid(sheet.part(grid), _HEADS, rows)
    warning, below = _wear_warning(inputs), (0, grid.bottom, sheet.width, size * 2.8)
    sheet.write_block(warning or _HOW_TO_TEST, size, below, DANGER if warning else MUTED)


def _wear_warning(inputs: Inputs) -> str:
    worn = {control: switch for control, switch in inputs.stats().items() if switch.is_worn}
    if not worn:
        return ""
    longest = duration(max(switch.worst_dropout_us for switch in worn.values()))
    return (
        f"Worn: {', '.join(map(_short_name, worn))}. Dropouts last up to {longest}.\n"
        "Check the connectors, or change the switch before it costs a card."
    )


def _switch_rows(inputs: Inputs) -> list[tuple[int | None, tuple[str, ...]]]:
    stats = inputs.stats()
    rows: list[tuple[int | None, tuple[str, ...]]] = []
    plugged = {control: source.device for source in inputs.plug_ins for control in source.controls}
    pins = {**(inputs.wiring.buttons if inputs.is_wired else {}), **plugged}
    for control in sorted(pins, key=lambda c: (c.place is None, c.place or 0, c.button != "slap")):
        switch = stats[control]
        at_rest = "WORN" if switch.is_worn else "up"
        cells = (
            _short_name(control),
            pins[control],
            inputs.faults.get(control, "DOWN" if control in inputs.held else at_rest),
            switch.presses,
            duration(switch.last_bounce_us),
            duration(switch.worst_bounce_us),
            switch.dropouts,
            switch.spikes,
            switch.lost_edges,
            switch.late_edges,
        )
        rows.append((control.place, tuple(map(str, cells))))
    return rows


def lamp_test(menu: Menu) -> Page:
    wiring = menu.inputs.wiring
    captions = {place: PLACES[place].name for place in wiring.places}

    def lighting(label: str, value: str, lit: LitLamps, place: int | None = None) -> Item:
        picture = partial(draw_box, captions=captions, lit=lit, seen_from=menu.side)
        return Item(label, value, place=place, picture=picture, lamps=lit)

    items = [
        lighting(
            _short_name(lamp), f"{menu.inputs.board.pin_prefix}{pin}", frozenset({lamp}), lamp.place
        )
        for lamp, pin in wiring.lamps.items()
    ]
    if not items:
        return Page("Lamp test", [menu.back_item()], note="The wiring has no lamps.")
    items.insert(0, lighting("All lamps", "", frozenset(wiring.lamps)))
    return Page("Lamp test", [*items, menu.back_item()], note="The lamp in the chosen row is lit.")


def _short_name(control: Control) -> str:
    return "Menu" if control.place is None else f"{PLACES[control.place].name} {control.button}"
