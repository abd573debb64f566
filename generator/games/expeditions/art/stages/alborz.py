"""The way to Alamut: up from the orchards, and over the snows of the Alborz."""

from generator.components.colours import GOLD, TERRACOTTA
from generator.components.ornaments.outlines import figure, lens, pierced, ribbon, strand
from generator.geometry.plane import at
from generator.scene.paths import circle, rectangle

from ..light import Light
from ..motifs import sky
from ..motifs.camp import campfire
from ..motifs.land import SNOW, SNOW_SHADE, level, mountains, peak, rocks, terrain
from ..motifs.plants import fir
from ..motifs.snows import (
    CRAG,
    DARK,
    FIR,
    RANGE,
    cherry_bough,
    cliff,
    cottage,
    eagle,
    icicles,
    leopard,
    rope_bridge,
)
from ..motifs.travellers import horse, sitter, walker
from ..painter import Coat, Kind, Painter, Scene, detail, glow, shade, solid
from ..places.alamut import fortress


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


SCENES = (
    Scene(Light("#8fa9c8", "#b9cce0", "#f4f2f4"), _village),
    Scene(Light("#dfe8f0", "#c3d3e3", "#93abc9"), _gorge),
    Scene(Light("#5f7194", "#9aa9c4", "#f7e6de"), _leopard),
    Scene(Light("#6f7d94", "#9aa8ba", "#d9e0e8"), _blizzard),
    Scene(Light("#1f2b4a", "#35496f", "#7089b0"), _ice_cave),
    Scene(Light("#9db8d6", "#d3e0ec", "#fff3df"), _above_the_clouds),
)
