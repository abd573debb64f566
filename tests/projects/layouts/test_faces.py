"""Where boxes lie, in each direction, flow and ink."""

import math

import pytest
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph
from PIL import Image, ImageDraw

from generator import build, load_design, validate
from generator.checks.survey import Survey
from generator.design.options import read_options
from generator.geometry.lattice import grid_cells
from generator.geometry.plane import Rect, box_of
from generator.projects.model import side_named
from generator.render.svg import svg_of
from generator.scene.nodes import Role, ink_bounds
from generator.scene.pages import Page
from generator.scene.palette import Tone, contrast
from generator.scene.separation import Separation, profile_of
from generator.text.fonts import BUNDLED
from tests.pictures import pdf_with
from tests.projects.layouts.making import (
    HALF,
    PIECE,
    findings,
    fronts,
    icons,
    lines,
    mistakes,
    picture,
    places,
    project,
    stack,
    texts,
)
from tests.proofs import proof
from tests.readers import pdf_picture, svg_picture


def test_a_layout_is_mirrored_as_a_whole_but_no_picture_is_flipped(tmp_path):
    picture(tmp_path, "half.svg")
    boxes = """art = { at = [4, 4, 20, 20], image = "half.svg" }
kept = { at = [4, 30, 20, 20], mirror = false }
group = { at = [4, 60, "50%", 20] }
child = { inside = "group", at = [1, 2, 10, 9], text = "7", align = "left" }"""
    (face,) = fronts(project(tmp_path, boxes), "fa")
    assert places(face) == {
        "art": (39, 4, 20, 20),
        "kept": (4, 30, 20, 20),
        "group": (27.5, 60, 31.5, 20),
        "child": (48, 62, 10, 9),
    }
    assert lines(face) == ["۷"] and ink_bounds(texts(face)).x > 55
    shown = proof(face.nodes, face.size)
    assert (shown.getpixel((88, 28)), shown.getpixel((108, 28))) == ((0, 0, 0), (255, 255, 255))
    assert places(fronts(project(tmp_path, "mirror = false\n" + boxes), "fa")[0])["art"] == (4, 4, 20, 20)


def test_two_languages_share_a_box_and_a_number_is_printed_once(tmp_path):
    boxes = (
        'a = { at = [4, 4, 55, 20], text = "{{ name }}" }\nb = { at = [4, 30, 9, 9], text = "{{ cost }}" }'
    )
    path = project(tmp_path, boxes, "name,name_fa,cost\nWolf,گرگ,2\nFox,,3")
    assert list(map(lines, fronts(path, "en+fa"))) == [["Wolf", "گرگ", "2"], ["Fox", "3"]]
    assert lines(fronts(path, "fa+en")[0]) == ["گرگ", "Wolf", "۲"]
    assert [source.column for source, _ in fronts(path, "en+fa")[0].expected_text] == [
        "name",
        "name_fa",
        "cost",
    ]
    assert [finding.code for finding in findings(path, lang="en+fa")] == ["missing-translation"]


@pytest.mark.parametrize("lang", ["en+fa", "fa+en"])
def test_two_languages_share_a_line_in_a_low_box(tmp_path, lang):
    path = project(tmp_path, 'a = { at = [4, 4, 55, 3.5], text = "{{ name }}" }', "name,name_fa\nWolf,گرگ")
    ((only,),) = (text.lines for text in texts(fronts(path, lang)[0]))
    assert [one.word.text for one in only.words if one.word.ink] == ["Wolf", "|", "گرگ"]
    assert not findings(path, lang=lang)


@pytest.mark.parametrize(("other", "codes"), [("{wave}", ["left-out"]), ("{sun}", [])])
def test_a_box_cannot_show_the_pictures_of_two_languages(tmp_path, other, codes):
    path = project(tmp_path, f'a = {{ at = [9, 9, 20, 20], image = {{ en = "{{sun}}", fa = "{other}" }} }}')
    assert [finding.code for finding in findings(path, lang="en+fa")] == codes


def test_hidden_and_empty_boxes_take_no_room_in_a_row(tmp_path):
    boxes = """row = { at = [4, 70, 55, 9], flow = "row", gap = 2 }
a = { inside = "row", width = 10, when = "a" }
b = { inside = "row", shape = "circle", fill = "gold", text = "{{ b }}" }
c = { inside = "row", width = 10, height = 5 }"""
    path = project(tmp_path, boxes, "a,b\n1,1\n0,1\n1,")
    assert [places(face)["c"][0] for face in fronts(path)] == [27, 15, 16]
    assert places(fronts(path, "fa")[0]) == {
        "row": (4, 70, 55, 9),
        "a": (49, 70, 10, 9),
        "b": (38, 70, 9, 9),
        "c": (26, 72, 10, 5),
    }


def test_a_column_gives_spare_room_to_its_picture_and_shrinks_its_texts_together(tmp_path):
    picture(tmp_path, "half.svg")
    boxes = """body = { at = [4, 4, 55, 40], flow = "column", gap = 1 }
art = { inside = "body", image = "half.svg" }
first = { inside = "body", text = "{{ text }}", size = 12 }
second = { inside = "body", text = "The end", size = 12 }"""
    path = project(tmp_path, boxes, "text\nShort\n" + "many words " * 30)
    roomy, full = fronts(path)
    _, top, _, height = places(roomy)["second"]
    assert places(roomy)["art"][3] > 25 and top + height == pytest.approx(44, abs=0.02)
    (size,) = {text.lines[0].words[0].size for text in texts(full)}
    assert size < texts(roomy)[0].lines[0].words[0].size
    assert not findings(path)


def test_a_box_runs_into_the_bleed_only_where_it_reaches_the_trim(tmp_path):
    path = project(tmp_path, 'a = { at = [0, 0, "50%", 12], fill = "navy", text = "{{ name }}" }')
    left, top, width, height = ink_bounds(fronts(path)[0].nodes)
    assert left <= -10 and top <= -10 and (left + width, top + height) == (31.5, 12)
    assert not findings(path)


def test_a_picture_fills_the_bleed_without_moving_inside_the_trim(tmp_path):
    picture(tmp_path, "a.png", (255, 0, 0), (630, 360))
    path = project(tmp_path, 'a = { at = [0, 15, 63, 36], image = "a.png", fit = "cover" }')
    assert ink_bounds(fronts(path, bleed=3)[0].nodes) == pytest.approx((-3, 15, 69, 36))
    ((shown, _),) = Survey(fronts(path, bleed=3)[0].nodes).pictures
    assert shown.rect.x <= -3 and shown.rect.height == pytest.approx(36, abs=0.5)


def test_the_safe_area_follows_a_round_piece(tmp_path):
    boxes, piece = 'a = { at = [3.5, 3.5, 9, 4], text = "1" }', PIECE + "\nsize = 30"
    assert not findings(project(tmp_path, boxes, piece=piece))
    (finding,) = findings(project(tmp_path, boxes, piece=piece + '\nshape = "circle"'))
    assert finding.code == "outside-safe-area"


@pytest.mark.parametrize("ink", ["full", "low", "mono"])
def test_a_fill_is_a_field_and_its_text_reads_in_every_ink(tmp_path, ink):
    boxes = """a = { at = [4, 4, 55, 20], fill = "navy", text = "on navy" }
b = { at = [4, 30, 55, 20], text = "on paper", color = "maroon" }"""
    path = project(tmp_path, boxes)
    (face,) = fronts(path, ink=ink)
    assert [text.lines[0].words[0].colour for text in texts(face)] == [
        (Tone.ON_FIELD, (255, 255, 255)),
        (Tone.MARK, (128, 0, 0)),
    ]
    assert proof(face.nodes, face.size, ink).getpixel((100, 14)) == (
        (0, 0, 128) if ink == "full" else (255,) * 3
    )
    assert not findings(path, ink=ink)


def test_a_piece_with_no_size_is_stretched_to_the_card(tmp_path):
    path = project(tmp_path, "a = { at = [9, 22, 45, 44] }")
    assert places(fronts(path, card="tarot")[0]) == {"a": (10, 30, 50, 60)}
    path = project(tmp_path, "a = { at = [9, 22, 45, 44] }", piece=PIECE + '\nsize = "poker"')
    assert fronts(path, card="tarot")[0].size == (63, 88)


@pytest.mark.parametrize(
    ("shape", "count", "corners"), [("square", 24, 4), ("hex", 6, 6), ("triangle", 44, 3)]
)
def test_a_grid_has_whole_regular_cells_in_the_middle_of_its_box(shape, count, corners):
    box = Rect(5, 5, 62, 40)
    cells = grid_cells(shape, 10, box)
    whole = box_of(corner for cell in cells for corner in cell)
    assert (len(cells), {len(cell) for cell in cells}) == (count, {corners})
    assert {round(math.dist(cell[n - 1], cell[n]), 6) for cell in cells for n in range(corners)} == {10}
    assert whole.excess(box) <= 1e-9 and whole.centre == pytest.approx(box.centre)


def test_a_numbered_grid_counts_in_reading_order(tmp_path):
    path = project(tmp_path, "a = { at = [11.5, 4, 40, 20], grid = { side = 10, numbered = true } }")
    english, persian = fronts(path)[0], fronts(path, "fa")[0]
    assert ("".join(lines(english)), "".join(lines(persian))) == ("12345678", "۱۲۳۴۵۶۷۸")
    assert [texts(face)[0].box.centre for face in (english, persian)] == [(16.5, 9), (46.5, 9)]


def test_a_white_icon_under_a_number_still_shows_when_its_field_is_paper(tmp_path):
    (tmp_path / "solid.svg").write_text(HALF.replace("h1", "h2"))
    boxes = """a = { fill = "navy" }
b = { at = [4, 4, 20, 20], image = "solid.svg", tint = "white", text = "4" }"""
    path = project(tmp_path, boxes)
    (face,) = fronts(path, ink="mono")
    assert 100 < Survey(face.nodes).colour_at(14, 14).resolve("mono")[0] < 200
    assert not findings(path, ink="mono")


def test_dashes_opacity_and_a_stamp_reach_the_page(tmp_path):
    picture(tmp_path, "red.png", "red")
    boxes = """ground = { at = [5, 5, 50, 20], fill = "blue" }
faint = { at = [5, 5, 20, 20], image = "red.png", opacity = "50%" }
wash = { at = [35, 5, 20, 20], fill = "lime", opacity = 0.5 }
rule = { at = [5, 40, 50, 0], shape = "line", stroke_width = 2, dash = [10, 5] }
foot = { at = [5, 70, 50, 9], stamp = true }
version = { inside = "foot", text = "1.0" }"""
    (face,) = fronts(project(tmp_path, boxes))
    page = Page(face.size, face.nodes)
    for image in (svg_picture(svg_of(page).decode(), dpi=25.4), pdf_picture(pdf_with(page), dpi=25.4)):
        seen = [image.getpixel(spot)[:3] for spot in ((15, 15), (45, 15), (10, 40), (17, 40), (25, 40))]
        wanted = [(128, 0, 128), (0, 128, 128), (0, 0, 0), (255, 255, 255), (0, 0, 0)]
        assert seen == [pytest.approx(colour, abs=3) for colour in wanted]
    assert face.nodes[-1].role is Role.STAMP


