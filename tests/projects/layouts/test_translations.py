"""A project's own words go to a translator, and come back."""

import pytest

from generator import load_design, validate
from generator.press.translating import write_translator_file
from generator.preview.editing.texts import by_language
from tests.projects.layouts.making import PIECE, fronts, lines, mistakes, picture, project
from tests.translating import catalogue, rows

BOXES = """name = { at = [5, 5, 50, 10], text = "{{ name }}" }
cost = { at = [5, 20, 50, 10], text = "Cost {{ cost }}" }
kind = { at = [5, 35, 50, 10], text = "{{ 'Dear' if cost > 2 else 'Cheap' }}" }
coins = { at = [5, 50, 50, 10], text = "{{ '{coin}' * cost if name != 'Fox' }}" }
stamp = { at = [5, 65, 50, 10], text = { en = "Draft", fa = "نمونه" } }"""
ROWS = "name,name_de,cost\nWolf,Isegrim,3\nFox,,1\nOwl,,1"
TOP = 'text.en.title = "Caravan"\nlanguages.de = { messages = "de.csv", fallback = "en" }'
BORROWED = "in another language"
GERMAN = {
    "layout.card.cost.text": "{{ cost }} Taler",
    "layout.card.kind.text": "{{ 'Teuer' if cost > 2 else 'Billig' }}",
    "layout.card.stamp.text": "Entwurf",
}


def translated(folder, words, boxes=BOXES, piece=PIECE):
    body = "".join(f'{key},"{text}"\n' for key, text in words.items())
    (folder / "de.csv").write_text("key,de\n" + body, encoding="utf-8")
    return project(folder, boxes, ROWS, piece, TOP)


def told(path, code, lang="de"):
    """Each warning and note of one code, as it is printed."""
    kit = validate(path, lang=lang, part="cards").kits[0]
    return [line for line in map(str, kit.notes) if code in line] + [
        f"{finding.severity}: {finding.message}" for finding in kit.findings if finding.code == code
    ]


def test_a_translator_gets_the_titles_and_each_text_that_has_words(tmp_path):
    path = translated(tmp_path, {}, piece=PIECE + '\ntitle = "Beasts"')
    done = write_translator_file(load_design(path), "de", tmp_path / "de.po")
    entries = {entry.context: entry for entry in catalogue(tmp_path / "de.po") if entry.id}
    assert list(entries)[:5] == ["title", *GERMAN, "piece.cards.title"]
    assert not {"box_title", "layout.card.name.text", "layout.card.coins.text"} & entries.keys()
    assert (entries["title"].id, done.translated) == ("Caravan", 0)
    assert entries["layout.card.cost.text"].id == "Cost {{ cost }}"
    assert any("50 × 10 mm" in line for line in entries["layout.card.stamp.text"].auto_comments)


def test_translations_print_and_outlast_another_export(tmp_path):
    words = {**GERMAN, "title": "Karawane", "piece.cards.title": "Tiere"}
    path = translated(tmp_path, words, piece=PIECE + '\ntitle = "Beasts"')
    write_translator_file(load_design(path), "de", tmp_path / "de.csv")
    assert words.items() <= {row[0]: row[1] for row in rows(tmp_path / "de.csv")}.items()
    german, english = (set(lines(fronts(path, lang)[0])) for lang in ("de", "en"))
    assert {"Isegrim", "3 Taler", "Teuer", "Entwurf"} <= german
    assert {"Wolf", "Cost 3", "Dear", "Draft"} <= english
    design = load_design(path)
    assert (design.text["de"]["box_title"], design.pieces["cards"].title["de"]) == ("Karawane", "Tiere")


def test_an_inherited_text_is_translated_once(tmp_path):
    boxes = 'extends = "base"\n[layout.base]\ncost = { text = "Cost {{ cost }}" }'
    path = translated(tmp_path, {"layout.base.cost.text": "{{ cost }} Taler"}, boxes)
    assert lines(fronts(path, "de")[0]) == ["3 Taler"]


