"""The task behind the painter: a game's board with its verdict and win rate, or a project's map."""

from itertools import product
from typing import Any

from generator import api
from generator.design.options import Options
from generator.errors import BadBoard, PrintplayError
from generator.geometry.lattice import corners
from generator.press.plan import Job, Plan
from generator.preview.advice import messages_in
from generator.preview.editing.boxes import pieces_of
from generator.preview.editing.draft import drafted, drafted_table
from generator.preview.editing.edits import value_at
from generator.preview.kit import Kit, chosen_kit, judge, typed_maps
from generator.preview.page import icon_picture
from generator.preview.task import Task
from generator.projects.maps import EMPTY, NO_CELL, OPEN
from generator.read.tables.cells import column_letter
from generator.targets import game_of, game_with_boards

#: A first figure comes quickly. The last is the one that `printplay simulate` gives.
GAMES_PLAYED = (50, 1000)


def show_board(task: Task) -> None:
    # A map is told first, since it may be the reason why its design cannot be read.
    name = _tell_map(task)
    design, _ = kit = chosen_kit(task)
    if name:
        _tell_requirements(task, kit, name)
        return
    own = drafted(task.target)
    boards = game_of(design).boards
    if boards is None or own.game != design.game:
        return
    picture, facts = boards.painting(own, design)
    task.tell("board", url=picture, **facts)
    try:
        verdict = judge(task, design).verdict
    except BadBoard as error:
        task.tell("verdict", verdict="bad_board", reason=error.message)
        return
    for games in GAMES_PLAYED if verdict != "unplayable" else ():
        report = api.simulate(design, games=games, players=1, progress=task.progress)
        rows = {row.key: row for section in report.sections[:2] for row in section.rows}
        wins = rows[boards.winning_row]
        (rate, interval), rounds = wins.figures(), rows["mean_rounds"].figures()[0]
        task.tell("odds", games=games, share=wins.value, rate=rate, interval=interval, rounds=rounds)


def _tell_map(task: Task) -> str | None:
    """Of those that are typed out: the one that is asked for, or else the largest. Gives its name."""
    try:
        tables = [drafted_table(task.target, edits) for edits in ((), task.edits)]
        saved, maps = map(typed_maps, tables)
    except PrintplayError:
        return None
    names = sorted(maps, key=lambda name: -len(maps[name].cells))
    # A game's own board has no name.
    names = ["", *names] if value_at(tables[0], ["game"]) == game_with_boards() or not names else names
    name = task.given["map"] if task.given.get("map") in names else names[0]
    task.tell("maps", names=names, chosen=name)
    if not name:
        return None
    land, own = maps[name], saved.get(name, maps[name])
    given = (value_at(tables[1], ["map", name, key]) for key in ("scatter", "names"))
    scatter, called = (one if isinstance(one, dict) else {} for one in given)
    places = product(range(len(land.rows) + 1), range(max(map(len, land.rows)) + 1))
    cells = [(f"{column_letter(x)}{y + 1}", (x, y), corners(land.shape, (x, y))) for y, x in places]
    typed = sorted({*"".join((*land.rows, *own.rows)), *scatter} - {OPEN, EMPTY, NO_CELL})
    kinds = [*typed, *[OPEN] * bool(scatter), EMPTY, NO_CELL]
    facts = {"shape": land.shape, "own": "\n".join(own.rows), "kinds": kinds, "scatter": scatter}
    task.tell("map", name=name, cells=cells, called=called, **facts)
    return str(name)


def _tell_requirements(task: Task, kit: Kit, name: str) -> None:
    """Each with the seeds that fail it, and how each kind of cell is printed. Then the first sheet."""
    failing, looks, parts = dict[str, list[int | None]](), dict[str, dict[str, Any]](), []
    blamed = {
        one.values.get("requirement") for found in kit.design.findings for one in messages_in(found.message)
    }
    for part, piece in pieces_of(kit.design).items():
        for side in piece.sides:
            for drawn in (drawn for drawn in side.maps if drawn.name == name):
                parts.append(part)
                # A search that fails leaves a map which may miss others too, by chance alone.
                is_scattered = drawn.map.count(EMPTY) != drawn.template.count(EMPTY + OPEN)
                for text, holds in drawn.requirements:
                    is_to_blame = not holds and (text in blamed or not is_scattered)
                    failing.setdefault(text, []).extend([side.seed] * is_to_blame)
                holders = {box.id for box in side.shown() if box.map is drawn}
                for box in (box for box in side.shown() if box.cell and box.parent in holders):
                    look = looks.setdefault(drawn.map.cells[box.cell], {})
                    look |= {"colour": box.fill} if box.fill and box.fills_cell else {}
                    # The project's own picture tells a kind better than one of our signs beside it.
                    is_sign = isinstance(box.image, str) and "icon" in look
                    look |= {"icon": box.image} if box.image and not is_sign else {}
    for look in (look for look in looks.values() if "icon" in look):
        look["icon"] = icon_picture(look["icon"], kit.design)
    listed = [{"text": text, "failing": seeds} for text, seeds in failing.items()]
    task.tell("requirements", requirements=listed, looks=looks, sheets=len(parts))
    for part in parts[:1]:
        draw = game_of(kit.design).parts_of(kit.design)[part]
        page = Plan(Job(kit.design, Options(), part, draw, kit.printing.lang)).document.pages[0]
        task.tell("sheet", url=page)
    if game_of(kit.design).engine and not any(failing.values()):
        judge(task, kit.design)
