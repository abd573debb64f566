"""Alamut, the Eagle's Nest: a fortress on a crag among the snows of the Alborz.

The way leads up from the orchards, and over the snows of the Alborz.
"""

from functools import cache

from generator.components.colours import GOLD, TERRACOTTA
from generator.components.ornaments.outlines import (
    box,
    discs,
    figure,
    lens,
    limb,
    pierced,
    ribbon,
    strand,
    stretched,
)
from generator.geometry.plane import Point, at
from generator.scene.paths import Path, circle, joined, polar, polygon, rectangle

from ..motifs import sky
from ..motifs.land import SNOW, SNOW_SHADE, Stone, dunes, level, mountains, peak, rocks, terrain
from ..motifs.masonry import arch, arches, block, portal, tower, wall
from ..motifs.plants import fir
from ..motifs.travellers import FIRELIGHT, campfire, horse, sitter, walker
from ..painter import Coat, Kind, Light, Motif, Painter, Scene, detail, glow, moved, shade, solid, tint

RANGE = Stone("#d3dbe4", "#a3b0c2", "#73839e", "#46526b")
CRAG = Stone("#b9b5b4", "#8d8b94", "#585d73", "#343a4f")
ASHLAR = Stone("#fbf1dd", "#e0cfb2", "#97898a", "#38364a")
DRIFT = Stone("#d3dfec", "#fbfdff", "#c3d2e4", "#7d90ad")
FIR = Stone("#62858a", "#3c5c66", "#2b434f", "#1c2d38")
DARK = "#2c3042"


@cache
def cottage() -> Motif:
    """Flat-roofed, so that it is the terrace of the house above."""
    return [
        Coat(box(-10, -11, 20, 15), ASHLAR.face),
        shade(box(5.4, -11, 4.6, 15), ASHLAR.shade),
        solid(box(-7.6, -7.6, 3.4, 7.6) + box(-11, -11, 22, 1.2), ASHLAR.deep),
        Coat(box(-1.6, -7.6, 4.6, 3.8), "#4f7fa8"),
        Coat(box(-11.6, -13.6, 23.2, 2.8, 1.4), SNOW),
    ]


@cache
def cherry_bough() -> Motif:
    """In blossom. It reaches in from its origin."""
    twigs = (
        [(-8, 8), (14, 2), (32, 5), (50, -1), (68, 1)],
        [(12, 2), (20, 12), (32, 18)],
        [(30, 5), (36, -5), (46, -11)],
        [(46, 0), (54, 8), (62, 11)],
    )
    wood = strand(twigs[0], 4, 0.8) + joined(strand(twig, 1.7, 0.6) for twig in twigs[1:])
    blooms = (
        *((5, 9, 1), (14, -2, 1.1), (21, 13, 1.15), (32, 18, 0.9), (26, 3, 0.85), (36, -5, 1.1)),
        *((46, -11, 0.8), (42, 5, 1.1), (54, -3, 0.9), (58, 10, 1), (68, 1, 0.8), (12, 15, 0.7)),
    )
    flower = discs(*((*polar(2.4, turn), 1.9) for turn in range(10, 370, 72)), (0, 0, 2))
    return [
        solid(wood, "#4a3644"),
        tint(joined(stretched(flower, x + 0.4, y + 0.5, s) for x, y, s in blooms), "#dfa9bc"),
        Coat(joined(stretched(flower, *bloom) for bloom in blooms), "#fffafc"),
        detail(discs(*((x, y, s) for x, y, s in blooms)), "#d9607f"),
    ]


def icicles(places: list[Point], length: float) -> Path:
    """Hanging from `places`, long and short by turns."""
    drops = ((x, y, length * (1, 0.45, 0.75, 0.3, 0.6)[n % 5]) for n, (x, y) in enumerate(places))
    return joined(
        polygon([(x - 0.7 - d / 11, y - 3), (x + 0.7 + d / 11, y - 3), (x, y + d)]) for x, y, d in drops
    )


