"""Takht-e Soleyman: a fire temple beside a crater lake, inside a ring of bastions."""

import math
from functools import cache
from itertools import pairwise

from generator.components.colours import IVORY, TURQUOISE
from generator.components.ornaments.outlines import box, figure, lens, limb, stretched
from generator.scene.paths import circle, joined

from ..light import Light
from ..motifs import sky
from ..motifs.camp import FIRELIGHT, campfire, flame, tent
from ..motifs.land import Stone, hills, lookout, mountains
from ..motifs.masonry import arch, arches, block, dome, portal, tower, wall
from ..motifs.plants import cypress, tuft, tulips
from ..motifs.travellers import horse, ibex, walker
from ..motifs.water import reflection
from ..painter import HORIZON, Coat, Kind, Motif, Painter, detail, glow, moved, shade, solid, tint
from ..staging import Prop, bank, foreground, landmark

HOURS = (
    Light("#b8505a", "#ec9484", "#ffe0bc", "#ffe8e0"),
    Light("#d9614c", "#f5a583", "#ffebcf", "#fff8f0"),
    Light("#d1452f", "#f28c5a", "#ffdca0", "#fff2e2"),
    Light("#a8262a", "#e45a34", "#ffc070", "#ffe2cc"),
    Light("#5a1428", "#b82c2c", "#f98f42", "#f7cdbb"),
)
_SANDSTONE = Stone("#ffe6c0", "#eab889", "#a8604c", "#451c20")
_CRATER = Stone("#dd8560", "#bb543c", "#87302e", "#4d1a20")
_POPLAR = Stone("#f7c85a", "#e39a32", "#ad5f26", "#6b3018")
_PETAL = Stone("#ffd98a", "#ff9d4a", "#a81f22", "#5a1218")
_DARK = "#33121a"
_RING_X, _RING_Y = 47.0, 15.0


def _ramparts(turns: range, height: float) -> list[Coat]:
    """Part of the oval wall, between bastions at `turns` degrees from its near side."""
    posts = [
        (_RING_X * math.sin(math.radians(turn)), _RING_Y * (math.cos(math.radians(turn)) - 1) - 4)
        for turn in turns
    ]
    coats = [coat for start, end in pairwise(sorted(posts)) for coat in wall(start, end, height, _SANDSTONE)]
    for x, y in sorted(posts, key=lambda post: post[1]):
        coats += tower(x, y + 0.6, 0.85 * height, height + 2.4, _SANDSTONE, 0.88)
    return coats


def _fire_temple() -> list[Coat]:
    """A chahartaq: a dome on four arches, open so that its fire is seen from afar."""
    return [
        *dome(0, -26, 23, 17, _SANDSTONE),
        Coat(box(-12.5, -28, 25, 4), _SANDSTONE.light),
        detail(arches(0, -25.2, 23, 9, 1.1, 2.1), _SANDSTONE.shade),
        *block(2.5, 0, 35, 24, _SANDSTONE, crenellated=True),
        Coat(arch(0, 0, 19.5, 21.5), _SANDSTONE.light),
        tint(arch(0, 0, 16, 19.4), _SANDSTONE.deep),
        glow(circle(0, -9, 8.4), "#8f2a20", within=arch(0, 0, 16, 19.4)),
        *moved(flame(), 0, -4.4, 0.88),
        Coat(
            figure("-4.6 -4.8 L 4.6 -4.8 L 2 -2.8 L 2 -1.4 L 4 0 L -4 0 L -2 -1.4 L -2 -2.8"),
            _SANDSTONE.light,
        ),
    ]


@cache
def _sanctuary() -> Motif:
    mesa = figure("-80 5 Q -54 0 -49 -20 L 49 -20 Q 54 0 80 5 Q 0 14 -80 5")
    ruin = figure(
        "-39 -27 L -39 -54 L -35 -57 L -32 -56 L -31 -52 L -28 -51 L -27 -46 L -22 -43 L -20 -38 L -20 -27"
    )
    lake = figure(
        "-32 -19 C -33 -24 -22 -24.6 -14 -25.6 C -4 -27.4 10 -25.4 19 -25 C 28 -24.4 34 -21.6 30 -18.4 "
        "C 27 -16 24 -13 12 -12.6 C 2 -12.4 -4 -11 -14 -13 C -22 -14.6 -31 -15 -32 -19"
    )
    return [
        Coat(mesa, _CRATER.face),
        shade(figure("49 -20 Q 54 0 80 5 L 50 8.4 Q 42 0 40 -14"), _CRATER.shade),
        shade(
            joined(limb((x, -8), (1.3 * x, 7.4), 4.4, 0.2) for x in (-42, -30, -16, 17, 29)), _CRATER.shade
        ),
        Coat(circle(0, -19, _RING_X, _RING_Y), _CRATER.light),
        *_ramparts(range(105, 256, 25), 5),
        Coat(ruin, _SANDSTONE.face),
        shade(arch(-29, -27, 10, 19), _SANDSTONE.shade, ruin),
        solid(arch(-29, -27, 4.4, 9), _SANDSTONE.deep),
        *block(28, -27, 22, 12, _SANDSTONE),
        solid(arches(27, -27, 15, 3, 3, 8), _SANDSTONE.deep),
        *moved(cypress(_POPLAR), 40, -24, 0.45),
        *moved(_fire_temple(), 0, -27.5),
        tint(stretched(lake, 0, 2.6, 1.09, 1.14), _SANDSTONE.face),
        glow(lake, "#134b62", Kind.BODY),
        glow(stretched(lake, 0, 2, 1), "#1b7488", within=lake),
        glow(lens(0, -15, 62, 7), "#2a969c", within=lake),
        *moved([reflection(15, 11, FIRELIGHT)._replace(glows=True)], 0, -26),
        glow(
            lens(-19, -19, 11, 0.6) + lens(18, -21, 10, 0.6) + lens(15, -16.6, 8, 0.6), "#b5ece0", Kind.DETAIL
        ),
        *_ramparts(range(-84, 85, 24), 7),
        *portal(0, -3.4, 10, 10, _SANDSTONE),
        tint(figure("-2 -3.4 L 2 -3.4 Q 3 3 12 9 L -2 9.4 Q -3 2 -2 -3.4"), _SANDSTONE.face),
    ]


