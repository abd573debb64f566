"""Translators' files, as their tools save them."""

import csv
import io
import re
import tomllib
from contextlib import nullcontext
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from generator.design.message_files import MessageEntry, languages_in, read_translations, updated
from generator.design.starter import design_text
from generator.errors import PrintplayError
from generator.targets import load_design, read_design
from tests.translating import catalogue, fill, rows

TURNS = {"one": "After {count} turn", "other": "After {count} turns"}
ENTRIES = [
    MessageEntry(key, english, "فارسی", "cards", (), "any")
    for key, english in {
        "title": "Lost Cities",
        "list_comma": ", ",
        "game_turns": TURNS,
        "ruler": "=1+1\n50%",
    }.items()
]
SUFFIXES = pytest.mark.parametrize("suffix", [".po", ".xlsx", ".csv"])


def write(path, code="de", entries=ENTRIES):
    done = updated(path, code, entries, "en")
    path.write_bytes(done.data)
    return done


def read(path, code="de"):
    return {translation.key: dict(translation.forms) for translation in read_translations(path, code)}


@pytest.fixture
def design_with(tmp_path, design_file):
    def load(name, text, body="", code="de", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_design(design_file("cities", f'[languages.{code}]\nmessages = "{name}"\n{body}'))

    return load


def findings(design):
    return [
        (finding.code, finding.is_note, str(finding.where).rpartition("/")[2]) for finding in design.findings
    ]


@SUFFIXES
def test_what_is_filled_in_comes_back_as_typed(tmp_path, suffix):
    write(path := tmp_path / f"ru{suffix}", "ru")
    fill(path, "ru")
    found = read(path, "ru")
    assert list(found.pop("game_turns")) == ["one", "few", "many"]
    assert found == {
        "title": {"other": "Lost Citiés"},
        "list_comma": {"other": ", "},
        "ruler": {"other": "=1+1\n50%"},
    }


def test_no_cell_is_a_formula(tmp_path):
    write(tmp_path / "de.xlsx")
    write(tmp_path / "de.csv")
    cells = [cell for row in load_workbook(tmp_path / "de.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if cell.value} == {"s"}
    assert {cell.number_format for cell in cells} == {"@"}
    assert rows(tmp_path / "de.csv")[-1][:2] == ["ruler", "'=1+1\n50%"]


@SUFFIXES
def test_a_rerun_adds_what_is_new_and_loses_nothing(tmp_path, suffix):
    write(path := tmp_path / f"de{suffix}", entries=ENTRIES[:3])
    fill(path, "de")
    before = read(path)
    added = ENTRIES[0]._replace(key="credit", current="Von mir")
    assert write(path, entries=[added, ENTRIES[1]])[1:3] == (["credit"], [])
    write(path, entries=ENTRIES[1:2])
    write(path, entries=[*ENTRIES[:3], added])
    assert read(path) == before | {"credit": {"other": "Von mir"}}


@SUFFIXES
def test_a_translation_follows_its_key_and_is_flagged_when_the_english_changes(tmp_path, suffix):
    old = ENTRIES[2]._replace(key="turns", english=TURNS["other"])
    write(path := tmp_path / f"de{suffix}", entries=[ENTRIES[0], old])
    fill(path, "de")
    entries = [ENTRIES[0]._replace(english="Lost Harbours"), ENTRIES[2]._replace(predecessors=("turns",))]
    assert write(path, entries=entries).outdated == ["title"]
    assert read(path) == {
        "title": {"other": "Lost Citiés"},
        "game_turns": dict.fromkeys(("one", "other"), "Aftér {count} turns"),
    }


def test_a_rerun_keeps_a_translators_comments_flags_columns_and_sheets(tmp_path):
    write(po := tmp_path / "de.po")
    text = po.read_text("utf-8").replace('msgctxt "title"', '# Ask Mina\n#, fuzzy\nmsgctxt "title"')
    po.write_text(text.replace('Cities"\nmsgstr ""', 'Cities"\nmsgstr "Städte"') + "# To do\n", "utf-8")
    assert write(po).data.endswith(b"\n# To do\n")
    title = catalogue(po).get("Lost Cities", "title")
    assert (title.string, title.fuzzy, title.user_comments) == ("Städte", True, ["Ask Mina"])
    settled = po.read_bytes()
    assert write(po).data == settled

    write(path := tmp_path / "both.xlsx")
    fill(path, "de")
    book = load_workbook(path)
    book.active["H1"], book.active["H2"], book.create_sheet("terms")["A1"] = "mine", "Ask Mina", "Wette"
    book.save(path)
    german = read(path)
    write(path, "ar")
    assert (rows(path)[1][7], load_workbook(path)["terms"]["A1"].value) == ("Ask Mina", "Wette")
    assert len(read(path, "ar")["game_turns"]) == 6
    assert {key: {f: t for f, t in forms.items() if t} for key, forms in read(path).items()} == german


def test_poedits_file_is_read_by_its_own_header_and_without_its_fuzzy_entries(design_with):
    text = """msgid ""
msgstr ""
"Language: ru_RU\\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 2 : n%10>=2 && n"
"%10<=4 && (n%100<12 || n%100>14) ? 1 : 0);\\n"

#, fuzzy
#| msgid "Cities"
msgctxt "title"
msgid "Lost Cities"
msgstr "Города"

msgctxt "game_turns"
msgid "After {count} turn"
msgid_plural "After {count} turns"
msgstr[0] "{count} ходов"
msgstr[1] "{count} "
"хода"
msgstr[2] "{count} ход"

#~ msgctxt "credit"
#~ msgid "By"
#~ msgstr "Автор"
"""
    design = design_with("ru.po", "\ufeff" + text.replace("\n", "\r\n"), code="ru")
    forms = {"one": "{count} ход", "few": "{count} хода", "many": "{count} ходов", "other": "{count} ходов"}
    assert design.text["ru"] == {"game_turns": forms}
    assert findings(design) == [("unfinished-message", True, "ru.po, line 10")]
    assert design.origins["text.ru.game_turns"].line == 14


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_excels_csv_is_read_in_any_order(design_with, tmp_path, delimiter, encoding):
    table = [
        ["DE", "mine", " Key "],
        ["Städte; schön, groß", "", "title"],
        ["", "", ""],
        [" ", "x", "credit"],
    ]
    table += [["'+{length}", "", "ruler"], ["Ein Zug", "", "game_turns.one"], ["", "", "game_turns.other"]]
    with (tmp_path / "saved").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(table)
    design = design_with("de.csv", (tmp_path / "saved").read_bytes().decode(), encoding=encoding)
    assert design.text["de"] == {"title": "Städte; schön, groß", "ruler": "+{length}"}
    assert design.origins["text.de.ruler"].row == 5
    assert ("unfinished-message", False, "de.csv, row 6") in findings(design)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("de.po", 'msgctxt "title"\nmsgid "a"\nmsgstr "Städte', "line 3: this line is not text between"),
        ("de.po", 'msgctxt "title"\nmsgid "a"\nmsgstr "Die "Städte""', "line 3: this line is not text"),
        ("de.po", 'msgid "a"\nmsgstr "b"', "line 1: this entry has no msgctxt"),
        ("de.po", '\nmsgctxt "title"\nmsgid "a"', "line 3: this entry lacks"),
        ("de.po", 'msgctxt "title"\nmsgid "a"\nmsgstr "b"\n' * 2, 'line 5: "title" is given twice'),
        ("de.po", 'msgid ""\nmsgstr "Language: fr\\n"', 'is in "fr", not "de"'),
        ("de.po", 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n+7;\\n"', "header cannot be read"),
        ("de.csv", "key,de\ntitle,a\ntitle,b", 'row 3: "title" is given twice'),
        ("de.csv", "key,de\ntitle,Rot, blau", "row 2: this row has more cells"),
        ("de.csv", 'key,de\ntitle,"Rot\ncredit,b', "row 2: a quote is opened"),
        ("de.csv", "key,de\n,Rot", "row 2: this row has a translation but no key"),
        ("de.csv", "key,de\ntitle,#NAME?", "row 2: B2 holds the spreadsheet error #NAME?"),
        ("de.csv", "key,de\ntitle,????? ???", "row 2: its letters have become"),
        ("de.csv", "key,de\ntitle," + "a" * 10_001, "row 2: 10001 characters"),
        ("de.csv", "title,text\na,b", 'has no column "key"'),
        ("de.xlsx", "key,de", "workbook"),
        ("de.docx", "key,de", "end the name with .po, .xlsx, .csv"),
    ],
    ids=lambda value: value[:24],
)
def test_a_slip_is_named_and_its_file_is_not_rewritten(design_with, tmp_path, name, text, said):
    with pytest.raises(PrintplayError) as refusal:
        design_with(name, text)
    assert said in str(refusal.value)
    if "letters" not in said and "characters" not in said:
        with pytest.raises(PrintplayError):
            write(tmp_path / name)


def test_a_strange_key_or_placeholder_is_a_warning_with_its_row(design_with):
    design = design_with("de.csv", "key,de\ntitel,a\nruler,{ Länge } mm")
    assert findings(design) == [
        ("unknown-message", False, "de.csv, row 2"),
        ("unknown-placeholder", False, "de.csv, row 3"),
    ]
    assert 'Did you mean "title"?' in str(design.findings[0].message)


def test_the_designs_own_words_win_with_a_note(design_with, tmp_path):
    body = '[text.de]\ntitle = "Häfen"\ncredit = "Ich"\n[suits.red]\nname = { de = "Rot" }'
    design = design_with(
        "de.csv", "key,de\ntitle,a\ncredit,Ich\nsuits.red.name,b\nsuits.blue.name,Blau", body
    )
    assert design.text["de"] == {
        "title": "Häfen",
        "credit": "Ich",
        "suits.red.name": "Rot",
        "suits.blue.name": "Blau",
    }
    assert [finding.message.values["keys"] for finding in design.findings] == [["title", "suits.red.name"]]
    assert design.files() == {tmp_path / "de.csv"}
    assert read_design(tomllib.loads(design_text(design)), "mine").text == design.text


@pytest.mark.parametrize("text", ["", "key,fr\ntitle,Villes"])
def test_a_design_may_name_a_file_or_a_column_that_is_still_to_be_written(design_with, tmp_path, text):
    assert [finding.code for finding in design_with("all.csv", text).findings] == ["no-messages-file"]
    write(tmp_path / "all.csv")
    assert read(tmp_path / "all.csv")["title"] == {"other": ""}


def test_question_marks_that_are_meant_are_printed(design_with):
    assert design_with("de.csv", "key,de\ntitle,Wohin ???").text["de"] == {"title": "Wohin ???"}


def test_of_several_sheets_the_visible_one_with_the_language_is_read(tmp_path):
    book = Workbook()
    for code, title, state in [
        ("fr", "Villes", "visible"),
        ("de", "Alt", "hidden"),
        ("de", "Neu", "visible"),
    ]:
        sheet = book.create_sheet()
        sheet.sheet_state = state
        sheet.append(["key", code])
        sheet.append(["title", title])
    book.save(tmp_path / "all.xlsx")
    assert [read(tmp_path / "all.xlsx", code)["title"]["other"] for code in ("de", "fr")] == ["Neu", "Villes"]


@pytest.mark.parametrize(
    "header",
    [
        "PO-Revision-Date: 2024-01-02 10:11:12+0000",
        "POT-Creation-Date: 2024-01-02T10:11:12.000Z",
        "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;",
    ],
)
def test_a_header_that_says_nothing_of_the_text_stops_nothing(design_with, header):
    text = f'msgid ""\nmsgstr "{header}\\n"\n\nmsgctxt "title"\nmsgid "Lost Cities"\nmsgstr "Städte"\n'
    assert design_with("de.po", text).text["de"] == {"title": "Städte"}


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [(0.5, "0%", "50%"), (5, '"$"0', "$5"), (0.5, "General", "0.5"), (46054, "d-mmm", None)],
)
def test_a_translation_that_became_a_number_prints_as_shown_and_a_date_is_refused(
    tmp_path, value, code, shown
):
    write(path := tmp_path / "de.xlsx")
    book = load_workbook(path)
    book.active["D2"], book.active["D2"].number_format = value, code
    book.save(path)
    if shown:
        assert read(path)["title"] == {"other": shown}
    else:
        with pytest.raises(PrintplayError, match="row 2: the spreadsheet has turned D2 into a date"):
            read(path)


def test_a_csvs_other_cells_are_saved_as_they_were(tmp_path):
    before = [["key", "de", "mine", ""], ["title", "'-1", "=LEN(B2)", ""], ["old", "", " -5 ", ""]]
    (path := tmp_path / "de.csv").write_text("\n".join(map(";".join, before)), "utf-8")
    write(path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert [row[:3] for row in csv.reader(file, delimiter=";")][:3] == [row[:3] for row in before]


def test_a_workbook_keeps_its_formulas_values_bold_words_and_other_parts(tmp_path):
    book = Workbook()
    book.active.append(["key", "en", "de"])
    book.active.append(["title", "Lost Cities", '="Stä"&"dte"'])
    book.active.append(["ruler", None, CellRichText(TextBlock(InlineFont(b=True), "fett"), " mm")])
    book.create_sheet("terms")["A1"] = "Wette"
    book.save(saved := io.BytesIO())
    with ZipFile(saved) as source, ZipFile(path := tmp_path / "de.xlsx", "w") as copy:
        parts = {name: source.read(name) for name in source.namelist()} | {"xl/media/mine.bin": b"kept"}
        sheet = parts.pop(first := "xl/worksheets/sheet1.xml").decode()
        copy.writestr(first, re.sub(r'(r="C2")(.*?</f>)<v ?/?>(</v>)?', r'\1 t="str"\2<v>Städte</v>', sheet))
        for name, data in parts.items():
            copy.writestr(name, data)
    write(path)
    assert (read(path)["title"], read(path)["ruler"]) == ({"other": "Städte"}, {"other": "fett mm"})
    after = load_workbook(path, rich_text=True).active
    assert (after["C2"].value, after["C3"].value[0].font.b) == ('="Stä"&"dte"', True)
    assert (after["B3"].value, after["A4"].value) == ("=1+1\n50%", "list_comma")
    with ZipFile(path) as archive:
        assert {name: archive.read(name) for name in parts} == parts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("keys.csv", "key,name,text\nA,Brass key,Opens the door"),
        ("words.csv", "key,en,de\ntitle,a,b\ndog,dog,Hund\ncat,cat,Katze"),
        ("app.po", 'msgctxt "menu"\nmsgid "Open"\nmsgstr "Öffnen"'),
    ],
)
def test_a_file_that_is_no_translation_of_the_game_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(PrintplayError, match="something other than this game's messages"):
        write(tmp_path / name)


