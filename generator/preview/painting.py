"""The task behind the painter: the board's cells, then its picture, its verdict and its win rate."""

from generator import api
from generator.design.shields import ShieldsDesign
from generator.errors import BadBoard
from generator.geometry.board_layout import outer_radius
from generator.geometry.country import country_of
from generator.preview.art import board_picture
from generator.preview.bench import Bench

#: A first figure comes quickly. The last is the one that `printplay simulate` gives.
GAMES_PLAYED = (50, 1000)
_DECIMALS = 4


def show_board(bench: Bench) -> None:
    own = bench.load()
    design, ui = bench.kit(own).design, bench.choices.ui
    if not (isinstance(own, ShieldsDesign) and isinstance(design, ShieldsDesign)):
        return
    try:
        country_of(design.board)
        shown, fault = design, None
    except BadBoard as error:
        # Half way through moving a city, a region has none. The page then paints over the unpainted board.
        shown, fault = own, error.message
    country = country_of(shown.board)
    cells = [
        [cell.name, cell.kind, [[round(axis, _DECIMALS) for axis in c] for c in cell.triangle.corners()]]
        for cell in country.cells
    ]
    url = bench.shelf.put(board_picture(shown), "svg")
    bench.tell("board", url=url, radius=outer_radius(country), cells=cells)
    if fault:
        bench.tell("verdict", verdict="bad_board", reason=fault.render(ui))
    elif bench.judge(design).verdict != "unplayable":
        for games in GAMES_PLAYED:
            _tell_win_rate(bench, design, games)


def _tell_win_rate(bench: Bench, design: ShieldsDesign, games: int) -> None:
    report = api.simulate(design, games=games, players=1, progress=bench.progress)
    rows = {row.key: row for section in report.sections[:2] for row in section.rows}
    wins, ui = rows["shields"], bench.choices.ui
    rate, interval = (figure.render(ui) for figure in wins.figures())
    rounds = rows["mean_rounds"].figures()[0].render(ui)
    bench.tell("odds", games=games, share=wins.value, rate=rate, interval=interval, rounds=rounds)
