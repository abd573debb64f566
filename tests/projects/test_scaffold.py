"""`new custom --from`: any list gives a project that passes every check and prints its cells."""

import csv
import json
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill
from PIL import Image

from generator import PrintplayError, validate
from generator.cli import main
from generator.projects.lists.vocabulary import colour_named, known_suit
from generator.projects.scaffold.drafting import draft_project
from generator.read.markdown.model import Run
from generator.scene.nodes import Picture
from generator.targets import load_design
from tests.projects.layouts.making import fronts, places, project, texts
from tests.projects.listed import codes

SENTENCE = "Draw two cards, then give one of them to the player on your left. "
USUAL = [
    ["ID", "Card Name", "Type", "Cost", "ATK", "Qty", "Text", "FlavorText", "Flying", "Notes"],
    ["a1", "Wolf", "Beast", "0", "3", "2", "Hunts at night.", "It waits.", "FALSE", "too strong"],
    ["a2", "Gust", "Spell", "2", "", "1", SENTENCE * 3, "", "TRUE", ""],
]
ODD = {
    "usual": [row[1:5] + row[6:8] for row in USUAL],
    "no name": [["Prompt"], ["What would you take to a desert island?"], [SENTENCE * 2]],
    "names only": [
        ["Name"],
        ["Fox"],
        ["The Most Honourable Keeper of the Western Gate and of All Its Seven Keys"],
    ],
    "numbers only": [["Value", "a", "b"], ["1", "20", "-3"], ["12", "0", "1000000"]],
    "forty numbers": [["Name", *(f"Skill {n}" for n in range(40))], ["Ox", *map(str, range(100, 140))]],
    "forty words": [
        ["Name", *(f"{n}th trait" for n in range(40))],
        ["Ox", *(f"word {n} here" for n in range(40))],
    ],
    "long": [["Name", "Rules", "Type"], ["Law", (SENTENCE * 30).strip(), "Edict"], ["Nod", "Pass.", ""]],
    "unbroken": [
        ["Name", "Text", "Damage"],
        ["W" * 45, "See https://example.com/games/cards/first-edition/rules/errata/ants", "2d6+10"],
    ],
    "same headers": [
        ["Name", "Text", "Text", "", "+", "-"],
        ["Elk", "First.", "Second.", "Third.", "4", "5"],
    ],
    "taken names": [["Title", "if", "row", "mirror", "Panel"], list("ABCDE")],
    "pairs": [
        ["Name", "Ability Name", "Ability Text", "bonus_num", "bonus_type", "Needs1", "Needs2"],
        ["Smith", "Forge", "Make a sword.", "2", "iron", "coal", "water"],
    ],
    "stars": [["Name", *"abcdefgh"], ["Mill", "*x", "y*", "**", "w", "v*", "u**", "t", "s"]],
    "types": [
        ["Name", "Type", "Attack", "Life", "Text"],
        *([f"Beast {n}", "Beast", str(n), "4", ""] for n in range(4)),
        *([f"Spell {n}", "Spell", "", "", SENTENCE * 4] for n in range(3)),
        *(["", "", "", "", f"Rest {n}."] for n in range(3)),
    ],
    "back": [["Front", "Back"], ["Capital of Fars?", "Shiraz"], ["Longest river?", "Karun"]],
    "persian": [
        ["نام", "نوع", "هزینه", "حمله", "جان", "متن", "داستان"],
        [
            "سیمرغ",
            "پرنده",
            "۳",
            "۴",
            "۱۲",
            "هر بار که حمله می‌کند، یک کارت بردارید. " * 4,
            "بر البرز آشیان دارد.",
        ],
        ["رخش", "اسب", "۲", "", "۵", "دو خانه پیش بروید.", ""],
    ],
}


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(rows, name="list.csv", encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    with Path(name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(rows)
    return name


def new(*lists, **options):
    """What the command does, without the cost of reading a command line."""
    draft = draft_project(Path("game.toml"), list(map(Path, lists)), "en", **options)
    Path("game.toml").write_text(draft.text, encoding="utf-8")
    print(*draft.said, sep="\n")
    return load_design("game.toml")


def walk(nodes):
    for node in nodes:
        yield from (node, *walk(getattr(node, "nodes", ())))


def fill_of(side, name):
    return next(box.fill for box in side.shown() if box.name == name)


def boxes(entry, lang="en"):
    return [box for side in (entry.front, entry.back) if side for box in side.boxes[lang] if box]


def words(entry, lang="en"):
    texts = ("".join(run.text for runs in box.text for run in runs) for box in boxes(entry, lang))
    return re.sub("[\u200b\u2060]", "", "\n".join(texts))


def findings(part="cards"):
    return [found.code for found in validate("game.toml", lang="en", part=part, jobs=1).findings]


def assert_passes(project, lang):
    report = validate(project, strict=True, part="cards", lang=lang)
    assert report.ok, report.findings


@pytest.mark.parametrize("kind", ODD)
def test_every_cell_is_on_its_card_and_every_check_passes(kind):
    project = new(save(ODD[kind]))
    entries = project.pieces["cards"].entries
    lang = "fa" if kind == "persian" else "en"
    for entry, row in zip(entries, ODD[kind][1:], strict=True):
        printed = words(entry, lang).replace("−", "-")
        assert [cell for cell in row if cell.strip() not in printed] == []
    assert_passes(project, lang)


def test_bookkeeping_is_left_out_and_named(capsys):
    wolf, gust = new(save(USUAL)).pieces["cards"].entries
    assert 'Left out "ID", "Notes". It looks like bookkeeping.' in capsys.readouterr().out
    assert (wolf.count, gust.count) == (2, 1)
    assert "a1" not in words(wolf) and "too strong" not in words(wolf)
    assert ["Flying" in words(entry) for entry in (wolf, gust)] == [False, True]


def test_types_that_fill_other_columns_get_their_own_layouts():
    rows = [*ODD["types"], ["Imp", "Demon", "1", "1", "Bites."]]
    entries = new(save(rows)).pieces["cards"].entries
    layouts = [entry.front.layout.removeprefix("cards_") for entry in entries]
    assert layouts == ["beast"] * 4 + ["spell"] * 3 + ["other"] * 3 + ["beast"]
    assert words(entries[4]).split("\n").count("Attack") == 0 and "Bites." in words(entries[-1])


def test_types_that_fill_the_same_columns_share_a_layout():
    rows = [
        ["Name", "Type", "Attack", "Text"],
        *([f"N{n}", "AB"[n % 2], n, "Go."[: n % 2 * 3]] for n in range(8)),
    ]
    assert {entry.front.layout for entry in new(save(rows)).pieces["cards"].entries} == {"cards"}


def test_headers_are_known_without_their_accents_and_in_other_languages(capsys):
    new(
        save(
            [
                ["Nom de la carte", "Categorie", "Coût", "Card Quantity"],
                ["Loup", "Bête", 2, 3],
                ["Ours", "Bête", 4, 3],
            ]
        )
    )
    roles = 'name ("Nom de la carte"), corner ("Coût"), type ("Categorie"), copies ("Card Quantity")'
    assert roles in capsys.readouterr().out


def test_a_dash_is_no_value_unless_it_is_one_sign_among_others():
    rows = [["Name", "Needs", "Sign"], ["Ant", "-", "-"], ["Bee", "pollen", "+"]]
    ant, bee = new(save(rows)).pieces["cards"].entries
    assert "Needs" not in words(ant) and "Sign: -" in words(ant) and "Needs: pollen" in words(bee)


def test_sums_beside_a_list_and_rows_that_wait_for_cards_are_left_out(capsys):
    rows = [["No", "Name", "Flying", "", ""], [1, "Ant", "FALSE", "", "Mean"], [2, "Bee", "TRUE", "", "4.5"]]
    ant, bee = new(save([*rows, *([n, "", "FALSE", "", ""] for n in (3, 4))])).pieces["cards"].entries
    assert "Mean" not in words(ant) and "Flying" in words(bee)
    said = capsys.readouterr().out
    assert "Left out column E. It looks like a table of sums" in said and "2 rows from row 4 on" in said


def test_a_row_above_the_header_tells_its_columns_apart():
    rows = [["", "Gives", "", "Needs", ""], ["Name", "Wood", "Ore", "Wood", "Ore"], ["Mill", 2, 0, 1, 3]]
    printed = words(new(save(rows)).pieces["cards"].entries[0])
    assert "Wood (Gives)\n2" in printed and "Wood (Needs)\n1" in printed


@pytest.mark.parametrize(
    "rows",
    [
        [["Question", *"ABC", "Answer"], ["Which is largest?", "Mars", "Jupiter", "7", "B"]],
        [["سوال", "گزینه ۱", "گزینه ۲", "پاسخ"], ["کدام بزرگ‌تر است؟", "مریخ", "مشتری", "دو"]],
        [["Name", "Roll 1", "Roll 2"], ["Orc", "Miss", "Wound"]],
        [["Name", "Effect", "Upgraded effect", "Needs"], ["Strike", "Deal six.", "Deal nine.", "A sword."]],
    ],
)
def test_a_column_of_no_sure_role_keeps_its_whole_header_and_its_place(rows):
    (entry,) = new(save(rows)).pieces["cards"].entries
    lines = [
        cell if head in ("Name", "Effect") else f"{head}: {cell}" for head, cell in zip(*rows, strict=True)
    ]
    assert (
        words(entry, "en" if rows[0][0].isascii() else "fa").strip().split("\n")[1 - len(lines) :]
        == lines[1:]
    )
    assert rows[1][0] in words(entry)


def test_a_short_cell_stays_beside_the_text_that_it_belongs_to():
    header = ["Name", "Front move", "Front words", "Rear move", "Rear words"]
    printed = words(
        new(save([header, ["Ox", "Gore", SENTENCE, "Kick", SENTENCE]])).pieces["cards"].entries[0]
    )
    assert sorted(header[1:], key=printed.index) == header[1:]


def test_a_card_grows_only_if_its_cells_need_it(capsys):
    pieces = new(save(USUAL, "short.csv"), save(ODD["long"], "long.csv")).pieces
    assert pieces["short"].size is None and pieces["long"].size[0] > 63
    assert "do not fit on a poker card" in capsys.readouterr().out


@pytest.mark.parametrize(
    "text", ["{{ 7*7 }}", "{% if x %}", "a'b\"c\\n", "**Bold** {sun}", "]\n[evil]", "<br>{x.png}", "(?)"]
)
def test_headers_and_types_stay_text(text):
    kind = text.replace("\n", " ")
    Image.new("RGB", (300, 300)).save("x.png")
    rows = [["Name", "Type", text], ["Ant", kind, "some words"], ["Bee", "{{ 6*7 }}", "more words"]]
    ant, bee = new(save(rows)).pieces["cards"].entries
    assert f"{kind}: some words".lower() in words(ant).lower()
    assert "{{ 6*7 }}" in words(bee)
    frames = [next(box.fill for box in boxes(entry) if box.name == "frame") for entry in (ant, bee)]
    assert frames[0] != frames[1]


def test_both_languages_share_one_layout(capsys):
    path = save([["name_en", "name_fa", "Attack"], ["Wolf", "گرگ", "3"]])
    assert main(["new", "custom", "game.toml", "--from", path]) == 0
    (wolf,) = load_design("game.toml").pieces["cards"].entries
    assert words(wolf).split() == ["Wolf", "Attack", "3"]
    assert words(wolf, "fa").split() == ["گرگ", "حمله", "۳"]
    assert "--lang" not in capsys.readouterr().out


def test_pictures_and_icons_are_found_in_their_folders_and_a_missing_one_is_reported(capsys):
    for name in ("assets/beasts/wolf.png", "assets/signs/atk.png"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (900, 900), "teal").save(name)
    rows = [
        ["Name", "Illustration", "Text"],
        ["Wolf", "wolf", "Gain (ATK)."],
        ["Owl", "owl", "Lose {{ATK}}."],
    ]
    wolf, owl = new(save(rows, "data/list.csv")).pieces["cards"].entries
    assert "1 picture was not found, so its place is empty: owl" in capsys.readouterr().out
    assert [[box.image.path.name for box in boxes(e) if box.image] for e in (wolf, owl)] == [["wolf.png"], []]
    for entry in (wolf, owl):
        icons = [run.icon.path.name for box in boxes(entry) for runs in box.text for run in runs if run.icon]
        assert icons == ["atk.png"]
    report = validate("game.toml", part="cards", lang="en")
    assert [(one.code, one.severity) for one in report.findings] == [("missing-picture", "warning")]


@pytest.mark.parametrize("rows", [[["Name", "Text"], ["Egg", "Hatch a 🦖."]], [["Name", "🦖"], ["Egg", "3"]]])
def test_a_sign_that_no_font_has_is_missing_and_never_printed_by_name(rows, capsys):
    (entry,) = new(save(rows)).pieces["cards"].entries
    assert "🦖" in words(entry) and "The fonts lack 🦖" in capsys.readouterr().out
    assert findings() == ["missing-glyph"]


@pytest.mark.parametrize(
    ("header", "cells", "counts", "is_doubt"),
    [
        ("num", "22", [1, 1], True),
        ("Num", "12", [1, 1], True),
        ("No. of cards", "22", [2, 2], False),
        ("Qty", ["2x", "×3"], [2, 3], False),
        ("Number of copies", ["1 copy", "۴ عدد"], [1, 4], False),
        ("Anzahl", ["x2", ""], [2, 1], False),
    ],
)
def test_a_list_and_its_project_have_the_same_copies(header, cells, counts, is_doubt):
    path = save([["Name", header], *zip(("Ant", "Bee"), cells, strict=True)])
    for design in (load_design(path), new(path)):
        assert [entry.count for entry in design.pieces["cards"].entries] == counts
        assert ("ambiguous-input" in codes(design)) == is_doubt


@pytest.mark.parametrize("cells", [["3", "one each"], "xy", ["3", "1.000"]])
def test_a_count_that_is_no_number_is_named(cells, capsys):
    path = save([["Name", "Qty"], *zip(("Ant", "Bee"), cells, strict=True)])
    assert main(["new", "custom", "game.toml", "--from", path]) == 1
    assert f'the count "{cells[1]}"' in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("text", "rows", "doubts"),
    [
        ("Caravan\nname,text\nA,Go.\n", [3], 0),
        ("Game,Caravan\nDraft,two\n\nname,text,value,suit\nA,Go.,1,red\n", [5], 0),
        ("#1 Fan,Cheer.\nname,text\nA,Go.\n", [1, 3], 1),
        ("Bear,3,,\nname,count,text,value\nA,1,Go.,1\n", [3], 1),
        ("name,text\n# Monsters,\nA,Go.\n", [2, 3], 1),
        ("name,Stats,\nname,ATK,DEF\nA,1,2\n", [3], 1),
        ("name;text\nA, B, C;Go, go, go.\n", [2], 0),
    ],
)
def test_a_list_and_its_project_have_the_same_rows(text, rows, doubts):
    Path("list.csv").write_text(text)
    for design in (load_design("list.csv"), new("list.csv")):
        assert [entry.row for entry in design.pieces["cards"].entries] == rows
        assert codes(design).count("ambiguous-input") == doubts


def test_a_cell_that_its_type_had_no_use_for_prints_once_it_is_filled():
    new(save(ODD["types"]))
    save([*ODD["types"], ["Wall", "Spell", "", "7", "Stands."]])
    project = load_design("game.toml")
    assert ("Life: 7" in words(project.pieces["cards"].entries[-1]), project.findings) == (True, ())


@pytest.mark.parametrize("tick", ["Yes", "x"])
def test_a_keyword_prints_a_cell_that_comes_to_say_more(tick):
    rows = [["Name", "Flying"], ["Bat", tick], ["Ox", ""]]
    new(save(rows))
    save([*rows, ["Wolf", "at night"]])
    entries = load_design("game.toml").pieces["cards"].entries
    assert [words(entry).strip().split("\n")[-1] for entry in entries] == ["Flying", "Ox", "Flying: at night"]


def test_another_number_is_no_translation(tmp_path):
    rows = "Name,Cost,Cost EN\nWolf,7,8"
    (doubt,) = load_design(project(tmp_path, 'a = { text = "{{ name }} {{ cost }}" }', rows)).findings
    written = new("cards.csv")
    assert (doubt.code, written.findings) == ("ambiguous-input", ())
    assert {"7", "8"} <= set(words(written.pieces["cards"].entries[0]).split())


def test_tables_side_by_side_are_named():
    rows = [["Name", "Text", "", "Name", "Text"], ["Ant", "Dig.", "", "Bee", "Fly."]]
    assert codes(new(save(rows))) == ["second-header"]


def test_a_column_with_no_header_that_no_layout_prints_is_named(tmp_path):
    (note,) = load_design(project(tmp_path, 'a = { text = "{{ name }}" }', "name,\nWolf,Bites.")).findings
    assert "{{ row['column B'] }}" in str(note.message)


def test_a_sum_under_another_tools_count_is_no_card():
    project = new(save([["Name", "num"], ["Ant", 3], ["Bee", 3], ["Total", 6]]))
    assert [entry.name for entry in project.pieces["cards"].entries] == ["ant", "bee"]


@pytest.mark.parametrize(
    ("text", "first_card"),
    [
        ("Question\nWell, why not?\nWho is there?\n", "Well, why not?"),
        ("Word,Bar\nCreature,Item\nTree,Rock\n", "Creature"),
        ("My game,,\nUnit,Might,Says\nOrc,3,<b>Grr</b> now\n", "Grr now"),
    ],
)
def test_the_header_is_told_from_a_title_and_from_a_card(text, first_card, capsys):
    Path("list.txt").write_text(text)
    assert first_card in words(new("list.txt").pieces["cards"].entries[0])
    assert ('from "My game", is not printed' in capsys.readouterr().out) == text.startswith("My game")


def test_each_sheet_of_cards_is_a_piece(capsys):
    book = Workbook()
    sheets = {"Rules": USUAL, "Monsters": [["Monster", "HP"], ["Imp", 2]], "Playtest notes": USUAL}
    for name, rows in (sheets | {"Odds": [["Roll", "Chance"], [7, 0.17]]}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")
    assert list(new("book.xlsx").pieces) == ["rules-cards", "monsters"]
    said = capsys.readouterr().out
    assert 'the sheet "Playtest notes"' in said and 'the sheet "Odds"' in said
    Path("game.toml").unlink()
    assert main(["new", "custom", "game.toml", "--from", "book.xlsx", "--worksheet", "odds"]) == 0
    assert "Chance" in words(load_design("game.toml").pieces["cards"].entries[0])


def test_the_project_remembers_the_encoding():
    path = save([["Name"], ["Łoś"]], encoding="cp1250")
    assert main(["new", "custom", "game.toml", "--from", path, "--encoding", "cp1250"]) == 0
    assert "Łoś" in words(load_design("game.toml").pieces["cards"].entries[0])


def test_comments_are_in_the_interface_language():
    texts = []
    for ui in ("en", "fa"):
        assert main(["--ui", ui, "new", "custom", f"{ui}.toml", "--from", save(USUAL)]) == 0
        texts.append(Path(f"{ui}.toml").read_text(encoding="utf-8"))
    assert tomllib.loads(texts[0]) == tomllib.loads(texts[1])
    assert "هر سطر یک کادر است" in texts[1] and "Each line is a box" in texts[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("custom mine.toml --from list.csv", "mine.toml"),
        ("cities game.toml --from list.csv", "for custom alone"),
        ("custom game.toml --worksheet Deck", "need --from"),
        ("custom game.toml --from mine.toml", "a list ends with"),
        ("custom game.toml --from list.csv --from none.csv", "none.csv"),
        ("custom game.toml --from torn.csv", "row 2"),
    ],
)
def test_a_refusal_writes_nothing(arguments, cause, capsys):
    save(USUAL)
    Path("torn.csv").write_text("name,text\nAnt,Dig,then rest\nBee,Fly\nCat,Nap\n")
    Path("mine.toml").write_text("mine")
    assert main(["new", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert Path("mine.toml").read_text() == "mine" and not Path("game.toml").exists()


def test_a_list_with_columns_left_out_gives_a_command_that_prints_them(capsys):
    main(["validate", save([["Name", "Speed"], ["Hare", "9"]], "my list.csv"), "--lang", "en", "--json"])
    (finding,) = json.loads(capsys.readouterr().out)["kits"][0]["findings"]
    assert main(shlex.split(finding["message"].partition("run: printplay ")[2])) == 0
    assert "Speed\n9" in words(load_design("my list.toml").pieces["cards"].entries[0])


def test_a_second_header_and_a_date_are_named(capsys):
    new(save([["Name", "Power"], ["Wolf", "2-Jan"], ["Power", "Name"], ["2", "Fox"]]))
    said = " ".join(capsys.readouterr().out.split())
    assert "row 3: This row looks like a header too" in said
    assert 'row 2: The value "2-Jan" looks like a date' in said


@pytest.mark.parametrize("sentences", [10, 13, 19])
def test_a_long_cell_leaves_the_picture_more_than_a_strip(sentences):
    Image.new("RGB", (60, 60), "teal").save("wolf.png")
    new(save([["Name", "Image", "Text"], *[["Wolf", "wolf.png", t] for t in ("Go.", SENTENCE * sentences)]]))
    layout = tomllib.loads(Path("game.toml").read_text(encoding="utf-8"))["layout"]["cards"]
    box = layout["window"]
    assert box["at"][3] >= 0.37 * box["at"][2]


@pytest.mark.parametrize("header", ["Copies in deck", "تعداد در دسته", "Anzahl"])
def test_a_quantity_is_no_statistic(header):
    cards = new(save([["Name", header, "Text"], ["Well", 3, "Draw."], ["Mill", 2, "Take."]])).pieces["cards"]
    assert cards.count == 5 and "3" not in words(cards.entries[0])


@pytest.mark.parametrize(
    ("header", "cells", "is_doubt"),
    [
        *((header, "324", True) for header in ("How many", "Kiekis", "رونوشت", "x", "")),
        ("Prints", ["2x", "", "x3"], True),
        ("نسخه", "141", True),
        *((header, "324", False) for header in ("Attack", "Victory points", "قدرت", "Cost", "# Prints")),
        *(("Fame", cells, False) for cells in ("123", "111", "200", ["2", "-1", "3"], ["2", "500", "3"])),
    ],
)
def test_small_numbers_under_an_unknown_header_may_be_the_quantity(header, cells, is_doubt):
    project = new(
        save([["Name", header, "Text"], *([f"N{at}", cell, "Go."] for at, cell in enumerate(cells))])
    )
    assert [finding.code for finding in project.findings] == ["ambiguous-input"] * is_doubt
    if is_doubt:
        path, advice = Path("game.toml"), re.search('count = ".*?"', str(project.findings[0].message))[0]
        path.write_text(path.read_text("utf-8").replace('count = "?"', advice), "utf-8")
        settled = load_design(path)
        assert (settled.pieces["cards"].count, settled.findings) == (9 if cells == "324" else 6, ())


def test_small_numbers_that_a_users_own_layout_does_not_print_may_be_the_quantity(tmp_path):
    rows = "name,kiekis,fame\nWell,3,2\nMill,2,2"
    doubt, _ = load_design(project(tmp_path, 'a = { text = "{{ name }} {{ fame }}" }', rows)).findings
    assert (doubt.code, "under: kiekis." in str(doubt.message)) == ("ambiguous-input", True)


def test_a_column_that_may_be_the_quantity_is_a_warning_until_the_project_settles_it():
    project = new(save([["Name", "Amount"], ["Well", 3], ["Mill", 3]]))
    assert [finding.code for finding in project.findings] == ["ambiguous-input"]
    path = Path("game.toml")
    path.write_text(path.read_text("utf-8").replace("\nfront =", '\ncount = "{{ 1 }}"\nfront ='), "utf-8")
    assert load_design(path).findings == ()


@pytest.mark.parametrize(
    "rows",
    [
        [["Picture Gallery", "2", "Cross the river"], ["Toll Gate", "3", "Pay"], ["Ferry", "1", "Move"]],
        [["What would you take to sea?"], ["Who is there?"]],
        [["Back", "Go back a space."], ["Fox", "Hide in a den."], ["Owl", "Look at a card."]],
    ],
)
def test_a_list_with_no_header_loses_no_card(rows, capsys):
    entries = new(save(rows)).pieces["cards"].entries
    assert all(cell in words(entry) for entry, row in zip(entries, rows, strict=True) for cell in row)
    assert "read with no header" in capsys.readouterr().out


@pytest.mark.parametrize(
    "rows",
    [
        [["Gold"], ["Fox"], ["Owl"]],
        [["Tell a story"], ["Sing a song."], ["Hop twice."]],
        [["Susi", "Eläin"], ["Kettu", "Eläin"]],
    ],
)
def test_a_first_row_that_may_be_a_card_is_printed_until_the_project_says(rows):
    project, path = new(save(rows)), Path("game.toml")
    assert (project.pieces["cards"].count, codes(project)) == (len(rows), ["ambiguous-input"])
    path.write_text(path.read_text("utf-8").replace("\nfront =", "\nheader = 1\nfront ="), "utf-8")
    settled = load_design(path)
    assert (settled.pieces["cards"].count, settled.findings) == (len(rows) - 1, ())


def test_a_card_whose_words_are_names_of_columns_is_not_the_header():
    rows = [
        ["Word", "Forbidden", "Hint"],
        ["Apple", "Fruit", "Red"],
        ["Name", "Title", "Text"],
        ["Sea", "A", "B"],
    ]
    project = new(save(rows))
    assert (project.pieces["cards"].count, [one.code for one in project.findings]) == (3, ["second-header"])
    path = Path("game.toml")
    path.write_text(path.read_text("utf-8").replace("\nfront =", "\nheader = 1\nfront ="), "utf-8")
    assert (load_design(path).pieces["cards"].count, load_design(path).findings) == (3, ())


def test_a_header_may_be_narrower_than_its_cards():
    cards = [[name, str(n), *"abcd"] for n, name in enumerate(("Ant", "Bee", "Cat"))]
    entries = new(save([["Insect", "Legs", "", "", "", ""], *cards])).pieces["cards"].entries
    assert len(entries) == 3 and "Legs" in words(entries[0])


@pytest.mark.parametrize("header", [["Question", "Holds"], ["Name", "Answer"]])
def test_both_answers_are_printed(header):
    entries = new(save([header, ["Bats are blind.", "False"], ["Owls fly.", "True"]])).pieces["cards"].entries
    assert [words(entry).split()[-1] for entry in entries] == ["False", "True"]


def test_one_error_cell_is_named_and_takes_no_column_away(capsys):
    rows = [["Name", "Weight", "Ratio"], ["Wolf", "#DIV/0!", "#REF!"], ["Fox", "2", "#REF!"]]
    assert main(["new", "custom", "game.toml", "--from", save(rows)]) == 1
    said = " ".join(capsys.readouterr().out.split())
    assert 'Left out "Ratio". C2 holds' in said and "B2 holds" in said.partition("must be mended")[2]
    save([rows[0], ["Wolf", "7", ""], rows[2]])
    assert "Weight\n7" in words(load_design("game.toml").pieces["cards"].entries[0])


@pytest.mark.parametrize(
    ("size", "colour", "fit"),
    [((60, 80), "teal", "contain"), ((60, 54), "teal", "cover"), ((60, 54), "#00808080", "contain")],
)
def test_a_picture_is_cropped_only_where_it_suits_its_window(size, colour, fit):
    Image.new("RGBA", size, colour).save("wolf.png")
    Image.new("RGB", (60, 54)).save("elk.png")
    new(save([["Name", "Image", "Text"], ["Elk", "elk.png", "Go."]]))
    save([["Name", "Image", "Text"], ["Wolf", "wolf.png", "Go."]])
    (face,) = fronts("game.toml")
    (picture,) = (node for node in walk(face.nodes) if isinstance(node, Picture))
    assert (picture.rect.width > places(face)["art"][2] - 0.1) == (fit == "cover")


def test_one_very_long_cell_is_named_and_enlarges_no_card(capsys):
    rows = [["Name", "Text"], ["Ant", "Dig."], ["Law", SENTENCE * 30], ["Bee", SENTENCE * 2]]
    assert new(save(rows)).pieces["cards"].size is None
    assert "The text of row 3 is too long" in capsys.readouterr().out
    (finding,) = validate("game.toml", lang="en", part="cards", jobs=1).findings
    assert (finding.code, [source.row for source in finding.sources]) == ("text-overflow", [3])


@pytest.mark.parametrize(("sentences", "size"), [(1, None), (20, (70, 120))])
def test_a_thick_or_large_deck_has_its_boxes(sentences, size):
    cards = new(save([["Name", "Count", "Text"], ["Ant", 158, SENTENCE * sentences]])).pieces["cards"]
    assert (cards.size, cards.has_box, findings("cards-box")) == (size, True, [])


def test_a_type_is_a_name_for_its_cards_and_numbers_in_a_tag_keep_their_digits():
    rows = [["نام", "نوع", "متن"], ["گرگ", "دد", '<span style="color:#123456">2</span> سکه']]
    (entry,) = new(save(rows)).pieces["cards"].entries
    runs = [run for box in boxes(entry, "fa") for line in box.text for run in line if run.colour]
    assert (entry.aliases, [(run.text, run.colour) for run in runs]) == (
        ("گرگ", "row-2", "دد"),
        [("۲", "#123456")],
    )


def test_a_sign_after_a_statistic_stays_there_in_persian():
    new(save([["نام", "ضربه", "حداقل"], ["گرگ", "5+", "4+"], ["روباه", "3+", "هر چه باشد"]]))
    rows = (line for text in texts(fronts("game.toml", "fa")[0]) for line in text.lines)
    drawn = ["".join(word.word.text for word in line.words) for line in rows]
    assert [sum(typed in line for line in drawn) for typed in ("۵+", "۴+")] == [1, 1]


def test_a_ribbon_holds_three_types_and_further_ones_keep_their_labels():
    rows = [["Name", "Type", "Class", "Race", "Faction"], ["Wolf", "Beast", "Hunter", "Canine", "North"]]
    (wolf,) = new(save(rows)).pieces["cards"].entries
    assert "Beast · Hunter · Canine" in words(wolf) and "Faction: North" in words(wolf)


def test_a_column_that_is_filled_in_later_is_a_warning_and_one_that_was_left_out_is_not():
    new(save([["Name", "Text", "Notes", "Attack"], ["Wolf", "Bites.", "Too strong?", ""]]))
    assert findings() == []
    save([["Name", "Text", "Notes", "Attack"], ["Wolf", "Bites.", "Too strong?", "12"]])
    assert findings() == ["unknown-column"]


@pytest.mark.parametrize(
    ("rows", "lang", "shown", "unshown"),
    [
        ("Name,Claim,T/F\nSun,A star,TRUE\nMoon,Cheese,FALSE", "en", "FALSE", ""),
        ("Name,Claim,Verdict\nSun,A star,TRUE\nMoon,Cheese,FALSE", "en", "FALSE", ""),
        ("History,Art\nWho was Cyrus?,Who painted Guernica?", "en", "Guernica", ""),
        ("نام,وضعیت,متن\nمار,مسموم,یک جان کم", "fa", "مسموم", ""),
        ("Goblin,1,Attack twice.\nOrc,2,Smash it.\nTroll,3,Heal one.", "en", "3", ""),
        ("Name,Name (Latin),Text\nWren,Troglodytes,Sing", "en", "Troglodytes", ""),
        ("Name,Persian name,Attack,Text\nLion,شیر,311,Roar at one rival", "en", "Attack", "حمله"),
        ("Name,name_fa,Power,Strength\nLion,شیر,311,312", "fa", "Strength", "قدرت"),
        ("Name,Color,Text\nFox,teal,Run\nElk,#a4500f,Rest", "en", "Elk", "#a4500f"),
        ("Name,Text,Back\nKing,Rule,Events\nFrog,Jump,#ff0000", "en", "Frog", "#ff0000"),
    ],
)
def test_a_cell_or_a_header_prints_as_what_it_is(rows, lang, shown, unshown):
    Path("list.csv").write_text(rows, encoding="utf-8")
    printed = words((design := new("list.csv")).pieces["cards"].entries[-1], lang)
    assert shown in printed and not (unshown and unshown in printed) and design.findings == ()


@pytest.mark.parametrize("art", [False, True])
def test_every_column_for_the_back_prints_there(art):
    Image.new("RGB", (600, 600), "red").save("moon.png")
    rows = [
        ["Front title", "Back title", "Back text", "Back image"],
        ["Man", "Wolf", "Bite twice", "moon.png"],
    ]
    (entry,) = new(save([row[: 3 + art] for row in rows])).pieces["cards"].entries
    assert [run.text for box in entry.back.boxes["en"] for runs in box.text for run in runs] == [
        "Wolf",
        "Bite twice",
    ]
    assert any(box.image for box in entry.back.boxes["en"]) == art and validate("game.toml", strict=True).ok


def test_a_picture_that_later_takes_the_place_of_a_backs_word_is_named():
    rows = [["Name", "Back"], ["Frog", "Events"]]
    new(save(rows))
    save([*rows, ["King", "face.png"]])
    assert codes(load_design("game.toml")) == ["picture-as-label"]


def test_a_cards_name_in_brackets_is_no_icon_of_its_art():
    Path("art").mkdir()
    Image.new("RGB", (900, 600), "red").save("art/wolf.png")
    (entry,) = new(save([["Name", "Text"], ["Wolf", "Summon a [wolf]."]])).pieces["cards"].entries
    assert "[wolf]" in words(entry)


def test_a_list_in_a_folder_of_its_own_gets_the_pictures_beside_it():
    for folder in ("art", "more/art"):
        Path(folder).mkdir(parents=True)
        Image.new("RGB", (900, 600), "red").save(f"{folder}/wolf.png")
    (entry,) = (
        new(save([["Name", "Image"], ["Wolf", "art/wolf.png"]], "more/list.csv")).pieces["cards"].entries
    )
    assert [box.image.path.parts[-3] for box in boxes(entry) if box.image] == ["more"]


def test_a_flash_cards_answer_is_no_picture_for_having_its_name():
    for name in ("cat", "dog"):
        Image.new("RGB", (900, 700), "red").save(f"{name}.png")
    entries = new(save([["Image", "Back"], ["cat.png", "Cat"], ["dog.png", "Dog"]])).pieces["cards"].entries
    backs = [[run.text for box in e.back.shown() for runs in box.text for run in runs] for e in entries]
    assert [set(back) for back in backs] == [{"Cat"}, {"Dog"}]


@pytest.mark.parametrize(("copies", "doubts"), [("5", ["ambiguous-input"]), ("2", [])])
def test_two_columns_that_count_otherwise_are_named(copies, doubts):
    assert codes(new(save([["Name", "Quantity", "Copies"], ["Mine", "2", copies]]))) == doubts


def test_a_backs_label_is_no_picture_of_a_front():
    for number in "1234":
        Image.new("RGB", (900, 700), "red").save(f"{number}.png")
    rows = [["Name", "Image", "Back"], *([f"Mine {n}", f"{n}.png", str(1 + n // 3)] for n in range(1, 5))]
    assert not any(
        box.image for entry in new(save(rows)).pieces["cards"].entries for box in entry.back.shown()
    )


def test_a_bare_flash_cards_answer_is_no_file_for_having_its_pictures_name():
    for name in ("cat", "dog"):
        Image.new("RGB", (750, 1050), "red").save(f"{name}.png")
    assert load_design(save([["Image", "Back"], ["cat.png", "Cat"], ["dog.png", "Dog"]])).findings == ()


def test_one_plain_star_leaves_a_columns_bold_as_it_is():
    entries = (
        new(save([["Name", "Rules"], ["A", "Roll 2*d6"], ["B", "Move **twice**"]])).pieces["cards"].entries
    )
    assert "2*d6" in words(entries[0]) and "*" not in words(entries[1])


def test_an_x_that_stands_for_a_number_is_no_tick():
    project = new(save([["Name", "Cost", "Damage"], ["Fireball", "X", "X"], ["Heal", "2", ""]]))
    assert words(project.pieces["cards"].entries[0], "en").count("X") == 2


def test_a_type_that_names_a_colour_has_it_and_a_later_type_has_no_others():
    rows = [["Color", "Value"], ["Red", "1"], ["Green", "1"], ["Wild", "W"]]
    new(save(rows))
    save([*rows, ["Skip", "S"]])
    red, green, *others = (
        fill_of(e.front, "frame") for e in load_design("game.toml").pieces["cards"].entries
    )
    assert (red, green) == (colour_named("red"), colour_named("green"))
    assert len({red, green, *others}) == 4


def test_backs_that_are_all_colours_are_those_colours():
    rows = [["Name", "Text", "Back"], *([name, "Go.", "navy" if name < "C" else "teal"] for name in "ABCD")]
    entries = new(save(rows)).pieces["cards"].entries
    assert [fill_of(entry.back, "frame") for entry in entries[1:3]] == ["#000080", "#008080"]
    assert "navy" not in words(entries[0])


def test_a_few_pictures_in_a_folder_of_art_are_used_and_a_rival_folder_is_named(capsys):
    for path in map(Path, ("art/wolf.png", "old/wolf.png")):
        path.parent.mkdir()
        Image.new("RGB", (600, 500)).save(path)
    entries = (
        new(save([["Name", "Text"], *([name, "Go."] for name in ("Wolf", "Elk", "Owl"))]))
        .pieces["cards"]
        .entries
    )
    assert [box.image.path.parent.name for box in boxes(entries[0]) if box.name == "art"] == ["art"]
    assert "also in: old" in capsys.readouterr().out


def test_a_quizs_choices_stay_together_and_in_order():
    rows = [
        ["Question", "A", "B", "C", "Category"],
        ["Capital?", "Paris", "7", "9", "Geo"],
        ["2+2?", "three", "4", "5", "Math"],
    ]
    entry = new(save(rows)).pieces["cards"].entries[0]
    assert re.search("A: Paris.*B: 7.*C: 9", words(entry), re.DOTALL)


def test_a_later_card_with_no_name_is_not_taken_for_a_spare_row():
    rows = [["Name", "Text", "Count"], ["Wolf", "Go.", "1"], ["", "", "3"]]
    new(save(rows))
    save([*rows, ["", "Rain.", "2"]])
    assert load_design("game.toml").pieces["cards"].count == 3


def test_a_column_that_is_headed_by_a_sign_may_move():
    new(save([["Name", "♥", "★", "ATK", "ATK+"], ["Wolf", "11", "12", "13", "14"]]))
    before = words(load_design("game.toml").pieces["cards"].entries[0])
    save([["Name", "ATK+", "★", "ATK", "♥"], ["Wolf", "14", "12", "13", "11"]])
    assert words(load_design("game.toml").pieces["cards"].entries[0]) == before


@pytest.mark.parametrize(
    ("other", "header", "is_back"),
    [
        ("Event", "Year (on back)", True),
        ("Front effect", "Back VP", True),
        ("Front row", "Back row", False),
        ("Question", "Back answer", True),
    ],
)
def test_a_column_whose_header_says_so_is_on_the_back(other, header, is_back):
    (entry,) = new(save([["Name", other, header], ["Wolf", "Go.", "1066"]])).pieces["cards"].entries
    assert bool(entry.back and any(box.text == ((Run("1066"),),) for box in entry.back.shown())) == is_back


@pytest.mark.parametrize("header", [["English", "Spanish"], ["English word", "Spanish word"]])
def test_a_row_of_languages_is_a_header(header):
    project = new(save([header, ["dog", "perro"], ["cat", "gato"]]))
    assert (project.pieces["cards"].count, codes(project)) == (2, [])


@pytest.mark.parametrize("header", ["Type", "Category"])
def test_a_tally_beside_the_list_is_left_out(header):
    rows = [
        ["Name", "Type", "", header, "Total"],
        ["Wolf", "Beast", "", "Beast", "2"],
        ["Elk", "Beast", "", "Tool", "1"],
    ]
    entries = new(save([*rows, ["Axe", "Tool", "", "", ""]])).pieces["cards"].entries
    assert words(entries[1]).split() == ["Elk", "Beast"]


def test_a_last_card_named_average_is_printed():
    save([["Name", "Value", "Count"], ["Poor", "1", "4"], ["Good", "5", "4"], ["Average", "2", "6"]])
    assert load_design("list.csv").pieces["cards"].count == 14


@pytest.mark.parametrize(("size", "found"), [((1024, 1024), ["picture-cropped"]), ((1050, 750), [])])
@pytest.mark.parametrize("header", [["Name", "Back"], ["Count", "Image"]])
def test_a_finished_side_is_turned_or_its_cropping_is_named_as_in_a_card_list(header, size, found):
    Image.new("RGB", size, "teal").save("side.png")
    new(save([header, ["2", "side.png"]]))
    assert findings() == found


@pytest.mark.parametrize(
    ("header", "cells"), [("Back", ["#aa0000", "#0000aa"]), ("Back color", ["red", "blue"])]
)
def test_a_colour_under_back_is_the_backs(header, cells):
    entries = (
        new(save([["Name", "Text", header], ["A", "Go.", cells[0]], ["B", "Go.", cells[1]]]))
        .pieces["cards"]
        .entries
    )
    assert [
        len({fill_of(side, "frame") for side in sides})
        for sides in ([e.front for e in entries], [e.back for e in entries])
    ] == [1, 2]


def test_no_frame_contradicts_the_colour_that_its_card_names():
    rows = [["Farbe", "Value"], ["Grün", "1"], ["Blue Team", "1"], ["R", "1"]]
    fills = [fill_of(entry.front, "frame") for entry in new(save(rows)).pieces["cards"].entries]
    assert fills == ["#228b22", colour_named("blue"), "#1c2541"]


def test_a_later_column_in_a_language_that_the_project_lacks_asks_for_that_language():
    new(save([["Name", "Rules"], ["Ant", "Digs."]]))
    save([["Name", "Rules", "Rules_de"], ["Ant", "Digs.", "Gräbt."]])
    (finding,) = load_design("game.toml").findings
    assert 'add the language "de"' in str(finding.message)


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        ([["Name", "Level", "Notes"], ["Fire", "3", "Each creature nearby takes 8d6 damage."]], "8d6"),
        ([["ID", "Text"], ["12", "Take card 35."], ["35", "A troll!"]], "12"),
        ([["Name", "Front armor", "Back armor"], ["Tiger", "10", "6"]], "Back armor"),
        ([["Name", "Front", "Left", "Right", "Back"], ["Tiger", "10", "8", "8", "67"]], "67"),
        ([["Name", "Name (Japanese)", "Text"], ["Fox", "Kitsune", "Sly."]], "Kitsune"),
        ([["Name", "Text", "Text (NE)"], ["Fox", "Sly.", "Turn about."]], "Turn about."),
    ],
)
def test_what_a_card_cannot_do_without_is_on_its_front(rows, shown):
    entry = new(save(rows)).pieces["cards"].entries[0]
    assert shown in words(entry) and not entry.back


def test_a_picture_is_found_without_the_signs_that_a_file_cannot_have():
    Path("art").mkdir()
    files = {
        "Who?": "Who.png",
        "Fire/Ice": "Fire-Ice.png",
        "King's Guard": "Kings Guard.png",
        "Bear": "Bear.png.png",
    }
    for name in files.values():
        Image.new("RGB", (600, 500)).save(f"art/{name}")
    entries = new(save([["Name", "Text"], *([name, "Go."] for name in files)])).pieces["cards"].entries
    assert [box.image.path.name for entry in entries for box in boxes(entry) if box.image] == list(
        files.values()
    )


def test_an_element_gets_its_own_emblem_and_a_later_card_with_no_cost_no_disc():
    rows = [
        ["Name", "Type", "Cost", "Text"],
        *([kind, kind, "1", "Go."] for kind in ("Water", "Fire", "Tool")),
    ]
    new(save(rows))
    save([*rows, ["Rope", "Tool", "", "Go."]])
    entries = load_design("game.toml").pieces["cards"].entries
    assert [box.image for entry in entries[:2] for box in boxes(entry) if box.image] == ["wave", "flame"]
    assert "corner" not in [box.name for box in boxes(entries[-1])]


@pytest.mark.parametrize(
    ("kinds", "is_doubt"), [(["Spell", "", "Beast", ""], True), (["Spell", "Beast", "", ""], False)]
)
def test_a_type_on_the_first_row_of_each_group_is_in_doubt(kinds, is_doubt):
    project = new(save([["Type", "Name"], *zip(kinds, ["Bolt", "Heal", "Wolf", "Bear"], strict=True)]))
    assert codes(project) == ["ambiguous-input"] * is_doubt


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Wolf", "Fox"], ["Cost", "1", "2"], ["Attack", "2", "1"], ["Text", "Hunts", "Sly"]],
        [["Name", "Text"], ["Wolf", "Hunts,"], ["", "and bites."], ["Fox", "Sly."]],
    ],
)
def test_cards_in_columns_and_a_text_that_runs_on_are_in_doubt(rows):
    assert "ambiguous-input" in codes(new(save(rows)))


@pytest.mark.parametrize("header", ["Print", "Include", "Enabled?", "چاپ"])
def test_a_column_print_of_yeses_and_noes_chooses_the_cards(header):
    rows = [["Name", header, "Text"], ["Wolf", "yes", "Go."], ["Fox", "no", "Go."], ["Elk", "", "Go."]]
    assert [entry.name for entry in new(save(rows)).pieces["cards"].entries] == ["wolf", "elk"]


def test_a_header_of_two_rows_may_be_merged_down():
    rows = [["Name", "Cost", "", "Text"], ["Name", "Wood", "Stone", "Text"], ["Hut", "1", "2", "Go."]]
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.save("list.xlsx")
    project = new("list.xlsx")
    assert (codes(project), "Wood (Cost)" in words(project.pieces["cards"].entries[0])) == ([], True)


@pytest.mark.parametrize("header", ["Photo credit", "Art by", "Image caption", "Back story"])
def test_words_under_a_header_that_only_mentions_a_picture_or_a_back_are_on_the_front(header):
    (entry,) = new(save([["Name", header, "Text"], ["Wolf", "Anna Lee", "Go."]])).pieces["cards"].entries
    assert "Anna Lee" in words(entry) and not entry.back


def test_answers_that_are_colours_print_as_words_though_one_repeats():
    rows = [["Front", "Back"], ["Sky?", "Blue"], ["Sea?", "Blue"], ["Snow?", "White"], ["Blood?", "Red"]]
    (entry, *_) = new(save(rows)).pieces["cards"].entries
    assert "Blue" in [run.text for box in entry.back.shown() for runs in box.text for run in runs]


def test_a_second_table_under_the_first_is_noticed():
    rows = [["Name", "Cost", "Attack"], ["Wolf", "2", "3"], ["Fox", "1", "1"], ["", "", ""]]
    design = new(save([*rows, ["Item", "Price", "Weight"], ["Sword", "5", "4"]]))
    assert "second-header" in [finding.code for finding in design.findings]


def test_a_plural_in_brackets_is_no_icon():
    Path("icons").mkdir()
    for name in "WS":
        Image.new("RGB", (64, 64), "teal").save(f"icons/{name}.png")
    design = new(save([["Name", "Text"], ["Hut", "Pay [W] and [S]."], ["Sale", "Discard any card(s)."]]))
    assert "card(s)" in words(design.pieces["cards"].entries[1])


@pytest.mark.parametrize("colour", ["teal", "#008080"])
def test_a_back_has_its_colour_and_the_labels_of_its_numbers(colour):
    header = ["Name", "Text", "Back title", "Back ATK", "Back color"]
    (entry,) = new(save([header, ["Man", "Go.", "Wolf", "3", colour]])).pieces["cards"].entries
    lines = ["".join(run.text for run in runs) for box in entry.back.boxes["en"] for runs in box.text]
    assert lines == ["Wolf", "ATK 3"]
    assert "#008080" in [box.fill for box in entry.back.boxes["en"]]
    assert validate("game.toml", strict=True).ok


def test_a_column_of_totals_may_be_the_counts():
    new(
        save([["Card", "Effect", "Total"], ["Skip", "Pass.", 4], ["Draw", "Take 2.", 4], ["Wild", "Any.", 6]])
    )
    assert findings() == ["ambiguous-input"]


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Effect", "Special notes"], ["Knight", "Deal 2.", "Not on turn 1."], ["Monk", "Heal.", ""]],
        [["Name", "Notes"], ["Knight", "Not on turn 1."], ["Monk", "Heal 1 point."], ["Page", ""]],
        [["Name", "Front row effect", "Back row effect"], ["Knight", "Deal 2.", "Not on turn 1."]],
    ],
)
def test_rules_are_on_the_front_whatever_their_header(rows):
    entry = new(save(rows)).pieces["cards"].entries[0]
    assert "Not on turn 1." in words(entry) and not entry.back


@pytest.mark.parametrize(
    ("header", "first", "later", "names"),
    [
        ("Include", ["yes", "yes"], ["yes", "no"], ["wolf"]),
        ("Enabled", ["0", "1"], ["0", "1"], ["fox"]),
        ("Print", ["x", ""], ["x", ""], ["wolf"]),
        ("Print", ["✓", ""], ["✓", ""], ["wolf"]),
        ("Print", ["✅", "❌"], ["❌", "✅"], ["fox"]),
        ("Print", ["FALSE", "FALSE"], ["FALSE", "FALSE"], ["wolf", "fox"]),
    ],
)
def test_a_switch_chooses_rows_on_the_second_try_too(header, first, later, names):
    def rows(cells):
        return [["Name", "Text", header], ["Wolf", "Bites.", cells[0]], ["Fox", "Runs.", cells[1]]]

    new(save(rows(first)))
    save(rows(later))
    assert [entry.name for entry in load_design("game.toml").pieces["cards"].entries] == names


def test_icons_and_words_that_are_added_later_print():
    Path("icons").mkdir()
    for name in ("gold", "stone"):
        Image.new("RGB", (300, 300), "teal").save(f"icons/{name}.png")
    new(save([["Name", "Text", "Flavor"], ["Hut", "Pay [gold].", "TBD"]]))
    save([["Name", "Text", "Flavor"], ["Hut", "Pay [stone] [once] (gold).", "Home."]])
    (entry,) = load_design("game.toml").pieces["cards"].entries
    icons = [run.icon.path.name for box in boxes(entry) for runs in box.text for run in runs if run.icon]
    assert icons == ["stone.png"] and "[once] (gold).\nHome." in words(entry)


@pytest.mark.parametrize(("own", "other"), [("fronts", "backs"), ("art", "archive")])
def test_a_front_is_not_taken_from_the_backs_or_an_archive(own, other):
    for folder in (own, other):
        Path(folder).mkdir()
        Image.new("RGB", (900, 900), "teal").save(f"{folder}/wolf.png")
    (entry,) = new(save([["Name", "Front"], ["Wolf", "wolf.png"]])).pieces["cards"].entries
    assert [box.image.path.parent.name for box in boxes(entry) if box.image] == [own]


def test_a_total_of_statistics_is_no_count():
    new(save([["Name", "Attack", "Defense", "Total"], ["Wolf", 3, 1, 4], ["Fox", 2, 2, 4], ["Elk", 1, 5, 6]]))
    assert findings() == []


def test_a_kind_of_card_with_no_text_has_room_for_one_later():
    units = [[f"Unit {n}", "Unit", n, 2, ""] for n in range(1, 5)]
    spells = [[f"Spell {n}", "Spell", "", "", "Draw a card."] for n in range(4)]
    rows = [["Name", "Type", "Attack", "Health", "Effect"], *units, *spells]
    new(save(rows))
    units[0][-1] = "Flying"
    save(rows)
    assert findings() == [] and "Flying" in words(load_design("game.toml").pieces["cards"].entries[0])


def test_a_painted_column_of_colours_may_have_any_such_header():
    book = Workbook()
    for row in (["Name", "Card color", "Text"], ["Wolf", None, "Bites."], ["Fox", None, "Runs."]):
        book.active.append(row)
    book.active["B2"].fill, book.active["B3"].fill = (PatternFill("solid", c) for c in ("CC0000", "0000CC"))
    book.save("list.xlsx")
    entries = new("list.xlsx").pieces["cards"].entries
    assert [fill_of(entry.front, "frame") for entry in entries] == ["#cc0000", "#0000cc"]


def test_bold_that_was_mistyped_at_first_is_named_and_prints_once_it_is_mended():
    assert codes(new(save([["Name", "Text"], ["Ant", "**Attack: **deal two."]]))) == ["unclosed-markup"]
    save([["Name", "Text"], ["Ant", "**Attack:** deal two."]])
    assert "Attack: deal two." in words(load_design("game.toml").pieces["cards"].entries[0])


@pytest.mark.parametrize(("typed", "file"), [("art/ruby.png", "art/ruby.png"), ("ruby.png", "gems/ruby.png")])
def test_a_picture_in_a_text_is_an_icon_and_never_its_name(typed, file):
    path = save([["Name", "Text"], ["Ant", f"Gain {{{typed}}}."]])
    with pytest.raises(PrintplayError, match=r"ruby\.png"):
        new(path)
    Path(file).parent.mkdir()
    Image.new("RGB", (300, 300)).save(file)
    (entry,) = (load_design("game.toml") if typed == file else new(path)).pieces["cards"].entries
    assert [run.icon.path.name for box in boxes(entry) for runs in box.text for run in runs if run.icon] == [
        "ruby.png"
    ]


def test_a_picture_that_comes_later_is_not_printed_as_its_name():
    new(save([["Name", "Symbol"], ["Wolf", "TBD"], ["Fox", "TBD"]]))
    save([["Name", "Symbol"], ["Wolf", "wolf.png"], ["Fox", "TBD"]])
    assert "picture-as-label" in codes(load_design("game.toml"))


def with_backs(*backs):
    return "Name,Back\n" + "\n".join(f"Card {n},{back}" for n, back in enumerate(backs))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (with_backs(*["Event"] * 3, "Events"), "similar_backs"),
        (with_backs(*["رویداد"] * 3, "رویدادها"), "similar_backs"),
        (with_backs(*["Treasure"] * 3, "Tresure"), "similar_backs"),
        ("Name,Back,back_fa\nAnt,Event,رویداد\nBee,Event,رویداد\nCat,Event,", "similar_backs"),
        (with_backs("back.png", "", "", ""), "maybe_groups"),
        (with_backs("Reference", "", "", ""), None),
        (with_backs("Hero", "Hero", "", "Hero"), "back_forgotten"),
        (with_backs("Hero", "Hero", "-", "Hero"), None),
        (with_backs(*["Team A cards", "Team B cards", "Chance", "Change"] * 2), None),
        ("Name\nScore x2\nScore x3\nBomb\nWild", None),
        ('Name,Text\n(Blank),\n==,\n"(1, 2)","(2, 1)"\nAnt,Digs.', None),
        (with_backs(*["Age I", "Age II", "Level 1", "Level 2"] * 2), None),
        (with_backs("", "", "Start", ""), None),
        ("Name,Type,Cost\nAnt,Beast,1\nBee,,2\nGust,Spell,1\nFog,,2", "maybe_groups"),
        ("Name,Text\nAnt,Digs.\n\nEvents,\nFog,Hides.", "maybe_comment"),
        ("Name,Text\nAnt,Digs.\n--- Events ---,\nFog,Hides.", "maybe_comment"),
        ("Name,Text\nAnt,Digs.\nEvents,\nName,Text\nFog,Hides.", "maybe_comment"),
        ("Name,Cost\n(card name),(1-9)\nFog,2\nAnt,1", "maybe_comment"),
        ("Name,Text\nAnt,Digs.\nBear,Sleeps.\n,Then wakes.\nFog,Hides.", "maybe_run_on"),
        ("Name,Speed,Weight\n,km/h,kg\nAnt,100,200\nBee,300,400", "maybe_run_on"),
        ("Name,Text\nAnt,Digs.\nBear,\nFog,Hides.", None),
        ("Name\nSkip x4\nDraw x2\nShuffle\nBomb\nWild", "counts_in_names"),
        ("Name\nDamage x2\nShuffle\nBomb\nWild", None),
    ],
)
def test_a_list_has_the_same_doubts_bare_and_in_a_project(text, key):
    Path("list.csv").write_text(text, encoding="utf-8")
    Image.new("RGB", (630, 880)).save("back.png")
    for design in (load_design("list.csv"), new("list.csv")):
        doubts = [one.message.key for one in design.findings if one.code == "ambiguous-input"]
        assert doubts == [f"cards.{key}"] * bool(key)


