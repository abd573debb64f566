import json
import os
import pty
import re
import subprocess
import sys
from dataclasses import replace

import pytest

import generator
from generator.games import GAMES
from generator.resources import TEMPLATES
from tests.readers import manifest, pdf_picture, pdf_text

HELP = TEMPLATES / "interface/en/help.toml"


@pytest.mark.parametrize(
    ("words", "choices"),
    [
        (["build", "chess"], "shields, cities, rivals"),
        (["build", "--lang", "xx"], "en, fa, en+fa"),
        (["build", "--paper", "a0"], "a4, letter, legal, a3, a5"),
        (["build", "--paper", "49x300"], "50 to 1200"),
        (["build", "--paper", "nanxinf"], "a4, letter"),
        (["build", "--card", "huge"], "poker, bridge, mini, tarot, large"),
        (["build", "shields", "--part", "cards"], "sheet, rules, direction"),
        (["build", "--format", "doc"], "pdf, svg, png"),
        (["build", "--bleed", "-1"], "0 to 10"),
        (["build", "--copies", "1.5"], "whole number"),
        (["build", "cities", "--part", "cards", "--copies", "400"], "limit of 20000"),
        (["build", "--back-offset", "1"], "X,Y"),
        (["build", "--papr", "a4"], "--paper"),
        (["build", "missing.toml"], "no such file"),
        (["build", "--ui", "de"], "en, fa"),
        (["biuld"], "build"),
        (["simulate", "shields", "--plot", "a.gif"], ".pdf, .svg or .png"),
        (["simulate", "cities", "--hard"], "--hard"),
        (["score", "shields", "2"], "shields"),
        (["new", "cities", "a.toml", "--seed", "1"], "shields alone"),
        (["new", "shields", "a.txt"], ".toml"),
        (["new", "shields", "a.toml", "--level", "impossible"], "easy, medium, expert"),
        (["book", "--boards", "0"], "1 to 120"),
    ],
    ids=str,
)
def test_bad_usage_gets_one_line_that_names_the_choices(run, tmp_path, words, choices):
    status, said, errors = run(*words)
    assert (status, said, errors.count("\n")) == (2, "", 1) and choices in errors
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "words",
    [
        "build --papr",
        "build --zzz",
        "biuld",
        "zzz",
        "new",
        "translate x",
        "build --out",
        "build --force=1",
        "book --seed x",
        "new a b c",
    ],
)
def test_a_mistyped_command_is_told_of_in_persian(run, words):
    status, _, errors = run("--ui", "fa", *words.split())
    assert status == 2 and not re.search("[a-z]{2} [a-z]", errors)


def test_a_missing_translation_names_the_command_that_writes_it(run, design_file, tmp_path):
    design_file("cities", '[languages.de]\nmessages = "de.po"')
    assert run("build", "mine.toml")[2].endswith("printplay translate mine.toml --lang de --to de.po\n")


def test_a_build_ends_with_what_it_wrote_and_how_to_print_it(run):
    status, said, errors = run(
        "build", "CITIES", "--part", "aid", "--lang", "FA", "--paper", "Letter", "--rules", "classic"
    )
    assert (status, errors) == (0, "")
    assert all(
        words in said for words in ("cities-aid-fa.pdf", "Letter at actual size", "long edge", "classic")
    )


def test_rivals_says_which_game_is_the_two_player_one(run):
    assert "cities" in run("build", "rivals", "--part", "score", "--lang", "en")[1]


def test_a_part_is_built_for_the_kits_that_have_it(run, tmp_path):
    assert run("build", "--part", "score", "--lang", "en", "--format", "pdf")[0] == 0
    assert sorted(path.name for path in (tmp_path / "output").iterdir()) == ["cities", "rivals"]


def test_an_error_under_json_is_one_object_too(run):
    status, said, _ = run("validate", "chess", "--json")
    assert status == 2 and json.loads(said)["ok"] is False


