import json

import pytest
from PIL import Image, ImageChops, ImageDraw
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    TextStringObject,
)
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

import generator
from tests.readers import complaints, contents, manifest, pdf_picture, pdf_text, stray_ink

COLOURS = [(20 * n + 10, 200 - 15 * n, 90 * (n % 3)) for n in range(12)]
NAVY, BLACK, WHITE = (0, 0, 102), (0, 0, 0), (255, 255, 255)
DPI = 50


def paint(canvas, colour, x, y, width, height):
    canvas.setFillColorRGB(*(level / 255 for level in colour))
    canvas.rect(x * mm, y * mm, width * mm, height * mm, stroke=0, fill=1)


def card_pdf(path, colours, size=(63, 88), bleed=0, trim_box=True):
    """Each card has its number, and a black square in its top left corner."""
    width, height = (side + 2 * bleed for side in size)
    canvas = Canvas(str(path), (width * mm, height * mm))
    for colour in colours:
        if bleed and trim_box:
            canvas.setTrimBox([side * mm for side in (bleed, bleed, width - bleed, height - bleed)])
        paint(canvas, colour, 0, 0, width, height)
        paint(canvas, BLACK, bleed + 4, height - bleed - 14, 10, 10)
        canvas.drawString(20 * mm, 10 * mm, f"Card {colour[0]}")
        canvas.showPage()
    canvas.save()
    return path


def sheet_pdf(path, count, origin, gap=0, style="solid", size=(63, 88), bleed=0):
    canvas = Canvas(str(path), (210 * mm, 297 * mm))
    for n, colour in enumerate(COLOURS[:count]):
        x = origin[0] + n % 3 * (size[0] + gap)
        y = 297 - origin[1] - n % 9 // 3 * (size[1] + gap) - size[1]
        canvas.drawString(30 * mm, 2 * mm, "Cut along the lines. For personal use only.")
        if style == "solid":
            paint(canvas, colour, x - bleed, y - bleed, size[0] + 2 * bleed, size[1] + 2 * bleed)
        else:
            paint(canvas, colour, x + 20, y + 30, 25, 25)
        canvas.setLineWidth(0.3)
        if style == "outline":
            canvas.roundRect(x * mm, y * mm, size[0] * mm, size[1] * mm, 3 * mm)
        if style == "marks" or bleed:
            for cut in (x, x + size[0]):
                canvas.lines([(cut * mm, end * mm, cut * mm, (end + 2) * mm) for end in (6, 290)])
            for cut in (y, y + size[1]):
                canvas.lines([(end * mm, cut * mm, (end + 2) * mm, cut * mm) for end in (1, 207)])
        if n % 9 == 8:
            canvas.showPage()
    canvas.save()
    return path


def pictures(folder, colours, size=(750, 1050)):
    folder.mkdir(exist_ok=True)
    for name, colour in colours.items():
        Image.new("RGB", size, colour).save(folder / name)
    return folder


class Imposed:
    def __init__(self, folder, report):
        (self.kit,) = json.loads(report)["kits"]
        (entry,) = (entry for entry in manifest(folder) if entry["path"].endswith("-cards-en.pdf"))
        self.folder, self.pdf, self.pieces = folder, folder / entry["path"], entry["pieces"]
        self.notes, self._pages = " ".join(self.kit["notes"]), {}

    def colour(self, piece, x=None, y=None):
        """At so many mm from its top left corner, or else in its middle."""
        if piece["page"] not in self._pages:
            self._pages[piece["page"]] = pdf_picture(self.pdf, piece["page"], DPI)
        x, y = (piece["width"] / 2, piece["height"] / 2) if x is None else (x, y)
        return self._pages[piece["page"]].getpixel(
            ((piece["x"] + x) * DPI / 25.4, (piece["y"] + y) * DPI / 25.4)
        )

    def colours(self, side="front"):
        return [self.colour(piece) for piece in self.pieces if piece["side"] == side]

    @property
    def size(self):
        return self.pieces[0]["width"], self.pieces[0]["height"]


