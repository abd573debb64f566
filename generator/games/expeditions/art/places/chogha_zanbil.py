"""Chogha Zanbil: the Elamite ziggurat by the river Dez, through one night from dusk to dawn."""

from functools import cache

from generator.components.colours import GOLD, IVORY, TURQUOISE
from generator.components.ornaments.outlines import box, figure, ribbon
from generator.scene.paths import circle, joined

from ..light import Light
from ..motifs import sky
from ..motifs.camp import FIRELIGHT, flame
from ..motifs.elam import BRICK, DARK, HILL, LEAF, MOONLIGHT
from ..motifs.land import hills, mountains
from ..motifs.masonry import block, stairs
from ..motifs.plants import reeds
from ..motifs.travellers import bull, walker
from ..painter import Coat, Kind, Motif, Painter, Scene, detail, glow, moved, solid, tint

#: Each terrace's width and height, from the ground up.
_TERRACES = ((96, 13), (77, 12), (59, 11), (42, 10))


def _terrace(base: float, width: float, height: float) -> list[Coat]:
    """A storey whose face is ribbed with buttresses, under a course of glazed brick."""
    count = int((width - 8) / 4.6)
    niches = joined(
        box(4.6 * (n - (count - 1) / 2) - 2.6, base - height + 4, 1.3, height - 4) for n in range(count)
    )
    outline, light, lee, _ = block(0, base, width, height, BRICK)
    return [
        outline,
        light,
        lee,
        tint(box(-width / 2, base - height + 2.6, width - 5, 1.5), "#a8734f"),
        detail(niches, "#a8734f"),
        detail(box(-width / 2, base - height + 1.6, width - 5, 1), TURQUOISE),
    ]


@cache
def _brazier() -> Motif:
    return [
        solid(figure("-3 -5 L 3 -5 L 0.8 -3 L 1.6 0 L -1.6 0 L -0.8 -3"), BRICK.deep),
        *moved(flame(), 0, -5, 0.5),
    ]


@cache
def ziggurat() -> Motif:
    summit = -sum(height for _, height in _TERRACES)
    horn = figure("0 0 C -4 -1 -5 -4 -3.6 -7 C -3 -4 -1 -3 2.4 -2.6 L 2.4 0")
    coats = [
        *(coat for x in (-10, 10) for coat in moved([Coat(horn, GOLD)], x, summit - 12, flip=x > 0)),
        *block(0, summit, 23, 13, BRICK._replace(face="#4fb3b0", shade="#35618a"), crenellated=True),
        glow(box(-3.7, summit - 9, 5.4, 13, 2.7), FIRELIGHT, Kind.SOLID),
    ]
    base = float(summit)
    for width, height in reversed(_TERRACES):
        base += height
        coats += [*_terrace(base, width, height), *stairs(-1, base, 5 + width / 11, height, BRICK, 0.84)]
        coats += [
            coat
            for side in (-1, 1)
            for coat in moved(_brazier(), side * (width / 2 - 4), base - height, 0.62)
        ]
    return [
        glow(circle(-1, 4, 58, 10), "#6a479c"),
        glow(circle(-1, 4, 34, 6.6), "#9463a0"),
        *coats,
        Coat(box(-53, 0, 106, 2.6), BRICK.shade),
        *block(-0.5, 1, 19, 17, BRICK, crenellated=True),
        solid(box(-6.4, -12, 8.8, 13, 4.4) + box(-6.4, -5, 8.8, 6), BRICK.deep),
        glow(box(-4.6, -10, 5.2, 11, 2.6) + box(-4.6, -5, 5.2, 6), FIRELIGHT, Kind.BODY),
        *stairs(-1, 7, 22, 6, BRICK, 0.6),
    ]


@cache
def _guardian() -> Motif:
    """One of the glazed bulls that kept the gates."""
    return [*block(1, 2, 25, 7, BRICK), *moved(bull("#4fc0bc", GOLD), 0, -5)]


def _plain(painter: Painter, y: float) -> None:
    painter.draw(mountains(painter, 13, 26, HILL), 0, y, haze=0.35)
    painter.draw(hills(painter, 2, 30, "#7554ac", "#9b7acb"), 0, y + 1)
    painter.draw(hills(painter, 4, 30, "#583b92", "#7d5cb4"), 0, y + 16)


def _procession(painter: Painter) -> None:
    """Pilgrims bring their torches."""
    sky.sky(painter, 64)
    sky.stars(painter, 70, 52, MOONLIGHT)
    _plain(painter, 62)
    painter.draw(ziggurat(), 4, 78, 0.76)
    painter.draw(
        [glow(ribbon([(3, 83), (10, 91), (-10, 103), (-34, 120)], [12, 16, 26, 44]), "#9463a0", Kind.BODY)]
    )
    for x, y, scale in ((9, 91, 0.55), (-4, 101, 0.8), (-25, 113, 1.15)):
        painter.draw([*walker(DARK, GOLD), *moved(flame(), 3.4, -15.6, 0.36)], x, y, scale)
    for place in (42, *painter.flanks(30)):
        painter.draw(reeds(LEAF), place, 118, 0.8)


def _guardians(painter: Painter) -> None:
    sky.sky(painter, 70, sky.Halo(27, 32, 7, "#c9a8e8"))
    sky.stars(painter, 50, 56, MOONLIGHT)
    sky.moon(painter, (27, 32), 7, MOONLIGHT, 0.3)
    _plain(painter, 68)
    painter.draw(ziggurat(), 0, 88, 0.96)
    for x in (-30, 30, *painter.flanks(90, 110)):
        painter.draw(_guardian(), x, 113, 1.2, flip=x > 0)


def _daybreak(painter: Painter) -> None:
    sky.sky(painter, 88, sky.Halo(0, 36, 14, "#ffd9c8", rays=True))
    sky.stars(painter, 16, 36, MOONLIGHT)
    _plain(painter, 86)
    painter.draw(ziggurat(), 1, 106, 1.38)
    painter.draw(walker(DARK, IVORY), -3, 114, 0.7)


SCENES = (
    Scene(Light("#1b1245", "#43297f", "#8f6bc0", "#d9cef8"), _procession),
    Scene(Light("#231556", "#52338f", "#a97cc8", "#e8dafa"), _guardians),
    Scene(Light("#3a2078", "#8a4fa8", "#f7a8a8", "#fbe6f4"), _daybreak),
)
