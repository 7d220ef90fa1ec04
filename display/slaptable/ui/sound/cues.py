"""The sounds, and which goes with which event. None depends on whether a pattern is there."""

from enum import Enum, auto
from pathlib import Path

from slaptable.rules.game import CHANCES
from slaptable.table.events import Event, Flipped, GameWon, Penalised, PileTaken, Shown, Slapped


class Cue(Enum):
    FLIP = auto()
    SLAP = auto()
    WIN = auto()
    BURN = auto()
    CHALLENGE = auto()
    VICTORY = auto()
    RECORD = auto()  # a personal best
    TICK = auto()  # moving through a menu
    CHOOSE = auto()
    COUNT = auto()  # counting in


_CUES: dict[type[Event], Cue] = {
    Flipped: Cue.FLIP,
    Slapped: Cue.SLAP,  # at once, however long a handicap delays the verdict
    PileTaken: Cue.WIN,
    Penalised: Cue.BURN,
    GameWon: Cue.VICTORY,
}


def recording(cue: Cue) -> Path:
    return Path(__file__).with_name("recordings") / f"{cue.name.lower()}.wav"


def cue_for(event: Event) -> Cue | None:
    if isinstance(event, Shown) and event.card.rank in CHANCES:
        return Cue.CHALLENGE
    return _CUES.get(type(event))
