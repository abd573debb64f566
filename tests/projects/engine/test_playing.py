"""Bots, verdicts and records of a project's own sheet."""

import json
from statistics import mean

import pytest

import generator
from generator.projects.engine import search
from tests.projects.engine.games import GAMES, SLOTS, WALK, write
from tests.readers import pdf_picture, pdf_text


def simulated(folder, rules, options=None, **sheet):
    project, engine = write(folder, rules, **sheet)
    return generator.simulate(project, engine=engine, **options or {}).as_json()


def verdict(folder, rules, **sheet):
    project, engine = write(folder, rules, **sheet)
    return generator.validate(project, engine=engine, lang="en")


@pytest.mark.parametrize(
    "game", [pytest.param(one, marks=[pytest.mark.sweep] * (one != "walk")) for one in GAMES]
)
@pytest.mark.parametrize(("bot", "choose", "method"), [("random", mean, None), ("skilled", max, "exact")])
def test_a_bot_agrees_with_the_exact_value(tmp_path, game, bot, choose, method):
    rules, value = GAMES[game]
    report = simulated(tmp_path, rules, {"bot": bot, "games": 1500})
    low, high = report["intervals"]["mean_score"]
    # The interval is of 95%, and 1.5 times as wide it is of 99.7%.
    assert abs(report["mean_score"] - value(choose)) < 0.75 * (high - low) < (value(max) - value(mean)) / 3
    assert report["method"] == method


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_a_search_closes_four_fifths_of_the_gap(tmp_path, monkeypatch, game):
    """Both play with the same dice, so that the difference between them is not luck."""
    rules, value = GAMES[game]
    exact = simulated(tmp_path, rules, {"games": 60})
    monkeypatch.setattr(search, "STEPS_TO_SOLVE", 0)
    searched = simulated(tmp_path, rules, {"games": 60})
    assert (exact["method"], searched["method"]) == ("exact", "search")
    assert exact["mean_score"] - searched["mean_score"] < (value(max) - value(mean)) / 5


def test_a_state_that_can_come_again_is_solved(tmp_path):
    """One may roll again for ever, so the best is to wait for a 6."""
    rules = """
DICE, WINNABLE = [6], False
start = lambda sheet: 0
moves = lambda sheet, state, dice: ["again", "keep"]
play = lambda sheet, state, dice, move: dice[0] if move == "keep" else 0
ending = lambda sheet, state: "kept" if state else None
score = lambda sheet, state: state
"""
    report = simulated(tmp_path, rules, {"games": 50})
    assert (report["method"], report["mean_score"]) == ("exact", 6)


def test_a_report_is_the_same_on_any_number_of_cores(tmp_path, monkeypatch):
    monkeypatch.setattr("generator.workers.cores", lambda: 2)
    monkeypatch.setattr(search, "STEPS_TO_SOLVE", 0)
    one, two = (simulated(tmp_path, SLOTS, {"games": 9, "jobs": jobs}, seeds=3) for jobs in (1, 2))
    assert one == two
    assert [(face["seed"], face["games"]) for face in one["by_seed"]] == [(1, 3), (2, 3), (3, 3)]


def test_a_report_shows_the_cells_and_moves_that_are_used(tmp_path):
    report = simulated(
        tmp_path,
        WALK.replace('{"wait",', '{"wait", "nap",').replace('== "wait"', 'in ("wait", "nap")'),
        {"games": 50},
        rounds=1,
    )
    assert set(report["heat"]) == {"land.A1", "land.B1", "land.C1"}
    assert set(report["uses"]["moves"]) == {"wait", "nap"}
    assert sum(report["uses"]["moves"].values()) == pytest.approx(report["heat"]["land.A1"])
    assert report["endings"] == {"won": 0, "lost": 1}


@pytest.mark.parametrize(("rounds", "expected"), [(2, "unplayable"), (3, "playable")])
def test_a_verdict_turns_at_the_least_number_of_rounds(tmp_path, rounds, expected):
    report = verdict(tmp_path, WALK, rounds=rounds)
    assert (report.kits[0].playability.verdict, report.ok) == (expected, expected == "playable")


