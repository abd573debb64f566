"""The way to Rudkhan: from the Caspian shore up into the forests of Gilan."""

from itertools import pairwise

from generator.components.colours import GOLD, TERRACOTTA
from generator.components.ornaments.outlines import (
    box,
    figure,
    pierced,
    strand,
    stretched,
)
from generator.scene.paths import circle, joined, polar, polygon

from ..light import Light
from ..motifs import sky
from ..motifs.land import hills, level, rocks, terrain
from ..motifs.masonry import tower, wall
from ..motifs.plants import blades, cypress, fern, forest, grove
from ..motifs.travellers import stag, walker
from ..motifs.water import calm, mirrored, ripples
from ..motifs.woods import (
    BRICK,
    DARK,
    DEEP_LEAF,
    LEAF,
    MOSSY,
    RIDGE,
    STEPS,
    brick_bridge,
    cascade,
    farmhouse,
    kingfisher,
    lotus,
    lotus_leaf,
    mossy_cliff,
    planter,
    toadstool,
    trunk,
    umbrella,
)
from ..painter import Coat, Kind, Painter, Scene, detail, glow, solid, tint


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


SCENES = (
    Scene(Light("#7fc08a", "#c9e6ac", "#fdf3cc"), _lagoon),
    Scene(Light("#58b39c", "#aee0bf", "#f0fadc"), _paddies),
    Scene(Light("#3f8460", "#7cb486", "#cfe8bc"), _bridge),
    Scene(Light("#9fcf9a", "#d3eab4", "#eef6cc"), _beechwood),
    Scene(Light("#8fd0b8", "#c9ecd0", "#f4fae4"), _waterfall),
    Scene(Light("#1f5a52", "#5f9f78", "#e9e49a"), _thousand_steps),
)
