"""Shahr-e Sukhteh, the Burnt City: mud-brick walls among the dunes of Sistan."""

from functools import cache

from generator.components.colours import IVORY, TERRACOTTA, TURQUOISE
from generator.components.ornaments.outlines import figure, lens

from ..light import Light
from ..motifs import sky
from ..motifs.desert import DARK, MUD, SAND, goblet, jar
from ..motifs.land import dunes, mountains, terrain
from ..motifs.masonry import arches, block, dome, house, portal, stairs, tower, wall
from ..motifs.travellers import camel, caravan, walker
from ..painter import Coat, Motif, Painter, Scene, detail, tint


@cache
def _city() -> Motif:
    mound = figure("-62 3 Q -50 -3 -42 -12 L 42 -12 Q 50 -3 62 3 Q 0 8 -62 3")
    broken = figure("22 -26 L 22 -45 L 26 -45 L 26 -42 L 29 -42 L 30 -38 L 33 -38 L 34 -33 L 37 -32 L 37 -26")
    return [
        tint(lens(20, 3, 120, 7), SAND.shade),
        Coat(mound, SAND.shade),
        *block(-2, -42, 20, 19, MUD, crenellated=True),
        detail(arches(-4.5, -51, 13, 3, 2.2, 6), MUD.deep),
        *tower(11, -38, 10, 31, MUD),
        *tower(-15, -38, 8, 18, MUD),
        Coat(broken, MUD.face),
        detail(arches(27, -33, 8, 2, 2, 5), MUD.deep),
        *block(-1, -12, 44, 31, MUD, crenellated=True),
        detail(arches(-12, -33, 19, 4, 2.4, 6) + arches(10, -33, 10, 2, 2.4, 6), MUD.deep),
        *stairs(1, -18, 9, 25, MUD),
        *dome(-28, -34, 10, 7, MUD),
        *house(-27, -14, 15, 20, MUD),
        *dome(19, -29, 9, 6, MUD),
        *house(20, -14, 14, 15, MUD),
        *house(-15, -14, 13, 14, MUD),
        *dome(34, -24, 8, 6, MUD),
        *house(35, -12, 13, 12, MUD),
        *house(-38, -12, 12, 13, MUD),
        *wall((-45, 0), (45, 0), 14, MUD),
        *(
            coat
            for x, tall in ((-45, 19), (-28, 18), (28, 18), (45, 19))
            for coat in tower(x, 0.5, 9, tall, MUD, 0.72)
        ),
        *portal(0, 1, 16, 21, MUD),
        *(coat for x in (-11, 11) for coat in tower(x, 1.5, 9, 25, MUD, 0.72)),
        tint(figure("-3 1 L 3 1 L 9 5.4 L -7 5.4"), SAND.light),
    ]


def _in_sight(painter: Painter) -> None:
    sky.sky(painter, 66)
    sky.clouds(painter, (-24, 28, 0.8), (28, 22, 0.6))
    painter.draw(mountains(painter, 13, 24, MUD), 0, 64, haze=0.6)
    painter.draw(dunes(painter, 3, 34, SAND), 0, 68, haze=0.3)
    painter.draw(_city(), 4, 78, 0.76)
    painter.draw(dunes(painter, 6, 52, SAND), 0, 92)
    painter.draw(terrain(painter, "-55 104 Q -10 102 55 112", "#b8702c", SAND.light))
    painter.draw(caravan(DARK, TERRACOTTA), -6, 107, 0.85, turn=3)


def _finds(painter: Painter) -> None:
    """What the sand has kept, under the walls."""
    sky.sun(painter, 70, sky.Halo(-28, 36, 8, "#fffdf0"))
    sky.birds(painter, (-6, 20, 1), MUD.shade)
    painter.draw(dunes(painter, 5, 40, SAND), 0, 72, haze=0.25)
    painter.draw(_city(), 14, 86, 0.98)
    painter.draw(terrain(painter, "-55 96 C -20 94 10 106 55 102", SAND.shade, SAND.light))
    painter.draw(goblet(), -25, 111, 1.55)
    painter.draw(jar(TURQUOISE), 8, 113, 0.9, turn=18)
    painter.draw(jar(TERRACOTTA), 24, 109, 0.7, turn=80)


def _at_the_gate(painter: Painter) -> None:
    sky.sun(painter, 84, sky.Halo(0, 46, 17, "#fff3c0", rays=True))
    painter.draw(dunes(painter, 5, 40, SAND), 0, 88)
    painter.draw(_city(), 0, 104, 1.3)
    painter.draw(camel(DARK, TURQUOISE), -26, 114, 0.8)
    painter.draw(walker(DARK, IVORY), -10, 113, 0.8)


SCENES = (
    Scene(Light("#f0b93a", "#fadb74", "#fff6d0", "#fffaf0"), _in_sight),
    Scene(Light("#eea51f", "#f9cd52", "#ffefb0", "#fff3dc"), _finds),
    Scene(Light("#d9781c", "#f5ac2c", "#ffe07e", "#ffe9c8"), _at_the_gate),
)
