"""The game file: JSON Lines, a header and then every input in order."""

import io
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import msgspec
from msgspec import Struct

from slaptable.errors import SlaptableError
from slaptable.rules.house_rules import MAX_HANDICAP_MS
from slaptable.table.deal import Deal, Seat
from slaptable.table.events import FLIP, HANDICAP, SHOWN, SLAP, Action, Input
from slaptable.table.files.header import (
    VERSION,
    FormatVersion,
    GameHeader,
    RuleKeys,
    check_seat,
    check_version_1,
    deal_of,
    header_of,
    is_seat,
    text_or_blank,
)
from slaptable.table.files.validation import in_plain_words
from slaptable.table.players.levels import is_player
from slaptable.wiring.text_file import read_capped

MAX_BYTES = 32 * 2**20  # about two days of play
MAX_LINE_LENGTH = 2**20
_MAX_STAMP_US = 2**53
_ACTIONS: dict[int, dict[str, Action]] = {  # by version
    1: {FLIP: FLIP, SHOWN: SHOWN, SLAP: SLAP},
    2: {FLIP: FLIP, SHOWN: SHOWN, SLAP: SLAP, HANDICAP: HANDICAP},
}

Model = TypeVar("Model", bound=Struct)


class Handover(Struct, frozen=True):
    """A seat passes to a computer, or back to a person."""

    at_us: int
    seat: int
    player: str
    name: str = ""  # the rest are as in a `Seat`. A human with no `person` is the one dealt in
    person: str = ""
    picture: str = ""
    by_hand: bool = False

    @classmethod
    def to(cls, at_us: int, index: int, seat: Seat) -> Self:
        return cls(at_us, index, seat.player, seat.name, seat.person, seat.picture, seat.by_hand)

    def applied_to(self, dealt: Seat) -> Seat:
        """The seat as it is played from now on. Its handicap is for the referee to say."""
        if self.player == dealt.player and self.person in ("", dealt.person):
            return dealt
        return Seat(dealt.place, self.player, self.name, 0, self.person, self.picture, self.by_hand)


class OnPhone(Struct, frozen=True):
    """From here on, a seat's slaps may be stamped by a phone."""

    at_us: int
    seat: int


class Abandoned(Struct, frozen=True):
    """The players ended the game with no winner."""

    at_us: int


class Stopped(Struct, frozen=True):
    """Play was paused or cut off."""

    at_us: int


class Reached(Struct, frozen=True):
    """Records how far the clock got, so that timers which had fired also fire on resuming."""

    at_us: int


ClockNote = Abandoned | Stopped | Reached
Line = Input | Handover | OnPhone | ClockNote
_NOTES: dict[str, type[ClockNote]] = {
    "abandoned": Abandoned,
    "stopped": Stopped,
    "reached": Reached,
}
_NOTE_NAMES = {note: name for name, note in _NOTES.items()}


class Seating(NamedTuple):
    since_us: int
    seats: tuple[Seat, ...]


class GameFile(NamedTuple):
    deal: Deal
    lines: list[Line]
    torn_line: int | None = None  # the number of a last line that was cut short, and is left out
    foreign_lines: tuple[int, ...] = ()  # the numbers of lines that mean nothing to this program
    version: int = VERSION

    @property
    def inputs(self) -> list[Input]:
        return [line for line in self.lines if isinstance(line, Input)]

    @property
    def reached_us(self) -> int:
        """How far the game's clock is known to have got."""
        return self.lines[-1].at_us if self.lines else 0

    @property
    def seatings(self) -> list[Seating]:
        """Who played each seat: from the deal, and again from each handover."""
        seats = list(self.deal.seats)
        seatings = [Seating(0, self.deal.seats)]
        for line in self.lines:
            if isinstance(line, Handover):
                seats[line.seat] = line.applied_to(self.deal.seats[line.seat])
                seatings.append(Seating(line.at_us, tuple(seats)))
        return seatings

    @property
    def abandoned(self) -> bool:
        return any(isinstance(line, Abandoned) for line in self.lines)


class NewerFormatError(SlaptableError):
    """A file from a later release, which must be left as it is."""


class _NotJSONError(ValueError):
    pass


class _LineEntry(Struct, kw_only=True, omit_defaults=True, gc=False):
    """Untyped, since a line that is no input may hold anything."""

    at_us: Any = None
    input: Any
    seat: Any = None
    handicap_ms: Any = None
    player: Any = None
    name: Any = ""
    person: Any = ""
    picture: Any = ""
    by_hand: Any = False


def encode_header(deal: Deal) -> bytes:
    return _encode(header_of(deal))


