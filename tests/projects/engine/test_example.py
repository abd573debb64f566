"""Caravan, the example roll-and-write."""

import json

import pytest
from PIL import ImageStat

from tests.readers import pdf_picture


@pytest.fixture
def example(run, tmp_path):
    assert run("new", "roll-and-write", "game.toml")[0] == 0
    return tmp_path / "game.toml"


@pytest.mark.sweep
def test_it_is_clean_playable_and_light_on_ink(run, example):
    words = ("--engine", "caravan/rules.py", "--strict", "--format", "pdf", "--json")
    status, output, _ = run("build", example, *words)
    (kit,) = json.loads(output)["kits"]
    assert (status, kit["notes"]) == (0, [])
    assert [face["verdict"] for face in kit["playability"]["faces"]] == ["playable"] * 4
    for file in kit["files"]:
        assert ImageStat.Stat(pdf_picture(file, 1, dpi=100).convert("L")).mean[0] > 0.88 * 255
    assert len((example.parent / "caravan/rules.py").read_text("utf-8").splitlines()) < 80


def test_its_rules_score_as_its_sheet_says(run, example):
    """On a short road: dunes, an oasis, a silk bazaar, mountains, and the city."""
    head, _, rest = example.read_text("utf-8").partition("[map.desert]")
    road = '[map.desert]\nshape = "hex"\ncells = "S D O 1 M E"\n'
    example.write_text(head + road + rest[rest.index("[layout") :], "utf-8")
    seed = int(head.rpartition("seeds = [")[2].partition(",")[0])

    def replayed(*rounds):
        listed = [{"dice": dice, "move": move} for dice, *move in rounds]
        example.with_name("game.json").write_text(
            json.dumps({"game": "custom", "seed": seed, "rounds": listed})
        )
        return json.loads(
            run("replay", "game.json", "--design", example, "--engine", "caravan/rules.py", "--json")[1]
        )

    road = [([3, 1], "silk", "B1"), ([1, 2], "silk", "C1"), ([6, 1], "turquoise", "D1")]
    # Three boxes of silk sell at 5 in one bazaar. No bazaar buys the turquoise, and two steps cost 16.
    assert replayed(*road)["scores"] == [5 - 16]
    assert not replayed(*road, ([4, 1], "silk", "E1"))["legal"]
    assert not replayed(*road, ([4, 1], "silk", "C1"))["legal"]
    assert replayed(*road, ([5, 1], "silk", "E1"), ([1, 1], "silk", "F1"))["scores"] == [9]