@cache
def rope_bridge() -> Motif:
    """It sags to its origin."""

    def hanging(drop: float) -> list[Point]:
        return [(x, drop - x * x / 130) for x in range(-32, 33, 4)]

    ties = joined(limb(low, high, 0.4) for low, high in zip(hanging(0), hanging(-7), strict=True))
    posts = box(-33, -18, 1.6, 12) + box(31.4, -18, 1.6, 12)
    return [
        Coat(icicles(hanging(3.4)[2:-2], 4), SNOW),
        solid(strand(hanging(0.6)[::4], 1.7) + strand(hanging(-7)[::4], 0.6) + ties + posts, "#4a3a3a"),
    ]


@cache
def cliff() -> Motif:
    """The left wall of a gorge, whose lip is at the origin."""
    rock = figure(
        "-400 -30 L -22 -14 L -12 -3 L 3 0 L 1 9 L -3 15 L 2 27 L 0 38 L 8 50 L 7 60 L 15 74 "
        "L 15 130 L -400 130"
    )
    lee = figure("3 0 L 20 74 L -4 74 L -8 52 L -13 40 L -9 28 L -13 14 L -8 6")
    snow = figure(
        "-400 -31 L -22 -15 L -11.6 -4 L 3.6 -1 L 3 2.4 L -4 1.6 L -8 4 L -14 1 L -24 -7 L -400 -22",
        "-24 22 L -12 25 L 2.4 26 L 2 29 L -6 28 L -10 31 L -15 27",
        "-18 46 L 8.4 49 L 8 52.4 L 0 51.4 L -4 54 L -9 50",
    )
    return [Coat(rock, CRAG.face), shade(lee, CRAG.shade, rock), Coat(snow, SNOW)]


@cache
def leopard() -> Motif:
    """The Persian leopard, on the prowl."""
    fur, far = "#e3bf7c", "#ad8a58"
    trunk = figure(
        "-22 -20 C -20 -27 -10 -25 -2 -24 C 4 -24 8 -28 14 -26 L 23 -25 L 24 -17 Q 18 -15 15 -12 "
        "C 6 -9 -4 -13 -12 -14 L -20 -13"
    )
    head = circle(25, -22.6, 5.2, 4.7) + box(25, -23.4, 7, 5.2, 2.4) + circle(22, -27.2, 1.8)
    near_legs = strand([(11, -19), (14, -10), (19, -1)], 8, 4.6, 3.4) + strand(
        [(-17, -21), (-17, -12), (-23, -7), (-24, -1)], 10, 6, 3.2, 3
    )
    far_legs = strand([(10, -16), (6, -8), (5, -1)], 6, 4, 3) + strand(
        [(-14, -17), (-10, -11), (-12, -6), (-9, -1)], 7, 4.4, 3, 3
    )
    tail = strand([(-20, -22), (-28, -17), (-34, -11), (-39, -14), (-38, -20)], 3, 2.6) + circle(
        -38, -20, 1.3
    )
    whole = trunk + head + near_legs + tail + box(17, -2.6, 6, 2.6, 1.3) + box(-25.6, -2.6, 5.6, 2.6, 1.3)
    rosette = discs(*((*polar(1, turn), 0.52) for turn in (0, 100, 200)))
    places = [
        (x + 2.4 * (row % 2), y + x % 3 / 2)
        for row, y in enumerate((-23, -19.6, -16.6))
        for x in range(-18, 18, 5)
    ]
    rosettes = joined(rosette.transformed(at(x, y, turn=40 * x)) for x, y in places)
    limbs = [
        (13, -12),
        (15, -8),
        (17, -4.6),
        (-18, -12),
        (-21, -9),
        (-23.4, -5),
        (-26, -19),
        (-30, -15),
        (-34, -11),
        (-38.6, -14),
        (-38, -19),
    ]
    return [
        Coat(far_legs + box(3.4, -2.6, 5.6, 2.6, 1.3) + box(-10.6, -2.6, 5.6, 2.6, 1.3), far),
        Coat(whole, fur),
        tint(
            figure("-12 -15.4 Q 0 -12.6 8 -13.4 L 8 -8 L -12 -8", "16 -15 Q 22 -21 33 -20 L 33 -12 L 17 -11"),
            "#fdf6e4",
            whole,
        ),
        solid(
            rosettes
            + discs(*((x, y, 0.75) for x, y in limbs), (22, -27.4, 0.8), (23, -22, 0.5), (24.6, -25, 0.5)),
            DARK,
        ),
        solid(figure("26.4 -24.4 L 29 -23.6 L 27.4 -22.8", "30.2 -23 L 32.3 -22.4 L 31.8 -20.6"), DARK),
    ]


