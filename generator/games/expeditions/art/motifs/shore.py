"""What belongs to the shores and the floor of the Persian Gulf."""

from functools import cache

from generator.components.colours import GOLD, IVORY
from generator.components.ornaments.outlines import box, figure, lens, limb, strand, stretched
from generator.scene.paths import circle, joined, polar, star

from ..painter import Coat, Kind, Motif, detail, glow, shade, solid, tint
from .land import Stone
from .plants import grove

PLASTER = Stone("#fffaf0", "#f1dfbd", "#a5a3bd", "#2c3a5c")
PALM = Stone("#7fb765", "#2f7f5f", "#1c5548", "#133a35")
REEF = Stone("#6f86a3", "#43597d", "#26385c", "#16233f")
_TEAK = Stone("#e0a566", "#a8602f", "#74401f", "#3d2618")
MANGROVE = Stone("#6cc0a8", "#2f8a86", "#1b5f70", "#143a52")


@cache
def hull_on_stocks() -> Motif:
    """A lenj, planked halfway up its ribs."""
    hull = figure(
        "-36 -27 L -12 -24 L -12 -28 L 8 -28 L 8 -32 Q 22 -34 33 -41 Q 28 -16 16 -5 L -28 -5 "
        "Q -35 -14 -36 -27"
    )
    ribs = joined(
        strand([(x, -20), (1.05 * x - 0.6, -30), (1.08 * x, -39 - (x + 6) ** 2 / 190)], 1.5, 1.1)
        for x in range(-33, 26, 5)
    )
    planks = joined(
        strand([(-38, y - 3), (-10, y), (14, y - 2), (36, y - 13)], 0.45) for y in range(-28, -6, 4)
    )
    props = joined(limb((x, -17), (x + lean, 2), 1.3) for x, lean in ((-27, -7), (-10, -3), (20, 9)))
    ladder = limb((2, 3), (7, -31), 0.7) + limb((7, 3), (11, -31), 0.7)
    rungs = joined(box(2.5 + 0.56 * n, -1 - 4 * n, 4.8, 0.6) for n in range(8))
    return [
        Coat(ribs, _TEAK.light),
        solid(strand([(-37, -41), (-8, -36), (14, -38), (35, -47)], 1.1), _TEAK.shade),
        Coat(hull, _TEAK.face),
        shade(figure("-40 -12 Q 0 -6 30 -17 L 30 0 L -40 0"), _TEAK.shade, hull),
        detail(planks, _TEAK.deep, hull),
        Coat(strand([(16, -4), (27, -21), (39, -54)], 2.4, 2.4, 3), _TEAK.shade),
        solid(joined(box(x, -5, 5, 5) for x in (-26, -6, 11)), _TEAK.deep),
        Coat(props, _TEAK.light),
        Coat(ladder + rungs, IVORY),
    ]


@cache
def diver() -> Motif:
    """Swimming to the right, with a basket for oysters."""
    trunk = strand([(-4, 0), (3, 0.4), (9, 0), (11, 0)], 5, 5.2, 6.4, 3)
    legs = strand([(-3, -0.6), (-12, -4), (-20, -9), (-24, -9.4)], 4.4, 3, 1.6, 1) + strand(
        [(-3, 1), (-13, 2.4), (-22, 1), (-26, 2.6)], 4.4, 3, 1.6, 1
    )
    arms = strand([(8, 1.6), (15, 5), (23, 4.6), (25, 4)], 2.6, 2, 1.3, 1.4) + strand(
        [(8, -2), (3, -7), (-3, -8)], 2.6, 1.9, 1.2
    )
    return [
        solid(trunk + legs + arms + circle(14, -0.8, 3, 2.6), "#0d2748"),
        Coat(figure("-1 -3 L -0.6 3.2 L -9 4.4 L -7 -0.6 L -8 -5"), IVORY),
        Coat(figure("2 4 L 8 4 Q 8 10 5 10 Q 2 10 2 4"), GOLD),
    ]


@cache
def oyster() -> Motif:
    """Open, on its pearl."""
    lid = joined(circle(*polar(13, turn, (0, -4)), 3.8) for turn in range(-72, 73, 24)) + figure(
        "0 -1 L -15 -6 L -9 -15 L 9 -15 L 15 -6"
    )
    ribs = joined(limb((0, -3), polar(15, turn, (0, -4)), 0.1, 0.7) for turn in range(-60, 61, 24))
    return [
        Coat(lid, "#b9c8ee"),
        detail(ribs, "#7487c4"),
        Coat(figure("-17 -4 Q 0 -8 17 -4 Q 13 4 0 4 Q -13 4 -17 -4"), "#7487c4"),
        Coat(lens(0, -3.6, 31, 5), "#f3c9cf"),
        glow(circle(0, -7, 4.4), "#ffffff", Kind.BODY),
        glow(star(3, -10.4, 4.4, 0.7, 4), "#fff3c0", Kind.DETAIL),
    ]


