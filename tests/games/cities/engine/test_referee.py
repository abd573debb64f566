from random import Random

import pytest
from hypothesis import strategies as st

from generator.engine.contract import Settings
from generator.errors import PrintplayError
from generator.games.cities import engine as cities
from generator.games.expeditions.engine import ids
from generator.games.expeditions.suits import WAGER
from generator.referee import referee
from tests.games.expeditions.card_games import cards, design_of
from tests.properties import for_examples

TINY = design_of("cities", {"values": [5, 8, 10], "wagers": 1}, suits=2, hand_size=3, rounds=1)


def tiny_round():
    return {
        "first": 2,
        "hands": [["blue-5", "blue-8", "blue-10"], ["yellow-w", "yellow-5", "blue-w"]],
        "deck": ["yellow-8", "yellow-10"],
        "moves": [{"play": "yellow-w", "draw": "deck"}, {"play": "blue-8", "draw": "deck"}],
    }


def lying(round_):
    return vars(round_) | {"table": vars(round_.table)}


def judged(*rounds, **fields):
    record = {"format": 1, "game": "cities", "rules": "classic", "rounds": list(rounds), **fields}
    return referee(record, TINY)[1]


def test_a_record_gives_the_match_totals_and_the_cards_as_they_lie():
    replay = judged(tiny_round())
    assert replay.as_json() == {
        "legal": True,
        "finished": True,
        "scores": [-12, -40],
        "summary": "Player 1 wins. Scores: -12, -40.",
    }
    assert replay.rounds[0].table.expeditions[1]["yellow"] == [WAGER]
    assert list(replay.rounds[0].hands[0]) == cards("blue-5 blue-10 yellow-10")


def test_the_records_rules_choose_the_preset_and_otherwise_the_design_does():
    assert judged(tiny_round()).design.rules.preset == "classic"
    for rules in ("House", None):
        assert "nobody draws" in str(judged(tiny_round(), rules=rules).reason)


def test_a_round_or_a_match_that_stops_early_is_legal_and_unfinished():
    partial = tiny_round()
    del partial["moves"][1]
    for replay in (judged(), judged(partial), judged(tiny_round(), match_rounds=2)):
        assert (replay.legal, replay.finished) == (True, False)
    assert judged(partial).scores == (0, -40)


def test_players_agree_on_the_number_of_rounds_and_first_is_taken_as_given():
    replay = judged(tiny_round(), tiny_round(), match_rounds=2)
    assert (replay.finished, replay.scores) == (True, (-24, -80))
    assert "round 2: the match ended with round 1" in str(judged(tiny_round(), tiny_round()).reason)


def test_a_round_is_not_dealt_before_the_last_is_over():
    replay = judged(tiny_round() | {"moves": []}, tiny_round(), match_rounds=2)
    assert str(replay.reason) == "round 2: it is dealt before round 1 is over."


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"deck": ["yellow-8"]}, "the deal lacks yellow-10"),
        ({"deck": ["yellow-8", "yellow-8"]}, "yellow-8 is dealt 2 times"),
        ({"deck": ["yellow-8", "yellow-11"]}, "no such card"),
        ({"hands": [["blue-5"], []]}, "player 1 is dealt 1 card"),
        ({"first": 1}, "move 1 (player 1): yellow-w is not in the player's hand"),
    ],
)
def test_a_false_deal_is_illegal(change, reason):
    replay = judged(tiny_round() | change)
    assert not replay.legal
    assert str(replay.reason).startswith("round 1: ")
    assert reason in str(replay.reason)


def test_an_illegal_move_leaves_no_trace_on_the_table():
    round_ = tiny_round()
    round_["moves"][1]["draw"] = "blue"
    state = judged(round_).rounds[0]
    assert (state.turns, state.table.expeditions[0]["blue"], len(state.hands[0])) == (1, [], 3)


@pytest.mark.parametrize(
    ("move", "named"),
    [
        ({"draw": "deck"}, r"moves\[2\]: a move has either"),
        ({"play": "blue-5", "discard": "blue-5"}, r"moves\[2\]: a move has either"),
        ({"play": "pink-5"}, r"moves\[2\].play: expected a card"),
        ({"discard": "5"}, r"moves\[2\].discard: expected a card"),
        ({"play": "blue-5", "draw": "top"}, r"moves\[2\].draw"),
        ({"play": "blue-5", "redraw": 2}, r"moves\[2\].redraw"),
        ({"play": "blue-5", "drow": "deck"}, 'Did you mean "draw"'),
    ],
)
def test_a_malformed_move_is_named_even_after_an_illegal_one(move, named):
    round_ = tiny_round() | {"first": 1}
    round_["moves"].append(move)
    with pytest.raises(PrintplayError, match=named):
        judged(round_)


@for_examples(100, st.sampled_from(["house", "classic"]), st.integers(), st.data())
def test_a_record_spoiled_in_one_move_is_refused_at_that_move(preset, seed, data):
    design = design_of("cities", preset=preset, rounds=1)
    record = cities.play(design, Settings(2, "random"), Random(seed), record=True).record
    moves = record["rounds"][0]["moves"]
    at = data.draw(st.integers(0, len(moves) - 1))
    before = referee(record | {"rounds": [record["rounds"][0] | {"moves": moves[:at]}]}, design)[1].rounds[0]
    unheld = ids(sorted(set(design.deck.cards) - set(before.hands[at % 2])))
    laid = "play" if "play" in moves[at] else "discard"
    spoils = [{laid: data.draw(st.sampled_from(unheld))}, {"draw": None if "draw" in moves[at] else "deck"}]
    if laid == "discard":
        spoils.append({"draw": moves[at]["discard"].split("-")[0]})
    moves[at] |= data.draw(st.sampled_from(spoils))
    replay = referee(record, design)[1]
    assert (replay.legal, replay.finished, [*map(lying, replay.rounds)]) == (False, False, [lying(before)])
    assert str(replay.reason).startswith(f"round 1: move {at + 1} (player {at % 2 + 1}): ")
