"""Expressions: what they give, that cells stay data, and that their work is bounded."""

import pytest

from generator import load_design
from generator.digits import LATIN
from generator.projects.expressions import sandbox
from generator.projects.expressions.values import cell_value
from generator.read.tables.cells import StyledCell
from tests.projects.layouts.making import findings, fronts, lines, mistakes, picture, project, texts

ROWS = "name,name_fa,cost,blank,odd,price,bonus,debt\nWolf,گرگ,3,,X,2.50,+1,-2"


def box(value):
    return f"a = {{ at = [4, 4, 55, 80], text = '''{value}''' }}"


def printed(folder, value, lang="en", rows=ROWS):
    return "\n".join(lines(fronts(project(folder, box(value), rows), lang)[0]))


@pytest.mark.parametrize(
    ("value", "english", "persian"),
    [
        ("{{ name }}", "Wolf", "گرگ"),
        ("[{{ blank | signed }}]", "[]", "[]"),
        ("{{ 'o' * debt }}{{ 'x' * (1 - cost) }}", "−oo", "−oo"),
        ("{{ name_fa }}", "گرگ", "گرگ"),
        ("{{ row['Name'] }}", "Wolf", "گرگ"),
        ("{{ price }} {{ bonus }} {{ price * 2 }}", "2.50 +1 5", "۲٫۵۰ +۱ ۵"),
        ("{{ 1 - cost }}/{{ cost / 2 }}", "−2/1.5", "−۲/۱٫۵"),
        ("{{ blank }}|{{ blank + 1 }}|{{ (price | round) }}", "|1|3", "|۱|۳"),
        ("{{ 1 if blank == 0 and blank < 1 and not blank and blank == '' }}", "1", "۱"),
        ("{{ 1 if name == 'Wolf' and name | lower in ['wolf'] and 'ol' in name }}", "1", "۱"),
        ("{{ {'Wolf': 4}[name] }}{{ {3: 5}[cost] }}", "45", "۴۵"),
        ("{{ 'yes' if odd is number and odd > 0 else odd }}", "X", "X"),
        ("2d6 + 1, 2 + 1", "2d6 + 1, 2 + 1", "2d6 + 1, ۲ + ۱"),
        ("**{{ blank }}**{{ absent | default(7) }}", "7", "۷"),
        ("{% for n in range(cost) %}{{ loop.index }}{% endfor %}", "123", "۱۲۳"),
        ("{{ name[:1] }}{{ price[:1] }}", "W2", "گ۲"),
        ("{{ debt | replace('*', '') }}", "−2", "−۲"),
        ("{#1} {{ 'x' ~ cost }}", "{#1} x3", "{#1} x۳"),
    ],
)
def test_values_print_in_each_language(tmp_path, value, english, persian):
    assert (printed(tmp_path, value), printed(tmp_path, value, "fa")) == (english, persian)


@pytest.mark.parametrize("cell", ["{{ 7 * 7 }}", "{% if 1 %}x{% endif %}", "{{ name }}", "{{", "%s {0}"])
@pytest.mark.parametrize("value", ["{{ text }}", "{{ row['text'] ~ '' }}", "{{ text | replace('q', text) }}"])
def test_a_cell_is_never_evaluated(tmp_path, cell, value):
    assert printed(tmp_path, value, rows=f"name,text\nWolf,{cell}") == cell


