"""The service menu, as on a pinball machine."""

from typing import NamedTuple

from slaptable.ui.menu.model import Callback, Item, Page
from slaptable.ui.menu.pages.box_tests import button_test, lamp_test
from slaptable.ui.menu.pages.sound_screen_keys import screen_and_timing, sound_test
from slaptable.ui.menu.screen import Menu


class ServiceActions(NamedTuple):
    find_buttons: Callback
    reset_settings: Callback
    reset_records: Callback
    shut_down: Callback | None  # only where the table runs as a service
    quit: Callback


def service(menu: Menu, actions: ServiceActions) -> Page:
    inputs = menu.inputs
    items = [
        menu.link("Button test", button_test, "Each switch's presses, bounce and lost edges."),
        menu.link("Lamp test", lamp_test, "Light each lamp in turn."),
        menu.link("Sound", sound_test, "Choose the output, and hear every sound."),
        menu.link(
            "Screen and timing",
            screen_and_timing,
            "Rotation, layout, a slow TV's lag, early slaps.",
        ),
    ]

    def add(label: str, act: Callback, help: str) -> None:
        items.append(Item(label, help=help, act=act, hold=True))

    if inputs.real:
        help = "Asks for each button in turn, and saves the wiring in place of the present one."
        add("Find the buttons", actions.find_buttons, help)
    help = "Every menu choice goes back to how it began. Wiring and records are kept."
    add("Reset settings", actions.reset_settings, help)
    add(
        "Reset records", actions.reset_records, "Empties the hall of fame. The game files are kept."
    )
    if actions.shut_down:
        add("Shut down", actions.shut_down, "Then switch off at the wall.")
    else:
        add("Quit", actions.quit, "Closing the window does this too.")
    level_us = inputs.dead_heat_us(inputs.places)
    note = f"Board: {inputs.name}. Slaps within {level_us} µs are a dead heat."
    return Page("Service", [*items, menu.back_item()], note=note)
