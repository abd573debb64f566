"""An exact triangular lattice, the shapes that triangles make on it, and grids of cells.

A vertex `(i, j)` lies at `i` steps to the right and `j` steps down and to the right. A triangle is
three times its centre in the same axes, which makes every turn and mirror image a matter of integers.

A grid's cell is a column and a row, from 0: a square, a hexagon or a triangle. Hexagons stand on a corner,
and every second row of them lies half a cell to the right. The first triangle points up, and each points the
other way from those that it touches.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from generator.errors import BadBoard
from generator.geometry.plane import Point, Rect, box_of

#: The height of a triangle whose side is 1.
ROW_HEIGHT = math.sqrt(3) / 2

Vertex = tuple[int, int]
Edge = tuple[Vertex, Vertex]
MOST_TRIANGLES = 8

Cell = tuple[int, int]
CELL_SHAPES = ("square", "hex", "triangle")
#: A cell that overhangs by less than this share of its side is taken to fit.
_SLACK = 1e-6
#: Of a cell whose side is 1: the distance to the next in its row, and in its column.
_PITCH = {"square": (1.0, 1.0), "hex": (2 * ROW_HEIGHT, 1.5), "triangle": (0.5, ROW_HEIGHT)}


class Triangle(NamedTuple):
    u: int
    v: int

    @property
    def points_up(self) -> bool:
        return self.u % 3 == 2

    def neighbours(self) -> tuple["Triangle", ...]:
        """The three triangles that share an edge with this one."""
        sign = -1 if self.points_up else 1
        return tuple(
            Triangle(self.u + sign * du, self.v + sign * dv) for du, dv in ((1, 1), (-2, 1), (1, -2))
        )

    def turned(self, sixths: int = 1) -> "Triangle":
        """Turned clockwise about the origin."""
        u, v = self
        for _ in range(sixths % 6):
            u, v = -v, u + v
        return Triangle(u, v)

    def mirrored(self) -> "Triangle":
        """Reflected left to right."""
        return Triangle(-self.u - self.v, self.v)

    def vertices(self) -> tuple[Vertex, Vertex, Vertex]:
        """Clockwise on the page."""
        i, j = self.u // 3, self.v // 3
        return (
            ((i + 1, j), (i + 1, j + 1), (i, j + 1)) if self.points_up else ((i, j), (i + 1, j), (i, j + 1))
        )

    def edges(self) -> tuple[Edge, Edge, Edge]:
        a, b, c = self.vertices()
        return (a, b), (b, c), (c, a)

    def corners(self, side: float = 1.0) -> list[tuple[float, float]]:
        return [point(vertex, side) for vertex in self.vertices()]

    def centre(self, side: float = 1.0) -> tuple[float, float]:
        return point((self.u / 3, self.v / 3), side)


def point(vertex: tuple[float, float], side: float = 1.0) -> tuple[float, float]:
    """Where a vertex lies on the page, with y downwards."""
    i, j = vertex
    return (i + j / 2) * side, j * ROW_HEIGHT * side


def clusters(triangles: Iterable[Triangle]) -> list[frozenset[Triangle]]:
    """The pieces that `triangles` fall into, joined by edges."""
    left = set(triangles)
    found = []
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for triangle in piece:
            joined = left.intersection(triangle.neighbours())
            left -= joined
            piece.extend(joined)
        found.append(frozenset(piece))
    return found


def outlines(triangles: Iterable[Triangle]) -> list[list[Vertex]]:
    """The closed loops that bound `triangles`."""
    edges = {edge for triangle in triangles for edge in triangle.edges()}
    onward: dict[Vertex, list[Vertex]] = {}
    for start, end in sorted(edges):
        if (end, start) not in edges:
            onward.setdefault(start, []).append(end)
    loops = []
    for start, ends in onward.items():
        while ends:
            loop = [start]
            while (vertex := onward[loop[-1]].pop()) != start:
                loop.append(vertex)
            loops.append(loop)
    return loops


#: Sorted, and moved so that the first triangle touches the origin.
Polyiamond = tuple[Triangle, ...]


def normalised(triangles: Iterable[Triangle]) -> Polyiamond:
    """The same value for every position of one shape in one orientation."""
    ordered = sorted(triangles)
    du, dv = ordered[0].u // 3 * 3, ordered[0].v // 3 * 3
    return tuple(Triangle(u - du, v - dv) for u, v in ordered)


@cache
def orientations(shape: Polyiamond, mirror: bool = True) -> tuple[Polyiamond, ...]:
    """Each different way to turn `shape` and, if allowed, to mirror it."""
    sides = [shape, tuple(triangle.mirrored() for triangle in shape)] if mirror else [shape]
    return tuple(sorted({normalised(t.turned(turn) for t in side) for side in sides for turn in range(6)}))


@cache
def free_shapes(size: int) -> tuple[Polyiamond, ...]:
    """Every shape of `size` triangles, counting turns and mirror images as one."""
    if size == 1:
        return ((Triangle(1, 1),),)
    grown = {
        normalised((*shape, neighbour))
        for shape in free_shapes(size - 1)
        for triangle in shape
        for neighbour in triangle.neighbours()
        if neighbour not in shape
    }
    return tuple(sorted({orientations(shape)[0] for shape in grown}))


def read_shape(text: str) -> Polyiamond:
    """The shape written as rows of `^` and `v`, split by `/`, with spaces as gaps."""
    marks = [
        (column, row, mark)
        for row, line in enumerate(text.lower().split("/"))
        for column, mark in enumerate(line)
        if mark != " "
    ]
    for _, _, mark in marks:
        if mark not in "^v":
            raise BadBoard("board.shape_character", shape=text, character=mark)
    if not 1 <= len(marks) <= MOST_TRIANGLES:
        raise BadBoard("board.shape_size", shape=text, size=len(marks), most=MOST_TRIANGLES)
    # Along a row and down a column, up and down must alternate, or the marks are not on one lattice.
    steps = [(column - row - (mark == "^"), row, 2 if mark == "^" else 1) for column, row, mark in marks]
    triangles = [Triangle(step // 2 * 3 + third, row * 3 + third) for step, row, third in steps]
    if len({step % 2 for step, _, _ in steps}) > 1 or len(clusters(triangles)) > 1:
        raise BadBoard("board.shape_pieces", shape=text)
    return normalised(triangles)


def write_shape(shape: Polyiamond) -> str:
    """The text that `read_shape` reads back as `shape`."""
    marks = {(t.v // 3, (2 * t.u + t.v) // 3): "^" if t.points_up else "v" for t in shape}
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    return "/".join("".join(marks.get((row, column), " ") for column in columns).rstrip() for row in rows)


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
    return side * side * math.prod(_PITCH[shape])


def points_up(cell: Cell) -> bool:
    """Of a triangle."""
    return sum(cell) % 2 == 0


def corners(shape: str, cell: Cell) -> list[Point]:
    """Clockwise, for a side of 1. The first cell's box starts at the origin."""
    column, row = cell
    if shape == "triangle":
        return [(x + 0.5, y) for x, y in _centre(shape, cell).corners()]
    if shape == "hex":
        across, down = _PITCH[shape]
        return hexagon(Rect((column + row % 2 / 2) * across, row * down, across, 2))
    return list(Rect(column, row, 1, 1).corners())


