"""The settings, the people, the game night and the USB buttons, loaded and saved as one."""

from pathlib import Path
from typing import Any

import msgspec

from slaptable.session.night.night import Night
from slaptable.session.people import ANIMALS, People, Person
from slaptable.session.seating import SeatingPlan
from slaptable.store.documents.document_file import DocumentFile, DocumentKind
from slaptable.store.documents.entries import printable_key, valid_entries
from slaptable.store.documents.settings import SETTINGS
from slaptable.store.notices import Notices
from slaptable.table.names import name_key
from slaptable.wiring.usb import CONTROL_NAMES, Controllers, KnownDevice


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


def _repair_controllers(document: dict[str, Any], bad: list[str]) -> Controllers:
    given, known = document.get("known", []), []
    bad += [printable_key(key) for key in document.keys() - set(Controllers.__struct_fields__)]
    for number, entry in enumerate(given if isinstance(given, list) else [given], 1):
        try:
            device = msgspec.convert(entry, KnownDevice, strict=False, str_keys=True)
            device.buttons = {n: name_key(name) for n, name in device.buttons.items()}
            if not CONTROL_NAMES.keys() >= set(device.buttons.values()):
                raise msgspec.ValidationError
        except msgspec.ValidationError:
            bad.append(f"device {number}")
        else:
            known.append(device)
    return Controllers(known=known)


CONTROLLERS = DocumentKind(
    "controllers.json", "USB buttons", Controllers().version, _repair_controllers
)
PEOPLE = DocumentKind("people.json", "people", People().version, _repair_people)
NIGHT = DocumentKind("night.json", "game night's standings", Night().version, _repair_night)


class Documents:
    """The people are saved first, so that the others never name somebody who is not there."""

    def __init__(self, folder: Path, notices: Notices) -> None:
        self._people_file = DocumentFile(folder, PEOPLE, notices)
        self._settings_file = DocumentFile(folder, SETTINGS, notices)
        self._night_file = DocumentFile(folder, NIGHT, notices)
        self._controllers_file = DocumentFile(folder, CONTROLLERS, notices)
        self.controllers = self._controllers_file.load()
        self._controllers_file.settle(self.controllers)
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
        self._controllers_file.change(self.controllers)

    def save(self) -> None:
        """On the writer's thread. Version 1 settings stay until their people are safe."""
        if self._people_file.save():
            self._migrating = False
        if not self._migrating:
            self._settings_file.save()
        self._night_file.save()
        self._controllers_file.save()

    def _move(self, place: int, was: Person) -> None:
        if person := self.people.recognise(was.key, was.name):
            person.reactions_us = person.reactions_us or was.reactions_us
            if person.handicap_ms is None:
                person.handicap_ms = was.handicap_ms
            self.settings.places[place].person = person.key
