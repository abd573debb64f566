"""Shahr-e Sukhteh, the Burnt City: mud-brick walls among the dunes of Sistan.

The way leads across the Lut desert to Sistan.
"""

from functools import cache

from generator.components.colours import IVORY, TERRACOTTA, TURQUOISE
from generator.components.ornaments.outlines import box, discs, figure, lens, limb, pierced, strand, stretched
from generator.geometry.plane import Transform, at
from generator.scene.paths import circle, joined, polygon, rectangle, star

from ..motifs import sky
from ..motifs.land import Stone, dunes, ground, level, mountains, terrain
from ..motifs.masonry import arch, arches, block, dome, house, portal, stairs, tower, wall
from ..motifs.travellers import FIRELIGHT, boatman, camel, caravan, ibex, walker
from ..motifs.water import calm, mirrored, reflection, ripples
from ..painter import (
    Coat,
    Kind,
    Light,
    Motif,
    Painter,
    Scene,
    detail,
    glow,
    moved,
    shade,
    shadow,
    solid,
    tint,
)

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


@cache
def _city() -> Motif:
    mound = figure("-62 3 Q -50 -3 -42 -12 L 42 -12 Q 50 -3 62 3 Q 0 8 -62 3")
    broken = figure("22 -26 L 22 -45 L 26 -45 L 26 -42 L 29 -42 L 30 -38 L 33 -38 L 34 -33 L 37 -32 L 37 -26")
    return [
        tint(lens(20, 3, 120, 7), SAND.shade),
        Coat(mound, SAND.shade),
        *block(-2, -42, 20, 19, MUD, crenellated=True),
        detail(arches(-4.5, -51, 13, 3, 2.2, 6), MUD.deep),
        *tower(11, -38, 10, 31, MUD),
        *tower(-15, -38, 8, 18, MUD),
        Coat(broken, MUD.face),
        detail(arches(27, -33, 8, 2, 2, 5), MUD.deep),
        *block(-1, -12, 44, 31, MUD, crenellated=True),
        detail(arches(-12, -33, 19, 4, 2.4, 6) + arches(10, -33, 10, 2, 2.4, 6), MUD.deep),
        *stairs(1, -18, 9, 25, MUD),
        *dome(-28, -34, 10, 7, MUD),
        *house(-27, -14, 15, 20, MUD),
        *dome(19, -29, 9, 6, MUD),
        *house(20, -14, 14, 15, MUD),
        *house(-15, -14, 13, 14, MUD),
        *dome(34, -24, 8, 6, MUD),
        *house(35, -12, 13, 12, MUD),
        *house(-38, -12, 12, 13, MUD),
        *wall((-45, 0), (45, 0), 14, MUD),
        *(
            coat
            for x, tall in ((-45, 19), (-28, 18), (28, 18), (45, 19))
            for coat in tower(x, 0.5, 9, tall, MUD, 0.72)
        ),
        *portal(0, 1, 16, 21, MUD),
        *(coat for x in (-11, 11) for coat in tower(x, 1.5, 9, 25, MUD, 0.72)),
        tint(figure("-3 1 L 3 1 L 9 5.4 L -7 5.4"), SAND.light),
    ]


def _caravanserai(painter: Painter) -> None:
    """Setting out at dawn, seen from under the gate."""
    sky.sky(painter, 82)
    sky.clouds(painter, (16, 54, 0.6), (-20, 62, 0.45))
    painter.draw(mountains(painter, 11, 22, MUD), 0, 82, haze=0.55)
    painter.draw(dunes(painter, 3, 34, SAND), 0, 86, haze=0.2)
    gates = [0.0, *painter.flanks(92, 92)]
    wall = pierced(rectangle(painter.view.inset(-3)), *(arch(x, 102, 80, 90) for x in gates))
    painter.draw([Coat(wall, "#b8702c")])
    tiles = [
        (-39, 32),
        (-32, 22),
        (-20, 14),
        (20, 14),
        (32, 22),
        (39, 32),
        *((s * 45, y) for s in (-1, 1) for y in range(46, 90, 12)),
    ]
    gate = [
        shade(pierced(arch(0, 102, 80, 90), arch(0, 101.9, 68, 82)), "#74401f"),
        Coat(joined(star(x, y, 3.4, 2.3, 8) for x, y in tiles), TURQUOISE),
        detail(joined(circle(x, y, 1.1) for x, y in tiles), IVORY),
        *moved(lantern(), 0, 19),
    ]
    painter.draw([level(painter, 101, "#74401f")])
    for x in gates:
        painter.draw([*gate, tint(figure("-34 101 L 34 101 L 50 120 L -50 120"), SAND.face)], x)
    painter.draw(shadow(camel(DARK, TERRACOTTA), SAND.shade, Transform(1.6, 0, 0.4, -0.6, -8, 101)))
    painter.draw(camel(DARK, TERRACOTTA), -8, 101, 1.6)
    painter.draw(walker(DARK, TURQUOISE), 22, 101, 1.4)
    painter.draw(jar(TURQUOISE), -41, 113, 1.15)
    painter.draw(jar(TERRACOTTA), 42, 112, 0.85)


