import datetime
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import PatternFill
from PIL import Image

from generator import PrintplayError, load_design
from generator.projects.lists import columns
from generator.read.markdown.model import Run
from generator.read.pictures import MOST_MEGAPIXELS
from generator.read.tables import cells
from generator.read.tables.cells import LARGEST_UNPACKED_MB


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "deck.csv").write_text(text, encoding="utf-8")
        return load_design(tmp_path / "deck.csv")

    return read


def book_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book, folder):
    book.save(folder / "deck.xlsx")
    return folder / "deck.xlsx"


def titles(design, lang=""):
    return ["\n".join("".join(run.text for run in runs) for runs in c.title[lang]) for c in design.cards]


def test_a_missing_count_is_one_and_a_count_of_nought_prints_nothing(read):
    design = read("count,title\n,A\n0,B\n3,C\n")
    assert [(card.count, card.name) for card in design.cards] == [(1, "row-2"), (3, "row-4")]


def test_cards_are_named_as_only_takes_them(read):
    design = read("suit,value\nآبی,۷\nSiraf,Wager\nHigh Court,K\n,4\n")
    assert [card.name for card in design.cards] == ["blue-7", "blue-w", "high-court-k", "row-5"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("count,title\n1,A\nmany,B\n", 'row 3: the count "many"'),
        ("count,title\n2.5,A\n", "row 2: the count"),
        ("count,title\n-1,A\n", "row 2: the count"),
        ("count;title\n1.000;A\n", "row 2: .* decimal or thousands"),
        ("count,title\n15000,A\n15000,B\n", "row 3: 30000 cards"),
        ("title,color\nA,#12345\n", "row 2: .* not a colour"),
        ("title,back\nA,#12345\n", "row 2: .* not a colour"),
        ("title,text\nA,one, two\n", "row 2: it has 3 cells"),
        ('title,text\nA,"open\nB,"closed"\n', "row 2: a quote is opened"),
        ('title,count\n"A\nB",1\n\nC,x\n', "row 4: the count"),
        ("title,Title\nA,B\n", r"row 1: .*more than once \(A, B\)"),
        ("titel,txet\nA,B\n", 'row 1: no header .* Did you mean "title"'),
        ("title\n", "lists no cards"),
        ("", "lists no cards"),
        ("title,image\nA,\nB,lost.png\n", 'row 3: there is no picture "lost.png"'),
        ("text\nGain {lost.png}\n", "row 2: there is no picture"),
        ("image\nhttps://example.invalid/a.png\n", "row 2: .* is a link"),
        ("image\ndeck.csv\n", "row 2: .* is damaged"),
        ("text\n" + "a" * 10_001, "row 2: 10001 characters"),
        ("title" + "," * 300 + "x\n", "row 1: .* 200 columns"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_names_its_cause_and_its_row(read, text, words):
    with pytest.raises(PrintplayError, match=words) as raised:
        read(text)
    assert re.search("[آ-ی]", raised.value.message.render("fa"))


def test_an_unknown_column_gets_the_nearest_name(read):
    (notice,) = read("value,txet,,عنوون\nA,B,C,D\n").findings
    assert notice.code == "unknown-column"
    for words in ('mean "text"', "column C (it has no name)", 'mean "عنوان"'):
        assert words in str(notice.message)


def test_a_column_marked_as_notes_gets_no_warning(read):
    assert read("title,# notes\nA,too strong?\n").findings == ()


def test_the_persian_word_for_both_suit_and_colour_is_settled_by_its_cells(read):
    assert read("رنگ,عدد\nآبی,2\n").cards[0].suit.key == "blue"
    coloured = read("رنگ,عدد\nآبی,2\n#123456,3\n").cards
    assert [(card.suit, card.colour) for card in coloured] == [(None, "#1f6fb2"), (None, "#123456")]
    assert read("رنگ,color\nسبز,#123456\n").cards[0].suit.key == "green"


def test_a_card_named_like_a_column_is_not_the_header(read):
    assert titles(read("title,notes\nBack,Color\nValue,x\n")) == ["Back", "Value"]


def test_one_column_may_hold_commas_and_a_cell_may_open_with_a_quotation(read):
    assert titles(read("title\nWell, well\nA; B\n")) == ["Well, well", "A; B"]
    assert titles(read('title\tcount\n"Halt!" she said\t1\n')) == ['"Halt!" she said']


def test_markup_gives_bold_italics_breaks_and_icons(read):
    text = read("text\n**Gain *one*** {Coin}\\n2*3*4 \\*a\\* {x}<br>{آبی}\n").cards[0].text[""]
    assert text[0] == (Run("Gain ", True), Run("one", True, True), Run(" "), Run("", icon="coin"))
    assert "".join(run.text for run in text[1]) == "2*3*4 *a* {x}"
    assert text[2] == (Run("", icon="wave"),)


def test_a_misspelt_icon_is_a_warning(read):
    (notice,) = read("text\n{flmae} {player}\n{flmae}\n").findings
    assert (notice.code, '"flame"' in str(notice.message)) == ("unknown-icon", True)


def test_backs_are_alike_only_where_their_cells_are(read):
    backs = [card.back for card in read("title,back\nA,\nB,Events\nC, events\nD,teal\nE,Decade\n").cards]
    assert [back.number for back in backs] == [0, 1, 1, 2, 3]
    assert [bool(back.label) for back in backs] == [False, True, True, False, True]


@pytest.mark.parametrize(
    ("cells", "are_labels"),
    [
        ("Paris Peru #123456", [1, 1, 0]),
        ("bronze gold", [1, 1]),
        ("Red Blue Red", [0, 0, 0]),
        ("4 blue gold", [1, 1, 1]),
        ("red green", [1, 1]),
        ("رویداد آبی", [1, 1]),
    ],
)
def test_a_colours_name_among_labels_is_printed_too(read, cells, are_labels):
    cards = read("back\n" + cells.replace(" ", "\n")).cards
    assert [bool(card.back.label) for card in cards] == are_labels


def test_flash_cards_may_have_answers_that_are_nearly_alike(read):
    assert read("title,back\nKatze,cat\nKatzen,cats\n").findings == ()


def test_everyday_persian_colours_are_known(read):
    assert [card.colour for card in read("نام,رنگ\nالف,طوسی\nب,آبی روشن\n").cards] == ["#808080", "#add8e6"]


def test_the_title_line_names_the_box_in_each_script(read):
    design = read("# a note\nCaravan,کاروان\n\ntitle,text\nA,B\n")
    assert [design.text[lang]["box_title"] for lang in ("en", "fa")] == ["Caravan", "کاروان"]
    assert design.text["en"]["title"] == "deck"


def test_a_picture_is_one_file_however_it_is_spelt(read, tmp_path):
    (tmp_path / "Art").mkdir()
    Image.new("RGB", (4, 4)).save(tmp_path / "Art" / "Sun.png")
    first, second = read("image\nArt/Sun.png\n.\\art\\sun.PNG\n").cards
    assert first.picture is second.picture


def test_limits_on_rows_pixels_and_unpacked_size(read, tmp_path, monkeypatch):
    Image.new("1", (8000, 7000)).save(tmp_path / "vast.png")
    with pytest.raises(PrintplayError, match=f"row 2: .* {MOST_MEGAPIXELS} megapixels"):
        read("image\nvast.png\n")
    monkeypatch.setattr(cells, "MOST_ROWS", 50)
    with pytest.raises(PrintplayError, match=r"row 51: .* 50 rows"):
        read("title\n" + "A\n" * 50)
    path = saved(book_of([["title"], ["A"]]), tmp_path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(LARGEST_UNPACKED_MB << 20))
    with pytest.raises(PrintplayError, match="unpacks to more"):
        load_design(path)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("=1+1", "B2 has no stored value"),
        (datetime.date(2024, 1, 2), "B2 into a date"),
        ("#REF!", "B2 holds"),
    ],
)
def test_a_cell_that_the_spreadsheet_spoilt_is_named(tmp_path, value, words):
    with pytest.raises(PrintplayError, match=f"row 2: .*{words}"):
        load_design(saved(book_of([["title", "value"], ["A", value]]), tmp_path))


