"""The window, and the canvas that the graphics card turns and scales into it."""

import os
from collections.abc import Sequence

import pygame
from pygame import Event, Rect, Surface
from pygame._sdl2.sdl2 import error as RendererError  # noqa: N812

from slaptable.errors import SlaptableError
from slaptable.session.settings import Rotation
from slaptable.ui.draw.glyphs import icon, logo
from slaptable.ui.draw.palette import FELT_EDGE
from slaptable.ui.draw.text import put
from slaptable.ui.window.kms import KmsScreen
from slaptable.ui.window.renderers import (
    Drawing,
    Driver,
    by_preference,
    first_that_draws,
    texture_of,
)

Size = tuple[int, int]

SMALLEST, LARGEST = (800, 480), (1920, 1200)  # canvases, long side first
OPENING_SIZE = (1280, 720)

_HINTS = {
    "SDL_VIDEO_DOUBLE_BUFFER": "1",  # or KMSDRM queues a frame and returns before it is scanned
    "SDL_RENDER_SCALE_QUALITY": "linear",
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
}
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_MOUSE = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)
_FINGER = (pygame.FINGERDOWN, pygame.FINGERUP, pygame.FINGERMOTION)
_RESIZED = (pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED)
_FIX = (
    "Run it on a desktop, or on a Pi's own screen, where `slaptable doctor` says what is missing."
)


def canvas_size(pixels: Size, rotation: Rotation) -> Size:
    """The window's size, scaled to lie roughly between SMALLEST and LARGEST, keeping its shape."""
    width, height = pixels if rotation in (0, 180) else reversed(pixels)
    long, short = max(width, height, 1), max(min(width, height), 1)
    scale = min(1, LARGEST[1] / short, max(LARGEST[0] / long, 720 / short))
    scale = max(scale, SMALLEST[0] / long, SMALLEST[1] / short)
    widest = 3 * LARGEST[0]  # a window dragged to a sliver must not ask for a vast canvas
    return (
        min(widest, max(SMALLEST[1], round(width * scale))),
        min(widest, max(SMALLEST[1], round(height * scale))),
    )