@pytest.mark.parametrize(
    ("words", "status", "score"),
    [
        ("cities w w ۴ ۵ ۶", 0, -15),
        ("cities w 3 5 7 --rules classic", 0, -10),
        ("rivals w 2 2 6 7", 0, 20),
        ("cities 5 3", 1, None),
        ("cities x", 2, None),
    ],
)
def test_score(run, words, status, score):
    found, said, _ = run("score", *words.split(), "--json")
    assert (found, json.loads(said).get("score")) == (status, score)


@pytest.mark.parametrize("game", GAMES)
def test_a_proof_passes_replay_and_can_be_drawn(run, tmp_path, game):
    (kit,) = json.loads(run("validate", game, "--json", "--part", "rules", "--lang", "en")[1])["kits"]
    (tmp_path / "proof.json").write_text(json.dumps(kit["playability"]["proof"]))
    status, said, _ = run("replay", "proof.json", "--json", "--draw", "game.pdf")
    result = json.loads(said)
    assert (
        status == 0 and kit["playability"]["verdict"] == "playable" and result["legal"] and result["finished"]
    )
    text = pdf_text(tmp_path / "game.pdf")
    assert "Player 1" in text
    if game != "shields":
        totals = [int(n.replace("−", "-")) for n in re.findall(r"Total: (−?\d+)", text)]
        assert sum(totals) == sum(result["scores"])


def test_an_illegal_move_is_status_1_and_a_malformed_record_2(run, tmp_path):
    move = {"dice": [3, 6, 1], "region": 3, "shape": 1, "attack": 6, "cells": ["3.6.2", "3.6.3"]}
    for rounds, status, cause in (([move], 1, "round 1"), ([{**move, "dice": "many"}], 2, "dice")):
        record = {"format": 1, "game": "shields", "hard": False, "setup": [2, 5, 5], "rounds": rounds}
        (tmp_path / "game.json").write_text(json.dumps(record))
        found, said, errors = run("replay", "game.json")
        assert found == status and cause in said + errors


@pytest.mark.parametrize(
    ("game", "key"), [("shields", "mean_rounds"), ("cities", "mean_turns"), ("rivals", "mean_score")]
)
def test_one_and_two_jobs_give_the_same_report_and_it_can_be_plotted(run, tmp_path, game, key):
    words = "simulate", game, "--games", 8, "--seed", 3, "--json"
    one, two = run(*words, "--jobs", 1), run(*words, "--jobs", 2, "--plot", "plot.pdf")
    assert one == two
    assert f"{json.loads(one[1])[key]:.2f}" in pdf_text(tmp_path / "plot.pdf")
    assert pdf_picture(tmp_path / "plot.pdf").convert("L").getextrema() == (0, 255)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("ui", ["en", "fa"])
def test_a_new_design_is_the_built_in_one_with_comments(run, tmp_path, game, ui):
    assert run("--ui", ui, "new", game, "mine.toml")[0] == 0
    text = (tmp_path / "mine.toml").read_text(encoding="utf-8")
    assert text.startswith("# این یک فایل طرح" if ui == "fa" else "# A printplay design")
    assert replace(
        generator.load_design(tmp_path / "mine.toml"), name=game, text={}
    ) == generator.load_design(game)
    # Every message offered can be switched on as it stands.
    head, _, messages = text.partition("[text.en]")
    (tmp_path / "mine.toml").write_text(head + "[text.en]" + messages.replace("\n# ", "\n"), encoding="utf-8")
    assert len(generator.load_design(tmp_path / "mine.toml").text["fa"]) > 50


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_a_new_card_list_builds_cleanly(run, ending):
    assert run("new", "cards", f"mine.{ending}")[0] == 0
    assert run("build", f"mine.{ending}", "--strict", "--format", "pdf")[0] == 0


def test_new_never_overwrites(run, tmp_path):
    (tmp_path / "mine.toml").write_text("mine")
    status, _, errors = run("new", "cities", "mine.toml")
    assert status == 2 and "already exists" in errors and (tmp_path / "mine.toml").read_text() == "mine"


