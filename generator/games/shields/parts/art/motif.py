"""Small pictures in flat colour, which line art shows by their outlines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from generator.geometry.plane import Point, Rect, at
from generator.scene.nodes import Shape, Symbol, Use
from generator.scene.palette import PAPER, Colour, field
from generator.scene.paths import Path, arc, closed, polygon, rectangle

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
    return rectangle(Rect(x - width / 2, -top, width, top - foot))


def taper(x: float, below: float, above: float, top: float, foot: float = 0) -> Path:
    """A roof, a spire or a leaning wall, by its widths below and above."""
    return polygon(
        [(x - below / 2, -foot), (x - above / 2, -top), (x + above / 2, -top), (x + below / 2, -foot)]
    )


def dome(x: float, radius: float, foot: float) -> Path:
    return closed(arc(x, -foot, radius, 180, 360))


def archway(x: float, width: float, top: float, foot: float = 0) -> Path:
    curve = arc(x, width / 2 - top, width / 2, 180, 360)
    return Path(curve.verbs + "LLZ", [*curve.points, (x + width / 2, -foot), (x - width / 2, -foot)])


def smooth_loop(points: Sequence[Point]) -> Path:
    """A closed curve through `points`."""
    controls = [points[0]]
    for index, (x1, y1) in enumerate(points):
        (x0, y0), (x2, y2), (x3, y3) = (points[(index + step) % len(points)] for step in (-1, 1, 2))
        controls += [(x1 + (x2 - x0) / 6, y1 + (y2 - y0) / 6), (x2 - (x3 - x1) / 6, y2 - (y3 - y1) / 6)]
        controls.append((x2, y2))
    return Path("M" + "C" * len(points) + "Z", controls)
