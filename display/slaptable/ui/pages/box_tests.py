"""Trying out the box's buttons, lamps and sound."""

from functools import partial

from pygame import Surface

from slaptable.table.lamps import Lit
from slaptable.ui.art.palette import DANGER, MUTED
from slaptable.ui.art.text import paragraph, put
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.menu.page import Item, Page, choice
from slaptable.ui.menu.screen import Menu
from slaptable.ui.pages.preferences import volume_item
from slaptable.ui.sound.synth import Cue
from slaptable.ui.views.menu_pictures import draw_box, draw_sheet
from slaptable.ui.views.wording import duration
from slaptable.wiring.model import Control
from slaptable.wiring.places import PLACES

_HEADS = ("", "Pin", "Now", "Presses", "Bounce", "Worst", "Dropouts", "Noise", "Lost", "Late")
_HOW_TO_TEST = "Slap each button ten times, not too fast. A good switch has no dropouts."
_CUES = (Cue.FLIP, Cue.SLAP, Cue.WIN, Cue.BURN, Cue.CHALLENGE, Cue.VICTORY)


def button_test(menu: Menu) -> Page:
    cabinet = menu.cabinet
    return Page(
        "Button test",
        [Item("Hold to leave", act=menu.cursor.back, hold=True)],
        poster=partial(_draw_switches, cabinet=cabinet),
        lamps=frozenset(cabinet.held),
        watch=partial(_switch_rows, cabinet),
        tests_buttons=True,
    )


def _draw_switches(surface: Surface, cabinet: Cabinet) -> None:
    whole = surface.get_rect()
    px = round(min(whole.w / 28, whole.h / 18))
    sheet = whole.move_to(h=whole.h - px * 2.8, top=0)
    draw_sheet(surface.subsurface(sheet), _HEADS, _switch_rows(cabinet))
    warning = _wear_warning(cabinet)
    ink = DANGER if warning else MUTED
    words = paragraph(warning or _HOW_TO_TEST, px, (whole.w, whole.h - sheet.h), ink)
    put(surface, words, center=(whole.centerx, (sheet.bottom + whole.bottom) / 2))


def _wear_warning(cabinet: Cabinet) -> str:
    worn = {control: switch for control, switch in cabinet.box.stats().items() if switch.is_worn}
    if not worn:
        return ""
    longest = duration(max(switch.worst_dropout_us for switch in worn.values()))
    return (
        f"Worn: {', '.join(map(_short_name, worn))}. Dropouts last up to {longest}.\n"
        "Check the connectors, or change the switch before it costs a card."
    )


def _switch_rows(cabinet: Cabinet) -> list[tuple[int | None, tuple[str, ...]]]:
    box, stats = cabinet.box, cabinet.box.stats()
    rows: list[tuple[int | None, tuple[str, ...]]] = []
    for control in sorted(box.wiring.buttons, key=lambda c: (c.place is None, c.place or 0)):
        switch = stats[control]
        at_rest = "WORN" if switch.is_worn else "up"
        cells = (
            _short_name(control),
            box.wiring.buttons[control],
            box.faults.get(control, "DOWN" if control in cabinet.held else at_rest),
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
    wiring = menu.cabinet.box.wiring
    captions = {place: PLACES[place].name for place in wiring.places}

    def lighting(label: str, value: str, lit: Lit, place: int | None = None) -> Item:
        picture = partial(draw_box, captions=captions, lit=lit, seen_from=menu.cabinet.menu_side)
        return Item(label, value, place=place, picture=picture, lamps=lit)

    items = [
        lighting(
            _short_name(lamp), f"{menu.cabinet.box.pin_prefix}{pin}", frozenset({lamp}), lamp.place
        )
        for lamp, pin in wiring.lamps.items()
    ]
    if not items:
        return Page("Lamp test", [menu.back_item()], note="The wiring has no lamps.")
    items.insert(0, lighting("All lamps", "", frozenset(wiring.lamps)))
    return Page("Lamp test", [*items, menu.back_item()], note="The lamp in the chosen row is lit.")


def sound_test(menu: Menu) -> Page:
    settings, sounds = menu.settings, menu.cabinet.sounds
    output = choice(
        "Output",
        [None, *sounds.outputs()],
        settings.sound_output,
        partial(setattr, settings, "sound_output"),
        word=lambda name: name or "Default",
        help="No sound device was found." if sounds.silent else settings.sound_output or "",
    )
    cues = [Item(cue.name.capitalize(), "play", act=partial(sounds.play, cue)) for cue in _CUES]
    items = [output, volume_item(menu), *cues, menu.back_item()]
    return Page("Sound", items, note="Choose an output, and then a sound to hear it there.")


def _short_name(control: Control) -> str:
    return "Menu" if control.place is None else f"{PLACES[control.place].name} {control.button}"
