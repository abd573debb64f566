"""What a PDF needs that reportlab has no public way to do, other than fonts and pictures."""

import hashlib
import zlib
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

#: On drawings, zlib's usual level takes five times as long to save an eighth.
_FORM_COMPRESSION = 2


class Forms:
    """Ends forms as `canvas.endForm()` does, but encodes and compresses them several times as fast."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas: Any = canvas

    def end(self) -> None:
        entries = pdfdoc.PDFDictionary({"Filter": pdfdoc.PDFName("FlateDecode")})
        code = zlib.compress("\n".join(self._canvas._code).encode("ascii"), _FORM_COMPRESSION)
        self._canvas._code.clear()
        self._canvas.endForm(Contents=pdfdoc.PDFStream(entries, code))


def identify(canvas: Any, content: "hashlib._Hash") -> None:
    """Gives the file an ID of its own. reportlab's comes from the title alone."""
    canvas._doc.updateSignature(content.hexdigest())
