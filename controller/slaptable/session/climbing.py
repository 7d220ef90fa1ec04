"""Where each person stands on the ladder after a game, and which level they might try next."""

from typing import NamedTuple

from slaptable.session.live_game import LiveGame
from slaptable.session.people import People
from slaptable.session.progress.plays import attempts, level_faced
from slaptable.table.players.ladder import even_level
from slaptable.table.players.levels import TOP_LEVEL, level_number

FEWEST_RACES = 3
_MEMORY = 12  # the level known before counts as this many races


class NextStep(NamedTuple):
    level: int
    is_up: bool
    places: list[int]  # of the computers that would take it


def find_levels(game: LiveGame, people: People) -> None:
    made = list(attempts(game.scorecard, game.attribution))
    for person in filter(None, map(people.get, {attempt.seat.key for attempt in made})):
        own = [attempt for attempt in made if attempt.seat.key == person.key]
        if len(own) >= FEWEST_RACES:
            found = even_level(
                [a.us for a in own if a.slapped], [a.us for a in own if not a.slapped]
            )
            memory = _MEMORY if person.level else 0
            person.level = round((found * len(own) + person.level * memory) / (len(own) + memory))


def next_step(game: LiveGame, people: People) -> NextStep | None:
    """For one person against the ladder: up after a win, and after a loss down to their level."""
    faced, winner = level_faced(game.deal, game.attribution), game.referee.winner
    person = people.get(game.seats[game.humans[0]].key) if len(game.humans) == 1 else None
    if not person or not faced or winner is None:
        return None
    places = [seat.place for seat in game.seats if level_number(seat.player)]
    if any(result.won for result in game.attribution.results()):
        level = max(person.level, faced + 1)
        return NextStep(level, True, places) if level <= TOP_LEVEL else None
    has_lost = winner not in game.humans
    return NextStep(person.level, False, places) if has_lost and 0 < person.level < faced else None
