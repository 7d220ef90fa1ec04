"""A box races itself: two spare outputs, wired to two slap buttons' pins, press them in turn."""

import random
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from slaptable.boards import chip
from slaptable.boards.debounce import SWITCH
from slaptable.boards.open import BoardChoice, open_source
from slaptable.errors import SlaptableError
from slaptable.wiring.model import Button, Control, Wiring
from slaptable.wiring.signals import Press, now_us

UNUSED_PINS = (20, 21, 19, 18, 7, *range(22, 28), *range(4, 7), *range(8, 14), 16, 17)
GAPS_US = (150, 500, 5_000)
HOLD_US = 20_000
BETWEEN_RACES_US = SWITCH.dropout_us + 20_000  # or the next race would be a dropout in this one


class Jumper(NamedTuple):
    output: int
    input: int
    control: Control


class Closure(NamedTuple):
    """An output being switched on, at some time between `before_us` and `after_us`."""

    control: Control
    before_us: int
    after_us: int


@dataclass
class Tally:
    gap_us: int
    races: int = 0
    wrong: int = 0
    dead_heats: int = 0
    missed: int = 0
    doubled: int = 0

    def score(
        self, first: Closure, second: Closure, presses: list[Press], dead_heat_us: int
    ) -> None:
        self.races += 1
        stamps = [[p.at_us for p in presses if p.control == s.control] for s in (first, second)]
        self.missed += sum(not own for own in stamps)
        self.doubled += sum(len(own) > 1 for own in stamps)
        if all(stamps):
            lead_us = stamps[1][0] - stamps[0][0]
            self.dead_heats += abs(lead_us) <= dead_heat_us
            self.wrong += lead_us < -dead_heat_us


@dataclass
class Report:
    board: str
    tallies: list[Tally] = field(default_factory=list)
    delays_us: list[int] = field(default_factory=list)  # from writing a pin to its stamp
    writes_us: list[int] = field(default_factory=list)  # how long that write took

    @property
    def errors(self) -> int:
        return sum(tally.wrong + tally.missed + tally.doubled for tally in self.tallies)

    def as_json(self) -> dict[str, Any]:
        return {
            "board": self.board,
            "gaps": [asdict(tally) for tally in self.tallies],
            "stamp_delay_us": _spread(self.delays_us),
            "write_us": _spread(self.writes_us),
        }

    def as_text(self) -> str:
        head = ("gap (us)", "races", "wrong", "dead heats", "missed", "doubled")
        rows = [head, *(asdict(tally).values() for tally in self.tallies)]
        lines = ["".join(f"{cell:>12}" for cell in row) for row in rows]
        for title, values in (
            ("From starting a write to its stamp", self.delays_us),
            ("The write itself", self.writes_us),
        ):
            figures = ", ".join(f"{name} {us}" for name, us in _spread(values).items())
            lines.append(f"{title} (us): {figures}")
        return "\n".join(lines)


def _spread(values: list[int]) -> dict[str, int]:
    ranked = sorted(values)
    shares = {"least": 0, "median": 0.5, "p99": 0.99, "most": 1}
    return {n: ranked[round(q * (len(ranked) - 1))] for n, q in shares.items() if ranked}


def plan_jumpers(wiring: Wiring, taken: set[int]) -> list[Jumper]:
    used = {*wiring.buttons.values(), *wiring.lamps.values(), *taken}
    unused = [pin for pin in UNUSED_PINS if pin not in used]
    if len(unused) < 2:
        raise SlaptableError("The loopback needs two spare pins. Use a --config without lamps.")
    slaps = [Control(place, Button.SLAP) for place in sorted(wiring.places)[:2]]
    return [Jumper(out, wiring.buttons[c], c) for out, c in zip(unused, slaps, strict=False)]


class Loopback:
    def __init__(self, choice: BoardChoice, wiring: Wiring) -> None:
        if not choice.kind.on_header:
            raise SlaptableError(
                f"The loopback races a Pi's own pins, not the {choice.name} board. "
                "Run it on the Pi, with --board gpiod."
            )
        path = chip.find_chip()
        with ExitStack() as stack:
            self._source = stack.enter_context(closing(open_source(choice, wiring)))
            self._jumpers = plan_jumpers(wiring, set(chip.holders(path, UNUSED_PINS)))
            from slaptable.boards.gpiod_board import Switches

            outputs = [jumper.output for jumper in self._jumpers]
            self._switches = stack.enter_context(closing(Switches(path, outputs, wiring.closes_to)))
            self._stack = stack.pop_all()
        self._random = random.Random(0)

    @property
    def instructions(self) -> str:
        wires = " and ".join(f"GPIO{j.output} to GPIO{j.input}" for j in self._jumpers)
        return f"The jumpers go from {wires}. Keep your hands off the buttons."

    def run(self, races: int, until: Callable[[], bool]) -> Report:
        for jumper in self._jumpers:
            self._check(jumper)
        report = Report(self._source.name)
        for gap_us in GAPS_US:
            report.tallies.append(tally := Tally(gap_us))
            while tally.races < races and not until():
                first, second = self._random.sample(self._jumpers, 2)
                closures = self._race(first, second, gap_us)
                presses = self._hold_and_let_go()
                tally.score(*closures, presses, self._source.dead_heat_us)
                for closure in closures:
                    own = [press.at_us for press in presses if press.control == closure.control]
                    report.delays_us += [at_us - closure.before_us for at_us in own[:1]]
                    report.writes_us.append(closure.after_us - closure.before_us)
        return report

    def close(self) -> None:
        self._stack.close()

    def _check(self, jumper: Jumper) -> None:
        self._close(jumper)
        if [press.control for press in self._hold_and_let_go()] != [jumper.control]:
            raise SlaptableError(
                f"GPIO{jumper.output} does not reach {jumper.control}, or not it alone.\n"
                f"Join GPIO{jumper.output} to GPIO{jumper.input} with a jumper, and run it again."
            )

    def _race(self, first: Jumper, second: Jumper, gap_us: int) -> tuple[Closure, Closure]:
        """The leader bounces after its rival has closed cleanly, which fools most debouncers."""
        leader = self._close(first)
        _spin_until(leader.before_us + gap_us)
        rival = self._close(second)
        for closed in (False, True, False, True):
            _spin_until(now_us() + self._random.randint(100, 800))
            self._switches.set(first.output, closed)
        return leader, rival

    def _close(self, jumper: Jumper) -> Closure:
        before_us = now_us()
        self._switches.set(jumper.output, True)
        return Closure(jumper.control, before_us, now_us())

    def _hold_and_let_go(self) -> list[Press]:
        presses = self._listen(HOLD_US)
        for jumper in self._jumpers:
            self._switches.set(jumper.output, False)
        return presses + self._listen(BETWEEN_RACES_US)

    def _listen(self, for_us: int) -> list[Press]:
        presses: list[Press] = []
        end_us = now_us() + for_us
        while self._source.horizon_us < end_us:
            presses += (press for press in self._source.poll() if press.down)
            self._source.wait(1_000)
        return presses


def _spin_until(at_us: int) -> None:
    while now_us() < at_us:  # a sleep would overshoot by more than the gap
        pass
