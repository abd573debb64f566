"""Quantities, and the page that tells a shop what to print."""

import re
import subprocess
from collections import Counter
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

import generator
from generator.components.shop_page import _COLUMNS
from generator.design.options import PRESS_SHEETS
from generator.geometry.plane import MM_PER_POINT
from generator.press.orders import picked
from tests.readers import complaints, contents, manifest, pdf_picture, pdf_text

ROWS = ["Wolf,Bites,2", "Bear,Sleeps,1", "Fox,Hides,1", "Owl,Sees,1", "Hare,Runs,1"]


@pytest.fixture
def build(tmp_path):
    def build(rows=ROWS, out="out", lang="en", **options):
        (tmp_path / "deck.csv").write_text("\n".join(["title,text,count,back", *rows]))
        options = {"format": "pdf", **options}
        return generator.build(tmp_path / "deck.csv", out=tmp_path / out, lang=lang, strict=True, **options)

    return build


def test_one_file_has_a_page_for_the_shop_and_then_every_part_upright(build, tmp_path):
    *parts, whole = build(one_file=True, card="tarot").files
    reader, counts = PdfReader(whole), [len(PdfReader(part).pages) for part in parts]
    assert whole.name == "deck-kit-en.pdf" and len(reader.pages) == 1 + sum(counts)
    marks = [(mark.title, reader.get_destination_page_number(mark) + 1) for mark in reader.outline]
    assert marks == [("Cards", 2), ("Box", 2 + counts[0])]
    assert all((page.mediabox.width > page.mediabox.height) == (page.rotation == 90) for page in reader.pages)
    first = " ".join(subprocess.check_output(["pdftotext", "-raw", "-l", "1", whole, "-"], text=True).split())
    assert f"2 to {1 + counts[0]} Cards Card, 250 to 300 g/m² Both sides, turned on the long edge" in first
    other = build(ROWS[::-1], "other", one_file=True, card="tarot").files[-1]
    assert PdfReader(other).trailer["/ID"] != reader.trailer["/ID"]
    assert pdf_text(whole).endswith("".join(map(pdf_text, parts))[-20:])


@pytest.mark.parametrize(
    "options",
    [{"one_file": True}, {"press_sheet": "sra3", "marks": "lines", "gap": 3}, {"cutter": "silhouette"}],
)
def test_other_readers_have_no_complaint_and_the_bytes_repeat(build, tmp_path, options):
    files = build(lang="fa", **options).files
    build(out="again", lang="fa", **options)
    assert contents(tmp_path / "out") == contents(tmp_path / "again")
    for file in (file for file in files if file.suffix == ".pdf"):
        assert complaints(file) == ""


PROJECT = """
format = 2
game = "custom"
[text.en]
title = "Far Roads"
[[piece]]
name = "cards"
title = "Journeys"
list = "cards.csv"
front = "face"
[[piece]]
name = "gold-bars"
size = "40x30"
count = 2
front = "heads"
back = "tails"
[[piece]]
name = "tally"
size = "120x150"
front = "tally"
[[piece]]
name = "log"
sheet = true
front = "log"
[[piece]]
name = "atlas"
sheet = true
front = "atlas"
back = "key"
seeds = 3
[rulebook]
file = "rules.md"
[layout.face]
name = { text = "{{ name }}" }
[layout.heads]
name = { text = "Heads" }
[layout.tails]
name = { text = "Tails" }
[layout.log]
name = { text = "Diary" }
[layout.atlas]
name = { text = "Land{{ seed }}" }
[layout.key]
name = { text = "Key{{ seed }}" }
[layout.tally]
name = { at = [5, 5, 50, 10], text = "Tally" }
blank = { at = [5, 25, 50, 10], stroke = "black", writing = true }
"""
#: By the title on the shop's page: its part, and the words that one copy of it shows.
KIT = {
    "Journeys": ("cards", ["Wolf", "Wolf", "Bear"]),
    "Box: Journeys": ("cards-box", []),
    "Gold bars": ("gold-bars", ["Heads", "Heads", "Tails", "Tails"]),
    "Tally": ("tally", ["Tally"]),
    "Log": ("log", ["Diary"]),
    "Atlas": ("atlas", ["Land1", "Land2", "Land3", "Key1", "Key2", "Key3"]),
    "Rulebook": ("rules", ["Shuffle"]),
}


