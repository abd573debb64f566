"""Fonts of every format: which one sets what, how far apart its lines are, and how it is embedded."""

import subprocess
from dataclasses import replace
from itertools import pairwise

import pytest

import generator
import generator.text.lines
from generator.components.edition import Edition
from generator.design.model import FontFiles
from generator.design.options import read_options
from generator.errors import PrintplayError
from generator.geometry.plane import MM_PER_POINT, Rect
from generator.render.pdf import pdf_of
from generator.render.svg import svg_of
from generator.scene.pages import Document, Page
from generator.scene.typeset import Paragraph, Span, Style, Typesetter, fits, place
from generator.targets import read_design
from generator.text.fonts import bundled_font, load_fonts
from tests.proofs import share_that_differs
from tests.readers import pdf_picture, pdf_text, stray_ink, svg_picture
from tests.text.made_fonts import LATIN, collection, made, saved, variable

EM = 10 * MM_PER_POINT


def setter(*first, **files):
    return Typesetter(load_fonts(FontFiles(**files), first=first))


def lines(typesetter, text, face="regular", rtl=False, width=200, leading=1.0):
    return typesetter.lines([Paragraph([Span(text, Style(10, face, leading=leading))], rtl)], width)


def families(line):
    return [(word.word.text, word.word.font.face.family) for word in line.words if word.word.text != " "]


def font_of(typesetter, face):
    return lines(typesetter, "a", face)[0].words[0].word.font


def write_pdf(path, page):
    path.write_bytes(pdf_of(Document("proof", "en", False, [page])))
    return path


def output(*words):
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    return done.stdout


FORMATS = {
    "ttf": lambda path: saved(path, made()),
    "otf": lambda path: saved(path, made(cff=True)),
    "woff": lambda path: saved(path, made(), "woff"),
    "woff2": lambda path: saved(path, made(cff=True), "woff2"),
    "ttc": lambda path: collection(path, made(style="Bold"), made()),
    "variable.ttf": lambda path: saved(path, variable()),
}


@pytest.mark.parametrize("kind", FORMATS)
def test_a_font_of_any_format_is_embedded_searchable_and_drawn_as_in_svg(tmp_path, kind):
    typesetter = setter(FORMATS[kind](tmp_path / f"made.{kind}"))
    spans = [Span("The quick fox ", Style(18)), Span("jumps", Style(18, "bold"))]
    page = Page((100, 20), [typesetter.fit([Paragraph(spans)], Rect(2, 2, 96, 16))])
    pdf = write_pdf(tmp_path / "a.pdf", page)
    assert pdf_text(pdf).strip() == "The quick fox jumps"
    rows = output("pdffonts", pdf).splitlines()[2:]
    assert len(rows) == 2 and all("+Made" in row and row.split()[-5:-2] == ["yes"] * 3 for row in rows)
    picture = pdf_picture(pdf, dpi=150)
    assert stray_ink(picture, svg_picture(svg_of(page).decode(), dpi=150)) == 0
    assert share_that_differs(picture, picture.point(lambda _: 255)) > 0.03
    assert write_pdf(tmp_path / "b.pdf", page).read_bytes() == pdf.read_bytes()


def test_a_collection_gives_its_regular_and_bold_or_the_face_that_is_named(tmp_path):
    path = collection(tmp_path / "all.ttc", made(style="Bold"), made(), made("Other"), made("Other", "Bold"))

    def chosen(name):
        typesetter = setter(regular=path.with_name(path.name + name))
        return [" ".join(font_of(typesetter, face).face[2:4]) for face in ("regular", "bold")]

    assert chosen("") == ["Made Regular", "Made Bold"]
    assert chosen("#other") == ["Other Regular", "Other Bold"]
    assert chosen("#Other-Bold") == ["Other Bold", "Other Bold"]
    with pytest.raises(PrintplayError, match=r'all\.ttc has no face "Wide".*Made Bold.*Other Regular'):
        chosen("#Wide")


@pytest.mark.parametrize(
    ("name", "regular", "bold"),
    [("", 400, 700), ("#Thin", 100, 700), ("#500", 500, 700), ("#Black", 900, 900)],
)
def test_a_variable_font_takes_its_weights_from_its_axis(tmp_path, name, regular, bold):
    path = saved(tmp_path / "v.ttf", variable())
    typesetter, thinnest = setter(path.with_name(path.name + name)), lines(setter(), "m")[0].words[0].word
    for face, weight in (("regular", regular), ("bold", bold)):
        word = lines(typesetter, "m", face)[0].words[0].word
        assert word.advance / thinnest.advance == pytest.approx(1 + (weight - 100) / 800, abs=0.01)


