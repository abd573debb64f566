"""Walls, towers, domes and arches. `x` is a part's middle and `base` the ground that it stands on."""

from generator.components.ornaments.outlines import box, figure, stretched
from generator.geometry.plane import Point
from generator.scene.palette import mix
from generator.scene.paths import Path, joined, polygon

from ..painter import Coat, detail, shade, solid, tint
from .land import Stone

_MERLON = 3.0
#: A tower must be taller than this to have room for ornament and a window.
_TALL = 13.0


def arch(x: float, base: float, width: float, height: float) -> Path:
    """The pointed arch of Persian building."""
    half, top = width / 2, base - height
    spring = top + min(0.72 * width, 0.8 * height)
    left = [
        (x - half, base),
        (x - half, spring),
        (x - half, (top + spring) / 2 - 0.1 * half),
        (x - 0.4 * half, top + 0.35 * half),
    ]
    return Path("MLCCLZ", [*left, (x, top), *((2 * x - px, py) for px, py in reversed(left))])


def arches(x: float, base: float, span: float, count: int, width: float, height: float) -> Path:
    return joined(arch(x + span * ((n + 0.5) / count - 0.5), base, width, height) for n in range(count))


def battlements(start: Point, end: Point) -> list[Point]:
    """The notched top of a wall, from left to right."""
    (x0, y0), (x1, y1) = start, end
    steps = 2 * max(1, round((x1 - x0) / _MERLON)) + 1
    points = []
    for n in range(steps):
        y = y0 + (y1 - y0) * (n + 0.5) / steps - (1.6 if n % 2 == 0 else 0)
        points += [(x0 + (x1 - x0) * n / steps, y), (x0 + (x1 - x0) * (n + 1) / steps, y)]
    return points


def brickwork(x: float, base: float, width: float, height: float) -> Path:
    """A few bricks, which stand for all."""
    columns, rows = int(width / 3.4), int(height / 2.1)
    return joined(
        box(x - width / 2 + 3.4 * column + 1.2 * (row % 2) + 0.2, base - 2.1 * row - 1.5, 1.9, 0.45)
        for row in range(rows)
        for column in range(columns)
        if (3 * column + 5 * row + round(x)) % 7 < 2
    )


def block(
    x: float, base: float, width: float, height: float, stone: Stone, crenellated: bool = False
) -> list[Coat]:
    """A building whose right side is in shade."""
    left, right, top = x - width / 2, x + width / 2, base - height
    corner = right - min(0.27 * width, 5)
    roof = battlements((left, top), (right, top)) if crenellated else [(left, top), (right, top)]
    outline = polygon([(left - 0.4, base), *roof, (right + 0.4, base)])
    return [
        Coat(outline, stone.face),
        tint(box(left, top - 2, width, 3), stone.light, outline),
        shade(box(corner, top - 2, right - corner + 1, height + 2), stone.shade, outline),
        detail(
            brickwork((left + corner) / 2, base, corner - left, height - 2), mix(stone.face, stone.shade, 0.6)
        ),
    ]


def house(x: float, base: float, width: float, height: float, stone: Stone) -> list[Coat]:
    """A flat-roofed house, with windows under the ends of its roof beams."""
    front = width - min(0.27 * width, 5)
    middle, top = x - (width - front) / 2, base - height
    beams = joined(
        box(middle - front / 2 + 1 + 1.9 * n, top + 1.7, 0.7, 0.7) for n in range(int((front - 0.8) / 1.9))
    )
    windows = arches(middle, top + 7.2, front - 1, max(1, int(front / 4)), 1.7, 3.4)
    return [*block(x, base, width, height, stone), detail(beams, stone.deep), solid(windows, stone.deep)]


def wall(start: Point, end: Point, height: float, stone: Stone) -> list[Coat]:
    """A curtain wall, whose foot runs from `start` to `end`."""
    (x0, y0), (x1, y1) = start, end
    outline = polygon([start, *battlements((x0, y0 - height), (x1, y1 - height)), end])
    count = int((x1 - x0) / 4.5)
    loopholes = joined(
        box(x0 + (x1 - x0) * share - 0.35, y0 + (y1 - y0) * share - height + 3, 0.7, 2)
        for share in ((n + 0.5) / count for n in range(count))
    )
    course = polygon(
        [(x0, y0 - height + 1), (x1, y1 - height + 1), (x1, y1 - height + 1.7), (x0, y0 - height + 1.7)]
    )
    bricks = brickwork((x0 + x1) / 2, min(y0, y1), x1 - x0, height - 5 - abs(y1 - y0))
    return [
        Coat(outline, mix(stone.face, stone.shade, 0.3)),
        detail(course + bricks, stone.shade),
        detail(loopholes, stone.deep),
    ]


