"""One place's panel while people choose who they are."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from pygame import FRect

from slaptable.errors import SlaptableError
from slaptable.session.people import ANIMALS, People, Person
from slaptable.ui.draw.animals import emblem
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, DANGER, INK, MUTED
from slaptable.ui.draw.wording import name_of
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.frame import draw_hints
from slaptable.ui.menu.model import Callback
from slaptable.ui.people.buttons import Tap
from slaptable.ui.people.panels import PanelControls, TouchAreas, draw_panel
from slaptable.ui.people.speller import Speller


class Roll(Protocol):
    """What the panels have in common: the table's places, or a game night's guests."""

    people: People
    signs_up: bool  # one guest after another may use a place

    def newcomer(self) -> Person: ...

    def candidates(self, place: int) -> list[Person]: ...

    def admit(self, place: int, person: Person | None) -> None:
        """None for somebody who leaves. May raise SlaptableError."""

    def leave(self) -> None: ...


class Option(NamedTuple):
    headline: str
    detail: str
    picture: str
    act: Callback


class Chooser:
    """Empty, or showing its person, until it is stepping through `options` or has a `speller`."""

    def __init__(self, place: int, controls: PanelControls, roll: Roll, can_type: bool) -> None:
        self.person: Person | None = None
        self.vacancy = "Empty"  # what it says with no person
        self.options: list[Option] = []
        self.index = 0
        self.speller: Speller | None = None
        self.draft: Person | None = None  # the newcomer on offer
        self._place, self._controls, self._roll, self._can_type = place, controls, roll, can_type
        self._refusal = ""

    @property
    def is_busy(self) -> bool:
        return bool(self.options or self.speller)

    def tap(self, tap: Tap) -> None:
        self._refusal = ""
        if self.speller:
            self.speller.tap(tap)
            return
        if self._controls.slap_only and tap is Tap.HELD:
            tap = Tap.CHOOSE
        if tap is Tap.STILL_HELD and not self._controls.slap_only:
            self.close() if self.options else self._roll.leave()
        elif tap in (Tap.HELD, Tap.STILL_HELD):
            return
        elif self.options and tap is Tap.CHOOSE:
            self._act(self.options[self.index].act)
        elif self.options:
            self.index = (self.index + (1 if tap is Tap.NEXT else -1)) % len(self.options)
        elif self.person is None or (tap is Tap.CHOOSE and self._roll.signs_up):
            self.ask_who()
        elif tap is Tap.CHOOSE:
            self._roll.leave()
        else:
            self._offer(self._own_options(self.person))

    def ask_who(self) -> None:
        def option(person: Person, detail: str) -> Option:
            admit = partial(self._roll.admit, self._place, person)
            return Option(name_of(person), detail, person.picture, admit)

        new = self._roll.newcomer()
        known = [option(person, "Is this you?") for person in self._roll.candidates(self._place)]
        self._offer([option(new, "New here? This is you"), *known, Option("Cancel", "", "", bool)])
        self.draft = new

    def spell(self, person: Person, *, typing: bool = False) -> None:
        def finish(name: str) -> None:
            self._roll.people.rename(person, name)
            self.close()

        self.speller = Speller(self._controls, finish, typing=typing)

    def close(self) -> None:
        self.options, self.speller, self.draft = [], None, None

    def draw(self, sheet: Sheet, tap: Callable[[Tap], object]) -> TouchAreas:
        draw_panel(sheet, self._place, lit=bool(self.person or self.options))
        if self.speller and self.person:
            return self.speller.draw(sheet, self._place, self.person.picture)
        headline, detail, picture, _ = self._showing()
        body = FRect(22, 8, sheet.width - 44, sheet.height - 48)
        size = min(body.h - 8, 112)
        sheet.put(emblem(self._place, picture, sheet.px(size)), (body.x + size / 2, body.centery))
        x, y, room = body.x + size + 12, body.centery - 12, body.w - size - 14
        sheet.write(
            headline, 32, (x, y), INK if picture else MUTED, bold=True, align=0, within=room
        )
        words, ink = self._refusal or detail, DANGER if self._refusal else ACCENT
        sheet.write_block(words, 18, (x, y + 20, room, 46), ink, align=0, drop=0)
        draw_hints(sheet, FRect(8, sheet.height - 42, sheet.width - 16, 32), self._hints())
        if self.options:
            sheet.write("‹", 32, (12, body.centery), MUTED, bold=True)
            sheet.write("›", 32, (sheet.width - 12, body.centery), MUTED, bold=True)
        edge = sheet.whole.move_to(w=56)
        areas = {Tap.CHOOSE if self.options or not self.person else Tap.NEXT: sheet.whole}
        if self.options:
            areas = {Tap.PREVIOUS: edge, Tap.NEXT: edge.move_to(right=sheet.width), **areas}
        return [(sheet.rect(area), partial(tap, meaning)) for meaning, area in areas.items()]

    def _showing(self) -> Option:
        if self.options:
            return self.options[self.index]
        if self.person:
            state = "Is in" if self._roll.signs_up else "Ready"
            return Option(name_of(self.person), state, self.person.picture, bool)
        return Option(self.vacancy, "", "", bool)

    def _hints(self) -> list[Hint]:
        step, choose, slap_only = self._controls
        if self.options:
            words = "Next", "Yes"
        elif self.person:
            words = "Change", "Next guest" if self._roll.signs_up else "Done"
        else:
            return [Hint(choose, "Sign in" if self._roll.signs_up else "Join")]
        if slap_only:
            words = f"Tap: {words[0].lower()}", f"Hold: {words[1].lower()}"
        return [Hint(step, words[0]), Hint(choose, words[1])]

    def _own_options(self, person: Person) -> list[Option]:
        roll, name = self._roll, name_of(person)
        acts: dict[str, Callback] = (
            {"That’s everyone": roll.leave} if roll.signs_up else {"Someone else": self.ask_who}
        )
        acts["Spell a name"] = partial(self.spell, person)
        if self._can_type:
            acts["Type a name"] = partial(self.spell, person, typing=True)
        acts["New picture"] = partial(self._ask_for_picture, person)
        acts |= {"Leave": partial(roll.admit, self._place, None), "No change": bool}
        return [Option(words, name, person.picture, act) for words, act in acts.items()]

    def _ask_for_picture(self, person: Person) -> None:
        give = partial(self._roll.people.give_picture, person)
        at = ANIMALS.index(person.picture) + 1
        animals = ANIMALS[at:] + ANIMALS[:at]
        self._offer([Option(a.capitalize(), "Your picture?", a, partial(give, a)) for a in animals])

    def _offer(self, options: list[Option]) -> None:
        self.options, self.index = options, 0

    def _act(self, act: Callback) -> None:
        self.close()
        try:
            act()
        except SlaptableError as error:
            self._refusal = str(error)
