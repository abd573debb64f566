"""Inks are read from the PDF, and proofed with Pillow and coloraide rather than with our own code."""

import io
import itertools
import re
from pathlib import Path

import pytest
from coloraide import Color
from PIL import Image, ImageCms, ImageDraw
from pypdf import PdfReader
from pypdf.generic import ContentStream

import generator
from generator.checks.drawing import inspect_drawing
from generator.checks.survey import Survey
from generator.components import colours
from generator.components.pictures.bitmaps import encoded
from generator.design.options import Options
from generator.games.rivals.design import DECK_BACK
from generator.games.rivals.parts.cards import _STARTING_BACK
from generator.geometry.plane import Rect, at
from generator.render.pdf import pdf_of
from generator.resources import TEMPLATES
from generator.scene.nodes import Shape, Symbol, Use
from generator.scene.pages import Document, Page
from generator.scene.palette import Colour, Tone, field, mark, on_field, rgb
from generator.scene.paths import line, rectangle
from generator.scene.separation import BUNDLED, Separation, profile_of
from tests.checks.test_blanks_and_folds import words

OTHERS = Path("/usr/share/color/icc/ghostscript")
PROFILE = profile_of(Options(cmyk=True))
BLACK_ALONE = (0, 0, 0, 1)
SQUARE = rectangle(Rect(0, 0, 10, 10))


def inks_in(pdf):
    """In the order that they are set: each page's, and then its forms'."""
    reader, found = PdfReader(pdf), []
    waiting = [(page.get_contents(), page) for page in reader.pages]
    for stream, owner in waiting:
        for values, operator in ContentStream(stream, reader).operations:
            assert operator not in (b"rg", b"RG")
            if operator in (b"k", b"K"):
                found.append(tuple(map(float, values)))
        forms = (its.get_object() for its in owner["/Resources"].get("/XObject", {}).values())
        waiting += [(form, form) for form in forms if form["/Subtype"] == "/Form"]
    return found


def inks_of(*nodes, ink="full"):
    return inks_in(io.BytesIO(pdf_of(Document("", "en", False, [Page((100, 100), nodes)]), ink, PROFILE)))


def delta_e(colour, inks, profile=BUNDLED):
    """CIE76, which is stricter than CIEDE2000."""
    pixel = Image.new("CMYK", (1, 1), tuple(round(255 * ink) for ink in inks))
    lab = ImageCms.profileToProfile(
        pixel, str(profile), ImageCms.createProfile("LAB"), 1, "LAB", flags=ImageCms.Flags.NOOPTIMIZE
    )
    lightness, a, b = lab.getpixel((0, 0))
    return Color("lab", [lightness / 2.55, a - 128, b - 128]).distance(Color(colour), space="lab")


def kit_colours():
    suits = re.findall(r'color = "(#\w+)"', (TEMPLATES / "games/expeditions/suits.toml").read_text("utf-8"))
    assert len(suits) == 6
    return [*suits, colours.NIGHT, DECK_BACK, _STARTING_BACK, colours.IVORY, colours.GOLD]


@pytest.mark.parametrize("colour", kit_colours())
def test_each_suit_and_back_prints_as_it_was_designed(colour):
    (inks,) = inks_of(Shape(SQUARE, field(colour)))
    assert delta_e(colour, inks) <= 3


def test_any_colour_that_the_press_can_reach_prints_as_it_is():
    """Colours are within reach if some inks print them."""
    mixes = itertools.product((25, 110, 200), (25, 110, 200), (60, 130, 200), (0, 90, 150))
    wanted = ["#" + bytes(PROFILE.proof(mix)).hex() for mix in mixes if sum(mix) <= 2.8 * 255]
    printed = inks_of(*(Shape(SQUARE, field(colour)) for colour in wanted))
    assert len(wanted) > 70 and max(map(delta_e, wanted, printed)) <= 3


