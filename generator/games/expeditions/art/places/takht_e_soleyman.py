"""Takht-e Soleyman: a fire temple beside a crater lake, inside a ring of bastions."""

import math
from functools import cache
from itertools import pairwise

from generator.components.colours import TURQUOISE
from generator.components.ornaments.outlines import box, figure, lens, limb, stretched
from generator.scene.paths import circle, joined

from ..light import Light
from ..motifs import sky
from ..motifs.camp import FIRELIGHT, flame
from ..motifs.highlands import CRATER, DARK, PETAL, POPLAR, SANDSTONE
from ..motifs.land import hills, mountains, terrain
from ..motifs.masonry import arch, arches, block, dome, portal, tower, wall
from ..motifs.plants import cypress, tulips
from ..motifs.travellers import horse
from ..motifs.water import reflection
from ..painter import Coat, Kind, Motif, Painter, Scene, detail, glow, moved, shade, solid, tint

_RING_X, _RING_Y = 47.0, 15.0


def _ramparts(turns: range, height: float) -> list[Coat]:
    """Part of the oval wall, between bastions at `turns` degrees from its near side."""
    posts = [
        (_RING_X * math.sin(math.radians(turn)), _RING_Y * (math.cos(math.radians(turn)) - 1) - 4)
        for turn in turns
    ]
    coats = [coat for start, end in pairwise(sorted(posts)) for coat in wall(start, end, height, SANDSTONE)]
    for x, y in sorted(posts, key=lambda post: post[1]):
        coats += tower(x, y + 0.6, 0.85 * height, height + 2.4, SANDSTONE, 0.88)
    return coats


def _fire_temple() -> list[Coat]:
    """A chahartaq: a dome on four arches, open so that its fire is seen from afar."""
    return [
        *dome(0, -26, 23, 17, SANDSTONE),
        Coat(box(-12.5, -28, 25, 4), SANDSTONE.light),
        detail(arches(0, -25.2, 23, 9, 1.1, 2.1), SANDSTONE.shade),
        *block(2.5, 0, 35, 24, SANDSTONE, crenellated=True),
        Coat(arch(0, 0, 19.5, 21.5), SANDSTONE.light),
        tint(arch(0, 0, 16, 19.4), SANDSTONE.deep),
        glow(circle(0, -9, 8.4), "#8f2a20", within=arch(0, 0, 16, 19.4)),
        *moved(flame(), 0, -4.4, 0.88),
        Coat(
            figure("-4.6 -4.8 L 4.6 -4.8 L 2 -2.8 L 2 -1.4 L 4 0 L -4 0 L -2 -1.4 L -2 -2.8"),
            SANDSTONE.light,
        ),
    ]