@pytest.mark.parametrize(("rounds", "expected"), [(3, "unplayable"), (4, "playable")])
def test_tiles_of_28_points_take_four_rounds_of_8(tmp_path, rounds, expected):
    rules = (
        GAMES["tiles"][0]
        .replace("8)), False", "8)), False, 0")
        .replace("move is None", "move is None, state[2] + 1")
    )
    rules = rules.replace(
        "None if state[0] else", '(None if state[2] < sheet.values["rounds"] else "lost") if state[0] else'
    )
    assert verdict(tmp_path, rules, rounds=rounds).kits[0].playability.verdict == expected


@pytest.mark.parametrize(("target", "expected"), [(91, "unplayable"), (90, "playable")])
def test_slots_can_make_90_with_five_sixes_and_no_more(tmp_path, target, expected):
    rules = SLOTS.replace("False", "True").replace('"full"', f'"won" if state[1] >= {target} else "lost"')
    assert verdict(tmp_path, rules).kits[0].playability.verdict == expected


def test_a_search_that_was_cut_short_never_says_unplayable(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "STEPS_TO_PROVE", 20)
    report = verdict(tmp_path, WALK, rounds=2)
    assert (report.kits[0].playability.verdict, report.ok) == ("undecided", True)


@pytest.mark.sweep
def test_a_kits_verdict_is_its_worst_and_names_the_seeds(run, tmp_path):
    """With no way over a mountain, a sheet is lost if its two lie side by side."""
    write(tmp_path, WALK.replace("dice[0] >= 5", "False"), seeds=12, cells="S?????E", scatter="M = 2")
    assert run("build", "game.toml", "--lang", "en", "--format", "pdf")[0] == 0
    (file,) = json.loads((tmp_path / "output/game/manifest.json").read_text("utf-8"))["files"]
    walled = [face["seed"] for face in file["faces"] if "MM" in face["maps"]["land"][0]]
    status, output, _ = run("validate", "game.toml", "--engine", "rules.py", "--json")
    playability = json.loads(output)["kits"][0]["playability"]
    assert (status, playability["verdict"]) == (1, "unplayable") and 0 < len(walled) < 12
    assert playability["reason"].startswith(", ".join(f"Seed {seed}" for seed in walled) + ".")
    assert [face["seed"] for face in playability["faces"] if face["verdict"] != "playable"] == walled
    proof = next(face["proof"] for face in playability["faces"] if face["proof"])
    (tmp_path / "proof.json").write_text(json.dumps(proof))
    status, output, _ = run("replay", "proof.json", "--design", "game.toml", "--engine", "rules.py", "--json")
    assert (status, json.loads(output)["ending"]) == (0, "won")


@pytest.mark.sweep
def test_even_seeds_are_those_that_are_alike(run, tmp_path):
    """A seed's chance of winning is its own number in 20. The seeds that cannot be won are passed over."""
    rules = """
DICE, WINNABLE = [20], True
CHANCE = {1: 0, 2: 0, 3: 0, 4: 4, 5: 12, 6: 19, 7: 12, 8: 8, 9: 12, 10: 16}
start = lambda sheet: None
moves = lambda sheet, state, dice: []
play = lambda sheet, state, dice, move: "won" if dice[0] <= CHANCE[sheet.seed] else "lost"
ending = lambda sheet, state: state
score = lambda sheet, state: 0
"""
    write(tmp_path, rules, seeds=10)
    words = ("simulate", "game.toml", "--engine", "rules.py", "--even", "3", "--games", "1200")
    report = json.loads(run(*words, "--json")[1])
    assert (report["even"], report["even_confirmed"]) == ([5, 7, 9], True)
    assert not json.loads(run(*words[:5], "6", "--games", "600", "--json")[1])["even_confirmed"]
    assert [face["endings"]["won"] for face in report["even_by_seed"]] == pytest.approx([0.6] * 3, abs=0.08)
    assert "\nseeds = [5, 7, 9]\n" in run(*words)[1].replace("  ", "")


