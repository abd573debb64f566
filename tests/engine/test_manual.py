import json
import re
import tomllib
from pathlib import Path

import pytest

from generator.design.loader import load_design, read_design
from generator.engine.referee import referee, score

DOCS = Path(__file__).parents[2] / "docs"


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (DOCS / f"{page}.md").read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize(("game", "scores"), [("cities", (-36, 0)), ("rivals", (13, 11, 12))])
def test_the_manuals_records_are_legal(game, scores):
    replay = referee(json.loads(example(game, "json")))[1]
    assert (replay.reason, replay.finished, replay.scores) == (None, False, scores)


def test_the_manuals_design_has_a_sixth_suit():
    assert len(read_design(tomllib.loads(example("cities", "toml")), "example").deck.cards) == 72


def test_the_manuals_scores_are_right():
    lines = re.findall(r"printplay score (\w+) (.*) # (-?\d+)", (DOCS / "simulation.md").read_text("utf-8"))
    assert [score(load_design(game), [cards]).total for game, cards, _ in lines] == [-15, 3, 18]
    assert [total for *_, total in lines] == ["-15", "3", "18"]
