"""Marks, gaps, outlines and tiles, and the knife's paths held against the rendered page."""

import math
from dataclasses import replace

import ezdxf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import generator
from generator.checks.pages import PageInspector
from generator.components.parts import Piece, Stack
from generator.geometry.plane import Rect, box_of
from generator.press.cut_files import CutWriter
from generator.press.formats import Label
from generator.press.plan import document_of
from generator.render.pdf import pdf_of
from generator.scene.nodes import Role
from generator.scene.paths import circle, polar, polygon
from generator.scene.typeset import Style
from tests.plain_kit import edition, numbered_colour, plain_deck, plain_face
from tests.press.test_sheets import extent
from tests.readers import manifest, pdf_picture

WHITE = (255, 255, 255)


def knife(path, height):
    """Each path's layer, its points from the page's top left, and whether it is closed."""
    lines = ezdxf.readfile(path).modelspace().query("POLYLINE")
    return [
        (line.dxf.layer, [(x, height - y) for x, y, _ in line.points()], line.is_closed) for line in lines
    ]


def faults(own, document):
    inspector = PageInspector(own.options)
    return [fault.code for page in document.pages for fault, _ in inspector.inspect(page)]


@settings(max_examples=40)
@given(
    count=st.integers(1, 30),
    card=st.sampled_from(["poker", "mini", "tarot", "40x31"]),
    paper=st.sampled_from(["a4", "letter"]),
    flip=st.sampled_from(["long", "short"]),
    gap=st.sampled_from([None, 0.5, 4]),
    offset=st.sampled_from([(0, 0), (1.5, -2)]),
    shop=st.sampled_from([{}, {"press_sheet": "sra3"}, {"press_sheet": "tabloid"}, {"cutter": "silhouette"}]),
)
def test_every_back_is_behind_its_front(count, card, paper, flip, gap, offset, shop):
    options = {"card": card, "paper": paper, "flip": flip, "gap": gap, "back_offset": offset, **shop}
    document, seen = plain_deck(count, **options), []
    for front, back in zip(document.pages[::2], document.pages[1::2], strict=True):
        width, height = front.size
        sideways = (flip == "long") == (width < height)
        for one, other in zip(front.pieces, back.pieces, strict=True):
            x, y = (axis - shift for axis, shift in zip(other.trim.centre, offset, strict=True))
            assert one.trim.centre == pytest.approx((width - x, y) if sideways else (x, height - y))
            assert sorted(one.trim.size) == pytest.approx(sorted(edition(card=card).options.card))
            apart = (
                max(abs(a - b) - s for a, b, s in zip(one.trim, p.trim, p.trim.size, strict=False))
                for p in front.pieces
                if p is not one
            )
            assert min(apart, default=99) >= (gap or 0) - 1e-6
            seen.append(one.id)
    assert len(set(seen)) == count and faults(edition(**options), document) == []


@pytest.mark.parametrize("offset", ["0,0", "0,-3"])
def test_backs_alone_meet_the_fronts_that_were_printed_alone(offset):
    duplex, fronts, backs = (
        plain_deck(9, paper="letter", layout=name, back_offset=offset).pages
        for name in ("duplex", "fronts", "backs")
    )

    def places(pages):
        return [[(p.id, p.side, p.trim, p.quarters) for p in page.pieces] for page in pages]

    assert (places(fronts), places(backs)) == (places(duplex[::2]), places(duplex[1::2]))


@pytest.mark.parametrize(("marks", "lengths"), [("none", set()), ("crop", {1, 4}), ("lines", {4, 189, 264})])
def test_marks_are_as_chosen(marks, lengths):
    shapes = plain_deck(9, marks=marks).pages[0].nodes[0].symbol.nodes
    loops = (loop for shape in shapes if shape.role is Role.CUT for loop in shape.path.loops)
    assert {round(max(box_of(loop).size)) for loop in loops} == lengths