def test_a_spoilt_cell_is_no_error_where_it_is_not_printed(tmp_path):
    rows = [["=TODAY()"], ["title", "added", "cost"], ["A", datetime.date(2024, 1, 2), "=1+1"]]
    assert titles(load_design(saved(book_of(rows), tmp_path))) == ["A"]


def test_a_cell_merged_down_belongs_to_each_row(tmp_path):
    book = book_of([["value", "suit"], [2, "red"], [3], [4]])
    book.active.merge_cells("B2:B3")
    assert [card.name for card in load_design(saved(book, tmp_path)).cards] == ["red-2", "red-3", "row-4"]


@pytest.mark.parametrize("cells", ["A2:A3", "B2:B3"])
def test_rows_that_share_a_name_or_a_count_may_be_one_card(tmp_path, cells):
    book = book_of([["title", "count", "text"], ["A", 2, "One."], ["B", 2, "Two."]])
    book.active.merge_cells(cells)
    (doubt,) = load_design(saved(book, tmp_path)).findings
    assert (doubt.code, doubt.where.values["row"]) == ("ambiguous-input", 3)


@pytest.mark.parametrize(("cells", "rows"), [("B2:C2", [2]), ("C2:D2", [])])
def test_a_cell_that_is_merged_across_two_columns_may_be_for_both(tmp_path, cells, rows):
    book = book_of([["title", "value", "text"], ["A", 2, "One."], ["B", 2, "Two."]])
    book.active.merge_cells(cells)
    assert [doubt.where.values["row"] for doubt in load_design(saved(book, tmp_path)).findings] == rows


