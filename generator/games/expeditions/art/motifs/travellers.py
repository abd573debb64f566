"""People and animals, as silhouettes with a touch of colour, and the camps that they pitch."""

from functools import cache
from itertools import pairwise

from generator.components.colours import GOLD, IVORY
from generator.components.ornaments.outlines import box, figure, limb, stretched
from generator.geometry.plane import Point
from generator.scene.palette import mix
from generator.scene.paths import Path, circle, joined, star

from ..painter import Coat, Kind, Motif, detail, glow, moved, shade, solid, tint
from .land import Stone
from .plants import BARK

FIRELIGHT = "#ffd257"
_SILHOUETTE = "#3a2420"


def _leg(thigh: float, *joints: Point) -> Path:
    widths = (thigh, 0.95, 0.7)
    bones = joined(
        limb(a, b, *width) for (a, b), width in zip(pairwise(joints), pairwise(widths), strict=True)
    )
    return bones + circle(*joints[1], 0.55) + box(joints[2][0] - 0.45, joints[2][1] - 0.5, 1.25, 0.6)


def _legs(rump: float, shoulder: float, height: float) -> Path:
    """Four legs, walking."""
    knee = -0.48 * height
    return (
        _leg(2.4, (shoulder, -height), (shoulder + 1.9, knee), (shoulder + 2.2, 0))
        + _leg(2.2, (shoulder - 0.6, -height), (shoulder - 0.9, knee), (shoulder - 2.3, 0))
        + _leg(3.2, (rump, -height), (rump - 2, knee), (rump - 2.6, 0))
        + _leg(3.0, (rump + 0.6, -height), (rump + 0.5, knee), (rump + 2.2, 0))
    )


def bust(colour: str, cloak: str) -> list[Coat]:
    """A traveller from the waist up."""
    return [
        solid(circle(0.5, -7.3, 1.15) + limb((0.4, -4.6), (3.6, -2.6), 1.2, 0.7), colour),
        Coat(figure("-2.6 0.4 C -2.2 -3 -1.8 -6 0.2 -6.2 C 1.8 -6 1.8 -3 2 0.4"), cloak),
        Coat(
            figure("-1.2 -7.4 C -1.8 -10 2.4 -10.2 1.9 -7.9 L -0.4 -7.2 L -1.8 -5.4"), mix(cloak, IVORY, 0.75)
        ),
    ]


@cache
def walker(colour: str, cloak: str) -> Motif:
    legs = _leg(1.6, (0.4, -6), (1.6, -3), (2, 0)) + _leg(1.6, (-0.4, -6), (-1, -3), (-2.4, 0))
    gear = limb((4.4, 0), (3.4, -16), 0.45) + box(-4.2, -12.6, 3, 4.6, 1.1)
    robe = figure("-2.4 -7.6 L 1.9 -7.6 L 2.6 -3 Q -0.6 -2.2 -3.8 -3.4")
    return [
        solid(legs + gear, colour),
        Coat(robe, cloak),
        *moved(bust(colour, cloak), 0, -7.4),
        solid(box(-2.5, -7.8, 4.5, 0.7), colour),
    ]


def _saddled(x: float, y: float, cloth: str, ridden: bool) -> list[Coat]:
    fringe = joined(circle(x + step, y + 5.2, 0.42) for step in (-2.6, -1.3, 0, 1.3, 2.6))
    rug = [
        Coat(box(x - 3.2, y, 6.4, 4.8, 0.9), IVORY if ridden else cloth),
        detail(box(x - 3.2, y + 3.2, 6.4, 0.7) + fringe, GOLD),
    ]
    if not ridden:
        return [Coat(box(x - 3, y - 2, 6, 3, 1.3), IVORY), *rug]

    thigh = limb((x - 0.6, y), (x + 2.2, y + 2.6), 2.8, 1.6) + limb(
        (x + 2.2, y + 2.2), (x + 1.4, y + 5.8), 1.5, 1
    )
    return [*rug, Coat(thigh, cloth), *moved(bust(_SILHOUETTE, cloth), x, y + 0.4, 0.9)]


@cache
def camel(colour: str, cloth: str, ridden: bool = True) -> Motif:
    body = figure(
        "-9 -11 C -9 -14 -7 -15 -5.5 -16 C -4 -19 -0.5 -19 1.5 -16 C 3 -14.5 4.5 -13.5 6 -13.5 "
        "C 8 -13.5 8.2 -16 8.6 -18.2 C 8.8 -19.8 10 -20.2 11.2 -19.8 L 14 -18.8 Q 14.6 -17.6 13.4 -17.4 "
        "L 11.2 -17.4 C 11.2 -13 9.5 -10.2 5.5 -10 L 3.5 -8.8 C 0 -7.8 -3 -8.2 -5 -9.4 L -8.5 -9",
        "9 -19 L 8.6 -21 L 10.2 -19.8",
        "-8.6 -13 Q -10.8 -11 -10.2 -7 L -9.6 -8 Q -9.8 -10.6 -8.6 -12",
    )
    return [solid(body + _legs(-7, 3, 11), colour), *_saddled(-2, -18.4, cloth, ridden)]


