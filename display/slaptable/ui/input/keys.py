"""Which key is which button. Keys go by position (scancode), so any layout works."""

from collections.abc import Sequence
from functools import cache

import pygame

from slaptable.session.settings import SCANCODES, Settings
from slaptable.wiring.model import Button, Control

# Flip and slap for each place, clockwise round the keyboard's corners. On QWERTY: QW OP NM ZX.
_USUAL = (
    (pygame.KSCAN_Q, pygame.KSCAN_W),
    (pygame.KSCAN_O, pygame.KSCAN_P),
    (pygame.KSCAN_N, pygame.KSCAN_M),
    (pygame.KSCAN_Z, pygame.KSCAN_X),
)
SOLO_KEYS = {
    pygame.K_f: Button.FLIP,
    pygame.K_RETURN: Button.FLIP,
    pygame.K_KP_ENTER: Button.FLIP,
    pygame.K_SPACE: Button.SLAP,
}
_SOLO_LABELS = {Button.FLIP: "F", Button.SLAP: "Space"}
_CHARACTERS = range(1, 0x1100)  # Latin, Greek, Cyrillic, Hebrew, Arabic, Indic, Thai, Georgian
_UNPRINTABLE_KEY = 1 << 30  # SDL's keycode for such a key is its scancode with this bit set


def bindings(settings: Settings) -> dict[Control, int]:
    keys = {}
    for place, (chosen, (flip, slap)) in enumerate(zip(settings.places, _USUAL, strict=True)):
        keys[Control(place, Button.FLIP)] = chosen.flip_key or flip
        keys[Control(place, Button.SLAP)] = chosen.slap_key or slap
    return keys


def bind(settings: Settings, control: Control, scancode: int) -> None:
    """Give a button a key. A button that had that key gets this one's old key instead."""
    keys = bindings(settings)
    changes = {other: keys[control] for other, key in keys.items() if key == scancode}
    for (place, button), key in (changes | {control: scancode}).items():
        assert place is not None
        if button is Button.FLIP:
            settings.places[place].flip_key = key
        else:
            settings.places[place].slap_key = key


def unbind_all(settings: Settings) -> None:
    for place in settings.places:
        place.flip_key = place.slap_key = None


def key_labels(settings: Settings, playing: Sequence[int] = ()) -> dict[Control, str]:
    """What is printed on each button's key. A person playing alone has simpler keys."""
    labels = {control: _name(_keycode(key)) for control, key in bindings(settings).items()}
    if len(playing) == 1:
        alone = settings.places[playing[0]]
        if not (alone.flip_key or alone.slap_key):
            labels |= {Control(playing[0], button): key for button, key in _SOLO_LABELS.items()}
    return labels


def forget_layout() -> None:
    """Call when the keyboard's layout changes."""
    _keycode.cache_clear()


@cache
def _keycode(scancode: int) -> int:
    """That position's character in the present layout. pygame offers only the reverse."""
    # Indexing this with a keycode looks up its scancode, so wrapping a range returns the scancode.
    scancode_of = pygame.key.ScancodeWrapper(range(SCANCODES))  # type: ignore[arg-type]
    there = (character for character in _CHARACTERS if scancode_of[character] == scancode)
    return next(there, scancode | _UNPRINTABLE_KEY)


def _name(keycode: int) -> str:
    name = pygame.key.name(keycode, use_compat=False)
    return name.upper() if len(name) == 1 else name or "?"
