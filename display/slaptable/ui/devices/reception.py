"""Seats the people who join by phone, and says what each phone should show."""

from collections.abc import Callable, Mapping
from itertools import islice

from slaptable.errors import SlaptableError
from slaptable.session.people import MAX_NAME_LENGTH, Person
from slaptable.session.seating import SeatingPlan
from slaptable.table.deal import EMPTY, HUMAN, Seat
from slaptable.table.names import name_key, tidy_name
from slaptable.ui.draw.palette import PLACE_COLOURS
from slaptable.ui.draw.text import can_draw
from slaptable.ui.draw.wording import name_of
from slaptable.wiring.phones import PhoneGuest, Phones, TakePlace
from slaptable.wiring.places import PLACES, Shape

MOST_NEWCOMERS = 64  # each time that phones are switched on
_MOST_OFFERED = 24
_SHAPES = {Shape.CIRCLE: "●", Shape.SQUARE: "■", Shape.TRIANGLE: "▲", Shape.STAR: "★"}

Arrivals = Mapping[int, Person | None]


class Reception:
    """`playing` gives the seats of the game that is being played or is paused, if one is."""

    def __init__(
        self,
        phones: Phones,
        plan: SeatingPlan,
        playing: Callable[[], Mapping[int, Seat]],
        seated: Callable[[Arrivals], None],
    ) -> None:
        self.phones = phones
        self._plan, self._playing, self._seated = plan, playing, seated
        self._troubles: dict[PhoneGuest, str] = {}
        self._newcomers = 0

    def serve(self) -> None:
        guests = self.phones.guests
        for guest in guests:
            if request := guest.request:
                guest.request = None
                try:
                    if isinstance(request, TakePlace):
                        self._take(guest, request)
                    else:
                        self._leave(guest)
                    self._troubles.pop(guest, None)
                except SlaptableError as error:
                    self._troubles[guest] = str(error)
        self._troubles = {g: why for g, why in self._troubles.items() if g.is_connected}
        for guest in guests:
            if guest.is_connected:
                self.phones.show(guest, self._view(guest))

    def _take(self, guest: PhoneGuest, request: TakePlace) -> None:
        """Somebody whose phone is away may come back on another, by picking their own name."""
        place, person = request.place, self._known_as(request.name)
        seat, in_game = self._seats().get(place), self._playing().get(place)
        is_theirs = bool(seat and person and seat.person == person.key)
        if place in self._held(beside=guest):
            raise SlaptableError(f"Another phone has {PLACES[place].name}.")
        if person and person.key in self._on_phones(beside=guest):
            raise SlaptableError(f"{name_of(person)} is on another phone.")
        is_playing = in_game is not None and in_game.player == HUMAN
        is_kept = any(
            g.place == place and g.is_expected for g in self.phones.guests if g is not guest
        )
        if seat and seat.person and (is_playing or is_kept) and not is_theirs:
            raise SlaptableError(
                f"That is {name_of(seat)}’s place. If that is you, pick your name."
            )
        if not is_playing:
            arrivals = {} if guest.place is None else {guest.place: None}
            self._seated({**arrivals, place: person or self._newcomer(request.name)})
        self.phones.give_place(guest, place)

    def _leave(self, guest: PhoneGuest) -> None:
        if guest.place is not None:
            self._seated({guest.place: None})
            self.phones.give_place(guest, None)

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

    def _held(self, beside: PhoneGuest) -> set[int | None]:
        return {g.place for g in self.phones.guests if g is not beside and g.is_connected}

    def _on_phones(self, beside: PhoneGuest) -> set[str]:
        held = self._held(beside)
        return {seat.person for place, seat in self._seats().items() if place in held}

    def _seats(self) -> dict[int, Seat]:
        """Whoever is in the game, or else will be in the next."""
        seats = {place: person.seat(place) for place, person in self._plan.seated.items()}
        playing = self._playing()
        return {**playing, **seats} | {n: s for n, s in playing.items() if s.player == HUMAN}

    def _view(self, guest: PhoneGuest) -> dict[str, object]:
        seats, held = self._seats(), self._held(beside=guest)

        def words(place: int, between: str) -> str:
            seat, sitter = seats.get(place), self._plan.settings.places[place].sitter
            who = name_of(seat) if seat and seat.player == HUMAN else "Free"
            who = "Computer" if who == "Free" and sitter not in (HUMAN, EMPTY) else who
            return f"{_SHAPES[PLACES[place].shape]} {PLACES[place].name}{between}{who}"

        view: dict[str, object] = {
            "people": [],
            "places": [],
            "trouble": self._troubles.get(guest, ""),
        }
        if guest.place is not None:
            return view | {
                "own": {"words": words(guest.place, " · "), "colour": PLACE_COLOURS[guest.place]}
            }
        busy = self._on_phones(beside=guest)
        known = (name_of(person) for person in self._plan.people.known if person.key not in busy)
        places = [
            {"words": words(place, "\n"), "colour": colour, "free": place not in held}
            for place, colour in enumerate(PLACE_COLOURS)
        ]
        return view | {"people": list(islice(known, _MOST_OFFERED)), "places": places}
