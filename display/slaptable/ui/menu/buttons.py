"""The box's buttons as menu keys, and the hints that say which does what."""

from typing import NamedTuple

from slaptable.ui.input.gestures import Key, KeyPress
from slaptable.ui.menu.model import Item
from slaptable.wiring.model import Button, Control
from slaptable.wiring.signals import Press

LONG_PRESS_US = 500_000
BACK_PRESS_US = 900_000


class MenuButtons:
    """Flip steps on, or goes back if held, and slap chooses.

    At a place with no flip button, a short slap steps on and a long one chooses.
    """

    def __init__(self) -> None:
        self.down: Control | None = None
        self._if_held: KeyPress | None = None

    def press(self, press: Press, *, slap_only: bool) -> KeyPress | None:
        at_us, self.down, self._if_held = press.at_us, press.control, None
        if press.control.button is Button.MENU:
            return KeyPress(at_us, Key.BACK)
        if press.control.button is Button.FLIP:
            self._if_held = KeyPress(at_us + BACK_PRESS_US, Key.BACK)
            return KeyPress(at_us, Key.NEXT)
        if slap_only:
            self._if_held = KeyPress(at_us + LONG_PRESS_US, Key.CHOOSE)
            return None
        return KeyPress(at_us, Key.CHOOSE)

    def release(self, release: Press) -> KeyPress | None:
        if release.control != self.down:
            return None
        too_short, self.down, self._if_held = self._if_held, None, None
        if too_short and too_short.key is Key.CHOOSE:
            return KeyPress(release.at_us, Key.NEXT)
        return KeyPress(release.at_us, Key.CHOOSE, down=False)

    def advance(self, horizon_us: int) -> KeyPress | None:
        """What a button means once it has been held long enough."""
        if self._if_held is None or horizon_us <= self._if_held.at_us:
            return None
        key_press, self._if_held = self._if_held, None
        return key_press


class Hint(NamedTuple):
    inputs: tuple[Button | str, ...]  # buttons, and the labels of keys
    words: str


class MenuControls(NamedTuple):
    """Which buttons or keys are available, for choosing the hints."""

    slap_only: bool
    menu_button: bool
    keys: tuple[str, str] | None  # the keys for flip and slap, where keys stand in for buttons


def hints(item: Item, controls: MenuControls, *, can_go_back: bool) -> list[Hint]:
    verb = "change" if item.step_value else "choose"
    choose = "Hold to choose" if item.hold else verb.capitalize()
    flip: tuple[Button | str, ...] = (Button.FLIP,)
    slap: tuple[Button | str, ...] = (Button.SLAP,)
    if controls.keys:
        flip, slap = (*flip, controls.keys[0]), (*slap, controls.keys[1])
    if controls.slap_only:
        row = [Hint(slap, "Tap: next"), Hint(slap, f"Hold: {verb}")]
    elif controls.keys:
        row = [Hint((*flip, "↓"), "Next"), Hint((*slap, "Enter"), choose)]
    else:
        row = [Hint(flip, "Next"), Hint(slap, choose)]

    if not can_go_back:
        return row
    if controls.keys:
        return [*row, Hint(("Esc",), "Back")]
    if controls.menu_button:
        return [*row, Hint((Button.MENU,), "Back")]
    return row if controls.slap_only else [*row, Hint(flip, "Hold: back")]