def test_a_back_in_other_letter_case_marks_a_projects_card():
    Path("list.csv").write_text(with_backs("Event", "Event", "event"), encoding="utf-8")
    assert codes(new("list.csv")) == ["ambiguous-input"]


@pytest.mark.parametrize(("text", "is_named"), [("Gain {coin} and {wood}.", True), ("Ask {player}.", False)])
def test_a_word_in_braces_beside_our_icons_is_meant_as_one(text, is_named):
    path = save([["Name", "Text"], ["Ant", text]])
    assert codes(load_design(path)) == codes(new(path)) == ["unknown-icon"] * is_named


@pytest.mark.parametrize(("gap", "header"), [(2, ["Keyword", "Meaning"]), (1, ["Group", "Total"])])
def test_a_small_table_beside_the_list_is_on_no_card(gap, header):
    side = [header, ["Beasts", "14"], ["Spells", "9"], *[["", ""]] * 4]
    rows = [["Name", "Text"], *([f"Wolf {letter}", "Bites."] for letter in "ABCDEF")]
    project = new(save([[*row, *[""] * gap, *more] for row, more in zip(rows, side, strict=True)]))
    assert words(project.pieces["cards"].entries[0]).split() == ["Wolf", "A", "Bites."]


def test_plain_number_cards_after_the_named_ones_are_cards():
    rows = [["Power", "Name"], ["1", "Swan"], ["2", "Fox"], ["3", ""], ["4", ""]]
    assert len(new(save(rows)).pieces["cards"].entries) == 4


