"""A game as one saved object for Tabletop Simulator."""

import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image

import generator
from generator.games import GAMES
from generator.geometry.plane import Rect
from generator.press.exports.tabletop import host_of
from tests.readers import manifest, pdf_text

PROJECT = """
format = 2
game = "custom"
[[piece]]
name = "heroes"
list = "heroes.csv"
size = "mini"
front = "plain"
back = "plain"
[[piece]]
name = "events"
list = "heroes.csv"
size = "tarot"
front = "plain"
[[piece]]
name = "gold"
size = 20
shape = "circle"
count = 25
front = "plain"
[[piece]]
name = "land"
size = 40
shape = "hex"
count = 2
front = "plain"
back = "plain"
[[piece]]
name = "map"
size = "400x300"
front = "plain"
[layout.plain.all]
fill = "#000066"
at = [0, 0, "100%", "100%"]
"""


@pytest.fixture
def table(run, tmp_path):
    def table(target, *words):
        status, said, errors = run("export", target, "--for", "tts", "--lang", "en", *words)
        assert status == 0, said + errors
        (saved,) = tmp_path.glob("output/*/tts/*.json")
        return json.loads(saved.read_text(encoding="utf-8"))["ObjectStates"]

    return table


@pytest.fixture
def project(tmp_path):
    (tmp_path / "heroes.csv").write_text("name,count\n[b]Wolf,2\nFox,1\n", encoding="utf-8")
    (tmp_path / "game.toml").write_text(PROJECT, encoding="utf-8")
    return "game.toml"


def pieces(states):
    for state in states:
        yield from pieces(state["ContainedObjects"]) if "ContainedObjects" in state else [state]


def files_of(value):
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from files_of(inner)
    elif str(value).startswith("file://"):
        yield Path(value.removeprefix("file://"))


def size_in_mm(state):
    """At a scale of 1 a card is 3.06 units high and a tile 2, and each is as wide as its image asks."""
    sheet = next(iter(state.get("CustomDeck", {}).values()), {"NumWidth": 1, "NumHeight": 1})
    with Image.open(next(files_of(state))) as image:
        shape = image.width / sheet["NumWidth"] / (image.height / sheet["NumHeight"])
    height = state["Transform"]["scaleZ"] * (88 if "CustomDeck" in state else 2 * 88 / 3.06)
    return round(height * shape), round(height)


def test_a_project_has_every_copy_at_its_true_size_and_nothing_touches(table, project):
    states = table(project, "--dice", "2d6,d20")
    flat = [piece for piece in pieces(states) if not piece["Name"].startswith("Die")]
    assert Counter(map(size_in_mm, flat)) == {
        (44, 67): 3,
        (70, 120): 3,
        (20, 20): 25,
        (46, 46): 2,
        (400, 300): 1,
    }
    assert Counter(s["Name"] for s in states if "Die" in s["Name"]) == {"Die_6": 2, "Die_20": 1}
    shapes = {p["Nickname"]: p["CustomImage"]["CustomTile"]["Type"] for p in flat if "CustomImage" in p}
    assert {name.lower(): shape for name, shape in shapes.items()} == {"gold": 2, "land": 1, "map": 0}
    decks = [state for state in states if state["Name"] == "DeckCustom"]
    assert (
        len({deck["Nickname"] for deck in decks}) == len({key for d in decks for key in d["CustomDeck"]}) == 2
    )
    assert decks[0]["ContainedObjects"][0]["Nickname"] == "[\u200bb]Wolf"
    spots = {
        Rect.around(*(s["Transform"][key] * 88 / 3.06 for key in ("posX", "posZ")), *size_in_mm(s))
        for s in states
        if s["Name"] in ("DeckCustom", "Custom_Tile")
    }
    assert len(spots) == 4 and not any(a.overlap(b) for a, b in combinations(spots, 2))
    for path in set(files_of(states)):
        with Image.open(path) as image:
            assert image.mode == "RGB" and max(image.size) <= 4096


def test_shields_has_its_sheet_its_card_its_dice_and_its_rulebook(table, small_textures):
    states = table("shields")
    assert Counter(state["Name"] for state in states) == {"Custom_Tile": 2, "Die_6": 3, "Custom_PDF": 1}
    (rules,) = (path for path in files_of(states) if path.suffix == ".pdf")
    assert "dice" in pdf_text(rules) and all(path.exists() for path in files_of(states))


def test_each_seeded_sheet_is_named_by_its_seed_and_brings_dice(table, tmp_path):
    piece = '[[piece]]\nname = "oasis"\nsheet = true\nfront = "plain"\nseeds = [3, 7]\n'
    layout = '[layout.plain]\nseed = { at = [0, 0, 50, 14], text = "{{ seed }}" }\n'
    (tmp_path / "game.toml").write_text(f'format = 2\ngame = "custom"\n{piece}{layout}', encoding="utf-8")
    states = table("game.toml", "--copies", 2)
    assert [s["Nickname"] or s["Name"] for s in states] == ["Oasis 3"] * 2 + ["Oasis 7"] * 2 + ["Die_6"] * 2


@pytest.mark.sweep
@pytest.mark.parametrize(("copies", "sheets", "cards"), [("4", 4, 1), ("all=2", 2, 2), ("direction=3", 1, 3)])
def test_quantities_apply_to_the_table_and_each_sheet_brings_a_die(table, copies, sheets, cards):
    states = table("shields", "--copies", copies)
    tiles = Counter(size_in_mm(state)[1] > 200 for state in states if state["Name"] == "Custom_Tile")
    assert (tiles[True], tiles[False]) == (sheets, cards)
    assert sum(state["Name"] == "Die_6" for state in states) == 2 + sheets


@pytest.mark.sweep
@pytest.mark.parametrize("target", ["cities", "rivals", "custom", "roll-and-write"])
def test_every_piece_of_a_kit_is_on_its_table_once_for_each_copy(run, table, tmp_path, target):
    if target not in GAMES:
        assert run("new", target, "game.toml")[0] == 0
        target = "game.toml"
    states = table(target, "--dice", "none")
    assert all(path.exists() for path in files_of(states))
    report = generator.build(target, out=tmp_path / "paper", lang="en", format="pdf", paper="1200x1200")
    printed = {
        entry["part"]: len({piece["id"] for piece in entry["pieces"]} or entry.get("faces") or [entry])
        for entry in manifest(report.files[0].parent)
        if not entry["part"].endswith("box")
    }
    assert len(list(pieces(states))) == sum(printed.values())


@pytest.mark.parametrize(
    "url",
    [
        "example.com/x",
        "https://drive.google.com/drive/folders/1a",
        "https://www.dropbox.com/scl/fo/a",
        "https://example.com/get?id=3",
        "https://github.com/someone/game/tree/main/art",
        "https://example.com/sheet.png",
    ],
)
def test_an_address_that_is_no_web_folder_is_a_warning(url):
    assert [(finding.code, finding.severity) for finding in host_of(url)[1]] == [("unusable-url", "warning")]


def test_the_warning_is_shown_and_a_web_folder_has_none(run, small_textures):
    words = ["export", "cities", "--for", "tts", "--lang", "en", "--only", "blue-2", "--url"]
    assert "warning unusable-url" in run(*words, "example.com/x")[1]
    assert "warning" not in run(*words, "https://raw.githubusercontent.com/someone/game/main/")[1]
