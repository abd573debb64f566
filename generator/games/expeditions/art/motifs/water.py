"""The sea, and what sails and swims in it."""

from functools import cache

from generator.components.colours import GOLD, IVORY, TERRACOTTA
from generator.components.ornaments.outlines import box, down_to, figure, lens, limb
from generator.geometry.plane import Transform
from generator.scene.palette import mix
from generator.scene.paths import Path, circle, joined

from ..painter import FLOOR, Coat, Kind, Motif, Painter, detail, shade, solid, tint, transformed
from .land import flecks, level

FOAM = "#f2fbfb"


def calm(painter: Painter, y: float, far: str, near: str) -> Motif:
    """Still water from `y` down, in bands that darken towards the eye."""
    tops = {n: y + (FLOOR - y) * (n / 6) ** 1.6 for n in range(1, 6)}
    bands = (level(painter, top, mix(far, near, n / 5), Kind.TINT) for n, top in tops.items())
    return [level(painter, y, far), *bands]


def ripples(painter: Painter, y: float, colour: str, count: int = 22) -> Motif:
    return [flecks(painter, count, y + 1.5, FLOOR - 5, 11, colour)]


def mirrored(motif: Motif, water: str, share: float = 0.55, squash: float = 0.8) -> Motif:
    """`motif` upside down in still water. Line art leaves it out."""
    whole = (coat for coat in motif if coat.kind is not Kind.DETAIL)
    coats = [coat._replace(colour=mix(coat.colour, water, share), kind=Kind.TINT) for coat in whole]
    return transformed(coats, Transform(1, 0, 0, -squash, 0, 0))


def swell(painter: Painter, length: float, colour: str, crest: str) -> Motif:
    """A row of pointed waves across the picture."""
    places, rise = painter.across(length), 0.15 * length

    def water(drop: float, lag: float) -> Path:
        points = [(places[0] + lag, drop - rise)]
        for x in (place + lag for place in places[:-1]):
            points += [
                (x + 0.15 * length, drop + 0.5 * rise),
                (x + 0.6 * length, drop + 0.4 * rise),
                (x + length, drop - rise),
            ]
        return down_to(Path("M" + "C" * (len(places) - 1), points), FLOOR)

    uniform = painter.random.uniform
    glints = joined(
        lens(x + 0.5 * length, rise * uniform(1.1, 2), length * uniform(0.25, 0.5), 0.17 * rise)
        for x in places
    )
    surface = water(0, 0)
    return [
        Coat(surface, crest),
        tint(water(0.36 * rise, 0.04 * length), colour, surface),
        detail(glints, crest),
    ]


def reflection(width: float, depth: float, colour: str) -> Coat:
    """Broken light on the water under something."""
    rows = range(int(depth / 1.7))
    glints = (lens((-1) ** n * 0.1 * width, 1.7 * n + 1, width * (1 - n / len(rows)), 0.8) for n in rows)
    return detail(joined(glints), colour)


@cache
def dhow() -> Motif:
    hull = figure(
        "-19 -9.6 L -11 -9 L -10 -6.6 Q 4 -4.6 15 -8 L 23.5 -13.6 Q 18 -4 12 1 L -13 1 Q -17 -3 -19 -9.6"
    )
    mainsail = figure("20 -13 Q 6 -34 -9 -48 Q -3 -28 -8 -11 Q 6 -15 20 -13")
    mizzen = figure("-7 -13 Q -14 -26 -22 -34 Q -18.6 -22 -21 -12.4 Q -14 -14.4 -7 -13")
    spars = (
        limb((2, -5), (4, -35), 0.9) + limb((-14, -8), (-13.4, -26), 0.7) + limb((-9, -48), (-10.4, -51), 0.5)
    )
    seams = joined(limb((x, -11), (x - 7, -48), 0.28) for x in (0, 5.5, 11, 16.5))
    strake = figure("-18 -6.4 Q 2 -0.8 19 -7.6 L 18.4 -6.2 Q 2 0.6 -17.4 -5.2")
    return [
        solid(spars, "#3d2618"),
        Coat(mizzen, "#f0d9ae"),
        Coat(mainsail, "#fffaf0"),
        shade(figure("-9 -48 Q -3 -28 -8 -11 L -2 -12.6 Q 1 -28 -9 -48"), "#ecd7b4"),
        detail(seams, "#d8bd92", mainsail),
        Coat(figure("-10.2 -51 L -17 -50.6 L -9.6 -48.4"), TERRACOTTA),
        Coat(hull, "#7a4023"),
        shade(box(-20, -2, 44, 4), "#4d2716", hull),
        detail(strake, GOLD, hull),
        detail(joined(box(x, -8.6, 1, 1.2) for x in (-17, -15, -13)), IVORY),
        Coat(lens(0, 1, 40, 2) + lens(-20, 2.6, 18, 1), FOAM),
    ]


@cache
def breaker(colour: str, pale: str) -> Motif:
    """A wave that curls over."""
    wave = figure(
        "-46 14 C -20 4 -18 -30 2 -30 C 12 -30 18 -23 16 -16 C 13 -22 5 -22 3 -16 C 0 -4 14 6 44 14 L 0 24"
    )
    streaks = figure(
        "-30 10 C -14 -2 -14 -21 -3 -24 C -11 -19 -11 0 -30 10",
        "-17 10 C -8 0 -9 -14 -2 -20 C -6 -12 -4 2 -17 10",
        "-2 -11 C -2 -1 6 6 20 10 C 4 8 -4 0 -2 -11",
    )
    foam = figure(
        "-17 -15 C -13 -25 -7 -31.6 2 -31.6 C 13 -31.6 21 -24 18.6 -14 Q 17.6 -17 16.4 -17.4 "
        "Q 16.6 -14 14 -12 "
        "Q 14.6 -16 12.6 -18.6 Q 12 -16.6 9.6 -15.8 Q 11 -19.6 8 -22 Q 6.4 -21 5.4 -24.6 Q 2.6 -22.6 1 -26 "
        "Q -2.4 -23.4 -4 -26 Q -6 -21.6 -8.6 -23 Q -10 -18 -13 -19 Q -14.6 -15.6 -17 -15"
    )
    spray = ((21, -22, 0.7), (20.6, -11, 0.8), (23, -16.6, 0.55), (16.6, -8.6, 0.6), (18, -28.6, 0.55))
    return [
        Coat(wave, colour),
        shade(streaks, pale),
        Coat(foam, FOAM),
        detail(joined(circle(*drop) for drop in spray), FOAM),
    ]


@cache
def dolphin() -> Motif:
    body = figure(
        "-13 -3 C -11 -12 -4 -16 3 -15.6 C 8 -15.4 11.6 -13 12.6 -10 L 15 -8 L 11 -8.2 "
        "C 4 -11.4 -5 -11.4 -11.6 -2.6",
        "-4 -14.4 Q -3.6 -18 -5.4 -19.4 Q -0.4 -19 1.4 -15.4",
        "3 -10.8 L 1.4 -6.6 L 6.4 -10.2",
        "-12.2 -4 L -16.6 -1.6 L -12.8 -1.6 L -10.6 1.2",
    )
    belly = figure("11 -8.2 C 4 -11.4 -5 -11.4 -11.6 -2.6 C -6 -13 5 -12.8 11 -8.2")
    return [
        solid(body, "#1b3558"),
        tint(belly + circle(9.6, -11.4, 0.4), FOAM),
        Coat(lens(-12, 1.6, 14, 1.6), FOAM),
    ]
