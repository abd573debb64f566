"""A mistake in a project gets its line, its cause and a suggestion, and one run finds them all."""

import pytest
from PIL import Image

from generator import load_design
from tests.projects.layouts.making import (
    PIECE,
    findings,
    fronts,
    lines,
    mistakes,
    picture,
    places,
    project,
    texts,
)
from tests.projects.listed import codes

ROWS = "name,cost,Gold income\nWolf,1,2\nFox,X,2"


@pytest.mark.parametrize(
    ("boxes", "words"),
    [
        ('a = { text = "{{ nmae }}" }', 'has no column "nmae". Did you mean "name"?'),
        ("a = { when = false, text = \"{{ row['Gold incme'] }}\" }", 'Did you mean "gold_income"?'),
        ('a = { text = "{{ Gold income }}" }', "as gold_income"),
        ('a = { text = "{{ name }" }', "opened and not closed"),
        ('a = { text = "{{{ name }}}" }', "kind | icon"),
        ('a = { text = "{{ name | uper }}" }', 'Did you mean "upper"?'),
        ('a = { when = "cost = 1" }', "Write two"),
        ('a = { when = "{{ cost }} > 1" }', "needs no braces"),
        ('a = { when = "cost > 0" }', 'in row 3 of cards.csv: "X" is not a number'),
        ("a = { text = \"{{ '{coin}' * cost }}\" }", 'in row 3 of cards.csv: "X" is not a number'),
        ("a = { fill = \"{{ {'Wolf': 'red'}[name] }}\" }", '"Fox" is not among the choices: Wolf'),
        ('a = { text = "{{ 1 / (gold_income - 2) }}" }', "divides by zero"),
        ('a = { colour = "red" }', 'Did you mean "color"?'),
        ('a = { background = "red" }', 'Did you mean "fill"?'),
        ('a = { fill = "nvay" }', 'Did you mean "navy"?'),
        ('a = { align = "centr" }', 'Did you mean "centre"?'),
        ("a = { at = [1, 2, 3] }", "expected x, y, width and height"),
        ("a = { at = [1, 2, -3, 4] }", "outside the range"),
        ('a = { size = "big" }', "expected a number"),
        ('a = { text = ["x"] }', "expected one value"),
        ('a = { text = { de = "x" } }', "Add it under [languages]"),
        ('a = { text = "x", font = "dispaly" }', 'Did you mean "display"?'),
        ('a = { image = "{swrod}" }', "Put your icons in a folder"),
        ('a = { grid = { shape = "hex" } }', "grid.side: this key is required"),
        ('a = { inside = "stat" }\nstats = {}', 'Did you mean "stats"?'),
        ('a = { inside = "a" }', "in a circle"),
        ('extends = "card"', "in a circle"),
        ('extends = "bsae"\n[layout.base]', 'Did you mean "base"?'),
        ('mirror = { fill = "red" }', 'cannot be called "mirror"'),
        ('fill = "red"', "Put fill in a box"),
    ],
)
def test_a_mistake_in_a_layout(tmp_path, boxes, words):
    (mistake,) = mistakes(project(tmp_path, boxes, ROWS))
    assert mistake.startswith("game.toml, line 10: layout.card.") and words in mistake


@pytest.mark.parametrize(
    ("piece", "line", "words"),
    [
        (PIECE.replace('"cards"', '"rules"'), 5, 'cannot be called "rules"'),
        (PIECE.replace('"cards"', '"../up"'), 5, "cannot be part of the name of a file"),
        (PIECE.replace("cards.csv", "card.csv"), 6, 'Did you mean "cards.csv"?'),
        (PIECE.replace('"card"', '"crad"'), 7, 'Did you mean "card"?'),
        (PIECE.replace('"card"', '"{{ type }}"'), 7, "in row 2 of cards.csv: its cell is empty"),
        (PIECE + '\nsize = "pokr"', 8, "poker, bridge"),
        (PIECE + '\nsize = "20x30"\nshape = "circle"', 8, "a circle has one width"),
        (PIECE + '\nshape = "hex"', 4, "size: this key is required"),
        (PIECE + '\ncount = "{{ name }}"', 8, 'the count "Wolf" is not a whole number'),
        (f"{PIECE}\n[[piece]]\n{PIECE}", 9, 'another piece is called "cards"'),
        ('name = "cards"', 5, "Name its layout"),
    ],
)
def test_a_mistake_in_a_piece(tmp_path, piece, line, words):
    (mistake,) = mistakes(project(tmp_path, "", "name,type\nWolf,", piece))
    assert mistake.startswith(f"game.toml, line {line}: piece.") and words in mistake


