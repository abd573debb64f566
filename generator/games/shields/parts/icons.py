"""Powers, jobs and shapes. Each icon fills a square of side 1 around its origin."""

from collections.abc import Callable, Iterable
from functools import cache

from generator.components.edition import FINE, HAIRLINE
from generator.games.shields.parts.art.motifs import BOLT
from generator.games.shields.parts.colours import NAVY, SKY, TEAL
from generator.geometry import lattice
from generator.geometry.lattice import Polyiamond
from generator.geometry.plane import Rect, Size, at, box_of
from generator.scene.nodes import Group, Node, Role, Shape, Symbol
from generator.scene.palette import Colour
from generator.scene.paths import Path, arc, circle, joined, line, polar, polygon, rectangle, trace

_STROKE = 0.1
SHIELD = trace(
    "M 0 -0.5 Q 0.2 -0.36 0.42 -0.36 L 0.42 -0.02 Q 0.42 0.32 0 0.5 Q -0.42 0.32 -0.42 -0.02 "
    "L -0.42 -0.36 Q -0.2 -0.36 0 -0.5 Z"
)


def arrow_arc(radius: float, start: float, end: float, width: float, colour: Colour) -> list[Node]:
    """An arrow round the origin. Angles are in degrees clockwise from twelve o'clock."""
    head = polygon([(0, -1.35 * width), (2.1 * width, 0), (0, 1.35 * width)])
    tip = at(*polar(radius, end), turn=end, flip=end < start)
    shaft = arc(0, 0, radius, start - 90, end - 90)
    return [Shape(shaft, stroke=colour, width=width), Shape(head.transformed(tip), colour)]


def _filled(path: Path) -> Callable[[Colour], list[Node]]:
    return lambda colour: [Shape(path, colour)]


def _deflect(colour: Colour) -> list[Node]:
    """Half in outline, so that it is not taken for a blank to fill."""
    half = trace("M 0 -0.45 Q 0.18 -0.32 0.38 -0.32 L 0.38 -0.02 Q 0.38 0.29 0 0.45 Z")
    return [Shape(SHIELD.transformed(at(0, 0, 0.9)), None, colour, _STROKE), Shape(half, colour)]


def _adjust(colour: Colour) -> list[Node]:
    signs = (
        line((-0.32, -0.16), (0.32, -0.16)) + line((0, -0.43), (0, 0.11)) + line((-0.32, 0.4), (0.32, 0.4))
    )
    return [Shape(signs, stroke=colour, width=1.4 * _STROKE)]


def _flip(colour: Colour) -> list[Node]:
    turns = [node for start in (-65, 115) for node in arrow_arc(0.38, start, start + 115, 0.09, colour)]
    return [*turns, Shape(rectangle(Rect.around(0, 0, 0.32, 0.32), 0.06), colour)]


def _repair(colour: Colour) -> list[Node]:
    spanner = trace(
        "M -0.09 -0.62 L -0.09 -0.38 L 0.09 -0.38 L 0.09 -0.62 C 0.34 -0.52 0.32 -0.2 0.09 -0.12 L 0.09 0.5 "
        "C 0.09 0.63 -0.09 0.63 -0.09 0.5 L -0.09 -0.12 C -0.32 -0.2 -0.34 -0.52 -0.09 -0.62 Z"
    )
    return [Shape(spanner.transformed(at(-0.03, 0.03, 0.98, 45)), colour)]


_POWERS: dict[str, Callable[[Colour], list[Node]]] = {
    "ignore": _deflect,
    "adjust": _adjust,
    "extend": _filled(trace("M -0.5 0.3 L -0.2 -0.3 L 0.1 0.3 Z M -0.1 -0.3 L 0.5 -0.3 L 0.2 0.3 Z")),
    "recharge": _filled(BOLT),
    "flip": _flip,
    "repair": _repair,
}


@cache
def power_icon(name: str, colour: Colour = TEAL) -> Symbol:
    return Symbol(f"power {name}", _POWERS[name](colour))


@cache
def job_icon(job: str, colour: Colour = NAVY) -> Symbol:
    """`region`, `shape` or `attack`: the three jobs that dice are given."""
    if job == "region":
        corners = [polar(0.46, 30 + 60 * turn) for turn in range(6)]
        wedge = polygon([(0, 0), corners[5], corners[0]])
        return Symbol(job, [Shape(polygon(corners), stroke=colour, width=0.07), Shape(wedge, colour)])
    if job == "shape":
        three = "M -0.5 0.24 L -0.27 -0.2 L -0.04 0.24 Z M -0.21 -0.22 L 0.21 -0.22 L 0 0.19 Z"
        return Symbol(job, [Shape(trace(three + " M 0.04 0.24 L 0.27 -0.2 L 0.5 0.24 Z"), colour)])
    sights = joined(line(polar(0.2, 90 * turn), polar(0.46, 90 * turn)) for turn in range(4))
    return Symbol(
        job, [Shape(circle(0, 0, 0.33) + sights, None, colour, 0.08), Shape(circle(0, 0, 0.07), colour)]
    )


def fitting_side(shapes: Iterable[Polyiamond], room: Size) -> float:
    """The largest side of a triangle at which each of `shapes` fits in `room`."""
    sizes = (_extent(shape).size for shape in shapes)
    return min(min(room[0] / width, room[1] / height) for width, height in sizes)


def shape_picture(shape: Polyiamond, x: float, y: float, side: float) -> Node:
    """A connection shape around (x, y), with triangles of `side` mm."""
    middle = _extent(shape).centre
    cells = joined(polygon(triangle.corners(side)) for triangle in shape)
    nodes = [Shape(cells, SKY, TEAL, HAIRLINE * 1.5), Shape(outline_of(shape, side), None, NAVY, FINE * 1.5)]
    return Group(nodes, at(x - middle[0] * side, y - middle[1] * side), role=Role.ICON)


def outline_of(triangles: Iterable[lattice.Triangle], side: float) -> Path:
    loops = lattice.outlines(triangles)
    return joined(polygon(lattice.point(vertex, side) for vertex in loop) for loop in loops)


def _extent(shape: Polyiamond) -> Rect:
    return box_of(corner for triangle in shape for corner in triangle.corners())
