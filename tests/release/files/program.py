"""A user's program, written from the release's docs/api.md. It prints what it learns as JSON."""

import json
from pathlib import Path

from generator import PrintplayError, build, load_design, simulate, validate

seen = {}
shares = {"build": [], "validate": [], "simulate": []}

design = load_design("cities")
seen["cards"] = [len(design.deck.cards), len(load_design(Path(__file__).with_name("rivals.toml")).deck.cards)]

report = build(
    design,
    "rivals",
    out="kits",
    force=False,
    strict=True,
    progress=shares["build"].append,
    part="score",
    lang=["en", "fa"],
    format="pdf",
    paper="letter",
    two_up=True,
    back_offset="0,0",
)
seen["build"] = [report.ok, len(report.findings), len(report.kits), report.as_json()["ok"]]
seen["files"] = [path.name for path in report.files if path.is_file()]

huge = {"part": ["sheet", "direction"], "card": "200x290", "lang": "en"}
report = validate("shields", strict=False, overlay="marked", progress=shares["validate"].append, **huge)
seen["validate"] = [report.ok, [finding.code for finding in report.findings]]
seen["verdict"] = report.kits[0].playability.verdict
seen["overlay"] = any(Path("marked").rglob("*.*"))
seen["written"] = [bool(build("shields", force=force, **huge).files) for force in (False, True)]

balance = simulate(
    "shields",
    games=6,
    players=3,
    bot="random",
    hard=False,
    direction_card=True,
    rules=None,
    seed=4,
    jobs=1,
    progress=shares["simulate"].append,
).as_json()
seen["simulate"] = [balance[key] for key in ("games", "players", "bot", "direction_card", "seed")]
seen["fallen"] = balance["endings"]["city"]
seen["hard"] = simulate("shields", games=1, hard=True).as_json()["hard"]
seen["redraws"] = simulate(design, games=1, rules="classic").as_json()["uses"]["events"].get("redraws", 0)
seen["progress"] = {name: max(told) for name, told in shares.items()}

try:
    build("cities", ink="gold")
except PrintplayError as error:
    seen["error"] = [str(error), error.message.render("fa")]

print(json.dumps(seen))
