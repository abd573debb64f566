"""Draws a see-through shape in a PDF, through reportlab's internals."""

from typing import Any

from reportlab.pdfbase import pdfdoc

from generator.geometry.plane import Rect


def draw_see_through(canvas: Any, code: str, opacity: float, box: Rect) -> None:
    """As a form of its own, since reportlab leaves opacities out of its own forms' resources."""
    state = pdfdoc.PDFDictionary({"ca": round(opacity, 4), "CA": round(opacity, 4)})
    entries = {
        "Type": pdfdoc.PDFName("XObject"),
        "Subtype": pdfdoc.PDFName("Form"),
        "BBox": pdfdoc.PDFArray([box.x, box.y, box.right, box.bottom]),
        "Resources": pdfdoc.PDFDictionary({"ExtGState": pdfdoc.PDFDictionary({"G": state})}),
    }
    name = f"T{len(canvas._doc.idToObject)}"
    canvas._doc.addForm(name, pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), f"/G gs {code}"))
    canvas.doForm(name)
