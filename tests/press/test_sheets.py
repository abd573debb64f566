"""Imposed pages, mostly as pixels."""

import pytest
from PIL import Image, ImageChops

import generator
from generator.checks.survey import Survey
from generator.components.parts import Piece, Stack
from generator.design.options import CARDS, PAPERS
from generator.errors import PrintplayError
from generator.geometry.plane import box_of
from generator.press.plan import document_of
from generator.render.pdf import pdf_of
from generator.scene.nodes import Role, node_bounds
from tests.plain_kit import edition, numbered_colour, plain_deck, plain_face
from tests.readers import manifest, pdf_picture

PIXELS_A_MM = 5
DPI = 25.4 * PIXELS_A_MM
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def at(picture, x, y):
    return picture.getpixel((int(x * PIXELS_A_MM), int(y * PIXELS_A_MM)))


def extent(picture, colour):
    """The box of the pixels of one colour, in pixels."""
    red, green, blue = ImageChops.difference(picture, Image.new("RGB", picture.size, colour)).split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue)).point(lambda v: 255 * (v < 3)).getbbox()


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(
    ("layout", "card"),
    [
        ("duplex", "poker"),
        ("duplex", "bridge"),
        ("duplex", "tarot"),
        ("fold", "poker"),
        ("fold", "mini"),
        ("fold", "tarot"),
    ],
)
def test_held_to_the_light_a_half_filled_sheet_has_each_back_upright_behind_its_front(layout, card, flip):
    document = plain_deck(11, layout=layout, card=card, flip=flip, bleed=2)
    pdf, last = pdf_of(document), document.pages[-1]
    back = pdf_picture(pdf, len(document.pages), DPI)
    front = back if layout == "fold" else pdf_picture(pdf, len(document.pages) - 1, DPI)
    fronts = [p for p in document.pages[-1 if layout == "fold" else -2].pieces if p.side == "front"]
    assert len(fronts) < len([p for p in document.pages[0].pieces if p.side == "front"])
    if layout == "fold":
        (fold,) = [node for node in last.nodes[0].symbol.nodes if node.role is Role.FOLD]
        sideways = fold.path.bounds.width == 0
    else:
        sideways = (flip == "long") == (back.width < back.height)
    through = back.transpose(Image.Transpose.FLIP_LEFT_RIGHT if sideways else Image.Transpose.FLIP_TOP_BOTTOM)
    for piece in fronts:
        colour, trim = numbered_colour(int(piece.id[5:-2])), piece.trim
        assert extent(through, colour) == pytest.approx(extent(front, colour), abs=1)
        assert at(front, trim.x + 5, trim.y + 5) == RED and at(through, trim.right - 5, trim.y + 5) == BLUE


def crop_marks(page):
    crops = page.nodes[0].symbol.nodes[0]
    return [box_of(loop) for loop in crops.path.loops]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize("count", [1, 4, 40])
def test_marks_label_and_ruler_are_printable_and_touch_no_card(paper, card, count):
    for page in plain_deck(count, paper=paper, card=card).pages:
        lettering = Survey(page.nodes)
        names = [text.source for text, _, _ in lettering.lettering]
        if (paper, card, len(page.pieces)) == ("letter", "mini", 18):
            # These leave 1.35 mm at most: room for a bare ruler beside the fronts, and none for words.
            rulers = [round(max(icon.size)) for icon in lettering.icons]
            assert (names, rulers) == ([], [50] if page.pieces[0].side == "front" else [])
        else:
            assert names == ["page_label", "ruler"]
        labels = [
            node_bounds(text, transform) for text, transform, _ in lettering.lettering
        ] + lettering.icons
        marks = crop_marks(page)
        for box in marks + labels:
            assert box.excess(page.printable) <= 1e-6
            assert not any(box.overlap(piece.shown) for piece in page.pieces)
        assert not any(mark.overlap(box) for mark in marks for box in labels)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("count", [1, 4, 9])
