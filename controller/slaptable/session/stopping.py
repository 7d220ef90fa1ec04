"""Decides when a requested pause begins, so that pausing never gives anyone an advantage.

Nothing here checks for a pattern on the pile, or asking for a pause would reveal one.
"""

from collections.abc import Set
from enum import Enum, auto

from slaptable.table.events import FLIP, NEVER
from slaptable.table.match import Match
from slaptable.table.referee import Referee
from slaptable.wiring.model import Button, Control
from slaptable.wiring.signals import Press

SETTLE_US = 3_000_000  # once a card has shown this long, play may pause and a hint may appear
PAUSE_GAP_US = 60_000_000  # between pauses in a timed game, as each one uses up some game time
HOLD_US = {Button.FLIP: 1_500_000, Button.SLAP: 3_000_000}  # a hand lingers after a late slap


class Stop(Enum):
    NONE = auto()
    AFTER_PILE = auto()  # too soon after the last pause: play goes on until the pile is empty
    ASKED = auto()  # flips are dropped, and slaps judged, until the pause begins


class Stopping:
    """Runs a match on the game's clock, and says when it may stop."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._referee = match.referee
        self._stop = Stop.NONE
        self._asked_on_empty_pile = False
        self._next_pause_us = 0
        self._early_flip: int | None = None  # queue ticket of a flip put off until the rest ends

    @property
    def stop(self) -> Stop:
        """A game that is won has nothing left to stop."""
        return self._stop if self._referee.winner is None else Stop.NONE

    @property
    def flip_waits(self) -> bool:
        """Whether a flip made in the rest is waiting for the rest to end."""
        return self._early_flip in self._match.queue

    def flip(self, at_us: int, seat: int) -> None:
        """Take a person's flip, once the match has been run to its stamp."""
        if self.stop is Stop.ASKED:
            return
        referee = self._referee
        self._match.submit(at_us, FLIP, seat)
        if at_us <= referee.rest_until_us and seat == referee.game.turn and not self.flip_waits:
            self._early_flip = self._match.submit(referee.rest_until_us + 1, FLIP, seat)

    def ask(self, *, by_player: bool) -> None:
        """Ask for a stop, as of the match's time."""
        match = self._match
        if self._stop is Stop.ASKED:
            return
        if match.next_us <= match.now_us:  # an input with the same stamp came first
            match.advance(match.now_us + 1)
        if by_player and self._referee.rules.time_limit_s:
            if match.now_us < self._next_pause_us:
                self._stop = Stop.AFTER_PILE
                return
            self._next_pause_us = match.now_us + PAUSE_GAP_US
        self._begin()

    def advance(self, horizon_us: int) -> bool:
        """Run to the horizon, unless play stops on the way. Say whether it has."""
        if self._settle(horizon_us):
            return True
        self._match.advance(horizon_us)
        return False

    def cut_off(self) -> None:
        """Fast-forward to where play may pause. A card that nobody has seen stays in flight."""
        self.ask(by_player=False)
        if not self._referee.in_flight or self._match.shown_is_queued:
            self._settle(NEVER)

    def go_on(self) -> None:
        self._stop = Stop.NONE
        self._match.allow_flips(True)

    def _begin(self) -> None:
        self._stop = Stop.ASKED
        self._asked_on_empty_pile = not self._referee.game.pile
        self._match.allow_flips(False)
        if self._early_flip is not None:
            self._match.queue.withdraw(self._early_flip)

    def _settle(self, horizon_us: int) -> bool:
        """Goes one input or timer at a time, so that a slow frame never moves the stop."""
        match, referee = self._match, self._referee
        while self.stop is not Stop.NONE:
            if self._stop is Stop.AFTER_PILE and not referee.game.pile:
                self._begin()
            step_us = min(horizon_us, match.next_us + 1)
            if self._stop is Stop.ASKED and not referee.race and not referee.in_flight:
                settled_us = referee.shown_us + SETTLE_US
                if self._asked_on_empty_pile or match.now_us >= settled_us:
                    return True
                step_us = min(step_us, settled_us)
            if match.now_us >= horizon_us:
                break
            match.advance(step_us)
        return False


class PauseHolds:
    """Buttons that are being held to ask for a stop, on the host's clock."""

    def __init__(self, referee: Referee, slap_only: Set[int]) -> None:
        self._game = referee.game
        self._slap_only = slap_only  # places with no flip button
        self._until_us: dict[Control, int] = {}

    @property
    def slap_is_held(self) -> bool:
        return any(control.button is Button.SLAP for control in self._until_us)

    def on_press(self, press: Press) -> None:
        """A held slap button counts only if pressed on an empty pile, where it costs nothing."""
        control = press.control
        self._until_us.pop(control, None)
        free_slap = control.place in self._slap_only and not self._game.pile
        if press.down and (control.button is Button.FLIP or free_slap):
            self._until_us[control] = press.at_us + HOLD_US[control.button]

    def take_request(self, horizon_us: int) -> int | None:
        """A place that has now held its button for long enough. Each hold asks once."""
        for control, until_us in self._until_us.items():
            if until_us <= horizon_us:
                del self._until_us[control]
                return control.place
        return None

    def forget(self) -> None:
        self._until_us.clear()
