"""Judge a game file again."""

from typing import NamedTuple

from slaptable.table.events import Event, Judged
from slaptable.table.gamefile import GameFile
from slaptable.table.match import Match
from slaptable.table.referee import Referee
from slaptable.table.scorecard import Scorecard
from slaptable.table.stopping import Stopwatch, cut_off_in_a_race


class Replay(NamedTuple):
    referee: Referee
    scorecard: Scorecard
    stopwatch: Stopwatch
    events: list[Event]
    provisional: bool  # a computer may yet win the last race, when the game is resumed

    @property
    def slaps(self) -> list[Judged]:
        """The verdict on every slap, in the order they were made."""
        judged = (event for event in self.events if isinstance(event, Judged))
        return sorted(judged, key=lambda slap: slap.number)


def replay(saved: GameFile) -> Replay:
    """Handle every input, and let pending timers run out."""
    match, scorecard = Match(saved.deal), Scorecard(saved.deal)
    stopwatch = Stopwatch(saved.deal, match.referee)
    events: list[Event] = []
    match.listeners += [scorecard.tell, stopwatch.tell, events.append]
    match.restore(stopwatch.follow(saved.lines))
    provisional = cut_off_in_a_race(saved, match.referee)
    match.run_out_timer()
    return Replay(match.referee, scorecard, stopwatch, events, provisional)