class Window:
    """`rotation` turns the picture clockwise. A resize replaces `canvas`, so do not keep it."""

    def __init__(
        self, rotation: Rotation = 0, full_screen: bool = False, size: Size = OPENING_SIZE
    ) -> None:
        for name, value in _HINTS.items():
            os.environ.setdefault(name, value)
        self._rotation, self._full_screen = rotation, full_screen
        try:
            pygame.display.init()
            self.driver = pygame.display.get_driver().lower()
            if self.driver in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
                pygame.display.quit()
                raise SlaptableError(f"There is no screen to open the table on.\n{_FIX}")
            self.owns_screen = self.driver == "kmsdrm"  # no desktop, so always full screen
            self._kms = KmsScreen(LARGEST) if self.owns_screen else None
            self._window, self._renderer, self._drawn_by = (
                self._kms.open() if self._kms else self._open_on_a_desktop(size)
            )
            self._make_canvas()
        except (pygame.error, RendererError) as error:
            pygame.display.quit()
            raise SlaptableError(f"The screen could not be opened: {error}.\n{_FIX}") from error
        pygame.mouse.set_visible(not self.owns_screen)
        pygame.key.stop_text_input()  # or a held key opens the accent picker

    @property
    def description(self) -> str:
        width, height = self._renderer.get_viewport().size
        rate = f" at {self._kms.mode.hz} Hz" if self._kms else ""
        return f"{width}×{height}{rate}, drawn by {self._drawn_by.name}"

    @property
    def scan_out_us(self) -> int:
        """How long after `present` the middle of the picture, where the pile is, goes out."""
        return 500_000 // self._kms.mode.hz if self._kms else 0

    def configure(self, rotation: Rotation, full_screen: bool) -> bool:
        """Follow the settings, and say whether the canvas must be drawn afresh."""
        if (rotation, full_screen) == (self._rotation, self._full_screen):
            return False
        if not self.owns_screen and full_screen != self._full_screen:
            if full_screen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        self._rotation, self._full_screen = rotation, full_screen
        self._make_canvas()
        return True

    def handle(self, event: Event) -> bool:
        """Take any event, and say whether the canvas must be drawn afresh."""
        by_mouse = event.type == pygame.MOUSEMOTION and not getattr(event, "touch", False)
        if by_mouse and any(event.rel):  # even with no mouse, SDL reports a motion of (0, 0)
            pygame.mouse.set_visible(True)
        if event.type in _RESIZED or event.type == pygame.RENDER_DEVICE_RESET:
            self._make_canvas()
            return True
        return event.type == pygame.WINDOWEXPOSED

    def present(self, dirty: Sequence[Rect]) -> None:
        """Show these parts of the canvas. With none, do nothing."""
        if not dirty:
            return
        whole = self.canvas.get_rect()
        for rect in dirty:
            if part := rect.clip(whole):
                # Given a Rect and not a tuple, pygame-ce 2.5 puts the part at the origin.
                self._texture.update(self.canvas.subsurface(part), (*part.topleft, *part.size))
        screen = self._renderer.get_viewport()
        target = screen.copy()
        if self._rotation in (90, 270):
            target.size = screen.height, screen.width
            target.center = screen.center
        self._texture.draw(dstrect=target, angle=self._rotation)
        (self._kms or self._renderer).present()

    def show_logo(self) -> None:
        whole = self.canvas.fill(FELT_EDGE)
        put(self.canvas, logo(min(whole.size) // 6), center=whole.center)
        self.present([whole])

    def set_asleep(self, asleep: bool) -> None:
        """Switch the screen off or on. On a desktop, that is left to its screen saver."""
        if self._kms:
            self._kms.set_power(not asleep)
        else:
            pygame.display.set_allow_screensaver(asleep)

    def pointer(self, event: Event) -> tuple[int, int] | None:
        """Where on the canvas a mouse or finger event is. None for any other event."""
        # SDL echoes each touch as a mouse event, and a Mac's trackpad as a finger of device -1.
        if event.type in _MOUSE and not getattr(event, "touch", False):
            width, height = self._window.size
            x, y = (event.pos[0] + 0.5) / width, (event.pos[1] + 0.5) / height
        elif event.type in _FINGER and getattr(event, "touch_id", 0) != -1:
            x, y = event.x, event.y
        else:
            return None
        for _ in range(self._rotation // 90):
            x, y = y, 1 - x
        width, height = self.canvas.size
        return min(max(int(x * width), 0), width - 1), min(max(int(y * height), 0), height - 1)

    def close(self) -> None:
        del self._texture, self._renderer  # they must go before the window that they belong to
        self._window.destroy()
        pygame.display.quit()

    def _open_on_a_desktop(self, size: Size) -> Drawing:
        desktop, opening = Rect((0, 0), pygame.display.get_desktop_sizes()[0]), Rect((0, 0), size)
        is_unseen = self.driver in _UNSEEN_DRIVERS
        if not (is_unseen or desktop.contains(opening)):
            opening = opening.fit(desktop.scale_by(0.9))
        # With nothing to turn or enlarge, X11 takes pixels quicker than OpenGL does.
        is_plain = not self._rotation and canvas_size(desktop.size, 0) == desktop.size
        software = is_unseen or (self.driver == "x11" and is_plain)
        if software:
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")

        def open_window(_: Driver) -> pygame.Window:
            window = pygame.Window(
                "slaptable",
                opening.size,
                fullscreen_desktop=self._full_screen,
                resizable=True,
                allow_high_dpi=True,
            )
            window.minimum_size = (320, 240)
            window.set_icon(icon(64))
            return window

        drivers = by_preference("software" if software else None)
        # Waiting for the refresh would hold up the stamping of keys.
        return first_that_draws(drivers, open_window, vsync=False)

    def _make_canvas(self) -> None:
        self._renderer.set_viewport(None)
        size = canvas_size(self._renderer.get_viewport().size, self._rotation)
        self.canvas = Surface(size, depth=32)
        self._texture = texture_of(self._renderer, self.canvas)
