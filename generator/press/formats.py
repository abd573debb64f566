"""One document written in each format, page by page, into a folder's stage."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, Protocol

from generator.design.options import Options
from generator.geometry.plane import Rect
from generator.press.folder import Staged
from generator.scene.pages import Document, Page
from generator.scene.separation import profile_of
from generator.workers import parallel_range

if TYPE_CHECKING:
    from generator.render.pdf import PdfWriter
    from generator.render.pdf_code import CodedPage

#: Another core is worth starting for this many pages to rasterise.
_PNGS_A_CORE = 4


class Label(NamedTuple):
    """What a document's files are called, and where they wait."""

    stage: Path
    name: str
    part: str
    lang: str
    #: Follows the part's name where the files are not the part itself, as `-changed` does.
    suffix: str = ""

    @property
    def stem(self) -> str:
        return f"{self.name}-{self.part}{self.suffix}-{self.lang}"


class Writer(Protocol):
    """Each process that makes sheets has its own, so making one must open no file."""

    def render(self, page: Page) -> Any:
        """Runs in the process that drew the page. What it gives is pickled."""

    def add(self, rendered: Any, /) -> None:
        """Gets every page's, in order, in the one process that then calls `close`."""

    def close(self) -> list[Staged]: ...


#: `Options.jobs` is how many cores the writer may use.
WriterMaker = Callable[[Label, Document, Options], Writer]


class PageListing(NamedTuple):
    """What the manifest tells of one page."""

    pieces: list[dict[str, Any]]
    #: The fingerprints of its sheets, which are not cut out.
    sheets: list[str]
    #: The details of those faces that have any, such as a seed.
    faces: Sequence[Mapping[str, object]]


class Rendered(NamedTuple):
    """A page in each format, ready to be written by any process."""

    listing: PageListing
    #: For the PDF in RGB, in CMYK, or both.
    pdf: "dict[bool, CodedPage]"
    svg: bytes | None


class FormatWriter:
    """Renderers are imported when first needed: each costs a good part of a small build's time."""

    def __init__(self, label: Label, document: Document, options: Options) -> None:
        from generator.render.pdf_code import PdfCoder

        self._label, self._document, self._options = label, document, options
        # Pictures are taken from an RGB file, even beside one in CMYK.
        kinds = {options.cmyk and form == "pdf" for form in options.format if form != "svg"}
        self._coders = {cmyk: PdfCoder(options.ink, profile_of(options) if cmyk else None) for cmyk in kinds}
        self._listings: list[PageListing] = []
        self._files: list[Staged] = []

    @cached_property
    def _pdfs(self) -> "dict[bool, tuple[PdfWriter, BinaryIO]]":
        from generator.render.pdf import PdfWriter

        # A deck of photos is too large to hold in memory twice.
        files = {cmyk: self._pdf_path(cmyk).open("wb") for cmyk in self._coders}
        return {cmyk: (PdfWriter(file, self._document, cmyk), file) for cmyk, file in files.items()}

    def render(self, page: Page) -> Rendered:
        svg = None
        if "svg" in self._options.format:
            from generator.render.svg import svg_of

            svg = svg_of(page, self._document.title, self._options.ink)
        pdf = {cmyk: coder.code(page) for cmyk, coder in self._coders.items()}
        return Rendered(_listing_of(page), pdf, svg)

    def add(self, page: Rendered, /) -> None:
        self._listings.append(page.listing)
        for cmyk, coded in page.pdf.items():
            self._pdfs[cmyk][0].add(coded)
        if page.svg:
            self._keep_page("svg", len(self._listings), page.svg)

    def _close_pdfs(self) -> None:
        for writer, file in self._pdfs.values() if self._coders else ():
            with file:
                writer.close()

    def close(self) -> list[Staged]:
        self._close_pdfs()
        if "pdf" in self._options.format:
            if self._options.pdfx and (profile := profile_of(self._options)):
                from generator.render.pdf_editing import rewrite_as_pdfx

                rewrite_as_pdfx(self._pdf_path(True), profile)
            details = _listed(self._listings)
            entry = _entry(self._label, f"{self._label.stem}.pdf", format="pdf", **details)
            self._files.append(Staged(self._pdf_path(self._options.cmyk), entry))
        if "png" in self._options.format:
            count = len(self._listings)
            cores = min(self._options.jobs or 1, count // _PNGS_A_CORE)
            for number, data in enumerate(parallel_range(self._png_maker(), count, cores), 1):
                self._keep_page("png", number, data)
        return self._files

    def _png_maker(self) -> Callable[[int], bytes]:
        from generator.render.png import page_as_png

        return partial(page_as_png, self._pdf_path(False), self._options.dpi)

    def _pdf_path(self, cmyk: bool) -> Path:
        return self._label.stage / f"{self._label.stem}_{'cmyk' if cmyk else 'rgb'}"

    def _keep_page(self, form: str, number: int, data: bytes) -> None:
        path, listed = f"{form}/{self._label.stem}-{number:02}.{form}", _listed([self._listings[number - 1]])
        self._files.append(stage_file(self._label, path, data, format=form, number=number, **listed))


def _listing_of(page: Page) -> PageListing:
    pieces = [
        {
            "id": piece.id,
            "side": piece.side,
            "page": 1,
            **_rounded(piece.trim),
            "rotation": 90 * piece.quarters,
            "hash": piece.fingerprint,
        }
        for piece in page.cut_outs
    ]
    faces = [piece.face.details for piece in page.pieces if piece.face.details]
    return PageListing(pieces, [piece.fingerprint for piece in page.pieces if piece.spare], faces)


def _listed(pages: Sequence[PageListing]) -> dict[str, Any]:
    """The manifest's keys for a file of these pages. A face that is printed many times is told once."""
    faces = {repr(face): face for page in pages for face in page.faces}
    return {
        "pages": len(pages),
        "pieces": [piece | {"page": n} for n, page in enumerate(pages, 1) for piece in page.pieces],
        "sheets": [sheet for page in pages for sheet in page.sheets],
        **({"faces": list(faces.values())} if faces else {}),
    }


@lru_cache(maxsize=256)  # The slots are the same on page after page.
def _rounded(trim: Rect) -> dict[str, float]:
    return {key: round(value + 0.0, 4) for key, value in trim._asdict().items()}


def stage_file(label: Label, path: str, data: bytes, **details: object) -> Staged:
    # Without its usual ending, a staged file is never taken for a finished one.
    source = label.stage / path.replace("/", "_").replace(".", "_")
    source.write_bytes(data)
    return Staged(source, _entry(label, path, **details))


def _entry(label: Label, path: str, **details: object) -> dict[str, Any]:
    return {"path": path, "part": label.part + label.suffix, "lang": label.lang, **details}