def project_in(folder, text=PROJECT):
    (folder / "cards.csv").write_text("name,count\nWolf,2\nBear,1")
    (folder / "rules.md").write_text("Shuffle them.")
    (folder / "roads.toml").write_text(text)
    return folder / "roads.toml"


def instructions(kit):
    """The note and each row's six cells, as a reader finds them on the first page of a kit's file."""
    page = pypdfium2.PdfDocument(kit)[0]
    (width, height), text = page.get_size(), page.get_textpage()
    rules = sorted(
        {
            round(box[1], 1)
            for box in (one.get_bounds() for one in page.get_objects())
            if box[2] - box[0] > 0.8 * width and box[3] - box[1] < 2
        },
        reverse=True,
    )
    left, shares = 6.35 / MM_PER_POINT, list(accumulate(_COLUMNS.values(), initial=0))
    columns = [left + (width - 2 * left) * share / shares[-1] for share in shares]

    def words(x0, x1, top, bottom):
        return " ".join(text.get_text_bounded(x0, bottom, x1, top).split())

    rows = [[words(*across, *down) for across in pairwise(columns)] for down in pairwise(rules)]
    return words(0, width, height, rules[0]), rows


def follow_the_first_page(copies, halved, **options):
    options |= {"booklet": False, "two_up": False} | halved
    options["press_sheet"] = options["press_sheet"] if options["layout"] != "single" else None
    asked = [f"{part}={count}".lstrip("=") for part, count in copies.items()]
    with TemporaryDirectory() as folder:
        options |= {"lang": "en", "format": "pdf", "one_file": True, "jobs": 1, "strict": True}
        *_, kit = generator.build(project_in(Path(folder)), out=folder, copies=asked, **options).files
        (note, rows), pages = instructions(kit), PdfReader(kit).pages
        entries = {entry["part"]: entry for entry in manifest(Path(folder, "roads"))}
        unprinted = set(range(2, len(pages) + 1))
        assert sorted(row[1] for row in rows) == sorted(KIT)
        for numbers, title, stock, sides, times, finish in rows:
            first, *_, last = map(int, re.findall(r"\d+", numbers) * 2)
            own, (part, words) = pages[first - 1 : last], KIT[title]
            unprinted -= set(range(first, last + 1))
            is_sheet = part in ("log", "atlas")
            bare = copies.get("", 1) if part == "cards" or is_sheet else 1
            wanted = copies.get(part, copies.get("all", 1) * bare)
            is_free = is_sheet and wanted == 1
            wanted += wanted % 2 * (options["two_up"] and part == "log")
            is_backs = options["layout"] == "backs" and part in ("cards", "gold-bars")
            printed = [word for word in words if word == "Tails" or not is_backs]
            # The shop loads the paper that it is told to, and prints the range once.
            named = re.search(r"(SRA3|A4)|([\d.]+) × ([\d.]+) mm", stock) or re.search(r"on (SRA3|A4)", note)
            paper = PRESS_SHEETS[named[1].lower()] if named[1] else (float(named[2]), float(named[3]))
            for page in own:
                size = sorted(float(side) * MM_PER_POINT for side in page.mediabox[2:])
                assert size == pytest.approx(paper, abs=0.06)
            seen = "".join(page.extract_text() for page in own)
            assert times == ("As many as wished" if is_free else "One")
            assert Counter({word: seen.count(word) for word in words}) == Counter(printed * wanted)
            assert ("Cut in two" in finish) == (is_sheet and options["two_up"])
            assert ("On the backs" in sides) == is_backs
            assert (f"hold {wanted} copies" in finish) == (wanted > 1 and not is_free)
            assert ("Uncoated" in stock) == (part in ("tally", "rules") or is_sheet)
            # Each back ends behind its front: by the printer, by a fold, or by glue.
            places = {(piece["id"], piece["side"]): piece["page"] for piece in entries[part]["pieces"]}
            assert len(places) == len(entries[part]["pieces"])
            for (name, side), number in places.items():
                if is_backs:
                    assert side == "back" and len(places) == wanted * (3 if part == "cards" else 2)
                elif side == "back" and places[name, "front"] == number:
                    assert sides == "One side" and "Fold" in finish
                elif side == "back":
                    assert sides.startswith("Both sides") and (places[name, "front"] + 1, number % 2) == (
                        number,
                        0,
                    )
                    assert options["layout"] == "single" or options["flip"] in sides
                assert not name.endswith("-back") or (sides == "One side" and "glue each" in finish)
            if part == "cards-box":
                assert len(places) == wanted
            if part == "rules":
                assert ("fold them" in finish) == (options["flip"] in sides) == options["booklet"]
            elif part == "atlas":
                assert options["flip"] in sides
                for front, back in zip(own[::2], own[1::2], strict=True):
                    seeds = re.findall(r"Land(\d)", front.extract_text())
                    assert sorted(seeds) == sorted(re.findall(r"Key(\d)", back.extract_text()))
            elif not any(side == "back" for _, side in places):
                assert sides == "One side"
        assert unprinted == set()