def test_letters_that_may_have_been_misread_are_not_saved(tmp_path):
    (path := tmp_path / "pl.csv").write_text("key,pl\ntitle,Zaginione miasta żółwi", "cp1250")
    with pytest.raises(PrintplayError, match="--encoding"):
        write(path, "pl")
    assert "żółwi" in updated(path, "pl", ENTRIES, "en", "cp1250").data.decode()


@pytest.mark.parametrize("language", ["de@formal", "de_DE.UTF-8", "de-CH", "German", ""])
def test_what_gettexts_tools_leave_is_read_and_the_header_is_kept(tmp_path, language):
    header = f"Language: {language}\\nX-Generator: Poedit\\nContent-Type: text/plain; charset=ISO-8859-15\\n"
    entries = '#| msgid "Cities"\nmsgctxt\t"title"\nmsgid"Lost Cities"\nmsgstr  "Städte €"\n\n#, fuzzy\n'
    entries += '#~| msgid ""\n#~| "Older"\n#~ msgctxt "credit"\n#~ msgid "Old"\n#~ msgstr "Alt"\n'
    (path := tmp_path / "de.po").write_text(f'msgid ""\nmsgstr "{header}"\n\n{entries}', "iso-8859-15")
    assert read(path) == {"title": {"other": "Städte €"}}
    write(path)
    assert read(path)["title"] == {"other": "Städte €"}
    assert all(kept in path.read_text("utf-8") for kept in (f"Language: {language}", "Poedit", '"Alt"'))


@SUFFIXES
def test_a_file_tells_its_languages(tmp_path, suffix):
    write(path := tmp_path / f"words{suffix}", "pt_br")
    assert set(languages_in(path)) - {"fa"} == {"pt_br"}
    path.write_text("title,text\nWolf,Bites", "utf-8")
    assert languages_in(path) == []


@pytest.mark.parametrize(("block", "is_in_the_way"), [("K1:Z1048576", False), ("A3:Z1048576", True)])
def test_a_huge_merged_block_costs_nothing_and_hides_nothing(tmp_path, block, is_in_the_way):
    book = Workbook()
    book.active.append(["key", "de"])
    book.active.append(["title", "Spiel"])
    book.active.merged_cells.add(block)
    book.save(path := tmp_path / "de.xlsx")
    with pytest.raises(PrintplayError, match=block) if is_in_the_way else nullcontext():
        write(path)
    assert (read(path)["title"], "ruler" in read(path)) == ({"other": "Spiel"}, not is_in_the_way)
