"""What belongs to the paddies, lagoons and forests of Gilan."""

from functools import cache

from generator.components.colours import IVORY, TERRACOTTA
from generator.components.ornaments.outlines import box, discs, figure, lens, limb, pierced, strand, stretched
from generator.geometry.plane import at
from generator.scene.paths import circle, joined, polar

from ..painter import Coat, Motif, detail, shade, solid, tint
from .land import Stone
from .masonry import arch, brickwork
from .plants import BARK, grove

BRICK = Stone("#f3cfa0", "#d5966a", "#8f5b48", "#3a2822")
LEAF = Stone("#8cc45a", "#4c9a48", "#2a7043", "#174a33")
DEEP_LEAF = Stone("#58a04c", "#2f7a43", "#1b5537", "#0f3527")
RIDGE = Stone("#8fbf9a", "#5c9a7e", "#3f7c6c", "#25544a")
MOSSY = Stone("#9fc46a", "#8a9484", "#55665c", "#2d3c36")
STEPS = Stone("#eadfbf", "#c9bf9f", "#8d8a70", "#4a4a3c")
DARK = "#2b2119"


@cache
def farmhouse() -> Motif:
    """On stilts, with a veranda all round under a steep roof of rice straw."""
    roof = figure("-25 -19 Q -10 -30 -2 -46 L 2 -46 Q 10 -30 25 -19 Q 0 -16.6 -25 -19")
    straws = joined(limb((x / 9, -42), (x, -18), 0.1, 0.5) for x in range(-20, 21, 5))
    posts = joined(box(x - 0.45, -19, 0.9, 19) for x in range(-18, 19, 9))
    rail = (
        box(-19, -10.4, 38, 0.6)
        + box(-20, -6.4, 40, 1.5)
        + joined(box(x, -10, 0.4, 4) for x in range(-18, 19, 2))
    )
    return [
        Coat(box(-14, -19, 28, 13), IVORY),
        shade(box(-14, -19, 28, 3.4), STEPS.face),
        Coat(box(-7, -15.4, 5, 9) + box(3, -15.4, 4.4, 4), "#2f8fa8"),
        solid(posts + rail, BARK),
        Coat(roof, "#d9b45e"),
        shade(figure("1 -46 L 26 -46 L 26 -16 L 11 -16"), "#a07c3a", roof),
        detail(straws, "#86652f", roof),
    ]


@cache
def planter(skirt: str) -> Motif:
    """In a headscarf and a banded skirt, with a basket of seedlings on her head."""
    gown = figure("-1.8 -11 L 1.8 -11 Q 4 -6 5 -2.4 Q 0 -1 -5 -2.4 Q -4 -6 -1.8 -11")
    arms = strand([(1.4, -15), (4.4, -17), (4, -21)], 1.5, 1) + strand(
        [(-1.6, -15), (-4, -12.6), (-2, -10.6)], 1.5, 1
    )
    return [
        detail(lens(0, 0.2, 12, 0.9), IVORY),
        solid(box(-2, -3, 1.1, 3) + box(0.9, -3, 1.1, 3), DARK),
        Coat(gown, skirt),
        detail(box(-6, -4.6, 12, 0.7) + box(-6, -6.2, 12, 0.7), IVORY, gown),
        Coat(arms + box(-2.1, -16, 4.2, 5.6, 1.2), "#1f6f8f"),
        Coat(circle(0, -18, 2.1) + figure("-2 -18 L -2.6 -13.6 L 1.8 -16"), IVORY),
        Coat(circle(0.5, -17.7, 1.2, 1.4), "#c98a5e"),
        solid(
            joined(lens(0, 0, 5, 0.9).transformed(at(x, -24, turn=90 + 9 * x)) for x in range(-3, 4)),
            LEAF.shade,
        ),
        Coat(figure("-4.6 -22.6 L 4.6 -22.6 L 3 -19.8 L -3 -19.8"), "#c8963e"),
    ]


@cache
def lotus() -> Motif:
    petal = figure("0 0 C -6.4 -4 -5 -12 0 -17 C 5 -12 6.4 -4 0 0")
    rows = (((-78, 78, -24, 24), "#e0789a"), ((-52, 52), "#f2a5bb"), ((0,), "#fdd9e0"))
    return [
        solid(strand([(0, -1), (1, 12), (-1, 26)], 1.2), DEEP_LEAF.deep),
        *(Coat(petal.transformed(at(0, 0, turn=turn)), colour) for turns, colour in rows for turn in turns),
    ]


@cache
def lotus_leaf(leaf: Stone) -> Motif:
    veins = joined(limb((0, 0), polar(13, turn), 0.8, 0.15) for turn in range(10, 370, 36))
    return [
        tint(circle(0.6, 1.4, 15, 5.6), leaf.deep),
        Coat(circle(0, 0, 15, 5.6), leaf.face),
        detail(stretched(veins, 0, 0, 1, 0.37), leaf.light),
    ]


@cache
def kingfisher() -> Motif:
    """Perched on its origin."""
    body = figure("-8 4 L -5 -4 Q -5 -11 -2 -13 C -3 -20 6 -21 6.4 -15 Q 8 -4 0 -1 L -3 -1 L -6 5")
    return [
        solid(figure("5.6 -17 L 16 -14.6 L 6 -14") + limb((0.6, -2), (0.6, 1), 0.8), DARK),
        Coat(body, "#1690b0"),
        Coat(figure("6.4 -12 Q 7.4 -4 0 -1 L -2 -1.4 Q 3 -6 1.6 -12"), "#f08a30"),
        Coat(lens(3.4, -13.2, 6, 1.8), IVORY),
        shade(figure("-6 0 Q -5 -10 0 -11.6 Q 2 -4 -6 0"), "#126488"),
        detail(circle(3.6, -16.4, 0.7), DARK),
    ]


