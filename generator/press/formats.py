"""One document written in each format, page by page, into a folder's stage."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol

from generator.design.options import Options
from generator.press.folder import Staged
from generator.scene.pages import Document, Page
from generator.scene.profile import profile_of


class Label(NamedTuple):
    """What a document's files are called, and where they wait."""

    stage: Path
    name: str
    part: str
    lang: str

    @property
    def stem(self) -> str:
        return f"{self.name}-{self.part}-{self.lang}"


class Writer(Protocol):
    def add(self, page: Page) -> None: ...

    def close(self) -> list[Staged]: ...


WriterMaker = Callable[[Label, Document, Options], Writer]


class FormatWriter:
    """Renderers are imported when first needed: each costs a good part of a small build's time."""

    def __init__(self, label: Label, document: Document, options: Options) -> None:
        self._label, self._document, self._options = label, document, options
        self._pieces: list[list[dict[str, Any]]] = []
        #: The fingerprints of each page's sheets, which are not cut out.
        self._sheets: list[list[str]] = []
        self._files: list[Staged] = []
        self._pdfs: dict[bool, tuple[Any, BinaryIO]] = {}
        # Pictures are taken from an RGB file, even beside a CMYK one.
        for cmyk in {options.cmyk and form == "pdf" for form in options.format if form != "svg"}:
            from generator.render.pdf import PdfWriter

            # A deck of photos is too large to hold in memory twice.
            file = self._pdf_path(cmyk).open("wb")
            self._pdfs[cmyk] = (
                PdfWriter(file, document, options.ink, profile_of(options) if cmyk else None),
                file,
            )

    def add(self, page: Page) -> None:
        self._sheets.append([piece.fingerprint for piece in page.pieces if piece.spare])
        self._pieces.append(
            [
                {"id": piece.id, "side": piece.side, "page": len(self._pieces) + 1}
                | {key: round(value, 4) for key, value in piece.trim._asdict().items()}
                | {"rotation": 90 * piece.quarters, "hash": piece.fingerprint}
                for piece in page.cut_outs
            ]
        )
        for writer, _ in self._pdfs.values():
            writer.add(page)
        if "svg" in self._options.format:
            from generator.render.svg import svg_of

            self._keep_page("svg", len(self._pieces), svg_of(page, self._document.title, self._options.ink))

    def close(self) -> list[Staged]:
        for writer, file in self._pdfs.values():
            with file:
                writer.close()
        if "pdf" in self._options.format:
            if self._options.pdfx and (profile := profile_of(self._options)):
                from generator.render.pdfx import rewrite_as_pdfx

                rewrite_as_pdfx(self._pdf_path(True), profile)
            details = {
                "pages": len(self._pieces),
                "pieces": [piece for page in self._pieces for piece in page],
                "sheets": [its for page in self._sheets for its in page],
            }
            entry = _entry(self._label, f"{self._label.stem}.pdf", format="pdf", **details)
            self._files.append(Staged(self._pdf_path(self._options.cmyk), entry))
        if "png" in self._options.format:
            for number, data in enumerate(pngs_of(self._pdf_path(False), self._options.dpi), 1):
                self._keep_page("png", number, data)
        return self._files

    def _pdf_path(self, cmyk: bool) -> Path:
        return self._label.stage / f"{self._label.stem}_{'cmyk' if cmyk else 'rgb'}"

    def _keep_page(self, form: str, number: int, data: bytes) -> None:
        path = f"{form}/{self._label.stem}-{number:02}.{form}"
        pieces = [piece | {"page": 1} for piece in self._pieces[number - 1]]
        self._files.append(
            stage_file(
                self._label,
                path,
                data,
                format=form,
                pages=1,
                number=number,
                pieces=pieces,
                sheets=self._sheets[number - 1],
            )
        )


def stage_file(label: Label, path: str, data: bytes, **details: object) -> Staged:
    # Without its usual ending, a staged file is never taken for a finished one.
    source = label.stage / path.replace("/", "_").replace(".", "_")
    source.write_bytes(data)
    return Staged(source, _entry(label, path, **details))


def _entry(label: Label, path: str, **details: object) -> dict[str, Any]:
    return {"path": path, "part": label.part, "lang": label.lang, **details}


def pngs_of(pdf: Path | bytes, dpi: int) -> Iterator[bytes]:
    from generator.render.png import png_of, rasterise

    return (png_of(picture, dpi) for picture in rasterise(pdf, dpi))


def pdf_of(document: Document, ink: str = "full") -> bytes:
    from generator.render.pdf import PdfWriter

    file = io.BytesIO()
    writer = PdfWriter(file, document, ink)
    for page in document.pages:
        writer.add(page)
    writer.close()
    return file.getvalue()
