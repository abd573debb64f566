"""Rudkhan: a brick castle at the top of a thousand steps, in the misty forest of Gilan.

The way leads from the Caspian shore up into the forests of Gilan.
"""

from functools import cache
from itertools import pairwise

from generator.components.colours import GOLD, IVORY, TERRACOTTA
from generator.components.ornaments.outlines import box, discs, figure, lens, limb, pierced, strand, stretched
from generator.geometry.plane import at
from generator.scene.paths import circle, joined, polar, polygon

from ..motifs import sky
from ..motifs.land import Stone, hills, level, mountains, rocks, terrain
from ..motifs.masonry import arch, arches, block, brickwork, portal, stairs, tower, wall
from ..motifs.plants import BARK, beech, blades, cypress, fern, forest, grove
from ..motifs.travellers import horse, stag, walker
from ..motifs.water import calm, mirrored, ripples
from ..painter import Coat, Kind, Light, Motif, Painter, Scene, detail, glow, shade, solid, tint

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
        solid(joined(lens(x, -24, 5, 0.9, turn=90 + 9 * x) for x in range(-3, 4)), LEAF.shade),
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
        lens(x, drop * (0.4 + n % 3 / 8), drop * (0.7 - n % 2 / 4), 0.8, turn=90 - x / 2)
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


@cache
def _castle() -> Motif:
    hill = figure("-62 6 C -50 -14 -36 -40 -14 -46 C 6 -48 34 -36 62 6 L 58 14 L -58 14")
    return [
        *grove(
            [
                (-34, -38, 8),
                (-44, -24, 8),
                (-53, -10, 8),
                (6, -48, 7),
                (36, -32, 8),
                (46, -19, 8),
                (55, -6, 8),
            ],
            DEEP_LEAF,
        ),
        Coat(hill, DEEP_LEAF.shade),
        *wall((-12, -44), (22, -35), 9, BRICK),
        *block(-13, -42, 22, 20, BRICK, crenellated=True),
        solid(arches(-15.5, -52, 14, 3, 2, 5.4), BRICK.deep),
        *tower(-25, -41, 9, 27, BRICK),
        *tower(-2, -41, 8, 19, BRICK),
        *tower(22, -33, 9, 21, BRICK),
        *grove([(-30, -35, 7), (-17, -37, 7), (-4, -35, 7.5), (9, -32, 7), (22, -28, 7), (32, -24, 6)], LEAF),
        *grove([(-24, -25, 7), (-10, -26, 7), (4, -24, 7), (17, -20, 7)], DEEP_LEAF),
        *wall((-41, -16), (-12, -4), 12, BRICK),
        *wall((12, -4), (42, -12), 12, BRICK),
        *tower(-40, -14, 10, 22, BRICK),
        *tower(41, -10, 10, 21, BRICK),
        *portal(0, -3, 16, 20, BRICK),
        *(coat for x in (-13, 13) for coat in tower(x, -2, 13, 27, BRICK, 0.85)),
        *grove(
            [(-19, -12, 2), (-17, -8, 2.6), (-19, -4, 3.2), (19, -8, 2.2), (17, -4, 3), (44, -15, 2.4)], LEAF
        ),
        *stairs(0, 15, 20, 18, STEPS, 0.36),
        *grove(
            [
                (-52, -3, 8),
                (-40, -7, 7),
                (-28, -2, 7),
                (-18, 3, 6),
                (19, 3, 6),
                (30, 0, 7),
                (42, -3, 7),
                (54, 1, 8),
            ],
            LEAF,
        ),
        *grove(
            [
                (-58, 9, 8),
                (-44, 7, 9),
                (-30, 10, 8),
                (-17, 13, 7),
                (17, 13, 7),
                (30, 11, 8),
                (44, 9, 9),
                (58, 10, 7),
            ],
            DEEP_LEAF,
        ),
    ]


