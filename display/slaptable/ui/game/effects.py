"""Everything that moves. Each picture is one of a few drawn beforehand, so a frame only blits."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import product
from math import pi, sin
from typing import NamedTuple

from pygame import Surface, Vector2

from slaptable.rules.cards import Card
from slaptable.ui.draw.deck.cards import card_back
from slaptable.ui.draw.glyphs import slap_mark
from slaptable.ui.draw.layout import Sprite, centred
from slaptable.ui.game.layout import TableLayout
from slaptable.ui.game.pile import PileView
from slaptable.ui.game.seat_panel import STACK_HEIGHT, stack_centre
from slaptable.wiring.places import PLACES

DEAL_US = 1_200_000
CELEBRATION_US, _CROWN_US = 2_600_000, 400_000
_DEALT_CARD_US, _DEALT_CARDS = 240_000, 24
_BURN_US, _BURN_GAP_US = 380_000, 110_000
_IMPACT_US, _GATHER_US = 280_000, 110_000
_SWEEP_US, _SWEEP_GAP_US, _SWEPT_CARDS = 300_000, 55_000, 3

_SIZES = 8  # steps from a stack's card to the pile's
_DECK_SIZE = 0.375  # the size of the deck while dealing: 0 is a stack's card, 1 the pile's
_IMPACT_SIZES = (250, 330, 300, 300, 300, 300)  # units, as the hand lands and settles
_LANDED = 0.72  # the share of a flight after which the card turns on its edge
_SQUEEZES = (1, 0.7, 0.35)


class Move(Enum):
    DEAL = auto()
    BURN = auto()
    IMPACT = auto()
    GATHER = auto()
    SWEEP = auto()
    FLIP = auto()
    CROWN = auto()
    CONFETTI = auto()


class Motion(NamedTuple):
    move: Move
    place: int
    start_us: int
    length_us: int

    def progress(self, now_us: int) -> float:
        return min(max((now_us - self.start_us) / self.length_us, 0), 1)


class Motions:
    """What is moving and when. With animations off nothing ever is."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self.last_squeeze = _SQUEEZES[-1] if enabled else 1  # of a card waiting to be shown
        self.running: list[Motion] = []
        self.leaving: tuple[Card, ...] = ()  # a pile that has been taken, until it is gathered

    def deal(self, places: Sequence[int], now_us: int) -> None:
        gap_us = (DEAL_US - _DEALT_CARD_US) // (_DEALT_CARDS - 1)
        for card in range(_DEALT_CARDS):
            self._start(
                Move.DEAL, places[card % len(places)], now_us + card * gap_us, _DEALT_CARD_US
            )

    def flip(self, place: int, flight_us: int, now_us: int) -> None:
        self.stop(Move.DEAL, Move.IMPACT, Move.GATHER)
        self._start(Move.FLIP, place, now_us, flight_us)

    def burn(self, place: int, cards: int, now_us: int) -> None:
        for card in range(cards):
            self._start(Move.BURN, place, now_us + card * _BURN_GAP_US, _BURN_US)

    def take(self, place: int, pile: tuple[Card, ...], slapped: bool, now_us: int) -> None:
        self.stop(*Move)
        self.leaving = pile
        if slapped:
            self._start(Move.IMPACT, place, now_us, _IMPACT_US)
            now_us += _IMPACT_US
        self._start(Move.GATHER, place, now_us, _GATHER_US)
        for card in range(min(len(pile), _SWEPT_CARDS)):
            self._start(Move.SWEEP, place, now_us + _GATHER_US + card * _SWEEP_GAP_US, _SWEEP_US)

    def win(self, place: int, at_us: int) -> None:
        self._start(Move.CROWN, place, at_us, _CROWN_US)
        self._start(Move.CONFETTI, place, at_us, CELEBRATION_US)

    def stop(self, *moves: Move) -> None:
        self.running = [motion for motion in self.running if motion.move not in moves]

    def expire(self, now_us: int) -> None:
        self.running = [motion for motion in self.running if motion.progress(now_us) < 1]

    def share_dealt(self, place: int, places: int) -> float:
        """How much of a place's stack has reached it."""
        to_come = sum(motion.place == place for motion in self.of(Move.DEAL))
        return 1 - to_come * places / _DEALT_CARDS

    def of(self, move: Move) -> list[Motion]:
        return [motion for motion in self.running if motion.move is move]

    def _start(self, move: Move, place: int, start_us: int, length_us: int) -> None:
        if self._enabled:
            self.running.append(Motion(move, place, start_us, length_us))


class Effects:
    """What the motions look like in one layout."""

    def __init__(self, layout: TableLayout, pile: PileView) -> None:
        self._layout, self._pile = layout, pile
        self._stacks = [Vector2(stack_centre(layout.seat(place))) for place in range(len(PLACES))]

    def make_pictures(self, places: Sequence[int]) -> None:
        """Fill the cache with those that motions will need."""
        for place, size in product([None, *places], range(_SIZES + 1)):
            self._back(place, size)
        for squeeze in _SQUEEZES:
            self._pile.back(squeeze=squeeze)
        self._pile.burned(2)
        for place, size in product(places, _IMPACT_SIZES):
            self._mark(place, size)

    def deck(self) -> Sprite:
        return centred(self._back(None, round(_DECK_SIZE * _SIZES)), self._pile.middle)

    def sprites(self, motions: Sequence[Motion], now_us: int) -> list[Sprite]:
        begun = (motion for motion in reversed(motions) if motion.start_us <= now_us)
        return [self._sprite(motion, motion.progress(now_us)) for motion in begun]

    def _sprite(self, motion: Motion, progress: float) -> Sprite:
        place, pile = motion.place, self._pile
        match motion.move:
            case Move.IMPACT:
                size = _IMPACT_SIZES[int(progress * len(_IMPACT_SIZES))]
                return centred(self._mark(place, size), pile.top)
            case Move.FLIP if progress >= _LANDED:
                turn = int((progress - _LANDED) / (1 - _LANDED) * len(_SQUEEZES))
                return centred(pile.back(squeeze=_SQUEEZES[turn]), pile.top)
            case Move.FLIP:
                return self._between(place, pile.top, eased(progress / _LANDED))
            case Move.BURN:
                return self._between(place, pile.top, eased(progress))
            case Move.DEAL:
                return self._between(place, pile.middle, 1 - eased(progress), _DECK_SIZE)
            case _:
                return self._between(place, pile.top, 1 - eased(progress))

    def _between(self, place: int, end: tuple[int, int], way: float, largest: float = 1) -> Sprite:
        """A card that share of the way from a place's stack to the middle."""
        picture = self._back(place, round(way * largest * _SIZES))
        return centred(picture, self._stacks[place].lerp(end, way))

    def _back(self, place: int | None, size: int) -> Surface:
        layout, way = self._layout, size / _SIZES
        sideways = place is not None and layout.flat and (PLACES[place].side - layout.side) % 180
        tilt = -90 * (1 - way) if sideways else round(-14 * sin(pi * way))
        least = round(STACK_HEIGHT * layout.unit)
        return card_back(round(least + (self._pile.height - least) * way), layout.side + tilt, 1)

    def _mark(self, place: int, size: int) -> Surface:
        return slap_mark(place, round(size * self._layout.unit), PLACES[place].side - 12)


def eased(progress: float) -> float:
    """Quick to leave and gentle to land."""
    return 1 - (1 - progress) ** 2