@cache
def _solomons_prison() -> Motif:
    """The hollow cone that stands near the sanctuary."""
    cone = figure("-30 2 Q -12 -8 -6 -22 L -2 -21 L 2 -22 L 6 -21.4 Q 12 -8 30 2")
    return [
        Coat(cone, _CRATER.face),
        shade(figure("2 -22 L 6 -21.4 Q 12 -8 30 2 L 6 2 L 7 -6 L 3 -12"), _CRATER.shade),
    ]


@cache
def _legs() -> tuple[tuple[Prop, ...], ...]:
    poplar, flowers, grass, rider = (
        cypress(_POPLAR),
        tulips(_PETAL, _DARK),
        tuft(_DARK),
        horse(_DARK, TURQUOISE),
    )
    return (
        (Prop(flowers, 13, 1.35), Prop(flowers, 38, 0.85), Prop(flowers, -12, 1), Prop(grass, -34)),
        (Prop(rider, 27, 1.55), Prop(grass, 4), Prop(flowers, -12, 0.7)),
        (Prop(poplar, 7, 1.4), Prop(poplar, 21, 1), Prop(walker(_DARK, IVORY), 42, 1.2), Prop(grass, -9)),
        (Prop(lookout(_CRATER, ibex(_DARK), 0.8), 14, 1.25), Prop(flowers, -11, 0.75)),
        (
            Prop(tent(_SANDSTONE, _PETAL.shade), 19, 0.95),
            Prop(campfire(), 45, 0.85),
            Prop(horse(_DARK, TURQUOISE, False), -17, 0.75),
        ),
        (Prop(poplar, 5, 1.25), Prop(rider, 26, 0.85), Prop(grass, -9, 0.8)),
        (Prop(flowers, 10, 0.95), Prop(flowers, 29, 0.6), Prop(walker(_DARK, IVORY), -20, 0.9)),
        (Prop(rider, 14, 0.75), Prop(rider, 34, 0.68), Prop(flowers, -8, 0.65)),
        (Prop(flowers, 8, 0.65), Prop(walker(_DARK, IVORY), 40, 0.65), Prop(flowers, -9, 0.7)),
    )


def paint(painter: Painter) -> None:
    sky.sun(painter, 9, "#fff0c4", lowest=42)
    if painter.leg > 6:
        sky.stars(painter, 24, "#ffe2b8")
    painter.stand(mountains(painter, 17, 28, _CRATER), 0, HORIZON - 1, haze=0.55)
    painter.stand(_solomons_prison(), painter.side * 27, HORIZON + 1, painter.between(0.75, 1.1), haze=0.3)
    slopes = (
        (HORIZON + 2, "#d9704a", "#ec9a68"),
        (75, "#c9523a", "#e68257"),
        (86, "#b63d30", "#d96a47"),
        (101, "#9c2d2b", "#c6503a"),
    )
    for step, (y, colour, crest) in enumerate(slopes):
        painter.stand(
            hills(painter, 2 + 1.6 * step, 26 + 5 * step, colour, crest),
            0,
            y + painter.nearness * step,
            depth=y - 3 * step,
        )
        uniform = painter.random.uniform
        poppies = joined(
            lens(x, uniform(2, 8), 0.9 * step, 0.45 * step) for x in painter.across(4, 0.5) if step
        )
        painter.stand([tint(poppies, "#ff9a66")], 0, y + 1, depth=y - 3 * step)
    landmark(painter, _sanctuary(), 97, 1.14)
    bank(painter, "#6f1f24", "#a3352c")
    foreground(painter, _legs())
    sky.birds(painter, (painter.leg + 2) % 3 * 2, _CRATER.deep)
    sky.clouds(painter, 3)
