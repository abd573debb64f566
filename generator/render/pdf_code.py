"""A page as PDF operators. It needs no other page, so any process can do this for any of them.

What a page shares with others, such as a word's letters or a symbol, is left as a numbered gap in its code.
`PdfWriter` stores each once, and fills the gaps in.
"""

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from generator.geometry.plane import IDENTITY, MM_PER_POINT, Rect
from generator.render.letterforms import Letterform, letterforms
from generator.render.notation import number, numbers, pdf_path
from generator.scene.nodes import (
    ROUND_PEN,
    SLANT,
    Bitmap,
    Group,
    Node,
    Picture,
    Shape,
    Symbol,
    Text,
    TextLine,
    Use,
    node_bounds,
)
from generator.scene.pages import Page
from generator.scene.separation import SOLID, Paint, Profile, Separation
from generator.text.fonts import Font, Word

_POINTS_PER_MM = 1 / MM_PER_POINT
_ROUND_LINES = "1 J 1 j"
_CAPS, _JOINS = {"butt": 0, "round": 1, "square": 2}, {"miter": 0, "round": 1, "bevel": 2}
_Box = tuple[float, float, float, float]


class Code(NamedTuple):
    #: With `%s` for each gap.
    text: str
    #: For each gap, the number of what fills it.
    gaps: list[int]


class Letters(NamedTuple):
    """A word, in ems."""

    #: The number of its font.
    font: int
    forms: list[tuple[Letterform, float, float]]
    advance: float


class Form(NamedTuple):
    code: Code
    box: Rect
    opacity: float = 1.0
    #: Whether an opacity fades it as one picture, and not each of its shapes.
    is_flattened: bool = False


Shared = Font | Letters | Form | Bitmap


class CodedPage(NamedTuple):
    #: By their names in PDF, in points.
    boxes: dict[str, _Box]
    code: Code
    #: What its coder had not met before. A coder numbers them from 0, on through its pages.
    new: list[Shared]
    #: Tells its coder from the others, in any process.
    coder: tuple[int, int]


class _Draft(NamedTuple):
    lines: list[str]
    gaps: list[int]