def tower(x: float, base: float, width: float, height: float, stone: Stone, taper: float = 0.8) -> list[Coat]:
    """A round tower, with a band of brick lozenges under its parapet."""
    foot, neck, top = width / 2, taper * width / 2, base - height
    lip = neck + 0.6
    left = [(x - foot, base), (x - neck, top + 3), (x - lip, top + 2.2)]
    right = [(x + lip, top + 2.2), (x + neck, top + 3), (x + foot, base)]
    sill = [(x + foot / 2, base + 0.8), (x - foot / 2, base + 0.8)]
    outline = polygon([*left, *battlements((x - lip, top), (x + lip, top)), *right, *sill])

    def strip(start: float, end: float) -> Path:
        above = [(x + share * neck, top - 2) for share in (start, end)]
        return polygon([*above, *((x + share * foot, base + 1) for share in (end, start))])

    lozenge, count = figure("0 -0.9 L 0.65 0 L 0 0.9 L -0.65 0"), int(neck / 0.85) if height > _TALL else 0
    band = joined(stretched(lozenge, x + 1.6 * (n - (count - 1) / 2), top + 4.6, 1) for n in range(count))
    return [
        Coat(outline, stone.face),
        tint(strip(-0.78, -0.25), stone.light, outline),
        shade(strip(0.38, 1.5), stone.shade, outline),
        detail(band + box(x - neck, top + 2.5, 2 * neck, 0.45), mix(stone.shade, stone.deep, 0.5)),
        solid(arch(x - 0.3, top + 10.5, 1.4, 3.6) if height > _TALL else Path(), stone.deep),
    ]


def dome(x: float, base: float, width: float, height: float, stone: Stone) -> list[Coat]:
    shell = figure("-0.5 0 C -0.56 -0.55 -0.2 -0.84 0 -1 C 0.2 -0.84 0.56 -0.55 0.5 0")
    lee = figure("0 -1 C 0.2 -0.84 0.56 -0.55 0.5 0 L 0.18 0 C 0.26 -0.4 0.14 -0.76 0 -1")
    sheen = figure("-0.38 -0.14 C -0.38 -0.5 -0.22 -0.7 -0.08 -0.84 C -0.2 -0.6 -0.26 -0.4 -0.25 -0.14")
    shell, lee, sheen = (stretched(part, x, base, width, height) for part in (shell, lee, sheen))
    return [Coat(shell, stone.face), tint(sheen, stone.light), shade(lee, stone.shade)]


def portal(x: float, base: float, width: float, height: float, stone: Stone) -> list[Coat]:
    """An iwan: a deep arch in a tall frame, with a door at its back."""
    recess, top = arch(x, base, 0.66 * width, 0.8 * height), base - height
    back_wall = arch(x + 0.12 * width, base, 0.6 * width, 0.7 * height)
    frieze = arches(x, top + 0.15 * height, 0.86 * width, max(3, round(width / 2.4)), 1.1, 0.09 * height)
    return [
        Coat(box(x - width / 2, top, width, height), stone.light),
        detail(frieze, stone.shade),
        shade(recess, stone.shade),
        tint(back_wall, mix(stone.face, stone.shade, 0.45), recess),
        solid(arch(x, base, 0.34 * width, 0.48 * height), stone.deep),
    ]


def stairs(
    x: float, base: float, width: float, height: float, stone: Stone, taper: float = 0.6
) -> list[Coat]:
    half, narrow, count = width / 2, taper * width / 2, max(2, round(height / 1.4))
    flight = polygon(
        [(x - half, base), (x - narrow, base - height), (x + narrow, base - height), (x + half, base)]
    )
    risers = joined(box(x - half, base - height * n / count - 0.5, width, 0.5) for n in range(count))
    return [Coat(flight, stone.light), detail(risers, stone.shade, flight)]