@pytest.mark.parametrize("examples", [3, pytest.param(40, marks=pytest.mark.sweep)])
def test_a_shop_that_follows_the_first_page_makes_the_kit_that_was_asked_for(examples):
    @settings(max_examples=examples, phases=[Phase.explicit, Phase.generate])
    @example(layout="backs", flip="short", halved={"two_up": True}, copies={"": 3}, press_sheet=None)
    @given(
        layout=st.sampled_from(["duplex", "fold", "fronts", "backs", "single"]),
        flip=st.sampled_from(["long", "short"]),
        halved=st.sampled_from([{}, {"booklet": True}, {"two_up": True}]),
        copies=st.dictionaries(
            st.sampled_from(["", "all", *(part for part, _ in KIT.values())]), st.integers(1, 3)
        ),
        press_sheet=st.sampled_from([None, "sra3"]),
    )
    def drawn(**values):
        follow_the_first_page(**values)

    drawn()


def test_the_shop_is_told_how_many_sheets_two_to_a_page_make(tmp_path):
    options = {"lang": "en", "format": "pdf", "one_file": True, "two_up": True, "out": tmp_path}
    kit = generator.build("cities", part="score", copies=3, **options).files[-1]
    ((pages, *_, finish),) = instructions(kit)[1]
    assert pages == "2 to 3" and finish.endswith("hold 4 copies.")


def test_the_shop_is_told_of_a_part_that_a_forced_kit_lacks(tmp_path):
    options = {"lang": "en", "format": "pdf", "one_file": True, "force": True, "out": tmp_path}
    design = project_in(
        tmp_path, PROJECT.replace('front = "face"', 'front = "face"\nsize = "190x270"\nbox = true')
    )
    report = generator.build(design, part="cards,cards-box", **options)
    assert [finding.code for finding in report.findings] == ["does-not-fit"]
    assert instructions(report.files[-1])[1][1][1::4] == [
        "Box: Journeys",
        "Not in this file: it could not be laid out, so the kit lacks it.",
    ]


