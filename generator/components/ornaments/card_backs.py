"""The backs of cards: the star pattern in an even border, the same both ways up."""

from functools import lru_cache

from generator.components.colours import GOLD, IVORY
from generator.components.edition import FINE, FIRM, HEAVY
from generator.components.ornaments.emblems import emblem
from generator.components.ornaments.girih import girih
from generator.components.ornaments.medallions import compass_rose, shamseh
from generator.components.parts import OVERRUN
from generator.geometry.card_face import card_panel
from generator.geometry.plane import Rect, Size, at
from generator.scene.nodes import Node, Shape, Symbol, Use
from generator.scene.pages import Face
from generator.scene.palette import Colour, deepened, field, mark
from generator.scene.paths import Path, polygon, rectangle

#: By whether it is line art, which has fewer to save ink.
_STARS_ACROSS = {False: 4, True: 3}


def border(size: Size, colour: str) -> Shape:
    """The ground of a face or a back, running past the trim."""
    return Shape(rectangle(Rect(0, 0, *size).inset(-OVERRUN)), field(colour))


def _lozenge(area: Rect, rule: Colour) -> list[Node]:
    def within(box: Rect) -> Path:
        x, y = box.centre
        return polygon([(x, box.y), (box.right, y), (x, box.bottom), (box.x, y)])

    outer, inner = (within(area.inset(share * area.width, share * area.height)) for share in (0.0, 0.035))
    return [Shape(outer, field(IVORY), rule, HEAVY), Shape(inner, stroke=rule, width=FINE)]


@lru_cache(maxsize=16)
def card_back(
    size: Size, ground: str, line_art: bool, device: str | None = None, lozenge: bool = False, rim: str = ""
) -> Face:
    """In the middle is a compass rose, or the emblem `device` twice, head to tail.

    The device, and a plain `lozenge` over the pattern, tell decks apart where colour cannot.
    Backs that are printed side by side share a `rim` colour, or a slip would mark one with its neighbour's.
    """
    panel = card_panel(size).inset(0.6)
    pattern = panel.inset(1.1)
    ink = mark(deepened(ground))
    rule = ink if line_art else field(GOLD)
    (x, y), radius = panel.centre, (0.29 if line_art or lozenge else 0.25) * min(panel.size)
    nodes: list[Node] = [
        border(size, rim or ground),
        Use(girih(pattern.size, ground, line_art, _STARS_ACROSS[line_art]), at(pattern.x, pattern.y)),
        *(_lozenge(pattern, rule) if lozenge else ()),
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
