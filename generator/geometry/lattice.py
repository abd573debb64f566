"""An exact triangular lattice, and the shapes that triangles make on it.

A vertex `(i, j)` lies at `i` steps to the right and `j` steps down and to the right. A triangle is
three times its centre in the same axes, which makes every turn and mirror image a matter of integers.
"""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from generator.errors import BadBoard
from generator.messages import Message

#: The height of a triangle whose side is 1.
ROW_HEIGHT = math.sqrt(3) / 2

Vertex = tuple[int, int]
Edge = tuple[Vertex, Vertex]
MOST_TRIANGLES = 8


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
            raise BadBoard(Message("board.shape_character", shape=text, character=mark))
    if not 1 <= len(marks) <= MOST_TRIANGLES:
        raise BadBoard(Message("board.shape_size", shape=text, size=len(marks), most=MOST_TRIANGLES))
    # Along a row and down a column, up and down must alternate, or the marks are not on one lattice.
    steps = [(column - row - (mark == "^"), row, 2 if mark == "^" else 1) for column, row, mark in marks]
    triangles = [Triangle(step // 2 * 3 + third, row * 3 + third) for step, row, third in steps]
    if len({step % 2 for step, _, _ in steps}) > 1 or len(clusters(triangles)) > 1:
        raise BadBoard(Message("board.shape_pieces", shape=text))
    return normalised(triangles)


def write_shape(shape: Polyiamond) -> str:
    """The text that `read_shape` reads back as `shape`."""
    marks = {(t.v // 3, (2 * t.u + t.v) // 3): "^" if t.points_up else "v" for t in shape}
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    return "/".join("".join(marks.get((row, column), " ") for column in columns).rstrip() for row in rows)