def test_a_header_may_end_in_our_language_codes():
    project = new(save([["word_en", "word_fa"], ["cat", "گربه"], ["dog", "سگ"]]))
    assert len(project.pieces["cards"].entries) == 2 and not project.findings


@pytest.mark.parametrize("nothing", ["-", "ندارد"])
def test_a_back_that_says_none_has_no_label(nothing):
    new(save([row.split(",") for row in with_backs(*["Event"] * 3, nothing, nothing).split("\n")]))
    backs = [entry.back.boxes["en"] for entry in load_design("game.toml").pieces["cards"].entries]
    assert [any(box.text for box in boxes) for boxes in backs] == [True] * 3 + [False] * 2


def test_a_long_address_breaks_and_leaves_the_card_its_size():
    address = "https://example.org/watch?v=xuCn8ux2gbs&pp=" + "ygUjaGlzdG9yeSBvZiB0aGUgZW50aXJl" * 2
    made = new(save([["Name", "Text"], ["Wolf", address], ["Fox", "a.wolf|a.fox|a.hare|" * 5]]))
    assert made.pieces["cards"].size is None and not findings()


def test_types_that_come_later_have_colours_of_their_own():
    rows = [["Suit", "Value"], ["Red", 1], ["Blue", 1]]
    new(save(rows))
    save([*rows, ["Green", 1], ["Beast", 1], ["Spell", 1]])
    fills = [fill_of(entry.front, "frame") for entry in load_design("game.toml").pieces["cards"].entries]
    assert len(set(fills)) == 5 and fills[2] == known_suit("green").color