def test_a_cell_cannot_be_a_condition_a_colour_or_an_attribute(tmp_path):
    boxes = "a = { when = 'text', fill = '{{ text }}' }\nb = { text = '{{ name[key] }}' }"
    first, second = mistakes(project(tmp_path, boxes, "name,text,key\nWolf,{{ 'red' }},upper"))
    assert "\"{{ 'red' }}\" is not a colour" in first and '"upper" is not a number' in second


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("{{ 'ab' * 999999999999 }}", "10000 characters"),
        ("{{ 9 ** 9 ** 9 }}", "more than 15 digits"),
        ("{{ " + "9" * 5000 + " }}", "500 terms"),
        ("{{ ('a' * 9000) | replace('a', 'b' * 9000) }}", "10000 characters"),
        ("{{ range(1000) | join('b' * 9000) }}", "10000 characters"),
        ("{{ range(10 ** 14) | sum }}", "1000 items"),
        ("{% for a in range(999) %}" * 3 + "{% endfor %}" * 3, "20000 steps"),
        ("{% for a in range(999) %}" + "x" * 5000 + "{% endfor %}", "20000 steps"),
        ("{% for a in [[1, 1]] %}{% endfor %}", "one value is needed"),
        ("{{ [1] * 99999999 }}", "one value is needed"),
        ("{{ '%999999999d' % 1 }}", "is not a number"),
        ("{{ " + "(" * 900 + "1" + ")" * 900 + " }}", "nests too deep"),
        ("{{ " + "1 + " * 900 + "1 }}", "500 terms"),
        ("{% set a = 1 %}", "only if and a plain for"),
        ("{% include 'cards.csv' %}", "only if and a plain for"),
        ("{{ name.center(999999999) }}", "cannot be called"),
        ("{{ name | center(999999999) }}", "no filter"),
        ("{{ name.__class__ }}", 'has no ".__class__"'),
    ],
)
def test_too_much_work_is_refused(tmp_path, value, cause):
    (mistake,) = mistakes(project(tmp_path, box(value), ROWS))
    assert mistake.startswith("game.toml, line 10: layout.card.a.text: ") and cause in mistake


def test_the_work_of_all_rows_is_bounded_too(tmp_path, monkeypatch):
    rows = "n\n" + "\n".join(map(str, range(200)))
    path = project(tmp_path, box("{% for a in range(500) %}{% endfor %}{{ n }}"), rows)
    assert load_design(path).pieces["cards"].count == 200
    monkeypatch.setattr(sandbox, "MOST_STEPS_IN_ALL", 100_000)
    (mistake,) = mistakes(path)
    assert "100000 steps in all" in mistake


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        ("price | round(2)", "1.26"),
        ("(share * 100) | int", "29"),
        ("0.1 + 0.2 == 0.3", "true"),
        ("0.3 // 0.1", "3"),
        ("0.3 % 0.1", "0"),
        ("-7 % 3", "2"),
        ("(1 / 3 * 3) | int", "1"),
        ("answer or 'none'", "No"),
        ("(answer or 'none') | upper", "NO"),
        ("'y' if answer or false else 'n'", "n"),
        ("answer and 'y' or 'n'", "n"),
    ],
)
def test_sums_and_answers_print_as_in_a_spreadsheet(tmp_path, value, printed):
    path = project(tmp_path, f'a = {{ text = "{{{{ {value} }}}}" }}', "price,share,answer\n1.255,0.29,No")
    assert lines(fronts(path)[0]) == [printed]


@pytest.mark.parametrize(("ending", "count"), [("", 1), ("| upper", 1), ("| default", 0), ("or 'x'", 0)])
def test_a_place_past_the_end_of_a_list_is_reported_unless_it_is_provided_for(tmp_path, ending, count):
    path = project(tmp_path, f"""a = {{ text = "{{{{ ['a'][n] {ending} }}}}" }}""", "n\n0\n1\n2")
    assert [finding.code for finding in load_design(path).findings] == ["past-the-end"] * count


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("title", "Dire Wolf/bat"),
        ("capitalize", "Dire wolf/bat"),
        ("replace('/', ' or ')", "dire wolf or bat"),
        ("replace('b', 'r')", "dire wolf/rat"),
    ],
)
def test_a_filter_changes_a_styled_cell_s_words_and_not_its_style(change, expected):
    box, cell = sandbox.Sandbox(), cell_value(StyledCell("dire wolf/bat", "<b>dire wolf/bat</b>"))
    assert (
        box.work_out(box.expression(f"{{{{ name | {change} }}}}"), {"name": cell}, LATIN)
        == f"<b>{expected}</b>"
    )


