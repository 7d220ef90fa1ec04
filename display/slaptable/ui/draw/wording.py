"""Times, margins and names, as they are put to players."""

from collections.abc import Iterable, Sequence

from slaptable.rules.patterns import PATTERNS
from slaptable.session.people import ANIMALS, Person, PersonRecord
from slaptable.table.deal import HUMAN, Seat
from slaptable.table.players.levels import LEVELS, ladder_player
from slaptable.ui.draw.text import can_draw
from slaptable.wiring.places import PLACES


def duration(us: int) -> str:
    """To about three figures: "340 µs", "12.7 ms", "311 ms", "1.25 s"."""
    if us < 1000:
        return f"{us} µs"
    if us < 99_950:
        return f"{us / 1000:.1f} ms"
    return f"{us / 1000:.0f} ms" if us < 999_500 else f"{us / 1_000_000:.2f} s"


def margin(us: int) -> str:
    return f"by {duration(us)}" if us > 0 else "dead heat"


def reaction(us: int | None) -> str:
    if us is None:
        return "–"
    return f"{us / 1000:.0f} ms" if us < 9_999_500 else f"{us / 1_000_000:.0f} s"


def clock(us: int) -> str:
    minutes, seconds = divmod(us // 1_000_000, 60)
    return f"{minutes}:{seconds:02}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def name_of(who: Seat | Person | PersonRecord) -> str:
    """A name that the font cannot draw, as an old file may have, gives way to their picture's."""
    if who.name and can_draw(who.name):
        return who.name
    if who.picture in ANIMALS:
        return who.picture.capitalize()
    return PLACES[who.place].name if isinstance(who, Seat) else "Somebody"


def player_name(player: str) -> str:
    """What plays a seat: "Human", "Easy computer", "Level 12 computer", "250–500 ms computer"."""
    if player == HUMAN:
        return "Human"
    if player[:1].isdigit():
        return f"{player.replace('-', '–')} ms computer"
    return f"{player.replace('level', 'level ').capitalize()} computer"


def level_name(number: int) -> str:
    """Reads "level 12", or at a landmark "level 15 (Easy)"."""
    player = ladder_player(number)
    return f"level {number}" + (f" ({player.capitalize()})" if player in LEVELS else "")


def preset_name(preset: str) -> str:
    return "Five patterns" if preset == "five" else preset.capitalize()


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def pattern_names(names: Iterable[str]) -> str:
    return " + ".join(PATTERNS[name].title for name in names)