@cache
def eagle() -> Motif:
    """Seen from above, with its head up."""
    arm = figure("0 -4 C 6 -8 14 -10 23 -9 L 26 -3 L 23 4 Q 12 7 2 5")
    pinions = (
        strand([(20, -7 + 1.7 * n), polar(17 - n, 72 + 10 * n, (20, -7 + 1.7 * n))], 3.4, 1.2)
        for n in range(6)
    )
    trailing = discs(*((x, 5.6 - (x - 10) ** 2 / 90, 1.9) for x in range(4, 25, 3)))
    coverts = figure("0 -4 C 6 -8 14 -10 23 -9 L 21 -5 L 18 -5 L 17 -2 L 13 -3 L 11 0 L 8 -1 L 6 2 L 0 2")
    wing, tail = arm + joined(pinions) + trailing, figure("-2.4 5 L 2.4 5 L 6.4 17 Q 0 20 -6.4 17")
    return [
        Coat(tail, "#b08d62"),
        solid(box(-7, 15, 14, 5), "#3a3340", tail),
        *(solid(stretched(wing, 0, 0, side, 1), "#3a3340") for side in (-1, 1)),
        *(Coat(stretched(coverts, 0, 0, side, 1), "#7a5a40") for side in (-1, 1)),
        solid(circle(0, 1, 3.6, 8.6), "#54402f"),
        Coat(figure("1 -12.4 Q 5.4 -12.4 5.4 -9.4 L 1.6 -9.6"), GOLD),
        Coat(
            figure("-3.2 -4 Q -3.4 -13 0.6 -13 Q 3 -13 2.6 -9 L 3.2 -4 L 1.4 -5 L 0 -3 L -1.4 -5"), "#d9ac66"
        ),
        detail(circle(1, -11.2, 0.45), DARK),
    ]


def _crag() -> list[Coat]:
    rock = figure(
        "-56 6 L -45 -6 L -40 -17 L -34 -21 L -32 -33 L -28 -41 L 26 -44 L 30 -35 L 29 -28 "
        "L 36 -21 L 39 -9 L 47 -3 L 56 6"
    )
    lee = figure(
        "8 -44 L 26 -44 L 30 -35 L 29 -28 L 36 -21 L 39 -9 L 47 -3 L 56 6 L 14 6 L 20 -6 "
        "L 13 -15 L 16 -25 L 9 -33",
        "-20 -40 L -15 -40 L -17 -28 L -23 -20 L -22 -10 L -30 2 L -28 -14 L -26 -23 L -21 -30",
        "-4 -22 L 0 -12 L -4 -4 L -2 6 L -11 6 L -8 -8",
    )
    facets = figure(
        "-28 -41 L -22 -41 L -28 -27 L -34 -21 L -32 -33",
        "-40 -17 L -34 -21 L -35 -10 L -45 -6",
        "-12 -40 L 2 -40 L -4 -31 L -14 -22",
    )
    clefts = figure("22 -38 L 25 -27 L 23 -22 L 29 -10 L 21 -21 L 23 -28", "33 -14 L 36 -2 L 41 4 L 33 -1")
    ledges = figure(
        "-40 -17 L -34 -21 L -26 -20.4 L -31 -18.6 L -33 -16 L -36 -17.6",
        "29 -28 L 36 -21 L 36.8 -17.6 L 33 -20 L 31 -18.6 L 29 -23 L 25 -24.6",
    )
    drifts = figure(
        "-57 7 L -45.4 -7 L -39 -4 L -35 -7 L -30 1 L -21 -2 L -12 4 L 4 1 L 16 3 L 26 -2 L 33 3 "
        "L 40 -5 L 47.4 -3.6 L 57 7 Q 0 12 -57 7"
    )
    path = ribbon([(-2, -40), (6, -34), (-10, -26), (8, -17), (-14, -7), (2, 4)], [3, 4, 5, 6, 7, 9])
    return [
        Coat(rock, CRAG.face),
        tint(facets, CRAG.light),
        shade(lee, CRAG.shade),
        solid(clefts, CRAG.deep),
        Coat(ledges, SNOW_SHADE),
        Coat(path + drifts, SNOW),
        tint(figure("16 3 L 26 -2 L 33 3 L 40 -5 L 47.4 -3.6 L 57 7 Q 30 10 8 9"), SNOW_SHADE),
    ]


