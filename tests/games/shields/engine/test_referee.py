import json
from copy import deepcopy
from random import Random

import pytest
from hypothesis import strategies as st

from generator.engine.contract import BOTS, Settings
from generator.errors import PrintplayError
from generator.games.shields.engine import play
from generator.games.shields.engine.proof import prove
from generator.referee import referee
from tests.games.shields.engine.staging import STANDARD, odd_designs
from tests.properties import for_examples

ROUND = {"dice": [3, 6, 1], "region": 3, "shape": 1, "attack": 6, "cells": ["3.2.2", "3.2.1"]}
RECORD = {"format": 1, "game": "shields", "hard": False, "setup": [2, 5, 5], "rounds": [ROUND]}
TABLES = st.builds(
    Settings,
    st.integers(1, 6),
    st.sampled_from(BOTS),
    st.fixed_dictionaries({"direction_card": st.booleans()}),
) | st.builds(Settings, st.just(1), st.sampled_from(BOTS), st.fixed_dictionaries({"hard": st.booleans()}))


def replay(record, design=STANDARD):
    return referee(record, design)[1]


def with_round(**changes):
    return {**RECORD, "rounds": [{**ROUND, **changes}]}


def test_an_unfinished_record_is_legal_and_shows_the_sheet_before_and_after_each_round():
    result = replay(RECORD)
    assert (result.legal, result.finished, result.scores) == (True, False, (0,))
    ((before, after),) = result.sheets
    assert (before.turn, before.filled, before.hatched) == (None, (0, 1, 0, 0, 2, 0), ())
    assert (after.filled, after.hatched) == ((0, 1, 0, 0, 2, 1), ("3.2.1", "3.2.2"))
    turn = after.turn
    assert (turn.dice, *turn.jobs, turn.hit) == ((3, 6, 1), 3, 1, 6, 6)


def test_the_first_illegal_move_is_named_with_its_round_and_rule():
    result = replay({**RECORD, "rounds": [ROUND, ROUND, {**ROUND, "region": 5}]})
    reason = "round 2: 3.2.2 is already hatched, and may not be covered again."
    assert result.as_json() == {"legal": False, "reason": reason}
    assert result.reason.render("fa").startswith("دور ۲: ")
    assert len(result.sheets[0]) == 2


def test_an_illegal_move_at_a_table_names_its_player():
    record = play(STANDARD, Settings(3), Random(1), record=True).record
    record["rounds"][1]["moves"][2]["cells"] = []
    assert str(replay(record).reason).startswith("round 2: player 3: a shape that fits must be drawn")


def test_no_round_follows_the_end_and_a_reroll_after_the_sixth_shield_is_let_pass():
    proof = prove(STANDARD).proof
    proof["rounds"][-1]["reroll"] = 1
    assert replay(proof).as_json()["winners"] == [1]
    proof["rounds"].append(ROUND)
    assert "already ended" in str(replay(proof).reason)


def test_a_winning_round_that_is_illegal_wins_nothing():
    proof = prove(STANDARD).proof
    proof["rounds"][-1]["power"] = {"city": 1}
    result = replay(proof)
    assert (result.legal, result.finished, result.winners) == (False, False, ())


def test_cells_may_be_written_in_persian_digits():
    assert replay(with_round(cells=["۳٫۲٫۲", " 3.2.1"])).legal


@pytest.mark.parametrize(
    ("record", "field"),
    [
        ({**RECORD, "setup": [1, 2]}, "setup"),
        ({**RECORD, "setup": None}, "setup"),
        ({**RECORD, "hard": 3}, "hard"),
        ({**RECORD, "players": 7}, "players"),
        ({**RECORD, "players": 2}, "setup"),
        ({**RECORD, "players": 2, "hard": True}, "hard"),
        ({**RECORD, "rounds": {}}, "rounds"),
        ({**RECORD, "rounds": [ROUND] * 2001}, "rounds"),
        ({**RECORD, "rounds": [ROUND, ROUND, 5]}, "rounds[2]"),
        ({"game": "shields", "players": 2, "rounds": [{"shared": [1, 2], "moves": []}]}, "rounds[0].moves"),
        (with_round(dice=[3, 7, 1]), "rounds[0].dice[1]"),
        (with_round(shape=0), "rounds[0].shape"),
        (with_round(attack=None), "rounds[0].attack"),
        (with_round(cells="3.2.2"), "rounds[0].cells"),
        (with_round(cells=["3.2.2", "3.2.4"]), "rounds[0].cells[1]"),
        (with_round(cells=[3.2]), "rounds[0].cells[0]"),
        (with_round(rerol=2), "rounds[0].rerol"),
        (with_round(reroll=0), "rounds[0].reroll"),
        (with_round(power=2), "rounds[0].power"),
        (with_round(power={"city": 2, "die": 1}), "rounds[0].power.by"),
        (with_round(power={"city": 1, "die": 1}), "rounds[0].power.die"),
    ],
)
def test_a_malformed_record_names_the_field(record, field):
    with pytest.raises(PrintplayError) as refusal:
        replay(record)
    assert str(refusal.value).split(": ")[1] == field
    assert field in refusal.value.message.render("fa")


@for_examples(60, st.just(STANDARD) | odd_designs(), TABLES, st.integers(0, 10**6))
def test_every_game_that_bots_play_passes_replay_and_conserves_cells_and_boxes(design, table, seed):
    outcome = play(design, table, Random(seed), record=True)
    result = replay(json.loads(json.dumps(outcome.record)), design)
    assert result.legal and result.finished
    assert (result.ending, result.winners, (result.scores,)) == (
        outcome.ending,
        outcome.winners,
        outcome.scores,
    )
    assert sum(outcome.heat.values()) == sum(len(stages[-1].hatched) for stages in result.sheets)
    for first, *later in result.sheets:
        turns, last = [stage.turn for stage in later], later[-1]
        assert sorted(cell for turn in turns for cell in turn.cells + turn.extra_cells) == sorted(
            last.hatched
        )
        assert all(sorted(turn.dice) == sorted(turn.jobs) for turn in turns)
        hits = sum(turn.hit is not None for turn in turns) - (last.fallen is not None)
        assert sum(last.filled) == sum(first.filled) + hits - sum(turn.power == "repair" for turn in turns)
        assert set(last.used) <= set(last.unlocked) and max(last.filled) <= design.board.attack_boxes


def _other_job(move):
    move["attack"] = move["attack"] % 6 + 1


def _triangle_too_few(move):
    move["cells"] = move["cells"][1:] if move["cells"] else ["1.2.2"]


def _on_the_generator(move):
    move["cells"] = ["1.1.1", *move["cells"][1:]]


def _recharging_itself(move):
    move["power"] = {"city": 4, "target": 4}


@for_examples(
    60,
    TABLES,
    st.randoms(use_true_random=True),
    st.sampled_from((_other_job, _triangle_too_few, _on_the_generator, _recharging_itself)),
)
def test_a_record_spoiled_in_one_move_is_refused_in_that_round(table, rng, spoil):
    record = deepcopy(play(STANDARD, table, rng, record=True).record)
    at = rng.randrange(len(record["rounds"]))
    spoil(rng.choice(record["rounds"][at].get("moves") or [record["rounds"][at]]))
    result = replay(record)
    assert not result.legal and str(result.reason).startswith(f"round {at + 1}: ")
    assert {len(stages) for stages in result.sheets} == {at + 1}
