"""The ten-fold star pattern of Persian tilework, with its straps woven over and under.

Decagons stand edge to edge with bow ties between them. Two straps cross at the middle of every edge, at 54
degrees to it. The pattern is the same after a half turn about its centre.
"""

import math
from functools import lru_cache

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA, TURQUOISE
from generator.components.edition import HAIRLINE
from generator.components.ornaments.outlines import stretched
from generator.geometry.plane import Point, Rect, Size
from generator.scene.nodes import Group, Node, Shape, Symbol
from generator.scene.palette import BLACK, PAPER, deepened, field, luminance, mark, mix, rgb
from generator.scene.paths import Path, circle, joined, line, polar, polygon, rectangle, star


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
