import json
from itertools import product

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
from generator.bounded import OverLimit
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
        if style == "corners":
            for cut in (origin[0], origin[0] + 3 * size[0]):
                canvas.lines([(cut * mm, end * mm, cut * mm, (end + 2) * mm) for end in (6, 290)])
            for cut in (297 - origin[1], 297 - origin[1] - 3 * size[1]):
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
        self.warnings = " ".join(f"{f['code']}: {f['message']}" for f in self.kit["findings"])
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
        ({"origin": (7, 12), "style": "corners"}, []),
        ({"origin": (6.5, 12.5), "gap": 4, "bleed": 2}, []),
        ({"origin": (9.75, 15.15), "size": (63.5, 88.9)}, []),
        ({"origin": (8.5, 14.5), "gap": 2, "style": "bare"}, ["--card", "poker", "--grid-gap", 2]),
        ({"origin": (10.5, 16.5), "style": "bare"}, ["--card", "poker"]),
        ({"origin": (3, 5), "style": "bare"}, ["--card", "poker", "--grid-margin", "3,5"]),
    ],
)
def test_cards_are_found_on_ready_made_sheets(impose, tmp_path, sheet, words):
    imposed = impose(sheet_pdf(tmp_path / "sheets.pdf", 11, **sheet), "--grid", "3x3", "--strict", *words)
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
    for name in ("Card 1.psd", "bee.psd"):
        (folder / name).write_bytes(b"8BPS")
    imposed = impose(folder)
    assert imposed.colours() == COLOURS[:5] and imposed.colours("back") == [NAVY, BLACK, NAVY, NAVY, NAVY]
    assert [piece["id"] for piece in imposed.pieces[:2]] == ["card-1#1", "card-2#1"]
    assert all(name in imposed.notes for name in ("Card 1.psd", '"back.png"', '"card 2-back.png"'))
    assert "bee.psd" in imposed.warnings
    assert "fall-back.png" in imposed.warnings and complaints(imposed.pdf) == ""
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
        ([0, 9, 1, 9, 2, 9, 3, 9], [], [0, 1, 2, 3], [9] * 4),
        ([9, 0, 1, 2, 8], ["--pages", "۲-3, 5-", "--backs", "last"], [0, 1], [8, 8]),
        ([0, 1, 2, 3], [], [0, 1, 2, 3], []),
        ([0, 0, 1, 1], [], [0, 0, 1, 1], []),
        ([0, 9, 1, 9], ["--backs", "none"], [0, 9, 1, 9], []),
        ([0, 1, 2, 3], ["--backs", "alternate"], [0, 2], [1, 3]),
        ([0, 1, 9], ["--backs", "last"], [0, 1], [9, 9]),
        ([9, 0, 1], ["--backs", "first", "--only", "card-2", "--copies", 2], [1, 1], [9, 9]),
    ],
)
def test_backs_are_recognised_or_asked_for(impose, tmp_path, pages, words, fronts, backs):
    imposed = impose(card_pdf(tmp_path / "deck.pdf", [COLOURS[n] for n in pages]), "--strict", *words)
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
        ({"size": (50, 60)}, ["--picture-bleed", 0], (50, 60), "as in the source"),
        ({"bleed": 3, "trim_box": False}, ["--picture-bleed", 3], (63, 88), "as in the source"),
        ({"bleed": 3, "trim_box": False}, ["--card", "poker"], (63, 88), "without scaling"),
        ({}, ["--card", "31.5x44"], (31.5, 44), "scaled to 50%"),
    ],
)
def test_the_size_is_the_sources_and_any_scaling_is_told(impose, tmp_path, source, words, size, told):
    imposed = impose(card_pdf(tmp_path / "deck.pdf", COLOURS[:1], **source), "--strict", *words)
    assert imposed.size == size and told in imposed.notes
    scale = size[0] / source.get("size", (63, 88))[0]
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


def table(**entries):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def layered(path, colour, hidden_by):
    """A card under a black layer that does not print."""
    book = PdfWriter(clone_from=card_pdf(path, [colour]))
    usage = table(Print=table(PrintState=NameObject("/OFF"))) if hidden_by == "usage" else table()
    layer = book._add_object(table(Type=NameObject("/OCG"), Name=TextStringObject("Guides"), Usage=usage))
    layers = ArrayObject([layer])
    settings = {"list": table(OFF=layers), "base": table(BaseState=NameObject("/OFF")), "usage": table()}
    book.root_object[NameObject("/OCProperties")] = table(OCGs=layers, D=settings[hidden_by])
    page, drawing = book.pages[0], DecodedStreamObject()
    page["/Resources"][NameObject("/Properties")] = table(Guides=layer)
    drawing.set_data(page.get_contents().get_data() + b" /OC /Guides BDC 0 g 0 0 200 300 re f EMC")
    page[NameObject("/Contents")] = book._add_object(drawing)
    book.write(path)
    return path