@pytest.mark.parametrize("part", ["name[0]", "name | first", "name[:1]", "name[-1] | replace('f', 'W')"])
@pytest.mark.parametrize("lang", ["en", "fa"])
def test_a_part_of_a_translated_cell_chooses_alike_in_every_edition(tmp_path, part, lang):
    assert printed(tmp_path, f"{{{{ 'yes' if {part} == 'W' else 'no' }}}}", lang) == "yes"


@pytest.mark.parametrize(
    ("cell", "parts"),
    [("a; b", "a/b"), ("a؛ b", "a/b"), ("a | b", "a/b"), ("a\nb", "a/b"), ("a; b, c", "a; b/c")],
)
def test_split_follows_the_cell_s_own_separator(tmp_path, cell, parts):
    assert printed(tmp_path, "{{ tags | split | join('/') }}", rows=f'name,tags\nWolf,"{cell}"') == parts


@pytest.mark.parametrize(
    ("test", "cells", "keys"),
    [
        ("kind == 'Creature'", "Creature,Creature,Creatrue", ["near_cell"]),
        ("kind == 'Creature' and kind != 'Creatrue'", "Creature,Creature,Creatrue", []),
        ("kind == 'Common'", "Common,Common,Uncommon", []),
        ("kind == 'Level A'", "Level A,Level A,Level B", []),
        ("'armored' in kind", "Armored,Unarmored", ["inside_a_word"]),
        ("'armored' in kind | string", "Armored,Unarmored", []),
        ("'fire' in kind", "Fire,Fireball", []),
    ],
)
def test_a_cell_that_a_condition_takes_or_misses_by_a_slip_is_named(tmp_path, test, cells, keys):
    rows = "kind,name\n" + "".join(f"{cell},Wolf\n" for cell in cells.split(","))
    design = load_design(project(tmp_path, f'a = {{ when = "{test}", text = "{{{{ name }}}}" }}', rows))
    assert [finding.message.key.removeprefix("project.") for finding in design.findings] == keys


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ("دارد,ندارد,فقط شب", [1, 0, 1]),
        ("Shield,None,-", [1, 0, 0]),
        ("+,-,×", [1, 1, 1]),
        ("✓,×,✓", [1, 0, 1]),
        ("x,,x", [1, 0, 1]),
        ("x,-,x", [1, 0, 1]),
        ("بله,نخیر", [1, 0]),
        ("N,E,S", [1, 1, 1]),
    ],
)
def test_a_word_for_nothing_is_false_among_other_words(tmp_path, cells, shown):
    rows = "name,gift\n" + "".join(f"Wolf,{cell}\n" for cell in cells.split(","))
    faces = fronts(project(tmp_path, 'a = { when = "gift", text = "{{ name }}" }', rows))
    assert [len(lines(face)) for face in faces] == shown


@pytest.mark.parametrize(
    ("word", "cell"), [("تک‌تیرانداز", "تک تیرانداز"), ("سؤال", "سوال"), ("آتش", "اتش"), ("سطح ۱", "سطح 1")]
)
def test_a_word_equals_its_other_spellings(tmp_path, word, cell):
    assert printed(tmp_path, f"{{{{ 'yes' if kind == '{word}' }}}}", rows=f"name,kind\nWolf,{cell}") == "yes"


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("{{ price * 1.5 | round }}", "11"),
        ("{{ price / 2 | int }}", "3"),
        ("{{ price * 1.5 | round | int }}", "11"),
        ("a" + " {% if not price %}b{% endif %}" * 4 + " c", "a c"),
        ("{{ 10 - price | abs }}", "3"),
        ("{{ 'no' if kind != 'Spell' or 'Trap' else 'yes' }}", "yes"),
        ("{{ 'no' if kind != 'Spell' or 'Ally' else 'yes' }}", "no"),
    ],
)
def test_an_expression_means_what_people_write_it_for(tmp_path, text, printed):
    assert lines(fronts(project(tmp_path, f'a.text = "{text}"', "price,kind\n7,Trap"))[0]) == [printed]


