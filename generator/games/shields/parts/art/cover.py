"""The cover picture: the six cities under a shield that rockets break on. Lengths are in mm."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from generator.components.edition import FINE, FIRM, HAIRLINE
from generator.games.shields.parts.art.motifs import POWER_STATION, THINNEST, dome, pylon
from generator.games.shields.parts.art.scenery import LANDSCAPES, ROCKET, SKYLINES, WARSHIP
from generator.games.shields.parts.colours import AMBER_HEX, GLOW, GLOW_HEX, NAVY, OCEAN_HEX, TEAL
from generator.geometry.lattice import ROW_HEIGHT
from generator.geometry.plane import Point, Rect, at
from generator.scene.nodes import Group, Node, Shape
from generator.scene.palette import PAPER, WHITE, field, mark, mix
from generator.scene.paths import arc, circle, joined, line, polar, polygon, rectangle, star, trace

_ZENITH, _HORIZON = "#0c1c38", "#1c4670"
#: From the shore to above the highest rocket, in radii of the shield.
SIEGE_HEIGHT = 1.46
_SKY_BANDS = 16
_DAWN, _RAY, _RAYS = field("#fffbec"), field("#ffefc2"), 44
#: Square mm of sky for each star.
_SKY_A_STAR = 90.0
_RANGE = "M -0.95 0 L -0.68 -0.5 L -0.56 -0.44 L -0.28 -0.76 L -0.06 -0.42 "
_SNOW = "M -0.28 -0.76 L -0.2 -0.636 L -0.26 -0.67 L -0.29 -0.62 L -0.32 -0.67 L -0.376 -0.65 Z "
#: In radii of the shield, from the middle of the shore. Back to front, each hill with its colour.
_HILLS = (
    (_RANGE + "L 0.16 -0.36 L 0.36 -0.72 L 0.52 -0.48 L 0.62 -0.54 L 0.95 0 Z", "#1b4f7e"),
    (_SNOW + "M 0.36 -0.72 L 0.43 -0.615 L 0.37 -0.64 L 0.34 -0.6 L 0.305 -0.62 Z", "#d8fbff"),
    (
        "M -0.98 0 C -0.8 -0.3 -0.6 -0.33 -0.42 -0.32 C -0.2 -0.3 0.2 -0.28 0.42 -0.3 "
        "C 0.62 -0.31 0.82 -0.26 0.98 0 Z",
        "#2c8a78",
    ),
    (
        "M -1 0 C -0.9 -0.16 -0.6 -0.15 -0.4 -0.14 C -0.2 -0.24 0.2 -0.24 0.4 -0.14 "
        "C 0.6 -0.15 0.9 -0.16 1 0 Z",
        "#4aa56f",
    ),
    (
        "M -1.04 0 C -0.8 -0.07 -0.5 -0.04 -0.3 -0.06 C 0 -0.09 0.3 -0.05 0.5 -0.06 "
        "C 0.7 -0.06 0.9 -0.05 1.04 0 Z",
        "#86c276",
    ),
    (
        "M -1.12 0.012 Q -1.04 -0.03 -0.8 -0.016 Q 0 -0.03 0.8 -0.016 Q 1.04 -0.03 1.12 0.012 "
        "Q 0 0.04 -1.12 0.012 Z",
        "#f6dfa4",
    ),
)
_HARBOUR = "M 0.33 0.03 Q 0.36 -0.045 0.45 -0.045 Q 0.53 -0.045 0.56 0.03 Z"
#: By the hill that they stand on: each city's number, place and width, and the places of trees.
_CITIES = {
    2: ((1, -0.46, -0.305, 0.4), (6, 0.46, -0.285, 0.38)),
    3: ((2, -0.7, -0.11, 0.34), (5, 0.7, -0.11, 0.34)),
    4: ((3, -0.33, -0.04, 0.36),),
    5: ((4, 0.33, -0.012, 0.38),),
}
_TREES = {
    2: ((1, -0.7, -0.24), (1, -0.22, -0.28), (6, 0.22, -0.27), (1, 0.7, -0.23)),
    4: ((3, -0.56, -0.03), (3, -0.1, -0.04), (5, 0.08, -0.04), (5, 0.6, -0.03), (5, -0.84, -0.02)),
}
#: The angle on the shield that each rocket is aimed at, and how far off it still is, in radii.
_ROCKETS = ((-38, 0.0), (-12, 0.13), (24, 0.0), (47, 0.12), (64, 0.0))


class TimeOfDay(NamedTuple):
    """The night is for a rulebook, which is kept. The morning takes a third of its ink."""

    sea: str
    #: The glints on the sea.
    glint: str
    #: The shield's light outside it, and inside it from its rim to its heart.
    halo: tuple[str, str]
    dome: tuple[str, str]
    #: The share of white in the hills.
    haze: float


NIGHT = TimeOfDay("#17507c", "#6fdcea", ("#173a62", "#3fd0e4"), ("#15587c", "#6fd6d8"), 0)
MORNING = TimeOfDay(OCEAN_HEX, "#3f9fd0", ("#ffffff", "#8ce6f3"), ("#9fe6f2", "#f4feff"), 0.42)


def _night_sky(box: Rect, starless: Rect) -> list[Node]:
    """It pales towards its foot. Small text needs a `starless` part: a star would pass for a Persian dot."""
    rng, band = Random(1), box.height / _SKY_BANDS
    nodes: list[Node] = [
        Shape(rectangle(box.cut_top(step * band)[1]), field(mix(_ZENITH, _HORIZON, step / (_SKY_BANDS - 1))))
        for step in range(_SKY_BANDS)
    ]
    places = (
        Rect.around(box.x + rng.random() * box.width, box.y + rng.random() * box.height, size, size)
        for _ in range(int(box.width * box.height / _SKY_A_STAR))
        for size in [0.5 + 1.3 * rng.random() ** 3]
    )
    stars = joined(star(*p.centre, p.width / 2, p.width / 6, 4) for p in places if not p.overlap(starless))
    return [*nodes, Shape(stars, field("#4a76a4"))]


def morning_sky(box: Rect, sun: Point, line_art: bool) -> list[Node]:
    """The rays of a `sun` that is hidden by what stands there."""
    if line_art:
        return []
    reach, step = box.width + box.height, 360 / _RAYS
    rays = joined(
        polygon([sun, polar(reach, step * (ray - 0.25), sun), polar(reach, step * (ray + 0.25), sun)])
        for ray in range(_RAYS)
    )
    return [Group([Shape(rectangle(box), _DAWN), Shape(rays, _RAY)], clip=rectangle(box))]


def siege(box: Rect, shore: Point, radius: float, words: Rect, light: TimeOfDay | None) -> list[Node]:
    """Fills `box`, and must be clipped to it. The shield stands on `shore`, and rockets avoid the `words`.

    With no `light`, it is line art.
    """
    sky, sea = box.cut_top(shore[1] - box.y)
    # Drawn in mm around the shore, so that line weights do not depend on the size.
    scene = [*_shield(radius, light), *_island(radius, light), *_attack(radius, not light)]
    return [
        *(_night_sky(sky, words) if light is NIGHT else morning_sky(sky, shore, not light)),
        *([Shape(rectangle(sea), field(light.sea))] if light else []),
        Group(list(_reflections(radius, sea.height, light)), at(*shore)),
        Group(scene, at(*shore, flip=words.x > shore[0])),
    ]


def _reflections(radius: float, depth: float, light: TimeOfDay | None) -> Iterator[Node]:
    rng, pitch = Random(2), max(1.2, radius / 26)
    for row in range(1, int(depth / pitch) + 1):
        sunk, y = min(0.95, row * pitch / radius * 1.5), (row + 0.6) * pitch
        reach = 1.05 * radius * math.sqrt(1 - sunk * sunk)
        starts = ((2 * (step + 0.6 * rng.random()) / 7 - 1) * reach for step in range(7))
        glints = joined(line((x, y), (x + reach * (0.05 + 0.12 * rng.random()), y)) for x in starts)
        if not light:
            yield Shape(glints, None, TEAL, HAIRLINE)
            continue
        core = (0.03 + 0.09 * rng.random()) * radius
        yield Shape(glints, None, field(mix(light.glint, light.sea, 0.2 + 0.7 * sunk)), 0.3 * pitch)
        yield Shape(line((-core, y), (core, y)), None, field(mix(AMBER_HEX, light.sea, sunk)), 0.3 * pitch)


def _shield(radius: float, light: TimeOfDay | None) -> Iterator[Node]:
    line_art = not light
    if light:
        for reach, share in ((1.12, 0.07), (1.07, 0.16), (1.03, 0.34)):
            yield Shape(dome(0, reach * radius, 0), field(mix(*light.halo, share)))
        for step in range(7):
            yield Shape(dome(0, radius * (1 - step * 0.11), 0), field(mix(*light.dome, step / 7)))
    side = radius / 5
    levels = [row * side * ROW_HEIGHT for row in range(-5, 6)]
    rules = joined(line((-radius, y), (radius, y)) for y in levels)
    mesh = joined(rules.transformed(at(0, 0, turn=turn)) for turn in (0, 60, 120))
    ink = field(mix("#55b8cc", WHITE, light.haze)) if light else mark("#a9dbe2")
    yield Group([Shape(mesh, None, ink, THINNEST if line_art else FINE)], clip=dome(0, radius, 0))
    bow = arc(0, 0, radius, 180, 360)
    yield Shape(bow, None, GLOW if light is NIGHT else TEAL, 0.028 * radius)
    yield Shape(bow, None, PAPER, 0.028 * radius - 2 * FINE if line_art else 0.012 * radius)


def _island(radius: float, light: TimeOfDay | None) -> Iterator[Node]:
    line_art, outline = not light, None if light else NAVY
    sea, *_, haze = light or NIGHT
    if not line_art:
        beam = trace("M -0.012 -0.5 L -0.05 -1 L 0.05 -1 L 0.012 -0.5 Z").transformed(at(0, 0, radius))
        yield Shape(beam, field(mix(GLOW_HEX, "#ffffff", 0.6)))
    for number, (hill, colour) in enumerate(_HILLS):
        ground = field(mix(colour, WHITE, haze))
        yield Shape(trace(hill).transformed(at(0, 0, radius)), ground, outline, 1.5 * HAIRLINE)
        for region, x, y in _TREES.get(number, ()):
            plant = LANDSCAPES[region - 1].plants[0]
            yield plant.at(x * radius, y * radius, 0.12 * radius, outline)
        if number == 3:
            yield POWER_STATION.at(0, -0.19 * radius, 0.42 * radius, outline)
        if number == 5:
            yield Shape(trace(_HARBOUR).transformed(at(0, 0, radius)), field(sea), outline, 1.5 * HAIRLINE)
        for city, x, y, width in _CITIES.get(number, ()):
            yield SKYLINES[city - 1].at(x * radius, y * radius, width * radius, outline)
    for way in (-1, 1):
        x, y = polar(radius, way * 76)
        yield from pylon(x, 0, -y, 0, PAPER if light is NIGHT else NAVY)
        yield from _flash(x, y, 0.06 * radius, line_art)
    yield from _flash(0, -radius, 0.09 * radius, line_art)


def _flash(x: float, y: float, size: float, line_art: bool) -> Iterator[Node]:
    yield Shape(star(x, y, size, 0.45 * size, 8), field(AMBER_HEX), NAVY if line_art else None, HAIRLINE)
    if not line_art:
        yield Shape(circle(x, y, 0.3 * size), PAPER)


def _attack(radius: float, line_art: bool) -> Iterator[Node]:
    outline = NAVY if line_art else None
    for angle, distance in _ROCKETS:
        x, y = polar((1.01 + distance) * radius, angle)
        if distance:
            yield ROCKET.at(x, y, 0.24 * radius, outline, angle + 205)
            continue
        trail = trace("M -0.022 0 Q 0 -0.3 0.14 -0.56 Q 0.03 -0.3 0.022 0 Z")
        yield Shape(trail.transformed(at(x, y, radius, angle + 12)), field("#f58a3c"), outline, HAIRLINE)
        yield Shape(star(x, y, 0.15 * radius, 0.06 * radius, 9, angle), field("#f0623c"), outline, FIRM / 2)
        yield from _flash(x, y, 0.1 * radius, line_art)
    yield WARSHIP.at(0.92 * radius, 0.19 * radius, 0.32 * radius, outline, flip=True)