def _windmills(painter: Painter) -> None:
    """A row of mills in the wind of a hundred and twenty days."""
    sky.sky(painter, 84)
    for x, y, scale in ((22, 26, 1), (30, 42, 0.6), *((x, 30, 1) for x in painter.flanks(60, 85))):
        painter.draw(gust(), x, y, scale)
    painter.draw(terrain(painter, "-55 84 Q 0 84 55 78", SAND.face, SAND.light))
    for x in painter.flanks(36):
        painter.draw(windmill(), x, 86, 0.55, haze=0.2)
    for x, y, scale, haze in (
        (46, 82, 0.3, 0.4),
        (33, 85, 0.45, 0.28),
        (12, 90, 0.72, 0.12),
        (-24, 100, 1.2, 0),
    ):
        painter.draw(windmill(), x, y, scale, haze=haze)
    painter.draw(terrain(painter, "-55 106 Q 0 106 55 94", SAND.shade, SAND.light, 1))
    for x in painter.across(6.5, 0.3):
        painter.draw(wheat(), x, 121 + painter.random.uniform(-2, 3), 0.75 + max(0, min(x, 50)) / 130)


def _dune_sea(painter: Painter) -> None:
    """The caravan on a crest, from above, with its long shadows."""
    painter.draw([tint(rectangle(painter.view.inset(-2)), SAND.light)])
    for y in range(18 - 14 * int(max(0, -painter.view.y) / 14 + 1), 50, 14):
        rise = max(3.5, 2 + y / 8)
        painter.draw(dunes(painter, rise, 7 * rise, SAND), 0, y, haze=min(0.5, (50 - y) / 80))
    painter.draw(terrain(painter, "-55 84 C -30 80 10 66 55 56", "#f9d26e", "#fff6d0", 1.4))
    painter.draw([shade(ground(painter, "-55 122 C -10 124 22 112 30 98 C 34 90 44 84 55 82"), "#c47d2c")])
    ripple = strand([(-9, 3), (-4, 0), (2, 0), (9, -4)], 0.1, 0.8, 0.1)
    # Line art has no shadows, so ripples take their place.
    patches = ((-34, 92), (-8, 98), (12, 78)) if painter.line_art else ((0, 103), (-46, 104))
    spots = [(x + 1.5 * n, y + 3 * n) for x, y in patches for n in range(4)]
    painter.draw([detail(joined(stretched(ripple, x, y, 1) for x, y in spots), SAND.shade)])
    party = (
        (camel(DARK, TERRACOTTA), -32, 80),
        (camel(DARK, TURQUOISE, False), -6, 73),
        (camel(DARK, IVORY), 19, 66),
        (walker(DARK, TERRACOTTA), 38, 61),
    )
    for member, x, y in party:
        behind = shadow(member, "#d18e35", Transform(1, 0, 0.3, -1.35, 0, 0))
        painter.draw([*behind, *member], x, y, 0.95, turn=-11)


def _kaluts(painter: Painter) -> None:
    """Noon in the Lut."""
    sky.sun(painter, 82, sky.Halo(4, 40, 17, "#fffdf0", rays=True))
    painter.draw([level(painter, 80, SAND.light)])
    for x, scale in ((-4, 0.3), (12, 0.42), *((x, 0.5 + x % 7 / 12) for x in painter.flanks(33))):
        painter.draw(kalut(MUD), x, 82, scale, haze=0.45)
    painter.draw(kalut(MUD), 38, 86, 0.95, haze=0.18)
    painter.draw(kalut(MUD), -33, 91, 1.4)
    painter.draw(terrain(painter, "-55 93 Q 0 88 55 92", SAND.face, SAND.light))
    crack = (
        limb((0, 0), (7, -1.4), 0.6, 0.2)
        + limb((0, 0), (-6, -1.8), 0.6, 0.2)
        + limb((0, 0), (-1.6, 3), 0.7, 0.2)
    )
    spots = [
        (x + 7 * (row % 2), y, 0.7 + row / 4)
        for row, y in enumerate((96, 101, 107, 113))
        for x in painter.across(13 + 3 * row, 0.2)
    ]
    painter.draw(
        [
            detail(joined(stretched(crack, *spot) for spot in spots), SAND.shade),
            tint(lens(14, 109, 40, 4), SAND.shade),
        ]
    )
    painter.draw(fox(), 17, 109, 1.1)


