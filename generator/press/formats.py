"""One document written in each format, page by page, into a folder's stage."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from generator.design.options import Options
from generator.errors import PrintplayError
from generator.messages import Message
from generator.press.folder import Staged, write_file
from generator.scene.pages import Document, Page


class FormatWriter:
    """Renderers are imported when first needed: each costs a good part of a small build's time."""

    def __init__(
        self, stage: Path, name: str, part: str, lang: str, document: Document, options: Options
    ) -> None:
        self._stage, self._stem, self._batch = stage, f"{name}-{part}-{lang}", {"part": part, "lang": lang}
        self._document, self._options = document, options
        self._pieces: list[list[dict[str, Any]]] = []
        self._files: list[Staged] = []
        self._pdfs: dict[bool, tuple[Any, io.BytesIO]] = {}
        # Pictures are taken from an RGB file, even beside a CMYK one.
        for cmyk in {options.cmyk and form == "pdf" for form in options.format if form != "svg"}:
            from generator.render.pdf import PdfWriter

            file = io.BytesIO()
            self._pdfs[cmyk] = PdfWriter(file, document, options.ink, cmyk), file

    def add(self, page: Page) -> None:
        self._pieces.append(
            [
                {"id": piece.id, "side": piece.side, "page": len(self._pieces) + 1}
                | {key: round(value, 4) for key, value in piece.trim._asdict().items()}
                | {"rotation": 90 * piece.quarters}
                for piece in page.pieces
            ]
        )
        for writer, _ in self._pdfs.values():
            writer.add(page)
        if "svg" in self._options.format:
            from generator.render.svg import svg_of

            self._keep_page("svg", len(self._pieces), svg_of(page, self._document.title, self._options.ink))

    def close(self) -> list[Staged]:
        for writer, _ in self._pdfs.values():
            writer.close()
        if "pdf" in self._options.format:
            pieces = [piece for page in self._pieces for piece in page]
            data = self._pdfs[self._options.cmyk][1].getvalue()
            self._keep(f"{self._stem}.pdf", data, format="pdf", pages=len(self._pieces), pieces=pieces)
        if "png" in self._options.format:
            for number, data in enumerate(_pngs(self._pdfs[False][1].getvalue(), self._options.dpi), 1):
                self._keep_page("png", number, data)
        return self._files

    def _keep_page(self, form: str, number: int, data: bytes) -> None:
        pieces = [piece | {"page": 1} for piece in self._pieces[number - 1]]
        self._keep(
            f"{form}/{self._stem}-{number:02}.{form}",
            data,
            format=form,
            pages=1,
            number=number,
            pieces=pieces,
        )

    def _keep(self, path: str, data: bytes, **details: object) -> None:
        self._files.append(stage_file(self._stage, data, {"path": path, **self._batch, **details}))


def stage_file(stage: Path, data: bytes, entry: dict[str, Any]) -> Staged:
    # Without its usual ending, a staged file is never taken for a finished one.
    source = stage / entry["path"].replace("/", "_").replace(".", "_")
    source.write_bytes(data)
    return Staged(source, entry)


def _pngs(pdf: bytes, dpi: int) -> Iterator[bytes]:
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


def picture_format(path: Path) -> str:
    form = path.suffix.lower().lstrip(".")
    if form not in ("pdf", "svg", "png"):
        raise PrintplayError(Message("press.picture_ending", path=path))
    return form


def write_picture(path: Path, document: Document, dpi: int = 150) -> list[Path]:
    """A chart or a drawn game, in the format that `path` ends with. Further images are numbered."""
    form = picture_format(path)
    if form == "svg":
        from generator.render.svg import svg_of

        pages = [svg_of(page, document.title) for page in document.pages]
    else:
        pages = [pdf_of(document)] if form == "pdf" else list(_pngs(pdf_of(document), dpi))
    paths = [path, *(path.with_stem(f"{path.stem}-{number:02}") for number in range(2, len(pages) + 1))]
    for target, data in zip(paths, pages, strict=True):
        write_file(target, data)
    return paths
