"""Small picture files, and the pages that they make."""

from PIL import Image

from generator import build
from tests.readers import pdf_picture

RED, GREEN, BLUE, YELLOW = (219, 29, 29), (30, 160, 60), (30, 60, 200), (240, 220, 40)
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
        note for note in map(str, report.kits[0].notes) if "picture" in note or "profile" in note
    )


def face(folder, name, dpi=50, **options):
    return pdf_picture(printed(folder, f"image\n{name}\n", **options)[0], dpi=dpi)


def distance(found, wanted):
    """The largest difference in any channel of two lists of colours."""
    return max(abs(a - b) for pair in zip(found, wanted, strict=True) for a, b in zip(*pair, strict=True))
