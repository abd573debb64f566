import json
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from generator.design.catalogue import bundled_messages
from generator.games.shields.board_code import write_code
from generator.games.shields.books import sample_answers, sample_sheets
from generator.press import translating
from generator.referee import referee
from generator.targets import load_design

QUICK = ("--format", "pdf", "--strict", "--json")


def page_text(name, page):
    command = ["pdftotext", "-f", str(page), "-l", str(page), f"output/puzzles/puzzles-{name}.pdf", "-"]
    return " ".join(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_two_puzzles_share_a_page_each_with_its_rules_and_the_answers_are_those_of_the_json(run):
    status, said, _ = run("puzzle", "--count", 2, *QUICK)
    assert status == 0 and json.loads(said)["kits"][0]["notes"] == []
    page, answers = page_text("sheets-en", 2), page_text("answers-en", 1)
    for words in ("Puzzle 1", "Puzzle 2", "Win in two", "Win in three", "Shapes", "no powers or rerolls"):
        assert words in page
    assert page.count("Shapes") == page.count("no powers or rerolls") == 2
    saved = json.loads(Path(json.loads(said)["puzzles"]).read_text())
    assert saved["format"] == 1 and len(saved["puzzles"]) == 2
    for entry in saved["puzzles"]:
        for number, step in enumerate(entry["answer"], 1):
            assert (
                "Round {}: region {region}, shape {shape}, attack {attack}".format(number, **step) in answers
            )
        assert (
            "begin with region {region}, shape {shape} and attack {attack}".format(**entry["tempting"])
            in answers
        )


OWN = """logo = "logo.png"
[board]
attack_boxes = 5
[rules]
mirror = false
prefilled = 1
powers = ["none", "adjust", "extend", "recharge", "flip", "repair"]
"""


@pytest.fixture
def own(design_file, tmp_path):
    Image.new("RGB", (400, 400), "maroon").save(tmp_path / "logo.png")
    return design_file("shields", OWN)


def has_a_picture(file):
    return b"/Subtype /Image" in Path(file).read_bytes()


def test_puzzles_follow_a_designs_board_rules_and_logo(run, own):
    status, said, _ = run("puzzle", "--count", 1, "--design", own, "--lang", "en", *QUICK)
    (entry,) = json.loads(Path(json.loads(said)["puzzles"]).read_text())["puzzles"]
    assert status == 0 and entry["board"]["attack_boxes"] == 5 and min(entry["filled"]) >= 1
    assert entry["rules"] == {"mirror": False, "prefilled": [1] * 6}
    assert referee(entry["record"], load_design(own))[1].winners == (0,)
    assert "but not mirrored" in page_text("sheets-en", 1) and has_a_picture(
        "output/puzzles/puzzles-sheets-en.pdf"
    )


@pytest.mark.sweep
def test_a_book_opens_with_a_designs_own_board_and_invents_the_rest_under_its_rules(run, own):
    status, _, _ = run("book", "--boards", 2, "--level", "medium", "--design", own, "--lang", "en", *QUICK)
    file = "output/book/book-boards-en.pdf"
    text = subprocess.run(["pdftotext", file, "-"], capture_output=True, text=True, check=True).stdout
    first, second = (page for page in text.split("\f") if "Board code" in page)
    assert status == 0 and has_a_picture(file) and "Tune" in second and "Deflect" not in text
    assert write_code(load_design(own).board) in first.replace("\u200b", "") and "Board 2: medium" in second


def test_the_design_of_another_game_makes_no_book(run, design_file):
    status, _, error = run("book", "--design", design_file("cities"))
    assert status == 2 and "not a design of shields" in error


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--count", 0), "--count"),
        (("--rounds", 4), "--rounds"),
        (("--level", "hard"), "easy, medium, expert"),
        (("--level", "easy", "--code", "1CMR1-K5CZR"), "no --level"),
        (("--code", "1CMR1-K5CZZ"), "fails its check"),
        (("--part", "cards"), "sheets, answers"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(run, words, cause):
    status, _, error = run("puzzle", *words)
    assert status == 2 and cause in error and not Path("output").exists()


@pytest.mark.sweep
def test_translators_are_given_every_message_of_the_puzzles():
    design, probes = load_design("shields"), (translating.PROBES[0], translating.PROBES[3])
    drawn = [(sample_sheets, probes[0]), (sample_sheets, probes[1]), (sample_answers, probes[0])]
    used = {key for draw, probe in drawn for key in translating._uses(design, "puzzles", draw, probe)}
    every = {key for key in bundled_messages(design.templates, "en") if key.startswith("puzzle_")}
    assert every - used == {"puzzle_draw_no_mirror"}


@pytest.mark.sweep
@pytest.mark.parametrize(
    "options",
    [
        "--lang fa --paper letter --ink mono",
        "--lang fa --booklet --ink low",
        "--lang en+fa --paper a5",
        "--lang en+fa --code 14GXK-BWKG-89PY3-ZYQM-8FN6D-NT8S",
        "--lang en --paper a3",
    ],
)
def test_puzzles_are_clean_on_usual_papers_in_every_ink(run, options):
    status, said, _ = run("puzzle", "--count", 2, *options.split(), *QUICK)
    assert status == 0 and json.loads(said)["kits"][0]["notes"] == []