def encode_line(line: Line) -> bytes:
    match line:
        case Input(at_us, "handicap", seat, ms):
            entry = _LineEntry(at_us=at_us, input=HANDICAP, seat=seat, handicap_ms=ms)
        case Input(at_us, action, seat):
            entry = _LineEntry(at_us=at_us, input=action, seat=None if action == SHOWN else seat)
        case Handover():
            entry = _LineEntry(input="handover", **msgspec.structs.asdict(line))
        case OnPhone():
            entry = _LineEntry(at_us=line.at_us, input="phone", seat=line.seat)
        case _:
            entry = _LineEntry(at_us=line.at_us, input=_NOTE_NAMES[type(line)])
    return _encode(entry)


def _encode(entry: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(entry), indent=0) + b"\n"


def read_game(path: Path) -> GameFile:
    try:
        data = read_capped(path, MAX_BYTES)
    except OSError as error:
        raise SlaptableError(
            f"cannot read {path}: {error.strerror}\n"
            "Name one game's .jsonl file; `slaptable doctor` says where the table keeps them."
        ) from None
    return parse_game(data, str(path))


def parse_game(data: bytes, source: str) -> GameFile:
    if len(data) > MAX_BYTES:
        raise SlaptableError(f"{source} is over {MAX_BYTES >> 20} MiB, the limit for a game file")
    deal: Deal | None = None
    lines: list[Line] = []
    foreign: list[int] = []
    latest_us = version = 0
    for number, text in enumerate(io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace"), 1):
        if text.isspace():
            continue
        try:
            if deal is None:
                deal, version = _parse_header(text, f"{source}, line {number}")
            elif line := _parse_line(text, len(deal.seats), latest_us, version):
                lines.append(line)
                latest_us = line.at_us if type(line) is Input else latest_us
            else:
                foreign.append(number)
        except ValueError as error:
            # A power cut leaves a last line with no end. A whole line that is wrong is damage.
            if deal and isinstance(error, _NotJSONError) and not text.endswith("\n"):
                return GameFile(deal, lines, number, tuple(foreign), version)
            raise SlaptableError(f"{source}, line {number}: {error}") from None
    if deal is None:
        raise SlaptableError(f"{source} is empty; a game file starts with a header line")
    return GameFile(deal, lines, None, tuple(foreign), version)


def _decode(text: str, model: type[Model]) -> Model:
    if len(text) > MAX_LINE_LENGTH:
        raise ValueError(f"it is over {MAX_LINE_LENGTH:,} characters, the limit for a line")
    try:
        return msgspec.json.decode(text, type=model)
    except msgspec.ValidationError as error:
        raise ValueError(in_plain_words(error, model)) from None
    except (msgspec.DecodeError, RecursionError):
        raise _NotJSONError(
            "it is damaged or not JSON; a game file is UTF-8 text with one whole { } on each line"
        ) from None


def _parse_header(text: str, where: str) -> tuple[Deal, int]:
    if (version := _decode(text, FormatVersion).slaptable) > VERSION:
        raise NewerFormatError(
            f"{where}: it is in format {version}, and this release reads up to {VERSION}; "
            "update slaptable"
        )
    header = _decode(text, GameHeader)
    if version == 1:
        check_version_1(header, _decode(text, RuleKeys))
    return deal_of(header), version


def _parse_line(text: str, seats: int, latest_us: int, version: int) -> Line | None:
    entry = _decode(text, _LineEntry)
    kind = entry.input.strip().lower() if isinstance(entry.input, str) else ""
    at_us, seat = entry.at_us, entry.seat
    stamped = type(at_us) is int and 0 <= at_us <= _MAX_STAMP_US
    if action := _ACTIONS[version].get(kind):
        if not stamped:
            raise ValueError("`at_us` must be a whole number of microseconds, from 0 to 2^53")
        if at_us < latest_us:
            raise ValueError(f"the stamp falls from {latest_us} to {at_us}; inputs go in order")
        if action == HANDICAP:
            return Input(at_us, action, check_seat(seat, seats, "seat"), _handicap_ms(entry))
        return Input(at_us, action, 0 if action == SHOWN else check_seat(seat, seats, "seat"))
    if stamped and kind in _NOTES:
        return _NOTES[kind](at_us)
    if stamped and kind == "phone" and is_seat(seat, seats):
        return OnPhone(at_us, seat)
    if stamped and kind == "handover" and is_seat(seat, seats) and is_player(entry.player):
        name, person, picture = map(text_or_blank, (entry.name, entry.person, entry.picture))
        return Handover(at_us, seat, entry.player, name, person, picture, entry.by_hand is True)
    return None


def _handicap_ms(entry: _LineEntry) -> int:
    if type(ms := entry.handicap_ms) is not int or not 0 <= ms <= MAX_HANDICAP_MS:
        raise ValueError(f"`handicap_ms` must be a whole number from 0 to {MAX_HANDICAP_MS}")
    return ms
