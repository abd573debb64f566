"""The pattern that stands for each suit's colour in line art."""

import math

from generator.geometry.plane import Point, Rect
from generator.scene.nodes import Shape
from generator.scene.palette import Colour
from generator.scene.paths import Path

#: Each suit's sets of lines: how far they lean from upright (`None` is level), and how far apart they are.
_RULINGS: dict[str, tuple[tuple[int | None, float], ...]] = {
    "yellow": ((1, 1.9),),
    "blue": ((None, 1.0),),
    "white": ((1, 1.7),),
    "green": ((0, 1.0),),
    "red": ((1, 2.2), (-1, 2.2)),
    "purple": ((0, 1.6), (None, 1.6)),
}
#: The suit whose lines are broken into grains of sand.
_DOTTED = "yellow"


def _ruled(area: Rect, lean: int | None, gap: float) -> list[Point]:
    def steps(start: float, end: float) -> list[float]:
        return [step * gap for step in range(math.floor(start / gap), math.ceil(end / gap) + 1)]

    if lean is None:
        return [(x, y) for y in steps(area.y, area.bottom) for x in (area.x, area.right)]
    shifts = (area.y * lean, area.bottom * lean)
    starts = steps(area.x + min(shifts), area.right + max(shifts))
    return [(x - y * lean, y) for x in starts for y in (area.y, area.bottom)]


def hatching(suit_key: str, area: Rect, gap: float, ink: Colour, width: float) -> Shape:
    """Lines about `gap` apart that cover `area`. They run past it, so they need a clip."""
    ends = [end for lean, spacing in _RULINGS[suit_key] for end in _ruled(area, lean, spacing * gap)]
    lines = Path("ML" * (len(ends) // 2), ends)
    if suit_key == _DOTTED:
        return Shape(lines, stroke=ink, width=1.7 * width, dash=(0.1 * gap, 1.24 * gap))
    return Shape(lines, stroke=ink, width=width)