def test_bold_comes_from_a_second_file_of_the_family_or_else_by_thickening(tmp_path):
    regular, bold = saved(tmp_path / "r#1.ttf", made()), saved(tmp_path / "b.ttf", made(style="Bold"))
    both, alone = setter(bold, regular), setter(regular)
    assert [font_of(both, face).face.path for face in ("regular", "bold", "display")] == [regular, bold, bold]
    assert not font_of(both, "bold").thickened
    thin, thick = (lines(alone, "l", face)[0].words[0].word for face in ("regular", "bold"))
    assert thick.advance == thin.advance and thick.ink.width > thin.ink.width + 0.02


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("kept", [0.02, 0.5])
def test_a_font_that_was_cut_short_is_named(tmp_path, kind, kept):
    path = FORMATS[kind](tmp_path / f"made.{kind}")
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(PrintplayError, match=f"made.{kind} is not a font, or is damaged"):
        setter(path)


def test_a_character_that_is_only_colours_is_missing_and_not_a_gap(tmp_path):
    builder = made(letters="a🐉", like="a")
    builder.font["glyf"]["u1F409"] = builder.font["glyf"]["u1F409"].__class__()
    builder.setupCOLR({"u1F409": [("u0061", 0)]})
    builder.setupCPAL([[(1, 0, 0, 1)]])
    (line,) = lines(setter(saved(tmp_path / "colour.ttf", builder)), "a 🐉")
    assert "".join(word.word.missing for word in line.words) == "🐉"


@pytest.mark.parametrize("face", ["regular", "bold", "display"])
def test_common_symbols_print_with_no_set_up(face):
    (line,) = lines(setter(), "5♥ ♠♦♣ ♥\ufe0f →←↑↓⇒ ★☆ ⚀⚅ ✓✔✗ ♀♂ ●■▲ ⚔☠⚡ ♞ ①❶ ⅓", face)
    assert not any(word.word.missing for word in line.words)
    assert families(line)[:2] == [("5", bundled_font(face).face.family), ("♥", "DejaVu Sans")]


def test_a_card_list_takes_a_font_for_the_letter_that_it_lacks(run, tmp_path):
    (tmp_path / "deck.csv").write_text("title,text\nTrick,Play a ♥ and move α one step.\n", encoding="utf-8")
    status, out, errors = run("validate", "deck.csv", "--lang", "en", "--part", "cards")
    assert status and "U+03B1" in out + errors and "--font" in out + errors and "U+2665" not in out + errors
    font = saved(tmp_path / "greek.otf", made(letters="α", like="a", cff=True))
    report = generator.build("deck.csv", lang="en", part="cards", format="pdf", font=font, strict=True)
    assert "Play a ♥ and move α one step." in " ".join(pdf_text(report.files[0]).split())


def test_fallback_goes_by_cluster_and_keeps_a_scripts_letters_together(tmp_path):
    han = saved(tmp_path / "han.ttf", made("Han", letters="请使用纸张", like="M"))
    (line,) = lines(setter(han), "请使用A4纸张")
    assert [family for _, family in families(line)] == ["Han"] * 3 + ["Vazirmatn"] + ["Han"] * 2
    (line,) = lines(setter(saved(tmp_path / "plain.ttf", made())), "cafe cafe\u0301 tea!")
    assert families(line) == [
        ("cafe", "Made"),
        ("cafe\u0301", "Vazirmatn"),
        ("tea", "Made"),
        ("!", "Vazirmatn"),
    ]


def test_a_title_in_a_font_that_has_no_bold_is_thickened_and_all_in_that_font(tmp_path):
    font = saved(tmp_path / "ru.ttf", made(letters=" дляVIP", like="a"))
    for typesetter in (setter(font), setter(fallback=(font,))):
        (line,) = lines(typesetter, "для VIP", "display")
        assert {(one.word.font.face.family, one.word.font.thickened) for one in line.words} == {
            ("Made", True)
        }


def test_letters_that_no_font_has_are_one_finding_for_each_font_to_bring(tmp_path):
    (tmp_path / "deck.csv").write_text("title,text\nКолодец,Возьмите\nМельница,монету\nשלום,🐺", "utf-8")
    found = generator.validate(tmp_path / "deck.csv", lang="en", part="cards").findings
    fonts = {finding.message.values["font"]: len(finding.sources) for finding in found}
    assert (len(found), fonts) == (3, {"Noto Sans": 4, "Noto Sans Hebrew": 1, "Noto Emoji": 1})


def test_a_heading_is_in_one_face_where_one_can_set_it(tmp_path):
    def faces(typesetter, text):
        return {family for _, family in families(lines(typesetter, text, "display", rtl=True)[0])}

    assert faces(setter(), "ئامانجی یارییەکە 2") == {"Vazirmatn"}
    assert faces(setter(), "هدف بازی ♥") == {"Lalezar", "DejaVu Sans"}
    # A font is not given up for a script that it was never meant for.
    assert faces(setter(display=saved(tmp_path / "latin.ttf", made())), "The هدف") == {"Made", "Lalezar"}


def test_a_fallback_supplies_only_what_is_lacking_and_every_file_is_listed(tmp_path):
    saved(tmp_path / "greek.ttf", made("Greek", letters="aα", like="a"))
    table = {"game": "cities", "font": {"fallback": [f"{tmp_path / 'greek.ttf'}#Regular"]}}
    design = read_design(table, "mine")
    (line,) = lines(Edition(design, read_options(), "en").typesetter, "a α")
    assert families(line) == [("a", "Vazirmatn"), ("α", "Greek")]
    assert design.files() == {tmp_path / "greek.ttf"}