@pytest.mark.parametrize("hidden_by", ["list", "base", "usage"])
def test_hidden_layers_of_fronts_and_backs_stay_hidden_in_every_file(impose, tmp_path, hidden_by):
    front, back = (layered(tmp_path / f"{n}.pdf", COLOURS[n], hidden_by) for n in (0, 1))
    imposed = impose(front, "--back", back, "--format", "pdf,png", "--dpi", DPI, "--one-file", "--strict")
    assert (imposed.colours(), imposed.colours("back")) == ([COLOURS[0]], [COLOURS[1]])
    kit = imposed.folder / "0-kit-en.pdf"
    for n, back in ((0, 1), (1, 0)):
        with Image.open(imposed.folder / f"png/0-cards-en-0{n + 1}.png") as png:
            for picture in (png, pdf_picture(kit, len(PdfReader(kit).pages) - back, DPI)):
                assert COLOURS[n] in [colour for _, colour in picture.getcolors(2**16)]


@pytest.mark.parametrize(("flags", "is_warned_of"), [(0, False), (4, True)])
def test_a_comment_that_would_print_is_a_warning(impose, tmp_path, flags, is_warned_of):
    book = PdfWriter(clone_from=card_pdf(tmp_path / "deck.pdf", COLOURS[:1]))
    comment = FreeText(text="Cost 3?", rect=(10, 10, 90, 30))
    comment[NameObject("/F")] = NumberObject(flags)
    book.add_annotation(0, comment)
    book.write(tmp_path / "deck.pdf")
    assert ("left-out: It has comments" in impose(tmp_path / "deck.pdf").warnings) == is_warned_of


def test_pages_that_may_be_backs_or_copies_are_all_printed(impose, tmp_path):
    pages = [COLOURS[n] for n in (0, 9, 1, 9)]
    source = card_pdf(tmp_path / "deck.pdf", pages)
    imposed = impose(source)
    assert (
        imposed.colours() == pages and "ambiguous-input" in imposed.warnings and "--backs" in imposed.warnings
    )
    imposed = impose(source, "--back", card_pdf(tmp_path / "back.pdf", [NAVY]), "--strict")
    assert (imposed.colours(), imposed.colours("back")) == (pages, [NAVY] * 4)


@pytest.mark.parametrize(
    "name", ["Card Back.jpg", "cardBack.png", "BACKS.png", "پشت کارت.png", "deck_back.png"]
)
def test_a_picture_that_is_named_as_the_back_is_no_card(impose, tmp_path, name):
    folder = pictures(tmp_path / "deck", {"Wolf.png": COLOURS[0], "Fox.png": COLOURS[1], name: BLACK})
    chosen = pictures(tmp_path / "elsewhere", {name: BLACK}) / name
    for words in ([], ["--back", chosen]):
        imposed = impose(folder, "--strict", *words)
        assert (imposed.colours(), imposed.colours("back")) == (COLOURS[1::-1], [BLACK] * 2)


def test_a_title_with_the_word_back_costs_no_card(impose, tmp_path):
    names = ["Back Stab.png", "Fall.png", "Fall Back.png", "Stab.png", "Wolf.png"]
    imposed = impose(pictures(tmp_path / "deck", dict(zip(names, COLOURS, strict=False))))
    assert imposed.colours() == COLOURS[:5] and "Back Stab.png, Fall Back.png" in imposed.warnings


@pytest.mark.parametrize(
    ("names", "backs"),
    [(["b-back.png", "a-back.png"], [6, 5]), (["back.png", "B.png"], [5, 6])],
)
def test_a_folder_of_backs_goes_by_name(impose, tmp_path, names, backs):
    folder = pictures(tmp_path / "deck", {"a.png": COLOURS[0], "b.png": COLOURS[1]})
    pictures(folder / "backs", dict(zip(names, COLOURS[5:], strict=False)))
    assert "backs" in impose(folder).warnings
    assert impose(folder, "--back", folder / "backs", "--strict").colours("back") == [
        COLOURS[n] for n in backs
    ]


def test_several_sources_make_one_deck_in_order(impose, tmp_path):
    folder = pictures(tmp_path / "more", {"a.png": COLOURS[2], "b.png": COLOURS[3]})
    loose = pictures(tmp_path / "loose", {"z.png": COLOURS[4], "y.png": COLOURS[5]})
    imposed = impose(card_pdf(tmp_path / "deck.pdf", COLOURS[:2]), folder, loose / "z.png", loose / "y.png")
    assert imposed.colours() == COLOURS[:6] and not imposed.warnings


def joined(path, *sources):
    book = PdfWriter()
    for source in sources:
        book.append(source)
    book.write(path)
    return path


