import subprocess
import sys
from pathlib import Path
from unittest import mock

import pygame
import pytest
from pygame import Event, Rect

from slaptable.errors import SlaptableError
from slaptable.ui.window import renderers
from slaptable.ui.window import window as window_module
from slaptable.ui.window.kms import Mode, best_mode
from slaptable.ui.window.window import LARGEST, Window, canvas_size


@pytest.fixture
def open_window():
    opened = []

    def open_one(*args, **kwargs):
        opened.append(Window(*args, **kwargs))
        return opened[0]

    yield open_one
    for window in opened:
        window.close()


def glass(window):
    return window._renderer.to_surface()


@pytest.mark.parametrize(
    ("pixels", "rotation", "canvas"),
    [
        ((1280, 720), 0, (1280, 720)),
        ((720, 1280), 90, (1280, 720)),
        ((1280, 720), 270, (720, 1280)),
        ((1920, 1200), 0, (1920, 1200)),
        ((3840, 2160), 180, (1920, 1080)),
        ((640, 480), 0, (800, 600)),
        ((400, 240), 0, (800, 480)),
        ((3000, 1), 0, (5760, 480)),
    ],
)
def test_the_canvas_is_the_windows_shape_at_a_fair_size(pixels, rotation, canvas):
    assert canvas_size(pixels, rotation) == canvas


@pytest.mark.parametrize("size", [(800, 480), (400, 240)])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_click_or_a_finger_lands_on_what_is_shown_under_it(open_window, rotation, size):
    window = open_window(rotation, size=size)
    window.present([window.canvas.get_rect()])
    spot = window.canvas.fill("white", Rect(100, 40, 20, 20))
    window.present([spot])
    lit = pygame.mask.from_threshold(glass(window), "white", (60, 60, 60))
    x, y = lit.centroid()
    assert (x < size[0] / 2, y < size[1] / 2) == (rotation in (0, 270), rotation in (0, 90))
    click = Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), touch=False)
    finger = Event(pygame.FINGERDOWN, x=x / size[0], y=y / size[1], touch_id=1)
    for event in (click, finger):
        assert spot.inflate(-10, -10).collidepoint(window.pointer(event))


def test_a_touch_is_not_also_a_click_nor_a_trackpad_a_touch(open_window):
    window = open_window()
    assert window.pointer(Event(pygame.MOUSEBUTTONDOWN, pos=(5, 5), touch=True)) is None
    assert window.pointer(Event(pygame.FINGERDOWN, x=0.5, y=0.5, touch_id=-1)) is None
    assert window.pointer(Event(pygame.KEYDOWN)) is None


def test_a_resize_brings_a_new_canvas_and_asks_for_a_redraw(open_window):
    window = open_window()
    pygame.event.clear()
    window._window.size = (900, 600)
    assert True in [window.handle(event) for event in pygame.event.get()]
    assert window.canvas.size == (900, 600)
    assert not window.handle(Event(pygame.KEYDOWN))


def test_the_settings_can_change_while_it_is_open(open_window):
    window = open_window()
    window.configure(90, full_screen=False)
    assert window.canvas.size == (720, 1280)
    window.configure(0, full_screen=True)
    assert window.canvas.size == pygame.display.get_desktop_sizes()[0]


def test_an_unseen_window_is_refused_unless_it_was_asked_for(monkeypatch):
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(SlaptableError, match="no screen"):
        Window()


def test_a_driver_that_will_not_start_is_an_error_with_a_mend(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "nonesuch")
    with pytest.raises(SlaptableError, match="slaptable doctor"):
        Window()


def test_drawing_needs_no_numpy():
    script = (
        "import sys; sys.modules['numpy'] = None;"
        "from tests.support.look import Watched, deal_of;"
        "from slaptable.ui.sound.player import Sounds;"
        "Sounds(5).prepare(); Watched(deal_of('9C', '9H')).flip(2).slap(0, 300).wait(900)"
    )
    root = Path(__file__).parents[2]
    assert subprocess.run([sys.executable, "-c", script], cwd=root, check=False).returncode == 0


def blind_renderers(monkeypatch, count):
    """SDL offers its software renderer twice, and so many of the two draw nothing."""
    software = [driver.name for driver in renderers.get_drivers()].index("software")
    offered = [renderers.Driver(software, name) for name in ("first", "second")]
    made = []

    def texture_of(*args, real=renderers.texture_of):
        made.append(None)
        return real(*args) if len(made) > count else mock.Mock()

    monkeypatch.setattr(renderers, "texture_of", texture_of)
    monkeypatch.setattr(window_module, "by_preference", lambda _: offered)


def test_a_renderer_that_draws_nothing_gives_way_to_the_next(open_window, monkeypatch):
    blind_renderers(monkeypatch, 1)
    assert open_window().description == "1280×720, drawn by second"


def test_if_none_draws_each_is_named(monkeypatch):
    blind_renderers(monkeypatch, 2)
    with pytest.raises(SlaptableError, match="first draws nothing; second draws nothing"):
        Window()
    assert not pygame.display.get_init()


def test_only_a_mouse_that_moves_brings_the_pointer(open_window):
    window = open_window()
    pygame.mouse.set_visible(False)
    window.handle(Event(pygame.MOUSEMOTION, rel=(0, 0), touch=False))
    window.handle(Event(pygame.MOUSEMOTION, rel=(9, 9), touch=True))
    assert not pygame.mouse.get_visible()
    window.handle(Event(pygame.MOUSEMOTION, rel=(1, 0), touch=False))
    assert pygame.mouse.get_visible()


TV = [(1920, 1080, 120), (1920, 1080, 60), (1920, 1080, 50), (1600, 1200, 60), (1280, 720, 60)]


@pytest.mark.parametrize(
    ("console", "others", "best"),
    [
        ((3840, 2160, 30), TV, (1920, 1080, 60)),
        ((3840, 2160, 60), TV, (1920, 1080, 60)),
        ((1920, 1080, 50), TV, (1920, 1080, 60)),
        ((1280, 720, 60), TV, (1280, 720, 60)),
        ((1920, 1080, 120), TV, (1920, 1080, 120)),
        ((3440, 1440, 60), TV, (3440, 1440, 60)),
        ((3440, 1440, 30), TV, (1920, 1080, 60)),
        ((1024, 600, 58), [(800, 600, 60)], (1024, 600, 58)),
        ((720, 1280, 57), [], (720, 1280, 57)),
    ],
)
def test_a_screen_gets_60_hz_in_its_own_shape_if_it_can(console, others, best):
    modes = [Mode(*mode) for mode in (console, *others)]
    assert best_mode(modes, modes[0], LARGEST) == best
