"""Asks for each of the box's buttons in turn, and saves the wiring."""

from enum import Enum, auto

from pygame import Surface

from slaptable.store import lineup
from slaptable.ui.art.palette import INK, MUTED
from slaptable.ui.art.text import paragraph, put
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.input.gestures import Gesture, goes_down
from slaptable.ui.menu.hints import Hint
from slaptable.ui.menu.page import Action
from slaptable.ui.screens.placard import Placard
from slaptable.ui.sound.synth import Cue
from slaptable.ui.views.menu_pictures import draw_box
from slaptable.wiring.discovery import Discovery
from slaptable.wiring.model import Button, Control, Wiring
from slaptable.wiring.places import PLACES

PATIENCE_US = 60_000_000


class Reason(Enum):
    FIRST_START = auto()  # no wiring is saved, so it waits for as long as it takes
    ASKED = auto()
    UNTOUCHED = auto()  # perhaps no button works; perhaps nobody tried one


class FindButtonsScreen(Placard):
    title = "Finding the buttons"

    def __init__(self, cabinet: Cabinet, reason: Reason, *, done: Action) -> None:
        self._cabinet = cabinet
        self._done = done
        self._gives_up = reason is not Reason.FIRST_START
        self._heard_us = cabinet.clock()
        wiring = cabinet.box.wiring
        under_a_finger = {wiring.buttons.get(control) for control in cabinet.held}
        cabinet.forget_buttons()
        self._probe = cabinet.box.listen()
        closed = {pin for pin in self._probe.closed if pin not in under_a_finger}
        self.discovery = Discovery(wiring, closed, needs_hold=reason is Reason.UNTOUCHED)
        leaving = "Or wait a minute, to keep the wiring" if self._gives_up else "Usual wiring"
        self.hints = [Hint(("Esc",), leaving)]
        self._warn_of_closed_lines()

    def handle(self, gesture: Gesture) -> None:
        if goes_down(gesture):  # a key or a touch, since the buttons are not open
            self._finish(None)

    def advance(self, horizon_us: int, now_us: int) -> None:
        discovery = self.discovery
        asked, warned = discovery.asking, self.notice
        for contact in self._probe.poll():
            if not self._cabinet.standby.swallows(contact.pin, contact.closed, contact.at_us):
                discovery.hear(contact)
            self._warn_of_closed_lines()
        discovery.advance(now_us)
        if discovery.asking != asked:
            self._heard_us = now_us
            self._cabinet.sounds.play(Cue.CHOOSE)
        if (discovery.asking, self.notice) != (asked, warned):
            self.invalidate()
        if discovery.asking is None:
            self._finish(discovery.wiring())
        elif discovery.refused or (self._gives_up and now_us - self._heard_us > PATIENCE_US):
            self._finish(None)

    def paint(self, surface: Surface) -> None:
        whole, asking = surface.get_rect(), self.discovery.asking
        assert asking
        px = min(whole.size) // 10
        words = whole.move_to(h=px * 3.4)
        unsure = self.discovery.needs_hold
        ask = "Tap any button to play" if unsure else f"Press {asking}"
        heading = paragraph(ask, px, (words.w, px * 2), INK, True)
        put(surface, heading, midtop=words.midtop)
        aside = paragraph(self._aside(asking), px * 3 // 5, (words.w, px * 2), MUTED)
        put(surface, aside, midtop=(words.centerx, px * 1.5))
        captions = {place: self._caption(place) for place in range(len(PLACES))}
        below = surface.subsurface(0, words.bottom, whole.w, whole.h - words.bottom)
        draw_box(below, captions, frozenset({asking}))

    def _aside(self, asking: Control) -> str:
        if self.discovery.needs_hold:
            return f"Not working? Hold {asking} to set them up again."
        if not self.discovery.found:
            return "The big one at the front of the box. Then we go round clockwise."
        if not self.discovery.may_skip:
            return ""
        lacking = {
            Button.SLAP: "nobody sits there",
            Button.FLIP: "the box has no flip buttons" if asking.place == 0 else "there is none",
            Button.MENU: "there is none",
        }
        return f"If {lacking[asking.button]}, press Red's slap button again."

    def _caption(self, place: int) -> str:
        pins = [str(pin) for control, pin in self.discovery.found.items() if control.place == place]
        return ", ".join(reversed(pins)) or PLACES[place].name

    def _warn_of_closed_lines(self) -> None:
        prefix = self._cabinet.box.pin_prefix
        pins = ", ".join(f"{prefix}{pin}" for pin in sorted(self.discovery.closed_at_rest))
        self.notice = (
            pins and f"Closed at rest: {pins}. If a button is there, move the wire from NC to NO."
        )

    def _finish(self, wiring: Wiring | None) -> None:
        cabinet, box = self._cabinet, self._cabinet.box
        had_lamps = bool(box.wiring.lamps)
        box.rewire(wiring)
        if had_lamps and not box.wiring.lamps:
            cabinet.notices.post("If the box has lamps, add their pins to its configuration file.")
        if wiring:
            lineup.move_to(cabinet.settings, box.wiring.places.keys())
            cabinet.apply_settings()
        self._done()
