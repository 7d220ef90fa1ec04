"""Who is playing, or who has come to a game night. Everyone chooses at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from slaptable.session.lamps import LitLamps, slap_lamps
from slaptable.session.night.night import Night
from slaptable.session.people import Person
from slaptable.table.deal import HUMAN, Seat
from slaptable.ui.draw.animals import portrait
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.wording import player_name
from slaptable.ui.input.gestures import Gesture, Key, KeyMode, KeyPress, Typed
from slaptable.ui.menu.model import Callback
from slaptable.ui.menu.screen import MenuContext
from slaptable.ui.people.buttons import Tap
from slaptable.ui.people.chooser import Chooser
from slaptable.ui.people.panels import PanelScreen
from slaptable.ui.people.speller import DWELL_US, Speller
from slaptable.ui.sound.cues import Cue
from slaptable.wiring.model import Button
from slaptable.wiring.places import PLACES
from slaptable.wiring.signals import Press

PATIENCE_US = 45_000_000
_AFTER_JOINING_US = 1_500_000  # or an excited second hit would shut the others out
_WANDERED_OFF_US = 6_000_000
_LINGER_US = 2_500_000  # once all who came to join are ready

Changes = dict[int, Person | None]  # by place


class WhoScreen(PanelScreen):
    """`done` is told which places have changed. It closes by itself if opened by `join`."""

    title = "Who is playing?"
    signs_up = False

    def __init__(
        self, context: MenuContext, seats: Sequence[Seat], done: Callable[[Changes], object]
    ) -> None:
        self.people, inputs = context.plan.people, context.inputs
        people = {seat.place: self.people.get(seat.person) for seat in seats}
        places = [n for n in range(len(PLACES)) if inputs.can_play_at(n)]
        super().__init__(context, places, next((n for n in places if people.get(n)), places[0]))
        self.choosers = {
            n: Chooser(n, self.controls(n), self, context.has_keyboard()) for n in places
        }
        self._before = {place: people.get(place) for place in places}
        for seat in seats:
            if chooser := self.choosers.get(seat.place):
                chooser.person = people[seat.place]
                chooser.vacancy = "Playing" if seat.player == HUMAN else player_name(seat.player)
        self._done = done
        self._met: list[Person] = []  # here, for the first time
        self._tapped_us = dict.fromkeys(places, 0)
        self._admitted_us = 0
        self._lingers = False

    def join(self, place: int) -> None:
        self.focus, self._lingers, self._tapped_us[place] = place, True, self.now_us
        self.choosers[place].ask_who()

    def rename(self, place: int, *, typing: bool) -> None:
        """Open straight on the speller, and close with it."""
        chooser = self.choosers[place]
        assert chooser.person
        chooser.spell(chooser.person, typing=typing)
        self.places, self.focus, self._lingers, self.title = [place], place, True, "A new name"

    def note_arrivals(self, arrivals: Mapping[int, Person | None]) -> None:
        """People have been seated, or have left, by phone."""
        for place in arrivals.keys() & self.choosers.keys():
            self.admit(place, arrivals[place])
            self.choosers[place].close()
            self._before[place] = arrivals[place]

    # What the panels share

    def newcomer(self) -> Person:
        shown = (person for c in self.choosers.values() for person in (c.person, c.draft))
        return self.people.newcomer(filter(None, shown))

    def candidates(self, place: int) -> list[Person]:
        """Those at other places come last, as they seldom want to move."""
        own, seated = self.choosers[place].person, self._seated
        return sorted((p for p in self.people.known if p is not own), key=lambda p: p in seated)

    def admit(self, place: int, person: Person | None) -> None:
        if person and not self.people.get(person.key):
            self._met.append(person)
            self.people.welcome(person)
        for chooser in self.choosers.values():
            if person and chooser.person is person:
                chooser.close()
                chooser.person, chooser.vacancy = None, "Empty"
        self.choosers[place].person, self._admitted_us = person, self.now_us
        self.context.sounds.play(Cue.WIN)

    def leave(self) -> None:
        """From a panel. It waits for anybody who is still choosing."""
        lately = (n for n, us in self._tapped_us.items() if us > self.now_us - _WANDERED_OFF_US)
        others_busy = any(self.choosers[place].is_busy for place in lately)
        if not others_busy and self.now_us >= self._admitted_us + _AFTER_JOINING_US:
            self._close()

    # The screen

    @property
    def keyboard(self) -> KeyMode:
        return KeyMode.TEXT if self._typist else KeyMode.MENU

    def handle(self, gesture: Gesture) -> None:
        match gesture, self._typist:
            case Press(control=control, down=down, by_phone=True), _:  # it has said who it is
                if down and control.button is Button.SLAP:
                    self.leave()
                return
            case Typed(), Speller() as speller:
                speller.type(gesture.text)
            case KeyPress(key=Key.ERASE, down=True), Speller() as speller:
                speller.rub_out()
            case KeyPress(), Speller():
                self.focus = next(n for n, c in self.choosers.items() if c.speller is self._typist)
        super().handle(gesture)
        self.context.apply_settings()

    def tap(self, place: int, tap: Tap) -> None:
        self._tapped_us[place] = self.now_us
        self.context.sounds.play(Cue.CHOOSE if tap is Tap.CHOOSE else Cue.TICK)
        self.choosers[place].tap(tap)

    def go_back(self) -> None:
        if self.choosers[self.focus].speller:
            self.choosers[self.focus].close()
        else:
            self._close()

    def advance(self, horizon_us: int, now_us: int) -> None:
        super().advance(horizon_us, now_us)
        for place, chooser in self.choosers.items():
            rested = horizon_us > self._tapped_us[place] + DWELL_US and not self.buttons.is_down(
                place
            )
            if chooser.speller and chooser.speller.awaits_dwell and rested:
                self.take(place, Tap.CHOOSE)
        linger_us = _LINGER_US if len(self.places) > 1 else 0
        all_set = self._lingers and not (self._is_busy or self.context.inputs.held)
        if horizon_us >= self.touched_us + (linger_us if all_set else PATIENCE_US):
            self._close()

    def lamps(self, now_us: int) -> LitLamps:
        return slap_lamps(
            n for n in self.places if self.choosers[n].person or self.choosers[n].options
        )

    def paint_panel(self, sheet: Sheet, place: int) -> None:
        self.touch_areas += self.choosers[place].draw(sheet, partial(self.take, place))

    def paint_shared(self, sheet: Sheet) -> None:
        top = sheet.whole.move_to(h=min(sheet.height, 48))
        taken = sheet.write(
            self.title, 28, (8, top.centery), bold=True, align=0, within=top.w * 0.55
        )
        self.paint_way_out(
            sheet, top.move_to(w=min(top.w - taken - 20, 190), right=top.right), "Done"
        )

    def _close(self) -> None:
        self.people.known = [p for p in self.people.known if p not in self._met or self._stays(p)]
        now = {place: chooser.person for place, chooser in self.choosers.items()}
        self._done({place: p for place, p in now.items() if p is not self._before[place]})

    def _stays(self, person: Person) -> bool:
        return person in self._seated or not person.has_ready_made_name

    @property
    def _seated(self) -> list[Person]:
        return [chooser.person for chooser in self.choosers.values() if chooser.person]

    @property
    def _is_busy(self) -> bool:
        return any(chooser.is_busy for chooser in self.choosers.values())

    @property
    def _typist(self) -> Speller | None:
        spellers = (chooser.speller for chooser in self.choosers.values())
        return next((speller for speller in spellers if speller and speller.typing), None)


class SignUpScreen(WhoScreen):
    """Any number of guests sign in, at any place."""

    title = "Who is here?"
    signs_up = True

    def __init__(
        self, context: MenuContext, night: Night, seats: Sequence[Seat], done: Callback
    ) -> None:
        super().__init__(context, seats, lambda changes: done())
        self._night = night
        for chooser in self.choosers.values():
            chooser.vacancy = "Anyone else?"

    def newcomer(self) -> Person:
        drafts = (chooser.draft for chooser in self.choosers.values())
        return self.people.newcomer(filter(None, (*drafts, *self._guests)))

    def candidates(self, place: int) -> list[Person]:
        guests = self._guests
        return [person for person in self.people.known if person not in guests]

    def admit(self, place: int, person: Person | None) -> None:
        if person:
            self._night.arrive(person.key)
        elif leaver := self.choosers[place].person:
            self._night.leave(leaver.key)
        super().admit(place, person)
        self.choosers[place].vacancy = "Anyone else?"

    def paint_shared(self, sheet: Sheet) -> None:
        guests, stacked = self._guests, sheet.height > 80
        row = sheet.whole.move_to(h=46, bottom=sheet.height)
        if stacked or not guests:
            super().paint_shared(sheet)
        else:
            row.w -= 170
            self.paint_way_out(sheet, row.move_to(x=row.right, w=170), "Done")
        pitch = min(row.h, (row.w - 16) / max(len(guests), 1))
        for number, guest in enumerate(guests):
            sheet.put(
                portrait(guest.picture, sheet.px(pitch - 2)), (8 + number * pitch, row.centery), 0
            )

    def _stays(self, person: Person) -> bool:
        return self._night.guest(person.key) is not None

    @property
    def _guests(self) -> list[Person]:
        return list(filter(None, (self.people.get(guest.key) for guest in self._night.here)))
