"""The party's features through the real loop, at a usual size and at about ten times that."""

import logging
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time_ns

from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.session.attribution import Result
from slaptable.session.progress.plays import PatternScore, Play
from slaptable.session.start_options import StartOptions
from slaptable.table.deal import Seat
from slaptable.wiring.usb import KnownDevice, UsbDevice
from tests.support.party import Party, unrendered


class Stopwatch(Party):
    """Keeps the cost of each turn of the loop."""

    def __init__(self, folder: Path) -> None:
        self.turns_ms: list[float] = []
        super().__init__(folder, StartOptions(), size=(1280, 720), ahead=True)

    def turn(self) -> None:
        started = thread_time_ns()
        super().turn()
        self.turns_ms.append((thread_time_ns() - started) / 1e6)

    def dearest(self, act: Callable[[], object], rounds: int = 5) -> float:
        """The median, over some rounds, of the dearest turn in each."""
        costs = []
        for _ in range(rounds):
            self.turns_ms.clear()
            act()
            costs.append(max(self.turns_ms))
        return median(costs)

    def meet(self, count: int) -> None:
        people, drill = self.store.people, Play("", {"double": PatternScore(9, 4_000_000)})
        for _ in range(count - len(people.known)):
            people.known.append(person := people.newcomer())
            person.reactions_us, person.drills = [400_000] * 20, [drill] * 5
        self.store.save_choices()


def a_menu_key(party: Stopwatch, people: int) -> float:
    party.meet(people)
    return party.dearest(lambda: party.press("red flip"), 18)


def joining(party: Stopwatch, people: int) -> float:
    party.meet(people)
    party.choose("People", "Who is playing").wait(400)
    return party.dearest(lambda: party.press("blue flip"))


def calling_a_night(party: Stopwatch, games: int) -> float:
    party.meet(16)
    night, rng = party.store.night, Random(games)
    keys, night.is_on = [person.key for person in party.store.people.known], True
    for key in keys:
        night.arrive(key)
    for _ in range(games):
        playing = rng.sample(keys, 4)
        night.begin_game("", playing, ())
        night.end_game(
            [Result(Seat(n, person=key), True, not n, n) for n, key in enumerate(playing)]
        )
    party.choose("People", "Game night")
    return party.dearest(lambda: party.choose("Carry on").wait(400).press("menu").wait(400))


def a_drill(party: Stopwatch, patterns: int) -> float:
    party.settings.rules = Rules(tuple(PATTERNS)[:patterns])
    with unrendered():
        party.choose("Lessons", "Drill").wait(1300)
        return party.dearest(lambda: party.play({"red": 400}, _later(party, 5_000_000)))


def _later(party: Party, us: int) -> Callable[[], bool]:
    until_us = party.now_us + us
    return lambda: party.now_us > until_us


def usb_devices(party: Stopwatch, devices: int) -> float:
    for number in range(devices):
        party.store.controllers.known.append(KnownDevice("a", "", "", str(number), {0: "red flip"}))
        party.usb.plug(UsbDevice("a", port=str(number)))
    party.meet(1)
    return party.dearest(lambda: party.wait(100))


def phones(party: Stopwatch, count: int) -> float:
    party.meet(20)
    party.choose("People", "Phones")
    for number in range(count):
        party.phone(("red", "blue", "green", "yellow", *[None] * count)[number])
    party.wait(5000)  # until the pictures are made
    return party.dearest(lambda: party.wait(200))


FEATURES = (
    ("a key in a menu", "people known", a_menu_key, 20, 200),
    ("choosing who is playing", "people known", joining, 20, 200),
    ("calling a night's next game", "games so far", calling_a_night, 10, 100),
    ("dealing a drill", "patterns", a_drill, 2, 12),
    ("listening to USB", "devices", usb_devices, 1, 10),
    ("serving phones", "connected", phones, 3, 30),
)


def main() -> int:
    logging.disable(logging.WARNING)
    print("| Dearest turn of the loop | With | Usual | Large |\n|---|---|--:|--:|")
    for name, unit, measure, *sizes in FEATURES:
        costs = []
        for size in sizes:
            with TemporaryDirectory() as folder, Stopwatch(Path(folder)) as party:
                costs.append(f"{measure(party, size):.2f} ms")
        print(f"| {name} | {sizes[0]} or {sizes[1]} {unit} | {' | '.join(costs)} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