@pytest.mark.parametrize("text", ["{{ kosten }}", "{{ cost", "{{ cost.__class__ }}", "{% include 'x' %}"])
def test_a_slip_in_a_translation_is_named_by_its_row(tmp_path, text):
    assert "de.csv, row 2" in " ".join(mistakes(translated(tmp_path, {"layout.card.cost.text": text})))


def test_a_lost_value_and_an_unknown_key_are_warnings(tmp_path):
    path = translated(tmp_path, {"layout.card.cost.text": "Kosten", "layout.card.cots.text": "Preis"})
    (dropped,), (unknown,) = told(path, "placeholder-dropped"), told(path, "unknown-message")
    assert dropped.startswith("warning") and "has: cost." in dropped
    assert unknown.startswith("warning") and "layout.card.cost.text" in unknown


def test_the_layouts_own_words_win(tmp_path):
    path = translated(tmp_path, {"layout.card.a.text": "Preis"}, 'a.text = { en = "Cost", de = "Kosten" }')
    assert lines(fronts(path, "de")[0]) == ["Kosten"]
    assert told(path, "its own are printed: layout.card.a.text")


def test_a_note_counts_what_an_edition_prints_in_another_language(tmp_path):
    path = translated(tmp_path, {"layout.card.stamp.text": "Entwurf"})
    cells, texts = told(path, BORROWED)
    assert '2 cells have no "de"' in cells and "rows 3, 4" in cells
    assert '2 fixed texts have no "de"' in texts
    assert not told(path, BORROWED, "en")


def test_words_that_name_no_language_are_in_that_of_the_title(tmp_path):
    top = 'text.de.title = "Karawane"\nlanguages.de.fallback = "en"'
    path = project(tmp_path, 'a.text = "Kosten von {{ name }}"', top=top)
    assert not told(path, BORROWED)
    assert len(told(path, BORROWED, "en")) == 2


def test_one_languages_picture_never_stands_in_for_anothers(tmp_path):
    picture(tmp_path, "en/wolf.svg")
    rows = "name,name_fa\nwolf,گرگ"
    for image in ('"{{ lang }}/{{ name }}"', '{ en = "en/wolf", fa = "fa/wolf" }'):
        (mistake,) = mistakes(project(tmp_path, f"a = {{ image = {image} }}", rows))
        assert "fa/wolf" in mistake


def test_the_words_in_a_repeats_list_are_translated(tmp_path):
    boxes = """row = { at = [5, 5, 50, 20], flow = "row" }
one = { inside = "row", each = ["Road", "Well"], text = "{{ item }}" }"""
    path = translated(tmp_path, {"layout.card.one.each.1": "Weg"}, boxes)
    assert lines(fronts(path, "de")[0]) == ["Weg", "Well"]
    write_translator_file(load_design(path), "de", tmp_path / "de.po")
    assert [e.id for e in catalogue(tmp_path / "de.po") if ".each" in (e.context or "")] == ["Road", "Well"]


@pytest.mark.parametrize(("words", "warnings"), [("Nimm 2", 1), ("2 {coin} nehmen", 0), ("2 {سکه}", 0)])
def test_a_translation_must_keep_its_icons(tmp_path, words, warnings):
    path = translated(tmp_path, {"layout.card.a.text": words}, 'a = { text = "Gain 2 {coin}" }')
    assert sum(one.code == "placeholder-dropped" for one in load_design(path).findings) == warnings


QUOTED = """free = { at = [5, 5, 50, 10], text = "{{ 'Free' if name == 'Wolf' else cost }}" }
row = { at = [5, 20, 50, 10], flow = "row" }
sky = { inside = "row", each = "['Sun', 'Moon']", when = "item == 'Sun'", text = "{{ item }}" }
side = { at = [5, 35, 50, 10], text = "{{ sides[0] }}" }
[values]
sides = "{{ ['North', 'South'] }}"
"""


@pytest.mark.parametrize("lang", ["de", "fa"])
def test_quoted_words_that_lack_a_translation_are_named(tmp_path, lang):
    (said,) = (line for line in told(translated(tmp_path, {}, QUOTED), BORROWED, lang) if "fixed" in line)
    assert "layout.card.free.text, layout.card.sky.each, values.sides" in said


