"""Mountains, hills, dunes and rocks. The long ones reach across the picture, and down out of it."""

import math
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from generator.components.ornaments.outlines import box, clockwise, curve, down_to, figure, lens, stretched
from generator.geometry.plane import Point
from generator.scene.palette import Rgb, mix
from generator.scene.paths import Path, joined, polygon, trace

from ..painter import FLOOR, STAGE_WIDTH, Coat, Kind, Motif, Painter, detail, shade, tint

SNOW, SNOW_SHADE = "#ffffff", "#aebfd9"


class Stone(NamedTuple):
    """A material in four lights."""

    light: str
    face: str
    shade: str
    deep: str


def ground(painter: Painter, skyline: str) -> Path:
    """The land under a line across the stage, in `trace`'s notation. A wide picture repeats it, mirrored."""
    line = trace(f"M {skyline}")
    back = Path("M" + line.verbs[:0:-1], [(-x, y) for x, y in reversed(line.points)])
    span = 2 * line.points[-1][0]
    reach = math.ceil((painter.view.width - STAGE_WIDTH) / span / 2 - 0.01)
    parts = [stretched(back if n % 2 else line, n * span, 0, 1) for n in range(-reach, reach + 1)]
    verbs = "M" + "".join(part.verbs[1:] for part in parts)
    return down_to(Path(verbs, [parts[0].points[0], *(p for part in parts for p in part.points[1:])]), FLOOR)


def terrain(painter: Painter, skyline: str, colour: str, crest: str | None = None, rim: float = 1.6) -> Motif:
    """The `ground` under `skyline`, with a rim of light or snow along its top."""
    land = ground(painter, skyline)
    if crest is None:
        return [Coat(land, colour)]
    return [Coat(land, crest), tint(stretched(land, 0.4 * rim, rim, 1), colour, land)]


def level(painter: Painter, y: float, colour: str | Rgb, kind: Kind = Kind.BODY) -> Coat:
    """Flat ground from `y` down."""
    return Coat(box(painter.view.x - 2, y, painter.view.width + 4, FLOOR - y), colour, kind=kind)


def flecks(painter: Painter, count: int, top: float, bottom: float, length: float, colour: str) -> Coat:
    """Ripples, or marks in the ground, which grow towards the eye."""
    sizes = ((x, y, 0.35 + (y - top) / (bottom - top)) for x, y in painter.scatter(count, top, bottom))
    return detail(joined(lens(x, y, length * size, 0.3 + 0.45 * size) for x, y, size in sizes), colour)


def _jagged(random: Random, start: Point, end: Point, steps: int, sway: float) -> list[Point]:
    (x0, y0), (x1, y1) = start, end
    inner = [
        (x0 + (x1 - x0) * n / steps + (-1) ** n * random.uniform(0.3, 1) * sway, y0 + (y1 - y0) * n / steps)
        for n in range(1, steps)
    ]
    return [start, *inner, end]


def peak(random: Random, x: float, width: float, height: float, stone: Stone, snow: float) -> list[Coat]:
    top, sway = (x, -height), width / 30
    left, right = (_jagged(random, top, (x + side * width / 2, 0), 5, sway) for side in (-1, 1))
    outline = polygon([*left[::-1], *right[1:], (x + width / 2, 12), (x - width / 2, 12)])
    spine = _jagged(random, top, (x + width * random.uniform(0, 0.14), 0), 5, 1.3 * sway)
    lee = polygon([*spine, (spine[-1][0], 12), (x + width / 2, 12), *right[:0:-1]])
    coats = [Coat(outline, stone.face), shade(lee, stone.shade)]
    if snow:
        hem = [
            (x + width * (n / 14 - 0.5), -height * (1 - snow + (-1) ** n * random.uniform(0.03, 0.14)))
            for n in range(15)
        ]
        cap = polygon([*hem, (x + width / 2, -height - 1), (x - width / 2, -height - 1)])
        coats += [Coat(cap, SNOW, within=outline), tint(cap, mix(SNOW_SHADE, stone.shade, 0.4), lee)]
    return coats


def mountains(painter: Painter, height: float, gap: float, stone: Stone, snow: float = 0) -> Motif:
    """A range, with snow on the share `snow` of each peak's height."""
    random = painter.random
    peaks = sorted(((height * random.uniform(0.55, 1), x) for x in painter.across(gap, 0.25)), reverse=True)
    return [coat for tall, x in peaks for coat in peak(random, x, 1.25 * gap + 0.8 * tall, tall, stone, snow)]


def hills(painter: Painter, rise: float, gap: float, colour: str, crest: str) -> Motif:
    """Rolling ground, with the light along its top."""
    uniform = painter.random.uniform
    tops = [(x, -rise * (n % 2) * uniform(0.6, 1)) for n, x in enumerate(painter.across(gap, 0.15))]
    land = down_to(curve(tops), FLOOR)
    under = down_to(curve([(x + 2, 0.45 * y + 0.6) for x, y in tops]), FLOOR)
    return [Coat(land, crest), tint(under, colour, land)]


def dunes(painter: Painter, rise: float, gap: float, sand: Stone) -> Motif:
    """Each dune has a sharp crest that snakes towards the eye, with shade on its lee."""
    uniform = painter.random.uniform
    places = painter.across(gap, 0.15)
    crests = [(x, -rise * uniform(0.65, 1)) for x in (places[0] - gap, *places)]
    skyline, lees = [crests[0]], []
    for (x0, y0), (x1, y1) in pairwise(crests):
        span = x1 - x0
        hollow = (x0 + 0.48 * span, 0.0)
        fall = [(x0 + 0.14 * span, 0.8 * y0), (x0 + 0.3 * span, 0.0), hollow]
        skyline += [*fall, (x0 + 0.68 * span, 0.0), (x1 - 0.16 * span, 1.05 * y1), (x1, y1)]
        toe = (x0 - 0.2 * span, 1.15 * rise)
        back = [(x0 + 0.4 * span, 0.6 * rise), (x0 + 0.1 * span, rise), toe]
        crest = [(x0 + 0.26 * span, 0.25 * rise), (x0 - 0.14 * span, 0.2 * y0), (x0, y0)]
        lees.append(Path("MCCCZ", [(x0, y0), *fall, *back, *crest]))
    land = down_to(Path("M" + "C" * (len(skyline) // 3), skyline), FLOOR)
    ripples = joined(
        lens(x - 0.24 * gap - n * 0.3 * rise, y * 0.3 + n * 0.2 * rise, 0.2 * gap, 0.045 * rise)
        for x, y in crests
        for n in range(1, 4)
    )
    return [Coat(land, sand.face), detail(ripples, sand.light, land), shade(joined(lees), sand.shade)]


@cache
def rocks(stone: Stone) -> Motif:
    large = figure("-14 2 L -11 -8 L -5 -15 L 3 -13.5 L 8 -7 L 10 2 L -3 4.4")
    small = figure("4 3 L 6.5 -3.6 L 12 -5.4 L 16.5 -1.6 L 18 3 L 12 4.8")
    return [
        Coat(large, stone.face),
        tint(figure("-11 -8 L -5 -15 L 3 -13.5 L -2 -9.6"), stone.light),
        shade(figure("3 -13.5 L 8 -7 L 10 2 L -3 4.4 L 0.6 -4 L -2 -9.6"), stone.shade),
        Coat(small, stone.face),
        tint(figure("6.5 -3.6 L 12 -5.4 L 11 -2"), stone.light),
        shade(clockwise(polygon([(12, -5.4), (16.5, -1.6), (18, 3), (12, 4.8), (11, -2)])), stone.shade),
    ]
