"""Skies in bands of light, with the sun, the moon, stars, clouds, weather and birds."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.components.ornaments.outlines import curve, discs, down_to, figure, lens, limb, stretched
from generator.geometry.plane import Point, at
from generator.scene.palette import WHITE, Rgb, mix
from generator.scene.paths import Path, circle, joined, polar, polygon, star

from ..painter import FLOOR, Kind, Motif, Painter, glow, solid

_BANDS = 8
_RAYS = 18
#: A cloud or a flock: x, y and scale.
Spot = tuple[float, float, float]


class Halo(NamedTuple):
    """The sky's brightening, in rings or rays, around something that shines."""

    x: float
    y: float
    radius: float
    shine: str
    rays: bool = False


def _bands(painter: Painter, horizon: float) -> list[tuple[Path, Rgb]]:
    """Broad overhead and narrow at the horizon, and bowed like the sky."""
    view = painter.view.inset(-2)
    heights = [1 - step / _BANDS for step in range(1, _BANDS)]
    edges = [(view.y, 0.0), *((horizon - 6 - (horizon - 6 - view.y) * h**1.35, 5 * h) for h in heights)]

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


def sky(painter: Painter, horizon: float, halo: Halo | None = None) -> None:
    bands = _bands(painter, horizon)
    painter.draw([glow(band, hue) for band, hue in bands])
    if halo is None:
        return
    x, y, radius, shine, rays = halo
    widest = circle(x, y, 2.9 * radius)
    if rays:
        reach, half = 2 * max(painter.view.size), 90 / _RAYS
        widest = joined(
            polygon([(x, y), polar(reach, turn - half, (x, y)), polar(reach, turn + half, (x, y))])
            for turn in range(0, 360, 360 // _RAYS)
        )
    veils = (
        (widest, 0.16 if rays else 0.1),
        (circle(x, y, 2.05 * radius), 0.22),
        (circle(x, y, 1.45 * radius), 0.42),
    )
    # Flat colour cannot be seen through, so each veil is the same bands again, a little paler.
    painter.draw(
        [glow(band, mix(hue, shine, share), within=veil) for veil, share in veils for band, hue in bands]
    )


def sun(painter: Painter, horizon: float, halo: Halo) -> None:
    """The sky, with the sun in it."""
    centre, radius = (halo.x, halo.y), halo.radius
    sky(painter, horizon, halo)
    if painter.line_art and halo.rays:
        tips = {turn: polar((1.5 + turn % 20 / 25) * radius, turn, centre) for turn in range(0, 360, 10)}
        beams = (limb(polar(1.2 * radius, turn, centre), tip, 0.45, 0.2) for turn, tip in tips.items())
        painter.draw([solid(joined(beams), halo.shine)])
    painter.draw([glow(circle(*centre, radius), halo.shine, Kind.BODY)])


def moon(painter: Painter, centre: Point, radius: float, shine: str, fullness: float) -> None:
    """A crescent at `fullness` 0, and a full moon at 1."""
    bulge, k = 1.65 * fullness - 0.65, 0.5523
    edge = [(k, -1), (1, -k), (1, 0), (1, k), (k, 1), (0, 1)]
    points = [(0.0, -1.0), *edge, *((-bulge * x, -y) for x, y in edge)]
    disc = Path("MCCCCZ", points).transformed(at(*centre, radius, 25))
    seas = discs((-0.3, -0.3, 0.24), (0.35, 0.15, 0.17), (-0.1, 0.48, 0.12), (0.3, -0.45, 0.1))
    craters = glow(stretched(seas, *centre, radius), mix(shine, painter.light.middle, 0.1), within=disc)
    painter.draw([glow(disc, shine, Kind.BODY), craters])


def stars(painter: Painter, count: int, lowest: float, shine: str) -> None:
    uniform, spots = painter.random.uniform, painter.scatter(count, painter.view.y, lowest)
    sparkle, speck = star(0, 0, 1, 0.24, 4), star(0, 0, 1, 0.75, 4)
    bright = joined(stretched(sparkle, *spot, uniform(1.2, 2.5)) for spot in spots[3::8])
    faint = joined(stretched(speck, *spot, uniform(0.3, 0.6)) for n, spot in enumerate(spots) if n % 8 != 3)
    painter.draw(
        [glow(faint, mix(shine, painter.light.middle, 0.25), Kind.DETAIL), glow(bright, shine, Kind.SOLID)]
    )


_CUMULUS = figure(
    "-20 0 C -20 -3 -16 -4.6 -13.5 -3.6 C -14 -8 -8.5 -10 -6 -7.4 C -5.5 -14 5 -14.5 6 -7.6 "
    "C 9 -9.4 13 -7.4 12.6 -4 C 16 -5.4 21 -3.6 22 0"
)
_STRATUS = figure(
    "-23 0 Q -17 -1 -13 -2.4 C -12 -5 -8 -5.4 -6.4 -4 C -5 -7.6 1 -7.8 2.6 -4.4 C 5 -5.6 8 -4.6 8.6 -2.8 "
    "Q 15 -1.2 24 0 Q 0 1.4 -23 0",
    "-3 2.8 Q 8 1.2 19 2.6 Q 8 3.8 -3 2.8",
)


def clouds(painter: Painter, *spots: Spot, heaped: bool = False) -> None:
    """Clouds at `spots`, and more like them in whatever sky a wide or a tall picture adds."""
    outline, light, uniform = _CUMULUS if heaped else _STRATUS, painter.light, painter.random.uniform
    top = mix(light.horizon, WHITE if heaped else light.middle, 0.7 if heaped else 0.12)
    cloud = [
        glow(outline, mix(top, light.middle, 0.38), Kind.BODY),
        glow(stretched(outline, -1.6, -1.3, 1), top, within=outline),
    ]
    beside = [(x, uniform(18, 40), uniform(0.6, 1)) for x in painter.flanks(55, 80)]
    above = [(uniform(-30, 30), float(y), uniform(0.6, 1)) for y in range(-14, int(painter.view.y), -34)]
    for x, y, scale in (*spots, *beside, *above):
        painter.draw(cloud, x, y, scale)


def _bank(painter: Painter, radius: float, slope: float, depth: float, colour: str, rim: str) -> Motif:
    uniform = painter.random.uniform
    feet = [
        (x, slope * max(-60, min(60, x)) + radius * uniform(-0.3, 0.3))
        for x in painter.across(1.7 * radius, 0.22)
    ]
    points = [feet[0]]
    for (x0, y0), (x1, y1) in pairwise(feet):
        up, aside = 0.58 * (x1 - x0), 0.58 * (y1 - y0)
        points += [(x0 + aside, y0 - up), (x1 + aside, y1 - up), (x1, y1)]
    bank = down_to(Path("M" + "C" * (len(feet) - 1), points), depth)
    return [
        glow(bank, rim, Kind.BODY),
        glow(stretched(bank, 0.12 * radius, 0.24 * radius, 1), colour, within=bank),
    ]


def billows(painter: Painter, y: float, radius: float, colour: str, rim: str, slope: float = 0) -> None:
    """A bank of cloud or dust from `y` down. On the stage it falls by `slope` for each step to the right."""
    painter.draw(_bank(painter, radius, slope, FLOOR, colour, rim), 0, y)


def mist(painter: Painter, y: float, ground: str) -> None:
    """Mist lying in a valley, thicker lower down, over land of the colour `ground`."""
    uniform, pale = painter.random.uniform, mix(painter.light.horizon, WHITE, 0.4)
    for drop, share in ((0, 0.3), (2.4, 0.58), (4.8, 0.85)):
        top = curve(
            [(x, y + drop + (-1) ** n * uniform(0.4, 1.6)) for n, x in enumerate(painter.across(17, 0.2))]
        )
        painter.draw([glow(down_to(top, FLOOR), mix(painter.light.on(ground), pale, share))])


def streaks(
    painter: Painter, count: int, turn: float, length: float, colour: str, lowest: float = FLOOR
) -> None:
    """Rain, sleet or blown sand, at `turn` degrees from level."""
    uniform, streak = painter.random.uniform, figure("-0.5 0 L 0.2 -0.016 L 0.5 0 L 0.2 0.016")
    spots = painter.scatter(count, painter.view.y, lowest)
    lines = joined(streak.transformed(at(x, y, length * uniform(0.6, 1.2), turn)) for x, y in spots)
    painter.draw([glow(lines, colour, Kind.DETAIL)])


def specks(painter: Painter, count: int, top: float, bottom: float, radius: float, colour: str) -> None:
    """Snowflakes, petals, sparks or fireflies."""
    uniform, speck = painter.random.uniform, star(0, 0, 1, 1, 3)
    spots = painter.scatter(count, top, bottom)
    dots = joined(stretched(speck, *spot, radius * uniform(0.5, 1.1)) for spot in spots)
    painter.draw([glow(dots, colour, Kind.DETAIL)])


def wisps(painter: Painter, spots: Sequence[Spot], colour: str) -> None:
    """Thin bars of cloud or mist."""
    bars = (lens(x, y, 40 * s, 2.6 * s) + lens(x + 9 * s, y + 2 * s, 30 * s, 2 * s) for x, y, s in spots)
    painter.draw([glow(joined(bars), colour, Kind.BODY)])


def birds(painter: Painter, spot: Spot, colour: str) -> None:
    wings = figure("-5 -1.6 Q -1.8 -2.8 0 0 Q 1.6 -3.2 5 -2.6 Q 2 -1.6 0.2 1.3 Q -1.8 -1.2 -5 -1.6")
    places = ((0, -3, 0.7), (6.5, 0.5, 0.55), (-5.5, 1.5, 0.5), (1.5, 4.5, 0.4))
    flock = (wings.transformed(at(x, y, size, painter.random.uniform(-14, 14))) for x, y, size in places)
    painter.draw([solid(joined(flock), colour)], *spot)


def overcast(painter: Painter, y: float, radius: float, colour: str, rim: str) -> None:
    """Heavy cloud that hangs down to `y`."""
    painter.draw(_bank(painter, radius, 0, y - painter.view.y + radius, colour, rim), 0, y, turn=180)