@pytest.mark.sweep
def test_the_code_on_an_invented_sheet_restores_its_board(run, tmp_path):
    assert run("new", "shields", "first.toml", "--seed", 2, "--level", "easy")[0] == 0
    assert run("build", "first.toml", "--part", "sheet", "--lang", "en", "--strict")[0] == 0
    text = pdf_text(tmp_path / "output/first/first-sheet-en.pdf")
    assert "Level: easy" in text
    assert run("new", "shields", "second.toml", "--code", re.search(r"Board code: (\S+)", text)[1])[0] == 0
    first, second = (generator.load_design(tmp_path / name).board for name in ("first.toml", "second.toml"))
    assert first == second != generator.load_design("shields").board


@pytest.mark.sweep
def test_a_book_has_a_cover_rules_rising_boards_and_their_solutions(run, tmp_path):
    assert run("book", "--boards", 3, "--seed", 2, "--format", "pdf", "--strict")[0] == 0
    assert [entry["path"] for entry in manifest(tmp_path / "output/book")] == [
        "book-boards-en.pdf",
        "book-boards-fa.pdf",
    ]
    cover, rules, *_, first, second, third, solutions = pdf_text(
        tmp_path / "output/book/book-boards-en.pdf"
    ).split("\f")[:-1]
    assert "3 boards" in cover and "generator" in rules
    assert "Board 1: easy" in first and "Board 2: medium" in second and "Board 3: expert" in third
    assert all(words in solutions for words in ("Winning games", "Board 1", "Board 2", "Board 3"))


@pytest.mark.sweep
@pytest.mark.parametrize(
    "options",
    [
        "",
        "--seed 2 --paper letter --ink mono",
        "--seed 3 --two-up --lang en+fa",
        "--seed 4 --paper a5 --ink low",
    ],
)
def test_a_whole_book_is_clean(run, options):
    status, said, _ = run("book", "--strict", "--format", "pdf", *options.split())
    assert status == 0, said


def test_a_terminal_gets_a_progress_bar_on_standard_error(tmp_path):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "generator", "validate", "shields", "--part", "sheet", "--json"]
    said = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, check=True).stdout
    shown = os.read(ours, 100_000)
    os.close(ours), os.close(theirs)
    assert json.loads(said)["ok"] and b"100%" in shown


def test_validate_takes_a_builds_line_as_it_stands_and_writes_nothing(run, tmp_path):
    assert run("validate", "shields", "--part", "direction", "--out", "here", "--force")[0] == 0
    assert not (tmp_path / "here").exists()


def test_the_list_of_commands_cuts_no_summary_short(run):
    assert "..." not in run("--help")[1].partition("Commands:")[2]


def test_help_gives_the_defaults_that_a_command_really_has(run, tmp_path):
    def help_of(command):
        return " ".join(run(command, "--help")[1].split())

    assert "Default: en+fa" in help_of("calibrate") and "Default: pdf." in help_of("calibrate")
    run("calibrate")
    written = sorted(path.name for path in (tmp_path / "output/calibrate").iterdir())
    assert written == ["calibrate-page-en+fa.pdf", "manifest.json"]
    assert "Default: poker" in help_of("build") and "Default: poker" not in help_of("impose")


def test_help_loads_none_of_the_heavy_libraries():
    code = "import sys; from generator.cli import main; main(['build', '--help']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "typer" in loaded
    assert not {"reportlab", "uharfbuzz", "jinja2", "PIL", "bottle", "coloraide", "rich"} & set(loaded)


@pytest.mark.parametrize("command", re.findall(r"(?m)^command_(\w+)", HELP.read_text("utf-8"))[1:])
def test_every_option_has_its_help_in_persian(run, command):
    status, english, _ = run(command, "--help")
    persian = run("--ui", "fa", command, "--help")[1]
    entries = re.split(r"(?m)^  (?=-|[A-Z\[])", persian)[1:]
    assert status == 0 and len(entries) >= len(re.findall(r"(?m)^  -", english))
    assert [entry for entry in entries if not re.search("[آ-ی]", entry)] == []