def rules_pdf(path, size=(210, 297)):
    canvas = Canvas(str(path), (size[0] * mm, size[1] * mm))
    for line in range(12):
        canvas.drawString(
            20 * mm, (30 + 9 * line) * mm, "On your turn, draw water and pour it on a field. " * 2
        )
    canvas.save()
    return path


def test_marks_around_each_card_show_the_cuts_of_cards_with_white_tops(impose, tmp_path):
    canvas = Canvas(str(tmp_path / "deck.pdf"), (210 * mm, 297 * mm))
    canvas.setLineWidth(0.5)
    for n, (y, x) in enumerate(product((150, 50), (30, 105))):
        paint(canvas, COLOURS[n], x - 3, y - 3, 69, 58)
        canvas.drawString((x + 20) * mm, (y + 75) * mm, "Title")
        for (cut_x, dx), (cut_y, dy) in product(((x, -1), (x + 63, 1)), ((y, -1), (y + 88, 1))):
            canvas.line(*(at * mm for at in (cut_x + 2 * dx, cut_y, cut_x + 8 * dx, cut_y)))
            canvas.line(*(at * mm for at in (cut_x, cut_y + 2 * dy, cut_x, cut_y + 8 * dy)))
    canvas.save()
    imposed = impose(tmp_path / "deck.pdf", "--grid", "2x2", "--strict")
    assert (imposed.size, imposed.colours()) == ((63, 88), COLOURS[:4])
    assert [imposed.colour(imposed.pieces[3], 30, y) for y in (31, 35)] == [WHITE, COLOURS[3]]
    wrong = impose(tmp_path / "deck.pdf", "--grid", "2x2", "--card", "poker", "--grid-margin", "54,59")
    assert "go through text" in wrong.warnings


@pytest.mark.parametrize(("count", "gap"), [(9, 0), (2, 0), (4, 2)])
def test_each_sheet_is_measured_and_so_is_its_back(impose, tmp_path, count, gap):
    first = sheet_pdf(tmp_path / "1.pdf", 9, (8, 10), gap)
    second = sheet_pdf(tmp_path / "2.pdf", count, (12, 18), gap)
    backs = sheet_pdf(tmp_path / "backs.pdf", 9, (5, 14), gap)
    imposed = impose(
        joined(tmp_path / "deck.pdf", first, second), "--grid", "3x3", "--back", backs, "--strict"
    )
    assert imposed.colours() == COLOURS[:9] + COLOURS[:count]
    assert imposed.colours("back")[:9] == [COLOURS[n] for n in (2, 1, 0, 5, 4, 3, 8, 7, 6)]
    for piece in imposed.pieces:
        assert {imposed.colour(piece, *at) for at in ((1.5, 2.5), (61.5, 85.5))} == {imposed.colour(piece)}


@pytest.mark.parametrize(("count", "is_astray"), [(4, True), (9, False)])
def test_a_back_that_lies_behind_no_card_is_named(impose, tmp_path, count, is_astray):
    fronts, backs = (sheet_pdf(tmp_path / f"{at}.pdf", n, (10.5, 16.5)) for at, n in enumerate((4, count)))
    imposed = impose(fronts, "--grid", "3x3", "--back", backs)
    assert ("behind no card" in imposed.warnings) == is_astray


@pytest.mark.parametrize(("is_first", "size"), [(True, (210, 297)), (False, (210, 297)), (True, (148, 210))])
@pytest.mark.parametrize("has_grid", [True, False])
def test_a_page_of_rules_is_left_out_with_a_warning(impose, tmp_path, is_first, size, has_grid):
    cards = (
        sheet_pdf(tmp_path / "a.pdf", 9, (8, 10)) if has_grid else card_pdf(tmp_path / "a.pdf", COLOURS[:9])
    )
    pages, words = [cards, rules_pdf(tmp_path / "b.pdf", size)], ["--grid", "3x3"] * has_grid
    source = joined(tmp_path / "deck.pdf", *pages[:: -1 if is_first else 1])
    imposed = impose(source, *words)
    assert imposed.colours() == COLOURS[:9] and "--pages" in imposed.warnings
    chosen = "2-" if is_first else "1" if has_grid else "1-9"
    assert impose(source, *words, "--pages", chosen, "--strict").colours() == COLOURS[:9]


@pytest.mark.parametrize(
    ("size", "words", "advice"),
    [
        ((69, 94), [], "--card poker"),
        ((70, 70), ["--card", "64x64"], "--picture-bleed"),
        ((210, 297), ["--card", "poker"], "--grid"),
    ],
)
def test_a_page_that_may_be_more_than_its_card_is_a_warning(impose, tmp_path, size, words, advice):
    warnings = impose(card_pdf(tmp_path / "deck.pdf", COLOURS[:1], size), *words).warnings
    assert warnings.startswith("ambiguous-input") and advice in warnings


