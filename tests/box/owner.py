"""What the owner of the virtual box sees, hears and does."""

import base64
import json
import subprocess
import time
from array import array
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pygame

from slaptable.store.store import Store
from slaptable.wiring.model import PI_WIRING
from tests.box.machine import until
from tests.support.party import Party, control

HOME = "/var/lib/slaptable"
AUDIBLE = 300  # of 32,767


def pin(button):
    return PI_WIRING.buttons[control(button)]


def share_of(picture, colour, within=24):
    return _share(pygame.mask.from_threshold(picture, colour, (within,) * 3))


def likeness(picture, other):
    """The share of pixels that are alike."""
    if picture.size != other.size:
        return 0
    alike = [
        pygame.image.frombytes(pygame.image.tobytes(p, "RGBX"), p.size, "RGBX")
        for p in (picture, other)
    ]
    return _share(pygame.mask.from_threshold(alike[0], 0, (12, 12, 12), alike[1]))


def _share(mask):
    width, height = mask.get_size()
    return mask.count() / (width * height)


class Owner:
    def __init__(self, box):
        self.box = box

    def switch_on(self, *args, **options):
        self.box.switch_on(*args, **options)
        self.waits_for_the_table()

    def waits_for_the_table(self):
        opened = """grep -qs '"screen":{' /run/slaptable/status.json"""
        self.box.root(f"until {opened}; do sleep 1; done", limit_s=400)

    def reboot(self, *args, **options):
        self.box.shut_down("reboot")
        self.switch_on(*args, **options)

    def press(self, *buttons, **timing):
        self.box.press(*map(pin, buttons), **timing)

    def choose(self, *labels):
        """From the first screen, with Red's buttons."""
        as_the_service = mock.patch("slaptable.app.assembly.is_the_service", return_value=True)
        with as_the_service, self.same_table_here() as table:
            for label in labels:
                items = [item.label for item in table.menu.cursor.page.items]
                self.press(*["red flip"] * items.index(label))
                held = table.select(label).menu.cursor.item.hold
                self.press("red slap", hold_s=4 if held else 0.12, gap_s=1.5)
                if label != labels[-1]:
                    table.choose(label)

    def lamps(self):
        high = self.box.high(list(PI_WIRING.lamps.values()))
        return {lamp for lamp, number in PI_WIRING.lamps.items() if number in high}

    def sees_lamps(self, *buttons):
        until(lambda: self.lamps() == set(map(control, buttons)), f"the lamps of {buttons}")

    def sees(self, name, is_right, **waiting):
        """Wait for such a picture, and keep it under that name."""
        return until(lambda: is_right(shot := self.box.screen(name)) and shot, name, **waiting)

    def sees_the_first_screen(self, name, size=(800, 480)):
        """The one that the program draws here, with no graphics card, from the box's own files."""
        with self.same_table_here(size) as table:
            expected = table.wait(3000).window.canvas.copy()
        pygame.image.save(expected, self.box.folder / f"{name}-expected.png")
        return self.sees(name, lambda shot: likeness(shot, expected) > 0.99, every_s=1)

    def reads_on_the_console(self, name, words):
        until(lambda: words in self.box.root("cat /dev/vcs"), f"{words!r} on the console")
        self.sees(name, lambda shot: 0.7 < share_of(shot.subsurface(0, 0, 200, 64), "black") < 0.98)

    def hears(self, output, act):
        """Whether that output, "card" or "speaker", makes a sound after this is done."""
        recording = self.box.folder / f"{output}.wav"
        start = max(recording.stat().st_size // 4 * 4, 44) if recording.exists() else 44
        act()
        time.sleep(2)
        new = recording.read_bytes()[start:] if recording.exists() else b""
        return max(map(abs, array("h", new[: len(new) // 2 * 2])), default=0) > AUDIBLE

    def asks_the_doctor(self):
        lines = self.box.owner("slaptable doctor", check=False).splitlines()
        return {line[6:20].strip(): f"{line[:5].strip()} {line[21:]}" for line in lines}

    def records(self):
        players = json.loads(self.box.owner("slaptable records --json"))["players"]
        return {player["name"]: player for player in players}

    def log(self):
        """This boot's lines from the table itself."""
        return self.box.root("journalctl -b -q -o cat _SYSTEMD_UNIT=slaptable.service").splitlines()

    @contextmanager
    def same_table_here(self, size=(800, 480)):
        """On a copy of the box's files."""
        with TemporaryDirectory() as scratch:
            home = Path(scratch)
            files = base64.b64decode(self.box.root(f"tar -C {HOME} -cz . 2>/dev/null | base64"))
            subprocess.run(["tar", "-C", home, "-xz"], input=files, check=True)
            is_wired = (home / "config.toml").exists()
            with Store(home) as store:
                store.settings.untouched_starts = 0
                store.save_choices()
            with Party(home, real=True, wiring_is_saved=is_wired, size=size, ahead=True) as table:
                yield table

    @contextmanager
    def service_changed(self, *lines):
        folder = "/run/systemd/system/slaptable.service.d"
        text = "\n".join(("[Service]", *lines))
        self.box.root(f"mkdir -p {folder}; cat >{folder}/test.conf <<'END'\n{text}\nEND")
        self.box.root("systemctl daemon-reload; systemctl stop slaptable")
        self.box.root("systemctl start --no-block slaptable")
        yield
        self.box.root(f"rm -r {folder}; systemctl daemon-reload")
