"""The faces of a ready-made deck. Those of a PDF are laid, still as vectors, under our marks and labels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from hashlib import md5
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    StreamObject,
)

from generator.bounded import bounded
from generator.components.edition import Edition
from generator.components.parts import Piece, Stack
from generator.components.pictures import finished_picture
from generator.design.options import Options
from generator.findings import Finding
from generator.geometry.plane import IDENTITY, MM_PER_POINT, Rect, Size, Transform, at, is_near
from generator.messages import Message
from generator.press.formats import FormatWriter, Label
from generator.press.imposing.model import PdfCard, PdfPage, ReadyDeck, ReadyFace
from generator.press.imposing.sources import has_text_near_edge, reader_of, reading
from generator.press.pages import UnseenFace
from generator.render.notation import numbers
from generator.render.pdf_editing import add_layers, identify
from generator.scene.nodes import Area, Role
from generator.scene.pages import Document, Face, Page, Placement

#: A card is mirrored about a line this far inside its art, in mm, so that no hairline shows at the seam.
_SEAM = 0.2
_ROUNDING_MM = 0.01
# In mm.
_SAME_SIZE = 0.15
_WIDEST_BLEED = 6.5
#: A card in inches with its bleed has borders this uneven around the same card in mm.
_UNEVEN_BLEED = 0.3
#: A card that loses less of its area than this share has the right shape.
_SAME_SHAPE = 0.012
#: A border around a card of so exactly the same shape, as a square's is, is no proof of a bleed.
_EXACT_SHAPE = 0.002
#: A page that must shrink more than this is hardly one card.
_LEAST_SCALE = 0.4
#: The code of the warning for each way of fitting that is more than a note.
_WARNINGS = {
    "cropped": "picture-cropped",
    "shrunk": "ambiguous-input",
    "scaled_or_trimmed": "ambiguous-input",
}


class UnderlayWriter(FormatWriter):
    def __init__(self, label: Label, document: Document, options: Options) -> None:
        super().__init__(label, document, options)
        #: Each with only the cards that come from a PDF.
        self._pages: list[Page] = []

    def render(self, page: Page) -> Any:
        cards = [piece for piece in page.pieces if isinstance(piece.face, PdfFace)]
        return super().render(page), Page(page.size, (), cards)

    def add(self, rendered: Any, /) -> None:
        super().add(rendered[0])
        self._pages.append(rendered[1])

    def _close_pdfs(self) -> None:
        super()._close_pdfs()
        faces = (piece.face for page in self._pages for piece in page.pieces)
        if names := {face.card.page.file.name: None for face in faces if isinstance(face, PdfFace)}:
            bounded(", ".join(names), _lay_under, self._pdf_path(False), self._pages)

    def _png_maker(self) -> Callable[[int], bytes]:
        return partial(bounded, self._label.name, super()._png_maker())  # type: ignore[call-arg]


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
            add_layers(self._book, reader)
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


@dataclass(frozen=True, eq=False, kw_only=True)
class PdfFace(UnseenFace):
    """Draws nothing. `underlay` puts its card there once the pages are written."""

    card: PdfCard
    #: From the card's page to the face.
    fit: Transform = IDENTITY


class _Fit(NamedTuple):
    scale: float = 1.0
    #: The key of what the user is told.
    told: str | None = None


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


def cards(edition: Edition[ReadyDeck]) -> Stack:
    drawn = cache(lambda side, is_back: partial(_face, edition, side, is_back))
    pieces = [
        Piece(card.name, drawn(card.front, False), card.back and drawn(card.back, True))
        for card in edition.design.cards
    ]
    return Stack(edition.design.size, pieces, is_deck=True)


def _face(edition: Edition[ReadyDeck], side: ReadyFace, is_back: bool) -> Face:
    size = edition.design.size
    if not isinstance(side, PdfCard):
        return Face(size, [finished_picture(edition, side, size, side.source, is_back, must_fit=True)])
    (width, height), quarters = side.trim.size, side.quarters
    if (width - height) * (size[0] - size[1]) < 0:
        # A back turns the other way, so that its top lies behind the top of a turned front.
        width, height, quarters = height, width, quarters + (3 if is_back else 1)
    may_have_bleed = side.page.trim is None and edition.options.picture_bleed is None
    scale, told = _fit(side, (width, height), size, may_have_bleed)
    if told:
        lost = 1 - size[0] * size[1] / (width * height * scale**2)
        sizes = {"across": width, "down": height, "width": size[0], "height": size[1]}
        shares = {"scale": round(100 * scale, 1), "share": max(1, round(100 * lost))}
        message = Message(f"impose.{told}", file=side.page.file.name, **sizes, **shares)
        code = _WARNINGS.get(told, "card-fitted")
        edition.report(Finding(code, message, cause=str(message), is_note=told not in _WARNINGS))
    x, y = side.trim.centre
    fit = at(-x, -y).then(at(size[0] / 2, size[1] / 2, scale, 90 * quarters))
    name = f"{side.look} {quarters % 4} {numbers(fit.rect(side.art), 2)}"
    return PdfFace(size, [Area(name, Rect(0, 0, *size), Role.UNDERLAY)], card=side, fit=fit, rim=side.rim)


def border(has: Size, card: Size) -> float | None:
    """How much larger a page is all round than `card`, if a bleed could be that."""
    across, down = ((a - b) / 2 for a, b in zip(has, card, strict=True))
    return across if 0 <= min(across, down) <= _WIDEST_BLEED and abs(across - down) <= _UNEVEN_BLEED else None


def _fit(card: PdfCard, has: Size, wanted: Size, may_have_bleed: bool) -> _Fit:
    if is_near(has, wanted, _SAME_SIZE):
        return _Fit()
    least, most = sorted(b / a for a, b in zip(has, wanted, strict=True))
    if may_have_bleed and (bleed := border(has, wanted)) is not None:
        is_unsure = bleed >= 1 and (1 - least / most < _EXACT_SHAPE or has_text_near_edge(card, bleed))
        return _Fit(most, "scaled_or_trimmed") if is_unsure else _Fit(told="trimmed")
    if most < _LEAST_SCALE:
        return _Fit(most, "shrunk")
    return _Fit(most, "scaled" if 1 - least / most < _SAME_SHAPE else "cropped")
