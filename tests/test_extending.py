"""The architecture page, followed on a copy of the package: a fourth game, and a third language."""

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
from typing import Any
from generator.read.fields import Field
from generator.design.model import Design

@dataclass(frozen=True, kw_only=True)
class RaceDesign(Design):
    goal: int

def read(root: Field, **common: Any) -> RaceDesign:
    rules = root.table("rules")
    rules.allow(["goal"])
    return RaceDesign(goal=rules["goal"].number(1, 99), **common)
"""
ENGINE = """
from random import Random
from generator.engine.contract import Engine, Outcome, Playability, Replay, Settings, Terms
from generator.read.fields import Field
from generator.games.race.design import RaceDesign
from generator.messages import Message

WON = Message("race.won")

def settle(design: RaceDesign, settings: Settings) -> Settings:
    return settings.checked(design.game, range(1, 2), 1)

def terms(design: RaceDesign, settings: Settings) -> Terms:
    return Terms(length="rolls", length_title=WON, score_title=WON, endings={"won": WON})

def play(design: RaceDesign, settings: Settings, rng: Random, record: bool) -> Outcome:
    rolls: list[int] = []
    while sum(rolls) < design.goal:
        rolls.append(rng.randint(1, 6))
    written = {"format": 1, "game": "race", "rolls": rolls}
    return Outcome(ending="won", lengths=(len(rolls),), winners=(0,), scores=((sum(rolls),),), record=written)

def prove(design: RaceDesign) -> Playability:
    return Playability("playable", WON, play(design, Settings(), Random(0), True).record)

def replay(record: Field, design: RaceDesign) -> Replay:
    total = sum(roll.number(1, 6) for roll in record["rolls"].items())
    return Replay(finished=total >= design.goal, scores=(total,), summary=WON)

ENGINE = Engine(settle, terms, play, prove, replay)
"""
TRACK = """
from generator.components.edition import Edition
from generator.games.race.design import RaceDesign
from generator.geometry.plane import Rect
from generator.components.parts import SheetPage, Sheets
from generator.scene.pages import Face
from generator.scene.typeset import Style

def track(edition: Edition[RaceDesign]) -> Sheets:
    room = edition.handout_room()
    aim = edition.write(edition.say("aim", goal=edition.design.goal), Rect(0, 0, room[0], 30), Style(20))
    return Sheets([SheetPage(Face(room, [aim]))], is_handout=True)
"""
GAME = """
from generator.games.game import Game
from generator.games.race.design import RaceDesign, read
from generator.games.race.engine import ENGINE
from generator.games.race.parts import track

GAME = Game[RaceDesign](read=read, parts={"track": track}, engine=ENGINE)
"""
FILES = {
    "generator/games/race/__init__.py": "",
    "generator/games/race/design.py": DESIGN,
    "generator/games/race/engine.py": ENGINE,
    "generator/games/race/parts.py": TRACK,
    "generator/games/race/game.py": GAME,
    "templates/games/race/design.toml": 'format = 1\ngame = "race"\n[rules]\ngoal = 30',
    "templates/games/race/messages/en/track.toml": 'title = "Race"\naim = "Reach {goal}"',
    "templates/games/race/messages/fa/track.toml": 'title = "مسابقه"\naim = "به {goal} برسید"',
    "templates/games/race/interface/en/race.toml": 'won = "Won"',
    "templates/games/race/interface/fa/race.toml": 'won = "برد"',
    "templates/messages/de/language.toml": 'direction = "ltr"\ndigits = "0123456789"\nfallback = "en"',
    "templates/games/race/messages/de/track.toml": 'aim = "Erreiche {goal}"',
    # Its name begins as another game's does.
    "templates/games/shields_duel/messages/en/shields_duel.toml": 'title = "Duel"',
}


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    for name in ("generator", "templates", "fonts"):
        shutil.copytree(ROOT / name, folder / name)
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    games = folder / "generator/games/__init__.py"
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
    code = "from generator.preview import page, workspace\n"
    code += "print(page.described(workspace.Workspace(None, {}).targets(), 'en'))"
    assert "'race': {'name': 'Race'" in python(copy, "-c", code)


def test_one_games_messages_stay_out_of_anothers(copy):
    printplay(copy, "build shields --part direction --lang en")
    assert "Raise the Shields" in pdf_text(copy / "output/shields/shields-direction-en.pdf")


@pytest.mark.sweep
def test_mypy_accepts_the_wiring_and_refuses_another_games_part_or_engine(copy):
    miswired = {
        "part": GAME.replace("race.parts import track", "cities.parts.aid import aid as track"),
        "engine": GAME.replace("race.engine", "cities.engine"),
    }
    for name, text in miswired.items():
        (copy / f"generator/games/race/wrong_{name}.py").write_text(text)
    command = [sys.executable, "-m", "mypy", "--config-file", ROOT / "pyproject.toml", "generator/games/race"]
    said = subprocess.run(command, cwd=copy, capture_output=True, text=True).stdout
    faulty = {Path(line.partition(":")[0]).name for line in said.splitlines() if ": error:" in line}
    assert faulty == {"wrong_part.py", "wrong_engine.py"}, said