def test_a_column_in_single_braces_is_a_warning(tmp_path):
    assert "unknown-icon" in [one.code for one in findings(project(tmp_path, 'a.text = "{ name }"'))]


def test_a_picture_is_found_in_a_folder_of_another_letter_case(tmp_path):
    picture(tmp_path, "Art/Wolf.png", "red")
    (box,) = (
        load_design(project(tmp_path, 'a.image = "art/{{ name }}"'))
        .pieces["cards"]
        .entries[0]
        .front.boxes["en"]
    )
    assert box.image.path.parent.name == "Art"


def test_a_card_called_minus_two_is_not_called_two(tmp_path):
    made = load_design(project(tmp_path, 'a.text = "{{ name }}"', "name\n2\n-2"))
    assert [entry.name for entry in made.pieces["cards"].entries] == ["2", "-2"]


def test_bingo_is_not_mirrored(tmp_path):
    boxes = 'row.flow = "row"\na = { inside = "row", each = ["B", "I", "N", "G", "O"], text = "{{ item }}" }'
    across = [text.lines[0].ink.x for text in texts(fronts(project(tmp_path, boxes), "fa")[0])]
    assert across == sorted(across) and len(across) == 5


@pytest.mark.parametrize(("side", "codes"), [(20, ["picture-empty"]), (150, [])])
def test_an_icon_that_is_a_speck_on_its_page_is_a_warning(tmp_path, side, codes):
    gem = f'<rect width="{side}" height="{side}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 210 297">{gem}</svg>'
    (tmp_path / "gem.svg").write_text(svg)
    assert [one.code for one in findings(project(tmp_path, 'a.text = "{{ name }} {gem.svg}"'))] == codes


@pytest.mark.parametrize(("name", "codes"), [("back", ["left-out"]), ("spare", [])])
def test_a_back_that_no_piece_has_is_a_warning(tmp_path, name, codes):
    path = project(tmp_path, f'a.text = "{{{{ name }}}}"\n[layout.{name}]\na.text = "Beasts"')
    assert [one.code for one in findings(path)] == codes


@pytest.mark.parametrize(
    ("when", "row", "is_lost"),
    [
        ("a and b", "0,5", True),
        ("a and b", ",5", True),
        ("a != ''", ",5", True),
        ("a != ''", ",None", False),
        ("a and b", "0,0", False),
        ("a > 0 and b", "0,5", False),
    ],
)
def test_a_zero_or_a_blank_hides_no_other_number_in_silence(tmp_path, when, row, is_lost):
    boxes = f'n = {{ when = "{when}", text = "{{{{ a }}}}/{{{{ b }}}}" }}'
    found = findings(project(tmp_path, boxes, f"a,b\n1,2\n{row}"))
    assert ("left-out" in [one.code for one in found]) == is_lost


def test_letters_from_a_cell_spell_from_the_left(tmp_path):
    boxes = 'row.flow = "row"\na = { inside = "row", each = "word | split", text = "{{ item }}" }'
    path = project(tmp_path, boxes, 'word\n"C,A,T"\n"1,2,3"')
    letters, digits = ([text.lines[0].ink.x for text in texts(face)] for face in fronts(path, "fa"))
    assert (letters, digits) == (sorted(letters), sorted(digits, reverse=True))


def test_a_blank_of_spaces_keeps_its_width_and_empty_cells_leave_none(tmp_path):
    rows = "a,b,c\nof (     )  is,,x"
    assert printed(tmp_path, "{{ a }} {{ b }} {{ b }} {{ b }} {{ c }}", rows=rows) == "of (     ) is x"