@cache
def fortress() -> Motif:
    return [
        solid(limb((9, -72), (9, -83), 0.5), DARK),
        Coat(figure("9 -83 Q 13 -84 18 -81.4 Q 13 -81 9 -79"), TERRACOTTA),
        *block(-5, -48, 22, 16, ASHLAR, crenellated=True),
        detail(arches(-7.5, -56, 15, 3, 2, 5), ASHLAR.deep),
        *tower(9, -48, 11, 25, ASHLAR),
        *_crag(),
        *wall((-27, -39), (-2, -40), 11, ASHLAR),
        *wall((-2, -40), (25, -42), 11, ASHLAR),
        *tower(-26, -37, 9, 20, ASHLAR),
        *tower(24, -40, 9, 20, ASHLAR),
        *portal(-2, -39, 11, 14, ASHLAR),
        *(
            coat
            for x, y, size in ((-47, 3, 0.36), (-39, 6, 0.28), (44, 5, 0.34))
            for coat in moved(fir(FIR), x, y, size)
        ),
    ]


def _village(painter: Painter) -> None:
    """Cherry blossom, and late snow on the roofs."""
    sky.sky(painter, 76)
    painter.draw(mountains(painter, 30, 40, RANGE, snow=0.65), 0, 76, haze=0.25)
    painter.draw(terrain(painter, "-55 100 C -20 92 0 56 55 50", "#dfe8f2", SNOW))
    houses = ((38, 60), (19, 69), (44, 75), (1, 81), (26, 85), (-17, 94), (7, 99), (46, 92), (30, 104))
    for x, y in (*houses, *((x, 96 + x % 9) for x in painter.flanks(27))):
        painter.draw(cottage(), x, y, 0.62 + y / 260)
    painter.draw([glow(strand([(22, 57), (20, 52), (23, 47), (19, 41)], 0.6, 2.6, 0.2), SNOW, Kind.BODY)])
    painter.draw(terrain(painter, "-55 98 C -30 96 -10 108 55 108", SNOW, SNOW_SHADE, 0.8))
    painter.draw(horse(DARK, TERRACOTTA, False), -36, 111, 0.85)
    painter.draw(walker(DARK, TERRACOTTA), -17, 112, 0.95)
    painter.draw(cherry_bough(), painter.view.x, 30, 1.12)
    sky.specks(painter, 12, 40, 90, 0.9, "#e9b4c6")


def _gorge(painter: Painter) -> None:
    """Over the rope bridge."""
    sky.sky(painter, 84)
    sky.wisps(painter, [(-18, 24, 0.7), (26, 32, 0.5)], SNOW)
    sky.birds(painter, (4, 30, 0.9), RANGE.deep)
    painter.draw(peak(painter.random, 2, 50, 24, RANGE, 0.6), 0, 94, haze=0.15)
    painter.draw([level(painter, 96, RANGE.face)])
    painter.draw(terrain(painter, "-55 60 L -26 66 L -16 78 L -10 80 L 2 98 L 55 98", RANGE.shade, SNOW))
    painter.draw(
        terrain(painter, "-55 120 L -24 118 L -4 102 L 8 86 L 15 83 L 25 69 L 55 62", RANGE.deep, SNOW)
    )
    river = ribbon([(-4, 99), (3, 104), (-4, 110), (2, 120)], [2, 8, 15, 30])
    painter.draw([Coat(river, "#a9dbe8"), detail(lens(2, 104, 5, 0.6) + lens(-3, 111, 9, 0.8), SNOW)])
    walls = [(32.0, 52.0), *((x, 57 - x / 8) for x in painter.flanks(36, 76) if x > 0)]
    for side in (-1, 1):
        painter.draw(fir(FIR), side * 44, 50, 0.55)
        for x, y in walls:
            painter.draw(cliff(), side * x, y, flip=side > 0)
    painter.draw(horse(DARK, TERRACOTTA, False), -9, 59.6, 0.9, turn=6)
    painter.draw(walker(DARK, TERRACOTTA), 11, 59.4, 1.05)
    painter.draw(rope_bridge(), 0, 60)


