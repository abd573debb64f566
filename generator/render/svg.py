"""Scene to SVG: true size in mm, with glyphs as outlines, so that it needs no installed font.

svgwrite is no longer developed, and is used in this file alone.
"""

import base64
import re
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from svgwrite import Drawing

from generator.geometry.plane import IDENTITY
from generator.render.notation import number, numbers, svg_path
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
from generator.scene.pages import Page
from generator.scene.palette import Colour, hex_of
from generator.scene.paths import Path
from generator.text.fonts import Font

_PROLOGUE = '<?xml version="1.0" encoding="utf-8"?>\n<!-- printplay -->\n'
#: Stands for a picture's data, which is too large to be copied about as text. No user's text can hold it.
_PICTURE = "\0"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def svg_of(page: Page, title: str = "", ink: str = "full") -> bytes:
    width, height = map(number, page.size)
    drawing = Drawing(size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False)
    drawing.update({"stroke-linecap": "round", "stroke-linejoin": "round"})
    drawing.set_desc(title=_NOT_IN_XML.sub("", title) or None)
    drawing.add(drawing.rect(size=(width, height), fill="#ffffff"))
    (painter := _Painter(drawing, ink)).draw(page.drawing(), drawing)
    # svgwrite's own `tostring` encodes each tag by itself, which takes half as long again.
    around = (_PROLOGUE + tostring(drawing.get_xml(), "unicode")).encode().split(_PICTURE.encode())
    pictures = [*map(base64.b64encode, painter.pictures), b""]
    return b"".join(chain.from_iterable(zip(around, pictures, strict=True)))


class _Ready:
    """Finished XML among svgwrite's elements. A page has thousands of glyphs, too many to wrap one by one."""

    def __init__(self, element: Element) -> None:
        self.elementname, self._element = element.tag, element

    def get_xml(self) -> Element:
        return self._element


class _Painter:
    def __init__(self, drawing: Any, ink: str) -> None:
        self._drawing, self._ink = drawing, ink
        self._ids: dict[Hashable, str] = {}
        #: The data of each bitmap, in the order of their definitions.
        self.pictures: list[bytes] = []

    def draw(self, nodes: Sequence[Node], parent: Any) -> None:
        drawing = self._drawing
        for node in nodes:
            if isinstance(node, Shape):
                if node.path.verbs:
                    parent.add(_Ready(Element("path", self._style(node), d=svg_path(node.path))))
            elif isinstance(node, Text):
                for line in node.lines:
                    parent.add(_Ready(self._line(line)))
                self.draw(node.extras, parent)
            elif isinstance(node, Use):
                parent.add(
                    drawing.use(self._define(node.symbol, self._symbol), transform=_matrix(node.transform))
                )
            elif isinstance(node, Group):
                group = parent.add(drawing.g())
                if node.transform != IDENTITY:
                    group["transform"] = _matrix(node.transform)
                if node.opacity < 1:
                    group["opacity"] = number(node.opacity, 4)
                if node.clip:
                    group["clip-path"] = f"url({self._define(node.clip, self._clip)})"
                self.draw(node.nodes, group)
            elif isinstance(node, Picture):
                (across, down), (x, y, width, height) = node.bitmap.pixels, node.rect
                matrix = _matrix((width / across, 0, 0, height / down, x, y))
                parent.add(drawing.use(self._define(node.bitmap, self._bitmap), transform=matrix))

    def _define(self, thing: Any, element: Callable[[Any, str], Any]) -> str:
        """A link to `thing`, which goes into the definitions on first use."""
        if thing not in self._ids:
            name = f"d{len(self._ids)}"
            self._ids[thing] = f"#{name}"
            self._drawing.defs.add(element(thing, name))
        return self._ids[thing]

    def _symbol(self, symbol: Symbol, name: str) -> Any:
        group = self._drawing.g(id=name)
        self.draw(symbol.nodes, group)
        return group

    def _clip(self, path: Path, name: str) -> Any:
        clip = self._drawing.clipPath(id=name)
        outline = clip.add(self._drawing.path(d=svg_path(path)))
        if path.even_odd:
            outline["clip-rule"] = "evenodd"
        return clip

    def _bitmap(self, bitmap: Bitmap, name: str) -> Any:
        self.pictures.append(bitmap.data)
        return self._drawing.image(f"data:{bitmap.media_type};base64,{_PICTURE}", size=bitmap.pixels, id=name)

    def _glyph(self, glyph: tuple[Font, int], name: str) -> Any:
        return self._drawing.path(d=_outline(*glyph), id=name)

    def _style(self, shape: Shape) -> dict[str, str]:
        style = {"fill": _hex(shape.fill, self._ink) if shape.fill else "none"}
        if shape.stroke:
            style |= {"stroke": _hex(shape.stroke, self._ink), "stroke-width": number(shape.width, 4)}
        if shape.dash:
            style["stroke-dasharray"] = numbers(shape.dash)
        if shape.path.even_odd:
            style["fill-rule"] = "evenodd"
        if shape.pen != ROUND_PEN:
            cap, join, limit = shape.pen
            style |= {"stroke-linecap": cap, "stroke-linejoin": join, "stroke-miterlimit": number(limit)}
        if shape.opacity != 1:
            style["fill-opacity"] = style["stroke-opacity"] = number(shape.opacity, 4)
        return style

    def _line(self, line: TextLine) -> Element:
        content = _NOT_IN_XML.sub("", line.content)
        element = group = Element("g", {"aria-label": content})
        SubElement(element, "title").text = content
        look = None
        for word, x, size, colour, italic in line.words:
            font, em = word.font, word.font.units_per_em
            if (size, colour, italic, em) != look:
                look, unit = (size, colour, italic, em), size / em
                matrix = _matrix((unit, 0, SLANT * unit * italic, -unit, line.x, line.y))
                group = SubElement(element, "g", fill=_hex(colour, self._ink), transform=matrix)
            for glyph in word.glyphs:
                if font.glyph_ink(glyph.id):
                    place = {"xlink:href": self._define((font, glyph.id), self._glyph)}
                    place["x"] = str(round((x / size + glyph.x) * em))
                    if glyph.y:
                        place["y"] = str(round(-glyph.y * em))
                    SubElement(group, "use", place)
        return element


@lru_cache(maxsize=4096)
def _outline(font: Font, glyph: int) -> str:
    return "".join(verb + " ".join(numbers(one, 1) for one in points) for verb, points in font.outline(glyph))


@lru_cache(maxsize=4096)
def _hex(colour: Colour, ink: str) -> str:
    return hex_of(colour.resolve(ink))


def _matrix(values: tuple[float, ...]) -> str:
    return f"matrix({numbers(values, 8)})"
