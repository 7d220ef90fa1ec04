"""What a game adds to the records: only what people did, under their names."""

import unicodedata
from dataclasses import dataclass, field

from slaptable.table.deal import HUMAN, Seat
from slaptable.table.gamefile import GameFile, Handover
from slaptable.table.players import STALL_US
from slaptable.table.replay import replay
from slaptable.wiring.places import PLACES


@dataclass
class Result:
    name: str
    played: bool  # to the end: an abandoned game adds only its slaps
    won: bool = False
    reactions_us: list[int] = field(default_factory=list)


def tidy_name(name: str) -> str:
    printable = "".join(" " if unicodedata.category(c) == "Cc" else c for c in name)
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def name_key(name: str) -> str:
    """The same for every way of typing a name. Zoë is ZOË, but not Zoe."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", tidy_name(name)).casefold())


def results_of(game: GameFile) -> list[Result] | None:
    """One for each person who played, or None if the game is not over."""
    judged = replay(game)
    winner = None if game.abandoned or judged.provisional else judged.referee.winner
    if winner is None and not game.abandoned:
        return None

    people: dict[str, Result] = {}

    def person_at(seat: Seat, player: str) -> Result | None:
        if player != HUMAN:
            return None
        own_name = tidy_name(seat.name) if seat.player == HUMAN else ""
        name = own_name or PLACES[seat.place].name
        return people.setdefault(name_key(name), Result(name, played=winner is not None))

    seats = game.deal.seats
    sitting = [person_at(seat, seat.player) for seat in seats]
    won = judged.scorecard.won
    for line in game.lines:
        if isinstance(line, Handover) and (won is None or line.at_us <= won.at_us):
            sitting[line.seat] = person_at(seats[line.seat], line.player)

    for seat, reactions_us in zip(seats, judged.stopwatch.reactions_us, strict=True):
        # Anything slower is the table ending a stall, or somebody who was not looking.
        prompt_us = [us for us in reactions_us if us < STALL_US]
        if prompt_us and (person := person_at(seat, HUMAN)):
            person.reactions_us += prompt_us
    if winner is not None and (champion := sitting[winner]):
        champion.won = True
    return list(people.values())
