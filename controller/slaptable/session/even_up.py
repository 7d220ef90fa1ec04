"""Setting the handicaps: by hand, or from the reactions of a warm-up or the last game."""

from slaptable.session.people import note_reactions, recent_us
from slaptable.session.seating import places_of_people, setup_of
from slaptable.session.settings import Settings
from slaptable.session.warm_up import WarmUp


def set_handicap(settings: Settings, place: int, handicap_ms: int) -> None:
    """The other seats keep the handicaps that they have now, however those were set."""
    for seat in setup_of(settings).seats:
        settings.places[seat.place].handicap_ms = seat.handicap_ms
    settings.places[place].handicap_ms = handicap_ms
    settings.keep_even = False


def clear_handicaps(settings: Settings) -> None:
    settings.keep_even = False
    for place in settings.places:
        place.handicap_ms = 0


def needs_warm_up(settings: Settings) -> bool:
    return settings.keep_even and not recent_us(settings).keys() >= set(places_of_people(settings))


def finish_warm_up(settings: Settings, warm_up: WarmUp) -> None:
    settings.keep_even = True
    note_reactions(settings, warm_up.reactions_us)
