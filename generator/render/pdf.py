"""Scene to PDF through reportlab: vector, with real text, and each symbol stored once.

Pages, forms, pictures and glyph subsets go in through reportlab's internals, as it has no public way that is
quick enough.
"""

import io
import struct
import threading
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, BinaryIO, cast

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from xxhash import xxh3_128, xxh3_128_digest

from generator.errors import PrintplayError
from generator.render.letterforms import Letterform, needs_tracing, traced_font
from generator.render.notation import number, numbers
from generator.render.pdf_code import Code, CodedPage, Form, Letters, PdfCoder, Shared
from generator.scene.nodes import Bitmap
from generator.scene.pages import Document
from generator.scene.separation import Profile
from generator.text.fonts import Font, bundled_font

_DUPLEX = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge", None: "Simplex"}
_SPACES = {"L": "DeviceGray", "RGB": "DeviceRGB", "CMYK": "DeviceCMYK"}
#: zlib's usual level takes five times as long to save an eighth.
_COMPRESSION = 2

_CODES_A_SUBSET = 256
_MAPPINGS_A_BLOCK = 100
#: A parsed font is shared, and reportlab keeps its place in the file there.
_SUBSETTING = threading.Lock()


class _Numbered:
    """What one coder has numbered."""

    def __init__(self) -> None:
        #: The operators that fill a gap.
        self.fillings: list[str] = []
        self.fonts: dict[int, Font] = {}
        #: Of forms and pictures.
        self.names: dict[int, str] = {}

    def filled(self, code: Code) -> tuple[bytes, list[str]]:
        """Its operators, and the names that they show."""
        text = code.text % tuple(map(self.fillings.__getitem__, code.gaps))
        text = text.replace("[]TJ ", "").replace("><", "")
        return text.encode("ascii"), [self.names[number] for number in code.gaps if number in self.names]


class PdfWriter:
    """Takes a document's pages in order, and writes the file on `close`.

    The bytes are the same however the pages were shared among coders.
    """

    def __init__(self, file: BinaryIO, document: Document, cmyk: bool = False) -> None:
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
        self._fonts = EmbeddedFonts(self._canvas)
        self._cmyk = cmyk
        self._numbered: defaultdict[tuple[int, int], _Numbered] = defaultdict(_Numbered)
        #: The name of each form and picture, by a hash of what it prints.
        self._stored: dict[bytes, str] = {}
        self._content = xxh3_128()

    def add(self, page: CodedPage, is_shown: bool = True) -> None:
        """Every page that a coder has coded must come here in turn, even one that is then not shown."""
        numbered = self._numbered[page.coder]
        for shared in page.new:
            numbered.fillings.append(self._filling(shared, numbered))
        if not is_shown:
            return
        operators, names = numbered.filled(page.code)
        self._content.update(operators)
        _add_page(self._canvas, operators, names, page.boxes)

    def close(self) -> None:
        self._content.update(b"".join(self._stored) + self._fonts.characters().encode(errors="replace"))
        # reportlab's own ID comes from the title alone.
        self._canvas._doc.updateSignature(self._content.hexdigest())
        self._canvas.save()

    def _filling(self, shared: Shared, numbered: _Numbered) -> str:
        if isinstance(shared, Letters):
            return self._fonts.showing(numbered.fonts[shared.font], shared)
        if isinstance(shared, Font):
            numbered.fonts[len(numbered.fillings)] = shared
            return self._fonts.choosing(shared)
        name = self._form(shared, numbered) if isinstance(shared, Form) else self._picture(shared)
        numbered.names[len(numbered.fillings)] = name
        return f"/{pdfdoc.xObjectName(name)} Do"

    def _form(self, form: Form, numbered: _Numbered) -> str:
        operators, names = numbered.filled(form.code)
        key = xxh3_128_digest(numbers((*form.box, form.opacity, form.is_flattened)).encode() + operators)
        if key not in self._stored:
            self._stored[key] = f"S{len(self._stored)}"
            _add_form(self._canvas, self._stored[key], operators, names, form)
        return self._stored[key]

    def _picture(self, bitmap: Bitmap) -> str:
        key = xxh3_128_digest(bitmap.data + ((self._cmyk and bitmap.inks) or b""))
        if key not in self._stored:
            self._stored[key] = f"P{len(self._stored)}"
            _embed_bitmap(self._canvas, self._stored[key], bitmap, self._cmyk)
        return self._stored[key]


def pdf_of(document: Document, ink: str = "full", profile: Profile | None = None) -> bytes:
    writer, coder = PdfWriter(file := io.BytesIO(), document, bool(profile)), PdfCoder(ink, profile)
    for page in document.pages:
        writer.add(coder.code(page))
    writer.close()
    return file.getvalue()


