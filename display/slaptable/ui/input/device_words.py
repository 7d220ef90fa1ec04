"""How to tell somebody to flip, slap or pause, with whatever they have in hand."""

from collections.abc import Sequence
from typing import NamedTuple

from slaptable.session.settings import Settings
from slaptable.ui.input.keys import key_labels
from slaptable.wiring.input_sources import Device, Inputs
from slaptable.wiring.model import Button, Control


class DeviceWords(NamedTuple):
    """Each is an order in lower case, such as "press F"."""

    flip: str  # none where the table flips for them
    slap: str
    pause: str


_WITH_TWO_BUTTONS = {
    Device.BOX: DeviceWords("press the small button", "hit the big button", "hold flip"),
    Device.USB: DeviceWords("press your flip button", "hit your slap button", "hold flip"),
    Device.PHONE: DeviceWords("tap Flip", "tap Slap", "hold Flip"),
}
_WITH_ONE = DeviceWords("", "hit your button", "hold slap between piles")


def device_words(
    place: int, inputs: Inputs, settings: Settings, playing: Sequence[int] = ()
) -> DeviceWords:
    """`playing` is the places of all the people in the game, as one alone has simpler keys."""
    has_flip = place not in inputs.slap_only
    if (device := inputs.device_at(place)) is not Device.KEYS:
        return _WITH_TWO_BUTTONS[device] if has_flip else _WITH_ONE
    labels = key_labels(settings, playing)
    flip, slap = labels[Control(place, Button.FLIP)], labels[Control(place, Button.SLAP)]
    return DeviceWords(f"press {flip}" * has_flip, f"press {slap}", "press Esc")


def opening(order: str) -> str:
    """As it starts a sentence. `capitalize` would spoil a key's name."""
    return order[:1].upper() + order[1:]
