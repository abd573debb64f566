"""A translation whose original has changed is a warning until its translator has seen to it."""

import csv
import errno
import os

import pytest
from openpyxl import load_workbook

from generator import PrintplayError, load_design, validate
from generator.press.translating import write_translator_file
from tests.translating import fill, rows

KEY = "layout.token.label.text"
SUFFIXES = pytest.mark.parametrize("suffix", [".po", ".csv", ".xlsx"])
pytestmark = pytest.mark.usefixtures("one_probe")


@pytest.fixture
def game(design_file):
    def write(text, more="", code="de"):
        piece = '[[piece]]\nname = "tokens"\nsize = "50x40"\nfront = "token"'
        body = f'{piece}\n[layout.token]\nlabel.text = "{text}"\n[languages.{code}]\nfallback = "en"\n{more}'
        return design_file("custom", body)

    return write


def stale(path, lang="de", part="tokens"):
    findings = validate(path, lang=lang, part=part).findings
    assert {finding.code for finding in findings} <= {"stale-translation"}
    return [key for finding in findings for key in finding.details["keys"]]


def translate(design, path, code="de"):
    return write_translator_file(load_design(design), code, path)


def put(path, column, text):
    header, *body = rows(path)
    y, x = [row[0] for row in body].index(KEY), header.index(column)
    if path.suffix == ".xlsx":
        book = load_workbook(path)
        book.active.cell(y + 2, x + 1).value = text
        return book.save(path)
    body[y][x] = text
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *body])


@pytest.mark.parametrize(
    ("suffix", "remedy"),
    [(".po", None), (".csv", ("de", "Fünf")), (".csv", ("check_de", "")), (".xlsx", ("de", "Fünf"))],
)
def test_it_outlasts_translate_and_ends_when_the_translator_has_seen_to_it(game, tmp_path, suffix, remedy):
    path, named = tmp_path / f"de{suffix}", f'messages = "de{suffix}"'
    translate(design := game("Take one coin", named), path)
    fill(path, "de")
    assert stale(design) == []
    game("Take five coins", named)
    assert (stale(design), stale(design, "en")) == ([KEY], [])
    for _ in range(2):
        assert translate(design, path).outdated == [KEY]
        assert stale(design) == [KEY]
    assert "Take one coin" in str(rows(path) if remedy else path.read_text("utf-8"))
    if remedy:
        put(path, *remedy)
    else:
        path.write_text(path.read_text("utf-8").replace("#, fuzzy\n", ""), "utf-8")
    assert (stale(design), translate(design, path).outdated, stale(design)) == ([], [], [])


def test_every_language_of_a_sheet_is_marked_and_none_is_blanked(game, tmp_path):
    path = tmp_path / "all.csv"
    path.write_text(f"key,en,fa,de\n{KEY},Take one coin,یک سکه بردار,Eine Münze", "utf-8")
    translate(design := game("Take five", 'messages = "all.csv"\n[languages.fa]\nmessages = "all.csv"'), path)
    assert rows(path)[1][:4] == [KEY, "Take five", "یک سکه بردار", "Eine Münze"]
    assert (stale(design, "de"), stale(design, "fa")) == ([KEY], [KEY])


def test_a_persian_original_leaves_the_english_column_to_its_translator(game, tmp_path):
    path, named = tmp_path / "all.csv", 'messages = "all.csv"'
    translate(design := game("یک سکه بردار", named, "en"), path, "en")
    put(path, "en", "Take one coin")
    translate(design, path, "de")
    assert stale(design, "en") == []
    translate(game("پنج سکه بردار", named, "en"), path, "de")
    assert [KEY, "Take one coin", "پنج سکه بردار"] in [row[:3] for row in rows(path)]
    assert stale(design, "en") == [KEY]


@SUFFIXES
def test_the_design_may_record_the_original_and_a_new_file_keeps_the_doubt(game, tmp_path, suffix):
    own = f'source."{KEY}" = "Take one coin"\n[text.de]\n"{KEY}" = "Eine Münze"'
    assert stale(game("Take  one coin", own)) == []
    design = game("Take five coins", own)
    assert stale(design) == [KEY]
    translate(design, tmp_path / f"de{suffix}")
    assert stale(game("Take five coins", f'messages = "de{suffix}"')) == [KEY]


def test_a_translated_title_is_not_taken_for_the_original(game, tmp_path):
    (path := tmp_path / "de.csv").write_text("key,en,de\ntitle,mine,Münzen", "utf-8")
    assert translate(design := game("{{ title }}", 'messages = "de.csv"'), path).outdated == []
    assert (stale(design), load_design(design).text["en"]["title"]) == ([], "mine")


