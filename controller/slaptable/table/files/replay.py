"""Judges a game file again."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from slaptable.table.deal import HUMAN
from slaptable.table.events import Event, Input, Judged
from slaptable.table.files.game_file import GameFile, Line, Reached
from slaptable.table.match import Match
from slaptable.table.referee import Referee
from slaptable.table.scorecard import Scorecard


class Replay(NamedTuple):
    referee: Referee
    scorecard: Scorecard
    events: list[Event]
    provisional: bool  # a computer may yet win the last race, when the game is resumed

    @property
    def slaps(self) -> list[Judged]:
        """The verdict on every slap, in the order they were made."""
        judged = (event for event in self.events if isinstance(event, Judged))
        return sorted(judged, key=lambda slap: slap.number)


def replay(saved: GameFile, observe: Callable[[Line | Event], None] = lambda _: None) -> Replay:
    """Handle every input, and let pending timers run out. `observe` gets each line and event."""
    match, scorecard = Match(saved.deal), Scorecard(saved.deal)
    events: list[Event] = []
    match.listeners += [scorecard.on_event, observe, events.append]
    match.restore(observed_inputs(saved, observe))
    provisional = _ends_in_mid_race(saved, match.referee)
    match.run_out_timer()
    return Replay(match.referee, scorecard, events, provisional)


def observed_inputs(saved: GameFile, observe: Callable[[Line], None]) -> Iterator[Input]:
    """A file's inputs. Every line, input or not, goes to `observe` as it is reached."""
    for line in saved.lines:
        observe(line)
        if type(line) is Input:
            yield line


def _ends_in_mid_race(saved: GameFile, referee: Referee) -> bool:
    """Whether a file ends during a race in which a computer could still slap.

    In a file with no `Reached` lines, the race is assumed to have finished.
    """
    if not referee.race or referee.due_us <= saved.reached_us:
        return False
    seats = enumerate(saved.seatings[-1].seats)
    computers = {index for index, seat in seats if seat.player != HUMAN} - referee.race.keys()
    keeps_time = any(type(line) is Reached for line in saved.lines)
    return keeps_time and any(map(referee.game.may_slap, computers))
