"""Siraf: a port on the Persian Gulf, half of it under the sea."""

from functools import cache

from generator.components.colours import GOLD
from generator.components.ornaments.outlines import box, figure, lens, limb, pierced
from generator.scene.paths import joined

from ..light import Light
from ..motifs import sky
from ..motifs.land import Stone, mountains, rocks
from ..motifs.masonry import arch, arches, block, dome, house, portal, stairs, tower
from ..motifs.plants import palm
from ..motifs.water import FOAM, breaker, dhow, dolphin, reflection, swell
from ..painter import HORIZON, Coat, Motif, Painter, detail, moved, shade, solid
from ..staging import Prop, foreground, landmark

HOURS = (
    Light("#27508f", "#7fa3cf", "#ffd9b8", "#e6e2f2"),
    Light("#2f7cc4", "#82c0ea", "#eef6ee", "#fafcff"),
    Light("#2287d6", "#72c3f0", "#dff5fb", "#ffffff"),
    Light("#2468b4", "#6fb0de", "#fdf0cc", "#fff8ea"),
    Light("#173a7c", "#4a84c4", "#ffd69a", "#ffecd8"),
)
_PLASTER = Stone("#fffaf0", "#f1dfbd", "#a5a3bd", "#2c3a5c")
_TILE = Stone("#9be6dc", "#2fb5b5", "#1b7f96", "#12455e")
_CLIFF = Stone("#e3c9a0", "#c2a180", "#7d7590", "#3b3f5e")
_COAST = Stone("#b9c4dc", "#7f95c4", "#4f66a0", "#34467a")
_RUIN = Stone("#f0cf96", "#d99f62", "#8f5f48", "#4a3030")
_REEF = Stone("#6f86a3", "#43597d", "#26385c", "#16233f")
_PALM = Stone("#7fb765", "#2f7f5f", "#1c5548", "#133a35")
#: Each row of waves: where it lies, the length of a wave, its colour and its crest's.
_SEA = (
    (HORIZON + 0.5, 3, "#3f9ccb", "#a5dcea"),
    (69, 6, "#3191c6", "#8fd2e6"),
    (76, 9, "#2683bd", "#7ccbe3"),
    (85, 13, "#1e74b2", "#6fc0df"),
    (99, 18, "#1862a3", "#7ccbe3"),
)


def _wind_tower(x: float, base: float, height: float) -> list[Coat]:
    vents = joined(box(x - 2.3 + 1.3 * n, base - height + 1.8, 0.7, 5) for n in range(3))
    return [
        *block(x, base, 6, height, _PLASTER),
        solid(vents + box(x - 4, base - height + 7.6, 8, 0.4), _PLASTER.deep),
    ]


def _minaret(x: float, base: float) -> list[Coat]:
    return [
        *dome(x, base - 46, 5, 5, _TILE),
        *block(x, base - 38, 4.4, 8, _PLASTER),
        *tower(x, base, 8, 38, _PLASTER, 0.7),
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
        *moved(palm(_PALM), -43, -18, 0.42, flip=True),
        *moved(palm(_PALM), 36, -22, 0.42),
        *_minaret(19, -24),
        solid(limb((-3, -60), (-3, -66), 0.8, 0.3), GOLD),
        *dome(-3, -43, 21, 19, _TILE),
        Coat(box(-12.5, -44, 19, 5), _PLASTER.light),
        detail(arches(-3, -40.4, 18, 7, 1.2, 2.6), _TILE.shade),
        *block(-1, -22, 32, 18, _PLASTER),
        *portal(-3, -22, 15, 19, _PLASTER._replace(shade=_TILE.shade, face=_TILE.face)),
        *_wind_tower(-25, -30, 16),
        *house(-25, -14, 17, 18, _PLASTER),
        *_wind_tower(30, -24, 14),
        *house(27, -10, 18, 16, _PLASTER),
        *dome(-39, -20, 8, 6, _TILE),
        *house(-38, -8, 13, 12, _PLASTER),
        *house(-16, -8, 14, 14, _PLASTER),
        *house(12, -8, 15, 13, _PLASTER),
        *stairs(-2.5, -9, 10, 13, _PLASTER),
        *block(0, 0, 88, 10, _CLIFF._replace(face=_CLIFF.light, light=_PLASTER.light)),
        solid(arches(-2, 0, 78, 9, 5.2, 7.4), _PLASTER.deep),
        *tower(43, 0, 9, 20, _PLASTER),
        Coat(joined(lens(x, 0.4, 26, 1.6) for x in range(-50, 51, 20)), FOAM),
    ]


@cache
def _legs() -> tuple[tuple[Prop, ...], ...]:
    wave, ship, reef = breaker("#0f3f7c", "#5fb4dc"), dhow(), rocks(_REEF)
    return (
        (Prop(palm(_PALM), 8, 1.25, 2), Prop(reef, 8, 1.6, -14), Prop(ship, 52, 0.55, 2, turned=True)),
        (Prop(ship, 33, 1.2, -1),),
        (Prop(dolphin(), 24, 1.15, -3), Prop(dolphin(), 60, 0.8, 0, turned=True), Prop(ship, 18, 0.45, 24)),
        (Prop(ship, -24, 0.5, 1), Prop(wave, 20, 1.15, -10)),
        (Prop(_sunken_columns(), 16, 1.3), Prop(ship, -28, 0.5, 4)),
        (Prop(ship, 22, 0.85, -4), Prop(dolphin(), -20, 0.7, 2)),
        (Prop(_sunken_arch(), 16, 1.0, -6), Prop(wave, -14, 0.65, -4)),
        (Prop(wave, 12, 0.7, -7), Prop(_sunken_columns(), 52, 0.7, 3), Prop(ship, -17, 0.6, 1)),
        (Prop(ship, 20, 0.55, -3), Prop(_sunken_arch(), -16, 0.8, 0), Prop(_sunken_columns(), -38, 0.55, 0)),
    )


def paint(painter: Painter) -> None:
    sky.sun(painter, 7, "#fff8dc")
    painter.stand(
        mountains(painter, painter.between(7, 22), painter.between(18, 30), _COAST), 0, HORIZON, haze=0.4
    )
    for y, length, colour, crest in _SEA:
        painter.stand(
            swell(painter, length, colour, crest), 0, y, haze=0.05, depth=min(y, 66) if y < 90 else y
        )
    landmark(painter, _port(), 91, 1.1)
    painter.frame(swell(painter, 24, "#14538f", "#a5dcea"), 0, painter.view.bottom - 6)
    foreground(painter, _legs())
    sky.birds(painter, 2 + painter.leg % 3, "#ffffff")
    sky.clouds(painter, 3, heaped=True)
