"""Handicaps that follow play: they move between races, as people show what they can do."""

from collections.abc import Sequence

from slaptable.table.deal import HUMAN, Seat
from slaptable.table.players.handicaps import even_up
from slaptable.table.players.reactions import RecentReactions, fit_band

_WORTH_CHANGING_MS = 10
_SLOWER = 1.3  # somebody who did not slap is taken to be this much slower than was thought
_SLOWEST_GUESS_US = 1_800_000


class Handicapper:
    """What one game has shown of its people, on top of what was known before."""

    def __init__(self, recent_us: RecentReactions) -> None:
        self.has_news = False  # since `evened` was last called
        self._reactions_us = {key: list(times_us) for key, times_us in recent_us.items()}
        self._guesses_us: dict[str, int] = {}  # for people who have yet to slap in any race

    def note_reaction(self, seat: Seat, reaction_us: int) -> None:
        if seat.player == HUMAN:
            self._reactions_us.setdefault(seat.key, []).append(reaction_us)
            self.has_news = True

    def note_no_slap(self, seat: Seat, open_for_us: int) -> None:
        """People who are beaten often do not slap, which says that they are slower than that."""
        if seat.player != HUMAN:
            return
        measured_us = self._reactions_us.get(seat.key)
        band = fit_band(self._known_us().get(seat.key, ()))
        if open_for_us <= 1000 * band.low_ms:
            return
        guess_us = min(round(max(open_for_us, 1000 * band.middle_ms) * _SLOWER), _SLOWEST_GUESS_US)
        self.has_news = True
        if measured_us:
            measured_us.append(guess_us)
        else:
            self._guesses_us[seat.key] = guess_us

    def evened(self, seats: Sequence[Seat]) -> Sequence[Seat]:
        """The seats with the handicaps that they should have now."""
        self.has_news = False
        fresh = even_up(seats, self._known_us())
        moves_ms = (abs(a.handicap_ms - b.handicap_ms) for a, b in zip(seats, fresh, strict=True))
        return fresh if max(moves_ms) >= _WORTH_CHANGING_MS else seats

    def _known_us(self) -> RecentReactions:
        guessed = {key: [us] for key, us in self._guesses_us.items()}
        return guessed | {key: times_us for key, times_us in self._reactions_us.items() if times_us}
