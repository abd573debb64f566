"""Persian ornament: a star pattern, round medallions, and the backs of cards that are made of them.

The pattern is the ten-fold girih of tilework, with its straps woven over and under. The medallions are the
sunburst of illumination, and a compass rose. A back has an even border, and is the same both ways up.
"""

import math
from functools import lru_cache

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA, TURQUOISE
from generator.components.edition import FINE, FIRM, HAIRLINE, HEAVY
from generator.components.ornaments.emblems import emblem
from generator.components.ornaments.outlines import stretched
from generator.components.parts import OVERRUN
from generator.geometry.card_face import card_panel
from generator.geometry.plane import Point, Rect, Size, at
from generator.scene.nodes import Group, Node, Shape, Symbol, Use
from generator.scene.pages import Face
from generator.scene.palette import BLACK, PAPER, Colour, Rgb, deepened, field, luminance, mark, mix, rgb
from generator.scene.paths import Path, circle, joined, line, polar, polygon, rectangle, star

_PETALS = 20

#: By whether it is line art, which has fewer to save ink.
_STARS_ACROSS = {False: 4, True: 3}


def _sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def _cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


# Lengths are in apothems: the distance from a decagon's centre to the middle of an edge.
_COLUMN, _ROW = 2 * _cos(36), 2 * _sin(36)
_EDGE = 2 * _sin(18) / _cos(18)
#: How close a strap passes to its decagon's centre.
_REACH = _cos(54)
_STRAP = 0.085
#: The directions of the middles of a decagon's edges.
_TURNS = range(18, 378, 36)
_APOTHEM_MM = (6.0, 22.0)


def _on_strap(normal: float, offset: float) -> Point:
    """Where the strap that faces `normal` is seen from the centre, `offset` degrees further round."""
    return polar(_REACH / _cos(offset), normal + offset)


def _bow_tie() -> Path:
    """The two kites that straps make in the bow tie below a decagon."""
    end, rise = _EDGE * _cos(18), _EDGE * (1 - _sin(18)) / 2
    bend = end / 2 - rise * _cos(72) / _sin(72)
    kite = polygon([(end, 0), (end / 2, rise), (bend, 0), (end / 2, -rise)])
    return stretched(kite, 0, _ROW, 1) + stretched(kite, 0, _ROW, -1)


def _straps() -> Path:
    return joined(line(polar(1, turn), polar(1, turn + 108)) for turn in _TURNS) + _bow_tie()


def _overpasses() -> Path:
    """The edges of the upper strap at each crossing. Of a strap's six crossings, every other one is over."""
    edges = []
    for normal in range(0, 360, 36):
        for offset in (-54, -18, 36):
            half = _STRAP / 2 / abs(_sin(2 * offset))
            for side in (-half, half):
                middle = polar(side, normal + 2 * offset + 90, _on_strap(normal, offset))
                edges.append(line(polar(half, normal + 90, middle), polar(-half, normal + 90, middle)))
    return joined(edges)


def _centres(size: Size, apothem: float) -> list[Point]:
    width, height = size
    columns, rows = int((width / 2 / apothem + 1.1) / _COLUMN), int(height / 2 / apothem / _ROW) + 2
    return [
        (width / 2 + column * _COLUMN * apothem, height / 2 + row * _ROW * apothem)
        for column in range(-columns, columns + 1)
        for row in range(-rows, rows + 1)
        if (column + row) % 2 == 0
    ]


