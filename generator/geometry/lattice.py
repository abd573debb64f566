"""An exact triangular lattice.

A vertex `(i, j)` lies at `i` steps to the right and `j` steps down and to the right. A triangle is
three times its centre in the same axes, which makes every turn and mirror image a matter of integers.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

#: The height of a triangle whose side is 1.
ROW_HEIGHT = math.sqrt(3) / 2

Vertex = tuple[int, int]
Edge = tuple[Vertex, Vertex]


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
