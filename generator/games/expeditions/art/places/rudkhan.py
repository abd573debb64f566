"""Rudkhan: a brick castle at the top of a thousand steps, in the misty forest of Gilan."""

from functools import cache

from generator.components.colours import GOLD, TERRACOTTA
from generator.components.ornaments.outlines import figure

from ..light import Light
from ..motifs import sky
from ..motifs.camp import campfire, tent
from ..motifs.land import Stone, hills, lookout, mountains, rocks
from ..motifs.masonry import arches, block, portal, stairs, tower, wall
from ..motifs.plants import beech, cypress, fern, forest, grove
from ..motifs.travellers import horse, stag, walker
from ..painter import HORIZON, Coat, Motif, Painter, solid
from ..staging import Prop, bank, foreground, landmark

HOURS = (
    Light("#5f9a92", "#b2d3b4", "#f7efcc", "#e8f2ea"),
    Light("#6fb5a0", "#bfe2c2", "#f4fae4", "#f8fff6"),
    Light("#58b39c", "#aee0bf", "#f0fadc", "#ffffff"),
    Light("#5fa67c", "#bcd98f", "#fdf5bc", "#fffbe4"),
    Light("#2f7563", "#8dba78", "#ffe59a", "#fff0d2"),
)
_BRICK = Stone("#f3cfa0", "#d5966a", "#8f5b48", "#3a2822")
_LEAF = Stone("#8cc45a", "#4c9a48", "#2a7043", "#174a33")
_DEEP_LEAF = Stone("#58a04c", "#2f7a43", "#1b5537", "#0f3527")
_RIDGE = Stone("#8fbf9a", "#5c9a7e", "#3f7c6c", "#25544a")
_MOSSY = Stone("#9fc46a", "#8a9484", "#55665c", "#2d3c36")
_STEPS = Stone("#eadfbf", "#c9bf9f", "#8d8a70", "#4a4a3c")
_DARK = "#2b2119"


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
            _DEEP_LEAF,
        ),
        Coat(hill, _DEEP_LEAF.shade),
        *wall((-12, -44), (22, -35), 9, _BRICK),
        *block(-13, -42, 22, 20, _BRICK, crenellated=True),
        solid(arches(-15.5, -52, 14, 3, 2, 5.4), _BRICK.deep),
        *tower(-25, -41, 9, 27, _BRICK),
        *tower(-2, -41, 8, 19, _BRICK),
        *tower(22, -33, 9, 21, _BRICK),
        *grove(
            [(-30, -35, 7), (-17, -37, 7), (-4, -35, 7.5), (9, -32, 7), (22, -28, 7), (32, -24, 6)], _LEAF
        ),
        *grove([(-24, -25, 7), (-10, -26, 7), (4, -24, 7), (17, -20, 7)], _DEEP_LEAF),
        *wall((-41, -16), (-12, -4), 12, _BRICK),
        *wall((12, -4), (42, -12), 12, _BRICK),
        *tower(-40, -14, 10, 22, _BRICK),
        *tower(41, -10, 10, 21, _BRICK),
        *portal(0, -3, 16, 20, _BRICK),
        *(coat for x in (-13, 13) for coat in tower(x, -2, 13, 27, _BRICK, 0.85)),
        *grove(
            [(-19, -12, 2), (-17, -8, 2.6), (-19, -4, 3.2), (19, -8, 2.2), (17, -4, 3), (44, -15, 2.4)], _LEAF
        ),
        *stairs(0, 15, 20, 18, _STEPS, 0.36),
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
            _LEAF,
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
            _DEEP_LEAF,
        ),
    ]


@cache
def _legs() -> tuple[tuple[Prop, ...], ...]:
    tree, fronds, spire, deer = beech(_LEAF), fern(_LEAF), cypress(_DEEP_LEAF), stag("#d98a42")
    return (
        (
            Prop(tree, 6, 0.95),
            Prop(fronds, 18, 0.9),
            Prop(horse("#5a3018", GOLD), 48, 1.05),
            Prop(fronds, -6, 0.8),
        ),
        (Prop(deer, 26, 1.4), Prop(fronds, 4), Prop(fronds, -12, 0.9)),
        (
            Prop(spire, 8, 1.35),
            Prop(spire, 21, 0.95),
            Prop(walker(_DARK, GOLD), 42, 1.2),
            Prop(fronds, -8, 0.7),
        ),
        (Prop(tree, 3, 1), Prop(tent(_STEPS, TERRACOTTA), 27, 0.85), Prop(campfire(), 52, 0.8)),
        (Prop(lookout(_MOSSY, walker(_DARK, TERRACOTTA), 1), 13, 1.1), Prop(fronds, -10)),
        (Prop(spire, 6, 1.2), Prop(horse("#efe6d0", TERRACOTTA), 28, 0.95), Prop(fronds, -6, 0.8)),
        (Prop(tree, 0, 1.05), Prop(deer, -20, 0.85), Prop(fronds, 14, 0.7)),
        (Prop(fronds, 8, 1.1), Prop(walker("#f1dfbd", GOLD), 27, 0.9, -4), Prop(rocks(_MOSSY), -8, 0.7)),
        (Prop(deer, 16, 0.7), Prop(fronds, -7, 0.9)),
    )


def paint(painter: Painter) -> None:
    sky.sun(painter, 7, "#fffde8", rays=painter.leg > 5, lowest=34)
    peaks = mountains(painter, 28, 40, _RIDGE)
    painter.stand(peaks, 0, HORIZON - 4, haze=0.55, depth=0)
    painter.claim(peaks, 0, HORIZON - 4, 1)
    painter.stand(hills(painter, 10, 26, _RIDGE.shade, _RIDGE.face), 0, HORIZON - 5, haze=0.4, depth=0)
    sky.mist(painter, HORIZON - 4, _RIDGE.shade)
    for y, radius, leaf in ((HORIZON + 6, 3.2, _LEAF), (83, 4.9, _LEAF), (102, 7.5, _DEEP_LEAF)):
        painter.stand(forest(painter, radius, 1.3 * radius, leaf), 0, y, depth=min(y - 14, 83))
        if y < 100:
            sky.mist(painter, y + 0.6 * radius, leaf.shade)
    landmark(painter, _castle(), 90, 1.08)
    bank(painter, "#5d9c3f", "#a5cf5e")
    foreground(painter, _legs())
    sky.birds(painter, (painter.leg + 1) % 3 * 2, _RIDGE.deep)
    sky.clouds(painter, 2)
