"""PDF to pixels through pdfium, so that a PNG shows exactly what the PDF prints."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

import pypdfium2
from PIL.Image import Image

from generator.errors import PrintplayError
from generator.messages import Message

MOST_MEGAPIXELS = 300


def rasterise(
    pdf: Path | bytes, dpi: float, pixels: tuple[int, int] | None = None, pages: Sequence[int] | None = None
) -> Iterator[Image]:
    """Each page, or each of `pages` counting from 0, as an RGB picture: of exactly `pixels` if given."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        for index in range(len(document)) if pages is None else pages:
            page = document[index]
            width, height = pixels or (max(1, round(side * dpi / 72)) for side in page.get_size())
            if width * height > MOST_MEGAPIXELS * 1e6:
                raise PrintplayError(Message("text.too_many_pixels", dpi=dpi, limit=MOST_MEGAPIXELS))
            # pypdfium2's own `render` rounds up, which adds a row of pixels to an exact size.
            bitmap = pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGR)
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
            yield bitmap.to_pil()
            page.close()
    finally:
        document.close()


def png_of(picture: Image, dpi: float) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()
