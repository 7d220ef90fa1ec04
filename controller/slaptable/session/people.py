"""What the table knows of each person: their name, and how quickly they have been reacting."""

import unicodedata
from typing import NamedTuple

from slaptable.session.settings import Settings
from slaptable.table.players.reactions import RecentReactions, typical_us


class PersonRecord(NamedTuple):
    name: str
    games: int
    wins: int
    slaps: int  # how many slaps `fastest_us` and `mean_us` are based on
    fastest_us: int | None
    mean_us: int | None


def tidy_name(name: str) -> str:
    printable = "".join(" " if unicodedata.category(c) == "Cc" else c for c in name)
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def name_key(name: str) -> str:
    """The same for every way of typing a name. Zoë is ZOË, but not Zoe."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", tidy_name(name)).casefold())


def give_name(settings: Settings, place: int, name: str) -> None:
    """Name the person at a place. If the name is in use elsewhere, move it and its reactions."""
    chosen = settings.places[place]
    if name_key(chosen.name) not in ("", name_key(name)):
        chosen.reactions_us = []
    for other in settings.places:
        if name and other is not chosen and name_key(other.name) == name_key(name):
            chosen.reactions_us, other.reactions_us, other.name = other.reactions_us, [], ""
    chosen.name = name


def recent_us(settings: Settings) -> dict[int, tuple[int, ...]]:
    """The reactions known for each place."""
    places = enumerate(settings.places)
    return {place: tuple(chosen.reactions_us) for place, chosen in places if chosen.reactions_us}


def note_reactions(settings: Settings, by_place: RecentReactions) -> None:
    for place, reactions_us in by_place.items():
        if typical := typical_us(reactions_us):
            settings.places[place].reactions_us = typical
