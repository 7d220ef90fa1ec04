"""What the table's frames cost, against redrawing a 52-card pile: `python -m benchmarks.frames`.

"From scratch" is the felt, then each ready-made face tilted and blitted. "Blits" is the same with
the tilting done beforehand too. A frame's cost includes telling the view its events, but not
presenting: a rotated screen is turned by the graphics card, and is timed as its canvas.
"""

import sys
from itertools import product
from random import Random
from statistics import median
from time import perf_counter_ns, thread_time_ns
from typing import NamedTuple

from pygame import Surface
from pygame.transform import rotate

from slaptable.rules.cards import Card, parse_cards
from slaptable.rules.house_rules import Rules
from slaptable.session.settings import Layout
from slaptable.session.visible_state import VisibleState
from slaptable.table.deal import Deal, Seat
from slaptable.table.events import FLIP, SHOWN, SLAP, Event
from slaptable.table.referee import Referee
from slaptable.ui.draw.shapes import backdrop
from slaptable.ui.draw.text import put
from slaptable.ui.game.effects import DEAL_US
from slaptable.ui.game.layout import TableLayout
from slaptable.ui.game.pile import PileView
from slaptable.ui.game.status import TableStatus
from slaptable.ui.game.view import TableView

TARGET = 0.25
ROUNDS = 5  # each frame is timed this often, and its best kept, to shed the machine's noise
SIZES = ((800, 480), (1280, 720), (1920, 1080), (720, 1280))  # the last: a screen on its side
TIMED_FLIPS = 6

# A busy machine would stretch the long yardstick most. Windows counts CPU time too coarsely.
clock_ns = perf_counter_ns if sys.platform == "win32" else thread_time_ns

# In these orders nothing may be slapped, and no challenge lost, before the last card.
_NUMBERS = " ".join(rank + suit for suit in "CDHS" for rank in "23456789T")
PILES = (
    parse_cards("4C 9D 2H 7S KC 5D 5H"),
    parse_cards(f"{_NUMBERS} JC QC KC JD QD KD AC JH QH KH AD JS QS KS AH AS"),
)


class Rehearsal:
    """A deal, a pile laid card by card, a bad slap, and a race, polled every millisecond."""

    def __init__(self, canvas: Surface, layout: Layout, pile: tuple[Card, ...]) -> None:
        self._canvas, self._cards = canvas, len(pile)
        self._deal = _deal_for(pile)
        self._referee = Referee(self._deal)
        self._visible = VisibleState(self._referee, self._deal.speed.flight_us)
        self._view = TableView(self._deal, self._visible, layout, animations=True)
        self._now_us = 0
        self._timing = False
        self.frames_ms: list[float] = []
        self.still_us: list[float] = []

    def play(self, rng: Random) -> None:
        referee = self._referee
        self._view.deal_cards(0)
        self._poll([])  # the first frame paints the whole canvas
        self._timing = True
        self._wait(DEAL_US + 1000)
        for laid in range(1, self._cards + 1):
            self._timing = laid > self._cards - TIMED_FLIPS
            self._poll(referee.handle(self._now_us, FLIP, referee.game.turn or 0))
            self._wait(self._deal.speed.flight_us)
            self._visible.turn_over()
            self._poll([])
            self._poll(referee.handle(self._now_us, SHOWN))
            self._wait(130_000)
            if laid == self._cards - 1:
                self._poll(referee.handle(self._now_us, SLAP, 2))  # on no pattern
                self._wait(600_000)
        for seat, gap_us in enumerate((150_000, 10_000, 450_000)):
            self._now_us += rng.randrange(900)  # so that each round has new figures to letter
            self._wait(gap_us)
            self._poll(referee.handle(self._now_us, SLAP, seat) + referee.fire_timer())
        self._wait(1_000_000)

    def _wait(self, us: int) -> None:
        for _ in range(us // 1000):
            self._now_us += 1000
            self._poll([])

    def _poll(self, events: list[Event]) -> None:
        status = TableStatus(self._deal.seats, self._now_us, lamps=frozenset())
        started = clock_ns()
        for event in events:
            self._visible.on_event(event)
        drew = self._view.draw(self._canvas, self._now_us, status)
        spent_ns = clock_ns() - started
        if not drew:
            self._view.prepare()
        if self._timing and drew:
            self.frames_ms.append(spent_ns / 1e6)
        elif self._timing:
            self.still_us.append(spent_ns / 1e3)


def _deal_for(pile: tuple[Card, ...]) -> Deal:
    """Four stacks that lay this pile in turn. Spare cards keep any from running out."""
    stacks: list[list[Card]] = [[], [], [], []]
    seat, challenged = 0, False
    for card in pile:
        stacks[seat].append(card)
        court = not 2 <= card.rank <= 10
        challenged |= court
        seat = (seat + (court or not challenged)) % 4
    spare = parse_cards("JO JO")
    seats = tuple(map(Seat, range(4)))
    return Deal(Rules(time_limit_s=300), seats, tuple((*stack, *spare) for stack in stacks))


def redraw_ms(canvas: Surface, layout: Layout, *, tilt: bool) -> float:
    pile = PileView(TableLayout(canvas.size, layout))
    faces, felt = [pile.face(card) for card in PILES[-1]], backdrop(canvas.size)
    started = clock_ns()
    canvas.blit(felt)
    for face in faces:
        put(canvas, rotate(face, 2) if tilt else face, center=pile.top)
    return (clock_ns() - started) / 1e6


class Costs(NamedTuple):
    scratch_ms: float
    blits_ms: float
    median_ms: float
    worst_ms: float
    still_us: float  # of a call that draws nothing


def measure(size: tuple[int, int], layout: Layout, pile: tuple[Card, ...]) -> Costs:
    canvas, rng = Surface(size, depth=32), Random(f"{size} {layout} {pile}")
    frames, scratch, blits = [], [], []
    for _ in range(ROUNDS):
        rehearsal = Rehearsal(canvas, layout, pile)
        rehearsal.play(rng)
        frames.append(rehearsal.frames_ms)
        scratch.append(redraw_ms(canvas, layout, tilt=True))
        blits.append(redraw_ms(canvas, layout, tilt=False))
    best = [min(times) for times in zip(*frames, strict=True)]
    return Costs(min(scratch), min(blits), median(best), max(best), median(rehearsal.still_us))


def main() -> int:
    print(
        "| Canvas | Layout | Pile | From scratch, ms | Blits, ms | Median frame, ms "
        "| Worst frame, ms | Worst ÷ scratch | Median ÷ blits | No frame, µs |"
    )
    print("|---" * 10 + "|")
    shares = []
    for size, layout, pile in product(SIZES, Layout, PILES):
        scratch, blits, usual, worst, still = measure(size, layout, pile)
        shares.append(worst / scratch)
        print(
            f"| {size[0]}×{size[1]} | {layout} | {len(pile)} | {scratch:.2f} | {blits:.2f} "
            f"| {usual:.2f} | {worst:.2f} | {shares[-1]:.0%} | {usual / blits:.0%} | {still:.1f} |",
            flush=True,
        )
    print(f"\nThe worst frame costs {max(shares):.0%} of a redraw; the target is {TARGET:.0%}.")
    return int(max(shares) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
