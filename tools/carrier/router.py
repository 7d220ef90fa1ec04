"""A maze router on a 0.05 in grid: tracks run mostly across on the front, and down on the back."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import groupby, pairwise
from math import ceil, dist, floor, hypot
from typing import NamedTuple

from slaptable.kit.carrier import LAMP_VOLTS
from slaptable.kit.headers import FIVE_VOLTS, GROUND
from tools.carrier.placement import HOLES, OUTLINE, PAD, PIN_1, PITCH, SPACER, Pad, Point

GRID = PITCH / 2
TRACK, POWER_TRACK, VIA, VIA_DRILL, CLEARANCE = 0.35, 0.8, 0.8, 0.4, 0.22
_EDGE = 0.95
_VIA_COST, _BEND_COST, _WRONG_WAY_COST, _NECK_COST = 9, 2, 2, 6
_TRIES = 40

Node = tuple[int, int, int]  # across, down, and the layer: 0 is the front


class Track(NamedTuple):
    net: str
    start: Point
    end: Point
    layer: int
    width: float


class Via(NamedTuple):
    net: str
    at: Point


def _point(node: Node) -> Point:
    return PIN_1[0] + GRID * node[0], PIN_1[1] + GRID * node[1]


def _width(net: str) -> float:
    return POWER_TRACK if net in (FIVE_VOLTS, LAMP_VOLTS) else TRACK


def _through(pad: Pad) -> set[Node]:
    across, down = (round((at - origin) / GRID) for at, origin in zip(pad.at, PIN_1, strict=True))
    return {(across, down, 0), (across, down, 1)}


def _gap(pad: Pad, point: Point) -> float:
    """Pad 1 is square."""
    if pad.number > 1:
        return dist(pad.at, point) - PAD / 2
    return hypot(*(max(abs(a - b) - PAD / 2, 0) for a, b in zip(pad.at, point, strict=True)))


class _Maze:
    def __init__(self, pads: list[Pad]) -> None:
        left, top, right, bottom = OUTLINE
        columns, rows = (
            range(ceil((low + _EDGE - at) / GRID), floor((high - _EDGE - at) / GRID) + 1)
            for low, high, at in ((left, right, PIN_1[0]), (top, bottom, PIN_1[1]))
        )
        # For each place that copper may be: the pads near it, and how near.
        self.near: dict[tuple[int, int], list[tuple[str | None, float]]] = {}
        for across in columns:
            for down in rows:
                at = _point((across, down, 0))
                if all(dist(at, hole) > (SPACER + VIA) / 2 for hole in HOLES):
                    near = (pad for pad in pads if dist(pad.at, at) < PITCH)
                    self.near[across, down] = [(pad.net, _gap(pad, at)) for pad in near]
        self.taken: dict[Node, str] = {}

    def is_free(self, node: Node, net: str | None, width: float) -> bool:
        near = self.near.get(node[:2])
        return near is not None and all(
            other == net is not None or gap >= width / 2 + CLEARANCE for other, gap in near
        )

    def moves(self, node: Node, before: Node, net: str) -> Iterator[tuple[Node, int]]:
        x, y, layer = node
        if self.is_free(node, None, VIA):
            yield (x, y, 1 - layer), _VIA_COST
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if self.is_free(step := (x + dx, y + dy, layer), net, TRACK):
                cost = 1 + _BEND_COST * (before[:2] not in ((x, y), (x - dx, y - dy)))
                cost += _WRONG_WAY_COST * (abs(dy) != layer)
                yield step, cost + _NECK_COST * (self.width(net, step) < _width(net))

    def width(self, net: str, *nodes: Node) -> float:
        """A wide track narrows to pass between two pads."""
        return _width(net) if all(self.is_free(n, net, _width(net)) for n in nodes) else TRACK

    def path(self, net: str, starts: set[Node], goals: set[Node]) -> list[Node] | None:
        queue = [(0, node, node) for node in sorted(starts)]
        came_from: dict[Node, Node] = {}
        while queue:
            cost, node, before = heappop(queue)
            if node in came_from or self.taken.get(node, net) != net:
                continue
            came_from[node] = before
            if node in goals:
                path = [node]
                while path[-1] not in starts:
                    path.append(came_from[path[-1]])
                return path
            for step, price in self.moves(node, before, net):
                heappush(queue, (cost + price, step, node))
        return None

    def join(self, net: str, pads: list[Pad]) -> list[list[Node]] | None:
        """Grow a tree from one pad to the nearest that is left, until none is."""
        tree, left, paths = _through(pads[0]), pads[1:], []
        while left:
            path = self.path(net, tree, {node for pad in left for node in _through(pad)})
            if path is None:
                return None
            reached = next(pad for pad in left if path[0] in _through(pad))
            left.remove(reached)
            tree |= {*path, *_through(reached)}
            paths.append(path)
        self.taken |= dict.fromkeys(tree, net)
        return paths


def route(pads: list[Pad]) -> tuple[list[Track], list[Via]]:
    """A net that is walled in goes first in the next try."""
    nets = defaultdict(list)
    for pad in pads:
        if pad.net:
            nets[pad.net].append(pad)

    def urgency(net: str) -> tuple[bool, float, float]:
        return net == GROUND, -_width(net), round(dist(nets[net][0].at, nets[net][-1].at), 3)

    maze, order = _Maze(pads), sorted(nets, key=urgency)
    for _ in range(_TRIES):
        maze.taken.clear()
        routes = {}
        for net in order:
            if (paths := maze.join(net, nets[net])) is None:
                order.sort(key=net.__ne__)
                break
            routes[net] = paths
        else:
            return _copper(maze, routes)
    raise SystemExit(f"{order[0]} cannot be routed: move the components apart in placement.py.")


def _copper(maze: _Maze, routes: dict[str, list[list[Node]]]) -> tuple[list[Track], list[Via]]:
    def style(step: tuple[Node, Node]) -> tuple[list[int], float]:
        return [b - a for a, b in zip(*step, strict=True)], maze.width(maze.taken[step[0]], *step)

    tracks, vias = [], []
    for net, paths in routes.items():
        for path in paths:
            for (heading, width), run in groupby(pairwise(path), style):
                steps = list(run)
                start, end = steps[0][0], steps[-1][1]
                if heading[2]:
                    vias.append(Via(net, _point(start)))
                else:
                    tracks.append(Track(net, _point(start), _point(end), start[2], width))
    return tracks, vias
