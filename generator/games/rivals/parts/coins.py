"""The coins of Rivals. Each lies on a square, so that straight cuts free them; a machine cuts them round."""

import math
from functools import partial

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.ornaments.card_backs import border
from generator.components.parts import Piece, Stack
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.parts.drachm import DIAMETER, drachm
from generator.geometry.plane import at
from generator.scene.nodes import Use
from generator.scene.pages import Face
from generator.scene.paths import circle

#: Six squares fill a row of A4 or Letter.
_SQUARE_MM = 30.0
#: Leaves room for a cut or a duplex pass that is 2 mm off.
_COIN_MM = 26.0
_SIZE = (_SQUARE_MM, _SQUARE_MM)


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
