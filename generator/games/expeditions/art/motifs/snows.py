"""What belongs to the valleys and snows of the Alborz."""

from functools import cache

from generator.components.colours import GOLD
from generator.components.ornaments.outlines import box, discs, figure, limb, strand, stretched
from generator.geometry.plane import Point, at
from generator.scene.paths import Path, circle, joined, polar, polygon

from ..painter import Coat, Motif, detail, shade, solid, tint
from .land import SNOW, Stone

RANGE = Stone("#d3dbe4", "#a3b0c2", "#73839e", "#46526b")
CRAG = Stone("#b9b5b4", "#8d8b94", "#585d73", "#343a4f")
ASHLAR = Stone("#fbf1dd", "#e0cfb2", "#97898a", "#38364a")
DRIFT = Stone("#d3dfec", "#fbfdff", "#c3d2e4", "#7d90ad")
FIR = Stone("#62858a", "#3c5c66", "#2b434f", "#1c2d38")
DARK = "#2c3042"


@cache
def cottage() -> Motif:
    """Flat-roofed, so that it is the terrace of the house above."""
    return [
        Coat(box(-10, -11, 20, 15), ASHLAR.face),
        shade(box(5.4, -11, 4.6, 15), ASHLAR.shade),
        solid(box(-7.6, -7.6, 3.4, 7.6) + box(-11, -11, 22, 1.2), ASHLAR.deep),
        Coat(box(-1.6, -7.6, 4.6, 3.8), "#4f7fa8"),
        Coat(box(-11.6, -13.6, 23.2, 2.8, 1.4), SNOW),
    ]


@cache
def cherry_bough() -> Motif:
    """In blossom. It reaches in from its origin."""
    twigs = (
        [(-8, 8), (14, 2), (32, 5), (50, -1), (68, 1)],
        [(12, 2), (20, 12), (32, 18)],
        [(30, 5), (36, -5), (46, -11)],
        [(46, 0), (54, 8), (62, 11)],
    )
    wood = strand(twigs[0], 4, 0.8) + joined(strand(twig, 1.7, 0.6) for twig in twigs[1:])
    blooms = (
        *((5, 9, 1), (14, -2, 1.1), (21, 13, 1.15), (32, 18, 0.9), (26, 3, 0.85), (36, -5, 1.1)),
        *((46, -11, 0.8), (42, 5, 1.1), (54, -3, 0.9), (58, 10, 1), (68, 1, 0.8), (12, 15, 0.7)),
    )
    flower = discs(*((*polar(2.4, turn), 1.9) for turn in range(10, 370, 72)), (0, 0, 2))
    return [
        solid(wood, "#4a3644"),
        tint(joined(stretched(flower, x + 0.4, y + 0.5, s) for x, y, s in blooms), "#dfa9bc"),
        Coat(joined(stretched(flower, *bloom) for bloom in blooms), "#fffafc"),
        detail(discs(*((x, y, s) for x, y, s in blooms)), "#d9607f"),
    ]


def icicles(places: list[Point], length: float) -> Path:
    """Hanging from `places`, long and short by turns."""
    drops = ((x, y, length * (1, 0.45, 0.75, 0.3, 0.6)[n % 5]) for n, (x, y) in enumerate(places))
    return joined(
        polygon([(x - 0.7 - d / 11, y - 3), (x + 0.7 + d / 11, y - 3), (x, y + d)]) for x, y, d in drops
    )


@cache
def rope_bridge() -> Motif:
    """It sags to its origin."""

    def hanging(drop: float) -> list[Point]:
        return [(x, drop - x * x / 130) for x in range(-32, 33, 4)]

    ties = joined(limb(low, high, 0.4) for low, high in zip(hanging(0), hanging(-7), strict=True))
    posts = box(-33, -18, 1.6, 12) + box(31.4, -18, 1.6, 12)
    return [
        Coat(icicles(hanging(3.4)[2:-2], 4), SNOW),
        solid(strand(hanging(0.6)[::4], 1.7) + strand(hanging(-7)[::4], 0.6) + ties + posts, "#4a3a3a"),
    ]


@cache
def cliff() -> Motif:
    """The left wall of a gorge, whose lip is at the origin."""
    rock = figure(
        "-400 -30 L -22 -14 L -12 -3 L 3 0 L 1 9 L -3 15 L 2 27 L 0 38 L 8 50 L 7 60 L 15 74 "
        "L 15 130 L -400 130"
    )
    lee = figure("3 0 L 20 74 L -4 74 L -8 52 L -13 40 L -9 28 L -13 14 L -8 6")
    snow = figure(
        "-400 -31 L -22 -15 L -11.6 -4 L 3.6 -1 L 3 2.4 L -4 1.6 L -8 4 L -14 1 L -24 -7 L -400 -22",
        "-24 22 L -12 25 L 2.4 26 L 2 29 L -6 28 L -10 31 L -15 27",
        "-18 46 L 8.4 49 L 8 52.4 L 0 51.4 L -4 54 L -9 50",
    )
    return [Coat(rock, CRAG.face), shade(lee, CRAG.shade, rock), Coat(snow, SNOW)]


