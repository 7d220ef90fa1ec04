"""Finds a renderer that draws. One can open and draw nothing, as OpenGL's does with no libGL."""

import os
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface
from pygame._sdl2.sdl2 import error as RendererError  # noqa: N812
from pygame._sdl2.video import Renderer, Texture, get_drivers

_TEST_COLOUR = (40, 200, 120)


class Driver(NamedTuple):
    number: int
    name: str


Drawing = tuple[pygame.Window, Renderer, Driver]


def by_preference(best: str | None, never: Collection[str] = ()) -> list[Driver]:
    """Any that SDL_RENDER_DRIVER names, then the best, then SDL's own order."""
    asked = os.environ.get("SDL_RENDER_DRIVER", "").lower()
    drivers = [
        Driver(n, info.name) for n, info in enumerate(get_drivers()) if info.name not in never
    ]
    return sorted(drivers, key=lambda driver: (driver.name != asked, driver.name != best))


def first_that_draws(
    drivers: Iterable[Driver], open_window: Callable[[Driver], pygame.Window], *, vsync: bool
) -> Drawing:
    """Try each driver on a new window, since a failed renderer can leave one unusable."""
    failures = []
    for driver in drivers:
        window = renderer = None
        try:
            window = open_window(driver)
            renderer = Renderer(window, driver.number, vsync=vsync)
            if _can_draw(renderer):
                return window, renderer, driver
            failures.append(f"{driver.name} draws nothing")
        except (pygame.error, RendererError) as error:
            failures.append(f"{driver.name}: {error}")
        del renderer  # it must go before its window
        if window:
            window.destroy()
    raise pygame.error(f"no renderer works ({'; '.join(failures)})")


def texture_of(renderer: Renderer, canvas: Surface) -> Texture:
    """Made from the canvas, it has the same pixel format, so that no update has to convert."""
    texture = Texture.from_surface(renderer, canvas)
    texture.blend_mode = pygame.BLENDMODE_NONE
    return texture


def _can_draw(renderer: Renderer) -> bool:
    """Draw a test patch through a texture, as for a real frame, and read a pixel back."""
    patch = Surface((8, 8), depth=32)
    area = patch.fill(_TEST_COLOUR)
    texture = texture_of(renderer, Surface(area.size, depth=32))
    texture.update(patch)
    texture.draw(dstrect=area)
    seen = renderer.to_surface(area=Rect(area.center, (1, 1))).get_at((0, 0))
    return all(abs(got - sent) < 16 for got, sent in zip(seen, _TEST_COLOUR, strict=False))
