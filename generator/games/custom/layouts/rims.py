"""The rim around outlined text. It is drawn under the text, which stays text."""

from functools import lru_cache
from typing import Any

from generator.geometry.plane import Point, Transform
from generator.scene.nodes import SLANT, Shape, Text
from generator.scene.palette import Colour
from generator.scene.paths import Path, joined
from generator.text.fonts import Font


def rim(text: Text, colour: Colour, width: float) -> Shape:
    """It reaches `width` mm beyond each letter."""
    letters = []
    for line in text.lines:
        for word, x, em, _, italic in line.words:
            unit, lean = em / word.font.units_per_em, SLANT * italic
            for glyph in word.glyphs:
                left, baseline = line.x + x + (glyph.x - lean * glyph.y) * em, line.y + glyph.y * em
                place = Transform(unit, 0, lean * unit, -unit, left, baseline)
                letters.append(_letter(word.font, glyph.id).transformed(place))
    return Shape(joined(letters), colour, colour, 2 * width)


@lru_cache(maxsize=4096)
def _letter(font: Font, glyph: int) -> Path:
    """In font units, with y upwards."""
    from fontTools.pens.basePen import BasePen

    steps: list[tuple[str, tuple[Point, ...]]] = []
    # The base pen turns quadratic curves into cubic ones.
    pen: Any = BasePen()
    for method, verb in (("_moveTo", "M"), ("_lineTo", "L"), ("_curveToOne", "C"), ("_closePath", "Z")):
        setattr(pen, method, lambda *points, verb=verb: steps.append((verb, points)))
    font.draw(glyph, pen)
    return Path("".join(verb for verb, _ in steps), [point for _, points in steps for point in points])
