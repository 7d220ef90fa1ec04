"""The settings, the people and the game night, loaded and saved as one."""

from pathlib import Path
from typing import Any

import msgspec

from slaptable.session.night.night import Night
from slaptable.session.people import ANIMALS, People, Person
from slaptable.session.seating import SeatingPlan
from slaptable.store.documents.document_file import DocumentFile, DocumentKind
from slaptable.store.documents.entries import valid_entries
from slaptable.store.documents.settings import SETTINGS
from slaptable.store.notices import Notices


def _repair_people(document: dict[str, Any], bad: list[str]) -> People:
    given = document.get("known")
    rest = document | {"known": []} if isinstance(given, list) else document
    people = msgspec.convert(valid_entries(People, rest, bad), People, strict=False)
    known: dict[str, Person] = {}
    for number, entry in enumerate(given if isinstance(given, list) else (), 1):
        fields = entry if isinstance(entry, dict) else {}
        valid = valid_entries(Person, fields, bad, f"person {number}'s ", {"key": "", "name": ""})
        if valid.get("key") and valid["key"] not in known:
            picture = valid.get("picture")
            valid["picture"] = picture if picture in ANIMALS else ANIMALS[number % len(ANIMALS)]
            valid["name"] = valid.get("name") or valid["picture"].capitalize()
            known[valid["key"]] = msgspec.convert(valid, Person, strict=False)
        else:
            bad.append(f"person {number}")
    people.known = list(known.values())
    return people


def _repair_night(document: dict[str, Any], bad: list[str]) -> Night:
    """Its parts make sense only together, so one that is bad means going back to the spare."""
    try:
        return msgspec.convert(document, Night, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error


PEOPLE = DocumentKind("people.json", "people", People().version, _repair_people)
NIGHT = DocumentKind("night.json", "game night's standings", Night().version, _repair_night)


class Documents:
    """The people are saved first, so that the other two never name somebody who is not there."""

    def __init__(self, folder: Path, notices: Notices) -> None:
        self._people_file = DocumentFile(folder, PEOPLE, notices)
        self._settings_file = DocumentFile(folder, SETTINGS, notices)
        self._night_file = DocumentFile(folder, NIGHT, notices)
        self.settings, moving = self._settings_file.load()
        self.people, self.night = self._people_file.load(), self._night_file.load()
        self._migrating = bool(moving)
        self._people_file.settle(self.people)
        for place, was in moving.items():
            self._move(place, was)
        SeatingPlan(self.settings, self.people).fill_in()
        self.night.keep_only({person.key for person in self.people.known})
        if moving:
            self._people_file.change(self.people)
        self._settings_file.settle(self.settings, is_changed=self._migrating)
        self._night_file.settle(self.night)

    def change(self) -> None:
        """On the loop's thread."""
        self._people_file.change(self.people)
        self._settings_file.change(self.settings)
        self._night_file.change(self.night)

    def save(self) -> None:
        """On the writer's thread. Version 1 settings stay until their people are safe."""
        if self._people_file.save():
            self._migrating = False
        if not self._migrating:
            self._settings_file.save()
        self._night_file.save()

    def _move(self, place: int, was: Person) -> None:
        if person := self.people.recognise(was.key, was.name):
            person.reactions_us = person.reactions_us or was.reactions_us
            if person.handicap_ms is None:
                person.handicap_ms = was.handicap_ms
            self.settings.places[place].person = person.key


def read_people(folder: Path) -> People:
    """For commands, which change nothing. Raises SlaptableError for a newer release's file."""
    try:
        return PEOPLE.read(folder)[0]
    except (OSError, ValueError):
        return PEOPLE.read_spare(folder)
