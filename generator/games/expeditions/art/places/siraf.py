"""Siraf: a port on the Persian Gulf, half of it under the sea."""

from functools import cache

from generator.components.colours import GOLD
from generator.components.ornaments.outlines import box, figure, lens, limb, pierced
from generator.scene.paths import joined

from ..light import Light
from ..motifs import sky
from ..motifs.land import Stone, mountains
from ..motifs.masonry import arch, arches, block, dome, house, portal, stairs, tower
from ..motifs.plants import palm
from ..motifs.shore import PALM, PLASTER
from ..motifs.water import FOAM, dhow, reflection, swell
from ..painter import Coat, Motif, Painter, Scene, detail, moved, shade, solid

_TILE = Stone("#9be6dc", "#2fb5b5", "#1b7f96", "#12455e")
_CLIFF = Stone("#e3c9a0", "#c2a180", "#7d7590", "#3b3f5e")
_COAST = Stone("#b9c4dc", "#7f95c4", "#4f66a0", "#34467a")
_RUIN = Stone("#f0cf96", "#d99f62", "#8f5f48", "#4a3030")
#: Each row of waves: where it lies, the length of a wave, its colour and its crest's.
_SEA = (
    (62.5, 3, "#3f9ccb", "#a5dcea"),
    (69, 6, "#3191c6", "#8fd2e6"),
    (76, 9, "#2683bd", "#7ccbe3"),
    (85, 13, "#1e74b2", "#6fc0df"),
    (99, 18, "#1862a3", "#7ccbe3"),
)


def _wind_tower(x: float, base: float, height: float) -> list[Coat]:
    vents = joined(box(x - 2.3 + 1.3 * n, base - height + 1.8, 0.7, 5) for n in range(3))
    return [
        *block(x, base, 6, height, PLASTER),
        solid(vents + box(x - 4, base - height + 7.6, 8, 0.4), PLASTER.deep),
    ]


def _minaret(x: float, base: float) -> list[Coat]:
    return [
        *dome(x, base - 46, 5, 5, _TILE),
        *block(x, base - 38, 4.4, 8, PLASTER),
        *tower(x, base, 8, 38, PLASTER, 0.7),
    ]


@cache
def _sunken_arch() -> Motif:
    wall = figure("-9 0 L -9 -19 L -2 -21 L 2 -20 L 3 -17.6 L 6 -17 L 7 -13 L 9 -12 L 9 0")
    return [
        reflection(16, 7, "#bfe3e6"),
        Coat(pierced(wall, arch(0, -0.1, 10, 15)), _RUIN.face),
        shade(
            figure("-5 0 L -5 -8 Q -4.6 -12.6 0 -15 Q -3 -12 -3 -8 L -3 0", "7 0 L 7 -13 L 9 -12 L 9 0"),
            _RUIN.shade,
        ),
        detail(box(-9, -8.4, 4, 0.6) + box(5, -8.4, 4, 0.6), _RUIN.shade),
        Coat(lens(-7, 0, 10, 1.4) + lens(7, 0, 10, 1.4), FOAM),
    ]


@cache
def _sunken_columns() -> Motif:
    shafts = (
        limb((-5, 0), (-6.6, -19), 4, 3.4)
        + limb((4, 0), (6, -10), 4, 3.6)
        + limb((-9.6, -19.4), (-3.6, -20), 2)
    )
    lees = limb((-3.6, 0), (-5.4, -18.6), 1.2) + limb((5.3, 0), (7.2, -9.7), 1.2)
    return [
        reflection(13, 6, "#bfe3e6"),
        Coat(shafts, _RUIN.face),
        shade(lees, _RUIN.shade),
        Coat(lens(0, 0, 20, 1.6), FOAM),
    ]


