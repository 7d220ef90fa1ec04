"""Works out a box's wiring by asking for each button in turn, clockwise."""

from collections.abc import Sequence, Set
from typing import Protocol

from slaptable.wiring.model import MENU, Button, Control, PlacePins, Wiring
from slaptable.wiring.places import MIN_SEATS, PLACES
from slaptable.wiring.signals import Contact

_HOLD_US = 2_000_000
_BETWEEN_ANSWERS_US = 500_000  # a double hit is one answer
_REWIRED_US = 3_000_000  # a line that stays open this long has left its normally-closed terminal


class Probe(Protocol):
    """Listens on every free pin, to find out how a box is wired."""

    @property
    def closed(self) -> Set[int]:
        """The pins that are closed now, those that were from the start included."""

    def poll(self) -> Sequence[Contact]: ...

    def close(self) -> None: ...


class ButtonFinder:
    """A new pin answers the question. The first button, again, says "there is no such button".

    With `needs_hold`, the first answer must be held, alone, and anything else is a refusal.
    """

    def __init__(
        self,
        before: Wiring,
        closed_at_rest: Set[int],
        needs_hold: bool = False,
        *,
        first_place: int = 0,
        fewest_places: int = MIN_SEATS,
    ) -> None:
        self.first = Control(first_place, Button.SLAP)
        self._fewest_places = fewest_places
        self.needs_hold = needs_hold
        self.refused = False
        self.found: dict[Control, int] = {}
        self.asking: Control | None = self.first
        self.closed_at_rest = set(closed_at_rest) - set(before.lamps.values())
        self._before = before
        self._opened_us = dict.fromkeys(closed_at_rest, 0)
        self._answered_us = -_BETWEEN_ANSWERS_US
        self._held: Contact | None = None

    @property
    def may_skip(self) -> bool:
        """Whether the box could do without the button being asked for."""
        if self.asking is None or not self.found:
            return False
        place, button = self.asking
        if place is None or button is Button.FLIP:
            return True
        return len(self._places) + len(PLACES) - 1 - place >= self._fewest_places

    def on_contact(self, contact: Contact) -> None:
        if not self._is_open_at_rest(contact):
            return
        if self.needs_hold:
            self.refused |= self._held is not None
            self._held = contact if contact.closed else None
        elif contact.closed and contact.at_us - self._answered_us >= _BETWEEN_ANSWERS_US:
            self._answer(contact.pin, contact.at_us)

    def advance(self, now_us: int) -> None:
        if self._held and not self.refused and now_us - self._held.at_us >= _HOLD_US:
            self._answer(self._held.pin, now_us)
            self._held, self.needs_hold = None, False

    def wiring(self) -> Wiring:
        """Lamps cannot be detected, so each stays with its button's pin. A new pin drops all."""
        before = self._before
        lamp_by_pin = {pin: before.lamps.get(control) for control, pin in before.buttons.items()}
        if not lamp_by_pin.keys() >= set(self.found.values()):
            lamp_by_pin = {}
        places = {}
        for place in self._places:
            slap = self.found[Control(place, Button.SLAP)]
            flip = self.found.get(Control(place, Button.FLIP))
            flip_lamp = None if flip is None else lamp_by_pin.get(flip)
            places[place] = PlacePins(slap, flip, lamp_by_pin.get(slap), flip_lamp)
        return Wiring(places, self.found.get(MENU))

    def _answer(self, pin: int, at_us: int) -> None:
        if self.asking is None:
            return
        if pin not in self.found.values():
            self.found[self.asking] = pin
        elif pin != self.found[self.first] or not self.may_skip:
            return
        self._answered_us = at_us
        self.asking = self._next_after(self.asking)

    @property
    def _places(self) -> list[int]:
        return [place for place in range(len(PLACES)) if Control(place, Button.SLAP) in self.found]

    def _is_open_at_rest(self, contact: Contact) -> bool:
        at_us, pin, closed = contact
        if pin not in self._opened_us:
            return True
        if not closed:
            self._opened_us[pin] = at_us
            self.closed_at_rest.add(pin)  # it moves, so it is a switch and no lamp driver
        elif at_us - self._opened_us[pin] >= _REWIRED_US:
            del self._opened_us[pin]
            self.closed_at_rest.discard(pin)
            return True
        return False

    def _next_after(self, asked: Control) -> Control | None:
        if asked.place is None:
            return None
        first = self.first.place
        has_flips = asked.place == first or Control(first, Button.FLIP) in self.found
        if asked.button is Button.SLAP and asked in self.found and has_flips:
            return Control(asked.place, Button.FLIP)
        return Control(asked.place + 1, Button.SLAP) if asked.place + 1 < len(PLACES) else MENU
