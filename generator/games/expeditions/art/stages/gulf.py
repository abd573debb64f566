"""The way to Siraf: up the Persian Gulf by dhow."""

from generator.components.colours import GOLD, IVORY
from generator.components.ornaments.outlines import box, discs, lens, pierced, strand
from generator.scene.paths import circle, joined, polygon

from ..light import Light
from ..motifs import sky
from ..motifs.camp import FIRELIGHT, flame
from ..motifs.land import flecks, rocks, terrain
from ..motifs.masonry import tower
from ..motifs.plants import forest, palm
from ..motifs.shore import (
    MANGROVE,
    PALM,
    PLASTER,
    REEF,
    coral,
    diver,
    heron,
    hull_on_stocks,
    lightning,
    mangrove,
    oyster,
    sea_arch,
    shoal,
)
from ..motifs.travellers import walker
from ..motifs.water import FOAM, breaker, calm, dhow, dolphin, mirrored, reflection, ripples, swell
from ..painter import Coat, Kind, Painter, Scene, detail, glow, solid, tint


def _boatyard(painter: Painter) -> None:
    """The ship takes shape on the beach."""
    sky.sky(painter, 68)
    sky.clouds(painter, (14, 28, 0.8), heaped=True)
    painter.draw([*calm(painter, 66, "#1a70c0", "#4fc0e0"), flecks(painter, 14, 68, 88, 9, FOAM)])
    painter.draw(terrain(painter, "-55 84 C -20 82 0 96 55 92", "#f3dfb0", FOAM, 2.2))
    for x, y, scale in ((-45, 90, 1.2), *((x, 96, 0.9 + x % 5 / 12) for x in painter.flanks(37))):
        painter.draw(palm(PALM), x, y, scale)
    painter.draw([tint(lens(4, 104, 92, 7), "#b9b4b8"), flecks(painter, 8, 106, 115, 6, "#cfb484")])
    painter.draw(hull_on_stocks(), 0, 103, 1.08)
    painter.draw(walker(REEF.deep, "#1f6fb2"), -22, 113, 1.1)
    painter.draw([Coat(box(0, 0, 22, 1.8) + box(3, -2.2, 22, 1.8), "#a8602f")], 18, 111, turn=-4)


def _full_sail(painter: Painter) -> None:
    """A fair wind, and dolphins at the bow."""
    sky.sky(painter, 84)
    sky.clouds(painter, (26, 76, 1.5), (-38, 80, 1.1), (28, 34, 0.6), heaped=True)
    painter.draw(swell(painter, 7, "#2f8fc9", "#a5dcea"), 0, 82)
    painter.draw(swell(painter, 13, "#1e74b2", "#7ccbe3"), 0, 89)
    painter.draw(dhow(), -2, 96, 1.65, turn=-5)
    painter.draw(swell(painter, 20, "#1862a3", "#a5dcea"), 0, 100)
    for x, y, scale in ((28, 111, 1), (-20, 114, 0.7), *((x, 106, 0.9) for x in painter.flanks(60, 85))):
        painter.draw(dolphin(), x, y, scale)
    sky.birds(painter, (22, 46, 1), "#ffffff")


def _pearl_bank(painter: Painter) -> None:
    """Under the ship, with a pearl diver."""
    sky.sky(painter, 112)
    shafts = (
        polygon([(x, 20), (x + 5, 20), (1.5 * x + 30, 118), (1.5 * x + 16, 118)])
        for x in painter.across(22, 0.2)
    )
    painter.draw([glow(joined(shafts), "#3fa3d4")])
    painter.draw(swell(painter, 14, "#a5e6ee", FOAM), 0, 22, turn=180)
    painter.draw(dhow(), -6, 25, 0.85)
    painter.draw([solid(strand([(-17, 24), (-27, 56), (-25, 100)], 0.5), IVORY)])
    painter.draw(terrain(painter, "-55 84 C -40 80 -34 98 -10 98 C 20 98 30 82 55 78", "#175a98"))
    painter.draw(coral("#2f86c0"), 40, 86, 0.9)
    painter.draw(terrain(painter, "-55 100 C -30 98 -10 110 20 106 Q 40 102 55 104", "#0f3566", "#2f86c0"))
    for x, scale, colour in (
        (-38, 1.15, "#f2866a"),
        (-17, 0.6, GOLD),
        *((x, 0.9, "#f2866a") for x in painter.flanks(34)),
    ):
        painter.draw(coral(colour), x, 112, scale)
    painter.draw(oyster(), 20, 107, 1.1)
    painter.draw(diver(), -3, 62, 1.2, turn=52)
    for x, y in ((32, 42), *((x, 55) for x in painter.flanks(64, 80))):
        painter.draw(shoal("#ffd75e"), x, y, 0.9, flip=True)
    painter.draw([Coat(discs((14, 66, 0.9), (16, 61, 1.3), (13.6, 55, 1), (15, 49, 1.6)), "#d5f4fa")])


