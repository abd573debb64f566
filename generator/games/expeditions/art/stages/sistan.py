"""The way to Shahr-e Sukhteh: across the Lut desert to Sistan."""

from generator.components.colours import IVORY, TERRACOTTA, TURQUOISE
from generator.components.ornaments.outlines import figure, lens, limb, pierced, strand, stretched
from generator.geometry.plane import Transform
from generator.scene.paths import circle, joined, rectangle, star

from ..light import Light
from ..motifs import sky
from ..motifs.desert import (
    DARK,
    MUD,
    SAND,
    beacon,
    fox,
    gust,
    jar,
    kalut,
    lantern,
    pelican,
    reed_boat,
    wheat,
    windmill,
)
from ..motifs.land import dunes, ground, level, mountains, terrain
from ..motifs.masonry import arch
from ..motifs.travellers import camel, walker
from ..motifs.water import calm, mirrored, reflection, ripples
from ..painter import Coat, Kind, Painter, Scene, detail, moved, shade, silhouette, solid, tint, transformed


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
    shadow = silhouette(camel(DARK, TERRACOTTA), SAND.shade, Kind.TINT)
    painter.draw(transformed(shadow, Transform(1.6, 0, 0.4, -0.6, -8, 101)))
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
        shadow = transformed(silhouette(member, "#d18e35", Kind.TINT), Transform(1, 0, 0.3, -1.35, 0, 0))
        painter.draw([*shadow, *member], x, y, 0.95, turn=-11)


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


SCENES = (
    Scene(Light("#e9a94a", "#fbd77e", "#fff6d8"), _caravanserai),
    Scene(Light("#eab020", "#f7cf55", "#fff3c0"), _windmills),
    Scene(Light("#f2c230", "#fbe287", "#fffbe2"), _dune_sea),
    Scene(Light("#f2bd22", "#f9d95e", "#fff3b8"), _kaluts),
    Scene(Light("#f7d872", "#fdeeb4", "#fffbe2"), _sandstorm),
    Scene(Light("#d9821c", "#f5b02c", "#ffe58a"), _hamun),
)
