"""The example game that `new custom` writes, and the guide to card games."""

import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

from generator.geometry.lattice import grid_cells
from generator.geometry.plane import Rect, box_of
from generator.targets import load_design


@pytest.mark.sweep
@pytest.mark.parametrize("options", ["", "--paper letter --ink mono"])
def test_the_example_passes_every_check_with_nothing_to_note(run, options):
    assert run("new", "custom", "game.toml")[0] == 0
    status, said, _ = run("validate", "game.toml", "--strict", "--jobs", "1", *options.split())
    assert status == 0 and "note:" not in said, said


def test_the_example_has_what_its_rules_list_and_a_space_for_every_field(run, tmp_path):
    run("new", "custom", "game.toml")
    pieces, counts = load_design(tmp_path / "game.toml").pieces, Counter()
    for entry in (entry for piece in pieces.values() for entry in piece.entries):
        counts[entry.front.layout] += entry.count
    listed = re.search(
        r"(\d+) work cards and (\d+) orders\n- (\d+) fields.*\n- (\d+) wells",
        (tmp_path / "qanat/rules.md").read_text("utf-8"),
    )
    assert [counts[name] for name in ("work", "order", "field", "full")] == list(map(int, listed.groups()))
    (box,) = (box for box in pieces["mat"].entries[0].front.boxes["en"] if box.grid)
    spaces = grid_cells("hex", box.grid.side, Rect(0, 0, box.width.amount, box.height.amount))
    assert len(spaces) == counts["field"]
    assert 0 < box_of(spaces[0]).width - pieces["fields"].size[0] < 2


def test_the_example_never_overwrites_and_then_writes_nothing(run, tmp_path):
    assert [run("new", "custom", name)[0] for name in ("a.toml", "b.toml", "a.toml")] == [0, 0, 2]
    (tmp_path / "qanat/wells.csv").write_text("mine")
    (tmp_path / "qanat/cards.csv").unlink()
    status, _, errors = run("new", "custom", "c.toml")
    assert status == 2 and "wells.csv" in errors
    assert (tmp_path / "qanat/wells.csv").read_text() == "mine"
    assert not (tmp_path / "c.toml").exists() and not (tmp_path / "qanat/cards.csv").exists()


@pytest.mark.sweep
@pytest.mark.parametrize("page", ["card-game.md", "card-game.fa.md"])
def test_the_guide_writes_the_files_that_it_names(run, tmp_path, page):
    guide = (Path(__file__).parents[2] / "docs/guides" / page).read_text("utf-8")
    for file, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", guide, re.DOTALL):
        (tmp_path / file).write_text(text, encoding="utf-8")
    for command in re.findall("(?m)^printplay (.*)", guide):
        assert run(*shlex.split(command), *["--strict"] * ("build" in command))[0] == 0
    named = re.findall(r"`(output/\S+)`", guide)
    assert len(named) == 3 and [name for name in named if not (tmp_path / name).exists()] == []