def inner_square(outline: Sequence[Point]) -> Rect:
    """The square around the largest circle inside a cell."""
    middle = fmean(x for x, _ in outline), fmean(y for _, y in outline)
    side = math.dist(outline[0], outline[1]) / math.tan(math.pi / len(outline))
    return Rect.around(*middle, side, side)


def neighbours(shape: str, cell: Cell) -> list[Cell]:
    """Those that share an edge with it, in reading order."""
    column, row = cell
    above = below = [column - 1 + row % 2, column + row % 2] if shape == "hex" else [column]
    if shape == "triangle":
        above, below = ([], below) if points_up(cell) else (above, [])
    beside = [(column - 1, row), (column + 1, row)]
    return [*((at, row - 1) for at in above), *beside, *((at, row + 1) for at in below)]


def placements(shape: str, figure: Collection[Cell], within: Iterable[Cell]) -> list[tuple[Cell, ...]]:
    """Each set of cells that `figure` can cover, turned and mirrored. All are in reading order."""
    cells, found = {_centre(shape, cell): cell for cell in within}, set()
    centres = [_centre(shape, cell) for cell in figure]
    for _ in range(4 if shape == "square" else 6):
        centres = [Triangle(-c.v, c.u) if shape == "square" else c.turned() for c in centres]
        mirrored = [Triangle(-c.u, c.v) if shape == "square" else c.mirrored() for c in centres]
        for first, *others in (centres, mirrored):
            for start in (centre for centre in cells if centre.points_up == first.points_up):
                moved = [start, *(Triangle(u - first.u + start.u, v - first.v + start.v) for u, v in others)]
                if all(centre in cells for centre in moved):
                    found.add(tuple(sorted(cells[centre][::-1] for centre in moved)))
    return [tuple((column, row) for row, column in covered) for covered in sorted(found)]


def _centre(shape: str, cell: Cell) -> Triangle:
    """Three times its centre, in axes that keep every turn exact. A hexagon's is a vertex of the lattice."""
    column, row = cell
    if shape == "triangle":
        is_up = points_up(cell)
        return Triangle((column - row - is_up) // 2 * 3 + 1 + is_up, 3 * row + 1 + is_up)
    return Triangle(3 * (column - row // 2 if shape == "hex" else column), 3 * row)


@lru_cache(maxsize=32)
def fitted_cells(shape: str, cells: tuple[Cell, ...], rect: Rect, longest: float) -> list[list[Point]]:
    """Their corners, in the middle of `rect`: as large as fits, up to a side of `longest`."""
    outlines = [corners(shape, cell) for cell in cells]
    whole = box_of(corner for outline in outlines for corner in outline)
    side = max(0.0, min(rect.width / whole.width, rect.height / whole.height, longest))
    left, top = (middle - side * own for middle, own in zip(rect.centre, whole.centre, strict=True))
    return [[(left + x * side, top + y * side) for x, y in outline] for outline in outlines]


def grid_cells(shape: str, side: float, rect: Rect) -> list[list[Point]]:
    """The corners of as many whole cells as fit, row by row, in the middle of `rect`."""
    room = Rect(0, 0, rect.width / side, rect.height / side)
    columns, rows = (int(length / pitch) + 1 for length, pitch in zip(room.size, _PITCH[shape], strict=True))
    near = ((column, row) for row in range(rows) for column in range(columns))
    cells = tuple(cell for cell in near if box_of(corners(shape, cell)).excess(room) <= _SLACK)
    return fitted_cells(shape, cells, rect.inset(-side), side) if cells else []