def test_brown_cards_are_brown():
    made = new(save([["Name", "Color"], ["Ant", "Brown"], ["Bee", "Brown"]]))
    assert fill_of(made.pieces["cards"].entries[0].front, "frame") == "#8b4513"


def test_a_label_is_missed_in_a_list_that_is_translated_in_full():
    new(save([["Name", "name_fa", "Flying"], ["Owl", "جغد", "yes"], ["Fox", "روباه", "no"]]))
    report = validate("game.toml", lang="fa", part="cards", jobs=1)
    assert [one.code for one in report.findings if not one.is_note] == ["missing-translation"]


@pytest.mark.parametrize(("cells", "is_printed"), [(["جلو", "عقب"], True), (["1", "2"], False)])
def test_the_persian_for_row_is_bookkeeping_only_over_numbers(cells, is_printed):
    made = new(save([["نام", "ردیف"], ["گرگ", cells[0]], ["روباه", cells[1]]]))
    assert (cells[0] in words(made.pieces["cards"].entries[0])) == is_printed


def test_a_card_that_is_only_a_missing_picture_is_a_warning():
    made = new(save([["Image", "Count"], ["wolf.png", 1], ["fox.png", 2]]))
    assert [one.code for one in made.findings if not one.is_note] == ["missing-picture"]


