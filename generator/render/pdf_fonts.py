"""Embeds glyph subsets in a PDF, through reportlab's internals."""

import io
import threading
from functools import cache, lru_cache
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from generator.errors import PrintplayError
from generator.messages import Message
from generator.render.letterforms import Letterform, letterforms, needs_tracing, traced_font
from generator.render.notation import number
from generator.text.fonts import Font, Word, bundled_font

_CODES_A_SUBSET = 256
_MAPPINGS_A_BLOCK = 100
#: A parsed font is shared, and reportlab keeps its place in the file there.
_SUBSETTING = threading.Lock()
#: A font resource's name, a rise in ems, and the inside of a TJ array.
Segment = tuple[str, float, str]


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

    def __init__(self, canvas: Canvas) -> None:
        self._subsets: list[tuple[Font, list[Letterform]]] = []
        self._filling: dict[tuple[Font, bool], int] = {}
        self._codes: dict[tuple[Font, Letterform], tuple[str, str]] = {}
        self._words: dict[Word, list[Segment]] = {}
        _document(canvas).delayedFonts.append(self)

    def segments(self, word: Word) -> list[Segment]:
        """How to show `word`, leaving the pen at its end."""
        if word not in self._words:
            self._words[word] = self._encode(word)
        return self._words[word]

    def _encode(self, word: Word) -> list[Segment]:
        segments: list[Segment] = []
        pen = 0.0
        for form, x, y in letterforms(word):
            name, code = self._code(word.font, form)
            shown = _kern(pen - x) + code
            if segments and segments[-1][:2] == (name, -y):
                shown = segments.pop()[2] + shown
            segments.append((name, -y, shown.replace("><", "")))
            pen = x + _thousandths(form) / 1000
        if segments:
            name, rise, shown = segments.pop()
            segments.append((name, rise, shown + _kern(pen - word.advance)))
        return segments

    def _code(self, font: Font, form: Letterform) -> tuple[str, str]:
        key = (font, form)
        if key not in self._codes:
            # Tracing is slow, so the few letterforms that need it have subsets of their own.
            kind = font, needs_tracing(font, form)
            if kind not in self._filling or len(self._subsets[self._filling[kind]][1]) == _CODES_A_SUBSET:
                self._filling[kind] = len(self._subsets)
                self._subsets.append((font, [Letterform(0, "", font.width(0))]))
            forms = self._subsets[self._filling[kind]][1]
            self._codes[key] = f"G{self._filling[kind]}", f"<{len(forms):02x}>"
            forms.append(form)
        return self._codes[key]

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
                raise PrintplayError(
                    Message("text.cannot_embed", file=font.face.path, cause=error)
                ) from error
            document.Reference(resource, resource.Name)
            document.idToObject["BasicFonts"].dict[resource.Name] = resource


def _document(canvas: Any) -> Any:
    return canvas._doc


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
