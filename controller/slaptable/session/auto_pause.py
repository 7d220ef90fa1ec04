"""When the table pauses by itself: people have wandered off, or are all out."""

from slaptable.session.live_game import LiveGame
from slaptable.table.events import NEVER

IDLE_US = 20_000_000
_LAST_VERDICT_US = 2_000_000  # to read why the last person went out


class AutoPause:
    """Poll it a few times a second."""

    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._all_out_us: int | None = None
        self.restart()

    def restart(self) -> None:
        """Call as play starts or resumes."""
        self._since_us = self._game.now_us
        self._awaited_since_us: dict[int, int] = {}  # by place

    def note_press(self, place: int) -> None:
        self._awaited_since_us.pop(place, None)

    def last_person_is_out(self) -> bool:
        """True once, a moment after the last person goes out."""
        game = self._game
        if game.humans_in or not game.humans:
            self._all_out_us = None
        elif self._all_out_us is None:
            self._all_out_us = game.now_us + _LAST_VERDICT_US
        elif game.now_us >= self._all_out_us:
            self._all_out_us = NEVER
            return True
        return False

    def idle_seats(self) -> list[int]:
        """Seats of people who have kept play waiting too long. Automatic flips do not reset it."""
        game, referee, turn = self._game, self._game.referee, self._game.referee.game.turn
        long_ago_us = game.now_us - IDLE_US
        if referee.in_flight:
            return []
        if referee.game.pattern_holds_play():
            lain_long = max(referee.shown_us, self._since_us) <= long_ago_us
            return [seat for seat in game.humans if lain_long and referee.game.may_slap(seat)]
        if turn is None or turn not in game.humans or game.seats[turn].place in game.slap_only:
            return []
        since_us = self._awaited_since_us.setdefault(game.seats[turn].place, game.now_us)
        return [turn] if since_us <= long_ago_us else []
