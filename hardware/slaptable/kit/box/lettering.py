"""Words and signs to engrave, as plain strokes: a cutter then needs no font."""

from cmath import rect
from math import radians

from shapely import LineString

from slaptable.kit.box.geometry import Xy
from slaptable.wiring.places import Shape

# Each stroke is a run of xy digit pairs on a grid 4 wide and 6 high.
_GLYPHS = {
    "A": "000516364540 0343",
    "B": "00063645443303 3342413000",
    "C": "4536160501103041",
    "D": "00063645413000",
    "E": "46060040 0333",
    "F": "460600 0333",
    "G": "45361605011030414323",
    "H": "0006 4046 0343",
    "I": "1636 2620 1030",
    "K": "0006 461303 1340",
    "L": "060040",
    "M": "0006234640",
    "N": "00064046",
    "O": "100105163645413010",
    "P": "00063645443303",
    "R": "00063645443303 2340",
    "S": "453616050413334241301001",
    "T": "0646 2620",
    "U": "060110304146",
    "V": "062046",
    "W": "0600234046",
    "Y": "062346 2320",
    "0": "100105163645413010",
    "1": "152620 1030",
    "2": "05163645440040",
    "3": "05163645443323 334241301001",
    "4": "30360242",
    "5": "460603334241301001",
    "6": "36160501103041423303",
    "7": "064610",
    "8": "13040516364544331302011030414233",
    "9": "10304145361605041343",
    ".": "2021",
    " ": "",
}
_WIDTH, _HEIGHT, _ADVANCE = 4, 6, 5.5


def lettering(words: str, centre: Xy, height: float) -> list[LineString]:
    unit = height / _HEIGHT
    left = centre[0] - unit * (_ADVANCE * (len(words) - 1) + _WIDTH) / 2
    bottom = centre[1] - height / 2
    return [
        LineString(
            [
                (left + unit * (_ADVANCE * index + int(x)), bottom + unit * int(y))
                for x, y in zip(stroke[::2], stroke[1::2], strict=True)
            ]
        )
        for index, letter in enumerate(words.upper())
        for stroke in _GLYPHS[letter].split()
    ]


def sign(shape: Shape, centre: Xy, size: float) -> LineString:
    """A place's shape, about `size` across."""
    radii, first = {
        Shape.CIRCLE: ([0.5] * 32, 0),
        Shape.SQUARE: ([0.62] * 4, 45),
        Shape.TRIANGLE: ([0.6] * 3, 90),
        Shape.STAR: ([0.58, 0.24] * 5, 90),
    }[shape]
    points = [
        complex(*centre) + rect(size * radius, radians(first + 360 * n / len(radii)))
        for n, radius in enumerate(radii)
    ]
    return LineString([(point.real, point.imag) for point in (*points, points[0])])