def _leopard(painter: Painter) -> None:
    """Watched from a ledge, in the last light."""
    sky.sky(painter, 92)
    sky.wisps(painter, [(16, 22, 0.9), (30, 34, 0.6)], "#f7eef2")
    painter.draw(peak(painter.random, -22, 120, 64, RANGE, 0.4), 0, 94, haze=0.45)
    painter.draw(mountains(painter, 24, 36, RANGE, snow=0.7), 0, 108, haze=0.2)
    for x in (14, 24, 34, 45, *painter.flanks(14, 57)):
        painter.draw(fir(FIR), x, 119 + x % 4, 0.5, haze=0.2)
    ledge = figure("-70 76 L 40 78 L 36 86 L 24 90 L 17 101 L 6 106 L 2 120 L -90 120")
    lee = figure(
        "40 78 L 2 120 L -22 120 L -12 102 L -2 96 L 2 84",
        "-40 84 L -30 84 L -36 100 L -34 112 L -48 120 L -44 100",
    )
    snow = figure(
        "-71 74 Q -10 74 38 75.4 Q 43 77 39 81 Q 28 80 22 83 Q 10 80 0 85 Q -14 81 -24 86 Q -44 82 -73 86"
    )
    painter.draw(
        [
            Coat(ledge, CRAG.shade),
            shade(lee, CRAG.deep, ledge),
            Coat(icicles([(x, 84) for x in range(14, 38, 4)], 9), "#dff0fa"),
            Coat(snow, SNOW),
        ]
    )
    painter.draw(leopard(), 3, 77, 1.18)


def _blizzard(painter: Painter) -> None:
    """Roped together on the pass."""
    sky.sky(painter, 110)
    painter.draw(peak(painter.random, -22, 130, 76, RANGE, 0.5), 0, 108, haze=0.5)
    painter.draw(terrain(painter, "-55 110 C -20 98 10 70 55 44", SNOW, SNOW_SHADE, 0.7))
    painter.draw(terrain(painter, "-55 126 C -10 116 10 92 55 80", "#cfdbea"))
    painter.draw(rocks(CRAG), 34, 110, 1.2, turn=-14)
    painter.draw(
        [
            solid(
                strand([(-31, 91), (-17, 90), (-3, 75)], 0.7) + strand([(-3, 75), (12, 71), (24, 56)], 0.7),
                TERRACOTTA,
            )
        ]
    )
    for x, y, scale, cloak in ((-32, 103, 1.6, "#3f6f9a"), (-4, 86, 1.5, GOLD), (23, 66, 1.4, TERRACOTTA)):
        painter.draw(walker(DARK, cloak), x, y, scale, turn=10)
    sky.streaks(painter, 34, -24, 22, SNOW, 100)
    sky.specks(painter, 70, painter.view.y, 116, 0.8, SNOW)


def _ice_cave(painter: Painter) -> None:
    """A night's shelter."""
    sky.sky(painter, 92)
    sky.stars(painter, 40, 70, SNOW)
    painter.draw(peak(painter.random, 6, 80, 40, RANGE, 0.7), 0, 90)
    mouth = figure("-34 98 L -37 70 L -30 48 L -16 34 L 4 30 L 22 36 L 34 54 L 38 76 L 34 98")
    around = rectangle(painter.view.inset(-40))
    for scale, colour, drop in ((1, "#f2f9fd", 13), (1.2, "#c5dcee", 11), (1.42, "#97b4d3", 10)):
        roof = [(x * scale, 98 - scale * (68 - x * x / 52)) for x in range(-30, 31, 5)]
        hole = mouth.transformed(at(0, 98 * (1 - scale), scale))
        painter.draw([Coat(icicles(roof, drop), colour), Coat(pierced(around, hole), colour)])
    painter.draw(terrain(painter, "-55 92 Q 0 100 55 92", "#e6eff7", SNOW))
    painter.draw([glow(circle(2, 106, 36, 7), "#fdeed6"), glow(circle(2, 106, 20, 4), "#ffd9a0")])
    painter.draw(campfire(), 2, 105, 1.25)
    painter.draw(sitter(DARK, TERRACOTTA), -19, 107, 1.6)
    painter.draw(sitter(DARK, "#3f6f9a"), 23, 107, 1.5, flip=True)
    for x in painter.flanks(30):
        painter.draw([Coat(icicles([(x + 5 * n, 0) for n in range(-2, 3)], 40), "#c5dcee")], 0, 106, turn=180)


