"""A simulated printer misplaces its backs. The page is read from its pixels and its text alone."""

import re

import pypdfium2
import pytest
from PIL import Image, ImageChops

from generator.press.formats import pdf_of
from tests.plain_kit import numbered_colour, plain_deck
from tests.press.test_sheets import extent
from tests.readers import MM_PER_POINT, pdf_picture

PIXELS_A_MM = 20
DPI = 25.4 * PIXELS_A_MM


def seen_from_behind(pdf, flip, error, dpi):
    """The front showing through, and the misprinted back, with the sheet turned over sideways."""
    front, back = (pdf_picture(pdf, page, dpi) for page in (1, 2))
    back = ImageChops.offset(back, *(round(shift * dpi / 25.4) for shift in error))
    inverted = (flip == "long") != (front.width < front.height)
    return front.transpose(Image.Transpose.FLIP_LEFT_RIGHT), back.rotate(180) if inverted else back, inverted


def numbers_on_the_back(pdf, inverted):
    """Each number, and its middle in mm as the back is read."""
    page = pypdfium2.PdfDocument(pdf)[1]
    text, (width, height) = page.get_textpage(), page.get_size()
    for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=text):
        if re.fullmatch(r"-?[0-9.]*[0-9]", word := item.extract().strip()):
            left, bottom, right, top = item.get_bounds()
            x, y = (left + right) / 2, height - (bottom + top) / 2
            yield float(word), [n * MM_PER_POINT for n in ((width - x, height - y) if inverted else (x, y))]


def lines_across(picture, axis, depth):
    """The middle of each line that crosses the long scale `depth` mm from the paper's edge."""
    start, at = 42 * PIXELS_A_MM, round(depth * PIXELS_A_MM)
    box = (
        (at, start, at + 1, picture.height - 13 * PIXELS_A_MM) if axis else (start, at, picture.width, at + 1)
    )
    runs = re.finditer(b"[\0-\x7f]+", picture.crop(box).convert("L").tobytes())
    return [(start + (run.start() + run.end()) / 2) / PIXELS_A_MM for run in runs]


def read(pdf, flip, error):
    front, back, inverted = seen_from_behind(pdf, flip, error, DPI)
    slip = [-shift if inverted else shift for shift in error]
    labels, reading = list(numbers_on_the_back(pdf, inverted)), []
    for axis in (0, 1):
        thick, thin = lines_across(front, axis, 40), lines_across(back, axis, 35.5 + slip[1 - axis])
        assert len(thick) >= 13 and len(thin) >= 13
        matched = min(thin, key=lambda line: min(abs(line - other) for other in thick))
        beside = [(value, place) for value, place in labels if 24 < place[1 - axis] < 33]
        reading.append(min(beside, key=lambda label: abs(label[1][axis] + slip[axis] - matched))[0])
    return reading


@pytest.mark.parametrize(
    ("flip", "card", "error"),
    [
        ("long", "poker", (1.5, -0.75)),
        ("short", "poker", (-2.0, 1.25)),
        ("long", "large", (0.5, 1.75)),
        ("short", "large", (-1.0, -0.5)),
    ],
)
def test_the_reading_puts_backs_behind_their_fronts(run, tmp_path, flip, card, error):
    options = {"flip": flip, "card": card, "bleed": 2 if card == "large" else 1}
    words = [word for name, value in options.items() for word in (f"--{name}", value)]
    assert run("calibrate", *words)[0] == 0
    page = tmp_path / "output" / "calibrate" / "calibrate-page-en+fa.pdf"
    reading = read(page, flip, error)
    assert reading == [-shift for shift in error]

    def miss(offset):
        front, back, _ = seen_from_behind(
            pdf_of(plain_deck(3, back_offset=offset, **options)), flip, error, 25.4 * 4
        )
        boxes = [extent(picture, numbered_colour(1)) for picture in (front, back)]
        return max(abs(boxes[0][n] + boxes[0][n + 2] - boxes[1][n] - boxes[1][n + 2]) / 8 for n in (0, 1))

    assert miss(reading) <= 0.25 < miss((0, 0))
    # Printed again with the offset, the page reads the same.
    assert run("calibrate", *words, "--back-offset", "{},{}".format(*reading))[0] == 0
    assert read(page, flip, error) == reading


@pytest.mark.parametrize("paper", ["a4", "letter", "a5", "a3"])
def test_the_page_is_clean_and_in_both_languages(run, tmp_path, paper):
    status, said, _ = run("calibrate", "--paper", paper, "--format", "svg")
    back = (tmp_path / "output/calibrate/svg/calibrate-page-en+fa-02.svg").read_text(encoding="utf-8")
    assert (
        status == 0 and "warning" not in said and "Two-sided alignment" in back and "تنظیم چاپ دورو" in back
    )