def test_a_box_has_the_projects_own_front_or_else_its_logo(tmp_path):
    picture(tmp_path, "logo.png", "teal")
    boxes = 'a = { text = "{{ name }}" }\n[layout.lid]\na = { at = [9, 30, 45, 9], text = "Our own {logo}" }'
    for piece, is_own in ((PIECE, False), (f'{PIECE}\nbox_front = "lid"', True)):
        path = project(tmp_path, boxes, piece=piece, top='logo = "logo.png"')
        face = stack(path, part="cards-box").pages[0].face
        assert any("Our own" in line for line in lines(face)) == is_own
        assert len(Survey(face.nodes).pictures) == (not is_own)


def test_a_logo_stands_in_the_rulebooks_title_band(tmp_path):
    picture(tmp_path, "logo.png", "teal")
    (tmp_path / "rules.md").write_text("Play a card.")
    path = project(tmp_path, 'a.text = "x"', top='logo = "logo.png"\nrulebook.file = "rules.md"')
    assert len(Survey(stack(path, part="rules").pages[0].face.nodes).pictures) == 1


@pytest.mark.parametrize(
    ("text", "english", "persian"),
    [
        ("1.10", "1.10", "۱٫۱۰"),
        ("+1", "+1", "+۱"),
        ('"{{ price }} {{ price * 2 }} {{ bonus[1] }}"', "2.50 5 +2", "۲٫۵۰ ۵ +۲"),
        ('"{{ version }}"', "1.10", "۱٫۱۰"),
        ('"2d6+1"', "2d6+1", "2d6+1"),
        ('"1 + d6 + 2 یا 3/4"', "1 + d6 + 2 یا 3/4", "1 + d6 + 2 یا ۳/۴"),
    ],
)
def test_a_number_in_a_project_prints_as_it_was_typed(tmp_path, text, english, persian):
    top = "version = 1.10\n[values]\nprice = 2.50\nbonus = [+1, +2]"
    path = project(tmp_path, f"a = {{ at = [4.0, +4, 55, 20], text = {text} }}", top=top)
    assert [lines(fronts(path, lang)[0]) for lang in ("en", "fa")] == [[english], [persian]]


@pytest.mark.parametrize(
    ("keys", "top", "persian"),
    [
        ('text = "→"', "", "←"),
        ('text = "←"', "", "→"),
        ('text = "{{ name }} → {{ name }}"', "", "گرگ ← گرگ"),
        ('text = "2 →"', "", "۲ ←"),
        ('each = ["→"], text = "{{ item }}"', "", "→"),
        ('text = "2 → 1"', "", "۲ → ۱"),
        ('text = "→", mirror = false', "", "→"),
        ('text = { en = "→", fa = "←" }', "", "←"),
        ('text = "{{ name }} ← سگ"', "", "گرگ ← سگ"),
        ('text = "←"', '[text]\nfa.title = "گرگ‌ها"', "←"),
        ('text = "←"', '[text]\nfa.title = "گرگ‌ها"\nen.title = "Wolves"', "←"),
        ('text = "←"', '[text]\nen.title = "Wolves"\nfa.title = "گرگ‌ها"', "→"),
    ],
)
def test_an_arrow_turns_round_when_what_it_joins_changes_sides(tmp_path, keys, top, persian):
    path = project(tmp_path, f"a = {{ at = [4, 4, 55, 20], {keys} }}", "name,name_fa\nWolf,گرگ", top=top)
    assert lines(fronts(path, "fa")[0]) == [persian]
    assert not findings(path, lang="fa")


@pytest.mark.parametrize(
    ("later", "codes"),
    [
        ('at = [0, 0, 63, 40], fill = "navy"', ["picture-cropped"]),
        ('at = [0, 0, 63, 40], fill = "navy", opacity = 0.5', []),
        ('at = [0, 0, 63, 40], stroke = "navy"', []),
        ('at = [14, 14, 10, 10], fill = "navy"', []),
    ],
)
def test_an_icon_that_a_later_box_hides_is_named(tmp_path, later, codes):
    path = project(tmp_path, f'sign = {{ at = [8, 8, 12, 12], image = "{{flame}}" }}\nlid = {{ {later} }}')
    assert [finding.code for finding in findings(path) if finding.source] == codes


@pytest.mark.parametrize("translated", ["وحشی، تند", "وحشی و تند"])
@pytest.mark.parametrize(
    "text",
    [
        "{% for tag in tags | split %}{{ 'Z9' if tag == 'fast' }}{% endfor %}",
        "{{ 'Z9' if 'fast' in tags | split }}",
        "{{ 'Z9' if tags | split | last == 'fast' }}",
        "{{ 'Z9' if tags | replace(', ', '+') | string == 'wild+fast' }}",
    ],
)
def test_a_translated_cell_chooses_alike_in_every_edition(tmp_path, text, translated):
    path = project(tmp_path, f'a = {{ text = "{text}" }}', f'tags,tags_fa\n"wild, fast",{translated}')
    assert [lines(fronts(path, lang)[0]) for lang in ("en", "fa")] == [["Z9"], ["Z9"]]


def test_a_word_is_compared_in_any_letter_case_and_a_code_exactly(tmp_path):
    text = "{{ 'Z' if type == 'Spell' }}{{ 'Y' if 'SPEL' in type }}{{ 'X' if type == 'A' }}-"
    boxes = f'a = {{ text = "{text}" }}'
    assert list(map(lines, fronts(project(tmp_path, boxes, "type\nspell\na\nA")))) == [["ZY-"], ["-"], ["X-"]]


@pytest.mark.parametrize("use", ['image = "{sign}"', 'text = "Gain {sign}"'])
@pytest.mark.parametrize(
    ("name", "colour", "ground", "ink", "is_seen"),
    [
        ("sign.svg", "white", "none", "full", False),
        ("sign.svg", "white", "navy", "mono", True),
        ("sign.png", "black", "black", "full", False),
        ("sign.png", "black", "gold", "full", True),
        ("sign.png", "white", "navy", "mono", False),
    ],
)
def test_an_icon_in_the_colour_of_its_ground_is_a_warning(tmp_path, use, name, colour, ground, ink, is_seen):
    if name.endswith("svg"):
        (tmp_path / name).write_text(HALF.replace("<path", f'<path fill="{colour}"'))
    else:
        half = Image.new("RGBA", (300, 300))
        half.paste(colour, (0, 0, 150, 300))
        half.save(tmp_path / name)
    path = project(tmp_path, f'a = {{ at = [8, 8, 30, 20], fill = "{ground}", {use} }}', top='icons = "."')
    found = [(finding.code, name in str(finding.message)) for finding in findings(path, ink=ink)]
    assert found == [("low-contrast", True)] * (not is_seen)


@pytest.mark.parametrize(
    ("cell", "is_doubted"),
    [
        ("۲ چوب → ۱ سنگ", True),
        ("{sun} → {coin} بگیر", True),
        ("چوب→سنگ", True),
        ("{sun} → {coin}", False),
        ("چوب ← سنگ", False),
        ("برو (→)", False),
    ],
)
def test_an_arrow_that_points_back_along_a_persian_line_is_in_doubt(tmp_path, cell, is_doubted):
    found = findings(project(tmp_path, 'a = { text = "{{ name }}" }', f"name\n{cell}"), lang="fa")
    assert [finding.code for finding in found] == ["ambiguous-input"] * is_doubted


@pytest.mark.parametrize(
    ("cells", "flies"),
    [
        ("Y N", [True, False]),
        ("WAHR FALSCH", [True, False]),
        ("دارد ندارد", [True, False]),
        ("S N", [True, True]),
    ],
)
def test_a_column_of_yeses_and_noes_is_read_in_any_spelling(tmp_path, cells, flies):
    path = project(tmp_path, 'a = { when = "flying", text = "Flies" }', "\n".join(["flying", *cells.split()]))
    assert [bool(lines(face)) for face in fronts(path)] == flies


@pytest.mark.parametrize("text", ["3 / 10", "3 - 1 = 2", "3×2"])
def test_a_sum_with_no_words_runs_from_the_left_in_persian(tmp_path, text):
    (face,) = fronts(project(tmp_path, f'a = {{ text = "{text}" }}'), "fa")
    assert texts(face)[0].lines[0].words[0].word.text[0] == "۳"


def test_a_layouts_plus_stays_after_its_number_among_persian_words(tmp_path):
    path = project(tmp_path, 'a = { text = "{{ name }}: {{ age }}+" }', "name,name_fa,age\nAge,سن,8")
    (line,) = texts(fronts(path, "fa")[0])[0].lines
    assert "".join(word.word.text for word in line.words).startswith("۸+")


@pytest.mark.parametrize("text", ["→", "{{ age }}"])
def test_two_languages_print_an_arrow_or_a_signed_number_once(tmp_path, text):
    (face,) = fronts(project(tmp_path, f'a = {{ text = "{text}" }}', "name,age\nWolf,8+"), "en+fa")
    assert lines(face) == [text.replace("{{ age }}", "8+")]


@pytest.mark.parametrize(
    ("ink", "text", "is_lost"), [("mono", "1", True), ("full", "1", False), ("low", "{{ team }}", False)]
)
def test_cards_that_only_a_fill_tells_apart_are_named_when_fills_are_paper(tmp_path, ink, text, is_lost):
    path = project(tmp_path, f'a = {{ fill = "{{{{ team }}}}", text = "{text}" }}', "team\nred\nblue")
    assert [finding.code for finding in findings(path, ink=ink)] == ["suits-too-alike"] * is_lost


def test_a_white_tint_keeps_the_sign_on_a_black_disc(tmp_path):
    (tmp_path / "sign.svg").write_text(HALF.replace("</svg>", '<path fill="#fff" d="M1 0h1v2H1z"/></svg>'))
    (face,) = fronts(project(tmp_path, 'a = { at = [10, 10, 20, 20], image = "sign.svg", tint = "white" }'))
    assert [Survey(face.nodes).colour_at(x, 20).rgb for x in (15, 25)] == [(255, 255, 255), (0, 0, 0)]


def test_a_space_between_digits_in_a_title_is_over_twice_as_wide(tmp_path):
    path = project(tmp_path, 'a = { text = "{{ name }}", font = "display" }', "name\n1 1\n1 x")
    digits, word = (texts(face)[0].lines[0].words for face in fronts(path))
    assert digits[-1].x - word[1].x > 2 * (word[-1].x - word[1].x)
    assert lines(fronts(path)[0]) == ["1 1"]


@pytest.mark.parametrize(("window", "shown"), [("[0, 0, 30, 30]", "#0000ff"), ("[0, 0, 40, 40]", "#ff0000")])
def test_a_missing_picture_leaves_the_window_that_stood_in_for_it(tmp_path, window, shown):
    art = 'art = { at = [0, 0, 30, 30], fill = "red", image = "none.png", optional = true }'
    (face,) = fronts(project(tmp_path, f'window = {{ at = {window}, fill = "blue" }}\n{art}'))
    assert "#" + bytes(Survey(face.nodes).colour_at(9, 9).rgb).hex() == shown


def cube(folder, name, colour):
    drawing = f'<rect x="1" y="1" width="8" height="8" fill="{colour}"/>'
    (folder / name).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{drawing}</svg>')


@pytest.mark.parametrize(
    ("ink", "other", "is_lost"), [("mono", "green", True), ("mono", "yellow", False), ("low", "green", False)]
)
@pytest.mark.parametrize(
    "boxes",
    [
        'a = { text = "Pay {one.svg} for {other.svg}" }',
        'a = { flow = "row" }\nb = { inside = "a", each = ["red", "OTHER"], fill = "{{ item }}" }',
    ],
)
def test_colours_that_print_in_one_grey_are_named(tmp_path, boxes, ink, other, is_lost):
    cube(tmp_path, "one.svg", "red")
    cube(tmp_path, "other.svg", other)
    found = findings(project(tmp_path, boxes.replace("OTHER", other)), ink=ink)
    assert [(one.code, str(one.where)) for one in found] == [("suits-too-alike", "game")] * is_lost


