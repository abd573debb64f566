"""Round ornaments: the sunburst of Persian illumination, and a compass rose."""

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA
from generator.components.edition import FINE, HAIRLINE
from generator.scene.nodes import Node, Shape
from generator.scene.palette import PAPER, Rgb, deepened, field, luminance, mark, mix
from generator.scene.paths import Path, circle, joined, polar, polygon, star

_PETALS = 20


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
