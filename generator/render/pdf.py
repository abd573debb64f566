"""Scene to PDF through reportlab: vector, with real text, and each symbol stored once."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, BinaryIO, cast

from reportlab.pdfgen.canvas import Canvas

from generator.geometry.plane import IDENTITY, MM_PER_POINT, Rect
from generator.render.notation import number, numbers, pdf_path
from generator.render.pdf_fonts import EmbeddedFonts, starting_font
from generator.render.pdf_internals import Forms, identify
from generator.render.pdf_opacity import draw_see_through
from generator.render.pdf_pictures import embed_bitmap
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
)
from generator.scene.pages import Document, Page
from generator.scene.profile import SOLID, Profile
from generator.scene.separation import Paint, Separation

_POINTS_PER_MM = 1 / MM_PER_POINT
_DUPLEX = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge", None: "Simplex"}
_ROUND_LINES = "1 J 1 j"
_CAPS, _JOINS = {"butt": 0, "round": 1, "square": 2}, {"miter": 0, "round": 1, "bevel": 2}


class PdfWriter:
    """Takes a document's pages one at a time, and writes the file on `close`."""

    def __init__(
        self, file: BinaryIO, document: Document, ink: str = "full", profile: Profile | None = None
    ) -> None:
        # reportlab's type stubs are wrong about several arguments used here.
        self._canvas: Any = Canvas(
            file,
            invariant=1,
            pageCompression=1,
            pdfVersion=(1, 7),
            initialFontName=cast(Any, starting_font()),
            lang=document.lang.replace("_", "-"),
        )
        self._canvas.setTitle(document.full_title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("printplay")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._canvas.setViewerPreference("Duplex", _DUPLEX[document.flip])
        self._canvas.setViewerPreference("Direction", "R2L" if document.rtl else "L2R")
        self._fonts, self._forms = EmbeddedFonts(self._canvas), Forms(self._canvas)
        self._stored: dict[tuple[Symbol, int] | Bitmap, str] = {}
        self._separation = Separation(ink, profile)
        self._content = hashlib.sha256()

    def add(self, page: Page) -> None:
        width, height = (side * _POINTS_PER_MM for side in page.size)
        self._canvas.setPageSize((width, height))
        if page.printable is None and page.pieces:
            self._canvas.setTrimBox(_pdf_box(page.pieces[0].trim, page))
            self._canvas.setBleedBox(_pdf_box(page.pieces[0].shown, page))
        else:
            self._canvas.setTrimBox((0, 0, width, height))
            self._canvas.setBleedBox(None)
        self._put(f"{numbers((_POINTS_PER_MM, 0, 0, -_POINTS_PER_MM, 0, height), 7)} cm {_ROUND_LINES}")
        self._draw(page.drawing(), 1.0)
        self._canvas.showPage()

    def close(self) -> None:
        identify(self._canvas, self._content)
        self._canvas.save()

    def _put(self, code: str) -> None:
        self._content.update(code.encode())
        self._canvas.addLiteral(code)

    def _draw(self, nodes: Sequence[Node], scale: float) -> None:
        for node in nodes:
            if isinstance(node, Shape):
                self._shape(node, scale)
            elif isinstance(node, Text):
                self._content.update("".join([line.content for line in node.lines]).encode(errors="replace"))
                self._put("\n".join([self._line(line, scale) for line in node.lines]))
                self._draw(node.extras, scale)
            elif isinstance(node, Use):
                self._use(node, scale)
            elif isinstance(node, Group):
                self._put("q" if node.transform == IDENTITY else f"q {numbers(node.transform)} cm")
                if node.clip:
                    self._put(pdf_path(node.clip) + ("W* n" if node.clip.even_odd else "W n"))
                self._draw(node.nodes, scale * node.transform.scale)
                self._put("Q")
            elif isinstance(node, Picture):
                if node.bitmap not in self._stored:
                    self._stored[node.bitmap] = f"P{len(self._stored)}"
                    cmyk = self._separation.profile is not None
                    self._content.update((cmyk and node.bitmap.inks) or node.bitmap.data)
                    embed_bitmap(self._canvas, self._stored[node.bitmap], node.bitmap, cmyk)
                x, y, width, height = node.rect
                self._show(self._stored[node.bitmap], (width, 0, 0, -height, x, y + height))

    def _shape(self, shape: Shape, scale: float) -> None:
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
            self._put(code)
        elif path.bounds:
            self._content.update(f"{shape.opacity} {code}".encode())
            # The box around a curve is found from a few of its points, so it is given room.
            box = path.bounds.inset(-width * shape.pen.miter_limit - max(path.bounds.size))
            draw_see_through(self._canvas, f"{_ROUND_LINES} {code}", shape.opacity, box)

    def _use(self, use: Use, scale: float) -> None:
        symbol = use.symbol
        if symbol.bounds is None:
            return
        scale *= use.transform.scale
        if (key := (symbol, self._separation.variant(symbol, scale))) not in self._stored:
            self._stored[key] = f"S{len(self._stored)}"
            box = symbol.bounds.inset(-0.05 * max(symbol.bounds.size))
            self._canvas.beginForm(self._stored[key], box.x, box.y, box.right, box.bottom)
            self._put(_ROUND_LINES)
            self._draw(symbol.nodes, scale)
            self._forms.end()
        self._show(self._stored[key], use.transform)

    def _show(self, name: str, matrix: tuple[float, ...]) -> None:
        self._put(f"q {numbers(matrix)} cm")
        self._canvas.doForm(name)
        self._put("Q")

    def _line(self, line: TextLine, scale: float) -> str:
        """One TJ for as long as the style holds, which extractors need in order to find words."""
        code = ["BT ["]
        look, font, rise, pen = None, "", 0.0, 0.0
        for word, x, size, colour, italic in line.words:
            if (size, colour, italic) != look or abs(x - pen) > 1e-4:
                look = size, colour, italic
                paint = _paint(self._separation.text(colour, size * scale))
                matrix = numbers((size, 0, SLANT * size * italic, -size, line.x + x, line.y), 4)
                code.append(f"]TJ {paint}{matrix} Tm [")
            for its_font, its_rise, shown in self._fonts.segments(word):
                if its_font != font:
                    code.append(f"]TJ /{(font := its_font)} 1 Tf [")
                if its_rise != rise:
                    code.append(f"]TJ {number(rise := its_rise, 4)} Ts [")
                code.append(shown)
            pen = x + word.advance * size
        code.append("]TJ 0 Ts ET" if rise else "]TJ ET")
        return "".join(code).replace("[]TJ ", "").replace("><", "")


@lru_cache(maxsize=4096)
def _paint(paint: Paint) -> str:
    """The operator that sets a fill colour. In capitals, it sets the stroke's."""
    rgb, inks = paint
    if inks:
        return numbers(tuple(ink / SOLID for ink in inks), 3) + " k "
    return numbers((rgb[0] / 255, rgb[1] / 255, rgb[2] / 255), 4) + " rg "


def _pdf_box(rect: Rect, page: Page) -> tuple[float, float, float, float]:
    left, bottom, right, top = (rect.x, page.size[1] - rect.bottom, rect.right, page.size[1] - rect.y)
    return left * _POINTS_PER_MM, bottom * _POINTS_PER_MM, right * _POINTS_PER_MM, top * _POINTS_PER_MM
