"""What belongs to the red highlands of Azerbaijan."""

from functools import cache

from generator.components.colours import GOLD, IVORY, TURQUOISE
from generator.components.ornaments.outlines import box, discs, figure, lens, limb, strand, stretched
from generator.geometry.plane import Point, at
from generator.scene.paths import circle, joined, star

from ..painter import Coat, Kind, Motif, detail, glow, moved, shade, solid, tint
from .camp import FIRELIGHT
from .land import Stone
from .masonry import arch, arches
from .travellers import bust

SANDSTONE = Stone("#ffe6c0", "#eab889", "#a8604c", "#451c20")
CRATER = Stone("#dd8560", "#bb543c", "#87302e", "#4d1a20")
POPLAR = Stone("#f7c85a", "#e39a32", "#ad5f26", "#6b3018")
PETAL = Stone("#ffd98a", "#ff9d4a", "#a81f22", "#5a1218")
DARK = "#33121a"


@cache
def sheep() -> Motif:
    fleece = discs((-4, -6, 3), (-1, -7.4, 3), (2.6, -7, 3), (3, -5, 2.6), (-1, -4.6, 2.6), (-6.4, -5, 1.8))
    legs = joined(box(x, -4, 0.8, 4) for x in (-4.4, -2.8, 1.8, 3.4))
    head = figure("4.6 -9.4 Q 7.6 -10.4 9.4 -6.4 Q 8 -5 5.4 -7 L 3.4 -7")
    return [solid(legs, DARK), Coat(fleece, "#fff3e0"), solid(head, DARK)]


@cache
def kilim() -> Motif:
    """Spread on the ground."""
    rug = figure("-20 -6 L 20 -6 L 26 6 L -26 6")
    fringe = joined(box(x, 6, 0.6, 1.8) for x in range(-25, 26, 2))
    motifs = [(x, 0.0) for x in (-14, 0, 14)]
    lozenge = figure("-6.4 0 L 0 -3.6 L 6.4 0 L 0 3.6")
    return [
        Coat(rug, IVORY),
        detail(fringe, IVORY),
        Coat(stretched(rug, 0, 0, 0.93, 0.8), "#1c3550"),
        Coat(joined(stretched(lozenge, x, y, 1) for x, y in motifs), GOLD),
        solid(joined(stretched(lozenge, x, y, 0.5) for x, y in motifs), PETAL.shade),
    ]


@cache
def galloper() -> Motif:
    """A horse at full stretch, and its rider."""
    trunk = strand([(-9, -13), (-4, -12.6), (3, -12.4), (7, -13)], 6.6, 6, 7, 5.6) + circle(-9, -13, 3.3)
    head = (
        strand([(5, -13), (9.6, -18), (12, -20)], 6.4, 3.2)
        + limb((11, -20.4), (16.4, -16.4), 3.2, 1.7)
        + limb((11, -21), (10.4, -23.4), 1.2, 0.2)
    )
    legs = (
        [(6, -11), (12, -9), (17.6, -6)],
        [(5, -11), (10.6, -6.6), (7.6, -3)],
        [(-9, -12), (-13, -7.4), (-19.6, -4.6)],
        [(-8, -12), (-8.6, -6), (-13, -1)],
    )
    hair = strand([(-11, -15), (-16, -16.6), (-23, -14)], 1, 3, 0.2) + figure(
        "11 -21.6 L 5 -21.4 L 7 -20 L 2.6 -18.6 L 5 -17.6 L 2 -15.6 L 8 -16"
    )
    return [
        solid(trunk + head + hair + joined(strand(leg, 3.6, 1.4, 1) for leg in legs), DARK),
        Coat(box(-4.4, -16, 7.4, 5, 1), GOLD),
        Coat(figure("1 -22 Q -5 -25 -12 -22.6 Q -8 -21.6 -9 -19 Q -4 -19.6 -1 -17"), TURQUOISE),
        Coat(strand([(-1, -16.6), (2.4, -13.6), (0.6, -9.6)], 2.8, 1.2), IVORY),
        *moved(bust(DARK, IVORY), -0.8, -16, turn=20),
    ]


@cache
def cone_house(stone: Stone) -> Motif:
    """A home carved in a cone of tuff, with its lamps lit."""
    cone = figure("-19 2 C -15 -14 -10 -34 -4 -48 Q -1 -53 2 -48 C 9 -36 14 -16 19 2")
    lee = figure("0 -52 L 20 -52 L 20 2 L 8 2 Q 9 -10 5 -18 Q 6 -32 0 -52")
    windows = box(-4, -35, 3.2, 4) + box(-8, -24, 3.4, 4.4) + box(-1.4, -24, 3.4, 4.4) + arch(-5, -1, 5.6, 10)
    balcony = (
        box(-11, -18.6, 16, 1)
        + box(-11, -21, 16, 0.4)
        + joined(box(x, -21, 0.4, 3) for x in range(-11, 6, 2))
    )
    return [
        Coat(cone, stone.face),
        tint(figure("-19 2 C -15 -14 -10 -34 -4 -48 Q -10 -20 -14 2"), stone.light),
        shade(lee, stone.shade, cone),
        solid(stretched(windows, -0.5, -0.5, 1) + stretched(windows, 0.5, 0.4, 1), stone.deep),
        glow(windows, FIRELIGHT, Kind.BODY),
        detail(balcony, stone.deep),
    ]