@cache
def caravan(colour: str, cloth: str) -> Motif:
    camels = [coat for n in range(3) for coat in moved(camel(colour, cloth, n != 1), 12 - 25 * n, 0)]
    return [*camels, *moved(walker(colour, cloth), 33, 0)]


def _beast(*loops: str) -> Path:
    """The trunk and legs that horse, ibex and deer share, with a neck and head of their own."""
    trunk = "-8 -10.4 C -8 -14 -4 -13.4 -1 -12.8 L 4 -13.4 C 7 -12 6.6 -8 4 -7.4 Q -1 -6.6 -4.4 -8 L -7.4 -8"
    return figure(trunk, *loops) + _legs(-6, 4, 9.4)


@cache
def horse(colour: str, cloth: str, ridden: bool = True) -> Motif:
    body = _beast(
        "1.6 -13 C 4 -16 5.6 -18.6 8.2 -18.8 L 8.6 -20.4 L 9.4 -18.6 L 12.6 -14.6 Q 12.2 -13.2 11 -13.6 "
        "L 8.6 -15.2 Q 7.6 -12 6 -9.6",
        "-7.4 -12.6 C -11.6 -13 -10 -7 -12 -4.4 C -8.4 -5.6 -9.4 -10 -7.6 -11",
    )
    return [solid(body, colour), *_saddled(-1, -13.6, cloth, ridden)]


_SLENDER_HEAD = "2.4 -13 L 5.6 -17.6 L 4 -19.2 L 6.6 -18.6 Q 8.6 -18.6 11 -16 L 10.4 -15 L 8 -15.4 L 6 -9.6"
_SCUT = "-7 -12.6 L -9.6 -13.8 L -8 -11"


@cache
def ibex(colour: str) -> Motif:
    horn = "7.8 -18 C 7 -27 -3 -27.6 -3.4 -19.6 C -1.4 -25 5 -24.4 6.2 -18"
    return [solid(_beast(_SLENDER_HEAD, _SCUT, horn, "9.8 -15.4 L 9.2 -12.6 L 8.4 -15.6"), colour)]


@cache
def stag(colour: str) -> Motif:
    tines = (
        ((6.8, -18), (4.4, -22.6)),
        ((4.4, -22.6), (1.4, -26)),
        ((4.4, -22.6), (4.8, -26.6)),
        ((5.6, -20.4), (2, -21.6)),
        ((7.2, -18), (8.8, -22.6)),
        ((8.8, -22.6), (8, -26.6)),
        ((8.8, -22.6), (11.6, -25.4)),
        ((8, -20.2), (11, -21.2)),
    )
    antlers = joined(limb(start, end, 0.75, 0.45) for start, end in tines)
    dapples = joined(circle(x, -11.4 + x % 2, 0.4) for x in range(-6, 3))
    return [solid(_beast(_SLENDER_HEAD, _SCUT) + antlers, colour), tint(dapples, IVORY)]


@cache
def bull(colour: str, horn: str) -> Motif:
    body = _beast(
        "-1 -12.6 Q 1.6 -17.6 4.4 -14.4 L 9 -15 L 12.4 -11 L 11.4 -9.6 L 8.6 -10.4 Q 7 -6 3 -6.4 "
        "L -6 -6.8 L -6 -10",
        "-7.8 -12 Q -10 -10 -9.6 -4.4 L -8.8 -5 Q -9 -9 -7.6 -11",
    )
    horns = figure(
        "8.6 -14.4 C 4.6 -15.6 5 -19 6.6 -20.4 C 6.2 -17.6 7.6 -16.4 9 -16 "
        "C 10.6 -16.4 11.8 -17.6 11.4 -20.4 C 13 -19 13 -15.4 8.6 -14.4"
    )
    return [solid(body, colour), Coat(horns, horn)]


@cache
def sitter(colour: str, cloak: str) -> Motif:
    lap = figure("-3.6 0 Q -3.6 -3 -1 -3.4 L 3.6 -4.2 Q 5 -3.6 5.4 0")
    return [solid(box(4, -1, 3, 1, 0.5), colour), Coat(lap, cloak), *moved(bust(colour, cloak), -0.6, -2.6)]


@cache
def boatman(colour: str, cloak: str) -> Motif:
    """Leaning on a pole that reaches below his feet."""
    robe = figure("-2.4 -7.6 L 1.9 -7.6 L 2.8 0 L -4 0")
    return [
        Coat(robe, cloak),
        *moved(bust(colour, cloak), 0, -7.4),
        solid(limb((6.6, -20), (-1, 7), 0.5) + box(-2.5, -7.8, 4.5, 0.7), colour),
    ]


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