@cache
def leopard() -> Motif:
    """The Persian leopard, on the prowl."""
    fur, far = "#e3bf7c", "#ad8a58"
    trunk = figure(
        "-22 -20 C -20 -27 -10 -25 -2 -24 C 4 -24 8 -28 14 -26 L 23 -25 L 24 -17 Q 18 -15 15 -12 "
        "C 6 -9 -4 -13 -12 -14 L -20 -13"
    )
    head = circle(25, -22.6, 5.2, 4.7) + box(25, -23.4, 7, 5.2, 2.4) + circle(22, -27.2, 1.8)
    near_legs = strand([(11, -19), (14, -10), (19, -1)], 8, 4.6, 3.4) + strand(
        [(-17, -21), (-17, -12), (-23, -7), (-24, -1)], 10, 6, 3.2, 3
    )
    far_legs = strand([(10, -16), (6, -8), (5, -1)], 6, 4, 3) + strand(
        [(-14, -17), (-10, -11), (-12, -6), (-9, -1)], 7, 4.4, 3, 3
    )
    tail = strand([(-20, -22), (-28, -17), (-34, -11), (-39, -14), (-38, -20)], 3, 2.6) + circle(
        -38, -20, 1.3
    )
    whole = trunk + head + near_legs + tail + box(17, -2.6, 6, 2.6, 1.3) + box(-25.6, -2.6, 5.6, 2.6, 1.3)
    rosette = discs(*((*polar(1, turn), 0.52) for turn in (0, 100, 200)))
    places = [
        (x + 2.4 * (row % 2), y + x % 3 / 2)
        for row, y in enumerate((-23, -19.6, -16.6))
        for x in range(-18, 18, 5)
    ]
    rosettes = joined(rosette.transformed(at(x, y, turn=40 * x)) for x, y in places)
    limbs = [
        (13, -12),
        (15, -8),
        (17, -4.6),
        (-18, -12),
        (-21, -9),
        (-23.4, -5),
        (-26, -19),
        (-30, -15),
        (-34, -11),
        (-38.6, -14),
        (-38, -19),
    ]
    return [
        Coat(far_legs + box(3.4, -2.6, 5.6, 2.6, 1.3) + box(-10.6, -2.6, 5.6, 2.6, 1.3), far),
        Coat(whole, fur),
        tint(
            figure("-12 -15.4 Q 0 -12.6 8 -13.4 L 8 -8 L -12 -8", "16 -15 Q 22 -21 33 -20 L 33 -12 L 17 -11"),
            "#fdf6e4",
            whole,
        ),
        solid(
            rosettes
            + discs(*((x, y, 0.75) for x, y in limbs), (22, -27.4, 0.8), (23, -22, 0.5), (24.6, -25, 0.5)),
            DARK,
        ),
        solid(figure("26.4 -24.4 L 29 -23.6 L 27.4 -22.8", "30.2 -23 L 32.3 -22.4 L 31.8 -20.6"), DARK),
    ]


@cache
def eagle() -> Motif:
    """Seen from above, with its head up."""
    arm = figure("0 -4 C 6 -8 14 -10 23 -9 L 26 -3 L 23 4 Q 12 7 2 5")
    pinions = (
        strand([(20, -7 + 1.7 * n), polar(17 - n, 72 + 10 * n, (20, -7 + 1.7 * n))], 3.4, 1.2)
        for n in range(6)
    )
    trailing = discs(*((x, 5.6 - (x - 10) ** 2 / 90, 1.9) for x in range(4, 25, 3)))
    coverts = figure("0 -4 C 6 -8 14 -10 23 -9 L 21 -5 L 18 -5 L 17 -2 L 13 -3 L 11 0 L 8 -1 L 6 2 L 0 2")
    wing, tail = arm + joined(pinions) + trailing, figure("-2.4 5 L 2.4 5 L 6.4 17 Q 0 20 -6.4 17")
    return [
        Coat(tail, "#b08d62"),
        solid(box(-7, 15, 14, 5), "#3a3340")._replace(within=tail),
        *(solid(stretched(wing, 0, 0, side, 1), "#3a3340") for side in (-1, 1)),
        *(Coat(stretched(coverts, 0, 0, side, 1), "#7a5a40") for side in (-1, 1)),
        solid(circle(0, 1, 3.6, 8.6), "#54402f"),
        Coat(figure("1 -12.4 Q 5.4 -12.4 5.4 -9.4 L 1.6 -9.6"), GOLD),
        Coat(
            figure("-3.2 -4 Q -3.4 -13 0.6 -13 Q 3 -13 2.6 -9 L 3.2 -4 L 1.4 -5 L 0 -3 L -1.4 -5"), "#d9ac66"
        ),
        detail(circle(1, -11.2, 0.45), DARK),
    ]
