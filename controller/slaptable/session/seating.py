"""Who sits at which place, and with what handicap, before a game is dealt."""

from collections.abc import Mapping, Set

from msgspec.structs import replace

from slaptable.errors import SlaptableError
from slaptable.session.people import People, Person
from slaptable.session.presets import choose
from slaptable.session.settings import ON_LADDER, SITTERS, Settings
from slaptable.table.deal import EMPTY, HUMAN, Seat
from slaptable.table.players.levels import RIVAL, ladder_player, level_number
from slaptable.table.setup import Setup
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.places import MIN_SEATS, PLACES

STAND_IN = "easy"  # the computer that takes a person's seat
_FIRST_LEVEL = 20  # between Easy and Standard, where most adults are


class SeatingPlan:
    """The places in the settings, and the people at them."""

    def __init__(self, settings: Settings, people: People) -> None:
        self.settings, self.people = settings, people

    @property
    def seated(self) -> dict[int, Person]:
        people = {place: self.person_at(place) for place in places_of_people(self.settings)}
        return {place: person for place, person in people.items() if person}

    def person_at(self, place: int) -> Person | None:
        """Whoever sits here, or did before the place was emptied or given to a computer."""
        return self.people.get(self.settings.places[place].person)

    def setup(self) -> Setup:
        settings = self.settings
        taken = (place for place, chosen in enumerate(settings.places) if chosen.sitter != EMPTY)
        setup = Setup(settings.rules, tuple(map(self._seat, taken)), settings.speed)
        return setup.evened(self.people.recent_us) if settings.evens_up else setup

    def sit(self, place: int, sitter: str) -> None:
        """A human is whoever last sat here, or else somebody new."""
        chosen = self.settings.places[place]
        chosen.sitter, chosen.handicap_ms = sitter, None
        chosen.level_is_newer = sitter not in (HUMAN, RIVAL, EMPTY)
        self.fill_in()

    def level_at(self, place: int) -> int:
        """0 unless a computer on the ladder is there. One not yet set starts at a person's own."""
        chosen = self.settings.places[place]
        if chosen.sitter != ON_LADDER:
            return level_number(chosen.sitter)
        own = next((person.level for person in self.seated.values() if person.level), 0)
        return chosen.level or own or _FIRST_LEVEL

    def set_level(self, place: int, level: int) -> None:
        chosen = self.settings.places[place]
        chosen.sitter, chosen.level, chosen.level_is_newer = ON_LADDER, level, True

    def seat_people(self, people: Mapping[int, Person | None]) -> None:
        """Put these people at these places. A place with None loses its person."""
        places = self.settings.places
        for moving in filter(None, people.values()):
            self._vacate(moving)
        for place, person in people.items():
            if person:
                self.people.welcome(person)
                places[place].person = person.key
                places[place].sitter, places[place].level_is_newer = HUMAN, False
            elif places[place].sitter == HUMAN:
                places[place].sitter = EMPTY
        self._make_up_the_numbers()

    def forget(self, person: Person) -> None:
        self._vacate(person)
        self.people.forget(person)
        if not self.seated:  # or the next person to press Play would watch computers
            free = [n for n, place in enumerate(self.settings.places) if place.sitter == EMPTY]
            for place in free[:1]:
                self.sit(place, HUMAN)
        self._make_up_the_numbers()

    def fill_in(self) -> None:
        """Make sure that each human's place has a person, and that nobody is at two."""
        seen: set[str] = set()
        for place in sorted(self.settings.places, key=lambda place: place.sitter != HUMAN):
            if place.person in seen or not self.people.get(place.person):
                place.person = ""
            if place.sitter == HUMAN and not place.person:
                self.people.welcome(newcomer := self.people.newcomer())
                place.person = newcomer.key
            seen.add(place.person)

    def move_to(self, places: Set[int]) -> None:
        """Move people into these places. If none is free, a computer replaces the person."""
        for stranded, person in self.seated.items():
            if stranded not in places:
                free = [n for n in sorted(places) if self.settings.places[n].sitter == EMPTY]
                if free:
                    self.seat_people({free[0]: person})
                else:
                    self.settings.places[stranded].sitter = STAND_IN

    def seat_people_at_buttons(self, inputs: Inputs) -> None:
        """Move people to wired places, unless the board is real and somebody is already at one."""
        wired = inputs.places
        if not (inputs.real and wired & set(places_of_people(self.settings))):
            self.move_to(wired)

    def set_handicap(self, place: int, handicap_ms: int | None) -> None:
        """By hand. A person's goes with them."""
        (self.seated.get(place) or self.settings.places[place]).handicap_ms = handicap_ms

    def clear_handicaps(self) -> None:
        choose(self.settings, "keep_even", False)
        for place in range(len(PLACES)):
            self.set_handicap(place, None)

    def _seat(self, place: int) -> Seat:
        chosen = self.settings.places[place]
        if person := self.seated.get(place):
            return person.seat(place)
        player = ladder_player(self.level_at(place)) if self.level_at(place) else chosen.sitter
        by_hand = chosen.handicap_ms is not None
        return Seat(place, player, handicap_ms=chosen.handicap_ms or 0, by_hand=by_hand)

    def _vacate(self, person: Person) -> None:
        for place in self.settings.places:
            if place.person == person.key:
                place.person = ""
                place.sitter = EMPTY if place.sitter == HUMAN else place.sitter

    def _make_up_the_numbers(self) -> None:
        places = self.settings.places
        for place in (*places[::2], *places[1::2]):
            if place.sitter == EMPTY and sum(p.sitter != EMPTY for p in places) < MIN_SEATS:
                place.sitter = STAND_IN


def places_of_people(settings: Settings) -> list[int]:
    return [place for place, chosen in enumerate(settings.places) if chosen.sitter == HUMAN]


def sitters_for(settings: Settings, place: int, inputs: Inputs) -> list[str]:
    """Who may be chosen for a place. A game needs two seats, and a person needs buttons."""
    others = sum(other.sitter != EMPTY for n, other in enumerate(settings.places) if n != place)
    barred = {EMPTY: others < MIN_SEATS, HUMAN: not inputs.can_play_at(place)}
    return [sitter for sitter in SITTERS if not barred.get(sitter)]


def at_wired_places(seats: tuple[Seat, ...], inputs: Inputs) -> tuple[Seat, ...]:
    """If a person's place has no buttons, move the seats, in order, onto the wired places."""
    wired = sorted(inputs.places)
    stranded = [seat.place for seat in seats if seat.player == HUMAN and seat.place not in wired]
    if stranded and len(seats) <= len(wired):
        return tuple(replace(seat, place=p) for seat, p in zip(seats, wired, strict=False))
    if stranded and not inputs.can_play_at(stranded[0]):
        name = PLACES[stranded[0]].name
        raise SlaptableError(f"The wiring has no buttons for {name}. Seat a computer there.")
    return seats