def _storm(painter: Painter) -> None:
    sky.sky(painter, 88, sky.Halo(26, 46, 11, "#a9c8ea"))
    painter.draw(lightning(), 34, 24, 0.85)
    painter.draw(swell(painter, 15, "#1d4f8a", "#6fa6d6"), 0, 88)
    sky.overcast(painter, 24, 9, "#3a5888", "#8fb0d9")
    sky.overcast(painter, 12, 11, "#1c3260", "#4f74a8")
    for x, scale in ((-26, 1.7), *((x, 1.1) for x in painter.flanks(85, 100))):
        painter.draw(breaker("#14539a", "#6fc0e6"), x, 100, scale)
    painter.draw(dhow(), 29, 102, 0.74, turn=12)
    painter.draw(swell(painter, 26, "#0d3468", FOAM), 0, 108)
    sky.streaks(painter, 36, 112, 13, "#a9c8ea", 96)


def _mangroves(painter: Painter) -> None:
    """A still morning in the sea forest of Qeshm."""
    sky.sky(painter, 70)
    sky.wisps(painter, [(22, 30, 0.9), (34, 44, 0.6)], "#f2fbfb")
    painter.draw(forest(painter, 5, 7, MANGROVE), 0, 60, haze=0.3)
    painter.draw(calm(painter, 70, "#7fc8e0", "#2a86c4"))
    painter.draw(ripples(painter, 74, FOAM, 14))
    for x, y, scale in ((-24, 86, 1.08), *((x, 82, 0.8) for x in painter.flanks(62, 90))):
        painter.draw([*mirrored(mangrove(), "#4fa3d2", 0.68, 0.6), *mangrove()], x, y, scale)
    rings = pierced(circle(-2, 0, 12, 2.4), circle(-2, -0.1, 11, 1.9)) + pierced(
        circle(-2, 0, 6, 1.2), circle(-2, 0, 5, 0.8)
    )
    painter.draw([detail(rings, FOAM), *heron()], 25, 108, 1.15, flip=True)


def _beacon(painter: Painter) -> None:
    """The last headland, by night, in a sea that glitters."""
    sky.sky(painter, 84, sky.Halo(20, 26, 6, "#8fc0ea"))
    reach = painter.view.width
    painter.draw(
        [
            glow(
                polygon([(20, 26), (-reach, 26 + 0.08 * reach), (-reach, 26 + 0.42 * reach)]),
                "#8fb4d9",
                Kind.BODY,
            )
        ]
    )
    sky.stars(painter, 26, 66, "#e6f2ff")
    painter.draw(calm(painter, 82, "#2a6cb0", "#0c2a5c"))
    painter.draw(flame(), 20, 31, 0.7)
    painter.draw(tower(0, 0, 13, 28, PLASTER, 0.7), 20, 59)
    painter.draw(sea_arch(), 14, 93)
    for x in painter.flanks(52, 84):
        painter.draw(rocks(REEF), x, 92, 1.1)
    painter.draw([reflection(14, 20, FIRELIGHT)], 20, 95)
    painter.draw([glow(lens(-10, 94, 22, 2) + lens(40, 94, 50, 2), "#8ff0ee", Kind.BODY)])
    painter.draw(ripples(painter, 84, "#4fb6de", 16))
    painter.draw(dhow(), -26, 106, 0.8)
    sky.specks(painter, 40, 96, 116, 0.55, "#8ff0ee")


SCENES = (
    Scene(Light("#1a68c0", "#4fa3e8", "#c9e9fa"), _boatyard),
    Scene(Light("#1668bc", "#3f9fe2", "#a9dff7"), _full_sail),
    Scene(Light("#5fc8e2", "#2f94cc", "#1a62a8"), _pearl_bank),
    Scene(Light("#14284f", "#2c4f86", "#5f8cbc"), _storm),
    Scene(Light("#6fb0e0", "#b2dcf2", "#fff3e0"), _mangroves),
    Scene(Light("#0c1f4f", "#1a448a", "#4a8cc8"), _beacon),
)
