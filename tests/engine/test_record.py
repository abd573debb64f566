import json
from copy import deepcopy
from functools import cache

import pytest
from hypothesis import strategies as st

from generator.errors import PrintplayError
from generator.read.fields import Field
from generator.referee import referee, score
from generator.targets import engine_of, load_design
from tests.properties import for_examples

JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(
        ["red-5", "blue-w", "purple-2", "red", "deck", "pass", "house", "cities", "rivals", 1, 2]
    ),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["play", "draw", "redraw", "reveal", "bids", "x"]), inner, max_size=3
        )
    ),
    max_leaves=4,
)


@cache
def proved(game):
    design = load_design(game)
    return design, engine_of(design).prove(design).proof


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_is_read_in_any_encoding_letter_case_and_digits(tmp_path, encoding):
    text = json.dumps(proved("cities")[1]).upper().replace("TRUE", "true").replace("-10", "-۱۰")
    (path := tmp_path / "game.json").write_text(text.replace('"FIRST": 1', '"First": "۱"'), encoding)
    assert referee(path)[1].as_json() == referee(proved("cities")[1])[1].as_json()


def test_a_record_copied_from_a_chat_with_its_code_fence_is_read(tmp_path):
    record = proved("cities")[1]
    (path := tmp_path / "game.json").write_text(f"```json\n{json.dumps(record)}\n```\n")
    assert referee(path)[1].as_json() == referee(record)[1].as_json()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "the file is empty"),
        ('{"game": "cities",\n "rounds": [}', "line 2, column 13"),
        ('{"game": "cities",}', "comma may not follow"),
        ('{"game": "cities"', "ends before"),
        ('{"game": “cities”}', "straight double quotes"),
        ('{"format": ۱}', "Persian digits"),
        ('{"format": 1، "game": "cities"}', "Persian comma"),
        ("[" * 100_000, "nests deeper"),
        ('"' + "\\" * 100_001, "not valid JSON"),
        ("[]", "expected an object"),
        ("{}", "game: this key is required"),
        ('{"game": "chess"}', "is not one of"),
        ('{"game": "cities", "game": "rivals"}', "game: this key is given twice"),
        ('{"format": 2, "game": "chess"}', "newer printplay"),
        ('{"format": 0}', "format: 0 is outside"),
        ('{"format": NaN}', "format: expected a whole number"),
        ('{"format": ' + "9" * 9000 + "}", "format: expected a whole number"),
        ('{"game": "cities", "rounds": [{"first": 3}]}', r"rounds\[0\].first: 3 is outside"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_file_is_refused_with_its_cause(tmp_path, text, words):
    (path := tmp_path / "game.json").write_text(text, "utf-8")
    with pytest.raises(PrintplayError, match=words) as caught:
        referee(path)
    assert "game.json" in caught.value.message.render("fa")


def test_brackets_in_a_note_are_not_nesting(tmp_path):
    (path := tmp_path / "game.json").write_text(
        json.dumps({"game": "cities", "rounds": [], "note": '"[' * 99})
    )
    assert referee(path)[1].legal


def test_a_field_knows_its_name():
    rounds = Field({"rounds": [{}, {}, {"dice": [1, 2]}]})["rounds"].items()
    with pytest.raises(PrintplayError, match=r"rounds\[2\].dice: the list must have 3 items, and has 2"):
        rounds[2]["dice"].items(3, 3)


def mistaken_fields(record):
    with pytest.raises(PrintplayError) as caught:
        referee(record)
    return [line.split(": ")[1] for line in str(caught.value).splitlines()]


@pytest.mark.parametrize(
    ("record", "fields"),
    [
        (
            {
                "game": "cities",
                "rules": "modern",
                "rounds": [
                    {
                        "first": "one",
                        "hands": [["red-5", "pink-2"], "red-6"],
                        "moves": [{"paly": "red-5"}, {"play": "red-x", "draw": "pile"}, 7, {}],
                    }
                ],
            },
            "rules rounds[0].first rounds[0].hands[0][1] rounds[0].hands[1] rounds[0].deck "
            "rounds[0].moves[0].paly rounds[0].moves[1].play rounds[0].moves[1].draw "
            "rounds[0].moves[2] rounds[0].moves[3]",
        ),
        (
            {"game": "rivals", "wagers": [], "first": 2, "moves": [{"reveal": 5, "bids": [1, "no"]}, {}]},
            "wagers moves[0].reveal moves[0].bids[1] moves[1].reveal",
        ),
        (
            {
                "game": "shields",
                "setup": [1, 2],
                "rounds": [
                    {"dice": [1, 2, 7], "region": 1, "shape": 2, "atack": 3, "cells": ["1.2.2", "9.9.9"]},
                    {"dice": [1, 1, 1], "region": 1, "shape": 1, "attack": 1, "power": {"city": 0, "by": 1}},
                ],
            },
            "setup rounds[0].atack rounds[0].dice[2] rounds[0].cells[1] rounds[1].power.city rounds[1].cells",
        ),
        ({"game": "shields", "player": 2, "rounds": [{"shared": [1, 2], "moves": []}]}, "player"),
    ],
)
def test_one_run_names_each_mistaken_field_once_and_none_that_only_follows(record, fields):
    assert mistaken_fields(record) == fields.split()


def test_reading_stops_after_twenty_mistakes():
    with pytest.raises(PrintplayError) as caught:
        referee({"game": "rivals", "wagers": [[], []], "moves": [{}] * 5000})
    *mistakes, last = str(caught.value).splitlines()
    assert len(mistakes) == 20
    assert "20" in last


def test_a_record_needs_a_design_of_its_own_game():
    with pytest.raises(PrintplayError, match="game: this is a record of cities"):
        referee(proved("cities")[1], load_design("rivals"))


def test_only_card_games_have_expeditions():
    with pytest.raises(PrintplayError, match="shields has no expeditions"):
        score(load_design("shields"), ["w"])


@for_examples(150, st.sampled_from(["cities", "rivals"]), st.data())
def test_a_mutated_record_gives_a_result_or_a_clear_error(game, data):
    design, proof = proved(game)
    record = parent = deepcopy(proof)
    key = data.draw(st.sampled_from(["rounds" if game == "cities" else "moves"] * 5 + list(record)))
    while parent[key] and isinstance(parent[key], dict | list) and data.draw(st.integers(0, 5)):
        parent = parent[key]
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
    parent[key] = data.draw(JSON_VALUES)
    if data.draw(st.booleans()):
        del parent[key]
    try:
        replay = referee(record, design)[1]
    except PrintplayError as error:
        assert str(error).startswith("record")
        assert error.message.render("fa")
    else:
        assert replay.legal == (replay.reason is None)
        assert replay.as_json("fa") != replay.as_json("en")
