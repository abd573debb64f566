"""What travellers pitch and light on the way."""

from functools import cache

from generator.kits.art.easel import Coat, Kind, Motif, detail, glow, moved, shade, solid
from generator.kits.art.motifs.land import Stone
from generator.kits.art.motifs.plants import BARK
from generator.kits.art.outlines import figure, limb, stretched
from generator.scene.paths import circle, joined

FIRELIGHT = "#ffd257"


@cache
def flame() -> Motif:
    tongues = figure(
        "0.4 -15 C 0.6 -11 4 -10 3.6 -6.4 Q 5 -7.2 5 -9.2 C 7.6 -4.6 5.6 0 0 0 C -5.4 0 -6.8 -4 -4.8 -8 "
        "Q -4.4 -6.2 -3.2 -5.8 C -4.4 -9.6 -2 -12.4 0.4 -15"
    )
    return [
        glow(tongues, "#f2762a", Kind.BODY),
        glow(stretched(tongues, 0, 0, -0.68, 0.68), FIRELIGHT, Kind.BODY),
        glow(stretched(tongues, 0, 0, 0.34), "#fffbe6"),
    ]


@cache
def campfire() -> Motif:
    sparks = joined(circle(x, y, 0.35) for x, y in ((-2, -13), (2.6, -15), (0.4, -18)))
    logs = limb((-5.5, 1), (4, -1.6), 1.5) + limb((5.5, 1), (-4, -1.6), 1.5)
    return [*moved(flame(), 0, -1, 0.7), solid(logs, BARK), glow(sparks, FIRELIGHT, Kind.DETAIL)]


@cache
def tent(cloth: Stone, stripe: str) -> Motif:
    canvas = figure("-17 1 L -14 -8 Q -5 -11 0 -19 Q 5 -11 14 -8 L 17 1")
    stripes = joined(limb((0, -19), (x, 1), 0.2, 2.6) for x in (-22, -11, 11, 22))
    return [
        solid(limb((0, -18), (0, -25), 0.5), BARK),
        Coat(figure("0 -25 L 6 -23.4 L 0 -21.6"), stripe),
        Coat(canvas, cloth.light),
        shade(figure("0 -19 Q 5 -11 14 -8 L 17 1 L 6 1"), cloth.face),
        detail(stripes, stripe, canvas),
        solid(figure("-5 1 Q -1.4 -4 -0.4 -11 Q 0.6 -4 4 1"), cloth.deep),
    ]