@cache
def brick_bridge() -> Motif:
    """Humped over one tall arch."""
    side = figure("-66 0 L -66 -12 L -6 -38 L 6 -38 L 66 -12 L 66 0")
    spans = ((0, 36, 30), (-36, 14, 14), (36, 14, 14))
    rings = (
        pierced(arch(x, 0, width + 5, height + 3), arch(x, -0.01, width, height))
        for x, width, height in spans
    )
    coping = limb((-66, -12), (-6, -38), 2) + box(-6.4, -39, 12.8, 2) + limb((6, -38), (66, -12), 2)
    wall = pierced(side, *(arch(x, -0.01, width, height) for x, width, height in spans))
    return [
        shade(pierced(arch(0, 0, 36, 30), arch(3, -0.01, 29, 27)), BRICK.shade),
        Coat(wall, BRICK.face),
        detail(brickwork(0, -2, 120, 34), BRICK.shade, wall),
        Coat(joined(rings), BRICK.light),
        solid(arch(-24, -17, 3, 6) + arch(24, -17, 3, 6), BRICK.deep),
        Coat(coping, LEAF.light),
    ]


@cache
def umbrella() -> Motif:
    canopy = figure(
        "-6 -19 C -5 -25 11 -25 12 -19 Q 9.6 -20.4 7.4 -19 Q 5 -20.4 3 -19 Q 0.6 -20.4 -1.6 -19 "
        "Q -4 -20.4 -6 -19"
    )
    return [solid(limb((3.4, -15), (3, -24.6), 0.45), DARK), Coat(canopy, TERRACOTTA)]


def trunk(x: float, top: float, foot: float, width: float, colour: str) -> Coat:
    """A beech too tall for the picture, with one bough."""
    lean = width * (x % 3 - 1) / 3
    stem = strand(
        [(x, foot + 2), (x, foot - width), (x + lean / 2, foot - 30), (x + lean, min(top, foot - 40))],
        1.9 * width,
        width,
        0.85 * width,
        0.7 * width,
    )
    side, fork = (1 if x < 0 else -1), foot - 44 - x % 11
    bough = strand(
        [(x + lean / 2, fork), (x + side * 1.6 * width, fork - 12), (x + side * 2.2 * width, fork - 50)],
        0.5 * width,
        0.25 * width,
    )
    return Coat(stem + bough, colour)


@cache
def toadstool() -> Motif:
    spots = joined(circle(x, y, 0.6) for x, y in ((-2.2, -5.8), (0.4, -7.2), (2.4, -5.6)))
    return [
        Coat(box(-1, -5, 2, 5, 0.6), IVORY),
        Coat(figure("-4.6 -4.4 C -4 -10 4 -10 4.6 -4.4"), "#d9482f"),
        tint(spots, IVORY),
    ]


def cascade(width: float, drop: float) -> Motif:
    """Water that falls from its origin into foam."""
    sheet = stretched(
        figure("-0.5 0.03 Q 0 -0.05 0.5 0.03 Q 0.62 0.3 0.66 1 L -0.66 1 Q -0.62 0.3 -0.5 0.03"),
        0,
        0,
        width,
        drop,
    )
    threads = joined(
        lens(0, 0, drop * (0.7 - n % 2 / 4), 0.8).transformed(
            at(x, drop * (0.4 + n % 3 / 8), turn=90 - x / 2)
        )
        for n, x in enumerate(range(2 - int(width / 2), int(width / 2), 3))
    )
    foam = discs(
        *((x, drop - x % 3 / 2, 2 + x % 4 / 2) for x in range(-int(0.75 * width), int(0.8 * width) + 1, 3))
    )
    return [Coat(sheet, "#e3f7f0"), detail(threads, "#7fcfc4", sheet), Coat(foam, "#ffffff")]


@cache
def mossy_cliff() -> Motif:
    """Hung with ivy, under trees."""
    rock = figure("-22 1 L -22 -66 L 17 -66 L 19 -54 L 14 -46 L 16 -34 L 11 -26 L 13 -12 L 10 1")
    lee = figure(
        "10 -66 L 22 -66 L 22 1 L 2 1 L 6 -13 L 3 -27 L 9 -36 L 6 -47",
        "-10 -50 L -6 -36 L -9 -22 L -5 1 L -13 1 L -14 -30",
    )
    vines = ((-12, 22), (-3, 34), (5, 16), (13, 24))
    leaf = lens(1.8, 0, 4, 2)
    ivy = joined(
        leaf.transformed(at(x, y - 60, turn=90 + 50 * (-1) ** (y // 3)))
        for x, length in vines
        for y in range(0, length, 3)
    )
    return [
        Coat(rock, "#66806c"),
        shade(lee, "#486252", rock),
        detail(ivy, LEAF.light),
        *grove([(-12, -78, 10), (4, -76, 9)], DEEP_LEAF),
        *grove([(-16, -66, 9), (-1, -66, 8.4), (13, -67, 7.4)], LEAF),
    ]
