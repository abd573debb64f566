"""The faces of a die, as icons."""

from functools import cache

from generator.geometry.plane import Rect
from generator.scene.nodes import Shape, Symbol
from generator.scene.palette import PAPER, mark
from generator.scene.paths import circle, joined, rectangle

PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}
_NAVY = mark("#14304f")


@cache
def die(face: int) -> Symbol:
    """It fills a square of side 1 around its origin."""
    pips = joined(circle(0.245 * x, 0.245 * y, 0.092) for x, y in PIPS[face])
    body = rectangle(Rect.around(0, 0, 0.94, 0.94), 0.18)
    return Symbol(f"die {face}", [Shape(body, PAPER, _NAVY, 0.06), Shape(pips, _NAVY)])