@pytest.mark.parametrize(("name", "colour"), [("cube.svg", "#ffffff"), ("black-cube.svg", "#000000")])
def test_an_icon_that_is_named_for_being_black_stays_black_in_white_text(tmp_path, name, colour):
    cube(tmp_path, name, "black")
    (face,) = fronts(project(tmp_path, f'a = {{ text = "Pay {{{name}}}", fill = "teal", color = "white" }}'))
    (icon,) = texts(face)[0].extras
    assert "#" + bytes(Survey([icon]).colour_at(*ink_bounds([icon]).centre).rgb).hex() == colour


@pytest.mark.parametrize(
    ("fill", "panel", "is_lost"),
    [
        ("{{ team }}", "[4, 8, 55, 14]", True),
        ("{{ team }}", "[6, 10, 8, 8]", False),
        ("red", "[4, 8, 55, 14]", False),
    ],
)
def test_a_colour_from_the_list_that_a_later_box_hides_is_named(tmp_path, fill, panel, is_lost):
    boxes = f'dot = {{ at = [6, 10, 8, 8], fill = "{fill}" }}\npanel = {{ at = {panel}, fill = "wheat" }}'
    found = findings(project(tmp_path, boxes, "name,team\nWolf,red"))
    assert [finding.code for finding in found] == ["picture-cropped"] * is_lost


@pytest.mark.parametrize(
    ("cell", "parts"),
    [
        ("1,500 gold, 2 gems", "1,500 gold + 2 gems"),
        ("1,000", "1,000"),
        ("100,200,300", "100 + 200 + 300"),
        ("2,3,wild", "2 + 3 + wild"),
        ("2,,wild,", "2 + wild"),
    ],
)
def test_split_leaves_a_number_its_thousands(tmp_path, cell, parts):
    path = project(tmp_path, """a = { text = "{{ tags | split | join(' + ') }}" }""", f'tags\n"{cell}"')
    assert lines(fronts(path)[0]) == [parts]


def test_a_fractions_minus_stays_on_its_left_in_persian(tmp_path):
    (face,) = fronts(project(tmp_path, 'a = { text = "{{ name }}" }', "name\nبگیر -½ امتیاز"), "fa")
    assert "-½" in "".join(word.word.text for word in texts(face)[0].lines[0].words)


@pytest.mark.parametrize(
    ("before", "after", "code"),
    [
        ("", 'b = { stroke = "black", stroke_width = 6 }', "overlap"),
        ('b = { stroke = "black", stroke_width = 6 }', "", "low-contrast"),
        ('b = { at = [0, 8, 6.2, 12], fill = "black" }', "", "low-contrast"),
        ('b = { at = [20, 8, 3, 12], fill = "navy" }', "", "low-contrast"),
        ('b = { at = [0, 8, 6.2, 12], fill = "gold" }', 'c = { stroke = "black", stroke_width = 3 }', None),
    ],
)
def test_one_letter_that_a_band_or_a_border_takes_is_named(tmp_path, before, after, code):
    text = 'a = { at = [4, 8, 53, 12], text = "12 gold for every camel", size = 12 }'
    found = findings(project(tmp_path, f"{before}\n{text}\n{after}"))
    assert [finding.code for finding in found] == ([code] if code else [])


def test_a_place_below_0_is_past_the_end_unless_it_is_typed(tmp_path):
    path = project(
        tmp_path, """a = { text = "{{ ['x', 'y'][n - 1] }} {{ ['p', 'q'][-1] }}" }""", "name,n\nA,1\nB,0"
    )
    assert [lines(face) for face in fronts(path)] == [["x q"], ["q"]]
    assert [finding.code for finding in findings(path)] == ["past-the-end"]


def test_a_cell_whose_translation_has_another_number_is_named_once(tmp_path):
    path = project(tmp_path, 'a = { text = "{{ name }}" }', "name,name_fa\nGain 5 coins,۱ سکه بگیر")
    assert [finding.code for finding in findings(path)] == ["stale-translation"]


@pytest.mark.parametrize("fill", ["{{ team }}", "red"])
@pytest.mark.parametrize(("side", "shown"), [(6, (76, 76, 76)), (55, (255, 255, 255))])
def test_a_pip_or_a_swatch_keeps_its_fill_in_black_ink(tmp_path, fill, side, shown):
    boxes = f'a = {{ at = [4, 4, {side}, {side}], fill = "{fill}" }}'
    (face,) = fronts(project(tmp_path, boxes, "name,team\nWolf,red"))
    assert Survey(face.nodes).colour_at(7, 7).resolve("mono") == shown


@pytest.mark.parametrize(
    ("row", "is_doubt"),
    [
        ("2 -1 3", True),
        ("A1 B1", True),
        ("2 - 1 3", False),
        ("A B C\\nD   E", True),
        ("X X\\nXXX", True),
        ("AA BB\\nCC DD", False),
    ],
)
def test_a_maps_gap_or_cell_of_two_characters_is_named(tmp_path, row, is_doubt):
    boxes = f'a = {{ map = "m" }}\n[map.m]\nshape = "square"\ncells = "{row}"'
    assert [finding.code for finding in findings(project(tmp_path, boxes))] == ["ambiguous-input"] * is_doubt


@pytest.mark.parametrize(
    ("count", "cards", "is_doubt"), [("num * 2", 5, True), ("num", 3, False), ("(num or 0) * 2", 4, False)]
)
def test_an_empty_count_in_a_sum_costs_no_card_in_silence(tmp_path, count, cards, is_doubt):
    piece = f'{PIECE}\ncount = "{{{{ {count} }}}}"'
    path = project(tmp_path, 'a = { text = "{{ name }}" }', "name,num\nA,2\nB,\nC,0", piece)
    assert (len(fronts(path)), [one.code for one in findings(path)]) == (
        cards,
        ["ambiguous-input"] * is_doubt,
    )


@pytest.mark.parametrize(
    ("turn", "band"),
    [
        ("at = [8, 20, 47, 10]", "at = [0, 0, 14, 88], rotate = 90"),
        ("at = [8, 20, 47, 10]", "at = [0, 10, 12, 14.7]"),
        ("at = [20, 8, 10, 47], rotate = 90", "at = [0, 0, 63, 14]"),
        ('at = [8, 6, 47, 10], align = "right"', "at = [33, 6, 40, 8], rotate = 45"),
    ],
)
def test_a_later_box_hides_no_letter_unseen_when_either_is_turned(tmp_path, turn, band):
    boxes = f'a = {{ {turn}, text = "12 gold for two camels", size = 13 }}\nb = {{ {band}, fill = "navy" }}'
    assert [finding.code for finding in findings(project(tmp_path, boxes))] == ["overlap"]


@pytest.mark.parametrize("paint", ["fill", "stroke"])
@pytest.mark.parametrize(("level", "codes"), [(5, []), (8, ["picture-cropped"])])
def test_a_pip_that_falls_off_the_card_is_named(tmp_path, paint, level, codes):
    pips = 'a = { each = "range(level)", at = ["{{ 5 + item * 10 }}", 20, 8, 8], ' + paint + ' = "red" }'
    assert [finding.code for finding in findings(project(tmp_path, pips, f"name,level\nA,{level}"))] == codes


@pytest.mark.parametrize(
    "cell",
    [
        "۱۰ ۰۰۰",
        "۲^۷",
        "۲½",
        "(۲, ۷)",
        "۲ : ۷",
        "۹ - ۴ = ؟",
        "۱۲ ÷ ؟ = ۴",
        "۷ - □ = ۳",
        "۳² - ۱",
        "√۹",
        "۹ - ___ = ۴",
        "−۳ − (−۵)",
    ],
)
def test_a_number_in_parts_keeps_their_order_in_persian(tmp_path, cell):
    (face,) = fronts(project(tmp_path, 'a = { text = "{{ name }}" }', f'name\n"{cell}"'), "fa")
    assert "".join(word.word.text for word in texts(face)[0].lines[0].words) == cell


def test_a_suit_stays_with_its_rank_among_persian_words(tmp_path):
    (face,) = fronts(project(tmp_path, 'a = { text = "{{ name }}" }', "name\nدست برنده K♦ Q♣ است"), "fa")
    assert "K♦ Q♣" in "".join(word.word.text for word in texts(face)[0].lines[0].words)


@pytest.mark.parametrize(("text", "face_used"), [("Gain 7", "regular"), ("**Gain 7**", "bold")])
def test_a_character_that_a_font_leaves_blank_comes_from_the_next(tmp_path, text, face_used):
    font = TTFont(BUNDLED["regular"])
    font["glyf"][font.getBestCmap()[ord("7")]] = Glyph()
    font.save(tmp_path / "demo.ttf")
    (face,) = fronts(project(tmp_path, f'a = {{ text = "{text}", font = "demo.ttf" }}'))
    first, _, seven = (word.word for word in texts(face)[0].lines[0].words)
    assert (first.font.face.path.name, seven.font.face.path) == ("demo.ttf", BUNDLED[face_used])


def test_an_empty_place_in_a_split_cell_moves_no_other(tmp_path):
    path = project(tmp_path, 'a = { text = "{{ (name | split)[2] }} @game_2024" }', 'name\n"5,,7,9"')
    assert lines(fronts(path, "fa")[0]) == ["۷ @game_2024"]


@pytest.mark.parametrize(("other", "shown"), [("شر", ["خیر"]), ("دو بار", [])])
def test_good_beside_evil_is_no_no(tmp_path, other, shown):
    path = project(tmp_path, 'a = { when = "name", text = "{{ name }}" }', f"name\nخیر\n{other}")
    assert lines(fronts(path, "fa")[0]) == shown


def test_an_empty_label_that_grows_keeps_its_place_in_a_row(tmp_path):
    boxes = """a = { at = [4, 9, 45, 9], flow = "row", gap = 0 }
b = { inside = "a", each = ["1", "", ""], text = "{{ item }}", grow = true }"""
    (one,) = texts(fronts(project(tmp_path, boxes))[0])
    assert one.box.right <= 20


def test_a_picture_named_without_its_ending_keeps_its_sign(tmp_path):
    colours = {"-1": (255, 0, 0), "1": (0, 0, 255), "1-2": (0, 255, 0), "1_2": (0, 0, 0)}
    for name, colour in colours.items():
        picture(tmp_path, f"art/{name}.png", colour)
    path = project(tmp_path, 'a = { image = "art/{{ name }}" }', "\n".join(["name", *colours]))
    assert [Survey(face.nodes).colour_at(30, 44).rgb for face in fronts(path)] == list(colours.values())
    assert [side_named(load_design(path).pieces, f"cards/{name}")[1].row for name in ("-1", "1")] == [2, 3]
    (tmp_path / "art/-1.png").unlink()
    assert "art/-1" in str(mistakes(path))


def test_a_cells_star_is_no_part_of_the_layouts_bold(tmp_path):
    path = project(tmp_path, 'a = { text = "**{{ a }}/{{ b }}**" }', "name,a,b\nLord,1+*,2+*\nMaro,*,*")
    assert [lines(face) for face in fronts(path)] == [["1+*/2+*"], ["*/*"]]


def test_a_black_icon_on_a_night_blue_ground_is_named(tmp_path):
    cube(tmp_path, "black.svg", "black")
    found = findings(project(tmp_path, 'a = { text = "Pay {black.svg}", fill = "#1b2545" }'))
    assert [finding.code for finding in found] == ["low-contrast"]