@cache
def sanctuary() -> Motif:
    mesa = figure("-80 5 Q -54 0 -49 -20 L 49 -20 Q 54 0 80 5 Q 0 14 -80 5")
    ruin = figure(
        "-39 -27 L -39 -54 L -35 -57 L -32 -56 L -31 -52 L -28 -51 L -27 -46 L -22 -43 L -20 -38 L -20 -27"
    )
    lake = figure(
        "-32 -19 C -33 -24 -22 -24.6 -14 -25.6 C -4 -27.4 10 -25.4 19 -25 C 28 -24.4 34 -21.6 30 -18.4 "
        "C 27 -16 24 -13 12 -12.6 C 2 -12.4 -4 -11 -14 -13 C -22 -14.6 -31 -15 -32 -19"
    )
    return [
        Coat(mesa, CRATER.face),
        shade(figure("49 -20 Q 54 0 80 5 L 50 8.4 Q 42 0 40 -14"), CRATER.shade),
        shade(joined(limb((x, -8), (1.3 * x, 7.4), 4.4, 0.2) for x in (-42, -30, -16, 17, 29)), CRATER.shade),
        Coat(circle(0, -19, _RING_X, _RING_Y), CRATER.light),
        *_ramparts(range(105, 256, 25), 5),
        Coat(ruin, SANDSTONE.face),
        shade(arch(-29, -27, 10, 19), SANDSTONE.shade, ruin),
        solid(arch(-29, -27, 4.4, 9), SANDSTONE.deep),
        *block(28, -27, 22, 12, SANDSTONE),
        solid(arches(27, -27, 15, 3, 3, 8), SANDSTONE.deep),
        *moved(cypress(POPLAR), 40, -24, 0.45),
        *moved(_fire_temple(), 0, -27.5),
        tint(stretched(lake, 0, 2.6, 1.09, 1.14), SANDSTONE.face),
        glow(lake, "#134b62", Kind.BODY),
        glow(stretched(lake, 0, 2, 1), "#1b7488", within=lake),
        glow(lens(0, -15, 62, 7), "#2a969c", within=lake),
        *moved([reflection(15, 11, FIRELIGHT)._replace(glows=True)], 0, -26),
        glow(
            lens(-19, -19, 11, 0.6) + lens(18, -21, 10, 0.6) + lens(15, -16.6, 8, 0.6), "#b5ece0", Kind.DETAIL
        ),
        *_ramparts(range(-84, 85, 24), 7),
        *portal(0, -3.4, 10, 10, SANDSTONE),
        tint(figure("-2 -3.4 L 2 -3.4 Q 3 3 12 9 L -2 9.4 Q -3 2 -2 -3.4"), SANDSTONE.face),
    ]


def _tulip_fields(painter: Painter) -> None:
    sky.sky(painter, 62)
    sky.clouds(painter, (-26, 28, 0.8), (28, 22, 0.6))
    painter.draw(mountains(painter, 17, 28, CRATER), 0, 61, haze=0.55)
    painter.draw(hills(painter, 3, 28, "#d9704a", "#ec9a68"), 0, 66)
    painter.draw(sanctuary(), 2, 82, 0.8)
    painter.draw(hills(painter, 5, 36, "#9c2d2b", "#c6503a"), 0, 95)
    sky.specks(painter, 40, 96, 114, 0.9, "#ff9a66")
    for x, scale in ((-36, 1.2), (-10, 0.65), (16, 0.55), (38, 1), *((x, 0.9) for x in painter.flanks(27))):
        painter.draw(tulips(PETAL, DARK), x, 117, scale)


def _under_the_walls(painter: Painter) -> None:
    sky.sky(painter, 66, sky.Halo(0, 56, 13, "#ffd98a"))
    sky.birds(painter, (-24, 28, 1), CRATER.deep)
    painter.draw(mountains(painter, 17, 28, CRATER), 0, 66, haze=0.5)
    painter.draw(hills(painter, 4, 30, "#b63d30", "#d96a47"), 0, 74)
    painter.draw(sanctuary(), 0, 96, 1.06)
    painter.draw(terrain(painter, "-55 106 Q 0 112 55 108", "#6f1f24", "#a3352c"))
    for x in (-36, -17):
        painter.draw(horse(DARK, TURQUOISE), x, 112, 0.72)


def _sacred_fire(painter: Painter) -> None:
    """Across the lake, by night."""
    sky.sky(painter, 84, sky.Halo(0, 66, 18, "#ffb060", rays=True))
    sky.stars(painter, 24, 50, "#ffe2b8")
    painter.draw(mountains(painter, 17, 28, CRATER), 0, 84, haze=0.3)
    painter.draw(hills(painter, 3, 30, "#9c2d2b", "#c6503a"), 0, 88)
    painter.draw(sanctuary(), 0, 132, 1.62)


SCENES = (
    Scene(Light("#d9614c", "#f5a583", "#ffebcf", "#fff8f0"), _tulip_fields),
    Scene(Light("#a8262a", "#e45a34", "#ffc070", "#ffe2cc"), _under_the_walls),
    Scene(Light("#4a1024", "#a3242a", "#f0783a", "#fbd9c4"), _sacred_fire),
)
