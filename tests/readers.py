"""Reads our output with readers that we did not write: pdfium, resvg, pypdf and poppler."""

import io
import json
import os
import subprocess

import pypdfium2
import resvg_py
from PIL import Image, ImageChops

MM_PER_POINT = 25.4 / 72


def pdf_picture(pdf, page=1, dpi=100):
    document = pypdfium2.PdfDocument(pdf)
    try:
        return document[page - 1].render(scale=dpi / 72).to_pil().convert("RGB")
    finally:
        document.close()


def svg_picture(text, dpi=100):
    data = resvg_py.svg_to_bytes(svg_string=text, dpi=dpi, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(data))).convert("RGB")


def pdf_text(pdf):
    return subprocess.run(["pdftotext", pdf, "-"], capture_output=True, check=True).stdout.decode()


def stray_ink(first, second):
    """How many pixels are much darker, or lighter, than anything within 1 px of them in the other picture."""
    box = (0, 0, *map(min, first.size, second.size))
    first, second = (picture.crop(box).convert("L") for picture in (first, second))
    return sum(sum(beyond(*pair).histogram()[170:]) for pair in ((first, second), (second, first)))


def beyond(one, other):
    """How much darker or lighter each pixel of `one` is than any within 1 px of it in `other`."""
    darker = ImageChops.subtract(_spread(other, ImageChops.darker), one)
    return ImageChops.lighter(darker, ImageChops.subtract(one, _spread(other, ImageChops.lighter)))


def _spread(picture, choose):
    """The darkest or lightest of each pixel and its eight neighbours. Pillow's own filters are far slower."""
    for dx, dy in ((1, 0), (0, 1)):
        sides = ImageChops.offset(picture, dx, dy), ImageChops.offset(picture, -dx, -dy)
        picture = choose(picture, choose(*sides))
    return picture


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text(encoding="utf-8"))["files"]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def complaints(pdf):
    """What qpdf, Ghostscript and MuPDF have against a file."""
    commands = (
        ["qpdf", "--check", pdf],
        ["gs", "-q", "-dNOPAUSE", "-dBATCH", "-dPDFSTOPONWARNING", "-sDEVICE=nullpage", "-r10", pdf],
        ["mutool", "draw", "-q", "-r", "10", "-F", "pgm", "-o", os.devnull, pdf],
    )
    runs = [subprocess.run(command, capture_output=True, text=True) for command in commands]
    # Debian builds MuPDF without colour management, and it says so of every file.
    said = "".join(done.stderr + (done.stdout + "failed" if done.returncode else "") for done in runs)
    return said.replace("warning: ICC support is not available\n", "")