def test_a_built_in_games_changed_words_count_only_where_they_are_printed(design_file, tmp_path):
    table = "key,en,de\ntitle,Lost Cities,Städte\nsuits.red.name,Volcano,Vulkan\n"
    (tmp_path / "de.csv").write_text(table + "rules_aim,Aim,Ziel\nruler,old,{length}", "utf-8")
    body = 'languages.de = { messages = "de.csv", fallback = "en" }\nsuits.red.name.en = "Reef"\n'
    design = design_file("cities", body + 'text.en = { title = "Lost Harbours", rules_aim = "Goal" }')
    assert sorted(stale(design, part="board")) == ["suits.red.name", "title"]


def test_a_full_disk_is_named_and_the_file_is_kept(game, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    translate(design := game("Take one coin"), old := tmp_path / "old.xlsx")
    before = old.read_bytes()
    monkeypatch.setattr("openpyxl.Workbook.save", full)
    monkeypatch.setattr("os.fsync", full)
    for path in (tmp_path / "new.xlsx", old):
        with pytest.raises(PrintplayError, match=os.strerror(errno.ENOSPC)):
            translate(design, path, "fr")
    assert ([path.name for path in tmp_path.glob("*.xlsx")], old.read_bytes()) == (["old.xlsx"], before)


def test_a_file_keeps_its_mode(game, tmp_path):
    translate(design := game("Take one coin"), path := tmp_path / "de.csv")
    path.chmod(0o600)
    translate(design, path, "fr")
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_values_words_go_stale_too(game, tmp_path):
    (tmp_path / "de.csv").write_text("key,en,de\nvalues.prize,one coin,eine Münze", "utf-8")
    named = 'messages = "de.csv"\n[values]\nprize = "{}"'
    assert stale(game("{{ prize }}", named.format("one coin"))) == []
    assert stale(game("{{ prize }}", named.format("five coins"))) == ["values.prize"]


def test_our_persian_beside_a_changed_english_is_not_marked(game, tmp_path):
    (path := tmp_path / "de.csv").write_text("key,en,fa\n")
    for words in ("Cut here", "Snip"):
        translate(game("Coin", f'[text.en]\nside_front = "{words}"'), path)
    assert "check_fa" not in rows(path)[0] and "Snip" in str(rows(path))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("de.csv", "key,de,where,placeholders,room\ntitle,Städte\naid_bare_sum,Wette"),
        ("de.po", 'msgctxt "title"\nmsgid "A"\nmsgstr "B"\n\nmsgctxt "aid_bare_sum"\nmsgid "C"\nmsgstr "D"'),
    ],
)
def test_another_games_file_is_left_alone(game, tmp_path, name, text):
    (path := tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(PrintplayError, match="other than this game's"):
        translate(game("Coin"), path)
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize("suffix", [".po", ".csv"])
def test_translations_follow_the_items_of_a_list_when_they_move(game, tmp_path, suffix):
    def printed(*goods):
        design = game("{{ goods | join(' ') }}", f'messages = "de{suffix}"\n[values]\ngoods = {list(goods)}')
        assert translate(design, path).outdated == []
        own = load_design(design).own_texts
        return [own[f"values.goods.{n}"].translated.get("de") for n in range(1, len(goods) + 1)]

    path = tmp_path / f"de{suffix}"
    printed("Silk", "Tea")
    fill(path, "de")
    silk, tea = printed("Silk", "Tea")
    assert silk != tea and printed("Salt", "Silk", "Tea") == [None, silk, tea]
    assert printed("Tea") == [tea] and printed("Silk", "Tea") == [silk, tea]


def test_a_renamed_box_keeps_its_translation_and_a_deleted_one_is_no_finding(game, tmp_path):
    translate(design := game("Take one coin", 'messages = "de.csv"'), path := tmp_path / "de.csv")
    fill(path, "de")
    design.write_text(design.read_text().replace("label.", "line."))
    assert translate(design, path).added == []
    assert "de" in load_design(design).own_texts["layout.token.line.text"].translated
    design.write_text(design.read_text().replace('line.text = "Take one coin"', 'sum.text = "3"'))
    translate(design, path)
    assert stale(design) == [] and "Take one coin" in str(rows(path))


@pytest.mark.parametrize("suffix", [".po", ".csv"])
def test_translate_does_not_retire_the_translation_of_a_text_without_words(game, tmp_path, suffix):
    text = f'msgctxt "{KEY}"\nmsgid "3"\nmsgstr "Drei"' if suffix == ".po" else f"key,de\n{KEY},Drei"
    (path := tmp_path / f"de{suffix}").write_text(text)
    translate(design := game("3", f'messages = "{path.name}"'), path)
    assert load_design(design).own_texts[KEY].translated == {"de": "Drei"}
