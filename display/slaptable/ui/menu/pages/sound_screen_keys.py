"""The pages for the computer itself: its sound, its screen and its keys."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from slaptable.session.settings import MAX_TV_LAG_MS, MAX_VOLUME, Layout, Rotation, Settings
from slaptable.ui.input.keys import key_labels, unbind_all
from slaptable.ui.menu.model import Item, Page, choice, slider, switch
from slaptable.ui.menu.pages.house_rules import floor_item
from slaptable.ui.menu.screen import Menu
from slaptable.ui.sound.cues import Cue
from slaptable.ui.sound.outputs import listed_outputs
from slaptable.wiring.model import Control
from slaptable.wiring.places import PLACES

_CUES = (Cue.FLIP, Cue.SLAP, Cue.WIN, Cue.BURN, Cue.CHALLENGE, Cue.VICTORY)
AskForKeys = Callable[[list[Control]], None]


def volume_item(menu: Menu) -> Item:
    silent = menu.sounds.silent
    return slider(
        "Volume",
        range(MAX_VOLUME + 1),
        menu.settings.volume,
        partial(setattr, menu.settings, "volume"),
        unit="",
        help="There is no sound device, so the table is silent." if silent else "0 is silent.",
    )


def _layout_item(settings: Settings) -> Item:
    return choice(
        "Layout",
        list(Layout),
        settings.layout,
        partial(setattr, settings, "layout"),
        help="Upright is for a screen that everyone faces. Flat is for one lying between you.",
    )


def sound_test(menu: Menu) -> Page:
    settings, sounds = menu.settings, menu.sounds
    output = choice(
        "Output",
        [None, *listed_outputs()],
        settings.sound_output,
        partial(setattr, settings, "sound_output"),
        word=lambda name: name or "Default",
        help="No sound device was found." if sounds.silent else settings.sound_output or "",
    )
    cues = [Item(cue.name.capitalize(), "play", act=partial(sounds.play, cue)) for cue in _CUES]
    items = [output, volume_item(menu), *cues, menu.back_item()]
    return Page("Sound", items, note="Choose an output, and then a sound to hear it there.")


def screen_and_keys(menu: Menu, ask_for: AskForKeys, has_desktop: bool) -> Page:
    settings = menu.settings
    items = [_layout_item(settings)]
    if has_desktop:
        store = partial(setattr, settings, "full_screen")
        items.append(switch("Full screen", settings.full_screen, store, help="F11 does this too."))
    keys = partial(_keys, ask_for=ask_for)
    items.append(menu.link("Keys", keys, "For other keys, or an arcade encoder that types them."))
    return Page("Screen and keys", [*items, menu.back_item()])


def screen_and_timing(menu: Menu) -> Page:
    settings = menu.settings
    items = [
        choice(
            "Rotation",
            get_args(Rotation),
            settings.rotation,
            partial(setattr, settings, "rotation"),
            word="{}°".format,
            help="Turns the picture clockwise, and touch with it.",
        ),
        _layout_item(settings),
        slider(
            "TV lag",
            range(0, MAX_TV_LAG_MS + 1, 10),
            settings.tv_lag_ms,
            partial(setattr, settings, "tv_lag_ms"),
            unit="ms",
            help="How late the screen shows a picture. Reactions are timed from when it does.",
        ),
        floor_item(settings),
    ]
    return Page("Screen and timing", [*items, menu.back_item()])


def _keys(menu: Menu, ask_for: AskForKeys) -> Page:
    labels = key_labels(menu.settings)
    items = []
    for index, place in enumerate(PLACES):
        controls = [control for control in labels if control.place == index]
        value = ", ".join(f"{control.button} {labels[control]}" for control in controls)
        items.append(
            Item(place.name, value, act=partial(ask_for, controls), place=index, private=True)
        )
    usual = Item("The usual keys", act=partial(unbind_all, menu.settings), hold=True)
    return Page(
        "Keys",
        [*items, usual, menu.back_item()],
        note="Choose a place, then press its flip key and its slap key. "
        "Playing alone, you also have F or Enter to flip and Space to slap.",
    )
