"""The SDL KMSDRM and libdrm calls that pygame lacks, for running with no desktop."""

from collections.abc import Iterable
from contextlib import suppress
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    byref,
    c_char,
    c_int,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
    cast,
)
from typing import NamedTuple

import pygame

from slaptable.ui.window.renderers import Drawing, Driver, by_preference, first_that_draws

_FULL_RATE_HZ = 59  # a TV's 59.94 Hz may be reported as 59 or 60
_FAIR_RATE_HZ = 50  # at this rate or above, 60 Hz is not worth a stretched picture
_CONNECTOR = 0xC0C0C0C0  # DRM_MODE_OBJECT_CONNECTOR
_DPMS_ON, _DPMS_OFF = 0, 3


class Mode(NamedTuple):
    width: int
    height: int
    hz: int


def best_mode(modes: Iterable[Mode], console: Mode, largest: tuple[int, int]) -> Mode:
    """A mode of 60 Hz with no more pixels than the table draws, as like the console's as can be.

    On a 4K TV a Pi 4's console runs at 30 Hz.
    """

    def same_shape(mode: Mode) -> bool:
        return abs(mode.width / mode.height - console.width / console.height) < 0.02

    def merit(mode: Mode) -> tuple[int, ...]:
        pixels = mode.width * mode.height
        fits = pixels <= min(largest[0] * largest[1], console.width * console.height)
        return (
            mode == console and fits,
            same_shape(mode),
            fits,
            pixels if fits else -pixels,
            -mode.hz,
        )

    quick = [mode for mode in modes if mode.hz >= _FULL_RATE_HZ]
    if console.hz >= _FAIR_RATE_HZ:
        quick = list(filter(same_shape, quick))
    return max(quick, key=merit, default=console)


def load_mesa() -> None:
    """Preload Mesa, which is large, while waiting for a screen. SDL reports it if it is missing."""
    with suppress(OSError):
        CDLL("libEGL_mesa.so.0")


class _DisplayMode(Structure):
    _fields_ = (("format", c_uint32), ("w", c_int), ("h", c_int), ("hz", c_int), ("_", c_void_p))


class _WindowInfo(Structure):
    _fields_ = (
        ("version", c_uint8 * 3),
        ("subsystem", c_int),
        ("card", c_int),
        ("drm_fd", c_int),
        ("_", c_uint8 * 56),
    )


class _Ids(Structure):
    """How libdrm lists things. Its resources start with three such lists."""

    _fields_ = (("count", c_int), ("ids", POINTER(c_uint32)))


class _Property(Structure):
    _fields_ = (("id", c_uint32), ("flags", c_uint32), ("name", c_char * 32))


class KmsScreen:
    """Make it once the display is initialised."""

    def __init__(self, largest: tuple[int, int]) -> None:
        self._sdl = sdl = CDLL(pygame.base.__file__)  # which leads to the SDL that pygame uses
        sdl.SDL_GetWindowFromID.restype = sdl.SDL_GetRenderer.restype = c_void_p
        self._window = c_void_p()
        console, *modes = listed = [
            _DisplayMode() for _ in range(sdl.SDL_GetNumDisplayModes(0) + 1)
        ]
        sdl.SDL_GetDesktopDisplayMode(0, byref(console))
        for index, mode in enumerate(modes):
            sdl.SDL_GetDisplayMode(0, index, byref(mode))
        offered = [Mode(mode.w, mode.h, mode.hz) for mode in listed]
        self.mode = best_mode(offered, offered[0], largest)
        self._console_mode = offered[0]

    def open(self) -> Drawing:
        # The software renderer would present through a GPU one, which our test could not check.
        drivers = by_preference("opengles2", never=["software"])
        window, renderer, driver = first_that_draws(drivers, self._open_window, vsync=True)
        self._window = c_void_p(self._sdl.SDL_GetWindowFromID(window.id))
        # Any window fills the screen, but at the console's rate.
        if self.mode != self._console_mode:
            self._sdl.SDL_SetWindowDisplayMode(self._window, byref(_DisplayMode(0, *self.mode)))
            window.set_fullscreen()
            self.present()  # this swap remakes the surface, and drops its frame
        return window, renderer, driver

    def present(self) -> None:
        """pygame would hold the GIL until the refresh, and so hold up threads that read buttons."""
        self._sdl.SDL_RenderPresent(c_void_p(self._sdl.SDL_GetRenderer(self._window)))

    def set_power(self, on: bool) -> None:
        """Off, a panel's backlight goes out and a TV loses its signal."""
        info = _WindowInfo(pygame.get_sdl_version())
        self._sdl.SDL_GetWindowWMInfo(self._window, byref(info))
        drm, fd = CDLL("libdrm.so.2"), info.drm_fd
        drm.drmModeGetResources.restype = POINTER(_Ids)
        drm.drmModeObjectGetProperties.restype = POINTER(_Ids)
        drm.drmModeGetProperty.restype = POINTER(_Property)
        resources = drm.drmModeGetResources(fd)
        _frame_buffers, _crtcs, connectors = cast(resources, POINTER(_Ids * 3)).contents
        for connector in connectors.ids[: connectors.count]:
            properties = drm.drmModeObjectGetProperties(fd, connector, c_uint32(_CONNECTOR))
            for number in properties.contents.ids[: properties.contents.count]:
                found = drm.drmModeGetProperty(fd, number)
                if found.contents.name == b"DPMS":
                    level = _DPMS_ON if on else _DPMS_OFF
                    drm.drmModeConnectorSetProperty(fd, connector, number, c_uint64(level))
                drm.drmModeFreeProperty(found)
            drm.drmModeFreeObjectProperties(properties)
        drm.drmModeFreeResources(resources)

    def _open_window(self, driver: Driver) -> pygame.Window:
        if driver.name == "opengles2":  # or SDL looks for libGL, and makes the window twice
            profile = pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_ES
            pygame.display.gl_set_attribute(*profile)
        return pygame.Window("slaptable", self.mode[:2])