def doubts(design):
    return [one.message.key.removeprefix("cards.") for one in design.findings if not one.is_note]


def test_painted_suits_and_struck_rows_are_asked_about():
    book = Workbook()
    for row in (["Name", "Suit", "Text"], ["Wolf", None, "Bites."], ["Fox", None, "Runs."]):
        book.active.append(row)
    book.active["B2"].fill, book.active["B3"].fill = (PatternFill("solid", c) for c in ("CC0000", "0000CC"))
    book.active["A3"].font = book.active["C3"].font = Font(strike=True)
    book.save("list.xlsx")
    assert sorted(doubts(new("list.xlsx"))) == ["only_painted", "struck_rows"]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (
            "Name,Power,,Event,Effect/Wolf,30,,Rain,All get wet/Fox,20,,Sun,All dry/Owl,10,,,",
            ["side_by_side"],
        ),
        ("Name,Power,,Event,Effect/Wolf,30,,Rain,All get wet/Fox,20,,Sun,All dry", []),
        ("Name,Type,Cost,Text/A,Beast,1,Digs./B,Beast,2,Runs./C,Bird,1,Flies./D,5,Charge", ["shifted_row"]),
        ("Name,Price,Rent/A,60,2/B,100,10/C,400,50/D,100,6", []),
        ("Suit,Value/?,1/?,2", ["only_marks"]),
        ("Suit,Value,Count/Red,1-9,9/Blue,1-3,4", ["maybe_range"]),
        ("Name,Type,type_fa/A,Runner,دونده/B,Carrier,باربر/C,Carrier,دونده", ["other_type"]),
        ("Name,Type,type_fa/A,Runner,دونده/B,Racer,دونده/C,Carrier,باربر", []),
        ("Name,Text,,Total cards/Wolf,Bites.,,3/Fox,Runs.,,/Owl,Flies.,,", []),
    ],
)
def test_a_list_that_may_mean_other_cards_is_asked_about(text, keys):
    assert doubts(new(save([row.split(",") for row in text.split("/")]))) == keys


