"""The way to Takht-e Soleyman: through the red highlands of Azerbaijan."""

from generator.components.colours import IVORY, TURQUOISE
from generator.components.ornaments.outlines import discs, figure, lens, limb
from generator.scene.paths import joined

from ..light import Light
from ..motifs import sky
from ..motifs.camp import tent
from ..motifs.highlands import (
    CRATER,
    DARK,
    PETAL,
    POPLAR,
    SANDSTONE,
    cone_house,
    flamingo,
    galloper,
    hollow_mountain,
    kilim,
    leafy_bough,
    pomegranate,
    red_dome,
    sheep,
)
from ..motifs.land import Stone, flecks, ground, hills, mountains, peak, terrain
from ..motifs.masonry import stairs
from ..motifs.plants import cypress
from ..motifs.travellers import sitter, walker
from ..motifs.water import calm, mirrored, ripples
from ..painter import Coat, Painter, Scene, detail, shade, solid, tint
from ..places.takht_e_soleyman import sanctuary

_TUFF = Stone("#fbc596", "#e8946a", "#a8483c", "#451c20")
_STRATA = ("#a82a2a", "#f7d2a0", "#d9502f", "#7d2230", "#f0a050", "#c43a2c", "#ffe6c8")


def _nomads(painter: Painter) -> None:
    """Dawn in a Shahsavan camp, under Sabalan."""
    sky.sky(painter, 68)
    sky.clouds(painter, (28, 30, 0.7))
    painter.draw(peak(painter.random, -10, 120, 46, CRATER, 0.4), 0, 68, haze=0.2)
    painter.draw(hills(painter, 4, 30, "#d0583c", "#ec9068"), 0, 70)
    for x in (-32, *painter.flanks(42)):
        painter.draw(tent(SANDSTONE, PETAL.shade), x, 76, 0.6)
    painter.draw(hills(painter, 4, 40, "#ad322c", "#d96a47"), 0, 84)
    painter.draw(tent(SANDSTONE, PETAL.shade), 17, 93, 1.7)
    painter.draw(kilim(), 16, 106, 0.95)
    painter.draw(sitter(DARK, TURQUOISE), 32, 105, 1.4, flip=True)
    for x, y in (
        (-22, 88),
        (-40, 94),
        (-22, 102),
        (-36, 112),
        *((x, 98 + x % 13) for x in painter.flanks(23)),
    ):
        painter.draw(sheep(), x, y, (y - 40) / 58, flip=y % 4 == 0)


def _painted_hills(painter: Painter) -> None:
    """At a gallop past the striped hills of Aladaglar."""
    sky.sky(painter, 50)
    ranges = (
        (
            "-55 44 L -30 26 Q -26 23 -22 27 L -2 44 L 20 22 Q 24 18 28 23 L 55 48",
            "-55 {0} L -26 {1} L -2 {0} L 24 {1} L 55 {0}",
            30,
            0.3,
        ),
        (
            "-55 56 L -42 62 L -12 42 Q -7 39 -2 43 L 30 70 L 55 56",
            "-55 {1} L -38 {0} L -7 {1} L 26 {0} L 55 {1}",
            52,
            0.0,
        ),
    )
    for skyline, seam, top, haze in ranges:
        hill = ground(painter, skyline)
        bands = [
            Coat(ground(painter, seam.format(top + 5 * n + 7, top + 5 * n - 5)), _STRATA[n % 7], within=hill)
            for n in range(9)
        ]
        painter.draw([Coat(hill, "#d9502f"), *bands], haze=haze)
    painter.draw(terrain(painter, "-55 84 Q 0 80 55 85", "#f0a868", "#ffd9a8"))
    painter.draw([flecks(painter, 12, 88, 114, 12, "#d0703f"), tint(lens(4, 109, 56, 3), "#b8482f")])
    painter.draw([Coat(discs((-34, 104, 5), (-41, 102, 6.4), (-49, 104, 5), (-28, 106, 3)), "#ffe6c8")])
    painter.draw(galloper(), 8, 108, 1.75)


def _salt_lake(painter: Painter) -> None:
    """Lake Urmia, which summer turns red."""
    sky.sky(painter, 52)
    stack = figure("-16 0 L -13 -14 L -10 -23 L -2 -26 L 8 -24 L 12 -15 L 17 0")
    strata = joined(limb((-17, y + 2), (17, y - 1), 0.8) for y in (-20, -15, -11, -6))
    rock = [
        Coat(stack, SANDSTONE.face),
        detail(strata, CRATER.light, stack),
        shade(figure("3 -26 L 18 -24 L 18 0 L 6 0 L 7 -11"), SANDSTONE.shade, stack),
        Coat(lens(0, -0.6, 42, 3.4), "#fff6ee"),
    ]
    painter.draw(mountains(painter, 8, 20, CRATER), 0, 52, haze=0.6)
    painter.draw([*calm(painter, 52, "#ee7a66", "#a81f2a"), *ripples(painter, 54, "#f9a890", 16)])
    for x in (25, *painter.flanks(110, 120)):
        painter.draw([*mirrored(rock, "#dd5548", 0.7, 0.5), *rock], x, 56)
    painter.draw(
        terrain(painter, "-55 106 C -40 102 -34 112 -16 112 C 10 112 20 118 55 108", "#fff0e8", "#f7b8a8", 1)
    )
    flock = (
        (-40, 98, 0.42, True),
        (44, 74, 0.34, False),
        (29, 103, 0.95, True),
        *((x, 92, 0.8, x % 3 < 1) for x in painter.flanks(31)),
    )
    for x, y, scale, feeding in (*flock, (-17, 107, 1.7, False)):
        painter.draw([detail(lens(-1, 0, 14, 1), "#ffd2c0"), *flamingo(feeding)], x, y, scale, flip=x > 0)