def _lagoon(painter: Painter) -> None:
    """Among the lotuses of Anzali, at the water's level."""
    sky.sky(painter, 48)
    painter.draw(forest(painter, 3.4, 3, LEAF), 0, 45, haze=0.5)
    painter.draw([*calm(painter, 48, "#c4e8bc", "#2a8458"), *ripples(painter, 50, "#e6f7e0", 12)])
    for y, scale in ((53, 0.3), (61, 0.5), (73, 0.75), (90, 1.05), (110, 1.4)):
        for x in painter.across(38 * scale + 4, 0.2):
            painter.draw(
                lotus_leaf(LEAF), x, y + scale * painter.random.uniform(-4, 4), scale, haze=0.3 * (y < 65)
            )
    for x, y, scale in (
        (4, 56, 0.35),
        (-36, 62, 0.5),
        *((x, 88, 1) for x in painter.flanks(44)),
        (-16, 94, 1.65),
    ):
        painter.draw(lotus(), x, y, scale)
    bud = figure("0 0 C -6 -3 -4 -10 0 -14 C 4 -10 6 -3 0 0")
    painter.draw(
        [
            solid(
                strand([(36, 120), (33, 90), (27, 64), (18, 52)], 1.6, 0.8)
                + strand([(30, 120), (24, 106), (24, 96)], 1.2),
                DEEP_LEAF.deep,
            )
        ]
    )
    painter.draw([Coat(bud, "#f2a5bb")], 24, 97)
    painter.draw(kingfisher(), 22, 56, 1.45, flip=True)


def _paddies(painter: Painter) -> None:
    """Planting rice."""
    sky.sky(painter, 56)
    sky.clouds(painter, (-22, 28, 0.8), heaped=True)
    painter.draw(hills(painter, 16, 34, RIDGE.face, RIDGE.light), 0, 54, haze=0.3)
    painter.draw(forest(painter, 5, 4, LEAF), 0, 60, haze=0.12)
    painter.draw([level(painter, 66, LEAF.light)])
    for x, scale in ((17, 1), *((x, 0.6) for x in painter.flanks(70, 90))):
        painter.draw(farmhouse(), x, 70, scale)
    shoot = stretched(blades(range(-28, 29, 28), 30), 0, 0, 0.26, 0.17)
    banks = ("-55 72 Q -10 70 55 75", "-55 84 C -20 76 10 88 55 83", "-55 96 C -10 92 10 104 55 98")
    for bank, water, rows in zip(
        banks, ("#d9f0d2", "#bfe6c8", "#9fd8bc"), ((78,), (89, 93), (106, 113)), strict=True
    ):
        painter.draw(terrain(painter, bank, water, LEAF.face, 2.2))
        shoots = (stretched(shoot, x, y, (y - 50) / 50) for y in rows for x in painter.across((y - 45) / 7))
        painter.draw([solid(joined(shoots), LEAF.shade)])
    painter.draw(planter(GOLD), 20, 102, 1.05, flip=True)
    painter.draw(planter(TERRACOTTA), -25, 111, 1.75)


def _bridge(painter: Painter) -> None:
    """Over the river in the rain."""
    sky.sky(painter, 62)
    sky.clouds(painter, (-24, 24, 1.2), (26, 28, 1), heaped=True)
    painter.draw(hills(painter, 14, 30, RIDGE.face, RIDGE.light), 0, 56, haze=0.35)
    painter.draw(forest(painter, 6, 6, DEEP_LEAF), 0, 64, haze=0.25)
    painter.draw(calm(painter, 80, "#aedcb0", "#35945f"))
    painter.draw(walker(DARK, GOLD), -2, 50, 1.1)
    painter.draw(umbrella(), -2, 50, 1.1)
    painter.draw([*mirrored(brick_bridge(), "#4f9f80", 0.66, 0.7), *brick_bridge()], 0, 87)
    drops = (pierced(circle(x, y, 4.4, 1.2), circle(x, y, 3.6, 0.8)) for x, y in painter.scatter(8, 92, 114))
    painter.draw([detail(joined(drops), "#e6f7e8")])
    for x in (-56, 56, *painter.flanks(17)):
        painter.draw(grove([(0, -10, 11), (-5, 0, 10), (6, 2, 9)], LEAF), x, 88)
    painter.draw(fern(LEAF), -44, 117, 1.1)
    sky.streaks(painter, 46, 102, 12, "#eef8ee", 104)