def test_a_small_pdf_that_asks_for_gigabytes_is_refused_by_name(run, tmp_path, monkeypatch):
    book = PdfWriter()
    page, resources, code = book.add_blank_page(180, 250), table(), b"5 5 9 9 re f"
    for _ in range(9):
        form = DecodedStreamObject()
        form.set_data(code)
        form.update(table(Subtype=NameObject("/Form"), BBox=page.mediabox, Resources=resources))
        resources, code = table(XObject=table(X=book._add_object(form))), b"/X Do " * 10
    page.update(table(Resources=resources, Contents=book._add_object(form)))
    book.write(tmp_path / "nested.pdf")
    monkeypatch.setattr("generator.bounded.MOST_MEGABYTES", 200)
    status, _, errors = run("impose", "nested.pdf")
    assert status == 2 and "nested.pdf" in errors and "200 MB" in errors


def locked(path, password):
    book = PdfWriter(clone_from=path)
    book.encrypt(password, "owner")
    book.write(path)


def spoilt_stream(path):
    data = path.read_bytes()
    start = data.index(b"stream\n") + 20
    path.write_bytes(data[:start] + b"5" * 40 + data[start + 40 :])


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
        (None, ["--pages", "2-4"], "last page"),
        (None, ["--pages", "3-1"], "such as 2-11"),
        (None, ["--pages", "1-2", "--back", "deck.pdf"], "one for each"),
        (lambda path: sheet_pdf(path, 9, (7, 12), style="marks"), ["--grid", "2x2"], "3 columns and 3 rows"),
        (lambda path: sheet_pdf(path, 9, (5, 8), gap=3), ["--grid", "4x2"], "shows a grid of 4 × 2"),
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


@pytest.mark.parametrize(("second", "gap"), [(COLOURS[5], 3), (NAVY, 0)])
def test_unlike_backs_of_a_pdf_are_kept_apart(impose, tmp_path, second, gap):
    source = card_pdf(tmp_path / "deck.pdf", [COLOURS[0], NAVY, COLOURS[1], second])
    first, other, *_ = impose(source, "--backs", "alternate").pieces
    assert other["x"] - first["x"] == pytest.approx(63 + gap)


def test_copying_a_pdfs_pages_is_bounded(run, tmp_path, monkeypatch):
    def refuse(name, function, *_):
        raise OverLimit("bounded.crashed", file=f"{name} {function.__name__}")

    monkeypatch.setattr("generator.press.imposing.underlay.bounded", refuse)
    status, _, errors = run("impose", card_pdf(tmp_path / "deck.pdf", COLOURS[:1]))
    assert status == 2 and "deck.pdf _lay_under" in errors and not (tmp_path / "output").exists()


def test_a_back_that_is_named_after_no_card_is_a_warning(impose, tmp_path):
    fronts = pictures(tmp_path / "deck", {"wolf.png": COLOURS[0], "bear.png": COLOURS[1]}, (63, 88))
    backs = pictures(tmp_path / "backs", dict.fromkeys(("back.png", "wolf.png", "baer.png"), NAVY), (63, 88))
    assert "named after no card, and were left out: baer.png" in impose(fronts, "--back", backs).warnings


def test_a_source_is_never_replaced_by_what_is_made_of_it(impose, run, tmp_path):
    made = impose(source := card_pdf(tmp_path / "deck.pdf", COLOURS[:1]), "--layout", "single").pdf
    before = made.read_bytes()
    assert run("impose", source, made)[0] == 2 and made.read_bytes() == before


@pytest.mark.parametrize("mark", [" (back)", "-verso", "_b"])
def test_a_back_goes_to_the_card_whose_name_it_holds(impose, tmp_path, mark):
    names = ("Fire", "Fire Bolt", "Ice")
    fronts, backs = (
        pictures(
            tmp_path / folder, {f"{name}{end}.png": COLOURS[n] for n, name in enumerate(names)}, (63, 88)
        )
        for folder, end in (("deck", ""), ("backs", mark))
    )
    imposed = impose(fronts, "--back", backs, "--format", "pdf")
    assert imposed.colours("back") == imposed.colours() == COLOURS[:3]


@pytest.mark.parametrize("name", ["Strike Back", "Strike x3", "Strike[face,2]", "Strike[3]"])
def test_a_name_that_may_say_more_is_a_card_and_a_warning(impose, tmp_path, name):
    files = dict.fromkeys((f"{stem}.png" for stem in ("Strike 1", "Strike 2", name)), NAVY)
    imposed = impose(pictures(tmp_path / "deck", files, (63, 88)), "--format", "pdf")
    assert len(imposed.pieces) == 3 and f": {name}.png." in imposed.warnings