@pytest.mark.parametrize("cells", ["yes -", "x -", "1 -", "✅ ❌", "T F", "هست نیست"])
def test_any_usual_no_is_false_in_its_column(tmp_path, cells):
    path = project(
        tmp_path, 'a = { when = "fly", text = "Flies" }', "name,fly\nBat,{}\nCow,{}".format(*cells.split())
    )
    assert [lines(face) for face in fronts(path)] == [["Flies"], []]


def test_a_minus_right_after_the_braces_is_a_minus(tmp_path):
    assert lines(fronts(project(tmp_path, 'a = { text = "Score {{-cost}}" }', "name,cost\nA,3"))[0]) == [
        "Score −3"
    ]


def test_what_lies_on_a_map_or_along_its_columns_stays_with_them_in_persian(tmp_path):
    boxes = """m = { at = [5, 20, 40, 20], map = "m" }
star = { at = [7, 22, 6, 6], shape = "star", fill = "gold" }
top = { each = [1, 2], at = ["{{ item * 10 - 5 }}", 12, 10, 7], text = "{{ item }}" }
first = { at = [5, 41, 40, 20], flow = "row", gap = 0 }
blank = { inside = "first", each = "range(4)", stroke = "gray", grow = true }
row = { at = [5, 62, 40, 8], flow = "row", gap = 0 }
low = { inside = "row", each = [3, 4, 5, 6], text = "{{ item }}", grow = true }
[map.m]\nshape = "square"\ncells = "....\\n...." """
    (face,) = fronts(project(tmp_path, boxes), "fa")
    assert (places(face)["m"][0], places(face)["star"][0]) == (18, 20)
    assert [round(text.box.centre[0]) for text in texts(face)] == [23, 33, 23, 33, 43, 53]


def test_an_arrow_that_the_row_chooses_does_not_turn_in_persian(tmp_path):
    path = project(
        tmp_path, """a = { text = "{{ '→' if name == 'right' else '←' }}" }""", "name\nright\nleft"
    )
    assert [lines(face) for face in fronts(path, "fa")] == [["→"], ["←"]]


@pytest.mark.parametrize(
    ("label", "cell", "shown"),
    [
        ("جواب", "۱۲ ÷ ۳", "۱۲ ÷ ۳ جواب:"),
        ("جواب", "C++", "C++ جواب:"),
        ("Reward", "۲ سکه بگیرید", "سکه ۲ :Reward"),
    ],
)
def test_a_label_does_not_turn_its_cell_round(tmp_path, label, cell, shown):
    (face,) = fronts(project(tmp_path, f'a = {{ text = "{label}: {{{{ name }}}}" }}', f"name\n{cell}"), "fa")
    assert shown in "".join(word.word.text for word in texts(face)[0].lines[0].words)


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_a_cell_serves_in_an_icons_name_a_tag_and_a_key_in_either_language(tmp_path, lang):
    cube(tmp_path, "gem1.svg", "red")
    boxes = """a = { height = 20, text = "Pay {./{{ kind }}.svg}" }
b = { y = 20, height = 20, text = '<span style="color:{{ tone }}">Red</span>' }
c = { y = 40, text = "{{ {'gem1x': 'Found'}[kind ~ 'x'] }}" }"""
    (face,) = fronts(project(tmp_path, boxes, "name,kind,tone\nWolf,gem1,#aa0000"), lang)
    pay, red, _ = texts(face)
    assert (len(pay.extras), red.lines[0].words[0].colour.rgb) == (1, (170, 0, 0))
    assert lines(face)[1:] == ["Red", "Found"]


@pytest.mark.parametrize(
    "row",
    [
        'r = { at = [5, 8, 45, 8], flow = "row", gap = 0 }\nc = { inside = "r", width = 5, fill = "gray" }',
        "r = { at = [10, 8, 40, 8], columns = 4, gap = 0 }",
        'r = { at = [10, 52, 40, 8], flow = "row", gap = 0 }',
    ],
)
def test_any_row_with_a_box_for_each_column_of_a_map_stays_with_them_in_persian(tmp_path, row):
    boxes = f"""m = {{ at = [10, 20, 40, 20], map = "m" }}\n{row}
top = {{ inside = "r", each = [1, 2, 3, 4], text = "{{{{ item }}}}", grow = true }}
[map.m]\nshape = "square"\ncells = "....\\n...." """
    (face,) = fronts(project(tmp_path, boxes), "fa")
    assert [round(text.box.centre[0] - places(face)["m"][0]) for text in texts(face)] == [5, 15, 25, 35]


@pytest.mark.parametrize(
    ("mirror", "keys", "mark", "is_doubted"),
    [
        ("", "", (40, 700, 160, 820), True),
        ("", "", (200, 100, 430, 300), False),
        ("", ', fill = "white"', (40, 700, 160, 820), False),
        ("mirror = true", "", (40, 700, 160, 820), False),
        ("mirror = false", "", (40, 700, 160, 820), False),
    ],
)
def test_words_that_change_sides_on_a_lopsided_frame_are_in_doubt(tmp_path, mirror, keys, mark, is_doubted):
    frame = Image.new("RGB", (630, 880), "white")
    frame.paste("orange", mark)
    frame.save(tmp_path / "frame.png")
    boxes = f'{mirror}\nf = {{ image = "frame", fit = "cover" }}\n'
    boxes += f'a = {{ at = [5, 71, 11, 11], text = "{{{{ atk }}}}"{keys} }}'
    path = project(tmp_path, boxes, "atk\n7\n1")
    assert [finding.code for finding in findings(path, lang="fa")] == ["ambiguous-input"] * is_doubted
    assert not findings(path, lang="en")


def test_what_points_where_its_row_says_does_not_turn_in_persian(tmp_path):
    boxes = """a = { height = 20, when = "way == 'right'", text = "→" }
b = { at = [20, 30, 20, 20], rotate = "{{ angle }}", text = "1" }"""
    path = project(tmp_path, boxes, "way,angle\nright,90")
    (english,), (persian,) = fronts(path), fronts(path, "fa")
    assert lines(persian)[0] == "→"
    assert len({Survey(face.nodes).lettering[1].transform.b for face in (english, persian)}) == 1


@pytest.mark.parametrize("pattern", ["↑ ↑ ←", "□■■", "x.ir/c/12"])
def test_a_pattern_or_an_address_prints_as_typed_in_persian(tmp_path, pattern):
    (face,) = fronts(project(tmp_path, 'a = { text = "{{ name }}" }', f"name\n{pattern}"), "fa")
    words = [word.word for word in texts(face)[0].lines[0].words]
    assert "".join(word.text for word in words) == pattern
    assert not any(word.rtl for word in words)


@pytest.mark.parametrize(
    ("boxes", "rows"),
    [
        ("a = { text = \"<span style='color:red'>■</span> <span style='color:green'>■</span>\" }", "id\n1"),
        (
            'a = { height = 20, image = "{star}", tint = "red" }\nb = { like = "a", y = 30, tint = "blue" }',
            "id\n1",
        ),
        ('a = { padding = 9, image = "{star}", tint = "{{ team }}" }', "team\nred\nblue"),
        ('a = { text = "Go", color = "{{ team }}" }', "team\nmaroon\nblue"),
    ],
)
def test_signs_and_tints_that_print_alike_in_black_ink_are_named(tmp_path, boxes, rows):
    path = project(tmp_path, boxes, rows)
    assert [one.code for one in findings(path, ink="mono")] == ["suits-too-alike"]
    assert "suits-too-alike" not in [one.code for one in findings(path)]


def test_a_dark_coloured_sign_keeps_its_hue_on_a_press_and_dark_words_take_black(tmp_path):
    path = project(
        tmp_path, "a = { text = \"<span style='color:blue'>■</span> <span style='color:blue'>go</span>\" }"
    )
    press = Separation("full", profile_of(read_options(cmyk=True)))
    sign, *_, word = texts(fronts(path)[0])[0].lines[0].words
    assert [any(press.text(one.colour, one.size).inks[:3]) for one in (sign, word)] == [True, False]


def test_cards_added_to_a_built_in_game_follow_its_suits_and_its_back(tmp_path):
    (tmp_path / "e.csv").write_text("suit,value\nblue,11")
    (path := tmp_path / "more.toml").write_text(
        'format = 2\ngame = "cities"\n[[piece]]\nname = "extra"\nlist = "e.csv"\n'
        '[suits.blue]\ncolor = "hotpink"\n[back]\ncolor = "maroon"'
    )
    (card,) = stack(path, part="extra").pieces
    assert card.back().nodes == stack(path).pieces[0].back().nodes
    assert Survey(card.back().nodes).colour_at(1, 40).rgb == (128, 0, 0)
    assert load_design(path).added.pieces["extra"].listed.cards[0].colour == "#ff69b4"


def test_a_fixed_row_of_pips_that_runs_off_the_card_is_a_warning(tmp_path):
    boxes = 'a = { each = "range(12)", at = ["{{ 5 + item * 8 }}", 5, 7, 7], fill = "red" }'
    assert [one.code for one in findings(project(tmp_path, boxes, "id\n1"))] == ["picture-cropped"]


@pytest.mark.parametrize(
    ("when", "shown"),
    [("type == 'Beast' or 'Event' or 'Hero'", [1, 1, 0]), ("type != 'Beast' and 'Event'", [0, 0, 1])],
)
def test_either_and_neither_may_be_written_as_they_are_said(tmp_path, when, shown):
    path = project(tmp_path, f'a = {{ when = "{when}", text = "Go" }}', "type\nBeast\nEvent\nTool")
    assert [len(lines(face)) for face in fronts(path)] == shown


@pytest.mark.parametrize(("word", "is_slip"), [("Beasts", True), ("beast", False), ("Hero", False)])
def test_a_word_that_no_cell_has_and_one_nearly_has_is_in_doubt(tmp_path, word, is_slip):
    path = project(tmp_path, f"a = {{ when = \"type == '{word}'\", text = 'Go' }}", "type\nBeast\nTool")
    assert [one.code for one in findings(path)] == ["ambiguous-input"] * is_slip


@pytest.mark.parametrize(("name", "is_doubt"), [("Wolf", True), ("Wolf.png", False)])
def test_two_bitmaps_of_one_stem_are_in_doubt(tmp_path, name, is_doubt):
    picture(tmp_path, "Wolf.png", "red")
    picture(tmp_path, "wolf.jpg", "blue")
    path = project(tmp_path, 'a = { image = "{{ name }}" }', f"name\n{name}")
    assert [one.code for one in findings(path)] == ["ambiguous-input"] * is_doubt


@pytest.mark.parametrize(
    ("shape", "side", "text"), [("diamond", 14, "Free VP"), ("triangle", 25, "Draw two more cards now")]
)
def test_lines_stay_inside_a_pointed_shape(tmp_path, shape, side, text):
    box = (
        f'a = {{ at = [9, 9, {side}, {side}], shape = "{shape}", fill = "red", text = "{text}", size = 14 }}'
    )
    (face,) = fronts(project(tmp_path, box))
    corners = (corner for line in texts(face)[0].lines for corner in line.ink.inset(0.15).corners())
    assert {Survey(face.nodes).colour_at(*corner).rgb for corner in corners} == {(255, 0, 0)}