@pytest.mark.parametrize("options", [{}, {"back_offset": "1,2"}, {"paper": "letter"}])
def test_the_knife_follows_the_printed_trim(tmp_path, options):
    """With a gap and no bleed, the edge of each colour is its trim."""
    document, own = plain_deck(2, cutter="silhouette", gap=1.25, **options), edition(cutter="silhouette")
    writer = CutWriter(Label(tmp_path, "deck", "cards", "en"), own.options)
    for page in document.pages:
        writer.add(writer.render(page))
    _, dxf = writer.close()
    paths = knife(dxf.source, document.pages[0].size[1])
    assert [(layer, closed) for layer, _, closed in paths] == [("CUT", True)] * 2
    for number, (_, points, _) in enumerate(paths):
        box = box_of(points)
        near = box.inset(-0.5)
        for strip, axis in (
            (Rect(near.x, box.centre[1] - 1, near.width, 2), 0),
            (Rect(box.centre[0] - 1, near.y, 2, near.height), 1),
        ):
            edges = extent(close_up(pdf_of(document), strip), numbered_colour(number))[axis::2]
            assert [strip[axis] + edge / 200 for edge in edges] == pytest.approx(
                [box[axis], box[axis] + box.size[axis]], abs=0.02
            )
        assert min(math.dist(point, box[:2]) for point in points) == pytest.approx(3 * (2**0.5 - 1), abs=0.02)


def close_up(pdf, rect):
    """A part of the first page, at 200 pixels a millimetre."""
    import pypdfium2

    page = pypdfium2.PdfDocument(pdf)[0]
    (width, height), points = page.get_size(), 72 / 25.4
    crop = rect.x * points, height - rect.bottom * points, width - rect.right * points, rect.y * points
    return page.render(200 / points, crop=crop).to_pil().convert("RGB")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_silhouettes_marks_stand_clear_around_eight_cards(paper):
    document = plain_deck(9, cutter="silhouette", paper=paper)
    (width, height), first = document.pages[0].size, document.pages[0].pieces
    assert len(first) == 8 and first[1].trim.x - first[0].trim.right == pytest.approx(1.25)
    picture = pdf_picture(pdf_of(document), 1, 254)
    for x, y in ((9.5, 9.5), (width - 15.5, 9.5), (9.5, height - 15.5)):
        corner = picture.crop([round(10 * side) for side in (x - 1.4, y - 1.4, x + 7.4, y + 7.4)])
        assert corner.convert("L").point(lambda v: 255 * (v < 250)).getbbox() == pytest.approx(
            (14, 14, 74, 74), abs=1
        )


def test_a_box_is_one_closed_cut_with_its_folds_on_their_own_layer(tmp_path):
    (tmp_path / "deck.csv").write_text("title,count\nWolf,9\n")
    report = generator.build(
        tmp_path / "deck.csv", out=tmp_path, format="pdf", cutter="silhouette", strict=True
    )
    names = {path.name for path in report.files if path.parent.name == "cut"}
    assert names == {
        f"deck-{name}.{end}" for name in ("cards-01", "cards-02", "box-01") for end in ("svg", "dxf")
    }
    (box,) = next(e["pieces"] for e in manifest(tmp_path / "deck") if e["path"] == "deck-box-en.pdf")
    page = pdf_picture(tmp_path / "deck/deck-box-en.pdf", 1, 254)
    paths = knife(tmp_path / "deck/cut/deck-box-01.dxf", round(page.height / 10))
    cuts = [point for layer, points, _ in paths if layer == "CUT" for point in points]
    assert box_of(cuts).excess(Rect(*(box[key] for key in ("x", "y", "width", "height")))) < 0.02
    assert [closed for layer, points, closed in paths if layer == "CUT" and len(points) > 9] == [True]
    folds = [point for layer, points, _ in paths if layer == "FOLD" for point in points]
    assert box_of(folds).excess(box_of(cuts)) < 0.02
    assert sum(layer == "FOLD" for layer, _, _ in paths) >= 6
    assert all(page.getpixel((round(10 * x), round(10 * y))) != WHITE for x, y in cuts)