@pytest.mark.parametrize(("above", "is_rtl"), [("اول / دوم", True), ("حاصل", False)])
def test_numbers_run_as_the_labels_over_them(tmp_path, above, is_rtl):
    (text,) = texts(fronts(project(tmp_path, box("{{ a }}"), f"a\n{above}\\n۶ / ۳"), "fa")[0])
    words = sorted((placed.x, placed.word.text) for placed in text.lines[1].words)
    assert words[0][1] == ("۳" if is_rtl else "۶")


@pytest.mark.parametrize(("file", "codes"), [("01 Bear.png", ["missing-picture"]), ("Logo.png", [])])
def test_a_missing_picture_beside_an_unused_one_of_a_near_name_is_a_warning(tmp_path, file, codes):
    for name in ("Wolf.png", file):
        picture(tmp_path, f"art/{name}", "red")
    boxes = 'a = { at = [5, 5, 40, 40], image = "art/{{ name }}", optional = true }'
    path = project(
        tmp_path, f'{boxes}\nb = {{ y = 50, text = "{{{{ name }}}}" }}', "name\nWolf 2\nWolf\nBear"
    )
    assert [one.code for one in findings(path)] == codes


def test_a_box_inside_one_that_a_type_hides_is_not_missed(tmp_path):
    boxes = """stats.when = "kind == 'Beast'"\na = { inside = "stats", when = "atk", text = "{{ atk }}" }"""
    assert not load_design(project(tmp_path, boxes, "kind,atk\nBeast,1\nEvent,2")).findings


@pytest.mark.parametrize(("icon", "is_outlined"), [('image = "{coin}"', True), ('fill = "black"', False)])
def test_a_number_on_an_emblem_has_an_outline(tmp_path, icon, is_outlined):
    under = 'sun = { at = [4, 4, 12, 12], image = "{sun}" }'
    path = project(tmp_path, f'{under}\na = {{ at = [4, 4, 12, 12], {icon}, text = "8", size = 14 }}')
    assert bool(texts(fronts(path)[0])[0].outline) == is_outlined


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ترجمه کن: How are you?", "How are you?"),
        ("حاصل ۱۰-۳ چند است", "۱۰-۳"),
        ("حاصل تاس ۱-۳ بود", "۳-۱"),
        ("حاصل ۲۰-۵-۳ چند است", "۲۰-۵-۳"),
    ],
)
def test_a_latin_question_and_a_subtraction_stay_whole(tmp_path, typed, shown):
    (text,) = texts(fronts(project(tmp_path, box("{{ a }}"), f"a\n{typed}"), "fa")[0])
    words = sorted((placed.x, placed.word.text) for placed in text.lines[0].words)
    assert shown.replace(" ", "") in "".join(word for _, word in words).replace(" ", "")


@pytest.mark.parametrize(("cell", "codes"), [("No", ["left-out"]), ("0", ["left-out"]), ("None", [])])
def test_an_answer_that_hides_itself_is_named(tmp_path, cell, codes):
    path = project(
        tmp_path, 'a = { when = "b", text = "{{ b }}" }', f"id,b\n1,Paris\n2,Rome\n3,\n4,{cell}\n5,8\n6,12"
    )
    assert [one.code for one in findings(path)] == codes


def test_several_icons_in_a_cell_are_not_printed_in_braces_in_silence(tmp_path):
    path = project(tmp_path, 'a.text = "{{ gives | icon }}"', "gives\nsun\nwave coin")
    assert "unknown-icon" in [one.code for one in findings(path)]


def test_a_picture_is_found_by_the_english_name(tmp_path):
    picture(tmp_path, "art/Wolf.png", "red")
    made = load_design(project(tmp_path, 'a.image = "art/{{ name }}"', "name,name_en\nگرگ,Wolf"))
    assert made.pieces["cards"].entries[0].front.boxes["fa"][0].image.path.name == "Wolf.png"