def test_a_piece_is_called_by_its_name_or_counted_from_one(tmp_path):
    pieces = f'{PIECE}\nsize = "pokr"\ntitle = {{ de = "Karten" }}\n[[piece]]\nfront = "card"'
    places = [mistake.split(": ")[:2] for mistake in mistakes(project(tmp_path, "", piece=pieces))]
    assert places == [
        ["game.toml, line 8", "piece.cards.size"],
        ["game.toml, line 9", "piece.cards.title"],
        ["game.toml, line 10", "piece.2.name"],
    ]


@pytest.mark.parametrize(
    ("boxes", "top", "words"),
    [
        ("", "version = [1]", "line 3: version: expected text"),
        (
            'a = { text = "x", font = "cards.csv" }',
            "",
            "line 10: layout.card.a.font: cards.csv is not a font",
        ),
        ('a = { text = "{{ 1 | round(places=1) }}" }', "", 'Take out "places="'),
    ],
)
def test_what_would_be_misread_is_refused_at_its_line(tmp_path, boxes, top, words):
    (mistake,) = mistakes(project(tmp_path, boxes, top=top))
    assert words in mistake


def test_a_cell_that_only_another_layout_prints_is_a_warning(tmp_path):
    boxes = 'a = { text = "{{ name }}" }\n[layout.beast]\na = { text = "{{ name }} {{ attack }}" }'
    rows = "name,type,Attack\nWolf,beast,3\nGust,card,-\nBolt,card,2\nRest,card,0"
    (note,) = load_design(project(tmp_path, boxes, rows, PIECE.replace('"card"', '"{{ type }}"'))).findings
    assert note.severity == "warning" and str(note.message).startswith(
        'The layout "card" does not print Attack'
    )
    assert "printed: 4." in str(note.message)


def test_rows_that_none_of_a_lists_pieces_takes_are_a_warning(tmp_path):
    rows = "name,type,count\nWolf,Beast,1\nBolt,Spell,1\nFog,Weather,1\nOld,Item,0"
    beasts = f"{PIECE}\nwhen = \"type == 'Beast'\"\n"
    both = beasts + "[[piece]]\n" + beasts.replace("Beast", "Spell").replace('"cards"', '"spells"')
    (found,) = load_design(project(tmp_path, 'a = { text = "{{ name }}" }', rows, beasts)).findings
    assert (found.is_note, "not printed: 3, 4." in str(found.message)) == (True, True)
    (found,) = load_design(project(tmp_path, 'a = { text = "{{ name }}" }', rows, both)).findings
    assert (found.severity, "not printed: 4." in str(found.message)) == ("warning", True)


def test_one_run_finds_them_all_in_order_and_no_key_buries_the_rest(tmp_path):
    boxes = 'a = { image = "{{ name }}.png" }\nb = { fil = "red" }\nc = { text = "{{ cots }}" }'
    rows = "name,cost\nA,1,2\n" + "\n".join(f"B{n},1" for n in range(50))
    found = mistakes(project(tmp_path, boxes, rows, PIECE + '\nsize = "huge"', top="font.reglar = 'x'"))
    assert [int(line.split()[2].rstrip(":")) for line in found] == [3, 6, 8, *[11] * 6, 12, 13]
    assert "Later rows" in found[-3]


def test_a_missing_picture_is_an_error_unless_it_is_optional(tmp_path):
    picture(tmp_path, "art/wolf.svg")
    box, rows = 'a = { at = [4, 4, 9, 9], image = "art/{{ name }}.svg"', "name\nWolf\nWolfe"
    (mistake,) = mistakes(project(tmp_path, box + " }", rows))
    assert 'row 3 of cards.csv: there is no picture "art/Wolfe.svg". Did you mean "art/wolf.svg"?' in mistake
    path = project(tmp_path, box + ", optional = true }", rows)
    assert [(n.code, n.is_note) for n in load_design(path).findings] == [("missing-picture", True)]
    assert [(len(face.nodes), list(places(face))) for face in fronts(path)] == [(2, ["a"]), (1, ["a"])]
    (tmp_path / "art/wolfe.svg").write_text("not a picture")
    assert len(mistakes(path)) == 1


