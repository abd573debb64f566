"""Alamut, the Eagle's Nest: a fortress on a crag among the snows of the Alborz."""

from functools import cache

from generator.components.colours import TERRACOTTA
from generator.components.ornaments.outlines import figure, limb, ribbon

from ..light import Light
from ..motifs import sky
from ..motifs.camp import campfire, tent
from ..motifs.land import SNOW, SNOW_SHADE, Stone, dunes, hills, lookout, mountains, rocks
from ..motifs.masonry import arches, block, portal, tower, wall
from ..motifs.plants import fir
from ..motifs.travellers import horse, ibex, walker
from ..painter import HORIZON, Coat, Motif, Painter, detail, moved, shade, solid, tint
from ..staging import Prop, bank, foreground, landmark

HOURS = (
    Light("#8f9abb", "#c9c6d8", "#fdeee4", "#fbf3f6"),
    Light("#8da9c4", "#c0d2e2", "#fafcfc", "#ffffff"),
    Light("#8493a8", "#b6c2cf", "#f2f4f5", "#f8fafc"),
    Light("#8aa6c2", "#c3d3e1", "#fffaee", "#fffdf8"),
    Light("#7c89ab", "#c2c2d4", "#ffe9d6", "#fff6f0"),
)
_RANGE = Stone("#d3dbe4", "#a3b0c2", "#73839e", "#46526b")
_CRAG = Stone("#b9b5b4", "#8d8b94", "#585d73", "#343a4f")
_ASHLAR = Stone("#fbf1dd", "#e0cfb2", "#97898a", "#38364a")
_DRIFT = Stone("#d3dfec", "#fbfdff", "#c3d2e4", "#7d90ad")
_FIR = Stone("#62858a", "#3c5c66", "#2b434f", "#1c2d38")
_DARK = "#2c3042"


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
        Coat(rock, _CRAG.face),
        tint(facets, _CRAG.light),
        shade(lee, _CRAG.shade),
        solid(clefts, _CRAG.deep),
        Coat(ledges, SNOW_SHADE),
        Coat(path + drifts, SNOW),
        tint(figure("16 3 L 26 -2 L 33 3 L 40 -5 L 47.4 -3.6 L 57 7 Q 30 10 8 9"), SNOW_SHADE),
    ]


@cache
def _fortress() -> Motif:
    return [
        solid(limb((9, -72), (9, -83), 0.5), _DARK),
        Coat(figure("9 -83 Q 13 -84 18 -81.4 Q 13 -81 9 -79"), TERRACOTTA),
        *block(-5, -48, 22, 16, _ASHLAR, crenellated=True),
        detail(arches(-7.5, -56, 15, 3, 2, 5), _ASHLAR.deep),
        *tower(9, -48, 11, 25, _ASHLAR),
        *_crag(),
        *wall((-27, -39), (-2, -40), 11, _ASHLAR),
        *wall((-2, -40), (25, -42), 11, _ASHLAR),
        *tower(-26, -37, 9, 20, _ASHLAR),
        *tower(24, -40, 9, 20, _ASHLAR),
        *portal(-2, -39, 11, 14, _ASHLAR),
        *(
            coat
            for x, y, size in ((-47, 3, 0.36), (-39, 6, 0.28), (44, 5, 0.34))
            for coat in moved(fir(_FIR), x, y, size)
        ),
    ]


@cache
def _legs() -> tuple[tuple[Prop, ...], ...]:
    tree, boulder, climber = fir(_FIR), rocks(_CRAG), walker(_DARK, TERRACOTTA)
    perch = lookout(_CRAG, ibex("#4d3a30"), 0.78)
    return (
        (Prop(tree, 8, 1.5), Prop(tree, 25, 0.9), Prop(horse(_DARK, TERRACOTTA), 50, 0.85)),
        (Prop(perch, 18, 1.5), Prop(tree, -8, 0.6)),
        (Prop(horse(_DARK, TERRACOTTA, False), 20, 1.15), Prop(climber, 43, 1.3), Prop(tree, -6, 0.8)),
        (Prop(tent(_ASHLAR, TERRACOTTA), 21, 1), Prop(campfire(), 48, 0.9), Prop(boulder, -10, 0.7)),
        (Prop(sky.eagle(), 24, 1.0, 74), Prop(boulder, 10), Prop(tree, 30, 0.55), Prop(tree, -7, 0.7)),
        (Prop(tree, 5, 1.45), Prop(climber, 25, 0.95), Prop(climber, 38, 0.9)),
        (Prop(perch, 11, 1.05), Prop(tree, -6, 0.8)),
        (
            Prop(horse("#8a5230", TERRACOTTA), 34, 0.9, -4),
            Prop(sky.eagle(), 19, 0.6, 92),
            Prop(tree, -5, 0.7),
        ),
        (Prop(tree, 4, 0.8), Prop(climber, 36, 0.65), Prop(sky.eagle(), -15, 0.55, 90)),
    )


def paint(painter: Painter) -> None:
    sky.sun(painter, 6.5, "#ffffff", lowest=22)
    peaks = mountains(painter, 42, 38, _RANGE, snow=0.6)
    painter.stand(peaks, 0, HORIZON + 1, haze=0.16)
    painter.claim(peaks, 0, HORIZON + 6, 1)
    painter.stand(hills(painter, 7, 24, SNOW_SHADE, SNOW), 0, HORIZON + 1, haze=0.3)
    for y, rise in ((HORIZON + 3, 2), (80, 5), (96, 7)):
        painter.stand(dunes(painter, rise, 34 + 5 * rise, _DRIFT), 0, y, haze=0.05, depth=y - rise)
        for x in painter.across(11, 0.5):
            if rise < 7 and -60 < x * painter.side < -18 and painter.random.random() < 0.75:
                painter.stand(fir(_FIR), x, y + painter.random.uniform(2, 5), 0.04 * rise + 0.04)
    landmark(painter, _fortress(), 100, 1.12)
    bank(painter, "#e9f0f7", SNOW_SHADE)
    foreground(painter, _legs())
    if painter.leg in (3, 4, 5):
        sky.snowfall(painter)
    sky.clouds(painter, 2, heaped=True)