def _above_the_clouds(painter: Painter) -> None:
    """The eagle shows the way to its nest."""
    sky.sky(painter, 76)
    painter.draw(mountains(painter, 16, 30, RANGE, snow=0.7), 0, 80, haze=0.35)
    sky.billows(painter, 82, 5, "#e3e6f2", "#fff8ee")
    painter.draw(fortress(), 24, 98, 0.33)
    sky.billows(painter, 98, 7, "#d3dcec", SNOW)
    painter.draw(peak(painter.random, 0, 50, 34, CRAG, 0.5), -30, 114)
    sky.billows(painter, 113, 10, "#eef3f9", SNOW)
    painter.draw(eagle(), -2, 44, 1.2, turn=16)


def _across_the_valley(painter: Painter) -> None:
    sky.sky(painter, 66)
    sky.clouds(painter, (-26, 26, 0.7), heaped=True)
    painter.draw(mountains(painter, 36, 38, RANGE, snow=0.6), 0, 70, haze=0.25)
    painter.draw(dunes(painter, 3, 44, DRIFT), 0, 74)
    painter.draw(fortress(), 8, 85, 0.78)
    painter.draw(terrain(painter, "-55 94 C -20 94 10 110 55 106", "#e9f0f7", SNOW_SHADE))
    for x, scale in ((-43, 1.3), (44, 0.6), *((x, 0.9) for x in painter.flanks(26))):
        painter.draw(fir(FIR), x, 112, scale)
    painter.draw(horse(DARK, TERRACOTTA), -14, 110, 0.95)


def _in_the_snow(painter: Painter) -> None:
    """Under the crag as night falls."""
    sky.sky(painter, 80)
    painter.draw(mountains(painter, 30, 38, RANGE, snow=0.6), 0, 84, haze=0.35)
    painter.draw(dunes(painter, 4, 50, DRIFT), 0, 90)
    painter.draw(fortress(), -8, 102, 1.02)
    painter.draw([glow(arch(-2, -39, 4, 7) + arches(-7.5, -56, 15, 3, 2, 5), FIRELIGHT)], -8, 102, 1.02)
    painter.draw(fir(FIR), 42, 117, 1.05)
    for x in (12, 25):
        painter.draw(walker(DARK, TERRACOTTA), x, 110 + x / 8, 0.8, flip=True)
    sky.specks(painter, 70, painter.view.y, 110, 0.7, SNOW)


def _eagles_nest(painter: Painter) -> None:
    sky.sky(painter, 96, sky.Halo(0, 54, 16, "#ffffff", rays=True))
    painter.draw(mountains(painter, 34, 38, RANGE, snow=0.6), 0, 104, haze=0.2)
    painter.draw(fortress(), 1, 136, 1.5)
    sky.billows(painter, 114, 9, "#e6edf5", SNOW)
    painter.draw(eagle(), -23, 27, 0.36, turn=-14)


SCENES = (
    Scene(Light("#8fa9c8", "#b9cce0", "#f4f2f4"), _village),
    Scene(Light("#dfe8f0", "#c3d3e3", "#93abc9"), _gorge),
    Scene(Light("#5f7194", "#9aa9c4", "#f7e6de"), _leopard),
    Scene(Light("#6f7d94", "#9aa8ba", "#d9e0e8"), _blizzard),
    Scene(Light("#1f2b4a", "#35496f", "#7089b0"), _ice_cave),
    Scene(Light("#9db8d6", "#d3e0ec", "#fff3df"), _above_the_clouds),
    Scene(Light("#8da9c4", "#c0d2e2", "#fafcfc"), _across_the_valley),
    Scene(Light("#6f7c98", "#adb4c6", "#efe8ec", "#f6f6fc"), _in_the_snow),
    Scene(Light("#8aa0c2", "#c3d0e1", "#fff3e0", "#fffdf8"), _eagles_nest),
)
