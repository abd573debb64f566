"""What belongs to Sistan and the Lut desert."""

from functools import cache

from generator.components.colours import IVORY, TERRACOTTA, TURQUOISE
from generator.components.ornaments.outlines import box, discs, figure, lens, limb, strand, stretched
from generator.geometry.plane import at
from generator.scene.paths import circle, joined, polygon, star

from ..painter import Coat, Kind, Motif, detail, glow, moved, shade, solid, tint
from .camp import FIRELIGHT
from .land import Stone
from .masonry import arch, arches, block, dome
from .travellers import boatman, ibex

SAND = Stone("#fde3a0", "#f3c057", "#d18e35", "#8a5220")
MUD = Stone("#f6cf94", "#d69254", "#96522e", "#4f2a1a")
DARK = "#4a2716"


@cache
def lantern() -> Motif:
    """It hangs from its origin."""
    cage = figure("0 8 Q 1 11 4.4 12.4 L 5 14 L 3.6 22 L 0 25 L -3.6 22 L -5 14 L -4.4 12.4 Q -1 11 0 8")
    return [
        solid(limb((0, 0), (0, 9), 0.5) + cage, DARK),
        glow(arches(0, 21, 7.8, 3, 1.9, 6.6), FIRELIGHT, Kind.BODY),
    ]


@cache
def jar(glaze: str) -> Motif:
    body = figure("-3.4 -19 L 3.4 -19 L 2.4 -16 C 10 -14 8 -5 3.4 0 L -3.4 0 C -8 -5 -10 -14 -2.4 -16")
    band = joined(star(x, -10.5, 1.7, 1.1, 2) for x in range(-6, 7, 3))
    return [
        Coat(body, glaze),
        shade(figure("2 -19 L 10 -19 L 10 0 L 1 0 C 6 -7 6 -13 1 -16"), DARK, body),
        detail(band, IVORY, body),
    ]


@cache
def windmill() -> Motif:
    """An asbad: reed vanes on an upright shaft, beside a mud wall that funnels the wind."""
    windbreak = figure("-21 -22 L -21 -48 L -18 -48 L -18 -55 L -15 -55 L -15 -62 L -9 -62 L -9 -22")
    coats = [
        Coat(windbreak, MUD.face),
        tint(box(-21, -62, 4, 40), MUD.light, windbreak),
        shade(box(-13, -62, 5, 40), MUD.shade, windbreak),
    ]
    # Each vane by how far out its edge stands, and how much nearer the eye than the shaft.
    for reach, nearer, colour in (
        (11, -3, SAND.deep),
        (-9, -3, SAND.deep),
        (17, 0.6, "#c9822a"),
        (-13, 1.6, "#fff3c8"),
        (9, 4, "#fde3a0"),
    ):
        vane = polygon([(0, -56), (reach, -56 - nearer), (reach, -28 + nearer), (0, -28)])
        reeds = joined(box(reach * n / 5, -62, 0.3, 40) for n in range(1, 5))
        spars = joined(
            limb((0, y), (1.1 * reach, y + lean * nearer), 0.7) for y, lean in ((-53, -0.9), (-31, 0.9))
        )
        coats += moved([Coat(vane, colour), detail(reeds, MUD.shade, vane), solid(spars, DARK)], 3, 0)
    return [
        *coats,
        solid(box(2.3, -66, 1.4, 44) + limb((-13, -61), (6, -63), 1.4), DARK),
        *block(0, 0, 44, 23, MUD),
        solid(arch(-3, 0, 8, 14) + joined(box(x, -19, 1.2, 1.2) for x in range(-18, 15, 4)), MUD.deep),
    ]


@cache
def wheat() -> Motif:
    """One ear, bowed by the wind."""
    grain = lens(2, 0, 4.2, 1.7)
    grains = (
        grain.transformed(at(5 + 0.9 * n, -17 - 1.7 * n, turn=turn)) for n in range(5) for turn in (-95, -28)
    )
    return [
        solid(strand([(0, 2), (1.4, -9), (5, -17), (9, -25)], 0.6), SAND.deep),
        Coat(joined(grains), "#fff0b8"),
    ]


@cache
def gust() -> Motif:
    curl = [(-24, 2), (-8, 0), (8, 1), (16, -1), (17, -6), (12.4, -7), (12, -3.6)]
    return [
        detail(strand(curl, 0.1, 1, 1, 0.2) + strand([(-14, 5), (2, 4), (20, 5.4)], 0.1, 0.9, 0.1), "#fffbe6")
    ]


@cache
def kalut(stone: Stone) -> Motif:
    """A tower of clay, carved by the wind."""
    rock = figure(
        "-26 1 Q -15 -4 -12 -14 L -11 -30 L -9 -31 L -9 -43 L -5 -46 L 2 -45 L 3 -36 L 7 -35 L 8 -25 "
        "L 12 -23 L 13 -12 Q 17 -3 28 1"
    )
    lee = figure("-1 -46 L 30 -46 L 30 1 L 8 1 Q 4 -6 5 -14 L 1 -22 L 2 -31 L -2 -35")
    flutes = limb((-7, -28), (-8, -12), 0.2, 1.3) + limb((-3, -22), (-3, -6), 0.2, 1.5)
    strata = joined(box(-26, y, 52, 0.9) for y in (-39, -33, -26, -18, -15))
    return [
        Coat(rock, stone.face),
        tint(strata, stone.light, rock),
        shade(lee, stone.shade, rock),
        detail(flutes, stone.shade),
    ]