def test_no_colour_takes_more_than_300_percent_of_ink():
    cube = list(itertools.product((0, 12, 30, 80, 160, 255), repeat=3))
    assert max(map(sum, inks_of(*(Shape(SQUARE, field(colour)) for colour in cube)))) <= 3
    levels = bytes(itertools.chain(*itertools.product(range(0, 256, 5), repeat=3)))
    for keep_shadows in (False, True):
        inks = PROFILE.separated(
            Image.frombytes("RGB", (len(levels) // 3, 1), levels), keep_shadows
        ).tobytes()
        assert max(map(sum, zip(*(inks[plate::4] for plate in range(4)), strict=True))) <= 3 * 255


@pytest.mark.parametrize("qualities", [(93, 93), (88, 82)])
def test_a_jpegs_ripples_stay_within_300_percent_of_ink(qualities):
    lettered = Image.new("RGB", (200, 40), colours.IVORY)
    ImageDraw.Draw(lettered).text((2, 2), "Black lettering", fill="black", font_size=28)
    inks = Image.open(io.BytesIO(encoded(lettered, PROFILE, qualities).inks)).tobytes()
    assert max(map(sum, zip(*(inks[plate::4] for plate in range(4)), strict=True))) <= 3 * 255


def test_paper_is_bare_and_greys_are_tints_of_black():
    greys = ["#555555", "#808080", "#b4b4b4", "#eeeeee"]
    white, black, *tints = inks_of(*(Shape(SQUARE, field(c)) for c in ("#ffffff", "#000000", *greys)))
    assert (white, black) == ((0, 0, 0, 0), BLACK_ALONE)
    assert {tint[:3] for tint in tints} == {(0, 0, 0)} and max(map(delta_e, greys, tints)) < 2


def test_mono_has_only_the_black_plate():
    drawn = [Shape(SQUARE, Colour(Tone.PICTURE, (level, level // 2, 9))) for level in range(0, 256, 15)]
    printed = inks_of(*drawn, Shape(SQUARE, field("#ff0000"), mark("#00aa00"), 1), ink="mono")
    assert {inks[:3] for inks in printed} == {(0, 0, 0)} and len(set(printed)) > 10


@pytest.mark.parametrize(
    ("colour", "points", "is_black"),
    [
        (colours.NIGHT, 11.9, True),
        ("#555555", 7, True),
        ("#006400", 9, True),
        (colours.NIGHT, 12, False),
        (colours.TERRACOTTA, 8, False),
        (colours.GOLD, 8, False),
    ],
)
def test_small_dark_text_is_black_alone_and_an_accent_keeps_its_colour(colour, points, is_black):
    inks = [ink / 255 for ink in Separation("full", PROFILE).text(mark(colour), points * 25.4 / 72).inks]
    assert tuple(inks) == BLACK_ALONE if is_black else delta_e(colour, inks) <= 3


def test_a_fine_dark_line_is_black_alone_at_whatever_size_it_was_first_drawn():
    rule = Symbol("rule", [Shape(line((0, 0), (5, 5)), stroke=mark(colours.NIGHT), width=0.2)])
    for scales in ((1, 1.2, 4), (4, 1, 1.2)):
        printed = inks_of(*(Use(rule, at(0, 0, scale)) for scale in scales))
        assert sorted(inks == BLACK_ALONE for inks in printed) == [False, True]


def test_a_stroke_that_is_part_of_a_picture_or_a_fill_keeps_its_colour():
    night = mark(colours.NIGHT)
    drawn = Shape(SQUARE, None, Colour(Tone.PICTURE, night.rgb), 0.1), Shape(SQUARE, night, night, 0.1)
    assert max(delta_e(colours.NIGHT, inks) for inks in inks_of(*drawn)) <= 3


def test_contrast_is_lost_on_a_ground_that_prints_duller_than_the_screen():
    survey = Survey(
        [
            Shape(rectangle(Rect(0, 0, 60, 30)), field("#00ff00")),
            words(Rect(5, 5, 40, 8), on_field("#c01010")),
        ]
    )
    assert inspect_drawing(survey, "full") == []
    assert [fault.code for fault in inspect_drawing(survey, "full", profile=PROFILE)] == ["low-contrast"]


def card_with(tmp_path, name, **options):
    (tmp_path / "deck.csv").write_text(f"image\n{name}\n")
    given = {"part": "cards", "lang": "en", "format": "pdf", "layout": "fronts", "cmyk": True, **options}
    return generator.build(tmp_path / "deck.csv", out=tmp_path / "out", **given).files[0]


@pytest.mark.parametrize("icc", [None, OTHERS / "default_cmyk.icc"])
@pytest.mark.parametrize("name", ["a.png", "a.jpg", "flat.svg", "blurred.svg"])
def test_pictures_go_through_the_same_profile(tmp_path, name, icc):
    green, blur = "#3f8f4f", '<filter id="f"><feGaussianBlur stdDeviation="1"/></filter>'
    if name.endswith("svg"):
        (tmp_path / name).write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88">'
            + f'<rect width="63" height="88" fill="{green}"/>'
            + f'{blur}<circle r="5" filter="url(#f)"/>' * (name == "blurred.svg")
            + "</svg>"
        )
    else:
        Image.new("RGB", (630, 880), green).save(tmp_path / name, quality=95)
    pdf = card_with(tmp_path, name, icc=icc)
    if name == "flat.svg":
        inks = next(inks for inks in inks_in(pdf) if inks[0])
    else:
        picture = PdfReader(pdf).pages[0].images[0].image
        inks = [ink / 255 for ink in picture.getpixel((picture.width // 2, picture.height // 2))]
    assert delta_e(green, inks, icc or BUNDLED) <= 3


@pytest.mark.parametrize(("colour", "ink"), [("#808080", "full"), ("#3f8f4f", "mono")])
def test_a_grey_picture_is_on_the_black_plate(tmp_path, colour, ink):
    Image.new("RGB", (630, 880), colour).save(tmp_path / "a.png")
    picture = PdfReader(card_with(tmp_path, "a.png", ink=ink)).pages[0].images[0].image
    grey = Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0))
    assert picture.getextrema()[:3] == ((0, 0),) * 3
    assert delta_e("#" + f"{grey:02x}" * 3, [ink / 255 for ink in picture.getpixel((9, 9))]) < 2


def test_a_photos_shadows_keep_their_detail():
    shadows = Image.frombytes("RGB", (2, 1), bytes([*rgb("#040302"), *rgb("#181614")]))
    steps = []
    for keep_shadows in (False, True):
        inks = PROFILE.separated(shadows, keep_shadows)
        darkest, dark = (PROFILE.lab(inks.getpixel((x, 0)))[0] for x in (0, 1))
        steps.append(dark - darkest)
    assert steps[1] > steps[0] + 1


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "not an ICC profile"),
        (b"%PDF-1.7" * 99, "not an ICC profile"),
        (BUNDLED.read_bytes()[:5000], "damaged"),
        (ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), "is for RGB, not CMYK"),
        (BUNDLED.read_bytes().replace(b"prtr", b"scnr", 1), "does not describe a press"),
        (None, "shop.icc"),
    ],
    ids=["empty", "pdf", "cut short", "rgb", "scanner", "missing"],
)
def test_a_profile_that_cannot_separate_is_refused_with_the_reason(tmp_path, data, said):
    if data is not None:
        (tmp_path / "shop.icc").write_bytes(data)
    with pytest.raises(generator.PrintplayError, match=said) as refusal:
        generator.build("shields", out=tmp_path / "out", icc=tmp_path / "shop.icc")
    assert "shop.icc" in refusal.value.message.render("fa") and not (tmp_path / "out").exists()


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["shields", "cities", "rivals"])
def test_our_kits_have_no_finding_in_process_inks(game):
    assert generator.validate(game, cmyk=True, format="pdf", strict=True).ok