def test_a_picture_that_shows_only_a_strip_beside_a_later_box_is_hidden(tmp_path):
    picture(tmp_path, "a.png", "red")
    boxes = 'a = { at = [5, 13, 30, 30], image = "a" }\nb = { at = [4, 15, 55, 40], fill = "navy" }'
    assert [one.code for one in findings(project(tmp_path, boxes))] == ["picture-cropped"]


def test_a_tint_that_a_cut_out_bitmap_cannot_take_is_a_warning(tmp_path):
    Image.new("RGBA", (900, 900), "#00000080").save(tmp_path / "a.png")
    path = project(tmp_path, 'a = { padding = 9, image = "a", tint = "red" }', "id\n1")
    assert [one.code for one in findings(path)] == ["left-out"]


def test_a_picture_is_found_however_its_accent_is_stored(tmp_path):
    picture(tmp_path, "Cafe\u0301.png", "red")
    assert not findings(project(tmp_path, 'a = { image = "{{ name }}" }', "name\nCaf\u00e9"))


def test_commas_between_a_maps_cells_are_in_doubt(tmp_path):
    boxes = 'm = { padding = 5, map = "m" }\n[map.m]\ncells = "A,B,C"'
    assert [one.code for one in findings(project(tmp_path, boxes, "id\n1"))] == ["ambiguous-input"]


@pytest.mark.parametrize(("least", "is_doubt"), [(20, True), (0.2, False)])
def test_a_percentage_that_is_compared_with_a_whole_number_is_in_doubt(tmp_path, least, is_doubt):
    path = project(tmp_path, f'a = {{ when = "chance > {least}", text = "Go" }}', "chance\n50%")
    assert ["write 0.2" in str(one.message) for one in findings(path)] == [True] * is_doubt


def test_a_bar_keeps_its_fill_and_a_pale_icon_shows_when_ink_is_saved(tmp_path):
    boxes = """bar = { at = [5, 17, "{{ hp * 10 }}", 5], fill = "red" }
a = { y = 40, fill = "black", text = '<span style="color:yellow">{sun}</span>' }"""
    (face,) = fronts(project(tmp_path, boxes, "hp\n5"), ink="low")
    assert Survey(face.nodes).colour_at(40, 19).resolve("low") == (255, 0, 0)
    assert contrast(Survey(icons(face)[0].nodes).colour_at(0, 0).rgb, "#ffffff") >= 3


def test_many_pips_give_up_their_gaps_first(tmp_path):
    boxes = 'r = { at = [4, 20, 30, 8], flow = "row" }\n'
    boxes += 'pip = { inside = "r", each = "range(10)", image = "{sun}" }'
    assert places(fronts(project(tmp_path, boxes))[0])["pip"][2] > 2.4


@pytest.mark.parametrize(("mark", "left"), [((0, 0, 200, 190), 4), ((200, 0, 430, 190), 47)])
@pytest.mark.parametrize("place", ["at = [4, 72, 12, 12]", 'inside = "bar", at = [4, 3, 12, 12]'])
def test_what_lies_on_a_lopsided_picture_stays_with_it_in_persian(tmp_path, mark, left, place):
    bar = Image.new("RGB", (630, 190), "white")
    bar.paste("red", mark)
    bar.save(tmp_path / "bar.png")
    boxes = f'bar = {{ at = [0, 69, 63, 19], image = "bar" }}\na = {{ {place}, text = "1" }}'
    (face,) = fronts(project(tmp_path, boxes), "fa", bleed=3)
    assert places(face)["a"][0] == left
    assert Survey(face.nodes).opacity_at(-2, 90) == 1


@pytest.mark.parametrize(
    "boxes",
    [
        'bg = { image = "pale", fit = "cover" }\np = { at = [4, 10, 55, 20], fill = "black", opacity = 0.7 }',
        'bg = { fill = "navy" }\nw = { at = [5, 0, 53, 40], image = "{sun}", opacity = 0.15 }',
    ],
)
def test_words_over_something_translucent_still_read_when_ink_is_saved(tmp_path, boxes):
    picture(tmp_path, "pale.png", "ivory", (750, 1050))
    words = 'a = { at = [4, 10, 55, 20], text = "Go", color = "white", align = "centre" }'
    build(
        project(tmp_path, f"{boxes}\n{words}"),
        out=tmp_path,
        lang="en",
        part="cards",
        format="png",
        ink="low",
        layout="single",
        bleed=0,
        dpi=254,
    )
    page = Image.open(sorted(tmp_path.rglob("game-cards-en*.png"))[0]).convert("L")
    darkest, lightest = page.crop((290, 190, 340, 210)).getextrema()
    assert lightest - darkest > 130


def test_a_maps_key_keeps_its_colour_in_black_ink(tmp_path):
    boxes = """m = { at = [5, 5, 40, 20], map = "m" }
wall = { inside = "m", when = "cell == '#'", fill = "black" }
key = { at = [5, 40, 40, 12], fill = "black", text = "Wall" }\n[map.m]\ncells = "#." """
    assert Survey(fronts(project(tmp_path, boxes), ink="mono")[0].nodes).colour_at(40, 45).resolve(
        "mono"
    ) == (0, 0, 0)


def test_a_frame_that_another_card_size_would_crop_is_a_warning(tmp_path):
    picture(tmp_path, "frame.png", "red", (1500, 2100))
    path = project(tmp_path, 'a = { image = "frame" }', "id\n1")
    assert [[one.code for one in findings(path, card=card)] for card in ("poker", "tarot")] == [
        [],
        ["picture-cropped"],
    ]


def test_spaces_after_a_label_are_room_to_write_in(tmp_path):
    near, far = (fronts(project(tmp_path, f'a = {{ text = "A:{" " * n}B:" }}'))[0] for n in (1, 20))
    assert texts(far)[0].lines[0].ink.width > texts(near)[0].lines[0].ink.width + 10


@pytest.mark.parametrize("size", [(750, 1050), (825, 1125)])
def test_a_picture_of_the_whole_card_is_a_finished_face_under_any_fit(tmp_path, size):
    picture(tmp_path, "night.png", "navy", size)
    (face,) = fronts(project(tmp_path, 'a = { image = "night" }'), bleed=3)
    assert [Survey(face.nodes).opacity_at(*spot) for spot in ((-2, -2), (65, 90))] == [1, 1]


def test_a_tiles_east_stays_in_the_east_in_persian(tmp_path):
    path = project(tmp_path, 'a = { at = [50, 40, 9, 9], text = "{{ east }}" }', "East\n9")
    assert places(fronts(path, "fa")[0])["a"][0] == 50


@pytest.mark.parametrize(
    "row",
    [
        'r = { at = [10, 8, 40, 8], flow = "row", gap = 0 }\n'
        'a = { inside = "r", each = [1, 2], text = "{{ item }}", grow = true }',
        "g = { at = [10, 42, 40, 10], grid = { side = 10, numbered = true } }",
    ],
)
def test_figures_that_span_a_maps_columns_run_from_the_left_in_persian(tmp_path, row):
    boxes = f'm = {{ at = [10, 20, 40, 20], map = "m" }}\n{row}\n[map.m]\ncells = "....\\n...."'
    first, second, *_ = texts(fronts(project(tmp_path, boxes), "fa")[0])
    assert first.box.x < second.box.x


@pytest.mark.parametrize(("cell", "shown"), [("gain 2 HP", "Gain 2 HP"), ("GREY WOLF", "Grey Wolf")])
def test_a_title_keeps_the_capitals_that_are_meant(tmp_path, cell, shown):
    (face,) = fronts(project(tmp_path, 'a = { text = "{{ name | title }}" }', f"name\n{cell}"))
    assert lines(face) == [shown]


@pytest.mark.parametrize(("cells", "shown"), [("Y\nN\nY (night)", [1, 0, 1]), ("2\n-\nn/a", [1, 0, 0])])
def test_a_no_stays_false_beside_a_qualified_yes_or_a_number(tmp_path, cells, shown):
    path = project(tmp_path, 'a = { when = "flies", text = "Go" }', f"flies\n{cells}", PIECE + "\nheader = 1")
    assert [len(lines(face)) for face in fronts(path)] == shown


def test_a_pair_of_statistics_has_one_order_on_every_persian_card(tmp_path):
    path = project(tmp_path, 'a = { text = "{{ atk }}/{{ def }}" }', "atk,def\n3,1\n*,1\n3+,1\n-,1")
    shown = ["".join(word.word.text for word in texts(face)[0].lines[0].words) for face in fronts(path, "fa")]
    assert [words[-1] for words in shown] == ["۱"] * 4


def test_the_games_title_is_reached_beside_a_column_title(tmp_path):
    path = project(
        tmp_path, 'a.text = "{{ game_title }}: {{ title }}"', "Title\nWolf", top='text.en.title = "Hunt"'
    )
    assert lines(fronts(path)[0]) == ["Hunt: Wolf"]


@pytest.mark.parametrize("word", ["gold barr", "2"])
def test_an_icon_that_the_projects_folder_lacks_is_named_whatever_its_name(tmp_path, word):
    picture(tmp_path, "icons/gold bar.svg")
    path = project(tmp_path, 'a.text = "{{ name }}"', f"name\nPay {{{word}}}", top='icons = "icons"')
    assert [one.code for one in findings(path)] == ["unknown-icon"]


@pytest.mark.parametrize(
    ("keys", "stays"),
    [
        ([f'text = "{{{{ {side} }}}}"' for side in "wens"], True),
        ([f'text = "x", when = "\'{side}\' in exits"' for side in "WENS"], True),
        (['text = "غرب"', 'text = "شرق"'], True),
        (['text = "{{ exit_west }}"', 'text = "{{ exit_east }}"'], True),
        (['text = "{{ w }}"', 'text = "{{ e }}"'], False),
        (['text = "Right"', 'text = "Wrong"'], False),
    ],
)
def test_boxes_that_name_their_sides_keep_them_in_persian(tmp_path, keys, stays):
    boxes = "\n".join(f"b{n} = {{ at = [4, {4 + 12 * n}, 20, 9], {own} }}" for n, own in enumerate(keys))
    (face,) = fronts(
        project(tmp_path, boxes, "name,n,e,s,w,exits,exit_west,exit_east\nHall,1,2,3,4,NESW,5,6"), "fa"
    )
    assert {x for x, *_ in places(face).values()} == {4 if stays else 39}


@pytest.mark.parametrize(("life", "codes"), [(8, []), (14, ["picture-cropped"])])
def test_a_bar_that_runs_off_the_card_is_named(tmp_path, life, codes):
    path = project(tmp_path, 'a = { at = [4, 9, "{{ life * 7 }}", 5], fill = "red" }', f"life\n{life}")
    assert [finding.code for finding in findings(path)] == codes


def test_a_header_that_is_added_to_a_list_without_one_is_noticed(tmp_path):
    box, piece = """a.text = "{{ row['column A'] }} {{ row['column B'] }}" """, f"{PIECE}\nheader = 0"
    design = load_design(project(tmp_path, box, "Name,Text\nWolf,Bites", piece))
    assert [finding.code for finding in design.findings] == ["ambiguous-input"]


@pytest.mark.parametrize(
    ("keys", "persian"),
    [
        ('each = [1, "→", 2], text = "{{ item }}"', ["۱", "←", "۲"]),
        ('each = [1, "→", 2], text = "{{ item }}", mirror = false', ["۱", "→", "۲"]),
        ('each = ["↓", "→", "↑"], text = "{{ item }}"', ["↓", "→", "↑"]),
        ("""each = [1, 2], text = "{{ item }} {{ '→' if item < 2 else '' }}" """, ["۱ ←", "۲"]),
    ],
)
def test_the_arrows_between_a_track_s_steps_turn_with_it(tmp_path, keys, persian):
    boxes = f"""a = {{ at = [4, 4, 55, 20], flow = "row" }}\nb = {{ inside = "a", grow = true, {keys} }}"""
    assert [line.strip() for line in lines(fronts(project(tmp_path, boxes), "fa")[0])] == persian