def _beechwood(painter: Painter) -> None:
    """A stag in the mist."""
    sky.sky(painter, 96)
    top = painter.view.y - 4
    for foot, width, gap, colour in ((86, 2.4, 12, "#b5d9a8"), (92, 4, 23, "#7fb88a")):
        painter.draw(
            [
                trunk(x, top, foot, width, colour)
                for x in painter.across(gap, 0.25)
                if width < 3 or abs(x) > 16
            ],
            haze=0.2,
        )
        painter.draw(hills(painter, 3, 24, colour, colour), 0, foot, haze=0.2)
    painter.draw(
        [glow(polygon([(x - 50, 0), (x - 46, 0), (x + 14, 100), (x, 100)]), "#f4f8cc") for x in (6, 28)]
    )
    painter.draw(terrain(painter, "-55 104 Q 0 94 55 102", LEAF.face, LEAF.light))
    painter.draw(stag("#8a4a26"), 0, 101, 2.05)
    painter.draw([trunk(x, top, 110, 8.5, DEEP_LEAF.shade) for x in (-42, 43, *painter.flanks(36, 78))])
    painter.draw(
        grove([(x, top + 12 + min(abs(x), 45) / 3.4, 11) for x in painter.across(14, 0.2)], DEEP_LEAF)
    )
    for x in (-32, 36, *painter.flanks(36, 88)):
        painter.draw(fern(LEAF), x, 118, flip=x > 0)
    painter.draw(toadstool(), 12, 113, 1.1)
    painter.draw(toadstool(), 4, 114, 0.7)


def _waterfall(painter: Painter) -> None:
    """A rainbow in the spray."""
    sky.sky(painter, 44)
    painter.draw(forest(painter, 4, 3, LEAF), 0, 32, haze=0.45)
    painter.draw(terrain(painter, "-55 36 L 55 36", MOSSY.deep))
    painter.draw(cascade(15, 34), -3, 35)
    painter.draw([Coat(box(-40, 66, 80, 32, 5), "#3d5a4c"), Coat(box(-40, 65, 80, 3, 1.5), LEAF.face)])
    painter.draw(calm(painter, 94, "#8fdcc8", "#2a9484"))
    painter.draw(ripples(painter, 99, "#d9f5ea", 14))
    painter.draw(cascade(5, 31), 14, 65)
    painter.draw(cascade(22, 31), -4, 65)
    for n, colour in enumerate(("#f29a86", "#f7dc82", "#8fd0e6")):
        bow = strand([polar(36 - 1.7 * n, turn, (0, 110)) for turn in range(-56, 57, 28)], 0.1, 1.8, 1.8, 0.1)
        painter.draw([tint(bow, colour)])
    for x in (-36, 33, *painter.flanks(34, 68)):
        painter.draw(mossy_cliff(), x, 97 + x % 4, flip=x > 0)
    painter.draw(rocks(MOSSY), 30, 118, 1.15)
    painter.draw(walker(DARK, TERRACOTTA), 28, 102.4, 1.05, flip=True)
    painter.draw(fern(LEAF), -40, 117, 1.3)


def _thousand_steps(painter: Painter) -> None:
    """The last climb, by lantern and firefly."""
    sky.sky(painter, 52)
    painter.draw(
        [*wall((-14, 0), (14, 0), 10, BRICK), *tower(-12, 0, 9, 21, BRICK), *tower(12, 0, 9, 18, BRICK)],
        10,
        36,
        0.85,
        haze=0.1,
    )
    painter.draw(terrain(painter, "-55 56 Q -14 36 10 34 Q 34 36 55 48", DEEP_LEAF.deep))
    for y, radius in ((46, 6), (60, 8), (78, 10), (100, 12)):
        trees = [(x, y + min(abs(x - 10), 60) / 7, radius) for x in painter.across(1.5 * radius, 0.2)]
        painter.draw(grove(trees, DEEP_LEAF), haze=0.22 * (y < 50))
    turns = ((10, 35, 4), (20, 46, 7), (-12, 62, 12), (16, 84, 20), (-14, 120, 40))
    for (x0, y0, narrow), (x1, y1, wide) in pairwise(turns):
        flight = polygon(
            [(x0 - narrow / 2, y0), (x0 + narrow / 2, y0), (x1 + wide / 2, y1), (x1 - wide / 2, y1)]
        )
        risers = joined(box(-50, y0 + (y1 - y0) * (n + 0.6) / 8, 100, (y1 - y0) / 32) for n in range(8))
        painter.draw([Coat(flight, STEPS.light), detail(risers, STEPS.shade, flight)])
    for x, scale in ((-42, 0.95), (41, 1.2), *((x, 1) for x in painter.flanks(31))):
        painter.draw(cypress(LEAF), x, 119, scale)
    painter.draw(
        [
            glow(circle(6, -11, 2.8), "#f7e9a0"),
            *walker(DARK, TERRACOTTA),
            glow(box(5.1, -12.4, 1.8, 2.8, 0.6), "#f29a2a", Kind.BODY),
        ],
        -6,
        106,
        1.45,
    )
    sky.specks(painter, 30, 50, 112, 0.8, "#f7f08a")


