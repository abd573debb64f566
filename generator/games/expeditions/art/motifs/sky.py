"""Skies in bands of light, with the sun, the moon, stars, clouds and birds."""

import math
from functools import cache
from itertools import pairwise

from generator.components.ornaments.outlines import curve, down_to, figure, limb, pierced, stretched
from generator.geometry.plane import Point, Rect, at
from generator.scene.palette import WHITE, Rgb, mix
from generator.scene.paths import Path, circle, joined, polar, polygon, star

from ..painter import HORIZON, Kind, Motif, Painter, glow, solid

_BANDS = 8
_RAYS = 18


def _bands(painter: Painter) -> list[tuple[Path, Rgb]]:
    """Broad overhead and narrow at the horizon, and bowed like the sky."""
    view = painter.view.inset(-2)
    heights = [1 - step / _BANDS for step in range(1, _BANDS)]
    edges = [(view.y, 0.0), *((HORIZON - 6 - (HORIZON - 6 - view.y) * h**1.35, 5 * h) for h in heights)]

    def edge(y: float, bow: float) -> list[Point]:
        return [
            (view.x, y + bow),
            (view.x / 3, y - bow / 3),
            (view.right / 3, y - bow / 3),
            (view.right, y + bow),
        ]

    # Each band reaches only a little under the next: a pile of them would show at the rim of a clip.
    return [
        (Path("MCLCZ", edge(*top) + edge(y + 0.4, bow)[::-1]), painter.light.sky(1 - step / (_BANDS - 1)))
        for step, (top, (y, bow)) in enumerate(pairwise([*edges, (view.bottom, 0.0)]))
    ]


def sky(painter: Painter, centre: Point, radius: float, shine: str, rays: bool = False) -> None:
    """The sky, brightened in rings or rays around the sun or moon at `centre`."""
    bands, (x, y) = _bands(painter), centre
    painter.taken.append(Rect.around(x, y, 2.3 * radius, 2.3 * radius))
    veils: list[tuple[Path | None, float]] = [(None, 0.0)]
    if rays:
        reach, half = 2 * max(painter.view.size), 90 / _RAYS
        turns = [360 * (step + painter.nearness) / _RAYS for step in range(_RAYS)]
        beams = (
            polygon([centre, polar(reach, a - half, centre), polar(reach, a + half, centre)]) for a in turns
        )
        veils.append((joined(beams), 0.14))
    else:
        veils.append((circle(x, y, 2.9 * radius), 0.1))
    veils += [(circle(x, y, 2.05 * radius), 0.22), (circle(x, y, 1.45 * radius), 0.42)]
    # Flat colour cannot be seen through, so each veil is the same bands again, a little paler.
    painter.put(
        [glow(band, mix(hue, shine, share), within=veil) for veil, share in veils for band, hue in bands]
    )


def sun(painter: Painter, radius: float, shine: str, rays: bool = False, lowest: float = 46) -> None:
    """The sky with a sun that rises on the right and sinks to the left as the journey goes on."""
    climb = math.sin(math.pi * painter.between(0, 0.86))
    centre = (
        painter.between(0.56, -0.64) * painter.view.right,
        lowest - (lowest - max(painter.view.y + 27, 0)) * climb,
    )
    radius *= 1.3 - 0.4 * climb
    sky(painter, centre, radius, shine, rays)
    if painter.line_art:
        beams = (
            limb(
                polar(1.3 * radius, turn, centre),
                polar((1.7 + turn % 20 / 25) * radius, turn, centre),
                0.45,
                0.2,
            )
            for turn in range(0, 360, 10)
        )
        painter.put([solid(joined(beams), shine)])
    painter.put([glow(circle(*centre, radius), shine, Kind.BODY)])


def moon(painter: Painter, centre: Point, radius: float, shine: str, fullness: float) -> None:
    """A crescent at `fullness` 0, and a full moon at 1."""
    bulge, k = 1.65 * fullness - 0.65, 0.5523
    edge = [(k, -1), (1, -k), (1, 0), (1, k), (k, 1), (0, 1)]
    points = [(0.0, -1.0), *edge, *((-bulge * x, -y) for x, y in edge)]
    disc = Path("MCCCCZ", points).transformed(at(*centre, radius, 25))
    seas = (
        circle(-0.3, -0.3, 0.24)
        + circle(0.35, 0.15, 0.17)
        + circle(-0.1, 0.48, 0.12)
        + circle(0.3, -0.45, 0.1)
    )
    craters = glow(stretched(seas, *centre, radius), mix(shine, painter.light.middle, 0.16), within=disc)
    earthshine = glow(circle(*centre, radius), mix(painter.light.middle, shine, 0.36), Kind.BODY)
    painter.put([earthshine, glow(disc, shine, Kind.BODY), craters])


