"""The people whom the table knows. All that is theirs follows them to any place."""

from collections.abc import Collection, Iterable
from itertools import count
from random import SystemRandom
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from slaptable.errors import SlaptableError
from slaptable.rules.house_rules import Handicap
from slaptable.session.attribution import Result
from slaptable.session.progress.plays import Play
from slaptable.table.deal import HUMAN, Seat
from slaptable.table.names import name_key, tidy_name
from slaptable.table.players.levels import TOP_LEVEL
from slaptable.table.players.reactions import RecentReactions, latest_us
from slaptable.wiring.places import PLACES

MAX_NAME_LENGTH = 16
ANIMALS = (
    *("fox", "owl", "frog", "cat", "panda", "lion", "rabbit", "bee", "dog", "penguin"),
    *("tiger", "koala", "crab", "mouse", "fish", "bear", "chick", "turtle", "ladybird", "octopus"),
)
NAMELESS = {name_key(place.name) for place in PLACES}  # the keys of humans who are not people


class Person(Struct, omit_defaults=True):
    key: str  # never changes. For somebody from version 1 of the settings, it is their name's
    name: str
    picture: str = ""
    reactions_us: list[int] = []  # the latest, oldest first
    handicap_ms: Handicap | None = None  # set by hand
    level: Annotated[int, Meta(ge=0, le=TOP_LEVEL)] = 0  # where they have an even game, once known
    drills: list[Play] = []  # the latest, oldest first
    best_drill_us: Annotated[int, Meta(gt=0)] | None = None  # its mean

    @property
    def has_ready_made_name(self) -> bool:
        return self.name.rstrip("0123456789 ") == self.picture.capitalize()

    def seat(self, place: int) -> Seat:
        by_hand = self.handicap_ms is not None
        return Seat(place, HUMAN, self.name, self.handicap_ms or 0, self.key, self.picture, by_hand)


class PersonRecord(NamedTuple):
    name: str
    games: int
    wins: int
    slaps: int  # how many slaps `fastest_us` and `mean_us` are based on
    fastest_us: int | None
    mean_us: int | None
    key: str = ""
    picture: str = ""


class People(Struct):
    version: int = 1
    known: list[Person] = []  # the latest to arrive or play first
    forgotten: list[str] = []  # keys, so that old game files never bring them back

    def get(self, key: str) -> Person | None:
        return next((person for person in self.known if person.key == key), None)

    def newcomer(self, beside: Iterable[Person] = ()) -> Person:
        """Somebody new, who looks like none of these. They are not known until `welcome`."""
        beside = list(beside)
        picture = self._free_picture(beside)
        return Person(
            f"#{SystemRandom().getrandbits(48):012x}",
            self._ready_made_name(picture, beside),
            picture,
        )

    def welcome(self, person: Person) -> None:
        self.known = [person, *(other for other in self.known if other.key != person.key)]

    def recognise(self, key: str, name: str, picture: str = "") -> Person | None:
        """The person in a game file or the records, who is added if they are not yet known."""
        if key in NAMELESS or key in self.forgotten:
            return None
        if not (person := self.get(key)):
            picture = picture if picture in ANIMALS else self._free_picture([])
            person = Person(key, tidy_name(name) or self._ready_made_name(picture, []), picture)
            self.known.append(person)
        return person

    def rename(self, person: Person, name: str) -> None:
        """Raises SlaptableError if it is somebody else's: the two could not be told apart."""
        name = tidy_name(name)[:MAX_NAME_LENGTH].rstrip()
        for other in self.known:
            if other.key != person.key and name_key(other.name) == name_key(name):
                raise SlaptableError(f"There is already a {other.name}. Add a letter.")
        person.name = name or person.name

    def give_picture(self, person: Person, picture: str) -> None:
        """A ready-made name goes with the picture."""
        if person.has_ready_made_name and picture != person.picture:
            person.name = self._ready_made_name(picture, [])
        person.picture = picture

    def forget(self, person: Person) -> None:
        self.known.remove(person)
        self.forgotten.append(person.key)

    def note_results(self, results: Iterable[Result]) -> None:
        for result in results:
            if person := self.recognise(result.seat.key, result.seat.name, result.seat.picture):
                person.reactions_us = latest_us(person.reactions_us + result.all_reactions_us)
                self.welcome(person)

    @property
    def recent_us(self) -> RecentReactions:
        return {person.key: tuple(person.reactions_us) for person in self.known}

    def name_records(self, records: Collection[PersonRecord]) -> tuple[PersonRecord, ...]:
        """The records under people's present names and pictures, less those forgotten."""
        by_key, forgotten = {person.key: person for person in self.known}, set(self.forgotten)
        return tuple(
            record._replace(name=person.name, picture=person.picture)
            if (person := by_key.get(record.key))
            else record
            for record in records
            if record.key not in forgotten
        )

    def as_now(self, seat: Seat) -> Seat:
        """A seat of an old game, under its person's present name, or none if they are forgotten."""
        if seat.player == HUMAN and (person := self.get(seat.key)):
            return replace(seat, name=person.name, picture=person.picture, person=person.key)
        return replace(seat, name="", picture="") if seat.key in self.forgotten else seat

    def _free_picture(self, beside: list[Person]) -> str:
        """One that nobody has, or else the one whose owners have been away for longest."""
        latest_first = [person.picture for person in (*beside, *self.known)] + list(ANIMALS[::-1])
        return max(ANIMALS, key=latest_first.index)

    def _ready_made_name(self, picture: str, beside: list[Person]) -> str:
        taken = {name_key(person.name) for person in (*self.known, *beside)}
        names = (f"{picture.capitalize()} {n}".removesuffix(" 1") for n in count(1))
        return next(name for name in names if name_key(name) not in taken)
