"""What travellers pitch and light on the way."""

from functools import cache

from generator.components.ornaments.outlines import box, figure, limb, stretched
from generator.scene.paths import circle, joined, star

from ..painter import Coat, Kind, Motif, detail, glow, moved, shade, solid
from .land import Stone
from .plants import BARK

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
def tent(felt: Stone, weave: str) -> Motif:
    """The domed felt tent of the Shahsavan nomads, girded with a woven band."""
    dome = figure(
        "-16 0.6 C -16.6 -9 -10 -15.4 -3 -16.4 Q 0 -19 3 -16.4 C 10 -15.4 16.6 -9 16 0.6 Q 0 3 -16 0.6"
    )
    ropes = figure(
        *(
            f"0 -17 Q {x} -15 {1.3 * x} -6 L {1.3 * x + 0.45} -6 Q {x + 0.4} -15.3 0 -17.4"
            for x in (-9, -4, 4, 9)
        )
    )
    lozenges = joined(star(x, -5.1, 1.2, 0.85, 2) for x in range(-15, 16, 3))
    return [
        Coat(dome, felt.light),
        shade(figure("2 -19 L 18 -19 L 18 3 L 8 3 Q 10 -11 2 -19"), felt.face, dome),
        detail(ropes, felt.shade, dome),
        Coat(box(-17, -6.8, 34, 3.4), weave, within=dome),
        detail(lozenges, felt.light, dome),
        Coat(box(-6.4, -10, 8.8, 11.8, 0.8), weave),
        solid(box(-4.9, -8.4, 5.8, 10.2, 0.6), felt.deep),
    ]
