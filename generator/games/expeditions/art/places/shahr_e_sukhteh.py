"""Shahr-e Sukhteh, the Burnt City: mud-brick walls among the dunes of Sistan."""

from functools import cache

from generator.components.colours import TERRACOTTA, TURQUOISE
from generator.components.ornaments.outlines import box, figure, lens

from ..light import Light
from ..motifs import sky
from ..motifs.camp import campfire, tent
from ..motifs.land import Stone, dunes, lookout, mountains, rocks
from ..motifs.masonry import arches, block, dome, house, portal, stairs, tower, wall
from ..motifs.plants import palm, tuft
from ..motifs.travellers import camel, caravan, ibex, walker
from ..painter import HORIZON, Coat, Motif, Painter, detail, moved, shade, tint
from ..staging import Prop, bank, foreground, landmark

HOURS = (
    Light("#d9a35c", "#f7c873", "#fdebb8", "#ffe9d2"),
    Light("#f0b93a", "#fadb74", "#fff6d0", "#fffaf0"),
    Light("#f2c230", "#fbe287", "#fffbe2", "#ffffff"),
    Light("#eea51f", "#f9cd52", "#ffefb0", "#fff3dc"),
    Light("#d9781c", "#f5ac2c", "#ffe07e", "#ffe3bd"),
)
_SAND = Stone("#fde3a0", "#f3c057", "#d18e35", "#8a5220")
_MUD = Stone("#f6cf94", "#d69254", "#96522e", "#4f2a1a")
_PALM = Stone("#9aa544", "#5f7a34", "#3a5429", "#273a1f")
_DARK = "#4a2716"


@cache
def _city() -> Motif:
    mound = figure("-62 3 Q -50 -3 -42 -12 L 42 -12 Q 50 -3 62 3 Q 0 8 -62 3")
    broken = figure("22 -26 L 22 -45 L 26 -45 L 26 -42 L 29 -42 L 30 -38 L 33 -38 L 34 -33 L 37 -32 L 37 -26")
    return [
        tint(lens(20, 3, 120, 7), _SAND.shade),
        Coat(mound, _SAND.shade),
        *block(-2, -42, 20, 19, _MUD, crenellated=True),
        detail(arches(-4.5, -51, 13, 3, 2.2, 6), _MUD.deep),
        *tower(11, -38, 10, 31, _MUD),
        *tower(-15, -38, 8, 18, _MUD),
        Coat(broken, _MUD.face),
        detail(arches(27, -33, 8, 2, 2, 5), _MUD.deep),
        *block(-1, -12, 44, 31, _MUD, crenellated=True),
        detail(arches(-12, -33, 19, 4, 2.4, 6) + arches(10, -33, 10, 2, 2.4, 6), _MUD.deep),
        *stairs(1, -18, 9, 25, _MUD),
        *dome(-28, -34, 10, 7, _MUD),
        *house(-27, -14, 15, 20, _MUD),
        *dome(19, -29, 9, 6, _MUD),
        *house(20, -14, 14, 15, _MUD),
        *house(-15, -14, 13, 14, _MUD),
        *dome(34, -24, 8, 6, _MUD),
        *house(35, -12, 13, 12, _MUD),
        *house(-38, -12, 12, 13, _MUD),
        *wall((-45, 0), (45, 0), 14, _MUD),
        *(
            coat
            for x, tall in ((-45, 19), (-28, 18), (28, 18), (45, 19))
            for coat in tower(x, 0.5, 9, tall, _MUD, 0.72)
        ),
        *portal(0, 1, 16, 21, _MUD),
        *(coat for x in (-11, 11) for coat in tower(x, 1.5, 9, 25, _MUD, 0.72)),
        tint(figure("-3 1 L 3 1 L 9 5.4 L -7 5.4"), _SAND.light),
    ]


@cache
def _goblet() -> Motif:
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
def _legs() -> tuple[tuple[Prop, ...], ...]:
    tree, grass, rider = palm(_PALM), tuft(_DARK), camel(_DARK, TERRACOTTA)
    return (
        (
            Prop(tree, 6, 1.3),
            Prop(tree, 19, 0.85),
            Prop(tent(_MUD, TERRACOTTA), 44, 0.9),
            Prop(grass, -9, 0.8),
        ),
        (Prop(rider, 24, 1.4), Prop(walker(_DARK, TURQUOISE), 53, 1.25, turned=True), Prop(grass, -10)),
        (Prop(lookout(_MUD, ibex(_DARK), 0.7), 14, 1.3), Prop(grass, 42, 0.8), Prop(grass, -8)),
        (Prop(caravan(_DARK, TERRACOTTA), 44, 0.72, -2), Prop(tree, -4, 0.62)),
        (Prop(_goblet(), 18, 1.05, -3), Prop(grass, 37, 0.9), Prop(rocks(_MUD), -12, 0.6)),
        (Prop(tree, 3, 1.35), Prop(camel(_DARK, TURQUOISE, False), 26, 0.85), Prop(grass, -9, 0.8)),
        (Prop(tent(_MUD, TURQUOISE), 17, 0.85), Prop(campfire(), 41, 0.7), Prop(rider, -17, 0.7)),
        (Prop(rider, 15, 0.85), Prop(walker(_DARK, TURQUOISE), 34, 0.8), Prop(tree, -2, 0.6)),
        (Prop(caravan(_DARK, TERRACOTTA), 25, 0.46), Prop(grass, -8, 0.8)),
    )


def paint(painter: Painter) -> None:
    sky.sun(painter, 8.5, "#fffdf0", rays=True)
    painter.stand(mountains(painter, 13, 24, _MUD), 0, HORIZON - 1, haze=0.62)
    for y, rise in ((HORIZON + 1, 2), (76, 5), (88, 7), (104, 8)):
        painter.stand(
            dunes(painter, rise, 22 + 5 * rise, _SAND), 0, y + painter.between(0, 0.5 * rise), depth=y - rise
        )
    if painter.leg in (0, 2):
        painter.stand(caravan(_DARK, TERRACOTTA), 24 - 2 * painter.leg, 82 + 3 * painter.leg, 0.28, depth=95)
    landmark(painter, _city(), 93, 1.12)
    bank(painter, "#a8622a", "#d9953f")
    foreground(painter, _legs())
    sky.birds(painter, painter.leg % 3 * 2, _MUD.shade)
    sky.clouds(painter, 2 + painter.leg % 2)
