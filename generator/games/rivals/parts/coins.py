"""The coins of Rivals, after the Sasanian drachm: a crowned king on one side, and a fire altar on the other.

Each lies on a square, so that straight cuts free them. A machine cuts them round.
"""

import math
from functools import cache, partial

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.ornaments.emblems import emblem_outline
from generator.components.ornaments.outlines import box, figure, limb, stretched
from generator.components.ornaments.tilework import border, pearls
from generator.components.parts import Piece, Stack
from generator.games.rivals.design import RivalsDesign
from generator.geometry.plane import at
from generator.scene.nodes import Node, Shape, Symbol, Use
from generator.scene.pages import Face
from generator.scene.palette import field, mark
from generator.scene.paths import Path, circle, joined, polar, star

#: Six squares fill a row of A4 or Letter.
_SQUARE_MM = 30.0
#: Leaves room for a cut or a duplex pass that is 2 mm off.
_COIN_MM = 26.0
_SIZE = (_SQUARE_MM, _SQUARE_MM)
#: The coin is drawn this wide around its origin.
DIAMETER = 100.0
_GROOVE = 0.62
_FIELD, _RELIEF, _SHADOW, _ENGRAVED = "#d9a441", "#f7dc8c", "#ad7626", "#7a4c14"


def coins(edition: Edition[RivalsDesign]) -> Stack:
    heads, tails = (
        partial(_side, obverse, edition.line_art, bool(edition.options.cutter)) for obverse in (True, False)
    )
    return Stack(_SIZE, [Piece("coin", heads, tails)] * edition.design.rules.coins)


def coin_layers(edition: Edition[RivalsDesign]) -> int:
    """How many cards thick the coins are, in as many stacks as stand on one card."""
    stacks = math.prod(max(1, int(side // _SQUARE_MM)) for side in edition.options.card)
    return math.ceil(edition.design.rules.coins / stacks)


def _side(obverse: bool, line_art: bool, is_round: bool) -> Face:
    coin = Use(drachm(obverse, line_art), at(_SQUARE_MM / 2, _SQUARE_MM / 2, _COIN_MM / DIAMETER))
    return Face(
        _SIZE, [border(_SIZE, NIGHT), coin], outline=circle(*[_SQUARE_MM / 2] * 3) if is_round else None
    )


def _king() -> tuple[list[Path], Path]:
    """What stands out, from back to front, and what is cut into it."""
    curls = [(-15, 6), *(polar(5.2, turn, (-15, 6)) for turn in range(0, 360, 60))]
    relief = [
        figure("-11 -9 Q -20 -8 -22 -15 Q -24 -20 -29 -19 L -26 -24 Q -20 -23 -18.6 -17 Q -17 -12 -11 -12"),
        circle(-0.5, -27, 6),
        figure("-23 26 Q -19 16 -7 16 L 6 17 Q 19 17 23 26 Q 0 43 -23 26"),
        figure("-10 -10 L 9.4 -10 Q 10.8 -7 10 -5 L 14.4 2.4 L 10.6 3.6 L 11 7 L 6 14 L 6 19 Q -1 23 -8 18"),
        figure("-11 -10 L -3 -10 Q -6 -4 -5 2 L -12 4"),
        *(circle(x, y, 3) for x, y in reversed(curls)),
        figure("-4 -2 Q -1 6 4 5.6 Q 8 3.6 11.4 5 L 11 7 L 7.6 7.6 L 11.4 8.8 Q 14 14 10.6 20 Q -3 17 -4 -2"),
        figure(
            "-12 -11 L -14.6 -23 L -11 -23 L -11 -20 L -8 -20 L -8 -17 L -5 -17 L -5 -20 L -2.6 -20 "
            "L -2.6 -23.4 "
            "L 1.6 -23.4 L 1.6 -20 L 4 -20 L 4 -17 L 7 -17 L 7 -20 L 10 -20 L 10 -23 L 13.6 -23 L 11 -11"
        ),
        box(-12.6, -12.6, 24.2, 4, 1.4),
    ]
    eye = figure(
        "2.4 -3.4 Q 5.4 -5.6 8 -3.2 Q 5.4 -1.8 2.4 -3.4", "1.4 -5.4 Q 5.4 -8 9.4 -5.8 Q 5.4 -6.8 1.4 -5.4"
    )
    diadem = [(x, -10.6) for x in range(-10, 11, 3)]
    beard = [(0, 8), (3, 10), (6.4, 11), (9.6, 12), (3.4, 13.4), (6.6, 14.4), (9.6, 15.6)]
    necklace = [polar(13, turn, (-1, 13)) for turn in range(128, 240, 13)]
    return relief, eye + joined(circle(x, y, 0.8) for x, y in curls + diadem + beard + necklace)


def _altar() -> tuple[list[Path], Path]:
    attendant = [
        limb((-14.5, 21), (-14.5, -13), 1.5),
        figure("-26 8 L -26.6 19 L -28 21 L -23.4 21 L -22.6 12 L -21.6 21 L -17 21 L -18.6 19 L -19 8"),
        figure(
            "-27 -6 Q -23 -9 -19.4 -6.4 L -14 -1.6 L -15 0.6 L -19.6 -2 L -17.6 10 Q -23 12.4 -28 10 "
            "L -25.6 1"
        ),
        circle(-22.8, -10.4, 3),
        figure("-26 -12 L -26.4 -16.6 L -24.4 -14.6 L -22.8 -18 L -21.2 -14.6 L -19.2 -16.6 L -19.6 -12"),
    ]
    steps = [
        box(-half, y, 2 * half, 3.2, 0.6) for half, y in ((11.5, 18), (8, 14.8), (7.4, -2), (10.6, -5.2))
    ]
    relief = [
        *attendant,
        *(stretched(part, 0, 0, -1, 1) for part in attendant),
        stretched(emblem_outline("flame"), 0, -17.6, 26),
        box(-3.4, 0, 6.8, 16),
        *steps,
        box(-24, 21.2, 48, 2.2, 1),
    ]
    return relief, joined(circle(0, y, 0.9) for y in (4.4, 8, 11.6)) + joined(
        circle(x, 28, 1.3) for x in (-6, 0, 6)
    )


def _stars_and_crescents() -> Path:
    sign = figure("-5 -47.4 C -4 -41 4 -41 5 -47.4 C 3 -43.8 -3 -43.8 -5 -47.4") + star(0, -46.6, 1.9, 0.8, 6)
    return joined(sign.transformed(at(0, 0, 0.985, turn)) for turn in range(0, 360, 90))


@cache
def drachm(obverse: bool, line_art: bool) -> Symbol:
    """Its lines print well at a width of 20 mm or more."""
    relief, engraving = _king() if obverse else _altar()
    cut, beads = mark(_ENGRAVED), pearls(0, 0, 38.2, 1.55, 60)
    nodes: list[Node] = [
        Shape(circle(0, 0, DIAMETER / 2 - _GROOVE), field(_RELIEF), cut, 2 * _GROOVE),
        Shape(circle(0, 0, 41), field(_FIELD), cut, _GROOVE),
        Shape(_stars_and_crescents(), cut),
    ]
    if not line_art:
        nodes += [Shape(stretched(part, 0.9, 1.1, 1), field(_SHADOW)) for part in (beads, *relief)]
    nodes.append(Shape(beads, cut if line_art else field(_RELIEF)))
    nodes += [Shape(part, field(_RELIEF), cut, _GROOVE) for part in relief]
    return Symbol("drachm", [*nodes, Shape(engraving, cut)])
