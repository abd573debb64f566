"""One list in every kind of workbook. The .xls files hold the same cells, and were written with xlwt."""

import datetime
import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart
from openpyxl.drawing.image import Image as PastedImage
from openpyxl.styles import Color, Font
from PIL import Image

from generator import PrintplayError, bounded, load_design, validate
from generator.findings import Findings
from generator.read.tables.worksheets import read_worksheets, worksheet_named
from tests.projects.layouts.making import project
from tests.projects.listed import codes, words

FILES = Path(__file__).with_name("files")
ODS = """<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:x="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:s="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:f="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
 xmlns:c="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">
<o:automatic-styles><s:style s:name="off"><s:table-properties t:display="false"/></s:style>
<s:style s:name="bold"><s:text-properties f:font-weight="bold"/></s:style>
<s:style s:name="struck"><s:text-properties s:text-line-through-style="solid"/></s:style>
<s:style s:name="red"><s:text-properties f:color="#FF0000"/></s:style>
<s:style s:name="pale"><s:text-properties f:font-style="italic" f:color="#ffffff"/></s:style>
</o:automatic-styles><o:body><o:spreadsheet>{}</o:spreadsheet></o:body></o:document-content>"""


def xlsx():
    book, data = openpyxl.Workbook(), io.BytesIO()
    sheet, old = book.active, book.create_sheet("Old")
    sheet.title, old.sheet_state = "Cards", "hidden"
    sheet.append(["count", "suit", "value", "title", "text"])
    sheet.append([2, "red", 7, "کاروان", 1 / 3])
    sheet.append([1, None, 1200, "Mały  smok", "One\nTwo"])
    for cell, code in {"A2": '0"x"', "C2": "000", "E2": "0%", "C3": "#,##0"}.items():
        sheet[cell].number_format = code
    sheet.merge_cells("B2:B3")
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["E"].hidden = True
    for row in (["title", "value"], ["A", datetime.date(2024, 1, 2)], ["B", "#REF!"]):
        old.append(row)
    book.save(data)
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def strict():
    usual = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006/"
    with zipfile.ZipFile(io.BytesIO(xlsx())) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["xl/workbook.xml"] = members["xl/workbook.xml"].replace(
        b"<workbook ", b'<workbook conformance="strict" '
    )
    return zipped({name: re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", x) for name, x in members.items()})


def cell(text, attributes=""):
    return f"<t:table-cell {attributes}><x:p>{text}</x:p></t:table-cell>"


def number(text, value):
    return cell(text, f'o:value-type="float" o:value="{value}"')


def row(*cells, attributes=""):
    padding = '<t:table-cell t:number-columns-repeated="16000"/>'
    return f"<t:table-row {attributes}>{''.join(cells)}{padding}</t:table-row>"


def ods():
    comment = "</x:p><o:annotation><x:p>too strong</x:p></o:annotation><x:p>"
    cards = [
        '<t:table-column t:number-columns-repeated="4"/><t:table-column t:visibility="collapse"/>',
        f"<t:table-header-rows>{row(*map(cell, ['count', 'suit', 'value', 'title', 'text']))}",
        "</t:table-header-rows>",
        row(
            number("2x", 2),
            cell("red", 't:number-rows-spanned="2"'),
            number("007", 7),
            cell("کار<x:span>وا</x:span>ن"),
            number("33%", 1 / 3),
        ),
        row(
            number("1", 1),
            "<t:covered-table-cell/>",
            number("1,200", 1200),
            cell("Mały <x:s/>smok"),
            cell(f"One{comment}Two"),
            attributes='t:visibility="filter"',
        ),
        row(attributes='t:number-rows-repeated="1048000"'),
    ]
    old = [
        row(cell("title"), cell("value")),
        row(cell("A"), cell("2 Jan", 'o:value-type="date"')),
        row(cell("B"), cell("#REF!", 'c:value-type="error"')),
    ]
    tables = f'<t:table t:name="Cards">{"".join(cards)}</t:table>'
    tables += f'<t:table t:name="Old" t:style-name="off">{"".join(old)}</t:table>'
    return zipped({"content.xml": ODS.format(tables)})


KINDS = {
    "usual.xlsx": xlsx,
    "strict.xlsx": strict,
    "misnamed.xls": xlsx,
    "deck.ods": ods,
    "deck.xls": (FILES / "deck.xls").read_bytes,
}


@pytest.fixture(params=KINDS)
def workbook(request, tmp_path):
    path = tmp_path / request.param
    path.write_bytes(KINDS[request.param]())
    return path


def test_cells_are_read_as_shown_and_a_format_changes_no_count_or_name(workbook):
    cards = load_design(workbook).cards
    assert [(c.count, c.name, c.value, words(c.title), words(c.text)) for c in cards] == [
        (2, "red-7", "007", "کاروان", "33%"),
        (1, "red-1200", "1,200", "Mały  smok", "One\nTwo"),
    ]


def test_hidden_rows_and_columns_are_warnings_and_a_hidden_sheet_is_left_alone(workbook):
    columns, rows = load_design(workbook).findings
    assert {(notice.code, notice.is_note) for notice in (rows, columns)} == {("ambiguous-input", False)}
    assert "same: 3." in str(rows.message) and "same: text." in str(columns.message)


def test_a_named_sheet_is_read_and_each_spoilt_cell_is_named(workbook):
    with pytest.raises(PrintplayError, match=r"row 2: .*B2 into a date.*\n.*row 3: B3 holds .* #REF!"):
        load_design(workbook, worksheet=" old")
    with pytest.raises(PrintplayError, match=r'no sheet "New"\. Its sheets are: Cards, Old'):
        load_design(workbook, worksheet="New")


def test_a_workbook_that_is_cut_short_is_refused(workbook):
    workbook.write_bytes(workbook.read_bytes()[:900])
    with pytest.raises(PrintplayError, match="is damaged"):
        load_design(workbook)


def test_sheets_are_read_whatever_their_columns_mean(workbook, tmp_path):
    sheets = read_worksheets(workbook, Findings())
    assert [(sheet.name, sheet.is_hidden) for sheet in sheets] == [("Cards", False), ("Old", True)]
    assert worksheet_named(sheets, "CARDS").rows()[1].cells == ["2x", "red", "007", "کاروان", "33%"]
    (tmp_path / "own.txt").write_text("foe;hp;rule\nWolf;3;Bite, then run\nBear;5;Maul\n")
    assert read_worksheets(tmp_path / "own.txt", Findings())[0].rows()[1].cells == [
        "Wolf",
        "3",
        "Bite, then run",
    ]


def test_equal_neighbours_in_an_ods_file_are_each_read(tmp_path):
    rows = row(cell("title"), cell("text")) + row(
        cell("A", 't:number-columns-repeated="2"'), attributes='t:number-rows-repeated="2"'
    )
    (tmp_path / "deck.ods").write_bytes(zipped({"content.xml": ODS.format(f"<t:table>{rows}</t:table>")}))
    cards = load_design(tmp_path / "deck.ods").cards
    assert [(c.row, words(c.title), words(c.text)) for c in cards] == [(2, "A", "A"), (3, "A", "A")]


def test_every_other_list_is_named_unless_a_sheet_is_chosen(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "deck.xlsx"
    for name, rows in {
        "Heroes": [["name", "hp"], ["Knight", 3]],
        "Events": [["title", "text"], ["Storm", "Skip."]],
        "Blank": [["count", "title", "text"]],
        "Odds": [["roll", "chance"], [2, 1], [3, 2]],
        "Kortit": [["Nimi", "Teksti"], ["Susi", "Nosta"]],
    }.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    book.save(path)
    design = load_design(path)
    assert words(design.cards[0].title) == "Storm"
    assert [(n.code, n.is_note, re.findall(r'"(\w+)"', str(n.message))) for n in design.findings] == [
        ("unused-sheet", False, ["Heroes"]),
        ("unused-sheet", True, ["Odds"]),
        ("unused-sheet", False, ["Kortit"]),
    ]
    design = load_design(path, worksheet="heroes")
    assert (words(design.cards[0].title), codes(design)) == ("Knight", ["unknown-column"])
    piece = 'name = "cards"\nlist = "deck.xlsx"\nworksheet = "Heroes"\nfront = "card"'
    found = load_design(project(tmp_path, 'a = { text = "{{ name }} {{ hp }}" }', piece=piece)).findings
    assert [re.findall(r'"(\w+)"', str(n.message))[0] for n in found if not n.is_note] == ["Events", "Kortit"]
    checked = {"lang": "en", "part": "cards", "strict": True}
    assert [validate(path, worksheet=name, **checked).ok for name in (None, "Events")] == [False, True]


def test_a_count_of_nought_that_is_shown_as_nothing_is_still_nought(tmp_path):
    book = openpyxl.Workbook()
    for cells in (["count", "title"], [0, "A"], [1000, "B"]):
        book.active.append(cells)
    book.active["A2"].number_format = book.active["A3"].number_format = "#,###"
    book.save(tmp_path / "deck.xlsx")
    assert [(card.row, card.count) for card in load_design(tmp_path / "deck.xlsx").cards] == [(3, 1000)]


def test_a_workbook_that_was_renamed_csv_is_read(tmp_path):
    (tmp_path / "deck.csv").write_bytes(xlsx())
    assert words(load_design(tmp_path / "deck.csv").cards[0].title) == "کاروان"


def test_pictures_in_a_workbook_are_never_left_out_in_silence(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "wolf.png")
    book, path = openpyxl.Workbook(), tmp_path / "deck.xlsx"
    for cells in (["title", "image"], ["Wolf"]):
        book.active.append(cells)
    book.active.add_image(PastedImage(tmp_path / "wolf.png"), "B2")
    book.save(path)
    frame = '<d:frame xmlns:d="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"><d:image/></d:frame>'
    table = f"<t:table>{row(cell('title'))}{row(cell('Wolf' + frame))}</t:table>"
    (tmp_path / "deck.ods").write_bytes(zipped({"content.xml": ODS.format(table)}))
    assert codes(load_design(path)) == codes(load_design(tmp_path / "deck.ods")) == ["pasted-pictures"]
    assert codes(load_design(FILES / "styled.xls", worksheet="Pasted")) == ["pasted-pictures"]
    assert load_design(path).findings[0].severity == "warning"
    book = openpyxl.load_workbook(path)
    charted = book.create_sheet("Charted")
    for cells in (["title"], ["Fox"]):
        charted.append(cells)
    charted.add_chart(BarChart())
    book.save(path)
    assert load_design(path, worksheet="Charted").findings == ()
    book = openpyxl.load_workbook(path)
    book.active["B2"] = '=IMAGE("https://example.com/wolf.png")'
    book.save(path)
    with pytest.raises(PrintplayError, match="B2 shows a picture from the web"):
        load_design(path)


def styled_xlsx():
    book, data = openpyxl.Workbook(), io.BytesIO()
    fonts = {"2": InlineFont(strike=True), "gold ": InlineFont(b=True), "now": InlineFont(color="FFFF0000")}
    runs = [
        TextBlock(fonts[run], run) if run in fonts else run for run in ("Gain ", "2", "3 ", "gold ", "now")
    ]
    for cells in (["title", "text"], ["Toll", CellRichText(runs)], ["Ford", "Wade."]):
        book.active.append(cells)
    book.active["A1"].font = book.active["B1"].font = Font(bold=True)
    book.active["B3"].font = Font(italic=True, color="FFFFFFFF")
    book.save(data)
    return data.getvalue()


def styled_ods():
    span = '<x:span x:style-name="{}">{}</x:span>'.format
    text = f"Gain {span('struck', 2)}3 {span('bold', 'gold ')}{span('red', 'now')}"
    rows = row(cell("title", 't:style-name="bold"'), cell("text")) + row(cell("Toll"), cell(text))
    rows += row(cell("Ford"), cell("Wade.", 't:style-name="pale"'))
    return zipped({"content.xml": ODS.format(f"<t:table>{rows}</t:table>")})


def styles(text):
    marks = ((run.text, "b" * run.bold + "i" * run.italic + "s" * run.struck) for run in text[0])
    return [pair for pair in marks if pair[1]], "".join(run.text for run in text[0])


@pytest.mark.parametrize("make", [styled_xlsx, styled_ods, (FILES / "styled.xls").read_bytes])
def test_styled_words_print_as_the_spreadsheet_shows_them(make, tmp_path):
    (tmp_path / "deck.xlsx").write_bytes(make())
    shown = [([("2", "s"), ("gold", "b")], "Gain 23 gold now"), ([("Wade.", "i")], "Wade.")]
    design = load_design(tmp_path / "deck.xlsx")
    assert ([styles(card.text[""]) for card in design.cards], design.findings) == (shown, ())
    assert [run.colour for card in design.cards for run in card.text[""][0] if run.colour] == ["#ff0000"]
    boxes = """a = { text = "{{ text }}" }
b = { text = "{{ [text] | join | replace('x', 'y') }}", when = "text in ['Wade.', 'Gain 3 gold now']" }"""
    path = project(tmp_path, boxes, piece='name = "cards"\nlist = "deck.xlsx"\nfront = "card"')
    for entry, expected in zip(load_design(path).pieces["cards"].entries, shown, strict=True):
        assert [styles(box.text) for box in entry.front.boxes["en"]] == [expected] * 2


def test_theme_and_indexed_colours_are_read_and_those_of_plain_text_are_not(tmp_path):
    colours = [Color(theme=5), Color(theme=4, tint=-0.5), Color(indexed=12), Color(indexed=64)]
    colours += [Color(theme=0), Color(theme=1), Color(theme=40)]
    book, text = openpyxl.Workbook(), CellRichText([TextBlock(InlineFont(color=c), "a") for c in colours])
    for cells in (["text"], [text]):
        book.active.append(cells)
    book.save(tmp_path / "deck.xlsx")
    (runs,) = load_design(tmp_path / "deck.xlsx").cards[0].text[""]
    assert [run.colour for run in runs] == ["#c0504d", "#254061", "#0000ff", None]


def test_a_sign_in_a_font_of_signs_never_prints_as_a_letter(tmp_path):
    book = openpyxl.Workbook()
    for cells in (["text"], [CellRichText(["Gain ", TextBlock(InlineFont(rFont="Wingdings"), "J")])], ["Y"]):
        book.active.append(cells)
    book.active["A3"].font = Font(name="Webdings")
    book.save(tmp_path / "deck.xlsx")
    with pytest.raises(PrintplayError, match=r'row 2: "J" is in the font Wingdings.*\n.*row 3: "Y"'):
        load_design(tmp_path / "deck.xlsx")


def test_a_struck_digit_is_no_part_of_a_count_or_a_value(tmp_path):
    book, corrected = openpyxl.Workbook(), CellRichText([TextBlock(InlineFont(strike=True), "2"), "3"])
    for cells in (["count", "value"], [corrected, corrected]):
        book.active.append(cells)
    book.save(tmp_path / "deck.xlsx")
    assert [(card.count, card.value) for card in load_design(tmp_path / "deck.xlsx").cards] == [(3, "3")]


@pytest.mark.parametrize(("raised", "printed"), [("n", "2^n"), ("x+1", "2^(x+1)"), ("nd", "2nd")])
def test_a_raised_letter_stays_an_exponent(tmp_path, raised, printed):
    book = openpyxl.Workbook()
    for cell in ("text", CellRichText(["2", TextBlock(InlineFont(vertAlign="superscript"), raised)])):
        book.active.append([cell])
    book.save(tmp_path / "deck.xlsx")
    assert words(load_design(tmp_path / "deck.xlsx").cards[0].text) == printed


def test_a_raised_or_lowered_digit_joins_no_number(tmp_path):
    up, down = (InlineFont(vertAlign=place) for place in ("superscript", "subscript"))
    book, text = (
        openpyxl.Workbook(),
        CellRichText(["10", TextBlock(up, "3"), " H", TextBlock(down, "2"), "O ۲", TextBlock(up, "۵")]),
    )
    for cells in (["text"], [text]):
        book.active.append(cells)
    book.save(tmp_path / "deck.xlsx")
    assert words(load_design(tmp_path / "deck.xlsx").cards[0].text) == "10³ H₂O ۲⁵"
    assert validate(tmp_path / "deck.xlsx", lang="en", part="cards", strict=True).ok


def rewritten(path, rows, old, new):
    """Saves `rows` as a workbook, with `old` replaced by `new` in its XML."""
    book, data = openpyxl.Workbook(), io.BytesIO()
    for cells in rows:
        book.active.append(cells)
    book.save(data)
    with zipfile.ZipFile(data) as archive:
        path.write_bytes(zipped({name: re.sub(old, new, archive.read(name)) for name in archive.namelist()}))
    return path


def test_formulas_that_were_never_worked_out_are_refused_and_a_true_nought_is_not(tmp_path):
    rows, stored = [["title", "count"], ["A", "=2*2"], ["B", 1]], rb"<v ?(/>|></v>)"
    path = rewritten(tmp_path / "deck.xlsx", rows, stored, b"<v>0</v>")
    with pytest.raises(PrintplayError, match=r"B2 has no stored value.*recalculate"):
        load_design(path)
    rewritten(path, rows, stored + rb'|( fullCalcOnLoad="1")', lambda found: b"" if found[2] else b"<v>0</v>")
    assert [card.row for card in load_design(path).cards] == [3]


@pytest.mark.parametrize("number", [b"27", b"36", b"50", b"58", b"71", b"81"])
def test_a_date_in_an_east_asian_or_thai_format_is_a_date(tmp_path, number):
    rows = [["title", "value"], ["A", 45293]]
    path = rewritten(tmp_path / "deck.xlsx", rows, rb'(?<=<xf numFmtId=")0', number)
    with pytest.raises(PrintplayError, match="B2 into a date"):
        load_design(path)


def test_a_vast_merged_block_costs_nothing_and_a_slow_workbook_is_named(tmp_path, monkeypatch):
    merged = b'</sheetData><mergeCells><mergeCell ref="K1:Z1048576"/></mergeCells>'
    path = rewritten(tmp_path / "deck.xlsx", [["title"], ["A"]], b"</sheetData>", merged)
    assert len(load_design(path).cards) == 1
    rewritten(path, [["title"]], b"</sheetData>", b"<row><c/></row>" * 200_000 + b"</sheetData>")
    monkeypatch.setattr(bounded, "MOST_SECONDS", 0.1)
    with pytest.raises(bounded.OverLimit, match=r"deck\.xlsx"):
        load_design(path)


def test_underlined_spaces_are_a_blank_to_fill_in(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.active.append([CellRichText(["I am ", TextBlock(InlineFont(u="single"), " " * 5), " today"])])
    book.save(tmp_path / "deck.xlsx")
    assert words(load_design(tmp_path / "deck.xlsx").cards[0].text) == "I am _____ today"


@pytest.mark.parametrize(("typed", "colour"), [("■ ■", "#cc0000"), ("Two ■", None)])
def test_a_cell_of_signs_keeps_its_colour(tmp_path, typed, colour):
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.active.cell(2, 1, typed).font = Font(color="FFCC0000")
    book.save(tmp_path / "deck.xlsx")
    assert (load_design(tmp_path / "deck.xlsx").cards[0].text[""][0][0].colour or None) == colour


def test_a_time_that_shows_as_it_was_typed_is_printed(tmp_path):
    def saved(time):
        book = openpyxl.Workbook()
        book.active.append(["text"])
        book.active.cell(2, 1, time).number_format = "h:mm"
        book.save(tmp_path / "deck.xlsx")
        return tmp_path / "deck.xlsx"

    assert words(load_design(saved(datetime.time(1, 30))).cards[0].text) == "1:30"
    with pytest.raises(PrintplayError, match="date or time"):
        load_design(saved(datetime.time(2, 1)))
