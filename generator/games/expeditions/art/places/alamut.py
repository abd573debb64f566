"""Alamut, the Eagle's Nest: a fortress on a crag among the snows of the Alborz."""

from functools import cache

from generator.components.colours import TERRACOTTA
from generator.components.ornaments.outlines import figure, limb, ribbon

from ..light import Light
from ..motifs import sky
from ..motifs.camp import FIRELIGHT
from ..motifs.land import SNOW, SNOW_SHADE, dunes, mountains, terrain
from ..motifs.masonry import arch, arches, block, portal, tower, wall
from ..motifs.plants import fir
from ..motifs.snows import ASHLAR, CRAG, DARK, DRIFT, FIR, RANGE, eagle
from ..motifs.travellers import horse, walker
from ..painter import Coat, Motif, Painter, Scene, detail, glow, moved, shade, solid, tint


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
    Scene(Light("#8da9c4", "#c0d2e2", "#fafcfc"), _across_the_valley),
    Scene(Light("#6f7c98", "#adb4c6", "#efe8ec", "#f6f6fc"), _in_the_snow),
    Scene(Light("#8aa0c2", "#c3d0e1", "#fff3e0", "#fffdf8"), _eagles_nest),
)
