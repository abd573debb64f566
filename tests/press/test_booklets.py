"""A booklet is folded here from the places of its pages on the paper, and then read."""

import pytest
from PIL import Image

from generator.checks.pages import PageInspector
from generator.components.parts import SheetPage, Sheets
from generator.geometry.plane import Rect
from generator.press.plan import document_of, part_for_its_paper
from generator.render.pdf import pdf_of
from generator.scene.nodes import Shape
from generator.scene.pages import Face
from generator.scene.palette import field
from generator.scene.paths import rectangle
from tests.plain_kit import edition
from tests.readers import pdf_picture

RED = (255, 0, 0)


def printed(draw, **options):
    """Each side as it is seen when the sheet is turned over sideways, at 2 pixels a millimetre."""
    own = edition(**options)
    document = document_of(*part_for_its_paper(own, draw))
    document = document._replace(pages=list(document.pages))
    inspector = PageInspector(own.options)
    assert [fault for page in document.pages for fault in inspector.inspect(page)] == []
    pdf, sides = pdf_of(document), []
    for number in range(1, len(document.pages) + 1):
        side = pdf_picture(pdf, number, 50.8)
        head_over_heels = document.flip and (document.flip == "long") == (side.width > side.height)
        sides.append(side.rotate(180) if head_over_heels and number % 2 == 0 else side)
    return sides


def numbered(size, number):
    """A page whose colour is its number, with a red patch at its top left."""
    patch = Shape(rectangle(Rect(0, 0, 30, 30)), field(RED))
    return SheetPage(
        Face(size, [Shape(rectangle(Rect(0, 0, *size)), field((number, 99, 99))), patch]), None, False
    )


def book(counts, rtl):
    def draw(own):
        pages = [numbered(own.room(), number) for number in range(1, sum(counts) + 1)]
        return Sheets(pages, books=list(zip(counts, rtl, strict=True)))

    return draw


def number_on(page):
    number, green, _ = page.getpixel((page.width // 2, page.height // 2))
    if green == 99:
        assert page.getpixel((40, 40)) == RED, "it is upside down"
        return number
    return None


def halves(side):
    return [side.crop((x, 0, x + side.width // 2, side.height)) for x in (0, side.width // 2)]


def read(sides, rtl):
    """The sheets are nested, the first outermost, and folded with their first sides outwards."""
    sheets = [(halves(outer), halves(inner)) for outer, inner in zip(sides[::2], sides[1::2], strict=True)]
    # What lies behind the right half of one side is the left half of the other.
    near, far = (0, 1) if rtl else (1, 0)
    leaves = [(outer[near], inner[far]) for outer, inner in sheets]
    leaves += [(inner[near], outer[far]) for outer, inner in reversed(sheets)]
    return [number_on(page) for leaf in leaves for page in leaf]


@pytest.mark.parametrize("rtl", [False, True])
@pytest.mark.parametrize("count", range(1, 21))
def test_folded_its_pages_are_in_order(count, rtl):
    sides = printed(book([count], [rtl]), booklet=True, flip=["long", "short"][count % 2])
    assert all(side.size == pytest.approx((594, 420), abs=1) for side in sides)
    assert read(sides, rtl) == [*range(1, count + 1), *[None] * (-count % 4)]


def test_two_languages_are_two_booklets_each_bound_its_own_way():
    sides = printed(book([5, 3], [False, True]), booklet=True)
    assert (read(sides[:4], False), read(sides[4:], True)) == (
        [1, 2, 3, 4, 5, None, None, None],
        [6, 7, 8, None],
    )


@pytest.mark.parametrize("flip", ["long", "short"])
def test_pages_keep_their_size_on_a_press_sheet_with_each_back_behind_its_front(flip):
    def draw(own):
        return Sheets([numbered(own.room(), number) for number in range(1, 7)], two_sided=True)

    sides = printed(draw, press_sheet="sra3", flip=flip)
    pages = [[number_on(page) for page in halves(side.crop((30, 23, 870, 617)))] for side in sides]
    assert pages == [[1, 3], [4, 2], [5, None], [None, 6]] and sides[0].width == pytest.approx(900, abs=1)


def test_a_booklet_is_ganged_whole():
    sides = printed(book([8], [False]), booklet=True, press_sheet="sra3", flip="short")
    fronts, backs = (halves(side.crop((30, 23, 870, 617))) for side in sides)
    turned = [
        side
        for front, back in zip(fronts, backs[::-1], strict=True)
        for side in (front.transpose(Image.Transpose.ROTATE_90), back.transpose(Image.Transpose.ROTATE_270))
    ]
    assert read(turned, False) == list(range(1, 9))