class PdfCoder:
    def __init__(self, ink: str = "full", profile: Profile | None = None) -> None:
        self._separation = Separation(ink, profile)
        self._numbers: dict[Font | Word | tuple[Symbol, int], int] = {}
        # A deck of photos is too large to hold on to.
        self._bitmaps: WeakKeyDictionary[Bitmap, int] = WeakKeyDictionary()
        self._new: list[Shared] = []
        self._count = 0

    def code(self, page: Page) -> CodedPage:
        width, height = (side * _POINTS_PER_MM for side in page.size)
        boxes = dict.fromkeys(("MediaBox", "TrimBox"), (0.0, 0.0, width, height))
        if page.printable is None and page.pieces:
            piece = page.pieces[0]
            boxes |= {"TrimBox": _pdf_box(piece.trim, page), "BleedBox": _pdf_box(piece.shown, page)}
        in_mm = numbers((_POINTS_PER_MM, 0, 0, -_POINTS_PER_MM, 0, height), 7)
        self._new = []
        code = self._coded(page.drawing(), 1.0, f"{in_mm} cm {_ROUND_LINES}")
        return CodedPage(boxes, code, self._new, (os.getpid(), id(self)))

    def _coded(self, nodes: Sequence[Node], scale: float, opening: str = _ROUND_LINES) -> Code:
        self._draw(nodes, scale, draft := _Draft([opening], []))
        return Code("\n".join(draft.lines), draft.gaps)

    def _number(self, shared: Shared) -> int:
        self._new.append(shared)
        self._count += 1
        return self._count - 1

    def _draw(self, nodes: Sequence[Node], scale: float, draft: _Draft) -> None:
        put = draft.lines.append
        for node in nodes:
            if isinstance(node, Shape):
                self._shape(node, scale, draft)
            elif isinstance(node, Text):
                for line in node.lines:
                    put(self._line(line, scale, draft.gaps))
                self._draw(node.extras, scale, draft)
            elif isinstance(node, Use):
                self._use(node, scale, draft)
            elif isinstance(node, Group) and node.opacity < 1:
                self._faded(node, scale, draft)
            elif isinstance(node, Group):
                put("q" if node.transform == IDENTITY else f"q {numbers(node.transform)} cm")
                if node.clip:
                    put(pdf_path(node.clip) + ("W* n" if node.clip.even_odd else "W n"))
                self._draw(node.nodes, scale * node.transform.scale, draft)
                put("Q")
            elif isinstance(node, Picture):
                if node.bitmap not in self._bitmaps:
                    self._bitmaps[node.bitmap] = self._number(node.bitmap)
                x, y, width, height = node.rect
                _show(self._bitmaps[node.bitmap], draft, (width, 0, 0, -height, x, y + height))

    def _shape(self, shape: Shape, scale: float, draft: _Draft) -> None:
        path, fill, stroke, width, dash = shape[:5]
        if not path.verbs:
            return
        state = _paint(self._separation.fill(fill)) if fill else ""
        rule = "*" if path.even_odd else ""
        if stroke:
            state += f"{_paint(self._separation.stroke(shape, scale)).upper()}{number(width, 4)} w "
            code = f"{state}{pdf_path(path)}{'B' + rule if fill else 'S'}"
            code = f"[{numbers(dash)}] 0 d {code} [] 0 d" if dash else code
            if shape.pen != ROUND_PEN:
                cap, join, limit = shape.pen
                code = f"q {_CAPS[cap]} J {_JOINS[join]} j {number(limit)} M {code} Q"
        elif fill:
            code = f"{state}{pdf_path(path)}f{rule}"
        else:
            return
        if shape.opacity == 1:
            draft.lines.append(code)
        elif path.bounds:
            # The box around a curve is found from a few of its points, so it is given room.
            box = path.bounds.inset(-width * shape.pen.miter_limit - max(path.bounds.size))
            _show(self._number(Form(Code(f"{_ROUND_LINES} {code}", []), box, shape.opacity)), draft)

    def _faded(self, group: Group, scale: float, draft: _Draft) -> None:
        own = self._coded([group._replace(opacity=1.0)], scale)
        if bounds := node_bounds(group):
            flattened = self._number(Form(own, bounds.inset(-1), is_flattened=True))
            _show(self._number(Form(Code("%s", [flattened]), bounds.inset(-1), group.opacity)), draft)

    def _use(self, use: Use, scale: float, draft: _Draft) -> None:
        symbol = use.symbol
        if symbol.bounds is None:
            return
        scale *= use.transform.scale
        if (key := (symbol, self._separation.variant(symbol, scale))) not in self._numbers:
            box = symbol.bounds.inset(-0.05 * max(symbol.bounds.size))
            self._numbers[key] = self._number(Form(self._coded(symbol.nodes, scale), box))
        _show(self._numbers[key], draft, use.transform)

    def _line(self, line: TextLine, scale: float, gaps: list[int]) -> str:
        """One TJ for as long as the style holds, which extractors need in order to find words."""
        code, known = ["BT ["], self._numbers
        look, font, pen = None, None, 0.0
        for word, x, size, colour, italic in line.words:
            its_number = known.get(word) or self._meet(word)
            if (size, colour, italic) != look or abs(x - pen) > 1e-4:
                look = size, colour, italic
                paint = _paint(self._separation.text(colour, size * scale))
                shape = numbers((size, 0, SLANT * size * italic, -size), 4)
                code.append(f"]TJ {paint}{shape} {line.x + x:z.4f} {line.y:z.4f} Tm [")
            if word.font is not font:
                font = word.font
                code.append("%s")
                gaps.append(known[font])
            code.append("%s")
            gaps.append(its_number)
            pen = x + word.advance * size
        code.append("]TJ ET")
        return "".join(code)

    def _meet(self, word: Word) -> int:
        if word.font not in self._numbers:
            self._numbers[word.font] = self._number(word.font)
        letters = Letters(self._numbers[word.font], list(letterforms(word)), word.advance)
        return self._numbers.setdefault(word, self._number(letters))


def _show(shared: int, draft: _Draft, matrix: tuple[float, ...] = IDENTITY) -> None:
    draft.lines.append("%s" if matrix == IDENTITY else f"q {numbers(matrix)} cm %s Q")
    draft.gaps.append(shared)


@lru_cache(maxsize=4096)
def _paint(paint: Paint) -> str:
    """The operator that sets a fill colour. In capitals, it sets the stroke's."""
    rgb, inks = paint
    if inks:
        return numbers(tuple(ink / SOLID for ink in inks), 3) + " k "
    return numbers((rgb[0] / 255, rgb[1] / 255, rgb[2] / 255), 4) + " rg "


def _pdf_box(rect: Rect, page: Page) -> _Box:
    left, bottom, right, top = (rect.x, page.size[1] - rect.bottom, rect.right, page.size[1] - rect.y)
    return left * _POINTS_PER_MM, bottom * _POINTS_PER_MM, right * _POINTS_PER_MM, top * _POINTS_PER_MM