def test_what_is_not_printed_gets_a_note(tmp_path):
    rows = "ID,name,name_fa,Qty,Flavour,#mine,blank\n1,Wolf,گرگ,2,Grey,x,"
    design = load_design(project(tmp_path, 'a = { text = "{{ name }}" }\n[layout.spare]', rows))
    assert codes(design) == ["unused-layout", "unused-column"] and all(n.is_note for n in design.findings)
    assert "the column Flavour, so" in str(design.findings[1].message)


def test_a_column_in_single_braces_is_no_icon(tmp_path):
    (notice, _) = load_design(project(tmp_path, 'a = { text = "{name}" }')).findings
    assert (notice.code, notice.is_note) == ("unknown-icon", False) and "{{ name }}" in str(notice.message)


@pytest.mark.parametrize(
    ("boxes", "code"),
    [
        ('a = { at = [4, 4, 5, 4], text = "{{ name }}" }', "text-overflow"),
        ('a = { at = [1, 4, 50, 9], text = "{{ name }}" }', "outside-safe-area"),
        ('a = { at = [4, 4, 50, 9], text = "{{ name }}", size = 4 }', "text-too-small"),
        ('a = { fill = "navy", text = "{{ name }}", color = "black" }', "low-contrast"),
        ('a = { at = [4, 4, 50, 9], text = "{{ name }}" }\nb = { fill = "ivory" }', "overlap"),
        ('a = { at = [4, 4, 50, 9], text = "{{ name }}" }\nb = { like = "a", text = "x" }', "overlap"),
    ],
)
def test_a_finding_names_the_cell_to_change(tmp_path, boxes, code):
    (finding,) = findings(project(tmp_path, boxes, "Name\nWolfhound"))
    assert finding.code == code
    assert [(source.row, source.column) for source in finding.sources] == [(2, "Name")]


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("grid = { side = 4 }", "cell-too-small"),
        ("grid = { side = 40 }", "does-not-fit"),
        ("writing = true, height = 3", "writing-area-too-small"),
    ],
)
def test_cells_and_blanks_are_checked(tmp_path, keys, code):
    assert [f.code for f in findings(project(tmp_path, f"a = {{ at = [4, 4, 30, 30], {keys} }}"))] == [code]


@pytest.mark.parametrize(
    ("rows", "noticed", "names"),
    [
        ("My game\nname,power\nWolf,1\nname,power,\nFox,2", [], ["wolf", "fox"]),
        ("Bear,3\nname,power\nWolf,1", [("ambiguous-input", 1)], ["bear", "wolf"]),
        ("My game\nBear,3\nname,power\nWolf,1", [("ambiguous-input", 2)], ["bear", "wolf"]),
        ("name,power\nWolf,1\nPower,Name\n2,Fox", [("second-header", 3)], ["wolf", "power", "2"]),
        ("name,power\nWolf,2-Jan\nFox,3-Feb", [("ambiguous-input", 2)], ["wolf", "fox"]),
        ("name,power\nWolf, the grey", [("ambiguous-input", 2)], ["wolf"]),
    ],
)
def test_a_list_s_stray_rows_and_cells_are_noticed(tmp_path, rows, noticed, names):
    box = 'a = { x = 5, y = 5, width = 50, height = 20, text = "{{ name }} {{ power }}" }'
    design = load_design(project(tmp_path, box, rows))
    assert [(notice.code, int(str(notice.where).split()[-1])) for notice in design.findings] == noticed
    assert [entry.name for entry in design.pieces["cards"].entries] == names


def test_a_number_of_thousands_of_digits_is_refused_at_its_line(tmp_path):
    (said,) = mistakes(project(tmp_path, "", piece=PIECE + "\nsize = 0x" + "f" * 5000))
    assert "line 8" in said
    assert "limit of 100 digits" in said


def test_a_piece_s_name_may_have_its_accents_apart(tmp_path):
    path = project(tmp_path, "", piece=PIECE.replace('"cards"', '"cafe\u0301"'))
    assert list(load_design(path).pieces) == ["caf\u00e9"]


