"""Rival: the computer that keeps level with the people it plays."""

from collections import deque
from random import Random

from slaptable.table.deal import HUMAN, Deal, Seat, Speed
from slaptable.table.events import Event, PutOut, RaceClosed
from slaptable.table.players.levels import RIVAL, Computer, Level, PileState
from slaptable.table.players.reactions import REMEMBERED, UNMEASURED, RecentReactions, fit_band

_QUICKEST_MS = 200
_SLOWEST_US = 4_000_000
_SCALE_STEP = 1.06
_SCALE_RANGE = (0.7, 2.5)


class Pacesetter:
    """Says how fast a Rival must be for the people to win half the races.

    It imagines a race among the people, from their recent reactions and their handicaps, and
    takes the best time. But people who see that they are beaten often do not slap, so their
    measured times are too quick. So Rival also slows after each win, and speeds up after a loss.
    """

    def __init__(self, deal: Deal, recent_us: RecentReactions, rng: Random) -> None:
        self._seats = list(deal.seats)
        self._quickest_us = 1000 * max(_QUICKEST_MS, deal.rules.floor_ms)
        self._rng = rng
        self._out: set[int] = set()
        self._time_scale = 1.0
        self._recent_us = recent_us
        self._reactions_us: dict[tuple[str, str], deque[int]] = {}

    def note_player(self, taken: Seat) -> None:
        """Call when a seat changes hands, or its handicap changes."""
        self._seats = [taken if seat.place == taken.place else seat for seat in self._seats]

    def note_reaction(self, seat: Seat, reaction_us: int) -> None:
        self._reactions_of(seat).append(reaction_us)

    def on_event(self, event: Event) -> None:
        if type(event) is PutOut:
            self._out.add(event.seat)
        elif type(event) is RaceClosed:
            self._adjust_after(self._seats[event.winner])

    def reaction_us(self, rival: Seat) -> int:
        times_us = (self._imagine_time_us(seat) for seat in self._followed())
        time_us = min(times_us, default=UNMEASURED.draw_us(self._rng))
        own = next(seat for seat in self._seats if seat.place == rival.place)
        reaction_us = int(time_us) - 1000 * own.handicap_ms
        return max(self._quickest_us, min(reaction_us, _SLOWEST_US))

    def _imagine_time_us(self, seat: Seat) -> float:
        band = fit_band(self._reactions_of(seat))
        return band.draw_us(self._rng) * self._time_scale + 1000 * seat.handicap_ms

    def _reactions_of(self, seat: Seat) -> deque[int]:
        """Kept by player too, so that a stand-in computer is never mistaken for the person."""
        if (who := (seat.key, seat.player)) not in self._reactions_us:
            known = self._recent_us.get(seat.key, ()) if seat.player == HUMAN else ()
            self._reactions_us[who] = deque(known, REMEMBERED)
        return self._reactions_us[who]

    def _still_in(self) -> list[Seat]:
        return [seat for index, seat in enumerate(self._seats) if index not in self._out]

    def _followed(self) -> list[Seat]:
        """The people who are still in or, with none, the other computers."""
        others = [seat for seat in self._still_in() if seat.player != RIVAL]
        return [seat for seat in others if seat.player == HUMAN] or others

    def _adjust_after(self, winner: Seat) -> None:
        followed = self._followed()
        if not followed or not any(seat.player == RIVAL for seat in self._still_in()):
            return
        if winner.player == RIVAL:
            self._time_scale = min(self._time_scale * _SCALE_STEP, _SCALE_RANGE[1])
        elif winner in followed:
            self._time_scale = max(self._time_scale / _SCALE_STEP, _SCALE_RANGE[0])


class Rival(Computer):
    def __init__(self, seat: Seat, pacesetter: Pacesetter, speed: Speed, rng: Random) -> None:
        super().__init__(Level(UNMEASURED), speed, rng)
        self._seat, self._pacesetter = seat, pacesetter

    def slap_after_us(self, pile_state: PileState) -> int | None:
        return (
            None if pile_state is PileState.NEAR_MISS else self._pacesetter.reaction_us(self._seat)
        )
