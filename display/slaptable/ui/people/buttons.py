"""Each place's buttons, read apart from every other's."""

from collections.abc import Iterator, Set
from enum import Enum, auto

from slaptable.wiring.model import Button, Control
from slaptable.wiring.signals import Press

HOLD_STEP_US = 450_000


class Tap(Enum):
    NEXT = auto()  # flip, or a short slap where there is no flip button
    PREVIOUS = auto()  # keys and touch only
    CHOOSE = auto()  # slap
    HELD = auto()  # the button that gives NEXT has been held
    STILL_HELD = auto()  # and again, for as long as it is


class PlaceButtons:
    def __init__(self, slap_only: Set[int]) -> None:
        self._slap_only = slap_only
        self._held: dict[int, tuple[int, Tap]] = {}  # by place: when it next gives which tap

    def press(self, place: int, press: Press) -> Tap | None:
        """A button that can be held acts as it is let go."""
        if press.control.button is Button.SLAP and place not in self._slap_only:
            return Tap.CHOOSE if press.down else None
        if press.down:
            self._held[place] = press.at_us + HOLD_STEP_US, Tap.HELD
            return None
        _, to_come = self._held.pop(place, (0, None))
        return Tap.NEXT if to_come is Tap.HELD else None

    def is_down(self, place: int) -> bool:
        return place in self._held

    def advance(self, horizon_us: int, working: Set[Control]) -> Iterator[tuple[int, Tap]]:
        """`working` is the buttons that are down, and not stuck."""
        for place, (due_us, tap) in list(self._held.items()):
            if not any(control.place == place for control in working):
                del self._held[place]
            elif due_us < horizon_us:
                self._held[place] = due_us + HOLD_STEP_US, Tap.STILL_HELD
                yield place, tap
