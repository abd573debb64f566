"""Connection shapes: reading and writing them, and their turns and mirror images."""

from collections.abc import Iterable
from functools import cache

from generator.errors import BadBoard
from generator.geometry.lattice import Triangle, clusters
from generator.messages import Message

MOST_TRIANGLES = 8

#: Sorted, and moved so that the first triangle touches the origin.
Shape = tuple[Triangle, ...]


def normalised(triangles: Iterable[Triangle]) -> Shape:
    """The same value for every position of one shape in one orientation."""
    ordered = sorted(triangles)
    du, dv = ordered[0].u // 3 * 3, ordered[0].v // 3 * 3
    return tuple(Triangle(u - du, v - dv) for u, v in ordered)


@cache
def orientations(shape: Shape, mirror: bool = True) -> tuple[Shape, ...]:
    """Each different way to turn `shape` and, if allowed, to mirror it."""
    sides = [shape, tuple(triangle.mirrored() for triangle in shape)] if mirror else [shape]
    return tuple(sorted({normalised(t.turned(turn) for t in side) for side in sides for turn in range(6)}))


@cache
def free_shapes(size: int) -> tuple[Shape, ...]:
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


def read_shape(text: str) -> Shape:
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


def write_shape(shape: Shape) -> str:
    """The text that `read_shape` reads back as `shape`."""
    marks = {(t.v // 3, (2 * t.u + t.v) // 3): "^" if t.points_up else "v" for t in shape}
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    return "/".join("".join(marks.get((row, column), " ") for column in columns).rstrip() for row in rows)