def test_every_cut_has_a_mark_at_both_ends_and_ticks_that_outlast_the_first_cut(paper, count):
    front, back = plain_deck(count, paper=paper).pages
    marks = crop_marks(front)
    for trim in (piece.trim for piece in front.pieces):
        for x, y in trim.corners():
            assert sum(mark.width == 0 and mark.x == pytest.approx(x) for mark in marks) == 2
            assert sum(mark.height == 0 and mark.y == pytest.approx(y) for mark in marks) == 2
    ticks = [box_of(loop) for loop in front.nodes[0].symbol.nodes[1].path.loops]
    assert len(ticks) == 4 * count and max(max(tick.size) for tick in ticks) <= 1.5
    block = box_of(corner for piece in back.pieces for corner in piece.trim.corners())
    on_back = [box_of(loop) for node in back.nodes[0].symbol.nodes for loop in node.path.loops]
    assert not any(mark.overlap(block) for mark in on_back)


def test_the_ruler_is_as_long_as_it_says():
    page = plain_deck(9, paper="letter").pages[0]
    survey = Survey(page.nodes)
    assert survey.lettering[1].text.lines[0].content == "50 mm"
    assert max(survey.icons[0].size) == pytest.approx(50, abs=0.15)


@pytest.mark.parametrize("side", [1, 2])
def test_the_real_art_fills_the_bleed_without_hairlines(tmp_path, side):
    (file,) = generator.build(
        "cities", out=tmp_path, only="blue-7", lang="en", format="pdf", layout="single", bleed=5
    ).files
    picture = pdf_picture(file, side, 254)
    for x, y in [*((x, 400) for x in range(58)), *((300, y) for y in range(58)), (728, 978)]:
        assert picture.getpixel((x, y)) == picture.getpixel((55, 400)) != WHITE


def test_backs_run_past_the_edge_of_their_block_so_that_a_slip_shows_no_white():
    document = plain_deck(4)
    picture = pdf_picture(pdf_of(document), 2, DPI)
    for piece in document.pages[1].pieces:
        x, y = piece.trim.centre
        for point in (
            (piece.trim.x - 1.3, y),
            (piece.trim.right + 1.3, y),
            (x, piece.trim.y - 1.3),
            (x, piece.trim.bottom + 1.3),
        ):
            assert at(picture, *point) != WHITE


def test_a_long_deck_draws_each_face_only_when_its_page_is_asked_for():
    def noted_face(number):
        made.append(number)
        return plain_face((63, 88), RED, BLUE)

    made = []
    pieces = [Piece(f"c{n}", lambda n=n: noted_face(n)) for n in range(5000)]
    next(iter(document_of(edition(), Stack((63, 88), pieces)).pages))
    assert made == list(range(9))


def ids(folder):
    return [
        piece["id"] for entry in manifest(folder) for piece in entry["pieces"] if piece["side"] == "front"
    ]


@pytest.mark.parametrize(
    ("options", "printed"),
    [
        ({"only": "blue-7,red-w"}, ["blue-7#1", "red-w#1", "red-w#2", "red-w#3"]),
        ({"only": "Red-W#2"}, ["red-w#1"]),
        ({"only": "blue-۷", "copies": 3}, ["blue-7#1", "blue-7#2", "blue-7#3"]),
    ],
)
def test_only_prints_just_those_cards(tmp_path, options, printed):
    generator.build("cities", out=tmp_path, lang="en", format="pdf", **options)
    assert ids(tmp_path / "cities") == printed


def test_only_names_the_nearest_card_when_one_is_misspelt(tmp_path):
    with pytest.raises(PrintplayError, match=r'no card "bleu-7"\. Did you mean "blue-7"'):
        generator.build("cities", out=tmp_path / "out", only="bleu-7")
    assert list(tmp_path.iterdir()) == []


def test_copies_repeats_a_deck(tmp_path):
    generator.build("cities", out=tmp_path, part="cards", lang="en", format="pdf", copies=2)
    assert len(set(ids(tmp_path / "cities"))) == 120


@pytest.mark.parametrize(
    ("game", "part", "options", "pages"),
    [
        ("shields", "sheet", {"copies": 3}, 3),
        ("shields", "sheet", {"copies": 4, "two_up": True}, 4),
        ("cities", "score", {"copies": 4, "two_up": True}, 2),
        ("shields", "sheet", {"paper": "a5"}, 2),
    ],
)
def test_sheets_repeat_and_go_two_to_a_page(tmp_path, game, part, options, pages):
    assert generator.build(game, out=tmp_path, part=part, lang="fa", format="pdf", strict=True, **options).ok
    assert manifest(tmp_path / game)[0]["pages"] == pages
