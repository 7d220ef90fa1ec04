"""The firmware on real MicroPython in an emulated RP2040, behind a pty that pyserial opens."""

import io
import json
import math
import os
import select
import subprocess
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from functools import cache
from pathlib import Path, PurePosixPath
from random import Random
from stat import S_ISDIR
from types import SimpleNamespace
from unittest import mock

from mpremote.transport_serial import SerialTransport

from slaptable.app.cli import main
from slaptable.boards.pico.link import SerialLink
from tests.pico.rig.box import Box
from tests.pico.rig.pty import Pty

EMULATOR = Path(__file__).parents[1] / "emulator"
ENUMERATION_US = 300_000  # from the chip's USB starting until the computer has a port for it
LONGEST_STEP_US = 10_000


def is_built():
    caches = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    return (caches / "slaptable-pico/stamp").exists()


@cache
def build():
    """The emulator's folder. The first call on a machine takes a minute or two."""
    return Path(subprocess.check_output([EMULATOR / "build.sh"], text=True).strip())


def flashed(folder):
    """The image of a new Pico's flash after `slaptable flash`."""
    with closing(EmulatedBox(folder)) as box, box.as_the_clock(), redirect_stdout(io.StringIO()):
        assert main(["flash", "--port", box.port]) == 0
        return box.save(folder / "flashed.bin")


class EmulatedBox(Box):
    """Without an `image` of its flash, the Pico has MicroPython and nothing else."""

    def __init__(self, folder, image=None, miss_cycles=0, **clocks):
        super().__init__(**clocks)
        self.port = str(folder / "ttyPICO")
        self.pty = None
        self._appears_at_us = None
        self._unread = b""
        self._sent = {}  # the switches that the emulator knows of
        # A tag's length moves every later time a little, and runs should repeat.
        self._tags = mock.patch("secrets.randbits", Random(0).getrandbits)
        self._tags.start()
        image = image or build() / "micropython.bin"
        arguments = [EMULATOR / "main.mjs", build(), image, miss_cycles, self.pico_us()]
        self._node = subprocess.Popen(
            ["node", *map(str, arguments)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.chip = self._order()
        self.plugged = True
        self.wait_for_port()

    def open_link(self, port):
        link = SerialLink(port)
        link.wait = self.advance
        # Linux passes a pty's bytes on at leisure, and hurries only for a reader that finds none.
        read = link.read
        link.read = lambda: b"".join(iter(read, b""))
        return link

    def lit(self):
        return set(self.chip.high)

    def wait_for_port(self):
        for _ in range(500):
            if self.pty:
                return
            self.advance(LONGEST_STEP_US)
        raise AssertionError("the Pico's port never came")

    def unplug(self):
        self.plugged = False
        self._lose_port()

    def save(self, image):
        self._order(save=str(image))
        return image

    @contextmanager
    def prompt(self):
        """mpremote, at the Pico's Python prompt."""
        self.wait_for_port()
        with self.as_the_clock(), closing(SerialTransport(self.port)) as pico:
            pico.enter_raw_repl()
            yield pico

    def load(self, files):
        """Put these files on the Pico, and start it afresh."""
        with self.prompt() as pico:
            for path, content in files.items():
                for parent in reversed(PurePosixPath(path).parents[:-1]):
                    if not pico.fs_exists(str(parent)):
                        pico.fs_mkdir(str(parent))
                pico.fs_writefile(path, content)
        self.dip_power()
        self.wait_for_port()
        return self

    def files(self):
        def walk(folder):
            for entry in pico.fs_listdir(folder):
                path = folder + entry.name
                if S_ISDIR(entry.st_mode):
                    yield from walk(f"{path}/")
                else:
                    yield path, bytes(pico.fs_readfile(path, chunk_size=4_096))

        with self.prompt() as pico:
            return dict(walk(""))

    def close(self):
        super().close()
        self._node.communicate()
        self._tags.stop()

    @contextmanager
    def as_the_clock(self):
        """For code that takes no fake clock: it reads ours, and the Pico runs when it waits."""

        def sleep(seconds):
            until_us = self.clock() + round(1e6 * seconds)
            while (left_us := until_us - self.clock()) > 0:
                self.advance(min(left_us, LONGEST_STEP_US))

        def wait_for_ports(reading, writing, failing, timeout):
            until_us = self.clock() + 1e6 * (math.inf if timeout is None else timeout)
            while True:
                ready = select.select(reading, writing, failing, 0)
                if any(ready) or self.clock() >= until_us:
                    return ready
                self.advance(500)

        def seconds():
            return self.clock() / 1e6

        clock = SimpleNamespace(sleep=sleep, monotonic=seconds)
        ports = SimpleNamespace(select=wait_for_ports, error=OSError)
        with ExitStack() as stack:
            for name, stand_in in {
                "mpremote.transport_serial.time": clock,
                "serial.serialposix.select": ports,
                "serial.serialutil.Timeout.TIME": staticmethod(seconds),
                "slaptable.boards.pico.board.time": clock,
                "slaptable.boards.pico.link.time": clock,
                "slaptable.system.flash.time": clock,
                "slaptable.wiring.signals.time": SimpleNamespace(
                    perf_counter_ns=lambda: 1000 * self.clock()
                ),
            }.items():
                stack.enter_context(mock.patch(name, stand_in))
            yield

    def _boot(self):
        self._lose_port()
        self.chip = self._order(power_on_at_us=self.pico_us())

    def _run_pico(self, now_us, edges):
        orders = {}
        if self.pty:
            switches = {"open": self.pty.is_open, "reading": self.is_reading and not self._unread}
            orders = dict(switches.items() - self._sent.items(), write=self.pty.listen().hex())
            self._sent = switches
        boots = self.chip.boots
        self.chip = self._order(**orders, hung=self.hung, edges=edges, until_us=now_us)
        if self.chip.boots != boots:
            self.hung = False
            self._lose_port()
        elif self.pty and self._sent["open"]:
            self._unread += bytes.fromhex(self.chip.read)
            self._unread = self._unread[self.pty.say(self._unread) :]
        elif self.chip.attached and not self.pty:
            self._appears_at_us = self._appears_at_us or self.clock() + ENUMERATION_US
            if self.clock() >= self._appears_at_us:
                self.pty = Pty(self.port)

    def _lose_port(self):
        if self.pty:
            self.pty.close()
        self.pty, self._appears_at_us, self._unread, self._sent = None, None, b"", {}

    def _order(self, **orders):
        print(json.dumps(orders), file=self._node.stdin, flush=True)
        answer = self._node.stdout.readline()
        assert answer, "the emulator has died"
        return SimpleNamespace(**json.loads(answer))