def tokens(outline, size, nodes=(), **options):
    own = edition(**options)
    face = plain_face(size, numbered_colour(0), numbered_colour(0))
    face = replace(face, nodes=[*face.nodes, *nodes], outline=outline)
    document = document_of(own, Stack(size, [Piece("token", lambda: face)], tiles=True))
    return own, document._replace(pages=list(document.pages))


HEXAGON = polygon(polar(20, 60 * corner, (10 * 3**0.5, 20)) for corner in range(6))


@pytest.mark.parametrize(
    ("outline", "size", "turn"), [(circle(20, 20, 20), (40, 40), 45), (HEXAGON, (20 * 3**0.5, 40), 30)]
)
def test_bleed_safe_area_and_knife_follow_an_outline(tmp_path, outline, size, turn):
    own, document = tokens(outline, size, bleed=2, cutter="plain")
    (page,), reach = document.pages, min(size) / 2
    picture, centre = pdf_picture(pdf_of(document), 1, 254), page.pieces[0].trim.centre
    inked = [
        picture.getpixel([round(10 * n) for n in polar(reach + past, turn, centre)]) != WHITE
        for past in (1.8, 2.2)
    ]
    assert inked == [True, False]
    writer = CutWriter(Label(tmp_path, "game", "tokens", "en"), own.options)
    writer.add(writer.render(page))
    ((_, points, _),) = knife(writer.close()[1].source, page.size[1])
    assert all(math.dist(point, centre) == pytest.approx(20, abs=0.02) for point in points)
    for inside, found in ((3, ["outside-safe-area"]), (6, [])):
        spot = Rect.around(*polar(reach - inside, turn, (size[0] / 2, size[1] / 2)), 4, 4)
        assert (
            faults(*tokens(outline, size, [own.write(own.number(8), spot, Style(7), "centre", "ink")]))
            == found
        )


def test_a_large_board_is_spread_over_pages_that_overlap():
    own, document = tokens(None, (400, 380))
    windows = [p.shown.moved(-p.trim.x, -p.trim.y) for page in document.pages for p in page.pieces]
    assert (len(document.pages), len(windows), faults(own, document)) == (6, 6, [])
    assert box_of(corner for window in windows for corner in window.corners()) == pytest.approx(
        (0, 0, 400, 380)
    )
    assert windows[0].overlap(windows[1]).width == pytest.approx(10) == windows[0].overlap(windows[3]).height


@pytest.mark.parametrize(
    "words",
    [
        "--corner 2",
        "--cutter plain --layout fold",
        "--cutter plain --press-sheet sra3",
        "--layout single --press-sheet sra3",
        "--layout single --gap 2",
        "--paper a3 --press-sheet sra4",
        "--booklet --two-up",
        "--one-file --format svg",
        "--changed-since m.json --only blue-7",
    ],
)
def test_a_combination_that_makes_no_sense_is_refused_with_its_reason(run, words):
    status, _, errors = run("build", *words.split())
    assert status == 2 and errors.count("\n") == 1 and any(word in errors for word in words.split()[::2])


def test_a_machine_cuts_the_coins_round(tmp_path):
    generator.build(
        "rivals", out=tmp_path, part="coins", lang="en", format="pdf", cutter="plain", strict=True
    )
    paths = knife(tmp_path / "rivals/cut/rivals-coins-01.dxf", 297)
    radii = {round(math.dist(p, box_of(points).centre), 1) for _, points, _ in paths for p in points}
    assert (len(paths), radii) == (36, {15})


def test_a_dxf_states_that_it_is_in_millimetres(tmp_path):
    generator.build("cities", out=tmp_path, only="blue-2", lang="en", format="pdf", cutter="plain")
    drawing = ezdxf.readfile(tmp_path / "cities/cut/cities-cards-01.dxf")
    assert (drawing.header["$INSUNITS"], drawing.header["$MEASUREMENT"]) == (ezdxf.units.MM, 1)