def test_a_sum_takes_a_number_as_a_count_does(tmp_path):
    box = 'a = { at = [5, 5, 50, 20], text = "{{ power * 2 }}" }'
    faces = fronts(project(tmp_path, box, "name,power\nWolf,1.5E+00\nFox,\uff14"))
    assert list(map(lines, faces)) == [["3"], ["8"]]
    assert "is not a number" in mistakes(project(tmp_path, box, 'name,power\nWolf,"2,000"'))[0]


NAME = 'name = { at = [4, 4, 55, 10], text = "Night Watch" }\n'


@pytest.mark.parametrize(
    ("later", "hides"),
    [
        ('at = [4, 9, 55, 0], shape = "line", stroke_width = 4', True),
        ('at = [4, 9, 55, 0], shape = "line", stroke_width = 0.2', True),
        ("at = [4, 4, 55, 30], grid = { side = 5 }", True),
        ('at = [10, 0, 20, 30], stroke = "black"', True),
        ('at = [4, 4, 20, 20], image = "night.png"', True),
        ('at = [4, 4, 10, 10], image = "{star}"', True),
        ('at = [4, 14, 55, 0], shape = "line"', False),
        ('at = [3, 4, 57, 10], stroke = "black", radius = 3', False),
        ('at = [4, 4, 55, 10], fill = "yellow", opacity = 0.3', False),
        ('image = "window.png", fit = "cover"', False),
    ],
)
def test_whatever_is_drawn_through_a_text_hides_it(tmp_path, later, hides):
    picture(tmp_path, "night.png", "navy")
    Image.new("RGBA", (630, 880), (0, 0, 0, 40)).save(tmp_path / "window.png")
    path = project(tmp_path, f"{NAME}later = {{ {later} }}")
    assert [f.code for f in findings(path) if not f.is_note] == ["overlap"] * hides


def test_text_is_coloured_and_judged_by_the_pixels_under_it(tmp_path):
    dusk = Image.new("RGB", (630, 880), "ivory")
    dusk.paste("navy", (0, 0, 280, 200))
    dusk.save(tmp_path / "dusk.png")
    art, low = (
        'art = { image = "dusk.png", fit = "cover" }\n',
        NAME.replace("name = { at = [4, 4", "b = { at = [4, 60"),
    )
    path = project(tmp_path, art + NAME + low)
    assert [text.lines[0].words[0].colour.rgb[0] for text in texts(fronts(path)[0])] == [255, 0]
    assert [f.code for f in findings(path) if not f.is_note] == []
    path = project(tmp_path, art + NAME.replace(" }", ', color = "black" }'))
    assert [f.code for f in findings(path) if not f.is_note] == ["low-contrast"]


def test_a_picture_off_the_piece_is_reported(tmp_path):
    path = project(tmp_path, 'art = { at = [70, 20, 20, 20], image = "{sun}" }')
    assert [f.code for f in findings(path) if not f.is_note] == ["picture-cropped"]


def test_a_writing_grid_may_be_numbered_and_its_squares_are_not_called_triangles(tmp_path):
    boxes = """a = { at = [5, 10, 50, 10], grid = { side = 10, numbered = true }, writing = true }
b = { at = [5, 30, 50, 5], grid = { side = 5 }, writing = true }"""
    assert [f.code for f in findings(project(tmp_path, boxes)) if not f.is_note] == []
    (small,) = (f for f in findings(project(tmp_path, boxes.replace("= 5", "= 3"))) if not f.is_note)
    assert small.code == "cell-too-small" and "triangle" not in str(small.message)


def test_number_chooses_a_layout_but_cannot_choose_the_rows(tmp_path):
    piece = "name = \"cards\"\ncount = 3\nfront = \"{{ 'card' if number <= 1 else 'other' }}\""
    boxes = 'a = { text = "first" }\n[layout.other]\na = { text = "{{ number }}/{{ total }}" }'
    assert [lines(face) for face in fronts(project(tmp_path, boxes, piece=piece))] == [
        ["first"],
        ["2/3"],
        ["3/3"],
    ]
    (mistake,) = mistakes(project(tmp_path, boxes, piece=f'{piece}\nwhen = "number is even"'))
    assert '"number" is not known until' in mistake