def test_a_blank_card_that_has_an_outline_is_kept(impose, tmp_path):
    canvas = Canvas(str(source := tmp_path / "deck.pdf"), (210 * mm, 297 * mm))
    for x in (30, 100):
        canvas.rect(x * mm, 100 * mm, 63 * mm, 88 * mm)
    paint(canvas, NAVY, 50, 130, 25, 25)
    canvas.save()
    assert impose(source, "--grid", "2x1").colours() == [NAVY, WHITE]


@pytest.mark.parametrize(("others", "is_card"), [(["left", "right"], True), (["1", "2"], False)])
def test_go_back_beside_go_left_is_a_card(impose, tmp_path, others, is_card):
    names = [f"go-{word}.png" for word in ("back", *others)]
    imposed = impose(pictures(tmp_path / "deck", dict(zip(names, COLOURS, strict=False))))
    assert (len(imposed.colours()), "go-back.png" in imposed.warnings) == (2 + is_card, is_card)


@pytest.mark.parametrize(("x", "is_doubt"), [(2, True), (9, False)])
def test_a_border_with_text_in_it_is_not_cut_off_as_a_bleed(impose, tmp_path, x, is_doubt):
    canvas = Canvas(str(tmp_path / "deck.pdf"), (70 * mm, 95 * mm))
    canvas.drawString(x * mm, 40 * mm, "12 gold")
    canvas.save()
    imposed = impose(tmp_path / "deck.pdf", "--card", "poker")
    assert ("are scaled" in imposed.warnings, "without scaling" in imposed.notes) == (is_doubt, not is_doubt)


def test_a_sheet_of_backs_that_leaves_cards_bare_may_be_more_cards(impose, tmp_path):
    source = sheet_pdf(tmp_path / "sheets.pdf", 11, (10, 15))
    assert "add --backs none" in impose(source, "--grid", "3x3", "--backs", "last").warnings


@pytest.mark.parametrize(("grid", "is_doubt"), [("2x3", True), ("3x2", False)])
def test_a_grid_that_gives_a_usual_card_only_the_other_way_round_is_named(impose, tmp_path, grid, is_doubt):
    source = sheet_pdf(tmp_path / "sheet.pdf", 6, (10, 15))
    assert ("--grid 3x2" in impose(source, "--grid", grid).warnings) == is_doubt


def test_minus_one_does_not_share_the_back_of_one(impose, tmp_path):
    colours = {"-1.png": COLOURS[0], "1.png": COLOURS[1], "-1-back.png": NAVY, "back.png": BLACK}
    assert sorted(impose(pictures(tmp_path / "deck", colours)).colours("back")) == sorted([NAVY, BLACK])


def test_backs_by_order_names_a_back_that_it_makes_a_front(impose, tmp_path):
    folder = pictures(tmp_path / "deck", {"1-front.png": COLOURS[0], "1-back.png": NAVY})
    assert "makes fronts of these: 1-back.png" in impose(folder, "--backs", "alternate").warnings


@pytest.mark.parametrize("has_words", [True, False])
def test_words_in_pixels_between_the_patches_of_a_sheet_are_named(impose, tmp_path, has_words):
    sheet = Image.new("RGB", (1500, 2100), "white")
    for x, y in product((60, 810), (60, 1110)):
        sheet.paste(NAVY, (x, y, x + 630, y + 880))
        ImageDraw.Draw(sheet).text((x, y + 900), "Gain two coins" * has_words, "black", font_size=80)
    sheet.save(tmp_path / "sheet.png")
    assert ("leave some out" in impose(tmp_path / "sheet.png", "--grid", "2x2").warnings) == has_words


def test_two_pictures_that_differ_only_in_their_endings_may_be_one_card(impose, tmp_path):
    (folder := tmp_path / "cards" / "replaced").mkdir(parents=True)
    for path in (folder / "wolf.png", folder.with_name("wolf.png"), folder.with_name("wolf.jpg")):
        Image.new("RGB", (750, 1050), "red").save(path)
    said = impose(folder.parent).warnings
    assert "only in their endings" in said and "replaced" not in said


@pytest.mark.parametrize("at", [0, 6])
def test_one_back_on_every_second_page_is_in_doubt_beside_a_cover_or_credits(impose, tmp_path, at):
    colours = [COLOURS[1], NAVY, COLOURS[2], NAVY, COLOURS[3], NAVY]
    colours.insert(at, COLOURS[0])
    assert "--pages" in impose(card_pdf(tmp_path / "deck.pdf", colours)).warnings


def test_backs_that_only_the_alphabet_pairs_are_in_doubt(impose, tmp_path):
    fronts = pictures(tmp_path / "en", {"cat.png": COLOURS[0], "dog.png": COLOURS[1]})
    backs = pictures(tmp_path / "de", {"Katze.png": COLOURS[2], "Hund.png": COLOURS[3]})
    assert "Hund.png goes behind cat" in impose(fronts, "--back", backs).warnings


