"""Those who join by phone. A phone is a person's, and works whichever place they have."""

from collections.abc import Mapping
from itertools import islice
from typing import Protocol

from slaptable.errors import SlaptableError
from slaptable.session.night.night import Night
from slaptable.session.people import MAX_NAME_LENGTH, Person
from slaptable.session.seating import SeatingPlan
from slaptable.table.deal import EMPTY, HUMAN, Seat
from slaptable.table.names import name_key, tidy_name
from slaptable.ui.draw.palette import ACCENT, PLACE_COLOURS
from slaptable.ui.draw.text import can_draw
from slaptable.ui.draw.wording import name_of
from slaptable.wiring.input_sources import Device, Inputs
from slaptable.wiring.phones import PhoneGuest, Phones, TakePlace
from slaptable.wiring.places import PLACES, Shape

MOST_NEWCOMERS = 64  # each time that phones are switched on
_MOST_OFFERED = 24
_REAL = (Device.BOX, Device.USB)
_SHAPES = {Shape.CIRCLE: "●", Shape.SQUARE: "■", Shape.TRIANGLE: "▲", Shape.STAR: "★"}

Arrivals = Mapping[int, Person | None]  # by place


class Host(Protocol):
    @property
    def at_the_table(self) -> Mapping[int, Seat]:
        """The humans who are in a game or practice just now, or are being called to one."""

    def seat(self, arrivals: Arrivals) -> None:
        """For the next game. It is called with none, too, when a night's guests change."""


