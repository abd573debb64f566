"""PDF to pixels through pdfium, so that a PNG shows exactly what the PDF prints."""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2
from PIL.Image import Image
from PIL.PngImagePlugin import PngInfo

from generator.errors import PrintplayError

MOST_MEGAPIXELS = 300
#: PDFium crashes if two threads are in it at once, even for different documents.
_PDFIUM = threading.RLock()


def rasterise(
    pdf: Path | bytes, dpi: float, pixels: tuple[int, int] | None = None, pages: Sequence[int] | None = None
) -> Iterator[Image]:
    """Each page, or each of `pages` counting from 0, as an RGB picture: of exactly `pixels` if given."""
    with _PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for index in range(count) if pages is None else pages:
            with _PDFIUM, closing(document[index]) as page:
                picture = _picture(page, dpi, pixels)
            yield picture
    finally:
        with _PDFIUM:
            document.close()


def _picture(page: Any, dpi: float, pixels: tuple[int, int] | None) -> Image:
    width, height = pixels or (max(1, round(side * dpi / 72)) for side in page.get_size())
    if width * height > MOST_MEGAPIXELS * 1e6:
        raise PrintplayError("text.too_many_pixels", dpi=dpi, limit=MOST_MEGAPIXELS)
    # pypdfium2's own `render` rounds up, which adds a row of pixels to an exact size.
    with closing(pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGR)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, pypdfium2.raw.FPDF_PRINTING)
        picture: Image = bitmap.to_pil()
    return picture


def png_of(picture: Image, dpi: float) -> bytes:
    file, maker = io.BytesIO(), PngInfo()
    maker.add_text("Software", "printplay")
    picture.save(file, "PNG", dpi=(dpi, dpi), compress_level=3, pnginfo=maker)
    return file.getvalue()


def page_as_png(pdf: Path | bytes, dpi: float, index: int) -> bytes:
    (picture,) = rasterise(pdf, dpi, pages=[index])
    return png_of(picture, dpi)
