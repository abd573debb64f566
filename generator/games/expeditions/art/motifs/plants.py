"""Trees, ferns, reeds and flowers."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

from generator.components.ornaments.outlines import box, clockwise, figure, lens, limb, ribbon, stretched
from generator.geometry.plane import Point, at
from generator.scene.palette import mix
from generator.scene.paths import Path, circle, joined, polar, polygon

from ..painter import FLOOR, Coat, Motif, Painter, detail, shade, solid, tint
from .land import SNOW, SNOW_SHADE, Stone

BARK = "#4a3324"
#: Smaller trees are too far off to show the light on their tops.
_SUNLIT_RADIUS = 5.0


def frond(root: Point, turn: float, length: float, droop: float, breadth: float) -> Path:
    """A feathered leaf that sets out at `turn` degrees from upright, and bends by `droop` more."""
    steps, spot = 9, root
    left, right = list[Point](), list[Point]()
    for step in range(steps):
        heading = turn + droop * step / steps
        reach = breadth * math.sin(math.pi * (step + 1.2) / (steps + 1.4))
        for edge, side in ((left, -1), (right, 1)):
            edge += [
                polar(0.3 * reach, heading + 90 * side, spot),
                polar(1.5 * reach, heading + 42 * side, spot),
            ]
        spot = polar(length / steps, heading, spot)
    return clockwise(polygon([*left, polar(breadth / 2, turn + droop, spot), *right[::-1]]))


@cache
def palm(leaf: Stone) -> Motif:
    top = (7.0, -50.0)
    trunk = ribbon([(0, 2), (0.6, -18), (3.4, -36), top], [4.6, 3.3, 2.7, 2.4])
    rings = joined(limb((-4, -y), (12, -y - 2.5), 0.5) for y in range(2, 48, 3))
    behind, before = (
        joined(frond(top, turn, 23 - abs(turn) / 22, math.copysign(72, turn), 2.7) for turn in turns)
        for turns in ((-112, -62, -12, 36, 88), (-88, -36, 10, 60, 114))
    )
    dates = joined(
        circle(7 + side * x, y, 0.75)
        for side in (-1, 1)
        for x, y in ((1.6, -47.6), (3, -47), (2, -46.2), (3.3, -45.4), (2.3, -44.6))
    )
    return [
        Coat(trunk, BARK),
        detail(rings, "#7d5a3a", trunk),
        Coat(behind, leaf.shade),
        Coat(dates, "#d9772b"),
        Coat(before, leaf.face),
    ]


@cache
def fern(leaf: Stone) -> Motif:
    behind, before = (
        joined(frond((0, 1), turn, 22 - abs(turn) / 9, 1.1 * turn + 12, 2.3) for turn in turns)
        for turns in ((-46, -8, 30), (-27, 12, 52))
    )
    return [Coat(behind, leaf.face), Coat(before, leaf.light)]


@cache
def cypress(leaf: Stone) -> Motif:
    tree = figure("0.6 -52 C 3 -40 8 -24 7 -11 Q 6 -3 0 -3 Q -6 -3 -7 -11 C -8 -24 -3 -40 0.6 -52")
    lee = figure("0.6 -52 L 9 -40 L 9 0 L 0 0 Q 4 -8 1 -13 Q 4.6 -19 1 -25 Q 3.6 -31 0.6 -36 Q 2 -44 0.6 -52")
    sprigs = joined(lens(x, y, 6, 0.9, turn=82) for x, y in ((-4, -13), (-2, -21), (-3.4, -27), (-1.2, -35)))
    return [
        solid(box(-1, -4, 2, 6), BARK),
        Coat(tree, leaf.face),
        shade(lee, leaf.shade, tree),
        detail(sprigs, leaf.light),
    ]


@cache
def fir(leaf: Stone) -> Motif:
    """Under snow."""
    boughs = figure(
        "0 -13 Q 4 -5 10 0 L 5.5 -0.6 L 3.6 1.4 L 0 0 L -3.6 1.4 L -5.5 -0.6 L -10 0 Q -4 -5 0 -13"
    )
    drift = figure(
        "0 -13 Q 3 -7 7 -2.8 L 3.4 -4 L 1.4 -2 L -1.4 -4 L -4.4 -1.8 L -5 -3 L -8.4 -1.4 Q -4 -5 0 -13"
    )
    coats = [solid(box(-1.1, -5, 2.2, 7), BARK)]
    for y, scale in ((-4, 1.15), (-12, 0.98), (-19.5, 0.8), (-26.5, 0.62), (-32.5, 0.45)):
        tier, snow = (stretched(part, 0, y, scale, scale**0.4) for part in (boughs, drift))
        coats += [
            solid(tier, leaf.shade),
            Coat(snow, SNOW),
            tint(box(0.6, y - 16, 12, 18), SNOW_SHADE, snow),
        ]
    return coats


@cache
def _crown(variety: int) -> Path:
    """A billowing outline about 1 in radius."""
    random, lobes = Random(variety), 7
    turns = [360 * (n + random.uniform(-0.28, 0.28)) / lobes for n in range(lobes)]
    notches = [random.uniform(0.66, 0.86) for _ in turns]
    points = [polar(notches[0], turns[0])]
    for start, end, notch in zip(
        turns, [*turns[1:], turns[0] + 360], [*notches[1:], notches[0]], strict=True
    ):
        reach = notch + 0.26 + (end - start) / 330
        points += [polar(reach, start - 3), polar(reach, end + 3), polar(notch, end)]
    return Path("M" + "C" * lobes + "Z", points)


def grove(trees: Sequence[tuple[float, float, float]], leaf: Stone) -> list[Coat]:
    """The crowns of trees, each given as x, y and radius."""

    def crowns(left: float, up: float, across: float, tall: float) -> Path:
        verbs, points = "", list[Point]()
        for n, (x, y, radius) in enumerate(trees):
            crown = _crown((n + round(9 * up)) % 6)
            x, y, width, height = x - left * radius, y - up * radius, across * radius, tall * radius
            verbs += crown.verbs
            # Foliage needs no precision, and there is so much of it that the digits would double a PDF.
            points += [
                ((5 * (width * u + x) + 0.5) // 1 / 5, (5 * (height * v + y) + 0.5) // 1 / 5)
                for u, v in crown.points
            ]
        return Path(verbs, points)

    coats = [Coat(crowns(0, 0, 1.08, 0.92), leaf.shade), tint(crowns(0.14, 0.26, 0.84, 0.6), leaf.face)]
    if trees[0][2] > _SUNLIT_RADIUS:
        coats.append(tint(crowns(0.3, 0.48, 0.5, 0.28), mix(leaf.face, leaf.light, 0.7)))
    return coats


def forest(painter: Painter, radius: float, roll: float, leaf: Stone) -> Motif:
    """A wooded slope across the picture."""
    uniform = painter.random.uniform
    phase = uniform(0, math.tau)
    trees = []
    for x in painter.across(1.45 * radius, 0.15):
        y = roll * (math.sin(x / 19 + phase) - 1) / 2 + radius * uniform(-0.25, 0.25)
        trees.append((x, y, radius * uniform(0.85, 1.2)))
    ground = clockwise(polygon([*((x, y) for x, y, _ in trees), (trees[-1][0], FLOOR), (trees[0][0], FLOOR)]))
    crowns, *lights = grove(trees, leaf)
    return [crowns._replace(path=crowns.path + ground), *lights]


@cache
def beech(leaf: Stone) -> Motif:
    """A tall tree that leans into the picture from its edge."""
    trunk = ribbon([(0, 4), (1, -10), (0, -45), (2, -75), (0, -100)], [15, 8, 6.4, 5.4, 4])
    boughs = ribbon([(1, -62), (9, -76), (22, -86), (30, -94)], [4, 3.6, 3.4, 1.4])
    ivy = joined(
        lens(x, y, 9, 0.7, turn=91) for x, y in ((-1, -12), (1.6, -24), (-1.4, -38), (1, -52), (0.6, -70))
    )
    in_shade = leaf._replace(face=leaf.shade, shade=leaf.deep, light=leaf.face)
    return [
        *grove([(-4, -104, 15), (17, -104, 12), (35, -101, 8)], in_shade),
        Coat(trunk + boughs, BARK),
        detail(ivy, "#7a6444"),
        *grove([(-7, -76, 11), (-2, -92, 12), (13, -91, 10), (28, -88, 8), (7, -80, 7), (2, -116, 14)], leaf),
    ]


def blades(turns: range, length: float) -> Path:
    blade = figure("-0.035 0 Q -0.03 -0.6 0.14 -1 Q 0.03 -0.55 0.035 0")
    return joined(
        clockwise(
            blade.transformed(at(turn / 14, 1, length * (1 - abs(turn) / 130 - n % 2 / 6), turn, turn < 0))
        )
        for n, turn in enumerate(turns)
    )


@cache
def reeds(leaf: Stone) -> Motif:
    tips = [polar(length, turn) for length, turn in ((34, -8), (41, 3), (31, 14))]
    stems = joined(limb((x / 6, 1), (1.12 * x, 1.12 * y), 0.8, 0.35) for x, y in tips)
    heads = joined(box(-1, -3, 2, 7.5, 1).transformed(at(x, y, turn=x * 1.7)) for x, y in tips)
    return [solid(blades(range(-26, 27, 10), 30) + stems, leaf.deep), Coat(heads, leaf.light)]


@cache
def tulips(petal: Stone, leaf: str) -> Motif:
    cup = figure("0 0 C -4 0 -4.4 -4.4 -3.8 -8 L -1.6 -5.4 L 0 -8.8 L 1.6 -5.4 L 3.8 -8 C 4.4 -4.4 4 0 0 0")
    front = figure("0 0 C -3 -1.4 -2 -5.6 0 -8.8 C 2 -5.6 3 -1.4 0 0")
    heads = [at(x, y, scale, 1.6 * x) for x, y, scale in ((-8, -14, 0.8), (0.6, -21, 1), (9, -12, 0.85))]
    stems = joined(limb((head.e / 5, 1), (head.e, head.f - 1), 0.8) for head in heads)
    return [
        solid(stems + blades(range(-48, 49, 24), 17), leaf),
        Coat(joined(cup.transformed(head) for head in heads), petal.face),
        Coat(joined(front.transformed(head) for head in heads), petal.light),
    ]
