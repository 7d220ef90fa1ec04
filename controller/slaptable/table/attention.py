"""Notices the table's own reasons to pause: people who have wandered off, or are all out."""

from collections.abc import Set

from slaptable.table.events import NEVER
from slaptable.table.live import LiveGame

IDLE_US = 20_000_000
_LAST_VERDICT_US = 2_000_000  # to read why the last person went out


class Attention:
    """Ask it a few times a second."""

    def __init__(self, game: LiveGame, flips_for: Set[int]) -> None:
        self._game = game
        self._flips_for = flips_for  # places with no flip button: play never waits for their flip
        self._deserted_us: int | None = None
        self.start_afresh()

    def start_afresh(self) -> None:
        """Call as play starts or resumes."""
        self._since_us = self._game.now_us
        self._awaited_since_us: dict[int, int] = {}  # by place

    def hear(self, place: int) -> None:
        self._awaited_since_us.pop(place, None)

    def newly_deserted(self) -> bool:
        """True once, a moment after the last person goes out."""
        game = self._game
        if game.humans_in or not game.humans:
            self._deserted_us = None
        elif self._deserted_us is None:
            self._deserted_us = game.now_us + _LAST_VERDICT_US
        elif game.now_us >= self._deserted_us:
            self._deserted_us = NEVER
            return True
        return False

    def idle_seats(self) -> list[int]:
        """The people that play has waited on for too long. Flips made for them do not hide it."""
        game, referee, turn = self._game, self._game.referee, self._game.referee.game.turn
        long_ago_us = game.now_us - IDLE_US
        if referee.in_flight:
            return []
        if referee.game.pattern_holds_play():
            lain_long = max(referee.shown_us, self._since_us) <= long_ago_us
            return [seat for seat in game.humans if lain_long and referee.game.may_slap(seat)]
        if turn is None or turn not in game.humans or game.seats[turn].place in self._flips_for:
            return []
        since_us = self._awaited_since_us.setdefault(game.seats[turn].place, game.now_us)
        return [turn] if since_us <= long_ago_us else []