def test_a_translated_list_prints_and_still_equals_its_original(tmp_path):
    words = {"layout.card.sky.each": "{{ ['Sonne', 'Mond'] }}", "values.sides": "{{ ['Nord', 'Süd'] }}"}
    assert lines(fronts(translated(tmp_path, words, QUOTED), "de")[0]) == ["Free", "Sonne", "Nord"]


@pytest.mark.parametrize(
    ("english", "german", "is_stale"),
    [
        ("Gain {coin}{coin}", "Nimm {coin}", True),
        ("Gain {sun}", "Nimm {wave}", True),
        ("Gain +1 HP", "Nimm -1 LP", True),
        ("At most 5", "Höchstens 6", True),
        ("Gain +1 {coin}", "Nimm 1 {سکه}", False),
        ("Gain 2 {coin}", "Nimm zwei {coin}", False),
        ("Gain {coin}{coin}", "Nimm 2 {coin}", False),
    ],
)
def test_a_translation_with_other_figures_or_icons_is_stale(tmp_path, english, german, is_stale):
    path = translated(tmp_path, {"layout.card.a.text": german}, f'a.text = "{english}"')
    assert len(told(path, "stale-translation")) == is_stale
    path = project(tmp_path, f'a.text = {{ en = "{english}", de = "{german}" }}', top=TOP)
    assert len(told(path, "stale-translation")) == is_stale
    path = project(tmp_path, 'a.text = "{{ text }}"', f"text,text_de\n{english},{german}", top=TOP)
    assert len(told(path, "stale-translation")) == is_stale


def test_a_text_that_is_split_by_language_on_the_page_starts_from_its_translations(tmp_path):
    design = load_design(translated(tmp_path, {"layout.card.a.text": "Los"}, 'a.text = "Go"'))
    split = by_language(("layout", "card", "a", "text"), "Go", design)["split"]
    assert split["value"] == {"en": "Go", "fa": "Go", "de": "Los"}


@pytest.mark.parametrize(("word", "warnings"), [("Wolf", 0), ("Hund", 1)])
def test_a_translation_must_keep_the_word_that_it_compares_with(tmp_path, word, warnings):
    boxes = """a = { text = "{{ 'Dear' if name == 'Wolf' else 'Cheap' }}" }"""
    path = translated(
        tmp_path, {"layout.card.a.text": f"{{{{ 'Teuer' if name == '{word}' else 'Billig' }}}}"}, boxes
    )
    assert len(told(path, "placeholder-dropped")) == warnings


@pytest.mark.parametrize(("first", "second", "warnings"), [(6, 20, 0), (20, 6, 1)])
def test_a_translation_must_keep_the_order_of_its_rolls(tmp_path, first, second, warnings):
    german = {"layout.card.a.text": f"{{{{ roll({first}) }}}} gegen {{{{ roll({second}) }}}}"}
    path = translated(tmp_path, german, 'a.text = "{{ roll(6) }} for {{ roll(20) }}"')
    assert len(told(path, "stale-translation")) == warnings


def test_words_over_a_project_s_own_english_and_a_remark_beside_them_are_kept(tmp_path):
    sheet = tmp_path / "de.csv"
    path = project(tmp_path, 'a.text = "Oasis"\nb.text = "Road"')
    header = "key,en,de,check_de\n"
    sheet.write_text(f"{header}layout.card.a.text,Oase,,\nlayout.card.b.text,Way,Weg,frag nach\n", "utf-8")
    for _ in range(2):
        write_translator_file(load_design(path), "de", sheet)
    assert [sheet.read_text("utf-8").count(words) for words in ("Oase", "frag nach")] == [1, 1]


def test_english_that_a_shared_sheet_corrects_still_prints_once_another_language_joins(tmp_path):
    (sheet := tmp_path / "words.csv").write_text("key,en\nlayout.card.a.text,Throw both dice\n", "utf-8")
    path = project(tmp_path, 'a.text = "Roll two dice"', top='languages.en.messages = "words.csv"')
    write_translator_file(load_design(path), "de", sheet)
    assert lines(fronts(path)[0]) == ["Throw both dice"]