def _tea_gardens(painter: Painter) -> None:
    sky.sky(painter, 62)
    sky.clouds(painter, (-26, 26, 0.7), (30, 32, 0.6))
    painter.draw(mountains(painter, 24, 40, RIDGE), 0, 62, haze=0.55)
    sky.mist(painter, 58, RIDGE.shade)
    painter.draw(forest(painter, 4.4, 5, LEAF), 0, 74, haze=0.25)
    painter.draw(_castle(), 3, 73, 0.76)
    sky.mist(painter, 81, LEAF.shade)
    for row in range(5):
        y = 86 + row * (4.4 + 0.5 * row)
        hedge = f"-55 {y + 2} C -25 {y - 6} 10 {y + 9} 55 {y}"
        painter.draw(terrain(painter, hedge, LEAF.shade, LEAF.light, 2.6 + 0.7 * row))
    painter.draw(walker(DARK, TERRACOTTA), -28, 109, 1.1)


def _through_the_trees(painter: Painter) -> None:
    sky.sky(painter, 70)
    painter.draw(mountains(painter, 28, 40, RIDGE), 0, 66, haze=0.55)
    sky.mist(painter, 62, RIDGE.shade)
    painter.draw(forest(painter, 6, 7, LEAF), 0, 86, haze=0.15)
    painter.draw(_castle(), 10, 90, 0.98)
    painter.draw(terrain(painter, "-55 102 Q 0 108 55 106", "#5d9c3f", "#a5cf5e"))
    for x in (-45, *painter.flanks(56, 92)):
        painter.draw(beech(LEAF), x, 112, flip=x > 0)
    painter.draw(horse("#efe6d0", TERRACOTTA), -16, 112, 0.9)
    painter.draw(fern(LEAF), 42, 117, 0.9, flip=True)


def _at_the_gate(painter: Painter) -> None:
    sky.sky(painter, 80, sky.Halo(14, 40, 13, "#fffbd0", rays=True))
    painter.draw(forest(painter, 7, 8, DEEP_LEAF), 0, 88, haze=0.2)
    painter.draw(_castle(), 2, 103, 1.3)
    painter.draw(walker(DARK, TERRACOTTA), 0, 113, 0.75)
    sky.birds(painter, (24, 28, 1), RIDGE.deep)


SCENES = (
    Scene(Light("#7fc08a", "#c9e6ac", "#fdf3cc"), _lagoon),
    Scene(Light("#58b39c", "#aee0bf", "#f0fadc"), _paddies),
    Scene(Light("#3f8460", "#7cb486", "#cfe8bc"), _bridge),
    Scene(Light("#9fcf9a", "#d3eab4", "#eef6cc"), _beechwood),
    Scene(Light("#8fd0b8", "#c9ecd0", "#f4fae4"), _waterfall),
    Scene(Light("#1f5a52", "#5f9f78", "#e9e49a"), _thousand_steps),
    Scene(Light("#58b39c", "#aee0bf", "#f0fadc"), _tea_gardens),
    Scene(Light("#7fb8a0", "#c4e2c4", "#f7f6dc", "#f8fff6"), _through_the_trees),
    Scene(Light("#2f7563", "#8dba78", "#ffe59a", "#fff6de"), _at_the_gate),
)
