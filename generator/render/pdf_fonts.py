"""Embeds glyph subsets in a PDF, through reportlab's internals."""

import io
import threading
from functools import cache, lru_cache
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from generator.errors import PrintplayError
from generator.render.letterforms import Letterform, needs_tracing, traced_font
from generator.render.notation import number
from generator.render.pdf_code import Letters
from generator.text.fonts import Font, bundled_font

_CODES_A_SUBSET = 256
_MAPPINGS_A_BLOCK = 100
#: A parsed font is shared, and reportlab keeps its place in the file there.
_SUBSETTING = threading.Lock()


@cache
def starting_font() -> str:
    """A canvas that starts in a TrueType font lists no unembedded Helvetica."""
    rl_config.useA85 = 0
    font = _truetype(bundled_font("regular"))
    pdfmetrics.registerFont(font)
    return str(font.fontName)


@lru_cache(maxsize=12)
def _truetype(font: Font) -> Any:
    return _parsed(font, font.face.tables.blob.data)


def _parsed(font: Font, data: bytes) -> Any:
    loaded: Any = TTFont(f"printplay-{font.face.path.stem}", io.BytesIO(data))
    # The subsetter looks characters up here. With the identity, it takes glyph ids instead.
    loaded.face.charToGlyph = {glyph: glyph for glyph in range(loaded.face.numGlyphs)}
    return loaded


class EmbeddedFonts:
    """Gives each letterform an 8-bit code in a subset, and writes the subsets with the document."""

    def __init__(self, canvas: Any) -> None:
        self._subsets: list[tuple[Font, list[Letterform]]] = []
        self._filling: dict[tuple[Font, bool], int] = {}
        self._codes: dict[tuple[Font, Letterform], tuple[str, str]] = {}
        self._first: dict[Font, str] = {}
        canvas._doc.delayedFonts.append(self)

    def choosing(self, font: Font) -> str:
        """Goes into a TJ array, and makes the font's first subset current."""
        if font not in self._first:
            self._first[font] = f"G{self._with_room(font, needs_tracing(font, _blank(font)))}"
        return _switch(self._first[font])

    def showing(self, font: Font, word: Letters) -> str:
        """Goes into a TJ array. It starts and ends in the font's first subset, on the baseline."""
        code, subset, rise, pen = [], self._first[font], 0.0, 0.0
        for form, x, y in word.forms:
            its_subset, its_code = self._code(font, form)
            if its_subset != subset:
                code.append(_switch(subset := its_subset))
            if -y != rise:
                code.append(f"]TJ {number(rise := -y, 4)} Ts [")
            code.append(_kern(pen - x) + its_code)
            pen = x + _thousandths(form) / 1000
        code.append(_kern(pen - word.advance))
        code.append(self.choosing(font) * (subset != self._first[font]) + "]TJ 0 Ts [" * bool(rise))
        return "".join(code).replace("><", "")

    def characters(self) -> str:
        """What the codes stand for, in order."""
        return "".join(form.text for _, forms in self._subsets for form in forms)

    def _code(self, font: Font, form: Letterform) -> tuple[str, str]:
        key = (font, form)
        if key not in self._codes:
            index = self._with_room(font, needs_tracing(font, form))
            forms = self._subsets[index][1]
            self._codes[key] = f"G{index}", f"<{len(forms):02x}>"
            forms.append(form)
        return self._codes[key]

    def _with_room(self, font: Font, traced: bool) -> int:
        """Tracing is slow, so the few letterforms that need it have subsets of their own."""
        kind = font, traced
        if kind not in self._filling or len(self._subsets[self._filling[kind]][1]) == _CODES_A_SUBSET:
            self._filling[kind] = len(self._subsets)
            self._subsets.append((font, [_blank(font)]))
        return self._filling[kind]

    def addObjects(self, document: Any) -> None:
        """Called by reportlab as it saves."""
        for index, (font, forms) in enumerate(self._subsets):
            resource: Any = pdfdoc.PDFTrueTypeFont()
            resource.Name, resource.FirstChar, resource.LastChar = f"G{index}", 0, len(forms) - 1
            resource.Widths = pdfdoc.PDFArray([_thousandths(form) for form in forms])
            mapping = pdfdoc.PDFStream(content=_to_unicode(forms), filters=[pdfdoc.PDFZCompress])
            resource.ToUnicode = document.Reference(mapping, f"toUnicode:{index}")
            tag = "".join(chr(ord("A") + int(digit)) for digit in f"{index:06}")
            try:
                if needs_tracing(font, forms[-1]):
                    face, glyphs = _parsed(font, traced_font(font, forms)).face, list(range(len(forms)))
                else:
                    face, glyphs = _truetype(font).face, [form.glyph for form in forms]
                resource.BaseFont = f"{tag}+{face.name.decode('latin-1')}"
                with _SUBSETTING:
                    resource.FontDescriptor = face.addSubsetObjects(document, resource.BaseFont, glyphs)
            except Exception as error:  # A damaged font fails inside reportlab's parser in many ways.
                raise PrintplayError("text.cannot_embed", file=font.face.path, cause=error) from error
            document.Reference(resource, resource.Name)
            document.idToObject["BasicFonts"].dict[resource.Name] = resource


def _blank(font: Font) -> Letterform:
    """Code 0 of every subset."""
    return Letterform(0, "", font.width(0))


def _switch(subset: str) -> str:
    return f"]TJ /{subset} 1 Tf ["


def _thousandths(form: Letterform) -> int:
    """A whole number, since pdfium drops a width's fraction, and a long line would drift."""
    return round(form.width * 1000)


def _kern(ems: float) -> str:
    return f" {number(ems * 1000, 1)} " if abs(ems) > 5e-5 else ""


def _to_unicode(forms: list[Letterform]) -> str:
    pairs = [
        f"<{code:02x}> <{form.text.encode('utf-16-be', 'replace').hex()}>"
        for code, form in enumerate(forms)
        if code
    ]
    blocks = (pairs[start : start + _MAPPINGS_A_BLOCK] for start in range(0, len(pairs), _MAPPINGS_A_BLOCK))
    return "\n".join(
        [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange <00> <ff> endcodespacerange",
            *("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks),
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
    )
