"""The way to Chogha Zanbil: up the rivers of Khuzestan, through one night."""

from generator.components.colours import GOLD, IVORY
from generator.components.ornaments.outlines import box, discs, figure, lens, limb, pierced, ribbon, strand
from generator.geometry.plane import at
from generator.scene.palette import mix
from generator.scene.paths import joined, polar, star

from ..light import Light
from ..motifs import sky
from ..motifs.camp import FIRELIGHT
from ..motifs.elam import (
    DARK,
    HILL,
    LEAF,
    MARBLE,
    MOONLIGHT,
    buffalo,
    bull_column,
    canoe,
    owl,
    reed_hall,
    shrine,
    water_wheel,
)
from ..motifs.land import flecks, hills, level, mountains, terrain
from ..motifs.masonry import arch, brickwork, dome, house
from ..motifs.plants import blades, reeds
from ..motifs.travellers import boatman, sitter, walker
from ..motifs.water import calm, mirrored, reflection, ripples
from ..painter import Coat, Kind, Painter, Scene, detail, glow, shade, solid
from ..places.chogha_zanbil import ziggurat


def _marshes(painter: Painter) -> None:
    """Dusk at a reed house."""
    sky.sky(painter, 72)
    sky.clouds(painter, (22, 28, 0.9), (-24, 22, 0.5))
    beds = joined(
        blades(range(-24, 25, 16), 9 + x % 5).transformed(at(x, 70)) for x in painter.across(5, 0.3)
    )
    painter.draw([shade(beds, HILL.face), *calm(painter, 70, "#e9a0b4", "#54338c")])
    for x, scale in ((-12, 1.15), *((x, 0.7) for x in painter.flanks(70, 90))):
        painter.draw(
            [*mirrored(reed_hall(), "#9a5fa8", 0.6, 0.55), Coat(lens(8, 0, 76, 4), HILL.deep), *reed_hall()],
            x,
            76,
            scale,
        )
    painter.draw(ripples(painter, 80, "#d9a0cc", 14))
    painter.draw(buffalo(), 8, 110, 1.15)
    for x, scale in ((-43, 1), (45, 1.2), *((x, 1) for x in painter.flanks(33))):
        painter.draw(reeds(LEAF), x, 118, scale)


def _water_wheel(painter: Painter) -> None:
    """A mill race among the waterworks of Shushtar."""
    sky.sky(painter, 60)
    sky.stars(painter, 22, 36, MOONLIGHT)
    painter.draw(hills(painter, 6, 26, HILL.face, HILL.light), 0, 74, haze=0.2)
    for x in (-30, *painter.flanks(60, 90)):
        painter.draw(
            [*dome(0, -15, 13, 9, MARBLE), *house(0, 0, 22, 15, MARBLE), *house(17, 0, 14, 11, MARBLE)], x, 45
        )
    view = painter.view.inset(-20)
    spans = [x for x in range(-390, 400, 22) if view.x + 8 < x < view.right - 8]
    aqueduct = pierced(box(view.x, 46, view.width, 58), *(arch(x, 103, 13, 46) for x in spans))
    bricks = joined(brickwork(x + 11, 60, 16, 13) for x in spans)
    painter.draw(
        [
            Coat(aqueduct, HILL.deep),
            Coat(box(view.x, 44, view.width, 3), HILL.light),
            detail(bricks, HILL.light),
        ]
    )
    painter.draw(water_wheel(), -11, 80, 1.02)
    painter.draw(calm(painter, 98, "#9a78cc", "#4a2f86"))
    fall = figure("-5 44 L 5 44 Q 8 70 9 99 L -9 99 Q -8 70 -5 44")
    threads = (
        limb((-2.6, 48), (-5, 84), 0.1, 1) + limb((0, 62), (0, 94), 0.1, 1) + limb((2.6, 50), (5, 80), 0.1, 1)
    )
    for x in (33, *painter.flanks(66, 99)):
        painter.draw([Coat(fall, "#d9ccf7"), detail(threads, HILL.light)], x)
    foam = discs(*((x, 99 - x % 3, 2.2 + x % 5 / 3) for x in (*range(-42, 16, 4), *range(23, 46, 4))))
    painter.draw([Coat(foam, "#f7f0ff"), *ripples(painter, 102, "#d9ccf7", 14)])
    painter.draw(walker(DARK, GOLD), 18, 44, 0.9, flip=True)


def _susa(painter: Painter) -> None:
    """Lanterns in the town, under a new moon."""
    sky.sky(painter, 90, sky.Halo(-25, 36, 8, "#b890dc"))
    sky.stars(painter, 34, 70, MOONLIGHT)
    sky.moon(painter, (-25, 36), 9, MOONLIGHT, 0.05)
    for n, x in enumerate(painter.across(15, 0.15)):
        painter.draw(
            [*dome(0, -13, 10, 7, HILL)[: 3 * (n % 2)], *house(0, 6, 15, 19, HILL)], x, 90 - n % 3 * 4
        )
    painter.draw([level(painter, 96, HILL.shade), glow(figure("2 99 L 18 99 L 30 120 L -14 120"), "#a8709c")])
    painter.draw(shrine(), 10, 99, 1.12)
    for x in (-52, *painter.flanks(44, 96)):
        cord = [(0, 62), (13, 71), (28, 75), (44, 72)]
        lamps = discs((6, 69.4, 1.7), (13, 73.4, 1.7), (20.6, 76, 1.7), (28, 77.4, 1.7), (36, 76.6, 1.7))
        painter.draw([solid(strand(cord, 0.4), DARK), glow(lamps, FIRELIGHT, Kind.BODY)], x)
    painter.draw(walker(DARK, GOLD), -16, 113, 1.2)
    painter.draw(walker(DARK, IVORY), -32, 112, 1.05)


