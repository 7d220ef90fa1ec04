"""What a player feels: from a slap to the lamp, the sound's first sample and the verdict's pixels.

The whole program runs on the rig's kernel, with real GPIO interrupts, a joystick made through the
kernel's HID layer, and a phone that speaks the page's protocol over loopback. The rig counts one
nanosecond an instruction, so these are the times of a 1 GHz core, whatever the host is doing.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from typing import Any
from unittest import mock

from benchmarks.races import rig
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.signals import now_us

RACES = 9
_CONFIG = "[red]\nslap = 22\nslap_lamp = 12\n[blue]\nslap = 23\nslap_lamp = 13\n"
# SDL's disk driver holds back eight of the mixer's buffers, and writes them as the ninth is mixed.
_LISTENER = """
import sys, time
samples, was_silent, heard_us = open(sys.argv[1], "rb"), True, 0
while block := samples.read(8 * 512):
    before_us, heard_us = heard_us, time.monotonic_ns() // 1000
    silent_buffers = (len(block) - len(block.lstrip(bytes(1)))) // 512
    if was_silent and silent_buffers < 8:
        print(before_us + (heard_us - before_us) * silent_buffers // 8, flush=True)
    was_silent = silent_buffers == 8
"""
_CONTROLLERS = {"known": [{"model": "1209:0001", "buttons": {"288": "blue slap"}}]}


class Onlooker:
    """Notes when each thing first happens after a slap."""

    def __init__(self) -> None:
        self.seen_us: dict[str, int] = {}
        self.game: Any = None
        self.address = ""

    def note(self, what: str) -> None:
        self.seen_us.setdefault(what, now_us())

    def watch(self, owner: type, method: str, then: Callable[..., object]) -> None:
        real = getattr(owner, method)

        def watched(*args: Any, **named: Any) -> object:
            result = real(*args, **named)
            then(*args)
            return result

        setattr(owner, method, watched)

    def listen(self, speaker: Path) -> None:
        """In a process of its own, which nothing in this one can hold up."""
        self._onsets = speaker.with_name("onsets")
        command = ["chrt", "--fifo", "5", sys.executable, "-c", _LISTENER, str(speaker)]
        subprocess.Popen(command, stdout=self._onsets.open("w"))

    def race(self, slap: Callable[[bool], object], rng: Random) -> list[float]:
        while not (self.game and self.game.referee.game.patterns) or self.game.referee.in_flight:
            time.sleep(0.02)
        time.sleep(0.4 + rng.random() / 10)  # the flip's sound has died away
        self.seen_us, slapped_us = {}, now_us()
        slap(True)
        time.sleep(0.2)
        slap(False)
        onsets_us = map(int, self._onsets.read_text().split())
        self.seen_us["sound"] = next(us for us in onsets_us if us > slapped_us)
        return [(self.seen_us[what] - slapped_us) / 1000 for what in ("lamp", "sound", "pixels")]


def phone(onlooker: Onlooker) -> Callable[[bool], object]:
    from websockets.sync.client import connect
    from websockets.typing import Origin

    origin = Origin(onlooker.address.rpartition("/")[0])
    link = connect(f"ws{onlooker.address[4:]}", origin=origin).__enter__()

    def send(kind: str, **fields: object) -> None:
        link.send(json.dumps({"type": kind, **fields}))

    def hear() -> None:
        for message in map(json.loads, link):
            if "ping" in message:
                send("beat", now=now_us() / 1000, echo=message["ping"])
            elif "slap" in message.get("lit", ()):
                onlooker.note("lamp")

    def beat() -> None:
        while True:
            time.sleep(0.04)
            send("beat", now=now_us() / 1000)

    send("hello")
    send("take", place=2)
    for work in (hear, beat):
        threading.Thread(target=work, daemon=True).start()
    time.sleep(1)
    return lambda down: send("finger", button="slap", down=down, at=now_us() / 1000)


def play(onlooker: Onlooker, by_phone: bool) -> None:
    from tests.rig.bench import pull
    from tests.rig.usb import plugged_in

    def report_on(name: str, slap: Callable[[bool], object]) -> None:
        times_ms = [onlooker.race(slap, rng) for _ in range(RACES)]
        cells = (f"{median(ms):.1f} ({max(ms):.1f})" for ms in zip(*times_ms, strict=True))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)

    rng = Random(1)
    try:
        if by_phone:
            while not onlooker.game:
                time.sleep(0.1)
            report_on("a phone's touch", phone(onlooker))
        else:
            report_on("a button's edge", lambda down: pull(22, not down))
            with plugged_in() as report:
                time.sleep(1)
                report_on("a USB report", lambda down: report(*[0] * down))
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)


def in_the_guest(by_phone: bool) -> None:
    from slaptable.app.cli import main as slaptable
    from slaptable.boards.gpiod_board import GpiodBoard
    from slaptable.boards.phones.server import PhoneServer
    from slaptable.rules.cards import parse_card
    from slaptable.rules.house_rules import Rules
    from slaptable.session.live_game import LiveGame
    from slaptable.table import setup
    from slaptable.table.deal import Deal, Seat
    from slaptable.ui.window.window import Window

    home, onlooker = Path(tempfile.mkdtemp()), Onlooker()
    (home / "config.toml").write_text(_CONFIG)
    (home / "controllers.json").write_text(json.dumps(_CONTROLLERS))
    subprocess.run(["mkfifo", home / "speaker"], check=True)
    os.environ.update(SLAPTABLE_HOME=str(home), SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="disk")
    os.environ["SDL_DISKAUDIOFILE"] = str(home / "speaker")
    onlooker.watch(LiveGame, "__init__", lambda game, *_: setattr(onlooker, "game", game))
    onlooker.watch(PhoneServer, "__init__", lambda s: setattr(onlooker, "address", s.address))
    onlooker.watch(GpiodBoard, "light", lambda _, pin, on: onlooker.note("lamp" if on else "dark"))
    onlooker.watch(Window, "present", lambda *_: onlooker.note("pixels"))
    onlooker.listen(home / "speaker")
    threading.Thread(target=play, args=[onlooker, by_phone], daemon=True).start()
    nines = Deal(Rules(), tuple(map(Seat, range(3))), ((parse_card("9C"),) * 60,) * 3)
    with (
        mock.patch.object(setup, "shuffle_and_deal", return_value=nines),
        mock.patch.object(Inputs, "slap_only", frozenset(range(3))),
        mock.patch("slaptable.app.launch.print", create=True),
    ):
        slaptable(["--board", "gpiod", "--seats", "human,human,human", *["--phones"] * by_phone])


def main() -> int:
    print("| Median (worst) ms, from | Lamp | Sound | Pixels |\n|---|--:|--:|--:|")
    for kind in ("wired", "phone"):  # apart, as a phone widens everybody's dead heat
        rows = (
            line for line in rig.lines_from("benchmarks.felt", kind, limit_s=1800) if "|" in line
        )
        print(*rows, sep="", end="", flush=True)
    return 0


if __name__ == "__main__":
    if sys.argv[1:]:
        in_the_guest(by_phone=sys.argv[1] == "phone")
    sys.exit(main())
