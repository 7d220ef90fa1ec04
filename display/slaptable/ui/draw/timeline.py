"""Reactions side by side on one time line, with the winner's drawn as the finishing line."""

from collections.abc import Sequence
from typing import NamedTuple

from slaptable.table.deal import Seat
from slaptable.table.events import Verdict
from slaptable.table.scorecard import Race
from slaptable.ui.draw import wording
from slaptable.ui.draw.glyphs import badge
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import (
    ACCENT,
    CLEAR,
    INK,
    LINE,
    MUTED,
    PANEL,
    PANEL_LIGHT,
    PLACE_COLOURS,
    mix,
)
from slaptable.ui.draw.text import text_width
from slaptable.ui.draw.wording import name_of

ROW = 50
AXIS = 26
_TICKS_MS = (100, 125, 150, 200, 250, 300, 400, 500, 750, 1000, 1500, 2500, 5000)
_MOST_TICKS = 4


class Lane(NamedTuple):
    place: int
    label: str
    reaction_us: int | None  # None for a seat that has not slapped
    note: str = ""
    won: bool = False
    handicap_us: int = 0


def race_lanes(race: Race, seats: Sequence[Seat]) -> list[Lane]:
    lanes = [Lane(seat.place, name_of(seat), None) for seat in seats]
    for slap in race.slaps:
        seat, won, behind_us = seats[slap.seat], slap.verdict is Verdict.WON, slap.behind_us or 0
        note = f"+{wording.duration(behind_us)}" if behind_us > 0 else "won" if won else "level"
        lanes[slap.seat] = Lane(
            seat.place, name_of(seat), slap.reaction_us, note, won, slap.handicap_us
        )
    return lanes


def draw_timeline(sheet: Sheet, lanes: Sequence[Lane]) -> None:
    row = min((sheet.height - AXIS) / max(len(lanes), 1), ROW * 1.3)
    top = (sheet.height - AXIS - row * len(lanes)) / 2
    size = min(25, row * 0.68)
    longest = max(text_width(lane.label, sheet.px(size), True) for lane in lanes) / sheet.unit
    names = min(max(longest + 10, sheet.width * 0.16), sheet.width * 0.3)
    left, right = names + 14, sheet.width - 8.4 * size
    finishes = [
        None if lane.reaction_us is None else lane.reaction_us + lane.handicap_us for lane in lanes
    ]
    axis = Axis(left, right, max(filter(None, finishes), default=0))
    axis.draw(sheet, top, row * len(lanes))

    for number, (lane, finish_us) in enumerate(zip(lanes, finishes, strict=True)):
        y, colour = top + (number + 0.5) * row, PLACE_COLOURS[lane.place]
        ink = MUTED if finish_us is None else ACCENT if lane.won else INK
        sheet.write(lane.label, size, (names - 8, y), ink, bold=True, align=1, within=names - 8)
        sheet.panel((left, y - 2, right - left, 4), 2, PANEL_LIGHT)
        if lane.reaction_us is None or finish_us is None:
            sheet.write("no slap", size * 0.88, (sheet.width, y), MUTED, align=1)
            continue
        if lane.won:
            sheet.panel((axis.x(finish_us) - 1, top, 3, row * len(lanes)), 1, ACCENT)
        if lane.handicap_us:
            sheet.panel((left, y - 7, axis.x(finish_us) - left, 14), 7, CLEAR, colour)
        sheet.panel((left, y - 7, axis.x(lane.reaction_us) - left, 14), 7, mix(colour, PANEL, 0.25))
        sheet.put(badge(lane.place, sheet.px(size * 1.5), PANEL), (axis.x(finish_us), y))
        sheet.put(badge(lane.place, sheet.px(size * 1.2)), (axis.x(finish_us), y))
        time = wording.reaction(lane.reaction_us)
        sheet.write(time, size, (right + 4.1 * size, y), ink, bold=True, align=1, within=3.8 * size)
        note_ink = ACCENT if lane.won else MUTED
        sheet.write(lane.note, size * 0.88, (sheet.width, y), note_ink, align=1, within=4 * size)


class Axis:
    """From 0 to a round number of milliseconds that is past `longest_us`."""

    def __init__(self, left: float, right: float, longest_us: int) -> None:
        self._left, self._right = left, right
        fitting = (tick for tick in _TICKS_MS if tick * 1000 * _MOST_TICKS >= longest_us)
        self._tick_ms = next(fitting, _TICKS_MS[-1])

    def x(self, us: int) -> float:
        share = min(us / (self._tick_ms * 1000 * _MOST_TICKS), 1)
        return self._left + (self._right - self._left) * share

    def draw(self, sheet: Sheet, top: float, height: float) -> None:
        for tick in range(_MOST_TICKS + 1):
            ms = tick * self._tick_ms
            x = self.x(ms * 1000)
            sheet.panel((x, top, 1.5, height), 0, mix(LINE, PANEL, 0.35))
            label = f"{ms} ms" if tick == _MOST_TICKS else str(ms)
            if tick % 2 == 0 or self._right - self._left > 280:
                sheet.write(label, 18, (x, top + height + AXIS / 2), MUTED)