def _columns(painter: Painter) -> None:
    """The stars wheel over the palace of Darius."""
    sky.sky(painter, 100)
    pole, uniform = (16, 40), painter.random.uniform
    trails = []
    for radius in range(6, min(200, round(0.7 * max(painter.view.size))), 5):
        start = uniform(0, 120)
        trails += [
            strand([polar(radius, start + turn + step, pole) for step in (0, 24, 48, 72)], 0.1, 0.7)
            for turn in (0, 120, 240)
        ]
    painter.draw(
        [glow(joined(trails), "#b99ce6", Kind.DETAIL), glow(star(*pole, 3.4, 0.8, 4), MOONLIGHT, Kind.SOLID)]
    )
    painter.draw(hills(painter, 5, 30, HILL.shade, HILL.face), 0, 98)
    for x, y, scale in ((41, 100, 0.36), (22, 103, 0.52), *((x, 104, 0.66) for x in painter.flanks(40))):
        painter.draw(bull_column(), x, y, scale, haze=0.25)
    painter.draw(terrain(painter, "-55 108 Q 0 104 55 109", HILL.deep, HILL.light, 1))
    painter.draw(bull_column(), -17, 115, 1.04)
    painter.draw(walker(DARK, GOLD), 6, 108, 0.85, flip=True)


def _owl(painter: Painter) -> None:
    """Midnight."""
    sky.sky(painter, 104, sky.Halo(0, 54, 26, "#c9a8e8"))
    sky.stars(painter, 26, 100, MOONLIGHT)
    sky.moon(painter, (0, 54), 33, MOONLIGHT, 1)
    painter.draw(mountains(painter, 12, 26, HILL), 0, 110, haze=0.1)
    painter.draw(hills(painter, 4, 30, HILL.deep, HILL.face), 0, 113)
    twigs = (
        [(-30, 88), (-37, 76), (-36, 62)],
        [(22, 84), (33, 74), (38, 62)],
        [(14, 85), (26, 94), (38, 96)],
    )
    bough = strand([(painter.view.x - 6, 97), (-28, 88), (0, 85), (24, 84), (44, 80)], 7, 4.6, 1)
    leaves = (
        lens(4.4, 0, 9, 3.4).transformed(at(*spot, turn=turn))
        for twig in twigs
        for spot in twig[1:]
        for turn in (-130, -60, 10)
    )
    painter.draw(
        [solid(bough + joined(strand(twig, 2, 0.6) for twig in twigs), DARK), Coat(joined(leaves), LEAF.face)]
    )
    painter.draw(owl(), 0, 84, 1.3)


def _river(painter: Painter) -> None:
    """Up the Dez, under the Milky Way."""
    sky.sky(painter, 70)
    uniform = painter.random.uniform
    way = [
        (28 - 2.6 * n - 0.03 * n * n, 70 - 3.4 * n) for n in range(min(40, int((78 - painter.view.y) / 3.4)))
    ]
    for radius, share in ((9, 0.1), (5.4, 0.22), (2.2, 0.42)):
        glimmer = discs(
            *((x + uniform(-3, 3), y + uniform(-2, 2), radius * uniform(0.6, 1.2)) for x, y in way)
        )
        painter.draw([glow(glimmer, mix(painter.light.middle, "#f7c8f2", share))])
    dust = joined(star(x + uniform(-9, 9), y + uniform(-5, 5), 0.5, 0.35, 3) for x, y in way * 5)
    painter.draw([glow(dust, MOONLIGHT, Kind.DETAIL)])
    sky.stars(painter, 60, 62, MOONLIGHT)
    painter.draw([glow(limb((40, 24), (22, 36), 0.1, 1) + star(22, 36, 2.6, 0.7, 4), MOONLIGHT, Kind.SOLID)])
    painter.draw(hills(painter, 3, 24, HILL.shade, HILL.light), 0, 69)
    painter.draw(ziggurat(), -24, 71, 0.27)
    painter.draw(hills(painter, 4, 30, HILL.deep, HILL.face), 0, 84)
    river = ribbon([(18, 68), (4, 73), (22, 81), (2, 95), (-4, 120)], [3, 12, 26, 66, 120])
    painter.draw(
        [
            glow(river, "#b48cd8", Kind.BODY),
            flecks(painter, 26, 72, 115, 10, "#ecd9fa")._replace(within=river),
        ]
    )
    painter.draw([reflection(6, 9, FIRELIGHT)], 25, 106)
    painter.draw(sitter(DARK, GOLD), 0, 104, 1.25)
    painter.draw(boatman(DARK, IVORY), -20, 103, 1.3)
    painter.draw(canoe(), -6, 106, 1.08)


SCENES = (
    Scene(Light("#43297a", "#9a5aa8", "#f9b49a"), _marshes),
    Scene(Light("#35206b", "#7a4aa3", "#e29ab8"), _water_wheel),
    Scene(Light("#231556", "#52338f", "#a97cc8"), _susa),
    Scene(Light("#170f3d", "#35206f", "#7450ad"), _columns),
    Scene(Light("#231556", "#43297f", "#7a55b0"), _owl),
    Scene(Light("#170f3d", "#3a2475", "#8f62b8"), _river),
)
