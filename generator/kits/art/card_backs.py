"""The backs of cards: the star pattern in an even border, the same both ways up."""

from functools import lru_cache

from generator.geometry.card_face import card_panel
from generator.geometry.plane import Rect, Size, at
from generator.kits.art.emblems import emblem
from generator.kits.art.girih import girih
from generator.kits.art.house import GOLD, IVORY, NIGHT
from generator.kits.art.medallions import compass_rose, shamseh
from generator.kits.edition import FINE, FIRM
from generator.kits.parts import OVERRUN
from generator.scene.nodes import Node, Shape, Symbol, Use
from generator.scene.pages import Face
from generator.scene.palette import deepened, field, luminance, mark
from generator.scene.paths import rectangle


def border(size: Size, colour: str) -> Shape:
    """The ground of a face or a back, running past the trim."""
    return Shape(rectangle(Rect(0, 0, *size).inset(-OVERRUN)), field(colour))


@lru_cache(maxsize=16)
def card_back(size: Size, ground: str, line_art: bool, device: str | None = None, columns: int = 4) -> Face:
    """In the middle is a compass rose, or the emblem `device` twice, head to tail.

    The device tells decks apart where colour cannot.
    """
    panel = card_panel(size).inset(0.6)
    pattern = panel.inset(1.1)
    ink = mark(deepened(ground))
    rule = ink if line_art else field(NIGHT if luminance(ground) > 0.4 else GOLD)
    (x, y), radius = panel.centre, 0.25 * min(panel.size)
    nodes: list[Node] = [
        border(size, ground),
        Use(girih(pattern.size, ground, line_art, columns), at(pattern.x, pattern.y)),
        Shape(rectangle(pattern), stroke=rule, width=FIRM),
        Shape(rectangle(panel, 0.8), stroke=rule, width=FINE),
        *shamseh(x, y, radius, ground, line_art),
    ]
    if device:
        drawn = emblem(device, ink if line_art else field(deepened(ground, IVORY)))
        nodes += [
            Use(drawn, at(x + side * 0.26 * radius, y, 0.62 * radius, 90 + 90 * side)) for side in (-1, 1)
        ]
    else:
        nodes += compass_rose(x, y, 0.6 * radius, ground, line_art)
    return Face(size, [Use(Symbol("back", nodes))])
