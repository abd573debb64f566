"""Small picture files, and the pages that they make."""

import io
from functools import cache

import resvg_py
from PIL import Image, ImageChops

from generator import build
from generator.components.edition import Edition
from generator.components.pictures import picture_in
from generator.design.options import read_options
from generator.errors import Source
from generator.geometry.plane import Rect
from generator.read.pictures import PictureFiles
from generator.render.pdf import pdf_of
from generator.scene.nodes import Shape
from generator.scene.pages import Document, Page
from generator.scene.palette import Colour, Tone
from generator.scene.paths import rectangle
from generator.targets import load_design
from generator.text.log import recording
from tests.readers import beyond, pdf_picture

RED, GREEN, BLUE, YELLOW = (219, 29, 29), (30, 160, 60), (30, 60, 200), (240, 220, 40)
GROUND = (200, 200, 200)
QUARTERS = [RED, GREEN, BLUE, YELLOW]


def quartered(size=(600, 840)):
    """Red and green above, blue and yellow below."""
    picture = Image.new("RGB", (2, 2))
    picture.putdata(QUARTERS)
    return picture.resize(size, Image.Resampling.NEAREST)


def quarters_of(page):
    return [page.getpixel((page.width * x // 4, page.height * y // 4)) for y in (1, 3) for x in (1, 3)]


def printed(folder, rows, **options):
    """The PDF of a list, with a face on each page, and the build's report."""
    (folder / "deck.csv").write_text(rows, encoding="utf-8")
    options = {"layout": "single", "bleed": 0, "format": "pdf", "lang": "en", "part": "cards", **options}
    report = build(folder / "deck.csv", out=folder / "out", **options)
    return folder / "out/deck/deck-cards-en.pdf", report


def notes(report):
    """Those on pictures, in one text."""
    return "\n".join(
        note
        for note in map(str, report.kits[0].notes)
        if any(w in note for w in ("picture", "profile", "drawing"))
    )


def face(folder, name, dpi=50, **options):
    return pdf_picture(printed(folder, f"image\n{name}\n", **options)[0], dpi=dpi)


@cache
def _design():
    return load_design("shields")


def page_with(path, size=(25.4, 25.4), fit="contain", tint=None, **options):
    """A grey page with a picture in all of it, and the codes of the notes on it."""
    edition, box = Edition(_design(), read_options(**options), "en"), Rect(0, 0, *size)
    with recording() as log:
        picture = picture_in(edition, PictureFiles(path.parent).find(path.name, Source()), box, fit, tint)
    page = Page(size, [Shape(rectangle(box), Colour(Tone.PICTURE, GROUND)), picture])
    return page, [finding.code for finding in log.findings]


def pdf_with(page, ink="full"):
    return pdf_of(Document("", "en", False, [page]), ink)


def as_resvg_draws(path, side):
    data = resvg_py.svg_to_bytes(svg_path=str(path), width=side, height=side, dpi=96, skip_system_fonts=True)
    picture, page = Image.open(io.BytesIO(data)).convert("RGBA"), Image.new("RGB", (side, side), GROUND)
    page.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2), picture)
    return page


def stray_pixels(first, second):
    """How many have a colour well outside those within a pixel of them in the other picture."""
    second, stray = second.crop((0, 0, *first.size)), Image.new("L", first.size)
    for one, other in ((first, second), (second, first)):
        for channel in beyond(one, other).split():
            stray = ImageChops.lighter(stray, channel)
    return sum(stray.histogram()[24:])


def distance(found, wanted):
    """The largest difference in any channel of two lists of colours."""
    return max(abs(a - b) for pair in zip(found, wanted, strict=True) for a, b in zip(*pair, strict=True))
