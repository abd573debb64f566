"""A real piece as a picture of itself: cut out, scaled down, and no longer something to read or write on."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from generator.checks.drawing import SMALLEST_TEXT_PT, THINNEST_LINE_MM
from generator.components.edition import HAIRLINE
from generator.geometry.plane import MM_PER_POINT, Rect, Transform, at
from generator.scene.nodes import SLANT, Area, Group, Node, Role, Shape, Symbol, Text, Use
from generator.scene.pages import Face
from generator.scene.palette import MUTED, PAPER
from generator.scene.paths import Path, joined, rectangle, trace
from generator.text.fonts import Font

#: The radius of a card's corners, in mm.
_CORNER = 2.5
_RIM_EM = 0.14


def miniature(face: Face, scale: float, is_read: bool = True) -> Face:
    """Unless it `is_read`, all its text is drawn, so that another piece may cover it."""
    whole = Rect(0, 0, *face.size)
    outline = face.outline or rectangle(whole, min(_CORNER, min(face.size) / 20))
    drawing = Group([Shape(outline, PAPER), *as_art(face.nodes, scale, is_read)], at(0, 0, scale), outline)
    edge = Shape(outline.transformed(at(0, 0, scale)), None, MUTED, HAIRLINE)
    return Face((whole.width * scale, whole.height * scale), [drawing, edge])


def as_art(nodes: Sequence[Node], scale: float, is_read: bool = False) -> Iterator[Node]:
    """No line gets too thin to print. Checks hold the piece itself to account, and not its picture."""
    for node in nodes if scale else ():
        if isinstance(node, Shape):
            yield node._replace(width=max(node.width, THINNEST_LINE_MM / scale), role=Role.ART)
        elif isinstance(node, Group):
            yield node._replace(
                nodes=[*as_art(node.nodes, scale * node.transform.scale, is_read)], role=Role.ART
            )
        elif isinstance(node, Use):
            yield Use(_symbol(node.symbol, scale * node.transform.scale), node.transform)
        elif isinstance(node, Text):
            yield from _lettering(node, scale, is_read)
        elif not isinstance(node, Area):
            yield node


@lru_cache(maxsize=256)
def _symbol(symbol: Symbol, scale: float) -> Symbol:
    return Symbol(symbol.name, [*as_art(symbol.nodes, scale)])


def _lettering(text: Text, scale: float, is_read: bool) -> Iterator[Node]:
    """Text that can still be read stays text. Smaller text is drawn."""
    words = [(line, word) for line in text.lines for word in line.words]
    if is_read and all(word.size * scale >= SMALLEST_TEXT_PT * MM_PER_POINT for _, word in words):
        yield text
        return
    shapes = []
    for line, (word, x, size, colour, italic) in words:
        unit, lean = size / word.font.units_per_em, SLANT * italic
        places = ((g.id, line.x + x + (g.x - lean * g.y) * size, line.y + g.y * size) for g in word.glyphs)
        glyphs = (
            _outline(word.font, glyph).transformed(Transform(unit, 0, lean * unit, -unit, *origin))
            for glyph, *origin in places
        )
        if (path := joined(glyphs)).verbs:
            shapes.append(Shape(path, colour, width=max(_RIM_EM * size, THINNEST_LINE_MM / scale)))
    yield from (shape._replace(stroke=text.outline) for shape in shapes if text.outline)
    yield from shapes
    yield from as_art(text.extras, scale)


@lru_cache(maxsize=4096)
def _outline(font: Font, glyph: int) -> Path:
    steps = (verb + "".join(f" {x} {y}" for x, y in points) for verb, points in font.outline(glyph))
    return trace(" ".join(steps))
