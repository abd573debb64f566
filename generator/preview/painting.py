"""The task behind the painter: the board's cells, then its picture, its verdict and its win rate."""

import re
from dataclasses import replace

from generator import api
from generator.errors import BadBoard
from generator.games.shields.board_layout import outer_radius
from generator.games.shields.design import ShieldsDesign
from generator.geometry.country import CITY, OPEN, TERRAIN, ZONE, country_of
from generator.preview.advice import on_page
from generator.preview.art import board_picture
from generator.preview.kit import chosen_kit, judge
from generator.preview.task import Task

#: A first figure comes quickly. The last is the one that `printplay simulate` gives.
GAMES_PLAYED = (50, 1000)
_DECIMALS = 4


def show_board(task: Task) -> None:
    design, target = chosen_kit(task).design, task.choices.target
    own = api.load_design(target.word, **target.reading)
    if not (isinstance(own, ShieldsDesign) and isinstance(design, ShieldsDesign)):
        return
    shown = replace(
        design, board=replace(design.board, regions=tuple(map(_with_a_city, design.board.regions)))
    )
    country = country_of(shown.board)
    cells = [
        [cell.name, cell.kind, [[round(axis, _DECIMALS) for axis in c] for c in cell.triangle.corners()]]
        for cell in country.cells
    ]
    url = task.store.put(board_picture(shown), "svg")
    maps = {"own": own.board.regions, "drafted": design.board.regions}
    task.tell("board", url=url, radius=outer_radius(country), cells=cells, **maps)
    try:
        country_of(design.board)
    except BadBoard as error:
        task.tell("verdict", verdict="bad_board", reason=on_page(error.message, task.choices.ui))
        return
    if judge(task, design).verdict != "unplayable":
        for games in GAMES_PLAYED:
            _tell_win_rate(task, design, games)


def _with_a_city(region: str) -> str:
    """A board cannot be drawn without its cities. The page paints over one that only stands in."""
    if CITY in region.upper():
        return region
    middle = len(region) // 2
    free = [cell.start() for cell in re.finditer(f"[{OPEN}{ZONE}{TERRAIN}]", region, re.IGNORECASE)]
    at = min(free, key=lambda place: (region[place].lower() != ZONE, abs(place - middle)), default=None)
    return region if at is None else region[:at] + CITY + region[at + 1 :]


def _tell_win_rate(task: Task, design: ShieldsDesign, games: int) -> None:
    report = api.simulate(design, games=games, players=1, progress=task.progress)
    rows = {row.key: row for section in report.sections[:2] for row in section.rows}
    wins, ui = rows["shields"], task.choices.ui
    rate, interval = (figure.render(ui) for figure in wins.figures())
    rounds = rows["mean_rounds"].figures()[0].render(ui)
    task.tell("odds", games=games, share=wins.value, rate=rate, interval=interval, rounds=rounds)
