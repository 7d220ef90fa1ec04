"""Opens the mixer on an output that works."""

import os
import sys
from contextlib import suppress
from ctypes import CDLL
from functools import cache

import pygame
from pygame._sdl2 import sdl2
from pygame._sdl2.audio import get_audio_device_names

DEFAULT = "the default output"
RATE = 48_000
BUFFER = 256  # samples, or 5.3 ms. pygame allows no fewer
_CHANNELS = 12


def listed_outputs() -> list[str]:
    """SDL keeps this list up to date, for as long as its audio is running."""
    with suppress(sdl2.error):
        return get_audio_device_names()
    return []


def open_mixer(chosen: str | None, alsa_default: str | None) -> str | None:
    """Try the chosen output, the default, and then the rest. Say which one opened, if any did."""
    _quieten_alsa()
    if chosen and _try(chosen):
        return chosen
    if _try_default(alsa_default):
        return DEFAULT
    _start_listing()
    # USB first: a headphone socket opens even when nothing is plugged into it.
    for name in sorted(listed_outputs(), key=lambda name: "USB" not in name):
        if name != chosen and _try(name):
            return name
    _start_listing()
    return None


def _try_default(alsa_default: str | None) -> bool:
    if not alsa_default or "AUDIODEV" in os.environ:
        return _try(None)
    os.environ["AUDIODEV"] = alsa_default
    try:
        return _try(None)
    finally:
        del os.environ["AUDIODEV"]


def _try(name: str | None) -> bool:
    pygame.mixer.quit()
    try:
        # With no changes allowed, SDL converts to whatever the device wants.
        pygame.mixer.init(RATE, -16, 1, BUFFER, name, allowedchanges=0)
    except (pygame.error, ValueError):  # the latter for a name that no device could have
        return False
    pygame.mixer.set_num_channels(_CHANNELS)
    if sys.platform == "linux":
        # pygame's callback at the end of each sound stalls the mixer until it can have the GIL.
        CDLL(pygame.mixer.__file__).Mix_ChannelFinished(None)
    return True


def _start_listing() -> None:
    """Restart SDL's audio so that outputs can be listed: a failed mixer init shuts it down."""
    with suppress(sdl2.error):
        sdl2.init_subsystem(sdl2.INIT_AUDIO)


@cache
def _quieten_alsa() -> None:
    """ALSA prints a dozen lines for each output that will not open, and one for each underrun."""
    if sys.platform == "linux":
        with suppress(OSError):
            # Any harmless C function will do. One in Python would wait for the GIL.
            CDLL("libasound.so.2").snd_lib_error_set_handler(CDLL(None).getpid)
