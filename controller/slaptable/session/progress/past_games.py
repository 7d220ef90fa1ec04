"""A stored game, summed up for the lists of past games and closest races."""

from typing import Literal

from msgspec import Struct

from slaptable.rules.patterns import PATTERNS
from slaptable.session.attribution import Attribution
from slaptable.session.progress.plays import Play, plays_of
from slaptable.table.deal import HUMAN, Seat
from slaptable.table.files.game_file import GameFile
from slaptable.table.files.replay import replay
from slaptable.table.scorecard import Race

_DEEPEST = max(pattern.cards for pattern in PATTERNS.values())


class PastGame(Struct, frozen=True):
    name: str  # of its file
    played: str  # when it was dealt, by the local clock, in ISO 8601
    seats: tuple[Seat, ...]  # as they were at the end
    counts: tuple[int, ...]
    length_us: int
    ending: Literal["won", "abandoned", "unfinished"]
    winner: int | None = None
    closest: Race | None = None  # of those in which a person came first or second
    racers: tuple[Seat, ...] = ()  # the seats as they were in that race


def sum_up(name: str, played: str, saved: GameFile) -> tuple[PastGame, dict[str, Play]]:
    """With what it showed of each person, if it is over."""
    attribution = Attribution(saved.deal)
    judged = replay(saved, attribution.observe)
    won = None if saved.abandoned or judged.provisional else judged.scorecard.won

    def has_a_person(race: Race) -> bool:
        seats = (attribution.slapped_by[slap.number] for slap in race.slaps[:2])
        return race.margin_us is not None and any(seat.player == HUMAN for seat in seats)

    races = filter(has_a_person, judged.scorecard.races)
    if closest := min(races, key=lambda race: race.margin_us or 0, default=None):
        closest = closest._replace(pile=closest.pile[:1] + closest.pile[1:][-_DEEPEST:])
    game = PastGame(
        name,
        played,
        tuple(attribution.seats),
        judged.referee.game.counts,
        won.at_us if won else saved.reached_us,
        "won" if won else "abandoned" if saved.abandoned else "unfinished",
        won.seat if won else None,
        closest,
        tuple(attribution.seats_at(closest.at_us)) if closest else (),
    )
    plays = plays_of(saved.deal, judged.scorecard, attribution) if won or saved.abandoned else {}
    for play in plays.values():
        play.played = played
    return game, plays
