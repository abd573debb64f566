"""docs/architecture.md, followed on a copy of the package: a fourth game, and a third language."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.readers import pdf_text

ROOT = Path(__file__).parents[1]
DESIGN = """
from dataclasses import dataclass
from generator.design.model import Design

@dataclass(frozen=True, kw_only=True)
class RaceDesign(Design):
    goal: int

def read(root, **common):
    rules = root.table("rules")
    rules.allow(["goal"])
    return RaceDesign(goal=rules.number("goal", 1, 99), **common)
"""
ENGINE = """
from random import Random
from generator.engine.contract import Outcome, Playability, Replay, Terms
from generator.messages import Message

WON = Message("race.won")

def settle(design, settings):
    return settings.checked(design.game, range(1, 2), 1)

def terms(design, settings):
    return Terms(length="rolls", length_title=WON, score_title=WON, endings={"won": WON})

def play(design, settings, rng, record=False):
    rolls = []
    while sum(rolls) < design.goal:
        rolls.append(rng.randint(1, 6))
    written = {"format": 1, "game": "race", "rolls": rolls}
    return Outcome(ending="won", lengths=(len(rolls),), winners=(0,), scores=((sum(rolls),),), record=written)

def prove(design):
    return Playability("playable", WON, play(design, None, Random(0)).record)

def replay(record, design):
    total = sum(roll.number(1, 6) for roll in record["rolls"].items())
    return Replay(legal=True, finished=total >= design.goal, scores=(total,), summary=WON)
"""
TRACK = """
from generator.geometry.plane import Rect
from generator.components.parts import Leaf, Sheets
from generator.scene.pages import Face
from generator.scene.typeset import Style

def track(edition):
    room = edition.handout_room()
    aim = edition.write(edition.say("aim", goal=edition.design.goal), Rect(0, 0, room[0], 30), Style(20))
    return Sheets([Leaf(Face(room, [aim]))], is_handout=True)
"""
FILES = {
    "generator/design/race.py": DESIGN,
    "generator/engine/race.py": ENGINE,
    "generator/kits/race/track.py": TRACK,
    "generator/kits/race/__init__.py": "from generator.components.parts import drawn_by\n"
    'PARTS = drawn_by(__name__, track="track")',
    "templates/designs/race.toml": 'format = 1\ngame = "race"\n[rules]\ngoal = 30',
    "templates/messages/en/race.toml": 'title = "Race"\naim = "Reach {goal}"',
    "templates/messages/fa/race.toml": 'title = "مسابقه"\naim = "به {goal} برسید"',
    "templates/interface/en/race.toml": 'won = "Won"',
    "templates/interface/fa/race.toml": 'won = "برد"',
    "templates/messages/de/language.toml": 'direction = "ltr"\ndigits = "0123456789"\nfallback = "en"',
    "templates/messages/de/race.toml": 'aim = "Erreiche {goal}"',
}


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    for name in ("generator", "templates", "fonts"):
        shutil.copytree(ROOT / name, folder / name)
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    games = folder / "generator/games.py"
    games.write_text(games.read_text().replace('"rivals")', '"rivals", "race")'))
    return folder


def python(folder, *words):
    environment = {**os.environ, "PYTHONPATH": str(folder), "PRINTPLAY_DEBUG": "1"}
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def printplay(folder, line):
    return python(folder, "-m", "generator", *line.split())


def test_a_fourth_game_is_printed_in_a_third_language(copy):
    printplay(copy, "new race mine.toml")
    with (copy / "mine.toml").open("a") as design:
        design.write("\n[rules]\ngoal = 12\n")
    printplay(copy, "build mine.toml --lang de --lang fa --strict")
    assert "Erreiche 12" in pdf_text(copy / "output/mine/mine-track-de.pdf")
    assert "برسید" in pdf_text(copy / "output/mine/mine-track-fa.pdf")


def test_a_fourth_game_is_proved_replayed_and_simulated(copy):
    (kit,) = json.loads(printplay(copy, "validate race --json"))["kits"]
    (copy / "proof.json").write_text(json.dumps(kit["playability"]["proof"]))
    assert json.loads(printplay(copy, "replay proof.json --json"))["finished"]
    assert (
        8 < json.loads(printplay(copy, "simulate race --games 200 --json --plot race.svg"))["mean_rolls"] < 10
    )


def test_a_fourth_game_is_offered_by_the_help_and_the_preview(copy):
    assert "race" in printplay(copy, "build --help")
    code = "from generator.preview.page import page_html; print(page_html('en', {'race': 'race'}, ''))"
    assert "<bdi>Race</bdi>" in python(copy, "-c", code)
