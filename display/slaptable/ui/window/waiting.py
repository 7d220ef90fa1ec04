"""Sleeps until SDL has an event. Events carry no time, so the sooner one is seen the better."""

import time
from ctypes import CDLL
from functools import cache
from math import ceil

import pygame

_MS = 1000  # SDL waits in whole milliseconds


def await_event(driver: str, timeout_us: int, poll_us: int) -> None:
    """X11 wakes the program. Elsewhere SDL is asked that often."""
    if driver == "x11" and timeout_us >= _MS:
        _sdl().SDL_WaitEventTimeout(None, ceil(timeout_us / _MS))  # pygame's own wait polls
        return
    for left_us in range(timeout_us, 0, -poll_us):
        time.sleep(min(left_us, poll_us) / 1e6)
        if left_us > poll_us and pygame.event.peek():
            return


@cache
def _sdl() -> CDLL:
    return CDLL(pygame.base.__file__)
