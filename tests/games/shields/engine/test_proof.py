from random import Random

import pytest
from hypothesis import given, settings

from generator.games.shields.engine import proof
from generator.games.shields.engine.grid import members
from generator.games.shields.engine.proof import prove
from generator.referee import referee
from tests.games.shields.engine.staging import STANDARD, new_game, odd_designs, variant
from tests.properties import for_examples

HEXAGON, TRIANGLE = "^v^/v^v", "v"


def assert_proved(design):
    found = prove(design)
    assert found.verdict == "playable"
    result = referee(found.proof, design)[1]
    assert result.legal and result.ending == "shields"
    assert not any("power" in played for played in found.proof["rounds"])
    return found.proof


def argument(design):
    found = prove(design)
    assert (found.verdict, found.proof) == ("unplayable", None)
    return str(found.reason)


def test_the_standard_board_is_playable_and_its_proof_is_always_the_same():
    assert assert_proved(STANDARD) == prove(variant()).proof


@pytest.mark.parametrize("rows", range(4, 10))
def test_an_open_board_of_any_size_is_playable(rows):
    lines = ["P" + "." * (2 * rows - 3) + "P"] + ["." * (2 * row - 1) for row in range(rows - 1, 3, -1)]
    assert_proved(variant("\n".join([*lines, "..C..", "...", "G"])))


def test_a_walled_off_pillar_is_named():
    plain = STANDARD.board.regions[0]
    regions = (plain, plain.replace(".P", "XP"), plain.replace("P.", "PX"), plain, plain, plain)
    assert "pillar between regions 2 and 3 is walled off" in argument(variant(regions=regions))


def test_shapes_that_cannot_leave_the_generator_reach_no_pillar():
    assert "No chain of this board's shapes" in argument(variant(shapes=(HEXAGON,) * 6))


def test_shapes_that_would_have_to_overlap_reach_no_pillar():
    # One lane of nine triangles leads to each pillar. Diamonds cover every triangle of it, but only in pairs.
    lane = "P.XXXXXXXXP\n..XXXXXXX\n..XCXXX\n..XXX\n..X\nG"
    assert "No chain of this board's shapes" in argument(variant(lane, shapes=("v^",) * 6))
    assert_proved(variant(lane, shapes=("v^",) * 5 + ("v^v",)))


def test_the_first_shield_must_go_up_while_there_are_boxes_to_take_the_attacks():
    # A shield takes 17 single triangles, so 16 attacks land before it.
    record = assert_proved(variant(shapes=(TRIANGLE,) * 6, prefilled=(4, 0, 0, 0, 0, 4)))
    assert "reroll" in record["rounds"][16] and "reroll" not in record["rounds"][15]
    assert "falls by round 16" in argument(variant(shapes=(TRIANGLE,) * 6, prefilled=(4, 1, 0, 0, 0, 4)))


def test_a_search_that_merely_fails_is_undecided(monkeypatch):
    for limit in ("FIRST_TRY_EFFORT", "ARGUMENT_EFFORT", "ONE_PILLAR_EFFORT", "SEARCH_EFFORT"):
        monkeypatch.setattr(proof, limit, 200)
    found = prove(STANDARD)
    assert (found.verdict, found.proof) == ("undecided", None)


def check_verdict(design):
    """A proof replays, and no scribbling on the sheet contradicts an argument."""
    found = prove(design)
    if found.verdict == "playable":
        assert_proved(design)
    elif found.verdict == "unplayable":
        rng, facts = Random(0), found.reason.values
        for _ in range(20):
            sheet, rounds = new_game(design=design).sheets[0], 0
            while rounds < facts.get("rounds", 999) and (
                legal := [*members(sheet.touching & ~sheet.blocked)]
            ):
                options = [sheet.grid.placements[index] for index in rng.sample(legal, min(len(legal), 20))]
                sheet = sheet.hatch(min(options, key=lambda patch: sum(map(min, patch.gaps, sheet.gaps))))
                rounds += 1
            assert sheet.gaps[facts["after"] - 1] if "after" in facts else not sheet.shields


@for_examples(30, odd_designs())
def test_any_board_gets_a_sound_verdict(design):
    check_verdict(design)


@pytest.mark.sweep
@settings(max_examples=300)
@given(odd_designs(most_rows=9))
def test_any_board_of_any_size_gets_a_sound_verdict(design):
    check_verdict(design)
