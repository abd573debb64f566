"""Options that are each right alone, and must stay right together."""

from dataclasses import replace

import pytest

import generator
from generator.components.parts import Piece, Stack
from generator.design.options import read_options
from generator.geometry.plane import Rect
from generator.press.job import run_job
from generator.press.plan import Job, document_of
from generator.render.pdf import pdf_of
from generator.scene.typeset import Style
from tests.plain_kit import edition, numbered_colour, plain_deck, plain_face
from tests.readers import pdf_picture, pdf_text

QUICK = {"lang": "en", "format": "pdf", "jobs": 1}
BOARD = """
format = 2
game = "custom"
[[piece]]
name = "board"
size = "185x270"
front = "plain"
back = "plain"
[layout.plain]
paper = { fill = "#f6eedc" }
"""


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "deck.csv").write_text('title\n"Bear, the Old"\n"Wolf, the Old"\nWolf\n')
    return tmp_path / "deck.csv"


@pytest.fixture
def board(tmp_path):
    (tmp_path / "map.toml").write_text(BOARD)
    return tmp_path / "map.toml"


def notes(report):
    return " ".join(report.as_json()["kits"][0]["notes"])


def face(number=0, size=(60, 60)):
    return plain_face(size, numbered_colour(number), numbered_colour(number))


@pytest.mark.parametrize("offset", ["0,0", "1,-1"])
def test_a_silhouettes_square_is_at_the_top_left_however_the_page_is_turned(offset):
    document = plain_deck(8, cutter="silhouette", back_offset=offset)
    (width, height), picture = document.pages[0].size, pdf_picture(pdf_of(document), 1, 50.8).convert("L")
    middles = [(x, y) for y in (12.5, height - 12.5) for x in (12.5, width - 12.5)]
    inked = [picture.getpixel((round(2 * x), round(2 * y))) < 128 for x, y in middles]
    assert inked == [True, False, False, False]


def test_a_margin_that_would_clip_a_silhouettes_marks_is_refused(deck):
    for cutter, margin in (("silhouette", 9.5), ("plain", 15)):
        assert generator.validate(deck, cutter=cutter, margin=margin, **QUICK).ok
    with pytest.raises(generator.PrintplayError, match=r"9\.5 mm from the paper's edge"):
        generator.validate(deck, part="box", cutter="silhouette", margin=15, **QUICK)


def test_a_piece_with_no_room_for_registration_marks_gets_no_cut_file(board, tmp_path):
    report = generator.build(board, out=tmp_path, cutter="silhouette", **QUICK)
    assert [file.name for file in report.files] == ["map-board-en.pdf"]
    assert "--cutter does not apply to: board" in notes(report)


@pytest.mark.parametrize(
    ("layout", "ids"),
    [("duplex", ["map#1", "map#1-back"]), ("fronts", ["map#1"]), ("backs", ["map#1-back"])],
)
def test_a_piece_that_is_spread_over_pages_prints_the_sides_asked_for(layout, ids):
    large = face(size=(300, 250))
    stack = Stack(large.size, [Piece("map", lambda: large, lambda: large)], tiles=True)
    document = document_of(edition(layout=layout), stack)
    placed = [piece.id for page in document.pages for piece in page.pieces]
    assert (list(dict.fromkeys(placed)), len(placed)) == (ids, len(document.pages))


def test_backs_alone_name_the_parts_that_print_their_fronts(deck):
    assert "--layout does not apply to: box." in notes(generator.validate(deck, layout="backs", **QUICK))


def test_titles_that_end_alike_are_each_picked(deck, tmp_path):
    (file,) = generator.build(deck, out=tmp_path, only=["Bear, the Old", "Wolf, the Old"], **QUICK).files
    assert pdf_text(file).count("Old") == 2


@pytest.mark.parametrize(("layout", "found"), [("duplex", ["text-omitted"]), ("fronts", [])])
def test_a_text_that_is_left_off_a_piece_with_no_back_is_found(layout, found):
    def careless(own):
        own.write(own.say("title"), Rect(5, 5, 50, 10), Style(9))
        return Stack((60, 60), [Piece("aid", face, face if layout == "fronts" else None)], is_deck=True)

    own = edition(layout=layout, marks="none", margin=0, paper="60x60")
    design = replace(own.design, text={"en": {"title": "Far Roads"}})
    done = run_job(Job(design, own.options, "aid", careless, "en", None), lambda _: None)
    assert [finding.code for finding in done.findings if not finding.is_note] == found


def test_a_spread_piece_that_is_as_it_was_has_not_lost_its_back(board, tmp_path):
    options = {"out": tmp_path, "paper": "a5", **QUICK}
    generator.build(board, **options)
    report = generator.build(board, changed_since=tmp_path / "map", **options)
    assert report.files == [] and "Nothing has changed" in notes(report)


def test_words_on_unchanged_pieces_are_not_called_unprinted(board, tmp_path):
    board.write_text(BOARD + '[text.en]\ntitle = "Far Roads"\n')
    assert notes(generator.build(board, out=tmp_path, **QUICK)) == ""
    assert "title" not in notes(generator.validate(board, changed_since=tmp_path / "map", **QUICK))


def test_an_overlay_leaves_a_reprint_in_place_and_has_no_cut_files(deck, tmp_path):
    options = {"part": "cards", **QUICK}
    generator.build(deck, out=tmp_path, **options)
    deck.write_text(deck.read_text() + "Fox\n")
    (reprint,) = generator.build(deck, out=tmp_path, changed_since=tmp_path / "deck", **options).files
    deck.write_text(deck.read_text() + "Owl\n")
    marked = generator.validate(
        deck, overlay=tmp_path, changed_since=tmp_path / "deck", cutter="plain", **options
    )
    assert reprint.is_file() and [file.name for file in marked.files] == ["deck-cards-changed-overlay-en.pdf"]
    assert "1 added (Owl)" in notes(generator.validate(deck, changed_since=tmp_path / "deck", **options))


def test_a_booklet_is_refused_on_paper_whose_half_is_no_upright_page():
    assert read_options(booklet=True, paper="150x300").booklet
    with pytest.raises(generator.PrintplayError, match="more than twice as long"):
        read_options(booklet=True, paper="150x400")
