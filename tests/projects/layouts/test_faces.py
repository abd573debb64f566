"""Where boxes lie, in each direction, flow and ink."""

import math

import pytest
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph
from PIL import Image

from generator import load_design
from generator.checks.survey import Survey
from generator.geometry.cells import grid_cells
from generator.geometry.plane import Rect, box_of
from generator.projects.model import side_named
from generator.render.svg import svg_of
from generator.scene.nodes import Role, ink_bounds
from generator.scene.pages import Page
from generator.scene.palette import Tone
from generator.text.fonts import BUNDLED
from tests.pictures import pdf_with
from tests.projects.layouts.making import (
    HALF,
    PIECE,
    findings,
    fronts,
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
@pytest.mark.parametrize(("side", "shown"), [(6, (76, 76, 76)), (30, (255, 255, 255))])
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