def _sandstorm(painter: Painter) -> None:
    """Making for the beacon, ahead of a wall of dust."""
    sky.sky(painter, 96)
    for y, radius, colour, rim in (
        (36, 11, "#e8a838", "#fbd772"),
        (56, 13, "#c9822a", "#efb548"),
        (80, 12, "#a35f22", "#d6932f"),
    ):
        sky.billows(painter, y, radius, colour, rim, 0.75)
    painter.draw(terrain(painter, "-55 100 C -20 102 10 86 55 88", SAND.shade, SAND.face))
    painter.draw(beacon(), 28, 94, 0.95)
    painter.draw(terrain(painter, "-55 108 C -20 108 10 98 55 103", SAND.face, SAND.light))
    painter.draw(camel(DARK, TURQUOISE, False), -26, 109, 1.3, turn=-5)
    painter.draw([solid(strand([(-11, 84), (-4, 93), (5, 93)], 0.5), DARK)])
    painter.draw(walker(DARK, IVORY), 2, 106, 1.35, turn=10)
    sky.streaks(painter, 30, 7, 24, "#fde9a8")


def _hamun(painter: Painter) -> None:
    """Crossing the lake at sunset, under the table of Mount Khwajeh."""
    sky.sun(painter, 66, sky.Halo(-20, 61, 15, "#fffbe0"))
    sky.wisps(painter, [(-30, 52, 0.9), (-12, 58, 0.6)], "#f5b23a")
    mesa = figure("-6 0 Q 6 -4 10 -15 L 16 -17 L 42 -18 L 47 -15 Q 52 -4 66 0")
    gullies = joined(limb((x, -15), (1.3 * x - 9, 0), 0.3, 3) for x in range(16, 48, 8))
    mount = [Coat(mesa, "#a8622a"), shade(gullies, "#86481f", mesa)]
    painter.draw(calm(painter, 66, "#fde08a", "#df9326"))
    for x in (0, *painter.flanks(150, 150)):
        painter.draw([*mount, *mirrored(mount, "#f7c85a")], x, 66)
    painter.draw([reflection(28, 26, "#fffbe0")], -20, 66)
    painter.draw(ripples(painter, 70, "#fde9a8"))
    painter.draw([*mirrored(reed_boat(), "#df9326", 0.7, 0.4), *reed_boat()], 4, 102, 1.3)
    for x, y, scale in ((12, 34, 0.95), (-12, 26, 0.65), (34, 42, 0.5)):
        painter.draw(pelican(), x, y, scale)


def _in_sight(painter: Painter) -> None:
    sky.sky(painter, 66)
    sky.clouds(painter, (-24, 28, 0.8), (28, 22, 0.6))
    painter.draw(mountains(painter, 13, 24, MUD), 0, 64, haze=0.6)
    painter.draw(dunes(painter, 3, 34, SAND), 0, 68, haze=0.3)
    painter.draw(_city(), 4, 78, 0.76)
    painter.draw(dunes(painter, 6, 52, SAND), 0, 92)
    painter.draw(terrain(painter, "-55 104 Q -10 102 55 112", "#b8702c", SAND.light))
    painter.draw(caravan(DARK, TERRACOTTA), -6, 107, 0.85, turn=3)


def _finds(painter: Painter) -> None:
    """What the sand has kept, under the walls."""
    sky.sun(painter, 70, sky.Halo(-28, 36, 8, "#fffdf0"))
    sky.birds(painter, (-6, 20, 1), MUD.shade)
    painter.draw(dunes(painter, 5, 40, SAND), 0, 72, haze=0.25)
    painter.draw(_city(), 14, 86, 0.98)
    painter.draw(terrain(painter, "-55 96 C -20 94 10 106 55 102", SAND.shade, SAND.light))
    painter.draw(goblet(), -25, 111, 1.55)
    painter.draw(jar(TURQUOISE), 8, 113, 0.9, turn=18)
    painter.draw(jar(TERRACOTTA), 24, 109, 0.7, turn=80)


def _at_the_gate(painter: Painter) -> None:
    sky.sun(painter, 84, sky.Halo(0, 46, 17, "#fff3c0", rays=True))
    painter.draw(dunes(painter, 5, 40, SAND), 0, 88)
    painter.draw(_city(), 0, 104, 1.3)
    painter.draw(camel(DARK, TURQUOISE), -26, 114, 0.8)
    painter.draw(walker(DARK, IVORY), -10, 113, 0.8)


SCENES = (
    Scene(Light("#e9a94a", "#fbd77e", "#fff6d8"), _caravanserai),
    Scene(Light("#eab020", "#f7cf55", "#fff3c0"), _windmills),
    Scene(Light("#f2c230", "#fbe287", "#fffbe2"), _dune_sea),
    Scene(Light("#f2bd22", "#f9d95e", "#fff3b8"), _kaluts),
    Scene(Light("#f7d872", "#fdeeb4", "#fffbe2"), _sandstorm),
    Scene(Light("#d9821c", "#f5b02c", "#ffe58a"), _hamun),
    Scene(Light("#f0b93a", "#fadb74", "#fff6d0", "#fffaf0"), _in_sight),
    Scene(Light("#eea51f", "#f9cd52", "#ffefb0", "#fff3dc"), _finds),
    Scene(Light("#d9781c", "#f5ac2c", "#ffe07e", "#ffe9c8"), _at_the_gate),
)