@pytest.fixture
def impose(run, tmp_path):
    def impose(source, *words):
        status, report, errors = run("impose", source, "--json", *words)
        assert status == 0, report + errors
        return Imposed(tmp_path / "output" / source.stem, report)

    return impose


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    """Builds a few cards, with two different backs."""
    folder = tmp_path_factory.mktemp("ours")

    def build(name, lang="en", **options):
        only = "blue-2,red-9,start-red-w,start-blue-w"
        return generator.build(
            "rivals", out=folder / name, only=only, lang=lang, format="pdf", **options
        ).files[0]

    return build


@pytest.mark.parametrize(
    ("lang", "options"), [("en", {}), ("fa", {"bleed": 3, "paper": "letter", "back_offset": "1,-2"})]
)
def test_our_single_cards_impose_as_the_sheets_are_built(run, ours, tmp_path, lang, options):
    words = [word for name, value in options.items() for word in ("--" + name.replace("_", "-"), value)]
    status, said, _ = run("impose", ours("single", lang, layout="single"), *words)
    assert status == 0 and "Every second page" in said
    name = f"rivals-cards-{lang}"
    imposed, direct = tmp_path / "output" / name / f"{name}-cards-{lang}.pdf", ours("direct", lang, **options)
    assert len(PdfReader(imposed).pages) == len(PdfReader(direct).pages) >= 2
    for page in range(1, len(PdfReader(direct).pages) + 1):
        first, second = pdf_picture(imposed, page), pdf_picture(direct, page)
        assert stray_ink(first, second) == 0
        assert sum(ImageChops.difference(first, second).convert("L").histogram()[24:]) < 200
    assert not any(page.images for page in PdfReader(imposed).pages)
    assert complaints(imposed) == ""


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("grid", "options"),
    [("3x3", {}), ("3x3", {"marks": "none"}), ("3x3", {"paper": "letter"}), ("4x2", {"bleed": 3})],
)
def test_our_own_part_filled_sheets_give_their_cards_and_backs(impose, ours, grid, options):
    imposed = impose(ours("sheets", **options), "--grid", grid, "--layout", "single", "--bleed", 0)
    direct = ours("cards", layout="single", bleed=0)
    assert "not printed" not in imposed.notes
    assert imposed.size == (63, 88) and len(imposed.pieces) == len(PdfReader(direct).pages)
    for page in (1, 2, len(imposed.pieces) - 1, len(imposed.pieces)):
        first, second = (pdf_picture(pdf, page).crop((2, 2, 245, 344)) for pdf in (imposed.pdf, direct))
        assert stray_ink(first, second) == 0


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"origin": (10.5, 16.5)}, []),
        ({"origin": (5, 8), "gap": 3}, []),
        ({"origin": (8, 10), "style": "outline"}, []),
        ({"origin": (6, 12), "gap": 2, "style": "outline"}, []),
        ({"origin": (7, 12), "style": "marks"}, []),
        ({"origin": (6.5, 12.5), "gap": 4, "bleed": 2}, []),
        ({"origin": (9.75, 15.15), "size": (63.5, 88.9)}, []),
        ({"origin": (8.5, 14.5), "gap": 2, "style": "bare"}, ["--card", "poker", "--grid-gap", 2]),
        ({"origin": (10.5, 16.5), "style": "bare"}, ["--card", "poker"]),
        ({"origin": (3, 5), "style": "bare"}, ["--card", "poker", "--grid-margin", "3,5"]),
    ],
)
def test_cards_are_found_on_ready_made_sheets(impose, tmp_path, sheet, words):
    imposed = impose(sheet_pdf(tmp_path / "sheets.pdf", 11, **sheet), "--grid", "3x3", *words)
    assert imposed.colours() == COLOURS[:11] and "7 empty slots" in imposed.notes
    assert imposed.size == pytest.approx(sheet.get("size", (63, 88)), abs=0.01)
    x, y = (float(part.split()[-1]) for part in imposed.notes.split(" mm from the")[:2])
    assert (x, y) == pytest.approx(sheet["origin"], abs=0.11)


