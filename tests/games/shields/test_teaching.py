"""The sheet and the first page of the rules hold what a player needs, and follow the design."""

import pytest

from generator.components.edition import Edition
from generator.design.options import read_options
from generator.games.shields.engine.grid import grid_of
from generator.games.shields.engine.invent import invent_board
from generator.games.shields.engine.referee import replay
from generator.games.shields.parts.booklet import booklet
from generator.games.shields.parts.rulebook import first_round
from generator.read.fields import Field
from generator.targets import read_design
from tests.proofs import shared_part, words_on


def first_page(part, lang="en", changes=None, **options):
    return words_on(shared_part("shields", part, lang, changes, **options).pages[0].face)


def test_the_sheet_names_six_cities_both_wins_and_the_solo_game():
    words = first_page("sheet")
    assert all(city in words for city in ("Barfin", "Zarrin", "Nakhlan", "Sadaf", "Afra", "Golbar"))
    assert all(
        rule in words for rule in ("destroying a city", "round after unlocking", "6 and 1 wrap", "Solo.")
    )


def test_the_sheet_names_every_published_mark_and_says_when_each_power_is_used():
    words = first_page("sheet")
    marks = ("Generator:", "nearest the die", "blacken its rectangle", "half circle", "attack number")
    moments = ("As an attack hits you", "As you log", "Before anyone logs")
    assert [phrase for phrase in (*marks, *moments) if phrase not in words] == []
    assert words.count("After drawing") == 3


def test_a_bilingual_sheet_sets_each_languages_rules_whole():
    words = first_page("sheet", "en+fa")
    assert words.index("Deflect") < words.index("Repair") < words.index("دفع")


def test_without_powers_or_mirroring_neither_is_taught():
    changes = {"rules": {"powers": False, "mirror": False}}
    for part, power in (("sheet", "unlock"), ("rules", "unlocks")):
        usual, changed = first_page(part), first_page(part, changes=changes)
        assert power in usual and power not in changed
        assert "not mirror" in changed and "not mirror" not in usual


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("lang", "needed"),
    [
        ("en", ["destroying", "free hand", "Roll:", "Draw:", "Attack:", "Round one"]),
        ("fa", ["نابود", "پنهان ماندن", "تاس بریزید:", "بکشید:", "حمله کنید:", "دور اول"]),
    ],
)
def test_page_one_is_enough_to_start(paper, lang, needed):
    words = first_page("rules", lang, paper=paper)
    assert [phrase for phrase in needed if phrase not in words] == []


@pytest.mark.parametrize(
    "changes", [{}, {"rules": {"prefilled": [0, 0, 0, 4, 0, 0], "mirror": False}}], ids=str
)
def test_the_referee_accepts_the_first_round_that_is_drawn(changes):
    design = read_design({"game": "shields", **changes}, "shields")
    region, shape, attack, cells = first_round(grid_of(design.board, design.rules))
    move = {"die": attack, "region": region, "shape": shape, "attack": attack, "cells": list(cells)}
    record = {
        "format": 1,
        "game": "shields",
        "players": 2,
        "rounds": [{"shared": [region, shape], "moves": [move] * 2}],
    }
    before, after = replay(Field(record), design).sheets[1]
    assert after.filled[attack - 1] == before.filled[attack - 1] + 1


@pytest.mark.sweep
def test_the_booklet_teaches_solo_first_and_labels_only_its_boards():
    edition = Edition(read_design({"game": "shields"}, "shields"), read_options(), "en")
    pages = booklet(edition, [invent_board(1, "easy")]).pages
    texts = [words_on(page.face) for page in pages]
    assert "your own country" in texts[1] and "player on" not in texts[1]
    assert "shapes of its own" in " ".join(texts) and "reconstruction" in " ".join(texts)
    assert [page.labelled for page in pages] == ["Board code" in text for text in texts]
