"""Real Chromium, as a phone with a touch screen."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

import pygame

from tests.support.needs import need

UPRIGHT, SIDEWAYS, SMALL = (390, 844), (844, 390), (320, 568)
_OFFLINE = ["--disable-quic", "--disable-component-update", "--no-proxy-server"]


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    need(path and find_spec("playwright"), 'Chromium, and `pip install -e ".[dev]"`')
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_OFFLINE)


def read_qr_code(picture):
    """With another project's reader, as a camera would."""
    import zxingcpp

    grey = memoryview(pygame.image.tobytes(picture, "RGB")[::3]).cast("B", picture.size[::-1])
    return "".join(code.text for code in zxingcpp.read_barcodes(grey))


class BrowserPhone:
    def __init__(self, browser, address, size=UPRIGHT):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, is_mobile=True, has_touch=True)
        self.page = self.context.new_page()
        self.errors, self._middles = [], {}
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self._devtools = self.context.new_cdp_session(self.page)
        self.page.goto(address)

    def take(self, place, name=""):
        self.page.fill("#name", name)
        self.page.locator("#places button", has_text=place).tap()
        self.page.wait_for_selector("#slap")
        self._middles = {button: self._middle_of(button) for button in ("slap", "flip")}
        return self

    def touch(self, kind, button=None, nudge=0, **when):
        """`timestamp` says when the finger landed, in seconds by the wall clock."""
        x, y = self._middles.get(button, (0, 0))
        points = [{"x": x, "y": y + nudge}] if button else []
        self._devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **when}
        )

    def tap(self, button, **when):
        self.touch("touchStart", button, **when)
        self.touch("touchEnd")

    def is_lit(self, button):
        return "lit" in (self.page.get_attribute(f"#{button}", "class") or "")

    def _middle_of(self, button):
        box = self.page.locator(f"#{button}").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