@pytest.mark.parametrize(
    ("fills", "colours"),
    [
        ({"B2": "CC0000", "B3": "0000CC"}, ["#cc0000", "#0000cc", None]),
        (dict.fromkeys(["A3", "B3"], "EEEEEE"), [None] * 3),
        (dict.fromkeys(["B2", "B3", "B4"], "FFFF00"), [None] * 3),
    ],
)
def test_a_column_of_colours_may_be_painted(tmp_path, fills, colours):
    book = book_of([["title", "color"], ["A"], ["B"], ["C"]])
    for cell, fill in fills.items():
        book.active[cell].fill = PatternFill("solid", fill)
    assert [card.colour for card in load_design(saved(book, tmp_path)).cards] == colours


def test_a_typed_colour_stands_among_painted_ones(tmp_path):
    book = book_of([["title", "color"], ["A"], ["B"], ["C", "#008080"]])
    book.active["B2"].fill, book.active["B3"].fill = (
        PatternFill("solid", one) for one in ("CC0000", "0000CC")
    )
    colours = [card.colour for card in load_design(saved(book, tmp_path)).cards]
    assert colours == ["#cc0000", "#0000cc", "#008080"]


def test_a_bold_star_is_a_star_and_a_bold_name_is_still_an_icon(tmp_path):
    star, coin = (TextBlock(InlineFont(b=True), text) for text in ("*", "coin"))
    book = book_of([["text"], [CellRichText(star, " is X. Deal ", star, " for {", coin, "}")]])
    ((runs,),) = load_design(saved(book, tmp_path)).cards[0].text.values()
    assert "".join(run.icon or run.text for run in runs) == "* is X. Deal * for coin"


def test_the_sheet_with_the_list_is_found_and_a_second_list_is_a_warning(tmp_path):
    book = book_of([["Read me"]])
    for name in ("New", "Old"):
        sheet = book.create_sheet(name)
        sheet.append(["title", "count"])
        sheet.append([name, 1])
    design = load_design(saved(book, tmp_path))
    assert (titles(design), [notice.code for notice in design.findings]) == (["New"], ["unused-sheet"])
    book["New"].sheet_state = "hidden"
    design = load_design(saved(book, tmp_path))
    assert (titles(design), design.findings) == (["Old"], ())


def test_a_file_that_is_no_workbook_is_refused(tmp_path):
    (tmp_path / "deck.xlsx").write_text("title\nA\n")
    with pytest.raises(PrintplayError, match="not an Excel workbook"):
        load_design(tmp_path / "deck.xlsx")


def test_a_plain_list_loads_no_heavy_library(tmp_path):
    (tmp_path / "deck.csv").write_text("title,color,back\nA,#123456,\n")
    code = "import generator, sys; generator.load_design(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, tmp_path / "deck.csv"], text=True).split()
    assert "generator.projects.lists" in modules
    assert not {"openpyxl", "PIL", "markdown_it"} & set(modules)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*',;\t"\n*_{}\\#.-۲2aب ', "title", "count", "back", "image", "red", ".png"]))
)
def test_any_text_is_a_deck_or_a_clear_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("text,suit,value,back\n" + "".join(pieces), encoding="utf-8")
    try:
        assert load_design(path).cards
    except PrintplayError as error:
        assert "any.csv" in str(error)


def test_the_manuals_example_reads_as_it_says(read):
    manual = (Path(__file__).parents[2] / "docs/reference/card-lists.md").read_text(encoding="utf-8")
    design = read(re.search("```csv\n# deck.csv\n(.*?)```", manual, re.DOTALL)[1])
    assert [(card.name, card.count) for card in design.cards] == [("blue-3", 2), ("row-3", 1), ("row-4", 4)]
    assert design.findings == ()
    assert [name for names in columns.NAMES.values() for name in names if name not in manual] == []


def test_each_label_has_a_colour_of_its_own_even_past_eight(read):
    labels = ["Event", "Item", "Hero", "Trap", "Quest", "Boss", "I", "II", "III", "Loot", "Treasure"]
    rows = (f"Card {n},{label},1" for n, label in enumerate(labels))
    assert len({card.back.colour for card in read("title,back,count\n" + "\n".join(rows)).cards}) == 11


def test_a_label_that_names_a_colour_has_it(read):
    (card, _) = read("title,back,count\nA,Red Team,1\nB,Event,1").cards
    assert card.back.colour == "#bf3a2b"
