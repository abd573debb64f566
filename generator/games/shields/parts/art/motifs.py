"""Small pictures in flat colour, which line art shows by their outlines; and the board's landmarks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from generator.components.ornaments.outlines import box, down_to
from generator.games.shields.parts.colours import AMBER_HEX, GLOW_HEX, NAVY_HEX, TEAL_HEX
from generator.geometry.plane import at
from generator.scene.nodes import Node, Shape, Symbol, Use
from generator.scene.palette import PAPER, Colour, field
from generator.scene.paths import Path, arc, circle, closed, joined, line, polar, polygon, star, trace

#: In mm. An outline is this share of its motif's size, within these limits.
_OUTLINE_SHARE, THINNEST, _THICKEST = 0.016, 0.09, 0.3


class Layer(NamedTuple):
    path: Path
    colour: str
    #: Light and shade, which line art leaves out.
    is_shading: bool = False


@dataclass(frozen=True, eq=False)
class Motif:
    """About 1 wide. One that stands on the ground has its foot at the origin."""

    name: str
    layers: Sequence[Layer]

    def at(
        self, x: float, y: float, size: float, outline: Colour | None, turn: float = 0, flip: bool = False
    ) -> Use:
        """`size` mm wide, in colour or else in lines of `outline`."""
        width = min(_THICKEST, max(THINNEST, _OUTLINE_SHARE * size)) / size
        # Rounded up, so that motifs of about one size share a symbol.
        symbol = _symbol(self, outline, round(width + 0.001, 3) if outline else 0)
        return Use(symbol, at(x, y, size, turn, flip))


@lru_cache(maxsize=512)
def _symbol(motif: Motif, outline: Colour | None, width: float) -> Symbol:
    if outline is None:
        return Symbol(motif.name, [Shape(layer.path, field(layer.colour)) for layer in motif.layers])
    lines = [Shape(layer.path, PAPER, outline, width) for layer in motif.layers if not layer.is_shading]
    return Symbol(motif.name, lines)


def shading(path: Path, colour: str) -> Layer:
    return Layer(path, colour, is_shading=True)


def block(x: float, width: float, top: float, foot: float = 0) -> Path:
    """An upright box. Here and below, heights are measured up from the ground."""
    return box(x - width / 2, -top, width, top - foot)


def taper(x: float, below: float, above: float, top: float, foot: float = 0) -> Path:
    """A roof, a spire or a leaning wall, by its widths below and above."""
    return polygon(
        [(x - below / 2, -foot), (x - above / 2, -top), (x + above / 2, -top), (x + below / 2, -foot)]
    )


def dome(x: float, radius: float, foot: float) -> Path:
    return closed(arc(x, -foot, radius, 180, 360))


def archway(x: float, width: float, top: float) -> Path:
    return down_to(arc(x, width / 2 - top, width / 2, 180, 360), 0)


BOLT = trace("M 0.16 -0.5 L -0.32 0.08 L -0.04 0.08 L -0.16 0.5 L 0.32 -0.1 L 0.04 -0.1 Z")


def _sixfold(path: Path, first: float = 0) -> Path:
    return joined(path.transformed(at(0, 0, turn=first + 60 * turn)) for turn in range(6))


#: Fills the generator's hexagon, whose side is 1. A conduit leads to each edge.
REACTOR = Motif(
    "reactor",
    [
        Layer(polygon(polar(1, 30 + 60 * turn) for turn in range(6)), NAVY_HEX),
        Layer(_sixfold(box(-0.13, -0.866, 0.26, 0.3)), TEAL_HEX),
        shading(_sixfold(box(-0.045, -0.866, 0.09, 0.3)), AMBER_HEX),
        Layer(_sixfold(circle(0, -0.82, 0.05), 30), GLOW_HEX),
        Layer(circle(0, 0, 0.67), TEAL_HEX),
        Layer(_sixfold(closed(arc(0, 0, 0.6, -22, 22), arc(0, 0, 0.5, 22, -22))), GLOW_HEX),
        shading(circle(0, 0, 0.45), NAVY_HEX),
        Layer(star(0, 0, 0.45, 0.34, 12), "#f58a3c"),
        shading(circle(0, 0, 0.32), AMBER_HEX),
        shading(circle(0, 0, 0.25), "#fff0b8"),
        Layer(BOLT.transformed(at(0, 0, 0.5)), NAVY_HEX),
    ],
)


def pylon(x: float, y: float, height: float, turn: float, colour: Colour) -> list[Node]:
    """A lattice tower with its foot at (x, y). Sizes are in mm."""
    stages = [(0.27, 0), (0.16, -0.28), (0.1, -0.52), (0.06, -0.74), (0.04, -1)]
    legs = joined(line(*((side * dx, dy) for dx, dy in stages)) for side in (-1, 1))
    braces = joined(
        line(*((side * (-1) ** n * dx, dy) for n, (dx, dy) in enumerate(stages))) for side in (-1, 1)
    )
    arms = polygon([(-0.3, -0.52), (0, -0.62), (0.3, -0.52)]) + line((-0.16, -0.28), (0.16, -0.28))
    place, width = at(x, y, height, turn), min(0.036 * height, 0.3 + 0.01 * height)
    return [
        Shape((legs + arms).transformed(place), None, colour, max(THINNEST, width)),
        Shape(braces.transformed(place), None, colour, max(THINNEST, width / 2)),
    ]


#: It stands in the circle inside a triangle of side 1.
MOUNTAIN = Motif(
    "mountain",
    [
        Layer(trace("M 0 0.17 L 0.17 -0.1 L 0.34 0.17 Z"), "#7d7468"),
        Layer(trace("M -0.33 0.19 L -0.04 -0.29 L 0.25 0.19 Z"), "#a39782"),
        shading(trace("M -0.04 -0.29 L 0.25 0.19 L 0.03 0.19 L -0.06 0.02 L -0.01 -0.1 Z"), "#665e56"),
        Layer(
            trace("M -0.04 -0.29 L 0.07 -0.11 L 0 -0.14 L -0.05 -0.06 L -0.09 -0.14 L -0.16 -0.09 Z"),
            "#ffffff",
        ),
    ],
)

#: The generator, seen from the side.
POWER_STATION = Motif(
    "power station",
    [
        Layer(joined(taper(x, 0.2, 0.11, 0.4) for x in (-0.32, 0.32)), "#dfe9ee"),
        shading(joined(taper(x, 0.135, 0.122, 0.35, 0.29) for x in (-0.32, 0.32)), "#f0623c"),
        Layer(taper(0, 0.1, 0.03, 0.92, 0.6), NAVY_HEX),
        Layer(block(0, 0.2, 0.8, 0.77) + block(0, 0.14, 0.87, 0.84), AMBER_HEX),
        Layer(taper(0, 0.5, 0.24, 0.3), NAVY_HEX),
        Layer(circle(0, -0.46, 0.27), NAVY_HEX),
        Layer(star(0, -0.46, 0.235, 0.18, 12), "#f58a3c"),
        shading(circle(0, -0.46, 0.165), "#fff0b8"),
        Layer(BOLT.transformed(at(0, -0.46, 0.27)), NAVY_HEX),
        Layer(block(0, 0.9, 0.1), NAVY_HEX),
        shading(joined(block(x / 100, 0.05, 0.07, 0.035) for x in range(-36, 37, 12)), AMBER_HEX),
    ],
)