def replayed(run, folder, rounds, *words, seed=2):
    write(folder, WALK, seeds=2)
    record = {"format": 1, "game": "custom", "seed": seed, "rounds": rounds}
    (folder / "game.json").write_text(json.dumps(record))
    return run("replay", "game.json", "--design", "game.toml", "--engine", "rules.py", *words)


SIXES = [{"dice": [6], "move": cell} for cell in ("C1", "E1", "G1")]


@pytest.mark.parametrize(
    ("rounds", "status", "said"),
    [
        (SIXES, 0, "won in round 3. Score: 6"),
        (SIXES[:1], 0, "not over after 1 round"),
        ([SIXES[0], {"dice": [3], "move": "E1"}], 1, 'round 2: "E1" is not a legal move'),
        ([*SIXES, SIXES[0]], 1, "round 4: the game was already over"),
        ([{"dice": [6], "move": float("nan")}], 2, "rounds[0].move"),
        ([{"dice": [7], "move": "B1"}], 2, "rounds[0].dice[0]"),
        ([{"dice": [6, 6], "move": "B1"}], 2, "rounds[0].dice"),
    ],
)
def test_a_record_is_refereed(run, tmp_path, rounds, status, said):
    found, output, errors = replayed(run, tmp_path, rounds)
    assert found == status and said in output + errors


def test_a_record_of_a_seed_that_is_not_printed_is_refused(run, tmp_path):
    status, _, errors = replayed(run, tmp_path, SIXES, seed=3)
    assert status == 2 and "seed: the design prints no such sheet. It has: 1, 2." in errors


def test_a_game_is_drawn_in_the_cell_that_it_marks(run, tmp_path):
    middles = []
    for played in (1, 2, 3):
        assert replayed(run, tmp_path, SIXES[:played], "--draw", f"{played}.pdf")[0] == 0
        assert "x" in pdf_text(tmp_path / f"{played}.pdf").split()
        dark = (
            pdf_picture(tmp_path / f"{played}.pdf", 1, dpi=50).convert("L").point(lambda v: 255 * (v < 100))
        )
        left, _, right, _ = dark.crop((0, 0, dark.width, dark.height // 2)).getbbox()
        middles.append((left + right) / 2 / dark.width)
    assert middles == pytest.approx([0.5 + (at - 3) / 7.45 for at in (2, 4, 6)], abs=0.015)


@pytest.mark.parametrize("ui", ["en", "fa"])
def test_a_report_is_plotted(run, tmp_path, ui):
    write(tmp_path, WALK, seeds=2)
    words = ("simulate", "game.toml", "--engine", "rules.py", "--games", "20", "--plot", "plot.pdf")
    assert run("--ui", ui, *words)[0] == 0
    assert {"en": "Seed 2", "fa": "سری"}[ui] in pdf_text(tmp_path / "plot.pdf")


@pytest.mark.parametrize("nothing", ["None", "''"])
def test_a_cell_that_is_marked_with_nothing_is_not_used(tmp_path, nothing):
    rules = WALK.replace('return {("land", row', f'return {{("land", "G1"): {nothing}, ("land", row')
    assert set(simulated(tmp_path, rules, {"games": 50}, rounds=1)["heat"]) == {
        "land.A1",
        "land.B1",
        "land.C1",
    }


@pytest.mark.parametrize("name", ["game.pdf", "game.svg", "game.png"])
def test_a_drawing_is_replaced_only_until_the_user_changes_it(run, tmp_path, name):
    assert [replayed(run, tmp_path, SIXES[:played], "--draw", name)[0] for played in (1, 2)] == [0, 0]
    (tmp_path / name).write_bytes(annotated := (tmp_path / name).read_bytes() + b"\n<!-- mine -->")
    assert replayed(run, tmp_path, SIXES, "--draw", name)[0] == 2
    assert (tmp_path / name).read_bytes() == annotated