@cache
def coral(colour: str) -> Motif:
    boughs = (
        [(0, 2), (0, -10), (2, -20), (1, -28)],
        [(0, -4), (-7, -10), (-9, -21)],
        [(0, -7), (8, -12), (10, -22)],
        [(1, -16), (-3, -20), (-4, -25)],
        [(-7, -10), (-12, -12), (-14, -16)],
        [(7, -11), (13, -11), (15, -15)],
    )
    return [Coat(joined(strand(bough, 2.6, 2) + circle(*bough[-1], 1.1) for bough in boughs), colour)]


@cache
def shoal(colour: str) -> Motif:
    fish = figure("-3 0 Q 1 -3.4 4.4 0 Q 1 3.4 -3 0", "-2.4 0 L -5.4 -2 L -5.4 2")
    places = ((0, 0), (10, -3), (9, 4), (19, 0), (-8, 5), (1, 8), (-9, -4))
    return [
        Coat(joined(stretched(fish, x, y, 0.8) for x, y in places), colour),
        detail(joined(circle(x + 2, y - 0.3, 0.35) for x, y in places), REEF.deep),
    ]


@cache
def lightning() -> Motif:
    bolt = figure("0 0 L 8 0 L 1 15 L 7 14 L -2 30 L 2 30 L -10 50 L -4 34 L -8 34 L -1 19 L -7 20")
    return [glow(bolt, "#fff6c8", Kind.BODY)]


@cache
def mangrove() -> Motif:
    """It stands in the tide on arching roots."""
    roots = joined(
        strand([(0, -18 + abs(x) / 9), (0.66 * x, -13 + abs(x) / 9), (x, 0)], 1.9, 1)
        for x in (-20, -13, -6, 2, 9, 15, 21)
    )
    boughs = joined(strand([(0, -15), (x / 4, -27), (x, -40)], 3.6, 1.4) for x in (-16, 0, 15))
    return [
        solid(roots + boughs, MANGROVE.deep),
        *grove([(-14, -51, 10), (2, -55, 11), (16, -50, 10), (0, -46, 10)], MANGROVE),
        *grove([(-23, -41, 8), (-7, -41, 8.4), (9, -41, 8), (24, -40, 7)], MANGROVE),
    ]


@cache
def heron() -> Motif:
    body = figure("-14 -17 C -10 -26 -2 -31 4 -29 C 8 -26 4 -19 -3 -18")
    neck = strand([(2, -26), (7, -31), (4.6, -37), (4, -42), (7, -44)], 5, 2.6, 2, 2.2, 2.6)
    legs = (
        limb((-2, -19), (-1.6, 0), 0.7) + limb((-3.4, -19), (-8, -12), 0.7) + limb((-8, -12), (-3, -6), 0.6)
    )
    return [
        solid(legs + strand([(6, -45), (1, -45.6), (-3, -43)], 0.9, 0.1), REEF.deep),
        Coat(figure("8 -45.2 L 18 -42.6 L 8 -42.8"), GOLD),
        Coat(body + neck + circle(7, -44, 2.2, 1.6), "#ffffff"),
        shade(figure("-14 -17 Q -6 -27 1 -26 Q 0 -19 -14 -17"), "#b5cfe6"),
        detail(circle(7.6, -44.3, 0.4), REEF.deep),
    ]


@cache
def sea_arch() -> Motif:
    rock = figure(
        "-30 1 L -27 -14 L -28 -22 L -22 -32 L -8 -36 L 20 -37 L 30 -31 L 34 -18 L 44 -10 L 50 1 "
        "L 4 1 L 2 -12 "
        "Q -2 -24 -10 -22 Q -17 -18 -17 1"
    )
    lit = figure(
        "-28 -22 L -22 -32 L -8 -36 L 20 -37 L 12 -32 L -6 -31 L -20 -27", "8 -24 L 20 -27 L 14 -12 L 8 -6"
    )
    return [
        Coat(rock, REEF.shade),
        tint(lit, REEF.face),
        shade(figure("20 -37 L 52 -30 L 52 1 L 24 1 L 26 -16"), REEF.deep, rock),
    ]