def test_a_bracket_on_a_map_points_the_same_way_in_persian(tmp_path):
    boxes = """a = { map = "river" }\nb = { inside = "a", text = "{{ cell }}" }"""
    path = project(tmp_path, boxes, top='[map.river]\ncells = "><"')
    english, persian = (
        [
            word.word.glyphs
            for one in Survey(fronts(path, lang)[0].nodes).lettering
            for word in one.text.lines[0].words
        ]
        for lang in ("en", "fa")
    )
    assert persian == english
    assert english[0] != english[1]


@pytest.mark.parametrize(("speed", "codes"), [(5, []), (7, ["picture-cropped"])])
def test_a_marker_that_falls_off_the_card_is_named(tmp_path, speed, codes):
    path = project(tmp_path, 'a = { at = ["{{ speed * 10 }}", 9, 6, 6], fill = "red" }', f"speed\n{speed}")
    assert [finding.code for finding in findings(path)] == codes


def test_an_arrow_into_a_map_points_the_same_way_in_persian(tmp_path):
    boxes = """a = { at = [14, 10, 40, 40], map = "land" }
gate = { at = [4, 14, 9, 9], text = "→" }
then = { at = [4, 72, 9, 9], text = "→" }"""
    (face,) = fronts(project(tmp_path, boxes, top='[map.land]\ncells = "..\\n.."'), "fa")
    assert lines(face) == ["→", "←"]


@pytest.mark.parametrize(("sign", "codes"), [("", ["suits-too-alike"]), ("{star}", [])])
def test_cells_of_one_grey_need_a_sign(tmp_path, sign, codes):
    boxes = f"""a = {{ at = [5, 5, 50, 30], map = "land" }}
b = {{ inside = "a", fill = "{{{{ 'gold' if cell == 'G' else 'lightblue' }}}}" }}
c = {{ inside = "a", when = "cell == 'G'", image = "{sign}" }}"""
    path = project(tmp_path, boxes, top='[map.land]\ncells = "GW"')
    assert [finding.code for finding in findings(path, ink="mono")] == codes


def test_a_box_that_a_value_places_loses_its_fill_in_low_ink(tmp_path):
    box = 'a = { at = ["{{ edge }}", 5, 45, 45], fill = "navy" }'
    (face,) = fronts(project(tmp_path, box, top="[values]\nedge = 5"), ink="low")
    assert min(Survey(face.nodes).colour_at(25, 25).resolve("low")) > 240


def test_signs_of_one_grey_are_named_even_if_a_pip_has_one_of_their_colours(tmp_path):
    signs = "".join(f"<span style='color:{colour}'>●</span> " for colour in ("#4f9a63", "#8563b0"))
    boxes = f"""a = {{ at = [5, 5, 50, 20], text = "{signs}", size = 20 }}
pip = {{ at = [5, 40, 6, 6], fill = "#4f9a63" }}"""
    assert [finding.code for finding in findings(project(tmp_path, boxes), ink="mono")] == ["suits-too-alike"]


def test_a_card_s_art_does_not_tell_its_grey_from_another(tmp_path):
    for name, colour in (("a", "black"), ("b", "white")):
        Image.new("RGB", (600, 600), colour).save(tmp_path / f"{name}.png")
    boxes = """pip = { at = [5, 5, 8, 8], fill = "{{ team }}" }
art = { at = [5, 20, 50, 50], image = "{{ art }}", fit = "cover" }"""
    path = project(tmp_path, boxes, "team,art\ngold,a.png\nlightblue,b.png")
    assert [finding.code for finding in findings(path, ink="mono")] == ["suits-too-alike"]


@pytest.mark.parametrize(
    ("when", "is_shown"),
    [
        ("type in 'Beast Monster'", True),
        ("type not in 'Beast Monster'", False),
        ("type in 'Spell Event'", False),
        ("type ~ '-' ~ size == 'Beast-Small'", True),
        ("type ~ '-' ~ size == 'Beast-Large'", False),
        ("type + '-' + size == 'Beast-Small'", True),
        ("type + '-' == 'Spell-'", False),
        ("[type, size] | join('-') == 'Beast-Small'", True),
        ("[type, size] | join('-') | lower | replace('-', ' ') == 'beast small'", True),
    ],
)
def test_a_condition_on_translated_cells_holds_in_every_edition(tmp_path, when, is_shown):
    rows = "type,type_fa,size,size_fa\nBeast,جانور,Small,کوچک"
    path = project(tmp_path, f'a = {{ when = "{when}", fill = "red" }}', rows)
    assert ["a" in places(fronts(path, lang)[0]) for lang in ("en", "fa")] == [is_shown] * 2


def test_joined_cells_compare_alike_inside_a_text_of_any_language(tmp_path):
    boxes = """a = { text = "{% if type ~ cost == 'Beast3' %}{{ type ~ ' ' ~ cost }}{% endif %}" }"""
    path = project(tmp_path, boxes, "type,type_fa,cost\nBeast,جانور,3")
    assert [lines(fronts(path, lang)[0]) for lang in ("en", "fa")] == [["Beast 3"], ["جانور ۳"]]


def test_a_translated_item_still_names_its_colour(tmp_path):
    boxes = 'a = { each = "teams", x = 9, y = "{{ index * 20 }}", width = 40, height = 9, text = "{{ item }}"'
    top = '[values]\nteams = { en = ["red", "blue"], fa = ["آتش", "آب"] }'
    (face,) = fronts(project(tmp_path, boxes + ', fill = "{{ item }}" }', top=top), "fa")
    assert lines(face) == ["آتش", "آب"]
    assert [Survey(face.nodes).colour_at(15, y).rgb for y in (24, 44)] == [(255, 0, 0), (0, 0, 255)]


@pytest.mark.parametrize(("flow", "size"), [("columns = 3", ""), ('flow = "row"', ", width = 15")])
def test_a_blank_keeps_its_place_in_a_table_or_a_track(tmp_path, flow, size):
    def last_at(items):
        boxes = f"""a = {{ at = [5, 5, 50, 12], {flow} }}
b = {{ inside = "a", each = "{items}", text = "{{{{ item }}}}"{size} }}"""
        return texts(fronts(project(tmp_path, boxes))[0])[-1].box

    assert last_at("[1, '', 3]") == last_at("[1, 2, 3]")


@pytest.mark.parametrize(
    ("when", "is_slip"),
    [
        ("cell == 'm'", True),
        ("cell == 'Tree'", True),
        ("cell == 'M' or cell == 'm' or cell == 'W'", False),
        ("cell in 'MT'", False),
        ("kind == 'm'", True),
        ("kind == 'M'", False),
    ],
)
def test_a_letter_that_no_cell_can_equal_is_a_slip(tmp_path, when, is_slip):
    boxes = (
        f'a = {{ at = [5, 5, 50, 30], map = "land" }}\nb = {{ inside = "a", when = "{when}", fill = "gold" }}'
    )
    path = project(tmp_path, boxes, "kind\nM", top='[map.land]\ncells = "MT"')
    assert [finding.code for finding in findings(path)] == ["ambiguous-input"] * is_slip


@pytest.mark.parametrize(
    ("boxes", "is_mirrored"),
    [
        (
            'a = { at = [4, 4, 20, 9], text = "Left hand" }\nb = { x = 39, text = "Right hand" }',
            False,
        ),
        (
            'a = { at = [4, 4, 20, 9], text = "Pass it left" }\nb = { x = 39, text = "Or else right" }',
            True,
        ),
        (
            'a = { at = [4, 4, 55, 9], flow = "row" }\n'
            'b = { inside = "a", each = ["Left", "Centre", "Right"], text = "{{ item }}", grow = true }',
            False,
        ),
    ],
)
def test_a_label_that_names_its_side_stays_there(tmp_path, boxes, is_mirrored):
    first, *_, last = texts(fronts(project(tmp_path, boxes), "fa")[0])
    assert (first.box.x > last.box.x) == is_mirrored


@pytest.mark.parametrize("is_bare", [True, False])
def test_a_word_in_braces_that_names_a_nearby_icon_is_a_slip(tmp_path, is_bare):
    path = project(tmp_path, 'a = { text = "{{ text }}" }', "text\nGain {sword}")
    path = tmp_path / "cards.csv" if is_bare else path
    assert not findings(path)
    picture(tmp_path, "icons/sword.svg")
    (finding,) = findings(path)
    assert finding.code == "unknown-icon" and "icons/sword.svg" in str(finding.message)


@pytest.mark.parametrize(
    ("size", "count", "options"), [("25x60", 27, {"gap": 3}), ("20x40", 38, {"bleed": 3})]
)
def test_the_label_and_the_ruler_do_not_meet_in_a_corner(tmp_path, size, count, options):
    piece = f'{PIECE}\nback = "card"\nsize = "{size}"\ncount = {count}'
    assert not findings(project(tmp_path, 'a = { text = "1" }', piece=piece), lang="fa", **options)


def test_a_white_icon_on_a_dark_picture_stays_white_in_every_ink(tmp_path):
    picture(tmp_path, "night.png", "#101020", (750, 1050))
    (tmp_path / "white.svg").write_text(HALF.replace("<path", '<path fill="white"'))
    boxes = """a = { image = "night.png" }
b = { at = [9, 9, 40, 40], image = "white.svg" }
c = { y = 60, text = "{white.svg}" }"""
    (face,) = fronts(project(tmp_path, boxes), ink="low")
    colours = Survey(face.nodes).colour_at(26, 29), Survey(icons(face)[0].nodes).colour_at(-0.2, 0)
    assert [(one.tone, one.resolve("low")) for one in colours] == [(Tone.PICTURE, (255, 255, 255))] * 2


@pytest.mark.parametrize(("row", "codes"), [("A\\tB\\t\\tC", ["ambiguous-input"]), ("A\\tB\\tC", [])])
def test_an_empty_cell_of_a_pasted_map_is_a_gap(tmp_path, row, codes):
    top = f'[map.land]\ncells = "A\\tB\\tC\\tD\\n{row}"'
    path = project(tmp_path, 'a = { at = [5, 5, 50, 30], map = "land" }', top=top)
    assert [finding.code for finding in findings(path)] == codes


@pytest.mark.parametrize("cell", ["-", "None"])
def test_a_cell_that_says_no_is_not_found_inside_another_word(tmp_path, cell):
    boxes = """a = { when = "weakness in 'Snow Fire'", fill = "red" }"""
    faces = fronts(project(tmp_path, boxes, f"weakness\n{cell}\nFire"))
    assert ["a" in places(face) for face in faces] == [False, True]


TICKS = """row = { at = [5, 5, 40, 6], flow = "row" }
tick = { inside = "row", each = "range(hp)", width = 5, height = 5, stroke = "black" }
"""


@pytest.mark.parametrize(
    ("boxes", "hp", "code"),
    [
        (TICKS, 7, None),
        (TICKS, 20, "cell-too-small"),
        (TICKS + 'badge = { at = [33, 3, 20, 12], fill = "navy" }', 7, "picture-cropped"),
        ('a = { at = [4, 44, 55, 84], grid = { shape = "square", side = 8 } }', 1, "picture-cropped"),
        ('a = { at = [-9, -9, 90, 120], grid = { shape = "square", side = 8 } }', 1, None),
    ],
)
def test_boxes_to_tick_are_not_lost_in_silence(tmp_path, boxes, hp, code):
    found = findings(project(tmp_path, boxes, f"hp\n{hp}"))
    assert [one.code for one in found if not one.is_note] == [code] * bool(code)


