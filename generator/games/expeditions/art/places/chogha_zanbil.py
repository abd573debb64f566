"""Chogha Zanbil: the Elamite ziggurat by the river Dez, through one night from dusk to dawn."""

import math
from functools import cache

from generator.components.colours import GOLD, TURQUOISE
from generator.components.ornaments.outlines import box, figure, lens, ribbon
from generator.scene.paths import circle, joined

from ..light import Light
from ..motifs import sky
from ..motifs.camp import FIRELIGHT, campfire, flame, tent
from ..motifs.land import Stone, hills, lookout, mountains
from ..motifs.masonry import block, stairs
from ..motifs.plants import palm, reeds, tuft
from ..motifs.travellers import bull, camel, caravan, walker
from ..painter import HORIZON, Coat, Kind, Motif, Painter, detail, glow, moved, solid, tint
from ..staging import Prop, bank, foreground, landmark

HOURS = (
    Light("#43297a", "#9a5aa8", "#f9b49a", "#f2d8f0"),
    Light("#2c1b5e", "#64409a", "#c98bc0", "#e2d2f6"),
    Light("#1b1245", "#43297f", "#8f6bc0", "#d9cef8"),
    Light("#231556", "#52338f", "#a97cc8", "#e8dafa"),
    Light("#2e1a66", "#7343a0", "#eba0b0", "#fbe6f4"),
)
_BRICK = Stone("#ffecb8", "#e6b672", "#7d4f6e", "#2c1840")
_HILL = Stone("#9a78c0", "#6f4fa0", "#4c3380", "#2a1b52")
_LEAF = Stone("#c9a0c8", "#33285f", "#221a48", "#170f33")
_MOONLIGHT, _DARK = "#fff4d6", "#170f30"
#: Each terrace's width and height, from the ground up.
_TERRACES = ((96, 13), (77, 12), (59, 11), (42, 10))


def _terrace(base: float, width: float, height: float) -> list[Coat]:
    """A storey whose face is ribbed with buttresses, under a course of glazed brick."""
    count = int((width - 8) / 4.6)
    niches = joined(
        box(4.6 * (n - (count - 1) / 2) - 2.6, base - height + 4, 1.3, height - 4) for n in range(count)
    )
    outline, light, lee, _ = block(0, base, width, height, _BRICK)
    return [
        outline,
        light,
        lee,
        tint(box(-width / 2, base - height + 2.6, width - 5, 1.5), "#a8734f"),
        detail(niches, "#a8734f"),
        detail(box(-width / 2, base - height + 1.6, width - 5, 1), TURQUOISE),
    ]


@cache
def _brazier() -> Motif:
    return [
        solid(figure("-3 -5 L 3 -5 L 0.8 -3 L 1.6 0 L -1.6 0 L -0.8 -3"), _BRICK.deep),
        *moved(flame(), 0, -5, 0.5),
    ]


@cache
def _ziggurat() -> Motif:
    summit = -sum(height for _, height in _TERRACES)
    horn = figure("0 0 C -4 -1 -5 -4 -3.6 -7 C -3 -4 -1 -3 2.4 -2.6 L 2.4 0")
    coats = [
        *(coat for x in (-10, 10) for coat in moved([Coat(horn, GOLD)], x, summit - 12, flip=x > 0)),
        *block(0, summit, 23, 13, _BRICK._replace(face="#4fb3b0", shade="#35618a"), crenellated=True),
        glow(box(-3.7, summit - 9, 5.4, 13, 2.7), FIRELIGHT, Kind.SOLID),
    ]
    base = float(summit)
    for width, height in reversed(_TERRACES):
        base += height
        coats += [*_terrace(base, width, height), *stairs(-1, base, 5 + width / 11, height, _BRICK, 0.84)]
        coats += [
            coat
            for side in (-1, 1)
            for coat in moved(_brazier(), side * (width / 2 - 4), base - height, 0.62)
        ]
    return [
        glow(circle(-1, 4, 58, 10), "#6a479c"),
        glow(circle(-1, 4, 34, 6.6), "#9463a0"),
        *coats,
        Coat(box(-53, 0, 106, 2.6), _BRICK.shade),
        *block(-0.5, 1, 19, 17, _BRICK, crenellated=True),
        solid(box(-6.4, -12, 8.8, 13, 4.4) + box(-6.4, -5, 8.8, 6), _BRICK.deep),
        glow(box(-4.6, -10, 5.2, 11, 2.6) + box(-4.6, -5, 5.2, 6), FIRELIGHT, Kind.BODY),
        *stairs(-1, 7, 22, 6, _BRICK, 0.6),
    ]


