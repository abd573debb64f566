"""A simulated printer misplaces its backs. The page is read from its pixels and its text alone."""

import re
from contextlib import closing

import pypdfium2
import pytest
from PIL import Image, ImageChops

from generator import load_design
from generator.components.parts import SheetPage, Sheets
from generator.design.options import read_options
from generator.geometry.plane import Rect
from generator.press.job import Job, run_job
from generator.render.pdf import pdf_of
from generator.scene.nodes import Shape
from generator.scene.pages import Document, Face
from generator.scene.palette import field
from generator.scene.paths import rectangle
from tests.plain_kit import numbered_colour, plain_deck
from tests.press.test_sheets import extent
from tests.readers import MM_PER_POINT, pdf_picture

PIXELS_A_MM = 20
DPI = 25.4 * PIXELS_A_MM


def seen_from_behind(pdf, flip, error, dpi, turn=90, picture=pdf_picture):
    """The front showing through, and the misprinted back, with the sheet turned over sideways.

    The paper is fed upright, so the printer turns a wide page, one way or the other.
    """
    pages = (picture(pdf, page, dpi) for page in (1, 2))
    front, back = (page.rotate(turn, expand=True) if page.width > page.height else page for page in pages)
    back = ImageChops.offset(back, *(round(shift * dpi / 25.4) for shift in error))
    inverted = flip == "short"
    return front.transpose(Image.Transpose.FLIP_LEFT_RIGHT), back.rotate(180) if inverted else back, inverted


def in_grey(pdf, page, dpi):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return document[page - 1].render(scale=dpi / 72, grayscale=True).to_pil()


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
    runs = re.finditer(b"[\0-\x7f]+", picture.crop(box).tobytes())
    return [(start + (run.start() + run.end()) / 2) / PIXELS_A_MM for run in runs]


def read(pdf, flip, error):
    front, back, inverted = seen_from_behind(pdf, flip, error, DPI, picture=in_grey)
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
        pytest.param("short", "poker", (-2.0, 1.25), marks=pytest.mark.sweep),
        pytest.param("long", "bridge", (0.5, 1.75), marks=pytest.mark.sweep),
        ("short", "bridge", (-1.0, -0.5)),
    ],
)
def test_the_reading_puts_backs_behind_their_fronts(run, tmp_path, flip, card, error):
    options = {"flip": flip, "card": card, "bleed": 3 if card == "bridge" else 1}
    words = [word for name, value in options.items() for word in (f"--{name}", value)]
    assert run("calibrate", "--flip", flip)[0] == 0
    page = tmp_path / "output" / "calibrate" / "calibrate-page-en+fa.pdf"
    reading = read(page, flip, error)
    assert reading == [-shift for shift in error]

    assert plain_deck(3, **options).pages[0].size == ((297, 210) if card == "bridge" else (210, 297))

    def miss(offset, turn=90):
        front, back, _ = seen_from_behind(
            pdf_of(plain_deck(3, back_offset=offset, **options)), flip, error, 25.4 * 4, turn
        )
        boxes = [extent(picture, numbered_colour(1)) for picture in (front, back)]
        return max(abs(boxes[0][n] + boxes[0][n + 2] - boxes[1][n] - boxes[1][n + 2]) / 8 for n in (0, 1))

    assert max(miss(reading), miss(reading, -90)) <= 0.25 < miss((0, 0))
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


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("options", [{"paper": "a5"}, {"two_up": True}], ids=["upright", "wide"])
def test_a_two_sided_sheet_takes_the_offset_too(flip, options):
    error, colour = (-3, 2), numbered_colour(1)

    def draw(own):
        size = own.handout_room()
        face = Face(size, [Shape(rectangle(Rect(0, 0, *size)), field(colour))])
        return Sheets([SheetPage(face)] * 2, is_handout=True, two_sided=True)

    def miss(offset):
        pages, settled = [], read_options(flip=flip, back_offset=offset, **options)
        job = Job(
            load_design("shields"), settled, "sheet", draw, "en", None, on_page=lambda _, p: pages.append(p)
        )
        assert list(run_job(job, lambda _: None).findings) == []
        front, back, _ = seen_from_behind(pdf_of(Document("", "en", False, pages)), flip, error, 25.4 * 4)
        return max(abs(a - b) / 4 for a, b in zip(extent(front, colour), extent(back, colour), strict=True))

    assert miss((3, -2)) <= 0.25 < miss((0, 0))