@cache
def flamingo(feeding: bool = False) -> Motif:
    body = figure("-13 -22 C -8 -31 2 -33 6 -27 C 7 -21 -2 -19 -7 -22")
    raised: list[Point] = [(4, -26), (9.6, -30), (7, -37), (4.6, -43), (7.6, -47), (10.6, -45)]
    lowered: list[Point] = [(4, -27), (10, -29), (14, -23), (14, -14), (15, -8), (15, -6)]
    neck = lowered if feeding else raised
    bill = figure("-1.3 0 L 1.5 -0.6 Q 3.4 3 0.6 6 Q 0.6 2.6 -1.3 0").transformed(
        at(*neck[-1], turn=14 if feeding else -12)
    )
    legs = limb((-1, -21), (-1, 0), 0.7) + limb((-2, -21), (-9, -13), 0.7) + limb((-9, -13), (1, -11), 0.6)
    return [
        solid(legs + bill, PETAL.deep),
        Coat(body + strand(neck, 3.4, 2, 1.8, 2.4) + circle(*neck[-1], 1.7), "#ffe9e0"),
        shade(figure("-13 -22 Q -5 -30 2 -27 Q -2 -21 -13 -22"), "#f7907c"),
        detail(circle(*neck[-1], 0.4), DARK),
    ]


@cache
def pomegranate(split: bool = False) -> Motif:
    """It hangs from its origin."""
    fruit = circle(0, 9, 9.4, 8.8) + figure(
        "-2 17 L 2 17 L 3.6 21.6 L 1.2 20.2 L 0 22.4 L -1.2 20.2 L -3.6 21.6"
    )
    coats = [
        Coat(fruit, "#c41f26"),
        shade(figure("5 0 L 12 0 L 12 24 L -4 24 L -5 16 C 4 17 9 8 5 0"), "#861420", fruit),
    ]
    if not split:
        return [*coats, tint(strand([(-6.4, 9), (-5.4, 5), (-2, 2.8)], 0.2, 1.8, 0.2), "#ff9a80")]
    crack = figure("1.6 2.4 C 1 5 5 7 4.4 11 C 4 14.6 0 15.4 -2.6 15.6 C -7 12 -7 5 1.6 2.4")
    seeds = joined(
        circle(x + row % 2, 4.6 + 1.9 * row + x % 3 / 6, 0.8, 1) for row in range(6) for x in range(-6, 5, 2)
    )
    heart = stretched(crack, -0.2, 1.7, 0.82)
    return [*coats, Coat(crack, "#ffe6c0"), detail(seeds, "#b8141f", heart)]


@cache
def leafy_bough() -> Motif:
    spine = [(-8, 4), (14, 2), (34, 7), (56, 3), (80, 6)]
    leaf = lens(6, 0, 12, 4)
    leaves = [
        leaf.transformed(at(x, 3 + x % 4, 1 - x / 400, turn + x % 5 * 7))
        for x in range(4, 78, 9)
        for turn in (-62, 28)
    ]
    return [
        Coat(joined(leaves[::3]), POPLAR.face),
        solid(strand(spine, 3.4, 0.9), DARK),
        Coat(joined(leaves[1::3] + leaves[2::3]), "#5a5a26"),
    ]


@cache
def red_dome() -> Motif:
    """The tomb tower of Maragheh, in red brick and turquoise tile."""
    body = box(-15, -34, 30, 34)
    return [
        Coat(figure("-13 -39 L 0 -54 L 13 -39"), CRATER.light),
        shade(figure("0 -54 L 13 -39 L 4 -39"), CRATER.shade),
        Coat(box(-12, -39, 24, 5), CRATER.face),
        Coat(body, CRATER.face),
        Coat(box(-17, -35, 4, 35, 1) + box(13, -35, 4, 35, 1), CRATER.shade),
        Coat(arch(0, 0, 19, 27), SANDSTONE.face),
        detail(
            joined(
                star(x, y, 1.7, 0.9, 4)
                for x, y in ((0, -22), (-4, -18), (4, -18), *((x, -31) for x in range(-10, 11, 4)))
            ),
            TURQUOISE,
        ),
        solid(arch(0, 0, 8, 14) + arches(0, -35, 20, 5, 1.4, 3), CRATER.deep),
        Coat(box(-19, 0, 38, 3), SANDSTONE.light),
    ]


@cache
def hollow_mountain() -> Motif:
    """A cone of travertine, seen from above its pit."""
    cone = figure(
        "-76 0 Q -44 -14 -34 -42 L -25 -50 L -8 -53 L 6 -51 L 14 -53 L 28 -48 L 34 -41 Q 44 -14 76 0"
    )
    rim = figure(
        "-34 -42 L -25 -50 L -8 -53 L 6 -51 L 14 -53 L 28 -48 L 34 -41 L 29 -33 L 20 -31 L 12 -26 "
        "L 0 -28 L -12 -26 L -21 -31 L -30 -33"
    )
    pit = figure(
        "-28 -41 L -21 -47 L -8 -49 L 6 -47.6 L 14 -49 L 25 -45 L 28 -40 L 18 -34 L 10 -30.6 "
        "L -10 -30.4 L -20 -34"
    )
    columns = joined(limb((x, -52), (0.75 * x, -30), 3.4 - x % 3, 0.4) for x in range(-26, 27, 5))
    lee = figure(
        "34 -41 Q 44 -14 76 0 L 36 0 L 31 -14 L 26 -18 L 20 -31 L 29 -33",
        "12 -26 L 17 -14 L 16 -8 L 22 0 L 6 0 L 7 -12 L 0 -28",
        "-12 -26 L -12 -16 L -17 -9 L -16 0 L -30 0 L -22 -16 L -21 -31",
        "-30 -33 L -33 -20 L -46 -4 L -38 -20",
    )
    return [
        Coat(cone, CRATER.shade),
        shade(lee, CRATER.deep),
        Coat(rim, "#f0a068"),
        Coat(pit, CRATER.face),
        detail(columns, CRATER.deep, pit),
        shade(circle(2, -29, 22, 9), DARK, pit),
    ]