@cache
def _guardian() -> Motif:
    """One of the glazed bulls that kept the gates."""
    return [*block(1, 2, 25, 7, _BRICK), *moved(bull("#4fc0bc", GOLD), 0, -5)]


def _river(painter: Painter) -> Motif:
    side, depth = painter.side, painter.view.bottom - HORIZON
    bends = ((8, 0), (22, 0.09), (8, 0.24), (20, 0.46), (-6, 0.72), (-30, 1.05))
    # The river gives way to the ziggurat.
    aside = 62 * painter.nearness**1.5
    spine = [(side * (x + aside), depth * y) for x, y in bends]
    water = ribbon(spine, [2, 7, 13, 22, 36, 50])
    glints = joined(lens(x + n, y - 1.8 * n, 3 + y / 4, 0.6) for x, y in spine[1:] for n in (-1, 0, 2))
    return [glow(water, painter.light.sky(0.22), Kind.BODY), glow(glints, _MOONLIGHT, Kind.DETAIL, water)]


@cache
def _legs() -> tuple[tuple[Prop, ...], ...]:
    tree, rushes, pilgrim = palm(_LEAF), reeds(_LEAF), walker(_DARK, GOLD)
    return (
        (Prop(rushes, 8, 1.3), Prop(rushes, 24, 0.85), Prop(rushes, -7, 0.8)),
        (Prop(tree, 6, 1.3), Prop(camel(_DARK, GOLD), 31, 1.1), Prop(rushes, -6, 0.6)),
        (Prop(tent(_BRICK, _HILL.shade), 20, 1.05), Prop(campfire(), 47, 1), Prop(pilgrim, -36, 1.05)),
        (Prop(caravan(_DARK, GOLD), 42, 0.7, -1), Prop(rushes, -6, 0.7)),
        (
            Prop(
                lookout(_BRICK._replace(light="#d9b3d0", face="#a67fb8", shade="#3a2566"), pilgrim, 1),
                12,
                1.1,
            ),
            Prop(tree, -3, 0.7),
        ),
        (Prop(_guardian(), 17, 0.95, -3), Prop(tuft(_DARK), -10)),
        (Prop(tree, 1, 1.25), Prop(campfire(), 24, 0.8), Prop(camel(_DARK, GOLD, False), -18, 0.7)),
        (Prop(_brazier(), 9, 1.7), Prop(pilgrim, 28, 0.8), Prop(rushes, -6, 0.7)),
        (Prop(_guardian(), 15, 0.75), Prop(_guardian(), -15, 0.75, 3)),
    )


def paint(painter: Painter) -> None:
    centre = (
        painter.between(-0.3, 0.56) * painter.view.right,
        max(painter.view.y + 24, 30 - 14 * math.sin(painter.between(0, 2.2))),
    )
    radius = painter.between(7, 10.5)
    sky.sky(painter, centre, radius, "#c9a8e8")
    sky.stars(painter, 50 + round(50 * math.sin(math.pi * painter.nearness)), _MOONLIGHT)
    sky.moon(painter, centre, radius, _MOONLIGHT, painter.nearness)
    painter.stand(mountains(painter, 13, 26, _HILL), 0, HORIZON, haze=0.35)
    for step, (colour, crest) in enumerate(
        (("#7554ac", "#9b7acb"), ("#66479f", "#8a68bf"), ("#583b92", "#7d5cb4"))
    ):
        painter.stand(
            hills(painter, 1 + 2 * step, 30, colour, crest),
            0,
            HORIZON + 1 + 14 * step,
            haze=0.1,
            depth=HORIZON + 1,
        )
    painter.stand(_river(painter), 0, HORIZON + 1.5, haze=0)
    for x in painter.across(13, 0.4):
        if abs(x) > 30:
            painter.stand(palm(_LEAF), x, HORIZON + painter.random.uniform(7, 12), 0.2, flip=x > 0, haze=0.1)
    landmark(painter, _ziggurat(), 94, 1.1)
    bank(painter, "#35235f", "#6b4aa3")
    foreground(painter, _legs())
    sky.clouds(painter, 2 - painter.leg % 2)