def _orchard(painter: Painter) -> None:
    """Pomegranates in autumn, at Maragheh."""
    sky.sky(painter, 98)
    painter.draw(hills(painter, 10, 34, CRATER.light, SANDSTONE.face), 0, 96, haze=0.3)
    for x, scale in ((-44, 0.6), (-33, 0.45), (44, 0.7), *((x, 0.7) for x in painter.flanks(17, 62))):
        painter.draw(cypress(POPLAR), x, 104, scale)
    painter.draw(terrain(painter, "-55 103 Q 0 100 55 103", "#9c2d2b", "#c6503a"))
    painter.draw(red_dome(), 15, 104, 0.88)
    painter.draw([flecks(painter, 16, 106, 115, 3.4, POPLAR.face)])
    painter.draw(walker(DARK, IVORY), -16, 111, 0.95)
    left = painter.view.x
    painter.draw(leafy_bough(), left, 20, 1.1)
    for x, y, scale, split in ((25, 40, 1.55, True), (53, 34, 1, False), (78, 30, 0.75, False)):
        painter.draw([solid(limb((left + x, 25), (left + x, y + 1), 0.9), DARK)])
        painter.draw(pomegranate(split), left + x, y, scale)


def _kandovan(painter: Painter) -> None:
    """Lamps come on in the village carved from cones of rock."""
    sky.sky(painter, 80)
    sky.wisps(painter, [(-22, 26, 0.9), (24, 20, 0.7)], "#f0784a")
    for y, scale, haze, places in (
        (76, 0.75, 0.45, (-44, -22, 24, 46)),
        (90, 1.3, 0.1, (2,)),
        (104, 1.08, 0, (-30, 35)),
    ):
        for x in (*places, *painter.flanks(40 * scale, 70)):
            painter.draw(cone_house(_TUFF), x, y + x % 5, scale, haze=haze)
        painter.draw(hills(painter, 3, 30, CRATER.deep if y > 100 else CRATER.shade, CRATER.face), 0, y + 3)
    painter.draw(stairs(0, 26, 26, 27, _TUFF, 0.25), -4, 91)
    painter.draw(walker(DARK, TURQUOISE), -5, 110, 0.95)


def _crater(painter: Painter) -> None:
    """From the rim of Solomon's Prison, a hollow mountain, the sacred fire comes into sight."""
    sky.sun(painter, 50, sky.Halo(-20, 41, 11, "#ffd98a"))
    painter.draw(mountains(painter, 9, 22, CRATER), 0, 50, haze=0.4)
    painter.draw(hills(painter, 2, 24, "#e0683c", "#f79a5c"), 0, 51)
    painter.draw(sanctuary(), 27, 58, 0.29)
    painter.draw(hills(painter, 4, 30, "#c4452f", "#e8763f"), 0, 68)
    painter.draw(hills(painter, 6, 36, "#a3302b", "#d0583a"), 0, 88)
    for x, y, scale in (
        (44, 84, 0.3),
        (38, 80, 0.24),
        *((x, 96 + x % 9, 0.45) for x in painter.flanks(21, 76)),
    ):
        painter.draw(cypress(POPLAR), x, y, scale)
    painter.draw(hollow_mountain(), -6, 120)
    for x, y, cloak in ((-24, 70, TURQUOISE), (-13, 68, IVORY)):
        painter.draw(walker(DARK, cloak), x, y, 0.85)
    sky.birds(painter, (20, 24, 1), CRATER.deep)


SCENES = (
    Scene(Light("#c4484a", "#ee8a76", "#ffe0bc"), _nomads),
    Scene(Light("#f09a78", "#fbc8a4", "#ffefd8"), _painted_hills),
    Scene(Light("#e87a66", "#f9b89c", "#fff0dc"), _salt_lake),
    Scene(Light("#e8703f", "#f9b070", "#ffe6b4"), _orchard),
    Scene(Light("#6b1628", "#b82c2c", "#f98f42"), _kandovan),
    Scene(Light("#8f1c28", "#d9452c", "#ffae5c"), _crater),
)
