"""Makes the table's sounds, from a few notes and bursts of noise.

They ship as files, because a Pi would take a second to make them at each start.
"""

import wave
from array import array
from collections.abc import Callable, Iterable
from math import exp, sin, tanh, tau
from random import Random

from slaptable.ui.sound.cues import Cue, recording

RATE = 22_050  # samples a second
_FADE = 0.002  # seconds at each end of a note, without which it clicks

Samples = list[float]


def _tone(
    hertz: float, seconds: float, level: float, glide: float = 1, brass: float = 0
) -> Samples:
    """A plucked note. It slides to `glide` times its pitch, and `brass` makes it brassy."""
    count, phase, samples = int(seconds * RATE), 0.0, []
    for number in range(count):
        gone = number / count
        phase += tau * hertz * glide**gone / RATE
        loudness = level * exp(-3 * gone) * (1 - gone) * min(number / (_FADE * RATE), 1)
        samples.append(loudness * sin(phase + brass * (1 - gone) * sin(phase)))
    return samples


def _noise(seconds: float, level: float, brightness: float, decay: float) -> Samples:
    count, chance, held, samples = int(seconds * RATE), Random(0), 0.0, []
    for number in range(count):
        gone = number / count
        held += brightness * (chance.uniform(-1, 1) - held)
        samples.append(level * held * exp(-decay * gone) * (1 - gone))
    return samples


def _together(parts: Iterable[tuple[float, Samples]]) -> Samples:
    """Mix sounds, each given with its start in seconds."""
    mixed: Samples = []
    for start, samples in parts:
        first = int(start * RATE)
        mixed += [0.0] * (first + len(samples) - len(mixed))
        for number, sample in enumerate(samples, first):
            mixed[number] += sample
    return mixed


def _tune(
    semitones: Iterable[int], beat: float, ring: float, level: float, brass: float = 1.2
) -> Samples:
    """Notes in turn, counted from the C above middle C."""
    return _together(
        (number * beat, _tone(523.25 * 2 ** (note / 12), ring, level, brass=brass))
        for number, note in enumerate(semitones)
    )


_RECIPES: dict[Cue, Callable[[], Iterable[tuple[float, Samples]]]] = {
    Cue.FLIP: lambda: [(0, _noise(0.09, 0.35, 0.5, 2)), (0.03, _noise(0.03, 0.4, 0.9, 5))],
    # A small speaker has no bass, so the thump has a knock above it.
    Cue.SLAP: lambda: [
        (0, _noise(0.13, 1.6, 0.75, 6)),
        (0, _tone(170, 0.18, 1.0, glide=0.35)),
        (0, _tone(520, 0.05, 0.6, glide=0.5)),
    ],
    Cue.WIN: lambda: [(0.05, _tune((0, 4, 7, 12), 0.06, 0.3, 0.36))],
    Cue.BURN: lambda: [
        (0, _noise(0.4, 0.22, 0.9, 2)),
        (0.04, _tone(233, 0.16, 0.55, glide=0.9, brass=4)),
        (0.17, _tone(175, 0.34, 0.6, glide=0.7, brass=4)),
    ],
    Cue.CHALLENGE: lambda: [(0, _tune((-5, 2), 0.08, 0.24, 0.3, brass=2))],
    Cue.VICTORY: lambda: [
        (0, _tune((-5, 0, 4, 7, 4, 7), 0.12, 0.24, 0.4, brass=2)),
        (0.76, _tune((-12, 4, 7, 12), 0.015, 0.9, 0.3, brass=1.8)),
        (1.5, _noise(0.25, 0.9, 0.6, 7)),  # the confetti goes off, as the rest after a race ends
        (1.55, _tune((12, 16, 19, 24), 0.07, 0.2, 0.18, brass=0.3)),
    ],
    Cue.RECORD: lambda: [(0, _tune((7, 12, 16, 19, 24), 0.07, 0.2, 0.26, brass=0.5))],
    Cue.TICK: lambda: [(0, _tone(1300, 0.03, 0.16))],
    Cue.CHOOSE: lambda: [(0, _tune((7, 12), 0.05, 0.11, 0.2, brass=0.6))],
    Cue.COUNT: lambda: [(0, _tone(880, 0.16, 0.36, brass=0.5))],
}


def synthesise(cue: Cue) -> "array[int]":
    """Signed 16-bit mono samples at RATE. Peaks are rounded off rather than clipped."""
    return array("h", (int(30_000 * tanh(sample)) for sample in _together(_RECIPES[cue]())))


def main() -> None:
    for cue in Cue:
        with wave.open(str(recording(cue)), "wb") as wav:
            wav.setparams((1, 2, RATE, 0, "NONE", ""))
            wav.writeframes(synthesise(cue))


if __name__ == "__main__":
    main()