def test_a_sheet_of_like_cards_among_others_may_be_backs(impose, tmp_path):
    sheets = [Image.new("RGB", (1260, 1760), NAVY) for _ in range(2)]
    sheets[0].paste(COLOURS[0], (0, 0, 630, 880))
    sheets[0].save(path := tmp_path / "deck.pdf", save_all=True, append_images=sheets[1:], resolution=254)
    assert "may be backs" in impose(path, "--grid", "2x2").warnings
    assert "may be backs" not in impose(path, "--grid", "2x2", "--backs", "none").warnings


def test_a_picture_whose_name_starts_with_a_dot_is_a_card(impose, tmp_path):
    folder = pictures(
        tmp_path / "deck", {".45 colt.png": COLOURS[0], "._wolf.png": NAVY, "wolf.png": COLOURS[1]}
    )
    assert impose(folder).colours() == COLOURS[:2]


def test_a_second_source_with_no_back_beside_one_with_a_back_is_in_doubt(impose, tmp_path):
    base = pictures(tmp_path / "base", {"a.png": COLOURS[0], "back.png": NAVY})
    assert "has no back" in impose(base, pictures(tmp_path / "more", {"c.png": COLOURS[1]})).warnings


def test_a_back_that_ends_each_source_is_no_card(impose, tmp_path):
    first = card_pdf(tmp_path / "a.pdf", [*COLOURS[:2], COLOURS[5]])
    second = card_pdf(tmp_path / "b.pdf", [*COLOURS[2:4], COLOURS[5]])
    assert impose(first, second, "--backs", "last").colours() == COLOURS[:4]
    second = card_pdf(tmp_path / "b.pdf", COLOURS[2:5])
    assert impose(first, second, "--backs", "last").warnings


@pytest.mark.parametrize("name", ["گرگ ۳ عدد", "گرگ ×۳", "wolf 3x", "cat×2", "wolf_qty3"])
def test_a_quantity_in_a_name_is_asked_about(impose, tmp_path, name):
    assert impose(pictures(tmp_path / "deck", {f"{name}.png": COLOURS[0]})).warnings


@pytest.mark.parametrize(
    ("names", "is_doubt"),
    [
        ("01_F,01_B,02_F,02_B", True),
        ("1a,1b,2a,2b", True),
        ("old wolf,old wolf_b,fox,fox_b", True),
        ("wolf,wolf pup,red fox,red pup", False),
        ("01 front,01 rear,02 front,02 rear", True),
        ("a-1,a-2,b-1,b-2", False),
        ("orc_red,orc_blue,elf_red,elf_blue", False),
        ("1_question,1_answer,2_question,2_answer", True),
    ],
)
def test_names_that_come_in_pairs_may_be_two_sides(impose, tmp_path, names, is_doubt):
    files = {f"{name}.png": colour for name, colour in zip(names.split(","), COLOURS, strict=False)}
    assert ("may be backs" in impose(pictures(tmp_path / "deck", files)).warnings) == is_doubt


@pytest.mark.parametrize(
    ("numbers", "is_doubt"), [((1, 2, 4), False), ((11, 12, 14), False), ((1, 3, 4), True)]
)
def test_numbered_backs_must_keep_step_with_their_fronts(impose, tmp_path, numbers, is_doubt):
    folder = pictures(tmp_path / "deck", {f"q{n}.png": COLOURS[n] for n in (1, 2, 4)})
    backs = pictures(tmp_path / "answers", {f"a{n}.png": NAVY for n in numbers})
    assert bool(impose(folder, "--back", backs).warnings) == is_doubt


def test_only_tells_a_number_from_its_negative(impose, tmp_path):
    folder = pictures(tmp_path / "deck", {"1.png": COLOURS[0], "-1.png": COLOURS[1], "+1.png": COLOURS[2]})
    assert [impose(folder, f"--only={name}").colours() for name in ("1", "-1", "+1")] == [
        [one] for one in COLOURS[:3]
    ]


@pytest.mark.parametrize(("pages", "order"), [("3,1,2", [2, 0, 1]), ("4,2-3", [2, 0, 1])])
def test_a_back_follows_its_front_when_pages_are_reordered(impose, tmp_path, pages, order):
    fronts, backs = card_pdf(tmp_path / "deck.pdf", COLOURS[:4]), card_pdf(tmp_path / "b.pdf", COLOURS[6:9])
    imposed = impose(fronts, "--back", backs, "--pages", pages, "--strict")
    assert imposed.colours("back") == [COLOURS[6 + n] for n in order]


