"""Plays the cues, and follows outputs as they come and go."""

from collections.abc import Callable

import pygame
from pygame.mixer import Channel, Sound

from slaptable.session.settings import MAX_VOLUME
from slaptable.ui.sound.cues import Cue, recording
from slaptable.ui.sound.outputs import DEFAULT, listed_outputs, open_mixer
from slaptable.wiring.signals import Clock, now_us

_RETRY_AFTER_US = (8_000_000, 30_000_000)  # the best output may only have been busy


class Sounds:
    """`screen_speakers` returns the screen's ALSA device, if any, to use as the default."""

    def __init__(
        self,
        volume: int,
        output: str | None = None,
        screen_speakers: Callable[[], str | None] = lambda: None,
        clock: Clock = now_us,
    ) -> None:
        self.output: str | None = None  # the one that is open
        self.silent = False  # none would open
        self.on_change: Callable[[str], None] = lambda notice: None
        self._volume, self._chosen = volume, output
        self._screen_speakers = screen_speakers
        self._clock = clock
        self._retries_us: list[int] = []
        self._sounds: dict[Cue, Sound] = {}
        self._devices: object = None  # as they were when the mixer was opened

    def prepare(self) -> None:
        """Open the best output there is now, and load the sounds.

        That is slow whenever a device has come or gone, so call it while no slap is being timed.
        """
        speakers, at_us = self._screen_speakers(), self._clock()
        if self._devices != (listed_outputs(), speakers):
            self._retries_us = [at_us + wait_us for wait_us in _RETRY_AFTER_US]
        elif self._retries_us and self._retries_us[0] <= at_us:
            self._retries_us = [due_us for due_us in self._retries_us if due_us > at_us]
        else:
            return
        self._open(speakers)
        if self.output == (self._chosen if self._chosen in listed_outputs() else DEFAULT):
            self._retries_us = []

    def reopen(self) -> None:
        """The output has failed, or may have. The next `prepare` opens one afresh."""
        self._devices = None

    def play(self, cue: Cue) -> None:
        if cue is Cue.FLIP:  # a card's flight is the one time in a game when nothing is timed
            self.prepare()
        if self._volume and cue in self._sounds:
            # In a flurry of slaps the oldest sound gives way, never the newest.
            channel: Channel = pygame.mixer.find_channel(force=True)
            channel.play(self._sounds[cue])

    def configure(self, volume: int, output: str | None) -> None:
        if (volume, output) == (self._volume, self._chosen):
            return
        if output != self._chosen or self.silent:
            self.reopen()
        self._volume, self._chosen = volume, output
        self.prepare()
        self._set_volume()

    @property
    def driver(self) -> str:
        """The name of SDL's audio driver. Valid only while an output is open."""
        return pygame.mixer.get_driver()

    def close(self) -> None:
        self._sounds = {}
        pygame.mixer.quit()

    def _open(self, speakers: str | None) -> None:
        before, was_silent = self.output, self.silent
        self.close()
        self.output = open_mixer(self._chosen, speakers)
        self.silent = self.output is None
        self._devices = listed_outputs(), speakers
        if not self.silent:
            self._sounds = {cue: Sound(recording(cue)) for cue in Cue}
            self._set_volume()
        if (self.output, self.silent) != (before, was_silent):
            self.on_change(self._notice(is_first=before is None and not was_silent))

    def _notice(self, *, is_first: bool) -> str:
        if self.silent:
            return "No sound output works, so the table is silent."
        if self._chosen not in (None, self.output):
            return f"The chosen sound output is missing. Sound is on {self.output}."
        return "" if is_first else f"Sound is on {self.output}."

    def _set_volume(self) -> None:
        for sound in self._sounds.values():
            sound.set_volume((self._volume / MAX_VOLUME) ** 2)  # steps that sound even
