from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from generator.engine.contract import Settings
from generator.errors import PrintplayError
from generator.games.shields.board_code import read_code
from generator.games.shields.engine import bot_game
from generator.games.shields.engine import puzzles as composing
from generator.games.shields.engine.grid import grid_of, members
from generator.games.shields.engine.puzzles import (
    Search,
    answers,
    as_json,
    compose,
    compose_set,
    pattern,
    without_powers,
)
from generator.geometry.country import country_of
from generator.referee import referee
from tests.games.shields.engine.staging import STANDARD, variant
from tests.games.shields.puzzles.plain_solver import winning_numbers

INVENTED = replace(STANDARD, board=read_code("14GXK-BWKG-89PY3-ZYQM-8FN6D-NT8S"))
#: One shape can link two of its pillars.
TINY = variant("P.....P\n..C..\n...\nG", shapes=("v^", "v^v", "v^v^", "v^v^v", "v^v^v^v", "^v^v^v^v"))


@pytest.fixture(autouse=True)
def first_example_will_do(monkeypatch):
    """No test here looks at a set's example, which is otherwise the best of several."""
    monkeypatch.setattr(composing, "_EXAMPLES", 1)


@cache
def composed(design_name, count, rounds):
    design = {"standard": STANDARD, "invented": INVENTED}[design_name]
    puzzles = compose_set(design, count, 5, rounds).puzzles
    return design, puzzles, as_json(design, puzzles)["puzzles"]


def endgames(design, rounds, count):
    """Positions from bots' games, with any filled boxes, and the game's own rolls or any others."""
    rng, design = Random(rounds), without_powers(design)
    for _ in range(count):
        last = bot_game(grid_of(design.board, design.rules), Settings(), rng).rounds[-rounds:]
        sheet = last[0].shown[0]._replace(filled=tuple(rng.choice((2, 3, 4, 4)) for _ in range(6)))
        yield sheet, [now.dice(0) if rng.random() < 0.7 else rng.choices(range(1, 7), k=3) for now in last]


def check_search(design, rounds, count):
    board, counts = design.board, Counter()
    plan = {"regions": board.regions, "shapes": board.shapes, "attack_boxes": board.attack_boxes}
    for sheet, rolls in endgames(design, rounds, count):
        hatched = sheet.grid.names(members(sheet.hatched))
        expected = winning_numbers(
            {"board": plan, "hatched": hatched, "filled": sheet.filled, "rolls": rolls}
        )
        assert set(answers(sheet, Search().lines(sheet, rolls))) == expected
        counts[min(2, len(expected))] += 1
    return counts


@pytest.mark.parametrize("design", [STANDARD, INVENTED, TINY], ids=["standard", "invented", "tiny"])
def test_the_search_finds_what_a_plain_solver_does_for_none_one_and_many_answers(design):
    assert set(check_search(design, 2, 50)) == {0, 1, 2}


@pytest.mark.sweep
def test_the_search_agrees_over_three_rounds_too():
    assert len(check_search(STANDARD, 3, 4)) > 1


def check_puzzles(name, count, rounds):
    design, puzzles, entries = composed(name, count, rounds)
    for puzzle, entry in zip(puzzles, entries, strict=True):
        answer = tuple((step["region"], step["shape"], step["attack"]) for step in entry["answer"])
        assert winning_numbers(entry) == {answer} and len(answer) == len(entry["rolls"]) == rounds
        assert puzzle.trap.jobs != answer[0] and sorted(puzzle.trap.jobs) == sorted(answer[0])
        result = referee(entry["record"], design)[1]
        assert result.legal and result.ending == "shields"
        position, *played = result.sheets[0][-rounds - 1 :]
        assert (list(position.hatched), list(position.filled)) == (entry["hatched"], entry["filled"])
        assert [list(stage.turn.cells) for stage in played] == [step["cells"] for step in entry["answer"]]
    assert [p.difficulty for p in puzzles] == sorted(p.difficulty for p in puzzles)


@pytest.mark.parametrize(("name", "count"), [("standard", 8), ("invented", 2)])
def test_a_puzzle_is_sound_and_good_and_comes_from_a_legal_game(name, count):
    check_puzzles(name, count, 2)


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["standard", "invented"])
def test_so_is_one_of_three_rounds(name):
    check_puzzles(name, 2, 3)


def test_a_trap_is_blamed_on_the_attacks_only_if_it_wins_without_them():
    puzzles = [*composed("standard", 8, 2)[1], compose(STANDARD, 3, "6")]
    entries = as_json(STANDARD, puzzles)["puzzles"]
    blamed = set()
    for puzzle, entry in zip(puzzles, entries, strict=True):
        wins_unharmed = puzzle.trap.jobs in {line[0] for line in winning_numbers(entry | {"filled": [0] * 6})}
        assert wins_unharmed == (puzzle.trap.failure in ("city", "cities"))
        if puzzle.trap.failure == "pillar":
            assert puzzle.trap.place not in puzzle.stages[0].pillars
        blamed.add(wins_unharmed)
    assert blamed == {False, True}


@pytest.mark.parametrize(
    ("rounds", "lengths"), [(2, [2, 2]), pytest.param(None, [2, 2, 3], marks=pytest.mark.sweep)]
)
def test_a_seed_gives_the_same_set_on_any_number_of_cores(monkeypatch, rounds, lengths):
    alone = compose_set(STANDARD, len(lengths), 9, rounds, jobs=1)
    monkeypatch.setattr("generator.workers.cores", lambda: 2)
    assert compose_set(STANDARD, len(lengths), 9, rounds, jobs=2) == alone
    assert [len(puzzle.rolls) for puzzle in alone.puzzles] == lengths


def test_a_mirror_image_of_an_earlier_puzzle_is_composed_afresh(monkeypatch):
    country, first = country_of(STANDARD.board), compose(STANDARD, 2, "1/0")
    image = [country.at[country.named[n].triangle.mirrored().turned(2)].name for n in first.stages[0].hatched]
    twin = first._replace(stages=(replace(first.stages[0], hatched=tuple(image)), *first.stages[1:]))
    monkeypatch.setattr(composing, "compose", lambda *asked: twin if asked[2] == "1/1" else compose(*asked))
    puzzles = compose_set(STANDARD, 2, 1, 2).puzzles
    assert first in puzzles and twin not in puzzles
    assert len({pattern(STANDARD, puzzle) for puzzle in puzzles}) == 2


def test_a_board_that_cannot_be_won_is_given_up(monkeypatch):
    monkeypatch.setattr(composing, "_EFFORT", 10_000)
    walled = variant("P.........P\nXXXXXXXXX\n...C...\n.....\n...\nG")
    with pytest.raises(PrintplayError, match="no new puzzle"):
        compose(walled, 2, "1")