def test_a_column_that_is_called_arabic_keeps_its_letters():
    made = new(save([["کلمه", "کلمه عربی"], ["صندلی", "كرسي"], ["پادشاه", "ملك"]]))
    assert "كرسي" in words(made.pieces["cards"].entries[0], "fa")


def test_a_sure_count_past_an_empty_column_counts_though_one_row_has_it():
    save([["Name", "Text", "", "Copies in deck"], ["Wolf", "Bites.", "", 4], ["Fox", "Runs.", "", ""]])
    assert [card.count for card in load_design("list.csv").cards] == [4, 1]


@pytest.mark.parametrize(
    ("header", "has_both"),
    [("کلمه انگلیسی,کلمه فارسی", True), ("Word (English),Word (Persian)", True), ("word_en,word_fa", False)],
)
def test_a_vocabulary_card_has_both_of_its_words(header, has_both):
    entry = new(save([header.split(","), ["apple", "سیب"], ["cat", "گربه"]])).pieces["cards"].entries[0]
    printed = str([box.text for side in filter(None, (entry.front, entry.back)) for box in side.boxes["fa"]])
    assert "سیب" in printed and ("apple" in printed) == has_both


def test_numbered_columns_show_a_header():
    made = new(save([["مکان", "نقش ۱", "نقش ۲"], ["بانک", "نگهبان", "مشتری"], ["مدرسه", "معلم", "ناظم"]]))
    assert (len(made.pieces["cards"].entries), doubts(made)) == (2, [])