def stars(painter: Painter, count: int, shine: str) -> None:
    """`count` stars to a sky of the usual size."""
    view, uniform = painter.view, painter.random.uniform
    count = round(count * min(6, view.width * (HORIZON - view.y) / 7000))
    spots = [(uniform(view.x, view.right), uniform(view.y, HORIZON - 14)) for _ in range(count)]
    spots = [spot for spot in spots if not any(map(Rect.around(*spot, 3, 3).overlap, painter.taken))]
    sparkle, speck = star(0, 0, 1, 0.24, 4), star(0, 0, 1, 0.75, 4)
    bright = joined(stretched(sparkle, *spot, uniform(1.2, 2.5)) for spot in spots[: count // 9])
    faint = joined(stretched(speck, *spot, uniform(0.3, 0.6)) for spot in spots[count // 9 :])
    painter.put(
        [glow(faint, mix(shine, painter.light.middle, 0.25), Kind.DETAIL), glow(bright, shine, Kind.SOLID)]
    )


@cache
def _cumulus() -> Path:
    return figure(
        "-20 0 C -20 -3 -16 -4.6 -13.5 -3.6 C -14 -8 -8.5 -10 -6 -7.4 C -5.5 -14 5 -14.5 6 -7.6 "
        "C 9 -9.4 13 -7.4 12.6 -4 C 16 -5.4 21 -3.6 22 0"
    )


@cache
def _stratus() -> Path:
    return figure(
        "-23 0 Q -17 -1 -13 -2.4 C -12 -5 -8 -5.4 -6.4 -4 C -5 -7.6 1 -7.8 2.6 -4.4 C 5 -5.6 8 -4.6 8.6 -2.8 "
        "Q 15 -1.2 24 0 Q 0 1.4 -23 0",
        "-3 2.8 Q 8 1.2 19 2.6 Q 8 3.8 -3 2.8",
    )


def clouds(painter: Painter, count: int, heaped: bool = False) -> None:
    """`count` clouds to a sky of the usual width, where there is room for them."""
    outline, view = _cumulus() if heaped else _stratus(), painter.view
    top = mix(painter.light.horizon, WHITE if heaped else painter.light.middle, 0.7 if heaped else 0.12)
    cloud = [
        glow(outline, mix(top, painter.light.middle, 0.38), Kind.BODY),
        glow(stretched(outline, -1.6, -1.3, 1), top, within=outline),
    ]
    for step in range(round(count * min(3, view.width / 100))):
        scale = 0.95 - 0.2 * (step % 3)
        if spot := painter.clearing((34 * scale, 11 * scale), HORIZON - 22):
            painter.put(cloud, spot[0], spot[1] + 4 * scale, scale)


def mist(painter: Painter, y: float, ground: str) -> None:
    """Mist lying in a valley, thicker lower down, over land of the colour `ground`."""
    uniform, pale = painter.random.uniform, mix(painter.light.horizon, WHITE, 0.4)
    coats = []
    for drop, share in ((0, 0.3), (2.4, 0.58), (4.8, 0.85)):
        top = curve(
            [(x, drop + (-1) ** n * uniform(0.4, 1.6)) for n, x in enumerate(painter.across(17, 0.2))]
        )
        coats.append(glow(down_to(top, painter.view.height), mix(painter.light.on(ground), pale, share)))
    painter.stand(coats, 0, y, depth=y - 12)


def birds(painter: Painter, count: int, colour: str) -> None:
    wings = figure("-5 -1.6 Q -1.8 -2.8 0 0 Q 1.6 -3.2 5 -2.6 Q 2 -1.6 0.2 1.3 Q -1.8 -1.2 -5 -1.6")
    places = ((0, -3, 0.7), (6.5, 0.5, 0.55), (-5.5, 1.5, 0.5), (1.5, 4.5, 0.4))[:count]
    if count and (spot := painter.clearing((18, 11), HORIZON - 20)):
        flock = (wings.transformed(at(x, y, size, painter.random.uniform(-14, 14))) for x, y, size in places)
        painter.put([solid(joined(flock), colour)], *spot)


@cache
def eagle() -> Motif:
    wing = figure(
        "0 -1.6 C 3 -4.4 8 -5.6 12 -5.8 L 19 -7.6 L 15.6 -5 L 19.6 -5.2 L 15.4 -3.4 L 18.4 -2.8 L 14.4 -1.8 "
        "L 16 -0.6 L 12 -0.4 L 12 0.8 L 9 0.6 L 8.4 1.8 L 6 1.4 L 5 2.4 L 1.4 2.2 L 3 7 L 0 7.8"
    )
    head = figure("-1.5 -1.6 Q -1.6 -5.4 0.4 -5.4 L 2.8 -4.2 L 1.4 -3.8 L 1.5 -1.6")
    tilt = at(0, 0, turn=-14)
    wings = pierced(wing) + pierced(stretched(wing, 0.05, 0, -1, 1))
    return [solid(wings.transformed(tilt), "#3a3340"), solid(head.transformed(tilt), "#7a5a38")]


def snowfall(painter: Painter) -> None:
    view, uniform = painter.view, painter.random.uniform
    flakes = (
        circle(uniform(view.x, view.right), uniform(view.y, view.bottom), uniform(0.3, 0.7))
        for _ in range(70)
    )
    painter.frame([glow(joined(flakes), WHITE)], 0, 0)