def test_a_languages_font_sets_that_language_alone_even_within_a_line(tmp_path):
    design, path = read_design({"game": "cities"}, "mine"), saved(tmp_path / "made.ttf", made())
    english = replace(design.languages["en"], fonts=FontFiles(regular=path))
    design = replace(design, languages={**design.languages, "en": english})
    edition = Edition(design, read_options(), "fa+en")
    phrases = [phrase._replace(text=text) for phrase, text in zip(edition.say("title"), "ab", strict=True)]
    (line,) = edition.write(phrases, Rect(0, 0, 99, 9), Style(9), inline=True).lines
    assert {("a", "Vazirmatn"), ("b", "Made")} <= set(families(line)) and design.files() == {path}


@pytest.mark.parametrize("face", ["regular", "bold", "display"])
@pytest.mark.parametrize(("rtl", "height", "baseline"), [(False, 1.32, 0.99), (True, 1.58, 1.03)])
def test_the_bundled_fonts_have_one_leading_for_each_direction(face, rtl, height, baseline):
    (line,) = lines(setter(), "a ب ♥", face, rtl)
    assert (line.height / EM, line.baseline / EM) == pytest.approx((height, baseline))


@pytest.mark.parametrize("lang", ["ar", "ur", "he", "ru", "ja"])
def test_a_card_list_is_shaped_as_the_language_that_it_is_printed_in(monkeypatch, tmp_path, lang):
    asked, shape_word = set(), generator.text.lines.shape_word
    word = {"ar": "ورقة", "ur": "پتہ", "he": "קלף", "ru": "карта", "ja": "札"}[lang]

    def recording(fonts, text, rtl, lang, *context):
        asked.add((text, lang))
        return shape_word(fonts, text, rtl, lang, *context)

    monkeypatch.setattr(generator.text.lines, "shape_word", recording)
    font = saved(tmp_path / "own.ttf", made(letters=word, like="a"))
    (tmp_path / "deck.csv").write_text(f"text\n{word}\n", encoding="utf-8")
    generator.validate(tmp_path / "deck.csv", lang=lang, part="cards", font=font)
    assert {its_lang for text, its_lang in asked if text == word} == {lang}


def test_a_tall_font_gets_its_own_leading_and_closes_up_in_a_tight_box(tmp_path):
    typesetter = setter(saved(tmp_path / "tall.ttf", made(letters=LATIN, ascent=1.9, descent=0.6)))
    first, second = lines(typesetter, "jolly\nlight")
    assert (first.baseline / EM, (second.baseline - first.baseline) / EM) == pytest.approx(
        (1.9, 2.5), abs=1e-3
    )
    text = typesetter.fit([Paragraph([Span("jolly\nlight\njolly", Style(10))])], Rect(0, 0, 30, 4 * EM))
    assert fits(text) and text.lines[0].words[0].size == pytest.approx(EM)
    cramped = place(lines(typesetter, "jolly\nlight\njolly", leading=0.2), Rect(0, 0, 30, 30))
    assert all(above.ink.bottom < below.ink.y for above, below in pairwise(cramped.lines))


def test_small_print_that_a_tall_font_cannot_fit_takes_the_bundled_one(tmp_path):
    builder = made(ascent=1.9, descent=0.6)
    glyph = builder.font["glyf"]["u006C"]
    glyph.coordinates.scale((1, 2.5))
    edition = Edition(
        read_design({"game": "cities"}, "mine"), read_options(font=saved(tmp_path / "t.ttf", builder)), "en"
    )
    phrases = [edition.say("title")[0]._replace(text="l")]
    for height, family in ((9, "Made"), (2.5, "Vazirmatn")):
        text = edition.write(phrases, Rect(0, 0, 30, height), Style(7))
        assert fits(text) and families(text.lines[0]) == [("l", family)]


def test_the_mim_of_a_title_is_not_lost_in_a_ligature():
    assert len(lines(setter(), "الموت", "display", rtl=True)[0].words[0].word.glyphs) == 5


def test_words_with_kashidas_and_vowels_are_found_as_typed(tmp_path):
    text = "کارتِ بازیکن را سپس بردارید و شروع کنید و سفرِ تازه بسازید"
    paragraph = [Paragraph([Span(text, Style(12))], True, "fa")]
    broken = setter().even_lines(paragraph, 66, justify=True)
    assert any(not glyph.text for word in broken[0].words for glyph in word.word.glyphs)
    page = Page((80, 30), [place(broken, Rect(5, 5, 66, 20))])
    pdf = write_pdf(tmp_path / "a.pdf", page)
    assert pdf_text(pdf).translate({0x202B: "", 0x202C: ""}).split() == text.split()
    assert stray_ink(pdf_picture(pdf, dpi=150), svg_picture(svg_of(page).decode(), dpi=150)) == 0