def _add_page(
    canvas: Any, operators: bytes, names: Sequence[str], boxes: Mapping[str, Sequence[float]]
) -> None:
    """`names` are the forms that it shows. reportlab's own pages wait uncompressed, and are slow to write."""
    document = canvas._doc
    entries = {
        "Type": "/Page",
        "Parent": document.Reference(document.Pages),
        "Contents": _stream({}, operators),
        "Resources": pdfdoc.PDFDictionary(_resources(canvas, operators, names)),
        **{name: f"[{numbers(tuple(box), 4)}]" for name, box in boxes.items()},
    }
    document.addPage(pdfdoc.PDFDictionary(entries))


def _add_form(canvas: Any, name: str, operators: bytes, names: Sequence[str], form: Form) -> None:
    """reportlab's own forms are slow to write, and leave opacities out of their resources."""
    _, box, opacity, is_flattened = form
    resources = _resources(canvas, operators, names)
    if opacity != 1:
        state = pdfdoc.PDFDictionary({"ca": round(opacity, 4), "CA": round(opacity, 4)})
        resources["ExtGState"], operators = pdfdoc.PDFDictionary({"G": state}), b"/G gs " + operators
    entries = {
        "Type": "/XObject",
        "Subtype": "/Form",
        "BBox": f"[{numbers((box.x, box.y, box.right, box.bottom))}]",
        "Resources": pdfdoc.PDFDictionary(resources),
    }
    if is_flattened:
        entries["Group"] = "<< /S /Transparency >>"
    canvas._doc.addForm(name, _stream(entries, operators))


def _resources(canvas: Any, operators: bytes, names: Sequence[str]) -> dict[str, Any]:
    resources: dict[str, Any] = {}
    if b" Tf " in operators:
        resources["Font"] = pdfdoc.PDFObjectReference(pdfdoc.BasicFonts)
    if names:
        resources["XObject"] = canvas._doc.xobjDict(names)
    return resources


def _stream(entries: dict[str, Any], operators: bytes) -> Any:
    # Ghostscript wants white space after the last operator.
    data = zlib.compress(operators + b"\n", _COMPRESSION)
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary({**entries, "Filter": "/FlateDecode"}), data)


def _embed_bitmap(canvas: Any, name: str, bitmap: Bitmap, cmyk: bool) -> None:
    """Store a picture so that showing `name` draws it in the unit square. No pixel is decoded."""
    size, inks = bitmap.pixels, bitmap.inks if cmyk else None
    mode = "CMYK" if inks else bitmap.mode
    entries: dict[str, Any] = {}
    if bitmap.media_type == "image/jpeg":
        encoding, data = "DCTDecode", inks or bitmap.data
        if inks:
            # A CMYK JPEG stores its inks inverted.
            entries["Decode"] = pdfdoc.PDFArray([1, 0] * 4)
    else:
        colours, *alpha = bitmap.planes or [bitmap.data]
        encoding, data = "FlateDecode", inks or _rows(colours)
        entries |= {} if inks else _as_png(size[0], len(mode))
        for plane in alpha:
            mask = _Image(canvas, size, "L", encoding, _rows(plane), **_as_png(size[0], 1))
            entries["SMask"] = canvas._doc.Reference(mask, f"mask:{name}")
    canvas._doc.addForm(name, _Image(canvas, size, mode, encoding, data, **entries))


def _rows(png: bytes) -> bytes:
    """A PNG's deflated rows. Each chunk is its length, its kind, its data and a checksum."""
    rows, at = [], png.index(b"IHDR") - 4
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            rows.append(png[at + 8 : at + 8 + length])
        at += length + 12
    return b"".join(rows)


def _as_png(width: int, channels: int) -> dict[str, Any]:
    """Tells a reader that each row names its own filter, as in a PNG."""
    return {"DecodeParms": pdfdoc.PDFDictionary({"Predictor": 15, "Colors": channels, "Columns": width})}


class _Image(pdfdoc.PDFStream):
    def __init__(
        self, canvas: Any, size: tuple[int, int], mode: str, encoding: str, data: bytes, **more: Any
    ) -> None:
        names = {"Type": "XObject", "Subtype": "Image", "ColorSpace": _SPACES[mode], "Filter": encoding}
        entries = {key: pdfdoc.PDFName(value) for key, value in names.items()}
        sizes = {"Width": size[0], "Height": size[1], "BitsPerComponent": 8}
        super().__init__(pdfdoc.PDFDictionary({**entries, **sizes, **more}), data)
        self._file = canvas._filename

    def format(self, document: Any) -> Any:
        """Writes out the file so far. reportlab would gather it all, and hold every picture three times."""
        gathered = document.__accum__.strings
        self._file.writelines(gathered)
        gathered.clear()
        return super().format(document)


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
