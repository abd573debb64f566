"""Spoiled design files and records give a result or a clear error, never a fault of ours."""

import json
import random
import re

import pytest

import generator
from generator.design.starter import design_text
from generator.errors import MOST_MISTAKES
from generator.games import GAMES
from generator.targets import game_named

ODD_VALUES = ["0", "1", "-1", "2", "5", "8", "24", "99", "1e400", "nan", "true", "false"]
ODD_VALUES += ['""', '"x"', "[]", "[1]", "[[1]]", "{}", "1979-05-27", '"\\u0000"', '"none"', "۳"]
MARKS = "\"'[]{}=.,#\n \\/^vXCzGP۵“\u200f"


def mutated(text, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, kind = rng.randrange(len(text)), rng.random()
        if kind < 0.55 and (values := list(re.finditer(r'(?<=[=:] )(\w+|"[^"\n]*"|\[[^][{}\n]*\])', text))):
            value = rng.choice(values)
            text = text[: value.start()] + rng.choice(ODD_VALUES) + text[value.end() :]
        elif kind < 0.85:
            text = text[:at] + rng.choice(MARKS) + text[at + rng.randrange(2) :]
        else:
            text = text[:at] + text[at + rng.randrange(40) :]
    return text


def is_explained(errors):
    """A line for each mistake, and each names the file."""
    lines = errors.splitlines()
    return len(lines) == 1 or all("mine.toml" in line for line in lines[:MOST_MISTAKES])


def try_designs(run, tmp_path, game, rng, count):
    whole = design_text(generator.load_design(game)).partition("[text.en]")[0]
    whole = re.sub(r"(?m)^#.*\n", "", whole) + '[text.en]\ntitle = "Mine"\n'
    parts = list(game_named(game).parts)
    statuses = set()
    for _ in range(count):
        (tmp_path / "mine.toml").write_text(text := mutated(whole, rng), encoding="utf-8")
        status, _, errors = run("validate", "mine.toml", "--lang", "en", "--part", rng.choice(parts))
        assert (status in (0, 1) and not errors) or (status == 2 and is_explained(errors)), text
        statuses.add(status)
    assert statuses >= {0, 2}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.sweep
def test_a_mutated_design(run, tmp_path, game):
    try_designs(run, tmp_path, game, random.Random(game), 70 if game == "shields" else 25)


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_many_more_mutated_designs(run, tmp_path, game):
    try_designs(run, tmp_path, game, random.Random(f"more {game}"), 800)


@pytest.mark.parametrize(
    ("game", "count"), [(GAMES[0], 40), *(pytest.param(g, 120, marks=pytest.mark.sweep) for g in GAMES)]
)
def test_a_mutated_record(run, tmp_path, game, count):
    whole = json.dumps(generator.validate(game, part="rules", lang="en").kits[0].playability.proof)
    rng, statuses = random.Random(game), set()
    for attempt in range(count):
        (tmp_path / "game.json").write_text(text := mutated(whole, rng), encoding="utf-8")
        status, said, _ = run(
            "replay", "game.json", "--json", *(["--draw", "game.svg"] if attempt % 6 == 0 else [])
        )
        assert set(json.loads(said)) >= ({"error"} if status == 2 else {"legal"}), text
        statuses.add(status)
    assert statuses >= {1, 2}
