"""Hexagons, and the cells of square, hexagonal and triangular grids."""

import math
from collections.abc import Iterator

from generator.geometry.lattice import ROW_HEIGHT
from generator.geometry.plane import Point, Rect

#: A cell that overhangs by less than this share of its side is taken to fit.
_SLACK = 1e-6


def hexagon_in(rect: Rect) -> Rect:
    """The box of the largest regular hexagon. It stands on a corner, unless `rect` is wider than tall."""
    if rect.width > rect.height:
        width = min(rect.width, rect.height / ROW_HEIGHT)
        return Rect.around(*rect.centre, width, width * ROW_HEIGHT)
    height = min(rect.height, rect.width / ROW_HEIGHT)
    return Rect.around(*rect.centre, height * ROW_HEIGHT, height)


def hexagon(rect: Rect) -> list[Point]:
    """The corners of the hexagon whose box is `rect`, clockwise."""
    shares = [(0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)]
    if rect.width > rect.height:
        shares = [(down, across) for across, down in reversed(shares)]
    return [(rect.x + across * rect.width, rect.y + down * rect.height) for across, down in shares]


def cell_area(shape: str, side: float) -> float:
    return side * side * {"square": 1, "hex": 3 * ROW_HEIGHT, "triangle": ROW_HEIGHT / 2}[shape]


def grid_cells(shape: str, side: float, rect: Rect) -> list[list[Point]]:
    """The corners of as many whole cells as fit, row by row, in the middle of `rect`."""
    rows = {"square": _squares, "hex": _hexagons, "triangle": _triangles}[shape]
    cells = list(rows(rect.width / side + _SLACK, rect.height / side + _SLACK))
    right, bottom = (max((corner[axis] for cell in cells for corner in cell), default=0) for axis in (0, 1))
    left, top, _, _ = Rect.around(*rect.centre, right * side, bottom * side)
    return [[(left + x * side, top + y * side) for x, y in cell] for cell in cells]


def _squares(width: float, height: float) -> Iterator[list[Point]]:
    for row in range(int(height)):
        for column in range(int(width)):
            yield list(Rect(column, row, 1, 1).corners())


def _hexagons(width: float, height: float) -> Iterator[list[Point]]:
    across = 2 * ROW_HEIGHT
    for row in range(math.floor((height - 0.5) / 1.5)):
        indent = row % 2 / 2
        for column in range(math.floor(width / across - indent)):
            yield hexagon(Rect((column + indent) * across, 1.5 * row, across, 2))


def _triangles(width: float, height: float) -> Iterator[list[Point]]:
    for row in range(int(height / ROW_HEIGHT)):
        for half in range(int(2 * width) - 1):
            tip, base = (row + 1, row) if (row + half) % 2 else (row, row + 1)
            left = half / 2
            yield [(left, base * ROW_HEIGHT), (left + 0.5, tip * ROW_HEIGHT), (left + 1, base * ROW_HEIGHT)]