@lru_cache(maxsize=32)
def girih(size: Size, ground: str, line_art: bool, columns: int = 3) -> Symbol:
    """The pattern, filling (0, 0)..size, with `columns` of stars across it unless they would be too large."""
    apothem = min(max(min(size) / columns / _COLUMN, _APOTHEM_MM[0]), _APOTHEM_MM[1])
    centres = _centres(size, apothem)

    def everywhere(path: Path) -> Path:
        return joined(stretched(path, x, y, apothem) for x, y in centres)

    sheet, straps = rectangle(Rect(0, 0, *size)), everywhere(_straps())
    rosettes, eyes = everywhere(star(0, 0, 0.44, 0.26, 10, 18)), everywhere(circle(0, 0, 0.13))
    nodes: list[Node]
    if line_art:
        edge, core = mark(deepened(ground)), PAPER
        nodes = [Shape(rosettes + eyes, stroke=edge, width=HAIRLINE)]
    else:
        pale = luminance(ground) > 0.4
        red, _, blue = rgb(ground)
        edge, core = field(NIGHT if pale else mix(ground, BLACK, 0.55)), field(GOLD)
        points = TURQUOISE if pale or blue > red else IVORY
        stars = everywhere(star(0, 0, 1, _REACH / _cos(36), 10, 18))
        hearts = everywhere(star(0, 0, _REACH / _cos(36), _REACH / _cos(18), 10))
        nodes = [
            Shape(sheet, field(ground)),
            Shape(stars, field(points)),
            Shape(everywhere(_bow_tie()), field(TERRACOTTA if pale or blue > red else TURQUOISE)),
            Shape(hearts, field(mix(points, IVORY if points == TURQUOISE else GOLD, 0.5))),
            Shape(
                everywhere(star(0, 0, _REACH / _cos(18), _REACH, 10, 18)),
                field(ground if pale else mix(ground, BLACK, 0.25)),
            ),
            Shape(rosettes, field(TERRACOTTA if pale else IVORY)),
            Shape(eyes, field(GOLD if pale else TERRACOTTA)),
        ]
    rim = max(HAIRLINE, 0.014 * apothem)
    nodes += [
        Shape(straps, stroke=edge, width=_STRAP * apothem + rim),
        Shape(straps, stroke=core, width=_STRAP * apothem - rim),
        Shape(everywhere(_overpasses()), stroke=edge, width=rim),
    ]
    return Symbol("girih", [Group(nodes, clip=sheet)])


def pearls(x: float, y: float, radius: float, pearl: float, count: int) -> Path:
    return joined(circle(*polar(radius, 360 * step / count, (x, y)), pearl) for step in range(count))


def _petals(x: float, y: float, radius: float) -> Path:
    """A ring of ogee points."""
    half = 180 / _PETALS
    profile = ((0.95, 0.1), (0.92, 0.75), (1.0, 1.0), (0.92, 1.25), (0.95, 1.9), (0.86, 2.0))
    points = [polar(0.86 * radius, -half, (x, y))]
    for petal in range(_PETALS):
        points += [polar(reach * radius, half * (2 * petal - 1 + turn), (x, y)) for reach, turn in profile]
    return Path("M" + "CC" * _PETALS + "Z", points)


def shamseh(x: float, y: float, radius: float, colour: str | Rgb, line_art: bool) -> list[Node]:
    """A sunburst with a ring of pearls. Its ivory middle reaches to two thirds of `radius`."""
    outer, ring, middle = _petals(x, y, radius), circle(x, y, 0.81 * radius), circle(x, y, 0.67 * radius)
    beads = pearls(x, y, 0.745 * radius, 0.028 * radius, 2 * _PETALS)
    if line_art:
        ink = mark(deepened(colour))
        return [Shape(outer, PAPER, ink, FINE), Shape(ring + middle, None, ink, HAIRLINE), Shape(beads, ink)]
    dark = field(mix(NIGHT, colour, 0.3) if luminance(colour) < 0.25 else NIGHT)
    return [
        Shape(_petals(x, y, 1.045 * radius), dark),
        Shape(outer, field(GOLD)),
        Shape(pearls(x, y, 0.875 * radius, 0.02 * radius, _PETALS) + ring, dark),
        Shape(beads + middle, field(IVORY)),
    ]


def compass_rose(x: float, y: float, radius: float, colour: str, line_art: bool) -> list[Node]:
    nodes: list[Node] = []
    ink = mark(deepened(colour))
    for reach, first, dark in ((0.72, 45, TERRACOTTA), (1.0, 0, colour)):
        tip, waist = reach * radius, 0.24 * radius
        halves = joined(
            polygon([(x, y), polar(tip, turn, (x, y)), polar(waist, turn + 45, (x, y))])
            for turn in range(first, 360, 90)
        )
        points = star(x, y, tip, waist, 4, first)
        nodes += [Shape(points, field(GOLD), ink if line_art else None, HAIRLINE)]
        nodes += [Shape(halves, ink if line_art else field(dark))]
    return nodes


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
