"""What a PDF needs that reportlab has no public way to do, other than fonts and pictures."""

import hashlib
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from reportlab.pdfbase import pdfdoc

from generator.geometry.plane import Rect
from generator.render.notation import numbers

#: zlib's usual level takes five times as long to save an eighth.
_COMPRESSION = 2


def showing(name: str) -> str:
    """The operator that draws a form or a picture."""
    return f"/{pdfdoc.xObjectName(name)} Do"


def add_page(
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


def add_form(
    canvas: Any, name: str, operators: bytes, names: Sequence[str], box: Rect, opacity: float
) -> None:
    """reportlab's own forms are slow to write, and leave opacities out of their resources."""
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
    canvas._doc.addForm(name, _stream(entries, operators))


def identify(canvas: Any, content: "hashlib._Hash") -> None:
    """Gives the file an ID of its own. reportlab's comes from the title alone."""
    canvas._doc.updateSignature(content.hexdigest())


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
