"""Rudkhan: a brick castle at the top of a thousand steps, in the misty forest of Gilan."""

from functools import cache

from generator.components.colours import TERRACOTTA
from generator.components.ornaments.outlines import figure

from ..light import Light
from ..motifs import sky
from ..motifs.land import mountains, terrain
from ..motifs.masonry import arches, block, portal, stairs, tower, wall
from ..motifs.plants import beech, fern, forest, grove
from ..motifs.travellers import horse, walker
from ..motifs.woods import BRICK, DARK, DEEP_LEAF, LEAF, RIDGE, STEPS
from ..painter import Coat, Motif, Painter, Scene, solid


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
    Scene(Light("#58b39c", "#aee0bf", "#f0fadc"), _tea_gardens),
    Scene(Light("#7fb8a0", "#c4e2c4", "#f7f6dc", "#f8fff6"), _through_the_trees),
    Scene(Light("#2f7563", "#8dba78", "#ffe59a", "#fff6de"), _at_the_gate),
)