@pytest.mark.parametrize(
    ("copies", "counts"),
    [
        (3, (3, 1)),
        ("all=2", (2, 2)),
        (["3", "all=2"], (6, 2)),
        ("۳،direction=۲", (3, 2)),
        ({"all": 2, "sheet": 5}, (5, 2)),
    ],
)
def test_a_bare_number_repeats_sheets_and_a_name_any_part(tmp_path, copies, counts):
    generator.build("shields", out=tmp_path, part="sheet,direction", lang="en", format="pdf", copies=copies)
    direction, sheet = manifest(tmp_path / "shields")
    assert (sheet["pages"], len(direction["pieces"]) // 2) == counts


@pytest.mark.parametrize(
    ("copies", "said"),
    [
        ("bored=2", "board"),
        ("all=", "from 1 to"),
        ("2,3", "two quantities"),
        (["40", "all=40"], "1600"),
        ("box=1.5", "whole"),
    ],
)
def test_a_quantity_that_cannot_be_meant_is_refused(copies, said):
    with pytest.raises(generator.PrintplayError, match=said):
        generator.validate("cities", part="aid", copies=copies)


@pytest.mark.parametrize(
    ("only", "parts"),
    [
        ("gold-bars", ["gold-bars"]),
        ("bear,tally", ["cards", "tally"]),
        ("rules", ["rules"]),
        ("row-2#2", ["cards"]),
    ],
)
def test_only_picks_from_any_piece(tmp_path, only, parts):
    report = generator.build(project_in(tmp_path), out=tmp_path, only=only, lang="en", format="pdf")
    assert [file.part for file in report.kits[0].files] == parts and report.kits[0].notes == ()


def test_only_takes_one_seed_and_leaves_the_whole_series(tmp_path):
    options = {"out": tmp_path, "lang": "en", "format": "pdf"}
    generator.build(project_in(tmp_path), part="atlas", **options)
    (file,) = generator.build(tmp_path / "roads.toml", only="seed-2", **options).files
    assert file.name == "roads-atlas-only-en.pdf"
    assert re.findall(r"[A-Z]\w+\d", pdf_text(file)) == ["Land2", "Key2"]


@pytest.mark.parametrize(
    ("only", "places"),
    [("گرگ پیر", [0]), ("خرسها", [1, 2]), ("خرس ها#۲", [2]), ("gold,coin", [3, 4]), ("gold coin", [5])],
)
def test_only_takes_names_as_people_type_them(only, places):
    names = [
        ["a", "گرگِ پير"],
        ["b", "خرس\u200cها"],
        ["b", "خرس\u200cها"],
        ["gold"],
        ["coin"],
        ["c", "Gold Coin"],
    ]
    assert picked(names, only.split(","), strict=True) == places


def test_only_takes_a_built_in_cards_title_in_any_language(tmp_path):
    generator.build("cities", out=tmp_path, only="سیراف ۷,siraf-8,آبی-۹", lang="en", format="pdf")
    assert {piece["id"] for piece in manifest(tmp_path / "cities")[0]["pieces"]} == {
        f"blue-{n}#1" for n in "789"
    }


def test_a_label_that_two_languages_share_is_on_the_box_once(tmp_path):
    options = {"out": tmp_path, "part": "cards-box", "lang": "en+fa", "format": "pdf"}
    assert pdf_text(generator.build(project_in(tmp_path), **options).files[0]).count("Journeys") == 1


@pytest.mark.parametrize(("second", "gap"), [("navy", 3), ("darkred", 0)])
@pytest.mark.parametrize("layout", ["duplex", "fronts"])
def test_unlike_backs_are_kept_apart_by_their_bleed(tmp_path, second, gap, layout):
    fill = "{{ 'darkred' if name == 'Wolf' else '" + second + "' }}"
    back = f'[layout.back]\nall = {{ fill = "{fill}", text = "{{{{ name }}}}" }}'
    design = project_in(tmp_path, PROJECT.replace('front = "face"', 'front = "face"\nback = "back"') + back)
    (file,) = generator.build(
        design, out=tmp_path, part="cards", lang="en", format="pdf", layout=layout
    ).files
    pieces = manifest(tmp_path / "roads")[0]["pieces"]
    assert pieces[2]["x"] - pieces[1]["x"] == pytest.approx(63 + gap)
    if layout == "duplex":
        wolf, picture = pieces[4], pdf_picture(file, 2, 254)
        for x in (wolf["x"] - 1.2, wolf["x"] + 64.2):
            assert picture.getpixel((round(10 * x), round(10 * wolf["y"] + 20)))[:3] == (139, 0, 0)
