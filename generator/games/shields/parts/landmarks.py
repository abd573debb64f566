"""The reactor, the pylons, the skylines and the terrain, each drawn around its own origin."""

from functools import cache

from generator.games.shields.parts.colours import GLOW, NAVY, NAVY_FIELD, TEAL_FIELD
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Node, Shape, Symbol
from generator.scene.palette import ON_DARK, PAPER, field, mark
from generator.scene.paths import Path, arc, circle, closed, joined, line, polar, polygon, rectangle, trace

_ROCK, _ROCK_SHADE, _RIPPLE = mark("#5d564b"), field("#8d8474"), mark("#2f6f9f")


@cache
def reactor() -> Symbol:
    """Fills the generator's hexagon, whose side is 1. A conduit leads to each edge."""
    hull = polygon(polar(1, 30 + 60 * turn) for turn in range(6))
    conduits = joined(
        line((x, -0.62), (x, -0.84)).transformed(at(0, 0, turn=60 * turn))
        for turn in range(6)
        for x in (-0.11, 0, 0.11)
    )
    bolts = joined(circle(*polar(0.8, 30 + 60 * turn), 0.045) for turn in range(6))
    coils = joined(arc(0, 0, 0.53, 60 * turn + 8, 60 * turn + 52) for turn in range(6))
    orbits = joined(circle(0, 0, 0.36, 0.135).transformed(at(0, 0, turn=30 + 60 * turn)) for turn in range(3))
    return Symbol(
        "reactor",
        [
            Shape(hull, NAVY_FIELD, NAVY, 0.045),
            Shape(conduits, stroke=GLOW, width=0.04),
            Shape(bolts, GLOW),
            Shape(circle(0, 0, 0.62), TEAL_FIELD, GLOW, 0.03),
            Shape(coils, stroke=GLOW, width=0.06),
            Shape(circle(0, 0, 0.44), NAVY_FIELD),
            Shape(orbits, stroke=ON_DARK, width=0.028),
            Shape(circle(0, 0, 0.07), ON_DARK),
        ],
    )


#: Where a pylon's arms take the shield bars.
_PYLON_ARM = (0.26, -0.215)


@cache
def pylon() -> Symbol:
    """A lattice tower that stands on a corner of the board and points outwards, which is up."""
    stages = [(0.2, 0.12), (0.105, -0.215), (0.06, -0.42), (0.03, -0.56)]
    legs = [line(*((side * x, y) for x, y in stages)) for side in (-1, 1)]
    braces = [line(*((side * (-1) ** n * x, y) for n, (x, y) in enumerate(stages[:3]))) for side in (-1, 1)]
    x, y = _PYLON_ARM
    arms = line((-x, y), (x, y)) + line((-0.14, -0.42), (0.14, -0.42))
    return Symbol(
        "pylon",
        [
            Shape(joined(legs) + arms, stroke=NAVY, width=0.034),
            Shape(joined(braces), stroke=NAVY, width=0.016),
            Shape(circle(0, -0.635, 0.085), TEAL_FIELD, NAVY, 0.035),
        ],
    )


def _block(x: float, width: float, height: float) -> Path:
    return rectangle(Rect(x - width / 2, -height, width, height))


def _spire(x: float, width: float, height: float, roof: float) -> Path:
    half = width / 2
    return polygon(
        [(x - half, 0), (x - half, -height), (x, -height - roof), (x + half, -height), (x + half, 0)]
    )


def _dome(x: float, radius: float, drum: float) -> Path:
    return closed(arc(x, -drum, radius, 180, 360)) + _block(x, 2 * radius, drum)


def _wedge(x: float, width: float, left: float, right: float) -> Path:
    return polygon([(x - width / 2, 0), (x - width / 2, -left), (x + width / 2, -right), (x + width / 2, 0)])


def _needle(x: float, height: float, pod: float) -> Path:
    return _spire(x, 0.09, height * 0.6, height * 0.4) + circle(x, -height * 0.66, pod, pod * 0.6)


def _buildings(city: int) -> list[Path]:
    """Each stays inside the half circle of radius 1 that stands on the ground."""
    return [
        [
            _block(-0.62, 0.22, 0.36),
            _block(-0.33, 0.26, 0.66),
            _spire(0, 0.28, 0.78, 0.22),
            _block(0.33, 0.26, 0.52),
            _block(0.62, 0.22, 0.3),
        ],
        [
            _spire(-0.52, 0.11, 0.66, 0.16),
            _dome(0, 0.36, 0.34),
            _spire(0, 0.05, 0.76, 0.16),
            _spire(0.52, 0.11, 0.66, 0.16),
            _block(0, 1.5, 0.14),
        ],
        [
            _block(-0.6, 0.26, 0.26),
            _needle(-0.24, 1.0, 0.19),
            _wedge(0.16, 0.3, 0.44, 0.6),
            _block(0.55, 0.32, 0.36),
            _block(-0.24, 0.3, 0.14),
        ],
        [
            _wedge(-0.56, 0.34, 0.2, 0.4),
            _wedge(-0.17, 0.27, 0.72, 0.92),
            _wedge(0.17, 0.27, 0.92, 0.72),
            _wedge(0.56, 0.34, 0.4, 0.2),
        ],
        [
            _spire(-0.56, 0.32, 0.26, 0.2),
            _spire(-0.2, 0.26, 0.58, 0.36),
            _spire(0.19, 0.38, 0.3, 0.24),
            _spire(0.57, 0.26, 0.44, 0.24),
        ],
        [
            _dome(-0.46, 0.28, 0.14),
            _block(0.14, 0.52, 0.34),
            _block(0.14, 0.34, 0.58),
            _spire(0.14, 0.16, 0.76, 0.2),
            _block(0.6, 0.24, 0.44),
        ],
    ][city - 1]


@cache
def skyline(city: int) -> Symbol:
    return Symbol(f"skyline {city}", [Shape(building, ON_DARK) for building in _buildings(city)])


@cache
def mountain() -> Symbol:
    """Fits the circle inside a triangle of side 1."""
    peak = trace("M -0.27 0.14 L -0.04 -0.23 L 0.08 -0.04 L 0.13 -0.1 L 0.27 0.14 Z")
    shade = trace(
        "M -0.04 -0.23 L 0.08 -0.04 L 0.13 -0.1 L 0.27 0.14 L 0.05 0.14 L -0.05 -0.03 L -0.01 -0.1 Z"
    )
    nodes: list[Node] = [
        Shape(peak, PAPER),
        Shape(shade, _ROCK_SHADE, _ROCK, 0.018),
        Shape(peak, None, _ROCK, 0.026),
    ]
    return Symbol("mountain", nodes)


@cache
def ripples() -> Symbol:
    wave = trace("M -0.18 0 Q -0.12 -0.07 -0.06 0 Q 0 0.07 0.06 0 Q 0.12 -0.07 0.18 0")
    waves = wave.transformed(at(-0.02, -0.07)) + wave.transformed(at(0.02, 0.08))
    return Symbol("ripples", [Shape(waves, stroke=_RIPPLE, width=0.028)])
