"""Raw edges as CSV under the header `at_us,pin,level`: keeping them, and playing them again."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TextIO

from slaptable.boards.debounce import LONG_AGO, SWITCH
from slaptable.errors import SlaptableError
from slaptable.wiring.driver import Board, Reading
from slaptable.wiring.model import Wiring
from slaptable.wiring.signals import Edge
from slaptable.wiring.text_file import read_text

MAX_BYTES = 8 * 2**20  # some 450,000 edges
_STEP_US = 10_000
_WHOLE = re.compile(r"([0-9]{1,18})(?:\.00?)?")  # 1.000 may mean a thousand


class EdgeWriter:
    """Writes each reading's edges as it comes, so that a killed program loses none."""

    def __init__(self, file: TextIO, levels: Mapping[int, int], pressed_level: int) -> None:
        self._file = file
        self._pressed_level = pressed_level
        # In the file every line starts released, so skip a held one's edges until it is released.
        self._held = {
            pin: Edge(LONG_AGO, pin, level)
            for pin, level in levels.items()
            if level == pressed_level
        }
        file.write(",".join(Edge._fields) + "\n")

    def write(self, edges: Sequence[Edge]) -> None:
        for edge in edges:
            if last := self._held.pop(edge.pin, None):
                is_open = last.level != self._pressed_level
                if not (is_open and edge.at_us - last.at_us > SWITCH.dropout_us):
                    self._held[edge.pin] = edge
                    continue
            self._file.write(f"{edge.at_us},{edge.pin},{edge.level}\n")
        self._file.flush()


def read_edges(path: Path, wiring: Wiring) -> list[Edge]:
    """The file's edges in stamp order. Each pin's must be in order; different pins' need not be."""
    rows = _rows(path)
    number, header = next(rows, (1, []))
    names = [name.lower() for name in header]
    if any(names.count(field) != 1 for field in Edge._fields):
        raise SlaptableError(f"{path}, line {number}: the header must be at_us,pin,level.")
    columns = [names.index(field) for field in Edge._fields]
    last_us = dict.fromkeys(wiring.buttons.values(), 0)
    edges = []
    for number, cells in rows:
        try:
            edge = _edge(cells, len(header), columns, last_us)
        except ValueError as error:
            raise SlaptableError(f"{path}, line {number}: {error}") from error
        last_us[edge.pin] = edge.at_us
        edges.append(edge)
    return sorted(edges, key=lambda edge: edge.at_us)


def _edge(cells: list[str], width: int, columns: list[int], last_us: Mapping[int, int]) -> Edge:
    if not max(columns) < len(cells) <= width:
        raise ValueError(f"the header has {width} columns, but this row has {len(cells)}.")
    values = []
    for field, column in zip(Edge._fields, columns, strict=True):
        if not (match := _WHOLE.fullmatch(cells[column])):
            raise ValueError(
                f"{field} must be a whole number in digits, not {cells[column]!r:.40}."
            )
        values.append(int(match[1]))
    edge = Edge(*values)
    if edge.level not in (0, 1):
        raise ValueError(f"level must be 0 or 1, not {edge.level}.")
    if edge.pin not in last_us:
        raise ValueError(f"no button is on pin {edge.pin}. Name the box's wiring with --config.")
    if edge.at_us < last_us[edge.pin]:
        raise ValueError(f"time goes backwards on pin {edge.pin}. Sort the rows by at_us.")
    return edge


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line number and without empty cells at its end."""
    text = read_text(path, MAX_BYTES)
    header = re.search(r"at_us\W*?([,;\t])", text[:4096], re.IGNORECASE)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=header[1] if header else ",")
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield reader.line_num, cells
    except csv.Error as error:
        raise SlaptableError(f"{path}, line {reader.line_num}: not CSV ({error}).") from error


class RecordedBoard(Board):
    """A `Board` that hands over recorded edges as fast as it is read."""

    name = "recording"
    dead_heat_us = 0
    margin_us = 0

    def __init__(self, edges: Sequence[Edge], wiring: Wiring) -> None:
        self.is_finished = False
        self.notices = []
        self._edges = edges
        self._next = 0
        self._levels = dict.fromkeys(wiring.buttons.values(), 1 - wiring.pressed_level)

    def levels(self) -> Mapping[int, int]:
        return self._levels

    def read(self) -> Reading:
        start, edges = self._next, self._edges
        if start == len(edges):
            self.is_finished = True
            return Reading((), (edges[-1].at_us if edges else 0) + 2 * SWITCH.dropout_us)
        horizon_us = edges[start].at_us + _STEP_US
        while self._next < len(edges) and edges[self._next].at_us < horizon_us:
            self._next += 1
        return Reading(edges[start : self._next], horizon_us)
