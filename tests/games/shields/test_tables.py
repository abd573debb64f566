"""Boards that are invented for several players."""

import json
import re
import subprocess
from dataclasses import replace

import pytest

from generator.engine.contract import Settings
from generator.games.game import BookRequest
from generator.games.shields.board_code import read_code, write_code
from generator.games.shields.books import BOOKS
from generator.games.shields.design import TABLES
from generator.targets import load_design
from tests.games.playing import simulate
from tests.games.shields.engine.staging import STANDARD


def text_of(path):
    return " ".join(subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True).stdout.split())


@pytest.mark.parametrize("players", TABLES)
def test_a_code_holds_the_number_of_players(players):
    assert read_code(write_code(replace(STANDARD.board, level="easy", players=players))).players == players


def test_a_printed_code_for_a_table_holds_its_board_in_every_release():
    board = replace(STANDARD.board, level="easy", players=3)
    assert write_code(board) == "T1Z7-R7ZV-2ES"


@pytest.mark.parametrize("words", [("new", "shields", "a.toml"), ("book",)])
def test_a_table_of_seven_is_refused(run, words):
    status, _, error = run(*words, "--players", 7)
    assert status == 2 and "--players" in error


@pytest.mark.sweep
def test_a_board_suits_its_table_says_so_and_is_restored_by_its_code(run):
    status, said, _ = run("new", "shields", "a.toml", "--seed", 1, "--level", "expert", "--players", 2)
    assert status == 0 and "for 2 players" in said
    assert run("new", "shields", "b.toml", "--code", re.search(r"code is (\S+)", said)[1])[0] == 0
    design = load_design("a.toml")
    assert design.board == load_design("b.toml").board and design.board.players == 2
    report = simulate(design, Settings(players=2), games=300, seed=77)
    assert 0.35 <= report.totals.endings["shields"] / 300 <= 0.65
    assert run("build", "b.toml", "--part", "sheet", "--lang", "en", "--format", "pdf", "--strict")[0] == 0
    assert "expert, for 2 players" in text_of("output/b/b-sheet-en.pdf")


@pytest.mark.sweep
def test_a_book_of_one_level_for_a_table_teaches_the_game_for_several(run):
    words = "book --boards 2 --level expert --players 2 --lang en --format pdf --strict --json"
    status, said, _ = run(*words.split())
    assert status == 0 and json.loads(said)["kits"][0]["notes"] == []
    text = text_of("output/book/book-boards-en.pdf")
    assert "2 expert boards for 2 players" in text and text.count("expert, for 2 players") == 2
    assert text.count("Everyone plays at once. Then pass") == 2


@pytest.mark.parametrize(("players", "level"), [(None, "easy"), (1, "easy"), (3, None)])
def test_a_books_own_board_keeps_its_level_only_for_the_table_that_it_was_measured_for(players, level):
    design = STANDARD.on(replace(STANDARD.board, level="easy"))
    contents = BOOKS["book"].compose(design, BookRequest(1, 0, players=players), 1, None)
    (own,) = contents.parts["boards"].keywords["inventions"]
    assert own.board.level == level