@cache
def _port() -> Motif:
    headland = figure("-60 0 L -50 -9 L -44 -22 L -30 -33 L -12 -30 L 20 -34 L 38 -26 L 47 -12 L 60 0")
    return [
        reflection(84, 12, "#bfe3e6"),
        Coat(headland, _CLIFF.face),
        shade(figure("38 -26 L 47 -12 L 60 0 L 42 0 L 43 -10"), _CLIFF.shade),
        *moved(palm(PALM), -43, -18, 0.42, flip=True),
        *moved(palm(PALM), 36, -22, 0.42),
        *_minaret(19, -24),
        solid(limb((-3, -60), (-3, -66), 0.8, 0.3), GOLD),
        *dome(-3, -43, 21, 19, _TILE),
        Coat(box(-12.5, -44, 19, 5), PLASTER.light),
        detail(arches(-3, -40.4, 18, 7, 1.2, 2.6), _TILE.shade),
        *block(-1, -22, 32, 18, PLASTER),
        *portal(-3, -22, 15, 19, PLASTER._replace(shade=_TILE.shade, face=_TILE.face)),
        *_wind_tower(-25, -30, 16),
        *house(-25, -14, 17, 18, PLASTER),
        *_wind_tower(30, -24, 14),
        *house(27, -10, 18, 16, PLASTER),
        *dome(-39, -20, 8, 6, _TILE),
        *house(-38, -8, 13, 12, PLASTER),
        *house(-16, -8, 14, 14, PLASTER),
        *house(12, -8, 15, 13, PLASTER),
        *stairs(-2.5, -9, 10, 13, PLASTER),
        *block(0, 0, 88, 10, _CLIFF._replace(face=_CLIFF.light, light=PLASTER.light)),
        solid(arches(-2, 0, 78, 9, 5.2, 7.4), PLASTER.deep),
        *tower(43, 0, 9, 20, PLASTER),
        Coat(joined(lens(x, 0.4, 26, 1.6) for x in range(-50, 51, 20)), FOAM),
    ]


def _sea(painter: Painter, *rows: int) -> None:
    for y, length, colour, crest in (_SEA[row] for row in rows):
        painter.draw(swell(painter, length, colour, crest), 0, y)


def _landfall(painter: Painter) -> None:
    sky.sky(painter, 64)
    sky.clouds(painter, (-28, 34, 0.9), (30, 26, 0.6), heaped=True)
    painter.draw(mountains(painter, 16, 26, _COAST), 0, 63, haze=0.4)
    _sea(painter, 0, 1, 2)
    painter.draw(_port(), 5, 77, 0.76)
    _sea(painter, 3, 4)
    for x, y, scale in ((-26, 108, 0.85), *((x, 96, 0.5) for x in painter.flanks(70, 84))):
        painter.draw(dhow(), x, y, scale)
    sky.birds(painter, (-6, 20, 1), "#ffffff")


def _drowned_quarter(painter: Painter) -> None:
    """In among the streets that the sea took."""
    sky.sky(painter, 64)
    sky.clouds(painter, (26, 26, 0.8))
    painter.draw(mountains(painter, 20, 30, _COAST), 0, 63, haze=0.4)
    _sea(painter, 0, 1, 2)
    painter.draw(_port(), -6, 82, 0.94)
    _sea(painter, 4)
    painter.draw(_sunken_arch(), 29, 112, 1.3)
    for x in (-38, *painter.flanks(47)):
        painter.draw(_sunken_columns(), x, 106, 0.9)
    painter.draw(dhow(), -8, 110, 0.62)


def _at_the_quay(painter: Painter) -> None:
    sky.sky(painter, 84, sky.Halo(-4, 40, 15, "#cfe6fa", rays=True))
    painter.draw(mountains(painter, 24, 30, _COAST), 0, 84, haze=0.3)
    _sea(painter, 3, 4)
    painter.draw(_port(), 0, 104, 1.32)
    painter.draw(swell(painter, 24, "#14538f", "#a5dcea"), 0, 111)
    painter.draw(dhow(), 28, 113, 0.55, flip=True)
    sky.birds(painter, (-28, 32, 1), "#ffffff")


SCENES = (
    Scene(Light("#2287d6", "#72c3f0", "#dff5fb"), _landfall),
    Scene(Light("#173a84", "#4f8fd4", "#ffd69a", "#ffefdc"), _drowned_quarter),
    Scene(Light("#173a7c", "#3478c4", "#9fd4f2", "#fff8ea"), _at_the_quay),
)