@pytest.mark.parametrize(
    ("file", "is_named"), [("wolf.png", True), ("back.png", True), ("sketch.png", False)]
)
def test_art_that_came_after_the_project_is_named(file, is_named):
    Path("later.toml").write_text(
        draft_project(Path("later.toml"), [Path(save([["Name", "Rules"], ["Wolf", "Bites."]]))], "en").text
    )
    Path("art").mkdir()
    Image.new("RGB", (9, 9)).save(f"art/{file}")
    assert [f"art/{file}" in str(one.message) for one in load_design("later.toml").findings] == [
        True
    ] * is_named


def test_one_word_that_is_no_colour_leaves_the_others_theirs():
    made = new(
        save([["Name", "Type", "Color"], ["A", "Beast", "Red"], ["B", "Beast", "Blue"], ["C", "Tool", "Any"]])
    )
    frames = [fill_of(entry.front, "frame") for entry in made.pieces["cards"].entries]
    assert frames == [colour_named("red"), colour_named("blue"), "#1c2541"]


@pytest.mark.parametrize(("header", "cell"), [("کد", "۴۷۱۱"), ("نسخه", "دمنوش")])
def test_a_code_or_a_remedy_is_printed(header, cell):
    made = new(save([["نام", header], ["یک", cell], ["دو", cell]]))
    assert cell in words(made.pieces["cards"].entries[0], "fa")


def test_nameless_cards_print_the_ids_that_they_refer_to():
    made = new(save([["ID", "Text"], ["1", "Go to card 2."], ["2", "Go back to card 1, or rest."]]))
    assert "2" in words(made.pieces["cards"].entries[1])


def test_a_signed_number_is_no_count():
    assert doubts(new(save([["Name", "Zap"], ["A", "+1"], ["B", "+3"], ["C", "+1"], ["D", "+2"]]))) == []


def test_a_short_rule_has_room_to_grow():
    rows = [["Name", "Attack", "Rules"], ["Wolf", "2", "Bites."], ["Fox", "1", "Runs."]]
    new(save(rows))
    save([*rows, ["Owl", "1", "When it is played, draw two cards and give one away. " * 4]])
    assert not findings()


@pytest.mark.parametrize(("note", "is_asked"), [("Once a game", True), ("", False)])
def test_notes_that_every_card_has_are_asked_about(note, is_asked):
    made = new(save([["Name", "Text", "Notes"], ["Owl", "Flies.", "Only at night"], ["Fox", "Runs.", note]]))
    assert codes(made) == ["unknown-column"] * is_asked
