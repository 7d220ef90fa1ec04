"""Which lamps are lit. A slap lamp never shows the turn: children hit whatever lights up."""

from collections.abc import Iterable
from typing import NamedTuple

from slaptable.session.live_game import LiveGame
from slaptable.session.stopping import Stop
from slaptable.table.events import Event, GameWon, Penalised, PileTaken
from slaptable.wiring.model import Button, Control
from slaptable.wiring.places import PLACES

LitLamps = frozenset[Control]
DARK: LitLamps = frozenset()

_PILE_WON_US = 900_000
_BURN_US, _BURN_BLINK_US = 600_000, 100_000
_VICTORY_US, _VICTORY_BLINK_US = 10_000_000, 250_000
_LAPS_US, _LAP_STEP_US = 1_500_000, 125_000
_IDLE_STEP_US = 400_000


class _Glow(NamedTuple):
    since_us: int
    lasts_us: int
    blink_us: int | None = None

    def is_on(self, now_us: int) -> bool:
        age_us = now_us - self.since_us
        return age_us < self.lasts_us and not (self.blink_us and age_us // self.blink_us % 2)


class GameLamps:
    """The flip lamp shows who is free to flip. It never gives a pattern away before the hint."""

    def __init__(self, game: LiveGame, *, blink: bool) -> None:
        self._game = game
        self._blink = blink
        self._flip_lamps = [frozenset({Control(s.place, Button.FLIP)}) for s in game.seats]
        self._won_us: int | None = None
        self._glows: dict[Control, _Glow] = {}

    def on_event(self, event: Event, now_us: int) -> None:
        match event:
            case PileTaken():
                self._glow(event.seat, _Glow(now_us, _PILE_WON_US))
            case Penalised():
                self._glow(event.seat, _Glow(now_us, _BURN_US, _BURN_BLINK_US))
            case GameWon():
                self._won_us = now_us
                self._glow(event.seat, _Glow(now_us, _VICTORY_US, _VICTORY_BLINK_US))

    def stop_glowing(self) -> None:
        """Put the slap lamps out as a card turns over, so none changes while it is showing."""
        self._glows.clear()

    def lit(self, now_us: int) -> LitLamps:
        game, cards = self._game, self._game.referee.game
        if self._blink and self._won_us is not None and now_us - self._won_us < _LAPS_US:
            return _lap_of_honour(game.seats[game.referee.winner or 0].place, now_us - self._won_us)
        seat = cards.owed_to if cards.turn is None else cards.turn
        stopping = game.paused or game.stop is Stop.ASKED
        resting = game.now_us <= game.referee.rest_until_us
        waiting = stopping or resting or game.visible.face_down or game.visible.hint
        lit = DARK if seat is None or waiting else self._flip_lamps[seat]
        if self._glows:
            lit |= {lamp for lamp, glow in self._glows.items() if glow.is_on(now_us)}
        return lit

    def _glow(self, seat: int, glow: _Glow) -> None:
        lamp = Control(self._game.seats[seat].place, Button.SLAP)
        self._glows[lamp] = glow if self._blink else glow._replace(blink_us=None)


def _lap_of_honour(winner: int, age_us: int) -> LitLamps:
    """The winner's lamp stays lit while a light runs three times round the box."""
    place = (winner + age_us // _LAP_STEP_US) % len(PLACES)
    return slap_lamps({winner, place}) | {Control(place, Button.FLIP)}


def slap_lamps(places: Iterable[int]) -> LitLamps:
    """The lamps of those who have joined."""
    return frozenset(Control(place, Button.SLAP) for place in places)


def idle_show(now_us: int) -> LitLamps:
    """A light that runs clockwise round the box, a flip lamp trailing each slap lamp."""
    step = now_us // _IDLE_STEP_US
    leader, trailer = step % len(PLACES), (step - 1) % len(PLACES)
    return frozenset({Control(leader, Button.SLAP), Control(trailer, Button.FLIP)})