@pytest.mark.parametrize(
    ("cells", "scatter", "is_named"),
    [("M???", "M = 1", False), ("M???", "m = 1", True), ("MF??", "M = 1", True)],
)
def test_a_kind_of_cell_that_nothing_draws_is_named(tmp_path, cells, scatter, is_named):
    boxes = """land = { at = [5, 5, 50, 50], map = "land" }
field = { inside = "land", stroke = "gray" }
peak = { inside = "land", when = "cell == 'M'", image = "{peak}" }"""
    top = f'[map.land]\ncells = "{cells}"\nscatter = {{ {scatter} }}\n'
    found = findings(project(tmp_path, boxes, top=top))
    assert ("suits-too-alike" in [one.code for one in found]) == is_named


@pytest.mark.parametrize("ink", ["low", "mono"])
def test_a_marked_answer_is_marked_in_every_ink(tmp_path, ink):
    boxes = """a = { at = [5, 5, 50, 10], text = "A", fill = "{{ 'black' if right == 'A' else 'white' }}" }"""
    build(
        project(tmp_path, boxes, "name,right\nOne,A"),
        out=tmp_path,
        ink=ink,
        lang="en",
        format="png",
        layout="single",
        dpi=50,
    )
    picture = Image.open(min((tmp_path / "game").rglob("*cards-en*.png"))).convert("L")
    assert picture.getpixel((picture.width * 2 // 3, picture.height // 8)) < 50


def test_two_discs_under_a_small_map_are_no_row_of_its_labels(tmp_path):
    boxes = """land = { at = [4, 10, 55, 30], map = "land", side = 12 }
cost = { at = [6, 44, 10, 10], text = "1" }
points = { at = [47, 44, 10, 10], text = "5" }"""
    at = places(fronts(project(tmp_path, boxes, top='[map.land]\ncells = "....\\n...."'), "fa")[0])
    assert at["points"][0] < at["cost"][0]


def test_a_heading_stays_over_the_choice_that_names_its_side(tmp_path):
    boxes = """refuse = { at = [4, 4, 25, 8], text = "Refuse" }
a = { at = [4, 14, 25, 30], text = "{{ left }}" }
b = { at = [34, 14, 25, 30], text = "{{ right }}" }"""
    at = places(fronts(project(tmp_path, boxes, "name,left,right\nKing,You flee,You fight"), "fa")[0])
    assert at["refuse"][0] == at["a"][0] == 4


@pytest.mark.parametrize("cells", ["Y\nN\nat night", "بله\nنه\nدر شب", "✓\n✗\nat night", "بله\nـ\nبله"])
def test_one_odd_cell_turns_no_no_into_a_yes(tmp_path, cells):
    path = project(tmp_path, 'a = { when = "fly", text = "Go" }', f"fly\n{cells}", PIECE + "\nheader = 1")
    assert [len(texts(face)) for face in fronts(path)] == [1, 0, 1]


def test_an_empty_cell_draws_no_bar(tmp_path):
    boxes = 'bar = { at = [5, 5, "{{ armour }}", 5], fill = "red" }'
    faces = fronts(project(tmp_path, boxes, "name,armour\nOx,20\nFox,"))
    assert [places(face).get("bar") for face in faces] == [(5, 5, 20, 5), (5, 5, 0, 5)]


@pytest.mark.parametrize("card", ["poker", "bridge", "mini", "tarot"])
def test_a_numbered_grid_has_as_many_cells_on_any_card(tmp_path, card):
    boxes = "a = { at = [6, 20, 50, 40], grid = { side = 10, numbered = true } }"
    assert len(texts(fronts(project(tmp_path, boxes), card=card)[0])) == 20


def test_the_right_answer_is_no_side(tmp_path):
    path = project(tmp_path, 'a = { at = [4, 4, 20, 9], text = "{{ right }}" }', "name,right\nOne,3")
    assert places(fronts(path, "fa")[0])["a"][0] == 39


def test_a_join_takes_a_choice_that_gives_nothing(tmp_path):
    path = project(tmp_path, """a = { text = "{{ name ~ ('!' if name == 'Fox') }}" }""")
    assert lines(fronts(path)[0]) == ["Wolf"]


def test_text_with_no_colour_reads_on_the_grey_that_red_becomes(tmp_path):
    boxes = """a = { at = [5, 5, 50, 12], each = ["red"], fill = "{{ item }}", text = "Go" }"""
    assert not findings(project(tmp_path, boxes), ink="mono")


@pytest.mark.parametrize("off", ["none", "teal"])
def test_white_pips_are_not_lost_in_silence_where_their_band_is_left_out(tmp_path, off):
    boxes = f"""band = {{ at = [0, 0, 63, 16], fill = "teal" }}
[layout.card.pip]
each = "range(3)"
at = ["{{{{ 10 * index }}}}", 5, 5, 5]
stroke = "white"
fill = "{{{{ 'white' if item < 2 else '{off}' }}}}" """
    path = project(tmp_path, boxes)
    assert [[one.code for one in findings(path, ink=ink)] for ink in ("full", "low")] == [
        [],
        ["low-contrast"],
    ]


def test_an_arrow_under_words_that_name_a_side_points_there_in_persian(tmp_path):
    boxes = (
        'a = { at = [4, 10, 55, 20], text = "Pass to the left" }\nb = { at = [4, 40, 55, 20], text = "←" }'
    )
    assert lines(fronts(project(tmp_path, boxes), "fa")[0])[1].strip("\u2066\u2069") == "←"


def test_a_picture_that_two_folders_have_is_in_doubt(tmp_path):
    for name, colour in (("1.png", "teal"), ("extra/1.png", "red")):
        picture(tmp_path, name, colour)
    (tmp_path / "extra/more.csv").write_text("name,art\nElf,1.png", encoding="utf-8")
    path = project(
        tmp_path, 'a = { image = "{{ art }}" }', piece=PIECE.replace("cards.csv", "extra/more.csv")
    )
    assert "ambiguous-input" in [one.code for one in load_design(path).findings]
    (tmp_path / "1.png").unlink()
    assert "ambiguous-input" not in [one.code for one in load_design(path).findings]


@pytest.mark.parametrize("how", [{"jobs": 1}, {"jobs": 2}, {"changed_since": "out/c"}])
def test_a_shared_back_is_judged_alike_on_any_cores_and_in_a_reprint(tmp_path, monkeypatch, how):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRINTPLAY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("generator.workers.cores", lambda: 2)
    Image.effect_noise((1500, 1000), 60).save(tmp_path / "back.png")
    design, options = tmp_path / "c.toml", {"part": "cards", "lang": "en", "format": "pdf", "out": "out"}
    design.write_text('format = 2\ngame = "rivals"\n', encoding="utf-8")
    if "changed_since" in how:
        build(design, **options)
    design.write_text('format = 2\ngame = "rivals"\n[back]\nimage = "back.png"', encoding="utf-8")
    assert "picture-cropped" in [one.code for one in build(design, **options, **how).findings]


STAR = 'a = { at = [10, 10, 8, 8], shape = "star", fill = "gold", when = "rare" }\n'
PIPS = 'b = { each = "range(2)", at = ["{{ 10 * index }}", 5, 5, 5], shape = "circle", fill = "red" }\n'


@pytest.mark.parametrize(
    ("boxes", "codes"),
    [
        (STAR + 'b = { at = [0, 0, 63, 30], fill = "teal" }', ["picture-cropped"]),
        (STAR + 'b = { at = [10.5, 10.5, 7, 7], fill = "teal" }', []),
        (STAR + 'b = { at = [0, 0, 63, 30], fill = "teal", when = "rare" }', []),
        ('a = { at = [0, 0, 63, 30], fill = "red" }\n' + PIPS, ["low-contrast"]),
        ('a = { at = [0, 0, 63, 30], fill = "gold" }\n' + PIPS, []),
        ('b = { at = [0, 0, 63, 30], fill = "gold" }\n' + STAR, ["low-contrast"]),
        ('a = { at = [0, 0, 63, 30], fill = "red" }\n' + PIPS.replace(" }\n", ', stroke = "white" }'), []),
    ],
)
def test_a_shape_that_tells_something_must_be_seen(tmp_path, boxes, codes):
    assert [one.code for one in findings(project(tmp_path, boxes, "name,rare\nWolf,yes"))] == codes


@pytest.mark.parametrize(
    ("boxes", "is_kept"),
    [
        (["[12, 70, 8, 8]", "[21, 70, 21, 8]", "[43, 70, 8, 8]", "{{ atk }}/{{ hp }}"], True),
        (["[10, 54, 18, 6]", "[4, 60, 55, 10]", "[35, 54, 18, 6]", "{{ atk }} / {{ hp }}"], True),
        (["[12, 70, 8, 8]", "[21, 70, 21, 8]", "[43, 70, 8, 8]", "{{ number }}/{{ total }}"], False),
        (["[4, 4, 8, 8]", "[21, 70, 21, 8]", "[43, 70, 8, 8]", "{{ atk }}/{{ hp }}"], False),
    ],
)
def test_each_number_of_a_pair_keeps_its_own_icon_in_persian(tmp_path, boxes, is_kept):
    first, middle, last, text = boxes
    layout = f"""a = {{ at = {first}, image = "{{flame}}" }}
pair = {{ at = {middle}, text = "{text}" }}
b = {{ at = {last}, image = "{{wave}}" }}"""
    path = project(tmp_path, layout, "name,atk,hp\nWolf,2,5")
    at = places(fronts(path, "fa")[0])
    assert (at["a"][0] < at["b"][0]) == is_kept


def test_a_font_that_cannot_join_persian_gives_way_to_one_that_can(tmp_path):
    font = TTFont(BUNDLED["regular"])
    del font["GSUB"]
    for table in font["cmap"].tables:
        table.cmap = {code: glyph for code, glyph in table.cmap.items() if code < 0xFB00}
    font.save(tmp_path / "apart.ttf")
    path = project(tmp_path, 'a = { text = "شمشیر Sword", font = "apart.ttf" }')
    words = set_words(fronts(path, "fa")[0])
    assert {word.text: word.font.face.path.name for word in words} == {
        "Sword": "apart.ttf",
        "شمشیر": BUNDLED["regular"].name,
    }


@pytest.mark.parametrize(("stroke", "printed"), [("#d3d3d3", 211), ("gold", 0), ("gray", 0)])
def test_a_pale_grey_line_stays_pale_in_black_ink(tmp_path, stroke, printed):
    (face,) = fronts(project(tmp_path, f'a = {{ at = [5, 5, 20, 20], stroke = "{stroke}" }}'), ink="mono")
    (line,) = [node for node in face.nodes if getattr(node, "stroke", None)]
    assert line.stroke.resolve("mono") == (printed,) * 3


@pytest.mark.parametrize(("text", "codes"), [("{{ item }}", ["suits-too-alike"]), ("{{ hue }}", [])])
def test_tracks_that_differ_only_in_their_strokes_print_alike_in_black(tmp_path, text, codes):
    boxes = f"""all = {{ at = [4, 4, 55, 30], flow = "column" }}
track = {{ inside = "all", each = ["red", "blue"], as = "hue", flow = "row", grow = true }}
step = {{ inside = "track", each = "range(3)", text = "{text}", stroke = "{{{{ hue }}}}", grow = true }}"""
    report = validate(project(tmp_path, boxes), lang="en", part="cards", ink="mono")
    assert [one.code for one in report.findings] == codes


def test_two_pieces_that_differ_only_in_colour_print_alike_in_low_ink(tmp_path):
    pieces = 'name = "red"\nfront = "card"\n[[piece]]\nname = "blue"\nfront = "other"'
    boxes = 'a = { fill = "firebrick", text = "1" }\n[layout.other]\na = { fill = "navy", text = "1" }'
    path = project(tmp_path, boxes, piece=pieces)
    found = [[one.code for one in validate(path, lang="en", ink=ink).findings] for ink in ("full", "low")]
    assert found == [[], ["suits-too-alike"]]


@pytest.mark.parametrize(("more", "codes"), [("", ["ambiguous-input"]), ("seeds = 1", [])])
def test_copies_of_a_rolled_card_are_alike_only_if_that_is_meant(tmp_path, more, codes):
    path = project(
        tmp_path, 'a = { text = "{{ roll(6) }}" }', piece=f'name = "cards"\nfront = "card"\ncount = 6\n{more}'
    )
    assert [one.code for one in load_design(path).findings] == codes


def set_words(face):
    return [one.word for text in texts(face) for line in text.lines for one in line.words if one.word.ink]


def test_the_display_font_gives_way_where_it_would_lose_a_letter_or_a_dot(tmp_path):
    path = project(tmp_path, 'a = { text = "عبدالله … ۲٫۵", font = "display" }')
    words = {word.text: word for word in set_words(fronts(path, "fa")[0])}
    assert sorted(glyph.text for glyph in words["عبدالله"].glyphs) == sorted("عبدالله")
    assert {words[sign].font.face.path for sign in "…٫"} == {BUNDLED["bold"]}


@pytest.mark.parametrize("mark", ["\u00ad", "¬", "\u200f"])
def test_what_word_gives_for_a_half_space_is_one(tmp_path, mark):
    path = project(tmp_path, 'a = { text = "{{ name }}" }', f"name\nخانه{mark}ای")
    assert lines(fronts(path, "fa")[0]) == ["خانه\u200cای"]


@pytest.mark.parametrize(("text", "is_kept"), [("{{ name }}", True), ("{{ name }} {{ kind }}", False)])
def test_a_large_fill_that_alone_shows_a_column_is_kept_in_low_ink(tmp_path, text, is_kept):
    boxes = f"""a = {{ at = [0, 0, 63, 40], fill = "{{{{ 'red' if kind == 'Ant' else 'teal' }}}}" }}
b = {{ at = [4, 50, 55, 20], text = "{text}" }}"""
    (face,) = fronts(project(tmp_path, boxes, "name,kind\nWolf,Ant"), ink="low")
    assert (Survey(face.nodes).colour_at(30, 20).resolve("low") == (255, 0, 0)) == is_kept


@pytest.mark.parametrize(
    ("outline", "points_right"),
    [("M0 4h5V1l5 4-5 4V6H0z", True), ("M1 1l8 4-8 4z", True), ("M10 4H5V1L0 5l5 4V6h5z", False)],
)
def test_a_trade_runs_the_way_that_its_arrow_icon_points(tmp_path, outline, points_right):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="{outline}"/></svg>'
    (tmp_path / "arrow.svg").write_text(svg, encoding="utf-8")
    boxes = """a = { at = [4, 4, 15, 9], text = "7" }
link = { at = [22, 4, 9, 9], image = "arrow.svg" }
b = { at = [34, 4, 15, 9], text = "8" }
line = { at = [4, 40, 55, 9], text = "2 {arrow.svg} 1" }"""
    (face,) = fronts(project(tmp_path, boxes), "fa")
    assert (places(face)["a"][0] < places(face)["b"][0]) == points_right
    assert ([word.text for word in set_words(face)][-2:] == ["۲", "۱"]) == points_right


def test_a_column_of_backs_that_no_layout_prints_is_a_warning(tmp_path):
    path = project(tmp_path, 'a = { text = "{{ name }}" }', "name,Back\nWolf,Round 1")
    assert [(one.code, one.is_note) for one in load_design(path).findings] == [("unknown-column", False)]


def test_an_icon_in_outlined_text_has_the_rim_too(tmp_path):
    (face,) = fronts(project(tmp_path, 'a = { text = "Gain {star}", color = "white", outline = "navy" }'))
    (icon,) = texts(face)[0].extras
    assert Survey(face.nodes).colour_at(*icon.transform.point(0.3, 0.3)).rgb == (0, 0, 128)


def test_a_number_in_a_latin_word_keeps_latin_digits(tmp_path):
    box = r"""a = { text = 'v{{ n }} {{ n }}d6 و {{ n }} HP\n{{ n }}' }"""
    assert lines(fronts(project(tmp_path, box, "name,n\nWolf,2"), "fa")[0]) == ["v2 2d6 و ۲ HP", "۲"]


def test_a_persian_minus_after_its_number_counts(tmp_path):
    path = project(tmp_path, 'a = { text = "{{ n + 5 }}" }', "name,n\nWolf,۲-")
    assert lines(fronts(path)[0]) == ["3"]


def test_a_wide_label_stays_at_its_side_of_a_map(tmp_path):
    boxes = """a = { at = [5, 20, 34, 9], text = "Way in" }
land = { at = [40, 5, 60, 40], map = "m" }
c = { inside = "land", stroke = "black" }
[map.m]
shape = "square"
cells = "...\\n..." """
    (face,) = [
        page.face for page in stack(project(tmp_path, boxes, piece=PIECE + "\nsheet = true"), "fa").pages
    ]
    assert places(face)["a"][0] < places(face)["land"][0]


def test_a_pictures_name_keeps_its_persian_digits(tmp_path):
    boxes = (
        'a = { image = "art/{{ name }}.svg" }\nb = { at = [4, 4, 30, 9], text = "Go {art/{{ name }}.svg}" }'
    )
    picture(tmp_path, "art/گرگ ۱.svg")
    assert len(icons(fronts(project(tmp_path, boxes, "name\nگرگ ۱"), "fa")[0])) == 1


def test_a_long_blank_stays_whole(tmp_path):
    path = project(tmp_path, f'a = {{ at = [4, 4, 55, 30], text = "I cannot live without {"_" * 26}." }}')
    assert "_" * 26 + "." in lines(fronts(path)[0])[-1]


def test_a_bare_oblong_turns_at_a_right_angle_too(tmp_path):
    (face,) = fronts(project(tmp_path, 'a = { at = [25, 20, 10, 50], fill = "gray", rotate = "{{ 90 }}" }'))
    assert places(face)["a"] == (5, 40, 50, 10)


@pytest.mark.parametrize(("text", "x"), [("از چپ به راست", 4), ("↻", 4), ("↻: Go left.", 39)])
def test_a_layout_whose_words_fix_its_direction_is_not_mirrored(tmp_path, text, x):
    boxes = f'a = {{ at = [4, 4, 20, 9], text = "1" }}\nb = {{ at = [4, 40, 55, 20], text = "{text}" }}'
    assert places(fronts(project(tmp_path, boxes), "fa")[0])["a"][0] == x


def test_a_pattern_of_squares_is_the_same_in_persian(tmp_path):
    boxes = """a = { at = [11.5, 10, 40, 40], columns = 2, gap = 0 }
b = { inside = "a", each = "name | split", fill = "{{ 'red' if item else 'silver' }}" }"""
    (face,) = fronts(project(tmp_path, boxes, 'name\n"1,0,1,1"'), "fa")
    assert Survey(face.nodes).colour_at(20, 20).rgb == (255, 0, 0)


def test_a_label_that_multiplies_with_an_x_turns_with_its_row(tmp_path):
    shown = [lines(fronts(project(tmp_path, f'a = {{ text = "{sign} 3 =" }}'), "fa")[0]) for sign in "x×"]
    assert shown[0] == shown[1]


def test_the_display_font_joins_a_heh_with_hamza(tmp_path):
    path = project(tmp_path, 'a = { text = "خان\u06c0 خانه\u0654", font = "display" }')
    one, other = set_words(fronts(path, "fa")[0])
    assert one.glyphs == other.glyphs and one.text != other.text


def test_a_translated_cell_names_one_icon_and_one_colour(tmp_path):
    boxes = 'a = { text = "{{ good | icon }}", fill = "{{ good | colour }}" }'
    path = project(tmp_path, boxes, "name,good,good_fa\nWolf,wave,دریا")
    faces = [fronts(path, lang)[0] for lang in ("en", "fa")]
    assert len({Survey(face.nodes).colour_at(9, 9) for face in faces}) == 1
    assert [len(icons(face)) for face in faces] == [1, 1]


def test_a_band_that_alone_shows_a_colour_is_grey_in_black_ink(tmp_path):
    boxes = 'a = { at = [0, 0, 63, 18], fill = "{{ colour }}", text = "{{ name }}" }'
    (face,) = fronts(project(tmp_path, boxes, "name,colour\nLane,navy"), ink="mono")
    assert Survey(face.nodes).colour_at(60, 3).resolve("mono") == (15, 15, 15)


def test_a_layout_that_is_named_for_a_side_keeps_its_arrow(tmp_path):
    path = project(tmp_path, '[layout.left]\na = { text = "←" }', piece=PIECE.replace('"card"', '"left"'))
    assert lines(fronts(path, "fa")[0])[0].strip("\u2066\u2069") == "←"


@pytest.mark.parametrize(("right", "codes"), [("DEF", ["ambiguous-input"]), (None, [])])
def test_a_frame_whose_sides_differ_in_a_small_word_asks_for_mirror(tmp_path, right, codes):
    draw = ImageDraw.Draw(frame := Image.new("RGB", (750, 1050), "ivory"))
    for x, word in ((60, "ATK"), (570, right)):
        draw.ellipse((x, 870, x + 120, 990), "gold")
        draw.text((x + 60, 850), word if right else "", "black", anchor="ms", font_size=28)
    frame.save(tmp_path / "frame.png")
    path = project(tmp_path, 'a = { image = "frame.png" }\nb = { at = [5, 73, 10, 10], text = "3" }')
    assert [one.code for one in findings(path, lang="fa")] == codes


def test_roads_that_are_named_by_four_initials_are_not_mirrored(tmp_path):
    boxes = (
        f"""{one} = {{ at = [4, 4, 9, 9], fill = "gray", when = "'{one}' in name" }}""" for one in "UDLR"
    )
    assert places(fronts(project(tmp_path, "\n".join(boxes), "name\nL"), "fa")[0])["l"][0] == 4


def test_a_band_in_one_of_the_projects_own_colours_is_left_out_in_low_ink(tmp_path):
    boxes = (
        'a = { at = [0, 0, 63, 18], fill = "{{ accent }}", text = "{{ name }}" }\n[values]\naccent = "navy"'
    )
    (face,) = fronts(project(tmp_path, boxes), ink="low")
    assert Survey(face.nodes).colour_at(60, 3).resolve("low") == (255, 255, 255)


def test_a_black_bitmap_in_outlined_text_gets_no_black_disc(tmp_path):
    picture(tmp_path, "coal.png", "black")
    (face,) = fronts(
        project(tmp_path, 'a = { text = "Gain {coal.png}", color = "white", outline = "black" }')
    )
    (icon,) = texts(face)[0].extras
    assert Survey(face.nodes).colour_at(*icon.transform.point(0, 0)).rgb == (255, 255, 255)