@cache
def fox() -> Motif:
    """The sand fox, sitting."""
    fur, dark = "#c4661f", "#8f4418"
    tail = figure("-6 -5 C -12 -4 -14 -8 -15 -15 C -24 -8 -20 2 -5 0")
    ear = figure("0.6 -25 Q 1.6 -32 7.6 -35 Q 9 -28 5.6 -22")
    inner = figure("2.8 -26 Q 3.6 -30 6.8 -32.4 Q 7.2 -28 5.4 -24.6")
    head = figure("-7.4 -22 Q -5 -27 0 -27 Q 5 -27 7.4 -22 Q 3 -19.6 0 -16 Q -3 -19.6 -7.4 -22")
    cheek = figure("7.4 -22 Q 3 -19 0 -16 Q 0.6 -23 7.4 -22")
    face = [
        Coat(ear + stretched(ear, 0, 0, -1, 1), fur),
        Coat(inner + stretched(inner, 0, 0, -1, 1), IVORY),
        Coat(head, fur),
        tint(cheek + stretched(cheek, 0, 0, -1, 1), IVORY),
        solid(discs((-2.5, -22.4, 0.7), (2.5, -22.4, 0.7), (0, -16.8, 0.9)), DARK),
    ]
    return [
        Coat(tail, dark),
        Coat(figure("-15 -15 Q -20 -11 -19.6 -6 L -17 -8 L -16 -6 L -13 -8"), IVORY),
        Coat(figure("-1 -20 L 7 -20 Q 9 -13 6 -7 L 6 -1.6 L 8 0 L -8 0 C -11 -8 -4 -12 -1 -20"), fur),
        tint(figure("0.6 -18 L 7 -18 Q 8 -12 4.4 -7 Q 1 -12 0.6 -18"), IVORY),
        detail(strand([(-4, -8), (0, -6), (0.6, 0)], 0.1, 0.7) + limb((3.6, -7), (3.6, 0), 0.5), dark),
        *moved(face, 3, 0, turn=4),
    ]


@cache
def beacon() -> Motif:
    """A brick tower whose lamp guides caravans."""
    shaft = figure("-9 0 L -5 -56 L -7 -59 L -7 -62 L 7 -62 L 7 -59 L 5 -56 L 9 0")
    lozenges = joined(star(x, y, 2, 1.3, 2) for y in (-48, -32, -16) for x in range(-9, 10, 3))
    courses = joined(box(-9, y + dy, 18, 0.6) for y in (-48, -32, -16) for dy in (-3.4, 2.8))
    return [
        *dome(0, -69, 9, 6, MUD._replace(face=TURQUOISE, shade=MUD.deep)),
        Coat(box(-4.4, -69, 8.8, 8), MUD.shade),
        glow(arches(0, -62, 8, 2, 2.4, 5.6), FIRELIGHT, Kind.BODY),
        Coat(shaft, MUD.shade),
        shade(figure("2 -63 L 10 -63 L 10 0 L 4 0"), MUD.deep, shaft),
        detail(lozenges + courses, MUD.light, shaft),
        solid(arch(-1, 0, 4.6, 9), MUD.deep),
    ]


@cache
def reed_boat() -> Motif:
    """A tutan of lake Hamun, with its boatman."""
    hull = figure("-26 -6 Q -4 -2 14 -5 Q 24 -7 29 -17 Q 29 -2 14 1 L -20 1 Q -25 -1 -26 -6")
    ties = joined(limb((x, -14), (x + 1.6, 2), 0.8) for x in range(-20, 28, 7))
    return [
        *moved(boatman(DARK, TERRACOTTA), -8, -3, 1.45),
        Coat(hull, "#8a5220"),
        detail(strand([(-25, -3), (-4, -1), (15, -2), (27, -10)], 0.4), SAND.face, hull),
        detail(ties, DARK, hull),
    ]


@cache
def pelican() -> Motif:
    body = figure("-12 0 Q -4 -4 3 -3 C 2 -8 8 -8 9 -5 L 7 -2 Q 4 4 -4 2.4")
    wing = figure("-5 -1 Q -7 -8 -14 -15 Q -2 -14 2 -2")
    return [
        Coat(figure("-3 1 Q -5 7 -10 11 Q 0 9 2 1"), "#f3dfb4"),
        Coat(figure("8 -6 L 19 -3 Q 11 0 7 -3"), TERRACOTTA),
        Coat(body + wing, "#fffaf0"),
        solid(figure("-14 -15 L -7.4 -13.4 L -9 -9") + circle(6.6, -5.2, 0.4), DARK),
    ]


@cache
def goblet() -> Motif:
    """The city's famous find, around which a wild goat leaps."""
    bowl = figure(
        "-11 -24 L 11 -24 C 13 -12 8 -7 2.6 -5 L 3 -2 L 7 1 L -7 1 L -3 -2 L -2.6 -5 C -8 -7 -13 -12 -11 -24"
    )
    return [
        Coat(bowl, "#fff0cf"),
        shade(figure("7 -24 C 8 -12 4 -8 1 -5 L 2 1 L 14 1 L 14 -24"), "#d09a5e", bowl),
        detail(box(-13, -23, 26, 0.9) + box(-13, -10, 26, 0.9), TERRACOTTA, bowl),
        *moved(ibex("#8c3a1e"), -1.4, -10.4, 0.45),
    ]
