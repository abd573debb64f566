"""Emblems in one colour, whose holes are real, and dice. Each is in a square of side 1 around its origin."""

from functools import cache

from generator.components.ornaments.outlines import box, figure, pierced, stretched
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Shape, Symbol
from generator.scene.palette import PAPER, Colour, mark
from generator.scene.paths import Path, circle, joined, polar, polygon, rectangle, star

#: Emblems are drawn in a square of this side.
_SIDE = 100

PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}
_NAVY = mark("#14304f")


def _sun() -> Path:
    rays = (
        polygon([polar(31, turn - 12), polar(50, turn), polar(31, turn + 12)]) for turn in range(0, 360, 30)
    )
    return circle(0, 0, 25) + joined(rays)


def _cypress() -> Path:
    """A tall tree between two saplings, so that it is not taken for a flame or a leaf."""
    tree = figure(
        "0 -50 C 9 -32 21 -4 20 16 Q 19 32 4 34 L 4 43 L -4 43 L -4 34 Q -19 32 -20 16 C -21 -4 -9 -32 0 -50"
    )
    bough = figure("0 0 L 11 -10 L 11 -4 L 0 6 L -11 -4 L -11 -10")
    boughs = (stretched(bough, 0, y, spread, 0.9) for y, spread in ((-8, 0.7), (6, 0.95), (20, 1.05)))
    saplings = joined(stretched(tree, x, 18, 0.55, 0.58) for x in (-36, 36))
    return pierced(tree, *boughs) + saplings + box(-48, 42, 96, 7, 3.5)


def _purse() -> Path:
    """It bears a rosette. A times sign would read as "no", and a chevron as the Persian digit 8."""
    bag = figure("-14 -20 L 14 -20 C 32 -8 43 10 42 27 Q 41 49 0 49 Q -41 49 -42 27 C -43 10 -32 -8 -14 -20")
    mouth = figure("-13 -33 L -25 -47 Q -16 -51 -9 -45 Q 0 -53 9 -45 Q 16 -51 25 -47 L 13 -33")
    petal = figure("0 -7 C -11 -15 -9 -25 0 -25 C 9 -25 11 -15 0 -7")
    petals = (petal.transformed(at(0, 18, turn=turn)) for turn in range(0, 360, 60))
    return pierced(bag, circle(0, 18, 4.5), *petals) + box(-18, -30, 36, 7, 3.5) + mouth


def _footprint() -> Path:
    sole = figure(
        "-8 -24 C 8 -27 24 -15 22 2 C 21 16 15 24 14 37 C 13 53 -12 54 -13 37 C -13 26 -4 22 -6 12 "
        "C -8 4 -21 2 -21 -11 Q -20 -22 -8 -24"
    )
    toes = ((-15, -39, 8), (0, -38, 5.4), (11, -33, 4.7), (19.5, -26, 4.1), (25.5, -17, 3.4))
    return sole + joined(circle(x, y, radius, radius * 1.25) for x, y, radius in toes)


def _die(face: int) -> Path:
    body, inside = (rectangle(Rect.around(0, 0, side, side), side / 2 - 29) for side in (94, 80))
    pips = [circle(22 * x, 22 * y, 9) for x, y in PIPS[face]]
    whole = joined([body, inside, *pips])
    return Path(whole.verbs, whole.points, even_odd=True)


_OUTLINES = {
    "sun": _sun(),
    "wave": figure(
        "-48 18 C -34 10 -34 -42 6 -42 C 28 -42 40 -28 38 -12 C 32 -22 20 -24 12 -18 "
        "C 0 -8 10 14 30 12 Q 40 11 48 4 L 48 16 C 32 30 16 26 0 20 C -16 14 -32 18 -48 28",
        "-48 36 C -32 26 -16 23 0 29 C 16 35 32 38 48 26 L 48 38 C 32 50 16 47 0 41 C -16 35 -32 38 -48 48",
    ),
    "peak": pierced(
        figure("-50 40 L -8 -44 L 14 -2 L 24 -16 L 50 40"),
        figure("-8 -27 L 5 -1 L -1 -5 L -8 5 L -14 -5 L -22 1"),
    ),
    "cypress": _cypress(),
    "flame": pierced(
        figure(
            "2 -50 C 4 -32 22 -26 22 -6 Q 30 -12 30 -24 C 46 0 42 49 0 49 C -38 49 -44 12 -30 -14 "
            "Q -27 -3 -20 1 C -26 -22 -14 -38 2 -50"
        ),
        figure("1 0 C 4 12 16 16 15 28 Q 13 39 0 39 Q -14 39 -15 27 C -15 16 -4 12 1 0"),
    ),
    "star": pierced(star(0, 4.5, 52, 23, 5), circle(0, 4.5, 7.5)),
    "wager": _purse(),
    "footprint": _footprint(),
    "coin": pierced(circle(0, 0, 49), circle(0, 0, 40)) + pierced(circle(0, 0, 34), star(0, 0, 25, 13, 8)),
    **{f"die{face}": _die(face) for face in PIPS},
}


@cache
def emblem_outline(name: str) -> Path:
    return stretched(_OUTLINES[name], 0, 0, 1 / _SIDE)


@cache
def emblem(name: str, colour: Colour) -> Symbol:
    return Symbol(name, [Shape(emblem_outline(name), colour)])


@cache
def die(face: int) -> Symbol:
    pips = joined(circle(0.245 * x, 0.245 * y, 0.092) for x, y in PIPS[face])
    body = rectangle(Rect.around(0, 0, 0.94, 0.94), 0.18)
    return Symbol(f"die {face}", [Shape(body, PAPER, _NAVY, 0.06), Shape(pips, _NAVY)])
