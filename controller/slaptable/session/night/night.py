"""A game night as it stands: all that must survive a power cut."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from slaptable.errors import SlaptableError
from slaptable.session.attribution import Result

MAX_GUESTS = 16
_PASSES_TO_LEAVE = 2  # passed over in this many games running, a guest is taken to have gone


class Rota(StrEnum):
    IN_TURN = "everyone in turn"
    WINNER_STAYS = "winner stays on"


class Guest(Struct):
    key: str
    here: bool = True
    turns: int = 0  # games played, and those missed by coming late, which are not owed to them
    passes: int = 0


class Finish(Struct):
    """How one guest did in one game."""

    key: str
    place: int
    beaten: Annotated[float, Meta(ge=0, le=1)]  # the share of the others; a tie counts a half
    won: bool = False


class Night(Struct):
    version: int = 1
    rota: Rota = Rota.IN_TURN
    time_limit_s: Annotated[int, Meta(ge=0, le=3600)] = 300
    even: bool = True
    is_on: bool = False
    guests: list[Guest] = []  # whoever has waited longest first
    games: list[list[Finish]] = []
    playing: str = ""  # the name of the game file, until its result is in
    is_final: bool = False  # the next game is
    champion: str = ""

    @property
    def here(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.here]

    def guest(self, key: str) -> Guest | None:
        return next((guest for guest in self.guests if guest.key == key), None)

    def arrive(self, key: str) -> None:
        """Raises SlaptableError if the night is full."""
        guest = self.guest(key)
        if guest and guest.here:
            return
        if len(self.here) >= MAX_GUESTS:
            raise SlaptableError(f"A game night has room for {MAX_GUESTS}.")
        fewest = min((other.turns for other in self.here), default=0)
        if guest is None:
            self.guests.append(guest := Guest(key))
        guest.here, guest.passes, guest.turns = True, 0, max(guest.turns, fewest)

    def leave(self, key: str) -> None:
        """They keep their standing, and may come back."""
        if guest := self.guest(key):
            guest.here = False

    def keep_only(self, keys: Collection[str]) -> None:
        """Drop any guest who has been forgotten."""
        self.guests = [guest for guest in self.guests if guest.key in keys]
        if self.champion and self.champion not in keys:
            self.end()

    def begin_game(self, name: str, seated: Collection[str], passed_over: Collection[str]) -> None:
        self.playing = name
        for guest in self.guests:
            if guest.key in seated:
                guest.passes = 0
            elif guest.key in passed_over:
                guest.passes += 1
                guest.here = guest.passes < _PASSES_TO_LEAVE

    def end_game(self, results: Sequence[Result]) -> None:
        """A game that was abandoned counts for nothing, and its players are called again."""
        self.playing = ""
        ranked = sorted((r for r in results if r.played and self.guest(r.seat.key)), key=_rank)[
            ::-1
        ]
        if len(ranked) < 2:
            return
        self.games.append([_finish(result, ranked) for result in ranked])
        order = [result.seat.key for result in ranked]
        self.guests.sort(key=lambda guest: order.index(guest.key) if guest.key in order else -1)
        for guest in self.guests:
            guest.turns += guest.key in order
        if self.is_final and ranked[0].won:
            self.is_final, self.champion = False, order[0]

    def end(self) -> None:
        """Start afresh, with the same choices."""
        fresh = Night(rota=self.rota, time_limit_s=self.time_limit_s, even=self.even)
        for name, value in asdict(fresh).items():
            setattr(self, name, value)


def _rank(result: Result) -> tuple[bool, int]:
    return result.won, result.cards


def _finish(result: Result, results: Sequence[Result]) -> Finish:
    others = [_rank(other) for other in results if other is not result]
    beaten = sum((_rank(result) > other) + (_rank(result) == other) / 2 for other in others)
    return Finish(result.seat.key, result.seat.place, beaten / len(others), result.won)
