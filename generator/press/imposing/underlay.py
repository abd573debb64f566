"""Lays the cards of a user's PDF, still as vectors, under the marks and labels of our pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import md5
from itertools import product
from pathlib import Path
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    StreamObject,
)

from generator.design.options import Options
from generator.geometry.plane import MM_PER_POINT, Rect, Transform
from generator.press.folder import Staged
from generator.press.formats import FormatWriter, Label, pngs_of, stage_page
from generator.press.imposing.faces import PdfFace
from generator.press.imposing.model import PdfPage
from generator.press.imposing.pdf_file import reader_of, reading
from generator.render.notation import numbers
from generator.render.pdfx import identify
from generator.scene.pages import Document, Page, Placement

#: A card is mirrored about a line this far inside its art, in mm, so that no hairline shows at the seam.
_SEAM = 0.2
_ROUNDING_MM = 0.01


class UnderlayWriter:
    """Writes PDF and PNG as `FormatWriter` does."""

    def __init__(self, label: Label, document: Document, options: Options) -> None:
        self._label, self._options = label, options
        self._ours = FormatWriter(label, document, replace(options, format=("pdf",)))
        self._pages: list[Page] = []

    def add(self, page: Page) -> None:
        self._ours.add(page)
        self._pages.append(Page(page.size, (), [p for p in page.pieces if isinstance(p.face, PdfFace)]))

    def close(self) -> list[Staged]:
        (pdf,) = self._ours.close()
        if any(page.pieces for page in self._pages):
            _lay_under(pdf.source, self._pages)
        files = [pdf] if "pdf" in self._options.format else []
        pngs = pngs_of(pdf.source, self._options.dpi) if "png" in self._options.format else ()
        for number, data in enumerate(pngs, 1):
            pieces = [piece | {"page": 1} for piece in pdf.entry["pieces"] if piece["page"] == number]
            files.append(stage_page(self._label, "png", number, data, pieces, []))
        return files


class _Forms:
    """Each page of the user's is stored once, however many cards show it."""

    def __init__(self, book: PdfWriter) -> None:
        self._book = book
        self._readers: dict[Path, PdfReader] = {}
        self._stored: dict[PdfPage, tuple[NameObject, IndirectObject]] = {}

    def of(self, page: PdfPage) -> tuple[NameObject, IndirectObject]:
        if page not in self._stored:
            with reading(page.file):
                form = self._form(self._reader(page.file).pages[page.number - 1])
            self._stored[page] = NameObject(f"/Card{len(self._stored)}"), self._book._add_object(form)
        return self._stored[page]

    def _reader(self, path: Path) -> PdfReader:
        if path not in self._readers:
            self._readers[path] = reader = reader_of(path)
            # Without this, layers that are switched off would print.
            if layers := reader.root_object.get("/OCProperties"):
                self._book.root_object.setdefault(NameObject("/OCProperties"), layers.clone(self._book))
        return self._readers[path]

    def _form(self, page: PageObject) -> StreamObject:
        contents = page.get_contents()
        form = _stream(b"" if contents is None else contents.get_data())
        entries: dict[str, Any] = {
            "/Type": NameObject("/XObject"),
            "/Subtype": NameObject("/Form"),
            "/BBox": ArrayObject(page.mediabox),
            "/Resources": DictionaryObject(),
        }
        entries |= {
            key: page.raw_get(key).clone(self._book) for key in ("/Resources", "/Group") if key in page
        }
        form.update({NameObject(key): value for key, value in entries.items()})
        return form


def _lay_under(path: Path, pages: Sequence[Page]) -> None:
    book = PdfWriter(clone_from=path, keep_initial_header=True)
    forms, digest = _Forms(book), md5(path.read_bytes())
    for sheet, page in zip(book.pages, pages, strict=True):
        resources: Any = sheet["/Resources"]
        named, unit = DictionaryObject(resources.get("/XObject", {})), 1 / MM_PER_POINT
        code = [f"q {numbers((unit, 0, 0, -unit, 0, page.size[1] * unit), 7)} cm"]
        for piece in page.pieces:
            assert isinstance(piece.face, PdfFace)
            name, named[name] = forms.of(piece.face.card.page)
            code += _drawn(piece, piece.face, name)
            digest.update(piece.fingerprint.encode())
        resources[NameObject("/XObject")] = named
        under = book._add_object(_stream("\n".join([*code, "Q\n"]).encode()))
        sheet[NameObject("/Contents")] = ArrayObject([under, sheet.raw_get("/Contents")])
    identify(book, digest.digest())
    book.write(path)


def _stream(data: bytes) -> StreamObject:
    stream = DecodedStreamObject()
    stream.set_data(data)
    return stream.flate_encode()


def _drawn(piece: Placement, face: PdfFace, name: str) -> Iterator[str]:
    placed = face.fit.then(piece.transform)
    for clip, mirror in _reflections(placed.rect(face.card.art), piece.shown):
        matrix = face.card.page.upright.then(placed).then(mirror)
        yield f"q {numbers(clip, 4)} re W n {numbers(matrix, 7)} cm {name} Do Q"


def _reflections(art: Rect, shown: Rect) -> Iterator[tuple[Rect, Transform]]:
    """What fills `shown`: mirror images wherever the art ends too soon, and last the art itself."""
    across, down = (
        _strips(art.x, art.right, shown.x, shown.right),
        _strips(art.y, art.bottom, shown.y, shown.bottom),
    )
    for (left, right, a, e), (top, bottom, d, f) in product(across, down):
        yield Rect.between(left, top, right, bottom), Transform(a, 0, 0, d, e, f)


def _strips(start: float, end: float, first: float, last: float) -> list[tuple[float, float, float, float]]:
    """Along one side: where each strip begins and ends, and the scale and shift of what it shows."""
    strips: list[tuple[float, float, float, float]] = []
    if first < start - _ROUNDING_MM:
        strips.append((first, start + _SEAM, -1, 2 * (start + _SEAM)))
    if last > end + _ROUNDING_MM:
        strips.append((end - _SEAM, last, -1, 2 * (end - _SEAM)))
    return [*strips, (max(first, start), min(last, end), 1, 0)]