def test_a_picture_of_a_sheet_is_cut_into_cards(impose, tmp_path):
    sheet = Image.new("RGB", (3 * 630, 2 * 880), "white")
    for n, colour in enumerate(COLOURS[:5]):
        ImageDraw.Draw(sheet).rectangle(
            (n % 3 * 630, n // 3 * 880, n % 3 * 630 + 629, n // 3 * 880 + 879), colour
        )
    sheet.save(tmp_path / "sheet.png")
    imposed = impose(tmp_path / "sheet.png", "--grid", "3x2", "--bleed", 2, "--strict")
    assert imposed.colours() == [imposed.colour(piece, -1, -1) for piece in imposed.pieces] == COLOURS[:5]


def test_a_sheet_scanned_in_16_bits_of_grey_keeps_its_cards(impose, tmp_path):
    sheet = Image.new("I;16", (2 * 315, 440), 0x4040)
    sheet.paste(Image.new("I;16", (315, 440), 0x8080), (315, 0))
    sheet.save(tmp_path / "sheet.png")
    assert impose(tmp_path / "sheet.png", "--grid", "2x1").colours() == [(0x40,) * 3, (0x80,) * 3]


def test_pictures_come_in_natural_order_with_the_backs_that_their_names_give(impose, tmp_path):
    names = ["Card 1.png", "card 2-front.png", "card ۳.png", "card 10.PNG", "fall-back.png"]
    folder = pictures(tmp_path / "deck", dict(zip(names, COLOURS, strict=False)))
    pictures(folder, {"back.png": NAVY, "card 2-back.png": BLACK, ".hidden.png": WHITE})
    (folder / "art.psd").write_bytes(b"8BPS")
    imposed = impose(folder)
    assert imposed.colours() == COLOURS[:5] and imposed.colours("back") == [NAVY, BLACK, NAVY, NAVY, NAVY]
    assert [piece["id"] for piece in imposed.pieces[:2]] == ["card-1#1", "card-2#1"]
    assert all(name in imposed.notes for name in ("art.psd", '"back.png"', '"card 2-back.png"'))
    assert complaints(imposed.pdf) == ""
    assert len(impose(folder, "--backs", "none").pieces) == 7


def test_a_back_among_the_fronts_is_no_card_and_a_pdf_may_back_pictures(impose, tmp_path):
    folder = pictures(tmp_path / "deck", {"1.png": COLOURS[0], "reverse.png": NAVY}, (900, 1500))
    imposed = impose(folder, "--back", folder / "reverse.png")
    assert (imposed.colours(), imposed.colours("back"), imposed.size) == ([COLOURS[0]], [NAVY], (70, 120))
    back = card_pdf(tmp_path / "back.pdf", [COLOURS[5]], (70, 120))
    assert impose(folder, "--back", back).colours("back") == [COLOURS[5]] * 2


def test_a_picture_of_another_shape_is_a_warning(run, tmp_path):
    status, said, _ = run("impose", pictures(tmp_path / "deck", {"a.png": NAVY}, (900, 900)), "--strict")
    assert status == 1 and "warning picture-cropped" in said


@pytest.mark.parametrize(
    ("pages", "words", "fronts", "backs"),
    [
        ([0, 9, 1, 9], [], [0, 1], [9, 9]),
        ([0, 1, 2, 3], [], [0, 1, 2, 3], []),
        ([0, 0, 1, 1], [], [0, 0, 1, 1], []),
        ([0, 9, 1, 9], ["--backs", "none"], [0, 9, 1, 9], []),
        ([0, 1, 2, 3], ["--backs", "alternate"], [0, 2], [1, 3]),
        ([0, 1, 9], ["--backs", "last"], [0, 1], [9, 9]),
        ([9, 0, 1], ["--backs", "first", "--only", "card-2", "--copies", 2], [1, 1], [9, 9]),
    ],
)
def test_backs_are_recognised_or_asked_for(impose, tmp_path, pages, words, fronts, backs):
    imposed = impose(card_pdf(tmp_path / "deck.pdf", [COLOURS[n] for n in pages]), *words)
    assert [imposed.colours(side) for side in ("front", "back")] == [
        [COLOURS[n] for n in ns] for ns in (fronts, backs)
    ]


@pytest.mark.parametrize(
    ("turn", "size", "square"),
    [(0, (63, 88), (9, 9)), (90, (88, 63), (79, 9)), (180, (63, 88), (54, 79)), (-90, (88, 63), (9, 54))],
)
@pytest.mark.parametrize("box", ["/TrimBox", "/CropBox"])
def test_a_page_is_cut_by_its_boxes_and_turned_as_a_viewer_shows_it(
    impose, tmp_path, turn, size, square, box
):
    book = PdfWriter(clone_from=card_pdf(tmp_path / "deck.pdf", COLOURS[:1], bleed=5))
    book.pages[0][NameObject(box)] = book.pages[0].pop("/TrimBox")
    book.pages[0][NameObject("/Rotate")] = NumberObject(turn)
    book.write(tmp_path / "deck.pdf")
    imposed = impose(tmp_path / "deck.pdf")
    assert imposed.size == size and imposed.colour(imposed.pieces[0], *square) == BLACK
    assert imposed.colour(imposed.pieces[0], -3, 30) == WHITE


def test_bleed_is_the_sources_as_far_as_its_bleed_box_and_then_mirrored(impose, tmp_path):
    canvas = Canvas(str(tmp_path / "deck.pdf"), (83 * mm, 108 * mm))
    canvas.setTrimBox([side * mm for side in (10, 10, 73, 98)])
    canvas.setBleedBox([side * mm for side in (7, 7, 76, 101)])
    for colour, inset in ((BLACK, 0), (NAVY, 6.9), (COLOURS[0], 10)):
        paint(canvas, colour, inset, inset, 83 - 2 * inset, 108 - 2 * inset)
    canvas.save()
    imposed = impose(tmp_path / "deck.pdf", "--bleed", 5, "--marks", "none")
    places = [(1, 40), (-1, 40), (-4, 40), (-4, -4), (67, 92), (-7, 40)]
    assert [imposed.colour(imposed.pieces[0], *at) for at in places] == [COLOURS[0], *[NAVY] * 4, WHITE]


@pytest.mark.parametrize(
    ("source", "words", "size", "told"),
    [
        ({}, [], (63, 88), "whole page"),
        ({"bleed": 3, "trim_box": False}, ["--picture-bleed", 3], (63, 88), "as in the source"),
        ({"bleed": 3, "trim_box": False}, ["--card", "poker"], (63, 88), "without scaling"),
        ({}, ["--card", "31.5x44"], (31.5, 44), "scaled to 50%"),
    ],
)
def test_the_size_is_the_sources_and_any_scaling_is_told(impose, tmp_path, source, words, size, told):
    imposed = impose(card_pdf(tmp_path / "deck.pdf", COLOURS[:1], **source), "--strict", *words)
    assert imposed.size == size and told in imposed.notes
    scale = size[0] / 63
    seen = [imposed.colour(imposed.pieces[0], at * scale, at * scale) for at in (2, 6, 12, 16)]
    assert seen == [COLOURS[0], BLACK, BLACK, COLOURS[0]]


def test_a_pdf_of_another_shape_is_a_warning(impose, tmp_path):
    imposed = impose(card_pdf(tmp_path / "deck.pdf", COLOURS[:1]), "--card", "tarot")
    assert [(f["code"], f["severity"]) for f in imposed.kit["findings"]] == [("picture-cropped", "warning")]


def test_the_shops_and_the_cutters_files_are_sound_and_always_the_same(run, tmp_path):
    source = card_pdf(tmp_path / "deck.pdf", COLOURS[:3])
    words = ["--backs", "last", "--one-file", "--cutter", "silhouette", "--format", "pdf,png", "--dpi", 30]
    for out in ("one", "two"):
        assert run("impose", source, "--out", out, *words)[0] == 0
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    kit = tmp_path / "one/deck/deck-kit-en.pdf"
    assert complaints(kit) == "" and "Card 30" in pdf_text(kit)
    assert list((tmp_path / "one/deck/cut").glob("*.dxf"))
    with Image.open(tmp_path / "one/deck/png/deck-cards-en-01.png") as page:
        assert COLOURS[1] in [colour for _, colour in page.getcolors(2**16)]


def test_only_the_changed_pages_of_a_pdf_are_printed_again(impose, tmp_path):
    folder = impose(card_pdf(tmp_path / "deck.pdf", COLOURS[:3])).folder
    again = impose(card_pdf(tmp_path / "deck.pdf", [COLOURS[7], *COLOURS[:3]]), "--changed-since", folder)
    assert pdf_text(again.folder / "deck-cards-changed-en.pdf").count("Card") == 1
    assert "Card 150" in pdf_text(again.folder / "deck-cards-changed-en.pdf")


def test_a_picture_of_a_sheet_keeps_the_size_that_its_density_gives(impose, tmp_path):
    sheet = Image.new("RGB", (1200, 900), "white")
    sheet.paste(NAVY, (100, 50, 1100, 850))
    sheet.save(tmp_path / "sheet.png", dpi=(254, 254))
    assert impose(tmp_path / "sheet.png", "--grid", "2x1", "--strict").size == (50, 80)


def test_a_hidden_layer_stays_hidden_and_a_comment_is_told_of(impose, tmp_path):
    book = PdfWriter(clone_from=card_pdf(tmp_path / "deck.pdf", COLOURS[:1]))

    def table(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    layers = ArrayObject([book._add_object(table(Type=NameObject("/OCG"), Name=TextStringObject("Guides")))])
    book.root_object[NameObject("/OCProperties")] = table(OCGs=layers, D=table(OFF=layers))
    page, drawing = book.pages[0], DecodedStreamObject()
    page["/Resources"][NameObject("/Properties")] = table(Guides=layers[0])
    drawing.set_data(page.get_contents().get_data() + b" /OC /Guides BDC 0 g 0 0 200 300 re f EMC")
    page[NameObject("/Contents")] = book._add_object(drawing)
    book.add_annotation(0, FreeText(text="Cost 3?", rect=(10, 10, 90, 30)))
    book.write(tmp_path / "deck.pdf")
    imposed = impose(tmp_path / "deck.pdf", "--layout", "single")
    assert imposed.colours() == COLOURS[:1] and "comments or form fields" in imposed.notes
    assert len(imposed.kit["notes"]) == 3


def locked(path, password):
    book = PdfWriter(clone_from=path)
    book.encrypt(password, "owner")
    book.write(path)


def spoilt_stream(path):
    data = path.read_bytes()
    start = data.index(b"stream\n") + 20
    path.write_bytes(data[:start] + b"5" * 40 + data[start + 40 :])


def with_a_larger_page(path):
    book = PdfWriter(clone_from=path)
    book.add_blank_page(595, 842)
    book.write(path)


@pytest.mark.parametrize(
    ("spoil", "words", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:900]), [], "damaged"),
        (lambda path: path.write_bytes(b""), [], "damaged"),
        (spoilt_stream, [], "damaged"),
        (lambda path: locked(path, "secret"), [], "locked"),
        (lambda path: locked(path, ""), [], "locked"),
        (lambda path: PdfWriter().write(path), [], "0 pages"),
        (lambda path: path.unlink(), [], "deck.pdf"),
        (with_a_larger_page, [], "page 4 of"),
        (lambda path: sheet_pdf(path, 9, (7, 12), style="marks"), ["--grid", "2x2"], "3 columns and 3 rows"),
        (lambda path: sheet_pdf(path, 9, (5, 8), gap=3), ["--grid", "4x2"], "were not found"),
        (None, ["--grid", "2x2", "--card", "poker", "--grid-gap", 0], "do not fit"),
        (None, ["--grid", "3"], "such as 3x3"),
        (None, ["--grid-gap", 2], "need --grid"),
        (None, ["--backs", "alternate"], "is 3"),
        (None, ["--layout", "backs"], "needs backs"),
        (None, ["--only", "card-9"], "card-9"),
        (None, ["--cmyk"], "--cmyk cannot"),
        (None, ["--pdfx"], "--pdfx cannot"),
        (None, ["--icc", "press.icc"], "--icc cannot"),
        (None, ["--ink", "mono"], "--ink mono cannot"),
        (None, ["--format", "svg"], "not as SVG"),
    ],
)
def test_what_cannot_be_imposed_says_why_and_writes_nothing(run, tmp_path, spoil, words, cause):
    source = card_pdf(tmp_path / "deck.pdf", COLOURS[:3])
    if spoil:
        spoil(source)
    status, _, errors = run("impose", source, *words)
    assert status == 2 and cause in errors and len(errors.splitlines()) == 1
    assert not (tmp_path / "output").exists()