class Reception:
    def __init__(
        self, phones: Phones, plan: SeatingPlan, night: Night, inputs: Inputs, host: Host
    ) -> None:
        self.phones = phones
        self._plan, self._night, self._inputs, self._host = plan, night, inputs, host
        self._owners: dict[PhoneGuest, str] = {}  # each one's `Seat.key`
        self._troubles: dict[PhoneGuest, str] = {}
        self._newcomers = 0

    def serve(self) -> None:
        guests = self.phones.guests
        for guest in guests:
            if guest.request:
                self._answer(guest)
        self._follow_owners()
        self._troubles = {g: why for g, why in self._troubles.items() if g.is_connected}
        joining = None
        for guest in (guest for guest in guests if guest.is_connected):
            if guest in self._owners:
                view: dict[str, object] = {"own": self._own_view(guest), "people": [], "places": []}
            else:
                view = joining = joining or self._joining_view()
            self.phones.show(guest, view | {"trouble": self._troubles.get(guest, "")})

    def _answer(self, guest: PhoneGuest) -> None:
        request, guest.request = guest.request, None
        self._troubles.pop(guest, None)
        try:
            if not isinstance(request, TakePlace):
                self._leave(guest)
            elif guest not in self._owners:
                self._join(guest, request)
        except SlaptableError as error:
            self._troubles[guest] = str(error)

    def _join(self, guest: PhoneGuest, request: TakePlace) -> None:
        """Somebody whose phone is away may come back on another, by picking their own name."""
        place, person = request.place, self._known_as(request.name)
        playing = self._host.at_the_table
        if person and person.key in self._on_phones:
            raise SlaptableError(f"{name_of(person)} is on another phone.")
        if self._night.is_on:
            person = person or self._newcomer(request.name)
            self._night.arrive(person.key)
            self._plan.people.welcome(person)
            key, arrivals = person.key, {}
        elif person and any(seat.key == person.key for seat in playing.values()):
            key, arrivals = (
                person.key,
                {n: person for n, s in playing.items() if s.key == person.key},
            )
        else:
            self._check_free(place, person)
            if place in playing:  # a human from the command line, who is nobody in particular
                key, arrivals = playing[place].key, {}
            else:
                person = person or self._newcomer(request.name)
                key, arrivals = person.key, {place: person}
        self._owners = {g: k for g, k in self._owners.items() if k != key} | {guest: key}
        self._host.seat(arrivals)

    def _check_free(self, place: int, person: Person | None) -> None:
        seat = self._seats().get(place)
        if seat is None or (person and seat.key == person.key):
            return
        if seat.key in self._on_phones:
            raise SlaptableError(f"Another phone has {PLACES[place].name}.")
        is_there = place in self._host.at_the_table or self._inputs.device_at(place) in _REAL
        if seat.person and (is_there or seat.key in self._owners.values()):
            raise SlaptableError(
                f"That is {name_of(seat)}’s place. If that is you, pick your name."
            )

    def _leave(self, guest: PhoneGuest) -> None:
        if key := self._owners.pop(guest, None):
            if self._night.guest(key):
                self._night.leave(key)
            self._host.seat(
                {n: None for n, person in self._plan.seated.items() if person.key == key}
            )

    def _follow_owners(self) -> None:
        """Whoever has neither a place nor a game to wait for is asked to join again."""
        places = {seat.key: place for place, seat in self._seats().items()}
        expected = {person.key for person in self._plan.seated.values()} | set(places)
        if self._night.is_on:
            expected = {guest.key for guest in self._night.here}
        self._owners = {g: k for g, k in self._owners.items() if g.is_expected and k in expected}
        for guest in self.phones.guests:
            place = places.get(self._owners.get(guest, ""))
            if place is None and self._night.is_on and not self._host.at_the_table:
                place = guest.place if guest in self._owners else None  # to work the menus
            if place != guest.place:
                self.phones.give_place(guest, place)

    def _seats(self) -> dict[int, Seat]:
        """Whoever is at each place now, or else will be in the next game."""
        playing = self._host.at_the_table
        keys = {seat.key for seat in playing.values()}
        seated = {} if self._night.is_on else self._plan.seated
        return {**{n: p.seat(n) for n, p in seated.items() if p.key not in keys}, **playing}

    @property
    def _on_phones(self) -> set[str]:
        return {key for guest, key in self._owners.items() if guest.is_connected}

    def _known_as(self, typed: str) -> Person | None:
        known = self._plan.people.known
        return next((p for p in known if name_key(name_of(p)) == name_key(typed)), None)

    def _newcomer(self, typed: str) -> Person:
        name, people = tidy_name(typed), self._plan.people
        if len(name) > MAX_NAME_LENGTH:
            raise SlaptableError(f"A name may have up to {MAX_NAME_LENGTH} letters.")
        if not can_draw(name):
            raise SlaptableError("The table cannot draw that name. Use Latin, Greek or Cyrillic.")
        if self._newcomers >= MOST_NEWCOMERS:
            raise SlaptableError("The table has met too many people tonight. Pick a name.")
        self._newcomers += 1
        people.rename(person := people.newcomer(), name)
        return person

    def _own_view(self, guest: PhoneGuest) -> dict[str, str]:
        person = self._plan.people.get(self._owners[guest])
        name = name_of(person) if person else "Playing"
        if guest.place is None:
            return {"words": f"{name}: wait for your game", "colour": ACCENT}
        return {"words": f"{_title(guest.place)} · {name}", "colour": PLACE_COLOURS[guest.place]}

    def _joining_view(self) -> dict[str, object]:
        seats, busy = self._seats(), self._on_phones

        def offer(place: int) -> dict[str, object]:
            seat, sitter = seats.get(place), self._plan.settings.places[place].sitter
            who = name_of(seat) if seat else "Free" if sitter in (HUMAN, EMPTY) else "Computer"
            is_free = not (seat and seat.key in busy)
            return {
                "words": f"{_title(place)}\n{who}",
                "colour": PLACE_COLOURS[place],
                "free": is_free,
            }

        known = (name_of(person) for person in self._plan.people.known if person.key not in busy)
        night = {"words": "Game night\nSign me in", "colour": ACCENT, "free": True}
        places = [night] if self._night.is_on else list(map(offer, range(len(PLACES))))
        return {"people": list(islice(known, _MOST_OFFERED)), "places": places}


def _title(place: int) -> str:
    return f"{_SHAPES[PLACES[place].shape]} {PLACES[place].name}"