def picture_sheet(path, columns, rows, colours):
    sheet = Image.new("RGB", (columns * 252, rows * 352))
    for n, colour in enumerate(colours):
        sheet.paste(Image.new("RGB", (252, 352), colour), (n % columns * 252, n // columns * 352))
    sheet.save(path)
    return path


def test_the_black_slots_of_a_picture_are_no_cards(impose, tmp_path):
    sheet = picture_sheet(tmp_path / "sheet.png", 3, 2, [COLOURS[1], BLACK, COLOURS[2]])
    assert impose(sheet, "--grid", "3x2").colours() == COLOURS[1:3]


@pytest.mark.parametrize(("side", "is_doubt"), [(2, True), (3, False)])
def test_a_smaller_picture_of_a_sheet_may_have_fewer_cards(impose, tmp_path, side, is_doubt):
    (folder := tmp_path / "deck").mkdir()
    for name, count in (("1.png", 3), ("2.png", side)):
        picture_sheet(folder / name, count, count, COLOURS[: count * count])
    assert ("other sheets are: 2.png" in impose(folder, "--grid", "3x3").warnings) == is_doubt


@pytest.mark.parametrize(
    ("size", "is_doubt"), [((760, 1037), True), ((822, 1122), False), ((745, 1040), False)]
)
def test_one_scan_among_others_has_no_bleed_by_its_shape_alone(impose, tmp_path, size, is_doubt):
    pictures(tmp_path / "deck", {"a.png": NAVY, "b.png": NAVY}, (744, 1039))
    folder = pictures(tmp_path / "deck", {"c.png": NAVY}, size)
    assert ("each side: c.png" in impose(folder).warnings) == is_doubt


@pytest.mark.parametrize("option", ["--pages", "--back"])
def test_an_option_that_chooses_cards_is_not_replaced_by_a_second(run, tmp_path, option):
    status, _, said = run("impose", card_pdf(tmp_path / "deck.pdf", COLOURS[:3]), option, "1", option, "2")
    assert status == 2 and f"{option} is given twice" in said


def test_backs_that_a_wildcard_made_sources_are_asked_about(impose, tmp_path):
    fronts, backs = (pictures(tmp_path / name, {"1.png": NAVY, "2.png": BLACK}) for name in ("deck", "backs"))
    assert "cards: 2.png" in impose(fronts, "--back", backs / "1.png", backs / "2.png").warnings


def test_a_swapped_grid_is_doubted_where_the_cards_lie_at_the_top(impose, tmp_path):
    source = sheet_pdf(tmp_path / "deck.pdf", 6, (10.5, 16.5))
    assert "--grid 3x2" in impose(source, "--grid", "2x3").warnings


def test_sheets_that_are_as_full_in_pairs_may_be_fronts_and_backs(impose, tmp_path):
    canvas = Canvas(str(source := tmp_path / "deck.pdf"), (210 * mm, 297 * mm))
    for page, slots in enumerate((range(9), range(9), (0, 1), (2, 1))):
        for n in slots:
            paint(canvas, COLOURS[(n + page) % 9], 10.5 + n % 3 * 63, 192.5 - n // 3 * 88, 63, 88)
        canvas.showPage()
    canvas.save()
    assert "--backs alternate" in impose(source, "--grid", "3x3").warnings
    assert not impose(source, "--grid", "3x3", "--backs", "none").warnings


def test_cards_that_lie_in_no_slot_are_named(run, impose, tmp_path):
    (tmp_path / "five.csv").write_text("title\nA\nB\nC\nD\nE", encoding="utf-8")
    run(
        "build",
        tmp_path / "five.csv",
        "--lang",
        "en",
        "--format",
        "pdf",
        "--part",
        "cards",
        "--out",
        tmp_path,
    )
    source = tmp_path / "five/five-cards-en.pdf"
    assert "outside the slots" in impose(source, "--grid", "3x2").warnings
    assert not impose(source, "--grid", "3x3").warnings


def test_a_picture_of_no_named_size_is_not_cut_down_to_one_in_silence(impose, tmp_path):
    pictures(tmp_path / "deck", {"a.png": COLOURS[0]}, (945, 1417))
    assert impose(tmp_path / "deck").warnings


@pytest.mark.parametrize("back", ["پشت.png", "posht.png"])
def test_a_persian_turtle_is_no_back(impose, tmp_path, back):
    files = {"لاک‌پشت.png": COLOURS[0], "گرگ.png": COLOURS[1], back: BLACK}
    imposed = impose(pictures(tmp_path / "deck", files), "--strict")
    assert (sorted(imposed.colours()), imposed.colours("back")) == (sorted(COLOURS[:2]), [BLACK] * 2)


def block_pdf(path, columns, colours):
    canvas = Canvas(str(path), (297 * mm, 420 * mm))
    for n, colour in enumerate(colours):
        paint(canvas, colour, 20 + n % columns * 63, 310 - n // columns * 88, 63, 88)
    canvas.save()
    return path


def test_a_grid_that_slices_cards_of_a_usual_size_is_doubted(impose, tmp_path):
    source = block_pdf(tmp_path / "deck.pdf", 4, COLOURS[:8])
    assert "--grid 4x2" in impose(source, "--grid", "3x3").warnings
    assert not impose(source, "--grid", "4x2").warnings


def test_a_column_of_like_cards_may_be_the_backs_of_a_sheet_for_folding(impose, tmp_path):
    source = block_pdf(tmp_path / "deck.pdf", 2, [one for front in COLOURS[:4] for one in (front, BLACK)])
    assert "folding" in impose(source, "--grid", "2x4").warnings
    assert not impose(source, "--grid", "2x4", "--backs", "none").warnings


def test_a_picture_as_large_as_paper_may_be_a_sheet_of_cards(impose, tmp_path):
    Image.new("RGB", (2250, 3150), NAVY).save(source := tmp_path / "sheet.png", dpi=(300, 300))
    assert "--grid" in impose(source, "--format", "pdf").warnings
    assert not impose(source, "--format", "pdf", "--card", "poker").warnings


def test_one_picture_in_every_second_place_may_be_the_back(impose, tmp_path):
    files = {f"{n}.png": COLOURS[n] if n % 2 else BLACK for n in range(1, 7)}
    assert "2.png, 4.png, 6.png" in impose(pictures(tmp_path / "deck", files, (63, 88))).warnings


def test_a_wide_bleed_that_only_a_shape_suggests_is_asked_about(impose, tmp_path):
    folder = pictures(tmp_path / "deck", {"a.png": NAVY, "b.png": NAVY}, (900, 1200))
    assert "a.png, b.png" in impose(folder, "--format", "pdf").warnings
    assert not impose(folder, "--format", "pdf", "--picture-bleed", "6.35").warnings


def test_a_source_that_is_called_backs_is_asked_about(impose, tmp_path):
    fronts, backs = (pictures(tmp_path / name, {"1.png": NAVY, "2.png": BLACK}) for name in ("deck", "Backs"))
    assert "Backs" in impose(fronts, backs, "--format", "pdf").warnings
    assert not impose(fronts, backs, "--format", "pdf", "--backs", "none").warnings


def test_a_picture_of_backs_for_a_screen_has_them_in_the_same_order(impose, tmp_path):
    fronts, backs = (picture_sheet(tmp_path / f"{name}.png", 3, 2, COLOURS[:6]) for name in "ab")
    imposed = impose(fronts, "--grid", "3x2", "--back", backs)
    assert imposed.colours("back") == imposed.colours() == COLOURS[:6]


@pytest.mark.parametrize(
    ("fronts", "is_sure"), [(["q1.png", "q2.png"], True), (["bat.png", "wolf.png"], False)]
)
def test_numbered_backs_are_sure_only_of_numbered_fronts(impose, tmp_path, fronts, is_sure):
    folder = pictures(tmp_path / "deck", dict(zip(fronts, COLOURS, strict=False)))
    backs = pictures(tmp_path / "others", {"x1.png": COLOURS[5], "x2.png": COLOURS[6]})
    imposed = impose(folder, "--back", backs)
    assert imposed.colours("back") == COLOURS[5:7] and bool(imposed.warnings) != is_sure


def test_a_picture_with_no_ending_is_not_passed_over(impose, tmp_path):
    folder = pictures(tmp_path / "deck", {"Fox.png": COLOURS[0], "Owl.png": COLOURS[1]})
    (folder / "Owl.png").rename(folder / "Dr. Owl")
    (folder / "README").write_text("Two cards")
    (folder / "Fox.png~").write_bytes((folder / "Fox.png").read_bytes())
    warnings = impose(folder).warnings
    assert "Dr. Owl" in warnings and "README" not in warnings and "Fox" not in warnings


@pytest.mark.parametrize(
    ("dpi", "words", "warns"), [(300, (), True), (72, (), False), (300, ("--card", "45x63"), False)]
)
def test_pictures_that_state_a_small_size_are_not_enlarged_in_silence(impose, tmp_path, dpi, words, warns):
    (folder := tmp_path / "deck").mkdir()
    Image.new("RGB", (531, 744), "red").save(folder / "a.png", dpi=(dpi, dpi))
    assert ("45 × 63" in impose(folder, *words).warnings) == warns


def test_a_second_half_of_like_pages_may_be_backs(impose, tmp_path):
    path = card_pdf(tmp_path / "deck.pdf", [*COLOURS[:3], *[BLACK] * 3])
    assert "--pages 1-4 --backs last" in impose(path).warnings
    assert impose(path, "--pages", "1-4", "--backs", "last", "--strict").colours("back") == [BLACK] * 3
