import csv
import io
import random
from itertools import combinations

import pytest
from PIL import Image
from pypdf import PdfReader

from generator import PrintplayError, build, load_design, validate
from generator.checks.survey import Survey
from generator.components.edition import Edition
from generator.design.options import CARDS, read_options
from generator.geometry.plane import Rect
from generator.projects.game import GAME
from generator.render.png import rasterise
from generator.resources import TEMPLATES
from generator.scene.nodes import Use

RED, BLUE = (220, 20, 20), (20, 20, 220)
CELLS = {
    "suit": "red",
    "value": "10",
    "title": "Fire Temple",
    "text": "Gain **two** {coin}.\nسپس یک *کارت* بردارید.",
    "image": "photo.jpg",
    "color": "#777777",
    "back": "Events",
}


@pytest.fixture
def deck(tmp_path):
    """Writes a list beside a photo whose top half is red and whose bottom half is blue."""
    photo = Image.new("RGB", (1000, 1400), BLUE)
    photo.paste(RED, (0, 0, 1000, 700))
    photo.save(tmp_path / "photo.jpg")

    def write(*rows):
        with (tmp_path / "deck.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / "deck.csv"

    return write


def fronts(path, lang="en", **options):
    stack = GAME.parts["cards"](Edition(load_design(path), read_options(**options), lang))
    return [Survey(piece.front().nodes) for piece in stack.pieces]


def lines(survey):
    return [line.content for text, _, _ in survey.lettering for line in text.lines]


def faults(path, **options):
    return [(f.code, str(f.where), str(f.message)) for f in validate(path, **options).findings]


def pdf(path, **options):
    report = build(path, out=path.parent, lang="en", part="cards", format="pdf", **options)
    return report.files[0].read_bytes()


def first_page(path, **options):
    return next(rasterise(pdf(path, layout="single", **options), 50))


def every_subset(suit):
    cells = CELLS | {"suit": suit}
    return [{key: cells[key] for key in keys} for n in range(1, 8) for keys in combinations(cells, n)]


@pytest.mark.parametrize("suit", ["red", pytest.param("Relics", marks=pytest.mark.sweep)])
def test_every_subset_of_columns_is_clean_and_prints_its_words(deck, suit):
    rows = every_subset(suit)
    path = deck(*rows)
    assert faults(path, lang="en+fa") == []
    for row, face in zip(rows, fronts(path), strict=True):
        printed = " ".join(lines(face))
        wanted = {"value": "10", "title": "Fire Temple", "text": "بردارید", "suit": suit * (suit != "red")}
        assert all(words in printed for key, words in wanted.items() if key in row), row


@pytest.mark.sweep
@pytest.mark.parametrize("card", [*CARDS, "88x63"])
@pytest.mark.parametrize("ink", ["full", "low", "mono"])
def test_every_subset_is_clean_on_every_card_in_every_ink(deck, card, ink):
    rows = every_subset("red") + every_subset("Relics")
    found = faults(deck(*rows), lang="en,fa,en+fa", card=card, ink=ink)
    # A row that is only a picture is a finished face, and a narrow card cuts over a tenth from it.
    cropped = ["picture-cropped"] * (card in ("bridge", "tarot", "large"))
    # Some of the rows differ only in having a colour.
    assert sorted(code for code, _, _ in found) == cropped + ["suits-too-alike"] * (ink == "mono")
    assert faults(TEMPLATES / "games/custom/starter.csv", lang="en,fa,en+fa", card=card, ink=ink) == []


def test_the_sample_list_is_clean():
    assert faults(TEMPLATES / "games/custom/starter.csv", lang="en,fa,en+fa") == []


@pytest.mark.parametrize("ink", ["full", "low"])
def test_text_is_legible_on_any_colour(deck, ink):
    colours = [
        "#000000",
        "#ffffff",
        "#ffff00",
        *(f"#{random.Random(n).getrandbits(24):06x}" for n in range(4)),
    ]
    kinds = [("value", "title", "text"), ("value",), ("title", "image", "value"), ("title",)]
    rows = [{key: CELLS[key] for key in keys} | {"color": c, "back": c} for c in colours for keys in kinds]
    assert faults(deck(*rows), lang="en", ink=ink) == []


def test_each_language_takes_its_own_column_or_else_another(deck):
    path = deck({"title_en": "Well", "title_fa": "چاه", "value": "7"}, {"title_fa": "باد"})
    for lang, expected in {
        "en": {"7", "Well"},
        "fa": {"۷", "چاه"},
        "en+fa": {"7", "۷", "Well", "چاه"},
    }.items():
        assert [set(lines(face)) for face in fronts(path, lang)] == [expected, {"باد"}]


def test_a_suit_prints_its_colour_or_its_place_as_it_was_called(deck):
    path = deck({"suit": "Red"}, {"suit": "Siraf"})
    assert [lines(face) for face in fronts(path)] == [["Red"], ["Siraf"]]
    assert lines(fronts(path, "fa")[0]) == ["قرمز"]


def test_a_short_value_is_never_broken(deck):
    assert faults(deck(*({"value": value} for value in ("N/A", "I/II", "*/*", "a-b"))), part="cards") == []


def test_an_own_suit_has_a_name_in_each_language(deck):
    path = deck({"suit_en": "Goods", "suit_fa": "کالا"})
    assert [lines(fronts(path, lang)[0]) for lang in ("fa", "en+fa")] == [["کالا"], ["Goods | کالا"]]


def test_each_paragraph_takes_its_own_direction(deck):
    (face,) = fronts(deck({"text": "Take one more کارت\nیک Take کارت بردارید"}))
    english, persian = face.lettering[-1].text.lines
    assert [line.words[0].word.text for line in (english, persian)] == ["Take", "بردارید"]


def test_a_long_text_takes_the_arts_room_and_then_overflows_by_row(deck):
    assert faults(deck({"suit": "red", "text": "Draw a card. " * 60}), lang="en") == []
    ((code, _, message),) = faults(deck({"text": "Fine."}, {"text": "Draw a card. " * 400}), lang="en")
    assert (code, "row 3" in message) == ("text-overflow", True)


def test_a_long_deck_shares_a_few_pictures(deck):
    rows = [
        {"suit": "red", "value": n, "text": "Draw. " * (n % 40), "color": f"#{n:06x}"} for n in range(120)
    ]
    uses = (node for face in fronts(deck(*rows)) for node, *_ in face.layers if isinstance(node, Use))
    assert 1 < len({use.symbol for use in uses if use.symbol.name.startswith("journey")}) <= 13


def test_cards_with_different_backs_are_different_stacks(deck):
    path = deck({"title": "A", "count": 2}, {"title": "B", "back": "Events"}, {"title": "C"})
    stacks = [
        piece.shuffled_with
        for piece in GAME.parts["cards"](Edition(load_design(path), read_options(), "en")).pieces
    ]
    assert stacks[0] == stacks[1] == stacks[3] != stacks[2]


def test_a_lone_picture_of_another_shape_covers_the_bleed_in_its_own_proportions(deck, tmp_path):
    Image.new("RGB", (1000, 1200)).save(tmp_path / "other.jpg")
    ((picture, _),) = fronts(deck({"image": "other.jpg"}), bleed=3)[0].pictures
    assert Rect(-3, -3, 69, 94).excess(picture.rect) == pytest.approx(0)
    assert picture.rect.width / picture.rect.height == pytest.approx(1000 / 1200)


@pytest.mark.parametrize("name", ["turned.jpg", "turned.png", "turned.webp"])
def test_a_camera_rotation_is_applied(deck, tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(tmp_path / "photo.jpg").rotate(90, expand=True).save(tmp_path / name, exif=exif)
    page = first_page(deck({"image": name}))
    assert page.getpixel((1, 1)) == pytest.approx(RED, abs=8)
    assert page.getpixel((page.width - 2, page.height - 2)) == pytest.approx(BLUE, abs=8)


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_the_cards_colour_shows_through_a_clear_picture(deck, tmp_path, mode):
    picture = Image.new("RGBA", (900, 1200))
    picture.paste((*RED, 255), (0, 0, 900, 600))
    picture.convert(mode).save(tmp_path / "clear.png")
    page = first_page(deck({"image": "clear.png", "color": "#00ff00"}))
    assert [page.getpixel((20, y)) for y in (20, 160)] == [pytest.approx(RED, abs=8), (0, 255, 0)]


def test_sixteen_bit_greys_keep_their_tone(deck, tmp_path):
    Image.new("I;16", (900, 1200), 0x8080).save(tmp_path / "deep.png")
    assert first_page(deck({"image": "deep.png"})).getpixel((50, 50)) == pytest.approx((128,) * 3, abs=2)


@pytest.mark.parametrize(("size", "is_whole"), [((600, 900), True), ((900, 900), False), ((900, 300), True)])
def test_a_picture_that_does_not_suit_its_window_is_shown_whole(deck, tmp_path, size, is_whole):
    Image.new("RGB", size, RED).save(tmp_path / "art.jpg")
    ((picture, _),) = fronts(deck({"image": "art.jpg", "title": "Miller", "text": "Grind."}))[0].pictures
    assert (picture.rect.excess(Rect(1, 1, 61, 86)) <= 0) == is_whole


def test_cards_that_differ_only_in_colour_are_named_in_mono(deck):
    path = deck(*({"title": title, "color": c} for title, c in (("A", "red"), ("B", "red"), ("A", "blue"))))
    ((code, _, message),) = faults(path, lang="en", part="cards", ink="mono")
    assert (code, ": 2, 4." in message) == ("suits-too-alike", True)


def test_pictures_are_grey_in_mono(deck):
    assert len(set(first_page(deck({"image": "photo.jpg"}), ink="mono").getpixel((20, 20)))) == 1


def test_a_jpeg_is_embedded_once_and_unchanged(deck, tmp_path):
    data = pdf(deck(*({"image": "./" * n + "photo.jpg", "value": n} for n in range(12))))
    assert data.count((tmp_path / "photo.jpg").read_bytes()) == data.count(b"/Subtype /Image") == 1
    assert len(PdfReader(io.BytesIO(data)).pages) == 4


def test_a_coarse_picture_is_a_warning_that_names_its_row(deck, tmp_path):
    Image.new("RGB", (200, 280)).save(tmp_path / "small.png")
    ((code, _, message),) = faults(deck({"image": "photo.jpg"}, {"image": "small.png"}), lang="en")
    assert (code, "small.png (row 3)" in message) == ("low-resolution", True)


@pytest.mark.parametrize("name", ["cut.jpg", "cut.png", "cut.webp"])
def test_a_truncated_picture_names_its_row(deck, tmp_path, name):
    Image.open(tmp_path / "photo.jpg").save(tmp_path / name)
    data = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) // 2])
    with pytest.raises(PrintplayError, match=r"row 3: .* damaged"):
        validate(deck({"title": "A"}, {"image": name}), lang="en")


@pytest.mark.parametrize(
    ("count", "card"), [(1, "poker"), (20_000, "poker"), (20_000, "20x20"), (900, "tarot")]
)
def test_no_deck_fails_because_of_its_box(deck, count, card):
    found = faults(deck({"title": "A", "count": count}), part="box", card=card, lang="en,fa,en+fa")
    assert found == []


def test_a_thick_decks_net_says_how_many_boxes_to_make(deck):
    sheets = GAME.parts["box"](Edition(load_design(deck({"count": 1000})), read_options(), "en"))
    printed = " ".join(line for page in sheets.pages for line in lines(Survey(page.face.nodes)))
    assert "Make 5 of this box. Each holds 200 cards." in printed


@pytest.mark.parametrize(("mode", "is_hidden"), [("RGB", True), ("RGBA", False)])
def test_cards_that_differ_only_in_a_colour_under_their_picture_are_named(deck, tmp_path, mode, is_hidden):
    Image.new(mode, (750, 1050)).save(tmp_path / "face.png")
    path = deck(*({"image": "face.png", "color": colour} for colour in ("red", "blue")))
    assert ("suits-too-alike" in [code for code, *_ in faults(path, lang="en", part="cards")]) == is_hidden
