"""Asks for each of the box's buttons in turn, and saves the wiring."""

from collections.abc import Callable

from slaptable.session.start_options import FindReason
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import MUTED
from slaptable.ui.input.gestures import Gesture, goes_down
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.pictures import draw_box
from slaptable.ui.notices import NoticeLine
from slaptable.ui.screens.still import StillScreen
from slaptable.ui.sound.cues import Cue
from slaptable.ui.sound.player import Sounds
from slaptable.ui.window.standby import Standby
from slaptable.wiring.button_finder import ButtonFinder, Probe
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.model import Button, Control, Wiring
from slaptable.wiring.places import PLACES

PATIENCE_US = 60_000_000


class FinderScreen(StillScreen):
    """The questions, as they are put for a box and for USB buttons alike."""

    takes_phones = False
    finder: ButtonFinder
    opening = "The big one at the front of the box. Then we go round clockwise."
    no_place = "nobody sits there"

    def paint(self, sheet: Sheet) -> None:
        asking, width = self.finder.asking, sheet.width
        assert asking
        size = min(width, sheet.height) / 10
        ask = "Tap any button to play" if self.finder.needs_hold else f"Press {asking}"
        sheet.write_block(ask, size, (0, 0, width, size * 2), bold=True, drop=0)
        sheet.write_block(
            self._aside(asking), size * 0.6, (0, size * 1.5, width, size * 2), MUTED, drop=0
        )
        captions = {place: self._caption(place) for place in range(len(PLACES))}
        below = sheet.part((0, size * 3.4, width, sheet.height - size * 3.4))
        draw_box(below, captions, frozenset({asking}))

    def _aside(self, asking: Control) -> str:
        if self.finder.needs_hold:
            return f"Not working? Hold {asking} to set them up again."
        if not self.finder.found:
            return self.opening
        if not self.finder.may_skip:
            return ""
        first = self.finder.first
        lacking = {
            Button.SLAP: self.no_place,
            Button.FLIP: "there are no flip buttons"
            if asking.place == first.place
            else "there is none",
            Button.MENU: "there is none",
        }
        return f"If {lacking[asking.button]}, press {first} again."

    def _caption(self, place: int) -> str:
        pins = [str(pin) for control, pin in self.finder.found.items() if control.place == place]
        return ", ".join(reversed(pins)) or PLACES[place].name


class FindButtonsScreen(FinderScreen):
    title = "Finding the buttons"

    def __init__(
        self,
        notices: NoticeLine,
        inputs: Inputs,
        listen: Callable[[], Probe],
        standby: Standby,
        sounds: Sounds,
        reason: FindReason,
        now_us: int,
        done: Callable[[Wiring | None], None],
    ) -> None:
        super().__init__(notices)
        self._inputs, self._standby, self._sounds, self._done = inputs, standby, sounds, done
        self._pin_prefix, wiring = inputs.board.pin_prefix, inputs.wiring
        self._gives_up = reason is not FindReason.FIRST_START
        self._heard_us = now_us
        under_a_finger = {wiring.buttons.get(control) for control in inputs.held}
        inputs.down.clear()  # the buttons will no longer be read, so no release will come
        self._probe = listen()
        closed = {pin for pin in self._probe.closed if pin not in under_a_finger}
        self.finder = ButtonFinder(wiring, closed, needs_hold=reason is FindReason.UNTOUCHED)
        leaving = "Or wait a minute, to keep the wiring" if self._gives_up else "Usual wiring"
        self.hints = [Hint(("Esc",), leaving)]
        self._warn_of_closed_lines()

    def handle(self, gesture: Gesture) -> None:
        if goes_down(gesture):  # must be a key or a touch: buttons go to the probe instead
            self._done(None)

    def give_way_to_usb(self) -> None:
        """A new box may have no other buttons."""
        self._inputs.is_wired = self._gives_up
        self._done(None)

    def advance(self, horizon_us: int, now_us: int) -> None:
        finder = self.finder
        asked, warned = finder.asking, self.notice
        for contact in self._probe.poll():
            if not self._standby.discards(contact.pin, contact.closed, contact.at_us):
                finder.on_contact(contact)
            self._warn_of_closed_lines()
        finder.advance(now_us)
        if finder.asking != asked:
            self._heard_us = now_us
            self._sounds.play(Cue.CHOOSE)
        if (finder.asking, self.notice) != (asked, warned):
            self.invalidate()
        if finder.asking is None:
            self._done(finder.wiring())
        elif finder.refused or (self._gives_up and now_us - self._heard_us > PATIENCE_US):
            self._done(None)

    def _warn_of_closed_lines(self) -> None:
        pins = ", ".join(f"{self._pin_prefix}{pin}" for pin in sorted(self.finder.closed_at_rest))
        self.notice = (
            pins and f"Closed at rest: {pins}. If a button is there, move the wire from NC to NO."
        )
