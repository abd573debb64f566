"""Embeds pictures in a PDF, through reportlab's internals."""

import io
import zlib
from typing import Any

from reportlab.pdfbase import pdfdoc

from generator.scene.nodes import Bitmap

_SPACES = {"L": "DeviceGray", "RGB": "DeviceRGB", "CMYK": "DeviceCMYK"}


def embed_bitmap(canvas: Any, name: str, bitmap: Bitmap, cmyk: bool) -> None:
    """Store a picture so that showing `name` draws it in the unit square. A JPEG goes in as it is."""
    from PIL import Image

    picture = Image.open(io.BytesIO(bitmap.data))
    inks = bitmap.inks if cmyk else None
    mode = "CMYK" if inks else picture.mode.removesuffix("A")
    entries: dict[str, Any] = {}
    if picture.format == "JPEG":
        encoding, data = "DCTDecode", inks or bitmap.data
        if inks:
            # A CMYK JPEG stores its inks inverted.
            entries["Decode"] = pdfdoc.PDFArray([1, 0] * 4)
    else:
        encoding, data = "FlateDecode", inks or zlib.compress(picture.convert(mode).tobytes())
        if picture.mode.endswith("A"):
            alpha = _Image(
                canvas, picture.size, "L", encoding, zlib.compress(picture.getchannel("A").tobytes())
            )
            entries["SMask"] = canvas._doc.Reference(alpha, f"mask:{name}")
    canvas._doc.addForm(name, _Image(canvas, picture.size, mode, encoding, data, **entries))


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
